//! Choosing the habits that fit into a packet.

use super::catalogue::{self, Measure};
use super::draft::{Draft, FEWEST, Finding, Lean, draft};
use super::{Category, Habit, Standing, wording};
use crate::Voice;

const MOST_RULES: usize = 28;
const MOST_TOKENS: usize = 780;
/// No rule is strong on fewer messages.
const STRONG: u64 = 8;

impl Voice<'_> {
    /// The most telling habits, best first. A barred key yields nothing and takes no slot.
    pub fn habits(&self, standing: &[Standing], barred: &dyn Fn(&str) -> bool) -> Vec<Habit> {
        let mut ranked: Vec<(f64, Draft)> = Vec::new();
        for entry in catalogue::entries(self.writing) {
            let stands = standing.iter().find(|rule| rule.key == entry.key);
            let Some(draft) = draft(self, entry, stands.map_or(&[], |rule| rule.claims)) else {
                continue;
            };
            // A newcomer must be clearly better than the rule whose slot it takes.
            let rank = if stands.is_some() { draft.strength * 1.3 + 0.2 } else { draft.strength };
            if rank >= 0.1 && !barred(entry.key) {
                ranked.push((rank, draft));
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut habits, mut tokens) = (Vec::new(), 0);
        for (_, draft) in ranked.iter().take(MOST_RULES) {
            let habit = self.habit(draft);
            tokens += tokens_in(&habit.statement);
            if tokens > MOST_TOKENS {
                break;
            }
            habits.push(habit);
        }
        habits.sort_by(|a, b| b.salience.total_cmp(&a.salience));
        habits
    }

    pub(super) fn habit(&self, draft: &Draft) -> Habit {
        let Finding { reading, lean, .. } = draft.findings[0];
        let is_choice = matches!(draft.entry.measure, Measure::Choice(_));
        let avoids = lean == Lean::Less && !is_choice;
        let messages =
            if avoids || is_choice { reading.occasions } else { reading.messages }.max(FEWEST);
        // An absence is only as convincing as the sightings that failed to appear.
        let support = if avoids {
            (reading.expected() / reading.clumping).max(messages as f64 / 8.0)
        } else {
            messages as f64
        };
        // Many messages don't make a narrow lead over the usual rate certain.
        let narrow = lean == Lean::More && !is_choice && reading.bound(-2.5) < 1.2;
        let support = if narrow { support.min(6.0) } else { support };
        Habit {
            key: draft.entry.key.to_owned(),
            category: if avoids { Category::Avoidance } else { draft.entry.category },
            statement: wording::statement(self, draft),
            claims: draft.findings.iter().map(Finding::claim).collect(),
            salience: (draft.strength / (draft.strength + 1.5)) as f32,
            confidence: (0.98 * support / (support + 3.0)) as f32,
            strong: messages >= STRONG
                && support >= STRONG as f64
                && self.counts.documents() >= FEWEST,
            messages,
        }
    }
}

/// About the o200k tokens of a statement on a line of its own. Loading the real vocabulary would
/// cost more than all the rest.
fn tokens_in(statement: &str) -> usize {
    let hundredths = |c: char| match c {
        'a'..='z' | 'A'..='Z' => 8,
        ' ' => 60,
        _ => 85,
    };
    2 + statement.chars().map(hundredths).sum::<usize>() / 100
}
