//! The handbook's worksheet for the chance of a gammon.

use pipple_advice::Solver;
use pipple_engine::board::{Position, Setup};
use pipple_engine::error::Result;
use pipple_formulas::gammon_count::{GammonCount, chance_at, rolls};
use pipple_formulas::orders::IN_DOUBT;
use serde::Serialize;

use crate::play_league::{Doubt, PlayLeague};

/// A count within so many points of the truth is good enough at the board.
const NEAR: f64 = 5.0;

#[derive(Serialize)]
pub(super) struct GammonPage {
    count: &'static GammonCount,
    /// The winner's rolls, and what a pip is worth with them.
    rates: Vec<(String, f64)>,
    tails: String,
    /// Two figures far from 50, and the chance that each becomes.
    trimmed: [[f64; 2]; 2],
    /// The least and the greatest chance at which the gammon is in doubt.
    in_doubt: [f64; 2],
    /// The races in which a gammon was in doubt.
    races: usize,
    near: f64,
    /// The share of them in which the count is that near, if there are any.
    share_near: Option<f64>,
}

pub(super) fn page(league: &PlayLeague) -> GammonPage {
    let count = GammonCount::shipped();
    let is_near = |it: &&Doubt| {
        100.0 * (count.of(&it.loser, &it.winner, it.is_on_roll).chance - it.chance).abs() <= NEAR
    };
    let near: f64 = league.doubts.iter().filter(is_near).map(|it| it.weight).sum();
    let all: f64 = league.doubts.iter().map(|it| it.weight).sum();
    GammonPage {
        count,
        rates: count.cells(),
        tails: GammonCount::tail_words(),
        trimmed: [45.0, -45.0].map(|points| [50.0 + points, chance_at(points)]),
        in_doubt: [*IN_DOUBT.start(), *IN_DOUBT.end()],
        races: league.doubts.len(),
        near: NEAR,
        share_near: (all > 0.0).then(|| near / all),
    }
}

/// The count for a roller who may be gammoned.
#[derive(Serialize)]
pub(super) struct WorkedGammon {
    /// How many there are of each of the count's parts.
    amounts: Vec<f64>,
    counts: [f64; 2],
    rolls: usize,
    rate: f64,
    chance: f64,
    true_chance: f64,
}

impl WorkedGammon {
    pub(super) fn new([loser, winner]: [Position; 2], solver: &Solver) -> Result<Self> {
        let count = GammonCount::shipped();
        let worked = count.of(&loser, &winner, true);
        let solved = solver.evaluate(&Setup::from(loser).against(winner)?)?;
        Ok(Self {
            amounts: count.parts.iter().map(|part| part.count(&loser, &winner)).collect(),
            counts: worked.counts,
            rolls: rolls(&winner),
            rate: count.slope(&winner),
            chance: worked.chance,
            true_chance: solved.chances.expect("there are two sides").lose_gammon(),
        })
    }
}
