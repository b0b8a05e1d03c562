//! The chance that a side's next roll takes a man off, which saves a gammon at the last moment.
//!
//! The network knows the mean rolls only roughly, and here one roll in 36 is worth 0.03 of a game.

use crate::board::{Dice, HOME, Position, ROLLS};

const HOME_POINTS: u32 = (1 << (HOME + 1)) - 2;

/// Whether a die takes a man off a board with these points occupied.
fn takes_off(occupied: u32, die: usize) -> bool {
    occupied >> die & 1 == 1 || occupied >> die == 0
}

fn saves_with_double(side: &Position, die: usize) -> bool {
    let (mut occupied, mut moves) = (side.occupied() & HOME_POINTS, 0);
    for (point, men) in side.stacks().take_while(|&(point, _)| point > HOME) {
        let steps = (point - HOME).div_ceil(die);
        occupied |= 1 << (point - steps * die);
        moves += steps * usize::from(men);
    }
    (moves..4).any(|used| match used - moves {
        0 => takes_off(occupied, die),
        more => occupied >> (die * (more + 1)) & 1 == 1,
    })
}

/// Whether a side with `outside` men outside can take one off with a roll. It overlooks only saves
/// that clear the rearmost point first.
#[inline]
pub fn saves(side: &Position, outside: u8, dice: Dice) -> bool {
    let (rear, home) = (side.highest(), side.occupied() & HOME_POINTS);
    let in_order = |first: usize, second: usize| match rear {
        ..=HOME => takes_off(home, first) || home >> (first + second) & 1 == 1,
        _ => rear - first <= HOME && takes_off(home | 1 << (rear - first), second),
    };
    match dice.is_double() {
        true => outside <= 3 && saves_with_double(side, dice.high()),
        false => {
            outside <= 1 && (in_order(dice.high(), dice.low()) || in_order(dice.low(), dice.high()))
        }
    }
}

/// How many of the 36 rolls [save](saves).
pub fn saving_rolls(side: &Position, outside: u8) -> f32 {
    let rolls = if outside <= 3 { &ROLLS[..] } else { &[] };
    rolls.iter().filter(|&&dice| saves(side, outside, dice)).map(|dice| dice.ways() as f32).sum()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::{MEN, legal_plays};

    #[test]
    fn it_counts_the_rolls_that_the_legal_plays_do() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..300 {
            let (outside, home) = (rng.usize(0..=4), [6, rng.usize(1..=6), rng.usize(1..=5)]);
            let point = |man| if man < outside { rng.usize(7..=14) } else { home[man % 3] };
            let side = Position::new((0..MEN.into()).map(point).counts()).unwrap();
            let saving = ROLLS.iter().filter(|&&dice| {
                legal_plays(side, dice).iter().any(|play| play.after().men() < MEN)
            });
            let ways: f64 = saving.map(|dice| dice.ways()).sum();
            assert_eq!(f64::from(saving_rolls(&side, outside as u8)), ways, "{side}");
        }
    }
}
