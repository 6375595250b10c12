//! From a request for a packet to its specification.

use crate::control::PacketSpec;
use crate::engine::Profile;
use crate::error::{Result, check_range};
use crate::{
    CompileRequest, Depth, MAX_BUDGET, MAX_DEEP_BUDGET, Preview, Register, Status, ids, voice_scope,
};

/// The kind of text that a scope stands for, where none is named.
pub(crate) fn usual_register(scope: Option<&str>) -> Register {
    match voice_scope::name_in(scope) {
        Some(name) if liltloom_text::intent::is_at_work(name) => Register::Professional,
        Some(name) => {
            liltloom_text::intent::wanted(name).register.map(Into::into).unwrap_or_default()
        }
        None => Register::Default,
    }
}

impl PacketSpec {
    pub(crate) fn new(workspace: Option<String>) -> Self {
        let (purpose, register, depth) = Default::default();
        Self {
            purpose,
            register,
            writing: None,
            workspace,
            depth,
            budget: MAX_BUDGET,
            with_self: false,
            rules: None,
            exemplars: None,
        }
    }

    pub(super) fn checked(profile: &Profile, request: CompileRequest) -> Result<Self> {
        let request = match request.short {
            Some(true) => request.depth(Depth::Basic),
            _ => request,
        };
        let scope = profile.scope(request.as_voice.as_deref(), request.workspace.as_deref())?;
        let is_deep =
            profile.control().choices.gives_excerpts() && request.depth != Some(Depth::Basic);
        let most = if is_deep { MAX_DEEP_BUDGET } else { MAX_BUDGET };
        let budget = request.budget_tokens.unwrap_or(most as i64);
        if !(1..=100_000).contains(&budget) {
            return Err(refusal!(
                TokenBudgetInvalid,
                "预算应在 1 到 100000 token 之间，而不是 {budget}",
                "the budget must be from 1 to 100000 tokens, not {budget}"
            ));
        }
        let spec = Self {
            purpose: request.purpose.unwrap_or_default(),
            register: request.register.unwrap_or_else(|| usual_register(scope.as_deref())),
            writing: request.writing,
            workspace: scope,
            depth: request.depth.unwrap_or(if is_deep { Depth::Deep } else { Depth::Basic }),
            budget: most.min(budget as usize),
            with_self: request.include_self_context.unwrap_or(false),
            rules: request
                .selected_preference_ids
                .map(|ids| selected(profile, &ids))
                .transpose()?,
            exemplars: None,
        };
        if spec.depth == Depth::Deep && !profile.control().choices.deep {
            return Err(refusal!(DeepStyleDisabled, "尚未开启原文片段", "Deep Style is off";
                "运行 `liltloom deep on` 查看说明并开启", "Run `liltloom deep on` to read what it keeps and turn it on"));
        }
        if spec.with_self && !profile.control().choices.self_use {
            return Err(
                refusal!(SelfContextNotAuthorized, "尚未允许风格包使用自述", "the self description is not allowed in packets";
                "运行 `liltloom self-use on` 允许", "Run `liltloom self-use on` to allow it"),
            );
        }
        Ok(spec)
    }

    /// The same, held to what the user has just seen.
    pub(crate) fn pinned_to(self, preview: &Preview, profile: &Profile) -> Self {
        let packet = &preview.packet;
        Self {
            writing: Some(preview.writing),
            with_self: packet.self_context.is_some(),
            rules: Some(packet.selected_preference_ids.clone()),
            exemplars: Some(
                packet
                    .exemplars
                    .iter()
                    .map(|exemplar| profile.style().exemplar_serials[&exemplar.id])
                    .collect(),
            ),
            ..self
        }
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.exemplars.is_some()
    }
}

fn selected(profile: &Profile, wanted: &[String]) -> Result<Vec<String>> {
    check_range("selectedPreferenceIds.length", wanted.len(), 0..=200)?;
    let active = |wanted: &String| match profile.style().find_rule(wanted)? {
        (id, rule) if rule.status == Status::Active => Ok(id),
        (id, _) => {
            let id = ids::short(&id);
            Err(
                refusal!(PreferenceInactive, "规则 {id} 已停用或尚待确认", "rule {id} is suppressed or in review";
                "运行 `liltloom restore {id}` 启用", "Run `liltloom restore {id}` to make it active"),
            )
        }
    };
    wanted.iter().map(active).collect()
}
