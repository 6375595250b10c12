//! Telling a chat log from prose by its structure, and finding the lines that open its messages.

use std::collections::{HashMap, HashSet};

use liltloom_text::span::is_speaker;
use liltloom_text::stamp::{Stamped, name_and_text};

use super::roles;

const LINES_JUDGED: usize = 2000;
/// How many lines a banner or a title may take.
const MOST_PREAMBLE: usize = 15;
const MOST_NAME_BYTES: usize = 160;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Form {
    /// `NAME: TEXT`, with no time.
    Named,
    /// The name on one line and the time on the next: qq-chat-exporter, and what WeChat copies.
    TimeUnderName,
    /// `NAME TIME` above the text: chatlog, WeChat's own mail, 飞书 and Discord.
    NameThenTime,
    /// `TIME NAME` above the text: WeChatMsg and QQ's 消息管理器.
    TimeThenName,
    /// `NAME (TIME): TEXT`: WechatExporter.
    NameTimeText,
    /// `[TIME] NAME: TEXT`: WhatsApp and IRC, and LINE with tabs.
    TimeNameText,
    /// User and Assistant headings.
    Roles,
}

/// A message's text may hold a time too, so a line must have all that the file's own headers have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::read) struct Layout {
    pub(super) form: Form,
    has_date: bool,
    has_wide_gap: bool,
    /// How many `#` and `*` set off a role.
    role_marks: usize,
    /// Of dates that end with the year, where some show which comes first.
    pub(super) is_day_first: Option<bool>,
}

pub(super) struct Opening<'a> {
    /// Empty for a line of the system's.
    pub(super) name: &'a str,
    pub(super) stamp: &'a str,
    pub(super) text: &'a str,
    pub(super) is_user: Option<bool>,
}

impl Layout {
    /// `None` for prose, even where it quotes a chat.
    pub(in crate::read) fn of(head: &str) -> Option<Self> {
        let all = Vec::from_iter(
            head.split(['\n', '\r']).map(cleaned).filter(|it| !it.is_empty()).take(LINES_JUDGED),
        );
        let mut is_fenced = false;
        let lines = Vec::from_iter(all.into_iter().filter(|line| {
            is_fenced ^= line.starts_with("```");
            !is_fenced
        }));
        Self::of_roles(&lines)
            .or_else(|| Self::of_times(&lines))
            .or_else(|| Self::plain(Form::Named).fitting(&lines))
    }

    fn plain(form: Form) -> Self {
        Self { form, has_date: false, has_wide_gap: false, role_marks: 0, is_day_first: None }
    }

    fn of_roles(lines: &[&str]) -> Option<Self> {
        let (_, marks, _) =
            lines.iter().take(MOST_PREAMBLE).filter_map(|it| roles::heading(it)).find(|it| it.0)?;
        let layout = Self { role_marks: marks.len(), ..Self::plain(Form::Roles) };
        let is_brief = |it: &&&str| it.len() < 150 || it.starts_with(['>', '_', '*']);
        let mut opening = lines.iter().take_while(|it| layout.opening(it, "").is_none());
        let turns = Vec::from_iter(lines.iter().filter_map(|it| layout.opening(it, "")?.is_user));
        // An essay may have one section for users, one for assistants and one for anything else.
        let is_section = |it: &&str| {
            marks.contains('#') && it.starts_with(marks) && roles::heading(it).is_none()
        };
        let is_essay = turns.len() == 2 && lines.iter().any(is_section);
        (turns.contains(&false) && !is_essay && opening.all(|it| is_brief(&it))).then_some(layout)
    }

    fn of_times(lines: &[&str]) -> Option<Self> {
        let mut found: HashMap<Form, Vec<Stamped>> = HashMap::new();
        for cut in lines.iter().filter_map(|it| Stamped::of(it)) {
            form_of(&cut).into_iter().for_each(|form| found.entry(form).or_default().push(cut));
        }
        let mut forms = Vec::from_iter(found);
        forms.sort_by_key(|(form, cuts)| std::cmp::Reverse((cuts.len(), *form)));
        forms.into_iter().find_map(|(form, cuts)| {
            let mostly = |has: fn(&Stamped) -> bool| {
                cuts.iter().filter(|it| has(it)).count() * 3 > cuts.len() * 2
            };
            let mut dates = cuts.iter().filter_map(|it| year_last(it.stamp));
            let is_day_first = dates
                .find_map(|([first, second, _], _)| (first.max(second) > 12).then_some(first > 12));
            Self {
                is_day_first,
                has_date: mostly(|it| it.has_date),
                has_wide_gap: mostly(has_wide_gap),
                ..Self::plain(form)
            }
            .fitting(lines)
        })
    }

    /// Whether messages in this layout fill the text, from speakers who come back or have ids.
    fn fitting(self, lines: &[&str]) -> Option<Self> {
        let above = std::iter::once("").chain(lines.iter().copied());
        let turns = lines
            .iter()
            .zip(above)
            .enumerate()
            .filter_map(|(at, (line, above))| Some((at, self.opening(line, above)?)));
        let turns = Vec::from_iter(turns.filter(|it| !it.1.name.is_empty()));
        let names = HashSet::<&str>::from_iter(turns.iter().map(|it| it.1.name));
        let (first, count) = (turns.first()?.0, turns.len());
        let is_dense =
            |lines_each: usize| first <= MOST_PREAMBLE && count * lines_each >= lines.len() - first;
        let has_preface = lines[..first].iter().filter(|it| it.len() > 120).count() > 1;
        let is_exact = turns.iter().all(|it| it.1.stamp.matches(':').count() > 1) && self.has_date;
        let is_chat = match self.form {
            Form::Named => {
                let changes = turns.windows(2).filter(|it| it[0].1.name != it[1].1.name).count();
                let spoken: usize = turns.iter().map(|it| lines[it.0].len()).sum();
                let is_a_scene_in_prose =
                    count < 8 && spoken * 2 < lines.iter().map(|it| it.len()).sum();
                is_dense(3) && changes >= 2 && count * 2 >= names.len() * 3 && !is_a_scene_in_prose
            }
            Form::TimeNameText | Form::NameTimeText => {
                let is_timetable = !self.has_date && count > 2 && names.len() == count;
                is_dense(12) && (count > 1 || is_exact) && !is_timetable
            }
            // A diary has a time and a new title for each entry.
            _ => {
                let has_ids = turns.iter().all(|it| it.1.name.ends_with([')', '>']));
                let is_few = count <= 3 && is_exact && lines.iter().all(|it| it.len() < 200);
                count > 1
                    && (is_dense(12) || first < 3)
                    && (names.len() * 5 <= count * 4 || has_ids || is_few)
            }
        };
        (is_chat && !has_preface).then_some(self)
    }

    /// `above` is the last line before it that has text.
    pub(super) fn opening<'a>(self, line: &'a str, above: &'a str) -> Option<Opening<'a>> {
        let by =
            |name: &'a str, stamp, text| Opening { name: name.trim(), stamp, text, is_user: None };
        if self.form == Form::Roles {
            let (is_user, marks, text) = roles::heading(line)?;
            return (marks.len() == self.role_marks)
                .then(|| Opening { is_user: Some(is_user), ..by("", "", text) });
        } else if self.form == Form::Named {
            let (name, text) = name_and_text(line.strip_prefix("**").unwrap_or(line))?;
            return is_speaker(name).then(|| by(name, "", text));
        }
        let cut = Stamped::of(line)
            .filter(|it| it.has_date >= self.has_date && has_wide_gap(it) >= self.has_wide_gap)?;
        let (stamp, rest) = (cut.stamp, cut.rest());
        match (self.form, form_of(&cut)?) {
            (Form::TimeThenName, Form::TimeThenName | Form::TimeNameText) => {
                Some(by(rest, stamp, ""))
            }
            (Form::TimeNameText, Form::TimeThenName) => Some(by("", stamp, rest)),
            // A nickname may be blank.
            (Form::TimeThenName | Form::NameThenTime, Form::TimeUnderName) if self.has_date => {
                Some(by("", stamp, ""))
            }
            (expected, found) if expected != found => None,
            (_, Form::TimeNameText) => {
                let (name, text) = rest
                    .strip_prefix('\t')
                    .map_or_else(|| name_and_text(rest), |it| it.split_once('\t'))?;
                Some(by(name, stamp, text))
            }
            (_, Form::TimeUnderName) => {
                let name = above.trim_end_matches([':', '：']);
                (name.len() < MOST_NAME_BYTES && !name.ends_with(['。', '！', '？']))
                    .then(|| by(name, stamp, ""))
            }
            _ => Some(by(
                cut.name_before()?,
                stamp,
                rest.trim_start_matches([':', '：']).trim_start(),
            )),
        }
    }
}

fn form_of(cut: &Stamped) -> Option<Form> {
    let rest = cut.rest();
    match cut.name_before() {
        None | Some("时间") if rest.trim_matches('*').is_empty() => Some(Form::TimeUnderName),
        // The times of subtitles, or a sentence that begins with one.
        None if rest.contains("-->")
            || !cut.has_date && rest.len() == cut.after.len() && !rest.starts_with('\t') =>
        {
            None
        }
        None if rest.starts_with('\t') || name_and_text(rest).is_some() => Some(Form::TimeNameText),
        None => Some(Form::TimeThenName),
        Some(name)
            if name.ends_with("时间")
                || name.starts_with(['-', '>', '|'])
                || cut.before.trim_end().ends_with([':', '：']) && name.is_ascii() =>
        {
            None
        }
        Some(_) if rest.trim_matches(['*', ':', '：']).is_empty() => Some(Form::NameThenTime),
        Some(_) => rest.starts_with([':', '：']).then_some(Form::NameTimeText),
    }
}

/// The numbers of `8/3/25` or `03.08.2025`, and the time after them.
pub(super) fn year_last(stamp: &str) -> Option<([u32; 3], &str)> {
    let (date, time) = stamp.split_once([' ', ','])?;
    let numbers =
        date.split(['/', '.', '-']).map(|it| it.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let [first, second, year] = numbers.try_into().ok()?;
    (first <= 31).then_some(([first, second, if year < 100 { year + 2000 } else { year }], time))
}

/// WeChat's own mail has two spaces before the time.
fn has_wide_gap(cut: &Stamped) -> bool {
    cut.before.chars().rev().take(2).filter(|c| c.is_whitespace()).count() == 2
}

/// Without the marks of writing direction that WhatsApp puts first.
pub(super) fn cleaned(line: &str) -> &str {
    line.trim_matches(|c: char| {
        c.is_whitespace() && c != '\t' || matches!(c, '\u{200E}' | '\u{FEFF}')
    })
}
