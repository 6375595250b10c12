//! A packet is true of the person, for the kind of text that they ask for.

use std::collections::BTreeSet;
use std::path::Path;

use liltloom::ops::Message;
use liltloom::{Learned, Register, Time};
use serde_json::{Value, json};

use crate::World;
use crate::common::{MODEL_ANSWER, NOW, bookish, chatty};

const MAIL: &str = "王经理，您好！\n\n附件是本周的项目进展，请您查收。原定周三的评审因故推迟到周五下午，\
    给您带来不便，十分抱歉。如有问题，请随时与我联系，我们会尽快安排处理。\n\n此致\n敬礼";

fn order(nth: usize) -> String {
    let task =
        ["如何修复 module# 的报错", "是否可以把 part# 拆成 2 个文件", "帮我看看 step# 的 log"];
    task[nth % 3].replace('#', &nth.to_string())
}

impl World {
    fn type_prompts(&self, prompts: impl Iterator<Item = String>) {
        prompts.for_each(|text| _ = self.run(Message::new(text).session_id("s")).unwrap());
    }

    /// Each post with its age in days.
    fn learn_posts(&self, posts: impl IntoIterator<Item = (i64, Vec<String>)>) -> Learned {
        let mut learner = self.learner();
        for (age, passages) in posts {
            let at = NOW.parse::<Time>().unwrap() - chrono::TimeDelta::days(age);
            for passage in passages {
                learner.push(Message::new(passage).document(true).at(at)).unwrap();
            }
            learner.end_file(Path::new("post.md"), None);
        }
        learner.finish().unwrap()
    }

    fn with_a_blog() -> Self {
        let world = Self::new();
        world.learn_posts((0..40).map(|nth| (600 - 10 * nth as i64, post(nth))));
        world
    }

    fn lines(&self, register: &str) -> BTreeSet<String> {
        let packet = self.call("preview/compile", json!({ "request": { "register": register } }));
        let text = packet["renderedContext"].as_str().unwrap();
        text.lines().filter_map(|line| line.strip_prefix("- ")).map(str::to_owned).collect()
    }

    fn row(&self, key: &str) -> Vec<Value> {
        let mut rows = self.call("preferences/rows", json!({})).as_array().unwrap().clone();
        rows.retain(|row| row["rule"]["featureKey"] == key);
        rows
    }
}

fn hardly_differ(a: &BTreeSet<String>, b: &BTreeSet<String>) -> bool {
    a.difference(b).count().max(b.difference(a).count()) * 10 <= b.len()
}

fn post(nth: usize) -> Vec<String> {
    (5 * nth..5 * nth + 5).map(bookish).collect()
}

#[test]
fn prompts_give_a_mail_only_their_script_and_spacing_and_the_user_is_told_once() {
    let world = World::new();
    world.type_prompts((0..90).map(order));
    assert!(world.lines("prompt").iter().any(|line| line.contains("一条")));
    let ask =
        || world.call("turn/begin", json!({ "sessionId": "a", "text": "用我的口吻写一封邮件" }));
    let first = ask();
    assert!(first["context"].as_str().unwrap().contains("其余照这种文体的常规"));
    assert!(first["notice"].as_str().unwrap().starts_with("还没见过你写的邮件"));
    assert_eq!(ask()["notice"], Value::Null);
    assert_eq!(
        Vec::from_iter(world.lines("professional")),
        ["中文和英文之间加空格。", "数字两侧各空一格。"]
    );

    let checked = world.call("draft/check", json!({ "text": MAIL }));
    assert_eq!((&checked["voice"], checked["hint"].is_string()), (&Value::Null, true));
}

#[test]
fn no_number_of_prompts_changes_what_a_blog_has_shown() {
    let world = World::with_a_blog();
    let packets = || ["default", "longform", "professional", "social"].map(|it| world.lines(it));
    let before = packets();
    assert!(before[1].iter().any(|line| line.contains("分号")));
    assert!(!before[2].iter().any(|line| line.contains("分号")));
    world.type_prompts((0..300).map(order));
    assert_eq!(packets(), before);
}

#[test]
fn a_draft_of_the_users_in_a_prompt_is_evidence_for_its_own_kind() {
    let world = World::new();
    world.type_prompts([format!("这是我写的邮件，帮我看看有没有错字：\n\n{MAIL}")].into_iter());
    let known = world.call("status/read", json!({}))["familiarity"].take();
    let seen = known.as_array().unwrap().iter().filter(|it| it["known"] != "unseen");
    assert_eq!(Vec::from_iter(seen.map(|it| &it["register"])), ["professional"]);
}

#[test]
fn three_long_posts_by_a_model_add_no_habit_and_take_none() {
    let world = World::with_a_blog();
    // A word that the new posts hold is no longer one that was never used.
    let habits = || {
        let lines = world
            .lines("longform")
            .into_iter()
            .filter(|line| !line.starts_with(['不', '少', '很']));
        BTreeSet::from_iter(lines.map(|line| line.split('，').next().unwrap().to_owned()))
    };
    let before = habits();
    let long =
        |post| Vec::from_iter((0..80).map(|nth| format!("第{post}章第{nth}节，{MODEL_ANSWER}")));
    assert_eq!(world.learn_posts((0..3).map(|nth| (nth, long(nth)))).machine_like, 3);
    assert_eq!(habits(), before);
}

#[test]
fn a_voice_that_changes_over_thirty_posts_and_four_months_takes_over() {
    let world = World::with_a_blog();
    let loose = |nth: usize| (0..4).map(|it| chatty(4 * nth + it)).collect::<Vec<_>>().join("，");
    world.learn_posts(
        (0..30).map(|nth| (120 - 4 * nth as i64, (2 * nth..2 * nth + 2).map(loose).collect())),
    );
    let packet = String::from_iter(world.lines("longform"));
    assert!(packet.contains('～') && !packet.contains("常用分号"), "{packet}");
}

#[test]
fn never_means_never_in_all_the_evidence() {
    let world = World::with_a_blog();
    let says_never = || world.rules().iter().any(|it| it.statement == "不用「因为」。");
    assert!(says_never());
    world.learn_posts([(3000, vec![bookish(300).replace("然而", "因为")])]);
    assert!(!says_never());
    let id = world.rule("zh:mark:semicolon").unwrap().id;
    let why = world.call("preference/explain", json!({ "id": id }));
    assert_eq!([&why["messages"], &why["documents"], &why["allMessages"]], [200, 40, 201]);
}

#[test]
fn scraps_and_catalogues_are_no_prose() {
    let world = World::new();
    let with_scraps =
        |nth| [post(nth), vec![format!("Hello World v{nth} released today")]].concat();
    let catalogue = (0..60).map(|nth| format!("某某乐队 / 第{nth}张专辑 / 流行")).collect();
    let learned =
        world.learn_posts((0..30).map(|nth| (9, with_scraps(nth))).chain([(9, catalogue)]));
    assert_eq!(json!(learned.skipped), json!({ "scrap": 90 }));
    assert!(world.rules().iter().all(|rule| rule.feature_key.starts_with("zh:")));
}

#[test]
fn a_commit_message_gets_no_headings_and_blanked_names_are_no_bold() {
    let world = World::new();
    let laid_out = |nth| {
        [vec![format!("## 第{nth}节"), format!("**要点{nth}**在这里，别的都好说。")], post(nth)]
            .concat()
    };
    world.learn_posts((0..30).map(|nth| (9, laid_out(nth))));
    let is_laid_out =
        |world: &World, register| world.lines(register).iter().any(|it| it.contains("把重点加粗"));
    assert!(is_laid_out(&world, "longform") && !is_laid_out(&world, "technical"));
    let texting = World::having((0..60).map(|nth| format!("我是**，{}，问问***吧", chatty(nth))));
    assert!(!is_laid_out(&texting, "default"));
}

#[test]
fn simplified_prompts_leave_a_traditional_writers_packet_in_one_script() {
    let world = World::new();
    let traditional = |nth| post(nth).iter().map(|it| liltloom_voice::traditional(it)).collect();
    world.learn_posts((0..30).map(|nth| (9, traditional(nth))));
    world.type_prompts((0..200).map(order));
    for request in ["按我的风格写一封邮件", "按我的风格写一篇博客"] {
        let packet = world.prompt("a", request);
        assert!(
            packet.contains("繁體") && packet == liltloom_voice::traditional(&packet),
            "{packet}"
        );
    }
}

#[test]
fn pasted_chat_is_filed_as_chat_and_pasted_answers_are_left_out() {
    let world = World::with_a_blog();
    let blog = world.lines("longform");
    let mut learner = world.learner();
    (0..200).for_each(|nth| learner.push(Message::new(chatty(nth)).document(true)).unwrap());
    learner.finish().unwrap();
    let chat = world.lines("social");
    assert!(
        hardly_differ(&world.lines("longform"), &blog)
            && chat.iter().any(|line| line.contains('～'))
    );

    let answer =
        |nth| Message::new(format!("关于第{nth}个问题，{MODEL_ANSWER}")).register(Register::Social);
    (0..60).for_each(|nth| _ = world.run(answer(nth)).unwrap());
    assert!(hardly_differ(&world.lines("social"), &chat));
}

#[test]
fn one_habit_is_one_row_and_what_is_done_to_it_holds_everywhere() {
    let world = World::with_a_blog();
    let [row] = &world.row("zh:mark:semicolon")[..] else { panic!("twins") };
    assert_eq!(row["wordings"][0]["registers"], json!(["default", "longform"]));
    let holds = |words| {
        ["default", "longform"].map(|it| world.lines(it).iter().any(|line| line.contains(words)))
    };
    let id = &row["rule"]["id"];
    world.call("preference/edit", json!({ "id": id, "statement": "分号随便用。" }));
    assert_eq!(holds("分号随便用"), [true, true]);
    world.call("preference/state", json!({ "id": id, "status": "suppressed" }));
    world.learn_posts((40..50).map(|nth| (1, post(nth))));
    assert_eq!((holds("分号"), world.row("zh:mark:semicolon").len()), ([false, false], 1));
}
