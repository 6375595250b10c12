//! A person's counts, with the background that suits them.

use std::sync::OnceLock;

use liltloom_text::Register;
use liltloom_text::script::Writing;

use crate::background::Usual;
use crate::count::lexicon::han;
use crate::count::shape::{Shape, Span};
use crate::habit::length::Lengths;
use crate::habit::wording::traditional;
use crate::likeness::Terms;
use crate::reading::Reading;
use crate::{Backgrounds, Counter, Counts, Tally};

/// How one person writes one language in one register.
pub struct Voice<'a> {
    pub(crate) counts: &'a Counts,
    /// Also what is too old or too doubtful to count. Only "never" is held against it.
    ever: &'a Counts,
    pub(crate) writing: Writing,
    pub(crate) register: Register,
    backgrounds: &'a Backgrounds,
    /// The share of the paragraphs that are prose rather than chat.
    prose: f32,
    /// Worked out for the first draft that is scored, unless the counts are too few.
    pub(crate) terms: OnceLock<Option<Terms>>,
}

impl<'a> Voice<'a> {
    pub fn new(counts: &'a Counts, writing: Writing, register: Register) -> Self {
        Voice::against(Backgrounds::shipped(writing), counts, writing, register)
    }

    /// With other backgrounds than the shipped ones, so that they can be tested on left-out authors.
    pub fn against(
        backgrounds: &'a Backgrounds,
        counts: &'a Counts,
        writing: Writing,
        register: Register,
    ) -> Self {
        let mut voice = Voice {
            counts,
            ever: counts,
            writing,
            register,
            backgrounds,
            prose: 0.0,
            terms: OnceLock::new(),
        };
        voice.prose = match register {
            Register::Social => 0.0,
            Register::Longform => 1.0,
            Register::Default | Register::Technical | Register::Professional | Register::Prompt => {
                // Up to a fifth of chat messages are this long, and most paragraphs of prose.
                let long = if writing == Writing::Zh { 40 } else { 27 };
                let share = Lengths::own(&voice, Span::Paragraph).share_from(long);
                ((share - 0.2) / 0.4).clamp(0.0, 1.0) as f32
            }
        };
        voice
    }

    /// For counts that are the current part of `ever`.
    #[must_use]
    pub fn out_of(self, ever: &'a Counts) -> Self {
        Voice { ever, ..self }
    }

    /// About how many more messages like these it takes before the portrait is dependable.
    pub fn shortfall(&self) -> u64 {
        const MESSAGES: u64 = 30;
        // Short messages show their habits in fewer words, since each has an opening and an end.
        let words = 600.0 + 900.0 * f64::from(self.prose);
        let wanted = if self.writing == Writing::Zh { 1.5 * words } else { words };
        let (messages, units) = (self.counts.messages(), self.counts.seen(Shape::Units));
        let each = if units > 0.0 { units / messages.max(1) as f64 } else { wanted / 50.0 };
        (((wanted - units) / each).ceil() as u64).max(MESSAGES.saturating_sub(messages))
    }

    /// Counts a draft, cut into messages as this person's writing was.
    pub fn count(&self, draft: &str) -> Counts {
        let mut tally = Tally::new(self.writing);
        self.cut(draft).into_iter().for_each(|message| tally.add(message));
        tally.counts()
    }

    /// At each line for a chat writer who seldom breaks one, at each paragraph for someone whose
    /// messages seldom have two, and otherwise not at all.
    pub(crate) fn cut<'d>(&self, draft: &'d str) -> Vec<&'d str> {
        let seldom =
            |shape: Shape| self.counts.seen(shape) <= 0.25 * self.counts.seen(shape.base());
        if !seldom(Shape::SeveralParagraphs) {
            return vec![draft];
        } else if self.is_chat() && seldom(Shape::BrokenLines) {
            return draft.lines().collect();
        }
        let (mut paragraphs, mut start, mut end) = (Vec::new(), 0, 0);
        for line in draft.split_inclusive('\n') {
            end += line.len();
            if line.trim().is_empty() || end == draft.len() {
                paragraphs.push(&draft[start..end]);
                start = end;
            }
        }
        paragraphs
    }

    /// Visits, in order, each counter that the person or the nearer background has.
    pub(crate) fn each_usual(&self, mut visit: impl FnMut(Counter, Usual)) {
        let blended = self.prose > 0.0 && self.prose < 1.0;
        let mut visit = |counter, usual| {
            visit(counter, if blended { self.usual(counter) } else { usual });
        };
        let mut own = self.counts.entries().iter().map(|count| count.counter).peekable();
        for &(counter, usual) in self.backgrounds.rows(self.is_chat()) {
            while let Some(rare) = own.next_if(|&rare| rare < counter) {
                visit(rare, Usual::unseen(rare));
            }
            own.next_if_eq(&counter);
            visit(counter, usual);
        }
        own.for_each(|rare| visit(rare, Usual::unseen(rare)));
    }

    pub(crate) fn usual(&self, counter: Counter) -> Usual {
        // A paragraph of prose holds about four times the words of a chat message.
        let prose = match counter.base() {
            Shape::Messages | Shape::Paragraphs | Shape::Endings => self.prose,
            _ => 4.0 * self.prose / (1.0 + 3.0 * self.prose),
        };
        self.backgrounds.usual(counter, prose)
    }

    pub(crate) fn reading(&self, counter: impl Into<Counter>) -> Reading {
        let counter = counter.into();
        let mut reading = Reading::new(self.counts, counter, self.usual(counter));
        // A reader of "never X" does not know that only one place of X was meant.
        reading.never = reading.never && !self.has_ever(counter.anywhere());
        reading
    }

    /// Someone who writes 倘若 has written 倘.
    fn has_ever(&self, counter: Counter) -> bool {
        let is_seen = |counter: Counter| self.ever.get(counter).seen > 0;
        is_seen(counter) || counter.longer_words().iter().any(|&longer| is_seen(longer))
    }

    pub fn is_chat(&self) -> bool {
        self.prose < 0.5
    }

    /// In prose, a message is just where the text was cut, and the paragraph is the unit.
    pub(crate) fn span(&self, span: Span) -> Span {
        if span == Span::Message && !self.is_chat() { Span::Paragraph } else { span }
    }

    pub(crate) fn is_traditional(&self) -> bool {
        self.counts.seen(Shape::Traditional) * 2.0 > self.counts.seen(Shape::Variants)
    }

    /// Whether an earlier statement is in the script that this person writes now.
    pub fn is_worded_as(&self, statement: &str) -> bool {
        match self.is_traditional() {
            true => traditional(statement) == statement,
            false => !statement.chars().any(|c| han(c).is_traditional()),
        }
    }

    pub(crate) fn is_lower_case(&self) -> bool {
        self.counts.seen(Shape::LowerInitials) * 2.0 > self.counts.seen(Shape::Initials)
    }
}
