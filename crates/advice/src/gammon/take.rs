//! Take or pass, from the doubler's chances.

use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::game::Player;

use super::{Chances, Prices, Situation, Stakes};
use crate::gammon::prices::as_wins;
use crate::{Decision, Precision, Solver};

/// What [`take`] finds.
#[derive(Clone, Copy, Debug)]
pub struct TakeDecision<'a> {
    /// Before the double. The taker is its roller.
    pub(crate) stakes: Stakes<'a>,
    pub(crate) doubler: Chances,
    /// After the double: the taker's, then the doubler's.
    pub(crate) prices: [Prices; 2],
    /// For a dead cube and a live one: the doubler's chances as gammonless wins.
    pub(crate) counts_as: [f64; 2],
    pub(crate) take_points: [f64; 2],
    /// The doubler's decision, if the chances were worked out from a race.
    pub(crate) race: Option<Decision>,
}

/// Answers a double. The situation is the taker's, with the cube as it was before the double.
/// In an ID, the roller is the doubler.
///
/// # Errors
/// The score or the cube is impossible or beyond the table, or the cube cannot be turned.
pub fn take(situation: &Situation, doubler: Chances) -> Result<TakeDecision<'_>> {
    answer(situation.stakes(true)?, doubler)
}

/// Answers a double in the race that the situation's ID holds, working out the chances itself.
/// An ID without a score is a money game.
///
/// # Errors
/// As for [`take`], or there is no ID of a race with both sides.
pub fn take_in_race<'a>(situation: &'a Situation, context: &Context) -> Result<TakeDecision<'a>> {
    let refusal = |why: &str| {
        invalid!(
            "the doubler's chances can be worked out only for a race, and {why}; give his wins and gammons"
        )
    };
    let mut race = situation.id.ok_or_else(|| refusal("no position is given"))?;
    race.check_race().map_err(|error| match error {
        Error::Contact => refusal("this position has contact"),
        other => other,
    })?;
    race.dice = None;
    let stakes = situation.stakes_from(race.game.unwrap_or_default(), true)?;
    let solver = Solver::new(context).with_precision(Precision::Quick);
    // What a gammon is worth bears on the plays, so the chances are those on the doubled cube.
    let setups =
        [stakes, stakes.taken_by(Player::Roller)].map(|at| race.with_game(at.game.swapped()));
    let found = solver.with_table(situation.table.clone()).evaluate_all(&setups)?;
    let chances = found[1].chances.ok_or_else(|| refusal("this position has only one side"))?;
    Ok(TakeDecision { race: found[0].decision, ..answer(stakes, chances)? })
}

fn answer(stakes: Stakes<'_>, doubler: Chances) -> Result<TakeDecision<'_>> {
    let (before, [mine, his]) =
        (stakes.prices(Player::Roller)?, stakes.taken_by(Player::Roller).both_prices()?);
    let take_points =
        [before.take_point, before.live_take_point].map(|point| point.expect("he can be doubled"));
    let counts_as = [false, true].map(|is_live| as_wins(doubler, [his, mine], is_live));
    Ok(TakeDecision { stakes, doubler, prices: [mine, his], counts_as, take_points, race: None })
}

impl TakeDecision<'_> {
    pub(crate) fn takes(&self, is_live: bool) -> bool {
        let model = usize::from(is_live);
        1.0 - self.counts_as[model] >= self.take_points[model] - 1e-12
    }

    /// Whether it is a take: by solving, for a race, and otherwise if the cube is then dead.
    pub fn is_take(&self) -> bool {
        self.is_solved_take().unwrap_or(self.takes(false))
    }

    /// Whether it is a take by the live-cube model, which values the taker's redoubles.
    pub fn is_live_take(&self) -> bool {
        self.takes(true)
    }

    /// Whether it is a take when the race is solved with its redoubles, which beats both models.
    /// `None` unless it came from [`take_in_race`] and the doubler has anything to gain.
    pub fn is_solved_take(&self) -> Option<bool> {
        self.race.filter(|race| race.double_take.is_some()).map(|race| race.take_loss(true) == 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_automatic_redouble_values_gammons_on_the_higher_cube() {
        for (away, win, lost) in itertools::iproduct!(3..=9, 70..95, 0..5) {
            let situation = Situation::default().at([away, 2], 1);
            let (win, lost) = (f64::from(win) / 100.0, f64::from(lost) / 100.0);
            let found =
                take(&situation, Chances::new(win, [0.0; 2], [lost, 0.0]).unwrap()).unwrap();
            let worth = |times| found.stakes.worth(Player::Roller, times);
            let redoubling = (1.0 - win - lost) * worth(4) + lost * worth(8);
            assert_eq!(found.is_live_take(), redoubling >= worth(-1), "{found:?}");
        }
    }

    #[test]
    fn prices_agree_with_adding_up_the_match_equities() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..300 {
            let away = [rng.u32(2..10), rng.u32(2..10)];
            let situation = Situation::default().at(away, 1 << rng.u32(..2));
            let win = 0.55 + 0.35 * rng.f64();
            let (gammons, lost) = (0.4 * win * rng.f64(), 0.3 * (1.0 - win) * rng.f64());
            let found =
                take(&situation, Chances::new(win, [gammons, gammons / 9.0], [lost, 0.0]).unwrap())
                    .unwrap();
            let results = [
                (-6, gammons / 9.0),
                (-4, gammons * 8.0 / 9.0),
                (-2, win - gammons),
                (2, 1.0 - win - lost),
                (4, lost),
            ];
            let taking: f64 = results
                .iter()
                .map(|&(times, chance)| chance * found.stakes.worth(Player::Roller, times))
                .sum();
            assert_eq!(
                found.is_take(),
                taking >= found.stakes.worth(Player::Roller, -1),
                "{found:?}"
            );
        }
    }
}
