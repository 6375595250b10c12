//! How well each kind of text is known, and what the user could do about it.

use super::Style;
use crate::engine::Profile;
use crate::evidence::Slice;
use crate::locale::Phrase;
use crate::{Familiarity, Known, Register, Writing};

/// The kinds that people ask for, in the order shown, and then prompts.
const KINDS: [Register; 5] = [
    Register::Longform,
    Register::Professional,
    Register::Social,
    Register::Technical,
    Register::Prompt,
];

/// Each kind of text, in each language that has any evidence.
pub(crate) fn of(profile: &Profile) -> Vec<Familiarity> {
    let evidence = profile.evidence();
    let row = |slice: Slice| {
        let size = evidence.size(&slice);
        let known = match size.messages {
            0 => Known::Unseen,
            _ if size.is_established()
                && size.documents >= 3
                && evidence.sampled(&slice).voice().shortfall() == 0 =>
            {
                Known::Well
            }
            _ => Known::Little,
        };
        let Slice { register, writing, .. } = slice;
        Familiarity { register, writing, known, messages: size.messages, documents: size.documents }
    };
    let has_any = |&writing: &Writing| evidence.cells().any(|(cell, _)| cell.writing == writing);
    let languages = Writing::ALL.iter().copied().filter(has_any);
    languages
        .flat_map(|writing| KINDS.map(|register| row(Slice::global(register, writing))))
        .collect()
}

impl Style {
    /// Whether any habit of this kind of text is known.
    pub(crate) fn knows(&self, register: Register, writing: Writing) -> bool {
        self.rules.values().any(|rule| {
            let is_here = match rule.variants.is_empty() {
                true => rule.register == register && rule.is_observed(),
                false => rule.variant(Some(register)).is_some(),
            };
            is_here && rule.voice().is_none() && rule.writing().is_none_or(|own| own == writing)
        })
    }

    /// What would help, if none is.
    pub(crate) fn hint(&self, register: Register, writing: Writing) -> Option<Phrase> {
        (!self.knows(register, writing)).then(|| ask_for(register, writing, self.survey.writing))
    }
}

/// `main` is the language that goes without saying.
pub(crate) fn ask_for(register: Register, writing: Writing, main: Option<Writing>) -> Phrase {
    let [zh_language, en_language] = match main {
        Some(main) if main != writing => writing.pick([["中文", "Chinese "], ["英文", "English "]]),
        _ => ["", ""],
    };
    let ([zh, en], [zh_some, en_some]) = match register {
        Register::Professional => {
            (["邮件或汇报", "work mail or reports"], ["三五封", "three to five"])
        }
        Register::Longform => (["文章", "posts or essays"], ["三五篇", "three to five"]),
        Register::Social => (["聊天或朋友圈", "chat messages"], ["几十条", "a few dozen"]),
        Register::Technical => {
            (["技术文档或提交说明", "technical notes or commit messages"], ["十来条", "a dozen"])
        }
        Register::Prompt => (["提示词", "prompts"], ["几十条", "a few dozen"]),
        Register::Default => (["文章、邮件或聊天", "posts, mail or chat"], ["几篇", "a few"]),
    };
    let flag = if register == Register::Default {
        String::new()
    } else {
        format!("--register {register} ")
    };
    phrase!(
        "还没见过你写的{zh_language}{zh}，这类文字还写不像：给我{zh_some}（liltloom learn {flag}文件）。",
        "Liltloom has not seen your {en_language}{en} yet: give it {en_some} (liltloom learn {flag}FILES)."
    )
}
