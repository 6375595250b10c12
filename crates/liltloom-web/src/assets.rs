//! The page's files, inside the binary. They hold nothing of the user's, so they need no token.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embedded![
    "advanced.js",
    "api.js",
    "budget.js",
    "character.js",
    "check.js",
    "companion.js",
    "consent.js",
    "context.js",
    "controls.js",
    "data.js",
    "dom.js",
    "first-run.js",
    "forge.js",
    "forms.js",
    "icon.svg",
    "importing.js",
    "index.html",
    "journal.js",
    "judgment-item.js",
    "judgment.js",
    "layers.css",
    "limits.js",
    "lists.js",
    "main.js",
    "memory.js",
    "note-import.js",
    "note.js",
    "notes.js",
    "overview.js",
    "page.css",
    "persona-file.js",
    "portrait.css",
    "portrait.js",
    "preview.js",
    "privacy.js",
    "prose.js",
    "route.js",
    "rule.js",
    "rules.js",
    "sync.js",
    "teach.js",
    "unsaved.js",
    "uploads.js",
    "voices.js",
    "named-voices.js",
    "guide.js",
    "words.js",
    "work.js"
];

/// The content type and the text.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    FILES.iter().find(|file| file.0 == name).map(|file| (kind, file.1))
}
