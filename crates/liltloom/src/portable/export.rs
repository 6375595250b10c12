//! Writing the profile as JSON. The store stays as it is.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use chrono::NaiveDate;
use liltloom_voice::Counter;
use serde::Serialize;
use serde_json::ser::{Formatter, PrettyFormatter};
use serde_json::value::to_raw_value;

use super::file::{AggregateJson, BasisJson, EpochJson, ExportFile, NEWEST_VERSION, VariantJson};

use crate::engine::{Profile, time};
use crate::error::{Result, check_range};
use crate::evidence::{Aggregate, Tallied};
use crate::requests::ExportData;
use crate::style::infer::learned_id;
use crate::style::{Basis, StoredRule, Variant};
use crate::{Exemplar, Export, Register, Store, json};

pub(crate) fn export(store: &Store, request: ExportData) -> Result<Export> {
    let version = request.format_version.unwrap_or(NEWEST_VERSION);
    check_range("formatVersion", version, 1..=NEWEST_VERSION)?;
    crate::journals::check_all_known(store)?;
    store.read(|profile| Ok(of(profile, version)))
}

pub(crate) fn of(profile: &Profile, version: u32) -> Export {
    let (style, is_ours) = (profile.style(), version >= 2);
    let has_kinds = version >= 3;
    let rules: Vec<(String, StoredRule)> = match has_kinds {
        true => style.all_rules().map(|(id, rule)| (id.clone(), rule.clone())).collect(),
        false => style
            .all_rules()
            .flat_map(one_for_each_register)
            .collect::<BTreeMap<_, _>>()
            .into_iter()
            .collect(),
    };
    let bases =
        rules.iter().filter_map(|(id, rule)| Some((id.clone(), basis(rule.basis.as_ref()?))));
    let variants = rules.iter().filter(|(_, rule)| !rule.variants.is_empty());
    let variants =
        variants.map(|(id, rule)| (id.clone(), rule.variants.iter().map(variant).collect()));
    let aggregates = profile
        .evidence()
        .sources
        .iter()
        .map(|source| aggregate(source, has_kinds))
        .filter(|aggregate| aggregate.revision > 0);
    let mut file = ExportFile {
        preferences: rules.iter().map(|(id, rule)| rule.shown(id)).collect(),
        exemplars: style
            .live_exemplars(profile.now)
            .map(|(id, exemplar)| Exemplar {
                register: known_to(has_kinds, exemplar.register),
                ..exemplar.shown(id)
            })
            .collect(),
        self_description: style.description.as_ref().map(|description| description.shown()),
        dismissals: is_ours
            .then(|| style.dismissals.iter().map(|(id, dismissal)| dismissal.shown(id)).collect()),
        bases: is_ours.then(|| bases.collect()),
        variants: has_kinds.then(|| variants.collect()),
        aggregates: is_ours.then(|| aggregates.collect()),
        ..ExportFile::empty(version, time(profile.now))
    };
    is_ours.then(|| file.add_sections(profile));
    if has_kinds {
        file.erased = crate::replica::all().flat_map(|(_, it)| it.erased(profile)).collect();
        file.self_erased_at = style.self_erased.map(time);
    }
    Export(to_raw_value(&file).expect("an export has only string keys"))
}

/// Before version 3 there were no prompts.
fn known_to(has_kinds: bool, register: Register) -> Register {
    if has_kinds || register != Register::Prompt { register } else { Register::Default }
}

/// As versions 1 and 2 hold a habit. Of one that only prompts show, they get what carries over.
fn one_for_each_register((id, rule): (&String, &StoredRule)) -> Vec<(String, StoredRule)> {
    if rule.variants.is_empty() || !rule.is_observed() {
        return vec![(
            id.clone(),
            StoredRule { register: known_to(false, rule.register), ..rule.clone() },
        )];
    }
    let general = rule.variant(Some(Register::Default)).or(rule.variant(None));
    let general = general.or(rule.variants.first().filter(|_| !rule.follows_evidence()));
    let others = rule
        .variants
        .iter()
        .filter(|it| !matches!(it.register, None | Some(Register::Default | Register::Prompt)));
    let twins = general.into_iter().chain(others).map(|variant| rule.reading_as(variant));
    twins
        .map(|twin| (learned_id(twin.workspace.as_deref(), twin.register, &twin.key), twin))
        .collect()
}

fn variant(variant: &Variant) -> VariantJson {
    VariantJson {
        register: variant.register,
        category: variant.category,
        statement: variant.statement.clone(),
        source_class: variant.source,
        confidence: variant.confidence,
        evidence_count: variant.evidence,
        basis: variant.basis.as_ref().map(basis),
    }
}

fn basis(basis: &Basis) -> BasisJson {
    BasisJson {
        salience: basis.salience,
        claims: basis.claims.iter().map(|&(id, rate)| (counter_name(Counter(id)), rate)).collect(),
    }
}

fn aggregate((origin, source): (&String, &Aggregate), has_kinds: bool) -> AggregateJson {
    let epochs = source.cells.iter().flat_map(|(cell, epochs)| {
        epochs.iter().zip(1..).map(move |(epoch, nth)| EpochJson {
            workspace: cell.workspace.clone(),
            register: known_to(has_kinds, cell.register),
            writing: cell.writing,
            until: NaiveDate::from_epoch_days(epoch.last_day).unwrap_or_default(),
            since: NaiveDate::from_epoch_days(epoch.first_day).filter(|_| has_kinds),
            days: has_kinds.then_some(epoch.days),
            machine_like: has_kinds && cell.machine_like,
            arrival: (!has_kinds).then_some(nth),
            documents: epoch
                .counts
                .entries()
                .iter()
                .filter(|count| has_kinds && count.documents != count.messages)
                .map(|count| (counter_name(count.counter), count.documents))
                .collect(),
            counts: epoch
                .counts
                .entries()
                .iter()
                .map(|count| (counter_name(count.counter), (count.seen, count.messages)))
                .collect(),
        })
    });
    AggregateJson {
        origin: origin.clone(),
        revision: source.revision(),
        extractor_version: source.extractor,
        name: has_kinds.then(|| source.name.clone()),
        markers: if has_kinds { BASE64_STANDARD.encode(&source.markers) } else { String::new() },
        marker_key: source.marker_key.filter(|_| has_kinds),
        epochs: epochs.collect(),
        tallies: source
            .tallies
            .clone()
            .into_iter()
            .filter(|(name, _)| Tallied::is_portable(name))
            .collect(),
    }
}

/// A counter that a later release added goes by its number, so that it is not dropped.
fn counter_name(counter: Counter) -> String {
    counter.name().unwrap_or_else(|| counter.0.to_string())
}

pub(crate) fn pretty(export: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let formatter = Readable { pretty: PrettyFormatter::new(), depth: 0, is_counting: false };
    json::parse::<ExportFile>(export)?
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))
        .expect("an export has only string keys");
    Ok(String::from_utf8(bytes).expect("JSON is UTF-8"))
}

/// Indents what people edit, and keeps each epoch's counts on one line.
struct Readable {
    pretty: PrettyFormatter<'static>,
    depth: usize,
    /// Inside the aggregates or a voice pack's counts, which no one edits by hand.
    is_counting: bool,
}

/// Lets the indenting formatter handle a call, unless it lies deeper than anything editable.
macro_rules! unless_deep {
    ($($method:ident($($first:ident)?) $before:literal $after:literal;)*) => {$(
        fn $method<W: io::Write + ?Sized>(&mut self, writer: &mut W $(, $first: bool)?) -> io::Result<()> {
            self.depth += $before;
            let written = match self.depth > 4 && self.is_counting {
                true => serde_json::ser::CompactFormatter.$method(writer $(, $first)?),
                false => self.pretty.$method(writer $(, $first)?),
            };
            self.depth -= $after;
            written
        }
    )*};
}

impl Formatter for Readable {
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.depth <= 2 {
            self.is_counting = ["aggregates", "bases", "variants", "voices"].contains(&text)
                || self.depth == 2 && self.is_counting;
        }
        writer.write_all(text.as_bytes())
    }

    unless_deep! {
        begin_array() 1 0; begin_array_value(first) 0 0; end_array_value() 0 0; end_array() 0 1;
        begin_object() 1 0; begin_object_key(first) 0 0; begin_object_value() 0 0;
        end_object_value() 0 0; end_object() 0 1;
    }
}
