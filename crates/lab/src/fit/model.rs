//! A study's features fitted on a domain, and rounded.

use itertools::Itertools;
use pipple_engine::error::{Result, invalid};
use pipple_formulas::features::{Feature, Formula};
use serde::Serialize;

use super::rounding::round_using;
use super::{Regression, Study};
use crate::domain::{Domain, Split};
use crate::league::{Interval, Score};

const ROUNDING_TRIES: usize = 5_000_000;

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
    /// The best formula on the study's grid. Through a link, that is the likeliest to second order.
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
        let rounded =
            round_using(&fit.gram(), &fit.coefficients, &steps, &[], f64::INFINITY, ROUNDING_TRIES)
                .ok_or_else(|| invalid!("the features are too nearly collinear to round"))?;
        let alone = fit.coefficients.iter().zip(&steps).map(|(c, step)| (c / step).round() * step);
        let formula = |numbers: &[f64]| {
            Formula::new(regression.terms.iter().map(|t| t.feature.clone()), numbers)
        };
        Ok(Self {
            fitted: formula(&fit.coefficients),
            rounded: formula(&rounded.coefficients),
            rounded_is_best: rounded.is_best,
            rounded_alone: formula(&alone.collect_vec()),
            steps,
            regression,
        })
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = &Feature> {
        self.fitted.terms.iter().map(|term| &term.feature)
    }

    /// The best formula on another grid in which the terms at the places `used` are not 0, and its RMSE.
    pub(crate) fn round_on(
        &self,
        steps: &[f64],
        used: &[usize],
        domain: &Domain,
    ) -> Option<(Formula, f64)> {
        let fit = &self.regression.least_squares;
        let found = round_using(
            &fit.gram(),
            &fit.coefficients,
            steps,
            used,
            f64::INFINITY,
            ROUNDING_TRIES,
        )?;
        let rmse = self.regression.rmse_with(&found.coefficients, domain);
        Some((Formula::new(self.features().cloned(), &found.coefficients), rmse))
    }
}
