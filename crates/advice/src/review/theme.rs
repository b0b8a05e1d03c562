//! The kinds of mistake that a player can study, each with its advice.

use serde::{Deserialize, Serialize};

/// A kind of mistake that a player can study.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Theme {
    GapUnfilled,
    ManNotOff,
    MenBuried,
    MenStacked,
    RearManLeft,
    CrossoverMissed,
    WrongRolls,
    PipsWasted,
    LastRoll,
    StragglersStacked,
    ManLeftOutside,
    BackgammonRisked,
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

impl Theme {
    pub(crate) fn title(self) -> &'static str {
        self.words().0
    }

    /// What to do next time, in two sentences at most. It follows from how the theme is defined, so
    /// it always favours the right choice over the one that was made.
    pub(crate) fn advice(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::GapUnfilled => (
                "A gap left unfilled",
                "With a die that takes no man off, fill an empty home point. Every gap makes a \
                 later roll miss.",
            ),
            Self::ManNotOff => (
                "A man not taken off",
                "Take off as many men as the roll allows, even where a move inside looks tidier.",
            ),
            Self::MenBuried => (
                "Men buried while bearing in",
                "Bear in to the 6-, 5- and 4-points. Pips spent going deeper are mostly wasted.",
            ),
            Self::MenStacked => (
                "Men stacked, and points left thin",
                "Move from a tall point to a thin one. A point with one man is a gap as soon as \
                 its number is rolled.",
            ),
            Self::RearManLeft => (
                "The rearmost man left behind",
                "When nothing else separates two plays, move your rearmost man.",
            ),
            Self::CrossoverMissed => (
                "A crossover missed",
                "Use each die to take a man into the next quarter of the board, and count the \
                 crossovers that each play leaves.",
            ),
            Self::WrongRolls => (
                "Playing for the wrong number of rolls",
                "Ask how many rolls you will get, and play to be off in that many. When behind, \
                 play for your big rolls, and when ahead, guard against your small ones.",
            ),
            Self::PipsWasted => (
                "Pips wasted while saving the gammon",
                "To save a gammon, bring each man just to the 6-point. A pip moved inside the \
                 home board does not bring the others any nearer.",
            ),
            Self::LastRoll => (
                "Too few rolls left to save the gammon",
                "When the next roll may be your last, count the rolls that take a man off after \
                 each play.",
            ),
            Self::StragglersStacked => (
                "Stragglers stacked while saving the gammon",
                "Spread your outside men over different points, so that more of your next rolls \
                 play without waste.",
            ),
            Self::ManLeftOutside => (
                "A man left outside while saving the gammon",
                "When the pips and the crossovers are equal, bring a man home. Each man who is \
                 still outside may waste pips on his way in.",
            ),
            Self::BackgammonRisked => (
                "A backgammon risked",
                "Where a backgammon counts, first get your men out of the opponent's home board.",
            ),
            Self::OtherPlay => (
                "A fine point of placing men",
                "No maxim covers these plays. Set each one up, and compare how the next rolls play.",
            ),
            Self::LateDouble => (
                "A late double",
                "Before every roll of a race, ask: if I roll well and he rolls badly, will he pass? \
                 The shorter the race, the fewer wins you need to double.",
            ),
            Self::EarlyDouble => (
                "An early double",
                "If your opponent will still have a take after almost any roll each, wait. A \
                 redouble needs more than a first double, since it gives up the cube.",
            ),
            Self::TooGood => (
                "A double when too good",
                "Before you cash, see whether your opponent has a man off. If he has none and you \
                 can hardly lose, play on for the gammon.",
            ),
            Self::WrongTake => (
                "A wrong take",
                "Work out your chance before you take, with your gaps, your stacks and the \
                 gammons that you may lose. Pass if it is short of your take point.",
            ),
            Self::WrongPass => (
                "A wrong pass",
                "Count your opponent's wastage as well as his pips. Owning the cube lets you \
                 take with less than a dead cube would need.",
            ),
            Self::WrongBeaver => (
                "A beaver misjudged",
                "Beaver only if you are the favourite once you own the cube, and then always.",
            ),
            Self::ScoreMisjudged => (
                "The score misjudged",
                "These actions were right for money, but not at the score. Find both take points \
                 for the score before you touch the cube.",
            ),
            Self::Resignation => (
                "A wrong resignation",
                "Play on until no roll can win, and give up no more than can still be lost.",
            ),
        }
    }
}
