//! How people usually write: what a person's counts are compared with.

mod fit;

use std::borrow::Cow;

use liltloom_text::script::Writing;

use crate::Counter;
use crate::count::shape::Shape;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Usual {
    /// Sightings for each sighting of the counter's base, averaged over authors.
    pub(crate) rate: f32,
    /// How much authors differ: the variance of their rates over the squared mean.
    pub(crate) spread: f32,
    /// How many sightings are worth one independent one, as they bunch within documents.
    pub(crate) clumping: f32,
}

impl Usual {
    /// For what no author of a background wrote: rare, and very much a matter of the person.
    pub(crate) fn unseen(counter: Counter) -> Usual {
        let rate = if counter.base() == Shape::Units { 1e-5 } else { 1e-3 };
        Usual { rate, spread: 2.0, clumping: 1.3 }
    }

    /// For the other side of a choice, whose rates differ between authors by just as much.
    pub(crate) fn opposite(self) -> Usual {
        let rate = (1.0 - self.rate).max(1e-3);
        let spread = (self.spread * (self.rate / rate).powi(2)).clamp(0.02, 4.0);
        // A document that breaks a near-universal way tends to break it throughout.
        let clumping = self.clumping.max(2.0);
        Usual { rate, spread, clumping }
    }
}

type Table = Cow<'static, [(Counter, Usual)]>;

/// The chat and prose backgrounds of one language. Public for the tool that fits and tests them.
#[derive(Debug, Clone)]
pub struct Backgrounds {
    chat: Table,
    prose: Table,
}

macro_rules! shipped {
    ($name:literal) => {
        Cow::Borrowed(include!(concat!(env!("OUT_DIR"), "/", $name, ".rs")))
    };
}

#[allow(clippy::approx_constant, reason = "a fitted figure may happen to be 3.14")]
static ZH: Backgrounds = Backgrounds { chat: shipped!("zh-chat"), prose: shipped!("zh-prose") };
#[allow(clippy::approx_constant, reason = "a fitted figure may happen to be 3.14")]
static EN: Backgrounds = Backgrounds { chat: shipped!("en-chat"), prose: shipped!("en-prose") };

impl Backgrounds {
    pub fn shipped(writing: Writing) -> &'static Backgrounds {
        match writing {
            Writing::Zh => &ZH,
            Writing::En => &EN,
        }
    }

    /// In the order of their counters.
    pub(crate) fn rows(&self, chat: bool) -> &[(Counter, Usual)] {
        if chat { &self.chat } else { &self.prose }
    }

    /// For writing of which the share `prose` is prose, and the rest chat.
    pub(crate) fn usual(&self, counter: Counter, prose: f32) -> Usual {
        let look_up = |table: &Table| {
            let found = table.binary_search_by_key(&counter, |row| row.0);
            found.map_or_else(|_| Usual::unseen(counter), |at| table[at].1)
        };
        if prose <= 0.0 {
            return look_up(&self.chat);
        } else if prose >= 1.0 {
            return look_up(&self.prose);
        }
        let (a, b) = (look_up(&self.chat), look_up(&self.prose));
        let rate = a.rate + (b.rate - a.rate) * prose;
        let from_prose = b.rate * prose / rate;
        let mix = |a: f32, b: f32| a + (b - a) * from_prose;
        Usual { rate, spread: mix(a.spread, b.spread), clumping: mix(a.clumping, b.clumping) }
    }
}
