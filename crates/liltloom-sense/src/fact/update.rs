//! Whether a plain statement replaces a stored note. Any other wording is the model's to read.

use liltloom_text::script::is_han;

use super::family::{beyond_family, family_in, names, names_one_member};
use crate::indexed::IndexedCues;
use crate::phrasing::{CHANGING, CORRECTING, fold, is_pause};
use crate::words::{Cues, clauses};

const HOME: Cues = Cues("住在|搬到|搬去|live in|lives in");
const VERBS: Cues = Cues(
    "是|用|叫|改用|换用|换成|改成|改为|改到|is|are|use|uses|runs on|switched to|moved to|changed to",
);
const NEGATIONS: Cues = Cues("不|没|别|也|not|don't|don’t|doesn't|no longer|never|also");
const LIKING: Cues = Cues("喜欢|爱吃|爱喝|爱用|偏好|like|likes|love|loves|enjoy|enjoys");
const LOATHING: Cues = Cues("讨厌|反感|受不了|hate|hates|dislike|dislikes|can't stand");
/// Words that do not narrow a subject.
static FILLER: IndexedCues<64> = IndexedCues::new(
    "我们|我|用户|这个项目|项目|的|了|现在|已经|以后|都|很|最|不|不再|改|管理|吃|喝|we|our|i|my|the|user|this project|now|have|ve|\
     really|not|don't|doesn't|no longer|anymore",
);

/// "前端 / 改用 / yarn", folded.
struct Claim {
    subject: String,
    is_a_home: bool,
    value: String,
}

impl Claim {
    fn of(clause: &str) -> Option<Self> {
        let clause = fold(clause).replace("用户", "我");
        let home = HOME.find(&clause);
        let verb = home.clone().or(VERBS.find(&clause))?;
        let (subject, value) = (&clause[..verb.start], clause[verb.end..].trim_matches(is_pause));
        let claim = Self {
            subject: subject.to_owned(),
            is_a_home: home.is_some(),
            value: value.to_owned(),
        };
        (!NEGATIONS.is_in(subject) && NEGATIONS.opening(value).is_none()).then_some(claim)
    }

    /// A port, a home or a package manager is one thing at a time. What someone is need not be.
    fn replaces(&self, old: &Self, is_correction: bool) -> bool {
        let values = [&self.value, &old.value].map(|it| FILLER.residue(it));
        if let [Some(family), Some(other)] = [self, old].map(|it| family_in(&it.value)) {
            let [a, b] = [self, old]
                .map(|it| beyond_family(family, &format!("{} {}", it.subject, it.value)));
            let is_one_role = family == other && FILLER.residue(&a) == FILLER.residue(&b);
            return is_one_role
                && (is_correction || family.starts_with('!'))
                && !names_one_member(family, &self.value, &old.value);
        }
        let frames = values.each_ref().map(|it| it.replace(|c: char| c.is_ascii_digit(), ""));
        let subjects = [self, old].map(|it| FILLER.residue(&it.subject));
        let is_named = !subjects[0].is_empty() && (is_correction || frames[0] == frames[1]);
        (subjects[0] == subjects[1] && self.is_a_home == old.is_a_home && values[0] != values[1])
            && (self.is_a_home || is_named)
    }
}

pub struct Update {
    claims: Vec<Claim>,
    pub is_correction: bool,
}

impl Update {
    pub fn of(text: &str, quote: &str, is_correction: bool) -> Self {
        let claims = clauses(text).take(8).filter_map(Claim::of).collect();
        let quote = fold(quote);
        Self {
            claims,
            is_correction: is_correction || CORRECTING.is_in(&quote) || CHANGING.is_in(&quote),
        }
    }

    /// Words that a note which it replaces may hold, though it does not.
    pub fn kin(&self) -> String {
        let families = self.claims.iter().filter_map(|it| family_in(&it.value)).flat_map(names);
        let homes = self.claims.iter().any(|it| it.is_a_home).then_some(HOME.0);
        Vec::from_iter(families.chain(homes)).join(" ")
    }

    /// The next version of a note that it replaces a clause of. The note's other clauses stay.
    pub fn applied_to(&self, old: &str, new: &str) -> Option<String> {
        let mut parts = Vec::from_iter(clauses(old).map(|it| it.trim_end_matches(is_pause)));
        let is_replaced =
            |old: Claim| self.claims.iter().any(|it| it.replaces(&old, self.is_correction));
        let at = parts.iter().position(|it| Claim::of(it).is_some_and(is_replaced))?;
        parts[at] = new;
        Some(parts.join(if old.contains(is_han) { "，" } else { ", " }))
    }
}

/// Whether one note likes what the other dislikes.
pub fn likings_clash(a: &str, b: &str) -> bool {
    let liking = |note: &str| {
        let note = fold(note);
        let loathing = LOATHING.find(&note);
        let verb = loathing.clone().or(LIKING.find(&note))?;
        let (who, what) = (&note[..verb.start], clauses(&note[verb.end..]).next()?);
        Some((
            [who, what].map(|it| FILLER.residue(it)),
            loathing.is_none() != Cues("不|not|don't|doesn't|no longer").is_in(who),
        ))
    };
    liking(a).zip(liking(b)).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
}
