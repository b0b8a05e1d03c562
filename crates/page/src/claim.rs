//! A published claim beside our value, and the verdict that a stated tolerance gives.

use std::ops::RangeInclusive;

use serde::Serialize;

/// How near a figure must be, as a share of itself, to hold roughly.
const ROUGHLY: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    #[serde(rename = "holds")]
    Holds,
    #[serde(rename = "holds roughly")]
    HoldsRoughly,
    #[serde(rename = "does not hold")]
    DoesNotHold,
}

impl Verdict {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::HoldsRoughly => "holds roughly",
            Self::DoesNotHold => "does not hold",
        }
    }
}

/// How a claim's numbers are shown to people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    /// A number, with this many decimals.
    Number(usize),
    /// A fraction, as a percentage with this many decimals.
    Share(usize),
}

#[derive(Clone, Debug, Serialize)]
pub struct Claim {
    pub claim: String,
    /// `None` where the article gives no figure.
    pub published: Option<f64>,
    pub ours: f64,
    pub verdict: Verdict,
    #[serde(skip)]
    pub unit: Unit,
    #[serde(skip)]
    pub holds: RangeInclusive<f64>,
    #[serde(skip)]
    pub roughly: RangeInclusive<f64>,
}

fn around(centre: f64, margin: f64) -> RangeInclusive<f64> {
    centre - margin.abs()..=centre + margin.abs()
}

impl Claim {
    fn new(
        claim: impl ToString,
        published: Option<f64>,
        ours: f64,
        unit: Unit,
        [holds, roughly]: [RangeInclusive<f64>; 2],
    ) -> Self {
        let verdict = match (holds.contains(&ours), roughly.contains(&ours)) {
            (true, _) => Verdict::Holds,
            (false, true) => Verdict::HoldsRoughly,
            (false, false) => Verdict::DoesNotHold,
        };
        Self { claim: claim.to_string(), published, ours, verdict, unit, holds, roughly }
    }

    /// A count is right or wrong.
    pub fn count(claim: impl ToString, published: usize, ours: usize) -> Self {
        let exactly = around(published as f64, 0.0);
        let ranges = [exactly.clone(), exactly];
        Self::new(claim, Some(published as f64), ours as f64, Unit::Count, ranges)
    }

    /// A figure printed to a multiple of `digit` holds if ours rounds to it.
    pub fn figure(claim: impl ToString, published: f64, digit: f64, ours: f64, unit: Unit) -> Self {
        let margins = [digit / 2.0, (ROUGHLY * published.abs()).max(digit / 2.0)];
        Self::new(claim, Some(published), ours, unit, margins.map(|it| around(published, it)))
    }

    /// "Up to" is a loose figure: it holds within a tenth, and roughly within a third.
    pub fn up_to(claim: impl ToString, published: f64, ours: f64) -> Self {
        let ranges = [0.1, 1.0 / 3.0].map(|share| around(published, share * published));
        Self::new(claim, Some(published), ours, Unit::Number(1), ranges)
    }

    /// Ours must not exceed the first limit, or roughly the second.
    pub fn at_most(
        claim: impl ToString,
        published: Option<f64>,
        limits: [f64; 2],
        ours: f64,
        unit: Unit,
    ) -> Self {
        Self::new(claim, published, ours, unit, limits.map(|limit| f64::NEG_INFINITY..=limit))
    }

    /// Ours must be positive, or else negative.
    pub fn sign(claim: impl ToString, is_positive: bool, ours: f64, unit: Unit) -> Self {
        let side = if is_positive { 0.0..=f64::INFINITY } else { f64::NEG_INFINITY..=0.0 };
        Self::new(claim, None, ours, unit, [side.clone(), side])
    }

    /// Ours must reach the published figure.
    pub fn at_least(claim: impl ToString, published: f64, ours: f64, unit: Unit) -> Self {
        let ranges = [published, published * (1.0 - ROUGHLY)].map(|limit| limit..=f64::INFINITY);
        Self::new(claim, Some(published), ours, unit, ranges)
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn verdicts_change_at_their_tolerances() {
        let figure = |ours| Claim::figure("", 50.0, 1.0, ours, Unit::Count).verdict;
        assert_eq!(
            [50.4, 50.6, 45.1, 44.9].map(figure),
            [Holds, HoldsRoughly, HoldsRoughly, DoesNotHold]
        );
        let up_to = |ours| Claim::up_to("", -30.0, ours).verdict;
        assert_eq!([-32.9, -33.1, -40.1].map(up_to), [Holds, HoldsRoughly, DoesNotHold]);
        assert_eq!([7, 8].map(|ours| Claim::count("", 7, ours).verdict), [Holds, DoesNotHold]);
    }
}
