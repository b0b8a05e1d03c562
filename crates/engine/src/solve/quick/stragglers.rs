//! Lists the plays worth trying for a side with a few men outside, and the rest off or on the lowest points.
//!
//! There the network errs most, and the best play turns on the number of rolls that are left. So each
//! roll keeps its best few plays, and the duel chooses between them.

use super::chooser::Step;
use super::place::Place;
use super::tables::Tables;
use crate::board::{MEN, Position, ROLLS, for_each_play};

/// With more outside, the race is longer and the plays are too many to list.
const MOST_OUTSIDE: u32 = 4;
/// A board is crushed with so many men on its two lowest points.
const CRUSHED: usize = 7;
/// A roll keeps so many plays, if they seem to lose no more than so many rolls.
const MOST_PLAYS: usize = 4;
const MOST_LOSS: f32 = 0.25;

pub fn is_straggling(place: Place) -> bool {
    (place.men() < MEN || place.on(1) + place.on(2) >= CRUSHED) && place.outside() <= MOST_OUTSIDE
}

/// Roll by roll: the play for the fewest rolls, and then its rivals.
pub fn choose_several(tables: &Tables, place: Place) -> Vec<Step> {
    let position = Position::from_counts(std::array::from_fn(|point| {
        if point == 0 { 0 } else { place.on(point) as u8 }
    }));
    let (mut steps, mut plays) = (Vec::new(), Vec::new());
    for (dice, roll) in ROLLS.into_iter().zip(0..) {
        for_each_play(position, dice, |_, moves| {
            let left = moves.iter().fold(place, |left, &(from, to)| left.moved(from, to));
            plays.push((tables.rolls_at(left), left));
        });
        plays.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.0.cmp(&b.1.0)));
        plays.dedup();
        let most = plays[0].0 + MOST_LOSS;
        let kept = plays.drain(..).take(MOST_PLAYS).take_while(|&(rolls, _)| rolls <= most);
        steps.extend(kept.map(|(rolls, left)| Step::new(&tables.home, left, rolls, roll)));
    }
    steps
}
