//! `eval --why`, for a cube and for a play.

use itertools::Itertools;
use pipple::{Chances, Context, Dice, Precision, Setup, Solver};
use serde_json::Value;

use crate::support::*;

const TRAILING: &str = "HgMAADoHAAAAAA:8InqABAAMAAE";

fn nearby(found: &Value) -> &[Value] {
    found["nearby"].as_array().unwrap()
}

fn sentence(line: &str) -> String {
    json(&format!("eval {line}"))["why"]["sentence"].as_str().unwrap().into()
}

#[test]
fn the_nearby_races_are_real_and_reach_the_double_and_the_pass() {
    for race in ["'6:1 5:2 3:2' '6:2 4:2 2:1'", "20 22 --away 3 5", "50 57 --cube 2"] {
        let found = json(&format!("eval {race} --why"));
        let all = nearby(&found);
        let changes = all.iter().map(|it| number(it, "change")).collect_vec();
        assert!(changes.contains(&0.0) && changes.windows(2).all(|two| two[0] + 1.0 == two[1]));
        assert_eq!(
            [&all[0]["action"], &all[all.len() - 1]["action"]],
            ["no-double", "double-pass"]
        );
        for near in all {
            let single = json(&format!("eval {}", near["xgid"]));
            assert_eq!(single["roller"]["position"], found["roller"]["position"]);
            let pips = number(&found, "opponent.pips") + number(near, "change");
            assert_near(&single, 0.0, &[("opponent.pips", pips)]);
            assert_eq!(single["decision"]["action"], near["action"], "{near}");
            let equities = ["no_double", "double_take"].map(|key| (key, number(near, key)));
            assert_near(&single["decision"], number(near, "margin") + 1e-9, &equities);
        }
        let pass = all.iter().position(|it| it["action"] == "double-pass").unwrap();
        let ends = number(&all[pass - 1], "win")..=number(&all[pass], "win");
        assert!(ends.contains(&number(&found, "why.take_point")), "{race}");
    }
}

#[test]
fn a_cube_is_explained_in_a_players_terms() {
    // O has one roll left, so he can never redouble and needs a quarter of the games.
    for race in ["5:1 1:1", "'5:1 2:1' 1:1", "'4:1 1:1' 3:1 --jacoby"] {
        assert_near(&json(&format!("eval {race} --why")), 1e-12, &[("why.take_point", 0.75)]);
    }
    // After the Crawford game a pass at 2-away 1-away leaves an even match.
    assert_near(
        &json("eval 5:1 1:1 --away 2 1 --post-crawford --why"),
        1e-9,
        &[("why.take_point", 0.5)],
    );
    let found = json("eval 1:8 1:8 --why --rolls");
    assert_eq!(found["why"]["market_losers"], found["market_losers"]);
    for (line, expected) in [
        ("90 100 --quick", "With two more pips for O, it is a pass."),
        ("90 100 --quick", "loses his market"),
        ("1:4 '9:2 6:13'", "playing on for the gammon is worth"),
        ("2:2 '20:1 6:14'", "wins a backgammon"),
        ("20 22 --away 3 1 --post-crawford", "risks nothing by doubling"),
        ("6:2 6:2 --away 3 1", "cannot double: it is the Crawford game"),
    ] {
        let sentence = sentence(&format!("{line} --why"));
        assert!(sentence.contains(expected), "{sentence}");
    }
    for (line, cause) in [("6:2 --why", "need dice"), ("6:2 6:2 --why 6/off", "needs dice")] {
        Sandbox::new().refuses(&format!("eval {line}"), cause);
    }
}

#[test]
fn why_explains_a_play_that_is_slower_on_average() {
    let why = json(&format!("eval {TRAILING} --why"))["why"].clone();
    assert_eq!(
        why["sentence"],
        "6/4 6/1 beats 6/1 4/2. It wins more often: 14.9% against 12.0%. It is slower on average, \
         but likelier to be off in 3 rolls."
    );
    assert!(number(&why, "plays.0.off_within.3") > number(&why, "plays.1.off_within.3"));
    for line in [format!("{TRAILING} --why '3/1, 6/1'"), format!("--why '6/1 3/1' {TRAILING}")] {
        assert_eq!(json(&format!("eval {line}"))["why"]["plays"][1]["play"], "6/1 3/1");
    }
    assert_eq!(json(&format!("eval --why {TRAILING}"))["why"], why);
    let saved = sentence("'7:1 6:5 5:1 4:5 2:2 1:1' 1:2 --dice 32 --why");
    assert!(
        saved.contains("gammoned less often") && saved.ends_with("a man off at once."),
        "{saved}"
    );
    for (flags, cause) in [("--why 6/off", "no legal play"), ("--why best", "is not a play")] {
        Sandbox::new().refuses(&format!("eval {TRAILING} {flags}"), cause);
    }
}

#[test]
fn only_what_bears_on_the_question_is_shown() {
    let crawford = "eval 9wEAAOy2A0AUAA:8AlqABAAEAAE";
    for text in [words(crawford), words(&format!("{crawford} --why '21/17 18/16'"))] {
        let text = text.to_lowercase();
        assert!(text.contains("gammoned"), "{text}");
        assert!(
            ["backg", "pipples", "epc", "effective"].iter().all(|it| !text.contains(it)),
            "{text}"
        );
    }
    let trapped = "eval '21:1 11:1 6:3 5:3 4:3 3:2 2:2' '0 0 0 1 2 1' --dice 41";
    assert!(words("eval '20:1 7:2 6:6 5:6' 1:2 --dice 21").contains("Backgammoned"));
    assert!(words(&format!("{trapped} --why 11/6")).contains("It is backgammoned less often"));
}

type Chance = fn(&Chances) -> f64;

/// The words for each outcome, and its chance as a gain for the player.
const OUTCOMES: [(&str, Chance); 5] = [
    ("It wins more often", Chances::win),
    ("It wins more gammons", Chances::gammon),
    ("It wins more backgammons", Chances::backgammon),
    ("It is gammoned less often", |it| -it.lose_gammon()),
    ("It is backgammoned less often", |it| -it.lose_backgammon()),
];

/// Games whose prices, in wins, need no table.
const GAMES: [(&str, [f64; 5]); 5] = [
    ("money", [1.0, 0.5, 0.5, 0.5, 0.5]),
    ("money, cube 2, opponent owns", [1.0, 0.5, 0.5, 0.5, 0.5]),
    ("1-away 1-away", [1.0, 0.0, 0.0, 0.0, 0.0]),
    ("2-away 1-away, Crawford", [1.0, 1.0, 0.0, 0.0, 0.0]),
    ("1-away 2-away, Crawford", [1.0, 0.0, 0.0, 1.0, 0.0]),
];

#[test]
fn a_reason_names_the_outcome_that_decides_and_a_cause_that_holds() {
    let mut rng = fastrand::Rng::with_seed(32);
    let solver = Solver::new(&Context::default()).with_precision(Precision::Quick);
    let setups = played(1).into_iter().map(|id| id.parse::<Setup>().unwrap()).collect_vec();
    // Gammons are rare, so more of the races are taken where one may be near.
    let is_behind = |it: &Setup| it.roller().men() == 15 && it.opponent().unwrap().men() <= 8;
    let sample =
        setups.iter().step_by(90).chain(setups.iter().filter(|it| is_behind(it)).step_by(8));
    let (mut named, mut by_cube) = ([0; 5], 0);
    for (setup, (game, prices)) in sample.zip(GAMES.iter().cycle()) {
        let dice = Dice::new(rng.u8(1..=6), rng.u8(1..=6)).unwrap();
        let race =
            solver.evaluate(&setup.with_dice(dice).with_game(game.parse().unwrap())).unwrap();
        let best = &race.plays[0];
        for made in
            race.plays.iter().filter(|it| it.cost.unwrap() > race.margin().max(0.0005)).take(4)
        {
            let why = race.why(Some(&made.play)).unwrap().unwrap();
            let chances = [best, made].map(|play| {
                let plain = || Chances::new(play.win.unwrap(), [0.0; 2], [0.0; 2]).unwrap();
                play.chances.unwrap_or_else(plain)
            });
            let gains = (0..5)
                .map(|at| prices[at] * (OUTCOMES[at].1(&chances[0]) - OUTCOMES[at].1(&chances[1])));
            let gains = gains.collect_vec();
            let most = gains.iter().copied().fold(f64::MIN, f64::max);
            let reason = why.sentence.split_once(". ").unwrap().1;
            match OUTCOMES.iter().position(|outcome| reason.starts_with(outcome.0)) {
                Some(at) => {
                    assert!(most > 0.0 && gains[at] >= most - 1e-12, "{game}: {}", why.sentence);
                    named[at] += 1;
                }
                None => {
                    assert!(reason.contains("cube") && 2.0 * most < 0.1 * made.cost.unwrap());
                    by_cube += 1;
                }
            }
            let [ours, theirs] = [best, made].map(|play| play.after.position);
            let outside = |side: pipple::Position| side.stacks().filter(|it| it.0 > 6).count();
            for (words, holds) in [
                ("backgammon", prices[2] + prices[4] > 0.0),
                ("more man off", ours.men() + 1 == theirs.men()),
                ("more men off", ours.men() + 1 < theirs.men()),
                ("crossover", ours.crossovers() < theirs.crossovers()),
                ("last man home", outside(ours) == 0 && outside(theirs) > 0),
                ("no gap", (1..=6).any(|point| ours.on(point) > 0 && theirs.on(point) == 0)),
                ("slower", best.after.pipples > made.after.pipples),
            ] {
                assert!(holds || !reason.contains(words), "{ours} or {theirs}: {reason}");
            }
        }
    }
    let mistakes: usize = named.iter().sum();
    assert!(
        mistakes > 500 && named[3] > 50 && named[4] > 0 && by_cube * 20 < mistakes,
        "{named:?}"
    );
}
