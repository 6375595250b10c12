//! A message, read as far as that needs no store.

use std::sync::OnceLock;

use liltloom_sense::gist::is_substantial;
use liltloom_sense::privacy::{Stance, stance};
use liltloom_sense::request::{Request, requests};
use liltloom_text::secret::{MASK, mask_strictly};
use liltloom_text::span::{MAX_LIVE_PROSE_CHARS, typed_lines};

use crate::control::Control;
use crate::conversation::{SeenPrompt, clause_prints};
use crate::error::Result;
use crate::requests::Message;
use crate::workspace;

pub(crate) struct Parsed {
    /// With its workspace in one spelling.
    pub(crate) message: Message,
    pub(crate) stance: Stance,
    masked: OnceLock<Masked>,
    requests: OnceLock<Vec<Request>>,
}

/// What the one search for secrets gives.
struct Masked {
    /// The typed lines, or all of it where none was typed.
    text: String,
    is_all_pasted: bool,
    holds_secret: bool,
}

impl Parsed {
    pub(crate) fn of(mut message: Message) -> Result<Self> {
        message.workspace =
            workspace::checked(message.workspace.as_deref().filter(|it| !it.is_empty()))?;
        let mut parsed = Self {
            message,
            stance: Stance::Open,
            masked: OnceLock::new(),
            requests: OnceLock::new(),
        };
        // A request inside a paste is none. Few messages hold one, so the cutting waits until then.
        if !parsed.is_document() && stance(&parsed.message.text) != Stance::Open {
            parsed.stance = stance(parsed.typed());
        }
        Ok(parsed)
    }

    pub(crate) fn session(&self) -> Option<&str> {
        self.message.session_id.as_deref()
    }

    pub(crate) fn workspace(&self) -> Option<&str> {
        self.message.workspace.as_deref()
    }

    pub(crate) fn is_document(&self) -> bool {
        self.message.document == Some(true)
    }

    /// For more than this one message.
    pub(crate) fn asks_for_privacy(&self) -> bool {
        self.session().is_some() && matches!(self.stance, Stance::Retract | Stance::Private { .. })
    }

    fn masked(&self) -> &Masked {
        self.masked.get_or_init(|| {
            let whole = mask_strictly(&self.message.text);
            let typed = typed_lines(&whole.text);
            let (is_all_pasted, holds_secret) = (typed.is_empty(), whole.found > 0);
            let text = if is_all_pasted { whole.text.into_owned() } else { typed };
            Masked { text, is_all_pasted, holds_secret }
        })
    }

    /// Anywhere in it, typed or pasted.
    pub(crate) fn holds_secret(&self) -> bool {
        self.masked().holds_secret
    }

    /// Less what was pasted into it, and with secrets masked.
    fn typed(&self) -> &str {
        if self.is_all_pasted() { "" } else { &self.masked().text }
    }

    /// The same, or nothing if it is too long to have been typed.
    pub(crate) fn words(&self) -> &str {
        Some(self.typed())
            .filter(|it| it.chars().nth(MAX_LIVE_PROSE_CHARS).is_none())
            .unwrap_or_default()
    }

    pub(crate) fn is_all_pasted(&self) -> bool {
        self.masked().is_all_pasted
    }

    pub(crate) fn requests(&self) -> &[Request] {
        self.requests.get_or_init(|| requests(self.words()))
    }

    /// A fact that is being told is no question about it.
    pub(crate) fn beside_requests(&self) -> String {
        self.requests().iter().fold(self.words().to_owned(), |rest, request| match request {
            Request::Remember { quote, .. } => rest.replace(quote, ""),
            _ => rest,
        })
    }

    pub(super) fn is_substantial(&self) -> bool {
        self.words().is_empty() || is_substantial(self.words())
    }

    /// Stands for it in any conversation, so in a fork too. Small talk comes up everywhere, and is
    /// known only within its own.
    pub(crate) fn marker(&self, control: &Control) -> u64 {
        match self.is_substantial() {
            true => control.marker(&self.masked().text),
            false => self.marker_in_session(control),
        }
    }

    pub(super) fn marker_in_session(&self, control: &Control) -> u64 {
        control.marker(&format!("{}\0{}", self.session().unwrap_or_default(), self.typed()))
    }

    pub(crate) fn seen(&self, control: &Control, is_permitted: bool) -> SeenPrompt {
        SeenPrompt {
            marker: self.marker(control),
            is_substantial: self.is_substantial(),
            is_permitted,
            has_secret: self.typed().contains(MASK),
            asks_to_forget: matches!(self.stance, Stance::Forget | Stance::Retract),
            clauses: if control.has_a_layer()
                && (is_permitted || matches!(self.stance, Stance::Forget | Stance::Withhold))
            {
                clause_prints(control, self.words())
            } else {
                Vec::new()
            },
        }
    }
}
