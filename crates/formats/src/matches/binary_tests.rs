//! The binary formats, on files written here to their descriptions.

use std::io::Write;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use itertools::Itertools;
use pipple_engine::board::{BAR, Position};
use serde_json::{Value, json};

use super::tests::{SELF_PLAY, damaged, read};
use super::xg::RECORD;
use super::*;
use crate::{PositionList, SavedPosition};

type Field = (usize, Vec<u8>);

fn int(at: usize, value: i32) -> Field {
    (at, value.to_le_bytes().into())
}

fn board(at: usize, viewer: Position, other: Position) -> Field {
    (at, (0..=BAR).map(|point| viewer.on(point).wrapping_sub(other.on(BAR - point))).collect())
}

fn record(kind: u8, fields: impl IntoIterator<Item = Field>) -> Vec<u8> {
    let mut record = vec![0; RECORD];
    record[8] = kind;
    for (at, bytes) in fields {
        record[at..at + bytes.len()].copy_from_slice(&bytes);
    }
    record
}

fn sign(seat: Seat) -> i32 {
    [1, -1][seat]
}

fn opening(length: i32, names: [&str; 2]) -> Vec<u8> {
    let wide = |name: &str| name.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let date = (128, 45_963.5_f64.to_le_bytes().into());
    record(
        0,
        [
            int(92, length),
            date,
            int(552, 30),
            int(612, 10),
            (880, wide(names[0])),
            (1138, wide(names[1])),
        ],
    )
}

/// A board and a cube as the left player sees them.
fn state(seat: Seat, setup: Setup, [at_board, at_cube]: [usize; 2]) -> [Field; 2] {
    let setup = if seat == Seat::Left { setup } else { setup.swapped().unwrap() };
    let game = setup.game.unwrap();
    let cube = game.owner.map_or(0, |owner| [1, -1][owner] * game.cube.ilog2() as i32);
    [board(at_board, setup.roller(), setup.opponent().unwrap()), int(at_cube, cube)]
}

fn cube_record(seat: Seat, setup: Setup, more: impl IntoIterator<Item = Field>) -> Vec<u8> {
    let unanalysed = [int(12, sign(seat)), int(16, -1), int(20, -1), int(120, -100)];
    record(2, unanalysed.into_iter().chain(state(seat, setup, [36, 32])).chain(more))
}

fn analysed(setup: Setup) -> Vec<Field> {
    let figure = |at, value: f32| (at, value.to_le_bytes().into());
    let sides = board(64, setup.roller(), setup.opponent().unwrap());
    vec![
        sides,
        int(92, 1),
        int(120, 0),
        figure(136, 0.75),
        figure(152, 0.75),
        figure(156, 1.125),
        figure(160, 1.0),
    ]
}

fn points_won(game: &PlayedGame) -> [i32; 2] {
    let turn = game.turns[0];
    let score = turn.start().game.unwrap().score.unwrap();
    [turn.seat, turn.seat.other()].map(|seat| (score.length - score.away[seat]) as i32)
}

fn xg_records(matches: &Matches) -> Vec<u8> {
    let mut records = vec![opening(5, ["North", "South"])];
    for game in &matches.games {
        let ([left, right], is_crawford) =
            (points_won(game), game.turns[0].start().game.unwrap().is_crawford());
        records.push(record(
            1,
            [
                int(12, left),
                int(16, right),
                (20, vec![is_crawford.into()]),
                int(48, game.number as i32),
            ],
        ));
        for (at, turn) in game.turns.iter().enumerate() {
            let answer =
                turn.double.and_then(|double| double.answer).map_or(-1, |a| a.is_take.into());
            let mut fields = vec![int(16, turn.double.is_some().into()), int(20, answer)];
            fields.extend(analysed(turn.start()));
            records.push(cube_record(turn.seat, turn.start(), fields));
            let Some((roll, setup)) = turn.roll.zip(turn.rolled()) else { continue };
            let waiter = game
                .turns
                .get(at + 1)
                .map_or(setup.opponent().unwrap(), |next| next.start().roller());
            let [high, low] = [roll.dice.high(), roll.dice.low()].map(|die| die as i32);
            let play = [int(64, sign(turn.seat)), int(100, low), int(104, high)];
            let made = roll.after.map(|after| [board(35, after, waiter), (2308, vec![1])]);
            let fields = state(turn.seat, setup, [9, 108]).into_iter().chain(play);
            records.push(record(3, fields.chain(made.into_iter().flatten())));
        }
        let result = game.resignation.map(|end| {
            [
                int(24, sign(end.seat.other())),
                int(28, (end.times * end.setup.game.unwrap().cube) as i32),
            ]
        });
        records.push(record(4, result.into_iter().flatten()));
    }
    records.concat()
}

fn xg(records: &[u8]) -> Vec<u8> {
    let mut header = b"RGMH".to_vec();
    header.extend([1, 32, 0, 0, 3, 0, 0].into_iter().flat_map(i32::to_le_bytes));
    header.extend(b"jpg");
    let mut stream = ZlibEncoder::new(header, Compression::fast());
    stream.write_all(records).unwrap();
    stream.finish().unwrap()
}

/// A redouble and a pass at 7-away 5-away, with the right player on roll.
fn xgp_records() -> (Setup, Vec<u8>) {
    let setup: Setup = "XGID=-DB-A---------------b-c-a-:1:1:1:00:0:2:0:7:10".parse().unwrap();
    let game = record(1, [int(12, 2), int(48, 1)]);
    (
        setup,
        [opening(7, ["Zoë", "Иван"]), game, cube_record(Seat::Right, setup, analysed(setup))]
            .concat(),
    )
}

fn bgf_match() -> Value {
    let game = |record: &Record| {
        let entry = |seat, red: usize, green: usize, steps: &[(usize, usize)]| {
            let ends = |end: fn(&(usize, usize)) -> usize| -> [i32; 4] {
                std::array::from_fn(|at| steps.get(at).map_or(-1, |step| end(step) as i32))
            };
            let (from, to) = (ends(|step| step.0), ends(|step| step.1));
            json!({ "player": -sign(seat), "red": red, "green": green, "from": from, "to": to, "luck": "0.1" })
        };
        let moves = record.entries.iter().map(|played| match &played.action {
            record::Action::Roll(dice, record::Written::Moves(steps)) => {
                entry(played.seat, dice.low(), dice.high(), steps)
            }
            record::Action::Roll(dice, _) => entry(played.seat, 5, 7, &[(dice.low(), dice.high())]),
            record::Action::Double(_) => entry(played.seat, 1, 7, &[]),
            record::Action::Take => entry(played.seat, 2, 7, &[]),
            _ => entry(played.seat, 3, 7, &[]),
        });
        let win = record.win.unwrap();
        let points =
            [2, 0, 0, 0, 0, -5, 0, -3, 0, 0, 0, 5, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2, 0, 0];
        json!({
            "scoreGreen": record.score[0],
            "scoreRed": record.score[1],
            "isCrawford": record.is_crawford,
            "wonPoints": win.points,
            "initial": { "points": points, "cube": 1, "cubeOwner": 0 },
            "moves": moves.chain([entry(win.seat.unwrap(), 4, 7, &[])]).collect_vec(),
        })
    };
    let records = text::parse(str::from_utf8(SELF_PLAY[0].1).unwrap()).unwrap();
    json!({
        "nameGreen": "North", "nameRed": "South", "matchlen": 5, "cubeLimit": -1, "date": "Nov 2, 2025",
        "games": records.iter().map(game).collect_vec(),
    })
}

const BGF: &[u8] =
    b"{\"format\":\"BGF\",\"version\":\"1.0\",\"compress\":true,\"useSmile\":true}\n";

fn bgf(body: &[u8]) -> Vec<u8> {
    let mut stream = GzEncoder::new(BGF.to_vec(), Compression::fast());
    stream.write_all(body).unwrap();
    stream.finish().unwrap()
}

fn smile() -> Vec<u8> {
    serde_smile::to_vec(&bgf_match()).unwrap()
}

/// All that a review reads from the games.
fn told(matches: &Matches) -> Vec<String> {
    let game = |game: &PlayedGame| {
        let turns = game.turns.iter().map(|turn| {
            let roll = turn.roll.map(|roll| (roll.place.row, roll.after));
            (turn.seat, turn.place.row, turn.start(), turn.rolled(), roll)
        });
        let end = game.resignation.map(|end| (end.seat, end.place.row, end.setup, end.times));
        format!("{} {:?} {:?} {end:?}", game.number, game.names, turns.collect_vec())
    };
    matches.games.iter().map(game).chain(matches.left_out()).chain(matches.notes()).collect()
}

#[test]
fn a_match_is_the_same_in_every_format() {
    let text = read(SELF_PLAY[0].1);
    assert_eq!(text.games.iter().flat_map(|game| game.resignation).count(), 3);
    assert_eq!(told(&read(SELF_PLAY[1].1)), told(&text));
    let plain = [BGF, bgf_match().to_string().as_bytes()].concat();
    for bytes in [xg(&xg_records(&text)), bgf(&smile()), plain] {
        let matches = read(bytes);
        assert_eq!(told(&matches), told(&text));
        assert_eq!(matches.games[0].date.unwrap().to_string(), "2025-11-02");
    }
}

#[test]
fn a_saved_position_has_its_score_its_dice_and_only_a_fresh_analysis() {
    let (setup, records) = xgp_records();
    let saved = SavedPosition::from_bytes(&xg(&records)).unwrap();
    assert_eq!(saved.setup, setup);
    let words = saved.analysis.unwrap().to_string();
    assert!(
        words.contains("(2-ply) has no double 0.750, a take 1.125 and a pass 1.000, with 75.0%")
    );
    let dice = [int(64, -1), int(100, 1), int(104, 3)];
    let play = record(3, state(Seat::Right, setup, [9, 108]).into_iter().chain(dice));
    let rolled = SavedPosition::from_bytes(&xg(&[&records[..], &play].concat())).unwrap();
    assert_eq!(rolled.setup, setup.with_dice("31".parse().unwrap()));
    let mut edited = records.clone();
    edited[2 * RECORD + 65] -= 1;
    assert_eq!(SavedPosition::from_bytes(&xg(&edited)).unwrap().analysis, None);
    assert!(read(xg(&records)).check_any().unwrap_err().to_string().contains("one position"));
}

#[test]
fn a_beaver_and_names_in_any_alphabet_are_read() {
    let setup: Setup = "ag0AAPEJAAAAAA:cAkAAAAAAAAE".parse().unwrap();
    let beavered = cube_record(Seat::Left, setup, [int(16, 1), int(20, 2), int(24, 1)]);
    let records =
        [opening(99_999, ["Zoë", "Иван"]), record(1, [int(48, 1)]), beavered, record(4, [])];
    let game = &read(xg(&records.concat())).games[0];
    assert_eq!(game.names.each_ref().map(|name| &**name), ["Zoë", "Иван"]);
    assert!(game.turns[0].double.unwrap().answer.unwrap().is_beaver);
}

#[test]
fn what_unpacks_or_nests_past_the_limit_is_refused() {
    let refusal = |bytes: Vec<u8>| read(bytes).check_any().unwrap_err().to_string();
    let huge = vec![9; 51_000_000];
    for bytes in [xg(&huge), bgf(&huge)] {
        assert!(refusal(bytes).contains("unpacks to more than the limit of 50 MB"));
    }
    let games = [r#"{"scoreGreen":0,"scoreRed":0,"moves":[]},"#].repeat(20_001).concat();
    assert!(
        refusal(bgf(format!("{{\"games\":[{games}").as_bytes())).contains("limit of 20000 games")
    );
    let nested = [b":)\n\x01\xfa\x80a".as_slice(), &[0xf8; 100_000]].concat();
    assert!(refusal(bgf(&nested)).contains("recursion limit"));
    assert!(refusal(bgf(format!("{{\"a\":{}", "[".repeat(100_000)).as_bytes())).contains("EOF"));
}

#[test]
fn a_cut_or_changed_file_is_refused_with_its_place_or_read_as_it_was() {
    let (mut rng, mut short) = (fastrand::Rng::with_seed(24), read(SELF_PLAY[0].1));
    short.games.truncate(1);
    for clean in [xg(&xg_records(&short)), xg(&xgp_records().1), bgf(&smile())] {
        for _ in 0..60 {
            let at = rng.usize(BGF.len()..clean.len());
            let cut = unpack(&clean[..at], Expected::Match).err().unwrap().to_string();
            assert_eq!(cut, format!("the file is cut short at byte {}", grouped(at)));
            let mut changed = clean.clone();
            changed[at] ^= 1 << rng.u8(..8);
            match unpack(&changed, Expected::Match) {
                Err(error) => assert!(error.to_string().contains("byte"), "{error}"),
                Ok(_) => assert_eq!(told(&read(&changed)), told(&read(&clean))),
            }
        }
    }
}

#[test]
fn damage_under_a_sound_checksum_never_panics_or_gives_an_illegal_position() {
    let (mut rng, mut short) = (fastrand::Rng::with_seed(24), read(SELF_PLAY[0].1));
    short.games.truncate(1);
    short.games[0].turns.truncate(3);
    let (streams, smile) = ([xg_records(&short), xgp_records().1], smile());
    let mut kept = 0;
    for round in 0..900 {
        let bytes = match streams.get(round % 3).cloned() {
            None => [BGF, &damaged(&smile, &mut rng)].concat(),
            Some(mut records) => {
                let start = RECORD * rng.usize(..records.len() / RECORD);
                (0..3).for_each(|_| records[start + rng.usize(8..170)] = rng.i8(-3..4) as u8);
                xg(&records)
            }
        };
        let Ok(list) = PositionList::from_bytes(bytes, String::new(), None) else { continue };
        kept += 1;
        for setup in list.rows().take(20).map(|row| row.setup) {
            assert_eq!(setup.xgid().parse::<Setup>().unwrap().xgid(), setup.xgid());
        }
    }
    assert!((100..800).contains(&kept), "{kept}");
}

/// Other crates' tests read these. Set `WRITE_FIXTURES` to write them again.
#[test]
fn the_fixtures_hold_what_is_written_here() {
    let setups = |bytes: &[u8]| {
        let list = PositionList::from_bytes(bytes, String::new(), None).unwrap();
        list.rows().map(|row| row.setup).collect_vec()
    };
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    for (name, bytes) in [
        ("matches/self-play.xg", xg(&xg_records(&read(SELF_PLAY[0].1)))),
        ("matches/self-play.bgf", bgf(&smile())),
        ("redouble.xgp", xg(&xgp_records().1)),
    ] {
        if std::env::var_os("WRITE_FIXTURES").is_some() {
            std::fs::write(folder.join(name), &bytes).unwrap();
        }
        assert_eq!(setups(&std::fs::read(folder.join(name)).unwrap()), setups(&bytes), "{name}");
    }
}

/// One game from a bearoff, which ends with a code and no play.
fn ended(header: Vec<u8>, code: i32) -> PlayedGame {
    let setup = "ag0AAPEJAAAAAA:cAkAAAAAAAAE".parse().unwrap();
    let records = [
        header,
        record(1, [int(48, 1)]),
        cube_record(Seat::Left, setup, [int(16, 1), int(20, 1)]),
        record(4, [int(24, 1), int(28, 2), int(32, code)]),
    ];
    read(xg(&records.concat())).games.remove(0)
}

#[test]
fn an_xg_file_says_how_a_game_ended() {
    for (code, stoppage) in
        [(101, None), (104, Some(Stoppage::Forfeit)), (1001, Some(Stoppage::Settlement))]
    {
        let game = ended(opening(5, ["Ann", "Bob"]), code);
        assert_eq!((game.stoppage, game.resignation.is_some()), (stoppage, stoppage.is_none()));
    }
}

#[test]
fn galaxys_match_of_an_even_length_is_a_money_game() {
    for (length, place, away) in [
        (16, "BackgammonGalaxy", None),
        (7, "BackgammonGalaxy", Some([7, 7])),
        (16, "Monte Carlo", Some([16, 16])),
    ] {
        let place = [&[place.len() as u8], place.as_bytes()].concat();
        let header = record(0, [int(92, length), (100, vec![1]), (283, place)]);
        assert_eq!(ended(header, 101).turns[0].start().game.unwrap().away(), away);
    }
}

#[test]
fn a_bgf_file_gives_green_his_own_points_and_says_who_lost_on_time() {
    let mut points = [0; 28];
    (points[0], points[1], points[18]) = (-1, -1, 2);
    for (on_time, stoppage) in [(true, Some(Stoppage::Time)), (false, None)] {
        let moves = [1, 2, 4].map(
            |code| json!({ "player": if code == 2 { 1 } else { -1 }, "green": 7, "red": code }),
        );
        let game = json!({ "scoreGreen": 0, "scoreRed": 0, "initial": { "points": points }, "moves": moves, "lostOnTime": on_time });
        let game = read(bgf(json!({ "matchlen": 0, "games": [game] }).to_string().as_bytes()))
            .games
            .remove(0);
        let sides = game.turns[0].start().sides().map(|side| side.to_string()).collect_vec();
        assert_eq!(sides, ["0 0 0 0 1 1", "2 0 0 0 0 0"]);
        assert_eq!(
            (game.stoppage, game.resignation.map(|end| end.may_be_time)),
            (stoppage, (!on_time).then_some(false))
        );
    }
}
