//! Telegram Desktop's `result.json`, of one chat or of a whole account.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reader;
use super::words::{self, Content};
use crate::read::Skip;
use crate::read::chat::Said;
use crate::read::json::{Any, Lazy};
use crate::read::output::Output;

#[derive(Default)]
pub(super) struct Export {
    /// Only the export of a whole account names it.
    owner: Option<String>,
    chat: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Message<'a> {
    r#type: Lazy<'a>,
    /// In the exporter's time zone, which is not given.
    date: Lazy<'a>,
    date_unixtime: Lazy<'a>,
    from: Lazy<'a>,
    from_id: Lazy<'a>,
    /// Null if that account was deleted.
    forwarded_from: Any<'a, IgnoredAny>,
    via_bot: Lazy<'a>,
    text: Content<'a>,
}

#[derive(Deserialize)]
struct Account<'a> {
    #[serde(borrow)]
    user_id: Lazy<'a>,
}

impl Export {
    fn said(&self, message: &Message) -> Said {
        let text = match message.r#type.word() {
            "message"
                if matches!(message.forwarded_from, Any::Absent)
                    && !message.via_bot.is_present() =>
            {
                text(&message.text)
            }
            "message" => Err(Skip::Repost),
            "service" => Err(Skip::System),
            _ => Err(Skip::Unknown),
        };
        // Old exports lack the prefix.
        let id = message.from_id.string().map(|it| it.trim_start_matches("user").to_owned());
        let ids = id.iter().flat_map(|id| [id.clone(), format!("user{id}")]);
        Said {
            is_mine: self.owner.as_ref().map(|owner| id.as_ref() == Some(owner)),
            parties: Vec::from_iter(self.chat.clone()),
            at: message.date_unixtime.date().or_else(|| message.date.date()),
            ..Said::in_chat(message.from.string().into_iter().chain(ids).collect(), text)
        }
    }
}

/// Code keeps the marks that it was typed with, so that it is not learned as prose.
fn text(content: &Content) -> Result<String, Skip> {
    let mut text = String::new();
    for part in content.items() {
        match part {
            Any::Text(plain) => text.push_str(plain),
            Any::Object(entity) => {
                let inner = entity.text.text().unwrap_or_default();
                match entity.r#type.word() {
                    "blockquote" | "bot_command" => {}
                    "code" => text.extend(["`", &inner, "`"]),
                    "pre" => text.extend(["\n```\n", &inner, "\n```\n"]),
                    _ => text.push_str(&inner),
                }
            }
            _ => {}
        }
    }
    words::join([Ok(text.trim())])
}

impl Reader for Export {
    type Record<'a> = Message<'a>;

    const RECORDS_KEYS: &'static [&'static str] = &["messages"];
    const OUTER_KEYS: &'static [&'static str] = &["chats", "left_chats", "list"];

    fn record(&mut self, message: Message, output: &mut Output) {
        output.said(self.said(&message));
    }

    fn outer_member(&mut self, key: &str, json: &str) {
        match key {
            "name" => self.chat = serde_json::from_str(json).ok(),
            "personal_information" => {
                self.owner = serde_json::from_str(json)
                    .ok()
                    .and_then(|account: Account| account.user_id.string());
            }
            _ => {}
        }
    }
}
