//! Printing, for people or as JSON, and asking.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use liltloom::Trimmed;
use liltloom::{Error, Result, Store};
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
const ERROR: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy)]
pub struct Terminal<'a> {
    pub json: bool,
    /// Takes all output as plain text, for a command that was typed into a host.
    pub captured: Option<&'a RefCell<String>>,
}

impl Terminal<'_> {
    fn print(self, text: &str) -> Result<()> {
        let Some(captured) = self.captured else {
            return written(writeln!(anstream::stdout(), "{text}"));
        };
        captured.borrow_mut().extend(anstream::adapter::strip_str(text).chain(["\n"]));
        Ok(())
    }

    /// For text that is to be pasted or piped, byte for byte.
    pub fn print_exactly(self, text: &str) -> Result<()> {
        match self.captured.is_some() || io::stdout().is_terminal() {
            true => self.print(&inert(text)),
            false => written(writeln!(io::stdout(), "{text}")),
        }
    }

    /// Prints a command's one result.
    pub fn show<T: Serialize>(
        self,
        value: &T,
        for_people: impl FnOnce(&T) -> String,
    ) -> Result<()> {
        if self.json {
            return self.print_exactly(
                &serde_json::to_string(value).expect("a reply has only string keys"),
            );
        }
        self.print(for_people(value).trim_end())
    }

    /// A remark for people, kept out of what a pipe receives.
    pub fn remark(self, text: &str) {
        if self.captured.is_some() {
            drop(self.print(text));
        } else if !self.json {
            to_stderr(paint(DIM, text));
        }
    }

    pub fn refuse(self, error: &Error) {
        if self.json {
            drop(self.show(error, |_| String::new()));
        } else {
            complain(ERROR, crate::locale::t("错误：", "error: "), error);
        }
    }

    /// Shows what the user is agreeing to, and asks unless they have answered with `--yes`.
    pub fn ask(self, disclosure: &str, has_agreed: bool) -> Result<()> {
        if self.json {
            to_stderr(disclosure);
        } else {
            self.print(disclosure)?;
        }
        if has_agreed {
            return Ok(());
        }
        if self.captured.is_some() {
            return Err(refusal!(
                ConsentRequired,
                "同意的话，加上 --yes 再运行一次",
                "To agree, run it again with --yes"
            ));
        }
        let answer =
            answer(crate::locale::t("同意吗？[y/N] ", "Go ahead? [y/N] ")).unwrap_or_default();
        if ["y", "yes", "是", "好", "同意"].contains(&answer.to_lowercase().as_str()) {
            return Ok(());
        }
        Err(
            refusal!(ConsentRequired, "你没有同意，什么都没有改动", "you did not agree, and nothing was changed";
            "回答 y，或加上 --yes", "Answer y, or add --yes"),
        )
    }
}

/// The user's next line, or `None` once there are no more.
pub fn answer(question: &str) -> Option<String> {
    let _ = write!(io::stderr(), "{question}");
    Some(io::stdin().lines().next()?.ok()?.trim().to_owned())
}

pub fn warn(error: &Error) {
    complain(
        WARNING,
        crate::locale::t("注意：", "warning: "),
        &error.clone().in_locale(crate::locale::current()),
    );
}

pub fn caution(text: &str) -> String {
    format!("{}{}\n", paint(WARNING, crate::locale::t("注意：", "warning: ")), inert(text))
}

pub fn report_trimmed(store: &Store) {
    for Trimmed { file, offset, bytes, .. } in store.take_trimmed() {
        let bytes = crate::locale::several(bytes, "字节", "byte");
        to_stderr(paint(
            WARNING,
            &say!(
                "注意：{file} 末尾有一次没写完的记录（第 {offset} 字节起，{bytes}），已裁掉",
                "warning: trimmed an unfinished write of {bytes} at byte {offset} of {file}"
            ),
        ));
    }
}

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", inert(text))
}

/// Control characters in a file or a rule must not drive the terminal.
pub fn inert(text: &str) -> String {
    text.chars()
        .filter(|&c| c != '\r')
        .map(|c| if c.is_control() && c != '\n' && c != '\t' { '\u{FFFD}' } else { c })
        .collect()
}

fn complain(style: Style, label: &str, error: &Error) {
    to_stderr(format_args!("{}{}", paint(style, label), inert(error.message())));
    if let Some(hint) = error.hint() {
        to_stderr(format_args!("  {} {}", paint(ACCENT, "→"), inert(hint)));
    }
}

fn to_stderr(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// A reader that has gone away, as `head` does, is no failure.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(refusal!(InvalidInput, "无法输出：{error}", "cannot print: {error}"))
        }
        _ => Ok(()),
    }
}
