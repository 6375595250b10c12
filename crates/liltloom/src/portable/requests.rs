//! An export as a value, and the requests that take one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::file::ExportFile;
use crate::ImportMode;
use crate::error::Result;

/// An export, as JSON text. It is checked when it is imported.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Export(pub(crate) Box<RawValue>);

impl Export {
    /// Takes the text of an export file, as people and the original save it.
    pub fn from_json(json: &str) -> Result<Self> {
        super::check::read(json).map(Self)
    }

    /// The JSON text.
    pub fn as_json(&self) -> &str {
        self.0.get()
    }

    /// Whether it holds nothing. What is no export is refused.
    pub fn is_empty(&self) -> Result<bool> {
        super::check::count(self.as_json()).map(|count| count == 0)
    }

    /// Indented, for people to read and edit.
    pub fn to_pretty_json(&self) -> Result<String> {
        super::export::pretty(self.as_json())
    }
}

impl JsonSchema for Export {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Export".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        ExportFile::json_schema(generator)
    }
}

request! {
    /// Checks a whole export, and applies all of it or none. It never grants a consent.
    ImportData {
        /// An export of any version, or the text of its file as a string.
        data: Export;
        /// `merge` unless given.
        mode: ImportMode,
    }

    /// Says what an import would change, and changes nothing.
    PreviewImport {
        /// An export of any version, or the text of its file as a string.
        data: Export;
        /// `merge` unless given.
        mode: ImportMode,
    }
}
