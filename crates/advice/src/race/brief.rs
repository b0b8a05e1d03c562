//! Only what grading a turn needs, which an estimate finds in a fraction of the whole answer's time.

use std::cell::LazyCell;

use itertools::Itertools;

use super::figures::Question;
use super::{Decision, Evaluation, Method, Precision, Solver};
use pipple_engine::board::{MEN, Play, Setup, legal_plays};
use pipple_engine::error::Result;
use pipple_engine::game::Player;
use pipple_engine::solve::quick::{Duel, Tables};
use pipple_engine::solve::{Lanes, Race};

/// The cube decision and the plays' values, as an [`Evaluation`] has them.
pub struct Brief {
    /// It may be missing unless it was asked for.
    pub decision: Option<Decision>,
    /// Each play with its normalised equity.
    pub plays: Vec<(Play, f64)>,
    /// Whether the roller is likelier to be gammoned than to win.
    pub fears_gammon: bool,
    pub method: Method,
}

impl Brief {
    fn of(race: Evaluation) -> Self {
        Self {
            decision: race.decision,
            fears_gammon: race.chances.is_some_and(|chances| chances.lose_gammon() > chances.win()),
            method: race.method(),
            plays: race.plays.into_iter().filter_map(|p| Some((p.moves, p.value?))).collect(),
        }
    }

    fn estimate(question: &Question, plays: &[Play], wants_cube: bool, tables: &Tables) -> Self {
        let lanes = Lanes::cubeful(&question.game, question.table);
        let [roller, opponent] = question.race.sides;
        let before = LazyCell::new(|| Duel::new(tables, Player::Roller, [&[roller], &[opponent]]));
        let decision = wants_cube.then(|| {
            let values = before.solve(&lanes).remove(0);
            Decision::new(values[0], lanes.doubled(&values), Method::Estimated)
        });
        let afters = question.after_plays(question.replies(tables).as_ref(), &lanes);
        let endings = (roller.men() == MEN).then(|| before.usual_endings());
        Self {
            decision,
            plays: plays.iter().cloned().zip(afters.iter().map(|values| values[0])).collect(),
            fears_gammon: endings.is_some_and(|[won, lost]| lost[1] > won[0]),
            method: Method::Estimated,
        }
    }

    /// The play that was made and the best one, with how far the first falls short.
    pub fn judge(&self, made: impl Fn(&Play) -> bool) -> Option<([&Play; 2], f64)> {
        let made = self.plays.iter().find(|(play, _)| made(play))?;
        let same = self.method.same_equity();
        let best =
            self.plays.iter().fold(made, |best, p| if p.1 >= best.1 + same { p } else { best });
        Some(([&made.0, &best.0], best.1 - made.1))
    }
}

impl Solver {
    /// Answers races whose games are within the table. The flag asks for the cube decision.
    pub(crate) fn briefs(&self, asked: &[(Setup, bool)]) -> Result<Vec<Brief>> {
        let to_estimate = |&(setup, wants_cube): &(Setup, bool)| {
            let plays = setup.dice().map_or(Vec::new(), |dice| legal_plays(setup.roller(), dice));
            let afters = plays.iter().map(Play::after).collect();
            let race = Race { sides: [setup.roller(), setup.opponent()?], afters };
            let question =
                Question { race, game: setup.game()?, table: self.table(), has_cube: true };
            let is_open = self.precision() == Precision::Quick
                && !self.is_solvable(&question.race, Precision::Quick)
                && question.certain().is_none();
            is_open.then_some((question, plays, wants_cube))
        };
        let open = asked.iter().map(to_estimate).collect_vec();
        let others = asked.iter().zip(&open).filter(|(_, open)| open.is_none());
        let others = others.map(|((setup, _), _)| *setup).collect_vec();
        let mut solved = self.evaluate_all(&others)?.into_iter().map(Brief::of);
        let mut estimated = self.estimates(
            &open.iter().flatten().collect_vec(),
            &self.job().silent(),
            |tables, (question, plays, wants_cube)| {
                Brief::estimate(question, plays, *wants_cube, tables)
            },
        )?;
        let next = |open: &Option<_>| if open.is_some() { estimated.next() } else { solved.next() };
        Ok(open.iter().filter_map(next).collect())
    }
}
