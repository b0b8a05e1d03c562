//! A game as a file records it, in terms that every format shares. Nothing here is checked yet.

use std::ops::{Index, IndexMut};

use pipple_engine::board::{Dice, Position};
use pipple_engine::error::{Error, Result};
use pipple_engine::require;

/// No real game comes near this many plays and cube actions.
pub const LONGEST_GAME: usize = 2000;

/// A player, by his column in a text file. White in an SGF file is on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    Left,
    Right,
}

impl Seat {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// What a file says was done with a roll.
#[derive(Clone, Debug)]
pub enum Written {
    /// Each from one of the player's own points to another, with 25 the bar and 0 off.
    Moves(Vec<(usize, usize)>),
    /// Only the two sides afterwards, in an unknown order.
    Board([Position; 2]),
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Action {
    Roll(Dice, Written),
    /// A double, or in answer to one a beaver or a raccoon, with the new value if it is written.
    Double(Option<u32>),
    Take,
    Pass,
    /// A turn of which nothing was recorded.
    Gap,
    /// The men are set up by hand: the left player's, then the right player's.
    SetMen([Position; 2]),
    SetCube(u32),
    SetOwner(Option<Seat>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub line: usize,
    /// The number of its row in a text file.
    pub row: u32,
    pub seat: Seat,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// 0 for money.
    pub length: u32,
    pub crawford: bool,
    pub jacoby: bool,
    pub beavers: bool,
    pub cube_limit: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { length: 0, crawford: true, jacoby: false, beavers: false, cube_limit: u32::MAX }
    }
}

/// What is wrong with a game or worth a note, and where.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub line: usize,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub number: u32,
    pub line: usize,
    pub rules: Rules,
    pub names: [String; 2],
    /// The points won before this game.
    pub score: [u32; 2],
    pub is_crawford: bool,
    pub entries: Vec<Entry>,
    /// The first thing that could not be read.
    pub flaw: Option<Flaw>,
}

impl Record {
    pub fn spoil(&mut self, line: usize, reason: impl ToString) {
        self.flaw.get_or_insert_with(|| Flaw { line, reason: reason.to_string() });
        self.entries = Vec::new();
    }

    pub fn push(&mut self, entry: Entry) {
        if self.entries.len() == LONGEST_GAME {
            self.spoil(entry.line, format!("it is longer than the limit of {LONGEST_GAME} moves"));
        } else if self.flaw.is_none() {
            self.entries.push(entry);
        }
    }
}

/// The most games read from one file.
const MOST_GAMES: usize = 20_000;

/// Adds a game to those of a file.
pub fn begin(records: &mut Vec<Record>, record: Record) -> Result<()> {
    if records.len() == MOST_GAMES {
        return Err(Error::TooLarge(format!("it has more than the limit of {MOST_GAMES} games")));
    }
    records.push(record);
    Ok(())
}

/// Refuses any game but standard backgammon.
pub fn check_variation(name: &str) -> Result<()> {
    let plain = ["", "backgammon", "standard", "standard backgammon"];
    require!(
        plain.contains(&name.trim().to_lowercase().as_str()),
        "the game is {}, and only standard backgammon can be read. Export a standard match as \
         a .mat file",
        pipple_engine::text::excerpt(name)
    );
    Ok(())
}
