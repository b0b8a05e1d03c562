//! Finds the card's doubling points and take points with the engine.

use itertools::Itertools;
use pipple_advice::{Decision, Precision, Solver, typical_board};
use pipple_engine::board::{Position, Setup};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::game::{Game, GameOptions, Player};
use pipple_formulas::rules::{POINTS_PIPS, SHIPPED_POINTS, ScoreCell, TurningPoints};
use pipple_lab::domain::Store;
use serde::Serialize;

const POINTS: Store<2> = Store { name: "points", shipped: SHIPPED_POINTS };
/// The opponent's pips, over which the roller's chance runs from a few percent to nearly 100.
const OPPONENTS: std::ops::Range<u32> = POINTS_PIPS - 20..POINTS_PIPS + 40;
/// A smaller gain is the estimate's noise.
const NO_GAIN: f64 = 1e-4;

/// The winning chance, in whole percent, from which `gain` is positive in one game.
fn crossing(
    races: &[Setup],
    game: Game,
    solver: &Solver,
    gain: fn(&Decision) -> f64,
) -> Result<f64> {
    let at = |index: usize| -> Result<(f64, f64)> {
        let race = solver.evaluate(&races[index].with_game(game))?;
        let (win, decision) = race.win.zip(race.decision).expect("a race has both");
        Ok((100.0 * win, gain(&decision) - NO_GAIN))
    };
    let (mut low, mut high) = (0, races.len() - 1);
    let (mut below, mut above) = (at(low)?, at(high)?);
    if below.1 > 0.0 || above.1 <= 0.0 {
        return Ok(if below.1 > 0.0 { 0.0 } else { 100.0 });
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        match at(middle)? {
            found if found.1 > 0.0 => (high, above) = (middle, found),
            found => (low, below) = (middle, found),
        }
    }
    Ok((below.0 + (above.0 - below.0) * below.1 / (below.1 - above.1)).round())
}

pub(super) fn game_of(cell: &ScoreCell) -> Result<Game> {
    let mut options = GameOptions::default();
    (options.away, options.cube) = (Some(cell.away), Some(cell.cube));
    options.crawford = cell.away.contains(&1).then_some(false);
    Game::MONEY.with(&options)
}

fn solve(cells: &[ScoreCell], context: &Context) -> Result<Vec<[f64; 2]>> {
    let solver = Solver::new(&context.silent()).with_precision(Precision::Quick);
    let roller: Position = typical_board(POINTS_PIPS)?;
    let race = |pips| Setup::from(roller).against(typical_board(pips)?);
    let races: Vec<Setup> = OPPONENTS.map(race).try_collect()?;
    context.stage("Finding the doubling points", cells.len() as u64);
    let found = context.side_by_side(cells, |cell| {
        let game = game_of(cell)?;
        let gains: [fn(&Decision) -> f64; 2] = [
            |it| it.double_take.expect("he can double") - it.no_double,
            |it| it.double_take.expect("he can double") - 1.0,
        ];
        let [double, take] = gains.map(|gain| crossing(&races, game, &solver, gain));
        context.advance(1);
        Ok([if game.is_free_for(Player::Roller) { 0.0 } else { double? }, take?])
    });
    found.into_iter().collect()
}

/// Every cell of the card's two tables.
pub(crate) fn score_table(context: &Context) -> Result<Vec<(ScoreCell, TurningPoints)>> {
    let cells = ScoreCell::all().collect_vec();
    let rows = POINTS.values(&cells, ScoreCell::key, context, |missing| solve(missing, context))?;
    Ok(cells.into_iter().zip(rows.into_iter().map(TurningPoints::from_percent)).collect())
}

/// One cube's cells as they are printed: by the roller's points, and then his opponent's.
#[derive(Serialize)]
pub(crate) struct ScoreTable {
    pub cube: u32,
    pub title: String,
    pub columns: Vec<u32>,
    /// Each cell is the doubling point and the take point, in percent.
    pub rows: Vec<(u32, Vec<[u32; 2]>)>,
}

impl ScoreTable {
    pub(crate) fn of(cells: &[(ScoreCell, TurningPoints)], cube: u32) -> Self {
        let cells = cells.iter().filter(|(cell, _)| cell.cube == cube);
        let whole = |(_, points): &(_, TurningPoints)| points.in_percent();
        let rows = cells.clone().chunk_by(|(cell, _)| cell.away[0]);
        Self {
            cube,
            title: if cube == 1 {
                "First double".into()
            } else {
                format!("Redouble to {}", 2 * cube)
            },
            columns: cells.map(|(cell, _)| cell.away[1]).unique().collect(),
            rows: rows.into_iter().map(|(away, row)| (away, row.map(whole).collect())).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use pipple_engine::game::MatchTable;

    use super::*;

    #[test]
    fn shipped_points_are_the_engines_and_agree_with_the_match_equities() {
        let shipped = score_table(&Context::default()).unwrap();
        let sample = shipped.iter().step_by(89).collect_vec();
        let fresh = solve(&sample.iter().map(|entry| entry.0).collect_vec(), &Context::default());
        for (entry, fresh) in sample.iter().zip(fresh.unwrap()) {
            assert_eq!(entry.1, TurningPoints::from_percent(fresh), "run scripts/ship_values.sh");
        }
        // A taker who is 2-away has no use for the cube, so his take point is plain risk and gain.
        for (cell, points) in shipped.iter().filter(|(cell, _)| cell.cube == 1 && cell.away[1] == 2)
        {
            let game: Game = format!("{}-away 2-away", cell.away[0]).parse().unwrap();
            let [lose, pass, win] =
                [-2, 1, 2].map(|n| game.worth(&MatchTable::default(), Player::Roller, n));
            assert!((points.take_up_to - (pass - lose) / (win - lose)).abs() < 0.007, "{game}");
        }
    }
}
