//! Makes `bearoff-order.bin` and `chooser.bin` in a folder, with the same bytes on any number of threads.
//!
//! ```sh
//! cargo run --release --package pipple-engine --example train_chooser -- data
//! ```
//!
//! It trains two networks by fitted value iteration on seeded random races: one counts the rolls until
//! every man is off, and one until the first is. A position's target is one roll more than the mean of
//! its best successors, which are exact once they are home. No game that anybody played is used.
//!
//! Training turns any change of rounding into other weights. So this file has its own network and
//! search, in floating point, and the quick method's can be made faster without changing the result.

use std::error::Error;
use std::path::PathBuf;

use fastrand::Rng;
use itertools::Itertools;
use pipple_engine::board::{BAR, Dice, HOME, MEN, Position, ROLLS, for_each_play};
use pipple_engine::board::{movable, points_in};
use pipple_engine::context::Context;
use pipple_engine::solve::quick::weights::{BIAS, HIDDEN, OUTPUT, ROLLS_PER_PIP, ROWS, row};
use pipple_engine::solve::{Bearoffs, Means};
use rayon::prelude::*;

const ROUNDS: usize = 80;
const RACES_A_ROUND: u64 = 14_000;
const PASSES: usize = 3;
const BATCH: usize = 128;
const FIRST_RATE: f32 = 0.003;
const LAST_RATE: f32 = 0.000_02;
/// The search keeps this many part-played positions after each die.
const BEAM: usize = 3;
/// It tries later dice from this many of the points that were best for them at the start.
const FAVOURITES: usize = 4;

type Layer = [f32; HIDDEN];

struct Learner {
    /// Whether it counts the rolls to the first man off, and not the last.
    is_saving: bool,
    /// The exact rolls of the bearoffs.
    home: Means,
    weights: Vec<Layer>,
}

/// A position with the network's view of it, perhaps in the middle of a roll.
#[derive(Clone, Copy)]
struct Guess {
    position: Position,
    sums: Layer,
    rolls: f32,
    /// The points on which men have landed during this roll.
    landed: u32,
}

fn rows_of(position: &Position) -> impl Iterator<Item = usize> {
    let stack = |(point, men): (usize, u8)| (1..=men.into()).map(move |nth| row(point, nth));
    position.stacks().flat_map(stack).chain([BIAS])
}

fn add(sums: &mut Layer, terms: &Layer) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

impl Learner {
    /// The pips that are left count for their share of a roll, and the network adds what is wasted.
    fn rolls(&self, position: &Position, sums: &Layer) -> f32 {
        let mut parts = [0.0_f32; 8];
        for (sums, weights) in sums.chunks_exact(8).zip(self.weights[OUTPUT].chunks_exact(8)) {
            (0..8).for_each(|at| parts[at] += weights[at] * sums[at].max(0.0));
        }
        let goal = if self.is_saving { HOME } else { 0 };
        let pips = position.stacks().map(|(at, men)| at.saturating_sub(goal) * usize::from(men));
        let [a, b, c, d, e, f, g, h] = parts;
        (((a + e) + (c + g)) + ((b + f) + (d + h))) + pips.sum::<usize>() as f32 * ROLLS_PER_PIP
    }

    fn guess(&self, position: Position) -> Guess {
        let mut sums = [0.0; HIDDEN];
        rows_of(&position).for_each(|row| add(&mut sums, &self.weights[row]));
        Guess { position, sums, rolls: self.rolls(&position, &sums), landed: 0 }
    }

    /// Plays one die. Point 0 is the pass of a side that is already off.
    fn moved(&self, before: &Guess, from: usize, die: usize) -> Guess {
        let position = if from == 0 { before.position } else { before.position.moved(from, die) };
        if position.is_home() {
            let rolls = self.home.rolls(self.home.ranking.rank(&position)) as f32;
            return Guess { position, rolls, ..*before };
        }
        let (to, mut sums) = (from - die, before.sums);
        let left = &self.weights[row(from, before.position.on(from).into())];
        let reached = &self.weights[row(to, position.on(to).into())];
        (0..HIDDEN).for_each(|unit| sums[unit] += reached[unit] - left[unit]);
        let landed = before.landed | 1 << to;
        Guess { position, sums, rolls: self.rolls(&position, &sums), landed }
    }

    /// The best `count` ways to play a die from any of `beam`, the best first. With two men or more
    /// outside it tries only the `favourites`, the rearmost man and those who have just moved.
    fn advance(&self, beam: &[Guess], die: usize, favourites: u32, count: usize) -> Vec<Guess> {
        let mut best: Vec<Guess> = Vec::with_capacity(count + 1);
        for guess @ Guess { position, landed, .. } in beam {
            let outside: u8 = position.stacks().filter(|it| it.0 > HOME).map(|it| it.1).sum();
            let legal = movable(position.occupied(), die);
            let liked = legal & (favourites | landed | 1 << position.highest());
            for from in points_in(if outside <= 1 { legal.max(1) } else { liked }) {
                let next = self.moved(guess, from, die);
                // A position that is reached in two orders has the same rolls, but for rounding.
                let is_new = best.iter().all(|kept| (kept.rolls - next.rolls).abs() > 1e-5);
                let place = best.partition_point(|kept| kept.rolls <= next.rolls);
                if place < count && (is_new || count == 1) {
                    best.insert(place, next);
                    best.truncate(count);
                }
            }
        }
        best
    }

    /// The best play of each of [`ROLLS`].
    fn choose(&self, position: Position) -> [Guess; ROLLS.len()] {
        let start = [self.guess(position)];
        let firsts = [1, 2, 3, 4, 5, 6].map(|die| self.advance(&start, die, !0, FAVOURITES));
        let after = |die: usize| &firsts[die - 1][..firsts[die - 1].len().min(BEAM)];
        let play = |beam: &[Guess], die: usize, count: usize| {
            let left = |it: &Guess| (1..=BAR).find(|&at| it.position.on(at) < position.on(at));
            let favourites = firsts[die - 1].iter().filter_map(left).map(|from| 1 << from).sum();
            self.advance(beam, die, favourites, count)
        };
        ROLLS.map(|dice| match (dice.high(), dice.low()) {
            (die, low) if die == low => {
                play(&play(&play(after(die), die, BEAM), die, BEAM), die, 1)[0]
            }
            (high, low) => {
                let (one, other) = (play(after(high), low, 1)[0], play(after(low), high, 1)[0]);
                if other.rolls < one.rolls { other } else { one }
            }
        })
    }

    /// A side as contact might leave it: a board that is neat or crushed, and some men on their way.
    fn any_start(&self, rng: &mut Rng) -> Position {
        let men = if self.is_saving || rng.u8(..4) > 0 { MEN } else { rng.u8(1..=MEN) };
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

    /// The positions of one race with their targets. Some moves are careless, because the network
    /// must know those positions too.
    fn race(&self, rng: &mut Rng) -> Vec<(Position, f32)> {
        let (mut position, mut seen) = (self.any_start(rng), Vec::new());
        while !position.is_home() {
            let best = self.choose(position);
            let later = ROLLS.iter().zip(&best).map(|(dice, it)| dice.ways() as f32 * it.rolls);
            seen.push((position, 1.0 + later.sum::<f32>() / 36.0));
            let dice = Dice::new(rng.u8(1..=6), rng.u8(1..=6)).expect("dice show 1 to 6");
            let mut careless = Vec::new();
            match rng.u8(..8) {
                0 => points_in(movable(position.occupied(), dice.low()))
                    .for_each(|from| careless.push(position.moved(from, dice.low()))),
                1 if dice.high() != dice.low() => {
                    for_each_play(position, dice, |after, _| careless.push(after));
                }
                _ => {}
            }
            let roll = ROLLS.iter().position(|&roll| roll == dice).expect("a roll");
            position = rng.choice(careless).unwrap_or(best[roll].position);
        }
        seen
    }

    /// The gradient of a loss that is squared up to a twentieth of a roll, and linear beyond.
    fn slopes(&self, batch: &[(Position, f32)]) -> Vec<Layer> {
        let mut slopes = vec![[0.0; HIDDEN]; ROWS];
        for (position, target) in batch {
            let Guess { sums, rolls, .. } = self.guess(*position);
            let error = (rolls - target).clamp(-0.05, 0.05);
            let active = sums.map(|sum| if sum > 0.0 { error } else { 0.0 });
            add(&mut slopes[OUTPUT], &std::array::from_fn(|unit| active[unit] * sums[unit]));
            let back = std::array::from_fn(|unit| active[unit] * self.weights[OUTPUT][unit]);
            rows_of(position).for_each(|row| add(&mut slopes[row], &back));
        }
        slopes
    }
}

fn solve_home(men_left: u8) -> Means {
    Means::solve_down_to(Bearoffs::envelope(), men_left, &Context::default(), |_| {})
}

fn train(is_saving: bool) -> Vec<u8> {
    let mut rng = Rng::with_seed(is_saving.into());
    let weights = (0..ROWS).map(|_| std::array::from_fn(|_| (rng.f32() - 0.5) * 0.2)).collect();
    let home = solve_home(if is_saving { MEN - 1 } else { 0 });
    let mut learner = Learner { is_saving, home, weights };
    // Kingma and Ba's optimiser keeps a running mean of each slope and of its square.
    let mut moments = vec![(0.0_f32, 0.01_f32); ROWS * HIDDEN];
    for round in 0..ROUNDS {
        let seed = rng.u64(..u64::MAX / 2);
        let race = |seed| learner.race(&mut Rng::with_seed(seed));
        let mut cases: Vec<_> =
            (seed..seed + RACES_A_ROUND).into_par_iter().flat_map_iter(race).collect();
        let left = 1.0 - round as f32 / (ROUNDS - 1) as f32;
        let rate = LAST_RATE + FIRST_RATE * left * left;
        for _ in 0..PASSES {
            rng.shuffle(&mut cases);
            for batch in cases.chunks(BATCH) {
                let slopes = learner.slopes(batch);
                let weights = learner.weights.as_flattened_mut().iter_mut().zip(&mut moments);
                for ((weight, (mean, square)), slope) in weights.zip(slopes.as_flattened()) {
                    // The tiny constants keep idle weights out of the slow subnormal numbers.
                    *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                    *square = 0.999 * *square + 0.001 * slope * slope + 1e-14;
                    *weight -= rate * *mean / square.sqrt();
                }
            }
        }
    }
    learner.weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
}

/// For each bearoff by rank, its place in the order of the mean rolls. Equal means keep their order.
fn bearoff_order() -> Vec<u8> {
    let means = solve_home(0);
    let ranks = (0..means.ranking.len()).sorted_by_key(|&rank| means.rolls(rank).to_bits());
    ranks.zip(0..=u16::MAX).sorted().flat_map(|(_, key)| key.to_le_bytes()).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    std::fs::write(folder.join("bearoff-order.bin"), bearoff_order())?;
    let (all_off, first_off) = rayon::join(|| train(false), || train(true));
    Ok(std::fs::write(folder.join("chooser.bin"), [all_off, first_off].concat())?)
}
