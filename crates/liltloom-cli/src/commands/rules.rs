//! Listing, explaining and changing rules.

use std::collections::BTreeMap;
use std::path::Path;

use liltloom::ops::{
    AddRule, DeleteRule, EditRule, ExplainRule, ListContradicted, ListDeletedRules, ListRows,
    ListRules, ReadStatus, RestoreRule, SetRuleState,
};
use liltloom::{Dismissal, Explanation, RuleQuery, RuleRow, Wording, short_id};
use liltloom::{Register, Result, Rule, SourceClass, Status};

use liltloom_text::intent::is_party;

use super::Session;
use crate::args::List;
use crate::locale::{several, t};
use crate::table::{Cell, table};
use crate::terminal::{ACCENT, BOLD, DIM, WARNING, inert, paint};
use crate::{files, words};

impl Session<'_> {
    pub(super) fn list(self, arguments: List) -> Result<()> {
        if arguments.deleted {
            let mut dismissals = self.store.run(ListDeletedRules::new())?;
            dismissals.retain(|dismissal| {
                arguments.register.is_none_or(|register| register == dismissal.register)
            });
            return self.terminal.show(&dismissals, |dismissals| deleted(dismissals));
        }
        let mut query = RuleQuery::new();
        (query.register, query.text, query.status) =
            (arguments.register, arguments.search, arguments.status);
        query.workspace = arguments.workspace.as_deref().map(files::absolute).transpose()?;
        query.as_voice = arguments.voice.as_voice;
        let is_filtered = query.register.is_some()
            || query.as_voice.is_some()
            || query.text.is_some()
            || query.status.is_some()
            || query.workspace.is_some();
        if self.terminal.json {
            return self.show(ListRules::new().query(query), |_| String::new());
        }
        let rules = self.store.run(ListRows::new().query(query).all(arguments.all))?;
        let contradicted = self.store.run(ListContradicted::new())?;
        let mut groups: BTreeMap<_, Vec<&RuleRow>> = BTreeMap::new();
        for row @ RuleRow { rule, .. } in rules.iter().filter(|it| !it.is_alias) {
            let place = (scope(rule), rule.feature_key.starts_with("en:"));
            groups.entry(place).or_default().push(row);
        }
        let mut text = String::new();
        for ((scope, is_english), rules) in &groups {
            let heading =
                scope.clone().into_iter().chain(is_english.then(|| say!("英文", "English")));
            let heading = Vec::from_iter(heading).join(t("，", ", "));
            if !heading.is_empty() {
                text += &format!("{}\n", paint(BOLD, &heading));
            }
            text +=
                &table(rules.iter().flat_map(|it| {
                    rows(&it.rule, &it.wordings, contradicted.contains(&it.rule.id))
                }));
        }
        if rules.is_empty() {
            text += t("没有规则。", "There are no rules. ");
        }
        if !is_filtered {
            text.extend(
                words::what_would_help(&self.store.run(ReadStatus::new())?)
                    .map(|it| paint(DIM, &it)),
            );
        }
        self.terminal.show(&(), |()| text)
    }

    pub(super) fn why(self, id: String, register: Option<Register>) -> Result<()> {
        let mut request = ExplainRule::new(id);
        request.register = register;
        self.show(request, |why @ Explanation { rule, wordings, evidence, contradicted, .. }| {
            let (revision, since, confidence) =
                (rule.revision, words::date(rule.first_seen_at), rule.confidence);
            let facts = say!(
                "置信度 {confidence:.2}，第 {revision} 版，始于 {since}",
                "confidence {confidence:.2}, revision {revision}, since {since}"
            );
            let (own, others): (Vec<&Wording>, Vec<&Wording>) =
                wordings.iter().partition(|it| it.statement == rule.statement);
            let about = own.iter().map(|it| place(rule, it)).chain([marks(rule), facts]);
            let about = Vec::from_iter(about).join(t("；", "; "));
            let mut text = format!(
                "{}  {}\n{}\n",
                paint(ACCENT, &short_id(&rule.id)),
                paint(BOLD, &rule.statement),
                paint(DIM, &about)
            );
            if evidence.is_empty() {
                text += t("没有与它相关的计数。\n", "Nothing that is counted bears on it.\n");
            } else {
                text += &(grounds(why) + &words::measures(evidence));
            }
            text += &table(
                others
                    .iter()
                    .map(|it| [Cell::text(place(rule, it)).dim(), Cell::text(&it.statement)]),
            );
            if *contradicted {
                text += &paint(
                    WARNING,
                    t(
                        "你现在的写法与这条规则不符。它不会被自动改动。",
                        "Your writing contradicts this rule. Learning will not change it.",
                    ),
                );
            }
            text
        })
    }

    pub(super) fn add(
        self,
        words: &[String],
        workspace: Option<&Path>,
        voice: Option<String>,
    ) -> Result<()> {
        let register: Option<Register> =
            words.first().filter(|_| words.len() > 1).and_then(|first| first.parse().ok());
        if let [first, rest] = words
            && register.is_none()
            && voice.is_none()
            && may_name_a_voice(first, rest)
        {
            let [first, rest] = [first, rest].map(|it| inert(it));
            return Err(
                refusal!(InvalidRequest, "{first} 是一个声音的名字，还是规则的开头？", "is {first} the name of a voice, or the start of the rule?";
                "只用于它：add --as {first} \"{rest}\"；用于所有文字：add \"{first}{rest}\"",
                "For it alone: add --as {first} \"{rest}\". For all writing: add \"{first} {rest}\""),
            );
        }
        let mut add = AddRule::new(words[usize::from(register.is_some())..].join(" "));
        add.as_voice = voice;
        (add.register, add.workspace) = (register, workspace.map(files::absolute).transpose()?);
        self.show_rule(&self.store.run(add)?)
    }

    pub(super) fn edit(self, id: String, words: &[String]) -> Result<()> {
        self.show_rule(&self.store.run(EditRule::new(id, words.join(" ")))?)
    }

    pub(super) fn set_state(self, request: SetRuleState) -> Result<()> {
        self.show_rule(&self.store.run(request)?)
    }

    pub(super) fn restore(self, id: String) -> Result<()> {
        match self.store.run(RestoreRule::new(id))? {
            Some(rule) => self.show_rule(&rule),
            None => self.terminal.show(&(), |()| say!("已恢复。目前的证据里看不到这个习惯；再出现时，规则就会回来。", "Restored. The evidence doesn't show the habit now; when it does, the rule will return.")),
        }
    }

    pub(super) fn delete(self, id: String) -> Result<()> {
        let dismissals = || self.store.run(ListDeletedRules::new()).map(|deleted| deleted.len());
        let (before, deleted, after) =
            (dismissals()?, self.store.run(DeleteRule::new(id))?, dismissals()?);
        self.terminal.show(&deleted, |_| match after > before {
            true => say!(
                "已删除。这个习惯不会再被学回来，除非你恢复它（liltloom list --deleted）。",
                "Erased. The habit stays out unless you restore it (liltloom list --deleted)."
            ),
            false => say!("已删除。", "Erased."),
        })
    }

    fn show_rule(self, rule: &Rule) -> Result<()> {
        let wordings = match self.terminal.json {
            true => Vec::new(),
            false => self.store.run(ExplainRule::new(&rule.id))?.wordings,
        };
        self.terminal.show(rule, |rule| table(rows(rule, &wordings, false)))
    }
}

/// One word before a whole phrase, as in `add 老板 "先说结论"`.
fn may_name_a_voice(first: &str, rest: &str) -> bool {
    !first.contains(' ') && (rest.contains(' ') || !rest.is_ascii() || is_party(first))
}

fn scope(rule: &Rule) -> Option<String> {
    let voice = rule.profile_scope.voice().map(inert).map(|it| say!("声音 {it}", "voice {it}"));
    voice.or_else(|| rule.profile_scope.workspace().map(inert))
}

/// The writing that a rule's figures rest on.
fn grounds(why: &Explanation) -> String {
    let (kind, messages) =
        (words::register(why.register), several(why.messages, "条消息", "message"));
    let documents = match why.documents {
        documents if documents < why.messages => {
            say!("，来自 {documents} 篇（或天）", " in {documents} documents or days")
        }
        _ => String::new(),
    };
    let since = why.since.map(|day| say!("，{day} 以来", ", since {day}")).unwrap_or_default();
    let unused = match why.all_messages.saturating_sub(why.messages) {
        0 => String::new(),
        more => say!(
            "另有 {more} 条较早或像是模型写的，只用来核对「从不」。",
            " {more} more are older or read like a model's, and count only against “never”."
        ),
    };
    say!(
        "依据（{kind}）：{messages}{documents}{since}。{unused}\n",
        "From {messages}{documents}{since} ({kind}).{unused}\n"
    )
}

/// The kinds of text where a wording holds.
fn place(rule: &Rule, wording: &Wording) -> String {
    let is_everywhere = rule.source_class < SourceClass::StrongObservation
        && wording.registers == [Register::Default];
    let has_kind =
        wording.registers.iter().any(|it| !matches!(it, Register::Default | Register::Prompt));
    let kinds = wording.registers.iter().filter(|&&it| it != Register::Default || !has_kind);
    let kinds = kinds
        .map(|&it| if is_everywhere { t("所有文字", "everywhere") } else { words::register(it) });
    let kinds =
        words::list(kinds.chain(wording.carries_over.then(|| t("其他文字", "other kinds"))));
    scope(rule).map_or(kinds.clone(), |scope| format!("{kinds} @ {scope}"))
}

fn marks(rule: &Rule) -> String {
    let source = match rule.source_class {
        SourceClass::UserExplicit => t("你定的", "yours"),
        SourceClass::UserRevision => t("改稿", "edits"),
        SourceClass::StrongObservation => t("强", "strong"),
        _ => t("弱", "weak"),
    };
    let status = match rule.status {
        Status::Suppressed => Some(t("已停用", "suppressed")),
        Status::Review => Some(t("待确认", "review")),
        _ => None,
    };
    [Some(source), rule.locked.then(|| t("锁定", "locked")), status]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

/// One row for the rule, and a line below it for each kind of text in which it reads otherwise.
fn rows(rule: &Rule, wordings: &[Wording], is_contradicted: bool) -> Vec<[Cell; 4]> {
    let warning = if is_contradicted {
        t("（与你现在的写法不符）", " (your writing contradicts this)")
    } else {
        ""
    };
    let statement = Cell::text(format!("{}{warning}", rule.statement));
    let statement = match rule.status {
        _ if is_contradicted => statement.styled(WARNING),
        Status::Active => statement,
        _ => statement.dim(),
    };
    let kinds = |wording: &Wording| Cell::text(place(rule, wording)).dim();
    let id = Cell::text(short_id(&rule.id)).styled(ACCENT);
    let first = [
        id,
        Cell::text(marks(rule)).dim(),
        wordings.first().map_or(Cell::text(""), kinds),
        statement,
    ];
    let other =
        |it: &Wording| [Cell::text(""), Cell::text(""), kinds(it), Cell::text(&it.statement).dim()];
    std::iter::once(first).chain(wordings.iter().skip(1).map(other)).collect()
}

fn deleted(dismissals: &[Dismissal]) -> String {
    if dismissals.is_empty() {
        return say!("没有删除过学到的规则。", "No learned rule has been deleted.");
    }
    let rows = dismissals.iter().map(|dismissal| {
        let id = Cell::text(short_id(&dismissal.id)).styled(ACCENT);
        [
            id,
            Cell::text(words::date(dismissal.deleted_at)).dim(),
            Cell::text(words::register(dismissal.register)),
            Cell::text(dismissal.subject.as_deref().unwrap_or_default()),
        ]
    });
    table(rows)
        + &paint(
            DIM,
            t(
                "措辞已抹去，只留下习惯的名字。恢复：liltloom restore 编号",
                "Their wording is erased; only the habit's name is kept. To bring one back: liltloom restore ID",
            ),
        )
}
