//! `status`, and the commands that change a setting.

use std::path::Path;

use liltloom::Result;
use liltloom::ops::{ReadDisclosure, ReadStatus, UpdateSettings};
use liltloom::{Mode, NEXT_SESSION, ObservationState, Overview, Settings, SettingsPatch};

use super::Session;
use crate::args::{self, Deep, Excerpts, Switch};
use crate::locale::{several, t};
use crate::terminal::{DIM, inert, paint};
use crate::{files, reading, words};

impl Session<'_> {
    pub(super) fn status(self) -> Result<()> {
        self.terminal.show(&self.store.run(ReadStatus::new())?, overview)
    }

    pub(super) fn mode(self, mode: args::Mode, workspace: &Path, drop: bool) -> Result<()> {
        let to = |mode| UpdateSettings::new(SettingsPatch::new().invocation_mode(mode));
        let update = match mode {
            args::Mode::Explicit => to(Mode::Explicit),
            args::Mode::Auto => {
                to(Mode::ConfiguredAuto).list_workspace(files::absolute(workspace)?)
            }
            args::Mode::Disabled => to(Mode::Disabled),
        };
        let update = match (drop, mode) {
            (false, _) => update,
            (true, args::Mode::Auto) => UpdateSettings::new(SettingsPatch::new())
                .unlist_workspace(files::absolute(workspace)?),
            (true, _) => update.unlist_workspace(files::absolute(workspace)?),
        };
        self.terminal.show(&self.store.run(update)?, |settings| {
            format!(
                "{}{}",
                t("风格包交给模型：", "A packet reaches a model: "),
                inert(&when_used(settings))
            )
        })
    }

    pub(super) fn set_learning(self, is_on: bool) -> Result<()> {
        let (state, text) = match is_on {
            true => (ObservationState::Learning, t("继续学习。", "Learning again.")),
            false => (
                ObservationState::Paused,
                t("已暂停学习，没有删除任何东西。", "Learning is paused. Nothing was deleted."),
            ),
        };
        self.change(UpdateSettings::new(SettingsPatch::new().observation_state(state)), text)
    }

    pub(super) fn tool(self, switch: Switch) -> Result<()> {
        let text = match switch {
            Switch::On => t(
                "模型可以调用 style_context 和 style_check 了；只有你授权的那一轮它才看得到规则。",
                "A model may call style_context and style_check. It sees rules only in a turn that you authorised.",
            ),
            Switch::Off => {
                t("模型不能再调用风格工具。", "A model may no longer call the style tools.")
            }
        };
        self.change(
            UpdateSettings::new(SettingsPatch::new().model_tool_enabled(switch == Switch::On)),
            text,
        )
    }

    pub(super) fn self_use(self, switch: Switch) -> Result<()> {
        let text = match switch {
            Switch::On => t(
                "你在 preview 或 use 后加上 self 时，自述会随风格包交给模型。",
                "When you add self to preview or use, your description goes to the model with the packet.",
            ),
            Switch::Off => t("自述不会进入风格包。", "Your description stays out of packets."),
        };
        self.change(
            UpdateSettings::new(
                SettingsPatch::new().allow_self_context_in_compilation(switch == Switch::On),
            ),
            text,
        )
    }

    pub(super) fn deep(self, deep: Deep, is_for_what_was_learned: bool) -> Result<()> {
        match deep {
            Deep::On(consent) => {
                let disclosure = self.store.run(ReadDisclosure::new())?;
                let text = match is_for_what_was_learned {
                    true => {
                        disclosure.text
                            + t(
                                "\n- 也会从刚学过的文件里取。",
                                "\n- It takes some from the files just learned, too.",
                            )
                    }
                    false => disclosure.text,
                };
                self.terminal.ask(&text, consent.yes)?;
                let patch = SettingsPatch::new()
                    .deep_style_enabled(true)
                    .deep_style_consent_version(disclosure.version);
                self.change(UpdateSettings::new(patch), t("已开启。", "Deep Style is on."))?;
                self.offer_excerpts(consent.yes || is_for_what_was_learned)
            }
            Deep::Off { excerpts } => {
                let text = match excerpts {
                    Excerpts::Keep => t(
                        "已关闭。已有片段保留到过期，但不再使用。",
                        "Deep Style is off. The excerpts stay, unused, until they expire.",
                    ),
                    Excerpts::Delete => t(
                        "已关闭，片段已全部抹去。",
                        "Deep Style is off, and every excerpt is erased.",
                    ),
                };
                let update = UpdateSettings::new(SettingsPatch::new().deep_style_enabled(false));
                self.change(update.delete_exemplars(excerpts == Excerpts::Delete), text)
            }
        }
    }

    fn offer_excerpts(self, has_agreed: bool) -> Result<()> {
        let sources = reading::learned_files(self.store)?;
        if sources.is_empty() {
            return Ok(());
        }
        let names = inert(&words::list(sources.iter().map(|it| it.name.as_str())));
        let offer = say!(
            "现在从学过的文件里取片段：{names}",
            "Excerpts will now be taken from the files that were learned: {names}"
        );
        if self.terminal.ask(&offer, has_agreed).is_ok() {
            let kept = several(reading::take_excerpts(self.store, &sources)?, "段片段", "excerpt");
            self.terminal.remark(&say!(
                "现在有 {kept}：liltloom exemplars",
                "Now {kept}: liltloom exemplars"
            ));
        }
        Ok(())
    }

    fn change(self, update: UpdateSettings, text: &str) -> Result<()> {
        self.terminal.show(&self.store.run(update)?, |_| text.to_owned())
    }
}

fn when_used(settings: &Settings) -> String {
    let folders = settings.auto_workspace_globs.join(t("、", ", "));
    match settings.invocation_mode {
        Mode::Disabled => say!("从不（disabled）", "never (disabled)"),
        Mode::ConfiguredAuto => {
            say!("你要求时，以及在 {folders} 里（auto）", "when you ask, and in {folders} (auto)")
        }
        _ => say!("只在你要求时（explicit）", "only when you ask (explicit)"),
    }
}

fn overview(status: &Overview) -> String {
    let Overview {
        observed_messages,
        preference_count,
        review_count,
        exemplar_count,
        profile_revision,
        settings,
        ..
    } = status;
    let is_learning = settings.observation_state == ObservationState::Learning;
    let language = status
        .writing
        .map(words::writing)
        .map(|name| say!("，以{name}为主", ", mostly {name}"))
        .unwrap_or_default();
    let proposed = if *review_count > 0 {
        say!("，{review_count} 条待确认", ", {review_count} to review")
    } else {
        String::new()
    };
    let sessions = status
        .active_sessions
        .iter()
        .map(|id| if id == NEXT_SESSION { t("下一个会话", "the next conversation") } else { id });
    let sessions = sessions.collect::<Vec<_>>().join(t("、", ", "));
    let (deep, size) =
        (words::on_off(settings.deep_style_enabled), words::size(status.journal_bytes));
    let description =
        match (status.has_self_description, settings.allow_self_context_in_compilation) {
            (false, _) => t("没有", "none"),
            (true, true) => t("有，可用于风格包", "written, and allowed in packets"),
            (true, false) => t("有，不进风格包", "written, and kept out of packets"),
        };
    let rows = [
        (
            t("学习", "Learning"),
            if is_learning { say!("进行中", "on") } else { say!("已暂停", "paused") },
        ),
        (t("已学消息", "Messages"), format!("{observed_messages}{language}")),
        (t("规则", "Rules"), format!("{preference_count}{proposed}")),
        (t("交给模型", "Reaches a model"), when_used(settings)),
        (
            t("正在使用", "In use"),
            if sessions.is_empty() { say!("没有", "nowhere") } else { sessions },
        ),
        (t("模型工具", "Model's tool"), words::on_off(settings.model_tool_enabled).to_owned()),
        (
            t("原文片段", "Deep Style"),
            [deep, &several(exemplar_count, "段", "excerpt")].join(t("，", ", ")),
        ),
        (t("自述", "Self description"), description.to_owned()),
        (
            t("可选的层", "Opt-in layers"),
            words::list(status.features.iter().map(|&it| words::feature(it))),
        ),
        (
            t("存储", "Store"),
            say!("第 {profile_revision} 版，{size}", "revision {profile_revision}, {size}"),
        ),
    ];
    let next = match observed_messages {
        0 => {
            say!(
                "从 `liltloom learn 文件或文件夹` 开始。\n",
                "Start with `liltloom learn FILE_OR_FOLDER`.\n"
            ) + words::where_writing_is()
        }
        _ => words::what_would_help(status).unwrap_or_default(),
    };
    let mut rows = Vec::from(rows);
    rows.extend(status.sync.iter().map(|it| (t("同步", "Sync"), super::sync::machines(it))));
    rows.splice(2..2, words::familiarity(&status.familiarity));
    words::facts(rows)
        + &super::layers::shares(&status.shares)
        + &if next.is_empty() { next } else { paint(DIM, &next) }
}
