//! `eval --scores`.

use serde_json::{Value, json};

use crate::support::*;

/// X must choose between getting out of the backgammon and getting his men home.
const TRAPPED: &str = "'21:1 11:1 6:3 5:3 4:3 3:2 2:2' '0 0 0 1 2 1' --dice 41";

fn cells(found: &Value) -> &[Value] {
    found["scores"].as_array().unwrap()
}

fn cell(found: &Value, away: Value, cube: u32) -> &Value {
    cells(found).iter().find(|it| it["away"] == away && it["cube"] == cube).unwrap()
}

#[test]
fn each_cell_agrees_with_the_single_answer() {
    for (race, methods) in [
        ("6:2 '6:1 5:2' --dice 21", vec!["exact"]),
        ("1:4 '8:1 2:14'", vec!["exact"]),
        ("ag0AAPEJAAAAAA", vec!["estimated", "exact"]),
        ("70 76 --dice 43", vec!["estimated"]),
        (&format!("{TRAPPED} --quick"), vec!["estimated"]),
    ] {
        let grid = json(&format!("eval {race} --scores 6"));
        let mut found: Vec<_> =
            cells(&grid).iter().map(|it| it["method"].as_str().unwrap()).collect();
        found.sort();
        found.dedup();
        assert_eq!((cells(&grid).len(), found), (2 * (1 + 5 * 5), methods), "{race}");
        for cell in cells(&grid).iter().step_by(7) {
            let away = match cell["away"].as_array() {
                Some(away) => format!("--away {} {}", away[0], away[1]),
                None => String::new(),
            };
            let single = json(&format!("eval {race} {away} --cube {}", cell["cube"]));
            assert_eq!(cell["owner"], single["game"]["owner"]);
            assert_eq!(cell["action"], single["decision"]["action"], "{race} {cell}");
            assert_eq!(cell["best_play"], single["plays"][0]["play"], "{race} {cell}");
            for key in ["no_double", "double_take"].into_iter().filter(|&key| !cell[key].is_null())
            {
                let near = number(cell, "margin") + 1e-9;
                assert_near(&single["decision"], near, &[(key, number(cell, key))]);
            }
        }
    }
}

/// X is off with 19 rolls of 36, and otherwise loses.
#[test]
fn a_last_roll_worked_by_hand() {
    let grid = json("eval '5:1 2:1' 1:1 --scores");
    assert_eq!(cells(&grid).len(), 2 * (1 + 6 * 6));
    for (away, cube) in [(json!(null), 1), (json!(null), 2), (json!([2, 2]), 1)] {
        assert_eq!(cell(&grid, away.clone(), cube)["action"], "double-take");
        assert_near(cell(&grid, away, cube), 1e-12, &[("no_double", 2.0 / 36.0)]);
    }
    assert_near(cell(&grid, json!(null), 1), 1e-12, &[("double_take", 4.0 / 36.0)]);
    assert_eq!(cell(&grid, json!([2, 5]), 2)["action"], "cannot-double");
    assert_eq!(cell(&grid, json!([3, 2]), 1)["action"], "no-double");
    // A pass leaves O 2-away 2-away, which is better than his 17 in 36.
    assert_eq!(cell(&grid, json!([4, 2]), 2)["action"], "double-pass");
}

#[test]
fn the_text_and_the_picture_show_where_the_play_changes() {
    let sandbox = Sandbox::new();
    let grid = sandbox.json(&format!("eval {TRAPPED} --away 7 7 --cube 4 --scores --out report"));
    assert_eq!(cell(&grid, json!(null), 1)["best_play"], "21/16");
    // Here a gammon already loses the match.
    assert_ne!(cell(&grid, json!([5, 2]), 1)["best_play"], "21/16");
    assert_eq!(rows(&sandbox.read("report/scores.csv")).len(), 74);
    assert!(
        ["scores", "scores-plays"]
            .iter()
            .all(|it| sandbox.path(&format!("report/{it}.png")).exists())
    );
    assert!(
        words(&format!("eval {TRAPPED} --away 7 7 --cube 4 --scores"))
            .contains("A is 11/6, the best in this game, with its cube at 4. B is 21/16.")
    );
    assert!(
        words("eval 6:2 6:2 --dice 65 --scores").contains("best play for money and at every score")
    );
}

#[test]
fn the_flag_may_come_first_and_a_bad_grid_is_refused() {
    let count = |line: &str| cells(&json(&format!("eval {line}"))).len();
    assert_eq!(["--scores 6:2 6:2", "--scores 9 12", "--scores 3 9 12"].map(count), [74, 74, 10]);
    for (line, cause) in [
        ("6:2 6:2 --scores 1", "from 2 to 25"),
        ("6:2 6:2 --scores 26", "from 2 to 25"),
        ("6:2 6:2 --scores many", "a number of points"),
        ("6:2 6:2 --scores 20 --met snowie", "15"),
        ("6:2 --scores", "both sides"),
        ("'14:1 6:2' '14:1 12:1 2:2' --dice 42 --scores", "contact"),
    ] {
        Sandbox::new().refuses(&format!("eval {line}"), cause);
    }
}
