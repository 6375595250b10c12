//! Turning features on and off, `private` and `limit`.

use std::path::Path;

use liltloom::Result;
use liltloom::ops::{Disclose, ListLimits, ReadStatus, SetLimit, SetPrivacy, TurnOff, TurnOn};
use liltloom::{Feature, LimitValue, Privacy, Share};

use super::Session;
use crate::args::layers::{self, LayerSwitch, Private};
use crate::args::{Consent, Excerpts, Switch};
use crate::locale::t;
use crate::table::{Cell, table};
use crate::{files, words};

impl Session<'_> {
    pub(super) fn switch(self, layer: Feature, switch: LayerSwitch) -> Result<()> {
        match switch {
            LayerSwitch::On(consent) => self.turn_on(layer, &consent),
            LayerSwitch::Off { data } => self.turn_off(layer, data == Excerpts::Delete),
        }
    }

    pub(super) fn turn_on(self, feature: Feature, consent: &Consent) -> Result<()> {
        let disclosure = self.store.run(Disclose::new(feature))?;
        self.terminal.ask(&disclosure.text, consent.yes)?;
        let next = match feature {
            Feature::Memory => t(
                "在接入的 AI 工具里说「记住…」，或运行 `liltloom memory add`。",
                "Say “remember that…” in a connected AI tool, or run `liltloom memory add`.",
            ),
            Feature::Judgment => t(
                "运行 `liltloom scan`，可以从过去的聊天里找出判断。",
                "Run `liltloom scan` to find judgments in your past chats.",
            ),
            Feature::Context => t(
                "宿主不报告窗口大小时，用 `liltloom limit window-tokens 200000` 这样告诉语织。",
                "If your host reports no window, give it like `liltloom limit window-tokens 200000`.",
            ),
            Feature::Companion => t(
                "从 `liltloom companion persona --narrative …` 开始。",
                "Start with `liltloom companion persona --narrative …`.",
            ),
            _ => "",
        };
        let name = words::feature(feature);
        self.show(TurnOn::new(feature, disclosure.version), |_| {
            say!("已开启{name}。{next}", "Turned on: {name}. {next}")
        })
    }

    pub(super) fn turn_off(self, feature: Feature, deletes: bool) -> Result<()> {
        let name = words::feature(feature);
        self.show(TurnOff::new(feature).delete(deletes), |_| match deletes {
true if feature == Feature::Judgment => say!(
    "已关闭{name}，内容已抹去。你接受过的偏好已是风格规则，仍然保留：liltloom list",
    "Turned off: {name}, and erased. Wishes that you accepted are rules of style, and stay: liltloom list"
),
true => say!(
                "已关闭{name}，内容已全部抹去。",
                "Turned off: {name}. All that it held is erased."
            ),
            false => {
                say!("已关闭{name}，没有删除任何东西。", "Turned off: {name}. Nothing was deleted.")
            }
        })
    }

    pub(super) fn privacy(self, arguments: Private) -> Result<()> {
        let shown = |privacy: &Privacy| {
            words::facts([
                (t("私密的文件夹", "Private folders"), words::list(&privacy.workspaces)),
                (t("私密的对话", "Private conversations"), words::list(&privacy.sessions)),
            ])
        };
        let Some(switch) = arguments.switch else {
            return self.terminal.show(&self.store.run(ReadStatus::new())?.privacy, shown);
        };
        let request = SetPrivacy::new(switch == Switch::On);
        match arguments.session {
            Some(session) => self.show(request.session_id(session), shown),
            None => self.show(
                request.workspace(files::absolute(
                    arguments.workspace.as_deref().unwrap_or(Path::new(".")),
                )?),
                shown,
            ),
        }
    }

    pub(super) fn limit(self, arguments: &layers::SetLimit) -> Result<()> {
        let row = |LimitValue { limit, value, default, least, most, .. }: &LimitValue| {
            [
                Cell::text(limit.to_string()),
                Cell::number(value),
                Cell::text(say!(
                    "默认 {default}，{least} 到 {most}",
                    "default {default}, from {least} to {most}"
                ))
                .dim(),
            ]
        };
        match arguments.limit.zip(arguments.value) {
            Some((limit, value)) => {
                self.show(SetLimit::new(limit, value), |limit| table([row(limit)]))
            }
            None => self.show(ListLimits::new(), |limits| table(limits.iter().map(row))),
        }
    }
}

/// What each layer has injected, for `status`.
pub(super) fn shares(shares: &[Share]) -> String {
    let heading = [
        Cell::text(t("近 30 天注入", "Injected in 30 days")),
        Cell::text(""),
        Cell::number(t("次", "times")),
        Cell::number(t("token", "tokens")),
        Cell::number(t("每轮预算", "budget a turn")),
    ];
    let row = |share: &Share| {
        let layer = share.layer.map_or(t("风格", "style"), words::feature);
        [
            Cell::text(layer),
            Cell::text(share.slot.to_string()).dim(),
            Cell::number(share.times),
            Cell::number(share.tokens),
            Cell::number(share.budget),
        ]
    };
    if shares.is_empty() {
        String::new()
    } else {
        format!(
            "\n{}",
            table(std::iter::once(heading.map(Cell::dim)).chain(shares.iter().map(row)))
        )
    }
}
