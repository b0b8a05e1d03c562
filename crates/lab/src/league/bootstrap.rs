//! How much a score would vary with other games: a seeded, studentised bootstrap over whole games.
//!
//! The positions of one game resemble each other, so games are drawn, not positions. A few games
//! hold most of any loss, and the plain middle 95% of the draws would then be far too narrow.

use itertools::{Itertools, izip};
use serde::Serialize;

const DRAWS: usize = 1000;
const SEED: u64 = 1979;
/// With fewer games that add anything, the draws are too alike to tell anything.
pub(crate) const FEWEST_GAMES: usize = 5;
/// Beyond this, games are drawn in this many even bundles, which bounds time and memory.
pub(super) const MOST_BUNDLES: usize = 512;
/// With this many games, half as many draws are cut from each end as the usual 2.5%. It is the least
/// round number that covered 92 in 100 of small samples of the built-in games, in every league.
const CAUTION: f64 = 20.0;

/// A 95% interval: its low end, then its high end. In JSON it is `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// For a difference: whether the two cannot be told apart.
    pub fn holds_zero(self) -> bool {
        self.0 <= 0.0 && 0.0 <= self.1
    }
}

/// Student's 97.5% point, by its series in the degrees of freedom, which is within 0.01 from four on.
fn student(freedom: f64) -> f64 {
    1.959_964 + (2.372_27 + (2.822_5 + 2.555_85 / freedom) / freedom) / freedom
}

/// The interval of a `value`. Each game has a `pull`, which is how far it moves that value, and a
/// share of the weight. `telling` counts the games that add anything to it.
pub(super) fn interval(
    value: f64,
    pulls: &[f64],
    shares: &[f64],
    telling: usize,
) -> Option<Interval> {
    if telling < FEWEST_GAMES {
        return None;
    }
    let error = pulls.iter().map(|pull| pull * pull).sum::<f64>().sqrt();
    if error == 0.0 {
        return Some(Interval(value, value));
    }
    let games = izip!(pulls, shares).filter(|game| *game.1 > 0.0);
    let games = games.map(|(pull, &share)| (pull / error, share));
    let games = games.map(|(pull, share)| [pull, share, pull * pull, pull * share, share * share]);
    let (games, mut rng) = (games.collect_vec(), fastrand::Rng::with_seed(SEED));
    // How far each draw is from the value, in its own standard errors.
    let mut draws = [(); DRAWS].map(|()| {
        let mut sums = [0.0; 5];
        for _ in 0..games.len() {
            let game = &games[rng.u32(..games.len() as u32) as usize];
            sums = std::array::from_fn(|at| sums[at] + game[at]);
        }
        let [pull, share, squares, products, shares] = sums;
        let shift = pull / share;
        let variance = squares - 2.0 * shift * products + shift * shift * shares;
        if variance > 1e-12 { pull / variance.sqrt() } else { f64::INFINITY.copysign(pull) }
    });
    draws.sort_unstable_by(f64::total_cmp);
    let telling = telling as f64;
    let cut = (0.025 * DRAWS as f64 * telling / (telling + CAUTION)) as usize;
    // Neither end is nearer than Student's would be with one more game like the most extreme.
    let extreme = games.iter().map(|game| game[2]).fold(0.0, f64::max);
    let least = student(telling - 1.0) * (telling / (telling - 1.0) * (1.0 + extreme)).sqrt();
    let [below, above] = [draws[DRAWS - 1 - cut], -draws[cut]].map(|it| error * it.max(least));
    (below + above).is_finite().then_some(Interval(value - below, value + above))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::{Score, Scorer};
    use super::*;

    const SAMPLES: usize = 500;

    fn normal(rng: &mut Rng) -> f64 {
        (0..12).map(|_| rng.f64()).sum::<f64>() - 6.0
    }

    /// Each residual is its game's luck plus its own, so the true RMSE is √(0.8² + 0.6²) = 1.
    fn rmse(games: usize, together: usize, rng: &mut Rng) -> Score {
        let luck = (0..games).map(|_| 0.8 * normal(rng)).collect_vec();
        let row = |row: usize| (row / together, luck[row / 8] + 0.6 * normal(rng), 1.0);
        Scorer::new(0..8 * games / together).rms((0..8 * games).map(row)).unwrap()
    }

    fn covered(truth: f64, mut interval: impl FnMut() -> Option<Interval>) -> f64 {
        let shown = (0..SAMPLES).filter_map(|_| interval()).collect_vec();
        assert!(shown.len() > SAMPLES / 2, "{}", shown.len());
        shown.iter().filter(|it| (it.0..=it.1).contains(&truth)).count() as f64 / shown.len() as f64
    }

    #[test]
    fn intervals_cover_a_known_answer_from_five_games_on() {
        let rng = &mut Rng::with_seed(1);
        for games in [5, 10, 20, 100] {
            let alone = covered(1.0, || rmse(games, 8, rng).interval());
            let paired = covered(0.0, || rmse(games, 8, rng).minus(&rmse(games, 8, rng)).interval);
            assert!(alone >= 0.93 && paired >= 0.93, "{games}: {alone} {paired}");
            assert!(games < 100 || alone.max(paired) < 0.98, "too wide: {alone} {paired}");
        }
        let by_row = covered(1.0, || rmse(20, 1, rng).interval());
        assert!(by_row < 0.9, "ignoring the games should fail: {by_row}");
    }

    /// A fifth of the games lose the cube of a uniform number, which is 0.05 a game.
    #[test]
    fn they_cover_a_loss_that_few_games_hold() {
        let mut rng = Rng::with_seed(2);
        let interval = || {
            let loss = |game| (game, rng.f64().powi(3) * f64::from(rng.u8(..5) == 0), 1.0);
            Scorer::new(0..40).mean((0..40).map(loss)).unwrap().interval()
        };
        assert!(covered(0.05, interval) >= 0.93);
    }

    #[test]
    fn students_points_are_those_of_the_tables() {
        assert!((student(4.0) - 2.776).abs() < 0.01 && (student(19.0) - 2.093).abs() < 0.001);
    }
}
