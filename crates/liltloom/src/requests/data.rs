use crate::{SettingsPatch, Time};

request! {
    /// Gives the store at a glance.
    ReadStatus {;}

    /// Gives the settings.
    ReadSettings {;}

    /// Changes settings.
    UpdateSettings {
        /// What to change.
        patch: SettingsPatch;
        /// Refuses the change if the settings' `updatedAt` differs.
        expected_updated_at: Time,
        /// Adds this folder to the workspaces of the automatic mode.
        list_workspace: String,
        /// Drops this folder from them.
        unlist_workspace: String,
/// Erases every excerpt in the same commit.
        delete_exemplars: bool,
    }

    /// Gives what the user must read before turning Deep Style on.
    ReadDisclosure {;}

    /// Gives all that the store knows about the user.
    ExportData {;
        /// 3 unless given. Version 2 does not keep prompts apart. Version 1 is the original's, and holds no counts and no dismissals.
        format_version: u32,
    }

    /// Gives what the user must read before a first sync through a folder.
    DiscloseSync {;}

    /// Exchanges changes with the user's other machines through a folder.
    SyncData {
        /// The same on every machine, and at least 8 characters. It is not stored.
        passphrase: String;
        /// Unless given, the one that was used last.
        folder: String,
        /// That of `sync/disclosure`. A folder that is new needs it.
        consent_version: u32,
        /// What to call this machine.
        machine: String,
    }

    /// Forgets the sync folder. The files in it stay.
    StopSync {;}

    /// Erases all personal data. Settings stay.
    ClearData {
        /// Must be `DELETE`.
        confirmation: String;
    }

    /// Folds old records and erases what has expired. Both also happen unasked.
    CompactData {;}
}
