//! `fit`, `compare` and `discover` beyond the home board, and their error bars.

use std::fs;

use serde_json::Value;

use crate::support::*;

const RACES: &str = "--races --unit pips --where 'outside > 0'";

fn interval(document: &Value, path: &str) -> [f64; 2] {
    [0, 1].map(|end| number(document, &format!("{path}.{end}")))
}

#[test]
fn a_wider_board_has_every_position_exactly() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("compare --points 7 --where 'men == 1 and p7 == 1' --formula zero=0");
    // One man on the 7-point needs 1.364198 rolls.
    assert_near(&found, 1e-4, &[("scores.zero.mean", 136.4198), ("domain.exact_share", 1.0)]);
    assert!(found["scores"]["zero"]["rmse_interval"].is_null());

    let fit = sandbox.json("fit --points 7 --add out=p7");
    // There are C(22, 7) ways to put up to 15 men on 7 points, and one is the empty board.
    assert_eq!(fit["domain"]["positions"], 170_543);
    assert!(fit["left_out"][0] == "p7" && fit["idea"]["verdict"] == "does-not-help");
    assert!(number(&fit, "coefficients.out") > number(&fit, "coefficients.p6"));
    assert!(words("compare --points 3").contains("no sampling error"));
    assert_eq!(sandbox.json("compare --points 6"), sandbox.json("compare"));
}

#[test]
fn pips_are_pipples_times_49_over_600() {
    let [pipples, pips] =
        ["pipples", "pips"].map(|unit| json(&format!("fit --races --unit {unit}")));
    assert!(pipples["unit"] == "pipples" && pips["unit"] == "pips");
    for path in [
        "scores.fitted.rmse",
        "coefficients.pips",
        "game_standard_errors.pips",
        "domain.estimate_error",
    ] {
        assert_near(&pips, 1e-9, &[(path, number(&pipples, path) * 49.0 / 600.0)]);
    }
    let mut rounded = pips["rounded"].as_object().unwrap().values();
    assert!(rounded.all(|number| (2.0 * number.as_f64().unwrap()).fract() == 0.0));
    assert_eq!(pips["rounded"]["pips"], 1.0);
    assert!((0.5..0.9).contains(&number(&pips, "domain.exact_share")));
}

#[test]
fn a_study_records_its_board_and_unit() {
    let sandbox = Sandbox::new();
    let flags = "--races --points 10 --unit pips --add far=p10";
    sandbox.write("races.toml", sandbox.run(&format!("fit {flags} --print-study")));
    assert!(sandbox.read("races.toml").starts_with("version = 2"));
    let found = sandbox.json("fit races.toml");
    assert_eq!(found["scores"], sandbox.json(&format!("fit {flags}"))["scores"]);
    assert!(number(&found["rows"]["left_out"], "with a man above the 10-point") > 1000.0);
}

#[test]
fn impossible_requests_are_refused_by_name() {
    for (line, cause) in [
        ("fit --points 0", "1 to 24 points"),
        ("fit --points 13", "--memory"),
        ("fit --points 24", "--memory"),
        ("fit --unit rolls", "pipples or pips"),
        ("fit --races --add x=persistence", "only bearoffs"),
        ("fit --add out=p7", "--races"),
        ("fit --add a=1e-160*p1*p2", "too small to fit"),
        ("discover --races --unit pips --max-effort 5", "raise --max-effort"),
    ] {
        Sandbox::new().refuses(line, cause);
    }
}

#[test]
fn a_league_says_which_formulas_cannot_be_told_apart() {
    let sandbox = Sandbox::new();
    let best =
        sandbox.json(&format!("compare {RACES}"))["scores"]["pipple_race"]["expression"].clone();
    let twin = format!("--formula 'twin={} + (pips == 77) / 20'", best.as_str().unwrap());
    let line = format!("compare {RACES} {twin}");
    let scores = sandbox.json(&format!("{line} --out league"))["scores"].clone();
    assert!(scores["twin"]["tied"] == true || scores["pipple_race"]["tied"] == true);
    assert!(words(&line).contains("cannot be told apart"));

    let ([low, high], rmse) =
        (interval(&scores, "keith.rmse_interval"), number(&scores, "keith.rmse"));
    assert!(low < rmse && rmse < high && high - low < 0.2 * rmse);
    assert!(
        interval(&scores, "keith.behind_interval")[0] > 0.0 && scores["keith"]["tied"] == false
    );
    assert!(number(&scores, "keith.mean").abs() < 1e-9, "the best constant leaves no mean");

    let rows = rows(&sandbox.read("league/positions.csv"));
    let sum = |of: &dyn Fn(f64) -> f64| -> f64 {
        let cell = |text: &String| text.parse::<f64>().unwrap();
        rows.iter().map(|row| cell(&row["weight"]) * of(cell(&row["keith_residual"]))).sum()
    };
    assert!(((sum(&|r| r * r) / sum(&|_| 1.0)).sqrt() - rmse).abs() < 1e-9);
}

/// A row copied within its game is no new evidence. As a game of its own, it would be.
#[test]
fn error_bars_count_games_and_not_rows() {
    let (sandbox, ids) = (Sandbox::new(), played(60));
    let fit = |copies: usize, game: fn(usize, usize) -> usize| {
        let rows = itertools::iproduct!(0..ids.len(), 0..copies);
        let rows: String =
            rows.map(|(row, copy)| format!("{},{}\n", game(row, copy), ids[row])).collect();
        let found = sandbox
            .write("w.csv", format!("game,position\n{rows}"))
            .json("fit --races --weights w.csv");
        let [low, high] = interval(&found, "scores.fitted.rmse_interval");
        [high - low, number(&found, "game_standard_errors.pips")]
    };
    let (once, copied, apart) =
        (fit(1, |row, _| row), fit(4, |row, _| row), fit(4, |row, copy| 4 * row + copy));
    for kind in 0..2 {
        assert!((copied[kind] / once[kind] - 1.0).abs() < 1e-9);
        assert!((0.4..0.6).contains(&(apart[kind] / once[kind])), "{once:?} {apart:?}");
    }
}

#[test]
fn the_cache_changes_no_result() {
    let sandbox = Sandbox::new();
    sandbox.write("w.txt", "13:1 8:2 6:3 4:2\n20:1 11:3 6:9\n8:2 5:5 1:3\n");
    let run = |flags: &str| sandbox.json(&format!("compare --races --weights w.txt {flags}"));
    let expected = run("--no-cache");
    assert_eq!(run("--cache kept"), expected);
    let path = sandbox.path("kept/pipple-sides.cache");
    let written = || fs::metadata(&path).unwrap().modified().unwrap();
    let first = written();
    assert_eq!(
        (run("--cache kept --threads 1 --memory 0.1"), written()),
        (expected.clone(), first)
    );
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(",7", ",8")).unwrap();
    assert_eq!([run("--cache kept"), run("--cache w.txt")], [expected.clone(), expected]);
}

#[test]
fn a_search_in_pips_keeps_within_its_effort() {
    let found = json(&format!("discover {RACES} --plain --max-terms 5 --max-effort 22"));
    let formulas = found["formulas"].as_array().unwrap();
    for formula in formulas {
        assert!(number(formula, "rounded.effort") <= 22.0);
        assert_eq!(formula["rounded"]["coefficients"]["pips"], 1.0);
    }
    let (best, keith) = (&formulas.last().unwrap()["rounded"], &found["published"]["keith"]);
    assert!(number(keith, "effort") > 22.0 && number(best, "rmse") < number(keith, "rmse"));
}
