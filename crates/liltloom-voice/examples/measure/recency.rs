//! A voice that stays, and one that changes.

use liltloom_voice::{Counts, Habit, recent};

use crate::corpora::count;
use crate::set::{Mean, Set, update};
use crate::wording;

const NEW: usize = 300;

/// As the store keeps them: the newest of 32 messages, older ones up to half of all that is newer.
fn push(epochs: &mut Vec<Counts>, message: &Counts) {
    if epochs.last().is_none_or(|last| last.messages() >= 32) {
        let mut newer = 0;
        for at in (1..epochs.len()).rev() {
            if epochs[at - 1].messages() + epochs[at].messages() <= newer / 2 {
                let merged = epochs.remove(at);
                epochs[at - 1].merge(&merged);
            } else {
                newer += epochs[at].messages();
            }
        }
        epochs.push(Counts::default());
    }
    epochs.last_mut().expect("one was pushed").merge(message);
}

pub(crate) fn report(set: &Set) {
    let counted = |author| {
        let each = set.messages(author).into_iter().map(|text| count(&[&text], set.writing));
        each.filter(|counts| counts.messages() > 0).collect::<Vec<_>>()
    };
    let authors: Vec<Vec<Counts>> = (0..set.authors.len()).map(counted).collect();
    let weighed = |epochs: &[Counts]| recent(&Vec::from_iter(epochs), set.writing);
    let (mut kept, mut churn) = (Mean::default(), [Mean::default(); 2]);
    for (author, messages) in authors.iter().enumerate() {
        let (mut epochs, mut all) = (Vec::new(), Counts::default());
        let mut rules: [Vec<Habit>; 2] = Default::default();
        for (learned, message) in messages.iter().take(600).enumerate() {
            push(&mut epochs, message);
            all.merge(message);
            let now = weighed(&epochs);
            for (side, counts) in [&now, &all].into_iter().enumerate() {
                let changed = update(&mut rules[side], &set.voice(set.left_out(author), counts));
                (learned >= 100).then(|| churn[side].add(changed as f64));
            }
        }
        kept.add(weighed(&epochs).messages() as f64 / all.messages() as f64);
    }
    let [weighted, plain] = churn;
    println!(
        "  one author keeps {kept:.2}; rules changed by a message {weighted} ({plain} unweighted)"
    );

    for old in [NEW, 20_000] {
        let (mut closer, mut share) = (Mean::default(), Mean::default());
        // Authors three apart are left out of the same backgrounds.
        for (first, messages) in authors.iter().enumerate() {
            let mut before = Vec::new();
            messages.iter().cycle().take(old).for_each(|message| push(&mut before, message));
            for second in (first % 3..authors.len()).step_by(3).filter(|&second| second != first) {
                let rules = |counts: &Counts, mut rules: Vec<Habit>| {
                    update(&mut rules, &set.voice(set.left_out(first), counts));
                    rules
                };
                let (mut epochs, mut alone) = (before.clone(), Counts::default());
                for message in authors[second].iter().cycle().take(NEW) {
                    push(&mut epochs, message);
                    alone.merge(message);
                }
                let (was, counts) = (rules(&weighed(&before), Vec::new()), weighed(&epochs));
                let [now, new, was] = [rules(&counts, was.clone()), rules(&alone, Vec::new()), was]
                    .map(|rules| wording::text(&rules));
                closer.add(wording::overlap(&now, &new) > wording::overlap(&now, &was));
                share.add((NEW as f64 / counts.messages() as f64).min(1.0));
            }
        }
        println!(
            "  {NEW} after {old} of another: closer to the new {closer:.2}, which weighs {share:.2}"
        );
    }
}
