//! Rolls out money races without gammons, to check the quick method where nothing can be solved. It
//! shares no code with that method. `scripts/accuracy.py` runs it.
//!
//! It reads a Position ID on each line. It writes the ID, and then the winning chance and the equities
//! after no double and after a take, each with its standard error.
//!
//! - Each side plays for its fewest rolls: exactly once its men are on the lowest 11 points, and before
//!   that by the same table, with each man further back charged for his extra pips.
//! - A rough value of every position measures the luck of each roll, which is taken out of the result.
//!   Luck averages zero however rough that value is. Looking one roll ahead, it also turns the cube.
//! - A game stops at the exact answer once both sides are down to seven men.

use std::rc::Rc;

use fastrand::Rng;
use pipple_engine::board::{BAR, HOME, MEN, Position, ROLLS, Setup};
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::Result;
use pipple_engine::solve::{Bearoffs, Means, Sweep, win_chance};
use rustc_hash::FxHashMap;

const EXACT_POINTS: usize = 11;
const EXACT_MEN: u8 = 7;
/// Batches are independent. Within one, each run of a side's dice meets several of the other's.
const BATCHES: u64 = 40;
const RUNS: usize = 144;
const MEETINGS: usize = 8;

const PIPS_A_ROLL: f64 = 49.0 / 6.0;
/// What a single man wastes, and the variance that each of his rolls adds to their number.
const LONE_WASTAGE: f64 = 4.72;
const VARIANCE_A_ROLL: f64 = 0.282;
const MOST_PIPS: usize = 300;

/// The equities of the player on roll if he does not double first: with no cube, with his own, with a
/// centred one and with his opponent's.
type Equities = [f64; 4];

/// What they are worth to the player who has just moved, if the cube is turned as `belief` advises.
fn for_mover(values: Equities, belief: Equities) -> Equities {
    let with_cube = |lane: usize| match 2.0 * belief[3] {
        taken if taken.min(1.0) <= belief[lane] => values[lane],
        1.0.. => 1.0,
        _ => 2.0 * values[3],
    };
    [-values[0], -values[3], -with_cube(2), -with_cube(1)]
}

fn mean_of_rolls(after: impl Fn(usize) -> Equities) -> Equities {
    let mut mean = [0.0; 4];
    for (roll, dice) in ROLLS.iter().enumerate() {
        mean.iter_mut()
            .zip(after(roll))
            .for_each(|(sum, value)| *sum += dice.ways() / 36.0 * value);
    }
    mean
}

#[derive(Clone, Copy)]
struct Side {
    position: Position,
    rolls: f64,
    variance: f64,
    /// Its rank, if it is a bearoff.
    home: Option<usize>,
}

/// A side's turn: what each of the 21 rolls would leave, and which came.
type Turn = (Rc<[Side]>, usize);

struct Referee {
    near: Means,
    bearoffs: Bearoffs,
    /// By the ranks of the roller and his opponent.
    endings: Vec<Vec<Equities>>,
    /// The race of one man against one, by their pips.
    lone: Vec<Vec<Equities>>,
    /// The same by the pips of both together, from a sure loss to a sure win.
    by_length: Vec<Vec<Equities>>,
}

/// The position with every man beyond a point put on it.
fn brought_to(point: usize, position: &Position) -> Position {
    let mut counts = [0; BAR + 1];
    position.stacks().for_each(|(from, men)| counts[from.min(point)] += men);
    Position::from_counts(counts)
}

impl Referee {
    fn new(context: &Context) -> Self {
        let small = Envelope::flat(HOME, EXACT_MEN);
        let size = small.size() as usize;
        let mut endings = vec![vec![[0.0; 4]; size]; size];
        Sweep::new(small, small).run(context, |rows| {
            for (row, &rank) in rows.ranks.iter().enumerate() {
                (1..size)
                    .for_each(|other| endings[rank as usize][other] = rows.on_roll(row, other));
            }
        });
        let mut lone = vec![vec![[0.0; 4]; MOST_PIPS + 1]; MOST_PIPS + 1];
        for total in 2..=2 * MOST_PIPS {
            for own in total.saturating_sub(MOST_PIPS).max(1)..total.min(MOST_PIPS + 1) {
                lone[own][total - own] = mean_of_rolls(|roll| {
                    let (high, low) = (ROLLS[roll].high(), ROLLS[roll].low());
                    match own.saturating_sub(if high == low { 4 * high } else { high + low }) {
                        0 => [1.0; 4],
                        left => for_mover(lone[total - own][left], lone[total - own][left]),
                    }
                });
            }
        }
        let of_length = |total: usize| {
            let races = (1..total).rev().map(|own| lone[own][total - own]);
            [[-1.0; 4]].into_iter().chain(races).chain([[1.0; 4]]).collect()
        };
        let by_length = (0..=MOST_PIPS).map(of_length).collect();
        let near = Means::solve(Envelope::flat(EXACT_POINTS, MEN), context);
        Self {
            near,
            bearoffs: Bearoffs::solve(Bearoffs::enumerate(), context),
            endings,
            lone,
            by_length,
        }
    }

    fn rolls(&self, position: &Position) -> f64 {
        let near = brought_to(EXACT_POINTS, position);
        let extra = f64::from(position.pips() - near.pips()) / PIPS_A_ROLL;
        self.near.rolls(self.near.ranking.rank(&near)) + extra
    }

    fn side(&self, position: Position) -> Side {
        let (rolls, home) =
            (self.rolls(&position), self.bearoffs.rank(&brought_to(HOME, &position)));
        let at_home = self.bearoffs.table.means.rolls(home);
        let chances = self.bearoffs.table.of(home).iter().zip(0..);
        let variance: f64 =
            chances.map(|(chance, n)| chance * (f64::from(n) - at_home).powi(2)).sum();
        let home = position.is_home().then_some(home);
        Side { position, rolls, variance: variance + VARIANCE_A_ROLL * (rolls - at_home), home }
    }

    /// The best end of some dice, which move only men outside, and equal dice from the back forwards.
    fn best(&self, position: Position, dice: &[usize], ceiling: usize) -> (f64, Position) {
        let [die, rest @ ..] = dice else { return (self.rolls(&position), position) };
        let is_last_in = position.stacks().filter(|stack| stack.0 > HOME).count() <= 1;
        let legal = pipple_engine::board::movable(position.occupied(), *die);
        let points = pipple_engine::board::points_in(legal);
        let ends =
            points.filter(|&from| from <= ceiling && (from > HOME || is_last_in)).map(|from| {
                self.best(
                    position.moved(from, *die),
                    rest,
                    if rest.first() == Some(die) { from } else { BAR },
                )
            });
        ends.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, position))
    }

    fn plays(&self, position: Position) -> Rc<[Side]> {
        if position.highest() <= EXACT_POINTS {
            let ranks = self.near.best_plays(self.near.ranking.rank(&position));
            return ranks
                .iter()
                .map(|&rank| self.side(self.near.ranking.unrank(rank as usize)))
                .collect();
        }
        let play = |[high, low]: [usize; 2]| match high == low {
            true => self.best(position, &[high; 4], BAR).1,
            false => {
                let [a, b] = [[high, low], [low, high]].map(|dice| self.best(position, &dice, BAR));
                if b.0 < a.0 { b.1 } else { a.1 }
            }
        };
        ROLLS.iter().map(|dice| self.side(play([dice.high(), dice.low()]))).collect()
    }

    /// The cubeless equity: at home from each side's chances, and otherwise that of one man against one,
    /// with the same lead and the same variance.
    fn cubeless(&self, roller: &Side, other: &Side) -> f64 {
        if let Some(ranks) = roller.home.zip(other.home) {
            return 2.0
                * win_chance(self.bearoffs.table.of(ranks.0), self.bearoffs.table.of(ranks.1))
                - 1.0;
        }
        let half = (other.rolls - roller.rolls) / 2.0;
        let length =
            ((roller.variance + other.variance) / (2.0 * VARIANCE_A_ROLL)).max(half.abs() + 1.0);
        let pips = [length - half, length + half].map(|rolls| rolls * PIPS_A_ROLL - LONE_WASTAGE);
        let [(a, x), (b, y)] = pips.map(|pips| ((pips as usize).min(MOST_PIPS - 1), pips.fract()));
        let along = |a: usize| (1.0 - y) * self.lone[a][b][0] + y * self.lone[a][b + 1][0];
        (1.0 - x) * along(a) + x * along(a + 1)
    }

    /// The exact equities of a small ending.
    fn ending(&self, roller: &Side, other: &Side) -> Option<Equities> {
        self.endings.get(roller.home?)?.get(other.home?).copied()
    }

    /// Other equities are those of one man against one, in a race as long and with the same chances.
    fn value(&self, roller: &Side, other: &Side) -> Equities {
        self.ending(roller, other).unwrap_or_else(|| {
            let cubeless = self.cubeless(roller, other);
            let total = (roller.rolls + other.rolls) * PIPS_A_ROLL - 2.0 * LONE_WASTAGE;
            let races = &self.by_length[(total as usize).clamp(2, MOST_PIPS)];
            let above = races.partition_point(|race| race[0] < cubeless).clamp(1, races.len() - 1);
            let (low, high) = (races[above - 1], races[above]);
            let part = ((cubeless - low[0]) / (high[0] - low[0]).max(1e-12)).clamp(0.0, 1.0);
            std::array::from_fn(|lane| low[lane] + part * (high[lane] - low[lane]))
        })
    }

    /// One game's result without its luck, and what the roller believes before he rolls.
    fn game(&self, [roller, other]: [&Side; 2], [own, others]: [&[Turn]; 2]) -> [Equities; 2] {
        if let Some(exact) = self.ending(roller, other) {
            return [exact; 2];
        }
        let (plays, came) = &own[0];
        let after = |roll: usize| match plays[roll].position.is_off() {
            true => [1.0; 4],
            false => {
                let value = self.value(other, &plays[roll]);
                for_mover(value, value)
            }
        };
        let (belief, expected) = (mean_of_rolls(after), after(*came));
        if plays[*came].position.is_off() {
            return [belief; 2];
        }
        let [values, his_belief] = self.game([other, &plays[*came]], [others, &own[1..]]);
        let found = for_mover(values, his_belief);
        [std::array::from_fn(|lane| belief[lane] + found[lane] - expected[lane]), belief]
    }

    fn run(
        &self,
        mut position: Position,
        known: &mut FxHashMap<Position, Rc<[Side]>>,
        rng: &mut Rng,
    ) -> Vec<Turn> {
        let mut turns = Vec::new();
        while !position.is_off() {
            let plays = known.entry(position).or_insert_with(|| self.plays(position)).clone();
            let (a, b) = (rng.usize(1..=6), rng.usize(1..=6));
            let came =
                ROLLS.iter().position(|dice| (dice.high(), dice.low()) == (a.max(b), a.min(b)));
            let came = came.expect("every throw is a roll");
            position = plays[came].position;
            turns.push((plays, came));
        }
        turns
    }

    /// The three figures of each batch.
    fn roll_out(&self, positions: [Position; 2]) -> Vec<[f64; 3]> {
        let (sides, mut known) = (positions.map(|side| self.side(side)), FxHashMap::default());
        let batch = |seed: u64| {
            let mut rng =
                Rng::with_seed(seed ^ u64::from(positions[0].pips() * positions[1].pips()) << 8);
            let [own, others]: [Vec<Vec<Turn>>; 2] = positions
                .map(|side| (0..RUNS).map(|_| self.run(side, &mut known, &mut rng)).collect());
            let mut sums = [0.0; 3];
            for game in 0..RUNS * MEETINGS {
                let runs = [&own[game % RUNS][..], &others[(game + game / RUNS) % RUNS]];
                let [[cubeless, _, centred, unavailable], _] = self.game(sides.each_ref(), runs);
                let figures = [(1.0 + cubeless) / 2.0, centred, 2.0 * unavailable];
                sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
            }
            sums.map(|sum| sum / (RUNS * MEETINGS) as f64)
        };
        (0..BATCHES).map(batch).collect()
    }
}

fn main() -> Result<()> {
    let referee = Referee::new(&Context::default());
    for id in std::io::stdin().lines().map_while(std::io::Result::ok) {
        let setup: Setup = id.parse()?;
        let batches =
            referee.roll_out([setup.roller(), setup.opponent().expect("an ID has two sides")]);
        let count = batches.len() as f64;
        let figures = [0, 1, 2].map(|figure| {
            let mean = batches.iter().map(|batch| batch[figure]).sum::<f64>() / count;
            let squares: f64 = batches.iter().map(|batch| (batch[figure] - mean).powi(2)).sum();
            format!("{mean:.6} {:.6}", (squares / (count * (count - 1.0))).sqrt())
        });
        println!("{id} {}", figures.join(" "));
    }
    Ok(())
}
