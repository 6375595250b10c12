//! `liltloom` alone: on an empty store, three steps and the user's own packet.

use std::path::PathBuf;

use liltloom::ops::ReadStatus;
use liltloom::{Code, Error, Register, Result};
use liltloom_hosts::{HostSpec, expand_tilde};

use super::Session;
use super::install::on_this_machine;
use crate::args::{AsVoice, Consent, Deep, Learn, PacketArguments, Reading, Scan};
use crate::locale::t;
use crate::terminal::{BOLD, answer, paint, warn};
use crate::words;

impl Session<'_> {
    pub(super) fn first_run(self) -> Result<()> {
        let status = self.store.run(ReadStatus::new())?;
        if self.terminal.json || status.observed_messages > 0 {
            self.status()?;
            self.terminal.remark(t("所有命令：liltloom --help", "All commands: liltloom --help"));
            return Ok(());
        }
        if !self.choose_writing()? {
            return self.tell(t(
                "没有改动任何东西。先看看效果：liltloom try　所有命令：liltloom --help",
                "Nothing was changed. To see it work: liltloom try. All commands: liltloom --help",
            ));
        }
        self.step(t("2/3 保存几段你的原文吗？", "2/3 Keep some excerpts of it?"))?;
        self.tell(t(
            "带上原文，AI 写得比你自己贴样本还像；不存的话，它只知道你的标点、句长和少数用词。",
            "With excerpts, an AI sounds more like you than when you paste samples. Without, it knows only your punctuation, lengths and a few words.",
        ))?;
        match self.deep(Deep::On(Consent { yes: false }), true) {
            Err(error) if error.code() == Code::ConsentRequired => self.tell(t(
                "不保存。以后想要：liltloom deep on",
                "None is kept. To change that later: liltloom deep on",
            ))?,
            done => done?,
        }
        let is_connected = self.choose_hosts()?;
        self.step(t(
            "这是你的风格包，AI 只在你要求时才看得到：",
            "This is your packet, which an AI sees only when you ask:",
        ))?;
        self.preview(&PacketArguments::default(), false, false)?;
        let request = self.first_request()?;
        self.step(&match is_connected {
            true => say!("重开那个工具，试着说：{request}", "Reopen that tool, and try: {request}"),
            false => say!(
                "运行 liltloom preview --copy，贴进任何 AI 对话，再说：{request}",
                "Run liltloom preview --copy, paste it into any AI chat, and add: {request}"
            ),
        })
    }

    /// For the kind of text of which most was learned.
    fn first_request(self) -> Result<&'static str> {
        let kinds = self.store.run(ReadStatus::new())?.familiarity;
        let most = kinds.iter().max_by_key(|it| (it.documents, it.messages));
        Ok(match most.map(|it| it.register) {
            Some(Register::Social) => t(
                "按我的风格写条朋友圈，说周末去爬山",
                "Write a tweet about a weekend hike, in my style",
            ),
            Some(Register::Professional) => {
                t("按我的风格写一封请假邮件", "Write an email asking for a day off, in my style")
            }
            _ => t(
                "按我的风格写一篇短文，聊聊早起",
                "Write a blog post about getting up early, in my style",
            ),
        })
    }

    /// Asks until something is learned. False if the user leaves first.
    fn choose_writing(self) -> Result<bool> {
        self.step(t("1/3 从哪些文字学？", "1/3 Which of your writing should it learn from?"))?;
        self.tell(words::where_writing_is())?;
        let question = t(
            "把文件或文件夹拖到这里，或输入 scan；直接回车退出：",
            "Drop files or folders here, or type scan. Enter alone leaves: ",
        );
        while let Some(typed) = answer(question).filter(|it| !it.is_empty()) {
            let learned = match typed.trim_start_matches("liltloom ") {
                "scan" => self.scan(&Scan {
                    consent: Consent { yes: false },
                    exclude: Vec::new(),
                    include: Vec::new(),
                }),
                _ => self.learn(Learn {
                    paths: paths_in(&typed),
                    reading: Reading::default(),
                    workspace: None,
                    dry_run: false,
                    voice: AsVoice::default(),
                }),
            };
            learned.unwrap_or_else(|error| warn(&error));
            if self.store.run(ReadStatus::new())?.observed_messages > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether any was connected.
    fn choose_hosts(self) -> Result<bool> {
        self.step(t("3/3 接入哪些 AI 工具？", "3/3 Which AI tools should it connect to?"))?;
        let found = on_this_machine(|machine| {
            Ok(Vec::from_iter(HostSpec::ALL.iter().filter(|it| it.root(machine).is_dir())))
        })?;
        let (all, found) = (
            words::list(HostSpec::ALL.iter().map(|it| it.name)),
            words::list(found.iter().map(|it| it.name)),
        );
        self.tell(&say!(
            "  本机有：{found}\n  支持：{all}",
            "  On this machine: {found}\n  Supported: {all}"
        ))?;
        let mut is_connected = false;
        while !is_connected
            && let Some(typed) =
                answer(t("输入名字；直接回车跳过：", "Type their names. Enter alone skips this: "))
                    .filter(|it| !it.is_empty())
        {
            let typed = typed
                .to_lowercase()
                .replace("claude code", "claude-code")
                .replace("claude desktop", "claude-desktop");
            for name in typed.split([' ', ',', '，', '、']).filter(|it| !it.is_empty()) {
                let host = HostSpec::named(name).ok_or_else(|| -> Error {
                    refusal!(InvalidInput, "不认识 {name}", "{name} is not known")
                });
                is_connected |= host.and_then(|host| self.connect(host)).inspect_err(warn).is_ok();
            }
        }
        Ok(is_connected)
    }

    fn step(self, title: &str) -> Result<()> {
        self.tell(&format!("\n{}", paint(BOLD, title)))
    }

    fn tell(self, text: &str) -> Result<()> {
        self.terminal.show(&(), |()| text.to_owned())
    }
}

/// A terminal quotes or escapes what is dropped on it, and a person does not.
fn paths_in(typed: &str) -> Vec<PathBuf> {
    let path = |word: &str| expand_tilde(word.as_ref(), &std::env::home_dir().unwrap_or_default());
    let escaped = if cfg!(windows) { typed.replace('\\', "/") } else { typed.to_owned() };
    match shlex::split(&escaped) {
        Some(words) if !path(typed).exists() => words.iter().map(|it| path(it)).collect(),
        _ => vec![path(typed)],
    }
}
