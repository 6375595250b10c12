//! The user's own prose in a message. This step needs no store and no lock.

use liltloom_draft::{Preference, Suspect, stated};
use liltloom_text::intent::wanted;
use liltloom_text::script::writing_of;
use liltloom_text::span::{self, Origin, Sifted, sift};
use liltloom_voice::register_of;

use crate::capture::Verdict;
use crate::control::Control;
use crate::engine::{Millis, Provenance};

use crate::evidence::{Cell, Slice};
use crate::requests::Message;
use crate::{Reason, Register, Screened};

/// Lives in memory only.
pub(crate) struct Sample {
    pub(crate) prose: String,
    /// Of the prose before any paste is cut, so that a repeat is known whatever the voice is then.
    pub(crate) digest: [u8; 32],
    /// It has a long run with some sign of a model.
    pub(crate) suspect: Option<Suspect<'static>>,
    pub(crate) stated: Vec<Preference>,
    pub(crate) cell: Cell,
    pub(crate) at: Option<Millis>,
    pub(crate) reason: Reason,
    /// Only a permit gives it, and none of the words are kept without it.
    pub(super) provenance: Option<Provenance>,
    /// Nothing was cut from inside it, and the message held no secret.
    pub(crate) is_quotable: bool,
    /// Of a document, and not a typed message.
    pub(crate) is_passage: bool,
    /// The number of its file, if the file's passages are one piece of evidence.
    pub(crate) file: Option<usize>,
    /// By the user or by its source, and not guessed from this text alone.
    pub(crate) is_register_named: bool,
    beside_code: bool,
}

impl Sample {
    /// The sample, or why the message has none.
    pub(crate) fn of(message: &Message) -> Result<Self, Reason> {
        Self::sifted(message, message.sifted())
    }

    pub(crate) fn admit(&mut self, verdict: Verdict<'_>, control: &Control) {
        match verdict {
            Err(reason) => self.refuse(reason),
            Ok(permit) if control.choices.deep || !self.stated.is_empty() => {
                let has_secret = permit.parsed().holds_secret();
                self.provenance = (!has_secret).then(|| permit.provenance(control));
            }
            Ok(_) => {}
        }
    }

    /// The same words count once for each voice.
    pub(crate) fn give_to(&mut self, voice: &str) {
        let scope = crate::voice_scope::of(voice);
        self.digest = blake3::keyed_hash(&self.digest, scope.as_bytes()).into();
        self.cell.workspace = Some(scope);
        if self.cell.register == Register::Prompt {
            self.cell.register = Register::Default;
        }
    }

    pub(crate) fn refuse(&mut self, reason: Reason) {
        (self.reason, self.suspect) = (reason, None);
    }

    fn sifted(message: &Message, sifted: Sifted) -> Result<Self, Reason> {
        let reason = reason_of(&sifted);
        let Sifted { mut prose, writing, had_secret, beside_code, .. } = sifted;
        let mut writing = writing.ok_or(reason)?;
        let is_typed = message.document != Some(true);
        let digest = blake3::hash(prose.as_bytes()).into();
        let stated = if is_typed && !had_secret { stated(&prose) } else { Vec::new() };
        let mut named = message.register;
        // A draft of the user's own is evidence for its own kind of text, and the prompt around it
        // is too slight to keep.
        if named == Some(Register::Prompt)
            && let Some((introduction, draft)) = span::own_draft(&prose)
            && let Some(drafted) = writing_of(draft)
        {
            let kind = wanted(introduction).register.map(Into::into);
            (named, writing, prose) = (kind, drafted, draft.to_owned());
        }
        let register = named.unwrap_or_else(|| register_of(&prose, writing, beside_code).into());
        Ok(Self {
            digest,
            suspect: is_typed.then(|| Suspect::of(&prose, writing)).flatten(),
            stated,
            cell: Cell {
                workspace: message.workspace.clone(),
                register,
                writing: writing.into(),
                machine_like: false,
            },
            at: message.at.map(|at| at.timestamp_millis()),
            reason,
            is_quotable: !had_secret && !prose.contains(span::GAP),
            provenance: None,
            is_passage: !is_typed,
            file: None,
            is_register_named: named.is_some(),
            beside_code,
            prose,
        })
    }

    /// For a line of a file that turns out to be a run of messages, any of which may hold a paste.
    pub(crate) fn take_as_message(&mut self, register: Register) {
        (self.cell.register, self.is_register_named) = (register, true);
        if std::mem::take(&mut self.is_passage) {
            self.suspect = Suspect::of(&self.prose, self.cell.writing.into());
        }
    }

    /// A register that was inferred may be that of a paste, so only a named one is trusted.
    pub(crate) fn expected_voice(&self) -> Slice {
        let register = if self.is_register_named { self.cell.register } else { Register::Default };
        Slice { register, ..self.cell.home() }
    }

    /// Cuts what was pasted, given how much a text sounds like the user.
    pub(crate) fn settle(&mut self, voice_of: impl Fn(&str) -> Option<f32>, is_in_chat: bool) {
        let pasted = |it: Suspect<'_>| match is_in_chat {
            true => it.pasted_in_chat(&self.prose, &voice_of),
            false => it.pasted(&self.prose, &voice_of),
        };
        let foreign = self.suspect.take().map_or_else(Vec::new, pasted);
        if foreign.is_empty() {
            return;
        }
        let starts = std::iter::once(0).chain(foreign.iter().map(|run| run.end));
        let ends = foreign.iter().map(|run| run.start).chain([self.prose.len()]);
        let kept = starts.zip(ends).map(|(start, end)| self.prose[start..end].trim());
        self.prose = kept.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
        let Some(writing) = writing_of(&self.prose) else {
            self.reason = Reason::Machine;
            return self.prose.clear();
        };
        (self.reason, self.cell.writing) = (Reason::Mixed, writing.into());
        if !self.is_register_named {
            self.cell.register = register_of(&self.prose, writing, self.beside_code).into();
        }
        if !self.stated.is_empty() {
            self.stated = stated(&self.prose);
        }
    }
}

impl Message {
    /// What is typed in a conversation is a prompt, unless the caller says what else it is.
    pub(crate) fn into_prompt(mut self) -> Self {
        if self.document != Some(true) {
            self.register.get_or_insert(Register::Prompt);
        }
        self
    }

    /// What would be learned from it by a store that knows nothing of the user yet.
    pub fn screen(&self) -> Screened {
        let mut sifted = self.sifted();
        let reason = Sample::sifted(self, sifted.clone()).map(|mut sample| {
            sample.settle(|_| None, false);
            sifted.prose = sample.prose;
            sample.reason
        });
        let reason = reason.unwrap_or_else(|reason| reason);
        let (own_text, eligible) = (sifted.own_text(), reason.is_eligible());
        Screened { own_text, eligible, reason, text: sifted.masked }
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
