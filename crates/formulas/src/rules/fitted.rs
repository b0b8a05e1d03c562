//! The form of our rule for bearoffs, and the one that ships as `pipple`.

use std::fmt;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Adjustment, Call, CubeRule, Reckoning};
use crate::features::Formula;

/// A lead in pipples that depends on the roller's count L: `percent` of L, plus `plus`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Threshold {
    pub percent: f64,
    pub plus: f64,
}

impl Threshold {
    pub fn at(self, roller: f64) -> f64 {
        (self.percent * roller + 100.0 * self.plus) / 100.0
    }
}

fn signed(number: f64) -> String {
    match number {
        0.0 => String::new(),
        ..0.0 => format!(" - {}", -number),
        _ => format!(" + {number}"),
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.percent {
            0.0 => write!(f, "{}", self.plus),
            percent => write!(f, "{} × L{}", percent / 100.0, signed(self.plus)),
        }
    }
}

/// The winning chance in percent: `50 + scale × (T − L + roll) / (L + base)`, from 0 to 100.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Chance {
    pub scale: f64,
    /// What being on roll is worth.
    pub roll: f64,
    pub base: f64,
}

impl Chance {
    pub fn at(self, [l, t]: [f64; 2]) -> f64 {
        ((50.0 + self.scale * (t - l + self.roll) / (l + self.base).max(1.0)) / 100.0)
            .clamp(0.0, 1.0)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length =
            if self.base == 0.0 { "L".into() } else { format!("(L{})", signed(self.base)) };
        write!(f, "50 + {} × (T - L{}) / {length}", self.scale, signed(self.roll))
    }
}

/// A count in pipples for each side, and what to do with the opponent's count minus the roller's.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CountRule {
    /// It was fitted on bearoffs with at most this many men a side.
    pub men: u8,
    pub double: Threshold,
    pub redouble: Threshold,
    pub take: Threshold,
    pub chance: Chance,
    #[serde(serialize_with = "write_terms", deserialize_with = "read_terms")]
    pub count: Formula,
}

fn write_terms<S: serde::Serializer>(count: &Formula, out: S) -> Result<S::Ok, S::Error> {
    count.coefficients().serialize(out)
}

fn read_terms<'a, D: serde::Deserializer<'a>>(input: D) -> Result<Formula, D::Error> {
    Formula::from_map(&IndexMap::deserialize(input)?).map_err(serde::de::Error::custom)
}

impl CountRule {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<CountRule> = LazyLock::new(|| {
            toml::from_str(pipple_data::CUBE_RULE).expect("the shipped rule is valid")
        });
        &SHIPPED
    }

    pub fn thresholds(&self) -> [Threshold; 3] {
        [self.double, self.redouble, self.take]
    }

    /// The same rule in the form that all rules have.
    pub fn as_rule(&self, name: &str, title: &str) -> CubeRule {
        let tests = Call::ALL.map(|call| {
            let Threshold { percent, plus } = self.thresholds()[call];
            let sign = if call == Call::Take { "<=" } else { ">=" };
            format!("T - L {sign} ({percent} * L{}) / 100", signed(100.0 * plus))
        });
        let Chance { scale, roll, base } = self.chance;
        let chance = format!("50 + {scale} * (T - L{}) / max(L{}, 1)", signed(roll), signed(base));
        let words = self.chance.to_string();
        CubeRule {
            name: name.into(),
            title: title.into(),
            about: "Ours for bearoffs, with counts in pipples.".into(),
            bearoff_men: Some(self.men),
            count: Adjustment::all_of(&self.count),
            method: Reckoning::new(
                &[],
                tests.each_ref().map(String::as_str),
                Some([&chance, &words]),
            )
            .expect("the tests are well formed"),
        }
    }
}
