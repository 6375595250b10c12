//! Holding a draft against the user's voice, their own rules, and the ways of models.

mod findings;

use liltloom_draft::tone;
use liltloom_text::script::writing_of;
use liltloom_text::span::Draft;
use liltloom_voice::{register_of, register_of_document};

use crate::control::PacketSpec;
use crate::engine::Profile;
use crate::error::Result;
use crate::error::check_draft_size;
use crate::evidence::Slice;
use crate::packet::rules_in_force;
use crate::requests::CheckDraft;
use crate::style::familiarity::ask_for;
use crate::style::infer;
use crate::{Checked, Register, Store, Writing, workspace};

pub(crate) fn check(store: &Store, request: CheckDraft) -> Result<Checked> {
    check_draft_size("text", &request.text)?;
    let place = workspace::checked(request.workspace.as_deref())?;
    let draft = Draft::of(&request.text);
    let (prose, tone) = (draft.prose.as_str(), tone(&draft.prose));
    if let Some(pack) = &request.voice {
        return store.read(|profile| {
            let (counts, writing) = crate::layers::ALL.iter().find_map(|layer| layer.voice(profile, pack)).ok_or_else(|| {
                refusal!(NotFound, "没有这个语气包", "there is no such voice pack";
                    "运行 `liltloom companion voices` 查看", "Run `liltloom companion voices` to see them")
            })?;
            let is_comparable = writing_of(prose) == Some(writing.into());
            let voice = Slice::global(Register::Default, writing).voice(&counts);
            Ok(Checked {
                voice: voice
                    .likeness(prose)
                    .filter(|_| tone.reliable && is_comparable)
                    .map(rounded),
                machine: rounded(tone.score),
                reliable: tone.reliable,
                register: Register::Default,
                hint: None,
                findings: findings::placed(
                    findings::faults(prose, &[], &voice, None, store.locale()),
                    &draft,
                    &request.text,
                ),
            })
        });
    }
    store.read(|profile| {
        let writing = writing_of(prose).map_or(profile.style().main_writing(), Into::into);
        let register = request.register.unwrap_or_else(|| kind_of(profile, prose, writing));
        let sampled = profile.evidence().sampled(&Slice::global(register, writing));
        let (own, likeness) = (sampled.voice(), sampled.voice().likeness(prose));
        // What carries over is held against the writing that it was taken from.
        let is_known = profile.style().knows(register, writing);
        let borrowed = (!is_known)
            .then(|| profile.evidence().sampled(&infer::donor(profile.evidence(), writing)));
        let voice = borrowed.as_ref().map_or(own, |it| it.voice());
        let order = PacketSpec { register, ..PacketSpec::new(place) };
        let mut rules = rules_in_force(profile.style(), &order, writing);
        rules.retain(|it| !crate::style::guide::is_guide(it.rule));
        let faults =
            findings::faults(prose, &rules, &voice, Some(profile.evidence()), store.locale());
        let hint =
            likeness.is_none().then(|| ask_for(register, writing, profile.style().survey.writing));
        Ok(Checked {
            voice: likeness.filter(|_| tone.reliable).map(rounded),
            machine: rounded(tone.score),
            reliable: tone.reliable,
            register,
            hint: hint.filter(|_| tone.reliable).map(|it| store.locale().pick(it)),
            findings: findings::placed(faults, &draft, &request.text),
        })
    })
}

/// A draft is compared with its own kind of text. Where that is unseen and the draft's manner or
/// the user's is unclear, all their writing stands in.
fn kind_of(profile: &Profile, prose: &str, writing: Writing) -> Register {
    let lines = Vec::from_iter(prose.lines().filter(|line| !line.trim().is_empty()));
    let kind = match (
        register_of_document(&lines, writing.into()).into(),
        register_of(prose, writing.into(), false).into(),
    ) {
        (Register::Longform, Register::Professional) => Register::Longform,
        (Register::Longform, manner) => manner,
        (kind, _) => kind,
    };
    let is_seen = |register| profile.evidence().is_established(&Slice::global(register, writing));
    match kind {
        _ if is_seen(kind) => kind,
        Register::Technical if is_seen(Register::Longform) => Register::Longform,
        Register::Technical => Register::Default,
        _ if profile.evidence().has_unsorted(writing) => Register::Default,
        _ => kind,
    }
}

fn rounded(score: f32) -> f64 {
    (f64::from(score) * 10_000.0).round() / 10_000.0
}
