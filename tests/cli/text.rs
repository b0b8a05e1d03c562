//! Files in other encodings, files that are not text, and numbers of any size.

use std::fs::{self, File};

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use crate::support::*;

/// Every way in which a command takes a file.
const READERS: [&str; 9] = [
    "eval --batch FILE",
    "count --batch FILE",
    "fit FILE",
    "fit --weights FILE",
    "compare --weights FILE",
    "cube-rules --positions FILE",
    "cube-rules --rule FILE",
    "gammon table --met FILE",
    "review FILE",
];

#[test]
fn labels_in_a_windows_encoding_stay_apart() {
    let ids = played(400);
    for (encoding, names) in [
        (WINDOWS_1251, ["Иванов", "Петров", "Волков", "Козлов", "Павлов"]),
        (WINDOWS_1252, ["Müller", "Möller", "Mäller", "Méller", "Mèller"]),
    ] {
        let lines = names.iter().cycle().zip(&ids).map(|(name, id)| format!("{name};{id}\n"));
        let text = format!("game;position_id\n{}", lines.collect::<String>());
        let sandbox = Sandbox::new();
        let [clean, saved] = [text.as_bytes(), &encoding.encode(&text).0].map(|bytes| {
            let line = "compare --weights games.csv --where true";
            (
                sandbox.write("games.csv", bytes).json(line),
                sandbox.run("eval --quick --batch games.csv"),
            )
        });
        assert_eq!(saved, clean);
        assert!(names.iter().all(|name| saved.1.contains(name)));
    }
}

#[test]
fn a_label_names_the_same_game_in_either_letter_case() {
    let ids = played(400);
    let compared = |names: [&str; 6]| {
        let lines = names.iter().cycle().zip(&ids).map(|(name, id)| format!("{name},{id}\n"));
        let text = format!("game,position_id\n{}", lines.collect::<String>());
        Sandbox::new().write("games.csv", text).json("compare --weights games.csv --where true")
    };
    let three_games = compared(["a", "b", "c", "a", "b", "c"]);
    assert_eq!(compared(["a", "b", "c", "A", "B", "C"]), three_games);
    assert_ne!(compared(["a", "b", "c", "d", "e", "f"]), three_games);
}

#[test]
fn every_reader_names_a_binary_file_and_prints_none_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("races.xlsx", b"PK\x03\x04\x14\0\0\0\x08\0SECRET\xff\x1b[2J");
    for reader in READERS {
        let output = sandbox.command(&reader.replace("FILE", "races.xlsx")).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(2), "{reader}: {said}");
        assert!(said.contains("save it as CSV") && !said.contains("SECRET"), "{reader}: {said}");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("list", played(400).join("\n"));
    sandbox.write("study", sandbox.run("fit --where 'men > 13' --print-study"));
    sandbox.write("table", fs::read(checkout("data/met/snowie.xml")).unwrap());
    for (command, file, key) in [
        ("eval --quick --batch", "list", "positions"),
        ("compare --where true --weights", "list", "scores"),
        ("fit", "study", "coefficients"),
        ("gammon table --met", "table", "prices"),
    ] {
        let input = File::open(sandbox.path(file)).unwrap();
        let output = sandbox.command(&format!("{command} - --json")).stdin(input).output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        let piped: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(!piped[key].is_null(), "{command}");
        assert_eq!(piped[key], sandbox.json(&format!("{command} {file}"))[key]);
    }
}

#[test]
fn a_file_given_as_a_position_is_pointed_to_batch() {
    let sandbox = Sandbox::new();
    sandbox.write("races.csv", "ag0AAPEJAAAAAA\n8QkAAGoNAAAAAA\n");
    for command in ["eval", "count"] {
        sandbox.refuses(&format!("{command} races.csv"), "--batch");
    }
}

#[test]
fn a_coefficient_of_any_size_is_shown_or_refused() {
    assert!(words("fit --add 'a=pips^3'").contains("3.03e-5"));
    for scale in ["1e-300", "1e-160", "1e-90", "1e-20", "1e20", "1e90", "1e160"] {
        let output =
            Sandbox::new().command(&format!("fit --add a={scale}*p1*p2")).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let is_readable = |word: &str| word.len() < 40 || word.starts_with(['-', '=']);
        match output.status.code() {
            Some(0) => assert!(
                printed.split_whitespace().all(|w| is_readable(w) && !["inf", "NaN"].contains(&w)),
                "{printed}"
            ),
            code => assert!(
                code == Some(2) && String::from_utf8_lossy(&output.stderr).contains("`a` is too ")
            ),
        }
    }
}
