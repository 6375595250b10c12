//! Forwarded mail, reply tails and the lines that mail programs add.

use super::Reason;
use super::introduced::material_end;
use super::lexicon::Lexicon;
use super::line::{Line, drop_all, next_filled};
use crate::stamp::Stamped;

static BANNERS: Lexicon = Lexicon::new(
    "forwarded message|original message|begin forwarded message|原始邮件|原始郵件|转发的邮件|转发邮件|轉寄的郵件|\
     轉寄郵件|回复的原邮件|原邮件|以下是转发的邮件|邮件原件",
);
static SENDERS: Lexicon =
    Lexicon::new("from|发件人|發件人|寄件者|寄件人|von|de|da|van|från|от|差出人|보낸 사람");
static HEADERS: Lexicon = Lexicon::new(
    "to|cc|sent|date|subject|收件人|收件者|抄送|副本|主题|主題|主旨|发送时间|日期|时间|寄件日期|\
     gesendet|betreff|envoyé|objet|enviado|enviado el|asunto|inviato|verzonden|skickat|отправлено|送信日時|件名|보낸 날짜",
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

/// Whether a text has the tail of a reply.
pub fn is_reply(text: &str) -> bool {
    let lines = super::line::split(text);
    (1..lines.len()).filter(|&at| !lines[at].is_blank()).any(|at| {
        opens_tail(&lines, at) || is_attribution(lines[at].body) || is_credit(lines[at].body)
    })
}

fn opens_tail(lines: &[Line], at: usize) -> bool {
    let (body, next) =
        (lines[at].body, next_filled(lines, at + 1).map_or("", |next| lines[next].body));
    BANNERS.has(body.trim_matches(['-', '—', '=', '_', ' ', ':', '：', '*']))
        || is_header(&SENDERS, body) && is_header(&HEADERS, next)
        || is_header(&HEADERS, body) && is_header(&SENDERS, next)
        || body.starts_with("| 发件人")
}

/// In any language, an attribution has an address and a time.
fn is_credit(text: &str) -> bool {
    text.ends_with([':', '：']) && text.contains('@') && Stamped::of(text).is_some()
}

/// Of a text that is known to be a mail: what its sender wrote, less the signature.
pub fn own_part(body: &str) -> String {
    let body = super::unix_lines(body);
    let lines = super::line::split(&body);
    let mut own: Vec<&str> = Vec::new();
    let (mut at, mut is_answered_inline) = (0, false);
    while let Some(line) = lines.get(at) {
        // An attribution may be wrapped.
        let wrapped = format!("{} {}", line.body, lines.get(at + 1).map_or("", |it| it.body));

        let is_wrapped = !line.body.ends_with(['.', '。', '!', '?', ':', '：'])
            && Stamped::of(line.body).is_some();
        let credit = match is_attribution(line.body) || is_credit(line.body) {
            true => 1,
            false => {
                2 * usize::from(
                    is_wrapped && (is_attribution(wrapped.trim()) || is_credit(wrapped.trim())),
                )
            }
        };
        let quoted =
            next_filled(&lines, at + credit).is_some_and(|it| lines[it].body.starts_with('>'));
        let is_divider = || {
            line.text != "-- "
                && next_filled(&lines, at + 1)
                    .is_some_and(|it| is_sentence(lines[it].body) && lines[it].body.len() > 45)
        };
        let is_tail = !line.is_blank() && opens_tail(&lines, at)
            || matches!(line.body, "--" | "—") && !is_divider()
            || credit > 0 && !quoted;
        if is_tail {
            break;
        }
        is_answered_inline |= quoted;
        if credit == 0
            && !line.body.starts_with('>')
            && !(line.body.len() < 60 && SIGNATURES.starts(line.body))
        {
            own.push(line.text);
        } else if is_answered_inline && own.last().is_some_and(|it| !it.is_empty()) {
            own.push("");
        }
        at += credit.max(1);
    }
    own.truncate(signature_start(&own));
    own.join("\n").trim().to_owned()
}

/// A block of contact details or a legal notice, and any rule above it.
fn signature_start(lines: &[&str]) -> usize {
    static NOTICES: Lexicon = Lexicon::new(
        "本邮件|此邮件|本郵件|保密声明|免责声明|this email and|this e-mail and|this message and|this email is confidential|\
         this e-mail is confidential|confidentiality notice|disclaimer|the information contained in",
    );
    static CONTACTS: Lexicon = Lexicon::new(
        "电话|電話|手机|手機|邮箱|郵箱|地址|传真|网址|微信|tel|phone|mobile|mob|cell|fax|email|e-mail|address|web|m|t|e",
    );

    let is_rule =
        |line: &str| line.trim().len() >= 3 && line.chars().all(|c| "-_=—*~ ".contains(c));
    let is_contact = |line: &str| {
        let is_bare = |it: &str| {
            it.contains('@')
                || it.starts_with("www.")
                || it.bytes().filter(u8::is_ascii_digit).count() >= 9
        };
        is_header(&CONTACTS, line.trim())
            || line.len() < 60 && line.is_ascii() && is_bare(line) && line.split(' ').count() <= 4
    };
    let body = lines.iter().position(|it| !it.trim().is_empty()).map_or(0, |first| first + 1);
    let notice =
        (body..lines.len()).find(|&at| NOTICES.starts(lines[at].trim()) && lines[at].len() > 60);
    let mut end = notice.unwrap_or(lines.len());
    let tail =
        (body..end).rev().take(16).take_while(|&at| !is_sentence(lines[at])).last().unwrap_or(end);
    if let Some(contact) = (tail..end).find(|&at| is_contact(lines[at])) {
        let block = (tail..contact)
            .rev()
            .take_while(|&at| !lines[at].trim().is_empty() && !is_sign_off(lines[at]));
        end = (tail..contact).find(|&at| is_rule(lines[at])).or(block.last()).unwrap_or(contact);
    }
    lines[..end]
        .iter()
        .rposition(|it| !is_rule(it) && !it.trim().is_empty())
        .map_or(0, |last| last + 1)
}

fn is_sentence(line: &str) -> bool {
    line.len() > 120
        || line.trim_end().ends_with(['。', '！', '？', '!', '?'])
        || line.len() > 45 && line.trim_end().ends_with('.')
}

/// "Best," and 祝好 are the writer's own, however often they come.
pub fn is_sign_off(line: &str) -> bool {
    static SIGN_OFFS: Lexicon = Lexicon::new(
        "best|regards|kind regards|thanks|thank you|cheers|sincerely|yours|祝|此致|敬礼|顺颂|谢谢|謝謝|多谢|感谢|辛苦|以上",
    );
    line.len() < 40 && SIGN_OFFS.starts(line.trim())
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
