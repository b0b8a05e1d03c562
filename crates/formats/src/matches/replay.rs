//! Follows a recorded game from the opening, keeping the men, the cube and the score.

use itertools::Itertools;
use pipple_engine::board::{BAR, Dice, Position, Setup, Table};
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::game::{Game, Player};

use super::record::{Action, Entry, Flaw, Record, Seat, Stoppage, Win, Written};
use crate::XgAnalysis;

/// A double, and the answer to it.
#[derive(Clone, Copy, Debug)]
pub struct Double {
    /// `None` if the game stops first.
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub place: Place,
    pub is_take: bool,
    pub is_beaver: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub place: Place,
    pub dice: Dice,
    /// The cube as it stood after any double.
    pub game: Game,
    /// The roller's men afterwards, if the play was recorded and legal.
    pub after: Option<Position>,
}

/// Where something stands in its file.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub line: u32,
    /// The number of its row in a text file.
    pub row: u32,
}

/// One player's turn: perhaps a double, and then his roll if the game goes on.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub place: Place,
    pub seat: Seat,
    table: Table,
    game: Game,
    pub double: Option<Double>,
    pub roll: Option<Roll>,
    pub analysis: Option<XgAnalysis>,
}

/// A game given up before its end.
#[derive(Clone, Copy, Debug)]
pub struct Resignation {
    pub place: Place,
    /// Who gave up.
    pub seat: Seat,
    /// Who is on roll in `setup`, which has dice if they were rolled and not played.
    pub roller: Seat,
    pub setup: Setup,
    /// 1 for a single game, 2 for a gammon and 3 for a backgammon.
    pub times: u32,
    /// Most files write a loss on time as they write a resignation.
    pub may_be_time: bool,
}

impl Turn {
    /// The position before any double.
    pub fn start(&self) -> Setup {
        Setup::of(self.table).with_game(self.game)
    }

    /// The position with its dice and the cube as they were played.
    pub fn rolled(&self) -> Option<Setup> {
        self.roll.map(|roll| self.start().with_game(roll.game).with_dice(roll.dice))
    }

    /// Whether this could be another record of the turn, which may stop short of its end.
    pub(super) fn begins(&self, whole: &Self) -> bool {
        let answer = |turn: &Self| turn.double.map(|d| d.answer.map(|answer| answer.is_take));
        let rolls_alike = |roll: Roll| {
            let is_same = |other: Roll| {
                roll.dice == other.dice && (roll.after.is_none() || roll.after == other.after)
            };
            whole.roll.is_some_and(is_same)
        };
        (self.table, self.game.away()) == (whole.table, whole.game.away())
            && (answer(self) == answer(whole)
                || answer(self) == Some(None) && whole.double.is_some())
            && self.roll.is_none_or(rolls_alike)
    }
}

/// A game that could be followed to its last entry.
#[derive(Default)]
pub(crate) struct Replayed {
    pub resignation: Option<Resignation>,
    pub stoppage: Option<Stoppage>,
    pub turns: Vec<Turn>,
    pub notes: Vec<Flaw>,
}

struct Replay<'a> {
    record: &'a Record,
    /// The men and the game, both as the left player sees them.
    table: Table,
    game: Game,
    /// Who acts next. Either may, at the start and after the men are set up.
    next: Option<Seat>,
    /// Who must answer a double, a beaver or a raccoon.
    doubled: Option<Seat>,
    /// Why nothing more can follow.
    ended: Option<&'static str>,
    /// Whether a play is missing, so that the board is unknown until it is set up again.
    is_lost: bool,
    analysis: Option<XgAnalysis>,
    played: Replayed,
}

pub(crate) fn replay(record: &Record) -> Result<Replayed, Flaw> {
    if let Some(flaw) = &record.flaw {
        return Err(flaw.clone());
    }
    let flaw = |line: usize| move |error: Error| Flaw { line, reason: error.to_string() };
    let mut replay = Replay::new(record).map_err(flaw(record.line))?;
    for (index, entry) in record.entries.iter().enumerate() {
        replay.follow(entry, &record.entries[index + 1..]).map_err(flaw(entry.line))?;
    }
    replay.played.turns.shrink_to_fit();
    // More than a backgammon is a forfeit of the match.
    let is_forfeit = |win: Win| win.points.is_some_and(|points| points > 3 * replay.game.cube);
    let forfeit = record.win.is_some_and(is_forfeit).then_some(Stoppage::Forfeit);
    replay.played.stoppage = record.stoppage.or(forfeit).filter(|_| replay.ended.is_none());
    replay.played.resignation = replay.resignation().filter(|_| replay.played.stoppage.is_none());
    Ok(replay.played)
}

impl<'a> Replay<'a> {
    fn new(record: &'a Record) -> Result<Self> {
        Ok(Self {
            record,
            table: Table::opening(),
            game: record.game()?,
            next: None,
            doubled: None,
            ended: None,
            is_lost: false,
            analysis: None,
            played: Replayed {
                notes: record.note.iter().cloned().collect(),
                ..Replayed::default()
            },
        })
    }

    /// The position that was given up, if the game has a winner and did not reach its end.
    fn resignation(&self) -> Option<Resignation> {
        let win = self.record.win.filter(|_| self.ended.is_none() && self.doubled.is_none())?;
        let (seat, last) = (win.seat?.other(), self.played.turns.last());
        let entry = self.record.entries.iter().rfind(|entry| entry.action.is_play());
        // Where a play is missing, only the very last roll leaves the position known.
        let unplayed = last.filter(|_| self.is_lost).and_then(|turn| turn.roll);
        let unplayed = unplayed.filter(|_| last.is_some_and(|turn| self.next == Some(turn.seat)));
        let rolls = self.record.entries.iter().filter(|e| matches!(e.action, Action::Roll(..)));
        if self.is_lost
            && rolls.count() > self.played.turns.iter().flat_map(|turn| turn.roll).count()
        {
            return None;
        }
        let doubler = last.filter(|turn| turn.roll.is_none()).map(|turn| turn.seat);
        let roller = doubler.or(self.next).unwrap_or(seat);
        let (table, game) = self.view(roller);
        let mut setup = Setup::of(table).with_game(game);
        setup.dice = unplayed.map(|roll| roll.dice);
        let times = win.points.map_or(1, |points| points.div_ceil(game.cube));
        let place = Place { line: win.line as u32, row: entry.map_or(1, |entry| entry.row) };
        let may_be_time = !self.record.tells_time;
        (times > 0).then_some(Resignation { place, seat, roller, setup, times, may_be_time })
    }

    fn name(&self, seat: Seat) -> &str {
        &self.record.names[seat]
    }

    fn note(&mut self, entry: &Entry, reason: String) {
        self.played.notes.push(Flaw { line: entry.line, reason });
    }

    fn view(&self, seat: Seat) -> (Table, Game) {
        match seat {
            Seat::Left => (self.table, self.game),
            Seat::Right => (self.table.turned(), self.game.swapped()),
        }
    }

    /// Stops at something that was not recorded. At the end of a game that is usual.
    fn lose_track(&mut self, entry: &Entry, rest: &[Entry], what: String) {
        self.is_lost = true;
        if rest.iter().any(|later| later.action.is_play()) {
            self.note(entry, format!("{what} is not recorded, so the game is followed no further"));
        }
    }

    fn follow(&mut self, entry: &Entry, rest: &[Entry]) -> Result<()> {
        if self.is_lost && !matches!(entry.action, Action::SetMen(_))
            || self.ended.is_some() && !entry.action.is_play()
        {
            return Ok(());
        }
        if let Some(reason) = self.ended {
            return Err(invalid!("play goes on after {reason}"));
        }
        let place = Place { line: entry.line as u32, row: entry.row };
        match entry.action {
            Action::Roll(dice, ref written) => self.roll(entry, place, dice, written, rest)?,
            Action::Double(value) => self.double(entry.seat, place, value)?,
            Action::Take => self.answer(entry.seat, place, true)?,
            Action::Pass => self.answer(entry.seat, place, false)?,
            Action::Gap => {
                self.lose_track(entry, rest, format!("{}'s turn", self.name(entry.seat)))
            }
            Action::SetMen([mover, waiter])
                if (Table { mover, waiter }) == self.table && !self.is_lost => {}
            Action::SetMen([mover, waiter]) => {
                Setup::from(mover).against(waiter)?;
                check_variation(mover)?;
                require!(self.doubled.is_none(), "the men are set up in the middle of a double");
                (self.table, self.next, self.is_lost) = (Table { mover, waiter }, None, false);
                self.note(
                    entry,
                    "the men were set up by hand, and play is followed from there".into(),
                );
            }
            Action::Analysis(analysis) => self.analysis = Some(analysis),
            Action::SetCube(cube) => self.game.cube = cube,
            Action::SetOwner(owner) => {
                // Programs differ on whose sign is whose, and only the owner can redouble.
                let until_set =
                    rest.iter().take_while(|e| !matches!(e.action, Action::SetOwner(_)));
                let mut doubles = until_set.filter(|e| matches!(e.action, Action::Double(_)));
                let shown = owner.map(|seat| doubles.next().map_or(seat, |double| double.seat));
                if let Some(seat) = shown.filter(|_| shown != owner) {
                    let name = self.name(seat);
                    self.note(entry, format!("{name} redoubles, so the cube is taken to be his"));
                }
                self.game.owner = shown.map(|seat| Player::BOTH[seat]);
            }
        }
        if self.table.mover.is_off() || self.table.waiter.is_off() {
            self.ended = Some("the last man is off");
        }
        self.game.check()
    }

    fn begin_turn(&mut self, seat: Seat, place: Place) -> Result<()> {
        let (table, game) = self.view(seat);
        // Some files leave out the turns of a player who is on the bar and does not enter.
        require!(
            self.next != Some(seat.other()) || table.waiter.on(BAR) > 0,
            "{} acts twice running, so a turn is missing",
            self.name(seat)
        );
        let analysis = self.analysis.take();
        self.played.turns.push(Turn {
            place,
            seat,
            table,
            game,
            double: None,
            roll: None,
            analysis,
        });
        Ok(())
    }

    /// The turn in which the cube has been turned and the dice are still to be rolled.
    fn open_turn(&mut self) -> Option<&mut Turn> {
        self.played.turns.last_mut().filter(|turn| turn.roll.is_none())
    }

    fn double(&mut self, seat: Seat, place: Place, value: Option<u32>) -> Result<()> {
        if self.doubled.is_some() {
            require!(self.game.beavers, "a double is answered with a double, in a match");
            self.answer(seat, place, true)?;
            let answer = self.open_turn().and_then(|turn| turn.double.as_mut()?.answer.as_mut());
            answer.into_iter().for_each(|answer| answer.is_beaver = true);
        } else {
            require!(self.open_turn().is_none(), "the cube is turned twice before a roll");
            require!(
                self.view(seat).1.owner != Some(Player::Opponent),
                "{} doubles without owning the cube",
                self.name(seat)
            );
            // Automatic doubles at the start of a money game are not written down.
            if let Some(value) = value.filter(|&value| value > 2 && self.game.owner.is_none())
                && self.game.score.is_none()
            {
                self.game.cube = value / 2;
            }
            self.begin_turn(seat, place)?;
            self.open_turn()
                .into_iter()
                .for_each(|turn| turn.double = Some(Double { answer: None }));
        }
        let cube = self.game.cube;
        if let Some(value) = value.filter(|&value| value / 2 != cube) {
            return Err(invalid!("the cube is on {cube} and cannot go to {value}"));
        }
        self.doubled = Some(seat.other());
        Ok(())
    }

    fn answer(&mut self, seat: Seat, place: Place, is_take: bool) -> Result<()> {
        require!(
            self.doubled == Some(seat),
            "{} answers a double that was not offered",
            self.name(seat)
        );
        let Some(turn) = self.open_turn() else { return Ok(()) };
        let taker = turn.seat.other();
        if let Some(double) = &mut turn.double {
            double.answer.get_or_insert(Answer { place, is_take, is_beaver: false });
        }
        self.doubled = None;
        if is_take {
            // A beaver or a raccoon leaves the cube with the player who was first doubled.
            self.game = self.game.taken_by(Player::BOTH[taker]);
        } else {
            self.ended = Some("a double was passed");
        }
        Ok(())
    }

    fn roll(
        &mut self,
        entry: &Entry,
        place: Place,
        dice: Dice,
        written: &Written,
        rest: &[Entry],
    ) -> Result<()> {
        let seat = entry.seat;
        let is_beavered = self.open_turn().and_then(|turn| turn.double?.answer).is_some();
        // Not every file writes that a beaver was taken.
        if let Some(doubled) = self.doubled.filter(|_| is_beavered) {
            self.answer(doubled, place, true)?;
        }
        require!(self.doubled.is_none(), "the double before this roll has no answer");
        match self.open_turn().map(|turn| turn.seat) {
            Some(doubler) => {
                require!(doubler == seat, "{} doubled, so the roll is his", self.name(doubler));
            }
            None => self.begin_turn(seat, place)?,
        }
        let (before, game) = self.view(seat);
        let legal = before.legal_results(dice);
        let is_last = !rest.iter().any(|later| later.action.is_play());
        let name = self.name(seat).to_string();
        let is_race = Setup::of(before).check_race().is_ok();
        let reached = match written {
            // Only a player who might be blocked can be mistaken in thinking so.
            Written::Moves(moves) if !moves.is_empty() || !is_last && !is_race => {
                match before.moved(moves).and_then(|table| with_forced_hits(table, &legal)) {
                    Err(error) if is_last => {
                        self.note(entry, format!("{name}'s last play is left out: {error}"));
                        // What he did is unknown, so the result is no resignation.
                        self.ended = Some("a play that cannot be made");
                        None
                    }
                    reached => Some(reached?),
                }
            }
            Written::Board(sides) => Some(oriented(*sides, before)?),
            Written::Moves(_) | Written::Unknown => legal.iter().copied().exactly_one().ok(),
        };
        let after = reached.filter(|table| legal.contains(table)).map(|table| table.mover);
        let roll = Roll { place, dice, game, after };
        self.open_turn().into_iter().for_each(|turn| turn.roll = Some(roll));
        match reached {
            None => self.lose_track(entry, rest, format!("{name}'s play of {dice}")),
            Some(table) => self.table = seat.view(table),
        }
        if reached.is_some() && after.is_none() {
            self.note(
                entry,
                format!("{name}'s play of {dice} is illegal, and is followed as it stood"),
            );
        }
        self.next = Some(if reached.is_some() { seat.other() } else { seat });
        Ok(())
    }
}

/// A move such as `24/13` leaves out its middle point, where it may have had to hit.
fn with_forced_hits(written: Table, legal: &[Table]) -> Result<Table> {
    let fits =
        legal.iter().filter(|end| end.mover == written.mover && end.only_hits_since(&written));
    match fits.min_set_by_key(|end| end.waiter.on(BAR))[..] {
        [] => Ok(written),
        [&only] => Ok(only),
        _ => Err(invalid!("the play hits a blot on its way, and does not say which")),
    }
}

/// The board after a play, with the side that did not move as the waiter.
fn oriented([first, second]: [Position; 2], before: Table) -> Result<Table> {
    Setup::from(first).against(second)?;
    check_variation(first)?;
    let table = Table { mover: first, waiter: second };
    let fits = [table, table.turned()].into_iter().find(|table| table.only_hits_since(&before));
    fits.ok_or_else(|| invalid!("the board after this play does not follow from the game"))
}

/// Some sites show a variation only by setting up its opening position.
fn check_variation(side: Position) -> Result<()> {
    let name = match side.to_string().as_str() {
        "24:2 23:2 13:4 8:3 6:4" => "Nackgammon",
        "24:1 23:1 22:1" => "Hypergammon",
        _ => "backgammon",
    };
    super::record::check_variation(name)
}
