//! `play-rules` and the gammon count.

use std::fs::read_to_string;

use itertools::{Itertools, iproduct};
use pipple::{
    Context, CubeRule, Dice, GammonCount, Order, Phase, Position, Precision, RankedPlay, Setup,
    Solver,
};

use crate::support::*;

fn race(roller: &str, opponent: &str) -> Setup {
    Setup::from(roller.parse::<Position>().unwrap()).against(opponent.parse().unwrap()).unwrap()
}

/// What "most men off" loses a choice, by `eval`'s exact values of every play of the 36 rolls.
fn greedy_loss(race: Setup, value: fn(&RankedPlay) -> f64) -> f64 {
    let solver = Solver::new(&Context::default()).with_precision(Precision::Exact);
    let rolls = iproduct!(1..=6, 1..=6).filter(|(a, b)| a >= b).collect_vec();
    let setups = rolls.iter().map(|&(a, b)| race.with_dice(Dice::new(a, b).unwrap())).collect_vec();
    let (mut lost, mut choices) = (0.0, 0.0);
    for ((a, b), found) in rolls.iter().zip(solver.evaluate_all(&setups).unwrap()) {
        let best = found.plays.iter().map(value).fold(f64::INFINITY, f64::min);
        let tied = found.plays.iter().min_set_by_key(|play| play.moves.after().men());
        let ways = if a == b { 1.0 } else { 2.0 } * f64::from(found.plays.len() > 1);
        lost += ways * tied.iter().map(|play| value(play) - best).sum::<f64>() / tied.len() as f64;
        choices += ways;
    }
    lost / choices
}

#[test]
fn each_phase_loses_what_the_exact_solver_says() {
    let pipples = |play: &RankedPlay| play.after.pipples;
    let gammon = |play: &RankedPlay| play.chances.unwrap().lose_gammon();
    type Figure = fn(&RankedPlay) -> f64;
    let cases: [(&str, Setup, Figure, f64); 3] = [
        ("bear_off", race("6:2 5:1 3:2 1:1", "1:4"), pipples, 1e-9),
        ("bear_in", race("9:1 7:1 4:2", "1:4"), pipples, 1e-9),
        // An estimate, on the kind of board that suits it least.
        ("save_gammon", race("11:1 9:1 2:2 1:11", "2:2 1:2"), gammon, 0.005),
    ];
    for (phase, race, value, tolerance) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("one.txt", race.position_id());
        let found = sandbox.json("play-rules --positions one.txt --order mine=men");
        let expected = greedy_loss(race, value);
        assert!(expected > 10.0 * tolerance);
        assert_near(&found, tolerance, &[(&format!("phases.{phase}.rules.mine.loss"), expected)]);
        let sizes = Phase::ALL.map(|it| number(&found, &format!("phases.{}.positions", it.key())));
        assert_eq!(sizes.iter().sum::<f64>(), 1.0, "{phase}");
    }
}

/// Short races from many games, which are quick to value.
fn few_games() -> Sandbox {
    let is_short = |id: &String| id.parse::<Setup>().unwrap().roller().pips() < 72;
    let sandbox = Sandbox::new();
    sandbox.write("games.txt", played(23).into_iter().filter(is_short).join("\n"));
    sandbox
}

#[test]
fn a_fit_is_judged_on_other_games_and_beats_the_published_orders() {
    let sandbox = few_games();
    let line =
        "play-rules --positions games.txt --phase bear_off --fit --order '<b>x=men; empties'";
    let found = sandbox.json(&format!("{line} --out plays --threads 3"));
    assert_eq!(found, sandbox.json(&format!("{line} --threads 1")));
    let rules = &found["phases"]["bear_off"]["rules"];
    assert_eq!(rules["<b>x"]["loss"], rules["greedy_fill"]["loss"]);
    assert!(number(rules, "fitted.loss") < number(rules, "greedy_fill.loss"));
    assert!(number(rules, "greedy.loss_interval.0") < number(rules, "greedy.loss"));
    assert!(rules["seret"]["published"] == true && rules["pipple"]["published"] == false);
    assert!(number(&found, "phases.bear_off.positions") < 0.4 * number(&found, "positions.used"));
    assert!(!sandbox.read("plays/index.html").contains("<b>"));
    assert!(sandbox.path("plays/bear-off-exceptions.png").exists());
}

#[test]
fn bad_requests_say_why() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "1 0 5 0 0 1").write("contact.txt", "4HPwATDgc/ABMA");
    sandbox.refuses("play-rules --order Greedy=men", "already has an order named `Greedy`");
    sandbox.refuses("play-rules --order 'men; empties'", "has no name");
    sandbox.refuses("play-rules --phase bearoff", "did you mean `bear_off`");
    sandbox.refuses("play-rules --positions one.txt --fit", "a fit needs more");
    sandbox.refuses("play-rules --positions contact.txt", "1 with contact");
}

#[test]
fn the_gammon_count_is_in_halves_and_no_harder_than_isight() {
    let count = GammonCount::shipped();
    let numbers = count.parts.iter().map(|part| part.times).chain([count.start, count.turn]);
    assert!(numbers.chain(count.slopes.clone()).all(|number| (2.0 * number).fract() == 0.0));
    assert!(count.effort() <= CubeRule::named("isight").unwrap().effort());
}

/// Only `scripts/verify.sh` has the time to make it again. Here, a shipped rule that is edited
/// without it fails. The searches have unit tests.
#[test]
fn the_committed_report_is_of_the_shipped_rules() {
    let league = read_to_string(checkout("reports/play-rules/report.md")).unwrap();
    let league = league.replace("&lt;", "<").replace("&gt;", ">").replace('\\', "");
    assert_eq!(
        league.matches("Our order is the best that the search found").count(),
        Phase::ALL.len()
    );
    assert!(!league.contains("The fitted count is another"));
    let orders = Phase::ALL.into_iter().flat_map(|phase| &Order::ours(phase).steps);
    let count = GammonCount::shipped().instructions().into_iter().take(2);
    for sentence in orders.map(|step| step.words.clone()).chain(count) {
        assert!(league.contains(&sentence), "{sentence}");
    }
}
