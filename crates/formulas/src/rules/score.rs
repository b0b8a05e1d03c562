//! The card's table: the winning chances at which a race's cube turns, by match score.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use pipple_engine::game::{Game, Player};

/// Made by `scripts/ship_values.sh`.
pub const SHIPPED_POINTS: &str = pipple_data::SELF_PLAY_POINTS;
/// The points are those of a race in which the roller has this many pips.
pub const POINTS_PIPS: u32 = 50;
/// A player who needs more points than this is read as needing this many.
pub const FARTHEST: u32 = 7;

/// Where the cube turns in a race at one score. Both are winning chances of the roller, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TurningPoints {
    /// He doubles with this chance or more.
    pub double_from: f64,
    /// His opponent takes while it is no more than this.
    pub take_up_to: f64,
}

impl TurningPoints {
    #[doc(hidden)]
    pub fn from_percent([double, take]: [f64; 2]) -> Self {
        Self { double_from: double / 100.0, take_up_to: take / 100.0 }
    }

    /// Whether the roller doubles with this winning chance.
    pub fn doubles(&self, win: f64) -> bool {
        win >= self.double_from
    }

    /// Whether his opponent takes against it.
    pub fn takes(&self, win: f64) -> bool {
        win <= self.take_up_to
    }
}

/// One cell of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreCell {
    /// The roller's points needed, and his opponent's.
    pub away: [u32; 2],
    /// 1 for a first double, and 2 for a redouble.
    pub cube: u32,
}

impl ScoreCell {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_cube = |cube| {
            iproduct!(cube + 1..=FARTHEST, cube..=FARTHEST)
                .map(move |away| Self { away: away.into(), cube })
        };
        [1, 2].into_iter().flat_map(of_cube)
    }

    /// The cell that a player would read. `None` for money, or if the roller cannot double.
    fn of(game: &Game) -> Option<Self> {
        let away = game.away().filter(|_| game.can_double(Player::Roller))?;
        // A higher cube is like a 2-cube in a match with fewer, larger points.
        let cube = game.cube().min(2);
        Some(Self {
            away: away.map(|n| n.div_ceil(game.cube() / cube).clamp(cube, FARTHEST)),
            cube,
        })
    }

    pub fn key(&self) -> String {
        format!("{}-away {}-away on {}", self.away[0], self.away[1], self.cube)
    }
}

/// The pocket card's entry for a game, to be used with [`WorkedRule::win`](super::WorkedRule::win).
/// `None` for money, or if the roller cannot double.
///
/// ```
/// # mod pipple { pub use pipple_engine::error::Error; pub use pipple_formulas::rules::turning_points; }
/// let points = pipple::turning_points(&"2-away 2-away".parse()?).unwrap();
/// assert!(points.takes(0.66) && !points.takes(0.70));
/// # Ok::<(), pipple::Error>(())
/// ```
pub fn turning_points(game: &Game) -> Option<TurningPoints> {
    let key = ScoreCell::of(game)?.key() + ",";
    let row = SHIPPED_POINTS.lines().find_map(|line| line.strip_prefix(&key))?;
    row.split(',').flat_map(str::parse).collect_array().map(TurningPoints::from_percent)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_score_reads_the_cell_that_the_card_says() {
        let read = |text: &str| {
            let game = text.parse().unwrap();
            let cell = ScoreCell::of(&game).map(|cell| (cell.away, cell.cube));
            assert_eq!(turning_points(&game).is_some(), cell.is_some(), "{text}");
            cell
        };
        assert_eq!(read("11-away 4-away"), Some(([7, 4], 1)));
        assert_eq!(read("9-away 3-away, cube 4"), Some(([5, 2], 2)));
        assert_eq!(read("4-away 1-away, post-Crawford"), Some(([4, 1], 1)));
        assert_eq!(
            [read("money"), read("4-away 1-away"), read("2-away 5-away, cube 2")],
            [None; 3]
        );
    }
}
