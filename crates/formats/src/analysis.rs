//! eXtreme Gammon's own analysis of a cube, as its files store it.

use std::fmt;

use pipple_engine::text::{fixed, percent};
use serde::{Serialize, Serializer};

/// How hard eXtreme Gammon looked, by its own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct XgLevel(pub(crate) i32);

impl fmt::Display for XgLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            level @ 0..7 => write!(f, "{}-ply", level + 1),
            100 => f.write_str("rollout"),
            level @ 1000..=1002 => write!(f, "Roller{}", "+".repeat(level as usize - 1000)),
            _ => f.write_str("unknown level"),
        }
    }
}

impl Serialize for XgLevel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// eXtreme Gammon's estimate of a cube decision. Equities are the roller's, and a pass is 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct XgAnalysis {
    /// Such as `2-ply`, `Roller++` or `rollout`.
    pub level: XgLevel,
    /// The roller's cubeless chance of winning.
    pub win: f32,
    /// If he rolls without doubling.
    pub no_double: f32,
    /// If he doubles and his opponent takes.
    pub double_take: f32,
    /// If he doubles and his opponent passes.
    pub double_pass: f32,
}

/// A sentence to stand under our own equities.
impl fmt::Display for XgAnalysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [no_double, take, pass] =
            [self.no_double, self.double_take, self.double_pass].map(|e| fixed(e.into(), 3));
        write!(
            f,
            "eXtreme Gammon's own analysis ({}) has no double {no_double}, a take {take} and a \
             pass {pass}, with {} wins.",
            self.level,
            percent(self.win.into(), 1)
        )?;
        match self.level.0 {
            0 | 1 => f.write_str(" At that depth it can be off by 0.1."),
            _ => Ok(()),
        }
    }
}
