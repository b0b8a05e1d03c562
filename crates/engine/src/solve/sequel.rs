//! The die-by-die recurrence that both tables for saving a gammon use, `saving` and `quick::saves`.
//!
//! A position remembers the best that one, two and three equal dice can reach from it. The best end of
//! a roll is then a first die and a remembered answer, so no play is listed. A value is `N` numbers, and
//! each takes its own best play. `SLOTS` is 7, or 8 where that fills a vector register.

/// The slot of a position's own value. Slots 0 to 5 are those of the dice.
pub(super) const OWN: usize = 6;

/// What a position is worth, and the best that the rest of a roll can reach from it.
#[derive(Clone, Copy)]
pub(super) struct Prospects<const N: usize, const SLOTS: usize> {
    /// The best that each die reaches, and the position's [`OWN`] value.
    pub once: [[i16; N]; SLOTS],
    /// For each die, the best that two of it reach, and three.
    pub again: [[[i16; N]; 2]; 6],
}

/// The best [`Prospects`] among the moves of one first die. Only that die can come `again`.
#[derive(Clone, Copy)]
pub(super) struct Sequel<const N: usize, const SLOTS: usize> {
    pub once: [[i16; N]; SLOTS],
    pub again: [[i16; N]; 2],
}

/// Keeps the greater of each number. It works on copies of one vector register's worth, because a
/// loop over the slices themselves is left scalar wherever they might overlap.
#[inline(always)]
fn raise<const N: usize>(best: &mut [[i16; N]], others: &[[i16; N]]) {
    let (best, rest) = best.as_flattened_mut().as_chunks_mut::<16>();
    let (others, other_rest) = others.as_flattened().as_chunks::<16>();
    for (best, &other) in best.iter_mut().zip(others) {
        let mut greater = *best;
        greater.iter_mut().zip(other).for_each(|(greater, other)| *greater = other.max(*greater));
        *best = greater;
    }
    rest.iter_mut().zip(other_rest).for_each(|(best, &other)| *best = other.max(*best));
}

impl<const N: usize, const SLOTS: usize> Sequel<N, SLOTS> {
    pub(super) const fn all(value: i16) -> Self {
        Self { once: [[value; N]; SLOTS], again: [[value; N]; 2] }
    }

    /// Takes in one more move of the first `die`, which leads to `next`.
    #[inline(always)]
    pub(super) fn allow(&mut self, die: usize, next: &Prospects<N, SLOTS>) {
        raise(&mut self.once, &next.once);
        raise(&mut self.again, &next.again[die - 1]);
    }
}

impl<const N: usize, const SLOTS: usize> Prospects<N, SLOTS> {
    pub(super) const fn all(value: [i16; N]) -> Self {
        Self { once: [value; SLOTS], again: [[value; 2]; 6] }
    }

    /// Fills in all but the position's own value, from the sequel of each die. Returns the best end
    /// of each of the 36 throws, from which the caller makes that value.
    #[inline(always)]
    pub(super) fn settle(&mut self, sequels: &[Sequel<N, SLOTS>; 6]) -> [[[i16; N]; 6]; 6] {
        let mut throws = [[[0; N]; 6]; 6];
        for (die, (throws, sequel)) in throws.iter_mut().zip(sequels).enumerate() {
            *throws = std::array::from_fn(|other| sequels[other].once[die]);
            raise(throws, &sequel.once[..6]);
            throws[die] = sequel.again[1];
            self.once[die] = sequel.once[OWN];
            self.again[die] = [sequel.once[die], sequel.again[0]];
        }
        throws
    }
}
