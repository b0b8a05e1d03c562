//! The exact mean rolls to take one man off, with each roll played for that.
//!
//! A home board can only delay the first man, so the men outside alone give a lower bound. It cuts
//! off most plays, and what is left is a small part of the positions that could be reached.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::board::{BAR, HOME, Position, ROLLS, movable, points_in};
use crate::context::Context;
use crate::enumerate::Envelope;

const MOST_OUTSIDE: usize = 3;
/// A man needs from 0 to 19 pips to get home.
const DISTANCES: usize = BAR - HOME + 1;
/// About the most home boards that the search meets with one placing of the men outside, by the
/// number of empty home points. Each gap weakens the bound, since a spare die might fill it.
const BOARDS: [u64; HOME + 1] = [1, 25, 200, 300, 700, 2000, 1];
/// The largest search takes about a second, and fits the smallest memory budget. The limit is fixed,
/// so that no value depends on the budget.
const LARGEST_SEARCH: u64 = 200_000;
/// Beyond this many, or what the budget allows, the remembered positions are forgotten before the next side.
const MOST_KNOWN: u64 = 400_000;
/// A remembered position takes about this much, with its share of the map.
const BYTES_EACH: u64 = 80;

/// The pips that each man outside needs to get home, as digits to the base [`DISTANCES`].
type Outside = usize;

/// `[die - 1][n]`: the rolls needed after this one, with `n` such dice still to play, if any die
/// takes a man off once all are home.
type Bound = [[f64; 4]; 6];

static BOUNDS: LazyLock<Vec<Bound>> = LazyLock::new(|| {
    let mut bounds: Vec<Bound> = vec![[[1.0, 0.0, 0.0, 0.0]; 6]];
    for outside in 1..DISTANCES.pow(MOST_OUTSIDE as u32) {
        let after = |die: usize, next: usize, left: usize| {
            let places = (0..MOST_OUTSIDE as u32).map(|man| DISTANCES.pow(man));
            let moves = places.map(|place| place * die.min(outside / place % DISTANCES));
            let ends =
                moves.filter(|&step| step > 0).map(|step| bounds[outside - step][next - 1][left]);
            ends.fold(f64::INFINITY, f64::min)
        };
        let later = ROLLS.iter().map(|dice| match (dice.high(), dice.low()) {
            (high, low) if high == low => after(high, high, 3),
            (high, low) => 2.0 * after(high, low, 1).min(after(low, high, 1)),
        });
        let rolls = 1.0 + later.sum::<f64>() / 36.0;
        let bound = |die: usize| {
            std::array::from_fn(|n| if n == 0 { rolls } else { after(die, die, n - 1) })
        };
        let row = std::array::from_fn(|face| bound(face + 1));
        bounds.push(row);
    }
    bounds
});

fn men_outside(side: &Position) -> impl Iterator<Item = usize> {
    let stacks = side.stacks().take_while(|&(point, _)| point > HOME);
    stacks.flat_map(|(point, men)| std::iter::repeat_n(point - HOME, men.into()))
}

fn outside(side: &Position) -> Outside {
    men_outside(side).fold(0, |digits, pips| digits * DISTANCES + pips)
}

/// Whether [`first_offs`] takes a side. As elsewhere, its size decides that, and never the clock.
pub fn is_first_off_exact(side: &Position) -> bool {
    let distances = Position::new(men_outside(side).counts()).expect("they are some of its men");
    let gaps = (1..=HOME).filter(|&point| side.on(point) == 0).count();
    usize::from(distances.men()) <= MOST_OUTSIDE
        && Envelope::of(&distances).size() * BOARDS[gaps] <= LARGEST_SEARCH
}

#[derive(Default)]
struct FirstOffs(FxHashMap<Position, f64>);

impl FirstOffs {
    fn rolls(&mut self, side: Position) -> f64 {
        if let Some(&known) = self.0.get(&side) {
            return known;
        }
        let mut later = 0.0;
        for dice in ROLLS {
            let (high, low) = (dice.high(), dice.low());
            later += if high == low {
                self.best(side, &[high; 4], BAR, f64::INFINITY)
            } else {
                let first = self.best(side, &[high, low], BAR, f64::INFINITY);
                2.0 * self.best(side, &[low, high], BAR, first)
            };
        }
        *self.0.entry(side).or_insert(1.0 + later / 36.0)
    }

    /// The fewest rolls needed after playing `dice`, if below `best`. The dice of a double are
    /// played from the rear, so no man above `ceiling` moves.
    fn best(&mut self, side: Position, dice: &[usize], ceiling: usize, mut best: f64) -> f64 {
        let [die, ref rest @ ..] = *dice else { return best.min(self.rolls(side)) };
        if side.is_home() && (side.on(die) > 0 || die > side.highest()) {
            return 0.0;
        }
        let next = rest.first().copied().unwrap_or(die);
        let bound = |side: &Position| BOUNDS[outside(side)][next - 1][rest.len()];
        let (mut moves, mut count) = ([(0.0, 0); MOST_OUTSIDE + HOME], 0);
        let inside = bound(&side);
        for from in points_in(movable(side.occupied(), die) & ((2 << ceiling) - 1)) {
            moves[count] = (if from > HOME { bound(&side.moved(from, die)) } else { inside }, from);
            count += 1;
        }
        moves[..count].sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(least, from) in &moves[..count] {
            // Rounding must not make a tie look promising.
            if least < best - 1e-13 {
                best = self.best(
                    side.moved(from, die),
                    rest,
                    if next == die { from } else { BAR },
                    best,
                );
            }
        }
        best
    }
}

/// The mean rolls to take one man off each side. Each must have men, and pass [`is_first_off_exact`].
pub fn first_offs(sides: &[Position], context: &Context) -> Vec<f64> {
    /// Sides that follow each other share much of their search.
    const TOGETHER: usize = 500;
    context.stage("Solving each side", sides.len() as u64);
    let solved = context.side_by_side(&sides.chunks(TOGETHER).collect_vec(), |sides| {
        let mut search = FirstOffs::default();
        let solve = |&side: &Position| {
            if search.0.len() as u64 > MOST_KNOWN.min(context.spare_bytes() / BYTES_EACH) {
                search.0.clear();
            }
            context.advance(1);
            search.rolls(side)
        };
        sides.iter().map(solve).collect_vec()
    });
    solved.concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::any_position;
    use crate::solve::naive::Naive;

    #[test]
    fn it_matches_trying_every_play() {
        let (mut rng, mut naive) = (fastrand::Rng::with_seed(4), Naive::default());
        let sides = [(6, 8), (4, 13), (2, 25)]
            .repeat(12)
            .into_iter()
            .map(|(men, top)| any_position(&mut rng, men, top));
        let sides = sides.chain(["8:1 7:2 6:1 2:5 1:6".parse().unwrap()]);
        let sides = sides.filter(is_first_off_exact).collect_vec();
        for (side, ours) in sides.iter().zip(first_offs(&sides, &Context::default())) {
            assert!((ours - naive.first_off(side)).abs() < 1e-11, "{side}");
        }
    }

    #[test]
    fn far_men_are_solved_only_if_the_board_has_few_gaps() {
        let is_exact = |side: &str| is_first_off_exact(&side.parse().unwrap());
        assert!(
            is_exact("24:3 6:2 5:2 4:2 3:2 2:2 1:2") && is_exact("11:3 6:12") && is_exact("6:15")
        );
        assert!(!is_exact("24:3 6:12") && !is_exact("22:1 18:1 15:1 5:7 2:5") && !is_exact("7:4"));
    }
}
