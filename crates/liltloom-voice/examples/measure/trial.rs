//! Two profiles for each author, from different documents, and how well they agree.

use std::fmt;

use liltloom_text::script::Writing;
use liltloom_text::{Register, tokens};
use liltloom_voice::{
    Backgrounds, Category, Counts, Evidence, Habit, Locale, Standing, Verdict, Voice,
};

use crate::corpora::{Author, count, messages};
use crate::likeness;

const SEEDS: u64 = 30;
/// Passages in a profile.
const PASSAGES: usize = 100;

pub(crate) struct Set<'a> {
    pub(crate) writing: Writing,
    pub(crate) chat: bool,
    pub(crate) authors: Vec<&'a Author>,
    /// For each seed and author.
    splits: Vec<Vec<Split>>,
}

struct Split {
    profiles: [Counts; 2],
    /// All that the first profile's documents leave over.
    other_documents: Counts,
}

/// Gives the backgrounds to use for the author at a position.
type BackgroundsFor<'a> = dyn Fn(usize) -> &'a Backgrounds + 'a;

#[derive(Default)]
pub(crate) struct Figures {
    matched: Mean,
    rules: Mean,
    tokens: Mean,
    most_tokens: usize,
    claims_holding: Mean,
    rules_holding: Mean,
    strong_holding: Mean,
}

#[derive(Default)]
struct Mean(f64, f64);

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        *self = Mean(self.0 + value.into(), self.1 + 1.0);
    }

    fn get(&self) -> f64 {
        self.0 / self.1
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "matched {:.3}, {:.1} rules, ", self.matched.get(), self.rules.get())?;
        write!(f, "{:.0} tokens (at most {}), ", self.tokens.get(), self.most_tokens)?;
        write!(f, "holding: {:.3} of claims, ", self.claims_holding.get())?;
        write!(f, "{:.3} of rules in full, ", self.rules_holding.get())?;
        write!(f, "{:.3} of strong ones", self.strong_holding.get())
    }
}

impl<'a> Set<'a> {
    pub(crate) fn new(writing: Writing, chat: bool, authors: Vec<&'a Author>) -> Self {
        let mut random = 1;
        let mut split = |author: &&Author| {
            let mut documents: Vec<_> = author.documents.iter().collect();
            shuffle(&mut documents, &mut random);
            let need =
                (documents.iter().map(|document| document.len()).sum::<usize>() * 3 / 5).max(50);
            let (mut first, mut second) = (Vec::new(), Vec::new());
            for document in documents {
                if first.len() < need { &mut first } else { &mut second }.extend(document.clone());
            }
            shuffle(&mut first, &mut random);
            let counts = |passages: &[String], most: usize| {
                count(&messages(&passages[..passages.len().min(most)], chat), writing)
            };
            Split {
                profiles: [counts(&first, PASSAGES), counts(&second, PASSAGES)],
                other_documents: counts(&second, usize::MAX),
            }
        };
        let splits = (0..SEEDS).map(|_| authors.iter().map(&mut split).collect()).collect();
        Set { writing, chat, authors, splits }
    }

    pub(crate) fn voice<'v>(&self, backgrounds: &'v Backgrounds, counts: &'v Counts) -> Voice<'v> {
        let register = if self.chat { Register::Social } else { Register::Longform };
        Voice::against(backgrounds, counts, self.writing, register)
    }

    pub(crate) fn portraits(&self, backgrounds: &BackgroundsFor) -> Figures {
        let mut figures = Figures::default();
        for splits in &self.splits {
            let mut sides = [Vec::new(), Vec::new()];
            for (author, split) in splits.iter().enumerate() {
                let voice = |counts| self.voice(backgrounds(author), counts);
                let habits =
                    split.profiles.each_ref().map(|counts| voice(counts).habits(&[], &|_| false));
                for (side, habits) in sides.iter_mut().zip(&habits) {
                    let lines: Vec<&str> =
                        habits.iter().map(|habit| habit.statement.as_str()).collect();
                    side.push(lines.join("\n"));
                }
                let lines: String =
                    habits[0].iter().map(|habit| format!("- {}\n", habit.statement)).collect();
                let tokens = tokens::count(&lines);
                figures.rules.add(habits[0].len() as f64);
                figures.tokens.add(tokens as f64);
                figures.most_tokens = figures.most_tokens.max(tokens);
                for habit in habits[0].iter().filter(|habit| !habit.key.contains(":length:")) {
                    let holding =
                        holding(habit, &voice(&split.profiles[0]), &voice(&split.other_documents));
                    holding.iter().for_each(|&holds| figures.claims_holding.add(holds));
                    let holds = holding.iter().all(|&holds| holds);
                    figures.rules_holding.add(holds);
                    if habit.strong {
                        figures.strong_holding.add(holds);
                    }
                }
            }
            figures.matched.add(likeness::matched(&sides[0], &sides[1]));
        }
        figures
    }

    /// Rules added, reworded or dropped by one more message: early on, and later.
    pub(crate) fn churn(&self, backgrounds: &BackgroundsFor) -> [f64; 2] {
        let mut changes = [Mean::default(), Mean::default()];
        for (index, author) in self.authors.iter().enumerate() {
            let passages: Vec<String> = author.documents.iter().flatten().cloned().collect();
            let (mut counts, mut rules) = (Counts::default(), Vec::<Habit>::new());
            for (learned, message) in
                messages(&passages, self.chat).into_iter().take(500).enumerate()
            {
                counts.merge(&count(&[message], self.writing));
                let voice = self.voice(backgrounds(index), &counts);
                let standing: Vec<Standing> = rules
                    .iter()
                    .map(|rule| Standing { key: &rule.key, claims: &rule.claims })
                    .collect();
                let mut next = voice.habits(&standing, &|_| false);
                let mut changed =
                    rules.iter().filter(|rule| next.iter().all(|new| new.key != rule.key)).count();
                for new in &mut next {
                    match rules.iter().find(|rule| rule.key == new.key) {
                        Some(old) if voice.verdict(&old.key, &old.claims) == Verdict::Holds => {
                            *new = old.clone()
                        }
                        old => {
                            changed +=
                                usize::from(old.is_none_or(|old| old.statement != new.statement))
                        }
                    }
                }
                changes[usize::from(learned >= 100)].add(changed as f64);
                rules = next;
            }
        }
        changes.map(|mean| mean.get())
    }
}

/// Whether each claim is true of the other documents. A share must be within 15 points, and a mark
/// said to come at about the usual rate within a factor of two. Any other rate must depart from the
/// usual in the claim's direction: by half as much again, or by half of the claim's own departure.
fn holding(habit: &Habit, own: &Voice, other: &Voice) -> Vec<bool> {
    let [claimed, found] =
        [own, other].map(|voice| voice.evidence(&habit.key, &habit.claims, Locale::En));
    let holds = |(claimed, found): (&Evidence, &Evidence)| {
        let (usual, halfway) = (claimed.usual, (claimed.rate + claimed.usual) / 2.0);
        let ordinary = habit.key.contains(":mark:")
            && habit.category != Category::Avoidance
            && claimed.rate < 1.35 * usual;
        if claimed.unit == "%" && (claimed.rate - found.rate).abs() < 15.0 {
            true
        } else if ordinary && claimed.unit != "%" {
            (0.5..2.0).contains(&(found.rate / claimed.rate))
        } else if claimed.rate > usual {
            found.rate >= halfway.min(1.5 * usual)
        } else {
            found.rate <= halfway.max(usual / 1.5)
        }
    };
    claimed.iter().zip(&found).map(holds).collect()
}

fn shuffle<T>(items: &mut [T], state: &mut u64) {
    for last in (1..items.len()).rev() {
        *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        items.swap(last, (*state >> 33) as usize % (last + 1));
    }
}
