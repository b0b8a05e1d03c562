//! A game as a file records it, in terms that every format shares. Nothing here is checked yet.

use chrono::{Datelike, NaiveDate};
use pipple_engine::board::{Dice, Position, Table};
use pipple_engine::error::{Error, Result, require};
use pipple_engine::game::{Game, Score};
use pipple_engine::text::grouped;

use super::MOST_TURNS;
use crate::XgAnalysis;

/// No real game comes near this many plays and cube actions.
pub(crate) const LONGEST_GAME: usize = 2000;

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

    /// The men as he sees them, from the left player's view, and the other way round.
    pub(super) fn view(self, table: Table) -> Table {
        if self == Self::Left { table } else { table.turned() }
    }
}

pipple_engine::indexes_arrays!(Seat, 2);

/// What a file says was done with a roll.
#[derive(Clone, Debug)]
pub(crate) enum Written {
    /// Each from one of the player's own points to another, with 25 the bar and 0 off.
    Moves(Vec<(usize, usize)>),
    /// Only the two sides afterwards, in an unknown order.
    Board([Position; 2]),
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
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
    /// It is of the turn that follows.
    Analysis(XgAnalysis),
}

impl Action {
    /// Whether it is something that a player does in the game.
    pub(crate) fn is_play(&self) -> bool {
        matches!(self, Self::Roll(..) | Self::Double(_) | Self::Take | Self::Pass)
    }
}

/// Who won a game and how many points, as far as the file makes either clear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Win {
    pub seat: Option<Seat>,
    pub points: Option<u32>,
    pub line: usize,
}

/// How a game ended, where the file says that it was neither played out nor resigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stoppage {
    Time,
    Settlement,
    /// The whole match was given up or forfeited.
    Forfeit,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub line: usize,
    /// The number of its row in a text file.
    pub row: u32,
    pub seat: Seat,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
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
pub(crate) struct Flaw {
    pub line: usize,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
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
    /// What had to be assumed in reading it.
    pub note: Option<Flaw>,
    pub win: Option<Win>,
    pub stoppage: Option<Stoppage>,
    /// Whether the file would have said so, had a clock run out.
    pub tells_time: bool,
    pub date: Option<NaiveDate>,
    /// What `line` counts, in a file that has no lines.
    pub unit: Option<&'static str>,
    /// How many cells a text file would have had by now.
    pub cells: u32,
    /// The entries of the file's earlier games.
    pub earlier: usize,
}

impl Record {
    pub(crate) fn spoil(&mut self, line: usize, reason: impl ToString) {
        self.flaw.get_or_insert_with(|| Flaw { line, reason: reason.to_string() });
        self.entries = Vec::new();
    }

    /// The rules and the score, with the cube in the middle.
    pub(crate) fn game(&self) -> Result<Game> {
        let (rules, is_money) = (self.rules, self.rules.length == 0);
        require!(rules.length < 1 << 15, "a match is at most 32,767 points long");
        let is_double = |entry: &Entry| matches!(entry.action, Action::Double(_));
        // A double shows that the Crawford game is past, or that the rule is not in use.
        let is_crawford = self.is_crawford && !self.entries.iter().any(is_double);
        let has_beaver = self.entries.windows(2).any(|pair| pair.iter().all(is_double));
        let game = Game {
            score: Score::from_points(rules.length, self.score, is_crawford)?,
            jacoby: is_money && rules.jacoby,
            beavers: is_money && (rules.beavers || has_beaver),
            max_cube: Some(rules.cube_limit).filter(|&most| most < 1024 && most.is_power_of_two()),
            ..Game::MONEY
        };
        game.check().map(|()| game)
    }

    /// The next game's score says most surely how this one ended.
    pub(crate) fn learn_from(&mut self, next: &Self) {
        let follows = (&next.names, next.rules.length, next.number.checked_sub(1))
            == (&self.names, self.rules.length, Some(self.number));
        let gains =
            [Seat::Left, Seat::Right].map(|seat| next.score[seat].checked_sub(self.score[seat]));
        let (seat, points) = match gains {
            [Some(points @ 1..), Some(0)] if follows => (Seat::Left, points),
            [Some(0), Some(points @ 1..)] if follows => (Seat::Right, points),
            _ => return,
        };
        self.win = self.win.map(|win| Win { seat: Some(seat), points: Some(points), ..win });
    }

    /// Adds an action in the row that a text file would give it.
    pub(crate) fn add(&mut self, line: usize, seat: Seat, action: Action) {
        if action.is_play() {
            self.cells += 1 + u32::from(self.cells % 2 != seat as u32);
        }
        self.push(Entry { line, row: self.cells.div_ceil(2).max(1), seat, action });
    }

    pub(crate) fn push(&mut self, entry: Entry) {
        if self.entries.len() == LONGEST_GAME {
            self.spoil(entry.line, format!("it is longer than the limit of {LONGEST_GAME} moves"));
        } else if self.flaw.is_none() {
            self.entries.push(entry);
        }
    }
}

/// The most games read from one file.
pub(crate) const MOST_GAMES: usize = 20_000;

/// Adds a game to those of a file.
pub(crate) fn begin(records: &mut Vec<Record>, mut record: Record) -> Result<()> {
    if let Some(last) = records.last_mut() {
        last.entries.shrink_to_fit();
        record.earlier = last.earlier + last.entries.len();
    }
    if record.earlier > MOST_TURNS {
        return Err(Error::TooLarge(format!(
            "it has more than the limit of {} moves",
            grouped(MOST_TURNS)
        )));
    }
    if records.len() == MOST_GAMES {
        return Err(Error::TooLarge(format!("it has more than the limit of {MOST_GAMES} games")));
    }
    records.push(record);
    Ok(())
}

/// A date as match files write it. Those with the day or the month first could be read two ways.
pub(crate) fn date(text: &str) -> Option<NaiveDate> {
    let forms = ["%Y.%m.%d", "%Y-%m-%d", "%Y/%m/%d", "%B %d, %Y"];
    let read = forms.iter().find_map(|form| NaiveDate::parse_and_remainder(text.trim(), form).ok());
    read.map(|(date, _)| date).filter(|date| (1900..3000).contains(&date.year()))
}

/// Refuses any game but standard backgammon.
pub(crate) fn check_variation(name: &str) -> Result<()> {
    let plain = ["", "backgammon", "standard", "standard backgammon"];
    require!(
        plain.contains(&name.trim().to_lowercase().as_str()),
        "the game is {}, and only standard backgammon can be read. Export a standard match as \
         a .mat file",
        pipple_engine::text::excerpt(name)
    );
    Ok(())
}
