//! Named voices, the guide's ways in, and the short form.

use serde_json::json;

use crate::{Home, lines};

const THINGS: [&str; 8] = ["排期", "预算", "合同", "方案", "周报", "发票", "名单", "场地"];
const DAYS: [&str; 6] = ["周一", "周二", "周三", "周四", "周五", "周末"];

fn each(message: fn(&str, &str) -> String) -> String {
    lines(THINGS.iter().flat_map(|thing| DAYS.map(|day| message(thing, day))))
}

fn chat() -> String {
    each(|thing, day| format!("笑死，{day}那个{thing}也太离谱了吧😂"))
}

fn reports() -> String {
    each(|thing, day| format!("{thing}已经确认，{day}之前发给您，请您过目。"))
}

fn injected(home: &Home, prompt: &str) -> String {
    let turn = home.answer("turn/begin", json!({ "sessionId": "s", "text": prompt }));
    turn["value"]["context"].as_str().unwrap_or_default().to_owned()
}

fn with_two_voices() -> Home {
    let home = Home::new();
    home.run("deep on --yes").ok();
    home.feed("learn - --register social", &chat()).ok();
    home.feed("learn - --as 老板", &reports()).ok();
    home
}

#[test]
fn a_voice_has_its_own_writing_over_what_always_holds() {
    let home = with_two_voices();
    home.run("add 不用感叹号").ok();
    home.run("add --as 老板 先说结论").ok();
    let (boss, usual) = (home.run("preview --as 老板").ok(), home.run("preview").ok());
    for own in ["请您过目", "先说结论"] {
        assert!(boss.contains(own) && !usual.contains(own), "{own}\n{boss}\n{usual}");
    }
    assert!(usual.contains('😂') && !boss.contains('😂') && !boss.contains("笑死"), "{boss}");
    assert!(boss.contains("不用感叹号"), "{boss}");
    assert_eq!(home.json("preview --as 客户")["code"], "NOT_FOUND");
}

#[test]
fn a_request_picks_the_voice_that_it_is_addressed_to() {
    let home = with_two_voices();
    home.run("voices alias 老板 大刘").ok();
    for (prompt, is_boss) in [
        ("按我的风格给老板写条消息", true),
        ("按我的风格回一下大刘", true),
        ("领导问我进度，按我的风格回个消息", true),
        ("按我的风格发条朋友圈，说老板今天请客", false),
        ("按我的风格给朋友发条消息，吐槽老板", false),
        ("按我的风格给朋友发条消息，问问给老板送什么", false),
        ("按我的风格发条朋友圈，说今天给老板过生日", false),
        ("按我的风格发条消息，不是给老板的，是给朋友的", false),
    ] {
        let packet = injected(&home, prompt);
        assert_eq!(packet.contains("请您过目"), is_boss, "{prompt}\n{packet}");
        assert_eq!(packet.contains('😂'), !is_boss, "{prompt}\n{packet}");
        assert!(!packet.contains("大刘"));
    }
}

#[test]
fn work_never_gets_the_chat_voice() {
    let home = Home::new();
    home.run("deep on --yes").ok();
    home.feed("learn - --register social", &chat()).ok();
    let requests = ["按我的风格给客户发条微信", "按我的风格给王总发个消息", "按我的风格回复老板"];
    for is_pinned in [false, true] {
        if is_pinned {
            home.run("use session --session s").ok();
        }
        for packet in requests.map(|it| injected(&home, it)) {
            assert!(
                packet.contains("工作") && !packet.contains("笑死") && !packet.contains('😂'),
                "{packet}"
            );
        }
    }
}

#[test]
fn a_name_before_a_rule_makes_no_global_rule() {
    let home = Home::new();
    assert!(home.json("add 老板 先说结论")["message"].as_str().unwrap().contains("老板"));
    assert_eq!(home.json("list"), json!([]));
    home.run("add keep sentences short").ok();
}

#[test]
fn deleting_a_habit_of_one_voice_leaves_the_others_theirs() {
    let home = Home::new();
    home.feed("learn - --register social", &chat()).ok();
    home.feed("learn - --register social --as 朋友", &chat()).ok();
    let rules = home.json("list --as 朋友");
    let emoji = rules
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["statement"].as_str().unwrap().contains('😂'));
    home.run(&format!("delete {}", emoji.unwrap()["id"].as_str().unwrap())).ok();
    assert!(!home.run("preview --as 朋友").ok().contains('😂'));
    assert!(home.run("preview").ok().contains('😂'));
}

#[test]
fn a_voice_moves_with_an_export_and_is_erased_whole() {
    let home = with_two_voices();
    home.run("voices alias 老板 大刘").ok();
    home.run("guide --as 老板 --yes 说话客气，句子完整。").ok();
    let other = Home::new();
    other.run("deep on --yes").ok();
    other.feed("import - --yes", &home.run("export").ok()).ok();
    assert_eq!(other.json("voices"), home.json("voices"));
    assert_eq!(other.run("preview --as 大刘").ok(), home.run("preview --as 老板").ok());
    home.run("voices delete 大刘 --yes").ok();
    assert_eq!(home.json("voices"), json!([]));
    for text in ["请您过目", "大刘", "说话客气", "老板"] {
        assert!(!home.holds(text), "{text}");
    }
    assert!(home.run("preview").ok().contains('😂'));
}

#[test]
fn turning_excerpts_on_takes_them_from_each_file_learned_and_learns_nothing_new() {
    let home = Home::new();
    home.write("chat.jsonl", chat());
    home.write("boss.jsonl", reports());
    home.run("learn chat.jsonl").ok();
    home.run("learn boss.jsonl --as 老板").ok();
    home.write(
        "chat.jsonl",
        chat() + &each(|thing, day| format!("后来加的{day}{thing}，从没学过呀")),
    );
    let before = home.messages();
    home.run("deep on --yes").ok();
    assert!(home.run("preview --as 老板").ok().contains("请您过目"));
    assert!(home.run("preview").ok().contains("> 笑死"));
    assert!(home.messages() == before && !home.holds("后来加的"));
}

#[test]
fn a_guide_is_written_from_files_that_are_not_kept() {
    let home = Home::new();
    home.write(
        "post.txt",
        "今天把阳台收拾了一遍，扔掉不少旧东西。\n\n我的密码是 hunter2-Zx81!q，别告诉别人。\n",
    );
    let prompt = home.run("guide --from post.txt").ok();
    assert!(prompt.contains("> 今天把阳台") && !prompt.contains("hunter2"), "{prompt}");
    assert!(!home.store().exists() || !home.holds("阳台"));
}

#[test]
fn the_short_form_fits_custom_instructions_and_holds_no_excerpt() {
    let home = with_two_voices();
    for number in 0..12 {
        let rule = format!("Rule {number}: {}", "keep to the point and say it once, ".repeat(5));
        home.answer("preference/add", json!({ "statement": rule }));
    }
    let short = home.run("preview --short").ok();
    assert!(
        short.chars().count() <= 1501 && short.contains("Rule 0") && short.contains("只在用户要求"),
        "{short}"
    );
    assert!(!short.contains("\n> ") && home.run("preview").ok().chars().count() > 1501);
}

#[test]
fn a_guide_is_read_from_a_file_and_a_misspelt_name_is_no_guide() {
    let home = Home::new();
    home.write("回答.txt", "\u{FEFF}分句用逗号一路连下去，少用连词。\r\n");
    home.run("guide 回答.txt --yes").ok();
    assert_eq!(home.run("guide 回荅.txt --yes").status, Some(1));
    assert_eq!(home.json("list")[0]["statement"], "分句用逗号一路连下去，少用连词。");
}
