//! The least mean or worst error through a link, by one linear program after another.

use itertools::{Itertools, izip};
use pipple_formulas::features::Link;

use super::problem::{MOST_STEPS, Problem, Solution, shortened};
use crate::fit::Loss;

/// The mean error may have several hollows, which mostly differ in how sure the formula is. So a descent
/// ends by trying its coefficients at these scales.
const SCALES: [f64; 5] = [0.5, 1.5, 2.0, 4.0, 10.0];
/// For the worst error, it ends by asking whether any coefficients reach these shares of it.
const GOALS: [f64; 2] = [0.9995, 0.9];
/// Where a chance may be 0 or 1, its sum may go this far.
const FURTHEST_SUM: f64 = 500.0;

impl Problem<'_> {
    /// Hands on a problem without a link, with each row times a scale and with other values.
    fn scaled<T>(&self, scales: &[f64], target: &[f64], then: impl FnOnce(&Problem) -> T) -> T {
        let scaled = |column: &[f64]| {
            izip!(column, scales).map(|(value, scale)| value * scale).collect_vec()
        };
        let columns = self.columns.iter().map(|column| scaled(column.1)).collect_vec();
        then(&Problem {
            columns: izip!(&self.columns, &columns)
                .map(|(own, values)| (own.0, &values[..]))
                .collect(),
            bounds: self.bounds.clone(),
            offset: scaled(&self.offset),
            target,
            link: Link::Identity,
            ..*self
        })
    }

    /// Hands on the problem without a link that has the same errors near some coefficients.
    pub(crate) fn straightened<T>(&self, numbers: &[f64], then: impl FnOnce(&Problem) -> T) -> T {
        let sums = self.sums(numbers);
        let slopes = sums.iter().map(|&sum| self.link.slope(sum)).collect_vec();
        let row = |(value, &sum, slope): (&f64, &f64, &f64)| {
            value - self.link.estimate(sum) + slope * sum
        };
        self.scaled(&slopes, &izip!(self.target, &sums, &slopes).map(row).collect_vec(), then)
    }

    /// An error under `goal` allows each row's sum a range. These coefficients keep every sum within its
    /// range, if any can.
    fn aiming_at(&self, goal: f64) -> Option<Vec<f64>> {
        let sum = |chance: f64| match chance {
            ..=0.0 => -FURTHEST_SUM,
            1.0.. => FURTHEST_SUM,
            _ => self.link.sum_for(chance),
        };
        let row = |value: &f64| {
            let (low, high) = (sum(value - goal), sum(value + goal));
            (2.0 / (high - low), (high + low) / (high - low))
        };
        let (scales, middles): (Vec<_>, Vec<_>) = self.target.iter().map(row).unzip();
        let found = (goal > 1e-8).then(|| self.scaled(&scales, &middles, |it| it.solve(None)))?;
        found.ok().map(|found| found.coefficients)
    }

    /// Other coefficients to try, where small steps gain no more.
    fn leaps(&self, from: &[f64], error: f64) -> Vec<Vec<f64>> {
        if self.loss == Loss::Worst {
            let reached =
                |share: f64| self.aiming_at(share * error).filter(|it| self.error(it) < error);
            return GOALS.into_iter().map_while(reached).collect();
        }
        let at_scale = |scale: f64| {
            izip!(from, &self.bounds).map(|(it, bounds)| bounds.clamp(scale * it)).collect()
        };
        SCALES.map(at_scale).into()
    }

    pub(super) fn descend(&self, best: &mut Solution) {
        let mut least = self.error(&best.coefficients);
        for _ in 0..MOST_STEPS {
            let (enough, mut tried) = ((1.0 - 1e-6) * least, Vec::new());
            let mut is_slow = true;
            if let Ok(mut next) = self.straightened(&best.coefficients, |it| it.solve(None)) {
                let reached = shortened(&mut next.coefficients, &best.coefficients, least, |it| {
                    self.error(it)
                });
                (is_slow, best.emphasis) = (reached > 0.999 * least, next.emphasis);
                tried.push(next.coefficients);
            }
            if is_slow {
                tried.extend(self.leaps(&best.coefficients, least));
            }
            for (error, numbers) in tried.into_iter().map(|it| (self.error(&it), it)) {
                if error < least {
                    (best.coefficients, least) = (numbers, error);
                }
            }
            if least >= enough {
                break;
            }
        }
    }
}
