//! The plays that end contact: the "run" half of "run or stay".

use itertools::Itertools;
use pipple_engine::board::{BAR, Play, Setup, Table, legal_plays};
use pipple_engine::error::{Error, Result, require};
use pipple_engine::text::counted;

use super::figures::Wanted;
use super::{Evaluation, Precision, Solver};

impl Solver {
    /// Prices the plays that end contact, in a position that still has it. The answer has no
    /// chances before the roll and no cube decision, and a play that keeps contact may be better.
    ///
    /// # Errors
    /// There are no dice, no play ends contact, or the score is beyond the match equity table.
    pub fn evaluate_runs(&self, setup: &Setup) -> Result<Evaluation> {
        let (opponent, dice) = setup.opponent().zip(setup.dice()).ok_or(Error::Contact)?;
        let results = Table { mover: setup.roller(), waiter: opponent }.legal_results(dice);
        let is_run = |play: &Play| {
            let after = play.after();
            (after.is_off() || after.highest() + opponent.highest() < BAR)
                && results.contains(&Table { mover: after, waiter: opponent })
        };
        let plays = legal_plays(setup.roller(), dice).into_iter().filter(is_run).collect_vec();
        require!(!plays.is_empty(), "there is still contact, and no play of {dice} ends it");

        let question = self.question(setup, &plays, Wanted::Everything)?;
        let question = question.expect("there is an opponent");
        let own = [&[setup.roller()], &question.race.afters[..]].concat();
        let sides = self.families(&[own, vec![opponent]], self.precision(), &self.job())?;
        let figures =
            self.figures(std::slice::from_ref(&question), self.precision(), &self.job())?;
        let unranked = results.len() - plays.len();
        let mut race = Evaluation::of_sides(*setup, plays, sides.concat());
        for figures in figures {
            race.add(&question, figures, self.precision() != Precision::Quick);
        }
        race.rank_plays();
        race.unranked = unranked;
        (race.win, race.chances, race.cubeless_equity, race.decision) = (None, None, None, None);
        race.notes.push(match unranked {
            0 => "There is still contact, and every legal play breaks it.".into(),
            _ => format!(
                "There is still contact. {} not ranked, and staying may be better.",
                counted(unranked, "play that keeps it is", "plays that keep it are")
            ),
        });
        Ok(race)
    }
}
