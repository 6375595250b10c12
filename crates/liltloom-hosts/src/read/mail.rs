//! Mail: one message, as in `.eml` and Maildir, or an mbox.

use std::path::Path;

use chrono::DateTime;
use liltloom_text::Register;
use liltloom_text::document::unwrapped;
use liltloom_text::span::own_part_of_mail;
use liltloom_text::stamp::Stamped;
use mail_parser::{Address, Message, MessageParser, PartType};

use super::chat::Said;
use super::input::Input;
use super::output::Output;
use super::{Format, Problem, Skip, html, lines};

/// The text comes before the attachments, which are never held.
const MOST_BYTES: usize = 2 << 20;
const SENT_FOLDERS: [&str; 7] =
    ["sent", "sent mail", "sent messages", "sent items", "已发送", "已发送邮件", "寄件備份"];
const HEADERS: [&str; 8] = [
    "to:",
    "subject:",
    "date:",
    "message-id:",
    "mime-version:",
    "content-type:",
    "received:",
    "return-path:",
];

/// Whether a text begins with a mail's header. A forwarded one that someone pasted has too little of it.
pub(super) fn is_mail(head: &str, extension: &str) -> bool {
    let head = head.trim_start();
    let first = head.split(['\n', '\r']).next().unwrap_or_default();
    let header =
        head.lines().take_while(|it| !it.is_empty()).flat_map(|it| it.split('\r')).take(400);
    let has = |name: &str| {
        header
            .clone()
            .any(|it| it.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    let is_field =
        first.split_once(':').is_some_and(|(name, _)| name.bytes().all(|it| it.is_ascii_graphic()));
    let least = if extension == "eml" { 1 } else { 3 };
    is_separator(first.as_bytes()) && has("from:")
        || is_field && has("from:") && HEADERS.into_iter().filter(|it| has(it)).count() >= least
}

/// `From ADDRESS DATE`, as opposed to a sentence that begins with the word.
fn is_separator(line: &[u8]) -> bool {
    let is_dated = |it: &str| {
        Stamped::of(it).is_some_and(|it| it.stamp.matches(':').count() > 1)
            || it.trim_end() == "From -"
    };
    line.starts_with(b"From")
        && str::from_utf8(line)
            .is_ok_and(|it| it[4..].starts_with(char::is_whitespace) && is_dated(it))
}

pub(super) fn read(input: Input, path: &Path, output: &mut Output) -> Result<Format, Problem> {
    let is_sent = is_in_sent_folder(path);
    let (mut raw, mut is_mbox) = (Vec::new(), None);
    lines::for_each_raw(input, output, |line, output| {
        let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line);
        if raw.is_empty() && line.is_empty() {
        } else if *is_mbox.get_or_insert_with(|| is_separator(line)) && is_separator(line) {
            send(&std::mem::take(&mut raw), is_sent, output);
        } else if raw.len() < MOST_BYTES {
            raw.extend_from_slice(
                line.strip_prefix(b">").filter(|it| it.starts_with(b"From ")).unwrap_or(line),
            );
            raw.push(b'\n');
        }
    })?;
    send(&raw, is_sent, output);
    Ok(Format::Mail)
}

/// `Sent.mbox`, `Sent.mbox/mbox`, or a Maildir's `.Sent/cur/`.
fn is_in_sent_folder(path: &Path) -> bool {
    let mut names = path.iter().rev().map(|it| it.to_string_lossy().to_lowercase());
    let own = names.next().unwrap_or_default();
    let folder = match own.as_str() {
        "mbox" => names.next(),
        _ => names.next().filter(|it| it == "cur" || it == "new").and_then(|_| names.next()),
    };
    SENT_FOLDERS.contains(&folder.unwrap_or(own).trim_end_matches(".mbox").trim_start_matches('.'))
}

fn send(raw: &[u8], is_sent: bool, output: &mut Output) {
    if raw.is_empty() {
        return;
    }
    let Some(mail) = MessageParser::default().parse(raw) else { return output.skip(Skip::Damaged) };
    let labels = mail.header_raw("X-Gmail-Labels").unwrap_or_default().to_lowercase();
    let is_sent = is_sent || labels.split(',').any(|it| SENT_FOLDERS.contains(&it.trim()));
    output.next_piece();
    output.said(Said {
        names: names(mail.from()),
        is_mine: is_sent.then_some(true),
        parties: [names(mail.to()), names(mail.cc())].concat(),
        at: mail.date().and_then(|it| DateTime::from_timestamp(it.to_timestamp(), 0)),
        kind: Register::Professional,
        text: own_text(&mail),
    });
}

/// Of one mail, whoever sent it.
pub(super) fn own_text_in(raw: &[u8]) -> Option<String> {
    own_text(&MessageParser::default().parse(raw)?).ok()
}

fn names(addresses: Option<&Address>) -> Vec<String> {
    let all =
        addresses.into_iter().flat_map(Address::iter).flat_map(|it| [it.name(), it.address()]);
    all.flatten().map(str::to_owned).collect()
}

fn own_text(mail: &Message) -> Result<String, Skip> {
    if mail.header_raw("Auto-Submitted").is_some_and(|it| it.trim() != "no") {
        return Err(Skip::System);
    }
    let body = match &mail.text_part(0).ok_or(Skip::NoText)?.body {
        PartType::Text(text) => text.to_string(),
        PartType::Html(source) => html::plain(source),
        _ => return Err(Skip::NoText),
    };
    Some(unwrapped(&own_part_of_mail(&body))).filter(|it| !it.is_empty()).ok_or(Skip::Repost)
}
