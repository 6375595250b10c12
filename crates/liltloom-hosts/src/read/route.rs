//! From bytes to the reader that fits them.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::bookmark::Resume;
use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::shape::{self, HEAD_BYTES, Shape};
use super::{Format, Options, Problem, archive, document, history, messages, zstd};

pub(super) struct Job<'a> {
    pub(super) path: &'a Path,
    /// The files beside `path` may be looked at.
    pub(super) on_disk: bool,
    pub(super) options: &'a Options,
    pub(super) resume: Resume,
}

impl<'a> Job<'a> {
    pub(super) fn new(path: &'a Path, options: &'a Options) -> Self {
        Self { path, on_disk: path != Path::new(""), options, resume: Resume::default() }
    }

    pub(super) fn run(&self, mut input: Input, output: &mut Output) -> Result<Format, Problem> {
        if archive::is_zip(input.peek(4)) {
            return archive::read(input, self.options, output);
        }
        let mut input = zstd::unpacked(input);
        let shape = self.shape(&mut input)?;
        self.read(shape, input, output)
    }

    pub(super) fn shape(&self, input: &mut Input) -> Result<Shape, Problem> {
        if input.peek(HEAD_BYTES).is_empty() {
            input.check()?;
        }
        let head = input.peek(HEAD_BYTES);
        Ok(match shape::foreign(head) {
            Some(kind) => Shape::Refused(Cause::Foreign(kind)),
            None => shape::of(&self.options.encoding().decode(head).0, &self.extension()),
        })
    }

    pub(super) fn read(
        &self,
        shape: Shape,
        mut input: Input,
        output: &mut Output,
    ) -> Result<Format, Problem> {
        let encoding =
            Encoding::for_bom(input.peek(3)).map_or(self.options.encoding(), |(marked, _)| marked);
        let first = input.window().iter().find(|byte| byte.is_ascii_graphic());
        let is_lines = encoding == UTF_8 && first == Some(&b'{');
        match shape {
            Shape::Messages
                if is_lines && let (Some((file, _)), Some(size)) = (&input.file, input.size) =>
            {
                messages::read_lines(file, size, self.resume, output)
            }
            Shape::Refused(cause) => Err(cause.into()),
            Shape::Document(markup) => {
                Ok(document::read(&decode(&input.whole()?, encoding)?, markup, self.path, output))
            }
            Shape::Messages | Shape::UnknownJson => {
                messages::read(&decode(&input.whole()?, encoding)?, self.resume, output)
            }
            Shape::History(format, framing) if encoding == UTF_8 => {
                history::read(format, framing, input, self, output)
            }
            Shape::History(format, framing) => {
                let bytes = input.whole()?;
                let text = decode(&bytes, encoding)?;
                history::read(format, framing, Input::new(text.as_bytes(), None), self, output)
            }
        }
    }

    /// Of the text, where the file is compressed.
    fn extension(&self) -> String {
        match extension(self.path) {
            outer if zstd::EXTENSIONS.contains(&outer.as_str()) => {
                extension(&self.path.with_extension(""))
            }
            only => only,
        }
    }
}

/// In lower case, and empty if there is none.
pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn decode<'b>(
    bytes: &'b [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'b, str>, Problem> {
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, used, true) => {
            let first_fault = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(Cause::Encoding(used.name()).at(&text, first_fault))
        }
    }
}
