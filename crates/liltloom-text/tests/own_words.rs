//! Which words of a message are the user's. The cases are model-labelled.

use liltloom_text::document::{Markup, passages};
use liltloom_text::script::Writing;
use liltloom_text::secret::{mask, redact_contacts};
use liltloom_text::span::{GAP, MAX_LIVE_PROSE_CHARS, Origin, Reason, sift};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn prose(text: &str) -> String {
    sift(text, Origin::Live).prose.replace(GAP, "_")
}

#[test]
fn labelled_messages_are_judged_as_labelled() {
    let cases: Vec<&str> = include_str!("own_words.txt").split("\n%% ").skip(1).collect();
    let mut misses = Vec::new();
    for case in &cases {
        let (kind, marked) = case.split_once([' ', '\n']).unwrap();
        let kept: Vec<&str> = marked.lines().filter(|line| !line.starts_with('✂')).collect();
        let expected =
            if kind == "other" { String::new() } else { kept.join("\n").replace("\n\n\n", "\n\n") };
        let sifted = sift(&marked.replace('✂', ""), Origin::Live);
        if sifted.prose != expected.trim() {
            misses
                .push(format!("{kind} {marked:?}\n  gave {:?} {:?}", sifted.reason, sifted.prose));
        }
    }
    assert!(misses.is_empty(), "{} of {}:\n{}", misses.len(), cases.len(), misses.join("\n"));
}

#[test]
fn spans_inside_a_line_leave_a_gap() {
    for (text, expected) in [
        ("先跑 `make` 再说", "先跑 _ 再说"),
        ("见https://example.com/a_(b)，挺长的", "见_，挺长的"),
        ("it's in ~/notes/todo.md, I think", "it's in _, I think"),
        ("放在C:\\Users\\me\\a.txt里了", "放在_里了"),
        ("mail me at me@example.com.", "mail me at _."),
        ("密码是Tr0ub4dor，别外传", "密码是_，别外传"),
        ("一直报 TypeError: x is not a function 是咋回事", "一直报 _ 是咋回事"),
        ("I keep getting this: KeyError: 'user_name'", "I keep getting this: _"),
        (
            "他说：“这件事我们内部还要再讨论一下，有结果了会第一时间通知你。”我就知道黄了",
            "他说：_我就知道黄了",
        ),
        ("翻译下面这段：The quick brown fox jumps over the lazy dog.", "翻译下面这段："),
        ("look at this ```py\nx = 1\n``` and weep", "look at this\nand weep"),
    ] {
        assert_eq!(prose(text), expected);
    }
}

#[test]
fn typography_survives() {
    assert_eq!(
        prose("  一句 ,两句。。\r\n\r\n\r\n　　- 三句  \r\n四句\n"),
        "一句 ,两句。。\n\n\n　　- 三句  \n四句"
    );
    assert_eq!(sift("run `a` twice", Origin::Live).own_text(), "run twice");
}

#[test]
fn the_reason_names_what_the_message_was() {
    for (text, reason) in [
        (" \n", Reason::Empty),
        ("继续", Reason::Acknowledgement),
        ("/clear", Reason::Command),
        ("let x = f(1);", Reason::Code),
        ("[WARN] disk is full", Reason::Log),
        ("> 别人的话", Reason::Quotation),
        ("<turn_aborted>stopped</turn_aborted>", Reason::Tool),
        ("<pasted_content id=\"1\">words</pasted_content id=\"1\">", Reason::Pasted),
        ("Great question! Tea is a drink.\nI hope this helps!", Reason::Machine),
        ("Привет, как дела?", Reason::OtherLanguage),
    ] {
        assert_eq!(sift(text, Origin::Live).reason, reason, "{text}");
    }
}

#[test]
fn code_is_noticed_but_a_link_is_not_code() {
    assert!(sift("看下 src/main.rs 吧", Origin::Live).beside_code);
    let link = sift("看下 https://example.com/a.html 吧", Origin::Live);
    assert_eq!((link.beside_code, link.writing), (false, Some(Writing::Zh)));
}

#[test]
fn a_document_is_never_too_long_pasted_or_machine_written() {
    let longest = "写".repeat(MAX_LIVE_PROSE_CHARS);
    assert_eq!(sift(&longest, Origin::Live).reason, Reason::Own);
    for text in [
        &(longest + "完"),
        "Great question! Tea is a drink.\nI hope this helps!",
        "翻译下面这段：\n雨下了一夜。",
    ] {
        assert_ne!(sift(text, Origin::Live).reason, Reason::Own);
        assert_eq!(sift(text, Origin::Document).prose, text);
    }
    assert_eq!(sift("> 别人的话", Origin::Document).reason, Reason::Quotation);
}

/// Any characters, mixed with the marks and words that the classifiers react to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = "\n¦\n\n¦\r¦ ¦    ¦\t¦`¦```¦~~~¦\"¦'¦“¦”¦「¦<¦>¦</¦&lt;¦liltloom-style>¦<pasted_content id=\"¦\
        用户已授权的写作风格参考¦- ¦# ¦---¦:¦：¦: ¦=¦(¦)¦[¦]¦{¦}¦{{¦%}¦;¦/¦\\¦@¦.¦$ ¦*¦**¦|¦://¦a¦at ¦C:\\¦1¦１¦Ａ¦10:20¦:30¦\
        13800138000¦6222¦密码¦是¦一¦password¦key¦pin ¦卡号¦助记词¦[secret]¦sk-¦Q7X2Q7X2Q7X2Q7X2¦BEGIN ¦END ¦PRIVATE KEY¦\
        翻译¦下面¦From: ¦To: ¦@@ -¦ERROR¦git ¦——¦【¦】¦é¦😂¦\u{3000}"
        .split('¦')
        .collect();
    let piece = prop_oneof![9 => prop::sample::select(pieces).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_handled(texts in prop::collection::vec(awkward_text(), 20)) {
        for text in &texts {
            let masked = mask(text).text;
            prop_assert_eq!(mask(&masked).found, 0);
            for origin in [Origin::Live, Origin::Document] {
                let sifted = sift(text, origin);
                prop_assert_eq!(sifted.eligible(), !sifted.prose.is_empty());
                prop_assert_eq!(sifted.eligible(), sifted.writing.is_some());
                let mut typed = masked.chars().map(|c| if c == '\u{A0}' { ' ' } else { c });
                let mut kept = sifted.prose.chars().filter(|&c| c != GAP && c != '\n');
                prop_assert!(kept.all(|c| typed.any(|other| other == c)), "prose was invented");
            }
            redact_contacts(text);
            for markup in [Markup::Plain, Markup::Markdown] {
                prop_assert!(passages(text, markup).iter().all(|passage| !passage.trim().is_empty()));
            }
        }
    }
}
