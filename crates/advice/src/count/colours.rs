//! The men still to be counted, and the moves of the method that keep the lead.

use pipple_engine::board::{BAR, MEN, Men, Position};

use super::Reference;

/// The roller's men and his opponent's, each by its own points. Two colours may share a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colours(pub [Men; 2]);

impl Colours {
    pub(crate) fn of(roller: &Position, opponent: &Position) -> Self {
        Self([roller, opponent].map(Position::with_men_off))
    }

    /// One side's points with their men, highest first.
    pub(crate) fn stacks(&self, side: usize) -> impl Iterator<Item = (usize, u8)> + use<> {
        self.0[side].into_iter().enumerate().rev().filter(|&(_, men)| men > 0)
    }

    pub(crate) fn men(&self) -> [u32; 2] {
        self.0.map(|men| men.into_iter().map(u32::from).sum())
    }

    /// Each side's distance from the reference, with the men below it counting against.
    pub(crate) fn from(&self, reference: Reference) -> [f64; 2] {
        [0, 1].map(|side| {
            self.stacks(side)
                .fold(0.0, |sum, (point, men)| sum + f64::from(men) * reference.offset(point))
        })
    }

    pub(crate) fn pips(&self) -> [u32; 2] {
        self.from(Reference::OFF).map(|pips| pips as u32)
    }

    /// The opponent's count minus the roller's.
    pub(crate) fn lead(&self, reference: Reference) -> i32 {
        let [roller, opponent] = self.from(reference);
        (opponent - roller) as i32
    }

    /// The men to count, and the sum of their distances from the reference.
    pub(crate) fn work(&self, reference: Reference) -> (u32, f64) {
        let stacks = self.stacks(0).chain(self.stacks(1));
        let distance = stacks
            .fold(0.0, |sum, (point, men)| sum + f64::from(men) * reference.offset(point).abs());
        (self.men().iter().sum(), distance)
    }

    /// The men that are here and not in `later`.
    pub(crate) fn without(&self, later: &Self) -> Self {
        Self(
            [0, 1].map(|side| {
                std::array::from_fn(|p| self.0[side][p].saturating_sub(later.0[side][p]))
            }),
        )
    }

    /// Gives the roller the 15 men lowest on his points, and his opponent the rest. The lead
    /// depends only on where the 30 men stand, so it does not change.
    pub(crate) fn recoloured(self) -> Self {
        let (mut colours, mut wanted) = ([[0; BAR + 1]; 2], MEN);
        for point in 0..=BAR {
            let men = self.0[0][point] + self.0[1][BAR - point];
            colours[0][point] = men.min(wanted);
            colours[1][BAR - point] = men - colours[0][point];
            wanted -= colours[0][point];
        }
        Self(colours)
    }

    /// Drops the men on the reference.
    pub(crate) fn off_reference(mut self, reference: Reference) -> Self {
        if let Some(point) = reference.whole() {
            self.0.iter_mut().for_each(|men| men[point] = 0);
        }
        self
    }

    /// Drops pairs of one colour that stand equally far on either side of the reference.
    pub(crate) fn without_vertical_pairs(self, reference: Reference) -> Self {
        Self(self.0.map(|men| {
            std::array::from_fn(|point| match reference.mirror(point) {
                Some(mirror) if mirror != point => men[point].saturating_sub(men[mirror]),
                _ => men[point],
            })
        }))
    }

    /// Drops pairs of opposite colours that stand on the same point of their own.
    pub(crate) fn without_horizontal_pairs(self) -> Self {
        self.without(&Self([self.0[1], self.0[0]]))
    }

    /// The three cancellations in turn. No other order leaves fewer men: at each distance from
    /// the reference, every man who remains counts the same way.
    pub(crate) fn cancellations(self, reference: Reference) -> [Self; 3] {
        let first = self.off_reference(reference);
        let second = first.without_vertical_pairs(reference);
        [first, second, second.without_horizontal_pairs()]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// The fewest men that any order of single cancellations leaves.
    fn fewest(start: Colours, halves: usize) -> u32 {
        let (mut seen, mut open) = (HashSet::from([start]), vec![start]);
        while let Some(board) = open.pop() {
            let men: Vec<(usize, usize)> =
                (0..2).flat_map(|s| board.stacks(s).map(move |(p, _)| (s, p))).collect();
            for (&(side, point), &(other, far)) in itertools::iproduct!(&men, &men) {
                let mut next = board;
                next.0[side][point] -= 1;
                let is_pair = if side == other {
                    point != far && point + far == halves
                } else {
                    point == far
                };
                if is_pair {
                    next.0[other][far] -= 1;
                }
                if (is_pair || 2 * point == halves) && seen.insert(next) {
                    open.push(next);
                }
            }
        }
        seen.iter().map(|board| board.men().iter().sum()).min().unwrap()
    }

    #[test]
    fn no_order_of_cancelling_leaves_fewer_men() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..150 {
            let mut board = Colours([[0; BAR + 1]; 2]);
            (0..10).for_each(|_| board.0[rng.usize(..2)][rng.usize(..8)] += 1);
            for (halves, reference) in Reference::all().enumerate().take(16) {
                let left = board.cancellations(reference)[2].work(reference).0;
                assert_eq!(left, fewest(board, halves), "{board:?} at {reference}");
            }
        }
    }
}
