//! Feeding a reader its records, past any that are damaged or too large.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use liltloom_text::escape::mend_surrogates;

use super::split::{self, Extent};
use super::{Framing, Reader};
use crate::read::bookmark::Resume;
use crate::read::input::Input;
use crate::read::json::Any;
use crate::read::output::Output;
use crate::read::problem::Cause;
use crate::read::{Problem, Skip};

const BOM: &[u8] = "\u{FEFF}".as_bytes();
/// Deeper than any export wraps its records.
const MAX_DEPTH: usize = 8;

pub(super) struct Stream<'a, 'input, 'sink> {
    pub(super) framing: Framing,
    pub(super) input: Input<'input>,
    pub(super) resume: Resume,
    pub(super) output: &'a mut Output<'sink>,
}

enum Fault {
    NotUtf8,
    NotJson,
    NotAnObject,
}

impl Stream<'_, '_, '_> {
    pub(super) fn read<R: Reader>(mut self, mut reader: R) -> Result<(), Problem> {
        let end = match self.framing {
            Framing::Lines => self.lines(&mut reader)?,
            Framing::Values | Framing::Wrapped => {
                if self.values(&mut reader).is_none() && !self.output.stopped() {
                    self.output.skip(Skip::Damaged);
                    let syntax = || Cause::BrokenExport.on_line(self.input.line);
                    self.output.warn(self.input.check().err().unwrap_or_else(syntax));
                }
                0
            }
        };
        match self.input.check() {
            Err(problem) if problem.is_limit() => return Err(problem),
            Err(problem) if !problem.is(&Cause::CutFrame) => self.output.warn(problem),
            _ => {}
        }
        reader.finish(self.output)?;
        self.mark(&reader, end);
        Ok(())
    }

    fn mark(&mut self, reader: &impl Reader, offset: u64) {
        if let Some(state) = reader.state().filter(|_| !self.output.stopped()) {
            self.output.reached = Resume { offset, state };
        }
    }

    /// Returns the end of the last line that will not change.
    fn lines<R: Reader>(&mut self, reader: &mut R) -> Result<u64, Problem> {
        if self.resume.offset > 0 {
            self.next_byte();
            if let Extent::Whole(length) = split::line(&mut self.input) {
                let state = self.resume.state;
                parse(&self.input.window()[..length], reader, |reader, first| {
                    reader.resume(first, state)
                })
                .ok();
            }
            self.input.skip_to(self.resume.offset)?;
        }
        let mut end = self.input.offset;
        self.mark(reader, end);
        while !self.output.stopped() && self.next_byte().is_some() {
            match split::line(&mut self.input) {
                Extent::Whole(length) => drop(self.record(reader, length)),
                // The host may be writing it still.
                Extent::Cut(length) if !self.record(reader, length) => return Ok(end),
                Extent::Cut(_) => {}
                Extent::TooLarge => self.output.skip(Skip::TooLarge),
            }
            end = self.input.offset;
            self.mark(reader, end);
        }
        if !self.output.stopped() && self.input.check().is_err() {
            self.output.skip(Skip::Damaged);
        }
        Ok(end)
    }

    /// Here and below, `None` means that reading cannot go on.
    fn values<R: Reader>(&mut self, reader: &mut R) -> Option<()> {
        while self.next_byte().is_some() {
            self.value(reader, "", 0)?;
        }
        Some(())
    }

    fn value<R: Reader>(&mut self, reader: &mut R, key: &str, depth: usize) -> Option<()> {
        let is_wrapped = self.framing == Framing::Wrapped;
        let holds_records =
            if is_wrapped { R::RECORDS_KEYS.contains(&key) } else { key.is_empty() };
        let is_outer = is_wrapped && (key.is_empty() || R::OUTER_KEYS.contains(&key));
        match self.next_byte().filter(|_| !self.output.stopped() && depth < MAX_DEPTH)? {
            b',' | b']' | b'}' | b'\n' => return None,
            b'[' if holds_records || is_outer => {
                return self.items(b']', |stream| stream.value(reader, key, depth + 1));
            }
            b'{' if is_outer => {
                return self.items(b'}', |stream| {
                    let key = stream.key()?;
                    stream.value(reader, &key, depth + 1)
                });
            }
            _ => {}
        }
        let line = self.input.line;
        match split::value(&mut self.input) {
            Extent::Cut(_) => return None,
            Extent::Whole(length) if holds_records => {
                if !self.record(reader, length) {
                    self.output.warn(Cause::BrokenExport.on_line(line));
                }
            }
            Extent::Whole(length) => {
                reader.outer_member(key, &String::from_utf8_lossy(&self.input.window()[..length]));
                self.input.consume(length);
            }
            Extent::TooLarge => {
                self.output.skip(Skip::TooLarge);
                self.output.warn(Cause::RecordTooLarge.on_line(line));
            }
        }
        Some(())
    }

    /// The items of the array or object that opens here.
    fn items(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.input.consume(1);
        loop {
            match self.next_byte()? {
                b',' => self.input.consume(1),
                byte if byte == close => break,
                _ => item(self)?,
            }
        }
        self.input.consume(1);
        Some(())
    }

    fn key(&mut self) -> Option<String> {
        let Extent::Whole(length) = split::value(&mut self.input) else { return None };
        let key = serde_json::from_slice(&self.input.window()[..length]).ok()?;
        self.input.consume(length);
        (self.next_byte()? == b':').then(|| self.input.consume(1))?;
        Some(key)
    }

    /// Passes white space, and the byte order marks that joined files leave.
    fn next_byte(&mut self) -> Option<u8> {
        loop {
            let gap = match self.input.peek(BOM.len()) {
                BOM => BOM.len(),
                [byte, ..] if !byte.is_ascii_whitespace() => return Some(*byte),
                [] => return None,
                _ => {
                    self.input.window().iter().take_while(|byte| byte.is_ascii_whitespace()).count()
                }
            };
            self.input.consume(gap);
        }
    }

    /// Says whether it was sound JSON.
    fn record<R: Reader>(&mut self, reader: &mut R, length: usize) -> bool {
        let output = &mut *self.output;
        let bytes = &self.input.window()[..length];
        let result = parse(bytes, reader, |reader, record| reader.record(record, output));
        // A torn line may end inside a character.
        if matches!(result, Err(Fault::NotUtf8)) && bytes.trim_ascii_end().ends_with(b"}") {
            output.warn(Cause::Encoding(UTF_8.name()).on_line(self.input.line));
        }
        let is_sound = !matches!(result, Err(Fault::NotUtf8 | Fault::NotJson));
        if result.is_err() {
            output.skip(if is_sound { Skip::Unknown } else { Skip::Damaged });
        }
        self.input.consume(length);
        output.keep_up();
        is_sound
    }
}

fn parse<R: Reader>(
    bytes: &[u8],
    reader: &mut R,
    mut deliver: impl FnMut(&mut R, R::Record<'_>),
) -> Result<(), Fault> {
    let json =
        UTF_8.decode_without_bom_handling_and_without_replacement(bytes).ok_or(Fault::NotUtf8)?;
    let mut attempt = |json: &str| match serde_json::from_str::<Any<R::Record<'_>>>(json) {
        Ok(Any::Object(record)) => {
            deliver(reader, record);
            Ok(())
        }
        Ok(_) => Err(Fault::NotAnObject),
        Err(_) => Err(Fault::NotJson),
    };
    attempt(&json).or_else(|fault| match mend_surrogates(&json) {
        Cow::Owned(mended) => attempt(&mended),
        Cow::Borrowed(_) => Err(fault),
    })
}
