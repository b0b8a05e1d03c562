//! Constraints, losses, cases and tables.

use serde_json::Value;

use crate::support::*;

const ARTICLE: &str = "men >= 7 and tallest <= 7 and pips >= 30 and pips <= 70";
/// Few enough positions to fit many times.
const SMALL: &str = "--family 1-6:5-6";

fn worst(scores: &Value) -> f64 {
    number(scores, "max").max(-number(scores, "min"))
}

/// The optima are those of HiGHS, through scipy's `linprog` and `milp`, on this study's `rows.csv`.
#[test]
fn the_articles_terms_reach_the_optimum_of_each_loss() {
    let mean = json("fit --loss absolute");
    assert_near(&mean, 1e-6, &[("scores.fitted.mae", 4.507_526_6)]);
    for (flags, fitted, rounded) in [
        ("--step 1", 25.650_885, 26.835_675),
        ("--bound z=..5 --bound s=1.3.. --fix p1=35", 26.666_314, 32.388_995),
    ] {
        let found = json(&format!("fit --loss worst {flags}"));
        assert!((worst(&found["scores"]["fitted"]) - fitted).abs() < 1e-5, "{flags}");
        assert!((worst(&found["scores"]["rounded"]) - rounded).abs() < 1e-5, "{flags}");
        assert!(found["standard_errors"].is_null() && mean["standard_errors"].is_null());
    }
}

#[test]
fn a_fixed_term_is_taken_off_the_target_and_a_bound_that_bites_is_a_fix() {
    let fixed = json("fit --unit pips --only pips=pips --only z=z --fix pips=1");
    let wastage = json("fit --target wastage --only z=z");
    assert_near(
        &fixed,
        1e-9,
        &[("coefficients.z", number(&wastage, "coefficients.z")), ("rounded.pips", 1.0)],
    );

    let [bounded, fixed] = ["--bound z=0..5.5 --bound s=0..", "--fix z=11/2"]
        .map(|it| json(&format!("fit --weights play --where '{ARTICLE}' {it}")));
    for key in ["coefficients.p1", "coefficients.s", "game_standard_errors.s", "standard_errors.s"]
    {
        assert_near(&bounded, 1e-8, &[(key, number(&fixed, key))]);
    }
    assert_near(&bounded, 0.0, &[("coefficients.z", 5.5), ("rounded.z", 5.0)]);
    assert_near(&fixed, 0.0, &[("rounded.z", 5.5)]);
    assert!(words(&format!("fit {SMALL} --only pips --fix pips=49/6")).contains(" 49/6*pips + "));
    assert!(bounded["game_standard_errors"]["z"].is_null());
}

#[test]
fn constraints_hold_through_a_link_and_follow_a_change_of_unit() {
    let found = json("fit --target win --where 'pips < 20' --fix lead=1.25 --bound roll=..3");
    assert_near(
        &found,
        0.0,
        &[("coefficients.lead", 1.25), ("rounded.lead", 1.25), ("coefficients.roll", 3.0)],
    );
    assert!(number(&found, "rounded.roll") <= 3.0);
    assert!(number(&found, "unconstrained_loss") < number(&found, "scores.fitted.rmse"));
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", sandbox.run(&format!("fit {SMALL} --fix p1=60 --print-study")));
    assert_near(&sandbox.json("fit s.toml --unit pips"), 1e-12, &[("coefficients.p1", 4.9)]);
}

#[test]
fn each_case_is_the_fit_of_its_own_positions() {
    for flags in [
        "--split 'men % 2'",
        "--split 'p1 == 0' --loss worst",
        "--split 'min(p6, 2)' --loss absolute",
    ] {
        let found = json(&format!("fit {SMALL} {flags}"));
        let (cases, loss) = (found["cases"].as_array().unwrap(), found["loss"].as_str().unwrap());
        let mut squares = 0.0;
        for case in cases {
            let alone = json(&format!(
                "fit {SMALL} --loss {loss} --where '{}'",
                case["when"].as_str().unwrap()
            ));
            for key in ["scores.fitted.rmse", "scores.fitted.positions", "coefficients.z"] {
                assert_near(case, 1e-2, &[(key, number(&alone, key))]);
            }
            squares +=
                number(case, "scores.rounded.rmse").powi(2) * number(case, "scores.rounded.weight");
        }
        let rmse = (squares / number(&found, "domain.weight")).sqrt();
        assert_near(&found, 1e-9, &[("scores.rounded.rmse", rmse)]);
        let written = format!(
            "compare {SMALL} --formula 'it={}'",
            found["expressions"]["rounded"].as_str().unwrap()
        );
        assert_near(&json(&written), 1e-9, &[("scores.it.rmse", rmse)]);
    }
}

#[test]
fn the_threshold_found_is_the_best_of_all() {
    for (loss, key) in [("squared", "rmse"), ("absolute", "mae"), ("worst", "max")] {
        let fit = |split: &str| {
            json(&format!("fit --family 1-6:3 --only pips=pips --only z=z --loss {loss} {split}"))
        };
        let error = |found: &Value| {
            if key == "max" {
                worst(&found["scores"]["fitted"])
            } else {
                number(&found["scores"]["fitted"], key)
            }
        };
        let best = (6..=16)
            .map(|pips| error(&fit(&format!("--split 'pips >= {pips}'"))))
            .fold(f64::MAX, f64::min);
        assert!((error(&fit("--split-at pips")) - best).abs() < 1e-6, "{loss}");
    }
}

/// The user's values are noise. With the threshold that all the rows chose, each fold would flatter it.
#[test]
fn cross_validation_finds_the_threshold_again_in_each_fold() {
    let (sandbox, mut rng) = (Sandbox::new(), fastrand::Rng::with_seed(5));
    let rows = itertools::iproduct!(1..=24, 1..=5)
        .map(|(point, men)| format!("{point}:{men},{}\n", rng.f64()));
    sandbox.write("noise.csv", "position,noise\n".to_string() + &rows.collect::<String>());
    let study = "fit --weights noise.csv --target column:noise --only constant=1";
    let found = sandbox.json(&format!("{study} --split-at pips"));
    let known =
        sandbox.json(&format!("{study} --split '{}'", found["cases"][0]["when"].as_str().unwrap()));
    assert_near(&found, 1e-12, &[("scores.fitted.rmse", number(&known, "scores.fitted.rmse"))]);
    assert!(
        number(&found, "cross_validation.rmse") > number(&known, "cross_validation.rmse") + 1e-4
    );
    assert_ne!(found["split"]["verdict"], "helps");
}

#[test]
fn a_table_has_a_coefficient_for_each_value() {
    // With nothing else in the formula, each entry is the mean of its positions.
    let found = json(&format!("fit {SMALL} --only constant=1 --table aces=p1"));
    for aces in 0..=6 {
        let those = json(&format!("fit {SMALL} --only constant=1 --where 'p1 == {aces}'"));
        assert_near(
            &found,
            1e-9,
            &[(&format!("coefficients.aces[{aces}]"), number(&those, "coefficients.constant"))],
        );
    }
    // Just one position has six aces, and its fold takes the entry for five.
    assert!(found["cross_validation"]["rmse"].is_number());
    assert_near(&found, 0.0, &[("card.to_remember", 7.0), ("card.effort", 2.0)]);

    let both = json(&format!("fit {SMALL} --table aces=p1 --table deuces=p2"));
    assert_eq!(both["left_out"], serde_json::json!(["p1", "p2", "constant"]));
    assert_near(&both, 0.0, &[("coefficients.deuces[0]", 0.0)]);
    // The constant stays beside a bounded table, which could not take its place.
    let bounded = json(&format!("fit {SMALL} --table aces=p1 --bound aces=0..50"));
    assert_eq!(bounded["left_out"], serde_json::json!(["p1"]));
    assert_near(&bounded, 0.0, &[("coefficients.aces[0]", 0.0), ("coefficients.aces[6]", 50.0)]);
}

#[test]
fn a_study_file_holds_every_shape_and_one_card_shows_it() {
    let sandbox = Sandbox::new();
    let flags = format!(
        "{SMALL} --loss absolute --split-at pips --table 'aces=min(p1, 3)' --fix 'aces[0]=0' --bound z=0..4 \
         --add 'odd=men % 2 == 1 and pips / men <= 2.5' --fix odd=9 --step 1"
    );
    let study = sandbox.run(&format!("fit {flags} --print-study"));
    assert!(study.starts_with("version = 4"));
    sandbox.write("s.toml", &study);
    assert_eq!(sandbox.run("fit s.toml --print-study"), study);
    let found = sandbox.json(&format!("fit {flags} --by 'men % 2' --by gaps --out out --svg"));
    for again in ["s.toml", "out/study.toml"] {
        assert_eq!(sandbox.json(&format!("fit {again} --threads 1"))["cases"], found["cases"]);
    }
    let league = sandbox.json("compare s.toml");
    assert_near(
        &league["scores"]["s"],
        1e-9,
        &[("mae", number(&found, "card.scores.mae")), ("effort", number(&found, "card.effort"))],
    );

    let card = sandbox.read("out/card.svg");
    assert!(card.contains("If you have an odd number of men, and at most 2½ pips a man, add 9."));
    assert_eq!(card.matches("Men on the 1-point, up to 3").count(), 2);
    let by = sandbox.read("out/by.svg");
    assert!(by.contains("an even number of men") && !by.contains('%'));
    assert!(sandbox.path("out/by-2.csv").exists() && found["groupings"][1]["expression"] == "gaps");
}

#[test]
fn with_several_added_terms_each_figure_says_what_it_is_without() {
    let said = words("fit --add 'ace=max(p1 - 2, 0)' --add stack=tallest");
    assert!(
        said.contains("is 5.841 pipples with none of your terms and 5.685 with this one alone")
    );
    assert!(
        said.contains("It keeps your other new terms, while a verdict above tries each one alone")
    );
}

#[test]
fn impossible_shapes_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--fix zz=1", "did you mean `z`?"),
        ("--fix z", "like \"pips=1\""),
        ("--bound z=5..1", "the lower bound comes first"),
        ("--fix z=1 --bound Z=0..", "fixed or bounded twice"),
        ("--bound z=0.2..0.4", "finer --step"),
        ("--loss median", "squared, absolute or worst"),
        ("--split 'men >'", "expected a number"),
        ("--split 'men > 20'", "is 0 on all these positions"),
        ("--split pips", "--split-at"),
        ("--split 'target > 300'", "the answer itself"),
        ("--split 'p1 == 6'", "in the case `p1 == 6`: 9 terms cannot be fitted on 1 position"),
        ("--split-at 'p1 == 6'", "too few positions"),
        ("--split men --split-at men", "cannot be used with"),
        ("--table 'long=pips * s'", "the limit is 40"),
        ("--table aces=p1 --fix 'aces[9]=0'", "no entry 9"),
        ("--suggest 0", "1 to 20"),
    ] {
        sandbox.refuses(&format!("fit {SMALL} {flags}"), cause);
    }
}
