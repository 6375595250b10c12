//! Every request that [`Store::run`] takes. Each has a name in `rpc`, a reply and a JSON Schema.

use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

pub use crate::audit::{ReadLog, Verify};
use crate::engine::Store;
use crate::error::{ErrorJson, Result};
pub use crate::layers::ops::*;
use crate::operation::Listed;
pub use crate::operation::Operation;
pub use crate::portable::{ImportData, PreviewImport};
pub use crate::requests::*;
use crate::types::*;
use crate::{
    Caller, Export, audit, authorization, capture, check, guide, intake, layers, learning, packet,
    portable, route, settings, status, style, sync, tools, turn,
};

operations! {
    "status/read"             User  ReadStatus        -> Overview                = status::read;
    "settings/read"           User  ReadSettings      -> Settings                = settings::read;
    "settings/update"         User  UpdateSettings    -> Settings                = settings::update;
    "deep/disclosure"         User  ReadDisclosure    -> Disclosure              = settings::disclose_deep;
    "message/observe"         User  Message           -> Observation             = intake::live::observe;
    "transcript/observe"      User  ObserveTranscript -> Learned                 = intake::live::observe_transcript;
    "transcript/cursor"       User  ReadCursor        -> Option<Vec<u8>>         = intake::live::cursor;
    "portrait/read"           User  ReadPortrait      -> Portrait                = style::explain::portrait;
    "portrait/draw"           User  DrawPortrait      -> Picture                 = style::picture::draw;
    "sources/list"            User  ListSources       -> Vec<Source>             = style::sources::list;
    "source/unlearn"          User  Unlearn           -> Unlearned               = style::sources::unlearn;
    "owner/names"             User  ListOwnerNames    -> Vec<String>             = intake::owner::list;
    "owner/set"               User  SetOwnerNames     -> Vec<String>             = intake::owner::set;
    "voices/list"             User  ListNamedVoices        -> Vec<NamedVoice>         = style::voices::list;
    "voices/alias"            User  AliasNamedVoice        -> NamedVoice              = style::voices::alias;
    "voices/delete"           User  DeleteNamedVoice       -> Deleted                 = style::voices::delete;
    "draft/check"             User  CheckDraft        -> Checked                 = check::check;
    "guide/prompt"            User  ReadGuidePrompt   -> String                  = guide::prompt;
    "guide/write"             User  WriteGuide        -> Rule                    = guide::write;
    "guide/propose"           User  ProposeGuide      -> Rule                    = guide::propose;
    "draft/revise"            User  Revise            -> Revised                 = style::edits::revise;
    "preferences/list"        User  ListRules         -> Vec<Rule>               = style::query::list;
    "preferences/rows"        User  ListRows          -> Vec<RuleRow>            = style::query::rows;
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
    "activation/activate"     User  Activate          -> Activation              = authorization::activation::activate;
    "activation/read"         User  ReadActivation    -> Option<Activation>      = authorization::activation::read;
    "activation/deactivate"   User  Deactivate        -> Deactivated             = authorization::activation::deactivate;
    "turn/begin"              User  BeginTurn         -> Turn                    = turn::begin;
    "turn/end"                User  EndTurn           -> TurnEnded               = turn::end;
    "style/context"           Model StyleContext      -> Packet                  = authorization::tool::style_context;
    "style/request"           User  RequestStyle      -> Packet                  = authorization::tool::request_style;
    "history/compacted"       User  NoteCompaction    -> ()                      = turn::note_compaction;
    "history/restore"         User  RestorePacket     -> Restored                = turn::restore;
    "tools/list"              Model ListTools         -> Vec<Tool>               = tools::list;
    "tools/call"              Model CallTool          -> ToolReply               = tools::call;
    "feature/disclosure"      User  Disclose          -> Disclosure              = settings::disclose;
    "feature/on"              User  TurnOn            -> Switch                  = settings::turn_on;
    "feature/off"             User  TurnOff           -> Switch                  = settings::turn_off;
    "privacy/set"             User  SetPrivacy        -> Privacy                 = capture::privacy::set;
    "limits/list"             User  ListLimits        -> Vec<LimitValue>         = settings::limits;
    "limit/set"               User  SetLimit          -> LimitValue              = settings::set_limit;
    "reply/observe"           User  ObserveReply      -> ReplyObserved           = turn::observe_reply;
    "turn/review"             User  ReviewTurns       -> Reviewed                = turn::review;
    "route/read"              User  ReadRoute         -> RouteStatus             = route::settings::read;
    "route/set"               User  SetRoute          -> RouteStatus             = route::settings::set;
    "route/quota"             User  SetQuota          -> RouteStatus             = route::settings::set_quota;
    "route/test"              User  TestRoute         -> RouteTested             = route::settings::test;
    "analysis/run"            User  Analyse           -> Reviewed                = learning::analysis::run;
    "data/export"             User  ExportData        -> Export                  = portable::export::export;
    "data/import"             User  ImportData        -> Imported                = portable::import::import;
    "data/preview-import"     User  PreviewImport     -> ImportPreview           = portable::import::preview;
    "data/clear"              User  ClearData         -> Cleared                 = portable::upkeep::clear;
    "data/compact"            User  CompactData       -> Compacted               = portable::upkeep::compact;
    "sync/disclosure"         User  DiscloseSync      -> Disclosure              = sync::disclose;
    "sync/run"                User  SyncData          -> Synced                  = sync::run;
    "sync/stop"               User  StopSync          -> Deleted                 = sync::stop;
    "journal/log"             User  ReadLog           -> audit::Log              = audit::read_log;
    "journal/verify"          User  Verify            -> audit::Verification     = audit::verify_store;
}

fn all() -> impl Iterator<Item = &'static Listed> {
    OPERATIONS.iter().chain(layers::ALL.iter().flat_map(|layer| layer.operations()))
}

pub(crate) fn dispatch(
    store: &Store,
    caller: Caller,
    name: &str,
    params: &str,
) -> Result<Box<RawValue>> {
    match all().find(|operation| operation.name == name) {
        None => Err(refusal!(
            UnknownOperation,
            "没有名为 {name:.80} 的操作",
            "no operation is named {name:.80}"
        )),
        Some(operation) if caller == Caller::Model && operation.caller == Caller::User => {
            Err(refusal!(
                CallerNotAllowed,
                "只有用户本人可以执行 {name}",
                "only the user may run {name}"
            ))
        }
        Some(operation) => (operation.call)(store, params),
    }
}

/// A JSON Schema that holds each operation's caller, parameters and value, and the error.
pub fn schema() -> Value {
    let mut generator = schemars::SchemaGenerator::default();
    let described = |operation: &Listed| {
        let mut schemas = (operation.schemas)(&mut generator);
        schemas["caller"] = format!("{:?}", operation.caller).to_lowercase().into();
        (operation.name.to_owned(), schemas)
    };
    let operations = Map::from_iter(all().map(described));
    json!({
        "$schema": generator.settings().meta_schema,
        "title": "Liltloom operations",
        "operations": operations,
        "error": generator.subschema_for::<ErrorJson<'_>>(),
        "$defs": generator.take_definitions(true),
    })
}
