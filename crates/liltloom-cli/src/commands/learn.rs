//! `try`, `learn`, `portrait`, `sources` and `unlearn`.

use std::collections::BTreeMap;

use liltloom::ops::{
    Compile, ListOwnerNames, ListSources, Message, ReadPortrait, ReadStatus, SetOwnerNames, Unlearn,
};
use liltloom::{Code, CompileRequest, Learned, Register, Result, Screened, Writing};
use liltloom::{ObservationState, short_id};
use serde_json::json;

use super::Session;
use crate::args::{Learn, Try};
use crate::locale::{self, several, t};
use crate::reading::Outcome;
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, BOLD, DIM, inert, paint};
use crate::{files, words};

const SAMPLES: [&str; 2] =
    [include_str!("../../samples/zh.txt"), include_str!("../../samples/en.txt")];

impl Session<'_> {
    pub(super) fn try_out(self, arguments: Try) -> Result<()> {
        let (mut learner, mut outcome) =
            (self.store.learner(), Outcome::default().asking(!self.terminal.json));
        if arguments.paths.is_empty() {
            locale::pick(SAMPLES).lines().try_for_each(|line| learner.push(Message::new(line)))?;
        } else {
            let sources = outcome.list(&arguments.paths)?;
            outcome.read(&sources, &arguments.reading, None, &mut learner)?;
            outcome.check()?;
        }
        let learned = learner.finish()?;
        let mut request = ReadPortrait::new();
        request.register = arguments.reading.register.filter(|_| !arguments.paths.is_empty());
        let register = request.register.unwrap_or_default();
        let portrait = self.store.run(request)?;
        let packet =
            self.store.run(Compile::new().request(CompileRequest::new().register(register)))?;
        self.terminal.show(&json!({ "learned": learned, "portrait": portrait, "packet": packet, "skippedRecords": skipped_records(&outcome) }), |_| {
            let (tokens, rules) = (packet.estimated_tokens, packet.selected_preference_ids.len());
            let (rules, tokens) = (several(rules, "条规则", "rule"), several(tokens, "token", "token"));
            let title = say!("风格包：{rules}，{tokens}", "Packet: {rules}, {tokens}");
            let next = match arguments.paths.is_empty() {
                true => t("这是内置样例。换成你的文字：liltloom try 文件或文件夹", "That was a built-in sample. Try your own writing: liltloom try FILE_OR_FOLDER"),
                false => t("什么都没有保存。想让语织记住，把 try 换成 learn。", "Nothing was stored. To keep it, run learn in place of try."),
            };
            let packet = format!("{}\n{}\n", paint(BOLD, &title), inert(&packet.rendered_context));
            [words::learned(&learned) + &passed_over(&outcome), words::portrait(&portrait), packet, paint(DIM, next)].join("\n")
        })
    }

    pub(super) fn learn(self, arguments: Learn) -> Result<()> {
        let workspace = arguments.workspace.as_deref().map(files::absolute).transpose()?;
        let mut outcome = Outcome::of(self.store)?.asking(!self.terminal.json);
        let sources = outcome.list(&arguments.paths)?;
        if arguments.dry_run {
            let mut messages: Vec<Screened> = Vec::new();
            outcome.read(&sources, &arguments.reading, workspace.as_deref(), &mut messages)?;
            outcome.check()?;
            return self
                .terminal
                .show(&json!({ "messages": messages, "warnings": outcome.problems, "skippedRecords": skipped_records(&outcome) }), |_| screened(&messages, &outcome));
        }
        let mut learner = self.store.learner();
        learner.as_voice(arguments.voice.as_voice.as_deref())?;
        outcome.read(&sources, &arguments.reading, workspace.as_deref(), &mut learner)?;
        let learned = learner.finish()?;
        outcome.remember_names(self.store);
        outcome.check()?;
        self.report(&learned, &outcome, String::new(), arguments.voice.as_voice.as_deref())
    }

    /// Ends a run of learning, with `portrait` before the next step.
    pub(super) fn report(
        self,
        learned: &Learned,
        outcome: &Outcome,
        portrait: String,
        voice: Option<&str>,
    ) -> Result<()> {
        let status = self.store.run(ReadStatus::new())?;

        let value = json!({
            "read": learned.read,
            "learned": learned.learned,
            "skipped": learned.skipped, "machineLike": learned.machine_like,
            "skippedRecords": skipped_records(outcome),
            "files": outcome.files,
            "unchangedFiles": outcome.unchanged,
            "passedOverFiles": outcome.passed_over.values().sum::<usize>(), "warnings": outcome.problems,
            "observedMessages": status.observed_messages,
            "messagesNeeded": status.messages_needed,
        });
        self.terminal.show(&value, |_| {
            let mut text = words::learned(learned) + &passed_over(outcome);
            if let waiting @ 1.. = status.review_count {
                text += &say!(
                    "有 {waiting} 条偏好待确认：liltloom list --status review\n",
                    "Preferences await your yes ({waiting}): liltloom list --status review\n"
                );
            }
            let next = match words::what_would_help(&status) {
                _ if status.settings.observation_state != ObservationState::Learning => t(
                    "学习已暂停。运行 `liltloom resume` 继续。",
                    "Learning is paused. Run `liltloom resume` to go on.",
                )
                .to_owned(),
                _ if let Some(name) = voice.map(inert) => say!(
                    "看风格包：liltloom preview --as {name}　在对话里提到{name}，就会用这个声音。",
                    "See it with `liltloom preview --as {name}`. A request that names {name} gets this voice."
                ),
                Some(help) if portrait.is_empty() || status.hint.is_some() => help,
                _ => t(
                    "看规则：liltloom list　看风格包：liltloom preview",
                    "See the rules with `liltloom list`, and the packet with `liltloom preview`.",
                )
                .to_owned(),
            };
            format!("{text}{portrait}{}", paint(DIM, &next))
        })
    }

    pub(super) fn portrait(
        self,
        register: Option<Register>,
        writing: Option<Writing>,
        voice: Option<String>,
    ) -> Result<()> {
        let mut request = ReadPortrait::new();
        (request.register, request.writing, request.as_voice) = (register, writing, voice);
        self.terminal.show(&self.store.run(request)?, words::portrait)
    }

    pub(super) fn owner_names(self, forget: Vec<String>) -> Result<()> {
        let shown = |names: &Vec<String>| match names.is_empty() {
            true => say!("没有记住任何名字。", "No name is remembered."),
            false => inert(&names.join("\n")),
        };
        match forget.is_empty() {
            true => self.show(ListOwnerNames::new(), shown),
            false => self.show(SetOwnerNames::new().remove(forget), shown),
        }
    }

    pub(super) fn sources(self) -> Result<()> {
        self.terminal.show(&self.store.run(ListSources::new())?, |sources| {
            if sources.is_empty() {
                return t("还没有学过任何东西。", "Nothing has been learned yet.").to_owned();
            }
            let heading = [
                Cell::text(""),
                Cell::number(t("消息", "messages")),
                Cell::text(t("始于", "since")),
                Cell::text(t("类型", "kind")),
                Cell::text(t("来源", "source")),
            ];
            let rows = sources.iter().map(|source| {
                let id = Cell::text(short_id(&source.id)).styled(ACCENT);
                [
                    id,
                    Cell::number(source.messages + source.edits),
                    Cell::text(words::date(source.first_learned_at)),
                    Cell::text(words::list(source.registers.iter().map(|&it| words::register(it)))),
                    Cell::text(
                        source
                            .voice
                            .iter()
                            .fold(source.name.clone(), |it, voice| format!("{it} → {voice}")),
                    ),
                ]
            });
            table(std::iter::once(heading.map(Cell::dim)).chain(rows))
        })
    }

    pub(super) fn unlearn(self, source: &str) -> Result<()> {
        // A path comes first: a folder named `2026` is no prefix of an id.
        let unlearned = match self.store.run(Unlearn::new(files::absolute(source.as_ref())?)) {
            Err(error) if error.code() == Code::SourceNotFound => {
                self.store.run(Unlearn::new(source))
            }
            by_path => by_path,
        }?;
        self.terminal.show(&unlearned, |&liltloom::Unlearned { messages, exemplars, .. }| {
            if messages == 0 && exemplars == 0 {
                return say!(
                    "已撤回，规则已重新得出。",
                    "Took it back, and derived the rules afresh."
                );
            }
            let (messages, exemplars) =
                (several(messages, "条消息", "message"), several(exemplars, "段片段", "excerpt"));
            say!(
                "已撤回 {messages}和 {exemplars}，规则已重新得出。",
                "Took back {messages} and {exemplars}, and derived the rules afresh."
            )
        })
    }
}

fn skipped_records(outcome: &Outcome) -> BTreeMap<&'static str, u64> {
    outcome.skipped.iter().map(|(skip, &count)| (skip.name(), count)).collect()
}

fn passed_over(outcome: &Outcome) -> String {
    outcome.lines(locale::current()).into_iter().map(|line| line + "\n").collect()
}

fn screened(messages: &[Screened], outcome: &Outcome) -> String {
    let rows = messages.iter().map(|message| {
        let text = if message.eligible { &message.own_text } else { &message.text };
        let start = liltloom_text::sentence::whole_graphemes(text, 60);
        let cell = Cell::text(format!(
            "{start}{}",
            if start.len() < text.trim_end().len() { "…" } else { "" }
        ));
        let reason = Cell::text(message.reason.label(locale::current()));
        if message.eligible { [reason.styled(ACCENT), cell] } else { [reason.dim(), cell.dim()] }
    });
    let (all, eligible) =
        (messages.len(), messages.iter().filter(|message| message.eligible).count());
    table(rows)
        + &passed_over(outcome)
        + &say!(
            "{all} 条里有 {eligible} 条可学。什么都没有保存。",
            "{eligible} of {all} can be learned from. Nothing was stored."
        )
}
