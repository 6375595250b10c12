//! The settings: their defaults, their ranges, and the consent that some of them need.

use super::{Choices, features};
use crate::engine::time;
use crate::error::{Result, check_range};
use crate::locale::Phrase;
use crate::{Feature, Mode, ObservationState, Settings, SettingsPatch, workspace};

/// Raised whenever Deep Style would keep or send more than its disclosure said. Under version 1,
/// excerpts enter only a packet that is asked for as `deep`.
pub(crate) const DEEP_CONSENT_VERSION: u32 = 2;
pub(crate) const MIN_EXCERPT_CHARS: u32 = 100;
pub(crate) const MAX_EXCERPT_CHARS: u32 = 1200;
pub(crate) const MAX_EXCERPTS: u32 = 200;
const MAX_TOTAL_CHARS: u32 = 240_000;

impl Default for Choices {
    fn default() -> Self {
        Self {
            observation: ObservationState::Learning,
            mode: Mode::Explicit,
            model_tool: false,
            auto_workspaces: Vec::new(),
            excluded_workspaces: Vec::new(),
            deep: false,
            deep_consent: None,
            retention_days: 90,
            max_excerpt_chars: MAX_EXCERPT_CHARS,
            max_excerpts: MAX_EXCERPTS,
            max_total_chars: MAX_TOTAL_CHARS,
            analysis: false,
            analysis_consent: None,
            self_use: false,
            updated: 0,
        }
    }
}

impl Choices {
    pub(crate) fn shown(&self) -> Settings {
        Settings {
            schema_version: 1,
            observation_state: self.observation,
            invocation_mode: self.mode,
            model_tool_enabled: self.model_tool,
            auto_workspace_globs: self.auto_workspaces.clone(),
            excluded_workspace_globs: self.excluded_workspaces.clone(),
            deep_style_enabled: self.deep,
            deep_style_consent_version: self.deep_consent,
            deep_style_retention_days: self.retention_days,
            deep_style_max_excerpt_chars: self.max_excerpt_chars,
            deep_style_max_records: self.max_excerpts,
            deep_style_max_total_chars: self.max_total_chars,
            analysis_enabled: self.analysis,
            analysis_consent_version: self.analysis_consent,
            allow_self_context_in_compilation: self.self_use,
            updated_at: time(self.updated),
        }
    }

    pub(crate) fn patched(&self, patch: SettingsPatch) -> Self {
        Self {
            observation: patch.observation_state.unwrap_or(self.observation),
            mode: patch.invocation_mode.unwrap_or(self.mode),
            model_tool: patch.model_tool_enabled.unwrap_or(self.model_tool),
            auto_workspaces: patch
                .auto_workspace_globs
                .map_or_else(|| self.auto_workspaces.clone(), workspace::spelled_out),
            excluded_workspaces: patch
                .excluded_workspace_globs
                .map_or_else(|| self.excluded_workspaces.clone(), workspace::spelled_out),
            deep: patch.deep_style_enabled.unwrap_or(self.deep),
            deep_consent: patch.deep_style_consent_version.or(self.deep_consent),
            retention_days: patch.deep_style_retention_days.unwrap_or(self.retention_days),
            max_excerpt_chars: patch.deep_style_max_excerpt_chars.unwrap_or(self.max_excerpt_chars),
            max_excerpts: patch.deep_style_max_records.unwrap_or(self.max_excerpts),
            max_total_chars: patch.deep_style_max_total_chars.unwrap_or(self.max_total_chars),
            analysis: patch.analysis_enabled.unwrap_or(self.analysis),
            analysis_consent: patch.analysis_consent_version.or(self.analysis_consent),
            self_use: patch.allow_self_context_in_compilation.unwrap_or(self.self_use),
            updated: self.updated,
        }
    }

    /// Whether every packet that the user authorises carries excerpts.
    pub(crate) fn gives_excerpts(&self) -> bool {
        self.deep && self.deep_consent >= Some(2)
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_range("deepStyleRetentionDays", self.retention_days, 1..=3650)?;
        check_range(
            "deepStyleMaxExcerptChars",
            self.max_excerpt_chars,
            MIN_EXCERPT_CHARS..=MAX_EXCERPT_CHARS,
        )?;
        check_range("deepStyleMaxRecords", self.max_excerpts, 1..=MAX_EXCERPTS)?;
        check_range("deepStyleMaxTotalChars", self.max_total_chars, 1000..=MAX_TOTAL_CHARS)?;
        check_range(
            "deepStyleConsentVersion",
            self.deep_consent.unwrap_or(1),
            1..=DEEP_CONSENT_VERSION,
        )?;
        check_range("analysisConsentVersion", self.analysis_consent.unwrap_or(1), 1..=1)?;
        workspace::check_patterns("autoWorkspaceGlobs", &self.auto_workspaces)?;
        workspace::check_patterns("excludedWorkspaceGlobs", &self.excluded_workspaces)?;
        if self.deep && self.deep_consent.is_none() {
            return Err(refusal!(ConsentRequired,
                "开启原文片段前，用户须阅读说明（deep/disclosure）并同意：deepStyleConsentVersion 应为 {DEEP_CONSENT_VERSION}",
                "before Deep Style is on, the user must read deep/disclosure and agree: deepStyleConsentVersion must be {DEEP_CONSENT_VERSION}";
                "运行 `liltloom deep on`", "Run `liltloom deep on`"));
        }
        if self.analysis && self.analysis_consent.is_none() {
            return Err(features::needs_consent(Feature::Analysis));
        }
        Ok(())
    }
}

pub(crate) fn deep_disclosure(choices: &Choices) -> Phrase {
    let Choices { retention_days, max_excerpt_chars, max_excerpts, max_total_chars, .. } = choices;
    phrase!(
        "原文片段（Deep Style）会从你今后学习的文字里挑少量最像你的段落，原样保存。\n\
         - 保存什么：每段 {MIN_EXCERPT_CHARS} 到 {max_excerpt_chars} 字，电话和邮箱会隐去；含密钥的消息不取。\n\
         - 保存多久：{retention_days} 天，最多 {max_excerpts} 段、共 {max_total_chars} 字；你锁定的一直保留。\n\
         - 去向：以明文存在本机，语织不会上传。此后每次你授权使用风格，都有至多 3 段随风格包交给模型。\n\
         - 随时可以查看、删除或关闭。",
        "Deep Style keeps a few of your most typical passages, word for word, from what it learns from now on.\n\
         - What: {MIN_EXCERPT_CHARS} to {max_excerpt_chars} characters each, without phone numbers or e-mail addresses, and never from a message with a secret.\n\
         - How long: {retention_days} days, at most {max_excerpts} excerpts and {max_total_chars} characters. Those you lock stay.\n\
         - Where: in plain text on this machine. Liltloom uploads nothing. Up to 3 go to the model with every packet that you authorise.\n\
         - You can see them, delete them or turn this off at any time."
    )
}
