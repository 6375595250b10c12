//! Checking every checksum, then that each record decodes and each cache tells the truth.

use liltloom_journal::{Damage, Fault, Journal, Snapshot, View};

use super::log::gaps;
use super::state::replayed;
use super::{Damaged, JournalFile, TornTail, Verification};
use crate::Locale;
use crate::engine::{Entry, Event, History, Projection, State, Visitor, codec};
use crate::error::{Code, Result, corrupt};

pub(super) fn verify(journal: &Journal, locale: Locale) -> Result<Verification> {
    let audit = journal.audit()?;
    let journals = audit.journals.into_iter().map(|it| JournalFile {
        layer: it.layer,
        file: it.file,
        bytes: it.bytes,
        records: it.whole_records,
    });
    let torn = audit.torn.into_iter();
    let torn = torn.map(|it| TornTail { file: it.file, offset: it.offset, bytes: it.bytes });
    let mut found = Verification {
        whole: true,
        journals: journals.collect(),
        damage: Vec::new(),
        torn: torn.collect(),
        bad_caches: Vec::new(),
        leftovers: audit.leftovers,
        copies: journal.copies(&[crate::PERSONA_FILE]).unwrap_or_default(),
        gaps: Vec::new(),
    };
    let mut damage = audit.damage;
    if damage.is_empty() {
        journal.read_locked(|view| {
            crate::journals::each(&mut Checker { view, found: &mut found, damage: &mut damage })
        })?;
    }
    found.whole = damage.is_empty();
    found.damage.extend(damage.into_iter().map(|it| Damaged {
        message: corrupt(&it).in_locale(locale).message().to_owned(),
        file: it.file,
        offset: it.offset,
        seq: it.seq,
    }));
    Ok(found)
}

struct Checker<'a> {
    view: &'a View<'a>,
    found: &'a mut Verification,
    damage: &'a mut Vec<Damage>,
}

impl Visitor for Checker<'_> {
    fn visit<L: State>(&mut self) -> Result<()> {
        check::<L>(self.view, self.found, self.damage)
    }
}

fn check<L: State>(
    view: &View<'_>,
    found: &mut Verification,
    damage: &mut Vec<Damage>,
) -> Result<()> {
    let (tail, mut history) = (view.read(L::NAME, &Default::default())?, History::<L>::new());
    for (offset, record) in tail.records() {
        match L::Event::read(&record, &tail.file, offset) {
            Ok(event) => history.push(Entry { record: record.into_owned(), event }),
            Err(error) if error.code() == Code::StoreCorrupt => {
                let (file, seq) = (tail.file.clone(), record.seq);
                damage.push(Damage { file, offset, seq, fault: Fault::Malformed });
                return Ok(());
            }
            Err(error) => return Err(error),
        }
    }
    found.gaps.extend(gaps::<L>(&history));

    match view.inspect_snapshot(L::NAME) {
        Snapshot::Absent => {}
        Snapshot::Unreadable { file } => found.bad_caches.push(file),
        Snapshot::Whole { file, .. } => {
            // Another release's snapshot is never read, so it cannot mislead.
            let Some(mut cached) = Projection::<L>::from_snapshot(view) else { return Ok(()) };
            cached.replay(view)?;
            if codec::encode(&*cached) != codec::encode(&replayed::<L>(history)) {
                found.bad_caches.push(file);
            }
        }
    }
    Ok(())
}
