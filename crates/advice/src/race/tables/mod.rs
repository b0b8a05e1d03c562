//! Reference tables for the cube in races, for money or at any score.

mod page;
mod rolls;
mod takes;

use pipple_engine::error::{Result, require};
use pipple_engine::game::{Game, Player};
pub use rolls::{RollsRow, RollsTable, rolls};
pub use takes::{Points, TakeRow, TakeTable, takes};

use crate::Solver;

/// The games of a table's double and of its redouble, where the roller has one to make. With a
/// centred cube, the redouble is of that cube once he has taken it.
fn games(solver: &Solver, game: Game) -> Result<[Option<Game>; 2]> {
    game.check_in(solver.table())?;
    require!(
        game.can_double(Player::Roller),
        "the roller has no cube decision, so there is no table: {}",
        super::verdict::why_no_double(&game)
    );
    let owned = if game.owner.is_some() { game } else { game.taken_by(Player::Roller) };
    // After the Crawford game, the leader has no double for the trailer to have taken.
    let can_own = game.owner.is_some() || game.can_double(Player::Opponent);
    Ok([
        game.owner.is_none().then_some(game),
        (can_own && owned.can_double(Player::Roller)).then_some(owned),
    ])
}

/// The match equity table's name, at a score.
fn met(solver: &Solver, game: Game) -> Option<String> {
    game.away().map(|_| solver.table().name().into())
}
