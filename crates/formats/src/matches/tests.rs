//! Each dialect's quirks, on games small enough to follow by hand.

use itertools::Itertools;

use super::*;

macro_rules! fixture {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../../../../tests/fixtures/matches/", $name)).as_slice())
    };
}

/// The same two games in each.
const DIALECTS: [(&str, &[u8]); 6] = [
    fixture!("galaxy.txt"),
    fixture!("studio.txt"),
    fixture!("xg-mobile.xg"),
    fixture!("opengammon.mat"),
    fixture!("dailygammon.mat"),
    fixture!("gnubg.sgf"),
];
pub(crate) const SELF_PLAY: [(&str, &[u8]); 2] =
    [fixture!("self-play.mat"), fixture!("self-play.sgf")];

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Matches {
    let mut matches = Matches::default();
    matches.add("m", bytes.as_ref());
    matches
}

/// A file with a few bytes changed, lost or repeated.
pub(crate) fn damaged(clean: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = clean.to_vec();
    for _ in 0..rng.usize(1..4) {
        let [at, from] = [(); 2].map(|()| rng.usize(..bytes.len()));
        let piece = bytes[from..].iter().take(rng.usize(..30)).copied().collect_vec();
        match rng.u8(..4) {
            0 => bytes[at] = rng.u8(..),
            1 => bytes[at] = rng.digit(10) as u8,
            2 => drop(bytes.drain(at..bytes.len().min(at + piece.len()))),
            _ => drop(bytes.splice(at..at, piece)),
        }
        bytes.push(b'\n');
    }
    bytes
}

fn money(rows: &str) -> Matches {
    read(format!("0 point match\nGame 1\nAnn : 0     Bob : 0\n{rows}"))
}

fn last(matches: &Matches) -> Setup {
    matches.positions().last().unwrap_or_else(|| panic!("{:?}", matches.left_out))
}

#[test]
fn every_dialect_gives_the_same_games() {
    let expected = read(DIALECTS[0].1).positions().collect_vec();
    let redouble = expected[9];
    assert_eq!(redouble.roller().to_string(), "25:1 24:1 13:4 10:1 8:1 6:5 3:2");
    assert_eq!(redouble.opponent().unwrap().to_string(), "24:1 23:1 13:3 10:2 7:2 6:2 5:2 4:2");
    assert_eq!(redouble.game.unwrap().to_string(), "3-away 3-away, cube 2, roller owns");
    assert_eq!(expected[11].game.unwrap().to_string(), "1-away 3-away, Crawford");
    for (name, bytes) in DIALECTS {
        let matches = read(bytes);
        assert_eq!((&matches.left_out, &matches.notes), (&vec![], &vec![]), "{name}");
        assert_eq!(matches.positions().collect_vec(), expected, "{name}");
        assert_eq!(
            matches.games[0].names.each_ref().map(|n| &**n),
            ["Ann Müller", "Bob"],
            "{name}"
        );
    }
}

#[test]
fn spacing_and_line_ends_make_no_difference() {
    let clean = str::from_utf8(SELF_PLAY[0].1).unwrap();
    let squeezed = clean.lines().map(|line| line.split_whitespace().join(" ")).join("\n");
    for text in
        [squeezed, clean.replace('\n', "\r"), clean.replace("      ", "\t"), clean.to_uppercase()]
    {
        assert!(read(&text).positions().eq(read(clean).positions()), "{text}");
    }
}

#[test]
fn text_and_sgf_agree_on_every_turn_and_its_number() {
    let [text, sgf] = SELF_PLAY.map(|(_, bytes)| read(bytes));
    assert_eq!(text.games.len(), 5);
    assert!(text.positions().eq(sgf.positions()));
    let rows = |matches: &Matches| {
        matches.games.iter().flat_map(|game| &game.turns).map(|turn| turn.place.row).collect_vec()
    };
    assert_eq!(rows(&text), rows(&sgf));
}

#[test]
fn only_the_first_game_at_one_away_is_the_crawford_game() {
    let game =
        |(number, score)| format!("Game {number}\nAnn : 4   Bob : {score}\n1) 31: 8/5 6/5\n");
    let games = [(2, 0), (3, 1), (4, 4)].map(game).concat();
    let crawford = |tag: &str| {
        let matches = read(format!("; [Crawford \"{tag}\"]\n5 point match\n{games}"));
        matches.positions().map(|setup| setup.game.unwrap().is_crawford()).collect_vec()
    };
    assert_eq!((crawford("On"), crawford("Off")), (vec![true, false, false], vec![false; 3]));
}

#[test]
fn a_joined_move_hits_only_where_it_must() {
    // Bob leaves a blot on Ann's 18-point. Her other way, by 19, is blocked; by 20 it is open.
    let bar =
        |play: &str| last(&money(&format!("1)   21: 8/7 13/11\n2) {play}   11:"))).roller().on(25);
    assert_eq!([bar("65: 24/13"), bar("62: 24/16"), bar("62: 24/18*/16")], [1, 0, 1]);
}

#[test]
fn a_beaver_leaves_the_cube_with_the_taker() {
    for rows in
        ["2) Doubles => 2  Beavers => 4\n3) 42:", "2) Doubles => 2  Beavers => 4\n3) Takes\n4) 42:"]
    {
        let game = last(&money(&format!("1) 31: 8/5 6/5  31: 8/5 6/5\n{rows}"))).game.unwrap();
        assert_eq!(game.to_string(), "money, beavers, cube 4, opponent owns");
    }
}

#[test]
fn an_illegal_play_that_stood_is_followed() {
    let dump =
        "0;0;1;0;0;Ann;Bob;0;0;0;1;0;0;-2;0;0;0;0;5;0;4;0;0;0;-5;4;0;0;0;-3;0;-5;0;0;0;0;2;0;6;5;";
    for play in ["13/8".into(), format!("Illegal play ({dump})")] {
        let matches = money(&format!("1) 31: {play}  65: 24/13"));
        assert_eq!(last(&matches).opponent().unwrap().to_string(), "24:2 13:4 8:4 6:5");
        let note = "m, game 1, line 4: Ann's play of 31 is illegal, and is followed as it stood";
        assert_eq!(matches.notes().collect_vec(), [note]);
        assert_eq!(matches.games[0].turns[0].roll.unwrap().after, None);
    }
}

/// The games that follow 21: 6/5 6/4 and 65: 6/off 5/off, from three men on each of 6, 5 and 4.
fn bearoff(cube: i8, rows: &str) -> Matches {
    money(&format!(
        "; Set Pos=----CCC------------ccc----/{cube}\n1) 21: 6/5 6/4  65: 6/0 5/0\n{rows}"
    ))
}

#[test]
fn a_missing_play_is_filled_in_if_forced_and_otherwise_ends_the_reading() {
    let forced = bearoff(0, "2) 66:  64: 6/0 4/0\n3) Doubles => 2  Drops");
    assert_eq!(last(&forced).roller().to_string(), "0 1 4 0 0 0");
    for (gap, turns) in [("65:", 3), ("65: ???", 3), ("65: Cannot Move", 3), ("???", 2)] {
        let matches = bearoff(0, &format!("2) {gap}  64: 6/0 4/0\n3) 43: 4/0 5/2"));
        assert_eq!(matches.games[0].turns.len(), turns, "{gap}");
        assert!(matches.notes[1].reason.contains("followed no further"), "{gap}");
    }
}

#[test]
fn remarks_and_the_way_that_a_game_ends_cost_no_turn() {
    for (rows, turns) in [
        ("2) wants to resign  Wins 1 point", 2),
        ("2) wants to resign  Rejects\n3) 65: 6/0 5/0", 3),
        ("2) Ann Lee 2 Wins 1 point", 2),
        ("2) 43: 9/5  Wins 1 point", 3),
        ("2) 65: 6/0? 5/0!!  64: 6/0 4/0 ?! {forced}\n3) Doubles => 2?  Takes!", 5),
    ] {
        assert_eq!(
            bearoff(0, rows).games.first().map(|game| game.turns.len()),
            Some(turns),
            "{rows}"
        );
    }
}

/// GNU Backgammon 1.07 gives `/1` to the right player.
#[test]
fn a_cube_that_is_set_up_has_its_value_and_owner() {
    let first = |matches: Matches| matches.positions().next().unwrap().game.unwrap().to_string();
    assert_eq!(first(bearoff(1, "")), "money, cube 2, opponent owns");
    assert_eq!(first(bearoff(-2, "")), "money, cube 4, roller owns");
    assert_eq!(first(bearoff(1, "2) Doubles => 4  Takes")), "money, cube 2, roller owns");
    assert_eq!(first(read("(;GM[6];CV[2];CO[w];W[31hefe])")), "money, cube 2, roller owns");
}

#[test]
fn a_game_counts_once_however_it_is_saved() {
    let whole = str::from_utf8(SELF_PLAY[0].1).unwrap();
    let part = whole.lines().take(45).join("\n");
    let sgf = str::from_utf8(SELF_PLAY[1].1).unwrap().replace("PW[", "PW[Dr ");
    for files in [[whole, &part, &sgf], [&part, whole, whole]] {
        let mut matches = Matches::default();
        files
            .iter()
            .zip(["a", "b", "c"])
            .for_each(|(text, name)| matches.add(name, text.as_bytes()));
        assert!(matches.positions().eq(read(whole).positions()));
        assert!(matches.notes().last().unwrap().ends_with("and count once"));
    }
    let mut matches = bearoff(0, "2) 43: 4/0 5/2");
    matches.add("other", b"0 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5");
    matches.add("another", b"0 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 24/20");
    assert_eq!(matches.games.len(), 3);
}

#[test]
fn a_lone_game_is_read_for_money() {
    for names in [" Ann Lee                        Bob\n", "; [Site \"x\"]\nAnn Lee\tBob\n"] {
        let matches = read(format!("{names}  1) 31: 8/5 6/5      65: 24/13"));
        assert!(matches.positions().eq(money("1) 31: 8/5 6/5  65: 24/13").positions()));
        assert_eq!(matches.games[0].names.each_ref().map(|name| &**name), ["Ann Lee", "Bob"]);
        assert!(matches.notes[0].reason.contains("money game"));
    }
}

#[test]
fn a_game_is_resigned_only_if_the_file_says_who_won_it() {
    for (rows, expected) in [
        ("      Wins 2 points", Some((Seat::Right, Seat::Left, None, 2))),
        ("2) Bob wins 1 point", Some((Seat::Left, Seat::Left, None, 1))),
        ("2) 43: ????      Wins 1 point", Some((Seat::Left, Seat::Left, "43".parse().ok(), 1))),
        ("2) Doubles => 2  Takes\n3)  Resigns", Some((Seat::Left, Seat::Left, None, 1))),
        ("Wins 1 point\nGame 2\nAnn : 0  Bob : 2", Some((Seat::Left, Seat::Left, None, 2))),
        ("Wins 1 point", None),
        ("      Wins 7 points and the match", None),
        ("2) Doubles => 2  Drops\n      Wins 1 point", None),
        ("2) 43: ???  64: 6/0 4/0\n      Wins 1 point", None),
        ("2) 43: 4/0 5/2", None),
        ("2) 43: 9/5  Wins 1 point", None),
    ] {
        let end = bearoff(0, rows).games[0].resignation;
        assert_eq!(
            end.map(|end| (end.seat, end.roller, end.setup.dice, end.times)),
            expected,
            "{rows}"
        );
    }
}

#[test]
fn a_damaged_list_or_position_never_panics_or_gives_an_illegal_one() {
    let boards = include_str!("../../../../tests/fixtures/boards.txt");
    let drawn = boards.lines().skip(2).take(13).join("\n");
    let snowie =
        "7;0;0;0;1;Ann;Bob;1;6;2;1;0;0;1;0;0;5;0;1;0;0;0;0;0;0;0;0;0;0;0;0;-2;-1;-2;-1;-1;0;0;0;0;";
    let table =
        "game;position;opponent;weight;xgid\n1;6:2 5:1;1 0 5 0 0 1;2,5;\n2;ag0AAPEJAAAAAA;;1;";
    let (mut rng, mut kept) = (fastrand::Rng::with_seed(24), 0);
    for clean in [&drawn, snowie, table].repeat(1000) {
        let mut bytes = damaged(clean.as_bytes(), &mut rng);
        bytes.truncate(rng.usize(..4 * bytes.len()));
        for row in crate::PositionList::from_bytes(bytes, String::new(), None)
            .iter()
            .flat_map(|list| list.rows())
        {
            assert_eq!(row.setup.xgid().parse::<Setup>().unwrap().xgid(), row.setup.xgid());
            kept += 1;
        }
    }
    assert!(kept > 100, "{kept}");
}

#[test]
fn a_game_that_cannot_be_followed_costs_no_other() {
    for (rows, cause) in [
        ("1) 31: 9/5  65: 24/13", "line 4: the player has no man on his 9-point"),
        ("1) 51: 24/19 24/23  65: 24/13", "line 4: the player's 19-point is blocked"),
        ("1) 31: 8/5 6/five", "line 4: `6/five` cannot be read"),
        ("1) 71: 8/1 6/5", "line 4: `71: 8/1 6/5` cannot be read"),
        ("1) 31: 8/5 6/5  Takes", "line 4: Bob answers a double that was not offered"),
        (
            "1) 31: 8/5 6/5  Doubles => 2\n2) 42: 8/4 6/4",
            "line 5: the double before this roll has no answer",
        ),
        (
            "1) 31: 8/5 6/5  65: 24/13\n2) 42: 8/4 6/4\n3) 21: 13/10",
            "line 6: Ann acts twice running",
        ),
    ] {
        let matches = money(&format!("{rows}\nGame 2\nAnn : 1  Bob : 0\n1) 31: 8/5 6/5"));
        assert_eq!(matches.games.iter().map(|game| game.number).collect_vec(), [2], "{rows}");
        let left_out = matches.left_out().join("\n");
        assert!(left_out.starts_with(&format!("m, game 1, {cause}")), "{left_out}");
    }
    let torn = str::from_utf8(DIALECTS[5].1).unwrap().replace(";B[take]", ";B[tkae](");
    assert_eq!(
        read(torn).left_out().collect_vec(),
        ["m, game 1, line 8: `B[tkae]` cannot be read"]
    );
}

#[test]
fn other_formats_and_games_are_refused_by_name() {
    let endless = format!("0 point match\nGame 1\nA : 0 B : 0\n{}", "1) 66: 66:\n".repeat(1001));
    for (bytes, cause) in [
        (b"RGMH\x01\0\0\0".as_slice(), "cut short at byte 8"),
        (b"{\"format\":\"BGF\",\"compress\":true}\n\x1f\x8b\x08\0", "cut short at byte 37"),
        (b"; [Variation \"Nackgammon\"]\n1 point match\nGame 1\n", "the game is Nackgammon"),
        (b"(;FF[4]GM[6]RU[Crawford:Hypergammon3])", "the game is Hypergammon3"),
        (b"(;FF[4]GM[1];B[dd])", "not of backgammon"),
        (b"Game 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5", "length is missing"),
        (b"position\n6:1", "not a match file"),
        (endless.as_bytes(), "limit of 2000 moves"),
    ] {
        let error = read(bytes).check_any().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(read(format!("(;GM[6];W[31hefe]{}", "(;".repeat(500_000))).positions().count(), 1);
}

#[test]
fn a_damaged_file_never_panics_or_gives_an_illegal_position() {
    let mut rng = fastrand::Rng::with_seed(16);
    let (mut kept, mut left_out) = (0, 0);
    for (_, clean) in DIALECTS.into_iter().cycle().take(3000).chain(SELF_PLAY.repeat(50)) {
        let matches = read(damaged(clean, &mut rng));
        for setup in matches.positions() {
            assert_eq!(setup.xgid().parse::<Setup>().unwrap().xgid(), setup.xgid());
        }
        (kept, left_out) = (kept + matches.games.len(), left_out + matches.left_out.len());
    }
    assert!(kept > 3000 && left_out > 1000, "{kept} games were kept and {left_out} left out");
}

#[test]
fn a_gam_file_may_hold_several_games() {
    let game = |names: &str, first: &str| format!(" {names}\n  1) {first}\n      Wins 1 point\n\n");
    let text = game("Ann    Bob", "31: 8/5 6/5      42: 8/4 6/4")
        + &game("Cy    Di", "                 61: 13/7 8/7");
    let told = |game: &PlayedGame| (game.number, game.names[1].to_string(), game.turns.len());
    let games = read(text).games.iter().map(told).collect_vec();
    assert_eq!(games, [(1, "Bob".into(), 2), (2, "Di".into(), 1)]);
}

#[test]
fn an_sgf_result_tells_a_clock_from_a_resignation() {
    for (result, stoppage) in [("W+1R", None), ("B+T", Some(Stoppage::Time))] {
        let game = read(format!("(;FF[4]GM[6]RE[{result}];W[31hefe])")).games.remove(0);
        assert_eq!((game.stoppage, game.resignation.is_some()), (stoppage, stoppage.is_none()));
    }
}
