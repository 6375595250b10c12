//! Hosts' logs and exports, streamed one record at a time. Each format has one file here.

mod branch;
mod chatgpt;
mod claude_ai;
mod claude_code;
mod claude_code_prompts;
mod codex;
mod codex_prompts;
mod deepseek;
mod dialogue;
mod dsh;
mod gemini;
mod gemini_prompts;
mod open_webui;
mod split;
mod stream;
mod tail;
mod telegram;
mod usage;
mod words;

use serde::Deserialize;

pub use dialogue::{Dialogue, Role, Spoken, dialogue};
pub use usage::{Usage, usage};

use super::chat::{records, slack};
use super::input::Input;
use super::output::Output;
use super::posts::{weibo, x};
use super::route::Job;
use super::{Format, Problem, Skip};
use stream::Stream;

/// How records lie in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    Lines,
    /// In an array, or one after another on any number of lines.
    Values,
    /// In an array somewhere inside an object.
    Wrapped,
}

/// Turns one format's records into messages.
pub(super) trait Reader {
    type Record<'a>: Deserialize<'a>;

    /// For [`Framing::Wrapped`]: the keys of the records, and the keys on the way to it.
    const RECORDS_KEYS: &'static [&'static str] = &["conversations"];
    const OUTER_KEYS: &'static [&'static str] = &[];

    fn record(&mut self, record: Self::Record<'_>, output: &mut Output);

    /// A member of the objects around the records.
    fn outer_member(&mut self, _key: &str, _json: &str) {}

    /// Reading goes on from a bookmark: this is the file's first record, read before.
    fn resume(&mut self, _first: Self::Record<'_>, _state: u8) {}

    /// What to keep in a bookmark, or `None` while messages are held back.
    fn state(&self) -> Option<u8> {
        Some(0)
    }

    fn finish(&mut self, _output: &mut Output) -> Result<(), Problem> {
        Ok(())
    }
}

pub(super) fn read(
    format: Format,
    framing: Framing,
    mut input: Input,
    job: &Job,
    output: &mut Output,
) -> Result<Format, Problem> {
    if format == Format::X {
        let preamble = x::preamble(input.peek(200)).unwrap_or(0);
        input.consume(preamble);
    } else if format == Format::Slack
        && job.on_disk
        && let Some(Ok(members)) =
            job.path.parent().map(|it| std::fs::read(it.join("..").join(slack::MEMBERS)))
    {
        output.speakers.members = slack::members(&members);
    }
    let stream = Stream { framing, input, resume: job.resume, output };
    let path = job.on_disk.then_some(job.path);
    match format {
        Format::ClaudeCode => stream.read(claude_code::Transcript),
        Format::ClaudeCodePrompts => stream.read(claude_code_prompts::Prompts),
        Format::Codex => stream.read(codex::Rollout::default()),
        Format::CodexPrompts => stream.read(codex_prompts::Prompts::beside(path)),
        Format::Gemini => stream.read(gemini::Session::at(path)),
        Format::GeminiPrompts => stream.read(gemini_prompts::Prompts::at(path)),
        Format::Dsh => stream.read(dsh::Log::default()),
        Format::ChatGpt => stream.read(chatgpt::Export),
        Format::ClaudeAi => stream.read(claude_ai::Export),
        Format::DeepSeek => stream.read(deepseek::Export),
        Format::Telegram => stream.read(telegram::Export::default()),
        Format::OpenWebUi => stream.read(open_webui::Export),
        Format::ChatRecords => stream.read(records::Export::default()),
        Format::Slack => stream.read(slack::Day),
        Format::Weibo => stream.read(weibo::Export),
        Format::X => stream.read(x::Tweets),
        _ => {
            unreachable!("no signature gives a plain format as a history")
        }
    }?;
    Ok(format)
}

/// The typed part of a prompt as a host's hook is given it.
pub(crate) fn typed_prompt(format: Format, prompt: &str) -> Result<String, Skip> {
    match format {
        Format::ClaudeCode => claude_code::typed_part(prompt.into()).map(Into::into),
        Format::Codex => codex::typed_part(prompt.into()).map(Into::into),
        _ => gemini::typed(prompt),
    }
}
