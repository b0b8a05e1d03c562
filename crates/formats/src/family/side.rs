//! Counts and numbers the positions of one side of a family, without listing them.
//!
//! Items may overlap, so a position may be made in several ways, and must still count once. Going
//! down the board, each man is given to the item that can hold him and whose points end first. The
//! position belongs to the family if every man finds room that way, and if the same deal fills each
//! item's fewest men. What the items have left after a point therefore decides how the rest may go.

use std::collections::HashMap;

use itertools::Itertools;
use pipple_engine::board::{BAR, MEN, Position};
use pipple_engine::error::{Error, Result};

use super::spec::Item;

/// Only many nested items come near this.
const MOST_STATES: usize = 200_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The next point to fill.
    point: usize,
    men: u8,
    /// For each item, the men that it can still take, and those that it still must.
    room: Vec<u8>,
    owed: Vec<u8>,
}

pub(super) struct Side {
    /// By their lowest points, from the highest.
    items: Vec<Item>,
    /// The ways to finish from each state.
    ways: HashMap<State, u64>,
}

impl Side {
    pub(super) fn new(items: &[Item]) -> Result<Self> {
        let items = items.iter().cloned().sorted_by_key(|item| BAR - item.points.start()).collect();
        let mut side = Self { items, ways: HashMap::new() };
        side.count(side.start()).ok_or_else(|| {
            Error::TooLarge("the family has too many overlapping items to count".into())
        })?;
        Ok(side)
    }

    fn start(&self) -> State {
        let men = |item: &Item| (*item.men.end() as u8, *item.men.start() as u8);
        let (room, owed) = self.items.iter().map(men).unzip();
        State { point: BAR, men: 0, room, owed }
    }

    /// The state after putting so many men on the next point, if the family allows it.
    fn after(&self, state: &State, men: u8) -> Option<State> {
        let mut next = State { point: state.point - 1, men: state.men + men, ..state.clone() };
        let here = || self.items.iter().positions(|item| item.points.contains(&state.point));
        let deal = |slots: &mut [u8]| {
            here().fold(men, |left, item| {
                let taken = left.min(slots[item]);
                slots[item] -= taken;
                left - taken
            })
        };
        let homeless = deal(&mut next.room);
        deal(&mut next.owed);
        let ending = || here().filter(|&item| *self.items[item].points.start() == state.point);
        ending().for_each(|item| next.room[item] = 0);
        (homeless == 0 && ending().all(|item| next.owed[item] == 0)).then_some(next)
    }

    /// `None` past the limit of states.
    fn count(&mut self, state: State) -> Option<u64> {
        if let Some(&known) = self.ways.get(&state) {
            return Some(known);
        }
        let mut ways = u64::from(state.point == 0 && state.men > 0);
        for men in (0..=MEN - state.men).filter(|_| state.point > 0) {
            ways += self.after(&state, men).map_or(Some(0), |next| self.count(next))?;
        }
        self.ways.insert(state, ways);
        (self.ways.len() <= MOST_STATES).then_some(ways)
    }

    pub(super) fn len(&self) -> u64 {
        self.ways[&self.start()]
    }

    pub(super) fn holds(&self, position: &Position) -> bool {
        let mut points = (1..=BAR).rev();
        points
            .try_fold(self.start(), |state, point| self.after(&state, position.on(point)))
            .is_some()
    }

    /// The position with a number below [`Self::len`]. Those with fewer men far back come first.
    pub(super) fn nth(&self, mut number: u64) -> Position {
        let (mut state, mut counts) = (self.start(), [0; BAR + 1]);
        while state.point > 0 {
            let choices =
                (0..=MEN - state.men).filter_map(|men| Some((men, self.after(&state, men)?)));
            let mut beyond = choices.skip_while(|(_, next)| {
                number.checked_sub(self.ways[next]).inspect(|&rest| number = rest).is_some()
            });
            let (men, next) = beyond.next().expect("the number is below the count");
            counts[state.point] = men;
            state = next;
        }
        Position::from_counts(counts)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Places each item's men one by one, in every way.
    fn naive(items: &[Item]) -> BTreeSet<Position> {
        let ways = |item: &Item| {
            let of = |men| item.points.clone().combinations_with_replacement(men);
            item.men.clone().flat_map(of).collect_vec()
        };
        let all = items.iter().map(ways).multi_cartesian_product();
        let positions = all.filter_map(|men| Position::new(men.concat().into_iter().counts()).ok());
        positions.filter(|position| !position.is_off()).collect()
    }

    #[test]
    fn overlapping_items_give_what_placing_every_man_does_and_each_once() {
        let mut rng = fastrand::Rng::with_seed(31);
        for _ in 0..200 {
            let item = |_| {
                let (point, men) = (rng.usize(1..=4), rng.usize(..=2));
                match rng.u8(..5) {
                    0 => Item { points: point..=point, men: 4..=11 },
                    _ => Item {
                        points: point..=point + rng.usize(..3),
                        men: men..=rng.usize(men..=3),
                    },
                }
            };
            let items = (0..3).map(item).collect_vec();
            let side = Side::new(&items).unwrap();
            let ours = (0..side.len()).map(|number| side.nth(number)).sorted().collect_vec();
            assert!(ours.iter().eq(&naive(&items)), "{items:?}");
            let other = pipple_engine::board::any_position(&mut rng, 4, 5);
            assert_eq!(side.holds(&other), ours.contains(&other), "{items:?}");
        }
    }
}
