//! Everything that can be done to a store. Each request here has a name in `rpc`, a reply and a
//! JSON Schema, and all of them come from one table.

mod data;
mod drafts;
mod learning;
mod profile;
mod using;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

pub use data::*;
pub use drafts::*;
pub use learning::*;
pub use profile::*;
pub use using::*;

use crate::error::{ErrorJson, Result};
use crate::{Caller, Store, json};

/// A request that [`Store::run`] takes. Only this crate implements it.
pub trait Operation: sealed::Sealed + Serialize + DeserializeOwned + JsonSchema {
    /// Its name in `rpc`.
    const NAME: &'static str;
    /// What it gives.
    type Reply: Serialize + JsonSchema;

    #[doc(hidden)]
    fn execute(self, store: &Store) -> Result<Self::Reply>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! operations {
    ($($name:literal $caller:ident $request:ident -> $reply:ty = $handler:path;)*) => {
        $(
            impl sealed::Sealed for $request {}

            impl Operation for $request {
                const NAME: &'static str = $name;
                type Reply = $reply;

                fn execute(self, store: &Store) -> Result<$reply> {
                    $handler(store, self)
                }
            }
        )*

        pub(crate) fn dispatch(store: &Store, caller: Caller, name: &str, params: &str) -> Result<Box<RawValue>> {
            match name {
                $($name => call::<$request>(store, caller, Caller::$caller, params),)*
                _ => Err(refusal!(UnknownOperation, "没有名为 {name:.80} 的操作", "no operation is named {name:.80}")),
            }
        }

        /// A JSON Schema that holds each operation's caller, parameters and value, and the error.
        pub fn schema() -> serde_json::Value {
            let mut generator = schemars::SchemaGenerator::default();
            let mut operations = serde_json::Map::new();
            $(operations.insert($name.to_owned(), serde_json::json!({
                "caller": stringify!($caller).to_lowercase(),
                "params": generator.subschema_for::<$request>(),
                "value": generator.subschema_for::<$reply>(),
            }));)*
            serde_json::json!({
                "$schema": generator.settings().meta_schema,
                "title": "Liltloom operations",
                "operations": operations,
                "error": generator.subschema_for::<ErrorJson<'_>>(),
                "$defs": generator.take_definitions(true),
            })
        }
    };
}

fn call<O: Operation>(
    store: &Store,
    caller: Caller,
    allowed: Caller,
    params: &str,
) -> Result<Box<RawValue>> {
    if caller == Caller::Model && allowed == Caller::User {
        let name = O::NAME;
        return Err(refusal!(
            CallerNotAllowed,
            "只有用户本人可以执行 {name}",
            "only the user may run {name}"
        ));
    }
    let reply = json::parse::<O>(params)?.execute(store)?;
    Ok(to_raw_value(&reply).expect("a reply has only string keys"))
}

mod table {
    use super::*;
    use crate::types::*;
    use crate::{
        audit, check, control, evidence, learning, packet, portable, status, style, tools,
    };

    operations! {
        "status/read"             User  ReadStatus        -> Overview                = status::read;
        "settings/read"           User  ReadSettings      -> Settings                = control::settings::read;
        "settings/update"         User  UpdateSettings    -> Settings                = control::settings::update;
        "deep/disclosure"         User  ReadDisclosure    -> Disclosure              = control::settings::disclosure;

        "message/observe"         User  Message           -> Observation             = learning::observe;
        "transcript/observe"      User  ObserveTranscript -> Learned                 = learning::observe_transcript;
        "transcript/cursor"       User  ReadCursor        -> Option<Vec<u8>>         = learning::cursor;
        "portrait/read"           User  ReadPortrait      -> Portrait                = style::explain::portrait;
        "portrait/draw"           User  DrawPortrait      -> Picture                 = style::picture::draw;
        "sources/list"            User  ListSources       -> Vec<Source>             = evidence::sources::list;
        "source/unlearn"          User  Unlearn           -> Unlearned               = evidence::sources::unlearn;

        "draft/check"             User  CheckDraft        -> Checked                 = check::check;
        "draft/revise"            User  Revise            -> Revised                 = style::edits::revise;

        "preferences/list"        User  ListRules         -> Vec<Rule>               = style::query::list;
        "preferences/deleted"     User  ListDeletedRules  -> Vec<Dismissal>          = style::query::list_deleted;
        "preferences/contradicted" User ListContradicted  -> Vec<String>             = style::explain::contradicted;
        "preference/explain"      User  ExplainRule       -> Explanation             = style::explain::explain;
        "preference/add"          User  AddRule           -> Rule                    = style::rules::add;
        "preference/edit"         User  EditRule          -> Rule                    = style::rules::edit;
        "preference/state"        User  SetRuleState      -> Rule                    = style::rules::set_state;
        "preference/restore"      User  RestoreRule       -> Option<Rule>            = style::rules::restore;
        "preference/delete"       User  DeleteRule        -> Deleted                 = style::rules::delete;

        "exemplars/list"          User  ListExemplars     -> Vec<Exemplar>           = style::exemplars::list;
        "exemplar/state"          User  SetExemplarState  -> Exemplar                = style::exemplars::set_state;
        "exemplar/delete"         User  DeleteExemplar    -> Deleted                 = style::exemplars::delete;
        "exemplars/delete-all"    User  DeleteExemplars   -> DeletedAll              = style::exemplars::delete_all;

        "self/read"               User  ReadSelf          -> Option<SelfDescription> = style::description::read;
        "self/update"             User  UpdateSelf        -> SelfDescription         = style::description::update;
        "self/delete"             User  DeleteSelf        -> Deleted                 = style::description::delete;

        "preview/compile"         User  Compile           -> Packet                  = packet::packet;
        "preview/explain"         User  ExplainPacket     -> Preview                 = packet::preview;
        "activation/activate"     User  Activate          -> Activation              = control::activation::activate;
        "activation/read"         User  ReadActivation    -> Option<Activation>      = control::activation::read;
        "activation/deactivate"   User  Deactivate        -> Deactivated             = control::activation::deactivate;
        "turn/begin"              User  BeginTurn         -> Turn                    = control::turn::begin;
        "turn/end"                User  EndTurn           -> TurnEnded               = control::turn::end;
        "style/context"           Model StyleContext      -> Packet                  = control::unseen::style_context;
        "style/request"           User  RequestStyle      -> Packet                  = control::unseen::request_style;
        "history/compacted"       User  NoteCompaction    -> ()                      = control::delivery::note_compaction;
        "history/restore"         User  RestorePacket     -> Restored                = control::delivery::restore;
        "tools/list"              Model ListTools         -> Vec<Tool>               = tools::list;
        "tools/call"              Model CallTool          -> ToolReply               = tools::call;

        "data/export"             User  ExportData        -> Export                  = portable::export::export;
        "data/import"             User  ImportData        -> Imported                = portable::import::import;
        "data/preview-import"     User  PreviewImport     -> ImportPreview           = portable::import::preview;
        "data/clear"              User  ClearData         -> Cleared                 = portable::upkeep::clear;
        "data/compact"            User  CompactData       -> Compacted               = portable::upkeep::compact;
        "journal/log"             User  ReadLog           -> audit::Log              = audit::read_log;
        "journal/verify"          User  Verify            -> audit::Verification     = audit::verify_store;
    }
}

pub(crate) use table::dispatch;
pub use table::schema;
