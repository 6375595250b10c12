//! The smallest user of the journal: it opens from snapshots, as a hook does.

use std::sync::Arc;
use std::time::Duration;

use liltloom_journal::disk::Simulated;
use liltloom_journal::{Cursor, Journal, Others, Record, Result, View};

use crate::model::{Contents, LAYERS, Step};

pub(crate) fn open(disk: &Simulated) -> Journal {
    Journal::new(Arc::new(disk.clone()), Duration::ZERO)
}

pub(crate) fn run(journal: &Journal, step: &Step) -> Result<()> {
    let mut writer = match step {
        Step::EraseAll(_) => journal.write_over_damage()?,
        _ => journal.write()?,
    };
    match step {
        Step::Append(layer, texts) => {
            let (mut cursor, _) = load(writer.view(), layer, true)?;
            let records = records(texts, cursor.seq());
            writer.append(layer, &mut cursor, &records)
        }
        Step::Snapshot(layer) => {
            let (cursor, texts) = load(writer.view(), layer, true)?;
            writer.save_snapshot(layer, &cursor, texts.join("\n").as_bytes())
        }
        Step::EraseOldest(layers) => {
            let mut kept = Vec::new();
            for layer in *layers {
                let (_, texts) = load(writer.view(), layer, false)?;
                kept.push(records(texts.get(1..).unwrap_or_default(), 1));
            }
            let layers: Vec<_> =
                layers.iter().copied().zip(kept.iter().map(Vec::as_slice)).collect();
            writer.replace(&layers, Others::Keep)
        }
        Step::EraseAll(None) => writer.replace(&[], Others::Erase),
        Step::EraseAll(kept) => {
            writer.replace(&[(LAYERS[0], &records(kept.as_slice(), 0))], Others::Erase)
        }
    }
}

pub(crate) fn contents(journal: &Journal, from_snapshots: bool) -> Result<Contents> {
    journal.read(|view| {
        LAYERS.iter().map(|&layer| Ok((layer, load(view, layer, from_snapshots)?.1))).collect()
    })
}

pub(crate) fn text(record: &Record<'_>) -> String {
    String::from_utf8(record.body.to_vec()).unwrap()
}

fn load(view: &View<'_>, layer: &str, from_snapshot: bool) -> Result<(Cursor, Vec<String>)> {
    let (cursor, state) = from_snapshot.then(|| view.snapshot(layer)).flatten().unwrap_or_default();
    let tail = view.read(layer, &cursor)?;
    let saved = String::from_utf8(state).unwrap();
    let saved = saved.lines().filter(|_| !tail.restarted).map(str::to_owned);
    let texts = saved.chain(tail.records().map(|(_, record)| text(&record))).collect();
    Ok((tail.cursor, texts))
}

fn records(texts: &[String], after: u64) -> Vec<Record<'static>> {
    let record = |(text, seq): (&String, u64)| Record {
        seq,
        kind: 1,
        body: text.clone().into_bytes().into(),
        ..Record::default()
    };
    texts.iter().zip(after + 1..).map(record).collect()
}
