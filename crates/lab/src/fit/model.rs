//! A study's features fitted on a domain: exactly, rounded and cross-validated.

use std::collections::BTreeMap;

use itertools::Itertools;
use ndarray::{Array2, Axis};
use rayon::prelude::*;
use serde::Serialize;

use super::rounding::{round, round_using};
use super::{LeastSquares, Study, StudyTerm};
use crate::domain::{Domain, FOLDS, Interval, Sighting, Split};
use crate::scorer::Score;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_formulas::features::{Feature, Formula};

const ROUNDING_TRIES: usize = 5_000_000;
const MANY_ROWS: usize = 100_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct CrossValidation {
    pub rmse: f64,
    pub rmse_interval: Option<Interval>,
    pub folds: usize,
    /// What was kept together.
    pub by: Split,
}

pub struct Model {
    pub fitted: Formula,
    pub least_squares: LeastSquares,
    /// The best formula on the study's grid.
    pub rounded: Formula,
    /// False if the search for `rounded` was cut short.
    pub rounded_is_best: bool,
    /// Each coefficient rounded by itself, for comparison.
    pub rounded_alone: Formula,
    /// Each term's rounding step.
    pub steps: Vec<f64>,
    /// A row for each feature, with its value on each position.
    pub columns: Array2<f64>,
}

/// Fits the terms. Optional ones that say nothing new are taken out.
fn fit_needed(
    terms: &mut Vec<&StudyTerm>,
    columns: &mut Array2<f64>,
    target: &[f64],
    weights: &[f64],
) -> Result<LeastSquares> {
    loop {
        let attempt = |order: Vec<usize>| {
            let named = order.iter().map(|&i| (&*terms[i].feature.name, columns.row(i)));
            LeastSquares::fit(&named.collect_vec(), target, weights)
        };
        let found = attempt((0..terms.len()).collect());
        if found.is_ok() || !terms.iter().any(|term| term.is_optional) {
            return found;
        }
        // With the optional terms last, they are the ones blamed.
        let optional_last = (0..terms.len()).sorted_by_key(|&i| terms[i].is_optional);
        let cause = match attempt(optional_last.collect()) {
            Ok(_) => return found,
            Err(cause) => cause,
        };
        let Error::Collinear { feature, .. } = &cause else { return Err(cause) };
        let spare = terms.iter().position(|term| term.is_optional && term.feature.name == *feature);
        let Some(spare) = spare.filter(|_| terms.len() > 1) else { return Err(cause) };
        terms.remove(spare);
        columns.remove_index(Axis(0), spare);
    }
}

impl Model {
    /// Fits the exact values.
    pub fn fit(study: &Study, domain: &Domain) -> Result<Self> {
        Self::fit_to(study, domain, domain.exact())
    }

    /// Fits any other target.
    pub fn fit_to(study: &Study, domain: &Domain, target: &[f64]) -> Result<Self> {
        let mut terms = study.terms.iter().collect_vec();
        let mut columns = Array2::zeros((terms.len(), domain.len()));
        for (term, mut column) in terms.iter().zip(columns.rows_mut()) {
            column.assign(&ndarray::aview1(&domain.evaluate_to_fit(&term.feature)?));
        }
        let least_squares = fit_needed(&mut terms, &mut columns, target, domain.weights())?;
        let steps = terms.iter().map(|term| term.step).collect_vec();
        let ideal = &least_squares.coefficients;
        let rounded = round(&least_squares.gram(), ideal, &steps, f64::INFINITY, ROUNDING_TRIES)
            .ok_or_else(|| {
                Error::Invalid("the features are too nearly collinear to round".into())
            })?;
        let alone: Vec<f64> =
            ideal.iter().zip(&steps).map(|(c, step)| (c / step).round() * step).collect();
        let formula =
            |numbers: &[f64]| Formula::new(terms.iter().map(|t| t.feature.clone()), numbers);
        Ok(Self {
            fitted: formula(ideal),
            rounded: formula(&rounded.coefficients),
            rounded_is_best: rounded.is_best,
            rounded_alone: formula(&alone),
            least_squares,
            steps,
            columns,
        })
    }

    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.fitted.terms.iter().map(|term| &term.feature)
    }

    pub fn rmse(&self) -> f64 {
        self.least_squares.mean_square.sqrt()
    }

    /// The best formula on another grid in which the terms at the places `used` are not 0, and its RMSE.
    pub fn round_on(&self, steps: &[f64], used: &[usize]) -> Option<(Formula, f64)> {
        let fit = &self.least_squares;
        let found = round_using(
            &fit.gram(),
            &fit.coefficients,
            steps,
            used,
            f64::INFINITY,
            ROUNDING_TRIES,
        )?;
        let formula = Formula::new(self.features().cloned(), &found.coefficients);
        Some((formula, (fit.mean_square + found.excess).sqrt()))
    }

    fn estimate(&self, numbers: &[f64], row: usize) -> f64 {
        self.columns.column(row).iter().zip(numbers).map(|(x, c)| c * x).sum()
    }

    /// The error on each fold of the fit on the others. `None` if one leaves too little to fit.
    pub fn unseen(&self, domain: &Domain, context: &Context) -> Option<Score> {
        let named =
            self.features().zip(self.columns.rows()).map(|(f, x)| (&*f.name, x)).collect_vec();
        let without = |fold: usize| {
            let rest = domain.weights_in(|other| other != fold);
            let found = LeastSquares::fit(&named, domain.exact(), &rest);
            context.advance(1);
            Some(found.ok()?.coefficients)
        };
        // Each fit holds a copy of the columns.
        let numbers: Vec<Vec<f64>> = match domain.len() {
            ..MANY_ROWS => (0..FOLDS).into_par_iter().map(without).collect::<Option<Vec<_>>>(),
            _ => (0..FOLDS).map(without).collect(),
        }?;
        let exact = domain.exact();
        domain.rms(|seen| Some(exact[seen.index] - self.estimate(&numbers[seen.fold], seen.index)))
    }

    /// Standard errors that allow for the games. `None` unless there are enough named ones.
    pub fn game_errors(&self, domain: &Domain) -> Option<Vec<f64>> {
        domain.games().filter(|_| domain.split() == Split::Games)?;
        let (exact, total) = (domain.exact(), domain.weights().iter().sum::<f64>());
        let mut pulls = BTreeMap::new();
        for &Sighting { index: row, game, weight, .. } in domain.sightings() {
            let residual = exact[row] - self.estimate(&self.least_squares.coefficients, row);
            let pulls = pulls.entry(game).or_insert_with(|| vec![0.0; self.columns.nrows()]);
            for (pull, value) in pulls.iter_mut().zip(self.columns.column(row)) {
                *pull += value * residual * weight / total;
            }
        }
        Some(self.least_squares.clustered_errors(&pulls.into_values().collect_vec()))
    }
}

impl CrossValidation {
    pub fn new(unseen: &Score, domain: &Domain) -> Self {
        let folds = domain.sightings().iter().fold(0_u32, |seen, one| seen | 1 << one.fold);
        let (folds, by) = (folds.count_ones() as usize, domain.split());
        Self { rmse: unseen.value, rmse_interval: unseen.interval(), folds, by }
    }
}
