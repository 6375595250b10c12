//! What chat programs and microblogs put into a message: stand-ins for pictures and cards, the
//! message that it answers, and the post that it passes on.

use std::borrow::Cow;

use super::lexicon::Lexicon;
use super::{Cuts, Reason, is_speaker};
use crate::stamp::{Stamped, name_and_text};

/// In square brackets, each stands for something that is no text.
static MEDIA: Lexicon = Lexicon::new(
    "图片|圖片|照片|语音|語音|视频|視頻|影片|表情|表情包|动画表情|貼圖|贴图|闪照|戳一戳|语音通话|视频通话|语音消息|\
     photo|picture|sticker|voice|video",
);
/// The rest of the line is the card's title.
static CARDS: Lexicon = Lexicon::new(
    "小程序|链接|連結|文件|檔案|位置|名片|转账|红包|微信红包|qq红包|分享|音乐|音乐分享|聊天记录|合并转发|卡片消息|json消息|视频号|群公告|接龙|\
     系统消息|应用消息|其他消息",
);
static WHOLE_LINES: Lexicon = Lexicon::new(
    "<media omitted>|image omitted|video omitted|audio omitted|sticker omitted|gif omitted|document omitted|contact card omitted|\
     this message was deleted|this message was deleted.|you deleted this message|you deleted this message.|missed voice call|missed video call|\
     <省略影音内容>|<已省略多媒體檔案>|<忽略多媒體檔>|图像已忽略|视频已忽略|音频已忽略|贴图已忽略|圖片已略去|这条消息已删除|你删除了这条消息|你已删除这条消息|此訊息已刪除|\
     转发微博|轉發微博|分享图片",
);
/// A message that opens so was passed on, filled in by many, or written by the program.
const OTHERS_OPENINGS: [&str; 9] = [
    "RT @",
    "[Forwarded from",
    "[转发自",
    "#接龙",
    "#接龍",
    "[自动回复]",
    "[自動回覆]",
    "POLL:\n",
    "location: http",
];
const EDITED: [&str; 3] = ["<This message was edited>", "<这条消息已经过编辑>", "<此訊息已編輯>"];

pub(super) fn strip<'a>(text: &'a str, cuts: &mut Cuts) -> Cow<'a, str> {
    let own = without_others(text);
    if own.len() < text.len() {
        cuts.block(Reason::Quotation, text.len() - own.len());
    }
    if !own.lines().any(|line| line.contains(['[', '<', '(']) || WHOLE_LINES.has(line.trim())) {
        return own.into();
    }
    let mut in_card = false;
    let kept = own.split('\n').filter_map(|line| {
        let body = line.trim();
        let is_field = ["description:", "url:", "name:"].iter().any(|it| body.starts_with(it));
        in_card = in_card && is_field || is_stand_in(body);
        let rest = (!in_card).then(|| without_media(line));
        rest.filter(|it| body.is_empty() || !it.trim().is_empty())
    });
    let kept = Vec::from_iter(kept).join("\n");
    if kept.len() < own.len() {
        cuts.word(Reason::Tool, own.len() - kept.len());
    }
    kept.into()
}

fn without_others(text: &str) -> &str {
    if OTHERS_OPENINGS.iter().any(|it| text.trim_start().starts_with(it)) {
        return "";
    }
    // WeChat puts what is answered above a dashed line, and its exporters put it below the answer.
    let is_quoted = text.starts_with(['「', '"', '“']);
    let answer = text
        .split_once("\n- - - - -")
        .filter(|_| is_quoted)
        .map(|it| it.1.trim_start_matches(['-', ' ', '\n']));
    let text = answer.unwrap_or(text);
    let is_its_own_word = |at: &usize| !text[..*at].ends_with([':', '/']);
    let repost =
        ["//@", "// @"].into_iter().flat_map(|mark| text.match_indices(mark)).map(|it| it.0);
    let repost = repost.filter(|&at| {
        let name = text[at..].split_once('@').map_or("", |it| super::lexicon::head(it.1, 90));
        is_its_own_word(&at)
            && name
                .split_once([':', '：'])
                .is_some_and(|it| !it.0.trim_end().contains(char::is_whitespace))
    });
    let others = ["\n引用:", " RT @", "[引用 ", "\n原始用户:", "\n原始用户："]
        .into_iter()
        .filter_map(|mark| text.find(mark));
    &text[..repost.chain(others).min().unwrap_or(text.len())]
}

fn is_stand_in(line: &str) -> bool {
    let is_card =
        bracketed(line).is_some_and(|(kind, rest)| CARDS.has(kind) && !rest.starts_with('('));
    let is_attachment = ["<attached:", "<附件:", "<附件："].iter().any(|it| line.starts_with(it))
        || ["(file attached)", "(附件)", "(文件附件)"].iter().any(|it| line.ends_with(it));
    // One line copied from another chat, with its date and its speaker.
    let copied =
        line.starts_with('[').then(|| Stamped::of(line)).flatten().filter(|it| it.has_date);
    let is_copied =
        copied.and_then(|it| name_and_text(it.rest())).is_some_and(|it| is_speaker(it.0));
    is_card
        || is_attachment
        || is_copied
        || line.starts_with("[In reply to ")
        || WHOLE_LINES.has(line)
}

fn without_media(line: &str) -> String {
    let mut rest = EDITED.iter().fold(line, |line, it| line.strip_suffix(it).unwrap_or(line));
    let mut kept = String::new();
    while let Some(at) = rest.find('[') {
        let found = bracketed(&rest[at..]).filter(|(kind, after)| {
            (MEDIA.has(kind) || *kind == "回复") && !after.starts_with('(')
        });
        kept.push_str(&rest[..at + usize::from(found.is_none())]);
        rest = found.map_or(&rest[at + 1..], |it| it.1);
    }
    kept + rest
}

/// The kind in `[图片]` or `[图片: a.jpg]`, and what follows.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (inside, _) = super::lexicon::head(text.strip_prefix('[')?, 300).split_once(']')?;
    Some((inside.split([':', '：', ' ']).next()?, &text[inside.len() + 2..]))
}
