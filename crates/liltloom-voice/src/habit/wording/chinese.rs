//! Statements in Chinese, in the person's own script.

use super::{Pace, Size, closes, fraction, glyphs, lead, leaning, word_of};
use crate::Voice;
use crate::count::counter::Place;
use crate::count::shape::{Shape, Span};
use crate::habit::catalogue::{Group, Kind, Mark, Measure};
use crate::habit::draft::{Draft, Finding, Lean};

pub(super) fn statement(voice: &Voice, draft: &Draft) -> String {
    let text = match &draft.entry.measure {
        Measure::Length(span) => length(voice, voice.span(*span)),
        Measure::Mark(mark) => self::mark(voice, mark, draft),
        Measure::Choice(choice) => choice
            .statement(draft.findings[0].lean)
            .replace("{unit}", if voice.is_chat() { "消息" } else { "段落" })
            .replace("{share}", ["两成", "三成", "一半"][fraction(draft.findings[0].rate)]),
        Measure::Words(group) => words(voice, group, draft),
    } + "。";
    if voice.is_traditional() { traditional(&text) } else { text }
}

/// For our own statements: it knows only their characters.
pub fn traditional(text: &str) -> String {
    static PAIRS: &[(char, char)] = include!(concat!(env!("OUT_DIR"), "/traditional.rs"));
    let convert = |c| PAIRS.binary_search_by_key(&c, |pair| pair.0).map_or(c, |at| PAIRS[at].1);
    // Where a character's traditional form depends on the word.
    [("幹脆", "乾脆"), ("若幹", "若干"), ("雲雲", "云云")]
        .iter()
        .fold(text.chars().map(convert).collect(), |text: String, (from, to)| {
            text.replace(from, to)
        })
}

fn length(voice: &Voice, span: Span) -> String {
    let Size { typical, long, lean } = Size::of(voice, span);
    let opening = |short, long| match lean {
        Lean::Less => short,
        Lean::More => long,
        _ => "",
    };

    match span {
        Span::Message => {
            let opening = opening("消息很短，", "消息写得较长，");
            format!("{opening}一条通常 {typical} 字左右，很少超过 {long} 字")
        }
        Span::Paragraph => {
            let opening = opening("段落短小，", "段落偏长，");
            format!("{opening}一段通常 {typical} 字左右，很少超过 {long} 字")
        }
        Span::Sentence => format!("{}一句约 {typical} 字", opening("句子偏短，", "多写长句，")),
        _ => format!("{}大约每 {typical} 个字停顿一次", opening("断句较密，", "分句偏长，")),
    }
}

fn pace(voice: &Voice, pace: Pace) -> String {
    let message = if voice.is_chat() { "条" } else { "段" };
    match pace {
        Pace::Messages(1) => format!("几乎每{message}都有"),
        Pace::Sentences(1) | Pace::Clauses(1) => "几乎句句如此".to_owned(),
        Pace::Messages(every) => format!("约每 {every} {message}一次"),
        Pace::Sentences(every) => format!("约每 {every} 句一次"),
        Pace::Clauses(every) => format!("约每 {every} 处停顿一次"),
        Pace::Units(every) => format!("约每 {every} 字一次"),
    }
}

fn mark(voice: &Voice, mark: &Mark, draft: &Draft) -> String {
    let (main, glyphs) = (&draft.findings[0], glyphs(draft));
    let written = match mark.shape {
        Shape::Quotes | Shape::Parentheses => format!(" {} ", glyphs.join(" 或 ")),
        Shape::Emoji | Shape::Emoticons => format!(" {} ", glyphs.join(" ")),
        _ => format!("「{}」", glyphs.join("」或「")),
    };
    let written = format!("{}{}", mark.written, written.trim_end());
    let how_often = || pace(voice, Pace::of(voice, main));
    match main.lean {
        Lean::Less if main.reading.never => format!("不{}", mark.never),
        Lean::Less if main.reading.ratio() <= 0.25 => format!("很少{}", mark.never),
        Lean::Less => format!("少{}，{}", mark.never, how_often()),
        Lean::More | Lean::Half => {
            let mut text = match (main.lean, Pace::of(voice, main).is_rare()) {
                (Lean::More, false) => format!("常{}，", mark.often),
                (Lean::More, true) => format!("不时{}，", mark.often),
                (_, false) => format!("有时{}，", mark.plainly()),
                (_, true) => format!("偶尔{}，", mark.plainly()),
            };
            if !glyphs.is_empty() {
                text += &format!("{written}，");
            }
            text += &how_often();
            if closes(draft) {
                text +=
                    if voice.is_chat() { "，常放在消息末尾" } else { "，常放在段尾" };
            }
            text
        }
        _ => format!("{}{written}", mark.subject),
    }
}

fn words(voice: &Voice, group: &Group, draft: &Draft) -> String {
    let quoted = |findings: &[&Finding]| -> String {
        let quote = |finding: &&Finding| match word_of(finding.reading.counter) {
            // Alone, these would be read as another word.
            (
                word @ ("那" | "而" | "当" | "因" | "可" | "像" | "结果" | "还有"),
                Place::OpensClause,
            ) => format!("「{word}……」"),
            (word @ ("时" | "等" | "下" | "的话"), Place::EndsClause) => {
                format!("「……{word}」")
            }
            (word, _) => format!("「{word}」"),
        };
        findings.iter().map(quote).collect()
    };
    let (often, rare): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::More).into_iter().partition(|f| !Pace::of(voice, f).is_rare());
    let (never, seldom): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::Less).into_iter().partition(|f| f.reading.never);
    let mut parts = Vec::new();
    if let Some((first, rest)) = often.split_first() {
        parts.push(format!("常用{}（{}）", quoted(&[first]), pace(voice, Pace::of(voice, first))));
        if !rest.is_empty() {
            parts.push(format!("也用{}", quoted(rest)));
        }
    }
    if !rare.is_empty() {
        // Set against another word, a rare one is a choice and not an invitation.
        let chosen =
            group.kind == Kind::Choice && often.is_empty() && never.len() + seldom.len() > 0;
        let verb = if chosen { "习惯用" } else { "偶尔用" };
        parts.push(format!("{verb}{}", quoted(&rare)));
    }
    for (verb, findings) in [("少用", seldom), ("不用", never)] {
        if !findings.is_empty() {
            parts.push(format!("{verb}{}", quoted(&findings)));
        }
    }

    format!("{}{}", lead(group, draft), parts.join("，"))
}
