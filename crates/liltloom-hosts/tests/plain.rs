//! Text, Markdown and lists of `{"text"}`, as people really save them.

mod common;

use common::{assert_says, attempt, read, refusal, texts};
use liltloom_hosts::read::{self, Format, MAX_PLAIN_BYTES, Options};
use liltloom_text::Register;
use liltloom_text::span::Origin;
use serde_json::json;

const LINES: &str = "{\"text\":\"先说结论\",\"id\":7,\"register\":\"Social\",\"x\":[1]}\n\
                     {\"at\":\"2026-03-04\",\"workspace\":\"/w\",\"register\":null,\"text\":\"再说原因\"}\n";

#[test]
fn each_line_is_a_live_message_with_its_fields() {
    let (typed, report) = read("a.jsonl", LINES);
    assert_eq!((report.format, report.messages), (Format::JsonLines, 2));
    assert_eq!(texts(&typed), ["先说结论", "再说原因"]);
    assert_eq!((typed[0].id.as_deref(), typed[0].register), (Some("7"), Some(Register::Social)));
    assert_eq!((typed[1].workspace.as_deref(), typed[1].origin), (Some("/w"), Origin::Live));
}

#[test]
fn the_way_of_saving_changes_nothing() {
    let clean = read("a.jsonl", LINES).0;
    let utf16 = format!("\u{FEFF}{LINES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let array = format!("[\n{}\n]", LINES.trim_end().replace('\n', ",\n"));
    let spellings = ["\r\n", "\r", "\n\n \n", "\n\u{FEFF}"].map(|end| LINES.replace('\n', end));
    let others = [format!("\u{FEFF}{LINES}"), LINES.replace(",\"", ",\n  \""), array];
    for bytes in spellings.into_iter().chain(others).map(String::into_bytes).chain([utf16]) {
        for name in ["-", "a.JSONL", "a.txt", "a"] {
            assert_eq!(read(name, &bytes).0, clean, "{name}");
        }
    }
}

#[test]
fn dates_are_read_in_their_common_spellings() {
    let at =
        |at| read("-", json!({"text": "好", "at": at}).to_string()).0[0].at.unwrap().to_rfc3339();
    let days = "2026-03-04|2026/3/4|2026.3.4|2026年3月4日|2026 年 3 月 4 日 星期三|20260304|March 4, 2026|\
                4 Mar 2026|04-Mar-2026|Wednesday, March 4th, 2026|1772582400";
    for day in days.split('|') {
        assert_eq!(at(json!(day)), "2026-03-04T00:00:00+00:00", "{day}");
    }
    let times = "2026-03-24T15:30:00Z|2026-03-24 15:30|2026-03-24T23:30:00+0800|2026-03-24 10:30:00 -05:00|\
                 2026年3月24日 下午3:30|2026年3月24日15时30分|3/24/2026 3:30 PM|24.03.2026 15:30:00|20260324T153000Z|\
                 Tue, 24 Mar 2026 15:30:00 GMT|Tue Mar 24 15:30:00 UTC 2026|2026-03-24 15:30:00.000|\
                 Tue Mar 24 2026 23:30:00 GMT+0800 (中国标准时间)";
    for time in
        times.split('|').map(|time| json!(time)).chain([json!(1774366200), json!(1774366200000u64)])
    {
        assert_eq!(at(time.clone()), "2026-03-24T15:30:00+00:00", "{time}");
    }
}

#[test]
fn a_bad_record_refuses_the_file_by_line_and_cause() {
    for (line, cause) in [
        (r#"{"text":"私密","at":"01/02/2026"}"#, "01/02/2026 is ambiguous"),
        (r#"{"text":"私密","at":"私密"}"#, "date cannot be read"),
        (r#"{"text":"私密","at":"2026-02-30"}"#, "date cannot be read"),
        (r#"{"text":"私密","register":"私密"}"#, "register"),
        (r#"{"text":["私密"]}"#, "must be a string"),
        (r#"{"body":"私密"}"#, "no \"text\""),
        (r#"{"text":"私密"#, "cut off"),
        (r#"{"text":"私密""#, "cut off"),
        (r#"{"text":"私密"x}"#, "column 13"),
        ("{'text':'私密'}", "column 2"),
        ("私密", "not JSON"),
    ] {
        for name in ["a.jsonl", "-", "a.txt"] {
            let message = refusal(name, format!("{LINES}{line}\n{LINES}"));
            assert_says(&message, &["line 3", cause]);
            assert!(!message.contains("私密"), "{message}");
        }
    }
}

#[test]
fn a_title_above_json_is_named() {
    for name in ["a.jsonl", "-", "a.txt"] {
        assert_says(&refusal(name, format!("我的消息\n\n{LINES}")), &["line 1", "title"]);
    }
}

#[test]
fn prose_that_opens_with_a_bracket_is_prose() {
    for text in ["[转载请注明] 今天讲个故事。", "{{ 标题 }} 今天讲个故事。", "[1] 今天讲个故事。"]
    {
        assert_eq!(read("-", text).1.format, Format::Text, "{text}");
    }
    let manual = "每行一条。\n\n```\n{\"text\":\"a\"}\n{\"text\":\"b\"}\n```\n";
    assert_eq!(texts(&read("-", manual).0), ["每行一条。"]);
}

#[test]
fn front_matter_dates_the_passages() {
    let post = "---\r\ntitle: 随笔\r\ndate: \"2026/3/4\"\r\n---\r\n第一段。\r\n\r\n第二段。\r\n";
    for name in ["a.MD", "-"] {
        let (typed, report) = read(name, post);
        assert_eq!(
            (texts(&typed), report.format),
            (vec!["第一段。", "第二段。"], Format::Markdown)
        );
        assert_eq!(typed[1].at.unwrap().timestamp(), 1772582400);
        assert_eq!(typed[1].origin, Origin::Document);
    }
    let (typed, report) = read("a.md", post.replace("2026/3/4", "01/02/2026"));
    assert_eq!((typed.len(), typed[0].at), (2, None));
    assert_says(&report.warning.unwrap().to_string(), &["line 3", "ambiguous"]);
}

#[test]
fn another_encoding_is_named_and_can_be_given() {
    let bytes = encoding_rs::GB18030.encode("first\n\n今天天气不错。\n").0;
    assert_says(&refusal("a.txt", &bytes), &["a.txt, line 3", "not UTF-8", "--encoding gb18030"]);
    let options = Options { encoding: read::encoding("GB18030"), ..Options::default() };
    assert_eq!(texts(&attempt("a.txt", &bytes, &options).0), ["first", "今天天气不错。"]);
}

#[test]
fn other_kinds_of_file_are_named() {
    for (bytes, name) in [
        (&b"%PDF-1.7\n"[..], "PDF"),
        (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", ".doc"),
        (b"\x89PNG\r\n\x1A\n", "image"),
        (b"\x7FELF\0\0", "binary"),
        (b"<?xml version=\"1.0\"?><a/>", "XML"),
        (b"{\n \"schemaVersion\": 1,\n \"product\": \"liltloom\"\n}", "liltloom import"),
    ] {
        assert_says(&refusal("a.txt", bytes), &[name]);
    }
}

#[test]
fn a_file_without_prose_is_no_quiet_success() {
    assert_says(&read("a.txt", " \n").1.warning.unwrap().to_string(), &["empty"]);
    assert_says(
        &read("a.md", "```\nlet a = 1;\n```\n").1.warning.unwrap().to_string(),
        &["no prose"],
    );
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = common::put(folder.path(), "a.txt", "一句话。\n".repeat(100_000));
    std::fs::File::options().write(true).open(&path).unwrap().set_len(MAX_PLAIN_BYTES + 1).unwrap();
    assert!(read::file(&path, &Options::default(), None, &mut Vec::new()).unwrap_err().is_limit());
}

#[test]
fn a_long_text_is_cut_neither_in_a_paragraph_nor_in_a_code_fence() {
    let paragraph = format!("{}\n第二行。", "这一行很长。".repeat(2000));
    let fence =
        format!("```\n{}```\n\n", format!("{}\n\n", "围栏里的话。".repeat(2000)).repeat(20));
    // The fence spans the end of the first 4 MiB, and the paragraphs after it that of the second.
    let text = vec![format!("{paragraph}\n\n").repeat(110); 2].join(&fence)
        + &format!("{paragraph}\n\n").repeat(20);
    let (typed, _) = read("a.txt", text);
    assert_eq!(typed.len(), 240);
    assert!(typed.iter().all(|it| it.text == paragraph));
}

#[test]
fn a_long_file_of_lines_reads_as_a_stream_does_and_names_a_late_line() {
    let record =
        |nth| format!("{{\"text\":\"第{nth}条 }}\\n{{\",\n\"more\":[\n{{}},\n{{}}]}}\r\n\n");
    let text = format!("\u{FEFF}{}", String::from_iter((0..20_000).map(record)));
    let typed = read("a.jsonl", &text).0;
    assert!(typed.len() == 20_000 && typed == read("-", &text).0);
    for bad in [&b"{\"text\":7}\n"[..], b"{\"text\":\"\xFF\"}\n", b"{\"text\":\"cut"] {
        let message = refusal("a.jsonl", [text.as_bytes(), bad].concat());
        assert!(message.contains("line 100001:"), "{message}");
    }
}

#[test]
fn one_date_of_a_chat_tells_how_the_others_are_written() {
    let options = Options { me: vec!["Ian".into()], ..Options::default() };
    for (other, day) in
        [("13/03/25", Some("2025-03-08")), ("03/13/25", Some("2025-08-03")), ("09/03/25", None)]
    {
        let chat = format!("08/03/25, 8:10 pm - Ian: on my way\n{other}, 8:11 pm - Tess: good\n");
        let typed = attempt("a.txt", &chat, &options).0;
        assert_eq!(typed[0].at.map(|it| it.date_naive().to_string()).as_deref(), day);
    }
}

#[test]
fn a_reply_saved_as_a_page_loses_its_tail() {
    let page =
        "<p>Fine by me.</p><div><b>From:</b> Tess<br><b>Sent:</b> Monday</div><p>Shall we go?</p>";
    assert_eq!(texts(&read("a.html", page).0), ["Fine by me."]);
}
