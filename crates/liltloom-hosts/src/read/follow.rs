//! Reading what a live transcript has gained, at a cost that does not grow with its size.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::bookmark::Resume;
use super::history::{self, Framing};
use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::route::{self, Job};
use super::{Format, Options, Problem, Report, Skip, Typed};

/// With no cursor, each is tried until one holds a typed message. Older ones are left to `scan`.
const WINDOWS: [u64; 5] = [64 << 10, SMALL_BYTES, 4 << 20, 16 << 20, MOST_BYTES];
/// A transcript of this size is read whole.
const SMALL_BYTES: u64 = 1 << 20;
const MOST_BYTES: u64 = 64 << 20;
/// Gemini CLI's older sessions are one JSON value, written anew for each message.
const MOST_REWRITTEN_BYTES: u64 = 4 << 20;
const NEWEST_OF_REWRITTEN: usize = 8;
const SEAM_BYTES: u64 = 256;

#[derive(Debug, Default)]
pub struct Gained {
    pub messages: Vec<Typed>,
    /// Where to go on next time. It holds no text.
    pub cursor: Vec<u8>,
    /// The host summarised its history in this stretch.
    pub has_summary: bool,
    /// The stretch has records, and not one of a user or a model is known: the format has changed.
    pub is_foreign: bool,
}

pub fn follow(path: &Path, format: Format, cursor: Option<&[u8]>) -> Result<Gained, Problem> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    let read = |framing, resume| -> Result<(Vec<Typed>, Report, Resume), Problem> {
        let (options, mut messages) = (Options::default(), Vec::new());
        let job = Job { resume, ..Job::new(path, &options) };
        let mut output = Output::new(&mut messages);
        let input = Input::of_file(&file, size, output.meter())?;
        let result = history::read(format, framing, input, &job, &mut output);
        let reached = output.reached;
        let report = output.finish(result)?;
        Ok((messages, report, reached))
    };
    if format == Format::Gemini && route::extension(path) == "json" {
        if size > MOST_REWRITTEN_BYTES {
            return Err(Cause::TooLarge.into());
        }
        let (mut messages, ..) = read(Framing::Values, Resume::default())?;
        messages.drain(..messages.len().saturating_sub(NEWEST_OF_REWRITTEN));
        return Ok(Gained { messages, ..Gained::default() });
    }

    let known = cursor.and_then(|cursor| place_in(&file, cursor));
    let known = known.filter(|known| size.saturating_sub(known.offset) <= MOST_BYTES);
    let mut gained = Gained::default();
    for window in WINDOWS.into_iter().skip(usize::from(size <= SMALL_BYTES)) {
        let start = known.map_or_else(|| line_after(&file, size.saturating_sub(window)), Ok)?;
        let (messages, report, reached) = read(Framing::Lines, start)?;
        let has = |skip| report.skipped.contains_key(&skip);
        let is_known = |skip: &Skip| ![Skip::Unknown, Skip::Bookkeeping].contains(skip);
        let is_read = report.messages > 0 || report.skipped.keys().any(is_known);
        gained = Gained {
            messages,
            cursor: cursor_at(&file, reached).unwrap_or_default(),
            has_summary: has(Skip::Summary),
            is_foreign: has(Skip::Unknown) && !is_read,
        };
        let is_untyped = has(Skip::Scripted) || has(Skip::Subagent) && !has(Skip::Assistant);
        if known.is_some() || start.offset == 0 || report.messages > 0 || is_untyped {
            break;
        }
    }
    Ok(gained)
}

fn line_after(mut file: &File, offset: u64) -> Result<Resume, Problem> {
    if offset == 0 {
        return Ok(Resume::default());
    }
    file.seek(SeekFrom::Start(offset))?;
    let rest = BufReader::new(file).skip_until(b'\n')?;
    // Every Codex that has hooks records its prompts as events, which is what this state says.
    Ok(Resume { offset: offset + rest as u64, state: 1 })
}

/// The place, and a checksum of the bytes before it, by which a rewritten file is known.
fn cursor_at(mut file: &File, place: Resume) -> Option<Vec<u8>> {
    let mut seam = vec![0; place.offset.min(SEAM_BYTES) as usize];
    file.seek(SeekFrom::Start(place.offset - seam.len() as u64)).ok()?;
    file.read_exact(&mut seam).ok()?;
    let checksum = crc32fast::hash(&seam).to_le_bytes();
    Some([&place.offset.to_le_bytes()[..], &[place.state], &checksum].concat())
}

fn place_in(file: &File, cursor: &[u8]) -> Option<Resume> {
    let (&offset, rest) = cursor.split_first_chunk()?;
    let place = Resume { offset: u64::from_le_bytes(offset), state: *rest.first()? };
    (cursor_at(file, place)? == cursor).then_some(place)
}
