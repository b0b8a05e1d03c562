//! The one matrix that a formula search needs: how every two features vary together.

use ndarray::{Array1, Array2, s};
use pipple_engine::context::Context;
use pipple_formulas::features::Feature;
use rayon::prelude::*;

use crate::domain::Domain;

/// Rows are summed in fixed blocks, so the result does not depend on the thread count.
const BLOCK: usize = 2048;

/// Weighted means and covariances of the features, and then of the values to fit.
pub(crate) struct Gram {
    pub means: Array1<f64>,
    pub covariances: Array2<f64>,
}

impl Gram {
    /// The features must be finite on the domain.
    pub(crate) fn new(
        features: &[Feature],
        domain: &Domain,
        exact: &[f64],
        weights: &[f64],
        context: &Context,
    ) -> Self {
        let value = domain.evaluator();
        let total: f64 = weights.iter().sum();
        let rows: Vec<usize> = (0..domain.len()).filter(|&row| weights[row] > 0.0).collect();
        let (target, one) = (features.len(), features.len() + 1);
        context.stage("Counting every feature", rows.len() as u64);
        let products = |block: &[usize]| {
            let roots: Vec<f64> = block.iter().map(|&row| (weights[row] / total).sqrt()).collect();
            let columns = Array2::from_shape_fn((one + 1, block.len()), |(column, i)| {
                roots[i]
                    * match features.get(column) {
                        Some(feature) => value(&feature.expression, block[i]),
                        None if column == target => exact[block[i]],
                        None => 1.0,
                    }
            });
            context.advance(block.len() as u64);
            columns.dot(&columns.t())
        };
        let blocks: Vec<Array2<f64>> = rows.par_chunks(BLOCK).map(products).collect();
        let sum =
            blocks.into_iter().fold(Array2::zeros((one + 1, one + 1)), |sum, block| sum + block);
        let means = sum.slice(s![one, ..one]).to_owned();
        let covariances =
            Array2::from_shape_fn((one, one), |(i, j)| sum[[i, j]] - means[i] * means[j]);
        Self { means, covariances }
    }

    /// The number of features, which is also the index of the values.
    pub(crate) fn target(&self) -> usize {
        self.means.len() - 1
    }

    /// The least variance, left outside other features, that tells a feature from rounding noise.
    pub(crate) fn noise(&self, feature: usize) -> f64 {
        1e-8 * (self.covariances[[feature, feature]] + self.means[feature].powi(2))
            + f64::MIN_POSITIVE
    }
}
