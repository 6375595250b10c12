//! `guide`.

use liltloom::ops::{ProposeGuide, ReadGuidePrompt, WriteGuide};
use liltloom::{Result, Rule, Status, short_id};

use super::Session;
use super::prose::given_text;
use crate::args::Guide;
use crate::locale::t;
use crate::reading;
use crate::terminal::inert;

impl Session<'_> {
    pub(super) fn guide(self, arguments: Guide) -> Result<()> {
        let (register, as_voice) = (arguments.reading.register, arguments.voice.as_voice);
        if !arguments.text.is_empty() {
            let mut proposal =
                ProposeGuide::new(given_text(&arguments.text)?).accept(arguments.consent.yes);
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
            "把它交给你常用的模型（里面没有样本时，加上 --from 文件），再把回答交回来：liltloom guide 回答",
            "Give this to a model that you use (add --from FILES if it holds no samples). Then bring back the answer: liltloom guide ANSWER",
        ));
        Ok(())
    }
}

fn kept(guide: &Rule) -> String {
    let id = short_id(&guide.id);
    match guide.status {
        Status::Active => say!("指南 {id} 已启用。", "Guide {id} is in use."),
        _ => say!(
            "指南 {id} 待你确认：liltloom restore {id}",
            "Guide {id} awaits your yes: liltloom restore {id}"
        ),
    }
}
