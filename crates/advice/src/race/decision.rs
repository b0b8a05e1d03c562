//! The cube decision of a race, at its score and with gammons.

use std::fmt;

use pipple_engine::game::Player;
use serde::{Deserialize, Serialize};

/// Whether a figure is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Method {
    /// Every position that can arise was solved.
    Exact,
    /// The quick method's estimate.
    Estimated,
    /// GNU Backgammon's estimate, for a position with contact.
    Gnubg,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["exact", "estimated", "GNU Backgammon's"][*self as usize])
    }
}

impl Method {
    pub(super) fn exact_if(is_exact: bool) -> Self {
        if is_exact { Self::Exact } else { Self::Estimated }
    }

    /// What a sentence puts before a figure that was found in this way.
    #[doc(hidden)]
    pub fn about(self) -> &'static str {
        if self == Self::Exact { "" } else { "about " }
    }

    /// Equities closer than this are equal: they differ by rounding, or by less than an estimate
    /// can tell.
    pub(super) fn same_equity(self) -> f64 {
        match self {
            Self::Exact => 1e-12,
            Self::Estimated | Self::Gnubg => 1e-5,
        }
    }

    /// How far a normalised equity may be off in a close race for money, or 0 if it is exact. Each
    /// answer has [its own margin](super::Evaluation::margin). GNU Backgammon's is not known, and is NaN.
    pub fn margin(self) -> f64 {
        match self {
            Self::Exact => 0.0,
            Self::Estimated => 0.005,
            Self::Gnubg => f64::NAN,
        }
    }
}

/// What the roller should do with the cube, and how his opponent should answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Action {
    /// He is not good enough to double.
    NoDouble,
    /// Nor would his opponent merely take: beavers are allowed, and one would be right.
    NoDoubleBeaver,
    /// He doubles, and his opponent plays on.
    DoubleTake,
    /// He doubles, and his opponent gives up.
    DoublePass,
    /// His opponent would pass, and playing on for a gammon is worth more.
    TooGood,
    /// His opponent owns the cube, it is the Crawford game, or the cube is dead or at its limit.
    CannotDouble,
}

/// The roller's cube decision. Equities are normalised: a single win at the present cube is 1,
/// and a single loss is -1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Decision {
    /// If he rolls without doubling.
    pub no_double: f64,
    /// If he doubles and his opponent takes. `None` if he cannot double.
    pub double_take: Option<f64>,
    /// If he doubles and his opponent passes. `None` if he cannot double.
    pub double_pass: Option<f64>,
    /// If he doubles and is beavered, where that is allowed.
    pub double_beaver: Option<f64>,
    /// The right action. Where it makes no difference, he doubles only if that ends the game, and
    /// his opponent takes.
    pub action: Action,
    /// Whether the equities are exact.
    pub method: Method,
    /// How far they may be off: 95 in 100 estimates like this one are nearer. It is 0 if they are exact.
    pub margin: f64,
}

/// A wrong cube decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Who would make it.
    pub player: Player,
    /// What he would do, such as `Not doubling`.
    pub choice: &'static str,
    /// The normalised equity that he would give up.
    pub cost: f64,
    /// The same in match winning chances, at a score.
    pub match_cost: Option<f64>,
}

impl Decision {
    /// The decision between rolling and a double that may be taken or passed.
    pub fn new(no_double: f64, double_take: f64, method: Method) -> Self {
        Self::of(no_double, Some((double_take, None)), method)
    }

    /// `doubled` has the equities after a take and after a beaver.
    pub(super) fn of(no_double: f64, doubled: Option<(f64, Option<f64>)>, method: Method) -> Self {
        let decision = Self {
            no_double,
            double_take: doubled.map(|(take, _)| take),
            double_pass: doubled.map(|_| 1.0),
            double_beaver: doubled.and_then(|(_, beaver)| beaver),
            action: Action::CannotDouble,
            method,
            margin: method.margin(),
        };
        let action = match (decision.take_loss(true) > 0.0, decision.double_loss(true) > 0.0) {
            _ if doubled.is_none() => Action::CannotDouble,
            (true, true) => Action::TooGood,
            (true, false) => Action::DoublePass,
            _ if decision.double_loss(false) > 0.0 => Action::DoubleTake,
            _ if decision.is_beaver() => Action::NoDoubleBeaver,
            _ => Action::NoDouble,
        };
        Self { action, ..decision }
    }

    fn beyond_rounding(&self, loss: f64) -> f64 {
        if loss < self.method.same_equity() { 0.0 } else { loss }
    }

    /// If he doubles, and his opponent plays on in the better way.
    fn accepted(&self) -> Option<f64> {
        self.double_take.map(|take| take.min(self.double_beaver.unwrap_or(take)))
    }

    /// Whether a double should be beavered.
    pub fn is_beaver(&self) -> bool {
        let gain = self.double_take.zip(self.accepted()).map(|(take, best)| take - best);
        gain.is_some_and(|gain| self.beyond_rounding(gain) > 0.0)
    }

    /// The roller's equity when both players decide well.
    pub fn equity(&self) -> f64 {
        self.accepted().map_or(self.no_double, |accepted| accepted.min(1.0).max(self.no_double))
    }

    /// What the roller gives up by doubling, or by not doubling. It is 0 if he cannot double.
    pub fn double_loss(&self, doubled: bool) -> f64 {
        let chosen = self.accepted().filter(|_| doubled).map_or(self.no_double, |a| a.min(1.0));
        self.beyond_rounding(self.equity() - chosen)
    }

    /// What his opponent gives up by playing on after a double, or by passing.
    pub fn take_loss(&self, taken: bool) -> f64 {
        let excess = self.accepted().map_or(0.0, |accepted| accepted - 1.0);
        self.beyond_rounding(if taken { excess } else { -excess })
    }

    /// How far the nearest other action is: the least that a wrong double or a wrong answer costs.
    /// Without gammons, waiting with a pass in hand is no other action, however little it costs.
    pub(super) fn gap(&self, has_gammons: bool) -> Option<f64> {
        let accepted = self.accepted()?;
        let answer = (accepted - 1.0).abs();
        let offer = (accepted.min(1.0) - self.no_double).abs();
        let has_offer = accepted <= 1.0 || has_gammons || self.action == Action::TooGood;
        Some(if has_offer { answer.min(offer) } else { answer })
    }

    /// Whether the true action may be another, for all that an estimate can tell.
    pub(super) fn is_too_close(&self, has_gammons: bool) -> bool {
        self.gap(has_gammons).is_some_and(|gap| gap < self.margin)
    }

    /// What a piece of advice gives up by its double, and by its take. The take counts only where
    /// doubling gains, since otherwise the opponent is never asked.
    pub fn losses(&self, doubles: bool, takes: bool) -> [f64; 2] {
        let is_asked = self.double_loss(false) > 0.0;
        [self.double_loss(doubles), if is_asked { self.take_loss(takes) } else { 0.0 }]
    }

    /// Each wrong decision that is allowed. `swing` is the match winning chance in a unit of equity.
    pub(super) fn mistakes(&self, is_redouble: bool, swing: Option<f64>) -> Vec<Mistake> {
        let Some(take) = self.double_take else { return Vec::new() };
        let doubles = matches!(self.action, Action::DoubleTake | Action::DoublePass);
        let takes = self.take_loss(true) == 0.0;
        let offer = match (doubles, is_redouble) {
            (true, false) => "Not doubling",
            (true, true) => "Not redoubling",
            (false, false) => "Doubling",
            (false, true) => "Redoubling",
        };
        let beaver = self.double_beaver.filter(|_| takes).map(|beaver| {
            let choice = if self.is_beaver() { "Taking without a beaver" } else { "Beavering" };
            (Player::Opponent, choice, self.beyond_rounding((beaver - take).abs()))
        });
        let answer = if takes { "Passing" } else { "Taking" };
        let mistakes = [
            (Player::Roller, offer, self.double_loss(!doubles)),
            (Player::Opponent, answer, self.take_loss(!takes)),
        ];
        let mistake = |(player, choice, cost): (Player, &'static str, f64)| Mistake {
            player,
            choice,
            cost,
            match_cost: swing.map(|swing| swing * cost),
        };
        mistakes.into_iter().chain(beaver).map(mistake).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_action_with_its_costs_worked_by_hand() {
        for (no_double, take, beaver, action, costs) in [
            (0.5, 0.25, None, Action::NoDouble, vec![0.25, 0.75]),
            (0.5, 0.75, Some(1.5), Action::DoubleTake, vec![0.25, 0.25, 0.75]),
            (0.75, 1.5, None, Action::DoublePass, vec![0.25, 0.5]),
            (1.0, 2.0, None, Action::DoublePass, vec![0.0, 1.0]),
            (1.25, 2.5, None, Action::TooGood, vec![0.25, 1.5]),
            (0.0, -0.25, Some(-0.5), Action::NoDoubleBeaver, vec![0.5, 1.5, 0.25]),
        ] {
            let decision = Decision::of(no_double, Some((take, beaver)), Method::Exact);
            let found: Vec<f64> = decision.mistakes(false, None).iter().map(|m| m.cost).collect();
            assert_eq!((decision.action, found), (action, costs));
        }
    }
}
