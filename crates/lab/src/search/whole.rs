//! The best formula of each size in whole numbers, or for pips in wholes and halves.
//!
//! The subset that fits best may round badly, so many are rounded. Then the search climbs from
//! the best rounded ones through every swap that, before rounding, could still beat them.

use std::collections::HashSet;

use ndarray::Array2;
use rayon::prelude::*;

use super::budget::Budget;
use super::subsets::{Fitted, Search, Subset};
use crate::fit::rounding::{ALL_TRIES, Grid, round};

const LEADERS: usize = 12;
const SWAPS: usize = 150;
/// Each of the many subsets gets this many tries. The winner then gets as many as a fit would.
const ROUNDING_TRIES: usize = 20_000;

/// A subset with whole coefficients, the constant last.
#[derive(Clone)]
pub(crate) struct Whole {
    pub subset: Subset,
    pub coefficients: Vec<f64>,
    pub mean_square: f64,
}

impl Search<'_> {
    /// The best whole formula for each of `pools`.
    pub(crate) fn whole(&self, pools: &[Vec<Subset>]) -> Vec<Option<Whole>> {
        let mut leaders: Vec<Whole> = Vec::new();
        let best_of = |pool: &Vec<Subset>| {
            let mut candidates = pool.clone();
            candidates.extend(self.around(&leaders, 2, f64::INFINITY));
            leaders = self.climb(candidates);
            let finalists =
                leaders.first().map(|best| &best.subset).into_iter().chain(pool.first());
            finalists.fold(leaders.first().cloned(), |best, subset| {
                let bound = best.as_ref().map_or(f64::INFINITY, |it| it.mean_square - self.equal);
                self.round(subset, bound, ALL_TRIES).filter(|it| it.mean_square < bound).or(best)
            })
        };
        pools.iter().map(best_of).collect()
    }

    /// The leaders' neighbours of one kind (see [`Fitted::neighbours`]) that fit within `bound`.
    fn around(&self, leaders: &[Whole], kind: usize, bound: f64) -> Vec<Subset> {
        let mut bounds = [f64::NEG_INFINITY; 3];
        bounds[kind] = bound;
        let fits = leaders.iter().filter_map(|leader| Fitted::new(self.gram, &leader.subset));
        let near = fits
            .flat_map(|fit| fit.neighbours(&self.kept, bounds, SWAPS, self.budget.as_ref()))
            .flatten();
        near.map(|(_, subset)| subset).collect()
    }

    fn climb(&self, mut candidates: Vec<Subset>) -> Vec<Whole> {
        let mut leaders: Vec<Whole> = Vec::new();
        let mut tried: HashSet<Subset> = HashSet::new();
        loop {
            candidates.retain(|subset| tried.insert(subset.clone()));
            if candidates.is_empty() {
                return leaders;
            }
            let bound = |leaders: &[Whole]| {
                leaders.get(LEADERS - 1).map_or(f64::INFINITY, |l| l.mean_square)
            };
            let limit = bound(&leaders);
            leaders.par_extend(
                candidates
                    .par_iter()
                    .filter_map(|subset| self.round(subset, limit, ROUNDING_TRIES)),
            );
            leaders.sort_by_cached_key(|w| {
                (self.level(w.mean_square), self.effort(&w.subset), w.subset.clone())
            });
            leaders.dedup_by_key(|whole| self.level(whole.mean_square));
            leaders.truncate(LEADERS);
            candidates = self.around(&leaders, 1, bound(&leaders));
        }
    }

    fn round(&self, subset: &Subset, bound: f64, tries: usize) -> Option<Whole> {
        let fit = Fitted::new(self.gram, subset)?;
        let size = subset.len() + 1;
        let mean = |i: usize| subset.get(i).map_or(1.0, |&feature| self.gram.means[feature]);
        let products = Array2::from_shape_fn((size, size), |(i, j)| {
            let both = subset.get(i).zip(subset.get(j));
            both.map_or(0.0, |(&a, &b)| self.gram.covariances[[a, b]]) + mean(i) * mean(j)
        });
        let room = bound - fit.mean_square;
        let on = |finest: f64| {
            let places = subset.iter().copied().chain([self.steps.len() - 1]);
            let grid = Grid::of(places.map(|place| self.steps[place].max(finest)));
            let rounded = round(&products, &fit.coefficients(), &grid, room, tries)?;
            let fits = |budget: &Budget| budget.allows(subset, &rounded.coefficients);
            Some((self.budget.as_ref().is_none_or(fits), rounded))
        };
        let rounded = match on(0.0)? {
            (true, rounded) => rounded,
            // Halves cost effort, so the same terms may fit the budget without them.
            (false, _) => on(1.0).filter(|(fits, _)| *fits)?.1,
        };
        let mean_square = fit.mean_square + rounded.excess;
        Some(Whole { subset: subset.clone(), coefficients: rounded.coefficients, mean_square })
    }
}
