//! X's archive: `data/tweets.js`, a JSON array after an assignment.

use chrono::DateTime;
use serde_json::{Map, Value};

use super::post;
use crate::read::history::Reader;
use crate::read::output::Output;
use crate::read::{Skip, html};

pub(in crate::read) struct Tweets;

/// Its other files hold likes, direct messages and advertisements.
pub(in crate::read) fn is_tweets(name: &str) -> bool {
    matches!(name, "tweets.js" | "tweet.js")
        || name.ends_with(".js")
            && ["tweets-part", "tweet-part"].iter().any(|it| name.starts_with(it))
}

/// How many bytes come before the JSON.
pub(in crate::read) fn preamble(head: &[u8]) -> Option<usize> {
    let start = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let is_it = start.starts_with(b"window.YTD.tweets.") || start.starts_with(b"window.YTD.tweet.");
    is_it.then(|| memchr::memchr(b'=', head).map(|at| at + 1))?
}

impl Reader for Tweets {
    type Record<'a> = Map<String, Value>;

    fn record(&mut self, record: Map<String, Value>, output: &mut Output) {
        let tweet = record.get("tweet").and_then(Value::as_object).unwrap_or(&record);
        let field = |name: &str| tweet.get(name).and_then(Value::as_str);
        let at = field("created_at")
            .and_then(|it| DateTime::parse_from_str(it, "%a %b %d %T %z %Y").ok());
        output.found(match field("full_text") {
            None => Err(Skip::Unknown),
            Some(text) if text.starts_with("RT @") => Err(Skip::Repost),
            Some(mut text) => {
                // X puts those who are answered first.
                while let Some((_, rest)) = text.split_once(' ').filter(|it| it.0.starts_with('@'))
                {
                    text = rest;
                }
                Ok(post(html::unescaped(text), at.map(|it| it.to_utc())))
            }
        });
    }
}
