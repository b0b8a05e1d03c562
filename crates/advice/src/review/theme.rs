//! What a mistake is an instance of, found by rule from the position and the two plays.

use pipple_engine::board::{HOME, Position};
use serde::Serialize;

/// A kind of mistake that a player can study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Theme {
    GapUnfilled,
    ManNotOff,
    MenBuried,
    CrossoverMissed,
    WrongRolls,
    /// A play that no other theme describes.
    OtherPlay,
    LateDouble,
    EarlyDouble,
    /// A double where playing on for the gammon was worth more.
    TooGood,
    WrongTake,
    WrongPass,
    WrongBeaver,
    /// A cube action that would have been right for money.
    ScoreMisjudged,
    Resignation,
}

/// The steps of `pips` each that would bring every man home.
fn outside(side: &Position, pips: usize) -> usize {
    side.stacks()
        .map(|(point, men)| point.saturating_sub(HOME).div_ceil(pips) * usize::from(men))
        .sum()
}

/// The pips by which men stand below the 4-point.
fn depth(side: &Position) -> usize {
    (1..4).map(|point| (4 - point) * usize::from(side.on(point))).sum()
}

/// The empty points that a roll could miss on. While men are outside, only the high ones matter.
fn gaps(side: &Position, is_bearing_off: bool) -> u32 {
    (side.gaps() & if is_bearing_off { 0b111_1110 } else { 0b111_0000 }).count_ones()
}

impl Theme {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::GapUnfilled => "A gap left unfilled",
            Self::ManNotOff => "A man not taken off",
            Self::MenBuried => "Men buried while bearing in",
            Self::CrossoverMissed => "A crossover missed",
            Self::WrongRolls => "Playing for the wrong number of rolls",
            Self::OtherPlay => "A man on the wrong point",
            Self::LateDouble => "A late double",
            Self::EarlyDouble => "An early double",
            Self::TooGood => "A double when too good",
            Self::WrongTake => "A wrong take",
            Self::WrongPass => "A wrong pass",
            Self::WrongBeaver => "A beaver misjudged",
            Self::ScoreMisjudged => "The score misjudged",
            Self::Resignation => "A wrong resignation",
        }
    }

    /// From the men before the roll, and after the best play and the one made. `is_faster` says
    /// that the one made needs no more rolls on average, so that it lost only on those that count.
    pub(super) fn of_play(
        before: &Position,
        [best, made]: [&Position; 2],
        is_faster: bool,
    ) -> Self {
        let is_home = before.is_home();
        match () {
            () if made.men() > best.men() => Self::ManNotOff,
            () if outside(made, HOME) > outside(best, HOME) => Self::CrossoverMissed,
            () if is_faster => Self::WrongRolls,
            () if !is_home && depth(made) > depth(best) => Self::MenBuried,
            () if gaps(made, is_home) > gaps(best, is_home) => Self::GapUnfilled,
            () if outside(made, 1) > outside(best, 1) => Self::MenBuried,
            () => Self::OtherPlay,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_play_has_the_theme_that_a_player_would_name() {
        for (before, best, made, is_faster, theme) in [
            ("2:1 1:2", "1:1", "1:2", false, Theme::ManNotOff),
            ("6:3 5:2 3:2", "6:2 5:1 4:2 3:2", "6:2 5:2 3:3", false, Theme::GapUnfilled),
            ("9:2 8:1 6:5", "9:1 6:6 4:1", "9:2 6:5 1:1", false, Theme::CrossoverMissed),
            ("9:1 7:1 6:5", "6:5 5:1 4:1", "6:6 3:1", false, Theme::MenBuried),
            ("6:1 4:1", "5:1 2:1", "4:1 3:1", true, Theme::WrongRolls),
            ("12:2 6:5", "12:1 9:1 6:5", "11:1 10:1 6:5", false, Theme::OtherPlay),
        ] {
            let [before, best, made] = [before, best, made].map(|side| side.parse().unwrap());
            assert_eq!(Theme::of_play(&before, [&best, &made], is_faster), theme, "{made}");
        }
    }
}
