//! What a file turned out to be, and what was left out of it.

use std::collections::BTreeMap;

use super::{Bookmark, Problem, Speaker};

#[derive(Debug, Clone)]
pub struct Report {
    pub format: Format,
    /// How many went to the sink.
    pub messages: u64,
    pub skipped: BTreeMap<Skip, u64>,
    /// The file gave nothing, or only a part of it could be read.
    pub warning: Option<Problem>,
    /// Absent for a stream, and for a file that should be read again.
    pub bookmark: Option<Bookmark>,
    /// The file was as its bookmark left it, and was not read.
    pub unchanged: bool,
    /// The busiest speakers, if none was known to be the user.
    pub speakers: Vec<Speaker>,
    /// Those of the user's names by which their lines were found.
    pub names: Vec<String>,
    pub(super) has_wrong_marks: bool,
}

/// Bookmarks store the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Text = 0,
    Markdown = 1,
    JsonLines = 2,
    JsonArray = 3,
    Docx = 4,
    ClaudeCode = 5,
    ClaudeCodePrompts = 6,
    Codex = 7,
    CodexPrompts = 8,
    Gemini = 9,
    GeminiPrompts = 10,
    Dsh = 11,
    ChatGpt = 12,
    ClaudeAi = 13,
    DeepSeek = 14,
    Telegram = 15,
    OpenWebUi = 16,
    ChatLog = 17,
    ChatRecords = 18,
    ChatTable = 19,
    Slack = 20,
    AiChat = 21,
    Mail = 22,
    Html = 23,
    Weibo = 24,
    X = 25,
}

const FORMATS: [(Format, &str); 26] = [
    (Format::Text, "text"),
    (Format::Markdown, "markdown"),
    (Format::JsonLines, "json-lines"),
    (Format::JsonArray, "json-array"),
    (Format::Docx, "docx"),
    (Format::ClaudeCode, "claude-code"),
    (Format::ClaudeCodePrompts, "claude-code-prompts"),
    (Format::Codex, "codex"),
    (Format::CodexPrompts, "codex-prompts"),
    (Format::Gemini, "gemini"),
    (Format::GeminiPrompts, "gemini-prompts"),
    (Format::Dsh, "dsh"),
    (Format::ChatGpt, "chatgpt"),
    (Format::ClaudeAi, "claude-ai"),
    (Format::DeepSeek, "deepseek"),
    (Format::Telegram, "telegram"),
    (Format::OpenWebUi, "open-webui"),
    (Format::ChatLog, "chat-log"),
    (Format::ChatRecords, "chat-json"),
    (Format::ChatTable, "chat-csv"),
    (Format::Slack, "slack"),
    (Format::AiChat, "ai-chat"),
    (Format::Mail, "mail"),
    (Format::Html, "html"),
    (Format::Weibo, "weibo"),
    (Format::X, "x"),
];

impl Format {
    pub fn name(self) -> &'static str {
        FORMATS[self as usize].1
    }

    /// Written by a host, and not handed over as the user's own text.
    pub fn is_history(self) -> bool {
        (Self::ClaudeCode..=Self::OpenWebUi).contains(&self)
    }

    /// One such file is one mail or one day, so in a folder of them many are other people's alone.
    pub fn is_fragment(self) -> bool {
        matches!(self, Self::Mail | Self::Slack)
    }

    pub(super) fn numbered(number: u8) -> Option<Self> {
        FORMATS.get(usize::from(number)).map(|(format, _)| *format)
    }
}

/// Why a record gave no message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    Assistant,
    Tool,
    Injected,
    Summary,
    Subagent,
    Scripted,
    Command,
    Attachment,
    Branch,
    Repeat,
    Private,
    OtherPerson,
    OtherConversation,
    Repost,
    System,
    NoText,
    Clipping,
    Drawing,
    Boilerplate,
    Bookkeeping,
    Unknown,
    Damaged,
    TooLarge,
}

impl Skip {
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Chinese, then English.
    pub fn label(self) -> [&'static str; 2] {
        let [_, chinese, english] = self.words();
        [chinese, english]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Assistant => ["assistant", "模型的回复", "model replies"],
            Self::Tool => ["tool", "工具调用与结果", "tool calls and results"],
            Self::Injected => ["injected", "注入的提示与指令", "injected notices and instructions"],
            Self::Summary => ["summary", "自动摘要", "summaries"],
            Self::Subagent => ["subagent", "子代理的记录", "subagent records"],
            Self::Scripted => ["scripted", "脚本发出的提示", "scripted prompts"],
            Self::Command => ["command", "斜杠命令与终端命令", "slash and shell commands"],
            Self::Attachment => ["attachment", "附件与粘贴的内容", "attachments and pastes"],
            Self::Branch => ["branch", "已被改写的旧消息", "messages replaced by an edit"],
            Self::Repeat => ["repeat", "同一条消息的副本", "copies of a message"],
            Self::Private => {
                ["private", "标为不要记住的对话", "conversations marked do not remember"]
            }
            Self::OtherPerson => ["other-person", "别人写的内容", "other people's words"],
            Self::OtherConversation => {
                ["other-conversation", "和别人的对话", "conversations with others"]
            }
            Self::Repost => ["repost", "转发", "reposts and forwards"],
            Self::System => ["system", "系统消息", "system messages"],
            Self::NoText => ["no-text", "图片、语音和卡片", "pictures, voice messages and cards"],
            Self::Clipping => ["clipping", "网页剪藏", "web clippings"],
            Self::Drawing => ["drawing", "绘图", "drawings"],
            Self::Boilerplate => {
                ["boilerplate", "反复出现的模板和页脚", "templates and footers that repeat"]
            }
            Self::Bookkeeping => ["bookkeeping", "程序的内部记录", "bookkeeping records"],
            Self::Unknown => ["unknown", "不认识的记录", "unknown records"],
            Self::Damaged => ["damaged", "损坏或没写完的记录", "damaged or unfinished records"],
            Self::TooLarge => {
                ["too-large", "过大的记录（超过 64 MiB）", "oversized records (over 64 MiB)"]
            }
        }
    }
}
