//! What an opt-in layer does, and what it is given to do it with. `layers.rs` registers them.

pub(crate) mod receipts;
pub(crate) mod replica;
pub(crate) mod section;
pub(crate) mod slots;

mod injection;
mod tool_call;
mod tool_schema;

use std::borrow::Cow;

pub(crate) use injection::Injection;
pub(crate) use tool_call::{ToolCall, listed, needed, not_verbatim};
pub(crate) use tool_schema::tool;

use crate::capture::{Parsed, Permit};
use crate::control::Control;
use crate::engine::{Profile, Provenance, Selector, Store, Transaction};
use crate::error::Result;
use crate::locale::Phrase;
use crate::operation::Listed;
use crate::review::Reviewer;
use crate::{Feature, ReplyObserved, Tool, ToolReply, Writing};

/// Where something was said.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Setting<'a> {
    pub(crate) workspace: Option<&'a str>,
    pub(crate) partner: Option<&'a str>,
}

/// The prompt that is being sent.
#[derive(Clone, Copy)]
pub(crate) struct Prompt<'a> {
    pub(crate) session: &'a str,
    pub(crate) parsed: &'a Parsed,
    pub(crate) permit: Option<Permit<'a>>,
    pub(crate) setting: Setting<'a>,
}

/// What a layer will add to a turn, once the lock is held.
pub(crate) type Contribution = Box<dyn FnOnce(&mut Transaction<'_>, &mut Injection<'_>)>;

/// The defaults do nothing. All but `erase`, `empty`, `rebind`, `upkeep` and `veil` are called only
/// while the layer is on.
pub(crate) trait Layer: replica::Replica {
    fn feature(&self) -> Feature;

    /// What the user reads before turning on the layer, or a feature that is part of it.
    fn disclosure(&self, feature: Feature, control: &Control) -> Phrase;

    fn operations(&self) -> &'static [Listed];

    fn tool(&self) -> Tool;

    fn call(&self, call: &ToolCall<'_>) -> Result<ToolReply>;

    /// Gives how many records went.
    fn erase(&self, transaction: &mut Transaction<'_>, selector: &Selector<'_>) -> usize;

    /// Erases all that it holds.
    fn empty(&self, transaction: &mut Transaction<'_>);

    /// Takes what it wants from a message, and says what became of the user's requests.
    fn capture(
        &self,
        _: &mut Transaction<'_>,
        _: Permit<'_>,
        _: Setting<'_>,
    ) -> Result<Vec<Phrase>> {
        Ok(Vec::new())
    }

    /// Whether it takes anything from past histories, which are then worth reading again.
    fn reads_histories(&self) -> bool {
        false
    }

    /// Whether it keeps a preference that is stated in these words, so that the style need not.
    fn keeps_preference(&self, _prose: &str) -> bool {
        false
    }

    /// Acts on a prompt in ways that keep none of its words, such as forgetting.
    fn obey(&self, _: &mut Transaction<'_>, _: Prompt<'_>) -> Vec<Phrase> {
        Vec::new()
    }

    /// Takes what it wants from the model's answer.
    fn read_reply(
        &self,
        _: &mut Transaction<'_>,
        _: &Reply<'_>,
        _: &mut ReplyObserved,
    ) -> Result<()> {
        Ok(())
    }

    /// One line that tells the user what has become of a record.
    fn receipt(&self, _: &Profile, _id: &str) -> Option<Phrase> {
        None
    }

    fn reviewer(&self) -> Option<&'static dyn Reviewer> {
        None
    }

    /// A block that is given even in private and with no lock, and whether all else must wait.
    fn urgent(&self, _: &Profile, _: &Parsed, _: Writing) -> Option<(String, bool)> {
        None
    }

    /// What a conversation starts with, or what has changed of that.
    fn open(&self, _: &mut Transaction<'_>, _: &mut Injection<'_>) {}

    /// Works out what bears on a prompt. It runs without the lock, since it may wait for the route.
    fn contribute(&self, _: &Store, _: Prompt<'_>) -> Result<Option<Contribution>> {
        Ok(None)
    }

    /// Something that is due, with its weight. A turn gets only the weightiest.
    fn reminder(&self, _: &Profile, _: Prompt<'_>) -> Option<(u8, Contribution)> {
        None
    }

    /// The counts and language of a voice that is not the user's.
    fn voice(&self, _: &Profile, _name: &str) -> Option<(liltloom_voice::Counts, Writing)> {
        None
    }

    /// A conversation has a new partner.
    fn rebind(&self, _: &mut Transaction<'_>, _session: &str, _partner: &str) {}

    /// Whether `upkeep` has work that should not wait for the next write.
    fn is_due(&self, _: &Profile) -> bool {
        false
    }

    /// Runs at the end of every write, and at once when a limit has changed.
    fn upkeep(&self, _: &mut Transaction<'_>, _is_forced: bool) {}

    /// A text, less what this layer keeps from models.
    fn veil<'a>(&self, _: &Profile, text: Cow<'a, str>) -> Cow<'a, str> {
        text
    }
}

/// An answer of the host's model.
pub(crate) struct Reply<'a> {
    pub(crate) session: &'a str,
    pub(crate) text: &'a str,
    pub(crate) setting: Setting<'a>,
    /// With none, no words of it may be kept.
    pub(crate) permit: Option<TurnPermit>,
}

/// Leave to keep what a model writes in a turn. It follows the verdict on that turn's prompt.
#[derive(Clone, Copy)]
pub(crate) struct TurnPermit {
    /// `None` where no hook saw the prompt.
    pub(crate) provenance: Option<Provenance>,
    after_a_secret: bool,
}

impl TurnPermit {
    pub(crate) fn of(
        profile: &Profile,
        session: Option<&str>,
        workspace: Option<&str>,
    ) -> Result<Self> {
        profile.check_not_private(session, workspace)?;
        let waiting = session.and_then(|session| profile.waiting_prompt(session));
        let prompt = waiting.as_ref().or_else(|| profile.conversation(session?).prompts.last());
        if !profile.control().is_learning() {
            return Err(refusal!(
                FeatureDisabled,
                "用户暂停了记录",
                "the user has paused all capture"
            ));
        } else if prompt.is_some_and(|prompt| !prompt.is_permitted) {
            return Err(refusal!(
                Private,
                "用户不想留下这一轮的任何记录",
                "the user wants nothing kept of this turn"
            ));
        }
        let conversation = session.map(|session| profile.control().marker(session));
        Ok(Self {
            provenance: prompt.map(|it| Provenance {
                message: it.marker,
                conversation,
                source: None,
            }),
            after_a_secret: prompt.is_some_and(|it| it.has_secret),
        })
    }

    /// A model may repeat a password without the word that gave it away.
    pub(crate) fn allows(self, text: &str) -> bool {
        !self.after_a_secret || !liltloom_text::secret::has_password_like(text)
    }
}
