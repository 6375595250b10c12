//! `companion`.

use std::collections::BTreeMap;

use liltloom::Result;
use liltloom::ops::{
    AddFollowup, BindPartner, DeleteFollowup, DeletePartner, DeleteVoice, EditCharacter, FeedVoice,
    FinishFollowup, ListFollowups, PromoteNarrative, ReadCompanion, ReopenFollowup, RollBack,
    SetMood, SilenceFollowups, UseVoice,
};
use liltloom::{Character, CompanionStatus, Feature, Followup, Followups, Mood, VoicePack};

use super::Session;
use crate::args::companion::{Arguments, Verb};
use crate::locale::t;
use crate::terminal::{BOLD, DIM, inert, paint};
use crate::{reading, words};

/// A request, for the partner that the command line names, and with other options as given.
macro_rules! with {
    ($request:expr, $($field:ident $(: $value:expr)?),*) => {{
        let mut request = $request;
        $(request.$field = with!(@ $field $($value)?);)*
        request
    }};
    (@ $field:ident) => { $field };
    (@ $field:ident $value:expr) => { $value };
}

impl Session<'_> {
    pub(super) fn companion(self, Arguments { partner, verb }: Arguments) -> Result<()> {
        let erased = |_: &_| say!("已抹去。", "It is erased.");
        let given = |list: Vec<String>| Some(list).filter(|it| !it.is_empty());
        match verb {
            Verb::Switch(switch) => self.switch(Feature::Companion, switch),
            Verb::Status => self.show(with!(ReadCompanion::new(), partner), status),
            Verb::Follow { text, due, weight } => self
                .show(with!(AddFollowup::new(text.join(" ")), partner, due, weight), |it| {
                    listed([it])
                }),
            Verb::Followups { all } => {
                self.show(with!(ListFollowups::new().all(all), partner), followups)
            }
            Verb::Reopen { followup, due } => {
                self.show(with!(ReopenFollowup::new(followup.id), due), |it| listed([it]))
            }
            Verb::Done(followup) => self.show(FinishFollowup::new(followup.id), |it| listed([it])),
            Verb::Silence { id, until, resume } => self
                .show(with!(SilenceFollowups::new().resume(resume), partner, id, until), followups),
            Verb::Forget(followup) => self.show(DeleteFollowup::new(followup.id), erased),
            Verb::Mood { valence, energy, line } => self
                .show(with!(SetMood::new(valence, energy), partner, line), |it| inert(&mood(it))),
            Verb::Persona { narrative, reaction, reasoning, valve } => {
                let edit = EditCharacter::new().valves(BTreeMap::from_iter(valve));
                self.show(with!(edit, partner, narrative, reactions: given(reaction), reasoning: given(reasoning)), character)
            }
            Verb::Versions => {
                let status = self.store.run(with!(ReadCompanion::new(), partner))?;
                let versions = Vec::from_iter([status.persona].into_iter().chain(status.versions));
                self.terminal
                    .show(&versions, |all| Vec::from_iter(all.iter().map(character)).join("\n"))
            }
            Verb::Promote { discard } => {
                self.show(with!(PromoteNarrative::new().discard(discard), partner), character)
            }
            Verb::Rollback { to } => {
                self.show(with!(RollBack::new(), partner, version: to), character)
            }
            Verb::Freeze => self.show(with!(EditCharacter::new().frozen(true), partner), |_| {
                say!("性格已冻结。", "The persona is frozen.")
            }),
            Verb::Unfreeze => self.show(with!(EditCharacter::new().frozen(false), partner), |_| {
                say!("性格可以再变了。", "The persona may change again.")
            }),
            Verb::Bind { session, scene } => {
                self.show(with!(BindPartner::new(), partner, scene, session_id: session), |bound| {
                    words::facts([
                        (t("对话者", "Partner"), bound.partner.clone()),
                        (t("场景", "Scene"), words::list(&bound.scene)),
                    ])
                })
            }
            Verb::ForgetPartner { name } => self.show(DeletePartner::new(name), erased),
            Verb::Feed { name, paths, scene, reading } => self.show(
                with!(FeedVoice::new(name, reading::corpus(&paths, &reading)?), scene),
                |it| pack(it) + &paint(DIM, &format!("liltloom companion use {}", it.name)),
            ),
            Verb::Voices => {
                self.terminal.show(&self.store.run(ReadCompanion::new())?.voices, |all| {
                    match all.is_empty() {
                        true => say!("还没有语气包。", "There is no voice pack yet."),
                        false => all.iter().map(pack).collect(),
                    }
                })
            }
            Verb::Use { name } => self.show(with!(UseVoice::new(), partner, name), status),
            Verb::ForgetVoice { name } => self.show(DeleteVoice::new(name), erased),
        }
    }
}

fn listed<'a>(all: impl IntoIterator<Item = &'a Followup>) -> String {
    let row = |it: &'a Followup| {
        let state = if it.done {
            t(" · 已了结", " · done")
        } else if it.silenced {
            t(" · 不提醒", " · silenced")
        } else {
            ""
        };
        (&it.id, it.text.clone(), format!("{} · {}/5{state}", words::moment(it.due), it.weight))
    };
    words::items(
        all.into_iter().map(row),
        t("没有待跟进的事。\n", "There is nothing to follow up.\n"),
    )
}

fn followups(all: &Followups) -> String {
    listed(&all.followups)
        + if all.silent {
            t("所有提醒都已停下。", "All reminders are silenced.")
        } else {
            ""
        }
}

fn mood(Mood { valence, energy, line, .. }: &Mood) -> String {
    let line = line.as_deref().unwrap_or_default();
    say!(
        "情绪 {valence:+.1}，精力 {energy:+.1} {line}",
        "valence {valence:+.1}, energy {energy:+.1} {line}"
    )
}

fn character(character: &Character) -> String {
    let by = if character.by_model { t("（模型调的）", " (moved by the model)") } else { "" };
    words::facts([
        (t("版本", "Version"), format!("{}{by}", character.version)),
        (t("自述", "Narrative"), words::list(&character.narrative)),
        (t("反应", "Reactions"), words::list(&character.reactions)),
        (t("思考", "Reasoning"), words::list(&character.reasoning)),
        (
            t("阀门", "Valves"),
            words::list(character.valves.iter().map(|(valve, level)| format!("{valve}={level}"))),
        ),
    ])
}

fn pack(VoicePack { name, writing, messages, scene, habits, .. }: &VoicePack) -> String {
    let (writing, scene) = (
        words::writing(*writing),
        scene.as_ref().map(|it| say!("，场景：{it}", ", scene: {it}")).unwrap_or_default(),
    );
    let habits: String = habits.iter().map(|habit| format!("  - {}\n", inert(habit))).collect();
    let habits = if habits.is_empty() {
        say!("  语料还太少，看不出习惯。\n", "  Too little text to show a habit yet.\n")
    } else {
        habits
    };
    format!(
        "{} {}\n{habits}",
        paint(BOLD, name),
        paint(
            DIM,
            &say!("{writing}，{messages} 条{scene}", "{writing}, messages: {messages}{scene}")
        )
    )
}

fn status(status: &CompanionStatus) -> String {
    let frozen = if status.frozen { t("，已冻结", ", frozen") } else { "" };
    let draft = status.draft.iter().map(|draft| {
        (t("待采用的自述", "Proposed narrative"), format!("{draft} (liltloom companion promote)"))
    });
    let rows = [
        (t("陪伴", "Companion"), words::on_off(status.on).to_owned()),
        (t("对话者", "Partner"), format!("{} ({})", status.partner, words::list(&status.partners))),
        (t("心情", "Mood"), words::list(status.mood.as_ref().map(mood))),
        (
            t("性格", "Persona"),
            format!(
                "v{}{frozen} {}",
                status.persona.version,
                status.persona.narrative.as_deref().unwrap_or_default()
            ),
        ),
        (t("语气包", "Voice pack"), words::list(&status.voice)),
        (t("待跟进", "Follow-ups"), status.followups.to_string()),
    ];
    words::facts(rows.into_iter().chain(draft))
}
