//! The fitted weights, and the evidence that they find in a passage.

use liltloom_text::script::Writing;

use super::feature::{self, Feature};
use super::manner;
use super::token::Token;

/// What one step of a stored weight is worth.
pub const WEIGHT_STEP: f32 = 1.0 / 12.0;

/// Keeps a few tokens from deciding anything.
const PADDING: f32 = 10.0;

/// The shipped tables, or those of a trial with some data left out.
pub trait Weights {
    fn bias(&self) -> f32;
    fn weight(&self, key: u64) -> Option<f32>;
}

pub(super) struct Table {
    bias: f32,
    slots: &'static [u32],
}

pub(super) fn shipped(writing: Writing) -> &'static Table {
    static ZH: Table = include!(concat!(env!("OUT_DIR"), "/tone-zh.rs"));
    static EN: Table = include!(concat!(env!("OUT_DIR"), "/tone-en.rs"));
    if writing == Writing::Zh { &ZH } else { &EN }
}

impl Weights for Table {
    fn bias(&self) -> f32 {
        self.bias
    }

    #[inline]
    fn weight(&self, key: u64) -> Option<f32> {
        let mut at = feature::home(key, self.slots.len());
        loop {
            match self.slots[at] {
                0 => return None,
                slot if slot == feature::slot(key, slot as i8) => {
                    return Some(f32::from(slot as i8) * WEIGHT_STEP);
                }
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }
}

/// Each token's share of a passage's log-odds. A repeated feature counts by its square root, so
/// that harping on one word decides little.
pub(super) fn shares(weights: &impl Weights, tokens: &[Token]) -> Vec<f32> {
    let mut hits = Vec::with_capacity(tokens.len() * 3);
    let count = manner::read(tokens, |index, feature| {
        let key = feature.key();
        hits.extend(weights.weight(key).map(|weight| (key as u32, index as u32, weight)));
    });
    hits.sort_unstable_by_key(|hit| hit.0);
    let mut shares = vec![weights.bias() / tokens.len() as f32; tokens.len()];
    for run in hits.chunk_by(|a, b| a.0 == b.0) {
        let share = run[0].2 / (run.len() as f32 * (count as f32 + PADDING)).sqrt();
        run.iter().for_each(|hit| shares[hit.1 as usize] += share);
    }
    shares
}

/// The values that `shares` weighs, for fitting.
pub fn vector(tokens: &[Token]) -> Vec<(Feature, f32)> {
    let mut features = Vec::new();
    let count = manner::read(tokens, |_, feature| features.push(feature));
    features.sort_unstable();
    let value = |times: usize| (times as f32 / (count as f32 + PADDING)).sqrt();
    features.chunk_by(|a, b| a == b).map(|run| (run[0], value(run.len()))).collect()
}
