//! Each cause and its next step, in Chinese and English.

use std::io::ErrorKind;

use super::notes::MAX_NOTES;
use super::problem::{Cause, Foreign};
use super::{MAX_EXPANDED_BYTES, MAX_EXPANSION_RATIO, MAX_PLAIN_BYTES, MAX_RECORD_BYTES, Skip};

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
        Cause::TooLarge => self::cause(&Cause::Over(MAX_PLAIN_BYTES)),
        Cause::Over(bytes) => {
            let limit = bytes >> 20;
            both!("文件过大，超过 {limit} MiB 的上限", "too large: over the limit of {limit} MiB")
        }
        Cause::RecordTooLarge => {
            let limit = MAX_RECORD_BYTES >> 20;
            both!(
                "有一段对话超过 {limit} MiB 的上限，已跳过",
                "a conversation over the limit of {limit} MiB was skipped"
            )
        }
        Cause::Expands => {
            let (limit, ratio) = (MAX_EXPANDED_BYTES >> 30, MAX_EXPANSION_RATIO);
            both!(
                "解压后过大，超过上限（{limit} GiB，或压缩后大小的 {ratio} 倍）",
                "it expands past the limit ({limit} GiB, or {ratio} times its size)"
            )
        }
        Cause::BrokenArchive | Cause::CutFrame => {
            both!("压缩文件已损坏或不完整", "the archive is damaged or incomplete")
        }
        Cause::LockedArchive => both!(
            "压缩包有密码，或用了不支持的压缩方式",
            "the archive is encrypted, or compressed by an unsupported method"
        ),
        Cause::NoConversations => both!(
            "压缩包里没有 conversations.json，也没有其他聊天记录或文章",
            "the archive holds no conversations.json, and no other history or writing"
        ),
        Cause::BrokenExport => both!(
            "JSON 已损坏或不完整，只读了完好的对话",
            "the JSON is damaged or cut off; only whole conversations were read"
        ),
        Cause::ClaudeManifest => both!(
            "这是 Claude.ai 导出的下载清单，里面没有对话",
            "this is the manifest of a Claude.ai export, and holds no conversations"
        ),
        Cause::WhichSpeaker(speakers) => both!(
            "不知道哪一位是你，所以没有学。发言最多的是：{speakers}",
            "cannot tell which speaker is you, so none was learned from. The busiest are: {speakers}"
        ),
        Cause::Namesakes(ids) => both!(
            "有几个人都叫这个名字，他们的话都被当成了你的：{ids}",
            "several people go by that name, and all were taken for you: {ids}"
        ),
        Cause::UnknownChat => both!(
            "这里有别人的话，而这种格式分不清是谁说的",
            "it holds other people's words, in a layout that does not tell whose they are"
        ),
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
            both!("\"register\" 不是已知的文体", "\"register\" names no known register")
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
        Cause::InExport(inner) => self::cause(inner),
        Cause::Skipped(first, lines) => {
            let [chinese, english] = self::cause(first);
            both!("{chinese}。共跳过 {lines} 行", "{english}. Lines skipped: {lines}")
        }
        Cause::TooDeep => both!(
            "JSON 嵌套过深，或有过大的数字",
            "the JSON is nested too deeply, or holds too large a number"
        ),
        Cause::TooManyNotes => {
            both!("记忆超过 {MAX_NOTES} 条的上限", "over the limit of {MAX_NOTES} notes")
        }
        Cause::NotANote => both!(
            "这条记录不是 MCP 记忆服务的实体或关系，也不是 Mnemon 的条目",
            "the record is no entity or relation of the MCP memory server, nor a Mnemon entry"
        ),
        Cause::NoMemoryTable => both!(
            "数据库里没有记忆表（如带 content 列的 memories、notes、facts）",
            "the database has no memory table (such as memories, notes or facts, with a content column)"
        ),
        Cause::BrokenDatabase(error) => both!(
            "SQLite 数据库已损坏或不完整（{error}）",
            "the SQLite database is damaged or incomplete ({error})"
        ),
        Cause::BusyDatabase => {
            both!("别的程序一直在写这个数据库", "another program keeps writing to the database")
        }
        Cause::BrokenXml => both!("XML 已损坏或没写完", "the XML is damaged or cut off"),
        Cause::OpenQuote => {
            both!("这一行的引号没有闭合", "a quotation mark in this row is never closed")
        }
        Cause::NothingSpoken => {
            both!("没有找到台词、弹幕或评论", "it holds no spoken line, danmaku or comment")
        }
        Cause::NotLive(format) => {
            let format = format.name();
            both!(
                "无法跟读 {format} 格式的对话",
                "a conversation in the {format} format cannot be followed"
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
        Foreign::OtherOffice => {
            ["幻灯片、OpenDocument 或 EPUB 文件", "a slide deck, an OpenDocument file or an EPUB"]
        }
        Foreign::Rtf => [" RTF 文件", "an RTF file"],
        Foreign::Image => ["图片", "an image"],
        Foreign::Archive => {
            [" gzip、RAR、7z、xz 或 tar 压缩包", "a gzip, RAR, 7z, xz or tar archive"]
        }
        Foreign::Database => [" SQLite 数据库", "an SQLite database"],
        Foreign::Xml => [" XML 文件", "an XML file"],
        Foreign::Table => [
            "表格，而且不是带发言人和内容两列的 CSV",
            "a spreadsheet, and no CSV with a speaker's column and a text's",
        ],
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
        Cause::Foreign(Foreign::Archive)
        | Cause::Expands
        | Cause::LockedArchive
        | Cause::NoConversations => {
            ["先解压，再学习解压出的文件夹", "unpack it, then learn the folder"]
        }
        Cause::Foreign(Foreign::Binary) => [
            "请提供文本、Markdown 或 .docx；若是 UTF-16，加上 `--encoding utf-16le`",
            "give text, Markdown or .docx; for UTF-16, add `--encoding utf-16le`",
        ],
        Cause::Foreign(Foreign::Table | Foreign::Database) => [
            "存成 CSV，表头里把发言人那一列叫 sender，内容那一列叫 text，再用 `--me 名字`",
            "save it as CSV, head the speaker's column sender and the text's column text, and add `--me NAME`",
        ],
        Cause::Foreign(_) => [
            "把文字另存为 .txt、.md 或 .docx；聊天记录请导出为 JSON",
            "save the writing as .txt, .md or .docx; export a chat history as JSON",
        ],
        Cause::LiltloomExport => ["用 `liltloom import` 导入它", "load it with `liltloom import`"],
        Cause::BrokenArchive | Cause::CutFrame | Cause::BrokenExport => {
            ["重新下载或导出一份", "download or export it again"]
        }
        Cause::ClaudeManifest => [
            "按清单里的链接下载 conversations-000.zip，再学习它",
            "download conversations-000.zip from the link in it, and learn that",
        ],
        Cause::WhichSpeaker(_) => [
            "用 `--me 名字` 指明你是谁；以后不用再说",
            "say which with `--me NAME`, which is remembered",
        ],
        Cause::Namesakes(_) => [
            "如果不都是你，先 `liltloom unlearn` 这个文件，再用 `--me 编号` 学一次",
            "unless they all are, `liltloom unlearn` the file and learn it with `--me ID`",
        ],
        Cause::UnknownChat => {
            ["把聊天记录导出为文本、CSV 或 JSON", "export the chat as text, CSV or JSON"]
        }
        Cause::TooLarge | Cause::RecordTooLarge | Cause::Over(_) | Cause::TooManyNotes => {
            ["拆成几个小文件再学习", "split it into smaller files"]
        }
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
            "改好后再试；每条记录形如 {\"text\": \"…\"}，有别人的话时再加上 \"sender\"",
            "mend it and try again; a record looks like {\"text\": \"…\"}, with a \"sender\" if others speak too",
        ],
        Cause::UnknownRegister => [
            "可用的文体：default、technical、professional、social、longform、prompt",
            "use default, technical, professional, social, longform or prompt",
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
        Cause::InExport(_)
        | Cause::Skipped(..)
        | Cause::TooDeep
        | Cause::BrokenXml
        | Cause::OpenQuote => {
            ["改好这一行，或重新导出一份", "mend that line, or export the file again"]
        }
        Cause::NotANote | Cause::NoMemoryTable => [
            "把记忆存成 Markdown 列表，每条一项",
            "save the memories as a Markdown list, one to an item",
        ],
        Cause::BrokenDatabase(_) | Cause::BusyDatabase => [
            "关掉使用它的程序，再导入原来的文件",
            "close the program that uses it, then import the original file",
        ],
        Cause::NothingSpoken => [
            "请确认它是完整的字幕或导出文件；字幕要有时间轴",
            "check that it is a whole subtitle or export file; subtitles need their times",
        ],
        Cause::NotLive(_) => [
            "只支持 Claude Code、Codex 和 Gemini CLI 的会话记录",
            "give a transcript of Claude Code, Codex or Gemini CLI",
        ],
    }
}
