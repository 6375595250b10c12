//! Chat logs in text, a line at a time: WeChat's exporters, QQ, WhatsApp, LINE, exports of AI chats
//! in Markdown, and any other with the same structure.

use chrono::{DateTime, Utc};
use liltloom_text::Register;

use super::Said;
use super::layout::{Form, Layout, Opening, cleaned, year_last};
use crate::read::input::Input;
use crate::read::output::Output;
use crate::read::{Format, Problem, Skip, date, lines};

/// More than this is a paste, and is not held in memory.
const MOST_MESSAGE_BYTES: usize = 256 << 10;
/// What qq-chat-exporter adds below a message's text.
const DETAILS: [&str; 4] = ["资源:", "提及:", "回复:", "类型:"];

struct Log {
    layout: Layout,
    /// The message that is being read, and its lines so far.
    open: Option<(Said, String)>,
    /// The last line with text, and where it starts in the open message.
    above: (String, Option<usize>),
    /// From a line that gives the day for the times below it.
    day: String,
    party: Option<String>,
    is_fenced: bool,
    has_ended: bool,
}

pub(in crate::read) fn read(
    layout: Layout,
    input: Input,
    output: &mut Output,
) -> Result<Format, Problem> {
    let (above, day) = Default::default();
    let mut log =
        Log { layout, open: None, above, day, party: None, is_fenced: false, has_ended: false };
    lines::for_each(input, output, |line, output| log.line(line, output))?;
    log.close(output);
    Ok(if layout.form == Form::Roles { Format::AiChat } else { Format::ChatLog })
}

impl Log {
    fn line(&mut self, whole: &str, output: &mut Output) {
        let line = cleaned(whole);
        self.is_fenced ^= self.layout.form == Form::Roles && line.starts_with("```");
        let above = std::mem::take(&mut self.above);
        if let Some(opening) = self.layout.opening(line, &above.0).filter(|_| !self.is_fenced) {
            if let (Form::TimeUnderName, Some((_, text)), Some(start)) =
                (self.layout.form, &mut self.open, above.1)
            {
                text.truncate(start);
            }
            self.close(output);
            self.open = Some((self.said(&opening), opening.text.to_owned()));
            self.has_ended = false;
        } else if line.is_empty() {
            self.above = above;
            self.push("");
        } else if self.is_furniture(line) {
            self.close(output);
        } else {
            let is_labelled = self.layout.form == Form::TimeUnderName;
            self.has_ended |= is_labelled && DETAILS.iter().any(|it| line.starts_with(it));
            let text =
                line.strip_prefix("内容:").filter(|_| is_labelled).map_or(whole, str::trim_start);
            let start = self.push(text);
            self.above = (if is_labelled { line.to_owned() } else { String::new() }, start);
        }
    }

    fn push(&mut self, line: &str) -> Option<usize> {
        let (_, text) =
            self.open.as_mut().filter(|it| !self.has_ended && it.1.len() <= MOST_MESSAGE_BYTES)?;
        let start = text.len();
        text.extend(["\n", line]);
        Some(start)
    }

    /// Whether the line is the exporter's own: a day, the name of a conversation or a rule.
    fn is_furniture(&mut self, line: &str) -> bool {
        if self.layout.form == Form::Roles {
            return false;
        } else if let Some(party) =
            line.strip_prefix("消息对象:").or(line.strip_prefix("聊天名称:"))
        {
            self.party = Some(party.trim().to_owned());
            return true;
        }
        let inside = line.trim_matches(['—', '-', '=', ' ']);
        // LINE gives the day alone, with its weekday.
        let is_set_off = inside.len() < line.len() || self.layout.form == Form::TimeNameText;
        let is_day = is_set_off
            && inside.len() >= 8
            && inside.starts_with(['1', '2'])
            && inside.contains(['-', '/', '.', '年'])
            && date::parse(inside).is_ok();
        if is_day {
            inside.split(['(', '（']).next().unwrap_or(inside).clone_into(&mut self.day);
        }
        is_day || line.len() >= 20 && line.bytes().all(|it| it == b'=')
    }

    fn said(&self, opening: &Opening) -> Said {
        let names = names(opening.name);
        let text = match opening.is_user {
            Some(false) => Err(Skip::Assistant),
            // On an iPhone, WhatsApp begins what it wrote itself with a mark of direction.
            None if names.is_empty() || opening.text.starts_with('\u{200E}') => Err(Skip::System),
            _ => Ok(String::new()),
        };
        Said {
            // chatlog calls its owner 我.
            is_mine: opening.is_user.or(names.iter().any(|it| it == "我").then_some(true)),
            parties: Vec::from_iter(self.party.clone()),
            at: self.time(opening.stamp),
            kind: if opening.is_user.is_some() { Register::Prompt } else { Register::Social },
            ..Said::in_chat(names, text)
        }
    }

    /// A date that lacks its year, or may be read two ways, is left out.
    fn time(&self, stamp: &str) -> Option<DateTime<Utc>> {
        if let Some(([first, second, year], time)) = year_last(stamp) {
            let (day, month) =
                if self.layout.is_day_first? { (first, second) } else { (second, first) };
            return date::parse(&format!("{year}-{month}-{day} {time}")).ok();
        }
        date::parse(stamp).or_else(|_| date::parse(&format!("{} {stamp}", self.day))).ok()
    }

    fn close(&mut self, output: &mut Output) {
        let Some((said, text)) = self.open.take() else { return };
        let text = text.trim();
        let text = if self.layout.form == Form::Roles {
            text.trim_end_matches("---").trim_end()
        } else {
            text
        };
        let text = said.text.and(match text.len() {
            // WeChatMsg writes a notice where the name would be.
            0 => Err(Skip::System),
            MOST_MESSAGE_BYTES.. => Err(Skip::Attachment),
            _ => Ok(text.to_owned()),
        });
        output.said(Said { text, ..said });
    }
}

/// `【title】NAME(ID) [ROOM]` or `NAME<MAIL>`: the name, the whole as it is shown, and the id.
fn names(shown: &str) -> Vec<String> {
    let shown = shown.rsplit_once(" [").filter(|it| it.1.ends_with(']')).map_or(shown, |it| it.0);
    let with_id = shown.strip_suffix([')', '>']).and_then(|it| it.rsplit_once(['(', '<']));
    let name = with_id.map_or(shown, |it| it.0);
    let titled = name.strip_prefix(['【', '[']).and_then(|it| it.split_once(['】', ']']));
    let untitled = titled.map(|(inside, after)| if after.is_empty() { inside } else { after });
    let mut names = Vec::from_iter(
        [untitled.unwrap_or(name), shown]
            .into_iter()
            .chain(with_id.map(|it| it.1))
            .map(|it| it.trim().to_owned()),
    );
    names.retain(|it| !it.is_empty());
    names.dedup();
    names
}
