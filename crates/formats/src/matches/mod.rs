//! Match files: reads them by their content, and follows each game.

mod cells;
mod folder;
mod record;
mod repeats;
mod replay;
mod sgf;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use record::Record;
pub use record::Seat;
pub use replay::{Answer, Place, Turn};
use serde::Serialize;

use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::text::{counted, excerpt};

/// The largest match file read.
pub const LARGEST_MEGABYTES: u64 = 50;
/// The most turns kept from all files together, which is some 8,000 matches.
const MOST_TURNS: usize = 2_000_000;

/// Something to know about a file or one of its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
pub struct PlayedGame {
    pub file: Arc<str>,
    pub number: u32,
    pub names: [Arc<str>; 2],
    pub turns: Vec<Turn>,
}

/// The games of any number of match files, as text or as GNU Backgammon's SGF.
///
/// A file or a game that cannot be followed is left out with its reason, and costs no other.
///
/// ```
/// # mod pipple { pub use pipple_formats::matches::Matches; }
/// let mut matches = pipple::Matches::default();
/// matches.add("short.mat", b"1 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5  65: 24/13");
/// let ids: Vec<String> = matches.positions().map(|setup| setup.position_id()).collect();
/// assert_eq!(ids, ["4HPwATDgc/ABMA", "sGfwATDgc/ABMA"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Matches {
    #[doc(hidden)]
    pub games: Vec<PlayedGame>,
    /// The files that gave a game.
    #[doc(hidden)]
    pub files: usize,
    #[doc(hidden)]
    pub left_out: Vec<Notice>,
    #[doc(hidden)]
    pub notes: Vec<Notice>,
    /// The files that were read from disk.
    #[doc(hidden)]
    pub paths: Vec<std::path::PathBuf>,
    turns: usize,
    repeats: repeats::Repeats,
}

/// Whether a text is a match file in any format that we read.
pub fn is_match(text: &str) -> bool {
    sgf::recognises(text) || text::recognises(text)
}

/// A file's text, or how to get one from a program that saves its matches in binary.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    require!(
        !bytes.starts_with(b"RGMH"),
        "this is eXtreme Gammon's binary .xg format. Open it there, choose File > Export, and \
         save the match as text or as a .mat file"
    );
    require!(
        !(first_line.starts_with(b"{") && first_line.windows(5).any(|word| word == b"\"BGF\"")
            || first_line.starts_with(b"{")
                && bytes[first_line.len()..].starts_with(b"\n\x1f\x8b")),
        "this is BGBlitz's binary .bgf format. Open it there, and export the match as a .mat file"
    );
    pipple_engine::text::decode(bytes)
}

fn records(text: &str) -> Result<Vec<Record>> {
    require!(
        is_match(text),
        "this is not a match file. A .mat file has a line such as `7 point match` and then \
         `Game 1`, and an .sgf file starts with `(;`"
    );
    if sgf::recognises(text) { sgf::parse(text) } else { text::parse(text) }
}

/// A name that can be shown anywhere and tells the players apart.
fn shown_names(names: &[String; 2]) -> [String; 2] {
    let [left, right] =
        [(&names[0], "Player 1"), (&names[1], "Player 2")].map(|(name, unnamed)| {
            if name.trim().is_empty() { unnamed.into() } else { excerpt(name.trim()) }
        });
    if left == right { [format!("{left} (1)"), format!("{right} (2)")] } else { [left, right] }
}

impl Matches {
    /// Adds the games of a file. Its name is only for messages.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let too_large = || format!("the file is larger than the limit of {LARGEST_MEGABYTES} MB");
        match bytes.len() as u64 > LARGEST_MEGABYTES * 1_000_000 {
            true => self.leave_out(name, too_large()),
            false => match decode(bytes) {
                Ok(text) => self.add_text(name, &text),
                Err(error) => self.leave_out(name, error),
            },
        }
    }

    #[doc(hidden)]
    pub fn leave_out(&mut self, name: &str, reason: impl ToString) {
        let (file, reason) = (printable(name), reason.to_string());
        self.left_out.push(Notice { file, game: None, line: None, reason });
    }

    pub(crate) fn add_text(&mut self, name: &str, text: &str) {
        if self.turns >= MOST_TURNS {
            return self.leave_out(name, Self::past_limit());
        }
        let records = match records(text) {
            Ok(records) => records,
            Err(error) => return self.leave_out(name, error),
        };
        let file: Arc<str> = printable(name).into();
        let (mut has_game, mut repeated) = (false, Vec::new());
        for mut record in records {
            record.names = shown_names(&record.names);
            let notice = |flaw: record::Flaw| Notice {
                file: file.to_string(),
                game: Some(record.number),
                line: Some(flaw.line),
                reason: flaw.reason,
            };
            if self.turns >= MOST_TURNS {
                self.left_out
                    .push(notice(record::Flaw { line: record.line, reason: Self::past_limit() }));
                break;
            }
            match replay::replay(&record) {
                Ok(replay::Replayed { turns, notes }) => {
                    let names = record.names.each_ref().map(|name| name.as_str().into());
                    let game =
                        PlayedGame { file: file.clone(), number: record.number, names, turns };
                    repeated.extend(self.keep(game, notes.into_iter().map(notice).collect()));
                    has_game = true;
                }
                Err(flaw) => self.left_out.push(notice(flaw)),
            }
        }
        self.files += usize::from(has_game);
        for (games, other) in repeated.into_iter().sorted().dedup_with_count() {
            let reason = match games {
                1 => format!("one of its games is also in {other}, and counts once"),
                _ => format!("{games} of its games are also in {other}, and count once"),
            };
            self.notes.push(Notice { file: file.to_string(), game: None, line: None, reason });
        }
    }

    /// Keeps the fuller record of a game that is here already, and gives the earlier one's file.
    fn keep(&mut self, game: PlayedGame, notes: Vec<Notice>) -> Option<Arc<str>> {
        let Some(at) = self.repeats.find(&self.games, &game) else {
            self.repeats.add(self.games.len(), &game);
            self.turns += game.turns.len();
            self.games.push(game);
            self.notes.extend(notes);
            return None;
        };
        let old = &self.games[at];
        let file = old.file.clone();
        if !repeats::covers(old, &game) {
            self.notes.retain(|note| (&*note.file, note.game) != (&*file, Some(old.number)));
            self.notes.extend(notes);
            self.turns += game.turns.len() - old.turns.len();
            self.repeats.add(at, &game);
            self.games[at] = game;
        }
        Some(file)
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
        self.left_out.iter().map(Notice::to_string)
    }

    /// What else is worth knowing, such as an illegal play that stood.
    pub fn notes(&self) -> impl Iterator<Item = String> + '_ {
        self.notes.iter().map(Notice::to_string)
    }

    /// Refuses a collection without a game.
    #[doc(hidden)]
    pub fn check_any(&self) -> Result<()> {
        const SHOWN: usize = 5;
        match &self.left_out[..] {
            _ if !self.games.is_empty() => Ok(()),
            [] => Err(Error::Invalid("there is no match file to read".into())),
            [only] => Err(Error::Invalid(only.to_string())),
            several => {
                let first: Vec<String> = self.left_out().take(SHOWN).collect();
                let more = several.len().checked_sub(SHOWN).filter(|&more| more > 0);
                let more = more.map_or(String::new(), |more| format!("\nand {more} more"));
                Err(Error::Invalid(format!("no game can be read:\n{}{more}", first.join("\n"))))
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
