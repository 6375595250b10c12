//! Files that a note app or an e-reader made, in which little or nothing is the user's writing.

use std::borrow::Cow;
use std::path::Path;

use liltloom_text::document::Markup;

use super::Skip;
use super::document::front_matter;

/// What the user wrote in a note, and how to read it.
pub(super) fn own_part<'a>(text: &'a str, path: &Path) -> Result<(Cow<'a, str>, Markup), Skip> {
    let settings = front_matter(text).unwrap_or_default();
    let lower = |it: &std::ffi::OsStr| it.to_string_lossy().to_lowercase();
    let (name, folder) = (
        path.file_stem().map(lower).unwrap_or_default(),
        path.parent().and_then(Path::file_name).map(lower),
    );
    let has = |start: &str| settings.iter().any(|it| it.to_lowercase().starts_with(start));
    let is_tagged = settings.iter().any(|it| {
        !it.starts_with("title")
            && !it.starts_with("description")
            && it.to_lowercase().contains("clippings")
    });
    let is_from_the_web =
        settings.iter().any(|it| it.starts_with("source:") && it.contains("http"))
            && has("author:");
    let is_outline = text.lines().any(|it| it.contains(":: "))
        || matches!(folder.as_deref(), Some("journals" | "pages"));
    if has("excalidraw-plugin") || name.ends_with(".excalidraw") {
        Err(Skip::Drawing)
    } else if is_tagged || is_from_the_web || folder.as_deref() == Some("clippings") {
        Err(Skip::Clipping)
    } else if settings.iter().any(|it| it.contains("weread")) || text.contains("# 高亮划线") {
        Ok((reading_notes(text).into(), Markup::Markdown))
    } else if is_outline && is_all_items(text) {
        Ok((text.into(), Markup::Outline))
    } else {
        Ok((without_properties(text, path).into(), Markup::Markdown))
    }
}

/// The user's remarks, if the text is a reader's highlights as Kindle or 微信读书 copies them.
pub(super) fn remarks_on_a_book(text: &str) -> Option<String> {
    let lines = || text.lines().map(str::trim);
    let is_kindle_label = |it: &str| it.starts_with("- Your ") || it.starts_with("- 您在");
    let is_kindle = lines().any(|it| it == "==========") && lines().any(is_kindle_label);
    let is_weread = lines().any(|it| it.starts_with('◆')) && text.contains("来自微信读书");
    let mut in_remark = false;
    let own = lines().filter(|line| {
        let is_label = is_kindle_label(line)
            || ["◆", "原文：", ">>", "==", "-- "].iter().any(|it| line.starts_with(it));
        if is_label {
            in_remark = line.ends_with("发表想法")
                || is_kindle_label(line)
                    && (line.starts_with("- Your Note") || line.contains("的笔记"));
        }
        in_remark && !is_label
    });
    (is_kindle || is_weread).then(|| Vec::from_iter(own).join("\n\n"))
}

/// Logseq has nothing at the margin but items and properties.
fn is_all_items(text: &str) -> bool {
    let mut at_margin =
        text.lines().filter(|it| it.starts_with(|c: char| !c.is_whitespace() && c != '\u{FEFF}'));
    at_margin.all(|it| it.starts_with(['-', '#']) || it.contains("::"))
        || text.contains(":LOGBOOK:")
        || text.contains("  id:: ")
}

/// 微信读书: the remarks and reviews, without the book's own words and titles.
fn reading_notes(text: &str) -> String {
    let mut in_review = false;
    let own = text.lines().filter_map(|line| {
        if line.starts_with('#') {
            in_review = line.contains("章节评论")
                || line.contains("书评 No")
                || in_review && line.starts_with("####");
            return None;
        }
        let is_the_books = line.trim_start().starts_with('>') || line.contains('📌');
        let own =
            line.split_once('💭').map(|it| it.1).or((in_review && !is_the_books).then_some(line))?;
        Some(own.split('⏱').next()?.trim_matches([' ', '\t', '-']))
    });
    Vec::from_iter(own).join("\n\n")
}

/// Notion ends a page's name with its id.
pub(super) fn is_notion_page(path: &Path) -> bool {
    let id = path.file_stem().and_then(|it| it.to_str()?.rsplit(' ').next()).unwrap_or_default();
    id.len() == 32 && id.bytes().all(|it| it.is_ascii_hexdigit())
}

/// Notion puts a page's properties under its title.
fn without_properties<'a>(text: &'a str, path: &Path) -> &'a str {
    let below_title = text
        .trim_start()
        .strip_prefix("# ")
        .and_then(|it| it.split_once('\n'))
        .map(|it| it.1.trim_start());
    let Some(below) = below_title.filter(|_| is_notion_page(path)) else {
        return text;
    };
    let is_property = |line: &&str| line.split_once(": ").is_some_and(|it| it.0.len() < 40);
    let length: usize = below.split_inclusive('\n').take_while(is_property).map(str::len).sum();
    &below[length..]
}
