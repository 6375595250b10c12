//! What is erased in conversation, what goes with it, and what must stay.

use serde_json::{Value, json};

use crate::World;

impl World {
    pub(crate) fn note_texts(&self) -> Vec<String> {
        let notes = self.call("memory/list", json!({}))["notes"].take();
        let text = |note: &Value| note["text"].as_str().unwrap().to_owned();
        let mut texts = Vec::from_iter(notes.as_array().unwrap().iter().map(text));
        texts.sort();
        texts
    }
}

#[test]
fn a_forgotten_note_leaves_the_quotes_of_those_said_with_it() {
    let world = World::with(&["memory"]);
    world.prompt("one", "记住：我在吃抗抑郁药；周报发给张伟");
    let export = world.call("data/export", json!({}));
    world.prompt("one", "忘掉抗抑郁药那条");
    world.call("data/import", json!({ "data": export }));
    assert!(!world.holds("抗抑郁"));
    assert_eq!(world.note_texts(), ["周报发给张伟"]);
}

#[test]
fn a_forgotten_note_takes_the_wish_and_the_judgment_in_its_words() {
    let world = World::with(&["memory", "judgment"]);
    world.prompt("one", "记住以后都别叫我老板");
    world.prompt("one", "记住，我觉得老王下个月肯定会离职");
    let count = |op| world.call(op, json!({})).as_array().unwrap().len();
    assert_eq!(["judgment/wishes", "judgment/list"].map(count), [1, 1]);
    world.prompt("two", "忘掉叫我老板那条");
    world.prompt("two", "忘掉老王离职那条");
    assert!(!world.holds("老板") && !world.holds("离职"));
}

#[test]
fn a_held_out_judgment_is_not_recalled_as_a_note() {
    let world = World::with(&["memory", "judgment"]);
    for nth in 0..9 {
        world.call("judgment/add", json!({ "quote": format!("第{nth}件事会成") }));
    }
    world.prompt("one", "Remember that I think the Zephyr vendor will miss the deadline by Friday");
    assert_eq!(world.note_texts().len(), 1);
    let found = world.tool("two", "memory", json!({ "action": "search", "text": "Zephyr vendor" }));
    assert!(found.contains("[…]") && !found.contains("Zephyr"), "{found}");
    assert!(!world.prompt("two", "will the Zephyr vendor miss the deadline?").contains("Zephyr"));
}

#[test]
fn a_strike_reaches_a_note_across_small_talk_and_no_further() {
    for (between, kept) in [("thanks", 0), ("I had a fight with my boss today", 1)] {
        let world = World::with(&["memory"]);
        for text in ["Remember that the invoice template is in Drive", between, "don't record that"]
        {
            world.prompt("one", text);
        }
        assert_eq!(world.note_texts().len(), kept, "{between}");
    }
}

#[test]
fn a_struck_turn_leaves_the_block_that_it_is_already_in() {
    let world = World::with(&["context"]);
    let said =
        [("user", "周五不发版"), ("user", "我的月薪是三万八"), ("assistant", "三万八不少了")];
    said[..2].iter().for_each(|it| drop(world.prompt("one", it.1)));
    let messages = said.map(|(role, text)| json!({ "role": role, "text": text }));
    world.call("context/archive", json!({ "sessionId": "one", "messages": messages }));
    world.prompt("one", "刚才那句别记");
    assert!(!world.holds("三万八") && world.holds("周五不发版"));
}

#[test]
fn a_note_in_a_folder_leaves_that_of_the_folder_above_unless_it_corrects() {
    let world = World::with(&["memory"]);
    let say = |place, text| {
        world.prompt_with(json!({ "sessionId": place, "workspace": place, "text": text }));
    };
    say("/me", "记住部署端口是 8080");
    say("/me/blog", "记住部署端口是 9090");
    assert_eq!(world.note_texts(), ["部署端口是 8080", "部署端口是 9090"]);
    say("/me/shop", "记住部署端口改成 7070 了");
    assert_eq!(world.note_texts(), ["部署端口改成 7070 了", "部署端口是 9090"]);
}

#[test]
fn a_wish_for_the_opposite_sends_a_must_back_to_review() {
    let world = World::with(&["judgment"]);
    for text in ["以后都给我表格", "以后都给我表格", "以后别给我表格了", "以后别给我表格了"]
    {
        world.pass_days(1);
        world.prompt("one", text);
    }
    let persona = world.call("persona/compile", json!({})).to_string();
    assert!(persona.contains("别给我表格") && !persona.contains("都给我表格"), "{persona}");
}

#[test]
fn imported_wishes_go_with_their_layer() {
    let (first, second) = (World::with(&["judgment"]), World::with(&["judgment"]));
    first.prompt("one", "写周报时别用营销腔，直接说事");
    second.call("data/import", json!({ "data": first.call("data/export", json!({})) }));
    assert!(second.holds("营销腔"));
    second.call("feature/off", json!({ "feature": "judgment", "delete": true }));
    assert!(!second.holds("营销腔"));
}

#[test]
fn a_tool_call_that_may_be_a_private_conversations_is_refused() {
    let world = World::with(&["memory"]);
    let add = || {
        let arguments = json!({ "action": "add", "text": "用户拿到了另一家公司的录用通知" });
        world.refusal("tools/call", json!({ "name": "memory", "arguments": arguments }))
    };
    world.prompt("hushed", "这个对话不要记录");
    world.pass_days(1);
    world.prompt("hushed", "我拿到了另一家公司的录用通知");
    world.prompt("open", "帮我看看这段配置");
    assert_eq!(add(), "PRIVATE");
    world.pass_days(1);
    world.prompt("open", "帮我看看那段配置");
    assert_eq!(add(), Value::Null);
}

#[test]
fn forgetting_spares_a_like_note_about_someone_else() {
    for (fact, other, same) in [
        (
            "Remember that my daughter is allergic to peanuts",
            "Forget that my son is allergic to peanuts",
            "Forget that my daughter is allergic to peanuts",
        ),
        ("记住我女儿对花生过敏", "忘掉我儿子对花生过敏那条", "忘掉女儿花生过敏那条"),
    ] {
        let world = World::with(&["memory"]);
        let left =
            [fact, other, same].map(|text| (world.prompt("one", text), world.note_texts().len()).1);
        assert_eq!(left, [1, 1, 0], "{fact}");
    }
}

#[test]
fn a_conversation_is_still_private_to_a_tool_after_it_enters_a_subfolder() {
    let world = World::with(&["companion"]);
    for (place, text) in [("/shop", "在吗"), ("/shop/web", "这个对话不要记录")] {
        world.prompt_with(json!({ "sessionId": "one", "workspace": place, "text": text }));
    }
    let call = json!({ "name": "companion", "arguments": { "action": "followups" }, "workspace": "/shop" });
    assert_eq!(world.refusal("tools/call", call), "PRIVATE");
}
