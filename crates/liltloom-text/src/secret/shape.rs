//! Secrets known by their shape alone: vendor keys, tokens, and credentials in URLs and commands.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use super::value::{is_placeholder, is_random};
use crate::span::span_in;

struct Shape {
    /// The pattern is compiled only for a text that holds one of these, separated by `|`.
    literals: &'static str,
    /// Group 1, if there is one, is the secret.
    pattern: &'static str,

    /// Text before, the secret's prefix, and its length after that; then text after.
    #[cfg_attr(not(test), expect(dead_code))]
    sample: (&'static str, &'static str, usize, &'static str),
}

const fn key(
    literals: &'static str,
    pattern: &'static str,
    prefix: &'static str,
    len: usize,
) -> Shape {
    Shape { literals, pattern, sample: ("", prefix, len, "") }
}

const fn within(
    literals: &'static str,
    pattern: &'static str,
    before: &'static str,
    after: &'static str,
) -> Shape {
    Shape { literals, pattern, sample: (before, "", 24, after) }
}

/// Each of these holds an unbroken run of at least [`LONG_RUN`] key characters.
const KEYS: &[Shape] = &[
    key("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_", r"(?:gh[pousr]|github_pat)_\w{20,}", "ghp_", 36),
    key("glpat-|glrt-|gldt-|glptt-", r"gl(?:pat|rt|dt|ptt)-[\w-]{16,}", "glpat-", 20),
    key("AKIA|ASIA", r"\bA[KS]IA[A-Z0-9]{16,}\b", "AKIA", 16),
    key("AIza", r"AIza[\w-]{30,}", "AIza", 35),
    key("xox|xapp-", r"\b(?:xox[a-z]|xapp)-\d[\w-]{12,}", "xoxb-1-", 24),
    key("LTAI|AKID|AKLT", r"\b(?:LTAI|AKID|AKLT)[A-Za-z0-9]{12,}", "LTAI", 20),
    key("SG.", r"\bSG\.[\w-]{16,}\.[\w-]{16,}", "SG.0123456789abcdef.", 43),
    key(":AA", r"\d{8,10}:AA[\w-]{30,}", "123456789:AA", 33),
    key("eyJ", r"eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*[\w])*", "eyJhbGciOiJub25lIn0.e30e30e30.", 43),
    key(".", r"\b[0-9a-f]{32}\.[A-Za-z0-9]{16}\b", "0123456789abcdef0123456789abcdef.", 16),
    within(
        "hooks.slack.com|/webhooks/|/bot/v2/hook/",
        r"(?:hooks\.slack\.com/services|/api/webhooks|/bot/v2/hook)/([\w/-]{20,})",
        "https://example.com/bot/v2/hook/",
        "",
    ),
];

/// Passwords can be short, so these are looked for in any text.
const CREDENTIALS: &[Shape] = &[
    within("://", r"://[\w.%+@-]*:([!-.0-~]{1,128})@[\w\[]", "amqp://guest:", "@example.com"),
    within("@tcp(", r"\w:([!-~]{1,128})@tcp\(", "root:", "@tcp(db:3306)/app"),
    within("sqlplus|:thin:", r"(?:sqlplus +|:thin:)\w+/([!-?A-~]+)@", "sqlplus app/", "@db"),
    within(
        "mysql|mariadb",
        r#"(?:mysql|mariadb)[ -~]{0,120}? -p['"]?([!#-&(-~]{3,})"#,
        "mysql -u root -p",
        "",
    ),
    within(
        "sshpass| login |mongo",
        r#"(?:sshpass|\w login|mongo\w*)(?: [ -~]{0,120}?)? -p *['"]?([!#-&(-~]{3,})"#,
        "sshpass -p ",
        " ssh host",
    ),
    within(
        "sudo -S",
        r#"echo +['"]?([!#-&(-{}~]{3,})['"]? *\| *sudo -S"#,
        "echo ",
        " | sudo -S ls",
    ),
    within("sudo -S", r#"sudo -S[ -~]{0,120}? <<< *['"]?([!#-&(-~]{3,})"#, "sudo -S ls <<< ", ""),
    within(
        "redis-cli",
        r#"redis-cli[ -~]{0,120}? -a +['"]?([!#-&(-~]{3,})"#,
        "redis-cli -h db -a ",
        "",
    ),
    within(
        "curl ",
        r#"curl[ -~]{0,200}? (?:-u *|--user[ =]+)['"]?[\w.@-]+:([!#-&(-~]{3,})"#,
        "curl -u me:",
        "",
    ),
    within(
        "IDENTIFIED|identified by|identified with",
        r#"(?i:identified (?:with \w+ )?by) ['"]([!#-&(-~]+)"#,
        "IDENTIFIED BY '",
        "'",
    ),
    within(
        "uthorization",
        r#"uthorization['"]?[:=] ?['"]?(?:Basic|Bearer|Token|Digest) ([\w+/=.~-]{7,}[\w=])"#,
        "Authorization: Basic ",
        "",
    ),
];

const LONG_RUN: usize = 16;

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    static KEY_PATTERNS: [OnceLock<Regex>; KEYS.len()] = [const { OnceLock::new() }; KEYS.len()];
    static CREDENTIAL_PATTERNS: [OnceLock<Regex>; CREDENTIALS.len()] =
        [const { OnceLock::new() }; CREDENTIALS.len()];

    if has_long_run(text) {
        search(KEYS, &KEY_PATTERNS, text, found);
        found.extend(prefixed(text));
    }
    if has_credential_syntax(text) {
        search(CREDENTIALS, &CREDENTIAL_PATTERNS, text, found);
    }
}

/// Many prefixes also begin ordinary names, so the rest must look random.
fn prefixed(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-.~+".contains(c));
    let long = runs
        .map(|run| run.trim_end_matches('.'))
        .filter(|run| run.len() > LONG_RUN && is_random(run));
    long.filter_map(move |run| {
        let prefixes = include_str!("prefixes.txt")
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace);
        let starts =
            std::iter::once(0).chain(run.match_indices(['.', '-']).take(8).map(|(at, _)| at + 1));
        let is_key = |key: &&str| {
            prefixes
                .clone()
                .any(|it| key.strip_prefix(it).is_some_and(|rest| rest.len() >= LONG_RUN))
        };
        let key = starts.map(|at| &run[at..]).find(is_key).filter(|key| !is_placeholder(key))?;
        Some(span_in(text, key))
    })
}

/// Any long run covers a byte whose position is a multiple of its length, so only those are tried.
fn has_long_run(text: &str) -> bool {
    let in_key = |b: &&u8| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-');
    (0..text.len()).step_by(LONG_RUN).any(|at| {
        let (before, after) = text.as_bytes().split_at(at);
        let ahead = after.iter().take(LONG_RUN).take_while(in_key).count();
        ahead > 0
            && ahead + before.iter().rev().take(LONG_RUN).take_while(in_key).count() >= LONG_RUN
    })
}

/// What every pattern in [`CREDENTIALS`] needs one of.
fn has_credential_syntax(text: &str) -> bool {
    text.contains('@')
        || [" -", "uthorization", "IDENTIFIED", "identified "]
            .iter()
            .any(|mark| text.contains(mark))
}

fn search(
    shapes: &[Shape],
    patterns: &[OnceLock<Regex>],
    text: &str,
    found: &mut Vec<Range<usize>>,
) {
    for (shape, pattern) in shapes.iter().zip(patterns) {
        if !shape.literals.split('|').any(|literal| text.contains(literal)) {
            continue;
        }
        // Without Unicode, `\b` falls between Han and Latin, and compiling is many times faster.
        let pattern = pattern.get_or_init(|| {
            RegexBuilder::new(shape.pattern).unicode(false).build().expect("tested with its sample")
        });
        for captures in pattern.captures_iter(text.as_bytes()) {
            let span = captures.get(1).unwrap_or_else(|| captures.get_match()).range();
            let value = &text[span.clone()];
            if !is_placeholder(value) {
                found.push(span);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_finds_its_sample_alone_and_between_han() {
        for shape in KEYS.iter().chain(CREDENTIALS) {
            let (before, prefix, len, after) = shape.sample;
            let secret: String = prefix.chars().chain("Q7X2".chars().cycle().take(len)).collect();
            for (left, right) in [("", ""), ("这是", "请看")] {
                let text = format!("{left}{before}{secret}{after}{right}");
                let (mut by_shape, mut by_all) = (Vec::new(), Vec::new());
                search(std::slice::from_ref(shape), &[OnceLock::new()], &text, &mut by_shape);
                find(&text, &mut by_all);
                assert_eq!(by_shape.len(), 1, "{text}");
                assert_eq!(text[by_shape[0].clone()], secret);
                assert!(by_all.contains(&by_shape[0]), "{text}");
            }
        }
    }
}
