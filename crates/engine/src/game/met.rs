//! A match equity table.

use std::path::Path;
use std::sync::OnceLock;

use pipple_data::{KAZAROSS, SNOWIE};

use super::{Player, met_file};
use crate::error::{Result, invalid, require};
use crate::text::{Expected, excerpt, read_file};

const LARGEST_MEGABYTES: u64 = 1;
const LONGEST_MATCH: usize = 99;

/// The chance of winning a match from each score. The default is Kazaross XG2.
///
/// In a table that favours one player, the player named first is its player 0.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchTable {
    name: String,
    /// Player 0's chance, by the points that he and his opponent need, less one.
    before: Vec<Vec<f64>>,
    /// Each player's chance as the trailer after the Crawford game, by the points he needs, less one.
    after: [Vec<f64>; 2],
}

/// Reading a table takes as long as estimating a short race, so each is read only once.
fn built_in(read: &OnceLock<MatchTable>, text: &str) -> MatchTable {
    read.get_or_init(|| met_file::parse(text).expect("the built-in table is valid")).clone()
}

impl Default for MatchTable {
    fn default() -> Self {
        static READ: OnceLock<MatchTable> = OnceLock::new();
        built_in(&READ, KAZAROSS)
    }
}

impl MatchTable {
    pub(super) fn new(name: &str, before: Vec<Vec<f64>>, after: [Vec<f64>; 2]) -> Result<Self> {
        let length = before.len();
        require!(
            (1..=LONGEST_MATCH).contains(&length),
            "a table has 1 to {LONGEST_MATCH} rows, and this one has {length}"
        );
        for (row, away) in before.iter().zip(1..) {
            require!(
                row.len() == length,
                "row {away} has {} entries in a table of {length} rows",
                row.len()
            );
        }
        for row in &after {
            require!(
                row.len() + 1 >= length,
                "the post-Crawford row has {} entries, and needs {}",
                row.len(),
                length - 1
            );
        }
        for chance in before.iter().chain(&after).flatten() {
            require!(
                (0.0..=1.0).contains(chance),
                "a table's entries are chances from 0 to 1, not {chance}"
            );
        }
        Ok(Self { name: excerpt(name.trim()), before, after })
    }

    /// Snowie's table.
    pub fn snowie() -> Self {
        static READ: OnceLock<MatchTable> = OnceLock::new();
        built_in(&READ, SNOWIE)
    }

    /// The built-in `kazaross` or `snowie`, or else a file: GNU Backgammon's XML, or eXtreme
    /// Gammon's `.met`.
    ///
    /// # Errors
    /// The file cannot be read, is malformed, or gives its table only by parameters.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        match path.to_string_lossy().to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "kazaross" | "kazarossxg2" | "xg2" => Ok(Self::default()),
            "snowie" => Ok(Self::snowie()),
            _ if !path.exists() && path != "-" => Err(invalid!(
                "`{}` is no file and no built-in table; those are kazaross and snowie",
                path.display()
            )),
            _ => met_file::parse(&read_file(path, LARGEST_MEGABYTES, Expected::Settings)?)
                .map_err(|error| error.at(path.display())),
        }
    }

    /// The name that the table gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The most points that a player can need.
    pub fn length(&self) -> u32 {
        self.before.len() as u32
    }

    /// Refuses a number of points to go that is beyond the table.
    pub fn check_away(&self, away: u32) -> Result<()> {
        require!(away > 0, "a player who needs 0 points has won the match");
        require!(
            away <= self.length(),
            "{away}-away is beyond the table: {} ends at {}-away",
            self.name,
            self.length()
        );
        Ok(())
    }

    /// The table as a file for GNU Backgammon, whose player 0 is the opponent of our IDs.
    #[doc(hidden)]
    pub fn gnubg_file(&self, name: &str) -> String {
        let length = self.length();
        let row = |chance: &dyn Fn(u32) -> f64| {
            let entries: String =
                (1..=length).map(|away| format!("<me>{:.9}</me>", chance(away))).collect();
            format!("<row>{entries}</row>\n")
        };
        let before: String = (1..=length)
            .map(|his| row(&|mine| self.chance(Player::Opponent, [mine, his], false)))
            .collect();
        // Nobody needs the whole length after the Crawford game, so a table may lack that entry.
        let after = |player: Player, number: u8| {
            let entries = row(&|away| *self.after[player].get(away as usize - 1).unwrap_or(&0.0));
            format!(
                "<post-crawford-table player=\"{number}\" type=\"explicit\">\n{entries}</post-crawford-table>\n"
            )
        };
        format!(
            "<?xml version=\"1.0\"?>\n<met>\n\
             <info><name>{name}</name><description>{name}</description><length>{length}</length></info>\n\
             <pre-crawford-table type=\"explicit\">\n{before}</pre-crawford-table>\n{}{}</met>\n",
            after(Player::Opponent, 0),
            after(Player::Roller, 1)
        )
    }

    /// A player's chance once a game has ended with these points still needed.
    pub(crate) fn chance(&self, player: Player, away: [u32; 2], is_after_crawford: bool) -> f64 {
        let (chance, whose) = match away.map(|points| points as usize) {
            [0, _] => (1.0, 0),
            [_, 0] => (1.0, 1),
            [trailer, 1] if is_after_crawford => (self.after[0][trailer - 1], 0),
            [1, trailer] if is_after_crawford => (self.after[1][trailer - 1], 1),
            [mine, his] => (self.before[mine - 1][his - 1], 0),
        };
        if Player::BOTH[whose] == player { chance } else { 1.0 - chance }
    }
}
