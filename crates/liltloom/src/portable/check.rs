//! Checking a whole export before any of it is applied.

use std::collections::{BTreeMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use liltloom_text::escape::mend_surrogates;
use liltloom_voice::{Count, Counter, Counts, EXTRACTOR_VERSION};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::{
    AggregateJson, BasisJson, ExportFile, NEWEST_VERSION, PRODUCTS, Sections, VariantJson,
};
use crate::MAX_INPUT_BYTES;
use crate::control::choices::{MAX_EXCERPT_CHARS, MAX_EXCERPTS};
use crate::error::{Result, check_length, check_range, name_holds_secret, refuse_secret, upgrade};
use crate::evidence::{Aggregate, Cell, Epoch};
use crate::style::rules::MAX_STATEMENT_CHARS;
use crate::style::{
    Basis, StoredDescription, StoredDismissal, StoredExemplar, StoredRule, Variant, description,
};
use crate::{Dismissal, Exemplar, Register, Rule, SelfDescription, json, workspace};

const MAX_RULES: usize = 100_000;
const MAX_ID_CHARS: usize = 512;
/// Larger numbers are cut down, not refused: one that was imported at the limit goes on rising, and
/// the store's next export must import too. This is the largest that every JSON reader keeps exactly.
const MAX_NUMBER: u64 = (1 << 53) - 1;
const MAX_COUNT: u64 = u32::MAX as u64;

/// An export that has passed every check, in the store's own terms.
pub(super) struct Checked {
    /// It is from before prompts were kept apart, and a habit was one rule.
    pub(super) is_mixed: bool,
    pub(super) rules: Vec<(String, StoredRule)>,
    pub(super) dismissals: Vec<(String, StoredDismissal)>,
    pub(super) exemplars: Vec<(String, StoredExemplar)>,
    pub(super) description: Option<StoredDescription>,
    pub(super) aggregates: Vec<(String, Aggregate)>,
    /// It is from before there were layers.
    pub(super) is_the_originals: bool,
    pub(super) erased: Vec<String>,
    pub(super) self_erased: Option<crate::engine::Millis>,
    /// Each layer checks its own as it merges them.
    pub(super) sections: Sections,
}

pub(crate) fn read(text: &str) -> Result<Box<RawValue>> {
    check_size(text)?;
    json::parse(&mend_surrogates(text.trim_start_matches('\u{FEFF}')))
        .map_err(|error| error.in_import("JSON"))
}

pub(super) fn check(text: &str) -> Result<Checked> {
    // A file's text, sent as a string so that a fault is reported at the file's own line.
    let file = text.starts_with('"').then(|| read(&json::parse::<String>(text)?)).transpose()?;
    let text = file.as_deref().map_or(text, RawValue::get);
    check_size(text)?;
    check_header(text)?;
    let mut file: ExportFile = json::parse(text).map_err(|error| error.in_import("JSON"))?;
    let sections = file.take_sections();
    let (mut bases, mut variants) =
        (file.bases.unwrap_or_default(), file.variants.unwrap_or_default());
    let is_mixed = file.schema_version < 3;
    Ok(Checked {
        is_mixed,
        is_the_originals: file.schema_version == 1,
        erased: file.erased,
        self_erased: file.self_erased_at.map(|at| at.timestamp_millis()),
        rules: each("preferences", file.preferences, MAX_RULES, |shown| {
            let basis = bases.remove(&shown.id).map(basis).transpose()?;
            let variants = variants.remove(&shown.id).unwrap_or_default();
            check_range("variants.length", variants.len(), 0..=Register::ALL.len() + 1)?;
            rule(shown, basis, variants.into_iter().map(variant).collect::<Result<_>>()?)
        })?,
        dismissals: each("dismissals", file.dismissals.unwrap_or_default(), MAX_RULES, dismissal)?,
        exemplars: each("exemplars", file.exemplars, MAX_EXCERPTS as usize, exemplar)?,
        description: file
            .self_description
            .map(self_description)
            .transpose()
            .map_err(|error| error.in_import("selfDescription"))?,
        aggregates: each("aggregates", file.aggregates.unwrap_or_default(), MAX_RULES, aggregate)?,
        sections,
    })
}

/// How many things a file holds.
pub(super) fn count(text: &str) -> Result<usize> {
    let file = check(text)?;
    let own = [
        file.rules.len(),
        file.dismissals.len(),
        file.exemplars.len(),
        file.aggregates.len(),
        file.description.iter().len(),
    ];
    Ok(own.into_iter().chain(file.sections.counts().into_values()).sum())
}

fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(refusal!(
            ResourceLimitReached,
            "导入文件超过了 256 MiB 的上限",
            "the import is over the limit of 256 MiB"
        ));
    }
    Ok(())
}

/// Comes first, since a newer version may have any shape.
fn check_header(text: &str) -> Result<()> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Header {
        schema_version: Option<u64>,
        product: Option<String>,
    }
    let header = match text.trim_start().starts_with('{') {
        true => json::parse(text).map_err(|error| error.in_import("JSON"))?,
        false => Header { schema_version: None, product: None },
    };
    let is_ours = header.product.is_some_and(|product| PRODUCTS.contains(&product.as_str()));
    match header.schema_version {
        Some(version) if version > u64::from(NEWEST_VERSION) => Err(upgrade(phrase!(
            "导出格式版本 {version}（schemaVersion）",
            "export format version {version} (schemaVersion)"
        ))),
        Some(1..) if is_ours => Ok(()),
        _ => Err(refusal!(InvalidInput,
            "这不是语织的导出文件：schemaVersion 应为 1、2 或 3，product 应为 liltloom",
            "this is not a Liltloom export: schemaVersion must be 1, 2 or 3, and product liltloom";
            "要学习其中的文字，请用 `liltloom learn`", "To learn from the text in a file, use `liltloom learn`")),
    }
}

/// Checks a list whose items have ids, and names the place of the first that is wrong.
fn each<T, U>(
    list: &str,
    items: Vec<T>,
    most: usize,
    mut check: impl FnMut(T) -> Result<(String, U)>,
) -> Result<Vec<(String, U)>> {
    check_range("length", items.len(), 0..=most).map_err(|error| error.in_import(list))?;
    let mut ids = HashSet::new();
    let mut checked = |item| {
        let (id, stored) = check(item)?;
        check_length("id", &id, MAX_ID_CHARS)?;
        // A record's subject is all that ties it to its history.
        if id == description::SUBJECT || !ids.insert(id.clone()) {
            return Err(refusal!(InvalidInput, "这个 id 已被占用", "its id is already taken"));
        }
        Ok((id, stored))
    };
    items
        .into_iter()
        .enumerate()
        .map(|(index, item)| {
            checked(item).map_err(|error| error.in_import(&format!("{list}[{index}]")))
        })
        .collect()
}

fn rule(shown: Rule, basis: Option<Basis>, variants: Vec<Variant>) -> Result<(String, StoredRule)> {
    check_length("statement", &shown.statement, MAX_STATEMENT_CHARS)?;
    check_length("featureKey", &shown.feature_key, MAX_ID_CHARS)?;
    check_range("revision", shown.revision, 1..=u64::MAX)?;
    check_range("evidenceCount", shown.evidence_count, 1..=u64::MAX)?;
    check_range("confidence", shown.confidence, 0.0..=1.0)?;
    let mut stored = StoredRule {
        revision: shown.revision.min(MAX_NUMBER),
        workspace: workspace::checked(shown.profile_scope.workspace())?,
        register: shown.register,
        key: shown.feature_key,
        category: shown.category,
        statement: shown.statement,
        source: shown.source_class,
        confidence: shown.confidence,
        evidence: shown.evidence_count.min(MAX_NUMBER),
        status: shown.status,
        locked: shown.locked,
        first_seen: shown.first_seen_at.timestamp_millis(),
        last_seen: shown.last_seen_at.timestamp_millis(),
        touched: false,
        basis: None,
        variants,
    };
    stored.touched = !stored.follows_evidence();
    stored.basis = basis.filter(|_| stored.is_observed());
    // A wording that is not its habit's own was edited in the file, and learning must leave it alone.
    if stored.variants.first().is_some_and(|lead| lead.statement != stored.statement) {
        stored = stored.reworded(stored.statement.clone());
    }
    Ok((shown.id, stored))
}

fn variant(shown: VariantJson) -> Result<Variant> {
    check_length("statement", &shown.statement, MAX_STATEMENT_CHARS)?;
    check_range("confidence", shown.confidence, 0.0..=1.0)?;
    Ok(Variant {
        register: shown.register,
        category: shown.category,
        statement: shown.statement,
        source: shown.source_class,
        confidence: shown.confidence,
        evidence: shown.evidence_count.clamp(1, MAX_NUMBER),
        basis: shown.basis.map(basis).transpose()?,
    })
}

fn basis(shown: BasisJson) -> Result<Basis> {
    check_range("salience", shown.salience, 0.0..=1.0)?;
    check_range("claims.length", shown.claims.len(), 0..=100)?;
    let claims = shown.claims.iter().map(|(name, rate)| Ok((counter(name)?.0, *rate)));
    Ok(Basis { salience: shown.salience, claims: claims.collect::<Result<_>>()? })
}

fn dismissal(shown: Dismissal) -> Result<(String, StoredDismissal)> {
    check_length("featureKey", &shown.feature_key, MAX_ID_CHARS)?;
    let (workspace, deleted) =
        (workspace::checked(shown.profile_scope.workspace())?, shown.deleted_at.timestamp_millis());
    Ok((
        shown.id,
        StoredDismissal { workspace, register: shown.register, key: shown.feature_key, deleted },
    ))
}

fn exemplar(shown: Exemplar) -> Result<(String, StoredExemplar)> {
    // The original may have cut its last character in half.
    let text = shown.text.trim_end_matches('\u{FFFD}');
    check_length("text", text, MAX_EXCERPT_CHARS as usize)?;
    check_range(
        "sourceFingerprint.length",
        shown.source_fingerprint.chars().count(),
        16..=MAX_ID_CHARS,
    )?;
    check_range("revision", shown.revision, 1..=u64::MAX)?;
    check_range("consentVersion", shown.consent_version, 1..=u32::MAX)?;
    check_range("classificationConfidence", shown.classification_confidence, 0.0..=1.0)?;
    check_range("quality", shown.quality, 0.0..=1.0)?;
    let stored = StoredExemplar {
        revision: shown.revision.min(MAX_NUMBER),
        workspace: workspace::checked(shown.profile_scope.workspace())?,
        register: shown.register,
        text: text.to_owned(),
        kind: shown.source_kind,
        fingerprint: shown.source_fingerprint,
        certainty: shown.classification_confidence,
        redactions: shown.redaction_count,
        quality: shown.quality,
        status: shown.status,
        locked: shown.locked,
        consent: shown.consent_version,
        created: shown.created_at.timestamp_millis(),
        expires: shown.expires_at.map(|expires| expires.timestamp_millis()),
        source: None,
    };
    Ok((shown.id, stored))
}

fn self_description(shown: SelfDescription) -> Result<StoredDescription> {
    check_length("text", &shown.text, description::MAX_SELF_CHARS)?;
    check_range("revision", shown.revision, 1..=u64::MAX)?;
    let (created, updated) =
        (shown.created_at.timestamp_millis(), shown.updated_at.timestamp_millis());
    Ok(StoredDescription {
        revision: shown.revision.min(MAX_NUMBER),
        text: shown.text,
        created,
        updated,
    })
}

fn aggregate(mut shown: AggregateJson) -> Result<(String, Aggregate)> {
    check_range("extractorVersion", shown.extractor_version, 0..=EXTRACTOR_VERSION)?;
    check_range("tallies.length", shown.tallies.len(), 0..=MAX_RULES)?;
    for (name, count) in &mut shown.tallies {
        check_length("tallies", name, MAX_ID_CHARS)?;
        refuse_secret(name_holds_secret(name))?;
        *count = MAX_COUNT.min(*count);
    }
    let mut cells: BTreeMap<Cell, Vec<Epoch>> = BTreeMap::new();
    for epoch in shown.epochs {
        let entries = epoch.counts.iter().map(|(name, &(seen, messages))| {
            let [seen, messages] = [seen, messages].map(|count| count.min(MAX_COUNT));
            let documents = epoch.documents.get(name).map_or(messages, |&it| it.min(messages));
            Ok(Count { counter: counter(name)?, seen, messages, documents })
        });
        let counts = Counts::from_entries(entries.collect::<Result<_>>()?);
        let cell = Cell {
            workspace: workspace::checked(epoch.workspace.as_deref())?,
            register: epoch.register,
            writing: epoch.writing,
            machine_like: epoch.machine_like,
        };
        let last_day = epoch.until.to_epoch_days();
        let first_day = epoch.since.map_or(last_day, |since| since.to_epoch_days().min(last_day));
        let days = epoch.days.unwrap_or(1).clamp(1, last_day.abs_diff(first_day) + 1);
        cells.entry(cell).or_default().push(Epoch { first_day, last_day, days, counts });
    }
    cells.values_mut().for_each(|epochs| epochs.sort_by_key(Epoch::age_order));
    let markers = BASE64_STANDARD.decode(&shown.markers).ok().filter(|it| it.len() % 8 == 0);
    let name = shown.name.unwrap_or("import".to_owned());
    check_length("name", &name, workspace::MAX_CHARS)?;
    Ok((
        shown.origin,
        Aggregate {
            imported: true,
            name,
            markers: markers.ok_or_else(|| {
                refusal!(InvalidInput, "markers 不完整", "its markers are malformed")
            })?,
            marker_key: shown.marker_key,
            extractor: shown.extractor_version,
            cells,
            tallies: shown.tallies,
            ..Aggregate::default()
        },
    ))
}

fn counter(name: &str) -> Result<Counter> {
    Counter::named(name).or_else(|| name.parse().ok().map(Counter)).ok_or_else(|| {
        refusal!(
            InvalidInput,
            "不认识计数项 {name:.40}，它可能来自更新的版本",
            "the counter {name:.40} is unknown, and may be from a newer release"
        )
    })
}
