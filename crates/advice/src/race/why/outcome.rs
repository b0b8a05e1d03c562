//! Which outcome makes most of the difference between two plays, at the score.

use serde::Serialize;

use crate::race::figures::outcomes;
use crate::{Evaluation, RankedPlay};

/// The cube can multiply a gain a few times. One that is a smaller part of the whole difference
/// than this does not explain it.
const LEAST_SHARE: f64 = 0.1;

/// What makes one play better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Deciding {
    /// It wins more often.
    Wins,
    /// It wins more gammons.
    GammonsWon,
    /// It wins more backgammons.
    BackgammonsWon,
    /// It loses fewer gammons.
    GammonsLost,
    /// It loses fewer backgammons.
    BackgammonsLost,
    /// Its chances are no better, but the cube makes more of them.
    Cube,
    /// With no opponent, it needs fewer rolls on average.
    Rolls,
    /// Nothing does: the plays tie.
    Nothing,
}

impl Deciding {
    /// In the order of [`outcomes`].
    pub(crate) const OUTCOMES: [Self; 5] = [
        Self::Wins,
        Self::GammonsWon,
        Self::BackgammonsWon,
        Self::GammonsLost,
        Self::BackgammonsLost,
    ];
}

impl RankedPlay {
    /// Its [`outcomes`]. An estimate leaves out gammons that are too rare to matter.
    pub(crate) fn outcomes(&self) -> [f64; 5] {
        self.chances.map_or([self.win.unwrap_or(0.0), 0.0, 0.0, 0.0, 0.0], outcomes)
    }
}

impl Evaluation {
    /// The outcome whose change gains the most equity in this game, and its chance after each play.
    pub(crate) fn deciding(&self, [best, other]: [&RankedPlay; 2]) -> (Deciding, [f64; 2]) {
        let Some(gain) = best.value.zip(other.value).map(|(ours, theirs)| ours - theirs) else {
            let rolls = [best, other].map(|play| play.after.pipples / 100.0);
            let is_tie = (rolls[0] - rolls[1]).abs() < 1e-14;
            return (if is_tie { Deciding::Nothing } else { Deciding::Rolls }, rolls);
        };
        let chances = [best, other].map(RankedPlay::outcomes);
        let gain_by = |at: usize| self.outcome_worths[at] * (chances[0][at] - chances[1][at]);
        let most = (0..5).rev().max_by(|&a, &b| gain_by(a).total_cmp(&gain_by(b))).unwrap_or(0);
        let of = |at: usize| chances.map(|chances| chances[at]);
        match () {
            () if gain < 1e-12 => (Deciding::Nothing, of(0)),
            () if gain_by(most) < LEAST_SHARE * gain => (Deciding::Cube, of(0)),
            () => (Deciding::OUTCOMES[most], of(most)),
        }
    }
}
