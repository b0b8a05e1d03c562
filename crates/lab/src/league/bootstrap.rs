//! How much a score would vary with other games: a seeded bootstrap over whole games.
//!
//! The positions of one game resemble each other, so games are drawn, not positions.

use serde::Serialize;

const DRAWS: usize = 1000;
const SEED: u64 = 1979;
/// With fewer games, the draws are too alike to tell anything.
const FEWEST_GAMES: usize = 5;

/// A 95% interval: its low end, then its high end. In JSON it is `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// For a difference: whether the two cannot be told apart.
    pub fn holds_zero(self) -> bool {
        self.0 <= 0.0 && 0.0 <= self.1
    }
}

/// One statistic on each draw of the games.
#[derive(Clone)]
pub(crate) struct Draws(Vec<f64>);

impl Draws {
    pub(crate) fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    /// The paired difference from another statistic of the same [`Bootstrap`].
    pub(crate) fn minus(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a - b).collect())
    }

    /// The middle 95% of the draws. `None` if some draw had nothing to score.
    pub(crate) fn interval(&self) -> Option<Interval> {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let is_sound = sorted.iter().all(|value| value.is_finite());
        is_sound.then(|| Interval(sorted[DRAWS / 40 - 1], sorted[DRAWS - DRAWS / 40]))
    }
}

/// The same draws of games for any number of statistics, so that their differences are paired.
pub(crate) struct Bootstrap {
    /// How often each draw has each game, game by game.
    counts: Vec<[u8; DRAWS]>,
}

impl Bootstrap {
    /// Beyond this, games are drawn in this many even bundles, which bounds time and memory.
    const MOST_BUNDLES: usize = 4096;

    /// For games numbered from 0 to `games - 1`. `None` if they are too few.
    pub(crate) fn new(games: usize) -> Option<Self> {
        let mut rng = fastrand::Rng::with_seed(SEED);
        let bundles = games.min(Self::MOST_BUNDLES);
        let mut counts = vec![[0; DRAWS]; bundles];
        for (draw, _) in itertools::iproduct!(0..DRAWS, 0..bundles) {
            counts[rng.u32(..bundles as u32) as usize][draw] += 1;
        }
        (games >= FEWEST_GAMES).then_some(Self { counts })
    }

    /// The weighted mean of `(game, value, weight)` rows, on each draw.
    pub(crate) fn mean(&self, rows: impl IntoIterator<Item = (usize, f64, f64)>) -> Draws {
        let mut totals = vec![(0.0, 0.0); self.counts.len()];
        for (game, value, weight) in rows {
            let total = &mut totals[game % self.counts.len()];
            *total = (total.0 + weight * value, total.1 + weight);
        }
        let (mut sums, mut weights) = ([0.0; DRAWS], [0.0; DRAWS]);
        for (&(total, weight), counts) in
            totals.iter().zip(&self.counts).filter(|(total, _)| total.1 > 0.0)
        {
            for draw in 0..DRAWS {
                sums[draw] += f64::from(counts[draw]) * total;
                weights[draw] += f64::from(counts[draw]) * weight;
            }
        }
        Draws(sums.iter().zip(weights).map(|(sum, weight)| sum / weight).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each residual is its game's luck, even on ±3, plus its own, even on ±√3. So the true RMSE
    /// is √(3 + 1) = 2. A second formula has the game's luck and fresh noise: it is no better.
    #[test]
    fn intervals_cover_a_known_answer_95_times_in_100() {
        const GAMES: usize = 150;
        const SAMPLES: usize = 400;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut even = |reach: f64| reach * (2.0 * rng.f64() - 1.0);
        let [by_game, by_row] = [GAMES, 8 * GAMES].map(|games| Bootstrap::new(games).unwrap());
        let (mut covered, mut tied, mut covered_by_row) = (0, 0, 0);
        for _ in 0..SAMPLES {
            let luck: Vec<f64> = (0..GAMES).map(|_| even(3.0)).collect();
            let [ours, theirs] = [(); 2].map(|_| {
                (0..8 * GAMES).map(|row| luck[row / 8] + even(3f64.sqrt())).collect::<Vec<_>>()
            });
            let draws = |bootstrap: &Bootstrap, together: usize, residuals: &[f64]| {
                let squares =
                    residuals.iter().enumerate().map(|(i, &r)| (i / together, r * r, 1.0));
                bootstrap.mean(squares).map(f64::sqrt)
            };
            let holds = |draws: Draws| usize::from(draws.interval().unwrap().holds_zero());
            covered += holds(draws(&by_game, 8, &ours).map(|rmse| rmse - 2.0));
            tied += holds(draws(&by_game, 8, &ours).minus(&draws(&by_game, 8, &theirs)));
            covered_by_row += holds(draws(&by_row, 1, &ours).map(|rmse| rmse - 2.0));
        }
        assert!([covered, tied].iter().all(|n| (366..=392).contains(n)), "{covered} {tied}");
        assert!(covered_by_row < 320, "ignoring the games should fail: {covered_by_row}");
    }
}
