//! A window that moves over the bytes of a file, a pipe or an archive's entry.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use super::problem::Cause;
use super::{MAX_PLAIN_BYTES, Problem};

const CHUNK_BYTES: usize = 128 << 10;

/// How many bytes of the outermost file have been read.
pub(super) type Meter = Rc<Cell<u64>>;

pub(super) struct Metered<R>(pub(super) R, pub(super) Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.update(|total| total + count as u64))
    }
}

/// A failure to read looks like the end of the input, so that what came before can be used.
/// [`Input::check`] tells them apart.
pub(super) struct Input<'a> {
    source: Box<dyn Read + 'a>,
    /// The size, where it is known beforehand.
    pub(super) size: Option<u64>,
    /// Present where the source is a regular file.
    pub(super) file: Option<(&'a File, Meter)>,
    buffer: Vec<u8>,
    start: usize,
    /// Where the window starts in the input.
    pub(super) offset: u64,
    /// Unknown after a jump.
    pub(super) line: Option<u64>,
    ended: bool,
    failure: Option<Problem>,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: impl Read + 'a, size: Option<u64>) -> Self {
        let source = Box::new(source);
        Self {
            source,
            size,
            file: None,
            buffer: Vec::new(),
            start: 0,
            offset: 0,
            line: Some(1),
            ended: false,
            failure: None,
        }
    }

    /// What is appended after `size` was taken is left for the next run.
    pub(super) fn of_file(mut file: &'a File, size: u64, meter: Meter) -> io::Result<Self> {
        file.rewind()?;
        let source = Metered(file.take(size), meter.clone());
        Ok(Self { file: Some((file, meter)), ..Self::new(source, Some(size)) })
    }

    pub(super) fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Widens the window. False at the end.
    pub(super) fn fill(&mut self) -> bool {
        if self.ended {
            return false;
        }
        self.buffer.drain(..self.start);
        self.start = 0;
        let before = self.buffer.len();
        self.buffer.reserve(CHUNK_BYTES);
        match self.source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut self.buffer) {
            Ok(count) => self.ended = count < CHUNK_BYTES,
            Err(error) => (self.ended, self.failure) = (true, Some(error.into())),
        }
        self.buffer.len() > before
    }

    /// The next bytes: fewer only at the end.
    pub(super) fn peek(&mut self, count: usize) -> &[u8] {
        while self.window().len() < count && self.fill() {}
        let window = self.window();
        &window[..count.min(window.len())]
    }

    pub(super) fn consume(&mut self, count: usize) {
        let passed = &self.buffer[self.start..][..count];
        self.line = self.line.map(|line| line + memchr::memchr_iter(b'\n', passed).count() as u64);
        self.start += count;
        self.offset += count as u64;
    }

    /// Moves forward, without reading where a file allows it.
    pub(super) fn skip_to(&mut self, offset: u64) -> io::Result<()> {
        let is_far = offset > self.offset + self.window().len() as u64;
        if let (Some((mut file, meter)), Some(size), true) = (self.file.clone(), self.size, is_far)
        {
            file.seek(SeekFrom::Start(offset))?;
            meter.set(offset);
            let rest =
                Self::new(Metered(file.take(size.saturating_sub(offset)), meter), Some(size));
            *self = Self { offset, line: None, ..rest };
        }
        while self.offset < offset && !self.peek(1).is_empty() {
            self.consume((offset - self.offset).min(self.window().len() as u64) as usize);
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Everything that is left, up to the limit on what is held in memory.
    pub(super) fn whole(mut self) -> Result<Vec<u8>, Problem> {
        let limit = MAX_PLAIN_BYTES as usize;
        if self.size > Some(MAX_PLAIN_BYTES) {
            return Err(Cause::TooLarge.into());
        }
        // A buffer that grew by doubling would take twice the size.
        let room = self.size.unwrap_or(0) as usize + CHUNK_BYTES;
        self.buffer.reserve_exact(room.saturating_sub(self.buffer.len()));
        if self.peek(limit + 1).len() > limit {
            return Err(Cause::TooLarge.into());
        }
        self.check()?;
        self.buffer.drain(..self.start);
        Ok(self.buffer)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.peek(buffer.len()).read(buffer)?;
        self.consume(count);
        match count {
            0 => self.check().map(|()| 0).map_err(io::Error::other),
            _ => Ok(count),
        }
    }
}
