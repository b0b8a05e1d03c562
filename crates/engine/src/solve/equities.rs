//! Money equities without gammons.

use serde::Serialize;

use crate::game::{Game, Player};

/// The roller's money equities per unit of the cube, without gammons, if he rolls without
/// doubling first. Each is under its own best plays and later cube decisions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Equities {
    /// With no cube in play.
    pub cubeless: f64,
    /// When he owns the cube.
    pub owned: f64,
    /// When the cube is in the middle.
    pub centred: f64,
    /// When his opponent owns the cube.
    pub unavailable: f64,
}

impl Equities {
    #[doc(hidden)]
    pub const LOST: Self = Self::from_lanes([-1.0; 4]);
    #[doc(hidden)]
    pub const WON: Self = Self::from_lanes([1.0; 4]);

    pub(crate) const fn from_lanes([cubeless, owned, centred, unavailable]: [f64; 4]) -> Self {
        Self { cubeless, owned, centred, unavailable }
    }

    /// From the first four of some values.
    #[doc(hidden)]
    pub fn from_values(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values = values.into_iter();
        Self::from_lanes(std::array::from_fn(|_| values.next().expect("four money lanes")))
    }

    #[doc(hidden)]
    pub fn lanes(self) -> [f64; 4] {
        [self.cubeless, self.owned, self.centred, self.unavailable]
    }

    /// The one for a game's cube position, or the cubeless one if it has no cube in play.
    #[doc(hidden)]
    pub fn in_game(&self, game: Option<Game>) -> f64 {
        match game.filter(|game| !game.is_crawford()).map(|game| game.owner) {
            None => self.cubeless,
            Some(None) => self.centred,
            Some(Some(Player::Roller)) => self.owned,
            Some(Some(Player::Opponent)) => self.unavailable,
        }
    }

    /// The roller's cubeless winning chance.
    pub fn win(&self) -> f64 {
        (1.0 + self.cubeless) / 2.0
    }

    /// The roller's equity if he doubles and his opponent takes.
    pub fn double_take(&self) -> f64 {
        2.0 * self.unavailable
    }

    /// The roller's equity if he doubles and his opponent answers well.
    #[doc(hidden)]
    pub fn doubled(&self) -> f64 {
        self.double_take().min(1.0)
    }
}
