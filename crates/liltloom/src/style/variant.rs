//! One habit is one rule, which may read differently in each kind of text where it holds.

use std::cmp::Ordering;

use liltloom_voice::{Claim, Counter};

use super::{Basis, StoredRule, Variant};
use crate::{Category, Register, SourceClass, Wording};

/// A rule, as it reads in one kind of text.
#[derive(Clone, Copy)]
pub(crate) struct Applied<'a> {
    pub(crate) id: &'a str,
    pub(crate) rule: &'a StoredRule,
    variant: Option<&'a Variant>,
}

impl<'a> Applied<'a> {
    /// With no variant, it reads as it is listed.
    pub(crate) fn new(id: &'a str, rule: &'a StoredRule, variant: Option<&'a Variant>) -> Self {
        Self { id, rule, variant }
    }

    pub(crate) fn statement(self) -> &'a str {
        self.variant.map_or(&self.rule.statement, |it| &it.statement)
    }

    pub(crate) fn category(self) -> Category {
        self.variant.map_or(self.rule.category, |it| it.category)
    }

    pub(crate) fn confidence(self) -> f64 {
        self.variant.map_or(self.rule.confidence, |it| it.confidence)
    }

    pub(crate) fn basis(self) -> Option<&'a Basis> {
        self.variant.map_or(&self.rule.basis, |it| &it.basis).as_ref()
    }

    /// The order of a packet: locked, the user's own, revision feedback, strong, weak.
    pub(crate) fn by_weight(a: Self, b: Self) -> Ordering {
        let class = |it: Self| (!it.rule.locked, it.variant.map_or(it.rule.source, |it| it.source));
        let telling = |it: Self| it.basis().map_or(it.confidence(), |basis| basis.salience);
        let written = |it: Self| if it.rule.is_observed() { 0 } else { it.rule.first_seen };
        (class(a).cmp(&class(b)))
            .then(telling(b).total_cmp(&telling(a)))
            .then_with(|| (written(a), a.statement(), a.id).cmp(&(written(b), b.statement(), b.id)))
    }
}

impl Basis {
    pub(crate) fn claims(&self) -> Vec<Claim> {
        let claim = |&(counter, per_million)| Claim { counter: Counter(counter), per_million };
        self.claims.iter().map(claim).collect()
    }
}

impl StoredRule {
    pub(crate) fn variant(&self, register: Option<Register>) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.register == register)
    }

    /// The rule with these variants, of which the most general leads.
    pub(crate) fn with_variants(self, mut variants: Vec<Variant>) -> Self {
        variants.sort_by_key(|variant| (variant.register.is_none(), variant.register));
        let Some(lead) = variants.first().cloned() else { return Self { variants, ..self } };
        Self { variants, ..self.reading_as(&lead) }
    }

    /// The rule as one kind of text has it.
    pub(crate) fn reading_as(&self, variant: &Variant) -> Self {
        let Variant { register, category, statement, source, confidence, evidence, basis } =
            variant.clone();
        // The original's schema knows no prompts.
        let register = register.filter(|&it| it != Register::Prompt).unwrap_or_default();
        Self { register, category, statement, source, confidence, evidence, basis, ..self.clone() }
    }

    /// The rule in the user's words. It holds where the habit did, and in the overall packet.
    pub(crate) fn reworded(&self, statement: String) -> Self {
        // The new wording may ask for the very thing that the old one avoided.
        let category = if self.category == Category::Avoidance {
            Category::ExplicitRule
        } else {
            self.category
        };
        let (source, confidence, evidence) = (SourceClass::UserExplicit, 1.0, self.evidence);
        let own = Variant {
            register: Some(Register::Default),
            category,
            statement,
            source,
            confidence,
            evidence,
            basis: None,
        };
        let rule =
            Self { register: self.register, locked: true, touched: true, ..self.reading_as(&own) };
        if self.variants.is_empty() {
            return rule;
        }
        let others = self.variants.iter().filter(|variant| variant.register != own.register);
        let others = others.map(|variant| Variant { register: variant.register, ..own.clone() });
        rule.with_variants(others.chain([own.clone()]).collect())
    }

    /// Its wordings, each with the kinds of text where it holds. The first is the rule's own.
    pub(crate) fn wordings(&self) -> Vec<Wording> {
        let mut wordings = vec![Wording {
            statement: self.statement.clone(),
            registers: Vec::new(),
            carries_over: false,
        }];
        if self.variants.is_empty() {
            wordings[0].registers.push(self.register);
        }
        for Variant { register, statement, .. } in &self.variants {
            let at =
                wordings.iter().position(|it| it.statement == *statement).unwrap_or_else(|| {
                    wordings.push(Wording {
                        statement: statement.clone(),
                        registers: Vec::new(),
                        carries_over: false,
                    });
                    wordings.len() - 1
                });
            wordings[at].registers.extend(register);
            wordings[at].carries_over |= register.is_none();
        }
        wordings
    }
}
