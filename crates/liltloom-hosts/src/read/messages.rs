//! JSON Lines, or a JSON array, of `{"text"}` records. One bad record refuses them all.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::File;
use std::ops::ControlFlow;

use liltloom_text::Register;
use liltloom_text::escape::mend_surrogates;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::bookmark::Resume;
use super::chat::Fields;
use super::input::{Input, Meter};
use super::json::Lazy;
use super::output::Output;
use super::problem::Cause;
use super::{Format, Problem, Skip, Typed, date, pieces};

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Record<'a> {
    #[serde(alias = "Text", alias = "TEXT")]
    text: Lazy<'a>,
    #[serde(alias = "Id", alias = "ID")]
    id: Lazy<'a>,
    #[serde(alias = "At", alias = "AT")]
    at: Lazy<'a>,
    #[serde(alias = "Register", alias = "REGISTER")]
    register: Lazy<'a>,
    #[serde(alias = "Workspace", alias = "WORKSPACE")]
    workspace: Lazy<'a>,
}

pub(super) fn read(text: &str, resume: Resume, output: &mut Output) -> Result<Format, Problem> {
    let mut census = Census::default();
    let format = check(text, &mut census)?;
    send(text, resume.offset, census.has_several(), output, |output, end| {
        output.progress(end, text.len())
    })?;
    if format == Format::JsonLines && !output.stopped() {
        output.reached.offset = text.trim_end().len() as u64;
    }
    Ok(format)
}

/// The same for UTF-8 JSON Lines of any size, which are read twice in place of being held.
pub(super) fn read_lines(
    file: &File,
    size: u64,
    resume: Resume,
    output: &mut Output,
) -> Result<Format, Problem> {
    let whole = Input::of_file(file, size, Meter::default())?;
    let mut census = Census::default();
    pieces::for_each(whole, |text, _| check(text, &mut census).map(|_| ControlFlow::Continue(())))?;
    output.meter().set(0);
    let mut reached = 0;
    pieces::for_each(Input::of_file(file, size, output.meter())?, |text, offset| {
        send(text, resume.offset.saturating_sub(offset), census.has_several(), output, |_, _| {})?;
        if output.stopped() {
            return Ok(ControlFlow::Break(()));
        }
        output.keep_up();
        reached = offset + text.trim_end().len() as u64;
        Ok(ControlFlow::Continue(()))
    })?;
    output.reached.offset = reached;
    Ok(Format::JsonLines)
}

/// Who speaks in the records, as far as that tells whether all are one person's.
#[derive(Default)]
struct Census {
    is_marked: bool,
    speakers: HashSet<String>,
    /// The values of `name`, which may be titles, and how many records have one.
    weak_names: (HashSet<String>, usize),
}

impl Census {
    const MOST_NAMES: usize = 1000;

    fn add(&mut self, fields: &Fields) {
        self.is_marked |= fields.is_marked();
        if self.speakers.len() < 2 {
            self.speakers.extend(fields.names().pop());
        }
        if let Some(name) =
            fields.weak_name().filter(|_| self.weak_names.0.len() < Self::MOST_NAMES)
        {
            self.weak_names.0.insert(name.to_owned());
            self.weak_names.1 += 1;
        }
    }

    fn has_several(&self) -> bool {
        let (names, records) = (self.weak_names.0.len(), self.weak_names.1);
        self.is_marked || self.speakers.len() > 1 || names > 1 && records * 2 >= names * 3
    }
}

fn check(text: &str, census: &mut Census) -> Result<Format, Problem> {
    for_each_record(text, 0, |record| {
        // Most records hold a text and nothing else.
        let fields = record.matches(':').nth(1).map(|_| fields(record)).unwrap_or_default();
        census.add(&fields);
        match typed(record) {
            // A picture, or a model's call of a tool.
            Err(Cause::NoText) if fields.is_marked() || !fields.names().is_empty() => Ok(()),
            typed => typed.map(drop),
        }
    })
}

fn fields(json: &str) -> Fields {
    serde_json::from_str(&mend_surrogates(json))
        .map(|it| Fields::of_object(&it))
        .unwrap_or_default()
}

/// Sends the records that end after `from`, and tells `sent` where each ends.
fn send(
    text: &str,
    from: u64,
    has_speakers: bool,
    output: &mut Output,
    sent: impl Fn(&mut Output, usize),
) -> Result<Format, Problem> {
    for_each_record(text, 0, |record| {
        let end = offset_of(record, text) + record.len();
        if end as u64 > from && !output.stopped() {
            match typed(record) {
                Ok(typed) if has_speakers => {
                    if let Some(own) = output.admit(fields(record).said()) {
                        output.send(Typed {
                            usual_register: own.usual_register,
                            at: own.at,
                            ..typed
                        });
                    }
                }
                Ok(typed) => output.send(typed),
                Err(_) => output.skip(Skip::NoText),
            }
            sent(output, end);
        }
        Ok(())
    })
}

pub(super) fn for_each_record(
    text: &str,
    from: usize,
    mut visit: impl FnMut(&str) -> Result<(), Cause>,
) -> Result<Format, Problem> {
    // Joined files leave a byte order mark between records, and DOS an end mark after them.
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\x1A');
    let mut visit = |record| visit(record).map_err(|cause| cause.at(text, offset_of(record, text)));
    let mut rest = text[from..].trim_start_matches(is_gap);
    let format = if rest.starts_with('[') { Format::JsonArray } else { Format::JsonLines };
    while !rest.is_empty() {
        let start = offset_of(rest, text);
        if !rest.starts_with(['{', '[']) {
            let line = text[..start].rsplit(['\n', '\r']).next().unwrap_or("");
            let column = line.chars().count() + 1;
            let cause = if line.trim().is_empty() { Cause::NotJson } else { Cause::Syntax(column) };
            return Err(cause.at(text, start));
        }
        let broken = |error| syntax(text, start, &error);
        let mut parser = serde_json::Deserializer::from_str(rest);
        let value = <&RawValue>::deserialize(&mut parser).map_err(broken)?.get();
        if format == Format::JsonArray && value.starts_with('[') {
            let records: Vec<&RawValue> = serde_json::from_str(value).map_err(broken)?;
            records.iter().try_for_each(|record| visit(record.get()))?;
        } else {
            visit(value)?;
        }
        rest = rest[value.len()..].trim_start_matches(is_gap);
    }
    Ok(format)
}

pub(super) fn offset_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Places an error in the value that begins at `start`.
fn syntax(text: &str, start: usize, error: &serde_json::Error) -> Problem {
    let mut lines = text[start..].split_inclusive('\n');
    let first_line = lines.clone().next().unwrap_or("");
    let is_one_line_record = first_line.starts_with('{') && first_line.trim_end().len() > 1;
    let is_cut = |line| serde_json::from_str::<&RawValue>(line).is_err_and(|error| error.is_eof());
    if is_one_line_record && is_cut(first_line.trim_end()) {
        return Cause::Unfinished.at(text, start);
    }
    if error.is_eof() {
        return Cause::Unfinished.at(text, text.trim_end().len());
    }
    let line = lines.nth(error.line().saturating_sub(1)).unwrap_or(first_line);
    let column = line[..line.ceil_char_boundary(error.column())].chars().count();
    Cause::Syntax(column.max(1)).at(text, offset_of(line, text))
}

fn typed(json: &str) -> Result<Typed, Cause> {
    if !json.starts_with('{') {
        return Err(Cause::NotAnObject);
    }
    let record: Record = serde_json::from_str(json).map_err(|_| Cause::RepeatedKey)?;
    let text = match record.text.text() {
        Some(text) => text.into_owned(),
        None if record.text.is_present() => return Err(Cause::WrongType("text")),
        None => return Err(Cause::NoText),
    };
    Ok(Typed {
        id: optional(record.id, "id")?.map(Cow::into_owned),
        at: optional(record.at, "at")?.map(|at| date::parse(&at)).transpose()?,
        register: optional(record.register, "register")?.map(|name| register(&name)).transpose()?,
        workspace: optional(record.workspace, "workspace")?.map(Cow::into_owned),
        ..Typed::live(text)
    })
}

/// Spreadsheets write an absent value as an empty string.
fn optional<'a>(value: Lazy<'a>, key: &'static str) -> Result<Option<Cow<'a, str>>, Cause> {
    match value.scalar() {
        None if value.is_present() => Err(Cause::WrongType(key)),
        scalar => Ok(scalar.filter(|text| !text.trim().is_empty())),
    }
}

fn register(name: &str) -> Result<Register, Cause> {
    match name.trim().to_ascii_lowercase().as_str() {
        "default" => Ok(Register::Default),
        "technical" => Ok(Register::Technical),
        "professional" => Ok(Register::Professional),
        "social" => Ok(Register::Social),
        "longform" => Ok(Register::Longform),
        "prompt" => Ok(Register::Prompt),
        _ => Err(Cause::UnknownRegister),
    }
}
