//! Chooses the plays of the last rolls before a gammon, by the deadlines that [`Saves`] has solved.

use multiversion::multiversion;

use super::chooser::Candidate;
use super::home::{Home, Key};
use super::place::Placing;
use super::saves::{MEAN, NEAR, Rest, Saves};
use crate::board::{MEN, ROLLS, points_in};

/// The best move so far for each figure of the deadlines: its score, what it leaves and the dice left.
struct Leaders {
    scores: [i32; 4],
    moves: [(Placing, Rest); 4],
}

impl Leaders {
    const NONE: Self = Self { scores: [i32::MIN; 4], moves: [(Placing::OFF, Rest(0, 0)); 4] };

    #[inline(always)]
    fn offer(&mut self, saves: &Saves, home: &Home, (place, entry): (Placing, usize), rest: Rest) {
        let deadlines = saves.after(entry, rest);
        // Among plays that save the gammon, the one that leaves the best bearoff wins.
        let is_saved = deadlines[MEAN] == 0 && place.is_home();
        let bonus = if is_saved { Key::MAX - home.after(place, rest.0, rest.1) } else { 0 };
        for (aim, value) in deadlines.into_iter().enumerate() {
            let score = i32::from(value) + i32::from(bonus);
            if score > self.scores[aim] {
                (self.scores[aim], self.moves[aim]) = (score, (place, rest));
            }
        }
    }
}

/// For each roll, the play for the fewest rolls, and then the best for each deadline.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn choose_saves(saves: &mut Saves, home: &Home, place: Placing) -> Vec<Candidate> {
    let (mut firsts, mut ends) = (Vec::with_capacity(6 * NEAR as usize), [0; 7]);
    for (die, end) in ends.iter_mut().enumerate().skip(1) {
        saves.try_die(place, die, |_, next| firsts.push(next));
        *end = firsts.len();
    }
    let (mut steps, mut left) = (Vec::with_capacity(2 * ROLLS.len()), [place; 4]);
    for (dice, roll) in ROLLS.iter().zip(0..) {
        let (high, low, mut best) = (dice.high(), dice.low(), Leaders::NONE);
        let orders =
            [(high, Rest(low, if dice.is_double() { 3 } else { 1 })), (low, Rest(high, 1))];
        for &(die, rest) in &orders[..dice.ways() as usize] {
            for &next in &firsts[ends[die - 1]..ends[die]] {
                best.offer(saves, home, next, rest);
            }
        }
        follow(saves, home, &best, 0b1111, &mut left);
        for aim in (0..=MEAN).rev().filter(|&aim| !left[aim + 1..].contains(&left[aim])) {
            steps.push(Candidate::new(home, left[aim], 0.0, roll));
        }
    }
    steps
}

/// Plays the rest of a roll for each figure in the mask `aims`, and notes in `left` what it leaves.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn follow(saves: &mut Saves, home: &Home, best: &Leaders, mut aims: u32, left: &mut [Placing; 4]) {
    while let Some(first) = aims.checked_ilog2() {
        let chosen = best.moves[first as usize];
        let alike =
            (0..4).fold(0, |alike, aim| alike | u32::from(best.moves[aim] == chosen) << aim);
        let (place, Rest(die, count)) = chosen;
        if count > 0 && place.men() == MEN {
            let (mut best, rest) = (Leaders::NONE, Rest(die, count - 1));
            saves.try_die(place, die, |saves, next| best.offer(saves, home, next, rest));
            follow(saves, home, &best, aims & alike, left);
        } else {
            let end =
                if count > 0 { home.get(home.after(place, die, count)).place() } else { place };
            points_in(aims & alike).for_each(|aim| left[aim] = end);
        }
        aims &= !alike;
    }
}
