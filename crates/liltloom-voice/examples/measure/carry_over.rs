//! Which habits one person keeps across the genres of `genres.jsonl`.

use std::collections::BTreeMap;

use liltloom_text::Register;
use liltloom_text::script::Writing;
use liltloom_voice::{Counts, Habit, Standing, Verdict, Voice};

use crate::corpora::{Author, Corpus, count, messages};

/// Each habit of a person's prompts or memos is held against their prose, and the other way round.
pub(crate) fn report(corpus: &Corpus, writing: Writing) {
    let counted = |author: &Author| count(&messages(&author.documents.concat(), false), writing);
    // By family: the habits that held, and those that the other genre could judge.
    let mut families: BTreeMap<String, [usize; 2]> = BTreeMap::new();
    for loose in &corpus.chat {
        let Some((person, _)) = loose.name.split_once('-') else { continue };
        let is_theirs = |author: &&Author| author.name == format!("{person}-prose");
        let Some(prose) = corpus.prose.iter().find(is_theirs) else { continue };
        let counts: [Counts; 2] = [counted(loose), counted(prose)];
        let voices = counts.each_ref().map(|it| Voice::new(it, writing, Register::Default));
        for (from, to) in [(&voices[0], &voices[1]), (&voices[1], &voices[0])] {
            let mut tally = |family: &str, habit: &Habit, verdict| {
                let [held, judged] = families.entry(family.to_owned()).or_default();
                *held += usize::from(verdict == Verdict::Holds);
                *judged += usize::from(verdict != Verdict::Unknown);
                if family == "carried" {
                    println!("  {person} {verdict:?}: {}", habit.statement);
                }
            };
            for habit in from.habits(&[], &|_| false) {
                let family = habit.key.split(':').nth(1).unwrap_or_default();
                tally(family, &habit, to.verdict(&habit.key, &habit.claims));
            }
            for habit in from.carried_habits(&[]) {
                let there =
                    to.carried_habits(&[Standing { key: &habit.key, claims: &habit.claims }]);
                let is_same = there.iter().any(|it| it.statement == habit.statement);
                let verdict =
                    if is_same { Verdict::Holds } else { to.verdict(&habit.key, &habit.claims) };
                tally("carried", &habit, verdict);
            }
        }
    }
    for (family, [held, judged]) in families {
        println!("  {family}: {held} of {judged} hold in the other genre");
    }
}
