//! Trains the networks that choose plays, by fitted value iteration on seeded random races.
//!
//! A position's target is one roll more than the mean of its best successors, which are exact
//! once they are home or near saving a gammon. No game that anybody played is used.

use fastrand::Rng;
use rayon::prelude::*;

use super::chooser::choose;
use super::home::Home;
use super::net::{Goal, HIDDEN, Net, OUTPUT, ROWS, rows_of};
use super::place::Place;
use super::saves::{MEAN, NEAR, Saves, is_near};
use crate::board::{BAR, Dice, HOME, MEN, Position, ROLLS, legal_plays, movable, points_in};

type Weights = Vec<[f32; HIDDEN]>;

const ROUNDS: usize = 80;
const RACES_A_ROUND: u64 = 14_000;
const PASSES: usize = 3;
const BATCH: usize = 128;
const FIRST_RATE: f32 = 0.003;
const LAST_RATE: f32 = 0.000_02;

/// The bytes of `data/chooser.bin`. `report` hears each round's error, in rolls.
pub fn train_chooser(report: impl Fn(usize, f32) + Sync) -> Vec<u8> {
    let home = Home::default();
    let nets =
        [Goal::AllOff, Goal::FirstOff].into_par_iter().map(|goal| train(goal, &home, &report));
    let rows: Vec<_> = nets.flatten_iter().collect();
    rows.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
}

/// A side as contact might leave it: a board that is neat or crushed, and some men on their way.
fn any_start(goal: Goal, rng: &mut Rng) -> Position {
    let men = if goal == Goal::FirstOff || rng.u8(..4) > 0 { MEN } else { rng.u8(1..=MEN) };
    let outside = rng.u8(1..=men).min(rng.u8(1..=men)).min(rng.u8(3..=MEN));
    let (reach, lowest) = ([9, 13, 13, 18, BAR][rng.usize(..5)], rng.usize(1..=4));
    let highest = if rng.u8(..3) == 0 { rng.usize(lowest..=HOME) } else { HOME };
    let (mut counts, mut point) = ([0; BAR + 1], 0);
    for man in 0..men {
        point = match man < outside {
            true if man > 0 && rng.u8(..3) == 0 => point,
            true if man < 2 && rng.u8(..4) == 0 => rng.usize(HOME + 1..BAR),
            true => rng.usize(HOME + 1..=reach),
            false if rng.u8(..8) == 0 => rng.usize(1..=HOME),
            false => rng.usize(lowest..=highest),
        };
        counts[point] += 1;
    }
    Position::from_counts(counts)
}

/// The positions of one race with their targets. Some moves are careless, because the chooser
/// must know those positions too.
fn race(net: &Net, home: &Home, saves: &mut Saves, rng: &mut Rng) -> Vec<(Position, f32)> {
    let (mut position, mut seen) = (any_start(net.goal, rng), Vec::new());
    while !position.is_home() {
        let (place, dice) = (Place::of(&position), [(); 2].map(|()| rng.u8(1..=6)));
        let steps = choose(net, home, place);
        let total: f32 =
            ROLLS.iter().zip(steps).map(|(d, step)| d.ways() as f32 * step.rolls).sum();
        let is_known = net.goal == Goal::FirstOff && is_near(place, NEAR);
        seen.push((
            position,
            if is_known { -saves.outlook(place)[MEAN] } else { 1.0 + total / 36.0 },
        ));
        let dice = Dice::new(dice[0], dice[1]).expect("dice show 1 to 6");
        let plays: Vec<Position> = legal_plays(position, dice).iter().map(|p| p.after()).collect();
        let best = steps[ROLLS.iter().position(|&roll| roll == dice).expect("a roll")].place;
        position = match rng.u8(..8) {
            0 => {
                let points: Vec<usize> =
                    points_in(movable(position.occupied(), dice.low())).collect();
                position.moved(points[rng.usize(..points.len())], dice.low())
            }
            1 if !dice.is_double() => plays[rng.usize(..plays.len())],
            _ => plays.into_iter().find(|play| Place::of(play) == best).expect("a legal play"),
        };
    }
    seen
}

fn train(goal: Goal, home: &Home, report: &impl Fn(usize, f32)) -> Weights {
    let mut rng = Rng::with_seed(goal as u64);
    let mut weights: Weights =
        (0..ROWS).map(|_| std::array::from_fn(|_| (rng.f32() - 0.5) * 0.2)).collect();
    let mut adam = Adam::default();
    for round in 0..ROUNDS {
        let (net, seed) = (Net::new(goal, &weights), rng.u64(..u64::MAX / 2));
        let races = (seed..seed + RACES_A_ROUND).into_par_iter();
        let run = |saves: &mut Saves, seed| race(&net, home, saves, &mut Rng::with_seed(seed));
        let mut cases: Vec<_> = races.map_init(Saves::default, run).flatten_iter().collect();
        let squares =
            cases.iter().map(|(side, target)| (net.rolls(Place::of(side)) - target).powi(2));
        report(round, (squares.sum::<f32>() / cases.len() as f32).sqrt());
        let left = 1.0 - round as f32 / (ROUNDS - 1) as f32;
        for _ in 0..PASSES {
            rng.shuffle(&mut cases);
            for batch in cases.chunks(BATCH) {
                let slopes = slopes(goal, &weights, batch);
                adam.step(&mut weights, &slopes, LAST_RATE + FIRST_RATE * left * left);
            }
        }
    }
    weights
}

/// The gradient of a loss that is squared up to a twentieth of a roll, and linear beyond.
fn slopes(goal: Goal, weights: &Weights, batch: &[(Position, f32)]) -> Weights {
    let mut slopes = vec![[0.0; HIDDEN]; ROWS];
    for (position, target) in batch {
        let (place, mut sums) = (Place::of(position), [0.0_f32; HIDDEN]);
        for row in rows_of(place) {
            sums.iter_mut().zip(weights[row]).for_each(|(sum, weight)| *sum += weight);
        }
        let tolls = position.stacks().map(|(point, men)| goal.toll(point) * f32::from(men));
        let wasted = sums.iter().zip(weights[OUTPUT]).map(|(sum, weight)| sum.max(0.0) * weight);
        let error = (tolls.chain(wasted).sum::<f32>() - target).clamp(-0.05, 0.05);
        let mut back = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let active = if sums[unit] > 0.0 { error } else { 0.0 };
            slopes[OUTPUT][unit] += active * sums[unit];
            back[unit] = active * weights[OUTPUT][unit];
        }
        for row in rows_of(place) {
            slopes[row].iter_mut().zip(back).for_each(|(slope, back)| *slope += back);
        }
    }
    slopes
}

/// Kingma and Ba's optimiser, with its running means of each slope and of its square.
struct Adam([Vec<f32>; 2]);

impl Default for Adam {
    fn default() -> Self {
        Self([vec![0.0; ROWS * HIDDEN], vec![0.01; ROWS * HIDDEN]])
    }
}

impl Adam {
    fn step(&mut self, weights: &mut Weights, slopes: &[[f32; HIDDEN]], rate: f32) {
        let [means, squares] = &mut self.0;
        let weights = weights.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
        for ((weight, slope), (mean, square)) in weights.zip(means.iter_mut().zip(squares)) {
            // The tiny constants keep idle weights out of the slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.999 * *square + 0.001 * slope * slope + 1e-14;
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
