//! A search for a gammon count in whole numbers and halves.
//!
//! Least squares on the log odds proposes the numbers. They are then rounded, and moved by halves
//! for as long as the count's own error falls.

use itertools::Itertools;
use ndarray::ArrayView1;
use pipple_formulas::gammon_count::Side::{self, Loser, Winner};
use pipple_formulas::gammon_count::{GammonCount, Part, chance_at, rolls};
use pipple_lab::fit::LeastSquares;
use rayon::prelude::*;

use super::counts::Doubt;

/// What a count may use, chosen by judgment. Every count has the first [`FIRST`].
const VOCABULARY: [(Side, &str, &str); 17] = [
    (Loser, "outside_pips", "pip to get home"),
    (Winner, "ceil(men / 2)", "roll (half his men, rounded up)"),
    (Loser, "outside", "man outside"),
    (Loser, "crossovers", "crossover to get home"),
    (Loser, "floor(crossovers / 2)", "whole pair of crossovers to get home"),
    (Loser, "empties", "empty home point"),
    (Loser, "short(1, 1, 3)", "empty point of the lowest three"),
    (Loser, "p7 + p8", "man on the 7- or 8-point"),
    (Winner, "pips", "pip"),
    (Winner, "max(pips - 3 * ceil(men / 2), 0)", "pip more than three times his rolls"),
    (Winner, "men", "man"),
    (Winner, "highest", "pip of his rearmost man"),
    (
        Winner,
        "highest * (men % 2 == 0)",
        "pip of his rearmost man, if he has an even number of men",
    ),
    (Winner, "over(0, 4, 6)", "man on the 4-, 5- or 6-point"),
    (Winner, "gaps", "gap below his rearmost man"),
    (Winner, "p1", "man on the ace point"),
    (Winner, "crossovers", "crossover to get home"),
];
const FIRST: usize = 2;
const MOST_PARTS: usize = 7;
/// The cells of the table.
const SLOPES: usize = 7;
const STEEPEST: usize = 15;

/// The columns are the start, the turn and the vocabulary, each signed as it moves the deficit.
struct Sample<'a> {
    doubts: &'a [Doubt],
    parts: Vec<Part>,
    columns: Vec<Vec<f64>>,
    cells: Vec<usize>,
}

/// Columns with their numbers.
type Numbers = Vec<(usize, f64)>;

impl Sample<'_> {
    /// The least sum of squares, with the slopes that give it. None is steeper than the one before.
    fn error(&self, numbers: &Numbers) -> (f64, Vec<f64>) {
        let mut squares = [[0.0; 2 * STEEPEST]; SLOPES];
        for (row, (doubt, &cell)) in self.doubts.iter().zip(&self.cells).enumerate() {
            let deficit: f64 =
                numbers.iter().map(|&(at, times)| times * self.columns[at][row]).sum();
            // Only the slopes that could be right are tried.
            let tried = 2 * STEEPEST / (1 + cell.min(3) * 2 / 3);
            for (half, sum) in squares[cell][..tried].iter_mut().enumerate() {
                let miss = chance_at(deficit * (half + 1) as f64 / 2.0) - doubt.chance;
                *sum += doubt.weight * miss * miss;
            }
        }
        let (mut sum, mut slopes, mut tried) = (0.0, Vec::new(), 2 * STEEPEST);
        for (cell, squares) in squares.iter().enumerate() {
            tried = tried.min(2 * STEEPEST / (1 + cell.min(3) * 2 / 3));
            // Of equals the last stays, so a cell without rows repeats the one before.
            let best = (0..tried).rev().min_by(|&a, &b| squares[a].total_cmp(&squares[b]));
            tried = 1 + best.expect("a slope");
            sum += squares[tried - 1];
            slopes.push(tried as f64 / 2.0);
        }
        (sum, slopes)
    }

    /// Unrounded numbers, with 1 for a pip to get home. `None` if the columns cannot be fitted.
    fn propose(&self, chosen: &[usize]) -> Option<Numbers> {
        let spread = |row: usize| (rolls(&self.doubts[row].winner) as f64).sqrt();
        let scaled = |&at: &usize| {
            self.columns[at]
                .iter()
                .enumerate()
                .map(|(row, value)| value / spread(row))
                .collect_vec()
        };
        let columns = chosen.iter().map(scaled).collect_vec();
        let named = columns.iter().map(|column| ("", ArrayView1::from(column))).collect_vec();
        let odds = self.doubts.iter().map(|it| libm::log(it.chance / (1.0 - it.chance)));
        let weights = self.doubts.iter().map(|it| it.weight * it.chance * (1.0 - it.chance));
        let fit = LeastSquares::fit(&named, &odds.collect_vec(), &weights.collect_vec()).ok()?;
        let pip = Some(fit.coefficients[2]).filter(|&pip| pip > 0.0)?;
        Some(chosen.iter().copied().zip(fit.coefficients.iter().map(|it| it / pip)).collect())
    }

    fn best(&self, ways: Vec<Numbers>) -> Option<(f64, Numbers)> {
        let scored: Vec<_> = ways.into_par_iter().map(|way| (self.error(&way).0, way)).collect();
        scored.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Rounds one number at a time, and lets the start and the rolls make up for it.
    fn round(&self, numbers: &Numbers) -> Numbers {
        let halved = |&(at, times): &(usize, f64)| (at, (2.0 * times).round() / 2.0);
        let mut best = (f64::INFINITY, numbers.iter().map(halved).collect_vec());
        loop {
            let mut ways = vec![best.1.clone()];
            for (place, step) in itertools::iproduct!(0..numbers.len(), [-0.5, 0.5]) {
                let mut moved = best.1.clone();
                moved[place].1 += if place == 2 { 0.0 } else { step };
                for (other, step) in itertools::iproduct!([0, 3], [-1.0, -0.5, 0.0, 0.5, 1.0]) {
                    ways.push(moved.clone());
                    ways.last_mut().expect("just pushed")[other].1 += step;
                }
            }
            match self.best(ways).filter(|next| next.0 < best.0) {
                Some(next) => best = next,
                None => return best.1,
            }
        }
    }

    fn count(&self, numbers: &Numbers) -> GammonCount {
        let part = |&(at, times): &(usize, f64)| Part { times, ..self.parts[at - 2].clone() };
        GammonCount {
            start: numbers[0].1,
            turn: numbers[1].1,
            slopes: self.error(numbers).1,
            parts: numbers[2..].iter().filter(|it| it.1 != 0.0).map(part).collect(),
        }
    }
}

/// A count for each number of parts, within an effort. It is empty if the races are too few.
pub(crate) fn search(doubts: &[Doubt], most_effort: u32) -> Vec<GammonCount> {
    let part = |(side, add, each): (Side, &str, &str)| Part {
        side,
        add: add.parse().expect("the vocabulary is valid"),
        times: 1.0,
        each: each.into(),
    };
    let parts = VOCABULARY.map(part).to_vec();
    let column = |value: &dyn Fn(&Doubt) -> f64| doubts.iter().map(value).collect_vec();
    let mut columns = vec![column(&|_| 1.0), column(&|it| f64::from(!it.is_on_roll))];
    columns.extend(parts.iter().map(|part| {
        let sign = if part.side == Loser { 1.0 } else { -1.0 };
        column(&|it| sign * part.count(&it.loser, &it.winner))
    }));
    let cells = doubts.iter().map(|it| rolls(&it.winner).min(SLOPES) - 1).collect();
    let sample = Sample { doubts, parts, columns, cells };

    let (mut chosen, mut found) = ((0..2 + FIRST).collect_vec(), Vec::new());
    while chosen.len() < 2 + MOST_PARTS {
        let others = (0..sample.columns.len()).filter(|at| !chosen.contains(at));
        let ways = others.filter_map(|at| sample.propose(&[&chosen[..], &[at]].concat()));
        // Nothing is taken away, which keeps each count a plain sum.
        let ways = ways.filter(|numbers| numbers[1..].iter().all(|it| it.1 > 0.25));
        let Some((_, numbers)) = sample.best(ways.collect()) else { break };
        let count = sample.count(&sample.round(&numbers));
        if count.effort() > most_effort {
            break;
        }
        chosen = numbers.iter().map(|it| it.0).collect();
        // Rounding may leave nothing of the new part.
        found.pop_if(|last: &mut GammonCount| last.parts.len() >= count.parts.len());
        found.push(count);
    }
    found
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::{Position, any_position};

    use super::*;

    /// Each race's chance is just what the planted count says.
    #[test]
    fn a_planted_count_is_found() {
        let part = |(at, times): (usize, f64)| {
            let (side, add, each) = VOCABULARY[at];
            Part { side, add: add.parse().unwrap(), times, each: each.into() }
        };
        let (slopes, parts) =
            (vec![6.0, 5.0, 4.0, 3.5, 3.0, 2.5, 2.0], [(0, 1.0), (1, 7.0), (2, 2.0)]);
        let planted = GammonCount { start: 3.0, turn: 6.0, slopes, parts: parts.map(part).into() };
        let mut rng = fastrand::Rng::with_seed(29);
        let race = |game| {
            let mut men = [0; 26];
            (0..15).for_each(|man| men[if man < rng.u8(..6) { rng.usize(7..16) } else { 6 }] += 1);
            let (loser, winner) = (Position::from_counts(men), any_position(&mut rng, 14, 6));
            let (is_on_roll, weight) = (game % 2 == 0, 1.0);
            let chance = planted.of(&loser, &winner, is_on_roll).chance;
            Doubt { loser, winner, is_on_roll, chance, weight, game }
        };
        let doubts =
            (0..1200).map(race).filter(|it| (0.02..0.98).contains(&it.chance)).collect_vec();
        let found = search(&doubts, planted.effort());
        assert_eq!(found.last().unwrap().instructions(), planted.instructions());
    }
}
