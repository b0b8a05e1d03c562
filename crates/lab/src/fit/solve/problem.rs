//! The best coefficients for some columns. Through a link, the binomial likelihood is least squares
//! again and again with new weights.

use itertools::{Itertools, izip};
use pipple_engine::error::Result;
use pipple_formulas::features::Link;

use super::LeastSquares;
use super::least_error::least_error;
use crate::compare::Scores;
use crate::fit::{Bounds, Loss};

pub(super) const MOST_STEPS: usize = 100;

#[derive(Clone)]
pub(crate) struct Problem<'a> {
    /// Those whose coefficients are to be found, with their names.
    pub columns: Vec<(&'a str, &'a [f64])>,
    pub bounds: Vec<Bounds>,
    /// What the fixed terms add to each row.
    pub offset: Vec<f64>,
    pub target: &'a [f64],
    pub weights: &'a [f64],
    pub link: Link,
    pub loss: Loss,
}

#[derive(Clone)]
pub(crate) struct Solution {
    pub coefficients: Vec<f64>,
    /// It knows of no bounds. Through a link, it is that of the last step.
    pub least_squares: LeastSquares,
    /// For the worst error, each row's share in deciding it.
    pub emphasis: Vec<f64>,
}

/// A sum, kept to where neither its chance nor the opposite one vanishes.
fn bounded(link: Link, sum: f64) -> f64 {
    let most = if link == Link::Probit { 25.0 } else { 300.0 };
    sum.clamp(-most, most)
}

/// The target and weights whose least squares is the next step from `sums`.
pub(crate) fn linearised(
    link: Link,
    sums: &[f64],
    target: &[f64],
    weights: &[f64],
) -> (Vec<f64>, Vec<f64>) {
    let row = |(&sum, &value, &weight): (&f64, &f64, &f64)| {
        if link == Link::Identity {
            return (value, weight);
        }
        let near = bounded(link, sum);
        let (yes, no, slope) = (link.estimate(near), link.estimate(-near), link.slope(near));
        (sum + (value * no - (1.0 - value) * yes) / slope, weight * (slope / yes) * (slope / no))
    };
    izip!(sums, target, weights).map(row).unzip()
}

/// Minus the mean logarithm of the binomial likelihood.
fn surprise(link: Link, sums: &[f64], target: &[f64], weights: &[f64]) -> f64 {
    let log = |sum: f64| libm::log(link.estimate(bounded(link, sum)));
    let rows = izip!(sums, target, weights).filter(|row| *row.2 > 0.0);
    -rows.map(|(&sum, value, w)| w * (value * log(sum) + (1.0 - value) * log(-sum))).sum::<f64>()
        / weights.iter().sum::<f64>()
}

/// Goes halfway back to `old`, again and again, until `measure` is no more than `limit`.
pub(super) fn shortened(
    new: &mut [f64],
    old: &[f64],
    limit: f64,
    measure: impl Fn(&[f64]) -> f64,
) -> f64 {
    let mut reached = measure(new);
    for _ in 0..30 {
        if reached <= limit + 1e-14 {
            break;
        }
        izip!(&mut *new, old).for_each(|(new, old)| *new = new.midpoint(*old));
        reached = measure(new);
    }
    reached
}

impl Problem<'_> {
    /// The sum of all the terms on each row.
    pub(crate) fn sums(&self, numbers: &[f64]) -> Vec<f64> {
        let mut sums = self.offset.clone();
        for ((_, column), number) in izip!(&self.columns, numbers) {
            izip!(&mut sums, *column).for_each(|(sum, value)| *sum += number * value);
        }
        sums
    }

    pub(crate) fn scores(&self, numbers: &[f64]) -> Scores {
        Scores::of_sums(self.link, &self.sums(numbers), self.target, self.weights)
    }

    /// The figure that the loss makes least.
    pub(crate) fn error(&self, numbers: &[f64]) -> f64 {
        self.loss.of(&self.scores(numbers))
    }

    /// Least squares of any values, less the offset.
    pub(crate) fn least_squares(&self, values: &[f64], weights: &[f64]) -> Result<LeastSquares> {
        let columns =
            self.columns.iter().map(|&(name, column)| (name, column.into())).collect_vec();
        let rest = izip!(values, &self.offset).map(|(value, offset)| value - offset);
        LeastSquares::fit(&columns, &rest.collect_vec(), weights)
    }

    /// Through a link, the search begins at the sums `near`, or else at zeros.
    pub(crate) fn solve(&self, near: Option<&[f64]>) -> Result<Solution> {
        let mut best = match self.link {
            Link::Identity => self.step(self.target, self.weights)?,
            _ => self.likeliest(near)?,
        };
        match (self.loss, self.link) {
            (Loss::Squared, _) => {}
            (_, Link::Identity) => {
                (best.coefficients, best.emphasis) = least_error(self, &best.least_squares)
            }
            _ => self.descend(&mut best),
        }
        Ok(best)
    }

    fn step(&self, values: &[f64], weights: &[f64]) -> Result<Solution> {
        let least_squares = self.least_squares(values, weights)?;
        Ok(Solution {
            coefficients: least_squares.within(&self.bounds),
            least_squares,
            emphasis: Vec::new(),
        })
    }

    fn likeliest(&self, near: Option<&[f64]>) -> Result<Solution> {
        let step = |sums: &[f64]| {
            let (values, weights) = linearised(self.link, sums, self.target, self.weights);
            self.step(&values, &weights)
        };
        let surprise =
            |numbers: &[f64]| surprise(self.link, &self.sums(numbers), self.target, self.weights);
        let mut best = step(near.unwrap_or(&vec![0.0; self.target.len()]))?;
        let mut least = surprise(&best.coefficients);
        for _ in 0..MOST_STEPS {
            // It fails once the rows that became certain have lost their weight, with nothing more to gain.
            let Ok(mut next) = step(&self.sums(&best.coefficients)) else { break };
            let reached = shortened(&mut next.coefficients, &best.coefficients, least, surprise);
            let gain = least - reached;
            (best, least) = (next, reached);
            if gain < 1e-13 {
                break;
            }
        }
        Ok(best)
    }
}

#[cfg(test)]
impl<'a> Problem<'a> {
    /// Without bounds or fixed terms, for the squared error.
    pub(crate) fn plain(
        link: Link,
        columns: &[(&'a str, &'a [f64])],
        target: &'a [f64],
        weights: &'a [f64],
    ) -> Self {
        let (bounds, offset) = (vec![Bounds::FREE; columns.len()], vec![0.0; target.len()]);
        Self { columns: columns.into(), bounds, offset, target, weights, link, loss: Loss::Squared }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GROUPS: [(&str, &[f64]); 2] = [("one", &[1.0; 4]), ("late", &[0.0, 0.0, 1.0, 1.0])];

    /// With a term for each group, the likeliest chance of a group is its weighted mean.
    #[test]
    fn a_link_gives_each_group_its_mean_chance() {
        let (chances, weights) = ([0.0, 0.75, 0.9, 1.0], [1.0, 2.0, 1.0, 3.0]);
        for (link, late) in [(Link::Logit, 39_f64.ln()), (Link::Probit, 1.959_963_984_540_054)] {
            let found =
                Problem::plain(link, &GROUPS, &chances, &weights).solve(None).unwrap().coefficients;
            assert!(found[0].abs() < 1e-7 && (found[1] - late).abs() < 1e-7, "{found:?}");
        }
    }

    /// The least mean error takes each group's heavier chance, and the least worst one their middle.
    #[test]
    fn other_losses_and_bounds_go_through_a_link() {
        let (chances, weights) = ([0.2, 0.5, 0.6, 0.9], [1.0, 2.0, 1.0, 3.0]);
        let plain = Problem::plain(Link::Logit, &GROUPS, &chances, &weights);
        let level = vec![Bounds::FREE, Bounds { high: 0.0, ..Bounds::FREE }];
        for (problem, expected) in [
            (Problem { loss: Loss::Absolute, ..plain.clone() }, [0.5, 0.9]),
            (Problem { loss: Loss::Worst, ..plain.clone() }, [0.35, 0.75]),
            (Problem { bounds: level, ..plain.clone() }, [4.5 / 7.0; 2]),
        ] {
            let sums = problem.sums(&problem.solve(None).unwrap().coefficients);
            let found = [sums[0], sums[3]].map(|sum| Link::Logit.estimate(sum));
            assert!(izip!(found, expected).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}");
        }
    }
}
