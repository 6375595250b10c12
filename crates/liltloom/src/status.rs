//! The store at a glance, across its layers.

use crate::engine::time;
use crate::error::Result;

use crate::learning::LIVE_SOURCE;
use crate::requests::ReadStatus;
use crate::style::explain::portrayed;
use crate::style::familiarity;
use crate::{Authorization, Overview, Register, Status, Store};

pub(crate) fn read(store: &Store, _: ReadStatus) -> Result<Overview> {
    let journal_bytes = store.journal_bytes()?;
    store.read(|profile| {
        let (control, style, evidence) = (profile.control(), profile.style(), profile.evidence());
        let portrayed = portrayed(profile, None, None);
        let turned_on = control
            .grants
            .iter()
            .filter(|(_, grant)| grant.authorization == Authorization::UserAction);
        let live = evidence.own_source(LIVE_SOURCE).into_iter();
        let days = live.flat_map(|(_, it)| it.cells.values().flatten()).map(|epoch| epoch.last_day);
        Ok(Overview {
            profile_revision: style.revision,
            observed_messages: evidence.messages(),
            writing: style.survey.writing,
            messages_needed: evidence.sampled(&portrayed).voice().shortfall(),
            familiarity: familiarity::of(profile),
            hint: style
                .hint(Register::Default, style.main_writing())
                .filter(|_| portrayed.register == Register::Prompt)
                .map(|it| store.locale().pick(it)),
            preference_count: style.rules.len(),
            review_count: style.rules.values().filter(|rule| rule.status == Status::Review).count(),
            exemplar_count: style.live_exemplars(profile.now).count(),
            has_self_description: style.description.is_some(),
            active_sessions: turned_on.map(|(session, _)| session.clone()).collect(),
            last_learned_on: days.max().and_then(chrono::NaiveDate::from_epoch_days),
            last_injected_at: control
                .held
                .values()
                .filter(|held| !held.is_from_before_clear())
                .map(|held| held.at)
                .max()
                .map(time),
            journal_bytes,
            sync: crate::sync::status(control),
            features: control.features.keys().copied().collect(),
            shares: crate::layer::slots::shares(profile),
            privacy: profile.privacy(),
            settings: control.choices.shown(),
        })
    })
}
