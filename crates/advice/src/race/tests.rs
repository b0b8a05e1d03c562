use std::sync::{Arc, OnceLock};

use pipple_engine::board::{BAR, MEN, Position, ROLLS, Setup, any_position};
use pipple_engine::context::{Context, Progress};
use pipple_engine::error::Error;
use pipple_engine::game::{Game, MatchTable};
use pipple_engine::solve::naive::{Naive, NaiveGame};

use super::*;

const GAMES: [&str; 16] = [
    "money",
    "money, Jacoby",
    "money, Jacoby, beavers",
    "money, beavers, cube 2, roller owns",
    "money, Jacoby, cube 4, opponent owns",
    "money, Jacoby, cube 2, centred",
    "money, beavers, limit 2",
    "money, beavers, limit 4",
    "1-away 1-away",
    "2-away 2-away",
    "4-away 1-away, Crawford",
    "1-away 3-away, post-Crawford",
    "5-away 1-away, post-Crawford",
    "2-away 6-away, cube 2, roller owns",
    "7-away 3-away, cube 2, opponent owns",
    "11-away 9-away",
];

fn race(roller: &str, opponent: &str) -> Setup {
    roller.parse::<Setup>().unwrap().against(opponent.parse().unwrap()).unwrap()
}

fn solved(setup: Setup) -> Evaluation {
    evaluate(&setup, &Context::default()).unwrap()
}

/// All fifteen men, so that a gammon is at stake, with few positions ahead of them.
fn late_side(rng: &mut fastrand::Rng) -> Position {
    let mut counts = [0; BAR + 1];
    counts[1] = MEN - 2;
    counts[rng.usize(1..=8)] += 1;
    counts[if rng.bool() { rng.usize(7..=12) } else { rng.usize(18..=21) }] += 1;
    Position::from_counts(counts)
}

#[test]
fn every_kind_of_game_matches_a_naive_solver() {
    let (mut rng, mut naive) = (fastrand::Rng::with_seed(13), Naive::default());
    let (table, solver) = (MatchTable::default(), Solver::new(&Context::default()));
    let (mut actions, mut gammons) = (Vec::new(), [0; 2]);
    for round in 0..4 * GAMES.len() {
        let game: Game = GAMES[round / 4].parse().unwrap();
        let sides = match round % 4 {
            0 => [any_position(&mut rng, 2 + round as u8 % 5, 3), late_side(&mut rng)],
            1 => [late_side(&mut rng), any_position(&mut rng, 6, 3)],
            _ => [(); 2].map(|()| any_position(&mut rng, 4, 7)),
        };
        let setup = Setup::from(sides[0]).against(sides[1]).unwrap().with_game(game);
        let found = solver.evaluate(&setup.with_dice(ROLLS[rng.usize(..21)])).unwrap();
        let (decision, chances) = (found.decision.unwrap(), found.chances.unwrap());
        let mut naive = NaiveGame::new(&mut naive, game, &table, true);
        let [no_double, take] = naive.decision(sides);
        let plays = found.plays.iter();
        let pairs = plays.map(|p| (p.value.unwrap(), naive.played([p.after.position, sides[1]])));
        let cube = [(decision.no_double, no_double), (decision.double_take.unwrap_or(take), take)];
        for (ours, expected) in pairs.chain(cube) {
            assert!((ours - expected).abs() < 1e-10, "{sides:?} at {game}: {ours}, not {expected}");
        }
        assert_eq!(decision.method, Method::Exact);
        actions.push(decision.action);
        gammons[0] += usize::from((0.01..0.99).contains(&chances.gammon()));
        gammons[1] += usize::from(chances.backgammon() + chances.lose_backgammon() > 0.0);
    }
    assert!(gammons.iter().all(|&count| count >= 3), "{gammons:?}");
    use Action::*;
    for action in [NoDouble, NoDoubleBeaver, DoublePass, TooGood, CannotDouble] {
        assert!(actions.contains(&action), "{action:?}");
    }
}

#[test]
fn the_chances_add_up_to_the_naive_cubeless_equity() {
    let (mut rng, mut naive) = (fastrand::Rng::with_seed(2), Naive::default());
    let table = MatchTable::default();
    let mut naive = NaiveGame::new(&mut naive, Game::MONEY, &table, false);
    for round in 0..12 {
        let mut sides = [any_position(&mut rng, 6, 3), late_side(&mut rng)];
        sides.rotate_left(round % 2);
        let race = solved(Setup::from(sides[0]).against(sides[1]).unwrap());
        let c = race.chances.unwrap();
        assert!((race.cubeless_equity.unwrap() - naive.decision(sides)[0]).abs() < 1e-8);
        let gammons = c.gammon() + c.backgammon() - c.lose_gammon() - c.lose_backgammon();
        assert!((2.0 * c.win() - 1.0 + gammons - naive.decision(sides)[0]).abs() < 1e-8);
    }
}

#[test]
fn the_best_plays_average_to_the_value_before_the_roll() {
    let setup: Setup = "ag0AAPEJAAAAAA:cAkAAAAAAAAE".parse().unwrap();
    let best = |dice| solved(setup.with_dice(dice)).plays[0].value.unwrap();
    let mean: f64 = ROLLS.iter().map(|&dice| dice.ways() / 36.0 * best(dice)).sum();
    assert!((mean - 0.50298).abs() < 1e-5, "{mean}");
}

#[test]
fn equal_equities_go_to_most_men_off_and_then_fewest_pipples() {
    let plays = solved(race("3 3 3 0 0 0", "0 0 0 0 0 1").with_dice("21".parse().unwrap())).plays;
    assert!(plays.len() > 5 && plays.iter().all(|play| play.cost == Some(0.0)));
    assert!(plays.is_sorted_by_key(|play| (play.after.position.men(), play.after.pipples)));
}

#[test]
fn past_the_limit_every_figure_is_a_labelled_estimate() {
    let setup = race("2 2 2 1 0 1", "1 2 2 2 1 0");
    let tight = Context::default().with_memory(0.01).unwrap();
    let [exact, estimate] = [solved(setup), evaluate(&setup, &tight).unwrap()];
    assert_eq!((exact.method(), exact.win_method), (Method::Exact, Some(WinMethod::Exact)));
    assert_eq!(estimate.win_method, Some(WinMethod::OneSided));
    assert!(estimate.method() == Method::Estimated);
    let [exact, estimate] = [exact, estimate].map(|race| race.decision.unwrap().no_double);
    assert!((exact - estimate).abs() < Method::Estimated.margin());
}

#[test]
fn the_quick_method_follows_the_exact_one_with_gammons_and_at_a_score() {
    let context = Context::default();
    let quick = Solver::new(&context).with_precision(Precision::Quick);
    for (roller, opponent, game) in [
        ("3:2 2:3 1:3", "14:1 9:1 2:4 1:9", "money"),
        ("14:1 9:1 2:4 1:9", "3:2 2:3 1:3", "3-away 4-away, cube 2, roller owns"),
        ("22:1 5:1 3:2 1:11", "2:2 1:3", "5-away 5-away"),
        // 11 saves the gammon only by 9/6 1/off, whose first three dice look poor.
        ("9:1 6:4 4:3 3:2 2:3 1:2", "2:1", "7-away 7-away"),
        // How many men must still leave matters more than where the rearmost is.
        ("2:2 1:4", "21:2 19:1 1:12", "5-away 5-away, cube 2, roller owns"),
        // After a late hit, the plays outside turn on the rolls that are left.
        ("3:3 2:3 1:2", "16:1 15:1 2:1", "2-away 4-away"),
        ("6:2 5:2 3:2 1:1", "6:1 5:2 4:3 2:1", "2-away 5-away"),
    ] {
        let setup = race(roller, opponent).with_game(game.parse().unwrap());
        let setup = setup.with_dice("41".parse().unwrap());
        let [exact, estimate] = [solved(setup), quick.evaluate(&setup).unwrap()];
        assert_eq!(
            [exact.method(), estimate.method()],
            [Method::Exact, Method::Estimated],
            "{roller}"
        );
        let figures = |race: &Evaluation| {
            let chances = race.chances.unwrap();
            let best = race.plays[0].value.unwrap();
            let no_double = race.decision.unwrap().no_double;
            [no_double, best, race.win.unwrap(), chances.gammon(), chances.lose_gammon()]
        };
        for (exact, estimate) in figures(&exact).into_iter().zip(figures(&estimate)) {
            assert!((exact - estimate).abs() < 0.005, "{roller}: {estimate}, not {exact}");
        }
        let chosen = exact.plays.iter().find(|play| play.play == estimate.plays[0].play);
        assert!(chosen.unwrap().cost.unwrap() < 0.002, "{roller}");
    }
}

#[test]
fn no_estimate_is_beyond_what_is_possible() {
    let mut rng = fastrand::Rng::with_seed(6);
    let quick = Solver::new(&Context::default()).with_precision(Precision::Quick);
    let mut lopsided = 0;
    for round in 0..150 {
        let sides = [(); 2].map(|()| any_position(&mut rng, MEN - 1, 4 + round % 9));
        let found = quick.evaluate(&Setup::from(sides[0]).against(sides[1]).unwrap()).unwrap();
        let decision = found.decision.unwrap();
        assert!(decision.no_double.abs() <= 1.0, "{sides:?}: {decision:?}");
        assert!(decision.double_take.unwrap().abs() <= 2.0 && decision.action != Action::TooGood);
        lopsided += usize::from((0.97..1.0).contains(&found.win.unwrap()));

        let chances = &found.roller.distribution;
        let mean: f64 = chances.iter().zip(0..).map(|(chance, n)| chance * f64::from(n)).sum();
        assert!(chances.iter().all(|&chance| chance >= 0.0), "{}", sides[0]);
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{}", sides[0]);
        assert!((100.0 * mean - found.roller.pipples).abs() < 1e-7, "{}", sides[0]);
    }
    assert!(lopsided > 10, "{lopsided}");
}

/// Cancels its solver at the first sign of work.
#[derive(Default)]
struct Impatient(OnceLock<Arc<Solver>>);

impl Progress for Impatient {
    fn stage(&self, name: &str, steps: u64) {
        if name.contains("both sides") && steps > 1_000_000 {
            assert!(name.starts_with("No double, take (estimated)."), "{name}");
            self.0.get().unwrap().cancel();
        }
    }

    fn advance(&self, _: u64) {}
}

#[test]
fn a_slow_answer_shows_the_quick_verdict_and_can_be_cancelled() {
    let watcher = Arc::new(Impatient::default());
    let solver = Solver::new(&Context::default().with_progress(watcher.clone()));
    let solver = watcher.0.get_or_init(|| Arc::new(solver));
    let slow = race("2 2 2 2 1 1", "1 2 2 2 2 1");
    assert!(matches!(solver.evaluate(&slow), Err(Error::Cancelled)));
    assert_eq!(solver.evaluate(&race("6:1", "1:1")).unwrap().win, Some(0.75));
}
