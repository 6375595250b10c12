use super::Time;

request! {
    /// One message of a conversation.
    Entry {
        /// `user`, `assistant`, `tool`, or any other word of the host's.
        role: String,
        /// What it says.
        text: String;
        /// It may not be parted from the one before, as a tool's result from its call.
        attached: bool,
        /// When it was said. Its text is not kept if that was during a pause, or before the layer was cleared or last off.
        at: Time,
    }
}

reply! {
    /// A run of messages, and the one that is to take their place.
    Replacement {
        /// The first, from 0.
        from: usize,
        /// The last.
        to: usize,
        /// The new text.
        text: String,
        /// It is a tool's result, and stays one.
        prunes: bool,
    }
}

request! {
    /// A note from another tool.
    ForeignNote {
        /// What it says.
        text: String;
        /// Its heading or category.
        topic: String,
        /// Its project.
        project: String,
    }
}

choice! {
    /// How much a persona file holds.
    #[derive(Default)]
    PersonaMode {
        /// Identity, rules and a self-check, in about 1,900 characters at most.
        #[default]
        Lean,
        /// Also the judgment portrait.
        Full,
    }
}

impl Entry {
    /// What we injected ourselves has its home in another layer, where it may be deleted.
    pub(crate) fn is_ours(&self) -> bool {
        self.text.starts_with("<liltloom-")
    }

    pub(crate) fn is_prompt(&self) -> bool {
        self.role == "user" && !self.is_ours()
    }
}
