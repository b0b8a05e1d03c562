//! Cross-validation. Each fold refits everything: coefficients, tables, cases and the threshold.

use pipple_engine::context::Context;
use rayon::prelude::*;
use serde::Serialize;

use super::{Loss, Regression};
use crate::domain::{Domain, FOLDS, Noise, Sighting, Split};
use crate::league::{Interval, Score};

/// Each fit holds a copy of the columns, so from here on they take turns.
const MANY_ROWS: usize = 100_000;

/// The errors on each fold of the fit on the others.
#[derive(Clone)]
pub(crate) struct Unseen {
    rms: Score,
    mean: Score,
    /// It is one row's, and so has no interval.
    worst: Score,
}

impl Unseen {
    pub(crate) fn by(&self, loss: Loss) -> &Score {
        [&self.rms, &self.mean, &self.worst][loss as usize]
    }
}

impl Regression {
    /// `None` if some fold leaves too little to fit.
    pub(crate) fn unseen(&self, domain: &Domain, context: &Context) -> Option<Unseen> {
        let design = &self.design;
        let without = |fold: usize| {
            let found = design.cases(&domain.weights_in(|other| other != fold), &self.undivided);
            context.advance(1);
            found.map(|(levels, cases)| design.sums(levels.as_ref(), &cases)).ok()
        };
        let sums: Vec<Vec<f64>> = match domain.len() {
            ..MANY_ROWS => (0..FOLDS).into_par_iter().map(without).collect::<Option<_>>(),
            _ => (0..FOLDS).map(without).collect(),
        }?;
        let noise = Noise::beside(design.target.iter().copied());
        let size = |seen: &Sighting| {
            let estimate = design.link.estimate(sums[seen.fold()][seen.index()]);
            noise.removed(design.target[seen.index()] - estimate).abs()
        };
        Some(Unseen {
            rms: domain.rms(|seen| Some(size(seen)))?,
            mean: domain.mean(size)?,
            worst: domain.sightings().iter().map(size).fold(0.0, f64::max).into(),
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct CrossValidation {
    pub rmse: f64,
    pub rmse_interval: Option<Interval>,
    pub mae: f64,
    pub worst: f64,
    pub folds: usize,
    /// What was kept together.
    pub by: Split,
}

impl CrossValidation {
    pub(crate) fn new(Unseen { rms, mean, worst }: &Unseen, domain: &Domain) -> Self {
        let folds = domain.sightings().iter().fold(0_u32, |seen, one| seen | 1 << one.fold());
        let (folds, by) = (folds.count_ones() as usize, domain.split());
        Self {
            rmse: rms.value,
            rmse_interval: rms.interval(),
            mae: mean.value,
            worst: worst.value,
            folds,
            by,
        }
    }
}
