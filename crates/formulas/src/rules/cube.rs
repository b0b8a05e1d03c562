//! Money cube decisions.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::Serialize;

use pipple_engine::solve::Equities;

/// Equities closer than this differ only by floating-point rounding.
pub const SAME_EQUITY: f64 = 1e-13;

/// One of the three decisions that a cube rule makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Double,
    Redouble,
    Take,
}

impl Call {
    pub const ALL: [Self; 3] = [Self::Double, Self::Redouble, Self::Take];

    pub fn title(self) -> &'static str {
        ["Double", "Redouble", "Take"][self]
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title().to_lowercase())
    }
}

impl<T> Index<Call> for [T; 3] {
    type Output = T;

    fn index(&self, call: Call) -> &T {
        &self[call as usize]
    }
}

impl<T> IndexMut<Call> for [T; 3] {
    fn index_mut(&mut self, call: Call) -> &mut T {
        &mut self[call as usize]
    }
}

/// What to do with the cube. It displays as a verdict, such as "Double, take".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CubeAction {
    /// Whether the roller doubles a centred cube.
    pub double: bool,
    /// Whether he doubles a cube that he owns.
    pub redouble: bool,
    /// Whether his opponent takes.
    pub take: bool,
}

impl CubeAction {
    #[doc(hidden)]
    pub fn says(self, call: Call) -> bool {
        [self.double, self.redouble, self.take][call]
    }
}

impl fmt::Display for CubeAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offer = match (self.double, self.redouble) {
            (true, true) => "Double, redouble",
            (true, false) => "Double, no redouble",
            (false, true) => "No double, redouble",
            (false, false) => "No double",
        };
        write!(f, "{offer}, {}", if self.take { "take" } else { "pass" })
    }
}

/// The right cube action for money, and what each mistake costs, per unit of the cube.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CubeDecision {
    /// The right action. Where it makes no difference, the roller doubles only if that ends the
    /// game, and his opponent takes.
    #[serde(flatten)]
    pub action: CubeAction,
    /// What the wrong decision on doubling a centred cube costs.
    pub double_cost: f64,
    /// What the wrong decision on redoubling costs.
    pub redouble_cost: f64,
    /// What the wrong answer to a double costs.
    pub take_cost: f64,
}

impl From<Equities> for CubeDecision {
    fn from(equities: Equities) -> Self {
        let beyond_rounding = |gain: f64| if gain.abs() < SAME_EQUITY { 0.0 } else { gain };
        let [double, redouble, take] = [
            equities.doubled() - equities.centred,
            equities.doubled() - equities.owned,
            1.0 - equities.double_take(),
        ]
        .map(beyond_rounding);
        let offers = |gain: f64| gain > 0.0 || take < 0.0;
        Self {
            action: CubeAction {
                double: offers(double),
                redouble: offers(redouble),
                take: take >= 0.0,
            },
            double_cost: double.abs(),
            redouble_cost: redouble.abs(),
            take_cost: take.abs(),
        }
    }
}

impl CubeDecision {
    /// Whether doubling gains anything, so that the opponent has a decision to make.
    #[doc(hidden)]
    pub fn tests_the_take(&self) -> bool {
        self.action.double && self.double_cost > 0.0
    }

    /// What a wrong double, a wrong redouble and, where doubling is right, a wrong take lose.
    #[doc(hidden)]
    pub fn stakes(&self) -> [f64; 3] {
        let take = if self.tests_the_take() { self.take_cost } else { 0.0 };
        [self.double_cost, self.redouble_cost, take]
    }

    /// The equity that another action gives up in all.
    #[doc(hidden)]
    pub fn loss(&self, chosen: CubeAction) -> f64 {
        self.losses(chosen).iter().sum()
    }

    /// The equity that each part of another action gives up.
    #[doc(hidden)]
    pub fn losses(&self, chosen: CubeAction) -> [f64; 3] {
        let (right, stakes) = (self.action, self.stakes());
        Call::ALL.map(|call| if right.says(call) == chosen.says(call) { 0.0 } else { stakes[call] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_that_is_no_redouble() {
        let equities = Equities { cubeless: 0.33, owned: 0.56, centred: 0.5, unavailable: 0.26 };
        let decision = CubeDecision::from(equities);
        assert_eq!(decision.action.to_string(), "Double, no redouble, take");
        let losses = decision.losses(CubeAction { double: false, redouble: true, take: false });
        for (loss, expected) in losses.into_iter().zip([0.02, 0.04, 0.48]) {
            assert!((loss - expected).abs() < 1e-12);
        }
    }

    #[test]
    fn a_take_is_not_judged_where_nobody_gains_by_doubling() {
        let wrong = CubeAction { double: false, redouble: false, take: false };
        assert_eq!(CubeDecision::from(Equities::LOST).losses(wrong), [0.0; 3]);
        let certain = CubeDecision::from(Equities::WON);
        assert_eq!(certain.action.to_string(), "Double, redouble, pass");
        assert_eq!(certain.losses(CubeAction { take: true, ..wrong }), [0.0; 3]);
    }
}
