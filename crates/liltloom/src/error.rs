//! Refusals: a stable code, a cause and a next step. None quotes the user's prose.

use std::fmt;
use std::io::ErrorKind;

use liltloom_journal::{Damage, Fault};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::locale::{Locale, Phrase};

/// The result of any operation.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an operation was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[non_exhaustive]
pub enum Code {
    /// The mode is `disabled`, or the model's tool is off.
    StyleDisabled,
    /// There is nothing to put in a packet.
    StyleProfileEmpty,
    /// The user has not asked for their style in this turn.
    StyleNotExplicitlyRequested,
    /// Excerpts were asked for while Deep Style is off.
    DeepStyleDisabled,
    /// The self description was asked for while its use is off.
    SelfContextNotAuthorized,
    /// No rule has that id.
    PreferenceNotFound,
    /// No exemplar has that id.
    ExemplarNotFound,
    /// A selected rule is suppressed or in review.
    PreferenceInactive,
    /// The expected revision is no longer the current one.
    StaleProfileRevision,
    /// The budget is out of range, or too small for any rule.
    TokenBudgetInvalid,
    /// A stated limit was passed.
    ResourceLimitReached,
    /// No model route is configured.
    AnalysisProviderUnavailable,
    /// A request is malformed, or a value is out of range.
    InvalidRequest,
    /// A file cannot be read as what it should be.
    InvalidInput,
    /// No operation has that name.
    UnknownOperation,
    /// A model asked for what only the user may do.
    CallerNotAllowed,
    /// The user has not agreed to the current disclosure, or not confirmed.
    ConsentRequired,
    /// The text holds a likely secret, and was not stored.
    SecretRefused,
    /// A prefix fits several ids.
    AmbiguousId,
    /// No source has that id or name.
    SourceNotFound,
    /// A newer Liltloom wrote the store or the export.
    UpgradeRequired,
    /// The store is damaged.
    StoreCorrupt,
    /// Another process holds the store's lock.
    StoreBusy,
    /// The store cannot be read or written.
    StoreUnavailable,
    /// The layer, or that use of the route, is off.
    FeatureDisabled,
    /// No note, judgment, block, follow-up, version or voice pack has that id or name.
    NotFound,
    /// The conversation or its folder is private.
    Private,
    /// A model could not be reached, or its reply was not accepted.
    ModelCallFailed,
}

/// A refusal. It displays as its message, and serialises as `{code, message, retryable}`.
#[derive(Debug, Clone)]
pub struct Error(Box<Refusal>);

#[derive(Debug, Clone)]
struct Refusal {
    code: Code,
    message: Phrase,
    hint: Option<Phrase>,
    /// The request's field, with whose name both messages begin.
    field: Option<String>,
    locale: Locale,
}

macro_rules! refusal {
    ($code:ident, $zh:literal, $en:literal $(,)?) => {
        $crate::Error::new($crate::Code::$code, phrase!($zh, $en))
    };
    ($code:ident, $zh:literal, $en:literal; $hint_zh:literal, $hint_en:literal $(,)?) => {
        refusal!($code, $zh, $en).with_hint(phrase!($hint_zh, $hint_en))
    };
}

mod checks;

pub(crate) use checks::*;
pub use checks::{MAX_DRAFT_CHARS, MAX_INPUT_BYTES};

impl Error {
    /// A front end's own refusal, with its message in Chinese and in English.
    pub fn new(code: Code, message: [String; 2]) -> Self {
        let locale = Locale::default();
        Self(Box::new(Refusal { code, message, hint: None, field: None, locale }))
    }

    /// Adds a next step, in Chinese and in English.
    #[must_use]
    pub fn with_hint(mut self, hint: [String; 2]) -> Self {
        self.0.hint = Some(hint);
        self
    }

    /// Chooses the language of the message and the hint.
    #[must_use]
    pub fn in_locale(mut self, locale: Locale) -> Self {
        self.0.locale = locale;
        self
    }

    /// The stable code.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The cause.
    pub fn message(&self) -> &str {
        self.0.locale.pick(self.0.message.each_ref()).as_str()
    }

    /// What the user can do next.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(|hint| self.0.locale.pick(hint.each_ref()).as_str())
    }

    /// Whether trying again, after reading afresh, may succeed.
    pub fn retryable(&self) -> bool {
        matches!(self.0.code, Code::StoreBusy | Code::StaleProfileRevision)
    }

    /// Calls the refused field what a front end's user knows it as, in Chinese and in English.
    #[must_use]
    pub fn naming(mut self, name: impl FnOnce(&str) -> Option<[&'static str; 2]>) -> Self {
        let Some(field) = self.0.field.take() else { return self };
        for (message, name) in self.0.message.iter_mut().zip(name(&field).into_iter().flatten()) {
            *message = message.replacen(&field, name, 1);
        }
        self
    }

    pub(crate) fn about(mut self, field: &str) -> Self {
        self.0.field = Some(field.to_owned());
        self
    }

    pub(crate) fn messages(&self) -> &Phrase {
        &self.0.message
    }

    /// Says which part of an imported file was refused.
    pub(crate) fn in_import(self, place: &str) -> Self {
        let [zh, en] = &self.0.message;
        refusal!(InvalidInput, "无法导入，{place}：{zh}", "cannot import, at {place}: {en}";
            "没有任何改动。修正这一处后再导入", "Nothing was changed. Mend that place and import again")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// A refusal.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Error")]
pub(crate) struct ErrorJson<'a> {
    code: Code,
    message: &'a str,
    retryable: bool,
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // The original's schema bounds a message, and one may name a long path or key.
        let message = liltloom_text::sentence::whole_graphemes(self.message(), 2000);
        ErrorJson { code: self.code(), message, retryable: self.retryable() }.serialize(serializer)
    }
}

#[doc(hidden)]
impl From<liltloom_journal::Error> for Error {
    fn from(error: liltloom_journal::Error) -> Self {
        use liltloom_journal::Error as Journal;
        match error {
            Journal::Io { file, source } => {
                let hint = match source.kind() {
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                        phrase!(
                            "磁盘已满，腾出空间后重试",
                            "The disk is full. Free some space and try again"
                        )
                    }
                    _ => phrase!(
                        "检查存储目录（--home 或 LILTLOOM_HOME）是否是可读写的文件夹",
                        "Check that the store (--home or LILTLOOM_HOME) is a folder that you can read and write"
                    ),
                };
                refusal!(
                    StoreUnavailable,
                    "无法读写存储中的 {file}：{source}",
                    "cannot use {file} in the store: {source}"
                )
                .with_hint(hint)
            }
            Journal::Corrupt(damage) => corrupt(&damage),
            Journal::NewerFormat(format) => {
                upgrade(phrase!("存储格式 {format}", "store format {format}"))
            }
            Journal::Busy => {
                refusal!(StoreBusy, "另一个进程正在写入存储", "another process is writing to the store";
                "稍后重试", "Try again in a moment")
            }
            Journal::Poisoned => refusal!(StoreUnavailable,
                "之前有一次落盘失败，本进程不再写入", "an earlier sync failed, so this process writes no more";
                "检查磁盘后重新启动", "Check the disk, then start again"),
            Journal::TooLarge => refusal!(
                ResourceLimitReached,
                "单条记录超过了 64 MiB",
                "one record would be larger than 64 MiB"
            ),
        }
    }
}

pub(crate) fn corrupt(Damage { file, offset, seq, fault }: &Damage) -> Error {
    let cause = match fault {
        Fault::Missing => "文件不见了",
        Fault::Outdated => "它比旁边的日志旧",
        Fault::Unreadable => "文件读不出来",
        Fault::Cut => "文件提前结束",
        Fault::Checksum => "校验和不符",
        Fault::Chain => "记录与前一条接不上",
        Fault::Malformed => "内容格式不对",
    };
    refusal!(StoreCorrupt,
        "存储已损坏：{file} 第 {offset} 字节（序号 {seq}），{cause}",
        "the store is damaged: {file} at byte {offset} (sequence {seq}): {fault}";
        "运行 `liltloom-replay salvage 新目录`，把完好的记录救到新的存储里",
        "Run `liltloom-replay salvage NEW_DIR` to save the whole records to a new store")
}

pub(crate) fn upgrade([zh, en]: Phrase) -> Error {
    refusal!(UpgradeRequired, "{zh} 来自更新版本的语织，请升级", "{en} is from a newer Liltloom: upgrade to read it";
        "数据没有任何改动，升级后即可读取", "Nothing was changed or dropped")
}
