//! Divides a study's positions into cases: by each value of a count, or at its best threshold.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use ndarray::Array2;
use pipple_engine::error::{Remedy, Result, invalid, require};
use pipple_engine::text::{counted, excerpt, grouped};
use pipple_formulas::features::{Expression, Levels, cut_between};
use rayon::prelude::*;

use super::case::{Case, Spare};
use super::design::{Design, seen};
use super::{Loss, linearised};

const MOST_CASES: usize = 16;
/// Up to this many rows times thresholds, every threshold is fitted in full.
const FEW: usize = 100_000;
/// Beyond that, least squares proposes this many thresholds for any other kind of fit.
const PROPOSED: usize = 2;

/// How a study is split.
#[derive(Clone, Debug)]
pub(crate) struct Cut {
    pub count: Expression,
    /// Whether there are two cases around the best threshold, and not one for each value.
    pub has_threshold: bool,
}

/// The cases of a split, each fitted.
pub(super) struct Division {
    pub levels: Levels,
    /// From the lowest level.
    pub cases: Vec<Case>,
}

/// A design's split, on some weights. `near` holds the sums of one formula for all the positions.
pub(super) struct Splitter<'a> {
    pub design: &'a Design,
    pub cut: &'a Cut,
    pub counts: &'a [f64],
    pub weights: &'a [f64],
    pub near: &'a [f64],
}

/// What is left of the last variable's sum of squares by the others, given the upper triangle of
/// their products. A variable that says nothing new is passed over.
fn unexplained(mut products: Array2<f64>) -> f64 {
    let (sizes, last) = (products.diag().to_vec(), products.nrows() - 1);
    for pivot in 0..last {
        if products[[pivot, pivot]] > 1e-10 * sizes[pivot] {
            for i in pivot + 1..=last {
                let share = products[[pivot, i]] / products[[pivot, pivot]];
                (i..=last).for_each(|j| products[[i, j]] -= share * products[[pivot, j]]);
            }
        }
    }
    products[[last, last]]
}

impl Splitter<'_> {
    pub(super) fn divide(&self) -> Result<Division> {
        let (values, count) =
            (seen(self.counts, self.weights), excerpt(&self.cut.count.to_string()));
        require!(
            values.len() > 1,
            "`{count}` is {} on all these positions, so it cannot split them. Split by a test or a \
             count that varies, such as \"men % 2\"",
            values[0]
        );
        if self.cut.has_threshold {
            return self.at_best_threshold(&values);
        }
        require!(
            values.len() <= MOST_CASES => Remedy::Threshold,
            "`{count}` has {} values here, and a split has at most {MOST_CASES} cases. Split by a \
             test, such as \"pips > 50\"",
            grouped(values.len())
        );
        self.fit(Levels::of_values(&self.cut.count, &values))
    }

    fn fit(&self, levels: Levels) -> Result<Division> {
        let case = |(level, when): (usize, Expression)| {
            let rows = izip!(self.counts, self.weights);
            let weights =
                rows.map(|(&count, weight)| weight * f64::from(levels.place(count) == level));
            match Case::fit(self.design, weights.collect(), Spare::Any, Some(self.near)) {
                Ok(case) => Ok(Case { when: Some(when), ..case }),
                Err(cause) => Err(cause.at(format!("in the case `{when}`"))),
            }
        };
        let cases: Vec<Result<Case>> =
            levels.tests().into_par_iter().enumerate().map(case).collect();
        Ok(Division { cases: cases.into_iter().try_collect()?, levels })
    }

    /// The error of each of the two cases at a threshold, and of both together.
    fn errors_at(&self, threshold: f64) -> [f64; 3] {
        let Ok(division) = self.fit(Levels::at(&self.cut.count, threshold)) else {
            return [f64::INFINITY; 3];
        };
        let [below, above] = [0, 1].map(|level| {
            let case = &division.cases[level];
            case.problem(self.design).scores(&case.solution.coefficients)
        });
        let [low, high] = [below, above].map(|scores| self.design.loss.of(&scores));
        let both = match self.design.loss {
            Loss::Squared => below.weight * low * low + above.weight * high * high,
            Loss::Absolute => below.weight * low + above.weight * high,
            Loss::Worst => low.max(high),
        };
        [low, high, both]
    }

    fn at_best_threshold(&self, values: &[f64]) -> Result<Division> {
        let (thresholds, rows) = self.by_least_squares(values)?;
        let mut known = BTreeMap::new();
        let mut errors = |place: usize| {
            *known.entry(place).or_insert_with(|| self.errors_at(thresholds[place].0))
        };
        let all = (0..thresholds.len()).collect_vec();
        let likeliest =
            || all.iter().copied().sorted_by(|&a, &b| thresholds[a].1.total_cmp(&thresholds[b].1));
        let best = if self.design.is_least_squares() {
            likeliest().next()
        } else if rows * thresholds.len() <= FEW {
            likeliest().min_by(|&a, &b| errors(a)[2].total_cmp(&errors(b)[2]))
        } else {
            let starts = match self.design.loss {
                // One case's worst error only rises with the threshold, and the other's only falls.
                Loss::Worst => vec![
                    all.partition_point(|&it| errors(it)[0] < errors(it)[1]).min(all.len() - 1),
                ],
                _ => likeliest().take(PROPOSED).collect(),
            };
            let mut better = |a: &usize, b: &usize| errors(*a)[2].total_cmp(&errors(*b)[2]);
            let start = starts.into_iter().min_by(&mut better);
            let climb = |&at: &usize| {
                let near = [at, at.saturating_sub(1), (at + 1).min(all.len() - 1)];
                near.into_iter().min_by(&mut better).filter(|&next| next != at)
            };
            std::iter::successors(start, climb).last()
        };
        self.fit(Levels::at(&self.cut.count, thresholds[best.expect("there is a threshold")].0))
    }

    /// Each threshold that leaves both cases more rows than terms, with the squared error that least
    /// squares would then leave; and the number of rows.
    fn by_least_squares(&self, values: &[f64]) -> Result<(Vec<(f64, f64)>, usize)> {
        let Design { link, target, .. } = self.design;
        let (target, weights) = linearised(*link, self.near, target, self.weights);
        let mut columns = self.design.columns(self.weights);
        columns.retain(|column| !column.is_fixed());
        let levels = Levels::of_values(&self.cut.count, values);
        let mut groups = vec![Vec::new(); values.len()];
        for row in self.weights.iter().positions(|&weight| weight > 0.0) {
            groups[levels.place(self.counts[row])].push(row);
        }
        let size = columns.len() + 1;
        // The rows and the squared error after each group, as the groups are taken in.
        let sweep = |groups: &mut dyn Iterator<Item = &Vec<usize>>| {
            let (mut products, mut rows, mut own) = (Array2::zeros((size, size)), 0, Vec::new());
            let take = |group: &Vec<usize>| {
                for &row in group {
                    own.clear();
                    own.extend(
                        columns
                            .iter()
                            .map(|it| it.values[row])
                            .chain([target[row] - self.near[row]]),
                    );
                    for (i, sums) in
                        products.as_slice_mut().expect("it is whole").chunks_mut(size).enumerate()
                    {
                        izip!(&mut sums[i..], &own[i..])
                            .for_each(|(sum, it)| *sum += weights[row] * own[i] * it);
                    }
                }
                rows += group.len();
                (rows, unexplained(products.clone()))
            };
            groups.map(take).collect_vec()
        };
        let (below, above) = (sweep(&mut groups.iter()), sweep(&mut groups.iter().rev()));
        let thresholds = izip!(values.array_windows(), &below, above.iter().rev().skip(1))
            .filter(|(_, below, above)| below.0.min(above.0) >= size)
            .map(|(&[low, high], below, above)| (cut_between(low, high), below.1 + above.1));
        let thresholds =
            Some(thresholds.collect_vec()).filter(|all| !all.is_empty()).ok_or_else(|| {
                invalid!(
                    "every threshold of `{}` leaves one case too few positions to fit {}",
                    excerpt(&self.cut.count.to_string()),
                    counted(columns.len(), "term", "terms")
                )
            })?;
        Ok((thresholds, groups.iter().map(Vec::len).sum()))
    }
}
