//! A position packed into one number, in which a move is a subtraction and an addition.
//!
//! A man is *trapped* in the other side's home board, where he would lose a backgammon.

use crate::board::{BAR, HOME, MEN, Position, points_in};
use crate::solve::bounds::LAST_SAFE_POINT;

/// From the lowest bit: four for the number of men, four for each point, and then the four sums below,
/// which count only the men outside. A bearoff needs only the lowest 28 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Placing(pub u128);

const PIPS_AT: usize = 104;
const OUTSIDE_AT: usize = 113;
const TRAPPED_AT: usize = 117;
const CROSSOVERS_AT: usize = 121;

/// What a man on each point adds. One who is off adds nothing.
const MAN: [u128; 32] = {
    let (mut men, mut point) = ([0; 32], 1);
    while point <= BAR {
        men[point] = 1 | 1 << (4 * point);
        if point > HOME {
            men[point] |= (point as u128) << PIPS_AT
                | 1 << OUTSIDE_AT
                | ((point > LAST_SAFE_POINT) as u128) << TRAPPED_AT
                | (((point - 1) / HOME) as u128) << CROSSOVERS_AT;
        }
        point += 1;
    }
    men
};

impl Placing {
    pub(super) const OFF: Self = Self(0);

    pub(super) fn of(position: &Position) -> Self {
        Self(position.stacks().map(|(point, men)| MAN[point] * u128::from(men)).sum())
    }

    /// After a man moves from one point to another, or off with 0.
    #[inline(always)]
    pub(super) fn moved(self, from: usize, to: usize) -> Self {
        Self(self.0.wrapping_sub(MAN[from % 32]).wrapping_add(MAN[to % 32]))
    }

    #[inline(always)]
    pub(super) fn on(self, point: usize) -> usize {
        let half = if point < 16 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        (half >> (4 * (point % 16))) as usize & 15
    }

    /// The points that hold men, as [`Position::occupied`] has them.
    #[inline]
    pub(super) fn occupied(self) -> u32 {
        // Makes one bit of each four, and moves the sixteen bits together.
        let gather = |nibbles: u64| {
            let pairs = nibbles | nibbles >> 2;
            let mut bits = (pairs | pairs >> 1) & 0x1111_1111_1111_1111;
            bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
            bits = (bits | bits >> 6) & 0x000f_000f_000f_000f;
            (bits.wrapping_mul(0x0001_0010_0100_1000) >> 48) as u32
        };
        (gather(self.0 as u64) | gather((self.0 >> 64) as u64) << 16) & ((2 << BAR) - 2)
    }

    #[inline(always)]
    pub(super) fn men(self) -> u8 {
        self.0 as u8 & 15
    }

    #[inline(always)]
    pub(super) fn outside(self) -> u32 {
        (self.0 >> OUTSIDE_AT) as u32 & 15
    }

    #[inline(always)]
    pub(super) fn is_home(self) -> bool {
        self.outside() == 0
    }

    /// How many times a man must still cross into the next quarter of the board before all are home.
    pub(super) fn crossovers(self) -> u32 {
        (self.0 >> CROSSOVERS_AT) as u32
    }

    pub(super) fn pips(self) -> u32 {
        let at_home: usize = (1..=HOME).map(|point| point * self.on(point)).sum();
        at_home as u32 + ((self.0 >> PIPS_AT) as u32 & 511)
    }

    /// The men in the other side's home board, their pips to leave it, and those of the rearmost.
    pub(super) fn trapped(self) -> [usize; 3] {
        let men = ((self.0 >> TRAPPED_AT) & 15) as usize;
        let depths = points_in(self.occupied() >> LAST_SAFE_POINT);
        depths.fold([men, 0, 0], |[men, pips, rear], depth| {
            [men, pips + depth * self.on(LAST_SAFE_POINT + depth), rear.max(depth)]
        })
    }

    /// How many times the cube it loses if the game ends now.
    pub(super) fn times_lost(self) -> u8 {
        match self.men() {
            MEN => 2 + u8::from((self.0 >> TRAPPED_AT) & 15 > 0),
            _ => 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::any_position;
    use crate::solve::bounds::times_lost;

    #[test]
    fn a_place_says_what_its_position_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        let random = (0..500).map(|_| any_position(&mut rng, MEN, BAR));
        for position in random.chain(["bar:15", "16:8 15:7"].map(|text| text.parse().unwrap())) {
            let (place, rear) = (Placing::of(&position), position.highest());
            assert_eq!(
                (place.occupied(), place.men(), place.pips(), place.times_lost()),
                (position.occupied(), position.men(), position.pips(), times_lost(&position))
            );
            assert_eq!(place.crossovers() + u32::from(position.men()), position.crossovers());
            assert_eq!(
                place.moved(rear, rear.saturating_sub(5)),
                Placing::of(&position.moved(rear, 5))
            );
        }
    }
}
