//! The best formula whose coefficients lie on a grid.

mod any_loss;
mod grid;
mod lattice;

use ndarray::{Array2, aview1};
use pipple_engine::error::{Remedy, Result, invalid};
use pipple_formulas::features::Link;

pub(crate) use grid::{Grid, multiple};
pub(crate) use lattice::{ALL_TRIES, Rounded, round};

use super::design::{Column, Design};
use super::solve::{Problem, Solution};
use super::{Case, Loss};

/// Through a link, the search of the grid is repeated with each of these shares of a charge for moving
/// any row's sum, however certain that row seems.
const CHARGES: [f64; 5] = [1e-5, 1e-4, 1e-3, 1e-2, 0.25];

impl Case {
    /// The grid of its columns that are not fixed, given the step of each term of the design.
    pub(super) fn grid(&self, steps: &[f64]) -> Result<Grid> {
        let axis = |Column { term, bounds, place, .. }: &Column| {
            grid::Axis::within(steps[*place], *bounds).ok_or_else(|| {
                Remedy::FinerStep.mends(format!(
                    "`{}` is rounded to a multiple of {}, and its bounds {bounds} hold none",
                    term.feature.name, steps[*place]
                ))
            })
        };
        self.free().map(axis).collect::<Result<_>>().map(Grid)
    }

    pub(super) fn rounded(&self, design: &Design, steps: &[f64]) -> Result<Rounded> {
        let (problem, grid) = (self.problem(design), self.grid(steps)?);
        match design.loss {
            Loss::Squared => for_squares(&problem, &self.solution, &grid),
            _ => any_loss::round(&problem, &self.solution, &grid),
        }
        .ok_or_else(|| invalid!("the features are too nearly collinear to round"))
    }
}

/// Through a link, the search sees only the likelihood near the fit, where rows that are nearly certain
/// weigh nothing. So what it finds is checked on the rows themselves, and if it misled, more cautious
/// searches are tried.
fn for_squares(problem: &Problem, solution: &Solution, grid: &Grid) -> Option<Rounded> {
    let (gram, ideal) = (solution.least_squares.gram(), &solution.least_squares.coefficients);
    let search = |gram: &Array2<f64>| round(gram, ideal, grid, f64::INFINITY, ALL_TRIES);
    let found = search(&gram);
    if problem.link == Link::Identity {
        return found;
    }
    let rmse = |it: &Rounded| problem.scores(&it.coefficients).rmse;
    let unrounded = problem.scores(&solution.coefficients).rmse;
    let alone =
        Rounded { coefficients: grid.nearest(&solution.coefficients), excess: 0.0, is_best: false };
    let is_sound =
        |it: &Rounded| rmse(it) <= (1.02 * unrounded).max(rmse(&alone)).min(1.2 * unrounded);
    if found.as_ref().is_some_and(is_sound) {
        return found;
    }
    let (weights, column) =
        (aview1(problem.weights), |term: usize| aview1(problem.columns[term].1));
    let moved = Array2::from_shape_fn(gram.dim(), |(i, j)| {
        (&column(i) * &column(j)).dot(&weights) / weights.sum()
    });
    let cautious = CHARGES.into_iter().filter_map(|charge| search(&(&gram + &moved * charge)));
    found.into_iter().chain(cautious).chain([alone]).min_by(|a, b| rmse(a).total_cmp(&rmse(b)))
}
