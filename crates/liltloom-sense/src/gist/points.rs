//! Decisions, constraints and open items, in the words of the message.

use liltloom_text::span::{Origin, Reason, sift, span_in};

use crate::indexed::IndexedCues;
use crate::phrasing::{before_ending, fold, head, is_question, list_item, says_something, tail};
use crate::words::{Cues, clauses, sentences};

const MAX_CHARS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Decision,
    Constraint,
    Open,
}

static DECISION: IndexedCues<96> = IndexedCues::new(
    "决定|就用|就按|就选|就这么定|定了|定为|定下来|敲定|拍板|确定用|确定使用|最终选|最后选|选定|选择了|我们采用|\
     最终采用|统一用|统一使用|改用|结论：|结论:|结论是|决策：|决策:|最终方案|go with|going with|went with|\
     let's use|let's stick|let's keep|let's switch|we'll use|we will use|i'll use|we'll stick|we'll keep|\
     decided|decision:|decision is|settled on|we agreed|agreed to|agreed on|we chose|i chose|opted for|\
     opted to|conclusion:",
);
static CONSTRAINT: IndexedCues<96> = IndexedCues::new(
    "必须|务必|一定要|不能|不得|不可以|不允许|不许|不准|禁止|严禁|不要|别改|别动|别用|别删|别碰|千万别|只能|只允许|\
     截止|最晚|最迟|不超过|之前完成|前上线|约束：|限制：|must|mustn't|never|deadline|do not|don't|cannot exceed|\
     can't exceed|can't change|cannot change|can't use|cannot use|should not|shouldn't|has to|have to|\
     needs to stay|not allowed|is required|no later than|due by|at most|constraint:|requirement:",
);
static OPEN: IndexedCues<96> = IndexedCues::new(
    "待办|还没|尚未|未完成|未解决|下一步|还需要|还需|还要|还差|还剩|仍需|待定|待确认|待处理|待解决|有待|遗留问题|\
     后续要|后续需要|回头再|之后再|稍后再|接下来要|接下来需要|todo|to-do|fixme|tbd|still need|still needs|\
     still have to|still to|still open|still missing|open question|open item|open issue|next step|\
     next steps|not yet|yet to|haven't|hasn't|remains to|remaining:|left to do|follow-up:|unresolved|\
     undecided|to be decided",
);
/// Longer words and idioms that hold a cue and record nothing.
static LOOKALIKES: IndexedCues<96> = IndexedCues::new(
    "决定了|决定于|决定性|决定着|来决定|你决定|搞定了|稳定了|固定了|指定了|绑定了|锁定了|设定了|规定了|假定了|限定了|\
     不得不|不得已|不得了|怪不得|舍不得|记不得|不要紧|不要担心|不要客气|不要着急|不准确|不准备|不能理解|只能说|就用不|\
     never mind|never heard|never seen|never been|never thought|must be a|must have been|must admit|\
     have to say|have to admit|don't worry|don't hesitate|do not hesitate|todo list|todo app|待办事项应用",
);
const SUPPOSING: Cues = Cues("如果|假如|要是|也许|或许|可能|if|maybe|perhaps|suppose");

/// Verbatim sentences of one message that record a decision, a constraint or an open item.
pub fn points(message: &str) -> Vec<(Kind, &str)> {
    let (mut found, mut fence, mut section) = (Vec::new(), None, None);
    for line in message.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(mark) = fence {
            fence = fence.filter(|_| !line.contains(mark));
            continue;
        }
        fence = ["```", "~~~"].into_iter().find(|mark| {
            line.matches(mark).count() == 1 && (*mark == "```" || line.starts_with(mark))
        });
        let item = list_item(line);
        let body = item.unwrap_or(line);
        if let Some(kind) = heading(body) {
            section = Some(kind);
            continue;
        }
        section = section.filter(|_| item.is_some());
        if fence.is_some() || body.starts_with("[x]") || body.starts_with("[X]") {
            continue;
        }
        let unticked = body.strip_prefix("[ ]");
        let implied = unticked.map(|_| Kind::Open).or(section);
        let mut in_line =
            sentences(unticked.unwrap_or(body)).filter_map(|it| point(it, implied)).peekable();
        if in_line.peek().is_some() && is_prose(unticked.unwrap_or(body)) {
            found.extend(in_line);
        }
    }
    found
}

/// A title that gives its kind to the list below it.
fn heading(line: &str) -> Option<Kind> {
    let title = line.trim_matches(['#', '*', ':', '：', ' ']);
    if title.len() > 24 {
        return None;
    }
    match fold(title).as_str() {
        "决定" | "决策" | "结论" | "decision" | "decisions" => Some(Kind::Decision),
        "约束" | "限制" | "约束条件" | "constraint" | "constraints" => {
            Some(Kind::Constraint)
        }
        "待办" | "待办事项" | "下一步" | "遗留问题" | "未完成" | "todo" | "todos" | "to do"
        | "next steps" | "open questions" | "open items" | "remaining" => Some(Kind::Open),
        _ => None,
    }
}

fn is_prose(line: &str) -> bool {
    let sifted = sift(line, Origin::Document);
    let is_comment =
        ["//", "/*", "# TODO", "# FIXME", "<!--"].iter().any(|mark| line.starts_with(mark));
    !is_comment && !sifted.had_secret && matches!(sifted.reason, Reason::Own | Reason::Mixed)
}

/// Of a sentence that is too long, the first clause that makes the point.
fn point(sentence: &str, implied: Option<Kind>) -> Option<(Kind, &str)> {
    let fits = |text: &str| text.chars().count() <= MAX_CHARS;
    let text = fold(sentence).replace('’', "'").replace("**", "");
    let kind = implied.or_else(|| kind_of(&text))?;
    let is_labelled = kind == Kind::Open && head(&text, 24).contains([':', '：']);
    if is_question(&text) && !is_labelled && implied != Some(Kind::Open) || !says_something(&text) {
        None
    } else if fits(sentence) {
        Some((kind, sentence))
    } else {
        let mut short = clauses(sentence).filter(|clause| fits(clause));
        let clause = short.find(|clause| kind_of(&fold(clause)) == Some(kind))?;
        let rest = head(&sentence[span_in(sentence, clause).start..], 4 * MAX_CHARS);
        let ends = clauses(rest).map(|next| &rest[..span_in(rest, next).end]);
        Some((kind, ends.take_while(|text| fits(text)).last()?))
    }
}

/// The earliest cue decides: "还没决定" is open, and "决定不要改" a decision.
fn kind_of(text: &str) -> Option<Kind> {
    let lists = [(Kind::Open, &OPEN), (Kind::Decision, &DECISION), (Kind::Constraint, &CONSTRAINT)];
    let firsts = lists.into_iter().filter_map(|(kind, cues)| {
        let cue = cues.all(text).find(|cue| counts(kind, text, cue.start, cue.end))?;
        Some((cue.start, kind))
    });
    firsts.min_by_key(|(at, _)| *at).map(|(_, kind)| kind)
}

fn counts(kind: Kind, text: &str, start: usize, end: usize) -> bool {
    let before = tail(&text[..start], 90);
    let previous = text.floor_char_boundary(start.saturating_sub(1));
    let is_resolve =
        before_ending(Cues("我|我们|已经|就这么"), before).is_some() || before.is_empty();
    let is_lookalike = [previous, start]
        .iter()
        .any(|&at| LOOKALIKES.opening(&text[at..]).is_some_and(|length| at + length >= end))
        && !(is_resolve && text[start..].starts_with("决定了"));
    let clause = before.rsplit([',', '，', ':', '：', ';', '；']).next().unwrap_or_default().trim();
    match &text[start..end] {
        _ if is_lookalike => false,
        // Only as an order: "I don't know" and "it never ran" constrain nothing.
        "don't" | "do not" | "never" => {
            clause.is_empty()
                || before_ending(Cues("please|and|but|so|should|we|just"), clause)
                    .is_some_and(|_| !clause.ends_with("we") || &text[start..end] == "never")
        }
        _ if kind == Kind::Decision => {
            !SUPPOSING.is_in(before)
                && before_ending(Cues("不|没|没有|未|可以|建议|not|could|might|can"), clause)
                    .is_none()
        }
        _ => SUPPOSING.opening(clause).is_none(),
    }
}
