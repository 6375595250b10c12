use serde_json::{Map, Value};

use crate::{ActivationScope, CompileRequest, Entry, Purpose, Register, Writing};

request! {
    /// Compiles a packet for the user to see. It changes nothing and authorises nothing.
    Compile {;
        /// Which packet.
        request: CompileRequest,
    }

    /// Compiles a packet, and says what was cut or left out.
    ExplainPacket {;
        /// Which packet.
        request: CompileRequest,
    }

    /// Lets a conversation receive a packet, and pins the rules that it holds now.
    Activate {;
        /// Unless given, the next conversation to send a prompt takes it.
        session_id: String,
        /// Which packet.
        request: CompileRequest,
        /// `next-response` unless given.
        scope: ActivationScope,
    }

    /// Gives a conversation's activation.
    ReadActivation {
        /// The conversation.
        session_id: String;
    }

    /// Ends an activation.
    Deactivate {;
        /// Unless given, every conversation's.
        session_id: String,
    }

    /// Says that the user sent a prompt, and gives the text to inject, if they authorised any.
    /// It does not learn from the prompt.
    BeginTurn {
        /// The conversation.
        session_id: String,
        /// The prompt.
        text: String;
        /// The folder that the user is working in.
        workspace: String,
        /// The host keeps injected text in its history. A packet then states its scope, is not
        /// repeated while it stands, and is countermanded when the user's leave ends.
        keeps_history: bool,
        /// The most UTF-8 bytes that the host will inject. Rules are left out to fit.
        max_bytes: usize,
        /// Whom the assistant is talking to, if the host knows. The conversation stays bound to them.
        partner: String,
        /// The scene, which picks a voice pack.
        scene: String,
        /// Gives the layers' text as `reference`, and not at the end of `context`.
        apart: bool,
    }

    /// Says that the host compacted a conversation, so that its next turn gets the packet again.
    NoteCompaction {
        /// The conversation.
        session_id: String;
    }

    /// The same for a host that can inject at once: gives the packet, if one is still allowed.
    RestorePacket {
        /// The conversation.
        session_id: String;
        /// The most UTF-8 bytes that the host will inject.
        max_bytes: usize,
        /// The host has really compacted, so the layers add their snapshots as `reference`.
        with_layers: bool,
    }

    /// Gives a packet for one response, because the user asked through a control of the host's.
    RequestStyle {;
        /// What they want written, which picks the language and the register.
        text: String,
        /// The folder that the user is working in.
        workspace: String,
    }

    /// Lists the tools to offer a model: none until the user turns them on.
    ListTools {;}

    /// Runs a model's tool call. The host, not the model, must supply the session and the workspace.
    CallTool {
        /// The tool.
        name: String;
        /// As the model wrote them.
        arguments: Map<String, Value>,
        /// The conversation, if the host names it.
        session_id: String,
        /// The folder that the user is working in.
        workspace: String,
        /// The model's history, from a host that lets it be replaced.
        history: Vec<Entry>,
    }

    /// Says that the model's turn ended or failed.
    EndTurn {
        /// The conversation.
        session_id: String;
        /// The host can show the user a notice now. Otherwise receipts wait for the next turn's.
        with_receipts: bool,
    }

    /// The packet for a model's tool. It answers only while the tool is on and the user has authorised this
    /// turn. The host, not the model, must supply the session and the workspace.
    StyleContext {;
        /// The conversation, if the host names it.
        session_id: String,
        /// The folder that the user is working in.
        workspace: String,
        /// What the model is to do.
        purpose: Purpose,
        /// The manner of writing, unless the user pinned one.
        register: Register,
        /// The language, unless the user pinned one.
        writing: Writing,
    }
}
