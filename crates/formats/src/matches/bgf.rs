//! Reads BGBlitz's `.bgf`: a line of JSON, and then the match as Smile or JSON, usually in gzip.

use std::fmt;
use std::io::Read;

use flate2::bufread::GzDecoder;
use pipple_engine::board::{BAR, Dice, Table};
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::text::excerpt;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::record::{
    self, Action, MOST_GAMES, Record, Rules, Seat, Stoppage, Win, Written, begin, check_variation,
};
use super::{LARGEST_MEGABYTES, check_unpacked, unreadable_at};

/// In place of the second die, it makes the first a code.
const CODE: i8 = 7;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Match {
    #[serde(default)]
    name_green: String,
    #[serde(default)]
    name_red: String,
    matchlen: u32,
    #[serde(default)]
    use_jacoby: bool,
    #[serde(default)]
    use_beaver: bool,
    use_cube: Option<bool>,
    cube_limit: Option<i32>,
    #[serde(default)]
    game_mode: i32,
    date: Option<String>,
    #[serde(deserialize_with = "few_games")]
    games: Vec<Game>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    score_green: u32,
    score_red: u32,
    #[serde(default)]
    is_crawford: bool,
    won_points: Option<i32>,
    lost_on_time: Option<bool>,
    was_forfeit: Option<bool>,
    initial: Option<Box<Start>>,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    points: Vec<i8>,
    cube: Option<u32>,
    #[serde(default)]
    cube_owner: i8,
}

#[derive(Deserialize)]
struct Move {
    player: i8,
    red: i8,
    green: i8,
    #[serde(default = "unused")]
    from: [i8; 4],
    #[serde(default = "unused")]
    to: [i8; 4],
}

/// An empty game is far smaller in the file than in memory, so the limit applies as they are read.
fn few_games<'de, D: Deserializer<'de>>(games: D) -> Result<Vec<Game>, D::Error> {
    struct Games;

    impl<'de> Visitor<'de> for Games {
        type Value = Vec<Game>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list of games")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Game>, A::Error> {
            let games = std::iter::from_fn(|| list.next_element().transpose()).take(MOST_GAMES + 1);
            match games.collect::<Result<Vec<Game>, _>>()? {
                games if games.len() <= MOST_GAMES => Ok(games),
                _ => Err(de::Error::custom(format!("it passes the limit of {MOST_GAMES} games"))),
            }
        }
    }
    games.deserialize_seq(Games)
}

fn unused() -> [i8; 4] {
    [-1; 4]
}

/// Green sits on the left.
fn seat(player: i8) -> Seat {
    if player < 0 { Seat::Left } else { Seat::Right }
}

fn first_line(bytes: &[u8]) -> &[u8] {
    bytes[..bytes.len().min(1000)].split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default()
}

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"{") && first_line(bytes).windows(5).any(|word| word == b"\"BGF\"")
}

fn unpacked(bytes: &[u8]) -> Result<Match> {
    let (mut body, mut inflated) = (&bytes[first_line(bytes).len()..], Vec::new());
    require!(body.len() > 2, "the file is cut short at byte {}", bytes.len());
    if !body.trim_ascii_start().starts_with(b"{") && !body.starts_with(b":)") {
        let most = LARGEST_MEGABYTES * 1_000_000 + 1;
        let read = GzDecoder::new(&mut body).take(most).read_to_end(&mut inflated);
        check_unpacked(read.map_err(|error| unreadable_at(bytes.len() - body.len(), &error))?)?;
        body = &inflated;
    }
    let length = body.len();
    let read = match body.starts_with(b":)") {
        true => serde_smile::from_reader(&mut body).map_err(|error| {
            format!("{} at byte {}", excerpt(&error.to_string()), length - body.len())
        }),
        false => serde_json::from_slice(body).map_err(|error| {
            let reason = error.to_string();
            let (cause, place) = reason.rsplit_once(" at ").unwrap_or((&reason, "its start"));
            format!("{} at {place}", excerpt(cause))
        }),
    };
    read.map_err(|cause| invalid!("its unpacked match cannot be read: {cause}"))
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Vec<Record>> {
    let found = unpacked(bytes)?;
    check_variation(if found.game_mode == 0 { "backgammon" } else { "a variant" })?;
    require!(!found.games.is_empty(), "this BGBlitz file holds no game");
    let limit = found.cube_limit.filter(|&limit| limit > 0).map_or(u32::MAX, |limit| limit as u32);
    let blank = Record {
        rules: Rules {
            length: found.matchlen,
            jacoby: found.use_jacoby,
            beavers: found.use_beaver,
            cube_limit: if found.use_cube == Some(false) { 1 } else { limit },
            ..Rules::default()
        },
        names: [&found.name_green, &found.name_red].map(|name| excerpt(name)),
        date: found.date.as_deref().and_then(record::date),
        unit: Some("entry"),
        ..Record::default()
    };
    let mut records = Vec::new();
    for (game, number) in found.games.iter().zip(1..) {
        let (score, is_crawford) = ([game.score_green, game.score_red], game.is_crawford);
        let mut record = Record { number, line: 1, score, is_crawford, ..blank.clone() };
        record.tells_time = game.lost_on_time.is_some();
        record.stoppage = match (game.lost_on_time, game.was_forfeit) {
            (Some(true), _) => Some(Stoppage::Time),
            (_, Some(true)) => Some(Stoppage::Forfeit),
            _ => None,
        };
        if let Some(Err(error)) = game.initial.as_ref().map(|start| start.set_up(&mut record)) {
            record.spoil(1, error);
        }
        let points = game.won_points.and_then(|points| points.try_into().ok()).filter(|&n| n > 0);
        for (entry, line) in game.moves.iter().zip(1..) {
            let seat = seat(entry.player);
            match entry.action() {
                Ok(Some(action)) => {
                    record.win = None;
                    record.add(line, seat, action);
                }
                Ok(None) if entry.red == 4 => {
                    record.win = Some(Win { seat: Some(seat), points, line })
                }
                Ok(None) if entry.red == 9 && record.win.is_none() => {
                    record.win = Some(Win { seat: Some(seat.other()), points, line });
                }
                Ok(None) => {}
                Err(error) => record.spoil(line, error),
            }
        }
        begin(&mut records, record)?;
    }
    Ok(records)
}

impl Start {
    fn set_up(&self, record: &mut Record) -> Result<()> {
        require!(self.points.len() >= BAR - 1, "the starting board has fewer than 24 points");
        // The file has Green's points from his 1-point up, and Red's men are positive. The two bars
        // follow in an order that is not known, so their signs tell them apart.
        let green = |at: usize| self.points.get(at).map_or(0, |&men| -i32::from(men));
        let bars = [BAR - 1, BAR].map(green);
        let table = Table::from_signed(std::array::from_fn(|point| match point {
            0 => bars.iter().filter(|&&men| men < 0).sum(),
            BAR => bars.iter().filter(|&&men| men > 0).sum(),
            _ => green(point - 1),
        }))?;
        let owner = (self.cube_owner != 0).then(|| seat(self.cube_owner));
        let cube = Action::SetCube(self.cube.unwrap_or(1).max(1));
        for action in [Action::SetMen([table.mover, table.waiter]), cube, Action::SetOwner(owner)] {
            record.add(1, Seat::Left, action);
        }
        Ok(())
    }
}

impl Move {
    /// `None` for what only concerns the game's end.
    fn action(&self) -> Result<Option<Action>> {
        let dice = |first: i8, second: i8| Dice::new(first as u8, second as u8);
        Ok(Some(match (self.green, self.red) {
            (CODE, 1) => Action::Double(None),
            (CODE, 2) => Action::Take,
            (CODE, 3) => Action::Pass,
            (CODE, 5) => Action::Roll(dice(self.from[0], self.to[0])?, Written::Moves(Vec::new())),
            (CODE, 4 | 6 | 8 | 9) => return Ok(None),
            (CODE, code) => return Err(invalid!("its code, {code}, is unknown")),
            (green, red) => {
                let steps = self.from.into_iter().zip(self.to).filter(|&(from, _)| from > 0);
                let steps: Vec<_> =
                    steps.map(|(from, to)| (from as usize, to.max(0) as usize)).collect();
                require!(
                    steps.iter().all(|step| step.0.max(step.1) <= BAR),
                    "a point is past the bar"
                );
                let written =
                    if steps.is_empty() { Written::Unknown } else { Written::Moves(steps) };
                Action::Roll(dice(green, red)?, written)
            }
        }))
    }
}
