//! A player's error rate, its interval, and its trend over time.

use itertools::Itertools;
use serde::Serialize;

/// As in eXtreme Gammon's performance rating.
const SCALE: f64 = 500.0;
const NORMAL_95: f64 = 1.959_964;
const MOST_PERIODS: usize = 6;

/// A player's decisions that count in one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameTotal {
    /// As `2025-11-02`, which sorts by time.
    pub date: Option<String>,
    pub counted: usize,
    pub loss: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rate {
    /// The decisions that count.
    pub counted: usize,
    /// Their mean loss, times 500. It is `None` if there are none.
    pub error_rate: Option<f64>,
    /// Its 95% interval. It is `None` if nothing was lost, which says nothing of a loss's size.
    pub error_rate_interval: Option<[f64; 2]>,
    #[serde(skip)]
    variance: f64,
}

/// A quantile of the gamma distribution, by Wilson and Hilferty's cube.
fn gamma_quantile(mean: f64, variance: f64, normal: f64) -> f64 {
    let spread = variance / (9.0 * mean * mean);
    mean * (1.0 - spread + normal * spread.sqrt()).max(0.0).powi(3)
}

impl Rate {
    /// A few games hold most of any loss, so the interval is Fay and Feuer's for a weighted sum of
    /// rare events. It is lopsided, and allows for one more game as bad as the worst.
    pub(crate) fn of(games: &[&GameTotal]) -> Self {
        let counted: usize = games.iter().map(|game| game.counted).sum();
        let shares = || games.iter().map(|game| SCALE * game.loss / counted.max(1) as f64);
        let rate = shares().fold(0.0, |sum, share| sum + share);
        let (variance, worst) =
            (shares().map(|share| share * share).sum(), shares().fold(0.0, f64::max));
        let interval = (variance > 0.0).then(|| {
            let high = gamma_quantile(rate + worst, variance + worst * worst, NORMAL_95);
            [gamma_quantile(rate, variance, -NORMAL_95), high]
        });
        let error_rate = (counted > 0).then_some(rate);
        Self { counted, error_rate, error_rate_interval: interval, variance }
    }
}

/// The games from one date to another.
#[derive(Clone, Debug, Serialize)]
pub struct Period {
    pub from: String,
    pub to: String,
    #[serde(flatten)]
    pub rate: Rate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Better,
    Worse,
    /// The change is within the luck of the games.
    Unclear,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trend {
    /// The first half of the decisions that have a date, and the second.
    pub halves: [Period; 2],
    pub direction: Direction,
    /// The same decisions in up to six parts.
    pub periods: Vec<Period>,
}

/// Parts the days, which are in order, into runs with about as many decisions each.
fn periods(days: &[Vec<&GameTotal>], parts: usize) -> Vec<Period> {
    let size = |day: &[&GameTotal]| day.iter().map(|game| game.counted).sum::<usize>();
    let (all, mut before) = (days.iter().map(|day| size(day)).sum::<usize>(), 0);
    // A day goes by its middle, so the first and the last are never in the same half.
    let runs = days.iter().chunk_by(|day| {
        before += size(day);
        (2 * before - size(day)) * parts / (2 * all)
    });
    let period = |games: Vec<&GameTotal>| {
        let [from, to] = [0, games.len() - 1].map(|at| games[at].date.clone().unwrap_or_default());
        Period { from, to, rate: Rate::of(&games) }
    };
    runs.into_iter().map(|(_, days)| period(days.flatten().copied().collect())).collect()
}

impl Trend {
    /// `None` unless decisions count on two dates.
    pub(crate) fn of(games: &[&GameTotal]) -> Option<Self> {
        let dated = games.iter().copied().filter(|game| game.date.is_some() && game.counted > 0);
        let days = dated.sorted_by_key(|game| &game.date).chunk_by(|game| &game.date);
        let days = days.into_iter().map(|(_, games)| games.collect_vec()).collect_vec();
        let halves: [Period; 2] = periods(&days, 2).try_into().ok()?;
        let [earlier, later] = [halves[0].rate, halves[1].rate];
        let change = later.error_rate? - earlier.error_rate?;
        let direction = match change.abs() > NORMAL_95 * (earlier.variance + later.variance).sqrt()
        {
            false => Direction::Unclear,
            true if change < 0.0 => Direction::Better,
            true => Direction::Worse,
        };
        Some(Self { halves, direction, periods: periods(&days, MOST_PERIODS) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(date: &str, loss: f64) -> GameTotal {
        GameTotal { date: Some(date.into()), counted: 5, loss }
    }

    /// Tables give 4.80 to 18.39 for a Poisson count of 10.
    #[test]
    fn equal_losses_have_the_interval_of_a_poisson_count() {
        let rate = Rate::of(&[&game("", 0.1); 10]);
        let [low, high] = rate.error_rate_interval.unwrap();
        assert!((rate.error_rate.unwrap() - 10.0).abs() < 1e-9);
        assert!((low - 4.80).abs() < 0.02 && (high - 18.39).abs() < 0.02, "{low} {high}");
    }

    #[test]
    fn the_interval_covers_the_true_rate_of_lopsided_losses() {
        let mut rng = fastrand::Rng::with_seed(24);
        // A fifth of the games lose the cube of a uniform number: 0.05 a game, or 5 for its 5 decisions.
        let covers = |_: &usize| {
            let games = (0..60).map(|_| game("", rng.f64().powi(3) * f64::from(rng.u8(..5) == 0)));
            let interval = Rate::of(&games.collect_vec().iter().collect_vec()).error_rate_interval;
            interval.is_some_and(|[low, high]| (low..high).contains(&5.0))
        };
        assert!((0..1000).filter(covers).count() >= 940);
    }

    #[test]
    fn a_trend_needs_two_dates_and_is_called_only_beyond_luck() {
        let [bad, good] = [game("2024-01-01", 0.1), game("2025-01-01", 0.01)];
        let direction = |games: &[&GameTotal]| Trend::of(games).map(|trend| trend.direction);
        assert_eq!(direction(&[&bad, &bad]), None);
        assert_eq!(direction(&[&good, &bad]), Some(Direction::Unclear));
        assert_eq!(direction(&[&good, &bad].repeat(10)), Some(Direction::Better));
    }
}
