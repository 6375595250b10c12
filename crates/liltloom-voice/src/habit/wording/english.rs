//! Statements in English.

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
        Measure::Choice(choice) => {
            let text =
                choice.statement(draft.findings[0].lean).replace("{unit}", unit(voice)).replace(
                    "{share}",
                    ["a fifth", "a third", "half"][fraction(draft.findings[0].rate)],
                );
            match &leaning(draft, Lean::Detail)[..] {
                [] => text,
                examples => format!("{text}, especially {}", quoted(voice, examples)),
            }
        }
        Measure::Words(group) => words(voice, group, draft),
    };
    capitalised(&text) + "."
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(chars).collect()
}

fn unit(voice: &Voice) -> &'static str {
    if voice.is_chat() { "message" } else { "paragraph" }
}

fn length(voice: &Voice, span: Span) -> String {
    let Size { typical, long, lean } = Size::of(voice, span);
    let noun = if span == Span::Sentence { "sentence" } else { unit(voice) };
    let size = match lean {
        Lean::Less => format!("keep {noun}s short, about {typical} words"),
        Lean::More => format!("write long {noun}s, about {typical} words"),
        _ => format!("write {noun}s of about {typical} words"),
    };
    if span == Span::Sentence { size } else { format!("{size}, seldom over {long}") }
}

fn pace(voice: &Voice, pace: Pace) -> String {
    match pace {
        Pace::Messages(1) => format!("in most {}s", unit(voice)),
        Pace::Sentences(1) | Pace::Clauses(1) => "in most sentences".to_owned(),
        Pace::Messages(every) => format!("once in {every} {}s", unit(voice)),
        Pace::Sentences(every) => format!("once in {every} sentences"),
        Pace::Clauses(every) => format!("once in {every} clauses"),
        Pace::Units(every) => format!("once in {every} words"),
    }
}

fn mark(voice: &Voice, mark: &Mark, draft: &Draft) -> String {
    let (main, glyphs) = (&draft.findings[0], glyphs(draft));
    let written = match mark.shape {
        Shape::Quotes | Shape::Apostrophes => {
            let described = |glyph: &String| {
                let shape = if glyph.is_ascii() { "straight" } else { "curly" };
                match glyph.chars().collect::<Vec<_>>()[..] {
                    [open, close] => format!("{shape} {open}…{close}"),
                    _ => format!("{shape} {glyph}"),
                }
            };
            glyphs.iter().map(described).collect::<Vec<_>>().join(" or ")
        }
        Shape::Emoji | Shape::Emoticons => glyphs.join(" "),
        _ => format!("“{}”", glyphs.join("” or “")),
    };
    let how_often = || match pace(voice, Pace::of(voice, main)) {
        pace if pace.starts_with("once") => format!("about {pace}"),
        pace => pace,
    };
    match main.lean {
        // Nobody could follow a rate of long words.
        Lean::Less if mark.shape == Shape::LongWords => mark.never.to_owned(),
        Lean::More if mark.shape == Shape::LongWords => mark.often.to_owned(),
        Lean::Less if main.reading.never => format!("don't {}", mark.never),
        Lean::Less if main.reading.ratio() <= 0.25 => format!("rarely {}", mark.never),
        Lean::Less => format!("{} sparingly, {}", mark.never, how_often()),
        Lean::More | Lean::Half => {
            let mut text =
                format!("{}, ", if main.lean == Lean::More { mark.often } else { mark.plainly() });
            if !glyphs.is_empty() {
                text += &format!("{} {written}, ", mark.written);
            }
            text += &how_often();
            if closes(draft) {
                text += &format!(", often to end a {}", unit(voice));
            }
            text
        }
        _ => format!("{} are {} {written}", mark.subject, mark.written),
    }
}

fn words(voice: &Voice, group: &Group, draft: &Draft) -> String {
    let quoted = |findings: &[&Finding]| quoted(voice, findings);
    let (often, rare): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::More).into_iter().partition(|f| !Pace::of(voice, f).is_rare());
    let (never, seldom): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::Less).into_iter().partition(|f| f.reading.never);
    let mut parts = Vec::new();
    if let Some((first, rest)) = often.split_first() {
        parts.push(format!("use {} ({})", quoted(&[first]), pace(voice, Pace::of(voice, first))));
        if !rest.is_empty() {
            parts.push(format!("also {}", quoted(rest)));
        }
    }
    if !rare.is_empty() {
        let verb = match (often.is_empty(), group.kind) {
            // Set against another word, a rare one is a choice and not an invitation.
            (true, Kind::Choice) if never.len() + seldom.len() > 0 => "prefer",
            (true, _) => "occasionally use",
            (false, _) => "occasionally",
        };
        parts.push(format!("{verb} {}", quoted(&rare)));
    }
    for (verb, findings) in [("go easy on", seldom), ("avoid", never)] {
        if !findings.is_empty() {
            parts.push(format!("{verb} {}", quoted(&findings)));
        }
    }

    format!("{} {}", lead(group, draft), parts.join("; ")).trim_start().to_owned()
}

fn quoted(voice: &Voice, findings: &[&Finding]) -> String {
    let capitals = !voice.is_lower_case();
    let quote = |finding: &&Finding| match word_of(finding.reading.counter) {
        (word, Place::OpensSentence) if capitals => format!("“{} …”", capitalised(word)),
        (word, Place::OpensSentence) => format!("“{word} …”"),
        (word, Place::EndsClause) => format!("“… {word}”"),
        (word, _) if capitals && matches!(word.as_bytes(), [b'i'] | [b'i', b' ' | b'\'', ..]) => {
            format!("“{}”", capitalised(word))
        }
        (word @ ("e.g" | "i.e" | "etc"), _) => format!("“{word}.”"),
        (word, _) => format!("“{word}”"),
    };
    findings.iter().map(quote).collect::<Vec<_>>().join(", ")
}
