//! Signs of a chat assistant. Their worth is set rather than fitted, because the corpora hold no
//! human Markdown to weigh them against.

use super::token::marker_len;
use crate::cliche::{Kind, sightings};

/// In log-odds.
const COURTESY: f32 = 1.2;
const BOLD_LEAD: f32 = 0.5;
const CLICHE: f32 = 0.3;

/// No amount of these makes up for prose that is plainly a person's.
pub(super) const MOST: f32 = 2.5;

pub(super) fn signs(text: &str) -> f32 {
    let worth = |kind| if matches!(kind, Kind::Opener | Kind::Closer) { COURTESY } else { CLICHE };
    let phrases: f32 = sightings(text).map(|(_, id)| worth(Kind::of(id))).sum();
    let leads = text.lines().filter(|line| line[marker_len(line)..].trim_start().starts_with("**"));
    phrases + BOLD_LEAD * leads.count() as f32
}

/// A heading, list item, table row or rule.
pub(super) fn is_markdown(line: &str) -> bool {
    let starts = ["# ", "##", "**", "|", "---"];
    marker_len(line) > 0 || starts.iter().any(|start| line.trim_start().starts_with(start))
}
