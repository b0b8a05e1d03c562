//! What a study estimates, through which link, and in what unit.

use pipple_formulas::features::{Link, Target, Unit};

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub target: Target,
    pub link: Link,
    pub unit: Unit,
}

impl Measure {
    pub const PIPPLES: Self =
        Self { target: Target::Rolls, link: Link::Identity, unit: Unit::Pipples };

    /// The finest coefficient that a player is asked to remember. A column's depends on its values.
    pub(crate) fn step(&self) -> Option<f64> {
        Some(match (self.link, self.unit) {
            (Link::Logit, _) => 0.1,
            (Link::Probit, _) => 0.05,
            (_, Unit::Pipples) => 1.0,
            (_, Unit::Pips) if self.target == Target::Rolls => 0.5,
            (_, Unit::Pips) => 0.1,
            (_, Unit::Column) => return None,
            _ => 0.01,
        })
    }

    /// Whether a formula reads "the pips, plus these".
    pub(crate) fn is_effective_pips(&self) -> bool {
        self.target == Target::Rolls && self.unit == Unit::Pips
    }
}
