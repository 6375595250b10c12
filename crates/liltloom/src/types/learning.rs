use std::collections::BTreeMap;

use super::Time;

choice! {
    /// Why a message is learned from, or is not.
    Reason {
        /// Learned: the user's prose.
        Own,
        /// Learned: the user's prose, beside something that was dropped.
        Mixed,
        /// It has no words.
        Empty,
        /// A bare "ok" or "继续".
        Acknowledgement,
        /// A shell or slash command.
        Command,
        /// Code.
        Code,
        /// A log or a stack trace.
        Log,
        /// Someone else's words.
        Quotation,
        /// Written by a host, or a packet coming back.
        Tool,
        /// Pasted from elsewhere.
        Pasted,
        /// Written by a model.
        Machine,
        /// More prose than anyone types into one message.
        TooLong,
        /// Neither Chinese nor English.
        OtherLanguage,
        /// Learned before.
        Duplicate,
        /// Learning is paused, or was when it was typed.
        Paused,
        /// Typed before the store was cleared.
        BeforeClear,
        /// Typed in an excluded workspace.
        Excluded,
        /// An entry of a catalogue, or a title or quotation in another language than the text around it.
        Scrap,
    }
}

impl Reason {
    /// Whether the message is learned from.
    pub fn is_eligible(self) -> bool {
        matches!(self, Self::Own | Self::Mixed)
    }

    /// A few words for people.
    pub fn label(self, locale: crate::Locale) -> &'static str {
        locale.pick(match self {
            Self::Own => ["你的文字", "your words"],
            Self::Mixed => ["你的文字（已略去其余）", "your words, less the rest"],
            Self::Empty => ["没有文字", "no words"],
            Self::Acknowledgement => ["简单应答", "bare acknowledgement"],
            Self::Command => ["命令", "command"],
            Self::Code => ["代码", "code"],
            Self::Log => ["日志", "log"],
            Self::Quotation => ["引文", "quotation"],
            Self::Tool => ["工具生成", "written by a tool"],
            Self::Pasted => ["粘贴的内容", "pasted"],
            Self::Machine => ["模型写的", "written by a model"],
            Self::TooLong => ["过长，视为粘贴", "too long to be typed"],
            Self::OtherLanguage => ["不是中文或英文", "neither Chinese nor English"],
            Self::Duplicate => ["已经学过", "learned before"],
            Self::Paused => ["暂停期间", "during a pause"],
            Self::BeforeClear => ["早于清空或撤回", "from before a clear or an unlearn"],
            Self::Excluded => ["私密或已排除", "private or excluded"],
            Self::Scrap => ["不成句的零碎", "scraps"],
        })
    }
}

reply! {
    /// What became of one message.
    Observation {
        /// Whether it was learned from.
        eligible: bool,
        /// Why, or why not.
        reason: Reason,
    }

    /// What would be learned from a message. Secrets are masked in both texts.
    Screened {
        /// The message as typed.
        text: String,
        /// The part that is the user's own prose.
        own_text: String,
        /// Whether there is any.
        eligible: bool,
        /// Why, or why not.
        reason: Reason,
    }

    /// What became of many messages.
    #[derive(Default)]
    Learned {
        /// The messages read.
        read: u64,
        /// Those learned from.
        learned: u64,
        /// The others, by reason.
        skipped: BTreeMap<Reason, u64>,
        /// Documents that read like a model's. They shape no rule, unless most of their kind do.
        #[serde(default)]
        machine_like: u64,
    }

    /// A place that was learned from.
    Source {
        /// Its id.
        id: String,
        /// A path, a host's name, `live`, `edits` or `import`.
        name: String,
        /// The named voice that it was learned for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        voice: Option<String>,
        /// The kinds of text that it held.
        #[serde(default)]
        registers: Vec<super::Register>,
        /// The distinct messages learned from it.
        messages: u64,
        /// The edits of drafts learned from it.
        edits: u64,
        /// When it was first learned from.
        first_learned_at: Time,
    }

    /// What was taken back.
    Unlearned {
        /// The messages that no longer count.
        messages: u64,
        /// The excerpts that were erased with them.
        exemplars: usize,
    }
}

impl Learned {
    pub(crate) fn tally(&mut self, reason: Reason) {
        self.read += 1;
        match reason.is_eligible() {
            true => self.learned += 1,
            false => *self.skipped.entry(reason).or_default() += 1,
        }
    }
}
