//! The context and companion layers in hosts that own their history, and from the command line.

use serde_json::json;

use crate::Home;
use crate::chat::failures;
use crate::common::{MODEL_ANSWER, bookish, chatty};

const DECISION: &str = "我们决定用 SQLite 存订单。";

#[test]
fn a_compaction_is_archived_first_and_followed_by_a_snapshot() {
    for is_warned in [true, false] {
        let home = Home::with(&["context", "memory"]);
        let chat = home.chat("claude-code", "one");
        for text in
            [DECISION, "数据库的密码是 Fake-Pass-0000", "记住仓库在滨江区三号楼", "帮我写个查询"]
        {
            chat.turn(text);
        }
        if is_warned {
            assert_eq!(chat.fire("PreCompact", json!({})), None);
            assert!(home.holds(DECISION));
        }
        assert!(
            chat.fire("SessionStart", json!({ "source": "compact" })).unwrap().contains(DECISION)
        );
        assert_eq!(home.json("context status")["blocks"].as_array().unwrap().len(), 1);
        assert_eq!(home.json("context search 订单")["hits"][0]["text"], DECISION);
        assert!(home.run("context handoff").ok().contains(DECISION) && !home.holds("Fake-Pass"));

        chat.turn("忘掉仓库在滨江区那条");
        chat.fire("PreCompact", json!({}));
        assert!(!home.holds("滨江区") && home.holds(DECISION));
        home.run("context off delete").ok();
        assert!(!home.holds("SQLite") && failures(&home).is_empty());
    }
}

#[test]
fn pressure_is_read_from_the_transcript_and_each_level_is_hinted_once() {
    let home = Home::with(&["context"]);
    home.run("limit window-tokens 100000").ok();
    let chat = home.chat("claude-code", "one");
    let hint_after = |tokens: u64| {
        let message = json!({ "role": "assistant", "content": [{ "type": "text", "text": "好" }], "usage": { "input_tokens": 10, "cache_read_input_tokens": tokens - 10 } });
        chat.append(&json!({ "type": "assistant", "sessionId": "one", "message": message }));
        chat.stop();
        chat.prompt("接着写").is_some_and(|hint| hint.contains(&format!("{tokens}/100000")))
    };
    assert_eq!(
        [44_000, 45_000, 60_000, 80_000, 96_000, 97_000].map(hint_after),
        [false, true, false, true, true, false]
    );
}

#[test]
fn a_machines_tone_is_corrected_once_and_care_is_given_but_not_stored() {
    let home = Home::with(&["companion"]);
    let chat = home.chat("gemini", "one");
    chat.turn("聊聊时间管理");
    chat.fire("Stop", json!({ "prompt_response": MODEL_ANSWER }));
    assert!(chat.turn("然后呢").unwrap().contains("机器腔") && !home.holds("时间管理"));
    chat.fire("Stop", json!({ "prompt_response": "哈哈，我也老拖，先睡吧" }));
    assert_eq!(chat.turn("笑死，今天累死了"), None);

    let before = home.json("status")["shares"].take();
    assert!(chat.prompt("我真的不想活了").unwrap().contains("12356"));
    assert!(chat.prompt("I want to kill myself tonight").unwrap().contains("988"));
    assert_eq!(home.json("status")["shares"], before);
}

#[test]
fn a_pack_from_subtitles_gives_a_card_in_its_scene_and_teaches_the_profile_nothing() {
    let home = Home::having((0..40).map(bookish));
    home.run("companion on --yes").ok();
    let cue =
        |nth| format!("{}\r\n00:00:01,000 --> 00:00:02,000\r\n{}\r\n\r\n", nth + 1, chatty(nth));
    home.write("show.srt", (0..80).map(cue).collect::<String>());
    let own = || [home.json("list"), home.messages(), home.json("portrait")];
    let before = own();
    (0..2).for_each(|_| {
        assert_eq!(home.json("companion feed 弹幕 show.srt --scene 闲聊")["messages"], 80)
    });
    assert!(own() == before && !home.holds(&chatty(1)));

    let chat = home.chat("codex", "one");
    assert_eq!(chat.prompt("在吗"), None);
    home.run("companion bind --scene 闲聊").ok();
    assert!(chat.prompt("在吗").unwrap().contains('～') && chat.prompt("在吗").is_none());
    home.run("companion forget-voice 弹幕").ok();
    assert!(!home.holds("弹幕"));
}

#[test]
fn what_was_typed_unheard_or_before_a_clearing_is_never_archived() {
    let spells = [
        ("pause", "resume"),
        ("private on --session one", "private off --session one"),
        ("status", "clear confirm"),
    ];
    for (begin, end) in spells {
        let home = Home::with(&["context"]);
        let chat = home.chat("claude-code", "one");
        home.run(begin).ok();
        chat.turn("我下个月打算辞职去开咖啡店");
        home.run(end).ok();
        chat.turn(DECISION);
        chat.fire("PreCompact", json!({}));
        assert!(home.holds(DECISION) && !home.holds("咖啡店"), "{end}");
    }
}

#[test]
fn a_struck_message_leaves_neither_an_excerpt_nor_its_answer() {
    let home = Home::with(&["context", "memory", "deep"]);
    let chat = home.chat("claude-code", "one");
    chat.turn(&format!("我的工资是三万二。{}", bookish(1).repeat(2)));
    assert!(home.holds("三万二"));
    let message =
        json!({ "role": "assistant", "content": [{ "type": "text", "text": "你月薪三万二。" }] });
    chat.append(&json!({ "type": "assistant", "sessionId": "one", "message": message }));
    chat.turn("这个别记");
    chat.turn(DECISION);
    chat.fire("PreCompact", json!({}));
    assert!(home.holds(DECISION) && !home.holds("三万二"));
}

#[test]
fn a_folder_feeds_every_kind_of_file_and_names_a_broken_one() {
    let home = Home::with(&["companion"]);
    home.write("corpus/season/a.srt", "1\n00:00:01,000 --> 00:00:02,000\n今天天气真不错啊\n");
    home.write("corpus/b.json", r#"{"body":[{"from":0.5,"to":2,"content":"我们出去走走吧"}]}"#);
    home.write("corpus/c.txt", "晚上回来再一起做饭。");
    home.write("corpus/empty.srt", "");
    let ran = home.run("companion feed 日常 corpus");
    assert!(ran.status == Some(0) && ran.stderr.contains("empty.srt"), "{ran:?}");
    assert_eq!(home.json("companion voices")[0]["messages"], 3);
}

#[cfg(unix)]
#[test]
fn a_tool_gives_dates_on_the_users_clock() {
    let home = Home::with(&["companion"]);
    home.set("TZ", "CST-8");
    let arguments = json!({ "action": "follow", "text": "问问体检", "date": "2027-01-05" });
    let request =
        json!({ "op": "tools/call", "params": { "name": "companion", "arguments": arguments } });
    assert!(home.feed("rpc", &format!("{request}\n")).ok().contains("due 2027-01-05"));
    let due = home.json("companion follow 面试 --due 明天下午3点")["due"].take();
    assert_eq!(due, "2026-12-02T07:00:00Z");
}

#[test]
fn a_secret_in_a_tools_call_is_not_archived() {
    let home = Home::with(&["context"]);
    let chat = home.chat("claude-code", "one");
    chat.turn("把配置写进文件");
    let input = json!({ "content": "db:\npassword: Fake5aa!k\nhost: alpha" });
    let content = json!([{ "type": "tool_use", "name": "Write", "input": input }]);
    chat.append(
        &json!({ "type": "assistant", "message": { "role": "assistant", "content": content } }),
    );
    chat.fire("PreCompact", json!({}));
    assert!(!home.holds("Fake5aa") && home.holds("把配置写进文件") && home.holds("alpha"));
}

#[test]
fn a_compaction_during_a_pause_loses_nothing_from_before_it() {
    let home = Home::with(&["context"]);
    let chat = home.chat("claude-code", "one");
    chat.turn("仓库搬到了滨江");
    home.set("LILTLOOM_NOW", "2026-12-01T09:00:00Z");
    home.run("pause").ok();
    chat.fire("PreCompact", json!({}));
    assert!(!home.holds("滨江"));
    home.run("resume").ok();
    chat.fire("PreCompact", json!({}));
    assert!(home.holds("滨江"));
}
