//! Each part of the quick method alone, against a naive solver or a case worked by hand.

use fastrand::Rng;
use itertools::Itertools;

use super::chain::Chain;
use super::chooser::{Candidate, choose};
use super::likeness::likeness;
use super::margin::terms;
use super::mixture::{Mixture, Recipe, WHOLE};
use super::moves::{BATCH, Blocks, Transition};
use super::net::{Goal, Net};
use super::place::Placing;
use super::policy::{Aim, Policy};
use super::pool::Pool;
use super::saver::choose_saves;
use super::saves::{MEAN, NEAR, Saves, TIE_BREAK};
use super::stragglers::choose_several;
use super::{Care, Duel, Tables};
use crate::board::{MEN, Play, Position, ROLLS, any_position, legal_plays};
use crate::game::Player;
use crate::solve::lanes::{Block, WIDTH};
use crate::solve::naive::Naive;
use crate::solve::{Lanes, first_offs};

fn side(text: &str) -> Position {
    text.parse().unwrap()
}

/// Sides that a naive solver can follow, with a man outside.
fn small_sides() -> Vec<Position> {
    let mut rng = Rng::with_seed(7);
    let sides = std::iter::repeat_with(|| any_position(&mut rng, 5, 11));
    sides.filter(|side| !side.is_home()).take(20).collect()
}

/// What the candidates of each roll leave. It panics if one is not a legal play.
fn legal(side: Position, candidates: &[Candidate]) -> [Vec<Position>; ROLLS.len()] {
    std::array::from_fn(|roll| {
        let afters = legal_plays(side, ROLLS[roll]).iter().map(|play| play.after()).collect_vec();
        let after = |it: &Candidate| *afters.iter().find(|a| Placing::of(a) == it.place).unwrap();
        candidates.iter().filter(|it| usize::from(it.roll) == roll).map(after).collect()
    })
}

/// The mean rolls that a side loses in one turn by taking the best of the candidates.
fn loss(naive: &mut Naive, side: Position, candidates: &[Candidate]) -> f64 {
    let mut loss = 1.0 - naive.rolls(&side);
    for (dice, afters) in ROLLS.iter().zip(legal(side, candidates)) {
        loss += dice.ways() / 36.0 * afters.iter().map(|it| naive.rolls(it)).fold(99.0, f64::min);
    }
    loss
}

#[test]
fn the_network_guesses_the_rolls_and_chooses_good_plays() {
    let (tables, net, mut naive) = (Tables::new(0), Net::shipped(Goal::AllOff), Naive::default());
    for side in small_sides() {
        let place = Placing::of(&side);
        assert!((f64::from(net.rolls(place)) - naive.rolls(&side)).abs() < 0.1, "{side}");
        assert!(loss(&mut naive, side, &choose(&net, &tables.home, place)) < 0.01, "{side}");
        let several = choose_several(&tables.home, place, |left| tables.rolls_at(left));
        assert!(loss(&mut naive, side, &several) < 1e-4, "{side}");
    }
}

/// The best chance of getting down to `men` men within so many rolls, by trying every play.
fn within(side: Position, men: u8, rolls: u32) -> f64 {
    if side.men() <= men || rolls == 0 {
        return f64::from(side.men() <= men);
    }
    let afters = |dice| legal_plays(side, dice).iter().map(Play::after).collect();
    within_by(&ROLLS.map(afters), men, rolls)
}

/// The same if the first roll can leave only the `offered` positions.
fn within_by(offered: &[Vec<Position>], men: u8, rolls: u32) -> f64 {
    let best =
        |of: &[Position]| of.iter().map(|&it| within(it, men, rolls - 1)).fold(0.0, f64::max);
    ROLLS.iter().zip(offered).map(|(dice, afters)| dice.ways() / 36.0 * best(afters)).sum()
}

#[test]
fn a_bearoff_offers_the_plays_that_are_best_for_a_deadline() {
    let (mut rng, home, mut gain) = (Rng::with_seed(2), Tables::new(0).home, 0.0);
    for side in (0..60).map(|_| any_position(&mut rng, 7, 6)) {
        let candidate = |&(roll, key)| Candidate::new(&home, home.get(key).place(), 0.0, roll);
        let choices = home.choices(home.key(Placing::of(&side)));
        let offered = legal(side, &choices.iter().map(candidate).collect_vec());
        assert!(within(side, 0, 2) - within_by(&offered, 0, 2) < 0.001, "{side}");
        gain += within_by(&offered, 0, 2) - within_by(&offered.map(|it| vec![it[0]]), 0, 2);
    }
    assert!(gain > 0.001, "the usual plays were always the best");
}

#[test]
fn a_save_has_the_best_chances_and_offers_the_plays_that_give_them() {
    let (mut rng, mut saves, home) = (Rng::with_seed(4), Saves::default(), Tables::new(0).home);
    for round in 0..60 {
        let (outside, board) = (rng.usize(0..=3), [6, rng.usize(1..=6), rng.usize(1..=5)]);
        let point = |man| if man < outside { rng.usize(7..=14) } else { board[man % 3] };
        let side = Position::new((0..MEN.into()).map(point).counts()).unwrap();
        let deadlines = saves.deadlines(Placing::of(&side));
        let offered = legal(side, &choose_saves(&mut saves, &home, Placing::of(&side)));
        for rolls in 1..=1 + u32::from(round % 10 == 0) {
            let best = within(side, MEN - 1, rolls);
            let stated = deadlines[rolls as usize - 1] - TIE_BREAK * deadlines[MEAN];
            assert!((f64::from(stated) - best).abs() < 0.003, "{side}: {stated} in {rolls}");
            assert!(best - within_by(&offered, MEN - 1, rolls) < 0.003, "{side} in {rolls}");
        }
    }
}

#[test]
fn a_roll_shares_its_weight_among_its_plays_and_takes_the_best() {
    // 11 leaves bearoff 7. 21 leaves 8, or 7 as a rival, and a second chooser offers 8 again.
    let mut pool = Pool::default();
    pool.clear();
    pool.add_choices(&[(1, 8), (0, 7), (1, 7), (1, 8)]);
    pool.merge(0);
    pool.weigh(0, 36.0, 0.25);
    assert_eq!(pool.weights[1..], [1.5, 1.0 + 0.5]);

    // Bearoff 7 is dropped, for 1.5 times bearoff 8 less 0.5 times the empty board.
    let dropped = Mixture { to: [1, 0, 0, 0], shares: [3 * WHOLE / 2, -WHOLE / 2, 0, 0] };
    let mixtures = [Mixture::whole(0), Mixture::whole(1), dropped];
    let turn = Transition::new(&pool.plays, &[0, 3], &mixtures, &[0, 1]);
    assert_eq!(turn.advance(&[0.0, 36.0]), [-0.5, 1.5 + 2.0]);
    for (kept, mixed) in [(0.5_f32, 0.25), (2.0, 2.5)] {
        let mut reached = [1.0, kept, 0.0].map(|value| [Block([value; WIDTH]); BATCH]);
        let mut mean = [Blocks::default()];
        turn.roll(&mut reached, false, &mut mean);
        assert_eq!(mean[0][0].0[0], (mixed + 2.0 * kept.max(mixed)) / 36.0);
    }
}

#[test]
fn likeness_parts_what_would_lose_differently_and_measures_the_rest() {
    let (tables, mut saves) = (Tables::new(0), Saves::default());
    let policy = Policy { tables: &tables, aim: Aim::Save, near: NEAR };
    let starts = ["6:14", "7:1 6:14", "18:4 6:11", "19:1 6:14", "19:2 6:13"].map(side);
    let nodes = Chain::new(policy, &starts).nodes.remove(0);
    let points = nodes.iter().map(|node| likeness(&policy, node, &mut saves)).collect_vec();
    let classes = points.iter().map(|it| (it.class.times_lost, it.class.is_solved)).collect_vec();
    assert_eq!(classes, [(0, false), (1, true), (2, true), (2, false), (3, false), (3, false)]);
    // A second man on the 19-point adds a man and a pip to get out, and is no further back.
    assert_eq!(points[5].at[1..], [2.0 * points[4].at[1], 2.0 * points[4].at[2], points[4].at[3]]);
}

#[test]
fn a_chain_gives_the_rolls_to_the_last_man_off_and_to_the_first() {
    let (tables, mut naive) = (Tables::new(1 << 24), Naive::default());
    for side in small_sides() {
        assert!((tables.rolls(&[side])[0].mean - naive.rolls(&side)).abs() < 0.01, "{side}");
    }
    let sides = ["19:3", "21:1 19:1 14:1"].map(|it| side(&format!("{it} 6:2 5:2 4:2 3:2 2:2 1:2")));
    for (side, exact) in sides.iter().zip(first_offs(&sides, &Default::default())) {
        assert!((tables.first_off(side) - exact).abs() < 0.02, "{side}");
    }
}

#[test]
fn a_duel_is_within_its_margin_whatever_is_remembered() {
    let (tables, forgetful, mut naive) = (Tables::new(1 << 24), Tables::new(0), Naive::default());
    let (roller, opponents) = (side("9:1 5:1 2:2"), ["10:1 6:1 1:1", "8:2 1:1"].map(side));
    let duel = |tables| Duel::new(tables, Player::Roller, [&[roller], &opponents], Care::Full);
    let (solved, margin) =
        (duel(&tables).solve(&Lanes::money()), duel(&tables).margin(&Lanes::money()));
    for (values, opponent) in solved.iter().zip_eq(opponents) {
        let errors = values.iter().zip(naive.equities(&roller, &opponent)).map(|(a, b)| a - b);
        assert!(errors.map(f64::abs).all(|error| error < margin), "{opponent}: {values:?}");
    }
    for tables in [&tables, &forgetful] {
        assert_eq!(duel(tables).solve(&Lanes::money()), solved);
    }
}

#[test]
fn a_margin_has_a_term_for_each_stake_that_is_in_doubt() {
    // Once a double is taken, a win is worth 4 more than a loss, and a gammon 2 more than a win.
    let lanes = Lanes::cubeful(&Default::default(), &Default::default());
    assert_eq!(
        terms([[0.5, 0.5, 0.0], [0.5, 0.0, 0.0]], 10.0, 3.0, &lanes),
        [4.0, 40.0, 8.0, 12.0, 2.0, 0.0]
    );
    assert_eq!(
        terms([[0.0; 3], [1.0, 1.0, 0.5]], 5.0, 0.0, &lanes),
        [0.2, 1.0, 0.0, 0.0, 0.0, 2.0]
    );
}

#[test]
fn the_manual_follows_a_small_race_and_a_mixture_truly() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/quick-method.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let check = |cells: Vec<String>| assert!(manual.contains(&cells.join(" | ")), "{cells:?}");
    let (tables, sides) = (Tables::new(0), ["8:1", "6:1"].map(|text| [side(text)]));
    for start in &sides {
        let mut chain = Chain::new(Policy { tables: &tables, aim: Aim::Win, near: NEAR }, start);
        chain.grow([0.0; 2]);
        let nodes = chain.nodes[1].iter().zip(chain.chances(0).remove(1));
        let nodes = nodes.sorted_by_key(|(node, _)| node.place.pips());
        check(nodes.map(|(_, chance)| format!("{:.0}/36", 36.0 * chance)).collect());
    }
    let wins = |roller: &[Position], others: &[Position]| {
        let solved =
            Duel::gammonless(&tables, Player::Roller, [roller, others]).solve(&Lanes::winning());
        solved.iter().map(|values| format!("{:.4}", (1.0 + values[0]) / 2.0)).collect()
    };
    check(wins(&sides[1], &["1:1", "2:1", "3:1", "4:1", "5:1"].map(side)));
    check(wins(&sides[0], &sides[1]));

    let kept = [4.0, 4.2, 4.4, 4.6].map(|rolls| [rolls, 0.0, 0.0, 0.0]);
    let parts = Recipe::new(&kept, 1, 0, 0.0).link(&[4.28, 0.0, 0.0, 0.0]).parts();
    check(parts.iter().sorted_by_key(|it| it.0).map(|it| format!("{:.3}", it.1)).collect());
}
