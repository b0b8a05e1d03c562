//! Grades the races of some games, each game by itself.

use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_engine::error::Result;
use pipple_formats::matches::{Place, PlayedGame, Resignation, Turn};

use super::ending::Ending;
use super::grade::Question;
use super::{Graded, lesson};
use crate::Solver;
use crate::race::{Asked, Wanted};

/// What the solver finds in one game.
#[derive(Clone, Debug, Default)]
pub(super) struct GameGrades {
    pub decisions: Vec<Graded>,
    /// Set if it was given up in a race.
    pub ending: Option<Ending>,
}

/// The turns after contact has ended, with their places among all the game's.
fn races(game: &PlayedGame) -> impl Iterator<Item = (usize, &Turn)> {
    game.turns.iter().enumerate().filter(|(_, turn)| turn.start().check_race().is_ok())
}

fn resignation(game: &PlayedGame) -> Option<Resignation> {
    game.resignation.filter(|end| end.setup.check_race().is_ok())
}

/// Where a game becomes a race, if it does.
pub(super) fn first_race(game: &PlayedGame) -> Option<(Setup, Place)> {
    let turn = races(game).next().map(|(_, turn)| (turn.start(), turn.place));
    turn.or(resignation(game).map(|end| (end.setup, end.place)))
}

/// The grades of each game, for the players that `counts` names. A game whose score is beyond the
/// match equity table has none.
pub(super) fn grade(
    games: &[PlayedGame],
    counts: impl Fn(&str) -> bool,
    solver: &Solver,
) -> Result<Vec<GameGrades>> {
    let is_valued = |(_, game): &(usize, &PlayedGame)| {
        first_race(game).is_some_and(|(setup, _)| {
            setup.game.unwrap_or_default().check_in(solver.table()).is_ok()
        })
    };
    let (mut questions, mut resignations) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate().filter(is_valued) {
        let counts = game.names.each_ref().map(|name| counts(name));
        questions.extend(races(game).flat_map(|turn| Question::of(index, turn, counts)));
        resignations
            .extend(resignation(game).filter(|end| counts[end.seat]).map(|end| (index, end)));
    }
    let asked = questions.iter().map(Question::asked);
    let asked = asked.chain(resignations.iter().map(|(_, end)| Asked {
        setup: end.setup,
        wanted: Wanted::Everything,
        needs_care: true,
        after: None,
    }));
    let briefs = solver.briefs(&asked.collect_vec())?;
    let turns = questions.iter().zip(&briefs).flat_map(|(question, brief)| question.grade(brief));
    let (mut decisions, mut found) =
        (turns.collect_vec(), vec![GameGrades::default(); games.len()]);
    for (&(game, ref end), brief) in resignations.iter().zip(&briefs[questions.len()..]) {
        if let Ending::Checked = found[game].ending.insert(Ending::of(end, brief)) {
            decisions.extend(Graded::of_resignation(game, end, brief, solver.table()));
        }
    }
    lesson::explain(&mut decisions, solver)?;
    for decision in decisions {
        found[decision.game].decisions.push(decision);
    }
    Ok(found)
}
