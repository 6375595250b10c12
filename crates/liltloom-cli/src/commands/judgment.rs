//! `judgment`.

use liltloom::ops::{
    AddJudgment, ConfirmJudgment, DeleteJudgment, ListJudgments, ListWishes, ReadJudgments,
    ResolveJudgment, RunBacktest, RunForge, ScanNotes, SetIdentity,
};
use liltloom::{
    CategoryRecord, Caught, Feature, Forge, Identity, Judgment, JudgmentSource, JudgmentStatus,
    Standing, Wish,
};
use liltloom::{Result, Status};

use super::Session;
use crate::args::judgment::Verb;
use crate::locale::t;
use crate::terminal::{BOLD, DIM, inert, paint};
use crate::{reading, words};

impl Session<'_> {
    pub(super) fn judgment(self, verb: Verb) -> Result<()> {
        let one = |judgment: &Judgment| listed([judgment]);
        match verb {
            Verb::Switch(switch) => self.switch(Feature::Judgment, switch),
            Verb::Status => self.show(ReadJudgments::new(), status),
            Verb::Identity { role: None, goal, constraint } if goal.is_empty() && constraint.is_empty() => {
                self.terminal.show(&self.store.run(ReadJudgments::new())?.identity, identity)
            }
            Verb::Identity { role, goal, constraint } => {
                let (mut request, given) = (SetIdentity::new(), |list: Vec<String>| Some(list).filter(|it| !it.is_empty()));
                (request.role, request.goals, request.constraints) = (role, given(goal), given(constraint));
                self.show(request, identity)
            }
            Verb::Add { quote, basis, expect, filing } => {
                let mut add = AddJudgment::new(quote.join(" "));
                (add.basis, add.expectation, add.category, add.outcome_due) = (basis, expect, filing.category, filing.due);
                self.show(add, one)
            }
            Verb::List { standing, limit } => {
                let mut list = ListJudgments::new().limit(limit);
                list.standing = standing;
                self.show(list, |all| listed(all))
            }
            Verb::Due => self.show(ListJudgments::new().standing(Standing::Due), |due| match due.is_empty() {
                true => say!("没有到期的判断。", "No judgment is due."),
                false => listed(due) + &paint(DIM, t("记下结果：liltloom judgment resolve 编号 hit|miss|partial 实际情况", "Record an outcome: liltloom judgment resolve ID hit|miss|partial WHAT_HAPPENED")),
            }),
            Verb::Confirm { judgment, filing } => {
                let mut confirm = ConfirmJudgment::new(judgment.id);
                (confirm.category, confirm.outcome_due) = (filing.category, filing.due);
                self.show(confirm, one)
            }
            Verb::Resolve { judgment, verdict, actual, why } => {
                let mut resolve = ResolveJudgment::new(judgment.id, verdict, actual.join(" "));
                resolve.why = why;
                self.show(resolve, one)
            }
            Verb::Forget(judgment) => self.show(DeleteJudgment::new(judgment.id), |_| say!("已抹去。", "It is erased.")),
            Verb::Wishes => self.show(ListWishes::new(), |all| words::items(all.iter().map(wish), t("还没有。", "There are none yet."))),
            Verb::Scan { file, decoding } => {
                self.show(ScanNotes::new(reading::notes(&file, decoding)?), |Caught { judgments, wishes, .. }| {
                    say!("找到 {judgments} 个判断、{wishes} 条偏好，待你确认：judgment list candidate，judgment wishes", "Judgments: {judgments}. Wishes: {wishes}. They await your yes: judgment list candidate, judgment wishes")
                })
            }
            Verb::Forge { reword } => self.show(RunForge::new().reword(reword), forge),
            Verb::Backtest => self.show(RunBacktest::new(), |backtest| backtest.message.clone()),
            Verb::Allow { option, consent } => self.turn_on(option, &consent),
            Verb::Deny { option } => self.turn_off(option, false),
            Verb::Persona { form, copy } => self.persona(form, copy),
            Verb::Install { link, form } => self.link_persona(&link, Some(form)),
            Verb::Uninstall(link) => self.link_persona(&link, None),
        }
    }
}

fn listed<'a>(judgments: impl IntoIterator<Item = &'a Judgment>) -> String {
    let row = |it: &'a Judgment| {
        let due = words::date(it.outcome_due);
        let marks = [
            (!it.confirmed, t("待确认", "candidate")),
            (it.source == JudgmentSource::File, t("来自文件", "from a file")),
            (it.held_out, t("留出", "held out")),
        ];
        let marks = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1.to_owned());
        let about = [
            it.verdict.map_or(say!("{due} 到期", "due {due}"), |verdict| verdict.to_string()),
            category_name(&it.category).to_owned(),
        ];
        let outcome = it.outcomes.last().map(|last| {
            format!(
                " → {}{}",
                last.actual,
                last.why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default()
            )
        });
        (
            &it.id,
            format!("{}{}", it.quote, outcome.unwrap_or_default()),
            Vec::from_iter(about.into_iter().chain(marks)).join(" · "),
        )
    };
    words::items(
        judgments.into_iter().map(row),
        t("没有这样的判断。", "There is no such judgment."),
    )
}

fn wish(wish: &Wish) -> (&String, String, String) {
    let standing = match wish.status {
        _ if wish.deprecated => t("已过时", "deprecated"),
        Status::Review => t("待确认（liltloom restore）", "in review (liltloom restore)"),
        Status::Suppressed => t("已停用", "suppressed"),
        _ if wish.not_followed => t("必须，却一直没做到", "a must, and not being followed"),
        _ if wish.must => t("必须", "a must"),
        _ => t("生效", "active"),
    };
    (&wish.id, wish.statement.clone(), format!("×{} · {standing}", wish.times))
}

fn identity(identity: &Identity) -> String {
    words::facts([
        (t("身份", "Role"), words::list(&identity.role)),
        (t("目标", "Goals"), words::list(&identity.goals)),
        (t("约束", "Constraints"), words::list(&identity.constraints)),
    ])
}

fn status(status: &JudgmentStatus) -> String {
    let JudgmentStatus { open, due, candidates, resolved, .. } = status;
    let suggestion = if status.forge_suggested {
        t(
            "该重新算一算了：liltloom judgment forge",
            "Time for a new forge: liltloom judgment forge",
        )
    } else {
        ""
    };
    words::facts([
        (t("判断", "Judgment"), words::on_off(status.on).to_owned()),
        (t("身份", "Role"), words::list(&status.identity.role)),
        (
            t("未见分晓", "Open"),
            say!(
                "{open} 个：到期 {due}，待确认 {candidates}",
                "{open}: {due} due, {candidates} to confirm"
            ),
        ),
        (t("已有结果", "Resolved"), resolved.to_string()),
        (t("回测", "Backtests"), words::on_off(status.backtest_allowed).to_owned()),
        ("PERSONA_CONTEXT.md", words::list(status.persona_file.map(|mode| mode.to_string()))),
    ]) + suggestion
}

fn category_name(category: &str) -> &str {
    match category {
        "unclassified" => t("未分类", "no category"),
        "technical" => t("技术", "technical"),
        "product" => t("产品", "product"),
        "market" => t("市场", "market"),
        "schedule" => t("排期", "schedule"),
        "people" => t("人事", "people"),
        "career" => t("职业", "career"),
        "life" => t("生活", "life"),
        own => own,
    }
}

fn forge(forge: &Forge) -> String {
    let category = |record: &CategoryRecord| {
        let (mut name, resolved) = (paint(BOLD, category_name(&record.category)), record.resolved);
        if let held @ 1.. = record.held_out {
            name += &say!("（另有 {held} 个留作回测）", " (and {held} held out for the backtest)");
        }
        let Some((rate, [low, high])) = record.hit_rate.zip(record.interval) else {
            return say!(
                "{name}：{resolved} 个结果，满 20 个才下结论\n",
                "{name}: {resolved} resolved, and nothing is claimed under 20\n"
            );
        };
        let [rate, low, high] = [rate, low, high].map(|share| (share * 100.0).round());
        let blind = if record.blind_spot { t("，是盲区", ", a blind spot") } else { "" };
        let reasons = record.reasons.iter().map(|it| {
            format!("  ×{} {}\n", it.times, inert(it.wording.as_ref().unwrap_or(&it.text)))
        });
        let shift = record.basis_shift.iter().map(|[from, to]| {
            inert(&format!("  {}{} → {}\n", t("依据：", "basis: "), from.text, to.text))
        });
        say!(
            "{name}：{resolved} 个结果，命中 {rate}%（{low}–{high}%）{blind}\n",
            "{name}: {rate}% right of {resolved} ({low}–{high}%){blind}\n"
        ) + &String::from_iter(reasons.chain(shift))
    };
    let remark = match forge.categories.is_empty() {
        true => t("还没有判断有结果。", "No judgment has an outcome yet."),
        false if forge.adopted => t(
            "每第十个判断留作回测，不计在内。",
            "Every tenth judgment is held out for the backtest, and is not counted.",
        ),
        false => t(
            "画像里还没有这些新结果：运行 liltloom judgment backtest。",
            "The persona does not hold all of this until liltloom judgment backtest adopts it.",
        ),
    };
    forge.categories.iter().map(category).collect::<String>() + &paint(DIM, remark)
}
