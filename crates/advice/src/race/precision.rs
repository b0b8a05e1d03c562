//! The rules of sizes that say what is solved exactly. No clock is read, so that an answer is the same
//! on every machine.

use pipple_engine::board::Position;
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::solve::{Race, is_gammon_possible, sure_winner};

/// The largest envelope, and the most rows and pairs, that take only milliseconds.
const CHEAP_SIDE: u64 = 8_000;
const CHEAP_ROWS: u64 = 500;
const CHEAP_PAIRS: u64 = 20_000;

/// The largest envelope for a prompt answer, and the most pairs times lanes, [work](Race::work) and
/// memory for both sides together.
const PROMPT_SIDE: u64 = 1_000_000;
const PROMPT_FIGURES: u64 = 20_000_000;
const PROMPT_WORK: u64 = 1_000_000_000;
const PROMPT_GIGABYTES: f64 = 0.25;

/// How much time a [`Solver`](super::Solver) may spend on being exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Exact wherever the memory budget allows, which can take many seconds.
    #[default]
    Exact,
    /// Exact only where that takes milliseconds. Its answers do not depend on the memory budget.
    Quick,
    /// Exact where that takes up to about a second and 300 MB, if the memory budget allows it too.
    Prompt,
}

impl Precision {
    /// Whether a side alone gets an exact table of its own. A bearoff without one is still exact,
    /// because the quick method has them all.
    pub(super) fn solves_side(self, side: &Position, context: &Context) -> bool {
        let most = match self {
            Self::Quick if side.is_home() => 0,
            Self::Quick => CHEAP_SIDE,
            _ if side.is_home() => CHEAP_SIDE,
            Self::Prompt => context.max_states().min(PROMPT_SIDE),
            Self::Exact => context.max_states(),
        };
        Envelope::of(side).size() <= most
    }

    /// Whether both sides are solved together.
    pub(super) fn solves_race(self, race: &Race, context: &Context) -> bool {
        self.solves_races(race, 1, context)
    }

    /// The same for a job that is as much work as so many answers about this race.
    pub(super) fn solves_races(self, race: &Race, answers: u64, context: &Context) -> bool {
        let [rows, columns] = race.sizes();
        let pairs = rows.saturating_mul(columns);
        let is_cheap = rows <= CHEAP_ROWS && pairs <= CHEAP_PAIRS;
        // With a sure winner, listing the plays of many rows would only settle the gammon.
        let fits = pairs <= context.max_pairs()
            && (rows <= context.max_states() / 100 || sure_winner(&race.sides).is_none());
        let is_prompt = || {
            // The lanes of a usual match. Gammons add those of the chances, and each lane is slower.
            let (lanes, effort) = if is_gammon_possible(&race.sides) { (14, 28) } else { (8, 8) };
            pairs * lanes <= PROMPT_FIGURES && race.work(answers * effort) <= PROMPT_WORK
        };
        match self {
            Self::Exact => fits,
            Self::Quick => is_cheap,
            Self::Prompt => is_cheap || fits && is_prompt(),
        }
    }

    /// The context for a sweep. Cheap ones need no progress line of their own.
    pub(super) fn budget(self, context: &Context) -> Context {
        match self {
            Self::Exact => context.clone(),
            Self::Quick => context.silent(),
            Self::Prompt => context.clone().within(PROMPT_GIGABYTES),
        }
    }
}
