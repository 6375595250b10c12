//! The user's stored prose: excerpts and the self description.

use liltloom::ops::{
    DeleteExemplar, DeleteSelf, ListExemplars, ReadSelf, SetExemplarState, UpdateSelf,
};
use liltloom::{Exemplar, Register, Result};
use liltloom::{MAX_SELF_CHARS, short_id};

use super::Session;
use crate::args::Decoding;
use crate::locale::{several, t};
use crate::terminal::{ACCENT, DIM, inert, paint};
use crate::{files, words};

impl Session<'_> {
    pub(super) fn exemplars(self, register: Option<Register>) -> Result<()> {
        let mut list = ListExemplars::new();
        list.register = register;
        self.terminal.show(&self.store.run(list)?, |exemplars| match exemplars.is_empty() {
            true => say!(
                "没有原文片段。`liltloom deep on` 之后学习的文字里才会取。",
                "There are no excerpts. They come from what is learned after `liltloom deep on`."
            ),
            false => exemplars.iter().map(|it| self.exemplar(it)).collect::<Vec<_>>().join("\n"),
        })
    }

    pub(super) fn lock_exemplar(self, id: String, locked: bool) -> Result<()> {
        self.terminal
            .show(&self.store.run(SetExemplarState::new(id, locked))?, |it| self.exemplar(it))
    }

    fn exemplar(self, exemplar: &Exemplar) -> String {
        let text = self.private(&exemplar.text);
        heading(exemplar) + &text.lines().flat_map(|line| ["  ", line, "\n"]).collect::<String>()
    }

    /// A host logs what a command says, where deleting could not reach it.
    fn private(self, text: &str) -> String {
        let length = several(text.chars().count(), "字", "character");
        match self.terminal.captured {
            Some(_) => say!("（{length}，只在终端里显示）", "({length}, shown only in a terminal)"),
            None => inert(text),
        }
    }

    pub(super) fn delete_exemplar(self, id: String) -> Result<()> {
        self.terminal.show(&self.store.run(DeleteExemplar::new(id))?, |_| {
            say!("片段已抹去。", "The excerpt is erased.")
        })
    }

    pub(super) fn describe(self, words: &[String]) -> Result<()> {
        let text = match words {
            [] => {
                return self.terminal.show(&self.store.run(ReadSelf::new())?, |description| {
                    match description {
                        Some(description) => self.private(&description.text),
                        None => say!(
                            "还没有自述。用 `liltloom self 文字` 写一段。",
                            "There is no self description. Write one with `liltloom self TEXT`."
                        ),
                    }
                });
            }
            _ => given_text(words)?,
        };
        self.terminal.show(&self.store.run(UpdateSelf::new(text))?, |_| {
            say!(
                "已保存。只有 self-use 开着、风格包又带 self 时才会用到它。",
                "Saved. It enters a packet only while self-use is on, and only when you add self."
            )
        })
    }

    pub(super) fn clear_description(self) -> Result<()> {
        self.terminal.show(&self.store.run(DeleteSelf::new())?, |reply| {
            if reply.deleted {
                say!("自述已抹去。", "The self description is erased.")
            } else {
                say!("本来就没有自述。", "There was no self description.")
            }
        })
    }
}

fn heading(exemplar: &Exemplar) -> String {
    let quality = exemplar.quality;
    let life = match exemplar.expires_at.filter(|_| !exemplar.locked).map(words::date) {
        Some(date) => say!("{date} 过期", "expires {date}"),
        None => say!("已锁定", "locked"),
    };
    let mut about = vec![
        words::register(exemplar.register).to_owned(),
        say!("典型度 {quality:.2}", "typicality {quality:.2}"),
        life,
    ];
    about.extend(
        exemplar.profile_scope.voice().or(exemplar.profile_scope.workspace()).map(str::to_owned),
    );
    format!(
        "{}  {}\n",
        paint(ACCENT, &short_id(&exemplar.id)),
        paint(DIM, &about.join(t("，", ", ")))
    )
}

/// The words of the command line, or standard input for a lone `-`.
pub(super) fn given_text(words: &[String]) -> Result<String> {
    match words {
        [only] if only == "-" => text_in(only),
        _ => Ok(words.join(" ")),
    }
}

/// Of a file, or of standard input for `-`.
pub(super) fn text_in(file: &str) -> Result<String> {
    files::read_text(file.as_ref(), Decoding::default(), files::Most::Characters(MAX_SELF_CHARS))
}
