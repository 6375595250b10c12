//! The language of messages, which is chosen before the arguments are parsed, for their help.

use std::ffi::OsString;
use std::sync::OnceLock;

use liltloom::Locale;

static LOCALE: OnceLock<Locale> = OnceLock::new();

pub fn choose(arguments: impl Iterator<Item = OsString>) {
    let arguments: Vec<String> = arguments
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--")
        .collect();
    let apart = arguments.windows(2).find(|pair| pair[0] == "--lang").map(|pair| pair[1].clone());
    let joined =
        || arguments.iter().find_map(|word| word.strip_prefix("--lang=").map(str::to_owned));
    // Windows and macOS have a setting of their own, which this variable overrides there too.
    let forced = || std::env::var("LC_ALL").ok().filter(|it| !it.is_empty());
    let name =
        apart.or_else(joined).or_else(forced).or_else(sys_locale::get_locale).unwrap_or_default();
    LOCALE.get_or_init(|| {
        if name.to_ascii_lowercase().starts_with("en") { Locale::En } else { Locale::Zh }
    });
}

pub fn current() -> Locale {
    LOCALE.get().copied().unwrap_or_default()
}

pub fn pick<T>([zh, en]: [T; 2]) -> T {
    if current() == Locale::En { en } else { zh }
}

/// A fixed text in the user's language.
pub fn t(zh: &'static str, en: &'static str) -> &'static str {
    pick([zh, en])
}

/// "3 条规则", "3 rules" or "1 rule". The English noun must take a plain -s.
pub fn several(count: impl ToString, zh: &str, en: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    pick([format!("{count} {zh}"), format!("{count} {en}{ending}")])
}

/// Formats a text in the user's language.
#[macro_export]
macro_rules! say {
    ($zh:literal, $en:literal $(,)?) => {
        $crate::locale::pick([format!($zh), format!($en)])
    };
}

#[macro_export]
macro_rules! refusal {
    ($code:ident, $zh:literal, $en:literal $(; $hint_zh:literal, $hint_en:literal)? $(,)?) => {
        liltloom::Error::new(liltloom::Code::$code, [format!($zh), format!($en)])
            $(.with_hint([format!($hint_zh), format!($hint_en)]))?
    };
}
