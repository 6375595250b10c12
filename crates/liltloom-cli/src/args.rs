//! The command line.

pub(crate) mod companion;
pub(crate) mod context;
pub(crate) mod judgment;
pub(crate) mod layers;
pub(crate) mod memory;
pub(crate) mod route;

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use liltloom::{Purpose, Register, Status, Writing};
use liltloom_hosts::HostSpec;
use liltloom_terminal::Surroundings;

use crate::locale::t;

const OVERVIEW: [&str; 2] =
    [include_str!("args/overview.zh.txt"), include_str!("args/overview.en.txt")];

#[derive(Parser)]
#[command(
    name = "liltloom",
    version,
    about = t("语织：记住你怎么写，只在你要求时交给 AI", "Liltloom remembers how you write, and tells an AI only when you ask"),
    help_template = "{about}\n\n{before-help}",
    before_help = t(OVERVIEW[0], OVERVIEW[1]).trim_end(),
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) surroundings: Surroundings,
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
}

impl AsRef<Surroundings> for Arguments {
    fn as_ref(&self) -> &Surroundings {
        &self.surroundings
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(about = t("试一试：在内存里学习，显示画像和风格包，不保存", "Learn in memory, show the portrait and the packet, and store nothing"))]
    Try(Try),
    #[command(about = t("从文件、文件夹或标准输入（-）学习", "Learn from files, folders or standard input (-)"))]
    Learn(Learn),
    #[command(about = t("找出本机 AI 工具的聊天记录，你同意后学习", "Find your AI tools' histories on this machine, and learn after a yes"))]
    Scan(Scan),
    #[command(about = t("检查草稿：像不像你，有没有 AI 腔，哪里要改", "Check a draft: your voice, machine tone, and what to change"))]
    Check(Check),
    #[command(about = t("从你对草稿的修改里学习", "Learn from your edit of a draft"))]
    Revise(Revise),
    #[command(about = t("让一个模型写下你的行文指南", "Have a model write a guide to your manner"))]
    Guide(Guide),
    #[command(about = t("对老板、客户、朋友各有各的写法：列出、起别名或删除", "List, alias or erase your named voices, such as one for your boss"))]
    Voices {
        #[command(subcommand)]
        verb: Option<VoiceVerb>,
    },
    #[command(about = t("显示风格包", "Show the packet"))]
    Preview {
        #[command(flatten)]
        packet: PacketArguments,
        #[arg(long, help = t("同时复制到剪贴板，用于网页聊天", "Also copy it, for a web chat"))]
        copy: bool,
        #[arg(long, help = t("短版，放得进网页聊天的自定义指令", "The short form, which fits a web chat's custom instructions"))]
        short: bool,
    },
    #[command(about = t("接入一个 AI 工具", "Connect an AI tool"))]
    Install(Install),
    #[command(about = t("从一个 AI 工具里撤出；不删除数据", "Disconnect an AI tool; no data is deleted"))]
    Uninstall(Install),
    #[command(about = t("检查存储和各个 AI 工具的接入", "Check the store and each AI tool's connection"))]
    Doctor,
    #[command(about = t("在浏览器里查看和管理你的风格", "See and control your voice in a browser"))]
    Ui {
        #[arg(long, help = t("只打印地址，不打开浏览器", "Print the address, and open no browser"))]
        no_open: bool,
        #[arg(long, default_value_t = 0, hide_default_value = true, help = t("端口（默认：任一空闲端口）", "The port (default: any free one)"))]
        port: u16,
    },
    #[command(about = t("让下一次回复（或整个会话）使用你的风格", "Use your style for the next response, or a whole session"))]
    Use {
        #[command(flatten)]
        packet: PacketArguments,
        #[arg(long, value_name = "ID", help = t("哪个会话（默认：下一个发消息的）", "The conversation (default: the next to send a prompt)"))]
        session: Option<String>,
    },
    #[command(about = t("停止使用你的风格", "Stop using your style"))]
    Off {
        #[arg(long, value_name = "ID", help = t("哪个会话（默认：全部）", "The conversation (default: all)"))]
        session: Option<String>,
    },
    #[command(about = t("查看状态", "Show the state of things"))]
    Status,
    #[command(about = t("显示你的文字画像", "Show what sets your writing apart"))]
    Portrait {
        #[arg(help = register_help())]
        register: Option<Register>,
        #[arg(long, value_name = "zh|en", help = writing_help())]
        writing: Option<Writing>,
        #[command(flatten)]
        voice: AsVoice,
    },
    #[command(about = t("列出或搜索规则", "List or search the rules"))]
    List(List),
    #[command(about = t("查看一条规则的依据", "Show the evidence for a rule"))]
    Why {
        #[command(flatten)]
        rule: Id,
        #[arg(long, help = register_help())]
        register: Option<Register>,
    },
    #[command(about = t("添加一条你自己的规则", "Add a rule of your own"))]
    Add {
        #[arg(required = true, value_name = "[REGISTER] TEXT", help = t("文体（可省）和规则", "A register, if any, and the rule"))]
        words: Vec<String>,
        #[arg(long, value_name = "DIR", help = t("只用于这个文件夹", "Only for this folder"))]
        workspace: Option<PathBuf>,
        #[command(flatten)]
        voice: AsVoice,
    },
    #[command(about = t("改写一条规则并锁定", "Reword a rule, and lock it"))]
    Edit {
        #[command(flatten)]
        rule: Id,
        #[arg(required = true, help = t("新的写法", "The new wording"))]
        text: Vec<String>,
    },
    #[command(about = t("锁定规则：学习不再改动它", "Lock a rule, so that learning leaves it alone"))]
    Lock(Id),
    #[command(about = t("解锁规则", "Unlock a rule"))]
    Unlock(Id),
    #[command(about = t("停用规则：保留，但不进风格包", "Keep a rule, but out of packets"))]
    Suppress(Id),
    #[command(about = t("启用已停用、待确认或已删除的规则", "Make a suppressed, proposed or deleted rule active"))]
    Restore(Id),
    #[command(about = t("删除规则；学到的规则不会再回来", "Erase a rule; a learned one stays out"))]
    Delete(Id),
    #[command(about = t("列出学习来源", "List what was learned from where"))]
    Sources,
    #[command(about = t("查看或删除记住的 --me 名字", "Show or erase the names that --me remembered"))]
    Me {
        #[arg(long, value_name = "NAME", help = t("删除这个名字", "Erase this name"))]
        forget: Vec<String>,
    },
    #[command(about = t("撤回一个来源的全部学习", "Take back all that was learned from a source"))]
    Unlearn {
        #[arg(help = t("来源的编号或名字", "Its id or name"))]
        source: String,
    },
    #[command(about = t("风格包何时可以交给模型", "When a packet may reach a model"))]
    Mode {
        mode: Mode,
        #[arg(long, value_name = "DIR", default_value = ".", hide_default_value = true,
            help = t("auto 用于哪个文件夹（默认：当前的）", "The folder for auto (default: the current one)"))]
        workspace: PathBuf,
        #[arg(long, help = t("把这个文件夹从 auto 里去掉", "Take the folder out of auto"))]
        drop: bool,
    },
    #[command(about = t("暂停学习", "Pause learning"))]
    Pause,
    #[command(about = t("继续学习", "Resume learning"))]
    Resume,
    #[command(about = t("是否给模型提供取风格、查草稿的工具", "Whether a model has tools to get your style and check a draft"))]
    Tool { switch: Switch },
    #[command(subcommand, about = t("原文片段（Deep Style）", "Deep Style: excerpts of your writing"))]
    Deep(Deep),
    #[command(about = t("列出原文片段", "List the excerpts"))]
    Exemplars {
        #[arg(help = register_help())]
        register: Option<Register>,
    },
    #[command(about = t("锁定片段：不过期，不淘汰", "Keep an excerpt past expiry and quotas"))]
    ExemplarLock(Id),
    #[command(about = t("解锁片段", "Unlock an excerpt"))]
    ExemplarUnlock(Id),
    #[command(about = t("删除片段", "Erase an excerpt"))]
    ExemplarDelete(Id),
    #[command(name = "self", about = t("查看或写下自述", "Show or write your self description"))]
    Describe {
        #[arg(help = t("自述的全文；- 表示标准输入", "The whole text, or - for standard input"))]
        text: Vec<String>,
    },
    #[command(about = t("是否允许风格包带上自述", "Whether a packet may hold the self description"))]
    SelfUse {
        switch: Switch,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("删除自述", "Erase the self description"))]
    SelfClear,
    #[command(subcommand, about = t("记忆：记住事实，用得上时想起来", "Memory: facts with sources, recalled when they matter"))]
    Memory(memory::Verb),
    #[command(subcommand, about = t("判断：记下判断和结果，看你在哪里靠谱", "Judgment: your calls and their outcomes"))]
    Judgment(judgment::Verb),
    #[command(subcommand, about = t("上下文：长对话的存档和交接", "Context: long conversations that keep their thread"))]
    Context(context::Verb),
    #[command(about = t("陪伴：跟进、助手的性格和语气", "Companion: follow-ups, and the assistant's persona and voice"))]
    Companion(companion::Arguments),
    #[command(about = t("模型通道：设置、测试和用量", "The model route: set it, test it, and see its ledger"))]
    Route {
        #[command(subcommand)]
        verb: Option<route::Verb>,
    },
    #[command(subcommand, about = t("让一个模型提出风格规则", "Have a model propose rules of style"))]
    Analysis(route::Analysis),
    #[command(about = t("让一个文件夹或对话不被记录、不被召回", "Leave a folder or a conversation out of all capture and recall"))]
    Private(layers::Private),
    #[command(about = t("查看或调整注入预算等上限", "Show or change the injection budgets and other limits"))]
    Limit(layers::SetLimit),
    #[command(hide = true)]
    Work,
    #[command(about = t("导出全部数据（JSON）", "Export all your data as JSON"))]
    Export {
        #[arg(help = t("写到哪里（默认：标准输出）", "Where to (default: standard output)"))]
        file: Option<PathBuf>,
        #[arg(long, value_name = "1|2|3", help = t("1 是原版的格式", "1 is the original's format"))]
        format_version: Option<u32>,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("通过一个文件夹，和你的其他机器同步", "Exchange changes with your other machines through a folder"))]
    Sync {
        #[arg(value_name = "DIR", help = t("网盘或 U 盘里的文件夹（默认：上次的）", "A folder that you already sync (default: the last one)"))]
        folder: Option<PathBuf>,
        #[arg(long, conflicts_with = "folder", help = t("不再同步；文件夹里的文件保留", "Stop syncing; the files in the folder stay"))]
        stop: bool,
        #[command(flatten)]
        consent: Consent,
    },
    #[command(about = t("导入并合并", "Import, and merge"))]
    Import(Import),
    #[command(about = t("导入并取代现有数据", "Import, in place of what is there"))]
    ImportReplace(Import),
    #[command(about = t("清空全部个人数据（需加 confirm）", "Erase all personal data (add confirm)"))]
    Clear {
        #[arg(value_name = "confirm")]
        confirmation: Option<String>,
    },
    #[command(about = t("整理日志，并抹去已过期的片段", "Fold the journals, and erase expired excerpts"))]
    Compact,
    #[command(about = t("输出 shell 的补全脚本", "Print a shell's completion script"))]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    #[command(about = t("逐行应答 JSON 请求", "Answer JSON requests, one a line"))]
    Rpc,
    #[command(about = t("通过标准输入输出提供 MCP 服务", "Serve MCP over standard input and output"))]
    Mcp,
    #[command(about = t("由 AI 工具调用的钩子；总以状态 0 退出", "The hook that an AI tool runs; it always exits 0"))]
    Hook {
        #[arg(value_parser = PossibleValuesParser::new(HostSpec::ALL.iter().filter(|it| it.hooks.is_some()).map(|it| it.name)), ignore_case = true)]
        host: String,
    },
}

#[derive(Args)]
pub(crate) struct Install {
    #[arg(ignore_case = true, value_parser = hosts(),
        help = t("other 只打印配置，用于别的 MCP 工具", "With other, print the settings for any other MCP host"))]
    pub(crate) host: String,
    #[arg(long, help = t("只显示改动", "Only show the change"))]
    pub(crate) dry_run: bool,
    #[command(flatten)]
    pub(crate) consent: Consent,
}

#[derive(Args)]
pub(crate) struct Id {
    #[arg(help = t("编号，写开头几位即可", "Its id, or a unique prefix"))]
    pub(crate) id: String,
}

#[derive(Args, Default)]
pub(crate) struct AsVoice {
    #[arg(long = "as", value_name = "NAME", help = t("一个有名字的声音，如 老板、公众号", "A named voice, such as boss or blog"))]
    pub(crate) as_voice: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum VoiceVerb {
    #[command(about = t("起个别名，提到它也会用这个声音", "Give it another name that a request may use"))]
    Alias { name: String, alias: String },
    #[command(about = t("连同它的来源、规则、指南和片段一起抹去", "Erase it with its sources, rules, guide and excerpts"))]
    Delete {
        name: String,
        #[command(flatten)]
        consent: Consent,
    },
}

#[derive(Args)]
pub(crate) struct Guide {
    #[arg(help = t("模型写的指南，或存着它的文件；- 表示标准输入。不给则打印要交给模型的提示", "The guide that a model wrote, a file that holds it, or - for standard input. Without it, prints the prompt for the model"))]
    pub(crate) text: Vec<String>,
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "text", help = t("从这些文件取样本（默认：已存的片段）", "Take the samples from these files (default: your excerpts)"))]
    pub(crate) from: Vec<PathBuf>,
    #[arg(long, conflicts_with = "text", help = t("同时复制提示", "Also copy the prompt"))]
    pub(crate) copy: bool,
    #[arg(long, conflicts_with_all = ["text", "copy"], help = t("把提示发给模型通道", "Send the prompt to the model route"))]
    pub(crate) route: bool,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    pub(crate) voice: AsVoice,
    #[command(flatten)]
    pub(crate) consent: Consent,
}

#[derive(Args)]
pub(crate) struct Consent {
    #[arg(long, short, help = t("不再询问，直接同意", "Agree without being asked"))]
    pub(crate) yes: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct Decoding {
    #[arg(long, value_name = "NAME", value_parser = encoding,
        help = t("文件的编码，如 gb18030（默认 UTF-8）", "The files' encoding, such as gb18030 (default: UTF-8)"))]
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
}

#[derive(Args, Default, Clone)]
pub(crate) struct Reading {
    #[arg(long, help = register_help())]
    pub(crate) register: Option<Register>,
    #[command(flatten)]
    pub(crate) decoding: Decoding,
    #[arg(long, alias = "telegram-user", value_name = "NAME", help = t("聊天或邮件里你的名字、账号或地址（可重复；会被记住）", "Your name, id or address in a chat or mail (repeatable; it is remembered)"))]
    pub(crate) me: Vec<String>,
    #[arg(long = "with", value_name = "NAME", help = t("只要你和这个人的对话", "Only your conversations with this party"))]
    pub(crate) party: Option<String>,
}

#[derive(Args)]
pub(crate) struct Try {
    #[arg(help = t("你的文字（默认：内置样例）", "Your writing (default: a built-in sample)"))]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

#[derive(Args)]
pub(crate) struct Learn {
    #[arg(required = true, help = t("文章、笔记、聊天记录、邮件或文件夹", "Posts, notes, chat exports, mail or folders"))]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[arg(long, value_name = "DIR", help = t("记在这个工作区名下", "Count it for this workspace"))]
    pub(crate) workspace: Option<PathBuf>,
    #[arg(long, help = t("只显示会学到什么，不保存", "Show what would be learned, and store nothing"))]
    pub(crate) dry_run: bool,
    #[command(flatten)]
    pub(crate) voice: AsVoice,
}

#[derive(Args)]
pub(crate) struct Scan {
    #[command(flatten)]
    pub(crate) consent: Consent,
    #[arg(long, value_name = "DIR", help = t("从此不学习这个文件夹里输入的内容（可用通配符，可重复）", "From now on, learn nothing typed in this folder (a glob will do; repeatable)"))]
    pub(crate) exclude: Vec<PathBuf>,
    #[arg(long, value_name = "DIR", help = t("不再排除这个文件夹", "Stop excluding this folder"))]
    pub(crate) include: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Check {
    #[arg(default_value = "-", hide_default_value = true, help = t("草稿（默认：标准输入）", "The draft (default: standard input)"))]
    pub(crate) file: PathBuf,
    #[arg(long, help = register_help())]
    pub(crate) register: Option<Register>,
    #[arg(long, value_name = "DIR", help = t("同时采用这个文件夹的规则", "Also apply this folder's rules"))]
    pub(crate) workspace: Option<PathBuf>,
    #[arg(long, value_name = "PACK", help = t("和这个语气包比，而不是和你比", "Hold it against this voice pack, and not against you"))]
    pub(crate) voice: Option<String>,
    #[arg(long, value_name = "0..1", value_parser = share,
        help = t("像你的程度低于此值或无法判断时，以状态 1 退出", "Exit 1 if the voice score is lower, or cannot be given"))]
    pub(crate) min_voice: Option<f64>,
    #[command(flatten)]
    pub(crate) named: AsVoice,
    #[arg(long, conflicts_with = "min_voice", help = t("改好空格和标点的写法，打印全文", "Print the text with its spacing and the form of its marks fixed"))]
    pub(crate) fix: bool,
    #[arg(long, requires = "fix", help = t("直接改这个文件", "Change the file itself"))]
    pub(crate) write: bool,
    #[command(flatten)]
    pub(crate) decoding: Decoding,
}

#[derive(Args)]
pub(crate) struct Revise {
    #[arg(help = t("修改前的文件", "The file before your edit"))]
    pub(crate) before: PathBuf,
    #[arg(help = t("修改后的文件", "The file after it"))]
    pub(crate) after: PathBuf,
    #[command(flatten)]
    pub(crate) decoding: Decoding,
}

#[derive(Args, Default)]
pub(crate) struct PacketArguments {
    #[arg(value_name = "[REGISTER] [deep] [self] [session]", value_parser = packet_word,
        help = t("文体；deep 带原文片段；self 带自述；session（仅 use）持续到 off", "A register; deep adds excerpts; self adds your description; session (use only) lasts until off"))]
    pub(crate) words: Vec<PacketWord>,
    #[arg(long, value_name = "imitate|adapt|review", help = t("新写、改写还是审稿", "Write anew, rewrite, or review"))]
    pub(crate) purpose: Option<Purpose>,
    #[arg(long, value_name = "N", allow_negative_numbers = true, help = t("token 预算，至多 1200；带片段时 2000", "The token budget: at most 1200, or 2000 with excerpts"))]
    pub(crate) budget: Option<i64>,
    #[arg(long, value_name = "DIR", help = t("同时采用这个文件夹的规则和片段", "Also take this folder's rules and excerpts"))]
    pub(crate) workspace: Option<PathBuf>,
    #[arg(long, value_name = "zh|en", help = writing_help())]
    pub(crate) writing: Option<Writing>,
    #[command(flatten)]
    pub(crate) voice: AsVoice,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PacketWord {
    Register(Register),
    Deep,
    WithSelf,
    Session,
}

#[derive(Args)]
pub(crate) struct List {
    #[arg(help = register_help())]
    pub(crate) register: Option<Register>,
    #[arg(long, value_name = "TEXT", help = t("含有这些字词的", "Only those with these words"))]
    pub(crate) search: Option<String>,
    #[arg(long, value_name = "active|suppressed|review", help = t("这种状态的", "Only those with this status"))]
    pub(crate) status: Option<Status>,
    #[arg(long, value_name = "DIR", help = t("适用于这个文件夹的", "Only those that apply in this folder"))]
    pub(crate) workspace: Option<PathBuf>,
    #[arg(long, help = t("也列出各工作区里学到的同一个习惯", "Also each workspace's rule of a habit that you have everywhere"))]
    pub(crate) all: bool,
    #[arg(long, conflicts_with_all = ["search", "status", "workspace", "all"], help = t("列出已删除的", "The deleted ones"))]
    pub(crate) deleted: bool,
    #[command(flatten)]
    pub(crate) voice: AsVoice,
}

#[derive(Args)]
pub(crate) struct Import {
    #[arg(help = t("导出文件；- 表示标准输入", "An export, or - for standard input"))]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) consent: Consent,
    #[command(flatten)]
    pub(crate) decoding: Decoding,
}

#[derive(Subcommand)]
pub(crate) enum Deep {
    #[command(about = t("阅读说明并开启", "Read what it keeps, and turn it on"))]
    On(Consent),
    #[command(about = t("关闭，并保留或删除已有片段", "Turn it off, and keep or delete the excerpts"))]
    Off { excerpts: Excerpts },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Excerpts {
    Keep,
    Delete,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Mode {
    #[value(help = t("你要求时", "When you ask"))]
    Explicit,
    #[value(help = t("另外，在当前文件夹里总是", "And always in the current folder"))]
    Auto,
    #[value(help = t("从不", "Never"))]
    Disabled,
}

pub(crate) fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "liltloom", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn hosts() -> PossibleValuesParser {
    let other = PossibleValue::new("other").aliases(["mcp", "cherry-studio"]);
    PossibleValuesParser::new(
        HostSpec::ALL.iter().map(|host| PossibleValue::new(host.name)).chain([other]),
    )
}

fn register_help() -> &'static str {
    t(
        "文体：default、technical、professional、social、longform 或 prompt",
        "A register: default, technical, professional, social, longform or prompt",
    )
}

fn writing_help() -> &'static str {
    t(
        "描述哪种语言（默认：你写得最多的）",
        "The language to describe (default: the one you write most)",
    )
}

pub(crate) fn encoding(label: &str) -> Result<&'static encoding_rs::Encoding, &'static str> {
    liltloom_hosts::read::encoding(label)
        .ok_or(t("不认识这种编码，可试 gb18030 或 big5", "unknown encoding; try gb18030 or big5"))
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or(t("应是 0 到 1 之间的数", "expected a number from 0 to 1"))
}

fn packet_word(word: &str) -> Result<PacketWord, String> {
    match word.to_ascii_lowercase().as_str() {
        "deep" => Ok(PacketWord::Deep),
        "self" => Ok(PacketWord::WithSelf),
        "session" => Ok(PacketWord::Session),
        register => register.parse().map(PacketWord::Register).map_err(|error: liltloom::Error| {
            format!("{}, deep, self, session", error.in_locale(crate::locale::current()))
        }),
    }
}
