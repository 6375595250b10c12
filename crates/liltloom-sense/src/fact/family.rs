//! Values that fill the same role, such as package managers, and the words that ask about them.

use std::collections::BTreeSet;

use crate::indexed::IndexedCues;
use crate::phrasing::fold;

const TABLE: &str = include_str!("families.txt");
static WORDS: IndexedCues<640> = IndexedCues::new(TABLE);

pub(super) fn names(line: &'static str) -> impl Iterator<Item = &'static str> {
    line.split('|').skip(1).filter(|name| !name.is_empty())
}

/// Each line of words that ask about a family, with the line of its members.
fn families() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().zip(TABLE.lines().skip(1)).filter(|(asking, _)| asking.starts_with('?'))
}

/// The table's line of members for the first member that a folded text names.
pub(crate) fn family_in(text: &str) -> Option<&'static str> {
    let mut families = WORDS.all(text).filter_map(|span| {
        let mut lines = TABLE.lines().filter(|line| line.starts_with(['!', '+']));
        lines.find(|line| names(line).any(|name| name == &text[span.clone()]))
    });
    families.next()
}

/// Whether two folded texts name the same member of a family, by any of its names.
pub(super) fn names_one_member(family: &str, a: &str, b: &str) -> bool {
    let is_in = |text: &str, member: &str| {
        WORDS.all(text).any(|it| member.split('\n').any(|name| name == &text[it.clone()]))
    };
    family.replace("||", "\n").split('|').any(|member| is_in(a, member) && is_in(b, member))
}

/// A folded text without a family's members, and the words that ask about it.
pub(super) fn beyond_family(family: &'static str, text: &str) -> String {
    let (asking, _) = families().find(|(_, members)| *members == family).unwrap_or_default();
    let own = WORDS.all(text).map(|span| &text[span]);
    own.filter(|word| names(asking).chain(names(family)).any(|it| it == *word))
        .fold(text.to_owned(), |rest, word| rest.replacen(word, "", 1))
}

/// The members of the families that a query asks about, to widen a search.
pub fn members_named(query: &str) -> Vec<&'static str> {
    let query = fold(query);
    let asked: BTreeSet<&str> = WORDS.all(&query).map(|span| &query[span]).collect();
    families()
        .filter(|(asking, _)| names(asking).any(|it| asked.contains(it)))
        .flat_map(|(_, members)| names(members))
        .collect()
}
