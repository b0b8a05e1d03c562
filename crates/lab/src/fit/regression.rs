//! The best coefficients for some features: by least squares, or through a link by the binomial
//! likelihood, which is least squares again and again with new weights.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use ndarray::{Array2, ArrayView1, Axis, aview1};
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result, require};
use pipple_formulas::features::{Link, Target};
use rayon::prelude::*;

use super::separation::Outcomes;
use super::{LeastSquares, StudyTerm};
use crate::domain::{Domain, FOLDS, Split};
use crate::league::Score;

const MANY_ROWS: usize = 100_000;

pub(super) type Columns<'a> = [(&'a str, ArrayView1<'a, f64>)];

pub(super) fn sums(columns: &Columns, numbers: &[f64], rows: usize) -> Vec<f64> {
    let mut sums = ndarray::Array1::zeros(rows);
    columns.iter().zip(numbers).for_each(|((_, column), &number)| sums.scaled_add(number, column));
    sums.to_vec()
}

/// A sum, kept to where neither its chance nor the opposite one vanishes.
fn bounded(link: Link, sum: f64) -> f64 {
    let most = if link == Link::Probit { 25.0 } else { 300.0 };
    sum.clamp(-most, most)
}

/// The target and weights whose least squares is the next step from `sums`.
pub(crate) fn linearised(
    link: Link,
    sums: &[f64],
    target: &[f64],
    weights: &[f64],
) -> (Vec<f64>, Vec<f64>) {
    let row = |(&sum, &value, &weight): (&f64, &f64, &f64)| {
        if link == Link::Identity {
            return (value, weight);
        }
        let near = bounded(link, sum);
        let (yes, no, slope) = (link.estimate(near), link.estimate(-near), link.slope(near));
        (sum + (value * no - (1.0 - value) * yes) / slope, weight * (slope / yes) * (slope / no))
    };
    izip!(sums, target, weights).map(row).unzip()
}

/// Minus the mean logarithm of the binomial likelihood.
fn surprise(link: Link, sums: &[f64], target: &[f64], weights: &[f64]) -> f64 {
    let log = |sum: f64| libm::log(link.estimate(bounded(link, sum)));
    let rows = izip!(sums, target, weights).filter(|row| *row.2 > 0.0);
    -rows.map(|(&sum, value, w)| w * (value * log(sum) + (1.0 - value) * log(-sum))).sum::<f64>()
        / weights.iter().sum::<f64>()
}

/// Fits named columns. Through a link the search begins at `start`, or else at zeros.
pub(super) fn solve(
    link: Link,
    columns: &Columns,
    target: &[f64],
    weights: &[f64],
    start: &[f64],
) -> Result<LeastSquares> {
    const MOST_STEPS: usize = 100;
    if link == Link::Identity {
        return LeastSquares::fit(columns, target, weights);
    }
    let mut numbers = start.iter().copied().pad_using(columns.len(), |_| 0.0).collect_vec();
    let at = |numbers: &[f64]| {
        let sums = sums(columns, numbers, target.len());
        (surprise(link, &sums, target, weights), sums)
    };
    let ((mut loss, mut sums), mut last) = (at(&numbers), None);
    for _ in 0..MOST_STEPS {
        let (next_target, next_weights) = linearised(link, &sums, target, weights);
        let mut fit = match LeastSquares::fit(columns, &next_target, &next_weights) {
            Ok(fit) => fit,
            // Rows that became certain have lost their weight, and nothing more can be gained.
            Err(cause) => return last.ok_or(cause),
        };
        let mut tried = at(&fit.coefficients);
        for _ in 0..30 {
            if tried.0 <= loss + 1e-14 {
                break;
            }
            fit.coefficients
                .iter_mut()
                .zip(&numbers)
                .for_each(|(new, old)| *new = new.midpoint(*old));
            tried = at(&fit.coefficients);
        }
        let gain = loss - tried.0;
        (numbers, (loss, sums), last) = (fit.coefficients.clone(), tried, Some(fit));
        if gain < 1e-13 {
            break;
        }
    }
    Ok(last.expect("there was a step"))
}

/// Some terms, fitted to a domain before any rounding.
pub(crate) struct Regression {
    /// Without the optional ones that said nothing new.
    pub terms: Vec<StudyTerm>,
    /// A row for each term, with its value on each position.
    pub columns: Array2<f64>,
    /// Through a link, it is that of the last step.
    pub least_squares: LeastSquares,
    pub rmse: f64,
    /// The terms that only mark rows whose solved chance is 0 or 1, so that any large coefficient fits.
    pub unbounded: Vec<String>,
}

fn named<'a>(
    terms: &'a [StudyTerm],
    columns: &'a Array2<f64>,
    order: impl Iterator<Item = usize>,
) -> Vec<(&'a str, ArrayView1<'a, f64>)> {
    order.map(|term| (&*terms[term].feature.name, columns.row(term))).collect()
}

fn rmse(link: Link, sums: &[f64], target: &[f64], weights: &[f64]) -> f64 {
    let squares = izip!(sums, target, weights)
        .map(|(&sum, value, w)| w * (value - link.estimate(sum)).powi(2));
    (squares.sum::<f64>() / weights.iter().sum::<f64>()).sqrt()
}

impl Regression {
    pub(crate) fn fit(
        terms: &[StudyTerm],
        domain: &Domain,
        target: &[f64],
        weights: &[f64],
    ) -> Result<Self> {
        let link = domain.link();
        require!(
            link == Link::Identity
                || [0.0, 1.0].iter().all(|end| target.iter().any(|value| value != end)),
            "{} is {} on all these positions, so there is nothing to fit",
            domain.target().words(),
            target[0]
        );
        let has_opponents = domain.opponent(0).is_some();
        let is_counted = |term: &&StudyTerm| {
            let expression = &term.feature.expression;
            !term.is_optional
                || (has_opponents || !expression.looks_at_opponent())
                    && (domain.is_wide() || !term.is_about_men_outside())
        };
        let mut terms = terms.iter().filter(is_counted).cloned().collect_vec();
        require!(!terms.is_empty(), "the study has no features that these positions can supply");
        let mut columns = Array2::zeros((terms.len(), domain.len()));
        for (term, mut column) in terms.iter().zip(columns.rows_mut()) {
            column.assign(&aview1(&domain.evaluate_to_fit(&term.feature)?));
        }
        let least_squares = loop {
            let attempt = |order: Vec<usize>| {
                solve(link, &named(&terms, &columns, order.into_iter()), target, weights, &[])
            };
            let refusal = match attempt((0..terms.len()).collect()) {
                Ok(fit) => break fit,
                Err(cause) => cause,
            };
            // With the optional terms last, they are the ones blamed. The constant stays if it can.
            let rank = |term: &StudyTerm| term.is_optional && !term.feature.expression.is_one();
            let cause = attempt((0..terms.len()).sorted_by_key(|&i| rank(&terms[i])).collect())
                .err()
                .unwrap_or(refusal);
            let Error::Collinear { feature, .. } = &cause else { return Err(cause) };
            let spare =
                terms.iter().position(|term| term.is_optional && term.feature.name == *feature);
            let Some(spare) = spare.filter(|_| terms.len() > 1) else { return Err(cause) };
            terms.remove(spare);
            columns.remove_index(Axis(0), spare);
        };
        let is_solved = !matches!(domain.target(), Target::Column(_));
        let all = named(&terms, &columns, 0..terms.len());
        let unbounded =
            Outcomes { link, target, weights }.check(&all, &least_squares, is_solved)?;
        let mut fitted = Self { terms, columns, least_squares, rmse: 0.0, unbounded };
        fitted.rmse = rmse(link, &fitted.sums(&fitted.least_squares.coefficients), target, weights);
        Ok(fitted)
    }

    fn named(&self) -> Vec<(&str, ArrayView1<'_, f64>)> {
        named(&self.terms, &self.columns, 0..self.terms.len())
    }

    /// The sum of the terms on each position, under any coefficients.
    pub(crate) fn sums(&self, numbers: &[f64]) -> Vec<f64> {
        sums(&self.named(), numbers, self.columns.ncols())
    }

    /// The RMSE under other coefficients.
    pub(crate) fn rmse_with(&self, numbers: &[f64], domain: &Domain) -> f64 {
        rmse(domain.link(), &self.sums(numbers), domain.exact(), domain.weights())
    }

    /// For each term, the RMSE of the best fit without it.
    pub(crate) fn rmse_without(&self, domain: &Domain) -> Result<Vec<f64>> {
        if domain.link() == Link::Identity {
            return Ok(self.least_squares.rmse_without());
        }
        let without = |term: usize| {
            let mut others = self.named();
            others.remove(term);
            let mut numbers =
                solve(domain.link(), &others, domain.exact(), domain.weights(), &[])?.coefficients;
            numbers.insert(term, 0.0);
            Ok(self.rmse_with(&numbers, domain))
        };
        (0..self.terms.len()).into_par_iter().map(without).collect()
    }

    /// The error on each fold of the fit on the others. `None` if one leaves too little to fit.
    pub(crate) fn unseen(&self, domain: &Domain, context: &Context) -> Option<Score> {
        let (named, link, exact) = (self.named(), domain.link(), domain.exact());
        let without = |fold: usize| {
            let rest = domain.weights_in(|other| other != fold);
            let found = solve(link, &named, exact, &rest, &self.least_squares.coefficients);
            context.advance(1);
            Some(found.ok()?.coefficients)
        };
        // Each fit holds a copy of the columns.
        let numbers: Vec<Vec<f64>> = match domain.len() {
            ..MANY_ROWS => (0..FOLDS).into_par_iter().map(without).collect::<Option<_>>(),
            _ => (0..FOLDS).map(without).collect(),
        }?;
        domain.rms(|seen| {
            let sum = self.columns.column(seen.index()).dot(&aview1(&numbers[seen.fold()]));
            Some(exact[seen.index()] - link.estimate(sum))
        })
    }

    /// An unbounded coefficient's error is NaN.
    fn bounded_only(&self, errors: Vec<f64>) -> Vec<f64> {
        let is_free = self.terms.iter().map(|term| self.unbounded.contains(&term.feature.name));
        izip!(errors, is_free)
            .map(|(error, is_free)| if is_free { f64::NAN } else { error })
            .collect()
    }

    /// The usual standard errors, for which each row of a file counts, even if it repeats another.
    pub(crate) fn standard_errors(&self, domain: &Domain) -> Option<Vec<f64>> {
        Some(self.bounded_only(self.least_squares.standard_errors(domain.observations())?))
    }

    /// Standard errors that allow for the games. `None` unless there are enough named ones.
    pub(crate) fn game_errors(&self, domain: &Domain) -> Option<Vec<f64>> {
        domain.games().filter(|_| domain.split() == Split::Games)?;
        let sums = self.sums(&self.least_squares.coefficients);
        let (target, weights) = linearised(domain.link(), &sums, domain.exact(), domain.weights());
        let (total, plain) = (weights.iter().sum::<f64>(), domain.weights());
        let mut pulls = BTreeMap::new();
        for seen in domain.sightings() {
            let row = seen.index();
            let pull = (target[row] - sums[row]) * weights[row] / total * seen.weight / plain[row];
            let pulls = pulls.entry(seen.game()).or_insert_with(|| vec![0.0; self.terms.len()]);
            pulls
                .iter_mut()
                .zip(self.columns.column(row))
                .for_each(|(sum, value)| *sum += value * pull);
        }
        Some(
            self.bounded_only(
                self.least_squares.clustered_errors(&pulls.into_values().collect_vec()),
            ),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a term for each group, the likeliest chance of a group is its weighted mean.
    #[test]
    fn a_link_gives_each_group_its_mean_chance() {
        let columns = [("one", aview1(&[1.0; 4])), ("late", aview1(&[0.0, 0.0, 1.0, 1.0]))];
        let (chances, weights) = ([0.0, 0.75, 0.9, 1.0], [1.0, 2.0, 1.0, 3.0]);
        for (link, late) in [(Link::Logit, 39_f64.ln()), (Link::Probit, 1.959_963_984_540_054)] {
            let found = solve(link, &columns, &chances, &weights, &[]).unwrap().coefficients;
            assert!(found[0].abs() < 1e-7 && (found[1] - late).abs() < 1e-7, "{found:?}");
        }
    }
}
