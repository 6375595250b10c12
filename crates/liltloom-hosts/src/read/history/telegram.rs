//! Telegram Desktop's `result.json`, of one chat or of a whole account.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reader;
use super::words::{self, Content};
use crate::read::json::{Any, Lazy};
use crate::read::output::Output;
use crate::read::problem::Cause;
use crate::read::{Problem, Skip, Typed};

const SENDERS_SHOWN: usize = 3;
const MAX_NAME_CHARS: usize = 24;

#[derive(Default)]
pub(super) struct Export {
    /// Without the `user` prefix, which old exports lack.
    user: Option<String>,
    user_wrote: bool,
    chat: String,
    /// Each other sender's name and count, to help the user find their id.
    senders: HashMap<String, (String, u64)>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Message<'a> {
    id: Lazy<'a>,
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

fn bare(id: &str) -> &str {
    id.trim().trim_start_matches("user")
}

impl Export {
    pub(super) fn of(user: Option<&str>) -> Self {
        Self { user: user.map(|id| bare(id).to_owned()), ..Self::default() }
    }

    fn typed(&mut self, message: &Message) -> Result<Typed, Skip> {
        match message.r#type.word() {
            "message" => {}
            "service" => return Err(Skip::Bookkeeping),
            _ => return Err(Skip::Unknown),
        }
        let sender = message.from_id.scalar().ok_or(Skip::OtherPerson)?;
        if self.user.as_deref() != Some(bare(&sender)) {
            if !self.user_wrote {
                let name = || {
                    message
                        .from
                        .text()
                        .unwrap_or_default()
                        .chars()
                        .filter(|c| !c.is_control())
                        .take(MAX_NAME_CHARS)
                        .collect()
                };
                self.senders.entry(sender.into_owned()).or_insert_with(|| (name(), 0)).1 += 1;
            }
            return Err(Skip::OtherPerson);
        }
        self.user_wrote = true;
        if !matches!(message.forwarded_from, Any::Absent) || message.via_bot.is_present() {
            return Err(Skip::OtherPerson);
        }
        Ok(Typed {
            id: message.id.scalar().map(|id| format!("{}/{id}", self.chat)),
            at: message.date_unixtime.date().or_else(|| message.date.date()),
            usual_register: Some(liltloom_text::Register::Social),
            ..Typed::live(text(&message.text)?)
        })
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

    const RECORDS_KEY: &'static str = "messages";
    const OUTER_KEYS: &'static [&'static str] = &["chats", "left_chats", "list"];

    fn record(&mut self, message: Message, output: &mut Output) {
        output.found(self.typed(&message));
    }

    fn outer_member(&mut self, key: &str, json: &str) {
        match key {
            "id" => json.trim().clone_into(&mut self.chat),
            "personal_information" if self.user.is_none() => {
                self.user = serde_json::from_str(json)
                    .ok()
                    .and_then(|account: Account| account.user_id.string());
            }
            _ => {}
        }
    }

    fn finish(&mut self, output: &mut Output) -> Result<(), Problem> {
        if self.user_wrote || self.senders.is_empty() {
            return Ok(());
        }
        let mut senders: Vec<_> = self.senders.iter().collect();
        senders.sort_by_key(|(id, (_, count))| (std::cmp::Reverse(*count), *id));
        let busiest = senders.iter().take(SENDERS_SHOWN).map(|(id, (name, count))| {
            format!("{:.MAX_NAME_CHARS$} ({name}, {count})", id.escape_debug().to_string())
        });
        let cause = Cause::TelegramUser(busiest.collect::<Vec<_>>().join(", "));
        if self.user.is_none() {
            return Err(cause.into());
        }
        output.warn(cause);
        Ok(())
    }
}
