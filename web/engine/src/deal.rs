//! Which self-play positions the drills ask about.

use std::ops::Range;

use pipple_advice::{Action, Evaluation, Solver};
use pipple_data::{SELF_PLAY, SELF_PLAY_CONTACT};
use pipple_engine::board::{Dice, Setup};
use pipple_engine::error::Result;
use pipple_formulas::gammon_count::GammonCount;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::moves::Move;

const IN_DOUBT: Range<f64> = 0.1..0.9;
const WRONG_PLAYS_OFFERED: usize = 3;
/// With a larger error as its nearest rival, the best play is obvious.
const MOST_TEMPTING_COST: f64 = 0.06;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Drill {
    Lead,
    Epc,
    Cube,
    Play,
    Gammon,
}

#[derive(Serialize, TS)]
pub struct Problem {
    id: String,
    draft: Draft,
    /// Those to choose from, in an order that gives nothing away.
    plays: Vec<Move>,
}

/// Whether a player would stop to think about the cube, with no gammons to think about too.
fn is_cube_problem(race: &Evaluation) -> bool {
    race.chances.zip(race.decision).is_some_and(|(chances, decision)| {
        (0.62..0.84).contains(&chances.win())
            && chances.gammon().max(chances.lose_gammon()) < 0.001
            && decision.action != Action::TooGood
    })
}

fn is_gammon_problem(race: &Evaluation) -> bool {
    race.chances.is_some_and(|it| IN_DOUBT.contains(&it.gammon().max(it.lose_gammon())))
}

/// The place of the best play that is wrong for certain.
fn first_wrong(race: &Evaluation) -> Option<usize> {
    race.plays.iter().position(|play| play.cost > Some(race.margin().max(0.001)))
}

/// Whether a wrong play is tempting: it costs little, and takes as many men off as the best.
fn is_play_problem(race: &Evaluation) -> bool {
    first_wrong(race).map(|place| &race.plays[place]).is_some_and(|rival| {
        rival.cost < Some(MOST_TEMPTING_COST)
            && rival.after.position.men() <= race.plays[0].after.position.men()
    })
}

/// The problem that a position makes, if it makes one.
fn problem(solver: &Solver, drill: Drill, setup: Setup, dice: Dice) -> Result<Option<Setup>> {
    let (roller, opponent) = (setup.roller(), setup.opponent().unwrap_or_default());
    // Solving only the races that may be in doubt keeps the wait short.
    let may_be_close = opponent.pips().abs_diff(roller.pips()) <= 20;
    let gammon = GammonCount::shipped().work(&roller, &opponent);
    let may_be_gammon = gammon.is_some_and(|working| IN_DOUBT.contains(&working.chance));
    Ok(match drill {
        Drill::Lead => Some(setup),
        Drill::Epc => (roller.is_home() && roller.men() >= 7).then(|| roller.into()),
        Drill::Cube => {
            (may_be_close && is_cube_problem(&solver.evaluate(&setup)?)).then_some(setup)
        }
        Drill::Play if may_be_close || may_be_gammon => {
            let race = solver.evaluate(&setup.with_dice(dice))?;
            is_play_problem(&race).then(|| race.setup())
        }
        Drill::Play => None,
        Drill::Gammon => {
            (may_be_gammon && is_gammon_problem(&solver.evaluate(&setup)?)).then_some(setup)
        }
    })
}

/// The best play, the best wrong ones, and the one that the user once `made`.
fn offered(race: &Evaluation, made: Option<&str>) -> Vec<Move> {
    let wrong = first_wrong(race).unwrap_or(1);
    let is_offered =
        |place: usize| place == 0 || (wrong..wrong + WRONG_PLAYS_OFFERED).contains(&place);
    let plays = race.plays.iter().enumerate();
    let plays = plays.filter(|(place, play)| is_offered(*place) || made == Some(&play.play));
    let mut plays: Vec<_> = plays.map(|(_, play)| &play.moves).collect();
    plays.sort_by(|a, b| b.steps().cmp(a.steps()));
    plays.into_iter().map(Move::from).collect()
}

/// A problem chosen by the seed, or the one with this ID.
pub fn deal(
    solver: &Solver,
    drill: Drill,
    seed: u32,
    id: Option<String>,
    made: Option<String>,
) -> Result<Problem> {
    let games = if matches!(drill, Drill::Lead) { SELF_PLAY_CONTACT } else { SELF_PLAY };
    let ids: Vec<&str> = games.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mut chosen: Option<Setup> = id.map(|id| id.parse()).transpose()?;
    let setup = loop {
        if let Some(setup) = chosen {
            break setup;
        }
        let dice = Dice::new(rng.u8(1..=6), rng.u8(1..=6))?;
        chosen = problem(solver, drill, ids[rng.usize(..ids.len())].parse()?, dice)?;
    };
    let plays = match drill {
        Drill::Play => offered(&solver.evaluate(&setup)?, made.as_deref()),
        _ => Vec::new(),
    };
    Ok(Problem { id: setup.xgid(), draft: setup.into(), plays })
}
