//! Match files: reads them by their content, and follows each game.

mod bgf;
#[cfg(test)]
mod binary_tests;
mod cells;
mod folder;
#[allow(missing_docs)]
mod record;
mod repeats;
#[allow(missing_docs)]
mod replay;
mod sgf;
#[cfg(test)]
mod tests;
mod text;
mod xg;

use std::sync::Arc;
use std::{fmt, io};

use chrono::NaiveDate;
use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Remedy, Result, invalid};
use pipple_engine::text::{Expected, counted, decode, excerpt, grouped};
pub(crate) use record::Record;
pub use record::{Seat, Stoppage};
pub use replay::{Answer, Place, Resignation, Turn};
use serde::Serialize;

use crate::XgAnalysis;

/// The largest match file read.
pub const LARGEST_MEGABYTES: u64 = 50;
/// The most turns kept from all files together, which is some 8,000 matches.
const MOST_TURNS: usize = 2_000_000;

/// Something to know about a file or one of its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Notice {
    pub file: String,
    pub game: Option<u32>,
    pub line: Option<usize>,
    pub reason: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.game.iter().try_for_each(|game| write!(f, ", game {game}"))?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        write!(f, ": {}", self.reason)
    }
}

/// A game that was followed from its first turn to its last.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct PlayedGame {
    pub file: Arc<str>,
    pub number: u32,
    pub names: [Arc<str>; 2],
    pub date: Option<NaiveDate>,
    pub turns: Vec<Turn>,
    pub resignation: Option<Resignation>,
    pub stoppage: Option<Stoppage>,
    /// What its places count, in a file that has no lines.
    unit: Option<&'static str>,
}

impl PlayedGame {
    /// Something to know about one of its lines.
    pub fn notice(&self, line: usize, reason: String) -> Notice {
        let reason =
            self.unit.map_or_else(|| reason.clone(), |unit| format!("{unit} {line}: {reason}"));
        let line = self.unit.is_none().then_some(line);
        Notice { file: self.file.to_string(), game: Some(self.number), line, reason }
    }

    /// What it has besides its turns, by which one of two records is chosen.
    fn extras(&self) -> [bool; 4] {
        let has_analysis = self.turns.iter().any(|turn| turn.analysis.is_some());
        [self.stoppage.is_some(), self.resignation.is_some(), has_analysis, self.date.is_some()]
    }
}

/// The games of any number of match files, as text, `.sgf`, `.xg` or `.bgf`.
///
/// A file or a game that cannot be followed is left out with its reason, and costs no other.
#[derive(Clone, Debug, Default)]
pub struct Matches {
    #[doc(hidden)]
    pub games: Vec<PlayedGame>,
    /// The files that gave a game.
    pub files: usize,
    #[doc(hidden)]
    pub left_out: Vec<Notice>,
    #[doc(hidden)]
    pub notes: Vec<Notice>,
    /// The files that were read from disk.
    pub paths: Vec<std::path::PathBuf>,
    /// The files that hold one position and no game.
    pub(crate) saved: Vec<(String, Setup)>,
    turns: usize,
    repeats: repeats::Repeats,
}

/// What became of a game that was added.
struct Kept {
    /// Its place among the games, unless an earlier record of it is as full.
    place: Option<usize>,
    /// The file of an earlier record.
    also_in: Option<Arc<str>>,
}

/// What a file holds, before its games are followed or its text is read.
pub(crate) enum Unpacked {
    Games(Vec<Record>),
    Position(Setup, Option<XgAnalysis>),
    Text(String),
}

/// Tells the kinds of file apart by their bytes.
pub(crate) fn unpack(bytes: &[u8], expected: Expected) -> Result<Unpacked> {
    if xg::recognises(bytes) {
        return xg::parse(bytes);
    }
    if bgf::recognises(bytes) {
        return bgf::parse(bytes).map(Unpacked::Games);
    }
    match decode(bytes, expected)? {
        text if sgf::recognises(&text) => sgf::parse(&text).map(Unpacked::Games),
        text if text::recognises(&text) => text::parse(&text).map(Unpacked::Games),
        text => Ok(Unpacked::Text(text)),
    }
}

fn check_unpacked(bytes: usize) -> Result<()> {
    let reason = || format!("it unpacks to more than the limit of {LARGEST_MEGABYTES} MB");
    (bytes as u64 <= LARGEST_MEGABYTES * 1_000_000)
        .then_some(())
        .ok_or_else(|| Error::TooLarge(reason()))
}

/// A failure to unpack a file.
fn unreadable_at(byte: usize, error: &io::Error) -> Error {
    let byte = grouped(byte);
    Error::Invalid(match error.kind() {
        io::ErrorKind::UnexpectedEof => format!("the file is cut short at byte {byte}"),
        _ => format!("the file is damaged, at or before byte {byte}"),
    })
}

/// A name that can be shown anywhere and tells the players apart.
fn shown_names(names: &[String; 2]) -> [String; 2] {
    let [left, right] =
        [(&names[0], "Player 1"), (&names[1], "Player 2")].map(|(name, unnamed)| {
            if name.trim().is_empty() { unnamed.into() } else { excerpt(name.trim()) }
        });
    if left.to_lowercase() == right.to_lowercase() {
        [format!("{left} (1)"), format!("{right} (2)")]
    } else {
        [left, right]
    }
}

impl Matches {
    /// Adds the games of a file. Its name is only for messages.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let unpacked = match bytes.len() as u64 > LARGEST_MEGABYTES * 1_000_000 {
            _ if self.turns >= MOST_TURNS => Err(Self::past_limit()),
            true => Err(format!("the file is larger than the limit of {LARGEST_MEGABYTES} MB")),
            false => unpack(bytes, Expected::Match).map_err(|error| error.to_string()),
        };
        match unpacked {
            Ok(Unpacked::Games(records)) => self.add_records(name, records),
            Ok(Unpacked::Position(setup, _)) => self.saved.push((printable(name), setup)),
            Ok(Unpacked::Text(_)) => self.leave_out(
                name,
                "this is not a match file. A .mat file has a line such as `7 point match` and then \
                 `Game 1`, and an .sgf file starts with `(;`",
            ),
            Err(reason) => self.leave_out(name, reason),
        }
    }

    pub(crate) fn leave_out(&mut self, name: &str, reason: impl ToString) {
        let (file, reason) = (printable(name), reason.to_string());
        self.left_out.push(Notice { file, game: None, line: None, reason });
    }

    pub(crate) fn add_records(&mut self, name: &str, records: Vec<Record>) {
        let file: Arc<str> = printable(name).into();
        let (mut has_game, mut repeated) = (false, Vec::new());
        let mut records = records.into_iter().peekable();
        while let Some(mut record) = records.next() {
            records.peek().into_iter().for_each(|next| record.learn_from(next));
            record.names = shown_names(&record.names);
            let mut game = PlayedGame {
                file: file.clone(),
                number: record.number,
                names: record.names.each_ref().map(|name| name.as_str().into()),
                date: record.date,
                turns: Vec::new(),
                resignation: None,
                stoppage: None,
                unit: record.unit,
            };
            if self.turns >= MOST_TURNS {
                self.left_out.push(game.notice(record.line, Self::past_limit()));
                break;
            }
            match replay::replay(&record) {
                Ok(replay::Replayed { turns, notes, resignation, stoppage }) => {
                    (game.turns, game.resignation, game.stoppage) = (turns, resignation, stoppage);
                    let notes = notes.into_iter().map(|note| game.notice(note.line, note.reason));
                    let notes = notes.collect();
                    repeated.extend(self.keep(game, notes).also_in);
                    has_game = true;
                }
                Err(flaw) => self.left_out.push(game.notice(flaw.line, flaw.reason)),
            }
        }
        self.files += usize::from(has_game);
        self.note_repeats(&file, repeated);
    }

    /// Adds the games of one file that was read by itself. It gives the place here of each of
    /// them, unless another record of it counts instead.
    #[doc(hidden)]
    pub fn absorb(&mut self, file: &Self) -> Vec<Option<usize>> {
        let (mut places, mut repeated) = (Vec::new(), Vec::new());
        let mut notes = file.notes.iter().cloned().into_group_map_by(|note| note.game);
        self.left_out.extend(file.left_out.iter().cloned());
        for game in &file.games {
            if self.turns >= MOST_TURNS {
                self.leave_out(&game.file, Self::past_limit());
                break;
            }
            let kept =
                self.keep(game.clone(), notes.remove(&Some(game.number)).unwrap_or_default());
            places.push(kept.place);
            repeated.extend(kept.also_in);
        }
        if let Some(game) = file.games.first().filter(|_| !places.is_empty()) {
            self.files += 1;
            self.notes.extend(notes.remove(&None).unwrap_or_default());
            self.note_repeats(&game.file, repeated);
        }
        places
    }

    /// `repeated` has the earlier file of each game that this one repeats.
    fn note_repeats(&mut self, file: &str, repeated: Vec<Arc<str>>) {
        for (games, other) in repeated.into_iter().sorted().dedup_with_count() {
            let reason = match games {
                1 => format!("one of its games is also in {other}, and counts once"),
                _ => format!("{games} of its games are also in {other}, and count once"),
            };
            self.notes.push(Notice { file: file.to_string(), game: None, line: None, reason });
        }
    }

    /// Keeps the fuller record of a game that is here already.
    fn keep(&mut self, game: PlayedGame, notes: Vec<Notice>) -> Kept {
        let Some(at) = self.repeats.find(&self.games, &game) else {
            self.repeats.add(self.games.len(), &game);
            self.turns += game.turns.len();
            self.games.push(game);
            self.notes.extend(notes);
            return Kept { place: Some(self.games.len() - 1), also_in: None };
        };
        let old = &self.games[at];
        let file = old.file.clone();
        let is_fuller = !repeats::covers(old, &game)
            || repeats::covers(&game, old) && game.extras() > old.extras();
        if is_fuller {
            self.notes.retain(|note| (&*note.file, note.game) != (&*file, Some(old.number)));
            self.notes.extend(notes);
            self.turns += game.turns.len() - old.turns.len();
            self.repeats.add(at, &game);
            self.games[at] = game;
        }
        Kept { place: is_fuller.then_some(at), also_in: Some(file) }
    }

    fn past_limit() -> String {
        format!("the limit of {} in all has been reached", counted(MOST_TURNS, "turn", "turns"))
    }

    /// Every position at which a player acted: with its dice for a roll, and without for a double.
    pub fn positions(&self) -> impl Iterator<Item = Setup> + '_ {
        let turns = self.games.iter().flat_map(|game| &game.turns);
        turns.flat_map(|turn| turn.double.map(|_| turn.start()).into_iter().chain(turn.rolled()))
    }

    /// Each file or game that was left out, with where and why.
    pub fn left_out(&self) -> impl Iterator<Item = String> + '_ {
        self.unread().map(|notice| notice.to_string())
    }

    /// For a reader who wants only games.
    #[doc(hidden)]
    pub fn leave_out_positions(&mut self) {
        self.left_out = self.unread().collect();
        self.saved.clear();
    }

    fn unread(&self) -> impl Iterator<Item = Notice> + '_ {
        let reason = "this is one position, not a match";
        let notice = |file: &String| Notice {
            file: file.clone(),
            game: None,
            line: None,
            reason: reason.into(),
        };
        self.left_out.iter().cloned().chain(self.saved.iter().map(move |(file, _)| notice(file)))
    }

    /// What else is worth knowing, such as an illegal play that stood.
    pub fn notes(&self) -> impl Iterator<Item = String> + '_ {
        self.notes.iter().map(Notice::to_string)
    }

    /// Refuses a collection without a game.
    pub fn check_any(&self) -> Result<()> {
        const SHOWN: usize = 5;
        match &self.left_out().collect_vec()[..] {
            _ if !self.games.is_empty() => Ok(()),
            [] => Err(invalid!("there is no match file to read")),
            [only] if !self.saved.is_empty() => Err(Remedy::AsPosition.mends(only)),
            [only] => Err(Error::Invalid(only.to_string())),
            several => {
                let first = &several[..several.len().min(SHOWN)];
                let more = several.len().checked_sub(SHOWN).filter(|&more| more > 0);
                let more = more.map_or(String::new(), |more| format!("\nand {more} more"));
                Err(invalid!("no game can be read:\n{}{more}", first.join("\n")))
            }
        }
    }
}

/// The moves of a play as a match file writes it, such as `8/4 6/off` or `13/11(2)`.
pub fn read_moves(text: &str) -> Option<Vec<(usize, usize)>> {
    cells::line::moves(text.trim()).ok()
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}
