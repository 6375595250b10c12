//! From bytes to the reader that fits them.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::bookmark::Resume;
use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::shape::{self, HEAD_BYTES, Shape};
use super::{Format, Options, Problem, document, messages};

pub(super) struct Job<'a> {
    pub(super) options: &'a Options,
    pub(super) extension: String,
    pub(super) resume: Resume,
}

impl<'a> Job<'a> {
    pub(super) fn new(path: &Path, options: &'a Options) -> Self {
        Self { options, extension: extension(path), resume: Resume::default() }
    }

    pub(super) fn run(&self, mut input: Input, output: &mut Output) -> Result<Format, Problem> {
        let head = input.peek(HEAD_BYTES);
        if let Some(kind) = shape::foreign(head) {
            return Err(Cause::Foreign(kind).into());
        }
        let encoding = self.options.encoding.unwrap_or(UTF_8);
        match shape::of(&encoding.decode(head).0, &self.extension) {
            Shape::Refused(cause) => Err(cause.into()),
            Shape::Document(markup) => {
                Ok(document::read(&decode(&input.whole()?, encoding)?, markup, output))
            }
            Shape::Messages | Shape::UnknownJson => {
                messages::read(&decode(&input.whole()?, encoding)?, self.resume, output)
            }
        }
    }
}

/// In lower case, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn decode<'b>(bytes: &'b [u8], encoding: &'static Encoding) -> Result<Cow<'b, str>, Problem> {
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, used, true) => {
            let first_fault = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(Cause::Encoding(used.name()).at(&text, first_fault))
        }
    }
}
