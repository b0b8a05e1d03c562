//! What must hold of every estimate, on races of odd shapes.

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

/// A crushed, a gapped, a stacked or a smooth board, a few men, or up to five men far from home.
fn side(rng: &mut Rng) -> Vec<usize> {
    let men = if rng.bool() { 15 } else { rng.usize(6..15) };
    let homes: [&[usize]; 4] = [&[1, 2, 2, 3], &[1, 4, 6], &[5], &[2, 3, 4, 4, 5, 5, 6, 6]];
    let (home, far) = (homes[rng.usize(..4)], rng.usize(..=5) * usize::from(rng.bool()));
    let men = if far > 0 && rng.bool() { far + rng.usize(..2) } else { men };
    (0..men)
        .map(|man| if man < far { rng.usize(7..=12) } else { home[rng.usize(..home.len())] })
        .collect()
}

fn xgid(rng: &mut Rng, game: [&str; 2]) -> String {
    let [ours, theirs] = [side(rng), side(rng)].map(|side| side.into_iter().counts());
    let letter = |point: usize| match (ours.get(&point), theirs.get(&(25 - point))) {
        (Some(&men), _) => char::from(b'@' + men as u8),
        (_, Some(&men)) => char::from(b'`' + men as u8),
        _ => '-',
    };
    let (board, [cube, score]) = ((0..=25).map(letter).join(""), game);
    format!("XGID={board}:{cube}:1:{}{}:{score}:10", rng.u8(1..=6), rng.u8(1..=6))
}

fn estimates(games: &[[&str; 2]]) -> Vec<Value> {
    let (mut rng, sandbox) = (Rng::with_seed(30), Sandbox::new());
    let mut ids = games.iter().cycle().take(90).map(|&game| xgid(&mut rng, game));
    let found = sandbox.write("races.txt", ids.join("\n")).json("eval --batch races.txt --quick");
    let all = found["positions"].as_array().unwrap().iter();
    let estimates = all.filter(|it| it["decision"]["method"] == "estimated").cloned().collect_vec();
    assert!(estimates.len() > 60, "{}", estimates.len());
    estimates
}

/// The equity before the roll and after each play, with the chance of winning there.
fn standings(race: &Value) -> Vec<[f64; 2]> {
    let plays = race["plays"].as_array().unwrap().iter();
    let plays = plays.map(|play| [number(play, "value"), number(play, "win")]);
    plays.chain([[number(race, "decision.no_double"), number(race, "win")]]).collect()
}

/// For money, nobody passes until the doubler wins so often that a take would lose over a point. With
/// wins worth `times`, that is 3 in 2 + 2 × `times`, and on the way there an equity rises at most in line.
#[test]
fn an_equity_is_one_that_its_own_chances_allow() {
    for race in estimates(&[["0:0", "0:0:0:0"], ["1:1", "0:0:0:0"], ["1:-1", "0:0:3:0"]]) {
        let times = |loser: &str| if race[loser]["men"] == 15 { 2.0 } else { 1.0 };
        let most = |win: f64, times: f64| (win * (4.0 + 4.0 * times) / 3.0 - 1.0).min(times);
        for [equity, win] in standings(&race) {
            let ends = [-most(1.0 - win, times("roller")), most(win, times("opponent"))];
            let id = &race["input"];
            assert!((ends[0] - 5e-4..=ends[1] + 5e-4).contains(&equity), "{id}: {equity} at {win}");
        }
    }
}

#[test]
fn chances_nest_and_plays_are_in_order_at_any_score() {
    let scores = ["2:4:0:7", "5:3:0:7", "6:3:1:7", "2:6:0:7"].map(|score| ["0:0", score]);
    for race in estimates(&[&scores[..], &[["1:1", "3:2:0:7"], ["2:-1", "6:0:0:11"]]].concat()) {
        let chance = |key: &str| number(&race, &format!("chances.{key}"));
        let won = [0.0, chance("backgammon"), chance("gammon"), chance("win"), 1.0];
        let lost = [0.0, chance("lose_backgammon"), chance("lose_gammon"), 1.0 - chance("win")];
        let costs = race["plays"].as_array().unwrap().iter().map(|play| number(play, "cost"));
        assert!(won.is_sorted() && lost.is_sorted() && costs.is_sorted(), "{}", race["input"]);
        // Without a gammon, nothing is better than a single win, or worse than a single loss.
        for [equity, _] in standings(&race) {
            let is_too_high = race["opponent"]["men"] != 15 && equity > 1.0 + 1e-6;
            let is_too_low = race["roller"]["men"] != 15 && equity < -1.0 - 1e-6;
            assert!(!is_too_high && !is_too_low, "{}: {equity}", race["input"]);
        }
    }
}

/// Exactly, a take is worth 0.99597 to the doubler.
#[test]
fn far_men_against_a_crushed_board_have_a_take() {
    let race = json("eval '4:1 3:7 2:6 1:1' '19:1 15:1 14:1 12:1'");
    assert!(
        race["decision"]["action"] == "double-take" && race["decision"]["method"] == "estimated"
    );
    assert_near(
        &race,
        0.003,
        &[("decision.double_take", 0.99597), ("decision.no_double", 0.85075)],
    );
}

/// The second play buries a man, and wins a third as often. Noise in its gammons must not lift it.
#[test]
fn a_nearly_lost_race_is_played_for_its_few_wins() {
    let race = json("eval 37sBAIBvYxwCAA:UQnqACAAGAAE");
    assert_eq!(race["plays"][0]["play"], "13/11 9/5");
    let burying = race["plays"].as_array().unwrap().iter().find(|it| it["play"] == "9/5 3/1");
    assert!(number(burying.unwrap(), "value") < -0.9975);
}

#[test]
fn of_plays_that_are_all_cashed_the_first_wins_most() {
    let line = "eval HgMAADoHAAAAAA:8InqABAAMAAE --money";
    let (race, text) = (json(&format!("{line} --rolls")), words(line));
    let plays = race["plays"].as_array().unwrap().iter().map(|play| &play["play"]).collect_vec();
    assert_eq!(plays, ["6/4 6/1", "6/1 4/2", "6/1 3/1"]);
    assert!(text.contains("All 3 plays tie, because the opponent should then double"), "{text}");
    let roll = race["rolls"].as_array().unwrap().iter().find(|roll| roll["dice"] == "52");
    assert_eq!(roll.unwrap()["play"], "6/4 6/1");
}

#[test]
fn a_first_man_off_that_is_too_large_to_solve_is_estimated() {
    let sandbox = Sandbox::new();
    sandbox.write("w.csv", "position\n24:3 6:12\n7:1 6:14\n");
    let found = sandbox.json("compare --target first_off --weights w.csv --no-cache");
    assert_near(&found, 0.0, &[("domain.exact_share", 0.5)]);
}
