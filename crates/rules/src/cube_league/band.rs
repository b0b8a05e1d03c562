//! The three kinds of race that are reported apart, so that short ones cannot flatter a rule.

use pipple_engine::board::Position;

const SHORT_PIPS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// Both sides are home, and the roller has at most 20 pips.
    Short,
    /// Both sides are home, and he has more.
    Home,
    /// A man of either side is outside home.
    Outside,
}

impl Band {
    pub(crate) const ALL: [Self; 3] = [Self::Short, Self::Home, Self::Outside];

    pub(crate) fn of([roller, opponent]: &[Position; 2]) -> Self {
        match roller.is_home() && opponent.is_home() {
            false => Self::Outside,
            true if roller.pips() <= SHORT_PIPS => Self::Short,
            true => Self::Home,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["short", "home", "outside"][self]
    }

    pub(crate) fn title(self) -> &'static str {
        ["Short", "Home", "Outside"][self]
    }
}

impl From<Band> for usize {
    fn from(band: Band) -> Self {
        band as Self
    }
}

pipple_engine::indexes_arrays!(Band, 3);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roller_alone_makes_a_race_short() {
        let band = |a: &str, b: &str| Band::of(&[a, b].map(|side| side.parse().unwrap()));
        assert_eq!(band("5:4", "6:15"), Band::Short);
        assert_eq!(band("5:4 1:1", "1:1"), Band::Home);
        assert_eq!([band("1:1", "7:1"), band("7:1", "1:1")], [Band::Outside; 2]);
    }
}
