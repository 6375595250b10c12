//! The language, register and purpose that a request names.

use liltloom_text::Register::{Longform, Professional, Social, Technical};
use liltloom_text::intent::wanted;
use liltloom_text::script::Writing::{En, Zh};

#[test]
fn the_language_is_the_one_named_or_else_the_one_typed() {
    for (message, writing) in [
        ("写封邮件", Some(Zh)),
        ("用英文回复", Some(En)),
        ("用我的風格寫一封英文信", Some(En)),
        ("把这封英文邮件翻译成中文", Some(Zh)),
        ("把这封英文邮件总结一下", Some(Zh)),
        ("中译英，保持我的语气", Some(En)),
        ("不要用英文写", Some(Zh)),
        ("给英语老师写张贺卡", Some(Zh)),
        ("Reply in Chinese, in my voice", Some(Zh)),
        ("Review a Chinese restaurant in my style", Some(En)),
        (
            "用我的口吻回复：\nCould we move the call to some day next week, if that suits you all?",
            Some(Zh),
        ),
        (
            "用我的风格润色：\nCould we move the call to some day next week, if that suits you all?",
            Some(En),
        ),
        ("12345", None),
    ] {
        assert_eq!(wanted(message).writing, writing, "{message}");
    }
}

#[test]
fn the_register_is_that_of_the_text_to_be_written() {
    for (message, register) in [
        ("写封邮件", Some(Professional)),
        ("发个朋友圈", Some(Social)),
        ("寫一篇遊記", Some(Longform)),
        ("a blog post about email", Some(Longform)),
        ("写个 PR 描述", Some(Technical)),
        ("draft a commit message", Some(Technical)),
        ("把这封邮件改成朋友圈", Some(Social)),
        ("Turn this email into a tweet", Some(Social)),
        ("看了这篇文章，帮我写个周报", Some(Professional)),
        ("用我的风格改一下：\n昨天的邮件我还没回。", None),
        ("write two lines about rain", None),
    ] {
        assert_eq!(wanted(message).register, register, "{message}");
    }
}

#[test]
fn a_draft_is_rewritten_and_anything_else_written_anew() {
    for (message, rewrite) in [
        ("用我的写作风格润色这段", true),
        ("把它改成我的语气", true),
        ("Make this sound like me", true),
        ("Polish my draft", true),
        ("写一篇讲性能优化的文章", false),
        ("Write a post on how to improve sleep", false),
        ("用我的口吻回复：\n请把方案修改一下", false),
    ] {
        assert_eq!(wanted(message).rewrite, rewrite, "{message}");
    }
}
