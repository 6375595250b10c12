//! Lasting preferences about writing that a message states.
//!
//! A missed one costs little and a wrong one costs a review, so a clause counts only when the
//! grammar knows nearly all of it.

use liltloom_text::script::{Writing, is_han, writing_of};
use liltloom_voice::habits_named;

use crate::ban::{Place, trimmed};
use crate::preference::{Preference, TOPICS, Tongue, Topic, distinct, may_keep, word_group};
use crate::rule::clause::{Clause, Object, sentences, substitutes};
use crate::rule::lex::Class::{self, *};
use crate::rule::lex::{Token, has_cue, is_buzzword, lex, mentions};

const MAX_UNKNOWN_HAN: usize = 4;
const MAX_UNKNOWN_WORDS: usize = 2;
/// Nobody states a preference in a longer sentence, and the limit bounds the work.
const MAX_SENTENCE_TOKENS: usize = 120;
const KEYWORDS: [&str; 12] = [
    "var", "let", "const", "any", "eval", "goto", "unwrap", "unsafe", "sudo", "print", "null", "rm",
];

pub fn stated(prose: &str) -> Vec<Preference> {
    if !has_cue(prose) {
        return Vec::new();
    }
    let (tokens, mut found) = (lex(prose), Vec::new());
    let mut tongue = None;
    let is_cue = |token: &Token| matches!(token.class, Lasting | Always | Never | Like | Dislike);
    let cued = tokens.split(|token| token.class == Stop).filter(|it| it.iter().any(is_cue));
    for clauses in cued.flat_map(sentences) {
        let size: usize = clauses.iter().map(|clause| clause.tokens.len()).sum();
        let has_objects = clauses.iter().any(|clause| !clause.objects.is_empty());
        if has_objects && size <= MAX_SENTENCE_TOKENS && !clauses.iter().any(|it| it.has(Question))
        {
            let tongue = *tongue.get_or_insert_with(|| tongue_of(prose, &tokens));
            read_sentence(prose, &clauses, tongue, &mut found);
        }
    }
    // The last word on a habit stands.
    found.reverse();
    distinct(found).into_iter().rev().collect()
}

/// A quoted word may be in the other language.
fn tongue_of(prose: &str, tokens: &[Token]) -> Tongue {
    let unquoted = tokens.iter().filter(|token| token.class != Quoted);
    let words: Vec<&str> = unquoted.map(|token| &prose[token.span.clone()]).collect();
    Tongue::of(prose, writing_of(&words.join(" ")).unwrap_or(Writing::En))
}

fn read_sentence(prose: &str, clauses: &[Clause], tongue: Tongue, found: &mut Vec<Preference>) {
    let is_afterthought = |last: &Clause| last.tokens.iter().all(|token| token.class == Lasting);
    let mut lasting = clauses.last().is_some_and(is_afterthought);
    let (mut taste, mut head) = (false, 0);
    let mut substitutes = substitutes(clauses, prose);
    let mut refused_a_word = false;
    let mut favoured = Vec::new();
    for (index, clause) in clauses.iter().enumerate() {
        let hides_code = |token: &Token| {
            token.class == Bare && mentions(&prose[token.span.clone()], |it| it == Code)
        };
        if clause.has(Other) || clause.has(Code) || clause.tokens.iter().any(hides_code) {
            break;
        }
        head = if clause.continues { head } else { index };
        lasting = !clause.has(Once) && (lasting || sets_a_rule(clause));
        taste = !clause.has(Once) && (states_a_taste(clause) || taste && clause.continues);
        let counts = (lasting || taste) && !is_complaint(clause) && is_understood(prose, clause);
        for object in &clause.objects {
            let token = &clause.tokens[object.at];
            if let Class::Topic(topic, named) = token.class {
                let topic = refined(&TOPICS[topic], clause, object).filter(|_| counts);
                let preference = topic.and_then(|it| it.preference(object.wanted == named, tongue));
                found.extend(preference.map(|it| rationed(it, prose, clause)));
                continue;
            }
            let instead = if object.wanted { None } else { substitutes.next().flatten() };
            let word = trimmed(&prose[token.span.clone()]);
            if !counts {
                continue;
            }
            if let Some(mark) = mark_named(word) {
                found.extend(mark.preference(object.wanted, tongue));
            } else if may_keep(word) && is_wording(word, token, object, [clause, &clauses[head]]) {
                if object.wanted {
                    favoured.push(tongue.favour(word));
                    continue;
                }
                let instead = instead.map(|token| trimmed(&prose[token.span.clone()]));
                let avoid = tongue.avoid(word, instead.filter(|it| may_keep(it)), object.place);
                found.push(rationed(avoid, prose, clause));
                refused_a_word = true;
            }
        }
    }
    if !refused_a_word {
        found.append(&mut favoured);
    }
}

/// "Fewer dashes" is no ban.
fn rationed(mut preference: Preference, prose: &str, clause: &Clause) -> Preference {
    let is_less = |token: &Token| {
        token.class == Not
            && ["少", "太多", "fewer", "less", "too many", "too much"]
                .contains(&&prose[token.span.clone()])
    };
    for (ban, ration) in [("不用", "少用"), ("Don't use", "Go easy on")] {
        if let Some(rest) =
            preference.statement.strip_prefix(ban).filter(|_| clause.tokens.iter().any(is_less))
        {
            preference.statement = format!("{ration}{rest}");
        }
    }
    preference
}

/// An unknown word before the cue may be a subject, or turn 以后 into "after".
fn opens_with(clause: &Clause, cues: &[Class]) -> bool {
    let mut classes = clause.tokens.iter().map(|token| token.class);
    let first = classes.find(|class| *class == Unknown || cues.contains(class));
    first.is_some_and(|class| class != Unknown)
}

fn sets_a_rule(clause: &Clause) -> bool {
    let ends_in_cue =
        clause.has(Lasting) && !clause.objects.is_empty() && opens_with(clause, &[Not]);
    !is_complaint(clause) && (opens_with(clause, &[Lasting, Always, Never]) || ends_in_cue)
}

/// "I like the headings" praises one draft.
fn states_a_taste(clause: &Clause) -> bool {
    let points = clause.has(The)
        && !(clause.has(Dislike) && clause.has(Me))
        && !clause.tokens.iter().any(|token| match token.class {
            Class::Topic(topic, _) => TOPICS[topic].key.ends_with("comma"),
            class => class == Marker,
        });
    opens_with(clause, &[Like, Dislike]) && !points && (clause.has(Me) || !clause.has(You))
}

/// "You always use lists" asks for nothing.
fn is_complaint(clause: &Clause) -> bool {
    let cue = clause.tokens.iter().position(|token| matches!(token.class, Always | Never));
    let Some(cue) = cue.filter(|_| ![Must, Not, Lasting].into_iter().any(|it| clause.has(it)))
    else {
        return false;
    };
    let subject =
        clause.tokens[..cue].iter().rfind(|token| matches!(token.class, You | The | Manner));
    // The Chinese cues that are phrases, such as 别再, are orders whoever is addressed.
    subject.is_some_and(|it| {
        clause.tokens[cue].class == Always || it.span.end < clause.tokens[cue].span.start
    })
}

fn is_understood(prose: &str, clause: &Clause) -> bool {
    let unknown = |at: usize| clause.tokens.get(at).is_some_and(|token| token.class == Unknown);
    let unknowns = || clause.tokens.iter().filter(|token| token.class == Unknown);
    let han = unknowns().filter(|token| prose[token.span.clone()].starts_with(is_han)).count();
    let words = unknowns().count() - han;
    // An unknown neighbour makes a compound, such as 列表推导式 or "bold flavours".
    let stands_alone = |object: &Object| {
        let is_manner = match clause.tokens[object.at].class {
            Class::Topic(topic, _) => !TOPICS[topic].is_thing(),
            _ => false,
        };
        let is_compound = clause.tokens.get(object.at + 1).is_some_and(|next| next.class == Use);
        let has_other_object = is_manner && (han + words > 0 || clause.has(Bare) || is_compound);
        !has_other_object && !unknown(object.at + 1) && !unknown(object.at.wrapping_sub(1))
    };
    han <= MAX_UNKNOWN_HAN && words <= MAX_UNKNOWN_WORDS && clause.objects.iter().all(stands_alone)
}

/// The topic that the rest of the clause makes of a phrase.
fn refined(topic: &'static Topic, clause: &Clause, object: &Object) -> Option<&'static Topic> {
    match topic.key {
        "length:message" if clause.has(Sentence) => Topic::keyed("length:sentence"),
        "length:message" if clause.has(Paragraph) => Topic::keyed("length:paragraph"),
        "zh:spacing:latin" | "zh:spacing:digit" => clause.has(Space).then_some(topic),
        "mark:question" if object.place == Place::Ending => Topic::keyed("structure:closer"),
        // A ban in one place is not a ban everywhere.
        key if key.starts_with("layout:") && object.place != Place::Anywhere => None,
        _ => Some(topic),
    }
}

fn mark_named(quoted: &str) -> Option<&'static Topic> {
    let is_mark = quoted.len() < 12 && !quoted.contains(char::is_alphanumeric);
    let mention = is_mark.then(|| habits_named(&format!("「{quoted}」")))?.into_iter().next()?;
    Topic::keyed(mention.key.split_once(':')?.1)
}

/// Whether a word is meant as wording, and not as the tool, food or person that it names.
fn is_wording(word: &str, token: &Token, object: &Object, clauses: [&Clause; 2]) -> bool {
    let has = |class| clauses.iter().any(|clause| clause.has(class));
    let is_cliche = is_buzzword(word);
    let is_listed = || word_group(word).is_some();
    let is_said = has(Say) || object.place != Place::Anywhere;
    if has(Marker) || is_cliche && !object.wanted {
        return true;
    }
    if token.class == Bare {
        return (is_said || has(Use)) && (!object.wanted || word == "您") && is_listed();
    }
    let may_be_code = word.is_ascii() && (KEYWORDS.contains(&word) || word != word.to_lowercase());
    is_said || is_listed() || !object.wanted && !may_be_code && (has(Use) || has(Omit) || has(Into))
}
