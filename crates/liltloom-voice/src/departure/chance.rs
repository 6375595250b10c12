//! How many sightings a person's own draft might hold.

use crate::reading::Reading;

/// A negative binomial, since a rate is uncertain and varies between documents.
pub(super) struct Sightings {
    shape: f64,
    /// The mean over the variance.
    tightness: f64,
}

impl Sightings {
    pub(super) fn new(expected: f64, reading: &Reading) -> Sightings {
        let expected = expected.max(1e-9);
        let drift = 0.1 + reading.clumping / (reading.seen + 1.0);
        // Sightings bunch less within a passage than within a whole document.
        let dispersion = reading.clumping.sqrt() + expected * drift;
        Sightings { shape: expected / (dispersion - 1.0).max(1e-12), tightness: 1.0 / dispersion }
    }

    pub(super) fn of_none(&self) -> f64 {
        self.tightness.powf(self.shape)
    }

    pub(super) fn of_at_least(&self, count: usize) -> f64 {
        // In logarithms, or a long draft's first term would round to zero.
        let (mut log_term, mut fewer) = (self.shape * self.tightness.ln(), 0.0);
        for seen in (0..count).map(|seen| seen as f64) {
            fewer += log_term.exp();
            log_term += ((seen + self.shape) / (seen + 1.0) * (1.0 - self.tightness)).ln();
        }
        1.0 - fewer
    }
}
