//! `voices`.

use liltloom::ops::{AliasNamedVoice, DeleteNamedVoice, ListNamedVoices};
use liltloom::{NamedVoice, Result};

use super::Session;
use crate::args::VoiceVerb;
use crate::locale::{several, t};
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, inert};
use crate::words;

impl Session<'_> {
    pub(super) fn voices(self, verb: Option<VoiceVerb>) -> Result<()> {
        match verb {
            None => self.show(ListNamedVoices::new(), |voices| match voices.is_empty() {
                true => say!(
                    "还没有有名字的声音。例如：liltloom learn --as 老板 文件",
                    "There is no named voice yet. For example: liltloom learn --as boss FILES"
                ),
                false => table(voices.iter().map(row)),
            }),
            Some(VoiceVerb::Alias { name, alias }) => {
                self.show(AliasNamedVoice::new(name, alias), |it| table([row(it)]))
            }
            Some(VoiceVerb::Delete { name, consent }) => {
                let shown = inert(&name);
                let question = say!(
                    "声音 {shown} 的来源、规则、指南和片段都会被抹去。",
                    "The sources, rules, guide and excerpts of the voice {shown} will be erased."
                );
                self.terminal.ask(&question, consent.yes)?;
                self.show(DeleteNamedVoice::new(name), |_| say!("已抹去。", "Erased."))
            }
        }
    }
}

fn row(voice: &NamedVoice) -> [Cell; 3] {
    let held = [
        several(voice.messages, "条消息", "message"),
        several(voice.rules, "条规则", "rule"),
        several(voice.exemplars, "段片段", "excerpt"),
    ];
    let aliases = match voice.aliases.is_empty() {
        true => String::new(),
        false => format!(
            "{}{}",
            t("也叫 ", "also "),
            words::list(voice.aliases.iter().map(String::as_str))
        ),
    };
    [
        Cell::text(&voice.name).styled(ACCENT),
        Cell::text(held.join(t("，", ", "))),
        Cell::text(aliases).dim(),
    ]
}
