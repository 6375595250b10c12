//! What a file's samples are, seen together: an essay, a letter, a run of chat, or orders to a tool.

use itertools::Itertools;
use liltloom_draft::tone;
use liltloom_voice::{reads_as_order, register_of_document};

use super::{Sample, map_many};
use crate::{Reason, Register, Writing};

/// So much of a document, from all over it, tells its tone.
const TONE_BYTES: usize = 6000;
const MACHINE_TONE: f32 = 0.5;
/// So many lines of one pattern in a document are the entries of a catalogue.
const CATALOGUE_ENTRIES: usize = 15;

/// Each run of samples with one number comes from one file.
pub(crate) fn file(mut samples: &mut [Sample], numbers: &[usize]) {
    let is_chinese = main_writing(samples.iter()) == Some(Writing::Zh);
    let is_much = samples.len() > 256;
    let runs = numbers.chunk_by(PartialEq::eq);
    let files = runs.filter_map(|run| Some((run[0], samples.split_off_mut(..run.len())?)));
    map_many(files.collect(), is_much, |(number, file)| {
        let (passages, messages) = file.iter_mut().partition(|sample| sample.is_passage);
        file_document(passages, number, is_chinese);
        file_messages(messages);
    });
}

fn main_writing<'a>(samples: impl Iterator<Item = &'a Sample>) -> Option<Writing> {
    let mut bytes = [0, 0];
    samples.for_each(|it| bytes[it.cell.writing.pick([0, 1])] += it.prose.len());
    (bytes != [0, 0]).then_some(if bytes[0] >= bytes[1] { Writing::Zh } else { Writing::En })
}

/// A short paragraph of an essay is still an essay, so the passages share one register.
fn file_document(mut passages: Vec<&mut Sample>, number: usize, is_among_chinese: bool) {
    let Some(writing) = main_writing(passages.iter().map(|it| &**it)) else { return };
    let in_language = passages.iter().filter(|it| it.cell.writing == writing);
    let texts = Vec::from_iter(in_language.map(|it| it.prose.as_str()));
    let register = match register_of_document(&texts, writing.into()).into() {
        _ if passages[0].is_register_named => passages[0].cell.register,
        // A post may be made of short lines, but no chat has a date of publication.
        Register::Social if passages[0].at.is_some() => Register::Longform,
        register => register,
    };
    if matches!(register, Register::Social | Register::Prompt) {
        return passages.into_iter().for_each(|line| line.take_as_message(register));
    }
    let machine_like = reads_like_a_model(&texts);
    let scraps =
        Writing::ALL.iter().copied().filter(|&it| are_scraps(&passages, it, is_among_chinese));
    let scraps = Vec::from_iter(scraps);
    let patterns = passages.iter().filter_map(|it| entry_pattern(&it.prose)).counts();
    let is_entry =
        |it: &Sample| entry_pattern(&it.prose).is_some_and(|it| patterns[&it] >= CATALOGUE_ENTRIES);
    for passage in &mut passages {
        (passage.cell.register, passage.cell.machine_like) = (register, machine_like);
        passage.file = Some(number);
        if scraps.contains(&passage.cell.writing) || is_entry(passage) {
            passage.reason = Reason::Scrap;
        }
    }
}

/// The marks of a line that is no sentence: `()./` for "Fantasy / 2001 / CD (9.5)".
fn entry_pattern(prose: &str) -> Option<String> {
    let is_mark = |c: &char| !c.is_alphanumeric() && !c.is_whitespace();
    let is_line =
        prose.len() < 200 && !prose.ends_with(['。', '！', '？', '…', '”', '.', '!', '?']);
    let marks = is_line.then(|| String::from_iter(prose.chars().filter(is_mark)))?;
    let is_patterned = marks.chars().filter(|c| !"，、,".contains(*c)).count() >= 2;
    is_patterned.then(|| marks.chars().sorted().dedup().collect())
}

/// In a text of another language, a few passages are titles, captions, error messages and quotations.
/// Among Chinese texts, so is English that makes no sentences.
fn are_scraps(passages: &[&mut Sample], writing: Writing, is_among_chinese: bool) -> bool {
    let bytes = |is_counted: &dyn Fn(&Sample) -> bool| -> usize {
        passages.iter().filter(|it| is_counted(it)).map(|it| it.prose.len()).sum()
    };
    let is_sentence = |it: &Sample| {
        it.prose.ends_with(['.', '?', '!']) && it.prose.split_whitespace().nth(7).is_some()
    };
    let own = bytes(&|it| it.cell.writing == writing);
    let in_sentences = bytes(&|it| it.cell.writing == writing && is_sentence(it));
    own * 5 < bytes(&|_| true) * 2
        || writing == Writing::En && is_among_chinese && in_sentences * 2 < own
}

fn reads_like_a_model(passages: &[&str]) -> bool {
    let bytes: usize = passages.iter().map(|it| it.len()).sum();
    let spread = passages.iter().step_by(bytes.div_ceil(TONE_BYTES).max(1));
    let text = Vec::from_iter(spread.copied()).join("\n\n");
    tone(&text[..text.floor_char_boundary(2 * TONE_BYTES)]).score > MACHINE_TONE
}

/// A long prompt sounds like an essay, and a short one like chat. So where many lines of a file are
/// orders, none is taken for a kind of text that the user did not name.
fn file_messages(mut messages: Vec<&mut Sample>) {
    messages.retain(|it| !it.is_register_named);
    let orders = messages.iter().filter(|it| reads_as_order(&it.prose, it.cell.writing.into()));
    if messages.len() >= 8 && orders.count() * 4 > messages.len() {
        messages.into_iter().for_each(|it| it.take_as_message(Register::Default));
    }
}
