//! The user's own prose in a message. This step needs no store and no lock.

use liltloom_text::span::{self, Origin, Sifted, sift};
use liltloom_voice::register_of;

use crate::engine::Millis;
use crate::error::Result;
use crate::evidence::Cell;
use crate::ops::Message;
use crate::{Reason, Screened, workspace};

/// Lives in memory only.
pub(crate) struct Sample {
    pub(crate) prose: String,
    pub(crate) cell: Cell,
    pub(crate) at: Option<Millis>,
    pub(crate) reason: Reason,
    /// Nothing was cut from inside it, and the message held no secret.
    pub(crate) is_quotable: bool,
    /// A passage of a file whose register nobody named.
    pub(crate) follows_its_file: bool,
}

impl Sample {
    /// The sample, or why the message has none.
    pub(crate) fn of(message: Message) -> Result<std::result::Result<Self, Reason>> {
        let workspace =
            workspace::checked(message.workspace.as_deref().filter(|path| !path.is_empty()))?;
        let sifted = message.sifted();
        let reason = reason_of(&sifted);
        let Some(writing) = sifted.writing else { return Ok(Err(reason)) };
        let register = message
            .register
            .unwrap_or_else(|| register_of(&sifted.prose, writing, sifted.beside_code).into());
        Ok(Ok(Self {
            cell: Cell { workspace, register, writing: writing.into() },
            at: message.at.map(|at| at.timestamp_millis()),
            reason,
            is_quotable: !sifted.had_secret && !sifted.prose.contains(span::GAP),
            follows_its_file: message.document == Some(true) && message.register.is_none(),
            prose: sifted.prose,
        }))
    }
}

impl Message {
    /// What would be learned from it, whatever a store has seen before.
    pub fn screen(&self) -> Screened {
        let sifted = self.sifted();
        Screened {
            own_text: sifted.own_text(),
            eligible: sifted.eligible(),
            reason: reason_of(&sifted),
            text: sifted.masked,
        }
    }

    fn sifted(&self) -> Sifted {
        sift(&self.text, if self.document == Some(true) { Origin::Document } else { Origin::Live })
    }
}

fn reason_of(sifted: &Sifted) -> Reason {
    match sifted.reason {
        span::Reason::Own => Reason::Own,
        span::Reason::Mixed => Reason::Mixed,
        span::Reason::Empty => Reason::Empty,
        span::Reason::Acknowledgement => Reason::Acknowledgement,
        span::Reason::Command => Reason::Command,
        span::Reason::Code => Reason::Code,
        span::Reason::Log => Reason::Log,
        span::Reason::Quotation => Reason::Quotation,
        span::Reason::Tool => Reason::Tool,
        span::Reason::Pasted => Reason::Pasted,
        span::Reason::Machine => Reason::Machine,
        span::Reason::TooLong => Reason::TooLong,
        span::Reason::OtherLanguage => Reason::OtherLanguage,
    }
}
