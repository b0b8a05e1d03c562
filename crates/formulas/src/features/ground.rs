//! The races that each published rule for two sides was made for.

use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_engine::board::Position;
use serde::Deserialize;

use super::Expression;
use super::shipped::parsed;

/// One entry of `data/grounds.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub name: String,
    /// To follow "where".
    pub words: String,
    /// The names of the rules that were made for it.
    pub rules: Vec<String>,
    tests: Vec<Test>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    #[serde(deserialize_with = "parsed")]
    side: Expression,
    /// How many of the two sides may pass.
    sides: Vec<u8>,
}

/// The tests that one side passes, as a bit for each test of each ground. A league of all pairs has
/// far fewer sides than races.
pub type Passed = [u8; Ground::COUNT];

static GROUNDS: LazyLock<[Ground; Ground::COUNT]> = LazyLock::new(|| {
    let file = toml::from_str::<IndexMap<String, _>>(pipple_data::GROUNDS);
    file.expect("the grounds are valid").swap_remove("ground").expect("there are grounds")
});

impl Ground {
    pub const COUNT: usize = 4;
    /// The places of two of them: long races with little wastage, and up to three men a side.
    pub const SMOOTH: usize = 0;
    pub const FEW_MEN: usize = 1;

    pub fn all() -> &'static [Self; Self::COUNT] {
        &GROUNDS
    }

    /// The place of a rule's ground, unless it is for every race.
    pub fn of_rule(name: &str) -> Option<usize> {
        GROUNDS.iter().position(|ground| ground.rules.iter().any(|rule| rule == name))
    }

    pub fn passed_by(side: &Position) -> Passed {
        let bit = |bits: u8, test: &Test| 2 * bits + u8::from(test.side.in_race(side) == Some(1.0));
        GROUNDS.each_ref().map(|ground| ground.tests.iter().rev().fold(0, bit))
    }

    /// Whether a race is on each ground.
    pub fn holding([ours, theirs]: [Passed; 2]) -> [bool; Self::COUNT] {
        std::array::from_fn(|at| {
            let count = |test: usize| (ours[at] >> test & 1) + (theirs[at] >> test & 1);
            GROUNDS[at].tests.iter().enumerate().all(|(test, it)| it.sides.contains(&count(test)))
        })
    }

    /// The same as a study's filter.
    pub(super) fn expression(&self) -> Expression {
        let test = |Test { side, sides }: &Test| {
            sides.iter().map(|count| format!("({side}) + opponent({side}) == {count}")).join(" or ")
        };
        format!("({})", self.tests.iter().map(test).join(") and (")).parse().expect("it is valid")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn races_worked_by_hand_are_on_the_same_grounds_in_both_forms() {
        let (long, crushed) = ("8:2 6:5 5:4 4:2 2:2", "20:2 3:3 2:5 1:5");
        for (roller, opponent, expected) in [
            (long, long, vec!["smooth", "unlike"]),
            (long, crushed, vec!["unlike", "pips_against_rolls"]),
            (crushed, "2:1 1:1", vec![]),
            ("6:3", "5:2 1:1", vec!["few_men"]),
        ] {
            let [ours, theirs] = [roller, opponent].map(|side| side.parse().unwrap());
            let holding = Ground::holding([&ours, &theirs].map(Ground::passed_by));
            for (ground, holds) in Ground::all().iter().zip(holding) {
                assert_eq!(holds, expected.contains(&&*ground.name), "{roller} {}", ground.name);
                assert_eq!(ground.expression().between(&ours, &theirs), Some(f64::from(holds)));
            }
        }
        let named = [Ground::SMOOTH, Ground::FEW_MEN].map(|at| &*Ground::all()[at].name);
        assert_eq!(named, ["smooth", "few_men"]);
    }
}
