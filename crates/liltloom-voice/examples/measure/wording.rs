//! Matching rule sets by wording: the cosine of their character 2- to 4-grams, weighted by rarity.

use std::collections::{HashMap, HashSet};

use liltloom_voice::Habit;

pub(crate) fn text(habits: &[Habit]) -> String {
    habits.iter().map(|habit| habit.statement.as_str()).collect::<Vec<_>>().join("\n")
}

fn grams(text: &str) -> HashSet<&str> {
    let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let windows = (3..=5).flat_map(|size| bounds.windows(size));
    windows.map(|gram| &text[gram[0]..gram[gram.len() - 1]]).collect()
}

/// The share of `left` whose closest text in `right` is the one at the same position.
pub(crate) fn matched(left: &[String], right: &[String]) -> f64 {
    let mut holders: HashMap<&str, u128> = HashMap::new();
    for (index, text) in left.iter().chain(right).enumerate() {
        for gram in grams(text) {
            *holders.entry(gram).or_default() |= 1 << index;
        }
    }
    let n = left.len();
    let (mut products, mut squares) = (vec![vec![0.0; n]; n], vec![1e-12; n]);
    for held in holders.into_values() {
        let weight = (2.0 * n as f64 / f64::from(held.count_ones())).ln().powi(2);
        for j in (0..n).filter(|j| held >> (n + j) & 1 == 1) {
            squares[j] += weight;
            (0..n).filter(|i| held >> i & 1 == 1).for_each(|i| products[i][j] += weight);
        }
    }
    let finds_own = |&i: &usize| {
        let score = |j: usize| products[i][j] / squares[j].sqrt();
        (0..n).all(|j| j == i || score(j) < score(i))
    };
    (0..n).filter(finds_own).count() as f64 / n as f64
}
