//! `fit`, `compare` and `discover`.

use crate::support::*;

const ARTICLE: &str = "men >= 7 and tallest <= 7 and pips >= 30 and pips <= 70";
const PARITY: &str = "(2 * (men % 2) - 1) * max(3 - pips / men, 0)";

#[test]
fn other_features_give_known_fits() {
    for (flags, rmse, coefficient, tolerance) in [
        ("--add 'x=max(p1 - 2, 0)'", 5.68543, 2.95451, 1e-5),
        ("--add 'x=men % 2'", 5.84091, 0.10521, 1e-5),
        (&format!("--add 'x={PARITY}'"), 5.7519, 6.3788, 1e-4),
        ("--drop S --add x=TALLEST", 5.379, 4.134885, 1e-3),
        ("--drop s --add 'x=short(4)'", 5.198, 4.498, 1e-3),
    ] {
        assert_near(
            &json(&format!("fit {flags}")),
            tolerance,
            &[("scores.fitted.rmse", rmse), ("coefficients.x", coefficient)],
        );
    }
    let whole = json("fit --step 1");
    assert!(number(&whole, "scores.rounded.rmse") <= 5.9545);
    assert_near(&whole, 1e-3, &[("rmse_without.s", 6.407), ("cross_validation.rmse", 5.842)]);
}

#[test]
fn a_printed_study_gives_the_same_fit_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let flags = "--drop s --add 'stack=tallest' --where 'men >= 12' --step 0.5";
    let study = sandbox.run(&format!("fit {flags} --print-study"));
    let resaved =
        format!("\u{feff}My study\n\n{}", study.replace("name", "Name")).replace('\n', "\r\n");
    sandbox.write("a.toml", &study).write("b.toml", resaved);
    // A study's own terms are not judged.
    let mut expected = sandbox.json(&format!("fit {flags}"));
    expected["idea"].take();
    expected["change"].take();
    assert_eq!(
        [sandbox.json("fit a.toml"), sandbox.json("fit b.toml")],
        [expected.clone(), expected]
    );
}

#[test]
fn weights_drop_the_articles_filter_but_not_a_stored_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", sandbox.run("fit --print-study"));
    assert!(sandbox.run("fit --weights play --print-study").contains("where = \"true\""));
    assert!(sandbox.run("fit a.toml --weights play --print-study").contains(ARTICLE));
}

#[test]
fn a_version_1_study_opens() {
    let found = json(&format!("fit '{}'", checkout("tests/fixtures/study-v1.toml").display()));
    assert_eq!(found["domain"]["filter"], "highest == 1");
    // On the ace point, two men come off with a roll: these two terms fit one to four men exactly.
    assert_eq!(found["rows"]["used"], 4);
    assert_near(
        &found,
        1e-9,
        &[
            ("coefficients.constant", 100.0),
            ("coefficients.second roll", 250.0 / 3.0),
            ("rounded.second roll", 85.0),
        ],
    );
}

#[test]
fn bad_studies_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("future.toml", "version = 99");
    for (line, cause) in [
        ("fit --add x=pips", "`x` is collinear"),
        ("fit --add x=talest", "did you mean `tallest`?"),
        ("fit --add x=1/p1", "not finite at position"),
        ("fit --where 'men > 15'", "men > 15"),
        ("fit --drop t", "no feature `t`"),
        ("fit --step 0", "rounding step"),
        ("fit future.toml", "not version 99"),
        ("fit missing.toml", "missing.toml"),
        ("compare --formula seret=pips", "already a formula"),
        ("discover --max-terms 99", "1 to 24 terms"),
        ("discover --keep persistence", "needs the solver"),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
fn weights_count_as_repeated_rows_however_the_file_is_saved() {
    let sandbox = Sandbox::new();
    let scores =
        |text: &str| sandbox.write("w.csv", text).json("compare --weights w.csv")["scores"].clone();
    let plain = scores("1 0 5 0 0 1\nag0AAPEJAAAAAA\n6:4 5:2 4:5 2:1 1:1\n4HPwATDgc/ABMA\n");
    // Seret's formula is 11.1832 too high on the first and 3.1543 too low on the second.
    assert_near(&plain, 1e-4, &[("seret.mean", (3.1543 - 2.0 * 11.1832) / 3.0)]);
    for text in [
        "position,weight\n1 0 5 0 0 1,2\n4 2 5 0 1 1,1\n",
        "\u{feff}My games\r\n\r\nWeight;Position\r\n2,0;1 0 5 0 0 1\r\n;\r\n1;4 2 5 0 1 1\r\n",
    ] {
        assert_eq!(scores(text), plain);
    }
    sandbox
        .write("w.csv", "position\n1 0 5 0 0 1\n\n1 0 5\n")
        .refuses("fit --weights w.csv", "line 4");
}

#[test]
fn the_published_formulas_have_their_known_errors() {
    let found = json("compare --formula 'again=35*p1+40*p2+45*p3+50*p4+60*p5+70*p6+1.2*s+6*z+17'");
    assert_near(
        &found["scores"],
        5e-4,
        &[
            ("seret.rmse", 6.385),
            ("again.rmse", 6.385),
            ("cohn_geier.rmse", 5.656),
            ("fastimate.rmse", 14.999),
            ("modified_matussek.rmse", 15.963),
        ],
    );
    assert_eq!(found["scores"]["cohn_geier"]["outside_domain"], true);
}

#[test]
fn a_search_keeps_its_terms_and_its_formulas_score_as_it_says() {
    let sandbox = Sandbox::new();
    let line = "discover --where 'men == 9' --max-terms 5 --add 'low=min(p1, p2, p3)' --keep low";
    let found = sandbox.json(&format!("{line} --threads 1"));
    assert_eq!(found, sandbox.json(&format!("{line} --threads 3")));
    for formula in found["formulas"].as_array().unwrap() {
        assert!(formula["coefficients"]["low"].is_number());
        for version in [formula, &formula["rounded"]] {
            let scored = sandbox.json(&format!(
                "compare --where 'men == 9' --formula 'x={}'",
                version["expression"].as_str().unwrap()
            ));
            assert_near(&scored, 1e-9, &[("scores.x.rmse", number(version, "rmse"))]);
        }
    }
}

#[test]
fn a_useful_idea_leads_and_survives_rounding() {
    let line = "fit --add 'low=max(4*men-pips,0)'";
    let (found, text) = (json(line), words(line));
    assert_near(
        &found,
        5e-4,
        &[("idea.rmse_without", 5.841), ("scores.fitted.rmse", 5.565), ("rounded.low", 0.0)],
    );
    assert!(text.starts_with("The term `low` helps"), "{text}");
    let using = &found["idea"]["rounded"];
    assert!(number(using, "coefficients.low") != 0.0 && number(using, "scores.rmse") < 5.8);
    let expression = using["expression"].as_str().unwrap();
    assert!(text.contains(expression));
    let again = json(&format!("compare --formula 'x={expression}'"));
    assert_near(&again, 1e-9, &[("scores.x.rmse", number(using, "scores.rmse"))]);

    assert!(words("fit --add 'odd=men % 2'").starts_with("The term `odd` does not help"));
    assert!(words("fit --add a=pips^3").contains("3.03e-5"));
}

#[test]
fn seret_is_scored_on_his_own_ground_first() {
    let (own, all) =
        (json(&format!("compare --weights play --where '{ARTICLE}'")), json("fit --weights play"));
    assert_near(&all, 1e-9, &[("published.seret.inside.rmse", number(&own, "scores.seret.rmse"))]);
    for command in ["fit", "discover --max-terms 3"] {
        let text = words(&format!("{command} --weights play"));
        let first = format!(
            "Seret has RMSE {:.3} inside its own domain",
            number(&own, "scores.seret.rmse")
        );
        assert_eq!(text.contains(&first), command == "fit", "a search scores held-out games only");
        assert!(text.contains("inside its own domain"));
    }
}

#[test]
fn a_candidate_may_have_the_name_of_one_in_the_vocabulary() {
    let search = "discover --where 'men == 5' --max-terms 3";
    let found = json(&format!("{search} --add 'gaps=min(p1, p2, p3)' --keep gaps"));
    let longest = found["formulas"].as_array().unwrap().last().unwrap();
    assert!(longest["expression"].as_str().unwrap().contains("min(p1, p2, p3)"), "{longest}");
    Sandbox::new().refuses(&format!("{search} --add a=p1 --add A=p2"), "already a candidate");
}

#[test]
fn an_exact_fit_shows_zeros_and_no_rounding_noise() {
    let sandbox = Sandbox::new();
    let rows = itertools::iproduct!(1..=6, 1..=7)
        .map(|(point, men)| format!("{point}:{men},{}\n", f64::from(point * men) / 10.0));
    sandbox.write("tenths.csv", format!("position,tenths\n{}", rows.collect::<String>()));
    let line = "fit --weights tenths.csv --target column:tenths --only pips --only men --by men";
    let fit = sandbox.json(line);
    assert_near(&fit, 1e-12, &[("coefficients.pips", 0.1)]);
    let zeros = ["coefficients.men", "coefficients.constant", "scores.fitted.rmse"];
    assert_near(&fit, 0.0, &zeros.map(|key| (key, 0.0)));
    let text = sandbox.run(line);
    assert!(!text.contains("e-1"), "{text}");
}

#[test]
fn a_sign_that_rounding_reverses_is_pointed_out() {
    let line = "fit --family 4-6:9-15 --target wastage --only 'stack=over(5)' --only p6 --only gaps \
        --only 'odd=men % 2' --fix constant=7";
    let sandbox = Sandbox::new();
    let coarse = sandbox.json(&format!("{line} --step 0.5"));
    assert!(number(&coarse, "coefficients.odd") < 0.0 && number(&coarse, "rounded.odd") > 0.0);
    let says = |step| sandbox.run(&format!("{line} --step {step}")).replace("\n ", "");
    assert!(says(0.5).contains("reverses the sign of `odd`, only"));
    assert!(!says(0.01).contains("reverses"));
}
