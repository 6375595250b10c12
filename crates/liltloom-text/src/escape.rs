//! JSON as JavaScript writes it.

use std::borrow::Cow;

const ESCAPE_BYTES: usize = r"\ud83d".len();

/// Turns each lone surrogate escape into `\ufffd`, keeping every offset.
///
/// JavaScript writes one when it cuts a string inside an emoji, and serde_json rejects it.
pub fn mend_surrogates(json: &str) -> Cow<'_, str> {
    let unit_at = |at: usize| {
        let digits = json.get(at..at + ESCAPE_BYTES)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut mended = Cow::Borrowed(json);
    let mut resume = 0;
    for (at, _) in json.match_indices('\\') {
        if at < resume {
            continue;
        }
        resume = match (unit_at(at), unit_at(at + ESCAPE_BYTES)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 2 * ESCAPE_BYTES,
            (Some(0xD800..=0xDFFF), _) => {
                mended.to_mut().replace_range(at..at + ESCAPE_BYTES, r"\ufffd");
                at + ESCAPE_BYTES
            }
            _ => at + 2,
        };
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lone_surrogates_change() {
        assert_eq!(mend_surrogates(r#""字\ud83d""#), r#""字\ufffd""#);
        assert_eq!(
            mend_surrogates(r#""\uDE02\ud83d\ud83d\ude02""#),
            r#""\ufffd\ufffd\ud83d\ude02""#
        );
        assert_eq!(mend_surrogates(r#""\\ud83d \u4e2d \"#), r#""\\ud83d \u4e2d \"#);
    }
}
