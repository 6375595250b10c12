//! Typical lengths, from histograms. Medians, because one pasted page would drag a mean along.

use crate::count::shape::Span;
use crate::{Counter, Voice};

pub(crate) struct Lengths([f64; Span::EDGES.len()]);

impl Lengths {
    pub(crate) fn own(voice: &Voice, span: Span) -> Lengths {
        Lengths(std::array::from_fn(|bucket| voice.counts.seen(Counter::length(span, bucket))))
    }

    pub(crate) fn usual(voice: &Voice, span: Span) -> Lengths {
        Lengths(std::array::from_fn(|bucket| {
            voice.usual(Counter::length(span, bucket)).rate.into()
        }))
    }

    pub(crate) fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// At least 1.
    pub(crate) fn quantile(&self, share: f64) -> f64 {
        let mut left = self.total() * share;
        for (bucket, &count) in self.0.iter().enumerate() {
            if count > 0.0 && left <= count {
                let low = f64::from(Span::EDGES[bucket]);
                let high = Span::EDGES.get(bucket + 1).map_or(low * 2.0, |&edge| edge.into());
                return (low - 0.5 + (high - low) * left / count).max(1.0);
            }
            left -= count;
        }
        1.0
    }

    pub(crate) fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub(crate) fn share_from(&self, length: u16) -> f64 {
        let long: f64 = self.0[Span::bucket(length.into())..].iter().sum();
        long / self.total().max(1e-9)
    }
}
