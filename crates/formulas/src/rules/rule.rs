//! A cube rule as data: what to count, what to work out from the counts, and three tests.

use std::path::Path;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::features::{Arithmetic, Expression, efforts, same_name};
use pipple_engine::board::Position;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::{excerpt, read_file, suggest};

const LARGEST_MEGABYTES: u64 = 1;

/// How [`CubeRule::effort`] adds to the convention for formulas.
pub const RULE_EFFORT: &str = "A rule's effort is that of both sides' counts, of the arithmetic \
    on them, and of the hardest of its three tests. An amount that is compared between the sides \
    is read twice and worked once.";

/// A rule for the cube that a player can work at the board, for money and without gammons.
///
/// It parses from the TOML of a rule file, and displays as the same.
///
/// ```
/// # mod pipple { pub use pipple_formulas::rules::CubeRule; pub use pipple_engine::error::Error; }
/// let keith = pipple::CubeRule::named("keith")?;
/// let worked = keith.work(&"1 0 5 0 0 1".parse()?, &"2 1 2 1 1 0".parse()?)?;
/// assert_eq!(worked.counts, [32.0, 30.0]);
/// assert_eq!(worked.action.to_string(), "Double, redouble, take");
/// # Ok::<(), pipple::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CubeRule {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub title: String,
    #[doc(hidden)]
    pub about: String,
    /// Set if it is only for bearoffs, to the most men a side that it was made for.
    #[doc(hidden)]
    pub bearoff_men: Option<u8>,
    #[doc(hidden)]
    pub count: Vec<Adjustment>,
    #[doc(hidden)]
    pub method: Reckoning,
}

/// One line of each side's count.
#[derive(Clone, Debug)]
pub struct Adjustment {
    pub add: Expression,
    pub times: f64,
    /// Whether a side counts only what it has more of than the other.
    pub extra: bool,
    pub words: String,
}

/// What a rule does with L, the roller's count, and T, his opponent's.
#[derive(Clone, Debug)]
pub struct Reckoning {
    pub steps: Vec<Step>,
    /// By [`Call`](super::Call).
    pub tests: [Arithmetic; 3],
    /// The roller's winning chance in percent.
    pub chance: Option<Step>,
}

/// A number worked out from L, T and the steps before it.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    /// Its name's place among all the names. A step called L or T replaces that count.
    pub slot: usize,
    pub value: Arithmetic,
    pub words: String,
}

static SHIPPED: LazyLock<Vec<CubeRule>> = LazyLock::new(|| {
    let read = |text: &str| text.parse::<CubeRule>().expect("a shipped rule is valid");
    pipple_data::RULES.iter().copied().map(read).collect()
});

/// Refuses two rules of one name, since results are listed by name.
pub fn check_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<()> {
    match names.into_iter().duplicates_by(|name| name.to_lowercase()).next() {
        Some(name) => Err(Error::Invalid(format!(
            "there is already a rule called `{name}`: give yours another name"
        ))),
        None => Ok(()),
    }
}

impl CubeRule {
    /// The published rules and ours.
    pub fn shipped() -> &'static [Self] {
        &SHIPPED
    }

    /// The shipped rule with this name, such as `pocket` or `keith`.
    pub fn named(name: &str) -> Result<&'static Self> {
        SHIPPED.iter().find(|rule| same_name(&rule.name, name)).ok_or_else(|| {
            let hint = suggest(name, SHIPPED.iter().map(Self::name));
            Error::Invalid(format!("there is no cube rule called `{}`; {hint}", excerpt(name)))
        })
    }

    /// The rule that we recommend at the board.
    pub fn pocket() -> &'static Self {
        Self::named("pocket").expect("pocket ships")
    }

    /// Reads a rule file. An edited copy of a shipped rule gets `my_` before its name.
    ///
    /// # Errors
    /// It cannot be read, is malformed, or is of a later version.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let rule = read_file(path, LARGEST_MEGABYTES)?.parse();
        let rule: Self = rule.map_err(|error: Error| error.at(path.display()))?;
        if Self::named(&rule.name).is_err() {
            return Ok(rule);
        }
        Ok(Self { name: format!("my_{}", rule.name), title: format!("My {}", rule.title), ..rule })
    }

    /// Its key in JSON and CSV.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people call it.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whose it is, and how it is read.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// False for a rule of bearoffs while a man is outside home.
    pub fn applies_to(&self, roller: &Position, opponent: &Position) -> bool {
        self.bearoff_men.is_none() || (roller.is_home() && opponent.is_home())
    }

    /// False also for a rule of bearoffs on more men than it was fitted to.
    pub fn is_made_for(&self, roller: &Position, opponent: &Position) -> bool {
        self.applies_to(roller, opponent)
            && self.bearoff_men.is_none_or(|men| roller.men().max(opponent.men()) <= men)
    }

    /// Whether the two differ only in their names and words.
    #[doc(hidden)]
    pub fn works_as(&self, other: &Self) -> bool {
        let working = |rule: &Self| {
            let Reckoning { steps, tests, chance } = &rule.method;
            let count =
                rule.count.iter().map(|line| (line.add.to_string(), line.times, line.extra));
            let mut arithmetic = steps.iter().chain(chance).map(|step| &step.value).chain(tests);
            (count.collect_vec(), arithmetic.join(";"), rule.bearoff_men)
        };
        working(self) == working(other)
    }

    /// The small mental steps in one cube decision, both counts included.
    pub fn effort(&self) -> u32 {
        count_effort(&self.count) + self.method.effort()
    }
}

/// The effort of both sides' counts.
pub fn count_effort<'a>(lines: impl IntoIterator<Item = &'a Adjustment> + Clone) -> u32 {
    let readings = efforts(lines.clone().into_iter().map(|line| &line.add));
    let of_line = |(index, (line, reading)): (usize, (&Adjustment, u32))| {
        let scaling = match line.times.abs() {
            1.0 => 0,
            size => u32::from(!line.add.is_one()) + u32::from(size.fract() != 0.0),
        };
        let working = scaling + u32::from(index > 0);
        2 * reading + if line.extra { 1 + working } else { 2 * working }
    };
    lines.into_iter().zip(readings).enumerate().map(of_line).sum()
}

impl Reckoning {
    pub fn effort(&self) -> u32 {
        let steps: u32 = self.steps.iter().map(|step| step.value.effort()).sum();
        steps + self.tests.iter().map(Arithmetic::effort).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn efforts_worked_by_hand() {
        let effort = |name| CubeRule::named(name).unwrap().effort();
        // Pips, three stacks and the gaps; a seventh, rounded and added; a difference and a test.
        assert_eq!(effort("keith"), 2 * (12 + 3 + 2 + 2 + 4) + 3 + 2);
        // Three gaps, the men and the crossovers are each read twice, compared and added.
        let compared = 3 * (2 + 2) + (12 + 2) + (6 + 2);
        assert_eq!(effort("isight"), 2 * (12 + 3 + 2 + 2) + compared + 5 + 1);
    }

    #[test]
    fn a_mistyped_name_gets_a_suggestion() {
        assert!(CubeRule::named("kieth").unwrap_err().to_string().contains("`keith`"));
    }
}
