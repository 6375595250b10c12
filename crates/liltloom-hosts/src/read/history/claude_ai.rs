//! Claude.ai's export: conversations, each with a list of `chat_messages`.

use serde::Deserialize;

use super::Reader;
use super::branch::{Node, Tree};
use super::words::{self, Content};
use crate::read::Skip;
use crate::read::json::{Any, Lazy};
use crate::read::output::Output;

pub(super) struct Export;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Conversation<'a> {
    uuid: Lazy<'a>,
    created_at: Lazy<'a>,
    current_leaf_message_uuid: Lazy<'a>,
    chat_messages: Any<'a, Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Message<'a> {
    uuid: Lazy<'a>,
    parent_message_uuid: Lazy<'a>,
    sender: Lazy<'a>,
    created_at: Lazy<'a>,
    text: Lazy<'a>,
    content: Content<'a>,
}

impl Reader for Export {
    type Record<'a> = Conversation<'a>;

    fn record(&mut self, conversation: Conversation, output: &mut Output) {
        if !matches!(conversation.chat_messages, Any::List(_)) {
            return output.skip(Skip::Unknown);
        }
        // Messages from before links existed follow one another.
        let mut unlinked_before = "";
        let nodes = conversation.chat_messages.objects().map(|message| {
            let (id, linked) = (message.uuid.word(), message.parent_message_uuid.word());
            let parent = if linked.is_empty() { unlinked_before } else { linked };
            unlinked_before = if linked.is_empty() { id } else { "" };
            Node { id, parent, at: message.created_at, text: typed(message) }
        });
        let mut nodes: Vec<Node> = nodes.collect();
        let current = conversation.current_leaf_message_uuid.word();
        if conversation
            .chat_messages
            .objects()
            .all(|message| !message.parent_message_uuid.is_present())
        {
            nodes.iter_mut().for_each(|node| node.parent = "");
        }
        Tree { id: conversation.uuid.word(), at: conversation.created_at, current, nodes }
            .send(output);
    }
}

fn typed(message: &Message) -> Result<String, Skip> {
    match message.sender.word() {
        "human" => {}
        "assistant" => return Err(Skip::Assistant),
        _ => return Err(Skip::Unknown),
    }
    // `text` repeats the blocks, a transcribed voice note included.
    let is_spoken = message.content.objects().any(|block| block.r#type.word() == "voice_note");
    words::join(words::texts(&message.content, "text").map(Ok))
        .or_else(|_| words::join(message.text.text().filter(|_| !is_spoken).map(Ok)))
}
