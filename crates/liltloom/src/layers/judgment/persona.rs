//! `PERSONA_CONTEXT.md`: the user's identity, rules and record, as instructions to any model.

use liltloom_sense::search::Query;

use super::ops::{CompilePersona, KeepPersona};
use super::wishes;
use super::{Judgments, portrait};
use crate::PERSONA_FILE;
use crate::control::PacketSpec;
use crate::control::{Control, ControlEvent, PersonaFile};
use crate::engine::{Actor, Profile, Transaction};
use crate::error::{Result, checked_option};
use crate::framing::{self, one_line};
use crate::packet::rules_in_force;
use crate::style::{Applied, Style};
use crate::{Feature, Locale, Mode, PersonaMode, PersonaText, Store, Writing};

/// For identity and rules together, which leaves a lean file at about 1,900.
const OWN_CHARS: usize = 1500;
const IDENTITY_CHARS: usize = 700;
const PORTRAIT_CHARS: usize = 3000;
const CARD_TOKENS: usize = 200;

pub(crate) fn compile(store: &Store, request: CompilePersona) -> Result<PersonaText> {
    let form = checked(request)?;
    store.read(|profile| {
        profile.control().check_on(Feature::Judgment)?;
        Ok(PersonaText { text: text(profile, &form, store.locale()) })
    })
}

pub(crate) fn keep(store: &Store, request: KeepPersona) -> Result<PersonaText> {
    let form = request.persona.map(checked).transpose()?;
    store.write(|transaction| {
        form.as_ref().map(|_| transaction.control().check_on(Feature::Judgment)).transpose()?;
        transaction.emit(Actor::User, "", ControlEvent::PersonaFileSet(form));
        let text = due(transaction);
        transaction.derive(PERSONA_FILE, text.clone());
        Ok(PersonaText { text: text.unwrap_or_default() })
    })
}

/// So that what is deleted leaves the file in the same commit.
pub(crate) fn refresh(transaction: &mut Transaction<'_>) {
    let is_stale = transaction.control().persona_file.is_some()
        && (transaction.has_changed::<Style>()
            || transaction.has_changed::<Judgments>()
            || transaction.is_atomic() && transaction.has_changed::<Control>());
    if is_stale {
        transaction.derive(PERSONA_FILE, due(transaction));
    }
}

fn due(profile: &Profile) -> Option<String> {
    let form = profile
        .control()
        .persona_file
        .as_ref()
        .filter(|_| profile.control().is_on(Feature::Judgment));
    form.map(|form| text(profile, form, Locale::default()))
}

fn checked(request: CompilePersona) -> Result<PersonaFile> {
    Ok(PersonaFile {
        mode: request.mode.unwrap_or_default(),
        topic: checked_option("topic", request.topic.as_deref(), 200)?,
        with_style: request.with_style == Some(true),
    })
}

fn text(profile: &Profile, form: &PersonaFile, locale: Locale) -> String {
    let who = &profile.judgments().identity;
    let writing =
        who.role.iter().chain(&who.goals).chain(&who.constraints).find_map(|it| Writing::of(it));
    let writing = writing
        .or(profile.style().known_writing())
        .unwrap_or(locale.pick([Writing::Zh, Writing::En]));
    let topic = form.topic.as_deref().map(Query::new);

    let role = who.role.iter().map(|it| phrase!("把我当作：{it}", "Treat me as: {it}"));
    let goals = who.goals.iter().map(|it| phrase!("服务于这个目标：{it}", "Serve this goal: {it}"));
    let limits = who
        .constraints
        .iter()
        .map(|it| phrase!("守住这条约束：{it}", "Keep within this constraint: {it}"));
    let identity =
        within(role.chain(limits).chain(goals).map(|it| writing.pick(it)), IDENTITY_CHARS);

    let mut rules = rules_in_force(profile.style(), &PacketSpec::new(None), writing);
    rules.retain(|_| profile.control().choices.mode != Mode::Disabled);
    let (learned, mut own): (Vec<Applied<'_>>, Vec<Applied<'_>>) =
        rules.iter().partition(|it| it.basis().is_some());
    let times = |id: &str| wishes::said(profile, id).len();
    own.sort_by_cached_key(|Applied { id, rule, .. }| {
        (topic.as_ref().is_some_and(|it| !it.touches(&rule.statement)), times(id) < 2)
    });
    let own = own.iter().map(|&Applied { id, rule, .. }| {
        let (statement, times) = (&rule.statement, times(id));
        writing.pick(match times {
            _ if wishes::is_not_followed(profile, id) => phrase!(
                "必须（说过 {times} 次，仍没做到）：{statement}",
                "Must (said {times} times, and still not followed): {statement}"
            ),
            2.. => phrase!(
                "必须（说过 {times} 次）：{statement}",
                "Must (said {times} times): {statement}"
            ),
            _ => phrase!("{statement}", "{statement}"),
        })
    });
    let own = within(own, OWN_CHARS - identity.chars().count());

    let card = learned.iter().filter(|_| form.with_style).map(|it| it.statement().to_owned());
    let card = framing::lines(card, CARD_TOKENS, usize::MAX).concat();
    let has_record = form.mode == PersonaMode::Full || topic.is_some();
    let record =
        if has_record { portrait::adopted(profile, topic.as_ref(), writing) } else { Vec::new() };
    let check = writing.pick([
        "- 逐条对照上面的规则，违反的先改再答。\n- 我下判断时，问清依据，以及何时能见分晓。\n- 当前任务、事实和安全优先于这份文件。\n",
        "- Hold the answer against each rule above, and mend it first.\n- When I make a judgment, ask what it rests on and when we will know.\n- Put the task, the truth and safety before this file.\n",
    ]);
    let sections = [
        (["身份", "Identity"], identity),
        (["规则", "Rules"], own),
        (["替我写东西时", "When you write as me"], card),
        (["我的判断", "My judgment"], within(record.into_iter(), PORTRAIT_CHARS)),
        (["回答前自查", "Before you answer"], check.to_owned()),
    ];
    let sections = sections.iter().filter(|(_, lines)| !lines.is_empty());
    let title = writing.pick(["# 怎样和我共事\n", "# How to work with me\n"]).to_owned();
    sections.fold(title, |text, (heading, lines)| {
        format!("{text}\n## {}\n{lines}", writing.pick(*heading))
    })
}

/// The lines that fit, as a list. A host would read `@path` as an import, and the text must stay text.
fn within(lines: impl Iterator<Item = String>, mut room: usize) -> String {
    let lines = lines.map(|line| format!("- {}\n", one_line(&line).replace('@', "＠")));
    lines
        .filter(|line| room.checked_sub(line.chars().count()).map(|left| room = left).is_some())
        .collect()
}
