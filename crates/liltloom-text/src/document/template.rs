//! Liquid, Hexo and Hugo tags, which a Markdown parser would read as words.

use crate::span::lexicon::{Lexicon, head};

/// Paired tags whose content is code or a quotation.
static ENCLOSING: Lexicon = Lexicon::new(
    "highlight|codeblock|code|raw|blockquote|quote|pullquote|comment|mermaid|math|katex",
);

const MAX_TAG_BYTES: usize = 400;
/// Each paired tag that is never closed costs a search to the end.
const MAX_UNCLOSED: usize = 16;

pub(super) fn strip(text: &str) -> String {
    let (mut kept, mut rest, mut unclosed) = (String::with_capacity(text.len()), text, 0);
    while let Some(at) = rest.find('{') {
        kept.push_str(&rest[..at]);
        rest = &rest[at..];
        let Some((name, after)) =
            tag(rest).filter(|(_, after)| !(kept.ends_with('`') && after.starts_with('`')))
        else {
            kept.push('{');
            rest = &rest[1..];
            continue;
        };
        rest = after;
        if ENCLOSING.has(name)
            && unclosed < MAX_UNCLOSED
            && (kept.is_empty() || kept.ends_with('\n'))
        {
            let closes =
                |other: &str| other.strip_prefix("end").or(other.strip_prefix('/')) == Some(name);
            match after
                .match_indices('{')
                .filter_map(|(at, _)| tag(&after[at..]))
                .find(|(other, _)| closes(other))
            {
                Some((_, after)) => rest = after,
                None => unclosed += 1,
            }
        }
    }
    kept + rest
}

/// The name of the tag that starts this text, and what follows the tag.
fn tag(text: &str) -> Option<(&str, &str)> {
    let closing = match text.as_bytes() {
        [b'{', b'{', b'{', ..] => return None,
        [b'{', b'{', ..] => "}}",
        [b'{', b'%', ..] => "%}",
        [b'{', b':' | b'#', ..] => "}",
        _ => return None,
    };
    let (inside, _) = head(&text[2..], MAX_TAG_BYTES).split_once(closing)?;
    let name = inside.trim_start_matches(['<', '%', '-', ' ']).split([' ', '>', '%']).next()?;
    (!inside.contains("\n\n") && !inside.contains("```"))
        .then(|| (name, &text[2 + inside.len() + closing.len()..]))
}
