//! The two players.

use std::ops::{Index, IndexMut};

use serde::Serialize;

/// One of the two players of a position. It indexes a pair that has the roller first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player on roll, or the one named first.
    Roller,
    /// His opponent.
    Opponent,
}

impl Player {
    /// The roller, then his opponent.
    pub const BOTH: [Self; 2] = [Self::Roller, Self::Opponent];

    /// The other player.
    pub fn other(self) -> Self {
        match self {
            Self::Roller => Self::Opponent,
            Self::Opponent => Self::Roller,
        }
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}
