//! Whether a study that has dropped or changed some terms is better than the one that was loaded.

use serde::Serialize;

use crate::domain::Domain;
use crate::fit::{Model, Study};
use crate::idea::{Effect, Trial, Verdict};
use crate::league::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Better,
    Worse,
    /// They differ by too little to notice, or by less than other games might change.
    Tied,
}

pub(crate) struct Revision {
    pub outcome: Outcome,
    /// The loaded terms that it no longer has.
    pub dropped: Vec<String>,
    /// The unrounded RMSE of the loaded study, and of this one.
    pub rmse: [f64; 2],
    /// The same for the figure that the loss makes least.
    pub error: [f64; 2],
    /// That figure for the loaded study's rounded formula.
    pub rounded_before: f64,
    /// The change in it under cross-validation, for a sample.
    pub unseen: Option<Difference>,
}

impl Revision {
    /// `card` is the study without its added terms that do not help. It is `None` if no term was
    /// dropped, or if the loaded study has no fit on these positions, which may be why one was.
    pub(crate) fn judge(study: &Study, card: &Study, domain: &Domain) -> Option<Self> {
        let loaded = study.loaded()?;
        let (before, after) = (Trial::new(&loaded, domain).ok()?, Trial::new(card, domain).ok()?);
        let Verdict { effect, rmse, error, unseen, .. } = Verdict::new([&before, &after], domain);
        let outcome = match (effect, Verdict::new([&after, &before], domain).effect) {
            (Effect::Helps, _) => Outcome::Better,
            (_, Effect::Helps) => Outcome::Worse,
            _ => Outcome::Tied,
        };
        let rounded = Model::round(before.regression, domain).ok()?.rounded;
        Some(Self {
            outcome,
            dropped: study.dropped().map(|feature| feature.name.clone()).collect(),
            rmse,
            rounded_before: study.loss.of(&domain.scored(&rounded).ok()?.scores),
            error,
            unseen,
        })
    }
}
