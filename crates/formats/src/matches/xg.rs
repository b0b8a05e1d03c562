//! Reads eXtreme Gammon's `.xg` and `.xgp`: a header, a picture, and a zlib stream of records.

use std::io::{self, Read};

use chrono::{NaiveDate, TimeDelta};
use flate2::bufread::ZlibDecoder;
use pipple_engine::board::{BAR, Dice, Setup, Table};
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::game::Player;
use pipple_engine::text::{Expected, decode};

use super::record::{Action, Record, Rules, Seat, Stoppage, Win, Written, begin, check_variation};
use super::{Unpacked, check_unpacked, unreadable_at};
use crate::analysis::{XgAnalysis, XgLevel};

pub(super) const RECORD: usize = 2560;
const MONEY: i32 = 99_999;
const NOT_ANALYSED: i16 = -100;
// The codes of a game's end.
const MATCH_GIVEN_UP: i32 = 104;
const SETTLED: i32 = 1000;

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RGMH")
}

/// One record, whose fields lie at fixed offsets.
struct Fields([u8; RECORD]);

impl Fields {
    fn bytes<const N: usize>(&self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.0[at + index])
    }

    fn int(&self, at: usize) -> i32 {
        i32::from_le_bytes(self.bytes(at))
    }

    fn count(&self, at: usize, name: &str) -> Result<u32> {
        let count = self.int(at);
        count.try_into().map_err(|_| invalid!("the {name} cannot be {count}"))
    }

    fn flag(&self, at: usize) -> bool {
        self.0[at] != 0
    }

    /// Player 1 sits on the left.
    fn side(&self, at: usize) -> Option<Seat> {
        (self.int(at) != 0).then_some(if self.int(at) > 0 { Seat::Left } else { Seat::Right })
    }

    fn board(&self, at: usize) -> Result<Table> {
        Table::from_signed(self.bytes::<{ BAR + 1 }>(at).map(|men| i32::from(men as i8)))
    }

    fn name(&self, short: usize, wide: usize) -> String {
        let units = (0..129).map(|unit| u16::from_le_bytes(self.bytes(wide + 2 * unit)));
        let units: Vec<u16> = units.take_while(|&unit| unit != 0).collect();
        if self.int(552) >= 24 && !units.is_empty() {
            return String::from_utf16_lossy(&units);
        }
        decode(self.short_text(short), Expected::Match).unwrap_or_default()
    }

    /// A length, and then up to 40 bytes.
    fn short_text(&self, at: usize) -> &[u8] {
        &self.0[at + 1..][..usize::from(self.0[at].min(40))]
    }

    /// A cube record's analysis, if it is of this board. One that was edited keeps a stale one.
    fn analysis(&self, table: Table) -> Option<XgAnalysis> {
        let figures = [136, 152, 156, 160].map(|at| f32::from_le_bytes(self.bytes(at)));
        let [win, no_double, double_take, double_pass] = figures;
        let is_sound = i16::from_le_bytes(self.bytes(120)) != NOT_ANALYSED
            && self.board(64).is_ok_and(|analysed| analysed == table)
            && figures.iter().all(|figure| figure.abs() < 1000.0)
            && (0.0..=1.0).contains(&win)
            && double_pass != 0.0;
        let level = XgLevel(self.int(92));
        is_sound.then_some(XgAnalysis { level, win, no_double, double_take, double_pass })
    }
}

/// A turn, with the men and the cube's field as the left player sees them.
#[derive(Clone, Copy)]
struct Moment {
    state: (Seat, Table, i32),
    dice: Option<Dice>,
    analysis: Option<XgAnalysis>,
}

#[derive(Default)]
struct Reader {
    /// What the games of the match share.
    blank: Option<Record>,
    games: Vec<Record>,
    /// The men as the left player sees them, as they should stand now.
    table: Option<Table>,
    automatic_doubles: u32,
    /// The last turn, in case the file proves to be one position.
    last: Option<Moment>,
    /// Whether a play was made or a game ended, which neither does in a saved position.
    is_played: bool,
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Unpacked> {
    let size = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let start = size(8).zip(size(20)).and_then(|(header, picture)| header.checked_add(picture));
    let packed = start.and_then(|start| bytes.get(start..)).filter(|packed| !packed.is_empty());
    let cut = || unreadable_at(bytes.len(), &io::ErrorKind::UnexpectedEof.into());
    let mut stream = ZlibDecoder::new(packed.ok_or_else(cut)?);
    let (mut reader, mut fields, mut flaw) = (Reader::default(), Fields([0; RECORD]), None);
    for number in 1.. {
        let filled = io::copy(&mut (&mut stream).take(RECORD as u64), &mut &mut fields.0[..]);
        let filled = filled.map_err(|e| unreadable_at(bytes.len() - stream.get_ref().len(), &e))?;
        if filled == 0 {
            break;
        }
        check_unpacked(number * RECORD)?;
        require!(filled == RECORD as u64, "record {number} is cut short");
        // The checksum comes last, and damage that it finds explains any record before it.
        if flaw.is_none() {
            flaw = reader.read(number, &fields).err().map(|e| e.at(format!("record {number}")));
        }
    }
    flaw.map_or_else(|| reader.finish(), Err)
}

impl Reader {
    fn read(&mut self, number: usize, fields: &Fields) -> Result<()> {
        match fields.0[8] {
            0 => self.begin_match(fields),
            1 => self.begin_game(number, fields),
            kind @ 2..=4 => {
                let game = self.games.pop();
                let mut game = game.ok_or_else(|| invalid!("it belongs to no game"))?;
                let read = match kind {
                    2 => self.cube(&mut game, number, fields),
                    3 => self.play(&mut game, number, fields),
                    _ => {
                        let points = fields.count(28, "result").ok();
                        game.win = Some(Win { seat: fields.side(24), points, line: number });
                        game.stoppage = match fields.int(32) {
                            MATCH_GIVEN_UP => Some(Stoppage::Forfeit),
                            SETTLED.. => Some(Stoppage::Settlement),
                            _ => None,
                        };
                        self.is_played = true;
                        Ok(())
                    }
                };
                read.unwrap_or_else(|error| game.spoil(number, error));
                self.games.push(game);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn begin_match(&mut self, fields: &Fields) -> Result<()> {
        let variants = ["backgammon", "Nackgammon", "Hypergammon", "Longgammon"];
        check_variation(variants.get(fields.int(96) as usize).unwrap_or(&"an unknown variant"))?;
        let limit = fields.int(612);
        let mut rules = Rules {
            length: if fields.int(92) == MONEY { 0 } else { fields.count(92, "length")? },
            crawford: fields.flag(100),
            jacoby: fields.flag(101),
            beavers: fields.flag(102),
            cube_limit: if (1..31).contains(&limit) { 1 << limit } else { u32::MAX },
        };
        // Galaxy saves a money game as a match of an even length. That is said to be its limit on the
        // cube, but the file has a field for the limit, and we go by that.
        let is_galaxys = fields.short_text(283).eq_ignore_ascii_case(b"BackgammonGalaxy");
        if is_galaxys && rules.crawford && rules.length.is_multiple_of(2) {
            rules.length = 0;
        }
        let days = Some(f64::from_le_bytes(fields.bytes(128))).filter(|d| (1.0..1e6).contains(d));
        let epoch = NaiveDate::from_ymd_opt(1899, 12, 30);
        let date = epoch.zip(days).map(|(epoch, days)| epoch + TimeDelta::days(days as i64));
        let names = [fields.name(9, 880), fields.name(50, 1138)];
        self.blank = Some(Record { rules, names, date, unit: Some("record"), ..Record::default() });
        Ok(())
    }

    fn begin_game(&mut self, line: usize, fields: &Fields) -> Result<()> {
        let blank = self.blank.clone();
        let blank = blank.ok_or_else(|| invalid!("a game comes before its match"))?;
        let doubles = fields.int(64);
        self.automatic_doubles =
            if blank.rules.length == 0 && (0..10).contains(&doubles) { doubles as u32 } else { 0 };
        self.table = None;
        let game = Record {
            number: fields.count(48, "game's number")?,
            line,
            score: [fields.count(12, "score")?, fields.count(16, "score")?],
            is_crawford: fields.flag(20),
            ..blank
        };
        begin(&mut self.games, game)
    }

    /// The cube's value and owner from a field, which leaves out automatic doubles.
    fn cube_of(&self, field: i32) -> Result<(u32, Option<Seat>)> {
        let log = field.unsigned_abs().saturating_add(self.automatic_doubles);
        require!(log <= 15, "the cube cannot be 2 to the power of {log}");
        Ok((1 << log, (field != 0).then_some(if field > 0 { Seat::Left } else { Seat::Right })))
    }

    /// Sets the men and the cube up, unless the game so far has led to them.
    fn reach(&mut self, game: &mut Record, line: usize, table: Table, cube: i32) -> Result<()> {
        if self.table.replace(table) != Some(table) {
            let (value, owner) = self.cube_of(cube)?;
            let men = Action::SetMen([table.mover, table.waiter]);
            for action in [men, Action::SetCube(value), Action::SetOwner(owner)] {
                game.add(line, Seat::Left, action);
            }
        }
        Ok(())
    }

    fn cube(&mut self, game: &mut Record, line: usize, fields: &Fields) -> Result<()> {
        let Some(seat) = fields.side(12) else { return Ok(()) };
        let (table, cube) = (fields.board(36)?, fields.int(32));
        self.reach(game, line, table, cube)?;
        let analysis = fields.analysis(seat.view(table));
        self.last = Some(Moment { state: (seat, table, cube), dice: None, analysis });
        if let Some(analysis) = analysis {
            game.add(line, seat, Action::Analysis(analysis));
        }
        // The double, its answer, and the answers to a beaver and to a raccoon.
        let first = if fields.int(16) == 1 { 2 } else { -1 };
        let mut actor = seat;
        for answer in [first, fields.int(20), fields.int(24), fields.int(28)] {
            let action = match answer {
                0 => Action::Pass,
                1 => Action::Take,
                2 => Action::Double(None),
                _ => break,
            };
            game.add(line, actor, action);
            if answer != 2 {
                break;
            }
            actor = actor.other();
        }
        Ok(())
    }

    fn play(&mut self, game: &mut Record, line: usize, fields: &Fields) -> Result<()> {
        let seat = fields.side(64).ok_or_else(|| invalid!("nobody is on roll"))?;
        let (table, cube) = (fields.board(9)?, fields.int(108));
        self.reach(game, line, table, cube)?;
        let [first, second] = [100, 104].map(|at| fields.int(at).try_into().unwrap_or(0));
        let dice = Dice::new(first, second)?;
        let state = (seat, table, cube);
        let analysis = self.last.filter(|last| last.state == state).and_then(|last| last.analysis);
        self.last = Some(Moment { state, dice: Some(dice), analysis });
        // The stored moves of an illegal play need not lead to its board.
        let after = fields.flag(2308).then(|| fields.board(35)).transpose()?;
        self.is_played |= after.is_some();
        self.table = after.map(|after| seat.view(after));
        let written = after.map_or(Written::Unknown, |end| Written::Board([end.mover, end.waiter]));
        game.add(line, seat, Action::Roll(dice, written));
        Ok(())
    }

    fn finish(self) -> Result<Unpacked> {
        require!(!self.games.is_empty(), "this eXtreme Gammon file holds no game");
        let ([record], false) = (&self.games[..], self.is_played) else {
            return Ok(Unpacked::Games(self.games));
        };
        if let Some(flaw) = &record.flaw {
            return Err(Error::Invalid(flaw.reason.clone()).at(format!("record {}", flaw.line)));
        }
        let Some(Moment { state: (seat, table, cube), dice, analysis }) = self.last else {
            return Err(invalid!("this eXtreme Gammon file holds no position"));
        };
        let (mut game, (cube, owner)) = (record.game()?, self.cube_of(cube)?);
        (game.cube, game.owner) = (cube, owner.map(|owner| Player::BOTH[owner]));
        let mut setup = Setup::of(table).with_game(game);
        if seat == Seat::Right {
            setup = setup.swapped()?;
        }
        setup.dice = dice;
        let setup = setup.without_empty_side();
        Ok(Unpacked::Position(setup, analysis))
    }
}
