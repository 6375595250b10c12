//! A message as a record of named fields, whether a JSON object or a row of a table. Exporters
//! differ mostly in what they call these.

use liltloom_text::Register;
use serde_json::{Map, Value};

use super::{Said, roles};
use crate::read::{Skip, date};

// Each list is in the order of preference, in lower case and without `_`, `-` or spaces.
const TEXTS: &str =
    "text strcontent msg content.text content message body value contents 消息内容 内容 消息 正文";
const MARKS: &str = "issender issend isself isfromme fromme isme ismine isowner isoutgoing outgoing self 是否发送 是否本人 是否自己";
const NAMES: &str = "senderdisplayname sendername sender.name accountname author.nickname author.name from.name user.name \
    userprofile.realname nickname displayname username speaker who 发送人 发送者 发言人 说话人 昵称 用户 用户名 姓名";
const IDS: &str = "groupnickname sender author from user talker sender.uid sender.id author.id from.id user.id userid authorid fromid \
    senderid senderusername senderqq sender.uin";
/// It may as well be a title, unless it comes again and again.
const WEAK_NAME: &str = "name";
const PARTIES: &str = "talkername roomname chatname to recipient 聊天对象";
const TIMES: &str = "at createtime timestamp timestampms time ts date datetime createdat strtime formattedtime 时间 发送时间 日期";
const KINDS: &str = "typename type msgtype 类型 消息类型";
const FLAGS_OF_NO_TEXT: &str = "system issystem issystemmessage recalled isrecalled";
const FLAGS_OF_OTHERS: &str = "isforwarded forwarded author.isbot isbot";
const KINDS_OF_NO_TEXT: &str = "system service image photo voice audio video sticker emoji file link card share call location recall notice";

#[derive(Default)]
pub(in crate::read) struct Fields(Vec<(String, String)>);

pub(in crate::read) fn names_a_speaker(key: &str) -> bool {
    [MARKS, NAMES, IDS, "role"].into_iter().any(|list| is_in(list, &plain(key)))
}

pub(in crate::read) fn names_a_text(key: &str) -> bool {
    is_in(TEXTS, &plain(key))
}

fn is_in(list: &str, key: &str) -> bool {
    list.split_ascii_whitespace().any(|it| it == key)
}

fn plain(key: &str) -> String {
    key.trim().to_lowercase().replace(['_', '-', ' ', '\u{FEFF}'], "")
}

impl Fields {
    pub(super) fn header<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
        cells.map(plain).collect()
    }

    pub(super) fn of_row<'a>(header: &[String], cells: impl Iterator<Item = &'a str>) -> Self {
        Self(header.iter().cloned().zip(cells.map(str::to_owned)).collect())
    }

    /// The members of inner objects are named by their paths: `sender.name`.
    pub(in crate::read) fn of_object(object: &Map<String, Value>) -> Self {
        let mut fields = Self::default();
        fields.add("", object, 2);
        fields
    }

    fn add(&mut self, prefix: &str, object: &Map<String, Value>, depth: usize) {
        for (key, value) in object {
            let key = format!("{prefix}{}", plain(key));
            match value {
                Value::Object(inner) if depth > 0 => self.add(&format!("{key}."), inner, depth - 1),
                Value::String(text) => self.0.push((key, text.clone())),
                Value::Bool(_) | Value::Number(_) => self.0.push((key, value.to_string())),
                Value::Array(parts) => {
                    self.0.push((key, parts.iter().filter_map(text_part).collect()))
                }
                Value::Object(_) | Value::Null => {}
            }
        }
    }

    /// The first that has a value.
    pub(in crate::read) fn get(&self, list: &'static str) -> Option<&str> {
        self.all(list).next()
    }

    fn all(&self, list: &'static str) -> impl Iterator<Item = &str> {
        let value = |wanted| self.0.iter().find(|it| it.0 == wanted).map(|it| it.1.trim());
        list.split_ascii_whitespace().filter_map(value).filter(|it| !it.is_empty())
    }

    /// What the speaker is called, then their ids.
    pub(in crate::read) fn names(&self) -> Vec<String> {
        // Beside a sender, the talker is the conversation.
        let talker = self.get("talker").filter(|_| self.get("sender").is_some());
        let ids = self.all(IDS).filter(|&it| Some(it) != talker || self.get("sender") == talker);
        self.all(NAMES).chain(ids).map(str::to_owned).collect()
    }

    pub(in crate::read) fn weak_name(&self) -> Option<&str> {
        self.get(WEAK_NAME)
    }

    pub(in crate::read) fn is_marked(&self) -> bool {
        self.get(MARKS).or(self.get("role")).is_some()
    }

    pub(in crate::read) fn said(&self) -> Said {
        let mut names = self.names();
        if names.is_empty() {
            names.extend(self.weak_name().map(str::to_owned));
        }
        // Several people may have the role of user, and are then told apart by name.
        let role =
            self.get("role").filter(|it| names.is_empty() || roles::is_user(it) == Some(false));
        let by_role = role.or(names.first().map(String::as_str)).and_then(roles::is_user);
        let text = if by_role == Some(false) && role.is_some() {
            Err(Skip::Assistant)
        } else {
            self.text()
        };
        let kind = if by_role.is_some() && self.get(MARKS).is_none() && role.is_some() {
            Register::Prompt
        } else {
            Register::Social
        };
        let is_listed_role = names.first().is_some_and(|it| {
            ["human", "user", "me", "self", "我"].contains(&it.to_lowercase().as_str())
        });
        let is_mine = self
            .get(MARKS)
            .map(is_yes)
            .or(by_role.filter(|_| role.is_some()))
            .or(is_listed_role.then_some(true));
        let kind = if names.first().is_some_and(|it| ["human", "user"].contains(&it.as_str())) {
            Register::Prompt
        } else {
            kind
        };
        names.extend(role.filter(|_| names.is_empty()).map(str::to_owned));
        let mut parties = Vec::from_iter(self.all(PARTIES).map(str::to_owned));
        parties
            .extend(self.get("talker").filter(|_| self.get("sender").is_some()).map(str::to_owned));
        Said {
            names,
            is_mine,
            parties,
            kind,
            text,
            at: self.all(TIMES).find_map(|it| date::parse(it).ok()),
        }
    }

    fn text(&self) -> Result<String, Skip> {
        if self.all(FLAGS_OF_NO_TEXT).any(is_yes) {
            return Err(Skip::System);
        } else if self.all(FLAGS_OF_OTHERS).any(is_yes) {
            return Err(Skip::Repost);
        }
        let text = self
            .get(TEXTS)
            .filter(|it| self.is_text() && !it.starts_with("<?xml") && !it.starts_with("<msg"));
        let text = text.ok_or(Skip::NoText)?;
        // qq-chat-exporter writes the message that is answered before the answer.
        let answered = self.get("content.reply.content").filter(|_| text.starts_with('['));
        let answer = answered.and_then(|it| text.split_once(it)?.1.split_once(']'));
        Ok(answer.map_or(text, |it| it.1.trim_start()).to_owned())
    }

    fn is_text(&self) -> bool {
        let Some(kind) = self.get(KINDS).map(str::to_lowercase) else { return true };
        match kind.parse::<u64>() {
            // ChatLab numbers a text 0 and a reply 25.
            Ok(number) if self.get("accountname").is_some() => matches!(number, 0 | 25),
            // WeChat numbers a text 1, and a reply as a card of subtype 57.
            Ok(number) if self.get("issender issend isself subtype").is_some() => {
                number == 1 || number == 49 && self.get("subtype") == Some("57")
            }
            Ok(_) => true,
            Err(_) if kind.is_ascii() => !is_in(KINDS_OF_NO_TEXT, &kind),
            Err(_) => ["文本", "文字", "引用"].iter().any(|it| kind.contains(it)),
        }
    }
}

fn is_yes(value: &str) -> bool {
    ["1", "1.0", "true", "yes", "y", "是"].iter().any(|it| it.eq_ignore_ascii_case(value))
}

/// A string, `{"type": "text", "text"}`, or QQNT's `["text", TEXT]`.
fn text_part(part: &Value) -> Option<&str> {
    match part {
        Value::Array(pair) => pair
            .get(1)?
            .as_str()
            .filter(|_| matches!(pair[0].as_str(), Some("text" | "Text" | "文本" | "[文本]"))),
        Value::Object(_) => part["text"]
            .as_str()
            .filter(|_| matches!(part["type"].as_str(), None | Some("text" | "input_text"))),
        _ => part.as_str(),
    }
}
