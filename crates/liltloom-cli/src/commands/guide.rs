//! `guide`.

use std::path::Path;

use liltloom::ops::{ProposeGuide, ReadGuidePrompt, WriteGuide};
use liltloom::{Result, Rule, Status, short_id};

use super::Session;
use super::prose::{given_text, text_in};
use crate::args::Guide;
use crate::locale::t;
use crate::reading;
use crate::terminal::inert;

impl Session<'_> {
    pub(super) fn guide(self, arguments: Guide) -> Result<()> {
        let (register, as_voice) = (arguments.reading.register, arguments.voice.as_voice);
        if !arguments.text.is_empty() {
            let text = match arguments.text.as_slice() {
                [only] if names_a_file(only) => text_in(only)?,
                words => given_text(words)?,
            };
            let mut proposal = ProposeGuide::new(text).accept(arguments.consent.yes);
            (proposal.register, proposal.as_voice) = (register, as_voice);
            return self.show(proposal, kept);
        }
        let mut request = ReadGuidePrompt::new();
        (request.register, request.as_voice) = (register, as_voice);
        if !arguments.from.is_empty() {
            request.samples = Some(reading::messages(&arguments.from, &arguments.reading)?);
        }
        let prompt = self.store.run(request.clone())?;
        if arguments.route {
            let question = t("以上内容会发给模型通道。", "This will be sent to the model route.");
            self.terminal.ask(&format!("{}\n{question}", inert(&prompt)), arguments.consent.yes)?;
            return self.show(WriteGuide::new(request), |it| {
                format!("{}\n{}", inert(&it.statement), kept(it))
            });
        }
        self.print_and_copy(&prompt, prompt.trim_end(), arguments.copy)?;
        self.terminal.remark(t(
            "把它交给你常用的模型（里面没有样本时，加上 --from 文件），把回答存成文件，再运行：liltloom guide 回答.txt",
            "Give this to a model that you use (add --from FILES if it holds no samples). Save its answer, and run: liltloom guide answer.txt",
        ));
        Ok(())
    }
}

/// A misspelt name is one too, and no guide.
fn names_a_file(word: &str) -> bool {
    Path::new(word).is_file() || word.ends_with(".txt") || word.ends_with(".md")
}

fn kept(guide: &Rule) -> String {
    let id = short_id(&guide.id);
    match guide.status {
        Status::Active => say!("指南 {id} 已启用。", "Guide {id} is in use."),
        _ => say!(
            "指南 {id} 还没有启用。看过之后，用这条命令启用：liltloom restore {id}",
            "Guide {id} is not in use yet. Once you have read it, put it to use: liltloom restore {id}"
        ),
    }
}
