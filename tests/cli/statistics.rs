//! What a fit says of its own precision, and of the study that it changed.

use fastrand::Rng;
use itertools::Itertools;

use crate::support::*;

const CONSTANT: &str = "version = 3\n[[feature]]\nname = \"constant\"\nexpression = \"1\"\n";

/// A file whose rows have one man each, on a point, and a value in the column `y`.
fn with_rows(header: &str, rows: impl IntoIterator<Item = (usize, String)>) -> Sandbox {
    let rows = rows.into_iter().map(|(point, cells)| format!("{point}:1,{cells}\n")).join("");
    let sandbox = Sandbox::new();
    sandbox.write("w.csv", format!("position,{header}\n{rows}")).write("one.toml", CONSTANT);
    sandbox
}

/// The standard error of a share of 0.4 in 1,500 trials is √(0.4 × 0.6 / 1,499).
#[test]
fn equal_rows_each_count_in_a_standard_error() {
    let error = |sandbox: Sandbox| {
        let found = sandbox.json("fit one.toml --target column:y --weights w.csv");
        number(&found, "standard_errors.constant")
    };
    let each = (0..1500).map(|row| (1 + row % 6, u8::from(row / 6 % 5 < 2).to_string()));
    let counted = || (1..=6).flat_map(|point| [(point, "1,100".into()), (point, "0,150".into())]);
    let expected = (0.24_f64 / 1499.0).sqrt();
    assert!((error(with_rows("y", each)) - expected).abs() < 1e-12);
    assert!((error(with_rows("y,count", counted())) - expected).abs() < 1e-12);
    // A weight says only how much a row matters, so these are twelve rows.
    assert!((error(with_rows("y,weight", counted())) - (0.24_f64 / 11.0).sqrt()).abs() < 1e-12);
}

#[test]
fn a_column_holds_true_and_false_or_counts_but_no_mix_of_percentages() {
    let mean = |header: &str, cells: [&str; 4]| {
        let sandbox = with_rows(header, (1..).zip(cells.map(String::from)));
        let line = format!("fit one.toml --target column:{header} --weights w.csv");
        number(&sandbox.json(&line), "coefficients.constant")
    };
    assert!((mean("y", ["TRUE", "false", "True", "TRUE"]) - 0.75).abs() < 1e-12);
    assert!((mean("count", ["1", "-2", "3", "10"]) - 3.0).abs() < 1e-12);
    let mixed = with_rows("y", [(1, "20.9".into()), (2, "20.8%".into())]);
    mixed.refuses(
        "fit one.toml --target column:y --weights w.csv",
        "line 2: the y `20.9` has no % sign, and `20.8%` on line 3",
    );
    let weighed = with_rows("Count", [(1, "2".into()), (2, "3".into())]);
    assert!(weighed.run("fit one.toml --weights w.csv").contains("column `Count`."));
}

#[test]
fn rows_that_a_feature_separates_are_refused_by_name() {
    let sandbox = with_rows("y", (1..=12).map(|point| (point, u8::from(point > 6).to_string())));
    let line = "fit one.toml --target column:y --link logit --weights w.csv";
    sandbox.refuses(
        &format!("{line} --add x=pips --add odd=pips%2"),
        "no finite fit exists: `constant`, `x` together",
    );
    // A solved gammon is truly 0 once a man is off, so that fit stands, with no error for its marker.
    let found = json("fit --target gammon --where 'men <= 4'");
    assert!(found["game_standard_errors"]["safe"].is_null());
    assert!(number(&found, "game_standard_errors.far") > 0.0);
}

/// Most rows are nearly certain, so near the fit some sums can move far at no cost.
#[test]
fn rounding_a_logit_never_ruins_it() {
    let (mut rng, ids) = (Rng::with_seed(3), played(40));
    for steepness in [0.5, 1.0, 2.0, 4.0] {
        let row = |id: &String| {
            let [own, his] = id.parse::<pipple::Setup>().unwrap().sides().collect_array().unwrap();
            let lead = f64::from(his.pips()) - f64::from(own.pips()) + 4.0;
            format!(
                "{id},{:e}\n",
                (1.0 / (1.0 + (-steepness * lead).exp())).clamp(1e-9, 1.0 - 1e-9)
            )
        };
        let rows = rng.choose_multiple(&ids, 40).into_iter().map(row).join("");
        let sandbox = Sandbox::new();
        sandbox.write("w.csv", format!("position,y\n{rows}"));
        let found = sandbox.json("fit --target column:y --link logit --weights w.csv");
        let [fitted, rounded] =
            ["fitted", "rounded"].map(|it| number(&found, &format!("scores.{it}.rmse")));
        assert!(rounded < fitted + 0.01, "{steepness}: {rounded} against {fitted}");
    }
}

/// Men on the ace point waste 2.5 pips each, and 2 or 4 more by their parity.
#[test]
fn a_search_in_pips_rounds_as_well_as_a_fit() {
    let sandbox = Sandbox::new();
    let stacks = sandbox.json("discover --unit pips --where highest==1 --max-terms 2");
    assert_eq!(stacks["formulas"][0]["rounded"]["expression"], "3.5*pips + 3");
    let line = "discover --unit pips --where 'men == 9' --max-terms 4";
    let found = number(&sandbox.json(line), "formulas.2.rounded.rmse");
    for flag in ["", "--unrounded"] {
        sandbox.write("s.toml", sandbox.run(&format!("{line} --print-study {flag}")));
        assert!(
            found <= number(&sandbox.json("fit s.toml"), "scores.rounded.rmse") + 1e-9,
            "{flag}"
        );
    }
}

#[test]
fn a_reports_study_gives_its_card_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("fit --add 'sq=pips*pips' --add 'odd=men % 2' --out r");
    assert_eq!(first["idea"]["each"]["odd"]["verdict"], "does-not-help");
    assert!(number(&first, "card.scores.rmse") < 5.92);
    assert!(sandbox.read("r/study.toml").contains("# Left off the card: odd=men % 2"));
    assert_eq!(sandbox.json("fit r/study.toml")["card"], first["card"]);
}

#[test]
fn a_study_that_lost_a_term_is_first_set_against_the_one_loaded() {
    let worse = "fit --drop z --add z=empties";
    let text = words(worse);
    assert!(
        text.starts_with("The whole study is worse than the one loaded") && !text.contains("helps")
    );
    assert!(text.contains("from 6.385 to 7.918"), "{text}");
    let verdict = |flags: &str| json(&format!("fit {flags}"))["change"]["verdict"].take();
    assert_eq!(verdict("--drop s --add x=tallest"), "better");
    assert_eq!(verdict("--drop p1 --add men=men"), "tied");
    assert!(verdict("--drop z --add renamed=Z").is_null());
}

#[test]
fn a_card_gives_the_range_of_its_positions() {
    let rows = (7..=24).cartesian_product(2..=5).map(|(far, aces)| format!("{far}:1 1:{aces}"));
    let sandbox = Sandbox::new();
    sandbox
        .write("w.txt", rows.collect_vec().join("\n"))
        .run("fit --races --weights w.txt --out r");
    let range = "3 to 6 men, 9 to 29 pips, the rearmost man on points 7 to 24, 1 man outside and no man on points 2 to 6";
    assert!(sandbox.read("r/report.md").contains(range));
}

#[test]
fn kleinman_wins_on_the_ground_that_the_cube_league_gives_him() {
    let his = json("fit --target win")["published"]["kleinman"].take();
    assert!(
        number(&his, "inside.rmse") < 0.016 && number(&his, "behind_inside.difference") < -0.003
    );
}

#[test]
fn studies_of_one_name_are_told_apart_by_their_folders() {
    let sandbox = Sandbox::new();
    for folder in ["a", "b"] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/w.toml"), CONSTANT);
    }
    let found =
        sandbox.write("b/seret.toml", CONSTANT).json("compare a/w.toml b/w.toml b/seret.toml");
    assert!(["a/w", "b/w", "b/seret"].iter().all(|name| found["scores"][name].is_object()));
}

#[test]
fn a_headline_names_a_tie_and_a_rival_that_leads_on_its_own_ground() {
    // Two terms cannot match Trice's formula, which is nearly exact with all men on the ace point.
    let found = words("discover --weights play --max-terms 2");
    assert!(found.contains("Trice has RMSE 1.259 inside its own domain"), "{found}");
    let league = words("cube-rules --fit");
    let long =
        league.split_once("In bearoffs of over 20 pips").unwrap().1.split_once(" - ").unwrap().0;
    assert!(long.ends_with("the two cannot be told apart."), "{long}");
}
