//! Least squares with bounds on the coefficients, by an active set.

use itertools::{Itertools, izip};
use ndarray::Array1;

use super::LeastSquares;
use crate::fit::Bounds;

impl LeastSquares {
    /// The best coefficients within bounds. Some are held on a bound while the rest are fitted. One
    /// that then crosses a bound is held too, and one that pulls away from its bound is let go.
    pub(super) fn within(&self, bounds: &[Bounds]) -> Vec<f64> {
        let mut now =
            izip!(&self.coefficients, bounds).map(|(&it, bounds)| bounds.clamp(it)).collect_vec();
        if now == self.coefficients {
            return now;
        }
        let mut held =
            izip!(&now, bounds).map(|(&it, bounds)| bounds.holds(it).then_some(it)).collect_vec();
        let gram = self.gram();
        // It ends long before this, unless rounding errors send it in a circle.
        for _ in 0..50 * now.len() {
            let mut fitted = self.holding(&held).coefficients.into_iter();
            let goal = held.iter().filter_map(|held| held.or_else(|| fitted.next())).collect_vec();
            let share = |term: usize| {
                (bounds[term].clamp(goal[term]) - now[term]) / (goal[term] - now[term])
            };
            let crossing =
                (0..now.len()).filter(|&term| bounds[term].clamp(goal[term]) != goal[term]);
            if let Some((first, share)) =
                crossing.map(|it| (it, share(it))).min_by(|a, b| a.1.total_cmp(&b.1))
            {
                izip!(&mut now, &goal, bounds)
                    .for_each(|(now, goal, it)| *now = it.clamp(*now + share * (goal - *now)));
                now[first] = bounds[first].clamp(goal[first]);
                held[first] = Some(now[first]);
                continue;
            }
            now = goal;
            let moved =
                Array1::from_iter(izip!(&now, &self.coefficients).map(|(now, free)| now - free));
            let slopes = gram.dot(&moved);
            let pull = |term: usize| {
                let inwards = if now[term] == bounds[term].low { -1.0 } else { 1.0 };
                (term, inwards * slopes[term] / gram[[term, term]].sqrt())
            };
            let strongest =
                held.iter().positions(Option::is_some).map(pull).max_by(|a, b| a.1.total_cmp(&b.1));
            match strongest.filter(|&(_, pull)| pull > 1e-10 * moved.dot(&slopes).sqrt()) {
                Some((term, _)) => held[term] = None,
                None => break,
            }
        }
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The optimum has each coefficient on one of its bounds or between them, so all those are tried.
    #[test]
    fn it_matches_trying_every_set_of_bounds_where_clamping_does_not() {
        let (mut rng, mut beats_clamping) = (fastrand::Rng::with_seed(9), 0);
        for _ in 0..100 {
            let all = [(); 5].map(|()| (0..12).map(|_| 1.0 + rng.f64()).collect_vec());
            let [columns @ .., target] = &all;
            let fit = |terms: &[usize], target: &[f64]| {
                let named = terms.iter().map(|&term| ("", (&columns[term]).into())).collect_vec();
                LeastSquares::fit(&named, target, &[1.0; 12]).unwrap()
            };
            let bounds = [(); 4].map(|()| Bounds { low: rng.f64() - 0.7, high: 0.3 + rng.f64() });
            let rest = |numbers: &[f64]| {
                let sum =
                    |row: usize| (0..4).map(|term| numbers[term] * columns[term][row]).sum::<f64>();
                (0..12).map(|row| target[row] - sum(row)).collect_vec()
            };
            let squares = |numbers: &[f64]| rest(numbers).iter().map(|it| it * it).sum::<f64>();
            let choices = bounds.map(|it| [Some(it.low), None, Some(it.high)]);
            let tried = choices.into_iter().multi_cartesian_product().map(|held| {
                let mut numbers = held.iter().map(|it| it.unwrap_or(0.0)).collect_vec();
                let loose = held.iter().positions(Option::is_none).collect_vec();
                for (&term, number) in loose.iter().zip(fit(&loose, &rest(&numbers)).coefficients) {
                    numbers[term] = bounds[term].clamp(number);
                }
                squares(&numbers)
            });
            let (best, free) = (tried.fold(f64::MAX, f64::min), fit(&[0, 1, 2, 3], target));
            let found = free.within(&bounds);
            assert!(izip!(&found, bounds).all(|(&it, bounds)| bounds.clamp(it) == it));
            assert!((squares(&found) - best).abs() < 1e-10);
            let clamped = izip!(free.coefficients, bounds).map(|(it, bounds)| bounds.clamp(it));
            beats_clamping += usize::from(squares(&clamped.collect_vec()) > best + 1e-6);
        }
        assert!(beats_clamping > 30);
    }
}
