use super::Message;
use crate::{Feature, Limit, Route, Work};

request! {
    /// Gives what the user must read before turning a feature on.
    Disclose {
        /// The feature.
        feature: Feature;
    }

    /// Turns a feature on.
    TurnOn {
        /// The feature.
        feature: Feature,
        /// The version of the disclosure that the user agreed to.
        consent_version: u32;
    }

    /// Turns a feature off.
    TurnOff {
        /// The feature.
        feature: Feature;
        /// Also erases all that its layer holds.
        delete: bool,
    }

    /// Lists the limits that the user may change.
    ListLimits {;}

    /// Changes a limit.
    SetLimit {
        /// Which.
        limit: Limit,
        /// To what.
        value: u32;
    }

    /// Leaves a conversation or a folder out of all capture and recall, or lets it in again.
    SetPrivacy {
        /// Which of the two.
        private: bool;
        /// The conversation.
        session_id: String,
        /// The folder, with those below it.
        workspace: String,
    }

    /// Shows the layers an answer of the host's model, for its tags and its tone. It is not stored.
    ObserveReply {
        /// The conversation.
        session_id: String,
        /// The answer.
        text: String;
        /// The folder that the user is working in.
        workspace: String,
    }

    /// Gives the route, the day's ledger and the work that failed.
    ReadRoute {;}

    /// Sets the route. A change of endpoint or provider turns off all that used the old one.
    SetRoute {;
        /// Unless given, there is none.
        route: Route,
    }

    /// Changes a daily quota.
    SetQuota {
        /// Of which work.
        work: Work;
        /// Calls.
        calls: u32,
        /// Tokens sent.
        input_tokens: u32,
        /// Tokens received.
        output_tokens: u32,
    }

    /// Makes one small call, which holds nothing of the user's.
    TestRoute {;}

    /// Has the route propose rules from these messages, for as long as the quota lasts.
    Analyse {
        /// The user's writing.
        messages: Vec<Message>;
    }

    /// Does the analysis and extraction that a conversation is due. It waits for the route, so a
    /// host runs it away from the prompt.
    ReviewTurns {
        /// The conversation.
        session_id: String,
        /// What the user has typed in it, oldest first. The last 12 will do, except for a retry.
        messages: Vec<Message>;
        /// The folder that the user is working in.
        workspace: String,
        /// Where the host keeps the conversation, for a retry.
        transcript: String,
        /// Sends again those of the messages whose calls failed, and no others.
        retry: bool,
    }
}
