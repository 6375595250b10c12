//! Conversations copied from a chat program.

use super::Origin;
use super::Reason;
use super::introduced::material_end;
use super::lexicon::Lexicon;
use super::line::{Line, drop_all, list_item, next_filled, paragraph_end};
use crate::stamp::{Stamped, name_and_text};

static ROLES: Lexicon = Lexicon::new(
    "user|assistant|human|ai|chatgpt|claude|bot|me|him|her|customer|agent|用户|用戶|助手|客服|客户|客戶|我|他|她|对方|對方|甲|乙",
);
/// Words that head the lines of a person's own notes and schedules.
static LABELS: Lexicon = Lexicon::new(
    "周一|周二|周三|周四|周五|周六|周日|周末|周报|週|星期|今|明天|明早|明晚|明日|后天|上午|下午|晚上|早上|中午|第|优点|缺点|優點|缺點|问题|問題|原因|结论|結論|建议|建議|方案|时间|時間|\
     地点|备注|注意|例|好处|坏处|目标|进展|风险|问|答|問|日期|天气|心情|标题|标签|早餐|午餐|晚餐|计划|总结|感想|mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|\
     thursday|friday|saturday|sunday|today|tomorrow|note|nit|todo|pro|con|pros|cons|problem|fix|why|step|\
     option|example|before|after|good|bad|input|output|q|edit|update|ps|at|by|until|from|around|date|title|tags|mood|weather",
);

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A name and a time, with the message on the lines below.
    Header,
    /// The same, with the date and time first. So are the entries of a diary headed.
    DatedHeader,
    /// A time, a name and the message.
    Stamped,
    /// A name, a colon and the message.
    Named,
}

struct Turn<'a> {
    line: usize,
    form: Form,
    name: &'a str,
}

pub(super) fn mark(lines: &mut [Line], origin: Origin) {
    if lines.len() < 2 {
        return;
    }
    let open = lines.iter().enumerate().filter(|(_, line)| line.is_open() && !line.is_indented());
    let mut turns = Vec::from_iter(open.filter_map(|(at, line)| turn(at, line.body)));
    // What someone says under a header may look like a turn of its own.
    let is_header = |it: &Turn| matches!(it.form, Form::Header | Form::DatedHeader);
    if turns.iter().filter(|it| is_header(it)).count() > 1 {
        turns.retain(|it| it.form != Form::Named);
    }
    for run in turns
        .chunk_by(|a, b| a.form == b.form && b.line - a.line <= if is_header(a) { 12 } else { 2 })
    {
        let [first, .., last] = run else { continue };
        let is_chat = match first.form {
            Form::Named => takes_turns(run),
            _ if origin == Origin::Document => takes_turns(run),
            Form::DatedHeader => run.iter().any(|it| it.name != first.name),
            Form::Header | Form::Stamped => true,
        };
        let end = match next_filled(lines, last.line + 1).filter(|_| is_header(first)) {
            Some(said) => material_end(&lines[..paragraph_end(lines, said)], said),
            None => last.line + 1,
        };
        if is_chat {
            let is_preamble = |it: &&Line| {
                it.is_blank() || it.body.contains("聊天记录如下") || it.body.starts_with("———")
            };
            let start =
                first.line - lines[..first.line].iter().rev().take_while(is_preamble).count();
            drop_all(&mut lines[start..end], Reason::Quotation);
        }
    }
}

/// Someone speaks again after another has, or the names are those of roles.
fn takes_turns(run: &[Turn]) -> bool {
    let mut names = Vec::from_iter(run.iter().map(|it| it.name));
    names.dedup();
    let returns = |gap: usize| names.windows(gap).any(|it| it[0] == it[gap - 1]);
    returns(3) || returns(4) || names.len() > 1 && names.iter().all(|it| ROLES.has(it))
}

/// Whether what stands before a colon or a time could be somebody's name.
pub fn is_speaker(name: &str) -> bool {
    (1..=48).contains(&name.len())
        && name.matches(' ').count() <= 2
        && name.starts_with(|c: char| c.is_alphabetic() || c == '【' || crate::script::is_emoji(c))
        && !name.contains(['，', '。', '=', '"'])
        && !LABELS.starts(name)
}

fn turn(line: usize, body: &str) -> Option<Turn<'_>> {
    if list_item(body).is_some() {
        return None;
    }
    let timed = Stamped::of(body).and_then(|cut| match (cut.name_before(), cut.rest()) {
        (Some(name), "") => Some((Form::Header, name)),
        (Some(name), rest) => rest.starts_with([':', '：']).then_some((Form::Stamped, name)),
        // A log has its level there.
        (None, rest) => match name_and_text(rest) {
            Some((name, _)) => name
                .contains(|c: char| !c.is_ascii_uppercase() && c != ' ')
                .then_some((Form::Stamped, name)),
            None => cut.has_date.then_some((Form::DatedHeader, rest)),
        },
    });
    let named = || {
        let (name, said) = name_and_text(body)?;
        let is_spaced = body.contains('：') || body.contains(": ") || body.contains(":** ");
        (name.len() <= 30 && is_spaced && !said.is_empty() && !body.starts_with('<'))
            .then_some((Form::Named, name))
    };
    let (form, name) = timed.filter(|it| is_speaker(it.1)).or_else(named)?;
    is_speaker(name).then_some(Turn { line, form, name })
}
