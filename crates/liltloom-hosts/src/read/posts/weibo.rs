//! Weibo, as weiboSpider and weibo-crawler save it: text, JSON or CSV.

use serde_json::{Map, Value};

use super::post;
use crate::read::chat::Fields;
use crate::read::history::Reader;
use crate::read::input::Input;
use crate::read::output::Output;
use crate::read::{Format, Problem, Skip, date, lines};

const POSTED: &str = "发布时间";
/// The labels of the lines below each post.
const DETAILS: [&str; 6] = ["微博位置", "点赞数", "转发数", "评论数", "发布工具", "url"];
/// What the site adds to the end of a post.
const TAILS: [&str; 5] = ["原图", "显示地图", "[组图共", "网页链接", "的微博视频"];

pub(in crate::read) fn is_text(head: &str) -> bool {
    [POSTED, "点赞数", "发布工具"]
        .iter()
        .all(|label| head.lines().take(200).any(|it| value(it, label).is_some()))
}

pub(in crate::read) fn is_header(columns: &[String]) -> bool {
    let has = |name: &str| columns.iter().any(|it| it == name);
    has("微博正文") || has("正文") && has("bid")
}

pub(in crate::read) struct Export;

impl Reader for Export {
    type Record<'a> = Map<String, Value>;

    const RECORDS_KEYS: &'static [&'static str] = &["weibo"];

    fn record(&mut self, record: Map<String, Value>, output: &mut Output) {
        send(&Fields::of_object(&record), output);
    }
}

pub(in crate::read) fn send(fields: &Fields, output: &mut Output) {
    let at = fields
        .get("fullcreatedat createdat publishtime 完整日期 日期 发布时间")
        .and_then(|it| date::parse(it).ok());
    output.found(
        remark(fields.get("text content 正文 微博正文").unwrap_or_default()).map(|it| post(it, at)),
    );
}

pub(in crate::read) fn read_text(input: Input, output: &mut Output) -> Result<Format, Problem> {
    let mut text = String::new();
    lines::for_each(input, output, |line, output| {
        if let Some(time) = value(line, POSTED) {
            output.found(
                remark(&std::mem::take(&mut text)).map(|it| post(it, date::parse(time).ok())),
            );
        } else if value(line, "微博内容").or(value(line, "原创微博内容")).is_some() {
            // All above it describes the account.
            text.clear();
        } else if DETAILS.iter().all(|label| value(line, label).is_none()) {
            text.extend([line, "\n"]);
        }
    })?;
    Ok(Format::Weibo)
}

fn value<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    line.strip_prefix(label)?.strip_prefix([':', '：']).map(str::trim)
}

/// What the owner added to a repost, or the whole of a post.
fn remark(text: &str) -> Result<String, Skip> {
    let own = text.trim().trim_start_matches("转发理由").trim_start_matches([':', '：']);
    let own = ["原始用户:", "原始用户：", "//@"]
        .iter()
        .fold(own, |own, mark| own.split(mark).next().unwrap_or(own));
    let own = TAILS.iter().fold(own.trim(), |own, tail| {
        let is_at_end = |it: &(&str, &str)| it.1.len() < 12;
        // The tail may begin with a name or a place, which follows a space.
        own.rsplit_once(tail)
            .filter(is_at_end)
            .and_then(|it| it.0.rsplit_once(char::is_whitespace))
            .map_or(own, |it| it.0.trim_end())
    });
    if own.is_empty() { Err(Skip::Repost) } else { Ok(own.to_owned()) }
}
