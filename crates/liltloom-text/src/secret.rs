//! Finding likely secrets and contact details, and masking them.

mod contact;
mod key_block;
mod labelled;
mod loose;
mod number;
mod shape;
mod value;
mod width;

use std::borrow::Cow;
use std::ops::Range;

use width::Narrowed;

pub(crate) use contact::email_around;

pub const MASK: &str = "[secret]";

/// A mask can give its neighbour the word edge that it lacked, so masking repeats.
const MAX_PASSES: usize = 4;

/// A text with its secrets masked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Masked<'a> {
    pub text: Cow<'a, str>,
    /// How many secrets were replaced.
    pub found: usize,
}

/// Replaces each likely secret with `[secret]`. Masking a masked text changes nothing.
pub fn mask(text: &str) -> Masked<'_> {
    let mut masked = Masked { text: Cow::Borrowed(text), found: 0 };
    for _ in 0..MAX_PASSES {
        let secrets = find(&masked.text);
        if secrets.is_empty() {
            break;
        }
        masked.found += secrets.len();
        masked.text = replace(&masked.text, secrets.into_iter().map(|at| (at, MASK))).into();
    }
    masked
}

/// For text that is kept word for word: a word for a credential anywhere in it is enough to mask
/// whatever looks like one.
pub fn mask_strictly(text: &str) -> Masked<'_> {
    let mut masked = mask(text);
    let secrets = find_loosely(&masked.text);
    if !secrets.is_empty() {
        masked.found += secrets.len();
        masked.text = replace(&masked.text, secrets.into_iter().map(|at| (at, MASK))).into();
    }
    masked
}

/// What `mask_strictly` would mask.
pub fn secrets_in(text: &str) -> Vec<String> {
    find(text).into_iter().chain(find_loosely(text)).map(|at| text[at].to_owned()).collect()
}

/// Whether it holds something that could be a password or a code, whatever the words around it.
pub fn has_password_like(text: &str) -> bool {
    !find_loosely(&format!("password {text}")).is_empty()
}

fn find_loosely(text: &str) -> Vec<Range<usize>> {
    let narrowed = Narrowed::new(text);
    merged(loose::find(&narrowed.text), &narrowed)
}

/// Replaces phone numbers with `[phone]` and e-mail addresses with `[email]`, and counts them.
pub fn redact_contacts(text: &str) -> (String, u32) {
    let narrowed = Narrowed::new(text);
    let contacts = contact::find(&narrowed.text);
    let count = u32::try_from(contacts.len()).unwrap_or(u32::MAX);
    (replace(text, contacts.into_iter().map(|(at, label)| (narrowed.source(at), label))), count)
}

/// The secrets of a text, in order and apart from each other.
fn find(text: &str) -> Vec<Range<usize>> {
    let narrowed = Narrowed::new(text);
    let mut found = Vec::new();
    let unescaped = narrowed.has_ascii_words.then(|| unescaped(&narrowed.text)).flatten();
    for text in unescaped.as_deref().into_iter().chain([narrowed.text.as_ref()]) {
        labelled::find(text, &mut found);
        if narrowed.has_ascii_words {
            shape::find(text, &mut found);
            key_block::find(text, &mut found);
            number::find(text, &mut found);
        }
    }
    merged(found, &narrowed)
}

fn merged(mut found: Vec<Range<usize>>, narrowed: &Narrowed<'_>) -> Vec<Range<usize>> {
    found.sort_unstable_by_key(|at| at.start);
    found.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    found.into_iter().map(|at| narrowed.source(at)).collect()
}

/// Inside JSON, as in a tool's call, the `n` of a line break would join the next word, and a command
/// may be a list of words. Offsets stay.
fn unescaped(text: &str) -> Option<String> {
    let escapes = [
        ("\\n", " \n"),
        ("\\r", "  "),
        ("\\t", "  "),
        ("\",\"", "   "),
        ("\", \"", "    "),
        ("\\\"", " \""),
        ("\\_", "__"),
    ];
    let unescape = |text: String, (escape, plain)| text.replace(escape, plain);
    let is_json = text.contains('\\') || text.contains("[\"");
    is_json.then(|| escapes.into_iter().fold(text.to_owned(), unescape))
}

fn replace(text: &str, spans: impl Iterator<Item = (Range<usize>, &'static str)>) -> String {
    let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
    for (span, label) in spans {
        replaced.push_str(&text[copied..span.start]);
        replaced.push_str(label);
        copied = span.end;
    }
    replaced + &text[copied..]
}
