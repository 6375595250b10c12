//! From bytes to the reader that fits them.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::bookmark::Resume;
use super::input::Input;
use super::output::Output;
use super::problem::Cause;
use super::shape::{self, HEAD_BYTES, Shape};
use super::{
    Format, Options, Problem, archive, chat, document, history, html, mail, messages, posts, zstd,
};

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
        output.follow(self.options);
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
            None => shape::of(
                &encoding_of(head, self.options.encoding).decode(head).0,
                &self.extension(),
            ),
        })
    }

    pub(super) fn read(
        &self,
        shape: Shape,
        mut input: Input,
        output: &mut Output,
    ) -> Result<Format, Problem> {
        let head = input.peek(HEAD_BYTES);
        let encoding = encoding_of(head, self.options.encoding);
        output
            .speakers
            .begin(&self.path.to_string_lossy(), || encoding.decode(head).0.into_owned());
        let first = input.window().iter().find(|byte| byte.is_ascii_graphic());
        let is_lines = encoding == UTF_8 && first == Some(&b'{');
        match shape {
            Shape::Messages
                if is_lines && let (Some((file, _)), Some(size)) = (&input.file, input.size) =>
            {
                messages::read_lines(file, size, self.resume, output)
            }
            Shape::Refused(cause) => Err(cause.into()),
            Shape::Log(layout) => chat::log::read(layout, transcoded(input, encoding)?, output),
            Shape::Table(header) => chat::table::read(header, transcoded(input, encoding)?, output),
            Shape::WeiboText => posts::weibo::read_text(transcoded(input, encoding)?, output),
            // Each part of a mail names its own encoding.
            Shape::Mail if encoding.is_ascii_compatible() => mail::read(input, self.path, output),
            Shape::Mail => mail::read(transcoded(input, encoding)?, self.path, output),
            Shape::Html => html::read(&decode(&input.whole()?, encoding)?, output),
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
                history::read(format, framing, transcoded(input, encoding)?, self, output)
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

/// The encoding that the user named is for the files that are not UTF-8.
pub fn encoding_of(head: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    let is_utf8 = !head.is_ascii()
        && !head.contains(&0)
        && str::from_utf8(head)
            .map_or_else(|it| it.error_len().is_none() && head.len() >= HEAD_BYTES, |_| true);
    Encoding::for_bom(head).map(|it| it.0).or(named.filter(|_| !is_utf8)).unwrap_or(UTF_8)
}

/// The input as UTF-8. It is refused if it begins in another encoding, but not for a few bad bytes.
fn transcoded<'i>(mut input: Input<'i>, encoding: &'static Encoding) -> Result<Input<'i>, Problem> {
    let head = encoding.decode(input.peek(HEAD_BYTES)).0;
    let mut faults = head.match_indices(char::REPLACEMENT_CHARACTER).map(|it| it.0);
    let wide = head.chars().filter(|it| !it.is_ascii()).count();
    if faults.clone().count() * 20 > wide {
        return Err(Cause::Encoding(encoding.name()).at(&head, faults.next().unwrap_or(0)));
    }
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build(input);
    Ok(Input::new(decoder, None))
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
