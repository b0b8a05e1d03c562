//! How far estimates are from exact values.

use itertools::{Itertools, izip};
use pipple_engine::error::Result;
use pipple_formulas::closeout::Closeout;
use pipple_formulas::features::{Link, Piecewise, Rival, Unit, rivals_for};
use serde::Serialize;

use crate::domain::frame::Totals;
use crate::domain::{Domain, Noise, Sighting};
use crate::league::{Interval, Score};

/// Chooses the rows of a file, or the positions, to score on.
pub(crate) type Among<'a> = &'a dyn Fn(&Sighting) -> bool;

/// Weighted statistics of the residuals (exact minus estimate), in the study's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// The number of different positions scored.
    pub positions: usize,
    /// Their total weight.
    pub weight: f64,
    /// The mean residual. Positive means that the estimates are too low.
    pub mean: f64,
    /// The root of the mean squared residual.
    pub rmse: f64,
    /// Its 95% interval, by a seeded bootstrap over games. `None` for a whole enumerated domain,
    /// which has no sampling error, and where there are too few games.
    pub rmse_interval: Option<Interval>,
    /// The mean size of the residual.
    pub mae: f64,
    /// The lowest residual.
    pub min: f64,
    /// The highest residual.
    pub max: f64,
    /// The share of the weight with an error under 5.
    pub under_5: f64,
    /// The share of the weight with an error under 10.
    pub under_10: f64,
    /// The share of the weight with an error under a half.
    pub under_half: f64,
    /// The share of the weight with an error under 1.
    pub under_1: f64,
    /// The shares under 0.02 and 0.05.
    #[serde(skip)]
    pub(super) under_hundredths: [f64; 2],
    /// What the residuals are measured in.
    #[serde(skip)]
    pub unit: Unit,
}

impl Scores {
    /// `None` if no position has weight.
    pub(crate) fn new(totals: Totals, unit: Unit) -> Option<Self> {
        let Totals { positions, weight, min, max, .. } = totals;
        let [under_hundredths @ .., under_half, under_1, under_5, under_10] =
            totals.under.map(|under| under / weight);
        let rmse = (totals.sum_of_squares / weight).sqrt();
        (positions > 0).then(|| Self {
            positions,
            weight,
            mean: Noise::beside([rmse]).removed(totals.sum / weight),
            rmse,
            rmse_interval: None,
            mae: totals.sum_of_sizes / weight,
            min,
            max,
            under_5,
            under_10,
            under_half,
            under_1,
            under_hundredths,
            unit,
        })
    }

    /// The errors of a formula's sums, in no unit. Some position must have weight.
    pub(crate) fn of_sums(link: Link, sums: &[f64], target: &[f64], weights: &[f64]) -> Self {
        let rows = izip!(sums, target, weights).filter(|row| *row.2 > 0.0);
        let noise = Noise::beside(target.iter().copied());
        let residuals =
            rows.map(|(&sum, value, &weight)| (noise.removed(value - link.estimate(sum)), weight));
        Self::new(Totals::of(residuals), Unit::Column).expect("a position has weight")
    }

    /// A small error and a fair one in its unit, each with the share of the weight under it.
    /// Nothing is known of what is small in a user's column.
    pub(crate) fn shares(&self) -> Option<[(f64, f64); 2]> {
        match self.unit {
            Unit::Pipples => Some([(5.0, self.under_5), (10.0, self.under_10)]),
            Unit::Pips => Some([(0.5, self.under_half), (1.0, self.under_1)]),
            Unit::Column => None,
            _ => Some([(0.02, self.under_hundredths[0]), (0.05, self.under_hundredths[1])]),
        }
    }

    /// The size of the worst error.
    pub(crate) fn worst(&self) -> f64 {
        self.max.max(-self.min)
    }
}

/// Estimates of a domain's positions, with their errors.
#[derive(Clone)]
pub struct Scored {
    pub estimates: Vec<f64>,
    pub residuals: Vec<f64>,
    pub scores: Scores,
}

impl Scored {
    pub(crate) fn new(domain: &Domain, estimates: Vec<f64>) -> Self {
        let residuals = domain.residuals(&estimates);
        let scores = Scores { unit: domain.unit(), ..Scores::default() };
        let mut scored = Self { estimates, residuals, scores };
        scored.scores = scored.weighted(domain.weights()).expect("a domain is never empty");
        scored.scores.rmse_interval = domain.interval(domain.sightings().iter(), &scored.residuals);
        scored
    }

    /// The same estimates with a constant added.
    pub(crate) fn plus(&self, domain: &Domain, constant: f64) -> Self {
        Self::new(domain, self.estimates.iter().map(|estimate| estimate + constant).collect())
    }

    /// The scores under other weights, without an interval.
    pub(crate) fn weighted(&self, weights: &[f64]) -> Option<Scores> {
        let weighted = self.residuals.iter().copied().zip(weights.iter().copied());
        Scores::new(Totals::of(weighted), self.scores.unit)
    }

    /// The scores on the sightings that are `chosen`, if any are.
    pub(crate) fn among(&self, domain: &Domain, chosen: Among) -> Option<Scores> {
        let mut weights = vec![0.0; domain.len()];
        for seen in domain.sightings().iter().filter(|seen| chosen(seen)) {
            weights[seen.index()] += seen.weight;
        }
        let rmse_interval =
            domain.interval(domain.sightings().iter().filter(|seen| chosen(seen)), &self.residuals);
        Some(Scores { rmse_interval, ..self.weighted(&weights)? })
    }

    /// The RMSE of the sightings that are `chosen`, if any are.
    pub(crate) fn rms(&self, domain: &Domain, chosen: Among) -> Option<Score> {
        domain.rms(|seen| chosen(seen).then(|| self.residuals[seen.index()]))
    }

    /// The rows with the largest errors, worst first.
    pub(crate) fn worst_rows(&self, count: usize) -> Vec<usize> {
        let size = |row: usize| self.residuals[row].abs();
        let worse = |&a: &usize, &b: &usize| size(b).total_cmp(&size(a)).then(a.cmp(&b));
        (0..self.residuals.len()).k_smallest_by(count, worse).collect()
    }
}

impl Domain {
    pub(crate) fn scored(&self, formula: &Piecewise) -> Result<Scored> {
        let sums = self.sums_by_case(formula)?.into_iter();
        Ok(Scored::new(self, sums.map(|sum| self.link().estimate(sum)).collect()))
    }

    pub(crate) fn score(&self, rival: &Rival) -> Result<Scored> {
        let values = self.sums(&rival.formula)?.into_iter();
        Ok(Scored::new(
            self,
            values.map(|value| rival.unit.to(self.unit(), rival.link.estimate(value))).collect(),
        ))
    }

    /// Whether each position is inside a formula's stated domain.
    pub(crate) fn ground(&self, rival: &Rival) -> Result<Vec<bool>> {
        let stated = izip!(0.., self.weights_where(&rival.domain)?, self.positions());
        let is_inside = |(row, weight, position): (usize, f64, _)| {
            weight > 0.0
                && rival.reaches(position)
                && rival.is_for_contact() == self.is_in_contact(row)
        };
        Ok(stated.map(is_inside).collect())
    }

    /// The shipped formulas to score on it. One for races needs a race here, and one for contact
    /// needs a position of the kind that it is about.
    pub(crate) fn rivals(&self) -> impl Iterator<Item = &'static Rival> {
        let (has_race, has_contact) = (self.in_contact() < self.len(), self.has_contact());
        let is_closed_out = Closeout::of(self.target()).filter(|_| has_contact).is_some_and(|it| {
            self.passes(&it.formula().domain).is_ok_and(|passes| passes.contains(&true))
        });
        rivals_for(self.target(), self.is_wide())
            .filter(move |rival| if rival.is_for_contact() { is_closed_out } else { has_race })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_worked_by_hand() {
        let of = |pairs: &[(f64, f64)]| Scores::new(Totals::of(pairs.to_vec()), Unit::Pipples);
        let scores = of(&[(2.0, 2.0), (-10.0, 1.0), (6.0, 1.0), (99.0, 0.0)]).unwrap();
        assert_eq!((scores.positions, scores.mean, scores.rmse, scores.mae), (3, 0.0, 6.0, 5.0));
        assert_eq!(
            (scores.min, scores.max, scores.under_5, scores.under_10),
            (-10.0, 6.0, 0.5, 0.75)
        );
        assert_eq!(of(&[(1.0, 0.0)]), None);
    }
}
