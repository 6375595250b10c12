//! The three signals. A judgment goes to its layer; a preference or a rejection becomes a style rule,
//! and the judgment layer only counts how often it is said.

use liltloom_sense::request::Request;
use liltloom_sense::signal::{self, Signal, is_opposite_wish, is_same_wish, signals};
use liltloom_text::secret::{MASK, mask_strictly};

use super::ops::{ListWishes, ScanNotes};
use super::{JudgmentEvent, records};
use crate::capture::{Parsed, Permit, Way};
use crate::engine::{Actor, At, DAY, Millis, Profile, Provenance, Transaction};
use crate::error::Result;
use crate::style::{StoredRule, StyleEvent, stated};
use crate::{Category, Caught, Feature, JudgmentSource, SourceClass, Status, Store, Wish};

/// Stands for the source in the keys of these rules.
pub(super) const SOURCE: &str = "signal";
const NOT_FOLLOWED_AFTER: Millis = 30 * DAY;
const STALE_AFTER: Millis = 180 * DAY;

/// Words in which signals were found.
#[derive(Clone, Copy)]
struct Heard<'a> {
    typed: &'a str,
    at: Millis,
    source: JudgmentSource,
    provenance: Provenance,
    /// Whose user is owed a receipt.
    session: Option<&'a str>,
    /// It is being typed now, so it counts even if the same words came before.
    is_fresh: bool,
}

pub(super) fn capture(transaction: &mut Transaction<'_>, permit: Permit<'_>) -> Result<()> {
    let signals = signals_in(permit.parsed());
    if signals.is_empty() {
        return Ok(());
    }
    let heard = Heard {
        typed: permit.parsed().words(),
        at: permit.at(),
        source: if permit.way() == Way::Chosen {
            JudgmentSource::History
        } else {
            JudgmentSource::Message
        },
        provenance: permit.provenance(transaction.control()),
        session: permit.parsed().session().filter(|_| permit.way() == Way::Prompt),
        is_fresh: permit.way() == Way::Prompt,
    };
    take(transaction, &signals, heard, &mut Caught::default())
}

/// Those of a fact to be remembered are in the fact's own words, by which its note is known.
fn signals_in(parsed: &Parsed) -> Vec<Signal> {
    let facts = parsed.requests().iter().filter_map(|request| match request {
        Request::Remember { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let facts = Vec::from_iter(facts).join("\n");
    let found =
        (!facts.is_empty()).then(|| signals(&format!("{}\n{facts}", parsed.beside_requests())));
    found.filter(|it| !it.is_empty()).unwrap_or_else(|| signals(parsed.words()))
}

fn take(
    transaction: &mut Transaction<'_>,
    signals: &[Signal],
    heard: Heard<'_>,
    caught: &mut Caught,
) -> Result<()> {
    let control = transaction.control();
    // The same wish on another day is said again. A prompt's own words are not, whatever their date
    // in the transcript.
    let marker = control.marker(heard.typed);
    let (dated, prompted) =
        (control.marker(&format!("{}\0{}", heard.at / DAY, heard.typed)), !marker);
    let known = &transaction.judgments().heard;
    if !heard.is_fresh && (known.contains(&dated) || known.contains(&prompted)) {
        return Ok(());
    }
    let mut sources = transaction.judgments().cases.values().flat_map(|it| &it.sources);
    let is_repeat = !heard.is_fresh
        && sources.any(|it| it.0.message == heard.provenance.message && it.1 == super::Part::Words);
    for signal in signals {
        let (id, count) = match signal {
            Signal::Judgment(_) if is_repeat => continue,
            Signal::Judgment(it) => (
                records::catch(transaction, it, heard.source, (heard.at, heard.provenance))?,
                &mut caught.judgments,
            ),
            Signal::Preference(wish) | Signal::Rejection(wish) => (
                state(transaction, wish, matches!(signal, Signal::Rejection(_)), heard)?,
                &mut caught.wishes,
            ),
        };
        if let Some(id) = id {
            transaction.owe_receipt(heard.session, Feature::Judgment, &id);
            *count += 1;
        }
    }
    let seen = if heard.is_fresh { prompted } else { dated };
    if !transaction.judgments().heard.contains(&seen) {
        transaction.emit(Actor::Learning, "", JudgmentEvent::Heard(seen));
    }
    Ok(())
}

fn state(
    transaction: &mut Transaction<'_>,
    wish: &signal::Wish,
    is_rejection: bool,
    heard: Heard<'_>,
) -> Result<Option<String>> {
    if wish.statement.contains(MASK) {
        return Ok(None);
    }
    let is_said = heard.source != JudgmentSource::File;
    if is_said {
        withdraw_opposites(transaction, &wish.statement, heard.at);
    }
    let mut own = transaction.style().rules.iter().filter(|(_, rule)| rule.basis.is_none());
    if let Some((id, rule)) = own.find(|(_, rule)| is_same_wish(&rule.statement, &wish.statement)) {
        // To say it again is to confirm it.
        let (id, is_waiting) = (id.clone(), rule.status == Status::Review);
        if is_said {
            if is_waiting && !said(transaction, &id).is_empty() {
                transaction.emit(Actor::Learning, &id, StyleEvent::RuleStatusSet(Status::Active));
            }
            transaction.emit(Actor::Learning, &id, JudgmentEvent::Said(At(heard.at)));
        }
        return Ok(None);
    }
    let rule = StoredRule {
        category: if is_rejection { Category::Avoidance } else { Category::ExplicitRule },
        confidence: if is_said { 0.8 } else { 0.3 },
        ..StoredRule::new(
            String::new(),
            wish.statement.clone(),
            if is_said { SourceClass::UserExplicit } else { SourceClass::WeakObservation },
            heard.at,
        )
    };
    let id =
        stated::put_in_review(transaction, Actor::Learning, SOURCE, rule, Some(heard.provenance))?;
    id.iter()
        .filter(|_| is_said)
        .for_each(|id| transaction.emit(Actor::Learning, id, JudgmentEvent::Said(At(heard.at))));
    Ok(id)
}

/// A wish that a model has pointed out. Without `provenance`, no hook saw the user say it.
pub(super) fn quoted(
    transaction: &mut Transaction<'_>,
    statement: String,
    provenance: Option<Provenance>,
) -> Result<Option<String>> {
    // The prompt's own signals may have caught it, and to count it twice would confirm it.
    let mut own = transaction.style().rules.values().filter(|rule| rule.basis.is_none());
    if own.any(|rule| {
        rule.statement.contains(&statement) || is_same_wish(&rule.statement, &statement)
    }) {
        return Ok(None);
    }
    let heard = Heard {
        typed: &statement,
        at: transaction.now,
        source: if provenance.is_some() { JudgmentSource::Message } else { JudgmentSource::File },
        provenance: provenance.unwrap_or(transaction.control().marker(&statement).into()),
        session: None,
        is_fresh: true,
    };
    let wish =
        signal::Wish { statement: statement.clone(), trigger: None, unwanted: None, wanted: None };
    state(transaction, &wish, false, heard)
}

/// An earlier wish for the opposite goes back to review.
fn withdraw_opposites(transaction: &mut Transaction<'_>, statement: &str, at: Millis) {
    let opposites = transaction.style().all_rules().filter(|(id, rule)| {
        stated::is_from(rule, SOURCE)
            && rule.status == Status::Active
            && !rule.locked
            && said(transaction, id).iter().all(|said| said.0 <= at)
            && is_opposite_wish(&rule.statement, statement)
    });
    for id in Vec::from_iter(opposites.map(|(id, _)| id.clone())) {
        transaction.emit(Actor::Learning, &id, StyleEvent::RuleStatusSet(Status::Review));
    }
}

pub(crate) fn said<'a>(profile: &'a Profile, rule: &str) -> &'a [At] {
    profile.judgments().wishes.get(rule).map_or(&[], Vec::as_slice)
}

pub(crate) fn is_not_followed(profile: &Profile, rule: &str) -> bool {
    let times = said(profile, rule).iter();
    times
        .clone()
        .min()
        .zip(times.max())
        .is_some_and(|(first, last)| last.0 - first.0 >= NOT_FOLLOWED_AFTER)
}

pub(crate) fn list(store: &Store, _: ListWishes) -> Result<Vec<Wish>> {
    store.read(|profile| {
        let wish = |(id, rule): (&String, &StoredRule)| {
            let parts = signals(&rule.statement).into_iter().find_map(|signal| match signal {
                Signal::Preference(wish) | Signal::Rejection(wish) => {
                    Some((wish.trigger, wish.wanted))
                }
                Signal::Judgment(_) => None,
            });
            let ((trigger, wanted), times) = (parts.unwrap_or_default(), said(profile, id));
            let last = times.iter().max().map_or(rule.first_seen, |at| at.0);
            Wish {
                id: id.clone(),
                statement: rule.statement.clone(),
                status: rule.status,
                rejection: rule.category == Category::Avoidance,
                times: times.len(),
                must: times.len() >= 2,
                not_followed: is_not_followed(profile, id),
                deprecated: rule.status == Status::Review && profile.now - last > STALE_AFTER,
                trigger,
                wanted,
            }
        };
        let rules = profile.style().all_rules();
        let rules = rules
            .filter(|(id, rule)| stated::is_from(rule, SOURCE) || !said(profile, id).is_empty());
        let mut wishes: Vec<Wish> = rules.map(wish).collect();
        wishes.sort_by_key(|wish| (wish.deprecated, std::cmp::Reverse(wish.times)));
        Ok(wishes)
    })
}

pub(crate) fn scan_notes(store: &Store, request: ScanNotes) -> Result<Caught> {
    let texts = request.notes.iter().map(|note| mask_strictly(&note.text).text);
    let found: Vec<_> =
        texts.map(|text| (signals(&text), text)).filter(|it| !it.0.is_empty()).collect();
    store.write(|transaction| {
        transaction.control().check_on(Feature::Judgment)?;
        let mut caught = Caught::default();
        for (signals, typed) in &found {
            let marker = transaction.control().marker(typed);
            let heard = Heard {
                typed,
                at: transaction.now,
                source: JudgmentSource::File,
                provenance: marker.into(),
                session: None,
                is_fresh: false,
            };
            if !transaction.control().withheld.contains_key(&marker) {
                take(transaction, signals, heard, &mut caught)?;
            }
        }
        Ok(caught)
    })
}
