//! The grid point with the least mean error, or the least worst one.
//!
//! Points are taken from the nearest to the fit outwards, as a squared error measures distance. Each
//! that is scored on the rows leaves a plane that the loss never falls under, and those planes rule
//! out nearly all the others without a pass over the rows.

use itertools::{Itertools, iproduct, izip};
use pipple_formulas::features::Link;

use super::lattice::Search;
use super::{Grid, Rounded};
use crate::fit::Loss;
use crate::fit::solve::{Problem, Solution};

const TRIES: usize = 4_000_000;
/// The most rows times terms that are scored in one search, unless that is under `FEWEST_SCORED` points.
const WORK: usize = 300_000_000;
const FEWEST_SCORED: usize = 100;
const MOST_PLANES: usize = 400;
/// The share of the weight that all rows have alike, so that no direction seems to cost nothing.
const EVEN_SHARE: f64 = 0.02;

/// The loss is at least the height plus the slopes times the coefficients.
struct Plane {
    height: f64,
    slopes: Vec<f64>,
}

impl Plane {
    fn at(&self, point: &[f64]) -> f64 {
        self.height + izip!(&self.slopes, point).map(|(slope, it)| slope * it).sum::<f64>()
    }
}

struct Judge<'a> {
    problem: &'a Problem<'a>,
    /// The unrounded coefficients, and their error.
    ideal: (&'a [f64], f64),
    /// The last one to rule out a point comes first.
    planes: Vec<Plane>,
    best: (Vec<f64>, f64),
    /// How many more points may be scored.
    budget: usize,
}

impl Judge<'_> {
    /// A point's error, and the plane that touches the loss there.
    fn score(&self, point: &[f64]) -> (f64, Plane) {
        let Problem { columns, target, weights, link, loss, .. } = self.problem;
        let sums = self.problem.sums(point);
        let mut residuals =
            izip!(*target, &sums).map(|(value, &sum)| value - link.estimate(sum)).collect_vec();
        let slope = |residual: f64, sum: f64| -residual.signum() * link.slope(sum);
        let (error, slopes) = if *loss == Loss::Worst {
            let size = |row: usize| residuals[row].abs() * f64::from(weights[row] > 0.0);
            let row = (0..sums.len())
                .fold(0, |worst, row| if size(row) > size(worst) { row } else { worst });
            (
                size(row),
                columns.iter().map(|it| slope(residuals[row], sums[row]) * it.1[row]).collect_vec(),
            )
        } else {
            let (total, mut error) = (weights.iter().sum::<f64>(), 0.0);
            for (residual, &sum, weight) in izip!(&mut residuals, &sums, *weights) {
                error += weight * residual.abs();
                *residual = weight * slope(*residual, sum);
            }
            let pulls = ndarray::aview1(&residuals);
            (
                error / total,
                columns.iter().map(|it| pulls.dot(&ndarray::aview1(it.1)) / total).collect(),
            )
        };
        let flat = Plane { height: 0.0, slopes };
        (error, Plane { height: error - flat.at(point), ..flat })
    }

    /// Whether it is the best so far.
    fn consider(&mut self, point: &[f64]) -> bool {
        let to_beat = self.best.1 * (1.0 - 1e-9);
        if let Some(place) = self.planes.iter().position(|plane| plane.at(point) >= to_beat) {
            self.planes[..=place].rotate_right(1);
            return false;
        }
        self.budget = self.budget.saturating_sub(1);
        let (error, plane) = self.score(point);
        // Through a link the loss levels off, so the plane of a far point may lie above it.
        if plane.at(self.ideal.0) <= self.ideal.1 * (1.0 + 1e-6) {
            self.planes.insert(0, plane);
            self.planes.truncate(MOST_PLANES);
        }
        if error < to_beat {
            self.best = (point.into(), error);
        }
        error < to_beat
    }

    /// Moves one or two coefficients by a step while that helps. With many terms, the search is cut
    /// short before it gets so far.
    fn climb(&mut self, Grid(axes): &Grid) {
        let moves = iproduct!(0..axes.len(), [-1.0, 1.0]).collect_vec();
        let (mut has_moved, most) = (true, self.budget.max(FEWEST_SCORED) + moves.len());
        self.budget = most;
        while std::mem::take(&mut has_moved) {
            for both in moves.iter().powerset().skip(1).take_while(|moves| moves.len() <= 2) {
                let mut point = self.best.0.clone();
                both.iter().for_each(|&&(term, way)| point[term] += way * axes[term].step);
                let is_allowed =
                    izip!(axes, &point).all(|(axis, it)| axis.allows((it / axis.step).round()));
                has_moved |= is_allowed && self.budget > 0 && self.consider(&point);
            }
        }
    }
}

pub(super) fn round(problem: &Problem, solution: &Solution, grid: &Grid) -> Option<Rounded> {
    let (ideal, terms) = (&solution.coefficients, solution.coefficients.len());
    let total: f64 = problem.weights.iter().sum();
    let share = |(row, weight): (usize, &f64)| {
        solution.emphasis.get(row).unwrap_or(&0.0) + EVEN_SHARE * weight / total
    };
    let weights = problem.weights.iter().enumerate().map(share).collect_vec();
    let squares = problem.straightened(ideal, |it| it.least_squares(it.target, &weights));
    let squares = squares.unwrap_or_else(|_| solution.least_squares.clone());
    // No mean square is above the square of the worst error, so this search can come to a sure end.
    let is_sure = problem.loss == Loss::Worst && problem.link == Link::Identity;
    let centre = if is_sure { &squares.coefficients } else { ideal };
    let (gram, alone) = (squares.gram(), grid.nearest(ideal));
    let nearest = super::round(&gram, centre, grid, f64::INFINITY, TRIES / 4)?;

    let budget = (WORK / (problem.weights.len() * terms + 1000)).max(FEWEST_SCORED);
    let (ideal, best) =
        ((&ideal[..], problem.error(ideal)), (alone.clone(), problem.error(&alone)));
    let mut judge = Judge { problem, ideal, planes: Vec::new(), best, budget };
    judge.consider(&nearest.coefficients);
    let moved = ndarray::Array1::from_iter(izip!(ideal.0, centre).map(|(it, centre)| it - centre));
    let least = moved.dot(&gram.dot(&moved)).min(nearest.excess);
    let furthest = |judge: &Judge| match is_sure {
        true => judge.best.1.powi(2) - squares.mean_square,
        false => 100.0 * (judge.best.1.powi(2) - ideal.1.powi(2)),
    };
    // Each round reaches about four times as many points.
    let growth = libm::pow(4.0, 2.0 / terms.max(1) as f64);
    let (mut search, mut searched) = (Search::new(&gram, centre, grid, TRIES)?, 0.0);
    let mut beyond = (nearest.excess - least).max(1e-4 * furthest(&judge)).max(f64::MIN_POSITIVE);
    while searched < furthest(&judge) && search.tries > 0 && judge.budget > 0 {
        beyond *= growth;
        let reach = least + beyond;
        search.visit(reach.min(furthest(&judge)), &mut |point, excess| {
            if excess >= searched {
                judge.consider(point);
            }
            if judge.budget > 0 { reach.min(furthest(&judge)) } else { 0.0 }
        });
        searched = reach;
    }
    let is_best = is_sure && search.tries > 0 && judge.budget > 0;
    if !is_best {
        judge.climb(grid);
    }
    Some(Rounded { coefficients: grid.nearest(&judge.best.0), excess: 0.0, is_best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fit::Bounds;
    use crate::fit::rounding::grid::Axis;

    #[test]
    fn it_matches_trying_every_nearby_grid_point_where_least_squares_does_not() {
        let (mut rng, mut beats_squares) = (fastrand::Rng::with_seed(8), 0);
        for trial in 0..40 {
            let columns =
                [3, 3, 1].map(|most| (0..25).map(|_| f64::from(rng.u8(1..=most))).collect_vec());
            let target =
                (0..25).map(|row| 1.3 * columns[0][row] + 6.0 * rng.f64().powi(5)).collect_vec();
            let named = columns.each_ref().map(|column| ("", &column[..]));
            let mut problem = Problem::plain(Link::Identity, &named, &target, &[1.0; 25]);
            problem.bounds[1] = [Bounds::FREE, Bounds { low: 0.2, ..Bounds::FREE }][trial / 20];
            let grid =
                Grid(problem.bounds.iter().map(|&it| Axis::within(0.5, it).unwrap()).collect());
            let squares =
                super::super::for_squares(&problem, &problem.solve(None).unwrap(), &grid).unwrap();
            problem.loss = [Loss::Absolute, Loss::Worst][trial % 2];
            let values = |bounds: Bounds| {
                (-9..=14).map(|it| f64::from(it) / 2.0).filter(move |&it| it >= bounds.low)
            };
            let points = problem.bounds.iter().copied().map(values).multi_cartesian_product();
            let best = points.map(|point| problem.error(&point)).fold(f64::MAX, f64::min);
            let found = round(&problem, &problem.solve(None).unwrap(), &grid).unwrap();
            assert!(problem.error(&found.coefficients) < best + 1e-9, "trial {trial}");
            assert!(found.coefficients[1] >= problem.bounds[1].low);
            assert_eq!(found.is_best, problem.loss == Loss::Worst);
            beats_squares += usize::from(problem.error(&squares.coefficients) > best + 1e-9);
        }
        assert!(beats_squares > 20);
    }
}
