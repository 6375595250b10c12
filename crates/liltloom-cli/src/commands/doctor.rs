//! `doctor`: what works, and for what does not, the remedy.

use std::collections::BTreeMap;
use std::process::ExitCode;

use chrono::{Local, TimeDelta, Utc};
use liltloom::ops::{ReadStatus, Verify};
use liltloom::{Error, Result, Time};
use liltloom::{Mode, ObservationState, Overview};
use liltloom_hosts::install::{Standing, standing};
use liltloom_hosts::{Host, HostSpec};
use serde::Serialize;
use serde_json::json;

use super::Session;
use super::install::on_this_machine;
use crate::hook::log::{self, Failure, Handshake};
use crate::locale::{self, several, t};
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, DIM, WARNING};

const FAILURES_SHOWN: TimeDelta = TimeDelta::days(7);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Ok,
    /// Not in use, which may be as the user wants it.
    Idle,
    Warning,
    Broken,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    #[serde(skip)]
    title: &'static str,
    state: State,
    message: String,
    remedy: Option<String>,
}

/// A state, what was found, and the remedy.
type Finding = (State, String, Option<String>);

impl Session<'_> {
    pub(super) fn doctor(self) -> Result<ExitCode> {
        let mut checks = Vec::new();
        let mut add = |name, title, finding: Result<Finding>| {
            let (state, message, remedy) = finding.unwrap_or_else(broken);
            checks.push(Check { name, title, state, message, remedy });
        };
        let status = self.store.run(ReadStatus::new());
        add(
            "store",
            t("存储", "Store"),
            status.clone().and_then(|status| self.store_health(&status)),
        );
        for &host in HostSpec::ALL {
            add(host.name, host.title, self.host_health(host));
        }
        if let Ok(status) = &status {
            add("learning", t("最近学习", "Last learning"), Ok(learning(status)));
            add("injection", t("最近交给模型", "Last injection"), Ok(injection(status)));
        }
        for finding in self.hook_failures() {
            add("hook-failure", t("钩子故障", "Hook failure"), Ok(finding));
        }
        let is_sound = checks.iter().all(|check| check.state != State::Broken);
        self.terminal.show(&json!({ "ok": is_sound, "checks": checks }), |_| {
            table(checks.iter().flat_map(rows))
        })?;
        Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn store_health(self, status: &Overview) -> Result<Finding> {
        let (folder, messages, rules) =
            (self.home.display(), status.observed_messages, status.preference_count);
        if !self.home.exists() {
            return Ok((
                State::Idle,
                say!("{folder} 还是空的", "{folder} is still empty"),
                Some("liltloom scan".to_owned()),
            ));
        }
        let found = self.store.run(Verify::new())?;
        if let Some(damage) = found.damage.first() {
            return Ok((
                State::Broken,
                damage.message.clone(),
                Some(say!("liltloom-replay salvage 新目录", "liltloom-replay salvage NEW_DIR")),
            ));
        }
        if !found.copies.is_empty() {
            let copies = found.copies.join(", ");
            return Ok((
                State::Warning,
                say!(
                    "存储里有别的程序留下的副本，删除够不着它们：{copies}",
                    "another program has left copies in the store, which deleting does not reach: {copies}"
                ),
                Some(say!(
                    "删掉它们，把存储移出网盘，改用 liltloom sync",
                    "Remove them, keep the store out of synced folders, and use liltloom sync"
                )),
            ));
        }
        if let Err(error) = tempfile::tempfile_in(self.home) {
            let (cause, remedy) = (
                error.kind(),
                say!(
                    "检查这个文件夹的权限和磁盘空间",
                    "Check the folder's permissions, and the room on its disk"
                ),
            );
            return Ok((
                State::Broken,
                say!("无法写入 {folder}：{cause}", "cannot write to {folder}: {cause}"),
                Some(remedy),
            ));
        }
        let (messages, rules) =
            (several(messages, "条消息", "message"), several(rules, "条规则", "rule"));
        Ok((
            State::Ok,
            say!("{folder} 完好：{messages}，{rules}", "{folder} is whole: {messages}, {rules}"),
            None,
        ))
    }

    fn host_health(self, host: Host) -> Result<Finding> {
        let launch = self.launch()?;
        let install = Some(format!("liltloom install {}", host.name));
        Ok(match on_this_machine(|machine| standing(host, machine, &launch))? {
            Standing::Absent => (State::Idle, say!("本机没有", "not on this machine"), None),
            Standing::NotInstalled => (State::Idle, say!("未接入", "not connected"), install),
            Standing::Outdated => (
                State::Warning,
                say!(
                    "接入不完整，或指向别的程序、存储或版本",
                    "connected in part, or to another program, store or release"
                ),
                install,
            ),
            Standing::SwitchedOff => (
                State::Warning,
                say!("它的设置关掉了所有钩子", "its settings turn all hooks off"),
                Some(say!(
                    "去掉 disableAllHooks，或打开 hooksConfig.enabled",
                    "Remove disableAllHooks, or set hooksConfig.enabled"
                )),
            ),
            Standing::Installed => self.connection(host),
        })
    }

    /// Settings show only that a host was told of us, and a call that it listened.
    fn connection(self, host: Host) -> Finding {
        let Some(at) = log::last_run(self.home, host).map(moment) else {
            let step = t(host.next_step[0], host.next_step[1]);
            return (
                State::Warning,
                say!("已设置，但它还没调用过语织", "set up, but it has never called Liltloom"),
                Some(say!(
                    "重启它，再发一条消息。{step}",
                    "Restart it, and send a message. {step}"
                )),
            );
        };
        match log::handshake(self.home, host) {
            Some(Handshake { release, is_known: false }) => (
                State::Warning,
                say!(
                    "语织不认识这个版本：{release}",
                    "Liltloom does not know this release: {release}"
                ),
                Some(say!(
                    "升级语织，再运行 liltloom install",
                    "Upgrade Liltloom, and run liltloom install"
                )),
            ),
            known => {
                let release = known.map(|it| format!(" ({})", it.release)).unwrap_or_default();
                (
                    State::Ok,
                    say!(
                        "已接入{release}，最近调用于 {at}",
                        "connected{release}; it last called at {at}"
                    ),
                    None,
                )
            }
        }
    }

    fn hook_failures(self) -> Vec<Finding> {
        let mut recent: BTreeMap<(Failure, Option<String>), (u32, Time)> = BTreeMap::new();
        for entry in log::failures(self.home)
            .into_iter()
            .filter(|entry| Utc::now() - entry.at < FAILURES_SHOWN)
        {
            let (times, last) = recent.entry((entry.failure, entry.host)).or_default();
            (*times, *last) = (*times + 1, entry.at);
        }
        let finding =
            |((failure, host), (times, last)): ((Failure, Option<String>), (u32, Time))| {
                let ((cause, remedy), last) = (explained(failure), moment(last));
                let host = host.map(|host| format!("{host}, ")).unwrap_or_default();
                (
                    State::Warning,
                    say!(
                        "{cause}（{host}{times} 次，最近 {last}）",
                        "{cause} ({host}{times} time(s), last at {last})"
                    ),
                    Some(remedy.to_owned()),
                )
            };
        recent.into_iter().map(finding).collect()
    }
}

fn broken(error: Error) -> Finding {
    let error = error.in_locale(locale::current());
    (State::Broken, error.message().to_owned(), error.hint().map(str::to_owned))
}

fn learning(status: &Overview) -> Finding {
    match status.last_learned_on {
        _ if status.settings.observation_state != ObservationState::Learning => (
            State::Warning,
            say!("学习已暂停", "learning is paused"),
            Some("liltloom resume".to_owned()),
        ),
        Some(day) => (State::Ok, format!("{day} (UTC)"), None),
        None => (
            State::Idle,
            say!("还没有从对话里学到过", "nothing has been learned from a conversation yet"),
            Some(say!(
                "接入一个工具，写几句完整的话；旧记录用 liltloom scan",
                "Connect a tool and type a few sentences; for old ones, liltloom scan"
            )),
        ),
    }
}

fn injection(status: &Overview) -> Finding {
    let (state, message, remedy) = match status.last_injected_at {
        _ if status.settings.invocation_mode == Mode::Disabled => (
            State::Warning,
            t("风格调用已关闭", "use of the style is disabled"),
            "liltloom mode explicit",
        ),
        Some(at) => return (State::Ok, moment(at), None),
        None if status.preference_count == 0 => {
            (State::Idle, t("还没有规则可给", "there is no rule to give yet"), "liltloom scan")
        }
        None => (
            State::Idle,
            t("最近没有", "none lately"),
            t(
                "对模型说「按我的风格写……」，或运行 liltloom use",
                "Ask the model to \"write this in my style\", or run liltloom use",
            ),
        ),
    };
    (state, message.to_owned(), Some(remedy.to_owned()))
}

fn explained(failure: Failure) -> (&'static str, &'static str) {
    let upgrade = t(
        "升级语织；仍有问题请报告，附上那个工具的版本",
        "Upgrade Liltloom; if it goes on, report it with the tool's version",
    );
    match failure {
        Failure::Arguments => (
            t("钩子的参数不对", "the hook's arguments are wrong"),
            t("重新运行 liltloom install", "Run liltloom install again"),
        ),
        Failure::Input => (
            t("钩子的输入读不懂，或超过 16 MiB", "the hook's input was malformed, or over 16 MiB"),
            upgrade,
        ),
        Failure::Worker => (
            t("没能启动做模型工作的后台进程", "the process for model work could not be started"),
            t(
                "检查 liltloom 是否还在原处、能否执行",
                "Check that liltloom is still where it was, and can be run",
            ),
        ),
        Failure::Busy | Failure::Timeout => (
            t("等存储或输入太久，放弃了", "it gave up waiting for the store or its input"),
            t(
                "偶尔一次不要紧，漏掉的消息下一轮会补上；否则找找卡住的 liltloom 进程",
                "Once is harmless, and the next turn catches up; otherwise look for a stuck liltloom process",
            ),
        ),
        Failure::Store | Failure::Unrecorded => (
            t("存储读写不了，或正被占用", "the store was unusable or busy"),
            t("看上面「存储」一行", "See the Store line above"),
        ),
        Failure::Transcript => (
            t("读不了会话记录", "the transcript could not be read"),
            t(
                "检查它的权限，或用 liltloom scan 补学",
                "Check its permissions, or catch up with liltloom scan",
            ),
        ),
        Failure::TranscriptFormat => {
            (t("不认识会话记录的格式", "the transcript's format is unknown"), upgrade)
        }
        Failure::Plugin => (
            t("插件出错，详情在那个工具的日志里", "the plugin failed, and the tool's log says how"),
            upgrade,
        ),
        Failure::Panic => (t("内部错误", "an internal error"), upgrade),
    }
}

fn moment(time: Time) -> String {
    time.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
}

fn rows(check: &Check) -> Vec<[Cell; 3]> {
    let (mark, style) = match check.state {
        State::Ok => ("✓", ACCENT),
        State::Idle => ("-", DIM),
        State::Warning => ("!", WARNING),
        State::Broken => ("✗", WARNING),
    };
    let remedy = check
        .remedy
        .iter()
        .map(|it| [Cell::text(""), Cell::text(""), Cell::text(format!("→ {it}")).dim()]);
    let found =
        [Cell::text(mark).styled(style), Cell::text(check.title), Cell::text(&check.message)];
    [found].into_iter().chain(remedy).collect()
}
