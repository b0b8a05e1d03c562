//! The best formula whose coefficients lie on a grid.
//!
//! Moving the coefficients by `d` adds `dᵀGd` to the mean squared error, where `G` holds the
//! features' mean products. So the best grid point is a closest lattice vector, which
//! Schnorr-Euchner enumeration finds: fix one coefficient at a time, nearest values first, let
//! the rest make up for it, and abandon a branch once it is worse than the best known.

use linfa_linalg::cholesky::CholeskyInplace;
use ndarray::Array2;

/// The most values that are tried for a formula that is to be shown.
pub(crate) const ALL_TRIES: usize = 5_000_000;

pub(crate) struct Rounded {
    pub coefficients: Vec<f64>,
    /// What rounding adds to the mean squared error.
    pub excess: f64,
    /// Whether the search ended by itself, so that no grid point is better.
    pub is_best: bool,
}

/// Through decimal text, so that twelve tenths is 1.2 and not 1.2000000000000002.
pub(crate) fn multiple(times: f64, step: f64) -> f64 {
    format!("{:.12e}", times * step + 0.0).parse().expect("a number reads back")
}

/// The best multiples of `steps`, if any adds less than `bound`. Gives up after `tries` values.
pub(crate) fn round(
    gram: &Array2<f64>,
    ideal: &[f64],
    steps: &[f64],
    bound: f64,
    tries: usize,
) -> Option<Rounded> {
    let size = ideal.len();
    let in_steps = Array2::from_shape_fn((size, size), |(i, j)| gram[[i, j]] * steps[i] * steps[j]);
    let order = most_sensitive_last(in_steps.clone());
    let ordered = Array2::from_shape_fn((size, size), |(i, j)| in_steps[[order[j], order[i]]]);
    let mut search = Search {
        r: ordered.cholesky_into().ok()?.reversed_axes(),
        ideal: order.iter().map(|&i| ideal[i] / steps[i]).collect(),
        current: vec![0.0; size],
        best: None,
        bound,
        tries,
    };
    search.descend(size, 0.0);
    let mut coefficients = vec![0.0; size];
    for (&i, times) in order.iter().zip(search.best?) {
        coefficients[i] = multiple(times, steps[i]);
    }
    Some(Rounded { coefficients, excess: search.bound, is_best: search.tries > 0 })
}

/// The search fixes the last coefficient first, and prunes best if that is the one that hurts most.
fn most_sensitive_last(mut gram: Array2<f64>) -> Vec<usize> {
    let mut left: Vec<usize> = (0..gram.nrows()).collect();
    let mut order = Vec::new();
    while let Some(&mildest) = left.iter().min_by(|&&a, &&b| gram[[a, a]].total_cmp(&gram[[b, b]]))
    {
        left.retain(|&other| other != mildest);
        for (&i, &j) in itertools::iproduct!(&left, &left) {
            gram[[i, j]] -= gram[[i, mildest]] * gram[[mildest, j]] / gram[[mildest, mildest]];
        }
        order.push(mildest);
    }
    order
}

struct Search {
    r: Array2<f64>,
    ideal: Vec<f64>,
    current: Vec<f64>,
    best: Option<Vec<f64>>,
    bound: f64,
    tries: usize,
}

impl Search {
    fn descend(&mut self, free: usize, excess: f64) {
        let Some(i) = free.checked_sub(1) else {
            (self.best, self.bound) = (Some(self.current.clone()), excess);
            return;
        };
        let pull =
            (free..self.ideal.len()).map(|j| self.r[[i, j]] * (self.current[j] - self.ideal[j]));
        let centre = self.ideal[i] - pull.sum::<f64>() / self.r[[i, i]];
        let mut value = centre.round();
        let mut stride: f64 = if centre >= value { 1.0 } else { -1.0 };
        while self.tries > 0 {
            let total = excess + (self.r[[i, i]] * (value - centre)).powi(2);
            if total >= self.bound {
                return;
            }
            self.tries -= 1;
            self.current[i] = value;
            self.descend(i, total);
            value += stride;
            stride = -stride - stride.signum();
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use ndarray::Array1;

    use super::*;

    #[test]
    fn the_search_matches_trying_every_nearby_grid_point() {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut beats_plain_rounding = 0;
        for _ in 0..40 {
            let rows = Array2::from_shape_fn((12, 3), |_| 1.0 + rng.f64());
            let gram = rows.t().dot(&rows);
            let (ideal, steps) = ([0; 3].map(|_| 40.0 * rng.f64() - 20.0), [1.0, 0.5, 2.0]);
            let excess = |point: &[f64]| {
                let moved = Array1::from_iter(point.iter().zip(ideal).map(|(a, b)| a - b));
                moved.dot(&gram.dot(&moved))
            };
            let near = |i: usize, k: i32| ((ideal[i] / steps[i]).round() + f64::from(k)) * steps[i];
            let grid = (0..3).map(|i| (-8..=8).map(move |k| near(i, k))).multi_cartesian_product();
            let least = |a: &Vec<f64>, b: &Vec<f64>| excess(a).total_cmp(&excess(b));
            let best = grid.min_by(least).unwrap();
            let found = round(&gram, &ideal, &steps, f64::INFINITY, 10_000).unwrap();
            assert!(found.is_best && (found.excess - excess(&best)).abs() < 1e-9);
            assert_eq!(found.coefficients, best);
            beats_plain_rounding += usize::from(best != [0, 1, 2].map(|i| near(i, 0)));
        }
        assert!(beats_plain_rounding > 10);
    }
}
