//! The export file. Version 1 is the original's; later ones add to it.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Profile, Transaction};
use crate::error::Result;
use crate::layer::section;
use crate::{
    Category, Dismissal, Exemplar, Imported, Register, Rule, SelfDescription, SourceClass, Time,
    Writing,
};

pub(super) const NEWEST_VERSION: u32 = 3;
pub(super) const PRODUCTS: [&str; 3] = ["liltloom", "dsh-liltloom", "dsh-style-memory"];

macro_rules! export_file {
    ($($layer:ident)*) => {
/// All that a store knows about its user. It holds no setting, consent or session id.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "Export")]
pub(crate) struct ExportFile {
    /// 1, 2 or 3.
    pub(super) schema_version: u32,
    /// `liltloom`; or in version 1, `dsh-liltloom` or `dsh-style-memory`.
    pub(super) product: String,
    pub(super) exported_at: Time,
    pub(super) preferences: Vec<Rule>,
    pub(super) exemplars: Vec<Exemplar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) self_description: Option<SelfDescription>,
    /// Since version 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dismissals: Option<Vec<Dismissal>>,
    /// Since version 2: what each learned rule asserts, by its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bases: Option<BTreeMap<String, BasisJson>>,
    /// Since version 3: how each learned habit reads in the kinds of text where it holds, by its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) variants: Option<BTreeMap<String, Vec<VariantJson>>>,
    /// Since version 2: the counts, one entry for each source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) aggregates: Option<Vec<AggregateJson>>,
            /// Since version 3: the kind and id of each thing that the user deleted.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub(super) erased: Vec<String>,
            /// Since version 3: when the self description was deleted.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(super) self_erased_at: Option<Time>,
    $(
        /// Since version 2, and only if that layer holds anything.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(super) $layer: Option<crate::layers::$layer::Exported>,
    )*
}

/// The layers' parts of a file.
#[derive(Default)]
pub(super) struct Sections {
    $($layer: Option<crate::layers::$layer::Exported>,)*
}

impl Sections {
            /// How many things each layer has in it.
            pub(super) fn counts(&self) -> BTreeMap<crate::Feature, usize> {
                [$(self.$layer.as_ref().map(section::counted),)*].into_iter().flatten().collect()
            }

    pub(super) fn import(self, transaction: &mut Transaction<'_>, report: &mut Imported) -> Result<()> {
        $(section::import(self.$layer, transaction, report)?;)*
        Ok(())
    }
}

impl ExportFile {
    pub(super) fn empty(schema_version: u32, exported_at: Time) -> Self {
        let (preferences, exemplars, self_description, dismissals, bases, variants, aggregates) = Default::default();
        let product = PRODUCTS[0].to_owned();
        Self { schema_version, product, exported_at, preferences, exemplars, self_description, dismissals, bases, variants, aggregates, erased: Vec::new(), self_erased_at: None, $($layer: None,)* }
    }

    pub(super) fn add_sections(&mut self, profile: &Profile) {
        $(self.$layer = section::exported(profile);)*
    }

    pub(super) fn take_sections(&mut self) -> Sections {
        Sections { $($layer: self.$layer.take(),)* }
    }
}
    };
}

with_layers!(export_file);

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Basis")]
pub(super) struct BasisJson {
    /// How telling the habit is, from 0 to 1.
    pub(super) salience: f64,
    /// Counters, each with its rate per million.
    pub(super) claims: Vec<(String, u32)>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "Variant")]
pub(super) struct VariantJson {
    /// Null for the part that carries over to kinds of text with little evidence.
    pub(super) register: Option<Register>,
    pub(super) category: Category,
    pub(super) statement: String,
    pub(super) source_class: SourceClass,
    pub(super) confidence: f64,
    pub(super) evidence_count: u64,
    pub(super) basis: Option<BasisJson>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "Aggregate")]
pub(super) struct AggregateJson {
    /// Of two aggregates with one origin, the higher revision takes the other's place.
    pub(super) origin: String,
    /// Its number of messages and edits.
    pub(super) revision: u64,
    pub(super) extractor_version: u16,
    /// Since version 3: the path or the word by which its store knew it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    /// Since version 3: eight bytes of a hash of each message, in Base64, so that none counts twice.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) markers: String,
    /// Since version 3: the key of those that were made in journal format 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) marker_key: Option<[u8; 32]>,
    /// Oldest first within each workspace, register and language.
    pub(super) epochs: Vec<EpochJson>,
    /// Counts of clichés, catchphrases and changes to drafts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) tallies: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "Epoch")]
pub(super) struct EpochJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) workspace: Option<String>,
    pub(super) register: Register,
    pub(super) writing: Writing,
    /// The date of its newest message.
    pub(super) until: NaiveDate,
    /// Since version 3: the date of its oldest message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) since: Option<NaiveDate>,
    /// Since version 3: on how many days something was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) days: Option<u32>,
    /// Since version 3: its documents read like a model's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) machine_like: bool,
    /// In version 2 only: its place in the order of learning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) arrival: Option<u64>,
    /// For each counter, its sightings and the messages that held one.
    pub(super) counts: BTreeMap<String, (u64, u64)>,
    /// Since version 3: the documents that held a counter, where they are fewer than the messages.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) documents: BTreeMap<String, u64>,
}
