//! Lists the plays worth trying for stragglers: men who are still outside when others are off, or on
//! the lowest points.
//!
//! There the network errs most, and the best play turns on the number of rolls that are left. So each
//! roll keeps its best few plays, and the duel chooses between them.

use super::chooser::Candidate;
use super::home::Home;
use super::place::Placing;
use crate::board::{MEN, Position, ROLLS, for_each_play};

/// With more outside, the race is longer and the plays are too many to list. These pairs are for a side
/// with every man, and for one with men off.
const MOST_OUTSIDE: [u32; 2] = [4, 6];
/// A roll keeps at most this many plays, and none that seems to lose more than [`MOST_LOSS`] rolls.
const MOST_PLAYS: [usize; 2] = [4, 8];
const MOST_LOSS: f32 = 0.25;
/// A board is crushed with this many men on its two lowest points.
const CRUSHED: usize = 7;

/// Whether a side has men off and men outside, which only a hit can bring about.
pub(super) fn is_late_hit(place: Placing) -> bool {
    place.men() < MEN && (1..=MOST_OUTSIDE[1]).contains(&place.outside())
}

pub(super) fn is_straggling(place: Placing) -> bool {
    is_late_hit(place) || place.on(1) + place.on(2) >= CRUSHED && place.outside() <= MOST_OUTSIDE[0]
}

/// For each roll, the play that leaves the fewest rolls by `guess`, and then its rivals.
pub(super) fn choose_several(
    home: &Home,
    place: Placing,
    guess: impl Fn(Placing) -> f32,
) -> Vec<Candidate> {
    let position = Position::from_counts(std::array::from_fn(|point| {
        if point == 0 { 0 } else { place.on(point) as u8 }
    }));
    let (mut steps, mut plays) = (Vec::new(), Vec::new());
    for (dice, roll) in ROLLS.into_iter().zip(0..) {
        for_each_play(position, dice, |_, moves| {
            plays.push((0.0, moves.iter().fold(place, |left, &(from, to)| left.moved(from, to))));
        });
        plays.sort_unstable_by_key(|play| play.1.0);
        plays.dedup();
        plays.iter_mut().for_each(|(rolls, left)| *rolls = guess(*left));
        plays.sort_by(|a, b| a.0.total_cmp(&b.0));
        let most = plays[0].0 + MOST_LOSS;
        let count = MOST_PLAYS[usize::from(place.men() < MEN)];
        let kept = plays.drain(..).take(count).take_while(|&(rolls, _)| rolls <= most);
        steps.extend(kept.map(|(rolls, left)| Candidate::new(home, left, rolls, roll)));
    }
    steps
}
