//! The short text, `--rolls`, and the gammon count.

use serde_json::Value;

use crate::support::*;

const TRAILING: &str = "HgMAADoHAAAAAA:8InqABAAMAAE";
/// X's last man must pass O's, who stand in front of him.

#[test]
fn the_text_is_short_and_all_has_the_rest() {
    let sandbox = Sandbox::new();
    for question in [
        "'1 0 5 0 0 1'",
        "bar:15 --quick",
        "ag0AAPEJAAAAAA --away 3 5",
        "12 40 --beavers --jacoby --quick",
        "'5:2 4:1 3:1 2:4' '18:1 15:1 11:1 9:1 8:1 7:1 6:1 5:1 4:1 3:1 2:2 1:3' --away 4 4 --quick",
        "60 65 --dice 11 --away 1 4 --post-crawford --quick",
        &format!("{TRAILING} --why"),
        &format!("{TRAILING} --scores"),
        "60 50 --why --quick",
        "71 75 --jacoby --beavers --dice 65 --scores --quick",
        "15 24 --away 4 1 --post-crawford --dice 53 --rolls --quick",
        "30 34 --scores --quick --away 3 5 --cube 2",
        "30 34 --rolls --quick --away 3 5 --cube 2",
    ] {
        let text = sandbox.run(&format!("eval {question}"));
        assert!(text.lines().count() <= 30, "{text}");
    }
    assert!(words("eval 1:4 '9:2 6:13'").contains("says too good, which is right"));
    assert!(!words(&format!("eval {TRAILING}")).contains("rule"));
    assert!(words(&format!("eval {TRAILING} --all")).contains("The counting rules"));
}

#[test]
fn a_rule_that_is_wrong_says_so_with_its_cost() {
    let sandbox = Sandbox::new();
    let keith = sandbox.run("cube-rules --print-rule keith").replacen("\"keith\"", "\"mine\"", 1);
    let text = sandbox.write("rule", keith).run("eval 6:2 6:2 --away 2 2 --rule rule");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("double, take. That is wrong here: the take costs 0.43490."), "{text}");
}

#[test]
fn of_plays_that_tie_the_first_has_most_men_off() {
    let plays = json("eval '6:3 3:1 2:1 1:1' 1:1 --dice 21")["plays"].clone();
    assert_eq!(plays[0]["play"], "2/off 1/off");
    assert_eq!(json("eval '2:1 1:1' --dice 61")["plays"][0]["play"], "2/off 1/off");
}

fn rolls(found: &Value) -> &[Value] {
    found["rolls"].as_array().unwrap()
}

#[test]
fn the_rolls_average_to_no_double() {
    for (question, tolerance) in [
        ("ag0AAPEJAAAAAA", 1e-9),
        ("6:2 '6:1 5:2' --away 3 5", 1e-9),
        ("1:4 '8:1 2:14'", 1e-9),
        ("36 38 --quick", 0.003),
    ] {
        let found = json(&format!("eval {question} --rolls"));
        let sum = |of: fn(&Value) -> f64| rolls(&found).iter().map(of).sum::<f64>();
        assert_eq!((rolls(&found).len(), sum(|roll| number(roll, "weight"))), (21, 36.0));
        let mean = sum(|roll| number(roll, "weight") * number(roll, "value")) / 36.0;
        assert_near(&found, tolerance, &[("decision.no_double", mean)]);
    }
}

#[test]
fn market_losers_worked_by_hand() {
    let losers = |question: &str| {
        1296.0 * number(&json(&format!("eval {question} --rolls")), "market_losers")
    };
    // Two rolls each. A double ends the game, and otherwise X is sure to win unless O rolls one.
    assert_eq!(losers("1:4 1:4").round(), 30.0 * 30.0);
    // Three rolls each. Two against two is a pass, and so is anything better.
    assert_eq!(losers("1:6 1:6").round(), 6.0 * 36.0 + 30.0 * 30.0);
    // O has no chance after any exchange, though X would then play on for the gammon.
    assert_eq!(losers("1:10 '13:9 6:6' --quick").round(), 1296.0);
    // O's cube, or none.
    assert_eq!(losers("1:4 1:4 --owner opponent"), 0.0);
    // X is left with a man on his 6-point after 21, and 75% is just a take.
    let found = json("eval 9:1 1:4 --rolls");
    assert!(rolls(&found)[1]["dice"] == "21" && rolls(&found)[1]["losing_replies"] == 0);
}

#[test]
fn the_gammon_count_is_worked_where_a_gammon_is_in_doubt() {
    let (loser, winner) = ("13:2 8:1 6:5 5:4 4:3", "3:2 2:2 1:4");
    let sandbox = Sandbox::new();
    sandbox.write("list", format!("{loser} / {winner}\n{winner} / {loser}\nag0AAPEJAAAAAA"));
    let found = sandbox.json("eval --batch list --quick")["positions"].clone();
    for (race, chance) in [(&found[0], "chances.lose_gammon"), (&found[1], "chances.gammon")] {
        assert_near(race, 0.15, &[("gammon_count.chance", number(race, chance))]);
    }
    assert!(found[2]["gammon_count"].is_null());
    assert!(
        words(&format!("eval '{loser}' '{winner}' --quick"))
            .contains("The handbook's gammon count")
    );
    let run = json("eval '23:1 6:7 5:7' '3:2 4:3 5:3 6:2' --dice 65 --quick");
    assert_eq!(run["plays"][0]["gammon_count"]["roller_at_risk"], true);
}

#[test]
fn a_rules_loss_stands_beside_what_it_says_at_the_score() {
    let text = Sandbox::new().run("eval ag0AAPEJAAAAAA --away 3 5 --all");
    let rows = text.lines().skip_while(|line| !line.contains("Verdict")).skip(2);
    let rows: Vec<&str> = rows.take_while(|line| !line.is_empty()).collect();
    // Doubling is wrong here, and one rule that doubles for money knows it.
    assert!(rows.iter().any(|row| row.starts_with("Pipple") && row.contains("No double")));
    for row in rows {
        assert_eq!(row.contains("Double"), !row.ends_with("0.000"), "{row}");
    }
}
