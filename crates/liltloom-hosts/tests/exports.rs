//! ChatGPT, Claude.ai, DeepSeek and Telegram exports, bare and zipped.

mod common;

use common::{assert_says, attempt, chatgpt, read, refusal, skipped, texts, with, zip};
use liltloom_hosts::read::{Format, Options};
use serde_json::{Value, json};

#[test]
fn every_packaging_gives_the_same_messages() {
    let (first, second) = (chatgpt("第一问"), chatgpt("第二问"));
    let both = json!([first, second]);
    let expected = read("conversations.json", both.to_string()).0;
    assert_eq!(texts(&expected), ["第一问", "第二问"]);
    let shards = zip(&[
        ("export/conversations-001.json", json!([second, first]).to_string()),
        ("export/conversations-000.json", json!([first]).to_string()),
        ("export/conversations-002.json", "[]".to_owned()),
        ("export/shared_conversations.json", json!([chatgpt("别人的")]).to_string()),
        ("export/file-upload.json", json!([{"text": "附件"}]).to_string()),
    ]);
    let utf16 = format!("\u{FEFF}{both:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{both:#}").replace('\n', "\r\n"),
        format!("{:#}", json!({"account": {"id": 1}, "conversations": both, "version": 2})),
        json!({"conversations": both}).to_string(),
        format!("{first}\n{second}"),
        format!("{first:#}\n{second:#}"),
    ];
    let nested =
        zip(&[("Conversations-part-1.zip", &shards), ("Files.zip", &zip(&[("a.png", "图")]))]);
    for (index, bytes) in
        texts.map(String::into_bytes).into_iter().chain([utf16, shards, nested]).enumerate()
    {
        for name in ["export", "-"] {
            let (typed, report) = read(name, &bytes);
            assert_eq!(
                (&typed, report.format, report.warning),
                (&expected, Format::ChatGpt, None),
                "form {index}"
            );
        }
    }
}

#[test]
fn chatgpt_follows_the_current_branch_and_survives_a_cycle() {
    let node = |parent, text, time: u64, more| {
        json!({"parent": parent, "message": with(
        json!({"author": {"role": "user"}, "create_time": 1772582400 + time, "content": {"content_type": "text", "parts": [text]}}), more)})
    };
    let mapping = json!({
        "a": node("c", "自定义指令", 0, json!({"metadata": {"is_user_system_message": true}})),
        "b": node("a", "开头", 1, json!({"metadata": null})),
        "c": node("b", "改过的", 2, json!({})),
        "d": node("b", "最新的", 9, json!({})),
        "e": node("b", "丢掉的", 3, json!({})),
    });
    let (typed, report) = read("-", json!({"mapping": mapping, "current_node": "c"}).to_string());
    assert_eq!(
        (texts(&typed), skipped(&report)),
        (vec!["开头", "改过的"], vec![("injected", 1), ("branch", 2)])
    );
    assert_eq!(
        texts(&read("-", json!({"mapping": mapping}).to_string()).0).last(),
        Some(&"最新的")
    );
    let private =
        json!([with(chatgpt("私事"), json!({"is_do_not_remember": true})), {"id": "no mapping"}]);
    assert_eq!(skipped(&read("-", private.to_string()).1), [("private", 1), ("unknown", 1)]);
}

#[test]
fn claude_ai_takes_the_newest_edit_and_no_speech() {
    let human = |id, parent: Value, day, text| {
        json!({"uuid": id, "parent_message_uuid": parent, "sender": "human",
        "created_at": format!("2026-03-0{day}T00:00:00Z"), "text": text, "content": [{"type": "text", "text": text}]})
    };
    let messages = [
        human("a", json!(null), 1, "旧格式"),
        human("b", json!(null), 2, "开头"),
        human("c", json!("b"), 4, "改过的"),
        human("d", json!("b"), 3, "原来的"),
        with(
            human("e", json!("c"), 5, "说的话"),
            json!({"content": [{"type": "voice_note", "text": "说的话"}]}),
        ),
    ];
    let conversation = json!({"uuid": "x", "chat_messages": messages});
    assert_eq!(texts(&read("-", conversation.to_string()).0), ["旧格式", "开头", "改过的"]);
    let chosen = with(conversation, json!({"current_leaf_message_uuid": "d"}));
    assert_eq!(texts(&read("-", chosen.to_string()).0), ["旧格式", "开头", "原来的"]);
    let manifest = json!({"files": [{"url": "https://example.com/conversations-000.zip"}]});
    assert_says(
        &refusal("manifest.json", manifest.to_string()),
        &["manifest of", "download conversations-000.zip"],
    );
}

#[test]
fn deepseek_takes_requests_on_the_newest_branch() {
    let node = |parent, day, kind, text| {
        json!({"parent": parent, "message": {
        "inserted_at": format!("2026-03-0{day}T08:00:00.000000+08:00"), "fragments": [{"type": kind, "content": text}]}})
    };
    let export = json!([{"id": "c", "mapping": {
        "root": {"parent": null, "message": null},
        "1": node("root", 4, "REQUEST", "改过的"),
        "2": node("1", 5, "RESPONSE", "回答"),
        "3": node("root", 3, "REQUEST", "原来的"),
    }}]);
    let (typed, report) = read(
        "data.zip",
        zip(&[("conversations.json", export.to_string()), ("user.json", "{}".to_owned())]),
    );
    assert_eq!((texts(&typed), report.format), (vec!["改过的"], Format::DeepSeek));
    assert_eq!(
        (typed[0].id.as_deref(), typed[0].at.unwrap().timestamp()),
        (Some("c/1"), 1772582400)
    );
}

fn telegram_chat() -> Value {
    let message = |id, from: Value, text: Value| {
        json!({"id": id, "type": "message", "date": "2026-03-04T08:00:00",
        "date_unixtime": "1772582400", "from": "名字", "from_id": from, "text": text})
    };
    json!({"id": 9, "type": "personal_chat", "messages": [
        {"id": 0, "type": "service", "actor_id": "user1", "text": ""},
        message(1, json!("user1"), json!("到了吗")),
        message(2, json!("user2"), json!("到了")),
        message(3, json!(1), json!(["跑一下 ", {"type": "code", "text": "make"}, {"type": "blockquote", "text": "引文"}, {"type": "bold", "text": "！"}])),
        with(message(4, json!("user1"), json!("转发的")), json!({"forwarded_from": null})),
        with(message(5, json!("user1"), json!("机器人的")), json!({"via_bot": "@gif"})),
        message(6, json!("channel1"), json!("频道的")),
    ]})
}

#[test]
fn telegram_takes_one_senders_own_words() {
    let chat = format!("{:#}", telegram_chat());
    let of = |id: &str| {
        attempt("result.json", &chat, &Options { me: vec![id.into()], ..Options::default() })
    };
    for id in ["1", "user1"] {
        let typed = of(id).0;
        assert_eq!(texts(&typed), ["到了吗", "跑一下 `make`！"]);
        assert_eq!(typed[0].at.unwrap().timestamp(), 1772582400);
    }
    assert_says(&of("3").1.unwrap().warning.unwrap().to_string(), &["名字 <user1> (2)"]);
    assert_eq!(read("result.json", &chat).0, []);
    let account = format!(
        r#"{{"personal_information": {{"user_id": 2}}, "contacts": {{"list": []}}, "chats": {{"list": [{chat}]}}}}"#
    );
    assert_eq!(texts(&read("result.json", account).0), ["到了"]);
}

#[test]
fn a_cut_export_gives_its_whole_conversations_and_a_warning() {
    let export = format!("{:#}", json!([chatgpt("第一问"), chatgpt("第二问")]));
    let cut = &export[..export.rfind("mapping").unwrap()];
    let (typed, report) = read("conversations.json", cut);
    assert_eq!((texts(&typed), report.bookmark), (vec!["第一问"], None));
    assert_says(&report.warning.unwrap().to_string(), &["line", "cut off"]);
    let (typed, report) = read(
        "a.zip",
        zip(&[("conversations-000.json", "{oops"), ("conversations-001.json", &export)]),
    );
    assert_eq!(typed.len(), 2);
    assert_says(&report.warning.unwrap().to_string(), &["a.zip (conversations-000.json)"]);
}

#[test]
fn unusable_archives_are_named() {
    let mut export = zip(&[("conversations.json", json!([chatgpt("问")]).to_string())]);
    assert_says(&refusal("a.zip", &export[..export.len() - 30]), &["damaged or incomplete"]);
    assert_says(
        &refusal("a.zip", zip(&[("photo.png", "照片")])),
        &["no conversations.json", "unpack"],
    );
    assert_says(&refusal("a.xlsx", zip(&[("xl/workbook.xml", "")])), &["spreadsheet"]);
    let directory = export.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    export[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(attempt("a.zip", &export, &Options::default()).1.unwrap_err().is_limit());
}

#[test]
fn a_zstd_stream_is_read_at_its_limit_and_refused_one_byte_past_it() {
    let start = format!("{}\n", common::claude("问"));
    let expanding_to = |size: u64| {
        let mut stream = common::zstd(&start);
        stream.extend([0x28, 0xB5, 0x2F, 0xFD, 0, 0x38]);
        let mut left = size as u32 - start.len() as u32;
        while left > 0 {
            // Each block stands for up to 128 KiB of one byte.
            let run = left.min(128 << 10);
            left -= run;
            stream.extend(&(run << 3 | 2 | u32::from(left == 0)).to_le_bytes()[..3]);
            stream.push(b'x');
        }
        attempt("-", &stream, &Options::default()).1
    };
    let most = liltloom_hosts::read::MAX_PLAIN_BYTES;
    assert_eq!(expanding_to(most).unwrap().messages, 1);
    assert!(expanding_to(most + 1).unwrap_err().to_string().contains("500 times its size"));
}
