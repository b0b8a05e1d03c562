//! Reads the text match files that descend from Jellyfish's `.mat`, and its `.gam`, which has no scores.

use chrono::NaiveDate;
use itertools::Itertools;
use pipple_engine::board::xgid_sides;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::excerpt;

use super::cells::{Ending, Row, line};
use super::record::{Action, Entry, Flaw, Record, Rules, Seat, Win, begin, check_variation, date};

const LONGEST_LINE: usize = 1000;
/// A row's only cell is the right player's if it starts this far in. No left cell does.
const RIGHT_COLUMN: usize = 16;
const TAB: usize = 8;

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_start_matches('\u{feff}'))
}

fn is_first_row(text: &str) -> bool {
    let is_roll =
        |row: &Row| row.cells.iter().any(|cell| matches!(cell.action, Ok(Action::Roll(..))));
    line::row(text.trim_end()).is_ok_and(|row| row.number == Some(1) && is_roll(&row))
}

/// Whether a game's heading and its score line stand near the top, or else its first row.
pub(crate) fn recognises(text: &str) -> bool {
    let filled = lines(text).filter(|line| !line.trim().is_empty()).take(200);
    let filled: Vec<&str> = filled.filter(|line| line.len() <= LONGEST_LINE).collect();
    let is_start = |pair: &[&str]| {
        line::game(pair[1]).is_ok() && line::length(pair[0]).is_ok()
            || line::game(pair[0]).is_ok() && line::scores(pair[1]).is_ok()
            || is_first_row(pair[1])
    };
    filled.windows(2).any(is_start)
}

#[derive(Default)]
struct Reader<'a> {
    date: Option<NaiveDate>,
    next_date: Option<NaiveDate>,
    /// The last line that might name the players of a `.gam` file's next game.
    heading: &'a str,
    is_gam: bool,
    rules: Rules,
    has_length: bool,
    records: Vec<Record>,
    /// Whether the last game is still being read, and if so whether its score has been.
    has_score: Option<bool>,
    /// Whether an earlier game of this match had a player 1-away.
    is_past_crawford: bool,
    row: u32,
    /// Whether the last cell may have offered a resignation, which the next accepts or rejects.
    is_resigning: bool,
}

pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let mut reader = Reader::default();
    for (number, text) in (1..).zip(lines(text)).filter(|(_, text)| !text.trim().is_empty()) {
        reader.read(number, text.trim_end()).map_err(|error| error.at(format!("line {number}")))?;
    }
    Ok(reader.records)
}

impl<'a> Reader<'a> {
    fn read(&mut self, number: usize, text: &'a str) -> Result<()> {
        if text.len() > LONGEST_LINE {
            if !text.trim_start().starts_with(';') {
                self.spoil(
                    number,
                    format!("the line is past the limit of {LONGEST_LINE} characters"),
                );
            }
        } else if let Ok((name, value)) = line::tag(text) {
            self.set_rule(name, value)?;
        } else if let Ok((board, cube)) = line::set_position(text) {
            self.set_up(number, board, cube).unwrap_or_else(|error| self.spoil(number, error));
        } else if text.trim_start().starts_with(';') {
        } else if let Ok(length) = line::length(text) {
            (self.rules.length, self.has_length) = (length, true);
            (self.is_past_crawford, self.has_score, self.is_gam) = (false, None, false);
            // A match's tags stand above its length, and its date is no other match's.
            self.date = self.next_date.take();
        } else if let Ok(game) = line::game(text) {
            self.begin_game(number, game)?;
        } else if (self.records.is_empty() || self.is_gam && self.row > 0) && is_first_row(text) {
            self.begin_gam_game(number)?;
            self.read(number, text)?;
        } else if self.records.is_empty() {
            self.heading = text;
        } else if self.has_score == Some(false) {
            self.read_scores(number, text);
        } else if self.has_score == Some(true) {
            match line::row(text) {
                Ok(row) => self.read_row(number, text, row),
                Err(error) if line::row_like(text).is_ok() => {
                    let start = text[..error.location.offset].rfind(' ').unwrap_or(0);
                    self.spoil(
                        number,
                        format!("`{}` cannot be read", excerpt(text[start..].trim())),
                    );
                }
                // A heading lost from between two games must not join them.
                Err(_) if line::scores(text).is_ok() && !text.trim_start().starts_with('#') => {
                    let last = self.records.last().map_or(0, |record| record.number);
                    self.begin_game(number, last.saturating_add(1))?;
                    self.read_scores(number, text);
                }
                // A transcriber's remark, or in a `.gam` file the next names.
                Err(_) => self.heading = text,
            }
        }
        Ok(())
    }

    fn set_up(&mut self, line: usize, board: &str, cube: Option<&str>) -> Result<()> {
        self.push(line, Seat::Left, Action::SetMen(xgid_sides(board)?));
        let Some(cube) = cube else { return Ok(()) };
        let log = cube.parse::<i8>().ok().filter(|log| (-15..=15).contains(log));
        let log = log.ok_or_else(|| invalid!("`{}` is no cube", excerpt(cube)))?;
        // As GNU Backgammon reads it, the right player's cube is positive.
        let owner = (log != 0).then_some(if log > 0 { Seat::Right } else { Seat::Left });
        self.push(line, Seat::Left, Action::SetCube(1 << log.abs()));
        self.push(line, Seat::Left, Action::SetOwner(owner));
        Ok(())
    }

    fn set_rule(&mut self, name: &str, value: &str) -> Result<()> {
        let is_on = ["on", "yes", "true", "1"].contains(&value.trim().to_lowercase().as_str());
        match name.to_lowercase().as_str() {
            "variation" => check_variation(value)?,
            "eventdate" | "date" => self.next_date = date(value),
            "crawford" => self.rules.crawford = is_on,
            "jacoby" => self.rules.jacoby = is_on,
            "beaver" | "beavers" => self.rules.beavers = is_on,
            "cubelimit" => {
                let limit = value.trim().parse().ok().filter(|&limit| limit > 0);
                self.rules.cube_limit = limit.unwrap_or(u32::MAX);
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_game(&mut self, line: usize, number: u32) -> Result<()> {
        if !self.has_length {
            return Err(invalid!(
                "the match's length is missing: put a line such as `7 point match` above the first \
                 game, or `0 point match` for money"
            ));
        }
        (self.has_score, self.row) = (Some(false), 0);
        begin(
            &mut self.records,
            Record { number, line, rules: self.rules, date: self.date, ..Record::default() },
        )
    }

    /// A `.gam` file has only the names above each game's rows.
    fn begin_gam_game(&mut self, line: usize) -> Result<()> {
        let (heading, number) = (self.heading.trim(), self.records.len() as u32 + 1);
        if self.has_length && !self.is_gam || line::scores(heading).is_ok() {
            let cause = "a line such as `Game 1` is missing above the names and the score";
            return Err(Error::Invalid(cause.into()));
        }
        (self.has_length, self.is_gam, self.date) = (true, true, self.next_date);
        self.begin_game(line, number)?;
        self.has_score = Some(true);
        let apart = heading.split_once("  ").or_else(|| heading.split_once('\t'));
        let names = apart.or_else(|| heading.split(' ').collect_tuple()).unwrap_or_default();
        if let Some(game) = self.game() {
            game.names = [names.0, names.1].map(|name| name.trim().into());
            let reason = "the file has no score, so it is read as a money game".into();
            game.note = (number == 1).then_some(Flaw { line, reason });
        }
        Ok(())
    }

    /// `column` is that of the cell, unless the row's spaces were squeezed out.
    fn end(&mut self, line: usize, column: Option<Seat>, ending: &Ending) {
        let Some(game) = self.game() else { return };
        let is_named = |seat: &Seat| game.names[*seat].eq_ignore_ascii_case(ending.subject);
        let is_plain = ending.subject.is_empty() || ending.subject.eq_ignore_ascii_case("wants to");
        let named = [Seat::Left, Seat::Right].into_iter().find(is_named);
        let subject = named.or(column.filter(|_| is_plain));
        let seat = subject.map(|seat| if ending.is_win { seat } else { seat.other() });
        game.stoppage = game.stoppage.or(ending.stoppage());
        let known = game.win.unwrap_or(Win { seat, points: None, line });
        game.win =
            Some(Win { seat: seat.or(known.seat), points: ending.points.or(known.points), line });
    }

    fn game(&mut self) -> Option<&mut Record> {
        self.has_score.and(self.records.last_mut())
    }

    fn spoil(&mut self, line: usize, reason: impl ToString) {
        if let Some(game) = self.game() {
            game.spoil(line, reason);
        }
    }

    fn push(&mut self, line: usize, seat: Seat, action: Action) {
        let row = self.row.max(1);
        if let Some(game) = self.game() {
            game.win = game.win.filter(|_| !action.is_play());
            game.push(Entry { line, row, seat, action });
        }
    }

    fn read_scores(&mut self, number: usize, text: &str) {
        self.has_score = Some(true);
        let Ok(players) = line::scores(text) else {
            return self
                .spoil(number, "the names and the score are missing, as in `Ann : 0  Bob : 2`");
        };
        let score = players.map(|(_, points)| points);
        let one_away =
            score.iter().filter(|points| Some(**points) == self.rules.length.checked_sub(1));
        // The file does not mark the Crawford game.
        let one_away = one_away.count();
        let is_crawford = self.rules.crawford && one_away == 1 && !self.is_past_crawford;
        self.is_past_crawford = one_away > 0;
        if let Some(game) = self.game() {
            game.names = players.map(|(name, _)| name.into());
            (game.score, game.is_crawford) = (score, is_crawford);
        }
    }

    fn read_row(&mut self, number: usize, text: &str, row: Row) {
        self.row = row.number.unwrap_or(self.row);
        let column = |start: usize| {
            let step = |column, c| if c == '\t' { column / TAB * TAB + TAB } else { column + 1 };
            text[..start].chars().fold(0, step)
        };
        // Where spaces were squeezed out, a lone opening roll is the right player's, or the row
        // would have gone on.
        let opens = self.game().is_some_and(|game| game.entries.is_empty());
        let mut seat = match &row.cells[..] {
            [only] if opens || column(only.start) >= RIGHT_COLUMN => Seat::Right,
            [first, ..] if column(first.start) >= RIGHT_COLUMN => Seat::Right,
            _ => Seat::Left,
        };
        let is_spaced = row.cells.len() > 1 || text.contains("  ") || text.contains('\t');
        for cell in row.cells {
            let was_resigning = std::mem::replace(&mut self.is_resigning, cell.action.is_err());
            match cell.action {
                Ok(Action::Take) if was_resigning => {}
                Ok(Action::Pass) if was_resigning => {
                    self.game().into_iter().for_each(|game| game.win = None)
                }
                Ok(action) => self.push(number, seat, action),
                Err(ending) => self.end(number, is_spaced.then_some(seat), &ending),
            }
            seat = seat.other();
        }
    }
}
