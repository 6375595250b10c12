use crate::audit::Filter;
use crate::{Export, ImportMode, SettingsPatch, Time};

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

    /// Checks a whole export, and applies all of it or none. It never grants a consent.
    ImportData {
        /// An export of any version, or the text of its file as a string.
        data: Export;
        /// `merge` unless given.
        mode: ImportMode,
    }

    /// Says what an import would change, and changes nothing.
    PreviewImport {
        /// An export of any version, or the text of its file as a string.
        data: Export;
        /// `merge` unless given.
        mode: ImportMode,
    }

    /// Lists the journals' events.
    ReadLog {;
        /// Which of them.
        filter: Filter,
    }

    /// Checks every byte of the store. Damage is part of the reply.
    Verify {;}

    /// Erases all personal data. Settings stay.
    ClearData {
        /// Must be `DELETE`.
        confirmation: String;
    }

    /// Folds old records and erases what has expired. Both also happen unasked.
    CompactData {;}
}
