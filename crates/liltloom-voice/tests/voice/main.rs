//! The crate through its public API.

mod counting;
mod departures;
mod ids;
mod likeness;
mod mentions;
mod personas;
mod phrases;
mod properties;
mod recency;
mod registers;
mod rules;

use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{Counts, Habit, Standing, Tally, Voice};

const CHATTY: [&str; 6] = [
    "今天好热啊～",
    "哈哈 晚饭吃面条吧",
    "我到楼下啦",
    "这片子真的好看诶",
    "那就明天再说吧～",
    "好嘞 路上小心哦",
];
const BOOKISH: [&str; 6] = [
    "天气转凉；然而屋内尚暖，因此未添衣物。",
    "此书篇幅甚长，其论证亦颇为周密。",
    "会议已经结束；至于结果，则有待公布。",
    "若无意外，工程将于月底完成。",
    "道路年久失修；然而行人不减，商铺依旧。",
    "其人寡言，因此少有人知其来历。",
];

/// So many Chinese messages, taken in turn.
fn repeated(messages: &[&str], total: usize) -> Counts {
    count(Writing::Zh, messages.iter().cycle().take(total))
}

fn standing(rules: &[Habit]) -> Vec<Standing<'_>> {
    rules.iter().map(|rule| Standing { key: &rule.key, claims: &rule.claims }).collect()
}

fn count<T: AsRef<str>>(writing: Writing, messages: impl IntoIterator<Item = T>) -> Counts {
    let mut tally = Tally::new(writing);
    messages.into_iter().for_each(|message| tally.add(message.as_ref()));
    tally.counts()
}

fn habits(counts: &Counts, writing: Writing) -> Vec<Habit> {
    Voice::new(counts, writing, Register::Default).habits(&[], &|_| false)
}

fn habit<'a>(habits: &'a [Habit], key: &str) -> Option<&'a Habit> {
    habits.iter().find(|habit| habit.key == key)
}

#[track_caller]
fn statement<'a>(habits: &'a [Habit], key: &str) -> &'a str {
    &habit(habits, key).unwrap_or_else(|| panic!("no {key} in {habits:#?}")).statement
}
