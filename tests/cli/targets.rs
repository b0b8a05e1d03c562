//! `fit`, `compare` and `discover` with targets other than the rolls, and with several studies.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::*;

fn cell(row: &HashMap<String, String>, key: &str) -> f64 {
    row[key].parse().unwrap()
}

/// A target's value on one position, which is the mean residual of the formula 0.
fn value(target: &str, row: &str) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.write("w.csv", format!("position,opponent\n{row}\n"));
    let line = format!("compare --target {target} --races --weights w.csv --formula zero=0");
    number(&sandbox.json(&line), "scores.zero.mean")
}

#[test]
fn each_target_has_the_value_worked_by_hand() {
    // One man on the 6-point is off at once with 27 rolls, and otherwise with the next.
    assert!((value("sd", "6:1,1:1") - 100.0 * (0.75_f64 * 0.25).sqrt()).abs() < 1e-9);
    assert!((value("win", "6:1,1:1") - 0.75).abs() < 1e-9);
    assert!((value("equity", "6:1,1:1") - 0.5).abs() < 1e-9);
    // With all on the 6-point, 17 rolls take a man off: any 6, 5-1, 4-2, 3-3 and 2-2.
    assert!((value("lose_gammon", "6:15,1:1") - 19.0 / 36.0).abs() < 1e-4);
    assert!((value("gammon", "1:3,6:15") - (6.0 + 30.0 * 19.0 / 36.0) / 36.0).abs() < 1e-4);
    // A last man on the 7-point comes home with either die, and the other finds every point held.
    assert!((value("first_off", "7:1 6:3 5:3 4:2 3:2 2:2 1:2,1:1") - 100.0).abs() < 1e-9);
}

/// At the likelihood's maximum, the residuals of a logit are orthogonal to every feature.
#[test]
fn a_logit_maximises_the_likelihood_and_its_rows_give_its_scores() {
    let sandbox = Sandbox::new();
    let rows_in: String =
        played(25).iter().enumerate().map(|(at, id)| format!("{},{id},-{at}\n", at / 3)).collect();
    sandbox.write("w.csv", format!("game,position_id,fold\n{rows_in}"));
    let found = sandbox.json("fit --target win --weights w.csv --where 'target < 0.99' --out r");
    assert!(found["target"] == "win" && found["link"] == "logit");
    let rows = rows(&sandbox.read("r/rows.csv"));
    assert_eq!(found["rows"]["used"], rows.len());
    for name in found["coefficients"].as_object().unwrap().keys() {
        let pull: f64 = rows
            .iter()
            .map(|row| cell(row, "residual") * cell(row, &format!("feature_{name}")))
            .sum();
        assert!(pull.abs() < 1e-6, "{name}: {pull}");
    }
    let squares: f64 =
        rows.iter().map(|row| (cell(row, "target") - cell(row, "fitted")).powi(2)).sum();
    assert_near(&found, 1e-12, &[("scores.fitted.rmse", (squares / rows.len() as f64).sqrt())]);
    assert!(rows.iter().all(|row| cell(row, "target") < 0.99
        && (-cell(row, "own_fold") / 3.0).floor() == cell(row, "game")));
    assert!(
        rows.chunk_by(|a, b| a["game"] == b["game"])
            .all(|game| game.iter().all(|row| row["fold"] == game[0]["fold"]))
    );
    assert!(sandbox.path("r/calibration.png").exists());

    let expression = found["expressions"]["rounded"].as_str().unwrap();
    let again = sandbox.json(&format!("compare r/study.toml --formula 'x={expression}'"));
    let rmse = number(&found, "scores.rounded.rmse");
    assert_near(&again, 1e-12, &[("scores.x.rmse", rmse), ("scores.r.rmse", rmse)]);
}

#[test]
fn a_users_column_is_fitted_and_a_bad_one_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let row = |at: i32| {
        let (men, his) = (1 + at % 7, 1 + at % 5);
        format!("6:{men};3:{his};{},5\n", 2 * men - 3 * his + 20)
    };
    let table = format!("position;opponent;Rollout\n{}", (0..35).map(row).collect::<String>());
    let study = "version = 3\ntarget = 'column:rollout'\nweights = 'w.csv'\nfeature = [{ name = 'men' }, \
                 { name = 'opponent_men' }, { name = 'constant', expression = '1' }]";
    let found = sandbox.write("w.csv", &table).write("s.toml", study).json("fit s.toml");
    assert_near(
        &found["rounded"],
        1e-9,
        &[("men", 2.0), ("opponent_men", -3.0), ("constant", 20.5)],
    );
    let best = sandbox.json("discover --target column:rollout --weights w.csv --max-terms 3");
    assert!(number(&best, "formulas.2.rmse") < 1e-6);

    sandbox.write("bad.csv", format!("{table}6:1;3:1;n/a\n")).write("one.txt", "6:1\n");
    for (line, cause) in [
        ("fit s.toml --weights bad.csv", "line 37: `Rollout` must be a number"),
        ("fit s.toml --link logit", "line 2: the logit link needs chances"),
        ("fit --target column:rolout --weights w.csv", "did you mean `Rollout`?"),
        ("fit --target column:rollout", "needs a file"),
        ("fit --target win --weights one.txt", "line 1: `6:1` has one side only"),
        ("fit --target gammon --weights w.csv", "nothing to fit"),
        ("fit --add x=opponent_pips", "one side only"),
        ("fit --target sd --add x=target", "the answer itself"),
        ("fit --target equity --link probit", "is for chances"),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
fn each_added_term_has_its_own_verdict_and_a_useless_one_is_off_the_card() {
    let sandbox = Sandbox::new();
    let study = "version = 3\ntitle = 'Mine'\nwhere = 'men == 9'\nexample = '1 1 1 1 2 3'\nfeature = [\
                 { name = 'pips', words = 'what you see' }, { name = 'constant', expression = '1' }]";
    let line = "fit s.toml --weights play --add 'junk=(pips*7)%3' --add ace=p1 --step 0.01 --out r";
    let found = sandbox.write("s.toml", study).json(line);
    let each = &found["idea"]["each"];
    assert!(each["junk"]["verdict"] != "helps" && each["ace"]["verdict"] == "helps", "{each}");
    assert!(number(&found, "rounded.junk") != 0.0);
    let card = rows(&sandbox.read("r/card.csv"));
    let steps: Vec<_> = card.iter().map(|step| (&*step["step"], cell(step, "count"))).collect();
    assert_eq!(steps, [("what you see", 25.0), ("men on the 1-point", 3.0), ("the constant", 1.0)]);
    assert!(sandbox.read("r/report.md").starts_with("# Mine"));
    assert!(sandbox.json("fit r/study.toml")["idea"].is_null());
}

#[test]
fn studies_are_compared_pair_by_pair() {
    let sandbox = Sandbox::new();
    let study = |more: &str| {
        format!(
            "version = 1\nweights = 'play'\nfeature = [{{ name = 'pips' }}, {more}{{ name = 'constant', expression = '1' }}]"
        )
    };
    sandbox
        .write("a.toml", study(""))
        .write("b.toml", study("{ name = 'men' }, "))
        .write("c.toml", study(""));
    let found = sandbox.json("compare a.toml b.toml c.toml --out r");
    let pair = |at: usize| -> &Value { &found["pairs"][at] };
    assert!(pair(0)["a"] == "a" && pair(0)["b"] == "b" && pair(3).is_null());
    assert_near(
        pair(0),
        1e-12,
        &[("difference", number(&found, "scores.a.rmse") - number(&found, "scores.b.rmse"))],
    );
    assert!(number(pair(0), "interval.0") > 0.0 && number(pair(1), "interval.1") == 0.0);

    // Nothing may beat "the best there" there, its own formula included.
    let grounds = rows(&sandbox.read("r/own-ground.csv"));
    assert!(grounds.iter().all(|row| cell(row, "other_rmse") <= cell(row, "rmse") + 1e-12));
    assert!(grounds.iter().any(|row| row["other"] != grounds[0]["other"]));
    sandbox
        .write("d.toml", "version = 3\ntarget = 'sd'")
        .refuses("compare a.toml d.toml", "different targets");
}

#[test]
fn a_fit_on_races_starts_from_the_best_shipped_formula() {
    for filter in ["outside > 0", "outside == 0"] {
        let flags = format!("--races --where '{filter}'");
        let league = json(&format!("compare {flags}"));
        let best = number(&league["scores"][league["best"].as_str().unwrap()], "rmse");
        assert!(number(&json(&format!("fit {flags}")), "scores.fitted.rmse") <= best);
    }
}
