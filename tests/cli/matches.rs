//! Match files, wherever they can be given.

use std::fs;

use itertools::Itertools;
use pipple::{Matches, Setup};
use serde_json::{Value, json};

use crate::gnubg::peer;
use crate::support::*;

/// Ann's men on the 5- and 2-points are off with 19 rolls of 36. Bob needs one roll.
const LAST_ROLL: &str = "--A--A------------------a-";

/// One game from a position, with Ann's men in capitals.
fn game(length: u32, board: &str, rows: &str) -> String {
    format!("{length} point match\nGame 1\nAnn : 0      Bob : 0\n; Set Pos={board}/0\n{rows}\n")
}

fn decisions(text: &str) -> Vec<Value> {
    let found = Sandbox::new().write("m.mat", text).json("review m.mat");
    let brief = |d: &Value| {
        let loss = format!("{:.4}", number(d, "loss"));
        json!([d["player"], d["kind"], d["category"], d["made"], d["best"], loss])
    };
    found["decisions"].as_array().unwrap().iter().map(brief).collect()
}

fn with_self_play() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox
        .write("mine/a.mat", fs::read(checkout("tests/fixtures/matches/self-play.mat")).unwrap());
    sandbox
}

#[test]
fn cube_decisions_worked_by_hand() {
    // She gains 2/36 on each unit of the cube.
    assert_eq!(
        decisions(&game(0, LAST_ROLL, "1) Doubles => 2  Drops")),
        [
            json!(["Ann", "double", "cube", "double", "double", "0.0000"]),
            json!(["Bob", "take", "cube", "pass", "take", "0.8889"]),
        ]
    );
    assert_eq!(
        decisions(&game(0, LAST_ROLL, "1) 66: 5/off 2/off")),
        [json!(["Ann", "double", "cube", "no-double", "double", "0.0556"])]
    );
    assert_eq!(
        decisions(&game(0, LAST_ROLL, "1) Doubles => 2  Beavers => 4"))[1],
        json!(["Bob", "take", "cube", "beaver", "take", "0.1111"])
    );
    // With the match at stake there is no cube, and a forced play is no decision.
    assert!(decisions(&game(1, LAST_ROLL, "1) 66: 5/off 2/off")).is_empty());
}

#[test]
fn plays_worked_by_hand() {
    let last = |length, board, row| decisions(&game(length, board, row)).pop().unwrap();
    let thrown = last(0, "-AA---------------------a-", "1) 21: 2/1 1/off");
    assert_eq!([&thrown[2], &thrown[4], &thrown[5]], ["bearing_off", "2/off 1/off", "2.0000"]);
    let [money, match_point] = [0, 1].map(|n| last(n, "-A----MA----------------a-", "1) 21: 7/4"));
    assert_eq!([&money[2], &money[4], &money[5]], ["saving_gammons", "7/5 1/off", "1.0000"]);
    assert_eq!(match_point[5], "0.0000");
}

#[test]
fn a_cube_mistake_is_told_with_what_the_rules_say() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.write("m.txt", game(0, LAST_ROLL, "1) Doubles => 2  Drops")).run("review m.txt");
    let text = text.split_whitespace().join(" ");
    let id =
        "5:1 2:1".parse::<Setup>().unwrap().against("1:1".parse().unwrap()).unwrap().gnubg_id();
    for part in [
        "Bob passed, but should have taken. That cost 0.889 (exact).",
        "The Keith rule says take, which is right.",
        "Study this: a wrong pass.",
        &id,
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    let owned = game(0, LAST_ROLL, "1) 66: 5/off 2/off").replace("/0", "/-1");
    let found = sandbox.write("m.txt", owned).json("review m.txt");
    assert!(found["decisions"][0]["sentence"].to_string().contains("missed a redouble"));
    // One decision counts, and it loses 2/36.
    assert_near(&found["players"]["Ann"], 1e-9, &[("error_rate", 500.0 / 18.0)]);
    assert!(found["players"]["Bob"].is_null());
}

#[test]
fn themes_worked_by_hand() {
    // Ann's two men on the 3-point are off with 17 rolls of 36, and three on the 6-point with 1.
    let (even, weak) = ("---B--------------------a-", "------C-----------------a-");
    for (text, expected) in [
        (game(0, LAST_ROLL, "1) 66: 5/off 2/off"), "late_double"),
        (game(0, even, "1) Doubles => 2  Takes"), "early_double"),
        (game(0, "-B----------------------a-", "1) Doubles => 2  Takes"), "wrong_take"),
        (game(1, "-AA---------------------a-", "1) 21: 2/1 1/off"), "man_not_off"),
        (game(1, weak, "1) Resigns    Wins 1 point"), "resignation"),
        // After the Crawford game the trailer has nothing to lose.
        (
            format!(
                "; [Crawford \"Off\"]\n{}",
                game(3, even, "1) 66: 3/off(2)").replace("Bob : 0", "Bob : 2")
            ),
            "score_misjudged",
        ),
    ] {
        let themes = Sandbox::new().write("m.mat", &text).json("review m.mat")["themes"].take();
        assert!(themes[0]["theme"] == expected && themes[1].is_null(), "{text}{themes}");
    }
}

/// The handbook takes a man off with 4/off, and leaves a gap that costs more than the man.
#[test]
fn the_rule_that_made_a_mistake_is_never_prescribed() {
    let text = game(1, "----AEC------------dadb---", "1) 31: 4/off");
    let sandbox = Sandbox::new();
    let found = sandbox.write("m.mat", text).json("review m.mat");
    let (theme, rule) = (&found["themes"][0], &found["decisions"][0]["rules"][0]);
    assert_eq!([&rule["says"], &found["decisions"][0]["made"]], ["4/off", "4/off"]);
    assert!(theme["avoided"] == 0 && rule["is_right"] == false, "{found}");
    let screen = sandbox.run("review m.mat").split_whitespace().join(" ");
    assert!(screen.contains("an exception to the handbook") && screen.contains("wins more often"));
    assert!(screen.contains(theme["advice"].as_str().unwrap()), "{screen}");
    for text in [screen, theme.to_string()] {
        assert!(!text.contains("Take off as many men"), "{text}");
    }
}

#[test]
fn a_review_says_how_many_resignations_were_checked() {
    let text = game(0, "------E-----------------a-", "1) Resigns    Wins 1 point");
    let screen = Sandbox::new().write("m.mat", text).run("review m.mat");
    assert!(
        screen.split_whitespace().join(" ").contains("1 resignation was checked, with no mistake."),
        "{screen}"
    );
}

#[test]
fn a_resignation_costs_what_the_game_was_worth() {
    let resigns = |board, rows| decisions(&game(0, board, rows));
    let lost =
        |made: &str, loss| vec![json!(["Ann", "resign", "resigning", made, "play on", loss])];
    // One roll of 36 takes three men off the 6-point.
    let weak = "------C-----------------a-";
    assert_eq!(resigns(weak, "1) Resigns    Wins 1 point"), lost("resign a single game", "0.0556"));
    let hopeless = "------E-----------------a-";
    assert_eq!(resigns(hopeless, "1) Resigns    Wins 2 points"), lost("resign a gammon", "1.0000"));
    assert!(resigns(hopeless, "1) Resigns    Wins 1 point").is_empty());
}

#[test]
fn an_ending_that_may_be_a_clock_is_listed_and_never_charged() {
    for (rows, reason) in [
        ("1) Losses 1 point    Wins 1 point", "Ann gave up with 53% wins, perhaps out of time"),
        ("1)                   Wins 1 point on time", "it was lost on time"),
        ("1)                   Wins 7 points and the match", "the match was given up"),
    ] {
        let sandbox = Sandbox::new();
        let found = sandbox.write("m.mat", game(7, LAST_ROLL, rows)).json("review m.mat");
        let ending = &found["ungraded"][0];
        assert_eq!([&ending["file"], &ending["reason"]], ["m.mat", reason]);
        assert!(
            ending["game"] == 1 && found["decisions"] == json!([]) && found["themes"] == json!([])
        );
    }
}

/// A man on the 6-point misses with 9 rolls, so a take and a pass are worth the same.
#[test]
fn a_choice_with_nothing_at_stake_does_not_count() {
    let text = game(0, "------A-----------------a-", "1) Doubles => 2  Drops");
    let found = Sandbox::new().write("m.mat", text).json("review m.mat");
    assert_eq!([0, 1].map(|at| &found["decisions"][at]["counts"]), [true, false]);
}

#[test]
fn one_persons_names_make_one_player_with_a_trend() {
    let sandbox = Sandbox::new();
    for (file, name, date, rows) in [
        ("a", "Ann", "2024.01.31", "1) 66: 5/off 2/off"),
        ("b", "ANN", "2024.02.01", "1) 55: 5/off 2/off"),
        ("c", "ann77", "2025.03.01", "1) Doubles => 2  Takes"),
        ("d", "ann77", "2025.03.02", "1) Doubles => 2  Drops"),
    ] {
        let text = game(0, LAST_ROLL, rows).replace("Ann", name);
        sandbox.write(file, format!("; [EventDate \"{date}\"]\n{text}"));
    }
    let names = |found: &Value| found["players"].as_object().unwrap().keys().join(" ");
    assert_eq!(names(&sandbox.json("review a b c d")), "Ann Bob ann77");
    let found = sandbox.json("review a b c d --player ann --player Ann77");
    assert_eq!(names(&found), "Ann");
    let halves = &found["players"]["Ann"]["trend"]["halves"];
    assert_eq!([&halves[0]["to"], &halves[1]["from"]], ["2024-02-01", "2025-03-01"]);
    assert_near(&halves[0], 1e-9, &[("error_rate", 500.0 / 18.0)]);
    assert_near(&halves[1], 1e-9, &[("error_rate", 0.0)]);
}

#[test]
fn a_match_has_one_review_in_every_format_and_it_fits_a_screen() {
    let sandbox = Sandbox::new();
    let [text, xg, bgf] = ["mat", "xg", "bgf"].map(|ending| {
        let bytes = fs::read(checkout(&format!("tests/fixtures/matches/self-play.{ending}")));
        sandbox.write("m", bytes.unwrap()).json("review m")
    });
    let told = |found: &Value| {
        let keys = ["game", "move", "player", "xgid", "made", "loss", "why"];
        let decisions = found["decisions"].as_array().unwrap().iter();
        json!([
            decisions.map(|d| keys.map(|key| &d[key])).collect_vec(),
            found["players"],
            found["themes"]
        ])
    };
    assert_eq!([told(&xg), told(&bgf)], [told(&text), told(&text)]);
    assert!(xg["decisions"].as_array().unwrap().iter().any(|d| d["xg"]["double_take"] == 1.125));
    let screen = sandbox.write("cut", b"RGMH").run("review m cut");
    assert!(
        screen.lines().count() <= 24 && screen.contains("cut: the file is cut short"),
        "{screen}"
    );
}

#[test]
fn a_review_adds_up_and_agrees_with_eval() {
    let sandbox = with_self_play();
    let found = sandbox.json("review mine");
    let all = found["decisions"].as_array().unwrap();
    for (name, totals) in found["players"].as_object().unwrap() {
        let own = all.iter().filter(|d| d["player"] == **name).collect_vec();
        let errors = own.iter().filter(|d| d["mistake"] == true).count();
        let loss: f64 = own.iter().map(|d| number(d, "loss")).sum();
        let expected = [("decisions", own.len() as f64), ("errors", errors as f64), ("loss", loss)];
        assert_near(totals, 1e-9, &expected);
        let alone = sandbox.json(&format!("review mine --player {}", name.to_uppercase()));
        assert_eq!(alone["decisions"].as_array().unwrap().iter().collect_vec(), own);
    }
    assert!(all.iter().all(|d| number(d, "loss") >= 0.0));
    assert!(all.iter().all(|d| d["mistake"] == false || number(d, "loss") > number(d, "margin")));
    for double in all.iter().filter(|d| d["kind"] == "double" && d["method"] == "estimated").take(3)
    {
        let cube = json(&format!("eval --quick {}", double["gnubg_id"]))["decision"].take();
        let words = double["equities"].as_str().unwrap().split_once("is worth ").unwrap().1;
        let shown = words.split_once(' ').unwrap().0.parse().unwrap();
        assert_near(&cube, number(double, "margin") + 0.0005, &[("no_double", shown)]);
    }
    let plays = all.iter().filter(|d| d["kind"] == "play");
    let worst = plays.max_by(|a, b| number(a, "loss").total_cmp(&number(b, "loss"))).unwrap();
    let race = json(&format!("eval --quick {}", worst["gnubg_id"]));
    let made = race["plays"].as_array().unwrap().iter().find(|play| play["play"] == worst["made"]);
    assert_near(made.unwrap(), number(worst, "margin") + 1e-6, &[("cost", number(worst, "loss"))]);
}

#[test]
fn a_report_keeps_names_as_text() {
    let sandbox = Sandbox::new();
    let text = game(0, LAST_ROLL, "1) Doubles => 2  Drops");
    sandbox.write("m.mat", text.replace("Ann", "=1+1").replace("Bob", "<b>[x](y)|"));
    sandbox.run("review m.mat --out r");
    assert!(!sandbox.read("r/index.html").contains("<b>[x]"));
    assert!(!sandbox.read("r/report.md").contains("[x](y)"));
    let players =
        rows(&sandbox.read("r/decisions.csv")).into_iter().map(|row| row["player"].clone());
    assert_eq!(players.collect_vec(), ["'=1+1", "<b>[x](y)|"]);
    assert!(sandbox.path("r/loss-by-kind.png").exists());
}

#[test]
fn what_cannot_be_reviewed_is_named() {
    let sandbox = with_self_play();
    sandbox.write("mine/b.xg", b"RGMH\x01\0\0\0").write("list.txt", "6:1\n");
    let left_out = sandbox.json("review mine")["left_out"].clone();
    assert!(left_out[0]["file"] == "b.xg" && left_out[1].is_null(), "{left_out}");
    for (line, cause) in [
        ("review mine/b.xg", "b.xg: the file is cut short at byte 8"),
        ("review list.txt", "not a match file"),
        ("review missing.mat", "missing.mat"),
        ("review mine --player nobody", "no player is called `nobody`"),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
fn matches_go_wherever_a_list_of_positions_does() {
    let sandbox = with_self_play();
    let turns = rows(&sandbox.run("count --batch mine"));
    let list = turns.iter().map(|row| format!("{},\"{}\"\n", row["input"], row["game"])).join("");
    sandbox.write("list.csv", format!("position,game\n{list}"));
    for (command, key) in [
        ("count --batch", "means"),
        ("eval --quick --batch", "rows"),
        ("compare --where true --weights", "scores"),
        ("cube-rules --races --positions", "rows"),
    ] {
        let answer = |source: &str| {
            let mut found = sandbox.json(&format!("{command} {source}"))[key].take();
            found.as_object_mut().unwrap().remove("source");
            found
        };
        assert_eq!([answer("mine"), answer("mine/a.mat")], [(); 2].map(|()| answer("list.csv")));
    }
}

/// The position at each roll and each double, from the text that GNU Backgammon exports.
fn refereed(sandbox: &Sandbox) -> Vec<Setup> {
    let games =
        files(&sandbox.path("text")).into_values().map(|text| String::from_utf8(text).unwrap());
    let turns = |game: String| {
        let turns = game.split("Move number").skip(1);
        let acts = |turn: &&str| !turn.lines().next().unwrap().contains("doubles to");
        let ids = |turn: &str| turn.lines().filter(|line| line.contains(" ID")).join("\n");
        let moves = turns.filter(acts).filter(|turn| !turn.contains("resign"));
        moves.map(|turn| ids(turn).parse().unwrap()).collect_vec()
    };
    games.flat_map(turns).collect()
}

#[test]
#[ignore = "needs Debian's gnubg and gnubg-data"]
fn gnubg_reaches_the_same_position_score_and_cube_at_every_turn() {
    let mut all = Vec::new();
    for seed in 1..=12 {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("text")).unwrap();
        // A little noise brings redoubles. With much more, hardly a double is taken.
        let player = |n| {
            let levels = [
                "chequer evaluation plies 0",
                "cube evaluation plies 0",
                "cube evaluation noise 0.02",
            ];
            ["gnubg"].iter().chain(&levels).map(|rest| format!("set player {n} {rest}\n")).join("")
        };
        let play = format!(
            "set automatic game on\nset automatic roll on\nset display off\nset rng mersenne\n\
             set seed {seed}\n{}{}new match {}\n\
             export match mat m.mat\nsave match m.sgf\nexport match text text/game.txt\n",
            player(0),
            player(1),
            3 + 2 * (seed % 4)
        );
        // It plays on by itself only when its commands come from standard input.
        peer(sandbox.write("commands", play), "gnubg -t -q -r < commands");
        let expected = refereed(&sandbox);
        for name in ["m.mat", "m.sgf"] {
            let mut matches = Matches::default();
            matches.add(name, sandbox.read(name).as_bytes());
            assert_eq!(matches.left_out().chain(matches.notes()).next(), None, "seed {seed}");
            let ours = matches.positions().map(|setup| setup.gnubg_id()).collect_vec();
            assert_eq!(ours, expected.iter().map(Setup::gnubg_id).collect_vec(), "{name} {seed}");
        }
        all.extend(expected.iter().filter_map(Setup::game));
    }
    assert!(all.len() > 1500, "{}", all.len());
    assert!(all.iter().any(|game| game.cube() >= 4));
    let one_away = all.iter().filter(|game| game.away().unwrap().contains(&1));
    assert_eq!(one_away.map(|game| game.is_crawford()).unique().count(), 2);
}

#[test]
fn a_batch_reads_its_own_output_back() {
    let sandbox = Sandbox::new();
    let list = "OQMAgDcBAAAAAA:AQHgAAAAAAAE\n6:2\n4HPwATDgc/ABMA\n\
        XGID=-A--E-A------------babaa--:0:0:1:31:0:0:3:0:10";
    let first = sandbox.write("list.txt", list).run("eval --quick --batch list.txt");
    let second = sandbox.write("out.csv", &first).run("eval --quick --batch out.csv");
    let answers = |csv: &str| {
        let keys = ["game", "source_game", "dice", "action", "no_double", "note"];
        rows(csv).iter().map(|row| keys.map(|key| row[key].clone())).collect_vec()
    };
    assert_eq!(answers(&second), answers(&first));
    assert_eq!(answers(&first)[0][3], "double-pass");
}

#[test]
fn a_file_with_one_position_is_answered_and_counted() {
    let sandbox = Sandbox::new();
    let drawn = fs::read_to_string(checkout("tests/fixtures/boards.txt")).unwrap();
    sandbox.write("board.txt", drawn.lines().skip(2).take(13).join("\n"));
    sandbox.write("a.xgp", fs::read(checkout("tests/fixtures/redouble.xgp")).unwrap());
    let id = "XGID=-DB-A---------------b-c-a-:1:1:1:00:0:2:0:7:10";
    assert_eq!(sandbox.json("eval a.xgp")["decision"], json(&format!("eval {id}"))["decision"]);
    assert_eq!(sandbox.json("eval a.xgp")["xg"]["double_take"], 1.125);
    assert!(sandbox.json("eval a.xgp --money")["xg"].is_null());
    assert_eq!(sandbox.json("count a.xgp"), json(&format!("count {id}")));
    assert_eq!(rows(&sandbox.run("eval --batch a.xgp"))[0]["xgid"], id);
    assert_eq!(
        sandbox.json("count board.txt"),
        json("count XGID=aKB-----------------bg-a-B:1:-1:1:52:2:4:0:9:10")
    );
    sandbox.write("list.txt", "6:1\n6:2\n6:3").refuses("eval list.txt", "add --batch");
}
