//! Conversations copied from a chat program.

use super::Reason;
use super::introduced::material_end;
use super::lexicon::Lexicon;
use super::line::{Line, drop_all, list_item};

static ROLES: Lexicon = Lexicon::new(
    "user|assistant|human|ai|chatgpt|claude|bot|me|him|her|customer|agent|用户|用戶|助手|客服|客户|客戶|我|他|她|对方|對方|甲|乙",
);
/// Words that head the lines of a person's own notes and schedules.
static LABELS: Lexicon = Lexicon::new(
    "周|週|星期|今|明|后天|上午|下午|晚上|早上|中午|第|优点|缺点|優點|缺點|问题|問題|原因|结论|結論|建议|建議|方案|时间|時間|\
     地点|备注|注意|例|好处|坏处|目标|进展|风险|问|答|問|mon|tue|wed|thu|fri|sat|sun|monday|tuesday|wednesday|\
     thursday|friday|saturday|sunday|today|tomorrow|note|nit|todo|pro|con|pros|cons|problem|fix|why|step|\
     option|example|before|after|good|bad|input|output|q|edit|update|ps|at|by|until|from|around",
);

#[derive(Clone, Copy, PartialEq)]
enum Turn<'a> {
    /// A name and a time, with the message on the lines below.
    Header,
    /// A time, a name and the message.
    Stamped,
    /// A name, a colon and the message.
    Named(&'a str),
}

pub(super) fn mark(lines: &mut [Line]) {
    if lines.len() < 2 {
        return;
    }
    let turns: Vec<(usize, Turn)> = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.is_open() && !line.is_indented())
        .filter_map(|(at, line)| Some((at, turn(line.body)?)))
        .collect();
    let same_form = |a: &Turn, b: &Turn| std::mem::discriminant(a) == std::mem::discriminant(b);
    for run in turns.chunk_by(|(a, one), (b, other)| {
        same_form(one, other) && b - a <= if *one == Turn::Header { 8 } else { 2 }
    }) {
        let [(first, form), .., (last, _)] = *run else { continue };
        let end = match form {
            Turn::Header if last + 1 < lines.len() => {
                let paragraph = super::line::paragraph_end(lines, last + 1);
                material_end(&lines[..paragraph], last + 1)
            }
            Turn::Stamped => last + 1,
            Turn::Named(_) if takes_turns(run) => last + 1,
            _ => continue,
        };
        drop_all(&mut lines[first..end], Reason::Quotation);
    }
}

/// Someone speaks again after another has, or the names are those of roles.
fn takes_turns(run: &[(usize, Turn)]) -> bool {
    let is_role = |(_, turn): &(usize, Turn)| matches!(turn, Turn::Named(name) if ROLES.has(name));
    let returns = run.windows(3).any(|w| w[0].1 == w[2].1 && w[0].1 != w[1].1)
        || run.windows(4).any(|w| w[0].1 == w[3].1 && w[0].1 != w[1].1);
    returns || (run.iter().all(is_role) && run[0].1 != run[1].1)
}

fn is_speaker(name: &str) -> bool {
    (1..=30).contains(&name.len())
        && name.matches(' ').count() <= 2
        && name.starts_with(char::is_alphabetic)
        && !name.contains(['，', '。', '=', '"'])
        && !LABELS.starts(name)
}

/// Only the digits and marks of a date and time, with at least hours and minutes.
fn is_time(text: &str) -> bool {
    static DAY_WORDS: Lexicon =
        Lexicon::new("am|pm|today at|yesterday at|上午|下午|晚上|昨天|今天|年|月|日");
    let words: usize = DAY_WORDS.find_all(text).map(|word| word.len()).sum();
    let marks = text.bytes().filter(|b| b.is_ascii_digit() || b":/-., []()".contains(b)).count();
    words + marks == text.len()
        && text
            .as_bytes()
            .windows(4)
            .any(|w| matches!(w, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']))
}

fn turn(body: &str) -> Option<Turn<'_>> {
    if list_item(body).is_some() {
        return None;
    }
    let start = super::lexicon::head(body, 80);
    let stamped = start
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'))
        .or_else(|| start.split_once(" - "))
        .or_else(|| start.split_once(" <"));
    if let Some((time, rest)) = stamped
        && is_time(time)
        && rest.split_once([':', '：', '>']).is_some_and(|(name, _)| {
            is_speaker(name.trim_start_matches([' ', '<']))
                && name.chars().any(|c| !c.is_ascii_uppercase() && c != ' ')
        })
    {
        return Some(Turn::Stamped);
    }
    if body.len() <= 64
        && body.match_indices(' ').any(|(at, _)| {
            is_time(&body[at..])
                && is_speaker(body[..at].trim_end_matches([' ', '—', ',', ':', '：']))
        })
    {
        return Some(Turn::Header);
    }
    let (name, said) = start.split_once('：').or_else(|| start.split_once(": "))?;
    let name = name.trim_matches('*');
    (is_speaker(name) && !said.trim().is_empty()).then_some(Turn::Named(name))
}
