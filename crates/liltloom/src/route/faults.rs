//! Faults in words. A provider's own reason is shown and never stored, since it may echo the text.

use liltloom_text::secret::mask_strictly;
use liltloom_text::sentence::whole_graphemes;

use super::ledger::Failure;
use crate::engine::Profile;
use crate::framing::one_line;
use crate::{Code, Error, FailedWork, Fault, Locale, Work};

const MOST_REASON_BYTES: usize = 400;

pub(super) fn explained(error: Error, reason: Option<String>) -> Error {
    let Some(reason) = reason.map(|it| one_line(&mask_strictly(&it).text)) else { return error };
    let (reason, [zh, en]) = (whole_graphemes(&reason, MOST_REASON_BYTES), error.messages());
    Error::new(error.code(), phrase!("{zh}。对方说：{reason}", "{en}. The provider says: {reason}"))
        .with_hint(phrase!(
            "用 `liltloom route set` 改模型名，或加 --extra-body",
            "Change the model, or add --extra-body, with `liltloom route set`"
        ))
}

impl Work {
    fn title(self) -> [&'static str; 2] {
        match self {
            Self::Analysis => ["分析", "analysis"],
            Self::Extraction => ["提取笔记", "extraction"],
            Self::Relevance => ["判断相关性", "relevance"],
            Self::Embedding => ["计算向量", "embedding"],
            Self::Backtest => ["回测", "backtest"],
            Self::Test => ["连接测试", "the test call"],
        }
    }
}

impl Fault {
    pub(super) fn is_worth_a_retry(self) -> bool {
        matches!(self, Self::Unreachable | Self::Timeout | Self::RateLimited | Self::Server)
    }

    fn cause(self) -> [&'static str; 2] {
        match self {
            Self::Quota => ["今天的配额用完了", "today's quota is spent"],
            Self::Busy => ["另一次调用一直占着通道", "another call kept the route busy"],
            Self::NoKey => {
                ["存放密钥的环境变量没有设置", "the key's environment variable is not set"]
            }
            Self::NoHost => [
                "这个通道只能在 DeepSeek Harness 里用",
                "this route works only inside DeepSeek Harness",
            ],
            Self::Unreachable => ["连不上模型服务", "the provider cannot be reached"],
            Self::Timeout => ["等待模型超时", "the call timed out"],
            Self::RateLimited => ["模型服务限流", "the provider is limiting the rate"],
            Self::Unauthorized => {
                ["密钥被拒，或余额不足", "the key was refused, or the balance is spent"]
            }
            Self::Rejected => [
                "请求被拒：检查地址、模型名、窗口大小，或改用 --structured object",
                "the request was refused: check the URL, the model and its window, or try --structured object",
            ],
            Self::Server => ["模型服务出错", "the provider failed"],
            Self::CutOff => ["回复被截断", "the reply was cut off"],
            Self::Malformed => ["回复不合格式", "the reply breaks its schema"],
            Self::Invented => ["回复引用了并不存在的话", "the reply quotes what was never said"],
        }
    }
}

impl Failure {
    pub(super) fn refusal(&self) -> Error {
        let ([work_zh, work], [zh, en]) = (self.work.title(), self.fault.cause());
        let status = self.status.map(|status| format!(" (HTTP {status})")).unwrap_or_default();
        let code = if self.fault == Fault::Quota {
            Code::ResourceLimitReached
        } else {
            Code::ModelCallFailed
        };
        Error::new(code, phrase!("{work_zh}失败：{zh}{status}", "{work} failed: {en}{status}"))
            .with_hint(phrase!(
                "运行 `liltloom route` 查看通道和用量",
                "Run `liltloom route` to see the route and its ledger"
            ))
    }
}

impl Profile {
    pub(crate) fn failed_work(&self, locale: Locale) -> Vec<FailedWork> {
        let shown = |(_, failure): (_, &Failure)| FailedWork {
            work: failure.work,
            fault: failure.fault,
            message: failure.refusal().in_locale(locale).to_string(),
            at: failure.at.shown(),
            session_id: failure.origin.session.clone(),
            transcript: failure.origin.transcript.clone(),
            workspace: failure.origin.workspace.clone(),
        };
        self.ledger().newest_failures().into_iter().map(shown).collect()
    }
}
