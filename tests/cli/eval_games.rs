//! `eval` with gammons, a score and a cube.

use crate::support::*;

const LATE: &str = "'8:1 7:1 6:4 5:4 3:3 2:2'";

/// From a separate plain recursion, with the Kazaross XG2 table.
#[test]
fn known_decisions() {
    let late = |flags: &str| format!("1:4 {LATE} {flags}");
    for (line, no_double, take, action) in [
        ("2:2 1:1 --away 3 3", 0.44444, Some(1.12043), "double-pass"),
        ("6:2 6:2", 0.60312, Some(0.96126), "double-take"),
        ("6:2 6:2 --away 2 2", 0.59751, Some(1.43490), "double-pass"),
        ("6:2 6:2 --away 4 2", 0.58200, Some(0.78330), "double-take"),
        ("6:2 6:2 --away 2 4", 0.62825, Some(0.51455), "no-double"),
        ("6:2 6:2 --away 3 5 --cube 2", 0.58383, Some(0.48919), "no-double"),
        ("6:2 6:2 --away 5 3 --owner roller", 0.67355, Some(1.38880), "double-pass"),
        ("6:2 6:2 --away 9 7 --cube 4", 0.67084, Some(1.24918), "double-pass"),
        ("6:2 6:2 --away 4 1 --post-crawford", 0.71288, Some(1.28252), "double-pass"),
        ("6:2 6:2 --away 4 1 --crawford", 0.50899, None, "cannot-double"),
        ("1:2 '7:1 6:5 5:5 4:4'", 2.0, Some(4.0), "too-good"),
        ("1:2 '7:1 6:5 5:5 4:4' --jacoby", 1.0, Some(4.0), "double-pass"),
        (&late(""), 1.88426, Some(3.76852), "too-good"),
        (&late("--away 4 3 --cube 2"), 2.71168, Some(2.93572), "too-good"),
        ("'6:14 1:1' 1:2", -1.33333, Some(-2.66667), "no-double"),
        ("1:3 '20:1 1:14' --owner opponent", 2.12037, None, "cannot-double"),
    ] {
        for (flag, tolerance) in [("--exact", 5.1e-6), ("--quick", 0.005)] {
            let found = json(&format!("eval {line} {flag}"))["decision"].clone();
            assert_near(&found, tolerance, &[("no_double", no_double)]);
            match take {
                Some(take) => assert_near(&found, tolerance, &[("double_take", take)]),
                None => assert!(found["double_take"].is_null() && found["double_pass"].is_null()),
            }
            assert_eq!(found["action"], action, "{line} {flag}");
            assert!(found["method"] == "exact" || flag == "--quick", "{line}");
        }
    }
}

#[test]
fn the_first_play_saves_a_gammon() {
    for flag in ["", "--quick"] {
        let found = json(&format!("eval '7:1 6:5 5:1 4:5 2:2 1:1' 1:2 --dice 32 {flag}"));
        assert_eq!(found["plays"][0]["play"], "7/4 2/off");
        assert_near(
            &found["plays"],
            1e-9,
            &[("0.value", -1.0), ("1.value", -2.0), ("1.cost", 1.0)],
        );
    }
}

#[test]
fn the_chances_count_gammons_and_backgammons() {
    // X is off at once with a double. Otherwise O has one roll, and always leaves X's home.
    let found = json("eval 1:3 '19:1 1:14'");
    assert_near(
        &found["chances"],
        1e-9,
        &[("win", 1.0), ("backgammon", 1.0 / 6.0), ("lose_gammon", 0.0)],
    );
    assert_near(&json("eval 1:15 23:2"), 0.0005, &[("win", 0.446)]);
}

#[test]
fn the_verdict_comes_first_and_is_for_the_game_of_the_id() {
    for (game, verdict) in [
        ("1:1:1:00:0:0:0:0:10", "No redouble, take (exact)."),
        ("1:-1:1:00:0:0:0:0:10", "No cube decision: the opponent owns the cube"),
        ("0:0:1:00:6:2:1:7:10", "No cube decision: it is the Crawford game"),
        ("1:1:1:00:5:2:0:7:10", "No cube decision: the cube is dead"),
        ("1:1:1:00:0:0:0:0:1", "No cube decision: the cube is at its limit"),
        ("0:0:1:00:5:5:0:7:10", "Double, take (exact)."),
    ] {
        let text = words(&format!("eval XGID=-A--E-A------------babaa--:{game}"));
        assert!(text.starts_with(verdict), "{text}");
    }
    let beaver = json("eval XGID=-D----------------------b-:0:0:1:00:0:0:3:0:10");
    assert_eq!(beaver["decision"]["action"], "no-double-beaver");
}

#[test]
fn flags_override_an_id() {
    let id = "XGID=-A--E-A------------babaa--:1:-1:1:00:2:5:0:9:10";
    let found = json(&format!("eval {id} --money --cube 1"));
    assert_eq!(found["decision"], json("eval ag0AAPEJAAAAAA")["decision"]);
    assert_eq!(
        json(&format!("eval {id} --swap"))["game"]["words"],
        "4-away 7-away, to 9, cube 2, roller owns"
    );
}

#[test]
fn a_cost_at_a_score_is_in_match_chances_too() {
    // At 2-away 2-away a take plays for the match, with the cubeless chance.
    let found = json("eval 6:2 6:2 --away 2 2");
    let chances = &found["decision"]["match_chances"];
    assert_near(chances, 1e-9, &[("double_take", number(&found, "win"))]);
    let cost = number(chances, "double_take") - number(chances, "double_pass");
    assert_near(&found["decision"], 1e-9, &[("mistakes.1.match_cost", cost)]);
}

#[test]
fn a_game_that_cannot_be_is_refused() {
    for (flags, cause) in [
        ("--away 0 3", "has won the match"),
        ("--away 3 3 --crawford", "1-away"),
        ("--away 40 3", "beyond the table"),
        ("--away 1 3 --crawford --cube 2", "Crawford"),
        ("--away 3 3 --jacoby", "money games"),
        ("--cube 3", "power of two"),
        ("--away 3 3 --met nowhere", "no file"),
    ] {
        Sandbox::new().refuses(&format!("eval 6:2 6:2 {flags}"), cause);
    }
}

#[test]
fn a_score_beyond_the_table_gets_no_figures() {
    let id = "XGID=-A--E-A------------babaa--:0:0:1:00:30:2:1:31:10";
    let sandbox = Sandbox::new();
    for command in ["eval", "gammon price"] {
        sandbox.refuses(&format!("{command} {id}"), "--met, or ask with --money");
        sandbox.run(&format!("{command} {id} --money"));
    }
    let table = rows(&sandbox.write("list", format!("{id}\n6:2")).run("eval --batch list"));
    assert!(table[0]["note"].contains("beyond the table") && table[0]["action"].is_empty());
    assert!(table[0]["pipples"].is_empty() && !table[1]["pipples"].is_empty());
}

#[test]
fn every_figure_is_for_the_game_asked_about() {
    let sandbox = Sandbox::new();
    let row =
        &rows(&sandbox.write("list", "YAAAAAMAAAAAAA").run("eval --batch list --away 2 2"))[0];
    assert!(row["action"] == "double-pass" && !row.contains_key("take"));
    // Keith takes, as is right for money.
    let found = json("eval 6:2 6:2 --away 2 2");
    assert_near(&found, 1e-5, &[("rules.keith.loss", 0.43490)]);
    // A sure gammon is worth two games for money, and one at double match point.
    for (flags, equity) in [("", 2.0), ("--jacoby", 1.0), ("--away 1 1", 1.0)] {
        assert_near(
            &json(&format!("eval 1:2 12:15 --quick {flags}")),
            1e-9,
            &[("chances.equity", equity)],
        );
    }
}
