//! What earlier releases stored still opens, and gives the values that they gave.
//!
//! Each folder of `tests/fixtures/stored` was written by the release that it is named after.
//! Never regenerate those files.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::*;

const RELEASES: [&str; 3] = ["a4fed76", "a8e91d9", "b1fc345"];

fn stored(release: &str) -> PathBuf {
    checkout("tests/fixtures/stored").join(release)
}

#[test]
fn studies_rule_files_and_shipped_formulas_give_the_released_values() {
    for folder in RELEASES.map(stored) {
        let runs: Value =
            serde_json::from_slice(&fs::read(folder.join("values.json")).unwrap()).unwrap();
        let sandbox = Sandbox::new();
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_file() {
                sandbox
                    .write(path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
            }
        }
        for (line, values) in runs.as_object().unwrap() {
            let values = values.as_object().unwrap().iter();
            let values: Vec<_> = values.map(|(path, x)| (&**path, x.as_f64().unwrap())).collect();
            assert_near(&sandbox.json(line), 1e-7, &values);
        }
    }
}

#[test]
fn a_report_folder_has_a_study_that_opens_and_is_replaced_whole() {
    for release in &RELEASES[..2] {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("old")).unwrap();
        for (name, bytes) in files(&stored(release).join("report")) {
            sandbox.write(&format!("old/{name}"), bytes);
        }
        assert_eq!(
            sandbox.json("fit old/study.toml --drop constant")["domain"]["filter"],
            "men == 2"
        );
        for folder in ["old", "new"] {
            sandbox.run(&format!("count 6:2 5:2 --width 200 --out {folder}"));
        }
        assert!(files(&sandbox.path("old")) == files(&sandbox.path("new")));
    }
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
        let [now, released] = [sandbox.path(file), stored("a4fed76").join(file)].map(fs::read);
        assert!(now.unwrap() == released.unwrap(), "{file} has changed");
    }
}
