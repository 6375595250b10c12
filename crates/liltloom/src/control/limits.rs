//! The numbers that the user may change: the one budget, the archive's size, and the route's quotas.

use std::ops::RangeInclusive;

use super::{Amounts, Control};
use crate::{Limit, LimitValue, Work};

impl Limit {
    pub(crate) fn default_and_range(self) -> (u32, RangeInclusive<u32>) {
        match self {
            Self::SnapshotTokens => (300, 0..=8192),
            Self::RecallTokens => (120, 0..=4000),
            Self::RecallNotes => (2, 0..=6),
            Self::RestoreTokens => (300, 0..=2000),
            Self::CardTokens => (200, 0..=200),
            Self::PersonaTokens => (150, 0..=1000),
            Self::NoticeTokens => (150, 100..=1000),
            Self::WindowTokens => (0, 0..=10_000_000),
            Self::TrimPercent => (75, 0..=95),
            Self::ArchiveDays => (30, 1..=3650),
            Self::ArchiveMegabytes => (32, 1..=128),
            // Hooks give up after 2.5 s, and DSH after 2.
            Self::RelevanceMillis => (1500, 100..=1800),
            Self::CallSeconds => (60, 1..=600),
        }
    }
}

impl Control {
    pub(crate) fn limit(&self, limit: Limit) -> usize {
        self.limits.get(&limit).copied().unwrap_or(limit.default_and_range().0) as usize
    }

    pub(crate) fn quota(&self, work: Work) -> Amounts {
        let (calls, input, output) = match work {
            Work::Analysis => (20, 50_000, 6000),
            Work::Extraction => (100, 150_000, 20_000),
            Work::Relevance => (100, 200_000, 20_000),
            Work::Embedding => (500, 1_000_000, 0),
            Work::Backtest => (40, 100_000, 12_000),
            Work::Test => (20, 5000, 5000),
        };
        self.quotas.get(&work).copied().unwrap_or(Amounts { calls, input, output })
    }

    pub(crate) fn shown_limit(&self, limit: Limit) -> LimitValue {
        let (default, range) = limit.default_and_range();
        let (least, most) = range.into_inner();
        LimitValue { limit, value: self.limit(limit) as u32, default, least, most }
    }
}
