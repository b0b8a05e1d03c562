//! A play as the board draws it.

use pipple_engine::board::{Play, Setup, legal_plays};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::{Men, men};

#[derive(Serialize, TS)]
pub struct Move {
    play: String,
    /// From where to where, die by die.
    steps: Vec<(usize, usize)>,
    /// White's men.
    after: Men,
}

impl From<&Play> for Move {
    fn from(play: &Play) -> Self {
        Self { play: play.to_string(), steps: play.steps().to_vec(), after: men(play.after()) }
    }
}

impl Move {
    /// The legal play that is written like this.
    pub fn named(setup: &Setup, name: &str) -> Option<Self> {
        let plays = legal_plays(setup.roller(), setup.dice()?);
        plays.iter().find(|play| play.to_string() == name).map(Self::from)
    }
}
