//! The grid points that add least to the squared error.
//!
//! Moving the coefficients by `d` adds `dᵀGd` to the mean squared error, where `G` holds the
//! features' mean products. So the best grid point is a closest lattice vector, which
//! Schnorr-Euchner enumeration finds: fix one coefficient at a time, nearest values first, let
//! the rest make up for it, and abandon a branch once it is worse than the best known.

use linfa_linalg::cholesky::CholeskyInplace;
use ndarray::Array2;

use super::grid::{Axis, Grid};

/// The most values that are tried for a formula that is to be shown.
pub(crate) const ALL_TRIES: usize = 5_000_000;

pub(crate) struct Rounded {
    pub coefficients: Vec<f64>,
    /// What rounding adds to the mean squared error.
    pub excess: f64,
    /// Whether it is known that no grid point is better.
    pub is_best: bool,
}

/// The best point of a grid, if any adds less than `bound`. Gives up after `tries` values.
pub(crate) fn round(
    gram: &Array2<f64>,
    ideal: &[f64],
    grid: &Grid,
    bound: f64,
    tries: usize,
) -> Option<Rounded> {
    let (mut search, mut best) = (Search::new(gram, ideal, grid, tries)?, None);
    search.visit(bound, &mut |coefficients, excess| {
        best = Some((coefficients.to_vec(), excess));
        excess
    });
    let (coefficients, excess) = best?;
    Some(Rounded { coefficients: grid.nearest(&coefficients), excess, is_best: search.tries > 0 })
}

/// The search fixes the last coefficient first, and prunes best if that is the one that hurts most.
/// One that its bounds keep from its ideal hurts most of all.
fn most_sensitive_last(mut gram: Array2<f64>, is_held: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut left: Vec<usize> = (0..gram.nrows()).collect();
    let mut order = Vec::new();
    while let Some(&mildest) = left
        .iter()
        .min_by(|&&a, &&b| is_held(a).cmp(&is_held(b)).then(gram[[a, a]].total_cmp(&gram[[b, b]])))
    {
        left.retain(|&other| other != mildest);
        for (&i, &j) in itertools::iproduct!(&left, &left) {
            gram[[i, j]] -= gram[[i, mildest]] * gram[[mildest, j]] / gram[[mildest, mildest]];
        }
        order.push(mildest);
    }
    order
}

/// Is given a point's coefficients and what it adds, and returns the bound for the points to come.
type Visitor<'a> = &'a mut dyn FnMut(&[f64], f64) -> f64;

/// All but `coefficients` are in the search's own order, and in steps.
pub(super) struct Search {
    order: Vec<usize>,
    axes: Vec<Axis>,
    r: Array2<f64>,
    ideal: Vec<f64>,
    current: Vec<f64>,
    coefficients: Vec<f64>,
    bound: f64,
    /// How many more values may be tried.
    pub tries: usize,
}

impl Search {
    pub(super) fn new(
        gram: &Array2<f64>,
        ideal: &[f64],
        Grid(axes): &Grid,
        tries: usize,
    ) -> Option<Self> {
        let size = ideal.len();
        let in_steps = Array2::from_shape_fn((size, size), |(i, j)| {
            gram[[i, j]] * axes[i].step * axes[j].step
        });
        let order =
            most_sensitive_last(in_steps.clone(), |i| !axes[i].allows(ideal[i] / axes[i].step));
        let ordered = Array2::from_shape_fn((size, size), |(i, j)| in_steps[[order[j], order[i]]]);
        Some(Self {
            r: ordered.cholesky_into().ok()?.reversed_axes(),
            axes: order.iter().map(|&i| axes[i]).collect(),
            ideal: order.iter().map(|&i| ideal[i] / axes[i].step).collect(),
            current: vec![0.0; size],
            coefficients: vec![0.0; size],
            bound: 0.0,
            order,
            tries,
        })
    }

    /// Shows the visitor each point that adds less than the bound.
    pub(super) fn visit(&mut self, bound: f64, visitor: Visitor) {
        self.bound = bound;
        self.descend(self.ideal.len(), 0.0, visitor);
    }

    fn descend(&mut self, free: usize, excess: f64, visitor: Visitor) {
        let Some(i) = free.checked_sub(1) else {
            self.bound = visitor(&self.coefficients, excess);
            return;
        };
        let pull =
            (free..self.ideal.len()).map(|j| self.r[[i, j]] * (self.current[j] - self.ideal[j]));
        let (centre, axis) = (self.ideal[i] - pull.sum::<f64>() / self.r[[i, i]], self.axes[i]);
        let mut value = axis.nearest(centre);
        let (mut below, mut above) = (value - 1.0, value + 1.0);
        while self.tries > 0 && axis.allows(value) {
            let total = excess + (self.r[[i, i]] * (value - centre)).powi(2);
            if total >= self.bound {
                return;
            }
            self.tries -= 1;
            (self.current[i], self.coefficients[self.order[i]]) = (value, value * axis.step);
            self.descend(i, total, visitor);
            if !axis.allows(below) || axis.allows(above) && above - centre <= centre - below {
                (value, above) = (above, above + 1.0);
            } else {
                (value, below) = (below, below - 1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use ndarray::Array1;

    use super::*;
    use crate::fit::Bounds;

    #[test]
    fn the_search_matches_trying_every_nearby_grid_point() {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut beats_plain_rounding = 0;
        for trial in 0..60 {
            let rows = Array2::from_shape_fn((12, 3), |_| 1.0 + rng.f64());
            let gram = rows.t().dot(&rows);
            let (ideal, steps) = ([0; 3].map(|_| 40.0 * rng.f64() - 20.0), [1.0, 0.5, 2.0]);
            let mut bounds = [Bounds::FREE; 3];
            if trial >= 40 {
                (bounds[0].low, bounds[1].high) =
                    (ideal[0] + rng.f64(), ideal[1] + rng.f64() - 0.5);
            }
            let excess = |point: &[f64]| {
                let moved = Array1::from_iter(point.iter().zip(ideal).map(|(a, b)| a - b));
                moved.dot(&gram.dot(&moved))
            };
            let near = |i: usize, k: i32| ((ideal[i] / steps[i]).round() + f64::from(k)) * steps[i];
            let values = |i: usize| {
                (-8..=8).map(move |k| near(i, k)).filter(move |&it| bounds[i].clamp(it) == it)
            };
            let least = |a: &Vec<f64>, b: &Vec<f64>| excess(a).total_cmp(&excess(b));
            let best = (0..3).map(values).multi_cartesian_product().min_by(least).unwrap();
            let grid = Grid((0..3).map(|i| Axis::within(steps[i], bounds[i]).unwrap()).collect());
            let found = round(&gram, &ideal, &grid, f64::INFINITY, 10_000).unwrap();
            assert!(found.is_best && (found.excess - excess(&best)).abs() < 1e-9);
            assert_eq!(found.coefficients, best);
            beats_plain_rounding += usize::from(best != grid.nearest(&ideal));
        }
        assert!(beats_plain_rounding > 10);
    }
}
