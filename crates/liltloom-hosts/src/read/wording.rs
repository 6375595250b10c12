//! Each cause and its next step, in Chinese and English.

use std::io::ErrorKind;

use super::problem::{Cause, Foreign};
use super::{MAX_PLAIN_BYTES, Skip};

/// Both languages, formatted with the variables in scope.
macro_rules! both {
    ($chinese:literal, $english:literal) => {
        [format!($chinese), format!($english)]
    };
}

pub(super) fn cause(cause: &Cause) -> [String; 2] {
    match cause {
        Cause::Io(ErrorKind::NotFound, _) => {
            both!("找不到这个文件或文件夹", "no such file or folder")
        }
        Cause::Io(ErrorKind::PermissionDenied, _) => both!("没有读取权限", "permission denied"),
        Cause::Io(_, error) => both!("读取失败（{error}）", "could not be read ({error})"),
        Cause::Encoding(name) => both!("不是 {name} 编码的文本", "not {name} text"),
        Cause::Foreign(kind) => {
            let [chinese, english] = foreign(*kind);
            both!("这是{chinese}，无法从中学习", "this is {english}, which cannot be learned from")
        }
        Cause::LiltloomExport => {
            both!("这是语织的导出文件，不是文章", "this is a Liltloom export, not writing")
        }
        Cause::TooLarge => {
            let limit = MAX_PLAIN_BYTES >> 20;
            both!("文件过大，超过 {limit} MiB 的上限", "too large: over the limit of {limit} MiB")
        }
        Cause::Syntax(column) => {
            both!("第 {column} 列的 JSON 有语法错误", "invalid JSON at column {column}")
        }
        Cause::Unfinished => both!("JSON 没写完就断了", "the JSON is cut off"),
        Cause::NotJson => both!(
            "这一行不是 JSON，可能是标题或注释",
            "not JSON; it may be a title line or a comment"
        ),
        Cause::NotAnObject => both!("这条记录不是 JSON 对象", "the record is not a JSON object"),
        Cause::NoText => both!(
            "这条记录没有 \"text\" 字段，也不是已知的聊天记录格式",
            "the record has no \"text\" key, and is in no known history format"
        ),
        Cause::RepeatedKey => both!("这条记录里有重复的字段", "the record has the same key twice"),
        Cause::WrongType(key) => both!("\"{key}\" 应当是字符串", "\"{key}\" must be a string"),
        Cause::UnknownRegister => {
            both!("\"register\" 不是已知的语域", "\"register\" names no known register")
        }
        Cause::AmbiguousDate(date) => both!(
            "日期 {date} 有歧义，分不清月和日",
            "the date {date} is ambiguous: day and month could be either way round"
        ),
        Cause::BadDate => both!("日期无法识别", "the date cannot be read"),
        Cause::Empty => both!("内容是空的", "it is empty"),
        Cause::NoProse => both!(
            "去掉元数据、代码和引用之后没有正文",
            "no prose is left without front matter, code and quotations"
        ),
        Cause::NothingTyped(format, None) => {
            let format = format.name();
            both!("按 {format} 格式读取，里面没有消息", "read as {format}, it holds no messages")
        }
        Cause::NothingTyped(format, Some((skip, count))) => {
            let (format, [chinese, english]) = (format.name(), skip.label());
            both!(
                "按 {format} 格式读取，没有找到你输入的消息；跳过了{chinese}（{count} 条）",
                "read as {format}, it holds no typed message; skipped: {english} ({count})"
            )
        }
    }
}

fn foreign(kind: Foreign) -> [&'static str; 2] {
    match kind {
        Foreign::Pdf => [" PDF 文件", "a PDF file"],
        Foreign::OldOffice => [
            "旧版或加密的 Office 文件（如 .doc、.wps）",
            "an old or encrypted Office file (such as .doc)",
        ],
        Foreign::Rtf => [" RTF 文件", "an RTF file"],
        Foreign::Image => ["图片", "an image"],
        Foreign::Archive => {
            [" gzip、RAR、7z、xz 或 tar 压缩包", "a gzip, RAR, 7z, xz or tar archive"]
        }
        Foreign::Database => [" SQLite 数据库", "an SQLite database"],
        Foreign::Html => [" HTML 或 XML 文件", "an HTML or XML file"],
        Foreign::Table => ["表格", "a spreadsheet"],
        Foreign::Binary => {
            ["二进制文件（或不带 BOM 的 UTF-16）", "a binary file (or UTF-16 without a BOM)"]
        }
    }
}

pub(super) fn hint(cause: &Cause) -> [&'static str; 2] {
    match cause {
        Cause::Io(..) => ["请检查路径和权限", "check the path and its permissions"],
        Cause::Encoding(_) => [
            "用 `--encoding gb18030`（繁体用 big5）指明编码，或另存为 UTF-8",
            "name its encoding, as in `--encoding gb18030` (or big5, windows-1252), or save it as UTF-8",
        ],
        Cause::Foreign(Foreign::Archive) => {
            ["先解压，再学习解压出的文件夹", "unpack it, then learn the folder"]
        }
        Cause::Foreign(Foreign::Binary) => [
            "请提供文本、Markdown 或 .docx；若是 UTF-16，加上 `--encoding utf-16le`",
            "give text, Markdown or .docx; for UTF-16, add `--encoding utf-16le`",
        ],
        Cause::Foreign(Foreign::Table | Foreign::Database) => [
            "把你写的那一列存成文本，或每行一个 {\"text\": \"…\"}",
            "save the column that you wrote as text, or as one {\"text\": \"…\"} a line",
        ],
        Cause::Foreign(_) => [
            "把文字另存为 .txt、.md 或 .docx；聊天记录请导出为 JSON",
            "save the writing as .txt, .md or .docx; export a chat history as JSON",
        ],
        Cause::LiltloomExport => ["用 `liltloom import` 导入它", "load it with `liltloom import`"],
        Cause::TooLarge => ["拆成几个小文件再学习", "split it into smaller files"],
        Cause::NotJson => [
            "删掉这一行；每行应是一个 {\"text\": \"…\"}",
            "remove the line; each line should be one {\"text\": \"…\"}",
        ],
        Cause::Syntax(_)
        | Cause::Unfinished
        | Cause::NotAnObject
        | Cause::NoText
        | Cause::RepeatedKey
        | Cause::WrongType(_) => [
            "改好后再试；每条记录形如 {\"text\": \"…\"}",
            "mend it and try again; a record looks like {\"text\": \"…\"}",
        ],
        Cause::UnknownRegister => [
            "可用的语域：default、technical、professional、social、longform",
            "use default, technical, professional, social or longform",
        ],
        Cause::AmbiguousDate(_) | Cause::BadDate => [
            "把年份写在前面，如 2026-03-04 或 2026-03-04T09:30:00+08:00",
            "write the year first, as in 2026-03-04 or 2026-03-04T09:30:00+08:00",
        ],
        Cause::NothingTyped(_, Some((Skip::Unknown, _))) => [
            "这个格式可能变了；请升级语织，或报告这个问题",
            "the format may have changed; update Liltloom, or report this",
        ],
        Cause::Empty | Cause::NoProse | Cause::NothingTyped(..) => {
            ["换一个有你自己文字的文件", "choose a file that holds your own words"]
        }
    }
}
