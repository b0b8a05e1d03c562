//! The card's table: the winning chances at which a race's cube turns, by match score.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use pipple_engine::game::{Game, Player};
use pipple_engine::text::percent;
use serde::Serialize;

use super::{Verdict, WorkedRule};

/// Made by `scripts/ship_values.sh`.
pub const SHIPPED_POINTS: &str = pipple_data::SELF_PLAY_POINTS;
/// The points are those of a race in which the roller has this many pips.
pub const POINTS_PIPS: u32 = 50;
/// The tables stop here. A player who needs more points is read as needing this many.
pub const FARTHEST: u32 = 15;

/// The cubes that have a table, before they are turned.
pub const TABLE_CUBES: [u32; 3] = [1, 2, 4];

/// How to read the card's tables.
pub const SCORE_WORDS: &str = "Find the points that the roller needs at the left, and his \
    opponent's along the top. He doubles from the first chance, and it is a take up to the second. \
    The column for 1 is for after the Crawford game. The handbook has the redouble to 8.";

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
    /// From the doubling point and the take point, in percent.
    pub fn from_percent([double, take]: [f64; 2]) -> Self {
        Self { double_from: double / 100.0, take_up_to: take / 100.0 }
    }

    /// The doubling point and the take point in whole percent, as a table prints them.
    #[doc(hidden)]
    pub fn in_percent(self) -> [u32; 2] {
        [self.double_from, self.take_up_to].map(|chance| (100.0 * chance).round() as u32)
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
    /// One of [`TABLE_CUBES`].
    pub cube: u32,
}

#[allow(missing_docs)]
impl ScoreCell {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_cube = |cube: u32| {
            iproduct!(cube + 1..=FARTHEST, Self::nearest(cube)..=FARTHEST)
                .map(move |away| Self { away: away.into(), cube })
        };
        TABLE_CUBES.into_iter().flat_map(of_cube)
    }

    /// The opponent's fewest points in a cube's table. A player who is 1-away never doubles.
    fn nearest(cube: u32) -> u32 {
        cube.min(2)
    }

    /// The cell that a player would read. `None` for money, or if the roller cannot double.
    fn of(game: &Game) -> Option<Self> {
        let away = game.away().filter(|_| game.can_double(Player::Roller))?;
        // A higher cube is roughly a 4-cube in a match with fewer, larger points.
        let cube = game.cube().min(4);
        let read = |n: u32| n.div_ceil(game.cube() / cube).clamp(Self::nearest(cube), FARTHEST);
        Some(Self { away: away.map(read), cube })
    }

    pub fn key(&self) -> String {
        format!("{}-away {}-away on {}", self.away[0], self.away[1], self.cube)
    }
}

/// Whether a match has a score or a cube that the tables do not reach.
pub fn is_past_the_tables(game: &Game) -> bool {
    ScoreCell::of(game)
        .is_some_and(|cell| (Some(cell.away), cell.cube) != (game.away(), game.cube()))
}

/// The pocket card's entry for a game, to be used with [`WorkedRule::win`](super::WorkedRule::win).
/// `None` for money, or if the roller cannot double. The tables stop at 15-away and at the redouble
/// to 8. Past that, this is the nearest entry, which may be far out at a lopsided score.
pub fn turning_points(game: &Game) -> Option<TurningPoints> {
    // A league asks for each rule on each race, so the rows are found once.
    static ROWS: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| SHIPPED_POINTS.lines().filter_map(|line| line.split_once(',')).collect());
    let row = ROWS.get(&*ScoreCell::of(game)?.key())?;
    row.split(',').flat_map(str::parse).collect_array().map(TurningPoints::from_percent)
}

/// What a rule says with the cube and the score that a game really has.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleAdvice {
    /// Whether the roller turns the cube.
    pub double: bool,
    /// Whether his opponent would take.
    pub take: bool,
    /// The same, with the reason, in a sentence.
    pub words: String,
}

impl Verdict {
    /// The chance and where the cube turns for it, if the game is a match and the rule has one.
    fn at_score(&self, game: &Game) -> Option<(f64, TurningPoints)> {
        let (win, points) = self.win.zip(turning_points(game))?;
        // In whole percent, as a player has them.
        let whole = |chance: f64| (100.0 * chance).round() / 100.0;
        let double_from = whole(points.double_from - self.sooner[0]).max(0.0);
        let take_up_to = whole(points.take_up_to - self.sooner[1]).max(0.0);
        Some((whole(win), TurningPoints { double_from, take_up_to }))
    }

    /// The double and the take by its tests for money, whatever the score.
    pub fn for_money(&self, game: &Game) -> [bool; 2] {
        let action = self.action;
        [if game.owner().is_some() { action.redouble } else { action.double }, action.take]
    }

    /// The double and the take: by the card's table where it can be read, and else as for money.
    pub fn in_game(&self, game: &Game) -> [bool; 2] {
        let by_table =
            |(win, points): (f64, TurningPoints)| [points.doubles(win), points.takes(win)];
        self.at_score(game).map_or_else(|| self.for_money(game), by_table)
    }
}

impl WorkedRule {
    /// What the rule says in a game. `None` if the roller cannot double.
    pub fn advice(&self, game: &Game) -> Option<RuleAdvice> {
        let &Self { counts, action, win, sooner, pass_sooner, .. } = self;
        let verdict = Verdict { counts, action, win, sooner: [sooner, pass_sooner] };
        let gammons_count = !game.has_jacoby() || game.owner().is_some();
        let is_too_good = gammons_count && self.too_good.as_ref().is_some_and(|line| line.1);
        let [double, take] = if is_too_good { [false; 2] } else { verdict.in_game(game) };
        let offer = game.double_word();
        let (no, answer) = (if double { "" } else { "no " }, if take { "take" } else { "pass" });
        let reason = match verdict.at_score(game) {
            _ if is_too_good => "It plays on for a gammon".into(),
            Some((_, points)) => format!(
                "At this score it {offer}s {} and takes up to {}",
                match points.double_from {
                    0.0 => "at once".into(),
                    from => format!("from {}", percent(from, 0)),
                },
                percent(points.take_up_to, 0)
            ),
            None if game.away().is_some() => "It decides as for money".into(),
            None => "With this cube".into(),
        };
        let words = format!("{reason}: {no}{offer}, {answer}");
        game.can_double(Player::Roller).then_some(RuleAdvice { double, take, words })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_follows_the_cube_the_score_and_the_gammon() {
        let says = |race: [&str; 2], game: &str| {
            let [roller, opponent] = race.map(|side| side.parse().unwrap());
            let worked = crate::rules::CubeRule::pocket().work(&roller, &opponent).unwrap();
            worked.advice(&game.parse().unwrap()).map(|advice| [advice.double, advice.take])
        };
        // Five rolls each is a double but no redouble, and three rolls a pass for money.
        assert_eq!(says(["1:10", "1:10"], "money"), Some([true, true]));
        assert_eq!(says(["1:10", "1:10"], "money, cube 2"), Some([false, true]));
        assert_eq!(says(["1:6", "1:6"], "money"), Some([true, false]));
        assert_eq!(says(["1:12", "1:6"], "3-away 1-away, post-Crawford"), Some([true, true]));
        assert_eq!(says(["1:6", "1:6"], "4-away 1-away"), None);
        assert_eq!(says(["1:4", "9:2 6:13"], "money"), Some([false, false]));
        assert_eq!(says(["1:4", "9:2 6:13"], "money, Jacoby"), Some([true, false]));
        assert_eq!(says(["1:4", "9:2 6:12"], "money"), Some([true, false]));
    }

    #[test]
    fn every_score_reads_the_cell_that_the_card_says() {
        let read = |text: &str| {
            let game = text.parse().unwrap();
            let cell = ScoreCell::of(&game).map(|cell| (cell.away, cell.cube));
            assert_eq!(turning_points(&game).is_some(), cell.is_some(), "{text}");
            cell
        };
        assert_eq!(read("11-away 4-away"), Some(([11, 4], 1)));
        assert_eq!(read("9-away 3-away, cube 4"), Some(([9, 3], 4)));
        assert_eq!(read("21-away 4-away"), Some(([15, 4], 1)));
        assert_eq!(read("13-away 9-away, cube 8"), Some(([7, 5], 4)));
        let is_past = |text: &str| is_past_the_tables(&text.parse().unwrap());
        assert!(is_past("16-away 4-away") && is_past("13-away 9-away, cube 8"));
        assert!(!is_past("15-away 15-away, cube 4") && !is_past("money"));
        assert_eq!(read("4-away 1-away, post-Crawford"), Some(([4, 1], 1)));
        assert_eq!(
            [read("money"), read("4-away 1-away"), read("2-away 5-away, cube 2")],
            [None; 3]
        );
    }
}
