//! The library's values, as people read them.

use liltloom::{Familiarity, Feature, Known, Measure, Overview, Portrait, short_id};
use liltloom::{Learned, Register, Time, Writing};

use crate::locale::{self, several, t};
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, BOLD, paint};

pub(crate) fn register(register: Register) -> &'static str {
    match register {
        Register::Technical => t("技术", "technical"),
        Register::Professional => t("工作", "professional"),
        Register::Social => t("聊天", "social"),
        Register::Longform => t("长文", "long-form"),
        Register::Prompt => t("提示词", "prompts"),
        _ => t("整体", "overall"),
    }
}

pub(crate) fn writing(writing: Writing) -> &'static str {
    if writing == Writing::En { t("英文", "English") } else { t("中文", "Chinese") }
}

pub(crate) fn on_off(is_on: bool) -> &'static str {
    if is_on { t("开", "on") } else { t("关", "off") }
}

pub(crate) fn date(time: Time) -> String {
    local(time).date().to_string()
}

/// With its time, unless it is the start of a day.
pub(crate) fn moment(time: Time) -> String {
    local(time).format("%F %R").to_string().trim_end_matches(" 00:00").to_owned()
}

fn local(time: Time) -> chrono::NaiveDateTime {
    time.with_timezone(&chrono::Local).naive_local()
}

pub(crate) fn size(bytes: u64) -> String {
    indicatif::HumanBytes(bytes).to_string()
}

/// "code 3, log 1"
pub(crate) fn tally<N: std::fmt::Display>(
    counts: impl IntoIterator<Item = (&'static str, N)>,
) -> String {
    counts
        .into_iter()
        .map(|(label, count)| format!("{label} {count}"))
        .collect::<Vec<_>>()
        .join(t("，", ", "))
}

pub(crate) fn learned(learned: &Learned) -> String {
    let Learned { read, learned: new, skipped, .. } = learned;
    let mut text =
        say!("读到 {read} 条，学了 {new} 条。\n", "Messages read: {read}. Learned from: {new}.\n");
    if !skipped.is_empty() {
        let reasons =
            tally(skipped.iter().map(|(reason, count)| (reason.label(locale::current()), count)));
        text += &say!("没有学的：{reasons}。\n", "Not learned: {reasons}.\n");
    }
    if let count @ 1.. = learned.machine_like {
        text += &say!(
            "{count} 篇读起来像模型写的：除非你多数文章都这样，它们不影响规则。\n",
            "Documents that read like a model's: {count}. They shape no rule, unless most of yours do.\n"
        );
    }
    text
}

/// The next step for a profile that is not yet dependable.
pub(crate) fn what_would_help(status: &Overview) -> Option<String> {
    let only_prompts = t(
        "目前只见过你给 AI 的提示词；写别的文字时，只带上其中字体、空格和标点写法的习惯。",
        "So far there are only prompts. Of their habits, only script, spacing and the form of marks reach other texts. ",
    );
    let hint = status.hint.as_ref().map(|hint| format!("{only_prompts}{hint}"));
    hint.or((status.messages_needed > 0).then(|| shortfall(status.messages_needed)))
}

/// How well each kind of text is known, a row for each language.
pub(crate) fn familiarity(all: &[Familiarity]) -> Vec<(&'static str, String)> {
    let kind = |it: &Familiarity| {
        let (name, documents) = (register(it.register), it.documents);
        match it.known {
            Known::Well => say!("{name} 熟悉（{documents}）", "{name} well ({documents})"),
            Known::Little => say!("{name} 略知（{documents}）", "{name} a little ({documents})"),
            _ => say!("{name} 没见过", "{name} unseen"),
        }
    };
    let languages = all.chunk_by(|a, b| a.writing == b.writing);
    languages.map(|kinds| (writing(kinds[0].writing), list(kinds.iter().map(kind)))).collect()
}

pub(crate) fn shortfall(needed: u64) -> String {
    let needed = several(needed, "条消息", "more message");
    say!(
        "证据还不多：再学大约 {needed}，画像才可靠。",
        "There is little evidence so far: about {needed} will make the profile dependable."
    )
}

pub(crate) fn portrait(portrait: &Portrait) -> String {
    let messages = several(portrait.messages, "条", "message");
    let characters = several(portrait.characters, "字符", "character");
    let (language, manner) = (writing(portrait.writing), register(portrait.register));
    let title = say!(
        "文字画像（{language}，{manner}）：{messages}，{characters}",
        "Portrait ({language}, {manner}): {messages}, {characters}"
    );
    let mut text = format!("{}\n{}", paint(BOLD, &title), measures(&portrait.measures));
    if portrait.messages_needed > 0 {
        text += &(shortfall(portrait.messages_needed) + "\n");
    }
    text
}

pub(crate) fn measures(measures: &[Measure]) -> String {
    let heading = [
        Cell::text(""),
        Cell::number(t("你", "you")),
        Cell::number(t("常人", "usual")),
        Cell::text(""),
        Cell::text(""),
        Cell::number(t("见于消息", "messages")),
    ];
    let rows = measures.iter().map(|measure| {
        [
            Cell::text(&measure.what),
            Cell::number(figure(measure.rate)).styled(BOLD),
            Cell::number(figure(measure.usual)),
            Cell::text(&measure.unit).dim(),
            Cell::text(comparison(measure)).styled(ACCENT),
            Cell::number(measure.messages).dim(),
        ]
    });
    if measures.is_empty() {
        String::new()
    } else {
        table(std::iter::once(heading.map(Cell::dim)).chain(rows))
    }
}

fn figure(value: f64) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..0.01 => "<0.01".to_owned(),
        ..1.0 => format!("{value:.2}"),
        ..10.0 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

fn comparison(measure: &Measure) -> String {
    match measure.rate / measure.usual {
        0.0 if measure.never => t("从不", "never").to_owned(),
        0.0 => t("近来没有", "not lately").to_owned(),
        ..0.2 => t("少得多", "far less").to_owned(),
        ..0.8 => t("偏少", "less").to_owned(),
        times @ 1.25..10.0 => format!("×{times:.1}"),
        10.0.. => "×10+".to_owned(),
        _ => String::new(),
    }
}

pub(crate) fn feature(feature: Feature) -> &'static str {
    match feature {
        Feature::Memory => t("记忆", "memory"),
        Feature::Judgment => t("判断", "judgment"),
        Feature::Context => t("上下文", "context"),
        Feature::Companion => t("陪伴", "companion"),
        Feature::Analysis => t("分析", "analysis"),
        Feature::Tags => t("回答里的标签", "tags"),
        Feature::Extraction => t("后台提取", "extraction"),
        Feature::Relevance => t("相关性判断", "the relevance judge"),
        Feature::Embedding => t("通道的向量", "the route's embeddings"),
        _ => t("回测", "backtests"),
    }
}

/// Names, or that there are none.
pub(crate) fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if names.is_empty() { say!("没有", "none") } else { names.join(t("、", ", ")) }
}

/// Labels beside their values.
pub(crate) fn facts<'a>(rows: impl IntoIterator<Item = (&'a str, String)>) -> String {
    table(rows.into_iter().map(|(label, value)| [Cell::text(label).dim(), Cell::text(value)]))
}

/// Rows that each start with an id, or a line to say that there are none.
pub(crate) fn items<'a>(
    rows: impl IntoIterator<Item = (&'a String, String, String)>,
    none: &str,
) -> String {
    let row = |(id, text, about): (&String, _, _)| {
        [Cell::text(short_id(id)).styled(ACCENT), Cell::text(about).dim(), Cell::text(text)]
    };
    Some(table(rows.into_iter().map(row)))
        .filter(|rows| !rows.is_empty())
        .unwrap_or(none.to_owned())
}

/// How to get each export.
pub(crate) fn where_writing_is() -> &'static str {
    t(
        "  文章、笔记  Markdown、Word、Obsidian、Logseq 的文件夹；Notion、语雀、flomo 的导出\n  \
         微信        多选消息，用邮件发给自己；或用 WeFlow、留痕、chatlog 导出\n  \
         QQ          消息管理器 → 导出为文本；或 qq-chat-exporter\n  \
         邮件        把已发送的邮件存成 .eml 或 .mbox\n  \
         AI 对话     liltloom scan",
        "  Posts, notes  A folder of Markdown, Word, Obsidian or Logseq; an export from Notion or flomo\n  \
         Chats         WhatsApp's Export chat; a Slack, Telegram, WeChat or QQ export\n  \
         Mail          Your sent mail as .eml or .mbox, as from Google Takeout\n  \
         AI chats      liltloom scan",
    )
}
