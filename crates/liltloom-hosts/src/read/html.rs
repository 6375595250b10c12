//! HTML: flomo's memos, Notion's pages, a saved post, and the body of a mail.

use chrono::{DateTime, Utc};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use liltloom_text::document::{Markup, passages};

use super::output::Output;
use super::problem::Cause;
use super::{Format, Problem, date, document};

const VOID: &str = "area base br col embed hr img input link meta source track wbr";
const BLOCKS: &str =
    "p div section article main li ul ol h1 h2 h3 h4 h5 h6 tr td dd dt hr blockquote pre";
const NO_PROSE: &str = "script style title noscript template svg math nav header footer aside blockquote pre figure button select textarea iframe rt";
/// Words of a class or an id that mark other people's words, whatever lies inside.
const OF_OTHERS: &str =
    "comment comments commentlist discuss disqus quote quoted signature divrplyfwdmsg";
/// The same for a page's furniture. A wrapper of the whole page may be named so too.
const FURNITURE: &str = "sidebar footer nav navbar menu share related copyright meta toc tags files widget pagination breadcrumb properties";
const POST_BODIES: &str = "js_content post-content post-body entry-content article-content article-body markdown-body page-body richtext";
/// A class that each message of a chat has.
const OF_CHATS: &str = "from_name chatlog__author sender sender-name message-author message-sender nickname displayname chat-name speaker username";
const MOST_DEPTH: usize = 256;

/// The surest sign of the writer's text wins over all that lies outside it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Region {
    #[default]
    Page,
    Article,
    PostBody,
    Memo,
}

#[derive(Clone, Default)]
struct Element {
    name: String,
    region: Region,
    is_foreign: bool,
    is_furniture: bool,
    is_in_memo: bool,
    is_time: bool,
}

#[derive(Default)]
struct Piece {
    at: Option<DateTime<Utc>>,
    text: [String; 4],
}

#[derive(Default)]
struct Page {
    is_markdown: bool,
    open: Vec<Element>,
    /// The page, and then each memo.
    pieces: Vec<Piece>,
    speakers: usize,
}

pub(super) fn is_flomo(head: &str) -> bool {
    head.contains("class=\"memo\"")
}

pub(super) fn read(source: &str, output: &mut Output) -> Result<Format, Problem> {
    if let Some(format) =
        (!is_flomo(source)).then(|| document::as_conversation(&plain(source), output)).flatten()
    {
        return format;
    }
    let page = Page::of(source, true);
    if page.speakers > 2 {
        return Err(Cause::UnknownChat.into());
    }
    let (pieces, mut has_prose) = (page.texts(), false);
    for (number, (at, text)) in pieces.iter().enumerate() {
        let passages = passages(text, Markup::Markdown);
        has_prose |= !passages.is_empty();
        output.next_piece();
        document::send(passages, *at, number..number + 1, pieces.len(), output);
    }
    if !has_prose {
        output.warn(Cause::NoProse);
    }
    Ok(Format::Html)
}

/// As the page shows it, without quotations.
pub(super) fn plain(source: &str) -> String {
    Vec::from_iter(Page::of(source, false).texts().into_iter().map(|it| it.1)).join("\n\n")
}

/// For a text with entities and no tags.
pub(super) fn unescaped(text: &str) -> String {
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

impl Page {
    fn of(source: &str, is_markdown: bool) -> Self {
        let mut page = Self { is_markdown, pieces: vec![Piece::default()], ..Self::default() };
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(source, emitter).flatten() {
            match token {
                Token::StartTag(tag) => page.start(&tag),
                Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => page.text(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        page
    }

    fn texts(self) -> Vec<(Option<DateTime<Utc>>, String)> {
        let has_text = |&region: &usize| {
            self.pieces.iter().any(|it| it.text[region].contains(char::is_alphabetic))
        };
        let best = (0..4).rev().find(has_text).unwrap_or(0);
        self.pieces.iter().map(|it| (it.at, it.text[best].clone())).collect()
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|it| String::from_utf8_lossy(it).to_lowercase())
                .unwrap_or_default()
        };
        let (name, labels) = (
            String::from_utf8_lossy(&tag.name).into_owned(),
            [attribute("class"), attribute("id")].join(" "),
        );
        // These need not be closed.
        if matches!(name.as_str(), "p" | "li") && self.open.last().is_some_and(|it| it.name == name)
        {
            self.open.pop();
        }
        let has_label = |list: &str| labels.split_whitespace().any(|it| is_in(list, it));
        let is_whole = matches!(name.as_str(), "html" | "body" | "main");
        let has_word = |list: &str| {
            !is_whole && labels.split(|c: char| !c.is_alphanumeric()).any(|it| is_in(list, it))
        };
        let outer = self.open.last().cloned().unwrap_or_default();
        let region = match name.as_str() {
            _ if outer.is_in_memo && has_label("content") => Region::Memo,
            _ if has_label(POST_BODIES) => Region::PostBody,
            "article" | "main" => Region::Article,
            _ => Region::Page,
        };
        let element = Element {
            region: region.max(outer.region),
            is_foreign: outer.is_foreign || is_in(NO_PROSE, &name) || has_word(OF_OTHERS),
            is_furniture: region == Region::Page && (outer.is_furniture || has_word(FURNITURE)),
            is_in_memo: outer.is_in_memo || has_label("memo"),
            is_time: outer.is_in_memo && has_label("time"),
            name: name.clone(),
        };
        self.speakers +=
            usize::from(!element.is_foreign && !element.is_furniture && has_label(OF_CHATS));
        if element.is_in_memo && !outer.is_in_memo {
            self.pieces.push(Piece::default());
        }
        let published = if attribute("property") == "article:published_time" {
            attribute("content")
        } else {
            attribute("datetime")
        };
        self.date(&published.to_uppercase());
        // Outlook leaves the mail that is answered unmarked, below its header.
        if has_label("divrplyfwdmsg") && !self.is_markdown {
            self.push("\n\n--\n");
        }
        if is_in(VOID, &name) || tag.self_closing || self.open.len() >= MOST_DEPTH {
            return self.edge(&name, true);
        }
        self.open.push(element);
        self.edge(&name, true);
    }

    fn end(&mut self, name: &str) {
        if let Some(at) = self.open.iter().rposition(|it| it.name == name) {
            self.edge(name, false);
            self.open.truncate(at);
        }
    }

    fn edge(&mut self, name: &str, opens: bool) {
        let is_in_item = self.open.iter().rev().take(3).any(|it| it.name == "li");
        let mark = match (name, self.is_markdown) {
            ("br", true) => "<br>",
            ("br", false) => "\n",
            ("li", _) if opens => "\n- ",
            ("li", _) => "",
            ("code", _) => "`",
            ("b" | "strong", true) => "**",
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", true) if opens => "\n\n# ",
            _ if is_in_item || !is_in(BLOCKS, name) => "",
            ("div" | "tr" | "td", false) if self.written().is_some_and(|it| it.ends_with('\n')) => {
                ""
            }
            ("div" | "tr" | "td", false) => "\n",
            _ => "\n\n",
        };
        self.push(mark);
    }

    fn text(&mut self, text: &str) {
        if self.open.last().is_some_and(|it| it.is_time) {
            return self.date(text);
        }
        let is_markdown = self.is_markdown;
        let Some(written) = self.written() else { return };
        for c in text.chars() {
            match c {
                _ if c.is_ascii_whitespace()
                    && (written.is_empty() || written.ends_with([' ', '\n'])) => {}
                _ if c.is_ascii_whitespace() => written.push(' '),
                '<' if is_markdown => written.push_str("\\<"),
                _ => written.push(c),
            }
        }
    }

    fn date(&mut self, text: &str) {
        if let Some(piece) = self.pieces.last_mut().filter(|it| it.at.is_none() && !text.is_empty())
        {
            piece.at = date::parse(text).ok();
        }
    }

    fn push(&mut self, mark: &str) {
        let Some(written) = self.written() else { return };
        if mark == "\n\n" {
            written.truncate(written.trim_end_matches([' ', '\n']).len());
        }
        written.push_str(mark);
    }

    /// Where text goes now, unless it is left out.
    fn written(&mut self) -> Option<&mut String> {
        let (region, is_left_out) = self
            .open
            .last()
            .map_or((Region::Page, false), |it| (it.region, it.is_foreign || it.is_furniture));
        self.pieces.last_mut().filter(|_| !is_left_out).map(|it| &mut it.text[region as usize])
    }
}
