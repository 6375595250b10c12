//! What a user's edit of a draft says about their style.

mod diff;
mod form;
mod words;

use liltloom_text::script::{Writing, writing_of};

pub use diff::related;

use crate::ban::Place;
use crate::cliche::{self, CUES, Kind, cues_in, sightings};
use crate::fold::folded;
use crate::preference::{Preference, Tongue, Topic, distinct, word_group};
use diff::Hunk;

/// An edit with more small changes than this is a rewrite, and its swaps are chance.
const MAX_HUNKS: usize = 200;

struct Edit<'a> {
    before: &'a str,
    after: &'a str,
    hunks: Vec<Hunk>,
    is_related: bool,
    writing: Writing,
    tongue: Tongue,
}

impl<'a> Edit<'a> {
    /// Texts that share too little have no hunks.
    fn of(before: &'a str, after: &'a str) -> Option<Edit<'a>> {
        let (writing, is_related) = (writing_of(after)?, related(before, after));
        let tongue = Tongue::of(after, writing);
        let (before, after) = (diff::head(before), diff::head(after));
        let hunks = if is_related { diff::hunks(before, after) } else { Vec::new() };
        (writing_of(before) == Some(writing) || is_related).then_some(Edit {
            before,
            after,
            hunks,
            is_related,
            writing,
            tongue,
        })
    }

    fn small_hunks(&self) -> &[Hunk] {
        if self.hunks.len() > MAX_HUNKS { &[] } else { &self.hunks }
    }

    fn avoid(&self, from: &str, to: &str) -> Preference {
        let instead = Some(to.to_lowercase()).filter(|to| !to.is_empty());
        self.tongue.avoid(&from.to_lowercase(), instead.as_deref(), Place::Anywhere)
    }

    fn listed_swaps(&self) -> impl Iterator<Item = Preference> {
        let [old, new] = [self.before, self.after].map(folded);
        let swaps = self.small_hunks().iter();
        let swaps = swaps.filter_map(|hunk| words::listed_swap(self.before, self.after, hunk));
        // Trading places within a text is for variety, and prefers neither word.
        let is_rarer = move |word: &str| new.matches(word).count() < old.matches(word).count();
        let swaps =
            swaps.filter(move |swap| is_rarer(&folded(swap.from)) || swap.to.contains(swap.from));
        swaps.map(|swap| self.avoid(swap.from, swap.to))
    }

    /// The listed word that took a cliché's place, if one did.
    fn successor(&self, id: u16) -> Option<&str> {
        let (span, _) = sightings(self.before).find(|sighting| sighting.1 == id)?;
        let hunk = self.hunks.iter().find(|hunk| words::core(self.before, &hunk.before) == span)?;
        let word = &self.after[words::core(self.after, &hunk.after)];
        let is_ours = folded(word) == cliche::plain(id) || word_group(word).is_some();
        is_ours.then_some(word)
    }

    fn dropped_cliche(&self, id: u16) -> Option<Preference> {
        let topic = match Kind::of(id) {
            Kind::Opener => "structure:opener",
            Kind::Closer => "structure:closer",
            _ => {
                let cue = cliche::cue(id, self.tongue == Tongue::Traditional);
                return Some(self.avoid(cue, self.successor(id).unwrap_or_default()));
            }
        };
        Topic::keyed(topic)?.preference(false, self.tongue)
    }
}

/// The changes of style, each at most once. Their statements hold only words of our own lists.
pub fn changes(before: &str, after: &str) -> Vec<Preference> {
    let Some(edit) = Edit::of(before, after) else { return Vec::new() };
    let [old, new] = diff::reworded(edit.before, edit.after, &edit.hunks);
    let mut topics = form::changes(&old, &new, edit.writing);
    topics.extend(form::is_cut_short(before, after).then_some(("length:message", false)));
    // Of a draft that was written anew, only the clichés that went are telling.
    topics.retain(|_| edit.is_related);
    let worded = |(key, wanted)| Topic::keyed(key)?.preference(wanted, edit.tongue);
    let [old_cues, new_cues] = [before, after].map(|text| {
        let mut seen = vec![0usize; CUES.len()];
        cues_in(text).for_each(|id| seen[usize::from(id)] += 1);
        seen
    });
    let dropped = CUES.filter(|&id| new_cues[usize::from(id)] * 2 < old_cues[usize::from(id)]);
    let cliches = dropped.filter_map(|id| edit.dropped_cliche(id));
    distinct(topics.into_iter().filter_map(worded).chain(cliches).chain(edit.listed_swaps()))
}

/// Other short words that were taken out or swapped. Their statements hold the user's words, so
/// they are not to be stored until they recur.
pub fn struck(before: &str, after: &str) -> Vec<Preference> {
    let Some(edit) = Edit::of(before, after) else { return Vec::new() };
    let kept = folded(after);
    let is_unlisted = |hunk: &&Hunk| {
        !words::touches_cliche(edit.before, &hunk.before)
            && words::listed_swap(edit.before, edit.after, hunk).is_none()
    };
    let hunks = edit.small_hunks().iter().filter(is_unlisted);
    let swaps = hunks.filter_map(|hunk| words::other_swap(edit.before, edit.after, hunk));
    let is_gone = |word: &str| {
        let mut places = kept.match_indices(word).map(|(at, _)| at);
        !places.any(|at| crate::fold::phrase_at(&kept, at, word).is_some())
    };
    distinct(swaps.filter(|it| is_gone(&folded(it.from))).map(|it| edit.avoid(it.from, it.to)))
}
