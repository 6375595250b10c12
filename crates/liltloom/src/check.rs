//! Holding a draft against the user's voice, their own rules, and the ways of models.

mod findings;

use liltloom_draft::tone;
use liltloom_text::script::writing_of;
use liltloom_text::span::Draft;
use liltloom_voice::{Voice, register_of, register_of_document};

use crate::control::PacketSpec;
use crate::engine::Profile;
use crate::error::{Result, check_draft_size};
use crate::evidence::Slice;
use crate::locale::Phrase;
use crate::packet::{rules_in_force, usual_register};
use crate::requests::CheckDraft;
use crate::style::familiarity::ask_for;
use crate::style::infer;
use crate::{Checked, Locale, Register, Store, Writing, voice_scope};
use findings::Fault;

/// One fix may bring another to light, as a full-width comma leaves a space after it.
const FIXING_ROUNDS: usize = 3;
const MOST_REASONS: usize = 4;

/// What a draft's prose comes to, held against one voice.
struct Comparison {
    likeness: Option<f32>,
    register: Register,
    hint: Option<Phrase>,
    faults: Vec<Fault>,
}

pub(crate) fn check(store: &Store, request: CheckDraft) -> Result<Checked> {
    check_draft_size("text", &request.text)?;
    let locale = store.locale();
    store.read(|profile| {
        let compare = |draft: &Draft| match &request.voice {
            Some(pack) => with_pack(profile, pack, &draft.prose, locale),
            None => with_user(profile, &request, &draft.prose, locale),
        };
        let draft = Draft::of(&request.text);
        let (tone, Comparison { likeness, register, hint, faults }) =
            (tone(&draft.prose), compare(&draft)?);
        let (mut fixed, fixes) = findings::fixed(&faults, &draft, &request.text);
        let is_fixing = request.fix == Some(true);
        for _ in (1..FIXING_ROUNDS).filter(|_| is_fixing && fixes > 0) {
            let draft = Draft::of(&fixed);
            fixed = findings::fixed(&compare(&draft)?.faults, &draft, &fixed).0;
        }
        Ok(Checked {
            voice: likeness.filter(|_| tone.reliable).map(rounded),
            machine: rounded(tone.score),
            reliable: tone.reliable,
            register,
            hint: hint.filter(|_| tone.reliable).map(|it| locale.pick(it)),
            findings: findings::placed(faults, &draft, &request.text),
            fixes,
            fixed: is_fixing.then_some(fixed),
        })
    })
}

fn with_pack(profile: &Profile, pack: &str, prose: &str, locale: Locale) -> Result<Comparison> {
    let (counts, writing) =
        crate::layers::ALL.iter().find_map(|layer| layer.voice(profile, pack)).ok_or_else(|| {
            refusal!(NotFound, "没有这个语气包", "there is no such voice pack";
                "运行 `liltloom companion voices` 查看", "Run `liltloom companion voices` to see them")
        })?;
    let voice = Slice::global(Register::Default, writing).voice(&counts);
    Ok(Comparison {
        likeness: voice.likeness(prose).filter(|_| writing_of(prose) == Some(writing.into())),
        register: Register::Default,
        hint: None,
        faults: findings::faults(prose, &[], &voice, None, locale),
    })
}

fn with_user(
    profile: &Profile,
    request: &CheckDraft,
    prose: &str,
    locale: Locale,
) -> Result<Comparison> {
    let (style, evidence) = (profile.style(), profile.evidence());
    let scope = profile.scope(request.as_voice.as_deref(), request.workspace.as_deref())?;
    let writing = writing_of(prose).map_or(style.main_writing(), Into::into);
    let register = request.register.unwrap_or_else(|| match voice_scope::only(scope.as_deref()) {
        Some(voice) => usual_register(Some(voice)),
        None => kind_of(profile, prose, writing),
    });
    let of_voice = [register, Register::Default]
        .into_iter()
        .find(|&it| style.voice_knows(scope.as_deref(), it, writing));
    let slice = of_voice.map_or(Slice::global(register, writing), |register| Slice {
        workspace: scope.clone(),
        register,
        writing,
    });
    let sampled = evidence.sampled(&slice);
    let own = sampled.voice();
    let likeness = own.likeness(prose);
    let spec = PacketSpec { register, writing: Some(writing), ..PacketSpec::new(scope) };
    let hint = match likeness {
        None => {
            spec.hint(profile).or_else(|| Some(ask_for(register, writing, style.survey.writing)))
        }
        Some(score) => (score < 0.5).then(|| why_low(&own, prose, locale)),
    };
    // What carries over is held against the writing that it was taken from.
    let is_known = of_voice.is_some() || style.knows(register, writing);
    let borrowed = (!is_known).then(|| evidence.sampled(&infer::donor(evidence, writing)));
    let voice = borrowed.as_ref().map_or(own, |it| it.voice());
    let mut rules = rules_in_force(style, &spec, writing);
    rules.retain(|it| !it.rule.is_guide());
    let faults = findings::faults(prose, &rules, &voice, Some(evidence), locale);
    Ok(Comparison { likeness, register, hint, faults })
}

/// A score is the sum of many small things, so it may be low where no rule is broken.
fn why_low(voice: &Voice<'_>, prose: &str, locale: Locale) -> Phrase {
    let mut unlike = voice.unlike(prose, locale.for_voice());
    unlike.truncate(MOST_REASONS);
    let listed = unlike.join(locale.pick(["、", ", "]));
    let [zh, en] = match unlike.is_empty() {
        true => phrase!(
            "它少了你常用的词和标点。",
            "It lacks the words and marks that you usually have. "
        ),
        false => {
            phrase!("比你平时多的有：{listed}。", "It has more of these than you would: {listed}. ")
        }
    };
    phrase!(
        "{zh}可以让 AI 按你的风格改写；如果它就是你写的，用 liltloom learn 把它教给语织。",
        "{en}Ask an AI to rewrite it in your style or, if you wrote it, teach it with liltloom learn."
    )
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
