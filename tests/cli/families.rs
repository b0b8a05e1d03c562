//! Families of positions, in every command that takes one.

use crate::support::*;

const STRAGGLERS: &str = "--family '1:2-14 7-24:1'";

#[test]
fn a_family_gives_what_a_file_of_its_positions_does_but_has_no_sampling_error() {
    let sandbox = Sandbox::new();
    let all =
        itertools::iproduct!(7..=24, 2..=14).map(|(point, men)| format!("{point}:1 1:{men}\n"));
    sandbox.write("list.txt", all.collect::<String>());
    let terms = "--unit pips --only n=men --only q=highest";
    let family = sandbox.json(&format!("fit {STRAGGLERS} {terms}"));
    let file = sandbox.json(&format!("fit --races --weights list.txt {terms}"));
    assert_eq!(family["coefficients"], file["coefficients"]);
    assert_near(&family, 0.0, &[("domain.positions", 234.0), ("domain.exact_share", 1.0)]);
    // Trice's 3.5N + q.
    assert_near(&family, 0.0, &[("rounded.n", 3.5), ("rounded.q", 1.0), ("rounded.constant", 0.0)]);
    assert!(family["scores"]["fitted"]["rmse_interval"].is_null());
    assert!(file["scores"]["fitted"]["rmse_interval"].is_array());

    let found = sandbox.json(&format!("discover {STRAGGLERS} --plain --max-terms 3"));
    assert!(found["held_out"].is_null() && found["domain"]["positions"] == 234);
    let answers = [STRAGGLERS, "--batch list.txt"].map(|it| sandbox.run(&format!("eval {it}")));
    assert_eq!(answers[0].lines().count(), 1 + 234);
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn a_default_feature_that_says_nothing_new_is_left_out_with_a_note() {
    for positions in ["--family 1:1-15", "--where highest==1"] {
        let found = json(&format!("fit {positions} --unit pips --add 'n=ceil(men / 2)'"));
        assert_eq!(found["left_out"], serde_json::json!(["p2", "p3", "p4", "p5", "p6", "s"]));
        assert_near(&found, 0.05, &[("coefficients.n", 7.0)]);
        assert!(words(&format!("fit {positions}")).contains("nothing new here: p2, p3"));
    }
    Sandbox::new().refuses("fit --family 1:1-15 --add deuces=p2", "`deuces` is collinear");
}

#[test]
fn two_sides_make_races() {
    // With two rolls each, the roller loses if he misses a double and his opponent rolls one.
    let found = json("eval --family '1:3-4 / 1:3-4'")["positions"].clone();
    assert_eq!(found.as_array().unwrap().len(), 4);
    assert_near(&found, 1e-12, &[("3.win", 1.0 - 5.0 / 36.0)]);
    let fit = json("fit --target win --family '1-3:3 / 1-3:3'");
    assert_near(&fit, 0.0, &[("domain.positions", 100.0), ("domain.exact_share", 1.0)]);
    assert_eq!(
        json("fit --target equity --family '1-3:3 / 1-3:3'")["left_out"],
        serde_json::json!(["rolls", "gammon", "lose_gammon"])
    );
    let league = json("cube-rules --family '1-6:2 / 1-6:2'");
    assert!(
        league["rows"]["used"] == 21 * 21 && league["rules"]["keith"]["loss_interval"].is_null()
    );
    let mixed = json("compare --target win --family '12-13:1 / 11:1 1:1-2'");
    assert!(mixed["rows"]["used"] == 4 && mixed["scores"]["pipple_win"]["rmse"].is_number());
}

#[test]
fn a_sample_is_kept_by_its_study_and_either_flag_replaces_a_studys_positions() {
    let sandbox = Sandbox::new();
    let flags = "--family 1-6:10-15 --sample 300 --words 'a full board'";
    sandbox.write("s.toml", sandbox.run(&format!("fit {flags} --print-study")));
    let found = sandbox.json("fit s.toml");
    assert_eq!(found, sandbox.json(&format!("fit {flags} --threads 1")));
    assert!(
        found["domain"]["positions"] == 300
            && found["scores"]["fitted"]["rmse_interval"].is_array()
    );
    let positions =
        |flags: &str| sandbox.json(&format!("fit s.toml {flags}"))["domain"]["positions"].clone();
    assert_eq!([positions("--sample 50"), positions("--family 1-6:4")], [50, 126]);
    let other = sandbox.run("fit s.toml --weights play --print-study");
    assert!(!other.contains("family") && !other.contains("full board"), "{other}");

    sandbox.run("fit s.toml --out card --svg");
    assert!(sandbox.read("card/card.svg").contains("A full board."));
}

#[test]
fn a_study_that_is_scored_beyond_its_family_is_marked() {
    let sandbox = Sandbox::new();
    for (name, family) in [("all", "1-6:3-4"), ("three", "1-6:3")] {
        sandbox.write(
            &format!("{name}.toml"),
            sandbox.run(&format!("fit --family {family} --print-study")),
        );
    }
    let league = sandbox.json("compare all.toml three.toml")["scores"].clone();
    assert_near(
        &league,
        1e-12,
        &[("all.coverage", 1.0), ("three.coverage", 56.0 / (56.0 + 126.0))],
    );
}

#[test]
fn wastage_is_the_effective_pips_less_the_pips() {
    let sandbox = Sandbox::new();
    let board = "--family '1:2 2:2 3:2 4:2 5:2 6:2'";
    let found = sandbox.json(&format!("compare {board} --target wastage --formula none=0"));
    let wastage = number(&sandbox.json("eval '2 2 2 2 2 2'"), "roller.wastage");
    assert_near(
        &found,
        1e-9,
        &[("scores.none.mean", wastage), ("scores.pips_plus_7.mean", wastage - 7.0)],
    );
    let [wastage, whole] = ["--target wastage", "--unit pips"].map(|it| json(&format!("fit {it}")));
    assert_near(&wastage, 1e-9, &[("coefficients.p4", number(&whole, "coefficients.p4") - 4.0)]);
    assert_eq!(wastage["unit"], "pips");
}

#[test]
fn impossible_families_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for command in ["fit", "discover", "compare", "cube-rules", "eval"] {
        sandbox.refuses(&format!("{command} --family '1-12:15 / 1-12:15'"), "Add --sample N");
        sandbox.refuses(&format!("{command} --family '1:2 7'"), "like \"1:2-14 7-24:1\"");
    }
    for (line, cause) in [
        ("fit --sample 10", "Add --family"),
        ("eval 6:1 --sample 10", "Add --family"),
        ("fit --family 1:2 --sample 0", "a sample has 1 to"),
        ("fit --family 1:1-3", "9 terms cannot be fitted on 3"),
        ("fit --family 1:1-15 --weights play", "cannot be used with"),
        ("fit --family 1:1-15 --target win", "after a slash"),
        ("cube-rules --family 1:1-15", "after a slash"),
        ("fit --family 1:1-15 --target column:x", "Add --weights"),
        ("fit --target wastage --unit pipples", "in pips"),
        ("fit --family '6:2 / bar:1'", "with contact"),
        ("eval 6:1 --family 1:2", "cannot be used with"),
    ] {
        sandbox.refuses(line, cause);
    }
}
