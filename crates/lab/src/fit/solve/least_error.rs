//! The least mean error and the least worst error of a sum of columns, as linear programs.
//!
//! Their variables measure the way from the least-squares fit, in directions that do not overlap
//! and in units of its error. So their numbers are all near 1, whatever the features.

use itertools::{Itertools, izip};
use ndarray::{Array1, Array2, Axis, aview1, concatenate, s};

use super::LeastSquares;
use super::linear_program::Program;
use super::problem::Problem;
use crate::fit::Loss;

/// Few rows decide the worst error, so they are taken in this many at a time for each coefficient.
const ROWS_A_TERM: usize = 20;

struct Scaled<'a> {
    problem: &'a Problem<'a>,
    centre: &'a [f64],
    /// The change in each coefficient for a unit of each variable.
    directions: Array2<f64>,
    unit: f64,
}

/// The best coefficients of a problem without a link, given its least squares. For the worst error,
/// it also gives each row's share in deciding that.
pub(super) fn least_error(problem: &Problem, fit: &LeastSquares) -> (Vec<f64>, Vec<f64>) {
    let start = fit.within(&problem.bounds);
    let unit = problem.scores(&start).rmse;
    let size = problem.target.iter().fold(0.0, |most, it| it.abs().max(most));
    if start.is_empty() || unit <= 1e-12 * size {
        return (start, problem.weights.into());
    }
    let scaled =
        Scaled { problem, centre: &fit.coefficients, directions: fit.directions() * unit, unit };
    let rows = problem.weights.iter().positions(|&weight| weight > 0.0).collect_vec();
    match problem.loss {
        Loss::Worst => scaled.least_worst(&rows),
        _ => (scaled.least_mean(&rows), Vec::new()),
    }
}

impl Scaled<'_> {
    /// What a unit of each variable adds to each of some rows.
    fn effects(&self, rows: &[usize]) -> Array2<f64> {
        let columns = &self.problem.columns;
        let values = Array2::from_shape_fn((columns.len(), rows.len()), |(term, at)| {
            columns[term].1[rows[at]]
        });
        (&self.directions / self.unit).t().dot(&values)
    }

    fn residuals(&self, coefficients: &[f64]) -> Vec<f64> {
        let sums = izip!(self.problem.target, self.problem.sums(coefficients));
        sums.map(|(value, sum)| (value - sum) / self.unit).collect()
    }

    /// Adds the bounds, and solves it. It gives the coefficients, and the prices of the program's rows.
    fn solve(&self, mut program: Program, mut prices: Vec<f64>) -> (Vec<f64>, Array1<f64>) {
        let (Problem { columns, bounds, .. }, rows) = (self.problem, prices.len());
        let ends = bounds
            .iter()
            .enumerate()
            .flat_map(|(term, it)| [(term, -1.0, it.low), (term, 1.0, it.high)]);
        let ends = ends.filter(|end| end.2.is_finite()).collect_vec();
        let mut more = Array2::zeros((program.costs.len(), ends.len()));
        let (mut limits, mut penalties) = (program.limits.to_vec(), program.penalties.to_vec());
        for (&(term, sign, end), mut row) in izip!(&ends, more.columns_mut()) {
            let direction = self.directions.row(term);
            let length = direction.dot(&direction).sqrt();
            row.slice_mut(s![..direction.len()]).assign(&(&direction * sign / length));
            let limit = sign * (end - self.centre[term]) / length;
            // Crossing a bound gains no more than the column's largest value.
            limits.push(limit);
            penalties.push(2.0 * (1.0 + self.largest(term) * length / self.unit));
            prices.push(1.0 / rows as f64 / (1.0 + limit.max(0.0)));
        }
        if !ends.is_empty() {
            program.rows =
                concatenate![Axis(1), program.rows, more].as_standard_layout().into_owned();
            (program.limits, program.penalties) = (limits.into(), penalties.into());
        }
        let (variables, prices) = program.solve(prices.into());
        let moved = self.directions.dot(&variables.slice(s![..columns.len()]));
        let mut found = (moved + aview1(self.centre)).to_vec();
        for &(term, sign, end) in &ends {
            // The search stays just inside the bounds that it rests on.
            if sign * (end - found[term]) < 1e-6 * self.unit / self.largest(term) {
                found[term] = end;
            }
        }
        (found, prices.slice_move(s![..rows]))
    }

    fn largest(&self, term: usize) -> f64 {
        self.problem.columns[term].1.iter().fold(0.0, |most, it| it.abs().max(most))
    }

    /// The size of an error is twice its part above 0, less the error itself.
    fn least_mean(&self, rows: &[usize]) -> Vec<f64> {
        let (effects, residuals) = (self.effects(rows), self.residuals(self.centre));
        let shares = Array1::from_iter(rows.iter().map(|&row| self.problem.weights[row]));
        let shares = &shares / shares.sum();
        let program = Program {
            costs: -effects.dot(&shares),
            rows: effects.as_standard_layout().into_owned(),
            limits: rows.iter().map(|&row| residuals[row]).collect(),
            penalties: &shares * 2.0,
        };
        self.solve(program, shares.to_vec()).0
    }

    /// One more variable is the worst error, which every row must stay under on both sides. It is
    /// solved for the worst rows so far, until no other row is worse.
    fn least_worst(&self, rows: &[usize]) -> (Vec<f64>, Vec<f64>) {
        let (at_centre, terms) = (self.residuals(self.centre), self.centre.len());
        let start = rows.iter().fold(0.0, |most, &row| at_centre[row].abs().max(most));
        let (mut taken, mut residuals) = (Vec::<usize>::new(), at_centre.clone());
        let (mut found, mut prices) = (self.centre.to_vec(), Array1::zeros(0));
        loop {
            let worst = taken.iter().fold(-1.0, |most, &row| residuals[row].abs().max(most));
            let worse = rows.iter().copied().filter(|&row| residuals[row].abs() > worst + 1e-7);
            let by_size =
                |&a: &usize, &b: &usize| residuals[a].abs().total_cmp(&residuals[b].abs());
            let new = worse.k_largest_by(ROWS_A_TERM * (terms + 1), by_size).collect_vec();
            if new.is_empty() {
                let mut shares = vec![0.0; residuals.len()];
                izip!(taken.iter().cycle(), prices).for_each(|(&row, price)| shares[row] += price);
                return (found, shares);
            }
            taken.extend(new);
            let (effects, count) = (self.effects(&taken), taken.len());
            let side = |at: usize| if at < count { 1.0 } else { -1.0 };
            let program = Program {
                costs: (0..=terms).map(|variable| f64::from(variable == terms)).collect(),
                rows: Array2::from_shape_fn((terms + 1, 2 * count), |(variable, at)| {
                    effects.get((variable, at % count)).map_or(-1.0, |effect| side(at) * effect)
                }),
                limits: (0..2 * count)
                    .map(|at| side(at) * at_centre[taken[at % count]] + start)
                    .collect(),
                penalties: Array1::from_elem(2 * count, 2.0),
            };
            (found, prices) = self.solve(program, vec![0.5 / count as f64; 2 * count]);
            residuals = self.residuals(&found);
        }
    }
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection};
    use pipple_formulas::features::Link;

    use super::*;
    use crate::fit::Bounds;

    /// The textbook program, by another crate's simplex method.
    fn by_simplex(problem: &Problem) -> f64 {
        let mut program = microlp::Problem::new(OptimizationDirection::Minimize);
        let numbers =
            problem.bounds.iter().map(|it| program.add_var(0.0, (it.low, it.high))).collect_vec();
        let worst = program.add_var(f64::from(problem.loss == Loss::Worst), (0.0, f64::INFINITY));
        let total: f64 = problem.weights.iter().sum();
        for (row, weight) in problem.weights.iter().enumerate().filter(|row| *row.1 > 0.0) {
            let size = match problem.loss {
                Loss::Worst => worst,
                _ => program.add_var(weight / total, (0.0, f64::INFINITY)),
            };
            for (sign, test) in [(1.0, ComparisonOp::Ge), (-1.0, ComparisonOp::Le)] {
                let sum = izip!(&numbers, &problem.columns)
                    .map(|(&number, column)| (number, column.1[row]));
                program.add_constraint(
                    sum.chain([(size, sign)]).collect_vec(),
                    test,
                    problem.target[row],
                );
            }
        }
        program.solve().unwrap().into_solution().unwrap().objective()
    }

    /// Whole values make many ties, which are hard for an interior-point method.
    #[test]
    fn each_loss_is_at_the_optimum_of_its_linear_program() {
        let mut rng = fastrand::Rng::with_seed(3);
        for trial in 0..120 {
            let (rows, terms) = (rng.usize(20..160), rng.usize(1..=5));
            let scales = [1.0, 1.0, 30.0, 0.01, 1.0];
            let value = |term: usize, rng: &mut fastrand::Rng| {
                if term == 0 { 1.0 } else { scales[term] * f64::from(rng.u8(..4)) }
            };
            let columns = (0..terms)
                .map(|term| (0..rows).map(|_| value(term, &mut rng)).collect_vec())
                .collect_vec();
            let noise = |rng: &mut fastrand::Rng| {
                if trial % 3 == 0 { f64::from(rng.u8(..2)) } else { 5.0 * rng.f64().powi(4) }
            };
            let target =
                (0..rows).map(|row| 2.0 * columns[terms - 1][row] + noise(&mut rng)).collect_vec();
            let weights = (0..rows).map(|_| f64::from(rng.u8(..5).pow(3))).collect_vec();
            let bounds = (0..terms).map(|_| match rng.u8(..4) {
                0 => Bounds { low: 3.0 * rng.f64(), ..Bounds::FREE },
                1 => Bounds { low: -1.0, high: rng.f64() },
                _ => Bounds::FREE,
            });
            let problem = Problem {
                columns: columns.iter().map(|column| ("", &column[..])).collect(),
                bounds: bounds.collect(),
                offset: vec![0.0; rows],
                target: &target,
                weights: &weights,
                link: Link::Identity,
                loss: [Loss::Absolute, Loss::Worst][trial % 2],
            };
            let found = problem.solve(None).unwrap().coefficients;
            let (ours, best) = (problem.error(&found), by_simplex(&problem));
            assert!(izip!(&found, &problem.bounds).all(|(&it, bounds)| bounds.clamp(it) == it));
            assert!((ours - best).abs() < 2e-5 * best, "trial {trial}: {ours} {best}");
        }
    }
}
