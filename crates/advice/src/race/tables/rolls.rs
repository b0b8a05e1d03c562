//! Races in which no roll can miss.

use itertools::{Itertools, iproduct};
use pipple_engine::board::{MEN, Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::game::Game;
use serde::Serialize;

use crate::{Action, Decision, Evaluation, Solver};

/// Fifteen men take this many rolls.
pub(super) const MOST_ROLLS: u32 = 8;

/// One race of rolls against rolls. Its figures are exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RollsRow {
    /// The rolls that the roller needs without a double.
    pub rolls: u32,
    /// Those that his opponent needs.
    pub opponent_rolls: u32,
    /// The roller's cubeless winning chance.
    pub win: f64,
    /// The right action in the table's game.
    pub action: Action,
    /// The right action if he owns the cube, where he can.
    pub redouble_action: Option<Action>,
    /// His normalised equity in the table's game if he does not double.
    pub no_double: f64,
    /// The same if he doubles and his opponent takes.
    pub double_take: Option<f64>,
}

/// What [`rolls`] finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RollsTable {
    /// The game, in words.
    pub game: String,
    /// The match equity table, at a score.
    pub met: Option<String>,
    /// Whether the cube is in the middle.
    pub is_centred: bool,
    /// By the roller's rolls, then his opponent's.
    pub rows: Vec<RollsRow>,
}

/// The cube in each race of 1 to 8 rolls a side, with two men on the ace point for each roll.
///
/// # Errors
/// The roller cannot double in that game, or its score is beyond the match equity table.
pub fn rolls(solver: &Solver, game: Game) -> Result<RollsTable> {
    let [_, owned] = super::games(solver, game)?;
    let side = |rolls: u32| Position::new([(1, (2 * rolls as usize).min(MEN.into()))]);
    let pairs = iproduct!(1..=MOST_ROLLS, 1..=MOST_ROLLS).collect_vec();
    let answers = |game: Game| {
        let setup = |&(mine, his): &(u32, u32)| {
            Setup::from(side(mine)?).with_game(game).against(side(his)?)
        };
        solver.evaluate_all(&pairs.iter().map(setup).collect::<Result<Vec<_>>>()?)
    };
    let (races, redoubles) = (answers(game)?, owned.map(answers).transpose()?);
    let decision = |race: &Evaluation| race.decision.expect("there are two sides");
    let row = |(index, &(rolls, opponent_rolls)): (usize, &(u32, u32))| {
        let Decision { action, no_double, double_take, .. } = decision(&races[index]);
        RollsRow {
            rolls,
            opponent_rolls,
            win: races[index].win.expect("there are two sides"),
            action,
            redouble_action: redoubles.as_ref().map(|races| decision(&races[index]).action),
            no_double,
            double_take,
        }
    };
    Ok(RollsTable {
        game: game.to_string(),
        met: super::met(solver, game),
        is_centred: game.owner.is_none(),
        rows: pairs.iter().enumerate().map(row).collect(),
    })
}
