//! The command line of a hook, in the shell through which its host runs it.

use std::path::Path;

use super::{Launch, NAME};
use crate::Host;
use crate::hook::Hooks;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shell {
    Posix,
    /// PowerShell.
    Power,
    Cmd,
}

impl Shell {
    pub(super) fn of(hooks: &Hooks) -> Self {
        if cfg!(windows) { hooks.windows_shell } else { Self::Posix }
    }

    pub(super) fn line(self, words: &[&str]) -> String {
        let joined = |quoted: fn(&str) -> String| {
            Vec::from_iter(words.iter().map(|it| quoted(it))).join(" ")
        };
        match self {
            Self::Posix => shlex::try_join(words.iter().copied()).expect("a path holds no NUL"),
            // A quoted word alone is a string, and `&` runs it. Curly quotes count as straight ones.
            Self::Power => {
                let doubled = |word: &str| {
                    "'‘’‚‛".chars().fold(word.to_owned(), |it, c| it.replace(c, &format!("{c}{c}")))
                };
                words
                    .iter()
                    .fold("&".to_owned(), |line, word| format!("{line} '{}'", doubled(word)))
            }
            Self::Cmd => joined(|word| format!("\"{word}\"")),
        }
    }
}

pub(super) fn hook_command(host: Host, hooks: &Hooks, launch: &Launch) -> String {
    let shell = Shell::of(hooks);
    let line = shell.line(&[&launch.program, "hook", host.name, "--home", &launch.store]);
    if hooks.blocks_on_failure && shell == Shell::Posix { line + " || true" } else { line }
}

#[derive(PartialEq)]
pub(super) enum Runs {
    OnlyUs,
    /// The user has added to our command, which makes it theirs.
    UsAndMore,
}

pub(super) fn what_runs(command: &str, host: Host, launch: &Launch) -> Option<Runs> {
    let words = shlex::split(command.strip_prefix("& ").unwrap_or(command))?;
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let [program, "hook", name, rest @ ..] = words.as_slice() else { return None };
    // A download may have been installed as `liltloom-linux-x64`, and renamed since.
    let is_us =
        *program == launch.program || Path::new(program).file_name()?.to_str()?.starts_with(NAME);
    (is_us && *name == host.name).then(|| {
        match rest.strip_suffix(&["||", "true"]).unwrap_or(rest) {
            [] | ["--home", _] => Runs::OnlyUs,
            _ => Runs::UsAndMore,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_shells_are_given_words_and_no_code() {
        let words = [r"C:\Users\O'Neil $x\liltloom.exe", "hook"];
        assert_eq!(Shell::Power.line(&words), r"& 'C:\Users\O''Neil $x\liltloom.exe' 'hook'");
        assert_eq!(Shell::Cmd.line(&words), r#""C:\Users\O'Neil $x\liltloom.exe" "hook""#);
    }
}
