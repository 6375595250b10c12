//! The requests that an adapter sends. Each has a name in `rpc`, a reply and a JSON Schema.
//! [`Store::answer`] reaches these and all the others by name.

mod companion;
mod context;
mod data;
mod drafts;
mod judgment;
mod layers;
mod learning;
mod memory;
mod profile;
mod using;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::{RawValue, to_raw_value};

pub(crate) mod requests {
    pub use super::companion::*;
    pub use super::context::*;
    pub use super::data::*;
    pub use super::drafts::*;
    pub use super::judgment::*;
    pub use super::layers::*;
    pub use super::learning::*;
    pub use super::memory::*;
    pub use super::profile::*;
    pub use super::using::*;
}

pub(crate) use requests::*;
pub use requests::{
    AddRule, ArchiveHistory, BeginTurn, CallTool, CheckDraft, Compile, EndTurn, ListTools, Message,
    NoteCompaction, ObserveReply, ObserveTranscript, ReadCursor, ReportPressure, RequestStyle,
    RestorePacket, ReviewTurns, StyleContext, TrimHistory,
};

use crate::error::{ErrorJson, Result};
use crate::{Caller, Store, json};

/// A request that [`Store::run`] takes. Only this crate implements it.
pub trait Operation: sealed::Sealed {
    /// Its name in `rpc`.
    const NAME: &'static str;
    /// What it gives.
    type Reply: Serialize;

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

fn call<O: Operation + DeserializeOwned>(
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

pub(crate) mod table {
    use super::*;
    use crate::types::*;
    use crate::{
        archive, audit, check, companion, control, evidence, judgment, layers, learning, memory,
        packet, persona, portable, route, status, style, tools,
    };

    operations! {
        "status/read"             User  ReadStatus        -> Overview                = status::read;
        "settings/read"           User  ReadSettings      -> Settings                = control::settings::read;
        "settings/update"         User  UpdateSettings    -> Settings                = control::settings::update;
        "deep/disclosure"         User  ReadDisclosure    -> Disclosure              = control::settings::disclosure;

        "message/observe"         User  Message           -> Observation             = layers::hearing::observe;
        "transcript/observe"      User  ObserveTranscript -> Learned                 = layers::hearing::observe_transcript;
        "transcript/cursor"       User  ReadCursor        -> Option<Vec<u8>>         = learning::cursor;
        "portrait/read"           User  ReadPortrait      -> Portrait                = style::explain::portrait;
        "portrait/draw"           User  DrawPortrait      -> Picture                 = style::picture::draw;
        "sources/list"            User  ListSources       -> Vec<Source>             = evidence::sources::list;
        "source/unlearn"          User  Unlearn           -> Unlearned               = evidence::sources::unlearn;

        "draft/check"             User  CheckDraft        -> Checked                 = check::check;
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
        "activation/activate"     User  Activate          -> Activation              = control::activation::activate;
        "activation/read"         User  ReadActivation    -> Option<Activation>      = control::activation::read;
        "activation/deactivate"   User  Deactivate        -> Deactivated             = control::activation::deactivate;
        "turn/begin"              User  BeginTurn         -> Turn                    = layers::turn::begin;
        "turn/end"                User  EndTurn           -> TurnEnded               = layers::turn::end;
        "style/context"           Model StyleContext      -> Packet                  = control::unseen::style_context;
        "style/request"           User  RequestStyle      -> Packet                  = control::unseen::request_style;
        "history/compacted"       User  NoteCompaction    -> ()                      = layers::turn::note_compaction;
        "history/restore"         User  RestorePacket     -> Restored                = layers::turn::restore;
        "tools/list"              Model ListTools         -> Vec<Tool>               = tools::list;
        "tools/call"              Model CallTool          -> ToolReply               = tools::call;

        "feature/disclosure"      User  Disclose          -> Disclosure              = control::features::disclose;
        "feature/on"              User  TurnOn            -> Switch                  = control::features::turn_on;
        "feature/off"             User  TurnOff           -> Switch                  = layers::erasure::turn_off;
        "privacy/set"             User  SetPrivacy        -> Privacy                 = control::features::set_privacy;
        "limits/list"             User  ListLimits        -> Vec<LimitValue>         = control::limits::list;
        "limit/set"               User  SetLimit          -> LimitValue              = control::limits::set;
        "reply/observe"           User  ObserveReply      -> ReplyObserved           = layers::hearing::observe_reply;
        "turn/review"             User  ReviewTurns       -> Reviewed                = layers::review::review;

        "route/read"              User  ReadRoute         -> RouteStatus             = route::settings::read;
        "route/set"               User  SetRoute          -> RouteStatus             = route::settings::set;
        "route/quota"             User  SetQuota          -> RouteStatus             = route::settings::set_quota;
        "route/test"              User  TestRoute         -> RouteTested             = route::settings::test;
        "analysis/run"            User  Analyse           -> Reviewed                = layers::review::analyse;

        "memory/status"           User  ReadMemory        -> MemoryStatus            = memory::browse::status;
        "memory/add"              User  AddNote           -> Note                    = memory::notes::add;
        "memory/edit"             User  EditNote          -> Note                    = memory::notes::edit;
        "memory/forget"           User  ForgetNote        -> Deleted                 = layers::erasure::forget_note;
        "memory/recall"           User  Recall            -> Recalled                = memory::recall::recall;
        "memory/list"             User  ListNotes         -> Notes                   = memory::browse::list;
        "memory/history"          User  ReadNoteHistory   -> Vec<Note>               = memory::browse::history;
        "memory/alias"            User  SetAlias          -> MemoryStatus            = memory::scope::set_alias;
        "memory/import"           User  ImportNotes       -> NotesImported           = memory::import::import;
        "memory/index"            User  IndexNotes        -> Indexed                 = memory::vectors::index;

        "judgment/status"         User  ReadJudgments     -> JudgmentStatus          = judgment::records::status;
        "judgment/identity"       User  SetIdentity       -> Identity                = judgment::records::set_identity;
        "judgment/add"            User  AddJudgment       -> Judgment                = judgment::records::add;
        "judgment/confirm"        User  ConfirmJudgment   -> Judgment                = judgment::records::confirm;
        "judgment/resolve"        User  ResolveJudgment   -> Judgment                = judgment::records::resolve;
        "judgment/delete"         User  DeleteJudgment    -> Deleted                 = layers::erasure::delete_judgment;
        "judgment/list"           User  ListJudgments     -> Vec<Judgment>           = judgment::records::list;
        "judgment/wishes"         User  ListWishes        -> Vec<Wish>               = layers::wishes::list;
        "judgment/scan"           User  ScanNotes         -> Caught                  = layers::wishes::scan_notes;
        "judgment/forge"          User  RunForge          -> Forge                   = judgment::forge::run;
        "judgment/portrait"       User  ReadForge         -> Forge                   = judgment::forge::read;
        "judgment/backtest"       User  RunBacktest       -> Backtest                = judgment::backtest::run;
        "persona/compile"         User  CompilePersona    -> PersonaText             = persona::compile;
        "persona/keep"            User  KeepPersona       -> PersonaText             = persona::keep;

        "context/status"          User  ReadContext       -> ContextStatus           = archive::pressure::status;
        "context/compress"        User  Compress          -> Block                   = archive::blocks::compress;
        "context/decompress"      User  Decompress        -> Unfolded                = archive::blocks::decompress;
        "context/search"          User  SearchContext     -> ContextHits             = archive::search::search;
        "context/delete"          User  DeleteBlock       -> Deleted                 = archive::blocks::delete;
        "context/handoff"         User  Handoff           -> HandoffText             = archive::handoff::handoff;
        "context/archiving"       User  ReadArchiving     -> Option<u64>             = archive::blocks::archiving;
        "context/archive"         User  ArchiveHistory    -> Option<Block>           = archive::blocks::archive;
        "context/pressure"        User  ReportPressure    -> Pressure                = archive::pressure::report;
        "context/trim"            User  TrimHistory       -> Trimming                = archive::trim::trim;

        "companion/status"        User  ReadCompanion     -> CompanionStatus         = companion::persona::status;
        "companion/bind"          User  BindPartner       -> Binding                 = companion::persona::bind;
        "companion/mood"          User  SetMood           -> Mood                    = companion::persona::set_mood;
        "companion/persona"       User  EditCharacter     -> Character               = companion::persona::edit;
        "companion/promote"       User  PromoteNarrative  -> Character               = companion::persona::promote;
        "companion/rollback"      User  RollBack          -> Character               = companion::persona::roll_back;
        "companion/delete"        User  DeletePartner     -> Deleted                 = layers::erasure::delete_partner;
        "followup/add"            User  AddFollowup       -> Followup                = companion::followups::add;
        "followup/list"           User  ListFollowups     -> Followups               = companion::followups::list;
        "followup/done"           User  FinishFollowup    -> Followup                = companion::followups::finish;
        "followup/silence"        User  SilenceFollowups  -> Followups               = companion::followups::silence;
        "followup/delete"         User  DeleteFollowup    -> Deleted                 = companion::followups::delete;
        "voice/feed"              User  FeedVoice         -> VoicePack               = companion::voices::feed;
        "voice/use"               User  UseVoice          -> CompanionStatus         = companion::voices::choose;
        "voice/delete"            User  DeleteVoice       -> Deleted                 = companion::voices::delete;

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
