//! Two profiles for each author, from different documents, and how well their rules agree.

use liltloom_text::tokens;
use liltloom_voice::{Backgrounds, Category, Counts, Evidence, Habit, Locale, Voice};

use crate::set::{Mean, Set};
use crate::wording;

const SEEDS: u64 = 30;
/// Passages in a profile.
const PASSAGES: usize = 100;
const CARD_TOKENS: usize = 150;

pub(crate) fn report(set: &Set) {
    // The two profiles, and all that the first one's documents leave over.
    let counted = |[first, second]: [Vec<String>; 2]| {
        [set.count(&first, PASSAGES), set.count(&second, PASSAGES), set.count(&second, usize::MAX)]
    };
    let seeds: Vec<Vec<_>> =
        (0..SEEDS).map(|seed| set.splits(seed).into_iter().map(counted).collect()).collect();
    // Authors under different backgrounds are a little easier to tell apart, so both are given.
    measure("in sample", set, &seeds, &|_| Backgrounds::shipped(set.writing));
    measure("left out ", set, &seeds, &|author| set.left_out(author));
}

fn measure<'a>(
    title: &str,
    set: &Set,
    seeds: &[Vec<[Counts; 3]>],
    backgrounds: &dyn Fn(usize) -> &'a Backgrounds,
) {
    let [mut matched, mut cards, mut rules, mut tokens] = [Mean::default(); 4];
    let [mut claims, mut whole, mut strong, mut leaning] = [Mean::default(); 4];
    for authors in seeds {
        let mut sides = [Vec::new(), Vec::new()];
        for (author, counts) in authors.iter().enumerate() {
            let [first, second, rest] =
                counts.each_ref().map(|c| set.voice(backgrounds(author), c));
            let habits = first.habits(&[], &|_| false);
            rules.add(habits.len() as f64);
            tokens.add(habits.iter().map(cost).sum::<usize>() as f64);
            let of_words_or_marks = |habit: &&Habit| {
                [":words:", ":mark:", ":ending:"].iter().any(|kind| habit.key.contains(kind))
            };
            for habit in habits.iter().filter(of_words_or_marks) {
                let holding = holding(habit, &first, &rest);
                holding.iter().for_each(|&holds| claims.add(holds));
                leaning.add(
                    leans_the_same_way(habit, &first, &rest) || holding.first() == Some(&true),
                );
                whole.add(!holding.contains(&false));
                habit.strong.then(|| strong.add(!holding.contains(&false)));
            }
            sides[0].push(habits);
            sides[1].push(second.habits(&[], &|_| false));
        }
        let matching = |part: fn(&[Habit]) -> &[Habit]| {
            let texts =
                |side: &Vec<Vec<Habit>>| side.iter().map(|r| wording::text(part(r))).collect();
            let [left, right]: [Vec<String>; 2] = sides.each_ref().map(texts);
            wording::matched(&left, &right)
        };
        matched.add(matching(|habits| habits));
        cards.add(matching(card));
    }
    println!(
        "  {title}: matched {matched}, by card {cards}; {rules:.1} rules, {tokens:.0} tokens; \
         holding: claims {claims}, whole rules {whole}, strong ones {strong}, \
         main claims in direction {leaning}"
    );
}

fn cost(habit: &Habit) -> usize {
    tokens::count(&format!("- {}\n", habit.statement))
}

fn card(habits: &[Habit]) -> &[Habit] {
    let mut spent = 0;
    let fits = |habit: &&Habit| {
        spent += cost(habit);
        spent <= CARD_TOKENS
    };
    &habits[..habits.iter().take_while(fits).count()]
}

/// The looser test: the other documents lie on the same side of the usual rate.
fn leans_the_same_way(habit: &Habit, own: &Voice, other: &Voice) -> bool {
    let [claimed, found] = [own, other].map(|voice| {
        let main = voice.evidence(&habit.key, &habit.claims, Locale::En).into_iter().next();
        main.map(|row| row.rate > row.usual)
    });
    claimed == found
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
