use super::{Familiarity, Feature, Privacy, Share, Time, Writing};

choice! {
    /// Whether messages are learned from.
    ObservationState {
        /// They are not.
        Off,
        /// They are.
        Learning,
        /// They are not, for now.
        Paused,
    }

    /// When a packet may reach a model.
    Mode {
        /// Never.
        Disabled,
        /// After `use`, or when a message asks for the user's style.
        Explicit,
        /// Also in the listed workspaces.
        ConfiguredAuto,
    }
}

reply! {
    /// The user's choices. An export holds none of them.
    Settings {
        /// Always 1.
        schema_version: u32,
        /// Whether messages are learned from.
        observation_state: ObservationState,
        /// When a packet may reach a model.
        invocation_mode: Mode,
        /// Whether a model may call `style/context`.
        model_tool_enabled: bool,
        /// The workspaces of the automatic mode.
        auto_workspace_globs: Vec<String>,
        /// The workspaces that nothing is learned from.
        excluded_workspace_globs: Vec<String>,
        /// Whether excerpts are kept and used.
        deep_style_enabled: bool,
        /// The disclosure that the user agreed to.
        deep_style_consent_version: Option<u32>,
        /// How long an unlocked excerpt is kept.
        deep_style_retention_days: u32,
        /// The longest excerpt.
        deep_style_max_excerpt_chars: u32,
        /// How many excerpts are kept.
        deep_style_max_records: u32,
        /// The characters of all excerpts together.
        deep_style_max_total_chars: u32,
        /// Whether a model proposes rules.
        analysis_enabled: bool,
        /// The disclosure that the user agreed to.
        analysis_consent_version: Option<u32>,
        /// Whether the self description may enter a packet.
        allow_self_context_in_compilation: bool,
        /// When they last changed.
        updated_at: Time,
    }

    /// What the user must read before turning something on.
    Disclosure {
        /// Name it in the settings to record their consent.
        version: u32,
        /// What is kept, for how long, and where it goes.
        text: String,
    }

    /// The store at a glance.
    Overview {
        /// Raised by every change to rules, exemplars or the self description.
        profile_revision: u64,
        /// The other machines, if the store is synced.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sync: Option<super::SyncStatus>,
        /// The distinct messages learned from.
        observed_messages: u64,
        /// The language that the user writes most.
        writing: Option<Writing>,
        /// About how many more messages it takes for a dependable profile.
        messages_needed: u64,
        /// How well each kind of text is known, in each language that has been seen.
        familiarity: Vec<Familiarity>,
        /// What would help, while only prompts have been seen.
        hint: Option<String>,
        /// All rules, whatever their status.
        preference_count: usize,
        /// Rules that wait for the user to accept them.
        review_count: usize,
        /// Excerpts that have not expired.
        exemplar_count: usize,
        /// Whether there is a self description.
        has_self_description: bool,
        /// The conversations in which the user has turned their style on.
        active_sessions: Vec<String>,
        /// The day (UTC) of the newest message that was learned as it was typed.
        last_learned_on: Option<chrono::NaiveDate>,
        /// When a packet last entered a host's history. It is forgotten after 30 days.
        last_injected_at: Option<Time>,
        /// The size of the journals.
        journal_bytes: u64,
        /// The user's choices.
        settings: Settings,
        /// The layers and the uses of the route that are on.
        features: Vec<Feature>,
        /// What each layer that is on has injected.
        shares: Vec<Share>,
        /// What is left out of all capture and recall.
        privacy: Privacy,
    }
}

request! {
    /// The settings to change.
    SettingsPatch {;
        /// Whether messages are learned from.
        observation_state: ObservationState,
        /// When a packet may reach a model.
        invocation_mode: Mode,
        /// Whether a model may call `style/context`.
        model_tool_enabled: bool,
        /// At most 100 paths or glob patterns. Each includes the folders below it.
        auto_workspace_globs: Vec<String>,
        /// At most 100 paths or glob patterns, in and below which nothing is learned.
        excluded_workspace_globs: Vec<String>,
        /// Turning it on needs the version of the current disclosure.
        deep_style_enabled: bool,
        /// The disclosure that the user agreed to.
        deep_style_consent_version: u32,
        /// From 1 to 3,650.
        deep_style_retention_days: u32,
        /// From 100 to 1,200.
        deep_style_max_excerpt_chars: u32,
        /// From 1 to 200.
        deep_style_max_records: u32,
        /// From 1,000 to 240,000.
        deep_style_max_total_chars: u32,
        /// Turning it on needs a model route.
        analysis_enabled: bool,
        /// The disclosure that the user agreed to.
        analysis_consent_version: u32,
        /// Whether the self description may enter a packet.
        allow_self_context_in_compilation: bool,
    }
}
