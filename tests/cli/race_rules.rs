//! `cube-rules` on every race, rule files, and the pocket card.

use serde_json::Value;

use crate::support::*;

#[test]
fn pocket_knows_the_reference_positions() {
    let sandbox = Sandbox::new();
    let rolls = itertools::iproduct!(1..=15, 1..=15).map(|(n, m)| format!("1:{n},1:{m}\n"));
    sandbox.write("rolls.csv", format!("position,opponent\n{}", rolls.collect::<String>()));
    let found = sandbox.json("cube-rules --races --positions rolls.csv");
    assert!(number(&found, "rules.pocket.worst.0.loss") < 0.02);
    let small = sandbox.json("cube-rules --all-pairs --men 3")["rules"].clone();
    assert!(number(&small, "pocket.loss") < number(&small, "lamford_table.loss"));
    assert_eq!(
        small["pocket"]["few_men"]["loss"].as_f64().map(|it| it as f32),
        Some(number(&small, "pocket.loss") as f32)
    );
}

#[test]
fn the_rows_give_the_leagues_figures_back() {
    let sandbox = Sandbox::new();
    let listed = played(60)
        .into_iter()
        .take(60)
        .zip(0..)
        .map(|(id, n)| format!("g{},{id},{}\n", n / 6, 1 + n % 2));
    sandbox.write("rows.csv", format!("game,position_id,weight\n{}", listed.collect::<String>()));
    let league = sandbox.json("cube-rules --races --positions rows.csv --out league");
    let rows = rows(&sandbox.read("league/rows.csv"));
    let column = |key: &'static str| rows.iter().map(move |row| row[key].parse::<f64>().unwrap());
    let lost = column("weight").zip(column("loss_thorp")).map(|(weight, loss)| weight * loss);
    let mean = lost.sum::<f64>() / column("weight").sum::<f64>();
    assert!(mean > 0.0);
    assert_near(&league, 1e-12, &[("rules.thorp.loss", mean)]);
    let folds: std::collections::HashSet<_> =
        rows.iter().map(|row| (&row["game"], &row["fold"])).collect();
    assert_eq!((rows.len(), folds.len(), &*rows[59]["game"]), (60, 10, "g9"));
}

#[test]
fn each_bands_loss_is_what_eval_finds_race_by_race() {
    let sandbox = Sandbox::new();
    sandbox.write("races.txt", played(60).join("\n"));
    let league = sandbox.json("cube-rules --races --positions races.txt");
    let answers = |flags: &str| {
        let found = sandbox.json(&format!("eval --batch races.txt --quick {flags}"));
        found["positions"].as_array().unwrap().clone()
    };
    // A redouble is priced at the cube that it turns, as a double is.
    let (centred, owned) = (answers(""), answers("--cube 2"));
    let mut bands = std::collections::HashMap::<&str, Vec<f64>>::new();
    for (race, owned) in centred.iter().zip(&owned) {
        let has_gammons =
            number(race, "chances.gammon") + number(race, "chances.lose_gammon") > 1e-3;
        let (says, taken) = (&race["rules"]["thorp"], number(race, "decision.double_take"));
        let doubling = |race: &Value, call: &str| {
            let gain = taken.min(1.0) - number(race, "decision.no_double");
            if says[call] == true { (-gain).max(0.0) } else { gain.max(0.0) }
        };
        let is_tested = taken.min(1.0) > number(race, "decision.no_double") + 1e-9;
        let taking = if says["take"] == true { taken - 1.0 } else { 1.0 - taken }.max(0.0);
        let loss =
            doubling(race, "double") + doubling(owned, "redouble") + f64::from(is_tested) * taking;
        let is_home = |side: &str| !race[side]["position"].as_str().unwrap().contains(':');
        let band = match number(race, "roller.pips") {
            _ if !(is_home("roller") && is_home("opponent")) => "outside",
            ..=20.0 => "short",
            _ => "home",
        };
        // No rule goes wrong in a race so lopsided that it has gammons.
        bands.entry(band).or_default().push(if has_gammons { 0.0 } else { loss });
    }
    for (band, losses) in bands {
        let mean = losses.iter().sum::<f64>() / losses.len() as f64;
        assert!(mean > 0.001, "{band} tests nothing");
        assert_near(&league["rules"]["thorp"]["bands"], 1e-4, &[(band, mean)]);
    }
}

#[test]
fn a_printed_rule_scores_as_the_original() {
    let sandbox = Sandbox::new();
    sandbox.write("keith.toml", sandbox.run("cube-rules --print-rule Keith"));
    let fit = "cube-rules --races --formula 'mine=pips + men + 2*over(1, 1, 1)'";
    sandbox.write("mine.toml", sandbox.run(&format!("{fit} --print-rule")));
    let read =
        sandbox.json("cube-rules --races --rule keith.toml --rule mine.toml")["rules"].clone();
    assert_eq!(read["my_keith"]["bands"], read["keith"]["bands"]);
    assert_eq!(read["mine"], sandbox.json(fit)["rules"]["mine"]);
    assert!(number(&read, "mine.loss") < number(&read, "thorp.loss"));

    let worked = sandbox.json("eval ag0AAPEJAAAAAA --rule keith.toml");
    assert_near(
        &worked["rules"]["my_keith"],
        0.0,
        &[("roller_count", 32.0), ("opponent_count", 30.0)],
    );
}

#[test]
fn a_search_keeps_to_its_effort_and_beats_keith_on_games_it_never_saw() {
    let fit = json("cube-rules --races --max-effort 80 --adjustments 3")["fit"].clone();
    let of = |path: &str| number(&fit["held_out"]["rules"], path);
    assert!(of("fitted.effort") <= 80.0 && number(&fit, "terms") <= 4.0);
    assert!(of("fitted.loss") < of("keith.loss"));
}

#[test]
fn a_filter_chooses_the_races() {
    let found = json(
        "cube-rules --races --where 'pips > 20 and opponent(men) > 1' --opponent-where 'outside > 0'",
    );
    let bands = &found["rules"]["keith"]["bands"];
    assert!(bands["short"].is_null() && bands["home"].is_null());
    assert_near(&found["rules"]["keith"], 1e-15, &[("loss", number(bands, "outside"))]);
}

#[test]
fn the_table_finds_a_take_that_money_rules_miss() {
    let sandbox = Sandbox::new();
    let id = |line: &str| sandbox.json(line)["xgid"].as_str().unwrap().to_string();
    // With three rolls each the roller wins 78.8%. That is a pass for money, but a take for a
    // leader who is 2-away against 5-away.
    let rows =
        [id("eval 1:6 1:6 --away 5 2"), id("eval 1:2 '7:1 6:14' --away 5 5"), id("eval 1:6 1:6")];
    sandbox.write("races.txt", rows.join("\n"));
    let found =
        sandbox.json("cube-rules --races --positions races.txt --at-score")["at_score"].clone();
    assert_near(
        &found,
        0.0,
        &[("races", 1.0), ("gammonish", 1.0), ("rules.pocket_table.loss", 0.0)],
    );
    let right = sandbox.json("eval 1:6 1:6 --away 5 2")["decision"].clone();
    assert_eq!(right["action"], "double-take");
    assert!(number(&found, "rules.pocket.loss") > 0.01);
    assert_eq!(found["through_table"]["pocket"], found["rules"]["pocket_table"]);
}

/// Each chance is set against the card's table by hand, and priced by `eval` at that score.
#[test]
fn every_chance_is_read_through_the_table_at_the_score_given() {
    let sandbox = Sandbox::new();
    let half = "version = 4\ntarget = 'win'\nfamily = '1:5-6 / 1:5-6'\nlink = 'identity'\n\
        [[feature]]\nname = 'constant'\nexpression = '1'\nfix = 0.5";
    sandbox
        .write("half.toml", half)
        .write("race.txt", sandbox.json("eval 1:6 1:6")["xgid"].as_str().unwrap());
    let found = sandbox.json("cube-rules --races --positions race.txt --away 5 2 --rule half.toml");
    let race = sandbox.json("eval 1:6 1:6 --away 5 2 --rule half.toml");
    let points = pipple::turning_points(&"5-away 2-away".parse().unwrap()).unwrap();
    let [kept, taken] = ["no_double", "double_take"].map(|key| number(&race["decision"], key));
    let through_table = found["at_score"]["through_table"].as_object().unwrap();
    for name in ["half", "isight", "kleinman", "lamford", "bower"] {
        let win = (100.0 * number(&race["rules"][name], "win")).round() / 100.0;
        let loss = f64::from(!points.doubles(win)) * (taken - kept)
            + f64::from(!points.takes(win)) * (1.0 - taken);
        assert!((number(&through_table[name], "loss") - loss).abs() < 1e-6, "{name}");
    }
    assert!(number(&through_table["half"], "loss") > 0.04 && !through_table.contains_key("keith"));

    // The study's rule is a rule file too.
    sandbox.write(
        "rule.toml",
        sandbox.run("cube-rules --positions race.txt --rule half.toml --print-rule"),
    );
    assert_eq!(sandbox.json("eval 1:6 1:6 --rule rule.toml")["rules"]["half"]["win"], 0.5);
    sandbox.write("rolls.toml", sandbox.run("fit --print-study"));
    sandbox.refuses("cube-rules --rule rolls.toml", "rolls.toml: only a study of `win`");
    sandbox.refuses("cube-rules --away 4 1", "no cube to turn");
}

#[test]
fn impossible_requests_are_refused_by_name() {
    let sandbox = Sandbox::new();
    let keith = sandbox.run("cube-rules --print-rule keith");
    sandbox.write("zero.toml", keith.replace("floor(L / 7)", "L / (L - T)"));
    sandbox.write("later.toml", keith.replace("version = 2", "version = 9"));
    for (flags, cause) in [
        ("--print-rule kieth", "`keith`"),
        ("--races --rule later.toml", "version 9"),
        ("--races --rule missing.toml", "missing.toml"),
        ("--races --rule zero.toml", "divide by zero"),
        ("--races --formula keith=pips", "already a rule called `keith`"),
        ("--races --formula down=-pips", "must grow with the pips"),
        ("--races --formula 'lead=opponent(pips)'", "counted alone"),
        ("--races --max-effort 10", "no rule has an effort of 10"),
        ("--races --where 'pips > 500'", "outside the filter"),
        ("--races --at-score", "no race is at a match score"),
    ] {
        sandbox.refuses(&format!("cube-rules {flags}"), cause);
    }
}
