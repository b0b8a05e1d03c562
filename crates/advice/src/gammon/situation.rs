//! What the gammon prices are asked about: an ID or a score, and the model.

use std::ops::{Deref, DerefMut};

use pipple_engine::board::Setup;
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::game::{Game, GameOptions, Player};

use super::{MatchTable, Stakes};

/// The score and the cube. The default is a money game with the cube at 1.
///
/// It has the fields of [`GameOptions`], such as `away` and `cube`, in which I am the roller.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Situation {
    /// A GNUbg ID or an XGID that gives the score and the cube. The options override it.
    pub id: Option<Setup>,
    /// What is to be changed in the game of the ID, or in a money game.
    pub options: GameOptions,
    /// How nearly doubles come at the best moment, from 0 (a dead cube) to 1. The default is 0.7.
    pub efficiency: f64,
    /// The match equities.
    pub table: MatchTable,
}

impl Default for Situation {
    fn default() -> Self {
        Self {
            id: None,
            options: GameOptions::default(),
            efficiency: 0.7,
            table: MatchTable::default(),
        }
    }
}

impl Deref for Situation {
    type Target = GameOptions;

    fn deref(&self) -> &GameOptions {
        &self.options
    }
}

impl DerefMut for Situation {
    fn deref_mut(&mut self) -> &mut GameOptions {
        &mut self.options
    }
}

impl Situation {
    /// The same at a score and on a cube.
    pub(super) fn at(&self, away: [u32; 2], cube: u32) -> Self {
        let mut changed = self.clone();
        (changed.away, changed.cube) = (Some(away), Some(cube));
        changed
    }

    /// The checked situation of the player who acts: an ID's roller, or with `is_doubled`, the
    /// player whom he doubles.
    pub(crate) fn stakes(&self, is_doubled: bool) -> Result<Stakes<'_>> {
        let no_score =
            || invalid!("this position has no score or cube: give a whole GNUbg ID or an XGID");
        let given = self.id.map_or(Ok(Game::MONEY), |id| id.game.ok_or_else(no_score))?;
        self.stakes_from(given, is_doubled)
    }

    /// The same, with `given` in place of the ID's game.
    pub(super) fn stakes_from(&self, given: Game, is_doubled: bool) -> Result<Stakes<'_>> {
        let given = if is_doubled { given.swapped() } else { given };
        // A double shows that the Crawford game is over.
        let is_past = is_doubled && self.away.is_some_and(|away| away.contains(&1));
        let mut options = self.options;
        options.crawford = self.crawford.or(is_past.then_some(false));
        let game = given.with(&options)?;
        let check = if self.away.is_some() { Game::check_in } else { Game::check_from_id };
        check(&game, &self.table)?;
        let game = Game {
            owner: game.owner.filter(|_| game.cube == given.cube || self.owner.is_some()),
            jacoby: game.jacoby && game.cube == 1,
            // The model has no limit on the cube.
            max_cube: None,
            ..game
        };
        require!(
            (0.0..=1.0).contains(&self.efficiency),
            "the cube's efficiency is from 0 to 1, not {}",
            self.efficiency
        );
        require!(
            !is_doubled || !game.is_crawford(),
            "the cube cannot be turned in the Crawford game"
        );
        require!(
            !is_doubled || game.owner != Some(Player::Roller),
            "the doubler cannot double: his opponent owns the cube"
        );
        Ok(Stakes { game, table: &self.table, efficiency: self.efficiency })
    }
}
