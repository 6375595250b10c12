use serde_json::{Map, Value};

use super::{Packet, Replacement, Time};

/// In place of a session id: whichever conversation next sends a prompt.
pub const NEXT_SESSION: &str = "*";

choice! {
    /// What a message says about writing in its author's own style.
    Intent {
        /// It asks for it.
        Request,
        /// It declines it.
        OptOut,
        /// Neither.
        None,
    }

    /// How long an activation lasts.
    #[derive(Default)]
    ActivationScope {
        /// Until the next turn ends or fails.
        #[default]
        NextResponse,
        /// Until it is turned off.
        Session,
    }

    /// What allowed an activation.
    Authorization {
        /// The current message asked for the style.
        ExplicitRequest,
        /// The user turned it on.
        UserAction,
    }

    /// What a turn means for a history that the host keeps.
    Effect {
        /// The context is a packet, which takes the place of any before it.
        Packet,
        /// There is no context, since the packet in the history still holds.
        Standing,
        /// The context tells the model to drop the packets in the history.
        Countermand,
    }

    /// Whether an activation still holds.
    ActivationStatus {
        /// It does. One that has ended is not returned.
        Active,
    }
}

reply! {
    /// The user's leave for one conversation to receive a packet.
    Activation {
        /// Its id.
        id: String,
        /// The conversation, or `*` until one takes it.
        session_id: String,
        /// The pinned rules as they are now.
        packet: Packet,
        /// How long it lasts.
        scope: ActivationScope,
        /// What allowed it.
        authorization: Authorization,
        /// When it was made.
        created_at: Time,
        /// Whether it still holds.
        status: ActivationStatus,
        /// What would help, if this kind of text has not been seen.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
    }

    /// Whether anything was turned off.
    Deactivated {
        /// False when nothing was active.
        deactivated: bool,
    }

    /// What a host should do with a prompt.
    Turn {
        /// What the prompt says about the user's style.
        intent: Intent,
        /// The text to inject, if any.
        context: Option<String>,
        /// Only under `keepsHistory`, and absent when no packet is involved.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        effect: Option<Effect>,
        /// The store was busy or could not be written, so a waiting `use` was not begun.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unrecorded: bool,
        /// Analysis or extraction is on. A host that will not see this prompt again passes it to `turn/review`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        review: bool,
        /// A line to show the user, and not the model.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        notice: Option<String>,
        /// Only under `apart`: what the opt-in layers add.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reference: Option<String>,
    }

    /// What a host should do after a compaction.
    Restored {
        /// The text to inject, if any.
        context: Option<String>,
        /// Only under `withLayers`: what the opt-in layers add.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reference: Option<String>,
    }

    /// A tool for a model.
    Tool {
        /// Its name.
        name: String,
        /// When to call it, for the model.
        description: String,
        /// A JSON Schema of its arguments.
        input_schema: Map<String, Value>,
        /// It changes nothing that the user would miss.
        read_only: bool,
    }

    /// What a tool gives.
    ToolReply {
        /// For the model.
        text: String,
        /// What the host is to do to the history that it gave, before the next step.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replacement: Option<Replacement>,
    }

    /// The end of a turn.
    TurnEnded {
        /// Whether the turn used up an activation.
        spent: bool,
        /// Analysis or extraction is on, so the host should now run `turn/review`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        review: bool,
        /// For the user: a line for each thing that was kept, changed or dropped in the turn.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        notice: Option<String>,
    }
}

impl Turn {
    pub(crate) fn plain(intent: Intent, context: Option<String>) -> Self {
        Self {
            intent,
            context,
            effect: None,
            unrecorded: false,
            review: false,
            notice: None,
            reference: None,
        }
    }
}

impl ToolReply {
    pub(crate) fn plain(text: String) -> Self {
        Self { text, replacement: None }
    }
}
