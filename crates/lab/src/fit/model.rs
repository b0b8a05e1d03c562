//! A study's features fitted on a domain, and rounded.

use itertools::Itertools;
use ndarray::{Array2, aview1};
use pipple_engine::error::{Result, invalid};
use pipple_formulas::features::{Feature, Formula, Link};
use serde::Serialize;

use super::rounding::{ALL_TRIES, Rounded, multiple, round};
use super::{Regression, Study};
use crate::domain::{Domain, Split};
use crate::league::{Interval, Score};

/// Through a link, the search of the grid is repeated with each of these shares of a charge for moving
/// any row's sum, however certain that row seems.
const CHARGES: [f64; 5] = [1e-5, 1e-4, 1e-3, 1e-2, 0.25];

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CrossValidation {
    pub rmse: f64,
    pub rmse_interval: Option<Interval>,
    pub folds: usize,
    /// What was kept together.
    pub by: Split,
}

impl CrossValidation {
    pub(crate) fn new(unseen: &Score, domain: &Domain) -> Self {
        let folds = domain.sightings().iter().fold(0_u32, |seen, one| seen | 1 << one.fold());
        let (folds, by) = (folds.count_ones() as usize, domain.split());
        Self { rmse: unseen.value, rmse_interval: unseen.interval(), folds, by }
    }
}

pub(crate) struct Model {
    pub regression: Regression,
    pub fitted: Formula,
    /// The best formula on the study's grid. Through a link, it is the best that was found.
    pub rounded: Formula,
    /// False if the search for `rounded` was cut short.
    pub rounded_is_best: bool,
    /// Each coefficient rounded by itself, for comparison.
    pub rounded_alone: Formula,
    /// Each term's rounding step.
    pub steps: Vec<f64>,
}

impl Model {
    /// Fits the domain's values.
    pub(crate) fn fit(study: &Study, domain: &Domain) -> Result<Self> {
        Self::fit_to(study, domain, domain.exact())
    }

    /// Fits any other values.
    pub(crate) fn fit_to(study: &Study, domain: &Domain, target: &[f64]) -> Result<Self> {
        Self::round(Regression::fit(&study.terms, domain, target, domain.weights())?, domain)
    }

    pub(crate) fn round(regression: Regression, domain: &Domain) -> Result<Self> {
        let (fit, usual) = (&regression.least_squares, domain.step());
        let steps = regression.terms.iter().map(|term| term.step.unwrap_or(usual)).collect_vec();
        let rounded = regression
            .rounded(&steps, domain)
            .ok_or_else(|| invalid!("the features are too nearly collinear to round"))?;
        Ok(Self {
            fitted: regression.formula(&fit.coefficients),
            rounded: regression.formula(&rounded.coefficients),
            rounded_is_best: rounded.is_best,
            rounded_alone: regression.formula(&regression.rounded_alone(&steps)),
            steps,
            regression,
        })
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = &Feature> {
        self.fitted.terms.iter().map(|term| &term.feature)
    }

    /// The best formula on another grid, and its RMSE.
    pub(crate) fn round_on(&self, steps: &[f64], domain: &Domain) -> Option<(Formula, f64)> {
        let numbers = self.regression.rounded(steps, domain)?.coefficients;
        Some((self.regression.formula(&numbers), self.regression.rmse_with(&numbers, domain)))
    }
}

impl Regression {
    fn formula(&self, numbers: &[f64]) -> Formula {
        Formula::new(self.terms.iter().map(|term| term.feature.clone()), numbers)
    }

    fn rounded_alone(&self, steps: &[f64]) -> Vec<f64> {
        let ideal = self.least_squares.coefficients.iter().zip(steps);
        ideal.map(|(number, &step)| multiple((number / step).round(), step)).collect()
    }

    /// The best multiples of `steps`. Through a link, the search sees only the likelihood near the fit,
    /// where rows that are nearly certain weigh nothing. So what it finds is checked on the rows
    /// themselves, and if it misled, more cautious searches are tried.
    fn rounded(&self, steps: &[f64], domain: &Domain) -> Option<Rounded> {
        let (gram, ideal) = (self.least_squares.gram(), &self.least_squares.coefficients);
        let search = |gram: &Array2<f64>| round(gram, ideal, steps, f64::INFINITY, ALL_TRIES);
        let found = search(&gram);
        if domain.link() == Link::Identity {
            return found;
        }
        let rmse = |it: &Rounded| self.rmse_with(&it.coefficients, domain);
        let alone =
            Rounded { coefficients: self.rounded_alone(steps), excess: 0.0, is_best: false };
        let is_sound =
            |it: &Rounded| rmse(it) <= (1.02 * self.rmse).max(rmse(&alone)).min(1.2 * self.rmse);
        if found.as_ref().is_some_and(is_sound) {
            return found;
        }
        let weights = aview1(domain.weights());
        let moved = Array2::from_shape_fn(gram.dim(), |(i, j)| {
            (&self.columns.row(i) * &self.columns.row(j)).dot(&weights) / weights.sum()
        });
        let cautious = CHARGES.into_iter().filter_map(|charge| search(&(&gram + &moved * charge)));
        found.into_iter().chain(cautious).chain([alone]).min_by(|a, b| rmse(a).total_cmp(&rmse(b)))
    }
}
