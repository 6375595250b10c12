//! Faults found in an author's own unseen writing, which are false, and in the next author's.

use std::collections::HashSet;

use liltloom_voice::Locale;

use crate::corpora::prose;
use crate::set::{Mean, Set, standing};

const SEEDS: u64 = 10;

pub(crate) fn report(set: &Set, size: usize) {
    let (mut faults, mut flagged) = ([Mean::default(); 2], [Mean::default(); 2]);
    for seed in 0..SEEDS {
        let splits = set.splits(seed);
        for (author, [first, _]) in splits.iter().enumerate() {
            let counts = set.count(first, 100);
            let voice = set.voice(set.left_out(author), &counts);
            let rules = voice.habits(&[], &|_| false);
            for (side, writer) in
                [author, (author + 1 + seed as usize) % splits.len()].into_iter().enumerate()
            {
                for probe in set.probes(&splits[writer][1], size, seed) {
                    let draft = prose(&probe, set.writing);
                    let found = voice.departures(&draft, &standing(&rules), Locale::En);
                    let distinct: HashSet<_> = found.iter().map(|found| &found.message).collect();
                    faults[side].add(distinct.len() as f64);
                    flagged[side].add(!found.is_empty());
                }
            }
        }
    }
    println!(
        "  {size} characters: own drafts have {:.2} faults ({:.2} have any), others' {:.2} ({:.2})",
        faults[0], flagged[0], faults[1], flagged[1]
    );
}
