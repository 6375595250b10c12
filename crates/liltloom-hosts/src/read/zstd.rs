//! Zstandard streams of several frames, of which the last may be cut.

use std::io::{self, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::input::Input;
use super::problem::Cause;
use super::{Problem, check_expansion};

pub(super) const EXTENSIONS: [&str; 2] = ["zst", "zstd"];

/// An empty last block and a checksum's room. The decoder holds back its window until it sees one.
const FRAME_END: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// The input itself, unless it is compressed.
pub(super) fn unpacked(mut input: Input) -> Input {
    if !matches!(input.peek(4), [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18]) {
        return input;
    }
    let decoder = FrameDecoder::new();
    Input::new(Frames { input, decoder, expanded: 0, failure: None }, None)
}

struct Frames<'a> {
    input: Input<'a>,
    decoder: FrameDecoder,
    expanded: u64,
    /// Reported once the text before it has been read.
    failure: Option<Problem>,
}

impl Frames<'_> {
    fn next(&mut self, buffer: &mut [u8]) -> Result<usize, Problem> {
        while self.decoder.can_collect() == 0 {
            self.failure.clone().map_or(Ok(()), Err)?;
            let step = if self.decoder.is_finished() {
                let stored = self.decoder.get_checksum_from_data();
                if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
                    return Err(Cause::BrokenArchive.into());
                }
                if self.input.peek(1).is_empty() {
                    return self.input.check().map(|()| 0);
                }
                self.decoder.reset(&mut self.input)
            } else {
                self.decode_block()
            };
            match step {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    self.input.skip_to(self.input.offset + u64::from(length))?;
                }
                Err(_) if self.input.peek(1).is_empty() => {
                    self.failure = Some(self.input.check().err().unwrap_or(Cause::CutFrame.into()));
                    if !self.decoder.is_finished() {
                        self.decoder.decode_blocks(&FRAME_END[..], BlockDecodingStrategy::All).ok();
                    }
                }
                Err(_) => return Err(Cause::BrokenArchive.into()),
                Ok(()) => {}
            }
        }
        let count = self.decoder.read(buffer)?;
        self.expanded += count as u64;
        check_expansion(self.input.offset, self.expanded).map(|()| count)
    }

    fn decode_block(&mut self) -> Result<(), FrameDecoderError> {
        self.decoder.decode_blocks(&mut self.input, BlockDecodingStrategy::UptoBlocks(1)).map(drop)
    }
}

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.next(buffer).map_err(io::Error::other)
    }
}
