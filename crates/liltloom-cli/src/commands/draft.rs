//! `check` and `revise`.

use std::process::ExitCode;

use liltloom::ops::{CheckDraft, Revise};
use liltloom::{Checked, Finding, FindingKind, Result};
use liltloom::{Revised, short_id};
use unicode_width::UnicodeWidthStr;

use super::Session;
use crate::args::{self, Check};
use crate::locale::{self, t};
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, BOLD, DIM, WARNING, inert, paint};
use crate::{files, words};

/// The characters shown on each side of a finding.
const CONTEXT: usize = 16;
/// The other places that are named for one fault.
const MOST_LINES: usize = 10;

impl Session<'_> {
    pub(super) fn check(self, arguments: &Check) -> Result<ExitCode> {
        let (text, is_as_saved) = files::read_draft(&arguments.file, arguments.decoding)?;
        if arguments.write && (!is_as_saved || files::is_standard_stream(&arguments.file)) {
            return Err(
                refusal!(InvalidRequest, "--write 只能改文本和 Markdown 文件", "--write changes only text and Markdown files";
                "去掉 --write，改好的文字会打印出来", "Leave out --write to have the text printed"),
            );
        }
        let mut request = CheckDraft::new(&text);
        (request.register, request.voice) = (arguments.register, arguments.voice.clone());
        request.workspace = arguments.workspace.as_deref().map(files::absolute).transpose()?;
        request.as_voice.clone_from(&arguments.named.as_voice);
        let checked = self.store.run(request.fix(arguments.fix))?;
        if let Some(fixed) = &checked.fixed {
            return self.fixed(arguments, &checked, fixed).map(|()| ExitCode::SUCCESS);
        }
        self.terminal.show(&checked, |checked| {
            let name = match files::is_standard_stream(&arguments.file) {
                true => String::new(),
                false => format!("{}:", arguments.file.display()),
            };
            let draft: Vec<char> = text.chars().collect();
            let distinct = checked.findings.iter().filter(|it| !it.repeats);
            let findings = distinct.map(|found| finding(found, &checked.findings, &draft, &name));
            findings.collect::<String>() + &scores(checked, arguments.voice.as_deref())
        })?;
        match arguments.min_voice {
            Some(least) if checked.voice.is_none_or(|voice| voice < least) => {
                self.terminal.remark(&match checked.voice {
                    Some(_) => say!(
                        "没有达到 --min-voice {least}。",
                        "It does not reach --min-voice {least}."
                    ),
                    None => say!(
                        "没有分数，--min-voice 算作不通过。",
                        "With no score, --min-voice fails."
                    ),
                });
                Ok(ExitCode::FAILURE)
            }
            _ => Ok(ExitCode::SUCCESS),
        }
    }

    fn fixed(self, arguments: &Check, checked: &Checked, fixed: &str) -> Result<()> {
        let fixes = checked.fixes;
        if arguments.write && fixes > 0 {
            files::rewrite(&arguments.file, arguments.decoding, fixed)?;
        }
        if self.terminal.json {
            return self.terminal.show(checked, |_| String::new());
        } else if !arguments.write {
            self.terminal.print_exactly(fixed.strip_suffix('\n').unwrap_or(fixed))?;
        }
        self.terminal.remark(&match arguments.write || fixes == 0 {
            true => say!("改了 {fixes} 处。", "Fixes made: {fixes}."),
            false => say!(
                "上面的文字改了 {fixes} 处，文件没有动；加 --write 写回文件。",
                "Fixes made above: {fixes}. The file is unchanged; --write changes it."
            ),
        });
        Ok(())
    }

    pub(super) fn revise(self, arguments: &args::Revise) -> Result<()> {
        let (before, _) = files::read_draft(&arguments.before, arguments.decoding)?;
        let (after, _) = files::read_draft(&arguments.after, arguments.decoding)?;
        self.terminal.show(&self.store.run(Revise::new(before, after))?, revised)
    }
}

/// Its place and message, then the line with the place underlined.
fn finding(found: &Finding, all: &[Finding], draft: &[char], name: &str) -> String {
    let line_of = |at: usize| 1 + draft[..at].iter().filter(|&&c| c == '\n').count();
    let others = all
        .iter()
        .filter(|it| it.repeats && (&it.rule, &it.message) == (&found.rule, &found.message));
    let line = line_of(found.start);
    let lines = others.take(MOST_LINES).map(|it| line_of(it.start)).filter(|it| *it != line);
    let mut lines = Vec::from_iter(lines.map(|it| it.to_string()));
    lines.dedup();
    let elsewhere = match words::list(lines.iter().map(String::as_str)) {
        _ if lines.is_empty() => String::new(),
        lines => say!(" 另见第 {lines} 行", " Also in line {lines}"),
    };
    let (before, rest) = draft.split_at(found.start);
    let before = before.rsplit(|&c| c == '\n').next().unwrap_or_default();
    let rest = rest.split(|&c| c == '\n').next().unwrap_or_default();
    let (marked, after) = rest.split_at((found.end - found.start).min(rest.len()).min(2 * CONTEXT));
    let [shown_before, marked, after] = [
        &before[before.len().saturating_sub(CONTEXT)..],
        marked,
        &after[..after.len().min(CONTEXT)],
    ]
    .map(|part| inert(&String::from_iter(part)).replace('\t', " "));
    let rule =
        if found.kind == FindingKind::Cliche { found.rule.clone() } else { short_id(&found.rule) };
    format!(
        "{} {} {}\n    {shown_before}{}{after}\n    {}{}\n",
        paint(BOLD, &format!("{name}{line}:{}", before.len() + 1)),
        inert(&found.message),
        paint(DIM, &format!("[{rule}]{elsewhere}")),
        paint(WARNING, &marked),
        " ".repeat(shown_before.width()),
        paint(WARNING, &"^".repeat(marked.width().max(1))),
    )
}

fn scores(checked: &Checked, pack: Option<&str>) -> String {
    let (count, register) = (checked.findings.len(), words::register(checked.register));
    let findings = match checked.fixes {
        0 => say!("{count} 处可改。", "Findings: {count}."),
        _ => say!(
            "{count} 处可改；空格和标点可以用 --fix 改好。",
            "Findings: {count}. --fix mends the spacing and the marks."
        ),
    };
    if !checked.reliable {
        let why = t(
            "草稿太短（或不是中英文），无法判断像不像你。",
            "The draft is too short to judge, or in neither Chinese nor English.",
        );
        return format!("{findings} {why}");
    }
    let (voice, note) = match (checked.voice, pack) {
        (Some(voice), Some(pack)) => (
            format!("{voice:.2}"),
            say!(
                "对照语气包 {pack}；高于 0.5 就是更像",
                "against the pack {pack}; 0.5 is even odds"
            ),
        ),
        (Some(voice), None) => (
            format!("{voice:.2}"),
            say!(
                "对照你的{register}文字；高于 0.5 就是更像",
                "against your {register} writing; 0.5 is even odds"
            ),
        ),
        (None, _) => (
            "-".to_owned(),
            match &checked.hint {
                Some(hint) => {
                    say!("没有可比的文字。{hint}", "there is nothing to compare it with. {hint}")
                }
                None => {
                    say!("语气包太小，或语言不同", "the pack is too small, or in another language")
                }
            },
        ),
    };
    let machine = format!("{:.2}", checked.machine);
    let rows = [
        (
            if pack.is_some() { t("像它", "Its voice") } else { t("像你", "Your voice") },
            voice,
            note,
        ),
        (
            t("AI 腔", "Machine tone"),
            machine,
            say!("真人很少超过 0.5", "people seldom score over 0.5"),
        ),
    ];
    let row = |(name, score, note)| {
        [Cell::text(name), Cell::number(score).styled(ACCENT), Cell::text(note).dim()]
    };
    let why =
        checked.hint.as_deref().filter(|_| checked.voice.is_some()).map(inert).unwrap_or_default();
    format!("{findings}\n{}{why}", table(rows.map(row)))
}

fn revised(revised: &Revised) -> String {
    let rows = revised.changes.iter().map(|change| {
        let id = change.rule.as_deref().map(short_id).unwrap_or_default();
        let times = Cell::number(format!("×{}", change.times)).dim();
        [Cell::text(id).styled(ACCENT), times, Cell::text(&change.statement)]
    });
    let remark = match revised.skipped.map(|reason| reason.label(locale::current())) {
        Some(reason) => say!("这次没有计入：{reason}。", "This edit was not counted: {reason}."),
        None if revised.changes.is_empty() => {
            say!("这次修改里没有看到风格上的变化。", "This edit shows no change of style.")
        }
        None => say!(
            "同样的改动在几份草稿里出现后，会成为规则并显示编号。两份文字都没有保存。",
            "A change that recurs becomes a rule, shown with its id. Neither text was stored."
        ),
    };
    table(rows) + &paint(DIM, &remark)
}
