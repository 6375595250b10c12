//! Seeded commands on a simulated disk, each interrupted at every call that changes the disk, and
//! held against a plain model.

use std::collections::BTreeMap;
use std::sync::Arc;

use liltloom::ops::*;
use liltloom::{Entry, Options, Result, SourceClass, Store};
use liltloom::{Export, Feature, ImportMode};
use liltloom_journal::disk::{Chance, Simulated, SyncClass};

use crate::common::chatty;

const LAYERS: [Feature; 4] =
    [Feature::Memory, Feature::Judgment, Feature::Context, Feature::Companion];
const CRASHES: usize = 8000;
const STEPS: usize = 20;
const IMPORTED_RULE: &str = "导入的规则";
const IMPORTED_MESSAGES: u64 = 2;

#[derive(Debug, Clone, Default, PartialEq)]
struct Model {
    /// The user's rules, and whether each is locked.
    rules: BTreeMap<String, bool>,
    description: Option<String>,
    messages: u64,
    /// What the opt-in layers hold, each with its layer.
    kept: BTreeMap<String, Feature>,
}

#[derive(Debug)]
enum Command {
    Add(String),
    Unlock(String),
    Delete(String),
    Describe(Option<String>),
    Learn(usize),
    Import(ImportMode),
    Keep(Feature, String),
    Forget(Feature, String),
    Compact,
    Clear,
}

impl Command {
    fn choose(step: usize, model: &Model, chance: &mut Chance) -> Self {
        let rule = model.rules.keys().find(|rule| *rule != IMPORTED_RULE).cloned();
        let layer = LAYERS[chance.below(4)];
        let kept = model.kept.iter().nth(chance.below(model.kept.len().max(1)));
        match (chance.below(22), rule) {
            (14..=16, _) if let Some((text, &layer)) = kept => Self::Forget(layer, text.clone()),
            (14.., _) => Self::Keep(layer, format!("第{step}件留下的事")),
            (0, Some(rule)) => Self::Unlock(rule),
            (1 | 2, Some(rule)) => Self::Delete(rule),
            (3 | 4, _) => Self::Describe(Some(format!("第{step}份自述"))),
            (5, _) if model.description.is_some() => Self::Describe(None),
            (6, _) => Self::Learn(step),
            (7, _) if !model.rules.contains_key(IMPORTED_RULE) => Self::Import(ImportMode::Merge),
            (8, _) => Self::Import(ImportMode::Replace),
            (9, _) => Self::Compact,
            (10, _) => Self::Clear,
            _ => Self::Add(format!("第{step}条规则")),
        }
    }

    fn run(&self, disk: &Simulated, export: &Export) -> Result<()> {
        let store = open(disk);
        let id = |statement: &str| -> Result<String> {
            let mut rules = store.run(ListRules::new())?.into_iter();
            Ok(rules.find(|rule| rule.statement == statement).map(|it| it.id).unwrap_or_default())
        };
        match self {
            Self::Add(rule) => store.run(AddRule::new(rule)).map(drop),
            Self::Unlock(rule) => store.run(SetRuleState::new(id(rule)?).locked(false)).map(drop),
            Self::Delete(rule) => store.run(DeleteRule::new(id(rule)?)).map(drop),
            Self::Describe(Some(text)) => store.run(UpdateSelf::new(text)).map(drop),
            Self::Describe(None) => store.run(DeleteSelf::new()).map(drop),
            Self::Learn(step) => {
                let mut learner = store.learner();
                (0..2).try_for_each(|nth| learner.push(Message::new(chatty(2 * step + nth))))?;
                learner.finish().map(drop)
            }
            Self::Import(mode) => store.run(ImportData::new(export.clone()).mode(*mode)).map(drop),
            Self::Keep(Feature::Memory, text) => store.run(AddNote::new(text)).map(drop),
            Self::Keep(Feature::Judgment, text) => store.run(AddJudgment::new(text)).map(drop),
            Self::Keep(Feature::Companion, text) => store.run(AddFollowup::new(text)).map(drop),
            Self::Keep(_, text) => {
                let messages = vec![Entry::new("user", "很长".repeat(20)); 4];
                store.run(Compress::new("one", text, messages)).map(drop)
            }
            Self::Forget(layer, text) => {
                let id = kept_in(&store)?
                    .into_iter()
                    .find(|it| it.0 == *text)
                    .map(|it| it.2)
                    .unwrap_or_default();
                match layer {
                    Feature::Memory => store.run(ForgetNote::new(id)),
                    Feature::Judgment => store.run(DeleteJudgment::new(id)),
                    Feature::Companion => store.run(DeleteFollowup::new(id)),
                    _ => store.run(DeleteBlock::new(id)),
                }
                .map(drop)
            }
            Self::Compact => store.run(CompactData::new()).map(drop),
            Self::Clear => store.run(ClearData::new("DELETE")).map(drop),
        }
    }
}

impl Model {
    fn after(&self, command: &Command) -> Self {
        let restarts = matches!(command, Command::Clear | Command::Import(ImportMode::Replace));
        let mut model = if restarts { Self::default() } else { self.clone() };
        match command {
            Command::Add(rule) => model.rules.extend([(rule.clone(), true)]),
            Command::Unlock(rule) => model.rules.extend([(rule.clone(), false)]),
            Command::Delete(rule) => model.rules.retain(|other, _| other != rule),
            Command::Describe(text) => model.description = text.clone(),
            Command::Learn(_) => model.messages += 2,
            Command::Import(_) => {
                model.rules.insert(IMPORTED_RULE.to_owned(), true);
                model.messages += IMPORTED_MESSAGES;
            }
            Command::Keep(layer, text) => model.kept.extend([(text.clone(), *layer)]),
            Command::Forget(_, text) => model.kept.retain(|other, _| other != text),
            Command::Compact | Command::Clear => {}
        }
        model
    }

    fn of(store: &Store) -> Result<Self> {
        let own = store.run(ListRules::new())?.into_iter();
        let own = own.filter(|rule| rule.source_class == SourceClass::UserExplicit);
        Ok(Self {
            rules: own.map(|rule| (rule.statement, rule.locked)).collect(),
            description: store.run(ReadSelf::new())?.map(|it| it.text),
            messages: store.run(ReadStatus::new())?.observed_messages,
            kept: kept_in(store)?.into_iter().map(|(text, layer, _)| (text, layer)).collect(),
        })
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.rules.keys().chain(&self.description).chain(self.kept.keys())
    }
}

/// Each text, with its layer and its id.
fn kept_in(store: &Store) -> Result<Vec<(String, Feature, String)>> {
    let notes =
        store.run(ListNotes::new())?.notes.into_iter().map(|it| (it.text, Feature::Memory, it.id));
    let judgments =
        store.run(ListJudgments::new())?.into_iter().map(|it| (it.quote, Feature::Judgment, it.id));
    let blocks = store
        .run(ReadContext::new())?
        .blocks
        .into_iter()
        .map(|it| (it.summary.unwrap(), Feature::Context, it.id));
    let followups = store
        .run(ListFollowups::new())?
        .followups
        .into_iter()
        .map(|it| (it.text, Feature::Companion, it.id));
    Ok(notes.chain(judgments).chain(blocks).chain(followups).collect())
}

fn open(disk: &Simulated) -> Store {
    Store::on(Arc::new(disk.clone()), Options::default())
}

/// Cuts the power, and checks that the store is in an allowed state and holds no other text.
fn check(disk: &Simulated, allowed: &[&Model], ever: &[String]) -> std::result::Result<(), String> {
    disk.power_cut();
    let seen = Model::of(&open(disk)).map_err(|error| error.to_string())?;
    if !allowed.contains(&&seen) {
        return Err(format!("found {seen:?}, expected one of {allowed:?}"));
    }
    let mut erased = ever.iter().filter(|text| seen.texts().all(|kept| kept != *text));
    erased.try_for_each(|text| match disk.files_holding(text).as_slice() {
        [] => Ok(()),
        files => Err(format!("{text} was erased, but is in {files:?}")),
    })
}

/// The number of crashes survived.
fn play(seed: u64, ignored: Option<SyncClass>) -> std::result::Result<usize, String> {
    let other = Store::in_memory(Options::default());
    other.run(AddRule::new(IMPORTED_RULE)).unwrap();
    (0..IMPORTED_MESSAGES)
        .for_each(|nth| drop(other.run(Message::new(chatty(300 + nth as usize)))));
    let export = other.run(ExportData::new()).unwrap();

    let (disk, mut chance) = (Simulated::new(seed), Chance::new(seed));
    LAYERS.iter().for_each(|&layer| _ = open(&disk).run(TurnOn::new(layer, 1_u32)).unwrap());
    // The persona's file holds the rules too, and must lose them as surely.
    open(&disk).run(KeepPersona::new().persona(CompilePersona::new())).unwrap();
    ignored.inspect(|&class| disk.ignore_syncs(class));
    let (mut model, mut ever, mut crashes) = (Model::default(), Vec::new(), 0);
    for step in 0..STEPS {
        let command = Command::choose(step, &model, &mut chance);
        let (after, place) =
            (model.after(&command), |why| format!("seed {seed}, {command:?}: {why}"));
        for point in disk.crash_points(|trial| drop(command.run(trial, &export))) {
            let trial = disk.fork(chance.below(usize::MAX) as u64);
            trial.crash_at(point);
            let is_acknowledged = command.run(&trial, &export).is_ok();
            // An import that never happened may leave its text in a torn tail, which is no erasure.
            let ever = Vec::from_iter(
                ever.iter().filter(|it| after.texts().all(|new| new != *it)).cloned(),
            );
            check(&trial, &[&after, if is_acknowledged { &after } else { &model }], &ever)
                .map_err(place)?;
            crashes += 1;
        }
        command.run(&disk, &export).map_err(|error| place(error.to_string()))?;
        ever.extend(Vec::from_iter(after.texts().filter(|text| !ever.contains(text)).cloned()));
        check(&disk.fork(step as u64), &[&after], &ever).map_err(place)?;
        model = after;
    }
    Ok(crashes)
}

#[test]
fn no_crash_loses_or_halves_a_command_or_brings_erased_text_back() {
    let (mut crashes, mut seeds) = (0, 0..);
    while crashes < CRASHES {
        crashes += play(seeds.next().unwrap(), None).unwrap_or_else(|why| panic!("{why}"));
    }
    println!("{crashes} crashes in {} scripts", seeds.start);
}

#[test]
fn the_test_fails_without_any_one_kind_of_sync() {
    for class in [SyncClass::Append, SyncClass::Generation, SyncClass::Manifest, SyncClass::Names] {
        assert!((0..3).any(|seed| play(seed, Some(class)).is_err()), "{class:?}");
    }
}
