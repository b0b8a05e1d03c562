//! A study's features fitted on a domain, and rounded.

use itertools::Itertools;
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Piecewise};
use rayon::prelude::*;

use super::rounding::Rounded;
use super::{Case, Regression, Study};
use crate::domain::Domain;

pub(crate) struct Model {
    pub regression: Regression,
    pub fitted: Piecewise,
    /// The best formula found on the study's grid.
    pub rounded: Piecewise,
    /// False if a better one may have been missed.
    pub rounded_is_best: bool,
    /// Each coefficient rounded by itself, for comparison.
    pub rounded_alone: Piecewise,
    /// Each term's rounding step.
    pub steps: Vec<f64>,
}

impl Model {
    pub(crate) fn fit(study: &Study, domain: &Domain) -> Result<Self> {
        Self::round(Regression::of(study, domain)?, domain)
    }

    pub(crate) fn round(regression: Regression, domain: &Domain) -> Result<Self> {
        let usual = domain.step();
        let steps = regression.terms().map(|term| term.step.unwrap_or(usual)).collect_vec();
        let (rounded, rounded_is_best) = regression.rounded(&steps)?;
        let alone = |case: &Case| Ok(case.grid(&steps)?.nearest(&case.solution.coefficients));
        let alone = regression.cases.iter().map(alone).collect::<Result<Vec<_>>>()?;
        let (fitted, rounded_alone) = (regression.fitted(), regression.formula(&alone));
        Ok(Self { fitted, rounded, rounded_is_best, rounded_alone, steps, regression })
    }

    pub(crate) fn features(&self) -> impl Iterator<Item = &Feature> {
        self.regression.terms().map(|term| &term.feature)
    }

    /// The best formula on another grid, and the figure that the loss makes least.
    pub(crate) fn round_on(&self, steps: &[f64], domain: &Domain) -> Option<(Piecewise, f64)> {
        let (formula, _) = self.regression.rounded(steps).ok()?;
        let error = self.regression.design.loss.of(&domain.scored(&formula).ok()?.scores);
        Some((formula, error))
    }
}

impl Regression {
    /// Each case is rounded by itself.
    fn rounded(&self, steps: &[f64]) -> Result<(Piecewise, bool)> {
        let found: Vec<Result<Rounded>> =
            self.cases.par_iter().map(|case| case.rounded(&self.design, steps)).collect();
        let found: Vec<Rounded> = found.into_iter().try_collect()?;
        let is_best = found.iter().all(|rounded| rounded.is_best);
        Ok((self.formula(&found.into_iter().map(|it| it.coefficients).collect_vec()), is_best))
    }
}
