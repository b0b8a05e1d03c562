//! The one scorer of every league: a mean over rows, how sure it is, and who ranks where.

use std::sync::OnceLock;

use itertools::{Itertools, izip};
use serde::Serialize;

use super::bootstrap::{FEWEST_GAMES, Interval, MOST_BUNDLES, interval};

/// A row's game, its loss or residual, and its weight.
pub type Row = (usize, f64, f64);

/// Scores any number of entrants on the same games, so that their differences are paired.
/// The default is for rows that are no sample, and gives no intervals.
#[derive(Default)]
pub struct Scorer {
    /// Rising. A filter may leave gaps among them.
    numbers: Vec<usize>,
}

impl Scorer {
    /// From the game of every row that will be scored.
    pub fn new(games: impl IntoIterator<Item = usize>) -> Self {
        Self { numbers: games.into_iter().sorted_unstable().dedup().collect() }
    }

    /// The number of games, if they are enough for intervals.
    pub(crate) fn games(&self) -> Option<usize> {
        Some(self.numbers.len()).filter(|&games| games >= FEWEST_GAMES)
    }

    /// The weighted mean of figures that are never negative. `None` if no row has weight.
    pub fn mean(&self, rows: impl IntoIterator<Item = Row>) -> Option<Score> {
        let mut games = vec![(0.0, 0.0); self.games().unwrap_or(0).min(MOST_BUNDLES)];
        let (mut sum, mut total) = (0.0, 0.0);
        for (game, value, weight) in rows.into_iter().filter(|row| row.2 > 0.0) {
            (sum, total) = (sum + weight * value, total + weight);
            let rank = self.numbers.partition_point(|&known| known < game);
            if let Some(game) = games.get_mut(rank % MOST_BUNDLES) {
                *game = (game.0 + weight * value, game.1 + weight);
            }
        }
        let (parts, shares) = games.iter().map(|game| (game.0 / total, game.1 / total)).unzip();
        (total > 0.0).then(|| Score { parts, shares, ..Score::from(sum / total) })
    }

    /// The root of the weighted mean square. `None` if no row has weight.
    pub fn rms(&self, rows: impl IntoIterator<Item = Row>) -> Option<Score> {
        let mean = self.mean(rows.into_iter().map(|(game, r, weight)| (game, r * r, weight)))?;
        Some(Score { value: mean.value.sqrt(), is_root: true, ..mean })
    }
}

/// One entrant's figure on some rows. Lower is better.
#[derive(Clone, Default)]
pub struct Score {
    pub value: f64,
    /// Whether it is the root of the mean.
    is_root: bool,
    /// What each game adds to the mean, and its share of the weight. Both are empty without a sample.
    parts: Vec<f64>,
    shares: Vec<f64>,
    interval: OnceLock<Option<Interval>>,
}

/// A figure without an interval.
impl From<f64> for Score {
    fn from(value: f64) -> Self {
        Self { value, ..Self::default() }
    }
}

impl Score {
    fn mean(&self) -> f64 {
        if self.is_root { self.value * self.value } else { self.value }
    }

    /// How far each game moves the mean, times a `slope`.
    fn pulls(&self, slope: f64) -> impl Iterator<Item = f64> {
        izip!(&self.parts, &self.shares)
            .map(move |(part, share)| slope * (part - self.mean() * share))
    }

    /// `None` without a sample, or if too few games add to it.
    pub fn interval(&self) -> Option<Interval> {
        *self.interval.get_or_init(|| {
            let telling = self.parts.iter().filter(|&&part| part != 0.0).count();
            let ends =
                interval(self.mean(), &self.pulls(1.0).collect_vec(), &self.shares, telling)?;
            let end = |mean: f64| if self.is_root { mean.max(0.0).sqrt() } else { mean.max(0.0) };
            Some(Interval(end(ends.0), end(ends.1)))
        })
    }

    /// Both must come from one [`Scorer`], and be of the same rows.
    pub fn minus(&self, other: &Self) -> Difference {
        let (difference, is_sample) = (self.value - other.value, !self.parts.is_empty());
        let slope = |it: &Self| if it.is_root && it.value > 0.0 { 0.5 / it.value } else { 1.0 };
        let pulls = izip!(self.pulls(slope(self)), other.pulls(slope(other))).map(|(a, b)| a - b);
        let interval = match izip!(&self.parts, &other.parts).filter(|(a, b)| a != b).count() {
            0 => is_sample.then_some(Interval(0.0, 0.0)),
            telling => interval(difference, &pulls.collect_vec(), &self.shares, telling),
        };
        Difference { difference, interval, is_sample }
    }
}

/// One score less another on the same rows.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    pub difference: f64,
    pub interval: Option<Interval>,
    /// Whether there were games enough for an interval, had the two differed in more of them.
    #[serde(skip)]
    is_sample: bool,
}

impl Difference {
    /// Whether the two cannot be told apart. Without a sample, only equal ones cannot.
    pub fn is_tie(&self) -> bool {
        self.difference.abs() < 1e-9 || self.interval.map_or(self.is_sample, Interval::holds_zero)
    }

    /// The same, taken the way round that is not negative.
    pub fn size(self) -> Self {
        let turned = |interval: Interval| Interval(-interval.1, -interval.0);
        match self.difference < 0.0 {
            true => {
                Self { difference: -self.difference, interval: self.interval.map(turned), ..self }
            }
            false => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Published,
    /// It uses the solver's figures, which no player has.
    Yardstick,
    /// Shipped by us.
    Ours,
    /// The user's.
    Own,
    /// Fitted by this run.
    Fitted,
}

/// One entrant's place in a league.
pub struct Standing<T> {
    /// Its key in JSON and CSV.
    pub name: String,
    pub title: String,
    pub origin: Origin,
    /// `None` if a player cannot work it out.
    pub effort: Option<u32>,
    /// On all the rows.
    pub score: Score,
    /// On each band of the rows that the league reports apart. `None` for an empty one.
    pub bands: Vec<Option<Score>>,
    /// What else its own league knows of it.
    pub detail: T,
}

impl<T> Standing<T> {
    /// Its score on one band, or with `None` on all the rows.
    pub fn on(&self, band: Option<impl Into<usize>>) -> Option<&Score> {
        band.map_or(Some(&self.score), |band| self.bands.get(band.into())?.as_ref())
    }

    /// That score's value. `None` for a band with no row.
    pub fn loss(&self, band: Option<impl Into<usize>>) -> Option<f64> {
        self.on(band).map(|score| score.value)
    }

    /// That score less another entrant's on the same rows.
    pub fn versus(
        &self,
        other: &Self,
        band: Option<impl Into<usize> + Copy>,
    ) -> Option<Difference> {
        Some(self.on(band)?.minus(other.on(band)?))
    }
}

/// Best first. Equals keep their order.
pub fn ranked<'a, T>(entries: impl IntoIterator<Item = &'a Standing<T>>) -> Vec<&'a Standing<T>> {
    entries.into_iter().sorted_by(|a, b| a.score.value.total_cmp(&b.score.value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_worked_by_hand_and_a_paired_difference() {
        let rows = [(7, 2.0, 2.0), (7, -10.0, 1.0), (9, 6.0, 1.0), (9, f64::NAN, 0.0)];
        let few = Scorer::new([7, 9]);
        assert_eq!([few.mean(rows), few.rms(rows)].map(|it| it.unwrap().value), [0.0, 6.0]);
        assert!(few.mean(rows).unwrap().interval().is_none() && few.mean([]).is_none());

        // Each varies by far more than 1 from game to game, but their difference never does.
        let games = || (0..40).map(|game| 3 * game);
        let scorer = Scorer::new(games());
        let [low, high] = [0.0, 1.0]
            .map(|more| scorer.mean(games().map(|game| (game, game as f64 + more, 1.0))).unwrap());
        assert!(low.interval().unwrap().1 > high.value);
        assert!(!low.minus(&high).is_tie() && low.minus(&high).size().interval.unwrap().0 > 0.99);

        // Two that differ in only three games cannot be told apart, however large that difference is.
        let worse = games().map(|game| (game, game as f64 + 900.0 * f64::from(game < 9), 1.0));
        let gap = scorer.mean(worse).unwrap().minus(&low);
        assert!(gap.difference > 60.0 && gap.interval.is_none() && gap.is_tie());
    }
}
