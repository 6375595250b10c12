//! The one budget: what each slot may take of a turn, and what it has taken.

use crate::control::Control;
use crate::engine::Profile;
use crate::{Feature, Limit, MAX_BUDGET, Share, Slot};

impl Slot {
    pub(super) fn layer(self) -> Option<Feature> {
        match self {
            Self::Style => None,
            Self::Pinned | Self::Recall | Self::Receipt | Self::Guidance => Some(Feature::Memory),
            Self::Question => Some(Feature::Judgment),
            Self::Restore | Self::Pressure => Some(Feature::Context),
            Self::Reminder | Self::Persona | Self::Card | Self::Correction => {
                Some(Feature::Companion)
            }
        }
    }

    pub(super) fn budget(self, control: &Control) -> usize {
        control.limit(match self {
            Self::Style => return MAX_BUDGET,
            Self::Pinned => Limit::SnapshotTokens,
            Self::Recall => Limit::RecallTokens,
            Self::Restore => Limit::RestoreTokens,
            Self::Persona => Limit::PersonaTokens,
            Self::Card => Limit::CardTokens,
            _ => Limit::NoticeTokens,
        })
    }
}

/// Empty while no layer is on, since nothing is counted then.
pub(crate) fn shares(profile: &Profile) -> Vec<Share> {
    let control = profile.control();
    let share = |&slot: &Slot| {
        let spent = profile.conversations().values().filter_map(|it| it.spent.get(&slot));
        let (times, tokens) = spent.fold((0, 0), |sum, spent| (sum.0 + spent.0, sum.1 + spent.1));
        Share { layer: slot.layer(), slot, budget: slot.budget(control), times, tokens }
    };
    let is_on =
        |slot: &&Slot| slot.layer().map_or(control.has_a_layer(), |layer| control.is_on(layer));
    Slot::ALL.iter().filter(is_on).map(share).collect()
}
