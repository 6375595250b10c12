//! Where sentences end, and cutting a text there.

use unicode_segmentation::UnicodeSegmentation;

/// The sentences of a text, with their trailing marks and spaces, so that they join back to it.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_sentence_bounds()
}

/// The longest run of whole sentences, from the start, of at most `max_chars` characters.
/// Empty when the first sentence is already too long.
pub fn whole_sentences(text: &str, max_chars: usize) -> &str {
    leading(text, sentences(text), max_chars)
}

/// Like [`whole_sentences`], for a text that must be cut even inside its first sentence.
pub fn whole_graphemes(text: &str, max_chars: usize) -> &str {
    leading(text, text.graphemes(true), max_chars)
}

fn leading<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>, max_chars: usize) -> &'a str {
    let (mut bytes, mut chars) = (0, 0);
    for piece in pieces {
        if chars + piece.trim_end().chars().count() > max_chars {
            break;
        }
        chars += piece.chars().count();
        bytes += piece.len();
    }
    text[..bytes].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_inside_a_number_ends_no_sentence() {
        for (text, expected) in
            [("好。走吧！", 2), ("升级到 v1.2 了。", 1), ("It is 3.14. Fine.", 2)]
        {
            assert_eq!(sentences(text).count(), expected, "{text}");
        }
    }

    #[test]
    fn cuts_fall_on_sentence_ends() {
        assert_eq!(whole_sentences("他说：“走吧。”我没动。天黑了。", 13), "他说：“走吧。”我没动。");
        assert_eq!(whole_sentences("一句很长很长的话。", 5), "");
    }

    #[test]
    fn cuts_never_split_a_grapheme() {
        assert_eq!(whole_graphemes("好👨‍👩‍👧好", 4), "好");
    }
}
