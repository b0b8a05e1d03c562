//! The two players.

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

/// Lets an array with a cell for each variant of an enum be indexed by that enum.
#[macro_export]
macro_rules! indexes_arrays {
    ($kind:ty, $variants:literal) => {
        impl<T> std::ops::Index<$kind> for [T; $variants] {
            type Output = T;

            fn index(&self, which: $kind) -> &T {
                &self[which as usize]
            }
        }

        impl<T> std::ops::IndexMut<$kind> for [T; $variants] {
            fn index_mut(&mut self, which: $kind) -> &mut T {
                &mut self[which as usize]
            }
        }
    };
}

indexes_arrays!(Player, 2);
