//! The fixes that cannot change what a draft says: spacing, and the form of a mark.

use std::ops::Range;

use liltloom_text::script::is_han;

use crate::Counter;
use crate::count::counter::Meaning;
use crate::count::form::Form;
use crate::count::shape::Shape;

const WIDTHS: [(char, char); 6] =
    [(',', '，'), ('.', '。'), ('!', '！'), ('?', '？'), (':', '：'), (';', '；')];

/// Text to put in the place of some bytes of a draft.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fix {
    pub span: Range<usize>,
    pub text: String,
}

/// Makes one place take a choice, or not take it.
pub(super) fn choice(
    draft: &str,
    place: &Range<usize>,
    counter: Counter,
    takes: bool,
) -> Option<Fix> {
    let first = draft[place.clone()].chars().next()?;
    let after = place.start + first.len_utf8();
    let spaced = |is_wanted: bool| {
        let gap = after..after + spaces(&draft[after..]);
        let is_markup = |c: char| "*_`#[]\n\u{FFFC}".contains(c);
        let is_plain = !is_markup(first) && !draft[gap.end..].starts_with(is_markup);
        (is_plain && !is_in_a_name(draft, after))
            .then(|| Fix { span: gap, text: " ".repeat(is_wanted.into()) })
    };
    match counter.meaning()? {
        Meaning::Shape(Shape::LatinSpaced | Shape::DigitSpaced) => spaced(takes),
        Meaning::Shape(Shape::CommaTight) => spaced(!takes),
        Meaning::Shape(Shape::NarrowStops) if after == place.end => {
            let (narrow, wide) = WIDTHS.into_iter().find(|it| [it.0, it.1].contains(&first))?;
            stop(draft, place, if takes { narrow } else { wide })
        }
        _ => None,
    }
}

/// Half-width stops after a closing mark. They are not counted, but go with those that are.
pub(super) fn stops_after_closers(draft: &str) -> impl Iterator<Item = Fix> {
    draft.match_indices(['）', ')', '」', '”', '》']).filter_map(|(at, closer)| {
        let start = at + closer.len();
        let (_, wide) = WIDTHS.into_iter().find(|it| draft[start..].starts_with(it.0))?;
        stop(draft, &(start..start + 1), wide).filter(|_| !draft[start..].starts_with(".."))
    })
}

/// Retypes a mark, or both of a pair.
pub(super) fn form(draft: &str, place: &Range<usize>, wanted: Form) -> Vec<Fix> {
    let (glyph, typed) = (wanted.glyph(), &draft[place.clone()]);
    let fix = |span, text: &str| Fix { span, text: text.to_owned() };
    match wanted.family() {
        Shape::Quotes | Shape::Parentheses => {
            // Single and hollow quotes may be nested in others, or be apostrophes.
            let pairs = ["“”", "「」", "\"\"", "()", "（）"];
            let halves = |pair: &'static str| pair.split_at(pair.len() / 2);
            let Some((open, close)) = pairs.map(halves).into_iter().find(|it| it.0 == typed) else {
                return Vec::new();
            };
            let rest = &draft[place.end..draft.floor_char_boundary(place.end + 600)];
            let inside = rest.split_once(close).map(|it| it.0);
            let is_simple = |it: &&str| !it.contains('\n') && !it.contains(open);
            let (new_open, new_close) = halves(glyph);
            let both = |inside: &str| {
                let end = place.end + inside.len();
                vec![fix(place.clone(), new_open), fix(end..end + close.len(), new_close)]
            };
            inside.filter(is_simple).map_or_else(Vec::new, both)
        }
        Shape::Ellipses | Shape::Tildes | Shape::Apostrophes => vec![fix(place.clone(), glyph)],
        Shape::Dashes if typed.contains('—') => {
            let start = draft[..place.start].trim_end_matches(' ').len();
            vec![fix(start..place.end + spaces(&draft[place.end..]), glyph)]
        }
        _ => {
            let is_stop = |c: &char| WIDTHS.iter().any(|it| [it.0, it.1].contains(c));
            Vec::from_iter(glyph.parse().ok().filter(is_stop).and_then(|it| stop(draft, place, it)))
        }
    }
}

/// Only after a Chinese word, and not in a file's name. A full-width mark brings its own space.
fn stop(draft: &str, place: &Range<usize>, wanted: char) -> Option<Fix> {
    let (before, after) = (&draft[..place.start], &draft[place.end..]);
    let is_name =
        draft[place.clone()] == *"." && after.starts_with(|c: char| c.is_ascii_alphanumeric());
    let is_chinese = before.trim_end_matches(['）', '」', '”', '》']).ends_with(is_han)
        || after.trim_start_matches(' ').starts_with(is_han) && !before.ends_with(char::is_numeric);
    let end = place.end + if wanted.is_ascii() { 0 } else { spaces(after) };
    (is_chinese && !is_name).then(|| Fix { span: place.start..end, text: wanted.to_string() })
}

/// Whether the unbroken text around a place holds a path, a file's name or a mention.
fn is_in_a_name(draft: &str, at: usize) -> bool {
    const REACH_CHARS: usize = 60;
    let goes_on = |c: &char| c.is_alphanumeric() || "\\/@~._-".contains(*c);
    let mut run = Vec::from_iter(draft[..at].chars().rev().take(REACH_CHARS).take_while(goes_on));
    run.reverse();
    run.extend(draft[at..].chars().take(REACH_CHARS).take_while(goes_on));
    let has_extension = run.windows(2).any(|it| it[0] == '.' && it[1].is_ascii_lowercase());
    has_extension
        || run.contains(&'\\')
        || run.contains(&'@')
        || run.iter().filter(|&&c| c == '/').count() > 1
}

/// Those at the end of a line are Markdown's line break.
fn spaces(text: &str) -> usize {
    let rest = text.trim_start_matches(' ');
    if rest.starts_with('\n') { 0 } else { text.len() - rest.len() }
}
