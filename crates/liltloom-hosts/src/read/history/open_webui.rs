//! Open WebUI's export: chats, each with a tree of messages in its `history`.

use serde::Deserialize;

use super::branch::{Node, Tree};
use super::{Reader, words};
use crate::read::Skip;
use crate::read::json::{Any, Lazy, Members};
use crate::read::output::Output;

pub(super) struct Export;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Chat<'a> {
    id: Lazy<'a>,
    /// A whole account's export wraps each chat once more.
    chat: Any<'a, Box<Chat<'a>>>,
    history: Any<'a, History<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct History<'a> {
    current_id: Lazy<'a>,
    messages: Any<'a, Members<'a, Message<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    parent_id: Lazy<'a>,
    role: Lazy<'a>,
    content: Lazy<'a>,
    timestamp: Lazy<'a>,
}

impl Reader for Export {
    type Record<'a> = Chat<'a>;

    fn record(&mut self, record: Chat, output: &mut Output) {
        let history = record.chat.object().map_or(&record, AsRef::as_ref).history.object();
        let Some((history, Members(messages))) =
            history.and_then(|it| Some((it, it.messages.object()?)))
        else {
            return output.skip(Skip::Unknown);
        };
        let nodes = messages.iter().filter_map(|(id, message)| {
            let message = message.object()?;
            let text = match message.role.word() {
                "user" => words::join(message.content.text().map(Ok)),
                "assistant" => Err(Skip::Assistant),
                _ => Err(Skip::Injected),
            };
            Some(Node {
                id: id.word(),
                parent: message.parent_id.word(),
                at: message.timestamp,
                text,
            })
        });
        Tree {
            id: record.id.word(),
            current: history.current_id.word(),
            nodes: nodes.collect(),
            ..Tree::default()
        }
        .send(output);
    }
}
