//! Saying what is wrong and how to mend it.

use liltloom_text::script::Writing;

use super::{Fault, advice};
use crate::count::counter::Meaning;
use crate::count::shape::{Shape, Span};
use crate::evidence::label;
use crate::{Counter, Locale};

pub(super) fn of(fault: &Fault, found: usize, writing: Writing, locale: Locale) -> String {
    let name = |counter: Counter| match label(counter, locale).unwrap_or_default() {
        name if locale == Locale::Zh && name.starts_with(|c: char| c.is_ascii()) => {
            format!(" {name}")
        }
        name => name,
    };
    let unit =
        locale.pick(if writing == Writing::Zh { ["字", "characters"] } else { ["词", "words"] });
    locale.pick(match *fault {
        Fault::Unwonted { counter, never, instead } => {
            let [zh, en] = if never { ["不", "don't"] } else { ["很少", "rarely"] };
            let (what, fix) = (name(counter), fix(counter, instead.map(name), locale));
            [
                format!("你{zh}用{what}：这里有 {found} 个，{fix}"),
                format!("You {en} use {what}: {found} here; {fix}"),
            ]
        }
        Fault::Overdone { counter, usual } => {
            let (what, fix) = (name(counter), fix(counter, None, locale));
            [
                format!("这么长的文字，你一般只用 {usual} 次{what}：这里有 {found} 次，多出的{fix}"),
                format!("Too much of {what}: {found} here, where you would have about {usual}; {fix}"),
            ]
        }
        Fault::Missing { counter, usual } => {
            let what = name(counter);
            [
                format!("这么长的文字，你一般会用 {usual} 次{what}：全文一次也没有，在合适的地方加几处"),
                format!("You would use {what} about {usual} times in a text this long: there are none; work a few in"),
            ]
        }
        Fault::Mistyped { instead } => {
            let Some(Meaning::Form(form)) = instead.meaning() else { return String::new() };
            let (what, glyph) = (name(form.family().into()), form.glyph());
            let glyph = if glyph.starts_with(' ') { format!("“{glyph}”") } else { glyph.to_owned() };
            [
                format!("你的{what}写作 {glyph}：这里有 {found} 处写法不同，改成 {glyph}"),
                format!("You type {what} as {glyph}: {found} here in another form; retype them"),
            ]
        }
        Fault::OtherWay { counter, takes } => {
            let [habit, fix] = advice::following(counter, takes).map(|both| locale.pick(both));
            [
                format!("你{habit}：这里有 {found} 处不同，{fix}"),
                format!("You {habit}: {found} here the other way; {fix}"),
            ]
        }
        Fault::TooLong { span, size, typical } => {
            let noun = noun(span, locale);
            [
                format!("你的{noun}通常 {typical} {unit}左右：这里有 {size} {unit}，拆开或删减"),
                format!("Your {noun}s run to about {typical} {unit}: this has {size}; split or trim it"),
            ]
        }
        Fault::OffPace { span, median, typical } => {
            let noun = noun(span, locale);
            let [zh, en] = if median > typical {
                ["把长的拆开", "split the long ones"]
            } else {
                ["把短的合并", "join the short ones"]
            };
            [
                format!("你的{noun}通常 {typical} {unit}左右：全文多在 {median} {unit}左右，{zh}"),
                format!("Your {noun}s run to about {typical} {unit}: these to about {median}; {en}"),
            ]
        }
    })
}

fn fix(counter: Counter, instead: Option<String>, locale: Locale) -> String {
    match (counter.meaning(), instead) {
        (Some(Meaning::Shape(shape)), _) => locale.pick(advice::without(shape)).to_owned(),
        (_, Some(word)) => locale.pick([
            format!("换个说法，你更常用{word}"),
            format!("reword it, perhaps with your usual {word}"),
        ]),
        _ => locale.pick(["删掉或换个说法", "drop or reword it"]).to_owned(),
    }
}

fn noun(span: Span, locale: Locale) -> &'static str {
    locale.pick(match span.base() {
        Shape::Messages => ["消息", "message"],
        Shape::Paragraphs => ["段落", "paragraph"],
        Shape::Sentences => ["句子", "sentence"],
        _ => ["分句", "clause"],
    })
}
