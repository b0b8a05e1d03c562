//! `eval --quick`.

use std::collections::HashMap;
use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

/// The rows of a table in the accuracy report, each with today's quick answer.
fn measured(table: &str, column: &str) -> Vec<(HashMap<String, String>, Value)> {
    let rows =
        rows(&fs::read_to_string(checkout(&format!("reports/accuracy/{table}.csv"))).unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", rows.iter().map(|row| &row[column]).join("\n"));
    let found = sandbox.json("eval --batch list.txt --quick");
    rows.into_iter().zip_eq(found["positions"].as_array().unwrap().clone()).collect()
}

/// The errors against the report's exact column. Its quick column must still be right.
fn errors(rows: &[(HashMap<String, String>, Value)], suffix: &str, path: &str) -> Vec<f64> {
    let error = |(row, answer): &(HashMap<String, String>, Value)| {
        let [exact, quick] =
            ["exact", "quick"].map(|m| row[&format!("{m}{suffix}")].parse::<f64>().unwrap());
        assert_near(answer, 1e-5, &[(path, quick)]);
        (quick - exact).abs()
    };
    rows.iter().map(error).collect()
}

fn rms(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt()
}

#[test]
fn a_side_states_its_measured_error() {
    let sides = measured("sides", "position");
    let errors = errors(&sides, "", "roller.pipples");
    assert!(errors.iter().all(|&error| error < 2.0));
    assert_near(&sides[0].1, 0.05, &[("roller.standard_error", rms(&errors))]);
}

#[test]
fn the_margin_of_a_decision_covers_its_measured_error() {
    for (table, kinds) in [("cubes", 1), ("margins", 5)] {
        let rows = measured(table, "gnubg_id");
        let errors = errors(&rows, "_no_double", "decision.no_double");
        assert!(rms(&errors) < 0.0013, "{table}");
        let covered = rows.iter().zip(errors).map(|((row, answer), error)| {
            let [exact, quick] = ["exact_double_take", "quick_double_take"]
                .map(|key| row[key].parse::<f64>().unwrap());
            (row.get("kind"), error.max((quick - exact).abs()) <= number(answer, "decision.margin"))
        });
        let by_kind = covered.into_group_map();
        assert_eq!(by_kind.len(), kinds);
        for (kind, covered) in by_kind {
            let count = covered.iter().filter(|&&is_covered| is_covered).count();
            assert!(100 * count >= 95 * covered.len(), "{count} of {kind:?}");
        }
    }
}

#[test]
fn by_default_only_what_takes_about_a_second_is_exact() {
    let method = |line: &str| json(line)["decision"]["method"].clone();
    assert_eq!(method("eval 3HaBSATvewAAAA:AQFgAAAAAAAE"), "estimated");
    let small = "eval '2 1 2 1 1 0' '1 2 2 1 1 0'";
    assert_eq!([method(small), method(&format!("{small} --quick"))], ["exact", "estimated"]);
    let far = "eval '12:3 8:3 6:5 5:4'";
    assert_eq!(json(far)["roller"]["exact"], false);
    Sandbox::new().refuses("eval 6:1 --quick --exact", "--exact");
}

#[test]
fn answers_depend_on_no_threads_memory_or_neighbours() {
    let ids = [played(997), vec!["vwAAADZmAOQLAA:cIkEAAAAAAAE".into()]].concat();
    let sandbox = Sandbox::new();
    let line = "eval --batch list.txt --quick --away 5 3 --json";
    let together = sandbox.write("list.txt", ids.join("\n")).run(&format!("{line} --threads 3"));
    assert!(together == sandbox.run(&format!("{line} --threads 1 --memory 0.01")));
    let together: Value = serde_json::from_str(&together).unwrap();
    for (index, id) in ids.iter().enumerate().rev().step_by(5) {
        let alone = sandbox.json(&format!("eval {id} --quick --away 5 3"));
        for key in ["roller", "decision", "chances", "plays"] {
            assert_eq!(alone[key], together["positions"][index][key], "{id}");
        }
    }
}

#[test]
fn the_longest_races_get_a_verdict() {
    let found = json("eval 12:15 12:15 --quick --dice 11");
    assert!(
        (0.53..0.58).contains(&number(&found, "win")) && found["decision"]["action"] == "no-double"
    );
    assert_near(&json("eval 23:15 1:15 --quick")["chances"], 1e-4, &[("lose_gammon", 1.0)]);
}

#[test]
fn two_pip_counts_get_labelled_typical_boards() {
    let found = json("eval 90 100 --quick");
    assert_near(&found, 0.0, &[("roller.pips", 90.0), ("opponent.pips", 100.0)]);
    // The old rule of thumb: double at a lead of 8%, and take up to 12%.
    assert_eq!(found["decision"]["action"], "double-take");
    assert!(found["notes"][0].as_str().unwrap().contains("typical boards"));
    Sandbox::new().refuses("eval 0 100", "pip");
}

#[test]
fn a_long_batch_is_one_document() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "ag0AAPEJAAAAAA\n".repeat(500));
    let found = sandbox.json("eval --batch list.txt --memory 0.01");
    assert_near(&found, 0.0, &[("positions.499.line", 500.0)]);
    assert_eq!(rows(&sandbox.run("eval --batch list.txt --memory 0.01")).len(), 500);
}
