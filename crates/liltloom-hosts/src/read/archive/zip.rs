//! The entries of a zip archive, as streams.

use std::cell::RefCell;
use std::io::{self, Read};

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, RECOMMENDED_BUFFER_SIZE, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder,
    ZipLocator,
};

use crate::read::Problem;
use crate::read::input::{Meter, Metered};
use crate::read::problem::Cause;

pub(in crate::read) struct Zip<'a> {
    archive: ZipArchive<&'a dyn ReaderAt>,
    /// Sorted by name.
    pub(super) entries: Vec<Entry>,
    meter: Meter,
}

pub(in crate::read) struct Entry {
    pub(super) name: String,
    /// As declared. No more than this is ever read.
    pub(in crate::read) size: u64,
    method: CompressionMethod,
    encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

fn broken<E>(_: E) -> Problem {
    Cause::BrokenArchive.into()
}

impl<'a> Zip<'a> {
    pub(super) fn open(bytes: &'a dyn ReaderAt, size: u64, meter: Meter) -> Result<Self, Problem> {
        let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
        let archive =
            ZipLocator::new().locate_in_reader(bytes, &mut buffer, size).map_err(broken)?;
        let mut entries = Vec::new();
        let mut directory = archive.entries(&mut buffer);
        while let Some(header) = directory.next_entry().map_err(broken)? {
            entries.push(Entry {
                name: String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/"),
                size: header.uncompressed_size_hint(),
                method: header.compression_method(),
                encrypted: header.flags().is_encrypted(),
                place: header.wayfinder(),
            });
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { archive, entries, meter })
    }

    pub(in crate::read) fn named(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    pub(in crate::read) fn stream(&self, entry: &Entry) -> Result<Box<dyn Read + '_>, Problem> {
        let found = self.archive.get_entry(entry.place).map_err(broken)?;
        let packed = Metered(found.reader(), self.meter.clone());
        let plain: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE if !entry.encrypted => Box::new(packed),
            CompressionMethod::DEFLATE if !entry.encrypted => Box::new(DeflateDecoder::new(packed)),
            _ => return Err(Cause::LockedArchive.into()),
        };
        // One byte more, so that a false size fails the check.
        Ok(Box::new(Blaming(found.verifying_reader(plain.take(entry.size.saturating_add(1))))))
    }

    /// An archive inside this one.
    pub(super) fn nested<'z>(&'z self, entry: &'z Entry) -> Nested<'z> {
        Nested { zip: self, entry, open: RefCell::new(None) }
    }
}

/// Gives a decoder's failures their cause.
struct Blaming<R>(R);

impl<R: Read> Read for Blaming<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(broken(error)),
        })
    }
}

/// Random access to an entry in constant memory: going back starts its stream again.
pub(super) struct Nested<'a> {
    zip: &'a Zip<'a>,
    entry: &'a Entry,
    open: RefCell<Option<(Box<dyn Read + 'a>, u64)>>,
}

impl ReaderAt for Nested<'_> {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let (mut stream, position) = match self.open.take() {
            Some((stream, position)) if position <= offset => (stream, position),
            _ => (self.zip.stream(self.entry).map_err(io::Error::other)?, 0),
        };
        io::copy(&mut stream.by_ref().take(offset - position), &mut io::sink())?;
        let count = stream.read(buffer)?;
        self.open.replace(Some((stream, offset + count as u64)));
        Ok(count)
    }
}
