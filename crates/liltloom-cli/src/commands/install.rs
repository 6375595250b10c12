//! `install` and `uninstall`: showing the change, asking, and saying what is left to do.

use liltloom::{Code, Error, Result};
use liltloom_hosts::install::{
    Action, Change, Launch, Obstacle, link, mcp_snippet, memory_file, plan,
};
use liltloom_hosts::{Host, HostSpec, Machine};
use serde_json::{Value, json};
use similar::TextDiff;

use super::Session;
use crate::args::Install;
use crate::files;
use crate::locale::t;
use crate::terminal::{ACCENT, BOLD, DIM, WARNING, inert, paint};

impl Session<'_> {
    pub(super) fn install(self, action: Action, arguments: &Install) -> Result<()> {
        let launch = self.launch()?;
        let Some(host) = HostSpec::named(&arguments.host) else {
            return self.by_hand(action, &launch);
        };
        let changes = on_this_machine(|machine| {
            let mut changes = plan(action, host, machine, &launch)?;
            // Or the persona would go on reaching every conversation.
            if let Some(file) = memory_file(host, machine).filter(|_| action == Action::Uninstall) {
                changes.extend(link(action, &file, self.home)?);
            }
            Ok(changes)
        })?;
        let is_applied = !arguments.dry_run && !changes.is_empty();
        let mut shown: String = changes.iter().map(|change| shown(change, action)).collect();
        if action == Action::Install {
            shown += disclosure(host);
        }
        if is_applied {
            self.terminal.ask(&shown, arguments.consent.yes)?;
            changes.iter().try_for_each(|change| change.apply(action)).map_err(refusal)?;
        }
        let title = host.title;
        let next = match action {
            Action::Install => still_to_do(host),
            Action::Uninstall => say!(
                "重启 {title} 后生效。你的数据都还在。",
                "Restart {title}. Your data is all still there."
            ),
        };
        let listed = changes.iter().map(|change| {
            json!({ "file": change.path.to_string_lossy(), "diff": diff(change), "backup": change.backup(action).map(|it| it.display().to_string()) })
        });
        let reply = json!({ "host": host.name, "changed": is_applied, "changes": Value::from_iter(listed), "next": next });
        self.terminal.show(&reply, |_| match action {
            _ if arguments.dry_run && !changes.is_empty() => shown,
            Action::Install if is_applied => {
                say!("已接入 {title}。\n{next}", "{title} is connected.\n{next}")
            }
            Action::Install => say!(
                "{title} 已经接入，无需改动。\n{next}",
                "{title} was connected already.\n{next}"
            ),
            Action::Uninstall if is_applied => say!("已撤出。{next}", "Disconnected. {next}"),
            Action::Uninstall => say!("{title} 本来就没有接入。", "{title} was not connected."),
        })
    }

    /// `install`, for a newcomer: it names the files and leaves their lines out.
    pub(super) fn connect(self, host: Host) -> Result<()> {
        let launch = self.launch()?;
        let changes = on_this_machine(|machine| plan(Action::Install, host, machine, &launch))?;
        let files = String::from_iter(
            changes.iter().map(|it| format!("  {}\n", inert(&it.path.to_string_lossy()))),
        );
        let (title, name, promise) = (host.title, host.name, disclosure(host));
        self.terminal.ask(&say!(
        "接入 {title} 会写入这些文件，原有内容保留（撤销：liltloom uninstall {name}）：\n{files}{promise}",
        "Connecting {title} adds to these files, and keeps what they hold (to undo: liltloom uninstall {name}):\n{files}{promise}"
    ), false)?;
        changes.iter().try_for_each(|change| change.apply(Action::Install)).map_err(refusal)?;
        self.terminal.show(&(), |()| still_to_do(host))
    }

    pub(crate) fn launch(self) -> Result<Launch> {
        let program = std::env::current_exe().map_err(|error| {
            refusal!(
                InvalidInput,
                "找不到本程序的位置：{error}",
                "this program's own path is unknown: {error}"
            )
        })?;
        Ok(Launch { program: files::absolute(&program)?, store: files::absolute(self.home)? })
    }

    fn by_hand(self, action: Action, launch: &Launch) -> Result<()> {
        self.terminal.print_exactly(mcp_snippet(launch).trim_end())?;
        self.terminal.remark(match action {
            Action::Install => t("把这段加到那个工具的 MCP 设置里。网页聊天用 `liltloom preview --copy`。",
                "Add this to that tool's MCP settings. For a web chat, use `liltloom preview --copy`."),
            Action::Uninstall => t("从那个工具的 MCP 设置里删掉这一项。", "Remove this entry from that tool's MCP settings."),
        });
        Ok(())
    }
}

pub(crate) fn on_this_machine<T>(
    look: impl FnOnce(Machine<'_>) -> std::result::Result<T, Obstacle>,
) -> Result<T> {
    let home = std::env::home_dir().ok_or_else(|| refusal!(InvalidInput, "找不到主目录", "there is no home directory"; "设置 HOME", "Set HOME"))?;
    look(Machine { home: &home, variable: &|name| std::env::var_os(name) }).map_err(refusal)
}

pub(crate) fn refusal(obstacle: Obstacle) -> Error {
    Error::new(Code::InvalidInput, obstacle.message()).with_hint(obstacle.hint())
}

/// With no lines of context, which in someone's settings may hold a key.
fn diff(change: &Change) -> String {
    let [before, after] =
        [&change.before, &change.after].map(|it| it.as_deref().unwrap_or_default());
    match change.is_ours {
        true => String::new(),
        false => TextDiff::from_lines(before, after)
            .unified_diff()
            .context_radius(0)
            .missing_newline_hint(false)
            .to_string(),
    }
}

pub(super) fn shown(change: &Change, action: Action) -> String {
    let verb = match (&change.before, &change.after) {
        (None, _) => t("新建", "Create"),
        (_, None) => t("删除", "Remove"),
        _ => t("修改", "Change"),
    };
    let mut text = format!("{verb} {}\n", paint(BOLD, &change.path.to_string_lossy()));
    for line in diff(change).lines() {
        let style = match line.as_bytes().first() {
            Some(b'+') => ACCENT,
            Some(b'-') => WARNING,
            _ => DIM,
        };
        text += &format!("  {}\n", paint(style, line));
    }
    if let Some(backup) = change.backup(action) {
        text += &format!(
            "{}{}\n",
            t("原文件将备份为 ", "The old file will be kept as "),
            inert(&backup.to_string_lossy())
        );
    }
    text
}

fn disclosure(host: Host) -> &'static str {
    match host.teaches() {
        false => t(
            "它只能取用风格包，不会学习；你选用提示或授权之后，模型才拿得到。",
            "It can only fetch the packet, and teaches nothing. A model gets that when you pick the prompt or authorise it.",
        ),
        true => t(
            "此后语织会从你在那里亲手输入的话里学习，数据只在本机；你要求时才把风格包交给模型。",
            "Liltloom will learn from what you type there, on this machine, and give the model a packet only when you ask.",
        ),
    }
}

fn still_to_do(host: Host) -> String {
    let (title, step) = (host.title, t(host.next_step[0], host.next_step[1]));
    let asking = match host.injects() {
        true => t("然后对它说「按我的风格写……」。", "Then ask it to \"write this in my style\"."),
        false => t("然后选用 write_like_me 提示。", "Then pick the write_like_me prompt."),
    };
    say!(
        "完全退出并重开 {title}。{step}\n{asking}`liltloom doctor` 可以检查。\n想让模型自己取风格、查草稿：liltloom tool on",
        "Quit and reopen {title}. {step}\n{asking} `liltloom doctor` checks the connection.\nTo let the model fetch your style and check drafts: liltloom tool on"
    )
}
