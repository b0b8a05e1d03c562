//! `fit --suggest`, and a search that starts from a study.

use crate::support::*;

#[test]
fn the_first_suggestion_is_the_searchs_best_addition_and_each_error_is_that_of_adding_it() {
    let sandbox = Sandbox::new();
    sandbox.write("article.toml", sandbox.run("fit --print-study"));
    let all = sandbox.json("fit --suggest 5")["suggestions"].as_array().unwrap().clone();
    assert!(all.len() == 5 && all.iter().map(|it| number(it, "rmse")).is_sorted());
    let found = sandbox.json("discover article.toml --max-terms 10");
    assert_near(
        &found,
        1e-5,
        &[("formulas.0.rounded.rmse", 6.385_08), ("formulas.1.rmse", number(&all[0], "rmse"))],
    );
    let add = |places: &[usize]| {
        let flags = places
            .iter()
            .map(|&it| format!("--add 'idea{it}={}' ", all[it]["expression"].as_str().unwrap()));
        number(&sandbox.json(&format!("fit {}", flags.collect::<String>())), "scores.fitted.rmse")
    };
    assert!((add(&[3]) - number(&all[3], "rmse")).abs() < 1e-9);
    // A near copy of the first would gain next to nothing beside it.
    assert!((1..5).all(
        |place| add(&[0, place]) < number(&all[0], "rmse") - 0.2 * number(&all[place], "gain")
    ));
}

#[test]
fn a_suggestion_follows_the_studys_loss_and_on_games_is_cross_validated() {
    for (flags, is_sample) in [
        ("--weights play", true),
        ("--target win --where 'pips < 15'", true),
        ("--family 1-6:4 --loss worst --split 'p1 > 0'", false),
    ] {
        let found = json(&format!("fit {flags} --suggest 2"));
        let best = &found["suggestions"][0];
        let added =
            json(&format!("fit {flags} --add 'it={}'", best["expression"].as_str().unwrap()));
        let gain = match is_sample {
            true => {
                number(&found, "cross_validation.rmse") - number(&added, "cross_validation.rmse")
            }
            false => number(&added, "idea.loss_without") - number(&added, "idea.loss_with"),
        };
        assert_near(best, 1e-7, &[("gain", gain), ("rmse", number(&added, "scores.fitted.rmse"))]);
        assert!(gain > 0.0 && best["cross_validated"] == is_sample && number(best, "effort") > 0.0);
    }
    assert!(
        words("fit --family 1:1-15 --only constant=1 --table n=men --suggest 3")
            .contains("No feature")
    );
}

#[test]
fn a_search_keeps_a_studys_features_constraints_and_loss() {
    let sandbox = Sandbox::new();
    let shape = "--family 1-6:5-6 --unit pips --only pips=pips --fix pips=1 --table 'aces=min(p1, 2)' --loss absolute";
    sandbox.write("s.toml", sandbox.run(&format!("fit {shape} --print-study")));
    let search = "discover s.toml --plain --max-terms 6 --step 0.25";
    let found = sandbox.json(search);
    let lengths = found["formulas"].as_array().unwrap();
    assert!(lengths.iter().map(|it| number(it, "terms")).eq([4.0, 5.0, 6.0]));
    assert!(lengths.iter().map(|it| -number(it, "rounded.mae")).is_sorted());
    for numbers in lengths.iter().map(|it| it["rounded"]["coefficients"].as_object().unwrap()) {
        assert!(numbers["pips"] == 1.0 && numbers.contains_key("aces[2]"));
        assert!(numbers.values().all(|it| it.as_f64().unwrap() % 0.25 == 0.0));
    }
    sandbox.write("found.toml", sandbox.run(&format!("{search} --print-study")));
    assert_eq!(sandbox.json("fit found.toml")["rounded"], lengths[2]["rounded"]["coefficients"]);

    sandbox.write("split.toml", sandbox.run("fit s.toml --split men --print-study"));
    sandbox.refuses("discover split.toml", "has a split");
    sandbox.refuses("discover s.toml --max-terms 3", "--max-terms 4 or more");
}

/// With the pips fixed at 1, a search for the effective pips is one for the wastage.
#[test]
fn a_search_with_a_fixed_term_fits_what_that_leaves() {
    let flags = "--family 1-6:5-6 --plain";
    let fixed = json(&format!("discover {flags} --unit pips --fix pips=1 --max-terms 4"));
    let wastage = json(&format!("discover {flags} --target wastage --drop pips --max-terms 3"));
    assert_near(
        &fixed,
        1e-9,
        &[("formulas.2.rmse", number(&wastage, "formulas.2.rmse")), ("formulas.2.terms", 4.0)],
    );
}
