use std::path::PathBuf;

use super::{HostSpec, Machine};

pub(crate) const HOST: HostSpec = HostSpec {
    moved: |machine| Some(packaged(machine).unwrap_or_else(|| settings(machine)).join("Claude")),
    servers: Some(|root, _| root.join("claude_desktop_config.json")),
    ..HostSpec::new("claude-desktop", "Claude Desktop", "Claude")
};

fn settings(machine: Machine<'_>) -> PathBuf {
    let (moved, usual) = match std::env::consts::OS {
        "macos" => (None, "Library/Application Support"),
        "windows" => (machine.folder_in("APPDATA"), "AppData/Roaming"),
        _ => (machine.folder_in("XDG_CONFIG_HOME"), ".config"),
    };
    moved.unwrap_or_else(|| machine.home.join(usual))
}

/// Windows gives an MSIX package an `AppData` of its own.
fn packaged(machine: Machine<'_>) -> Option<PathBuf> {
    let mut packages = machine.folder_in("LOCALAPPDATA")?.join("Packages").read_dir().ok()?.flatten();
    let package = packages.find(|it| it.file_name().to_string_lossy().starts_with("Claude_"))?;
    Some(package.path().join("LocalCache/Roaming"))
}
