//! The races that differ from one only in the opponent's pips, as far as the cube action changes.

use std::iter::successors;

use itertools::Itertools;
use pipple_engine::board::{BAR, Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::game::Player;
use serde::Serialize;

use super::figures::{Figures, Question, Wanted};
use super::{Action, Decision, Evaluation, Solver};

/// How the opponent's board is changed, in a sentence for the reader.
pub(super) const RULE: &str =
    "The same race, with O's rearmost man moved back or forward a pip at a time.";
/// The search gives up this many pips away.
const FARTHEST: usize = 60;
/// So many races are answered side by side.
const AT_ONCE: usize = 4;
/// So many on either side are solved exactly, as long as each lot takes no longer than one answer
/// may. The others are exact only where an estimate is too close to call.
const NEAREST: usize = 8;

/// The race with other pips for the opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NearbyRace {
    /// The pips that are added to the opponent's.
    pub change: i32,
    /// The whole position.
    pub xgid: String,
    /// The roller's chance of winning.
    pub win: f64,
    /// The roller's cube decision.
    #[serde(flatten)]
    pub decision: Decision,
    /// The opponent's men.
    #[serde(skip)]
    pub opponent: Position,
}

impl NearbyRace {
    pub(super) fn is_pass(&self) -> bool {
        self.decision.take_loss(true) > 0.0
    }

    pub(super) fn is_no_double(&self) -> bool {
        matches!(self.decision.action, Action::NoDouble | Action::NoDoubleBeaver)
    }
}

/// Of the men that can go back a point without making contact, the rearmost does.
fn pip_more(side: &Position, roller: &Position) -> Option<Position> {
    let (from, _) = side.stacks().find(|&(point, _)| point + 1 + roller.highest() < BAR)?;
    Some(side.placed(from, from + 1))
}

/// A man on the ace point comes off, unless he is the last.
fn pip_fewer(side: &Position) -> Option<Position> {
    Some(side.moved(side.highest(), 1)).filter(|after| !after.is_off())
}

impl Solver {
    /// In the order of their pips: from the nearest race that is no double to the nearest pass, and
    /// at least one on either side. The roller must be able to double.
    pub(super) fn nearby(&self, race: &Evaluation) -> Result<Vec<NearbyRace>> {
        let (roller, game) = (race.setup.roller(), race.game);
        let own = NearbyRace {
            change: 0,
            xgid: race.setup.xgid(),
            win: race.chances.expect("a race with a cube has chances").win,
            decision: race.decision.expect("the roller can double"),
            opponent: race.setup.opponent().expect("a race with a cube has two sides"),
        };
        // With nothing more to lose he may always double, so there is no such race to look for.
        let is_free = game.is_free_for(Player::Roller);
        // A race that is too good is a world away from a take, so its search ends where he cashes.
        let is_too_good = |it: &NearbyRace| it.decision.action == Action::TooGood;
        let is_low = |it: &NearbyRace| {
            it.is_no_double() || is_free && !it.is_pass() || is_too_good(&own) && !is_too_good(it)
        };
        let fewer = successors(pip_fewer(&own.opponent), pip_fewer);
        let more = successors(pip_more(&own.opponent, &roller), |side| pip_more(side, &roller));
        let below = self.walk(race, fewer, if is_low(&own) { &|_| true } else { &is_low })?;
        let above =
            self.walk(race, more, if own.is_pass() { &|_| true } else { &NearbyRace::is_pass })?;
        Ok(below.into_iter().rev().chain([own]).chain(above).collect())
    }

    /// Answers the race against each board in turn, up to the first that `is_last`.
    fn walk(
        &self,
        race: &Evaluation,
        boards: impl Iterator<Item = Position>,
        is_last: &dyn Fn(&NearbyRace) -> bool,
    ) -> Result<Vec<NearbyRace>> {
        let pips = |side: Option<Position>| side.map_or(0, |side| side.pips() as i32);
        let setup = |his| Setup::from(race.setup.roller()).with_game(race.game).against(his);
        let setups: Vec<Setup> = boards.take(FARTHEST).map(setup).try_collect()?;
        let mut found = Vec::new();
        for setups in setups.chunks(AT_ONCE) {
            let answers = self.cubes(setups, found.len() < NEAREST)?;
            for (setup, figures) in setups.iter().zip(answers) {
                found.push(NearbyRace {
                    change: pips(setup.opponent()) - pips(race.setup.opponent()),
                    xgid: setup.xgid(),
                    win: figures.chances.expect("they were asked for").win,
                    decision: figures.decision.expect("it was asked for"),
                    opponent: setup.opponent().expect("it was given one"),
                });
                if found.last().is_some_and(is_last) {
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }

    fn cubes(&self, setups: &[Setup], is_near: bool) -> Result<Vec<Figures>> {
        let question = |setup| self.question(setup, &[], Wanted::Everything).transpose();
        let questions: Vec<_> = setups.iter().filter_map(question).try_collect()?;
        let (precision, context) = (self.precision(), self.job());
        let is_prompt = |it: &Question| {
            // Plain questions share one sweep.
            let sweeps = if it.is_plain() { 1 } else { questions.len() };
            precision.solves_races(&it.race, sweeps as u64, &context)
        };
        match is_near && questions.iter().all(is_prompt) {
            true => self.figures(&questions, precision, &context),
            false => self.quick_unless(&questions, |it| it.is_too_close(false)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pip_moves_the_rearmost_man_that_can_go() {
        let side = |text: &str| text.parse::<Position>().unwrap();
        assert_eq!(pip_more(&side("6:2 1:1"), &side("6:1")), Some(side("7:1 6:1 1:1")));
        assert_eq!(pip_more(&side("12:1 3:1"), &side("12:1")), Some(side("12:1 4:1")));
        assert_eq!(pip_more(&side("12:2"), &side("12:1")), None);
        assert_eq!(pip_fewer(&side("6:2 1:1")), Some(side("6:1 5:1 1:1")));
        assert_eq!([pip_fewer(&side("1:2")), pip_fewer(&side("1:1"))], [Some(side("1:1")), None]);
    }
}
