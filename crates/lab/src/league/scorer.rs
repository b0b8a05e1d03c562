//! The one scorer of every league: a mean over rows, how sure it is, and who ranks where.

use itertools::Itertools;
use serde::Serialize;

use super::bootstrap::{Bootstrap, Draws, Interval};

/// A row's game, its loss or residual, and its weight.
pub type Row = (usize, f64, f64);

/// Scores any number of entrants on the same draws of games, so that their differences are paired.
/// The default is for rows that are no sample, and gives no intervals.
#[derive(Default)]
pub struct Scorer {
    /// Rising. A filter may leave gaps among them.
    numbers: Vec<usize>,
    bootstrap: Option<Bootstrap>,
}

impl Scorer {
    /// From the game of every row that will be scored.
    pub fn new(games: impl IntoIterator<Item = usize>) -> Self {
        let numbers = games.into_iter().sorted_unstable().dedup().collect_vec();
        Self { bootstrap: Bootstrap::new(numbers.len()), numbers }
    }

    /// The number of games, if they are enough for intervals.
    pub(crate) fn games(&self) -> Option<usize> {
        self.bootstrap.as_ref().map(|_| self.numbers.len())
    }

    /// The weighted mean. `None` if no row has weight.
    pub fn mean(&self, rows: impl IntoIterator<Item = Row>) -> Option<Score> {
        let (mut sum, mut total, mut kept) = (0.0, 0.0, Vec::new());
        for (game, value, weight) in rows.into_iter().filter(|row| row.2 > 0.0) {
            (sum, total) = (sum + weight * value, total + weight);
            if self.bootstrap.is_some() {
                kept.push((self.numbers.partition_point(|&known| known < game), value, weight));
            }
        }
        let draws = || self.bootstrap.as_ref().map(|games| games.mean(kept));
        (total > 0.0).then(|| Score { value: sum / total, draws: draws() })
    }

    /// The root of the weighted mean square. `None` if no row has weight.
    pub fn rms(&self, rows: impl IntoIterator<Item = Row>) -> Option<Score> {
        let mean = self.mean(rows.into_iter().map(|(game, r, weight)| (game, r * r, weight)))?;
        Some(Score { value: mean.value.sqrt(), draws: mean.draws.map(|it| it.map(f64::sqrt)) })
    }
}

/// One entrant's figure on some rows. Lower is better.
#[derive(Clone)]
pub struct Score {
    pub value: f64,
    draws: Option<Draws>,
}

/// A figure without an interval.
impl From<f64> for Score {
    fn from(value: f64) -> Self {
        Self { value, draws: None }
    }
}

impl Score {
    pub fn interval(&self) -> Option<Interval> {
        self.draws.as_ref()?.interval()
    }

    /// Both must come from one [`Scorer`].
    pub fn minus(&self, other: &Self) -> Difference {
        let draws = self.draws.as_ref().zip(other.draws.as_ref());
        let interval = draws.and_then(|(ours, theirs)| ours.minus(theirs).interval());
        Difference { difference: self.value - other.value, interval }
    }
}

/// One score less another on the same rows.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    pub difference: f64,
    pub interval: Option<Interval>,
}

impl Difference {
    /// Whether the two cannot be told apart. Without an interval, only equal ones cannot.
    pub fn is_tie(&self) -> bool {
        self.difference.abs() < 1e-9 || self.interval.is_some_and(Interval::holds_zero)
    }

    /// The same, taken the way round that is not negative.
    pub fn size(self) -> Self {
        let turned = |interval: Interval| Interval(-interval.1, -interval.0);
        match self.difference < 0.0 {
            true => Self { difference: -self.difference, interval: self.interval.map(turned) },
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
    }
}
