//! Statements in English.

use super::{Pace, Size, closes, glyphs, leaning, side_index, word_of};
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
            choice.statements[side_index(draft.findings[0].lean)].replace("{unit}", unit(voice))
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
                format!("{} {glyph}", if glyph.is_ascii() { "straight" } else { "curly" })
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
        Lean::Less if main.reading.seen == 0.0 => format!("don't {}", mark.never),
        Lean::Less if main.reading.ratio() <= 0.25 => format!("rarely {}", mark.never),
        Lean::Less => format!("{} sparingly, {}", mark.never, how_often()),
        Lean::More => {
            let mut text = format!("{}, ", mark.often);
            if !glyphs.is_empty() {
                text += &format!("{} {written}, ", mark.written);
            }
            text += &how_often();
            if closes(draft) {
                text += &format!(", often to end a {}", unit(voice));
            }
            text
        }
        _ => format!("type {} as {written}", mark.subject),
    }
}

fn words(voice: &Voice, group: &Group, draft: &Draft) -> String {
    let quoted = |findings: &[&Finding]| {
        let quote = |finding: &&Finding| match word_of(finding.reading.counter) {
            (word, Place::OpensSentence) if voice.is_lower_case() => format!("“{word} …”"),
            (word, Place::OpensSentence) => format!("“{} …”", capitalised(word)),
            (word, _)
                if matches!(word.as_bytes(), [b'i'] | [b'i', b' ' | b'\'', ..])
                    && !voice.is_lower_case() =>
            {
                format!("“{}”", capitalised(word))
            }
            (word @ ("e.g" | "i.e" | "etc"), _) => format!("“{word}.”"),
            (word, _) => format!("“{word}”"),
        };
        findings.iter().map(quote).collect::<Vec<_>>().join(" or ")
    };
    let (often, rare): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::More).into_iter().partition(|f| !Pace::of(voice, f).is_rare());
    let (never, seldom): (Vec<&Finding>, Vec<&Finding>) =
        leaning(draft, Lean::Less).into_iter().partition(|f| f.reading.ratio() <= 0.25);
    let mut parts = Vec::new();
    if let Some((first, rest)) = often.split_first() {
        parts.push(format!("use {} ({})", quoted(&[first]), pace(voice, Pace::of(voice, first))));
        if !rest.is_empty() {
            parts.push(format!("also {}", quoted(rest)));
        }
    }
    if !rare.is_empty() {
        let verb = match (often.is_empty(), group.kind) {
            (true, Kind::Choice) => "prefer",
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
    format!("{}, {}", group.lead, parts.join("; "))
}
