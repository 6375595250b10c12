//! Forwarded mail, reply tails and the lines that mail programs add.

use super::Reason;
use super::introduced::material_end;
use super::lexicon::Lexicon;
use super::line::{Line, drop_all, next_filled};

static BANNERS: Lexicon = Lexicon::new(
    "forwarded message|original message|begin forwarded message|原始邮件|原始郵件|转发的邮件|转发邮件|轉寄的郵件|\
     轉寄郵件|回复的原邮件|原邮件|以下是转发的邮件|邮件原件",
);
static SENDERS: Lexicon = Lexicon::new("from|发件人|發件人|寄件者|寄件人");
static HEADERS: Lexicon = Lexicon::new(
    "to|cc|sent|date|subject|收件人|收件者|抄送|副本|主题|主題|主旨|发送时间|日期|时间|寄件日期",
);
static SIGNATURES: Lexicon =
    Lexicon::new("sent from my|get outlook for|发自我的|從我的|从我的 iphone|来自我的");

pub(super) fn mark(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let body = lines[at].body;
        if !lines[at].is_open() || body.len() > 240 {
            continue;
        }
        let next = || next_filled(lines, at + 1).map(|next| lines[next].body);
        let banner = BANNERS.has(body.trim_matches(['-', '—', '=', '_', ' ', ':', '：', '*']));
        let headers =
            is_header(&SENDERS, body) && next().is_some_and(|next| is_header(&HEADERS, next));
        let attribution = is_attribution(body);
        if attribution && next().is_some_and(|next| next.starts_with('>'))
            || (body.len() < 40 && SIGNATURES.starts(body))
        {
            // Replies may sit between the quoted lines.
            lines[at].dropped = Some(Reason::Quotation);
        } else if banner || headers || attribution {
            let start = at - usize::from(at > 0 && lines[at - 1].is_rule());
            let end = material_end(
                lines,
                (at + 1..lines.len())
                    .find(|&n| {
                        lines[n].is_open()
                            && !is_header(&SENDERS, lines[n].body)
                            && !is_header(&HEADERS, lines[n].body)
                    })
                    .unwrap_or(at),
            );
            let end = if at == 0
                || lines[start.saturating_sub(2)..start]
                    .iter()
                    .any(|line| line.body.ends_with([':', '：']))
            {
                end
            } else {
                lines.len()
            };
            return drop_all(&mut lines[start..end], Reason::Quotation);
        }
    }
}

fn is_header(names: &Lexicon, body: &str) -> bool {
    names
        .strip(body.trim_start_matches('*'))
        .is_some_and(|rest| rest.trim_start().starts_with([':', '：']))
}

/// "On 4 March, … wrote:" and “在 2024年3月4日，… 写道：”.
fn is_attribution(body: &str) -> bool {
    let verb = body.trim_end_matches([':', '：', ' ']);
    verb.len() < body.len()
        && (verb.ends_with("wrote") && body.starts_with("On ")
            || verb.ends_with("写道")
            || verb.ends_with("寫道"))
        && (body.contains('@') || body.bytes().filter(u8::is_ascii_digit).count() >= 5)
}
