//! What a store must hold, as plain lists of texts.

use std::collections::BTreeMap;

use liltloom_journal::disk::Chance;

pub(crate) const LAYERS: [&str; 3] = ["control", "memory", "style"];

/// The texts of each layer that has any.
pub(crate) type Contents = BTreeMap<&'static str, Vec<String>>;

#[derive(Debug, Clone)]
pub(crate) enum Step {
    Append(&'static str, Vec<String>),
    Snapshot(&'static str),
    /// Rewrites these layers without their oldest text.
    EraseOldest(&'static [&'static str]),
    /// Leaves nothing but this text, in the first layer.
    EraseAll(Option<String>),
}

impl Step {
    /// Texts are unique to `number`, so that a search of the disk finds each.
    pub(crate) fn choose(number: usize, chance: &mut Chance) -> Self {
        let at = chance.below(LAYERS.len());
        let texts = (0..=chance.below(3))
            .map(|index| format!("<{number}.{index}{}>", "~".repeat(chance.below(40))))
            .collect();
        match chance.below(16) {
            0..9 => Self::Append(LAYERS[at], texts),
            9..13 => Self::Snapshot(LAYERS[at]),
            13..15 => Self::EraseOldest(&LAYERS[at..]),
            _ => Self::EraseAll(chance.coin().then(|| format!("<{number} cleared>"))),
        }
    }
}

#[derive(Debug, Clone, Default)]
struct Layer {
    texts: Vec<String>,
    /// The lengths that a power cut may leave: ends of commits, from the last durable one on.
    stops: Vec<usize>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Model {
    layers: BTreeMap<&'static str, Layer>,
    pub(crate) erased: Vec<String>,
}

impl Model {
    /// The store once `step` is done. Only an acknowledged append need be durable.
    pub(crate) fn after(&self, step: &Step, is_acknowledged: bool) -> Self {
        let mut next = self.clone();
        match step {
            Step::Append(name, texts) => {
                let layer = next.layers.entry(name).or_default();
                layer.stops.push(layer.texts.len());
                layer.texts.extend_from_slice(texts);
                if is_acknowledged {
                    layer.stops.clear();
                }
            }
            Step::Snapshot(_) => {}
            Step::EraseOldest(names) => {
                for name in *names {
                    let layer = next.layers.entry(name).or_default();
                    next.erased.extend(layer.texts.drain(..layer.texts.len().min(1)));
                    layer.stops.clear();
                }
            }
            Step::EraseAll(kept) => {
                let old = std::mem::take(&mut next.layers);
                next.erased.extend(old.into_values().flat_map(|layer| layer.texts));
                next.layers.entry(LAYERS[0]).or_default().texts.extend(kept.clone());
            }
        }
        next
    }

    pub(crate) fn allows(&self, contents: &Contents, after_power_cut: bool) -> bool {
        let empty = Layer::default();
        LAYERS.iter().all(|name| {
            let layer = self.layers.get(name).unwrap_or(&empty);
            let seen = contents.get(name).map_or(&[][..], Vec::as_slice);
            let may_stop_here = after_power_cut && layer.stops.contains(&seen.len());
            layer.texts == seen || (may_stop_here && layer.texts.starts_with(seen))
        })
    }

    /// What survived a power cut is durable.
    pub(crate) fn settled_at(&self, contents: Contents) -> Self {
        let layers =
            contents.into_iter().map(|(name, texts)| (name, Layer { texts, stops: vec![] }));
        Self { layers: layers.collect(), erased: self.erased.clone() }
    }
}
