//! Whom a text is to be written for, as opposed to whom it is about.

use std::ops::Range;

use super::wanted::{is_for_the_public, order_of};
use crate::script::{is_han, simplified};

/// Ways to name one party. The first `AT_WORK` rows are at work.
const PARTIES: [&str; 8] = [
    "老板 领导 上司 上级 经理 主管 总监 老总 boss manager supervisor",
    "客户 甲方 client clients customer customers",
    "同事 colleague colleagues coworker coworkers",
    "导师 教授 hr 面试官 合作方 供应商 投资人 professor advisor recruiter vendor investor",
    "朋友 好友 闺蜜 哥们 friend friends",
    "妈妈 我妈 老妈 母亲 mom mum mother",
    "爸爸 我爸 老爸 父亲 dad father",
    "公众号 公号",
];
const AT_WORK: usize = 4;
/// The one row whose words are different people.
const OTHERS_AT_WORK: usize = 3;
const TOWARDS: &str =
    "给 跟 向 对 回 回复 告诉 问 通知 提醒 催 to for tell ask email message text remind";
const ABOUT: &str = "关于 吐槽 聊聊 谈谈 讲讲 说 骂 about of";
const DENIALS: &str = "不是给 不给 别给 不要给";
/// After a party's name, these make someone else the recipient.
const THEIR_PEOPLE: &str =
    "秘书 助理 司机 老婆 老公 太太 夫人 儿子 女儿 孩子 家人 朋友 同事 客户 老板 领导 下属";
const BETWEEN: &str = "一下 我们 我 的 下 my our the a";

/// Whether a word names someone whom people write to.
pub fn is_party(word: &str) -> bool {
    PARTIES.iter().any(|row| row.split(' ').any(|it| it == folded(word)))
}

/// Whether a voice of this name is for work.
pub fn is_at_work(name: &str) -> bool {
    is_for_work(&format!("给{name}"))
}

/// Whether an order is for a text to a boss, a client or the like.
pub(super) fn is_for_work(order: &str) -> bool {
    let order = folded(order);
    let parties = PARTIES[..AT_WORK].iter().flat_map(|row| row.split(' '));
    let mut places = Vec::from_iter(parties.flat_map(|party| places(&order, party)));
    // 给王总
    let titled = order.match_indices('总').filter_map(|(at, title)| {
        let surname = order[..at].chars().next_back().filter(|&c| is_han(c))?;
        let place = at - surname.len_utf8()..at + title.len();
        let goes_on = order[place.end..].starts_with(['结', '是', '共', '体', '算']);
        (follows(&order[..place.start], TOWARDS) && !goes_on).then_some(place)
    });
    places.extend(titled);
    !is_for_the_public(&order) && addressed(&order, places.into_iter().map(|it| (it, ()))).is_some()
}

/// Which of these names a message wants a text for. A name is also found by its common synonyms,
/// unless another is found as it stands.
pub fn recipient<'a>(message: &str, names: &[&'a str]) -> Option<&'a str> {
    let order = folded(&order_of(message));
    let by = |spellings: &dyn Fn(&str) -> Vec<String>| {
        let found = names.iter().flat_map(|&name| {
            let all = spellings(name).into_iter().flat_map(|it| places(&order, &it));
            Vec::from_iter(
                all.filter(|it| !owns_the_recipient(&order[it.end..])).map(|place| (place, name)),
            )
        });
        addressed(&order, found)
    };
    by(&|name| vec![folded(name)]).or_else(|| by(&synonyms))
}

fn owns_the_recipient(after: &str) -> bool {
    after
        .strip_prefix('的')
        .is_some_and(|rest| THEIR_PEOPLE.split(' ').any(|it| rest.starts_with(it)))
}

fn synonyms(name: &str) -> Vec<String> {
    let rows = PARTIES.iter().enumerate().filter(|(row, _)| *row != OTHERS_AT_WORK);
    let rows = rows.map(|(_, row)| Vec::from_iter(row.split(' ').map(str::to_owned)));
    rows.filter(|row| row.contains(&folded(name))).flatten().collect()
}

/// The first that follows "to". Without one, a party that is merely named will do, unless the text
/// goes to someone else or to everyone.
fn addressed<T>(order: &str, found: impl Iterator<Item = (Range<usize>, T)>) -> Option<T> {
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(place, _)| (place.start, std::cmp::Reverse(place.end)));
    found.retain(|(place, _)| !follows(&order[..place.start], DENIALS));
    let names_someone = |text: &str| {
        let meant = DENIALS
            .split(' ')
            .chain(["给我"])
            .fold(text.to_owned(), |text, it| text.replace(it, ""));
        meant.contains('给') || text.contains("给我的")
    };
    // Once a clause has said where the text goes, later ones tell what it is to say.
    let is_marked = |place: &Range<usize>| {
        let earlier = order[..place.start].rsplit_once(['，', ',']).map_or("", |it| it.0);
        follows(&order[..place.start], TOWARDS)
            && !names_someone(earlier)
            && !is_for_the_public(earlier)
    };
    let has_other = names_someone(order);
    let is_implied = |place: &Range<usize>| {
        let is_outlet = is_for_the_public(&order[place.clone()]);
        let is_chosen = follows(&order[..place.start], "用 按 以 as");
        !follows(&order[..place.start], ABOUT)
            && (is_outlet || is_chosen || !has_other && !is_for_the_public(order))
    };
    let at = found.iter().position(|it| is_marked(&it.0));
    let at = at.or_else(|| found.iter().position(|it| is_implied(&it.0)))?;
    Some(found.swap_remove(at).1)
}

/// Where a name stands as a word: 朋友圈 names no friend, nor 客户端 a client.
fn places(order: &str, name: &str) -> Vec<Range<usize>> {
    let is_latin = |c: char| c.is_ascii_alphanumeric();
    let is_whole = |place: &Range<usize>| {
        let (before, after) = (&order[..place.start], &order[place.end..]);
        !(before.ends_with(is_latin) && name.starts_with(is_latin)
            || after.starts_with(is_latin) && name.ends_with(is_latin)
            || after.starts_with(['圈', '端', '力']))
    };
    order.match_indices(name).map(|(at, _)| at..at + name.len()).filter(is_whole).collect()
}

/// Whether the text ends in one of the words, with at most a "my" after it.
fn follows(before: &str, words: &str) -> bool {
    let without = |text: &str, words: &str| {
        let text = text.trim_end();
        let is_whole = |rest: &&str| !rest.ends_with(|c: char| c.is_ascii_alphabetic());
        words.split(' ').find_map(|it| text.strip_suffix(it).filter(is_whole).map(str::len))
    };
    let shorter = |&text: &&str| without(text, BETWEEN).map(|length| &before[..length]);
    std::iter::successors(Some(before), shorter).take(4).any(|it| without(it, words).is_some())
}

fn folded(text: &str) -> String {
    text.chars().flat_map(char::to_lowercase).map(simplified).collect()
}
