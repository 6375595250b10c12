//! `route` and `analysis`.

use liltloom::ops::{Analyse, Message, ReadRoute, SetQuota, SetRoute, TestRoute};
use liltloom::{FailedWork, Feature, LedgerLine, Route, RouteStatus};
use liltloom::{Result, Reviewed};

use super::Session;
use crate::args::route::{Analysis, Verb};
use crate::locale::t;
use crate::table::{Cell, table};
use crate::terminal::{caution, inert};
use crate::{reading, words, worker};

impl Session<'_> {
    pub(super) fn route(self, verb: Option<Verb>) -> Result<()> {
        match verb.unwrap_or(Verb::Status) {
            Verb::Status => self.show(ReadRoute::new(), status),
            Verb::Set {
                url,
                model,
                key_env,
                embedding_model,
                structured,
                extra_body,
                input_price,
                output_price,
            } => {
                let mut route = Route::new(model).url(url);
                (route.key_variable, route.embedding_model, route.structured) =
                    (key_env, embedding_model, structured);
                route.extra_body = extra_body.as_deref().map(crate::params::read).transpose()?;
                (route.input_price, route.output_price) = (input_price, output_price);
                self.set_route(SetRoute::new().route(route))
            }
            Verb::Dsh { provider, model } => {
                self.set_route(SetRoute::new().route(Route::new(model).provider(provider)))
            }
            Verb::Off => self.set_route(SetRoute::new()),
            Verb::Test => self.show(TestRoute::new(), |tested| {
                let (millis, vectors) = (
                    tested.millis,
                    tested
                        .dimensions
                        .map(|it| say!("向量有 {it} 维。", " Its vectors have {it} dimensions."))
                        .unwrap_or_default(),
                );
                say!(
                    "通道可用，{millis} 毫秒。{vectors}",
                    "The route works, in {millis} ms.{vectors}"
                )
            }),
            Verb::Quota { work, calls, input_tokens, output_tokens } => {
                let mut quota = SetQuota::new(work);
                (quota.calls, quota.input_tokens, quota.output_tokens) =
                    (calls, input_tokens, output_tokens);
                self.show(quota, status)
            }
            Verb::Retry => self.retry(),
        }
    }

    fn set_route(self, request: SetRoute) -> Result<()> {
        let before = self.store.run(ReadRoute::new())?.ledger;
        self.show(request, |after| {
            let ended =
                before.iter().zip(&after.ledger).filter(|(before, after)| before.on && !after.on);
            let ended: Vec<String> = ended.map(|(line, _)| line.work.to_string()).collect();
            let names = words::list(&ended);
            let ended = if ended.is_empty() {
                String::new()
            } else {
                say!("随之关闭：{names}。", " Turned off with the old one: {names}.")
            };
            match &after.route {
                Some(route) => inert(&say!(
                    "通道：{route}。{ended}用 `liltloom route test` 试一下。",
                    "The route is {route}.{ended} Try it with `liltloom route test`."
                )),
                None => say!("没有通道了。{ended}", "There is no route now.{ended}"),
            }
        })
    }

    pub(super) fn retry(self) -> Result<()> {
        let (outcomes, gone) = worker::retry(self.store)?;
        refuse_if_all_failed(&outcomes)?;
        self.terminal.show(
            &serde_json::json!({ "retried": outcomes, "transcriptsGone": gone }),
            |_| match gone {
                0 if outcomes.is_empty() => {
                    say!("没有可以重做的工作。", "There is no work to redo.")
                }
                0 => outcomes.iter().map(reviewed).collect(),
                _ => {
                    outcomes.iter().map(reviewed).collect::<String>()
                        + &caution(&say!(
                            "{gone} 个对话的聊天记录找不到了，无法重做",
                            "transcripts that are gone, so that their work cannot be redone: {gone}"
                        ))
                }
            },
        )
    }

    pub(super) fn analysis(self, verb: Analysis) -> Result<()> {
        match verb {
            Analysis::On(consent) => self.turn_on(Feature::Analysis, &consent),
            Analysis::Off => self.turn_off(Feature::Analysis, false),
            Analysis::Run { paths, reading } => {
                let outcome = self
                    .store
                    .run(Analyse::new(reading::messages::<Message>(&paths, &reading)?))?;
                refuse_if_all_failed(std::slice::from_ref(&outcome))?;
                self.terminal.show(&outcome, reviewed)
            }
        }
    }
}

fn refuse_if_all_failed(outcomes: &[Reviewed]) -> Result<()> {
    let cause = outcomes.iter().flat_map(|outcome| &outcome.failures).last();
    match cause.filter(|_| outcomes.iter().all(|outcome| outcome.reviewed == 0)) {
        Some(cause) => Err(
            refusal!(ModelCallFailed, "{cause}", "{cause}"; "运行 `liltloom route` 查看通道和用量", "Run `liltloom route` to see the route and its ledger"),
        ),
        None => Ok(()),
    }
}

fn reviewed(
    Reviewed { reviewed, unreviewed, rules, notes, refused, failures, .. }: &Reviewed,
) -> String {
    let mut text = say!(
        "看了 {reviewed} 条消息，{unreviewed} 条没看成；提出 {rules} 条规则，改动 {notes} 条笔记，{refused} 条提议没有采纳。\n",
        "Messages reviewed: {reviewed}; not reviewed: {unreviewed}. Rules proposed: {rules}; notes changed: {notes}; proposals turned down: {refused}.\n"
    );
    text.extend(failures.iter().map(|failure| caution(failure)));
    text + if *rules > 0 {
        t(
            "确认它们：liltloom list --status review\n",
            "They await your yes: liltloom list --status review\n",
        )
    } else {
        ""
    }
}

fn status(status: &RouteStatus) -> String {
    let Some(route) = &status.route else {
        return say!(
            "还没有模型通道。语织不用它也能工作；要设置：liltloom route set 地址 模型",
            "There is no model route. Liltloom works without one. To set it: liltloom route set URL MODEL"
        );
    };
    let heading = [
        t("今天", "Today"),
        "",
        t("调用", "calls"),
        t("输入 token", "tokens in"),
        t("输出 token", "tokens out"),
        t("费用", "cost"),
    ];
    let row = |line: &LedgerLine| {
        let of = |used: u32, most: u32| Cell::text(format!("{used}/{most}"));
        [
            Cell::text(line.work.to_string()),
            Cell::text(words::on_off(line.on)),
            of(line.calls, line.max_calls),
            of(line.input_tokens, line.max_input_tokens),
            of(line.output_tokens, line.max_output_tokens),
            Cell::text(line.cost.map_or(say!("未知", "unknown"), |cost| format!("{cost:.4}"))),
        ]
    };
    let ledger = table(
        std::iter::once(heading.map(|it| Cell::text(it).dim()))
            .chain(status.ledger.iter().map(row)),
    );
    let paused = status.analysis_paused.then(|| caution(t("分析连续失败，已暂停一小时；`liltloom route test` 通过后立即恢复", "analysis keeps failing, and is paused for an hour, or until `liltloom route test` passes")));
    format!(
        "{}\n{ledger}{}{}",
        inert(&route.to_string()),
        paused.unwrap_or_default(),
        failures(&status.failures)
    )
}

pub(super) fn failures(failures: &[FailedWork]) -> String {
    let lines = failures
        .iter()
        .take(5)
        .map(|it| caution(&format!("{} {}", words::date(it.at), it.message)));
    let can_retry = failures.iter().any(|it| it.session_id.is_some());
    lines
        .chain(
            can_retry.then(|| {
                say!("重做：liltloom route retry\n", "To redo them: liltloom route retry\n")
            }),
        )
        .collect()
}
