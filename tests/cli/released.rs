//! What release 0.1.0 offers, which every later one keeps.
//!
//! That release wrote everything in `tests/fixtures/released`. Never regenerate those files.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    checkout("tests/fixtures/released").join(name)
}

fn contract() -> Value {
    serde_json::from_slice(&fs::read(fixture("contract.json")).unwrap()).unwrap()
}

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["races.txt", "study.toml"] {
        sandbox.write(name, fs::read(fixture(name)).unwrap());
    }
    sandbox
}

#[test]
fn formulas_rules_and_studies_give_the_released_numbers() {
    let (contract, sandbox) = (contract(), with_inputs());
    for (line, released, path) in [
        ("compare", "formula_rmse", "scores.NAME.rmse"),
        ("cube-rules --men 5", "rule_loss", "rules.NAME.loss"),
        ("fit study.toml", "study_coefficients", "coefficients.NAME"),
    ] {
        let found = sandbox.json(line);
        for (name, value) in contract[released].as_object().unwrap() {
            assert_near(&found, 1e-7, &[(&path.replace("NAME", name), value.as_f64().unwrap())]);
        }
    }
}

#[test]
fn a_released_report_folder_is_recognised_and_replaced() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("old")).unwrap();
    for (name, bytes) in files(&fixture("report")) {
        sandbox.write(&format!("old/{name}"), bytes);
    }
    assert_eq!(
        number(&sandbox.json("fit old/study.toml --drop constant"), "domain.positions"),
        21.0
    );
    for folder in ["old", "new"] {
        sandbox.run(&format!("count 6:2 5:2 --out {folder}"));
    }
    assert!(files(&sandbox.path("old")) == files(&sandbox.path("new")));
}

#[test]
fn exports_keep_their_bytes() {
    let sandbox = Sandbox::new();
    for (file, flags) in [
        ("one-sided.csv", "--men 2"),
        ("one-sided.bd", "--men 3"),
        ("no-gammons.bd", "--men 2 --points 7 --no-gammons"),
        ("two-sided.csv", "--two-sided --men 1"),
        ("two-sided.bd", "--two-sided --men 2"),
    ] {
        sandbox.run(&format!("export {file} {flags}"));
        let [now, released] = [sandbox.path(file), fixture(file)].map(fs::read);
        assert!(now.unwrap() == released.unwrap(), "{file} has changed");
    }
}
