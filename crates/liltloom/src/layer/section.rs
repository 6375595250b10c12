//! What each opt-in layer puts in an export, and takes from one.

use crate::engine::{Profile, Transaction};
use crate::error::Result;
use crate::{Code, Exclusion, Feature, Imported};

pub(crate) trait Section: Sized {
    const LAYER: Feature;

    fn of(profile: &Profile) -> Self;

    /// How many things it holds.
    fn count(&self) -> usize;

    /// A refusal undoes the whole import.
    fn merge(self, transaction: &mut Transaction<'_>, tally: &mut Tally<'_>) -> Result<()>;
}

pub(crate) struct Tally<'a> {
    layer: Feature,
    report: &'a mut Imported,
}

impl Tally<'_> {
    pub(crate) fn take(&mut self) {
        *self.report.layers.entry(self.layer).or_default() += 1;
    }

    pub(crate) fn leave_out(&mut self, exclusion: Exclusion) {
        *self.report.left_out.entry(exclusion).or_default() += 1;
    }

    /// A thing with a secret is left out. One that is wrong in any other way is named.
    pub(crate) fn admit<T>(
        &mut self,
        list: &str,
        index: usize,
        checked: Result<T>,
    ) -> Result<Option<T>> {
        match checked {
            Err(error) if error.code() == Code::SecretRefused => self.leave_out(Exclusion::Secret),
            checked => {
                return checked
                    .map(Some)
                    .map_err(|it| it.in_import(&format!("{}.{list}[{index}]", self.layer)));
            }
        }
        Ok(None)
    }
}

pub(crate) fn exported<S: Section>(profile: &Profile) -> Option<S> {
    Some(S::of(profile)).filter(|section| section.count() > 0)
}

pub(crate) fn counted<S: Section>(section: &S) -> (Feature, usize) {
    (S::LAYER, section.count())
}

/// An import grants no consent, so a layer that is off takes nothing.
pub(crate) fn import<S: Section>(
    section: Option<S>,
    transaction: &mut Transaction<'_>,
    report: &mut Imported,
) -> Result<()> {
    let Some(section) = section else { return Ok(()) };
    let mut tally = Tally { layer: S::LAYER, report };
    if transaction.control().is_on(S::LAYER) {
        return section.merge(transaction, &mut tally);
    }
    (0..section.count()).for_each(|_| tally.leave_out(Exclusion::LayerOff));
    Ok(())
}

pub(crate) fn check_id(id: &str) -> Result<()> {
    match (8..=64).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => Ok(()),
        false => Err(refusal!(
            InvalidInput,
            "id 应是 8 到 64 位十六进制数字",
            "an id must be 8 to 64 hexadecimal digits"
        )),
    }
}
