//! The best subsets of features of each size.
//!
//! Each size keeps a pool of its best subsets. Exploring a subset scores all its neighbours
//! (one feature added, dropped or swapped) from the Gram matrix alone, and offers them to the
//! pools. The search ends when every subset in every pool is explored. Of subsets that fit
//! equally well, the one with least effort stays, and then the one earliest in the vocabulary.

use std::collections::{BTreeMap, HashSet};

use linfa_linalg::cholesky::InverseCInplace;
use ndarray::{Array1, Array2, Axis};
use pipple_engine::context::Context;
use rayon::prelude::*;

use super::budget::Budget;
use super::gram::Gram;

const POOL: usize = 240;
/// Subsets explored between updates of the pools. Fixed, so the thread count changes nothing.
const BATCH: usize = 40;
/// Dropping terms from larger formulas finds subsets that adding terms never reaches.
const EXTRA_SIZES: usize = 2;
/// The most neighbours of each kind that one subset may offer, which keeps a pool varied.
const OFFERS: usize = 24;

/// Indices of features, in rising order. The constant is always there besides.
pub(crate) type Subset = Vec<usize>;

/// A mean square, with the place dropped and the feature added to reach it.
type Move = (f64, Option<usize>, Option<usize>);

/// The least-squares fit of one subset.
pub(crate) struct Fitted<'a> {
    gram: &'a Gram,
    subset: &'a [usize],
    /// The inverse of the subset's covariances.
    inverse: Array2<f64>,
    pub slopes: Array1<f64>,
    pub mean_square: f64,
}

impl<'a> Fitted<'a> {
    /// `None` if the subset is collinear.
    pub(crate) fn new(gram: &'a Gram, subset: &'a [usize]) -> Option<Self> {
        let (all, target) = (&gram.covariances, gram.target());
        let mut own = Array2::from_shape_fn((subset.len(), subset.len()), |(i, j)| {
            all[[subset[i], subset[j]]]
        });
        let inverse = own.invc_inplace().ok()?;
        if subset.iter().zip(inverse.diag()).any(|(&feature, h)| h * gram.noise(feature) > 1.0) {
            return None;
        }
        let with_target: Array1<f64> =
            subset.iter().map(|&feature| all[[feature, target]]).collect();
        let slopes = inverse.dot(&with_target);
        let mean_square = (all[[target, target]] - slopes.dot(&with_target)).max(0.0);
        Some(Self { gram, subset, inverse, slopes, mean_square })
    }

    /// The slopes, then the constant.
    pub(crate) fn coefficients(&self) -> Vec<f64> {
        let means = &self.gram.means;
        let explained: f64 =
            self.subset.iter().zip(&self.slopes).map(|(&f, slope)| slope * means[f]).sum();
        self.slopes.iter().copied().chain([means[self.gram.target()] - explained]).collect()
    }

    /// The best neighbours one smaller, of the same size and one larger, with their mean squares:
    /// at most `most` of each, all below their `bounds`, none without a `kept` feature,
    /// and none over the `budget`.
    pub(crate) fn neighbours(
        &self,
        kept: &[usize],
        bounds: [f64; 3],
        most: usize,
        budget: Option<&Budget>,
    ) -> [Vec<(f64, Subset)>; 3] {
        let (all, target) = (&self.gram.covariances, self.gram.target());
        let rows = all.select(Axis(0), self.subset);
        let shares = self.inverse.dot(&rows);
        // What is left of each feature's variance, and of its covariance with the target.
        let variance = &all.diag() - (&shares * &rows).sum_axis(Axis(0));
        let covariance = &all.row(target) - self.slopes.dot(&rows);
        let outside = (0..target).filter(|feature| !self.subset.contains(feature));
        let outside: Vec<(usize, f64)> =
            outside.map(|feature| (feature, self.gram.noise(feature))).collect();

        let mut moves: [Vec<Move>; 3] = Default::default();
        let places = (0..self.subset.len()).map(Some).chain([None]);
        let rooms: Option<Vec<_>> = budget
            .map(|budget| places.map(|place| budget.room(&self.changed(place, None))).collect());
        let mut offer =
            |kind: usize, mean_square: f64, dropped: Option<usize>, added: Option<usize>| {
                let is_affordable = || {
                    let room =
                        rooms.as_ref().map(|rooms| &rooms[dropped.unwrap_or(self.subset.len())]);
                    room.zip(added).is_none_or(|(room, feature)| room.holds(feature))
                };
                if mean_square < bounds[kind] && is_affordable() {
                    moves[kind].push((mean_square, dropped, added));
                }
            };
        for &(feature, _) in outside.iter().filter(|&&(feature, noise)| variance[feature] > noise) {
            let gain = covariance[feature].powi(2) / variance[feature];
            offer(2, self.mean_square - gain, None, Some(feature));
        }
        for place in (0..self.subset.len()).filter(|&place| !kept.contains(&self.subset[place])) {
            let (own, slope, shares) =
                (1.0 / self.inverse[[place, place]], self.slopes[place], shares.row(place));
            let without = self.mean_square + slope * slope * own;
            offer(0, without, Some(place), None);
            for &(feature, noise) in &outside {
                let variance = variance[feature] + shares[feature].powi(2) * own;
                let covariance = covariance[feature] + shares[feature] * slope * own;
                if variance > noise {
                    offer(1, without - covariance.powi(2) / variance, Some(place), Some(feature));
                }
            }
        }
        moves.map(|mut moves| {
            moves.sort_by(|a, b| a.0.total_cmp(&b.0));
            let best = moves.into_iter().take(most);
            best.map(|(mean_square, dropped, added)| (mean_square, self.changed(dropped, added)))
                .collect()
        })
    }

    fn changed(&self, dropped: Option<usize>, added: Option<usize>) -> Subset {
        let stay = self.subset.iter().enumerate().filter(|(place, _)| Some(*place) != dropped);
        let mut subset: Subset = stay.map(|(_, &feature)| feature).chain(added).collect();
        subset.sort_unstable();
        subset
    }
}

/// What to search.
pub(crate) struct Search<'a> {
    pub gram: &'a Gram,
    /// The features that every subset holds. They must not be collinear.
    pub kept: Subset,
    /// Each feature's effort, to choose between equal fits.
    pub efforts: Vec<u32>,
    /// Each feature's rounding step, and then the constant's.
    pub steps: Vec<f64>,
    pub budget: Option<Budget>,
    /// Mean squares closer than this are equal: the subsets say the same thing in other words.
    pub equal: f64,
}

impl Search<'_> {
    pub(crate) fn level(&self, mean_square: f64) -> u64 {
        (mean_square / self.equal).round() as u64
    }

    pub(crate) fn effort(&self, subset: &[usize]) -> u32 {
        subset.iter().map(|&feature| self.efforts[feature]).sum()
    }

    /// For each size up to `largest`, the best subsets found, best first. Sizes below the
    /// number of kept features, and above what the positions can tell apart, have none.
    pub(crate) fn pools(&self, largest: usize, context: &Context) -> Vec<Vec<Subset>> {
        let mut pools = vec![BTreeMap::<u64, Subset>::new(); largest + EXTRA_SIZES + 1];
        let mut explored: HashSet<Subset> = HashSet::new();
        pools[self.kept.len()].insert(0, self.kept.clone());
        context.stage("Searching for formulas", 0);
        let mut size = self.kept.len();
        while size < pools.len() {
            let fresh = pools[size].values().filter(|subset| !explored.contains(*subset));
            let batch: Vec<Subset> = fresh.take(BATCH).cloned().collect();
            let bounds = [size.wrapping_sub(1), size, size + 1].map(|size| match pools.get(size) {
                None => f64::NEG_INFINITY,
                Some(pool) => pool
                    .keys()
                    .nth(POOL - 1)
                    .map_or(f64::INFINITY, |&last| last as f64 * self.equal),
            });
            let explore = |subset: &Subset| {
                Some(Fitted::new(self.gram, subset)?.neighbours(
                    &self.kept,
                    bounds,
                    OFFERS,
                    self.budget.as_ref(),
                ))
            };
            let offers: Vec<_> = batch.par_iter().filter_map(explore).collect();
            for (mean_square, subset) in offers.into_iter().flatten().flatten() {
                // The kept features alone are in their pool from the start.
                if subset.len() > self.kept.len() {
                    self.admit(&mut pools[subset.len()], mean_square, subset);
                }
            }
            context.advance(batch.len() as u64);
            explored.extend(batch);
            let unfinished =
                |pool: &BTreeMap<u64, Subset>| pool.values().any(|s| !explored.contains(s));
            size = pools.iter().position(unfinished).unwrap_or(pools.len());
        }
        let sound = |subset: &Subset| Fitted::new(self.gram, subset).is_some();
        pools
            .into_iter()
            .take(largest + 1)
            .map(|pool| pool.into_values().filter(sound).collect())
            .collect()
    }

    fn admit(&self, pool: &mut BTreeMap<u64, Subset>, mean_square: f64, subset: Subset) {
        let holder = pool.entry(self.level(mean_square)).or_insert_with(|| subset.clone());
        if (self.effort(&subset), &subset) < (self.effort(holder), holder) {
            *holder = subset;
        }
        if pool.len() > POOL {
            pool.pop_last();
        }
    }
}
