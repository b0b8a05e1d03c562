//! The doubling point, the redoubling point and the last take for each pip count.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use pipple_engine::board::{MOST_PIPS, Setup, typical_board};
use pipple_engine::error::{Result, require};
use pipple_engine::game::{Game, Player};
use serde::Serialize;

use crate::race::figures::Wanted;
use crate::{Decision, Solver};

/// Each row's search starts from the row before, so a thread takes this many in a run.
const ROWS_A_RUN: usize = 8;

/// A published rule's three points, as the opponent's pips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Points {
    /// The fewest against which it doubles.
    pub double: u32,
    /// The fewest against which it redoubles.
    pub redouble: u32,
    /// The most with which it takes.
    pub last_take: u32,
}

/// One pip count of the roller's. Each point is the opponent's pips, and is `None` if the game has
/// no such decision or no count up to 167 reaches it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct TakeRow {
    /// The roller's pips.
    pub pips: u32,
    /// The fewest against which he doubles a centred cube.
    pub double: Option<u32>,
    /// The fewest against which he redoubles.
    pub redouble: Option<u32>,
    /// The most with which his opponent takes, in the table's game.
    pub last_take: Option<u32>,
    /// The most with which he takes the redouble. At a score it may differ.
    pub last_redouble_take: Option<u32>,
    /// Trice's rule of 62, for money.
    pub trice: Option<Points>,
    /// Nack 57, for money and from 57 pips.
    pub nack: Option<Points>,
}

/// What [`takes`] finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TakeTable {
    /// The game, in words.
    pub game: String,
    /// The match equity table, at a score.
    pub met: Option<String>,
    /// A row for each pip count.
    pub rows: Vec<TakeRow>,
}

impl Points {
    /// Both rules double within 3 pips of the last take, and redouble within 2.
    fn before(last_take: u32) -> Self {
        Self { double: last_take - 3, redouble: last_take - 2, last_take }
    }

    fn trice(pips: u32) -> Option<Self> {
        let deficit = if pips < 62 { pips.checked_sub(5)? / 7 } else { pips.div_ceil(10) + 1 };
        Some(Self::before(pips + deficit))
    }

    fn nack(pips: u32) -> Option<Self> {
        (pips >= 57).then(|| Self::before(pips + f64::from(2 * (pips - 33)).sqrt().round() as u32))
    }
}

/// What the roller's double gains over rolling, and what the pass gains over the take. Past the
/// first pass he counts as doubling, even if he is too good.
const GAINS: [fn(&Decision) -> f64; 2] =
    [|it| (it.double_loss(false) - it.double_loss(true)).max(passing(it)), passing];

fn passing(decision: &Decision) -> f64 {
    decision.take_loss(true) - decision.take_loss(false)
}

/// An estimate, unless that is too close to call and the solver would solve the race exactly.
fn decide(solver: &Solver, setup: &Setup) -> Result<Decision> {
    let question = solver.question(setup, &[], Wanted::CubeAndPlays)?.into_iter().collect_vec();
    let is_close = |quick: &Decision| GAINS.iter().any(|gain| gain(quick).abs() < quick.margin);
    Ok(solver.quick_unless(&question, is_close)?[0].decision.expect("it was asked for"))
}

/// The least count at which a test holds, given that it holds for all above. It is 168 if there
/// is none. A guess that is right or one short takes two tests.
fn least(guess: u32, mut holds: impl FnMut(u32) -> Result<bool>) -> Result<u32> {
    let (mut below, mut above) = (0, MOST_PIPS + 1);
    let (mut next, mut step) = (guess, 1);
    while above - below > 1 {
        let tried = next.clamp(below + 1, above - 1);
        *if holds(tried)? { &mut above } else { &mut below } = tried;
        next = match (below, above) {
            (0, _) => above.saturating_sub(step),
            _ if above > MOST_PIPS => below + step,
            _ => below.midpoint(above),
        };
        step *= 2;
    }
    Ok(above)
}

/// `guesses` has each game's first double and first pass, and is left with this row's.
fn row(
    solver: &Solver,
    games: [Option<Game>; 2],
    pips: u32,
    guesses: &mut [[u32; 2]; 2],
) -> Result<TakeRow> {
    let roller = Setup::from(typical_board(pips)?);
    let is_money =
        games.iter().flatten().all(|game| game.score.is_none() && game.max_cube.is_none());
    let mut points = [[None; 2]; 2];
    for (index, game) in games.into_iter().enumerate() {
        let Some(game) = game else { continue };
        let mut known = HashMap::new();
        let mut first = |test: usize| -> Result<u32> {
            let found = least(guesses[index][test] + 1, |his| {
                let setup = roller.with_game(game).against(typical_board(his)?)?;
                let decision = match known.get(&his) {
                    Some(&decision) => decision,
                    None => decide(solver, &setup)?,
                };
                known.insert(his, decision);
                Ok(GAINS[test](&decision) > 0.0)
            })?;
            guesses[index][test] = found;
            Ok(found)
        };
        // With nothing more to lose, he doubles at once.
        let is_free = game.is_free_for(Player::Roller);
        let double = Some(if is_free { 1 } else { first(0)? }).filter(|&his| his <= MOST_PIPS);
        let last_take = match games[0] {
            Some(_) if index == 1 && is_money => points[0][1],
            _ => Some(first(1)? - 1).filter(|his| (1..MOST_PIPS).contains(his)),
        };
        points[index] = [double, last_take];
    }
    let [[double, last_take], [redouble, last_redouble_take]] = points;
    Ok(TakeRow {
        pips,
        double,
        redouble,
        last_take: if games[0].is_some() { last_take } else { last_redouble_take },
        last_redouble_take,
        trice: Points::trice(pips).filter(|_| is_money),
        nack: Points::nack(pips).filter(|_| is_money),
    })
}

/// The cube's turning points in races between [typical boards](crate::typical_board).
///
/// # Errors
/// A count is not from 1 to 167, the roller cannot double in that game, or its score is beyond the
/// match equity table.
pub fn takes(solver: &Solver, game: Game, pips: RangeInclusive<u32>) -> Result<TakeTable> {
    let games = super::games(solver, game)?;
    require!(
        1 <= *pips.start() && pips.start() <= pips.end() && *pips.end() <= MOST_PIPS,
        "the pip counts go up from 1 to at most {MOST_PIPS}, as in 20-120, not {}-{}",
        pips.start(),
        pips.end()
    );
    let (counts, context) = (pips.collect_vec(), solver.job());
    context.stage("Finding the doubling points", counts.len() as u64);
    let runs = context.side_by_side(&counts.chunks(ROWS_A_RUN).collect_vec(), |run| {
        let pass = run[0] + run[0] / 9;
        let mut guesses = [4, 3].map(|before| [pass.saturating_sub(before), pass]);
        let rows = run.iter().map(|&pips| row(solver, games, pips, &mut guesses));
        rows.inspect(|_| context.advance(1)).collect::<Result<Vec<_>>>()
    });
    let rows = runs.into_iter().flatten_ok().try_collect()?;
    Ok(TakeTable { game: game.to_string(), met: super::met(solver, game), rows })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_any_point_from_any_guess() {
        for (point, guess) in itertools::iproduct!(1..=MOST_PIPS + 1, [0, 1, 80, 200]) {
            assert_eq!(least(guess, |count| Ok(count >= point)).unwrap(), point);
        }
    }
}
