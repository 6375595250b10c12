//! What a string looks like: made up at random, chosen by a person, or only standing in for one.

use super::MASK;
use crate::span::lexicon::Lexicon;

static STAND_INS: Lexicon = Lexicon::new(
    "your|xxx|xxxx|placeholder|redacted|todo|tbd|insert|replace|here|process.env|os.environ|getenv",
);
static NAMES_OF_THE_THING: Lexicon = Lexicon::new(
    "password|passwd|pass|pwd|secret|token|key|null|none|nil|true|false|undefined|string|str|text|\
     varchar|empty|required|optional|yes|no|bearer|basic|api_key|apikey|hidden",
);
static TECHNICAL_NAMES: Lexicon = Lexicon::new(
    "sha|md|base|aes|rsa|des|sm|utf|gb|pbkdf|argon|bcrypt|scrypt|ed|hs|rs|es|wpa|tls|ssl|oauth|\
     http|https|ipv|win|windows|ubuntu|centos|debian|macos|ios|iphone|android|python|java|mysql|\
     pkcs|rfc|iso|cve|fido|x|v|gpt|chacha|curve|secp|ext|log",
);

/// `<your-key>`, `${TOKEN}`, `****`, `sk-xxxxxxxx`, or our own mask.
pub(super) fn is_placeholder(value: &str) -> bool {
    let variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '('])
            || name.bytes().all(|b| b.is_ascii_uppercase() || b == b'_')
            || name.bytes().all(|b| b.is_ascii_lowercase() || b == b'_')
    });
    let blanked = ["xxxxx", "XXXXX", "***", "...", "…"].iter().any(|blank| value.contains(blank));
    let digits = value.bytes().any(|b| b.is_ascii_digit());
    variable
        || value.starts_with(['<', '{', '['])
        || value.contains(MASK)
        || (value.starts_with('%') && (value.ends_with('%') || value.len() == 2))
        || NAMES_OF_THE_THING.has(value)
        || (!digits && (blanked || STAND_INS.occurs_in(value) || is_constant_name(value)))
        || !value.chars().any(char::is_alphanumeric)
}

fn is_constant_name(value: &str) -> bool {
    value.contains('_') && value.bytes().all(|b| b.is_ascii_uppercase() || b == b'_')
}

/// Code that fetches a secret, or a place that holds one.
pub(super) fn is_reference(value: &str) -> bool {
    let name_end = value.find(|c: char| !c.is_ascii_alphanumeric() && !"_.:->".contains(c));
    let call = name_end.is_some_and(|end| end > 1 && value[end..].starts_with(['(', '[', '<']));
    let dotted = value.contains('.')
        && value.bytes().all(|b| b.is_ascii_alphabetic() || b == b'.' || b == b'_');
    let path = ["~/", "./", "../"].iter().any(|start| value.starts_with(start))
        || (value.starts_with('/') && !is_random(value));
    call || dotted || path || value.contains("://")
}

/// `sha256`, `AES-256-GCM`, `Ubuntu22.04`: letters and digits, but nobody's password.
pub(super) fn is_technical_name(value: &str) -> bool {
    value.eq_ignore_ascii_case("1password")
        || TECHNICAL_NAMES.strip(value).is_some_and(|rest| {
            let rest = rest.trim_start_matches(['-', '_']);
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let suffix = &rest[digits..];
            rest.is_empty()
                || ((1..=5).contains(&digits)
                    && (suffix.len() < 3 || suffix.starts_with(['-', '.'])))
        })
}

pub(super) fn mixes_letters_and_digits(value: &str) -> bool {
    value.bytes().any(|b| b.is_ascii_digit()) && value.bytes().any(|b| b.is_ascii_alphabetic())
}

/// Whether a stretch of it switches between digits, capitals and small letters as no name does.
pub(super) fn is_random(value: &str) -> bool {
    value.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        let class = |b: u8| (b.is_ascii_digit(), b.is_ascii_uppercase());
        let switches = run.as_bytes().windows(2).filter(|w| class(w[0]) != class(w[1])).count();
        let digits = run.bytes().filter(u8::is_ascii_digit).count();
        run.len() >= 12 && (switches * 2 >= run.len() || (digits >= 4 && switches > 0))
    })
}

pub(super) fn is_uuid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
}
