//! Finding what the user has written several times, in whatever words.

use std::collections::BTreeSet;

use liltloom_sense::search::content_terms;

use crate::Recurring;

const LEAST_TIMES: usize = 3;
const MOST_GROUPS: usize = 3;
/// Every pair is compared, so only the latest so many are.
const MOST_TEXTS: usize = 400;
/// The share of the shorter text's terms from which two say the same.
const ALIKE: f64 = 0.5;

/// The commonest first. `texts` are oldest first.
pub(super) fn recurring(texts: &[&str]) -> Vec<Recurring> {
    let texts = &texts[texts.len().saturating_sub(MOST_TEXTS)..];
    let terms: Vec<BTreeSet<String>> = texts.iter().map(|text| content_terms(text)).collect();
    let is_alike = |a: usize, b: usize| {
        let (shared, fewer) =
            (terms[a].intersection(&terms[b]).count(), terms[a].len().min(terms[b].len()));
        texts[a] == texts[b]
            || shared >= 2.min(fewer).max(1) && shared as f64 >= ALIKE * fewer as f64
    };
    let all = 0..texts.len();
    let mut groups: Vec<Vec<usize>> =
        all.clone().map(|a| all.clone().filter(|&b| is_alike(a, b)).collect()).collect();
    let mut found = Vec::new();
    while found.len() < MOST_GROUPS {
        let typical =
            all.clone().max_by_key(|&at| (groups[at].len(), std::cmp::Reverse(texts[at].len())));
        let Some(typical) = typical.filter(|&at| groups[at].len() >= LEAST_TIMES) else { break };
        let group = groups[typical].clone();
        found.push(Recurring {
            text: texts[typical].to_owned(),
            times: group.len(),
            wording: None,
        });
        group.iter().for_each(|&member| groups[member].clear());
        groups
            .iter_mut()
            .for_each(|others| others.retain(|other| group.binary_search(other).is_err()));
    }
    found
}
