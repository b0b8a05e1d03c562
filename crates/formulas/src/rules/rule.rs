//! A cube rule as data: its cases, and the rules that ship.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use itertools::Itertools;
use pipple_engine::board::Position;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::{Expected, excerpt, read_file, suggest};

use super::{Case, Look, Verdict};
use crate::features::same_name;

const LARGEST_MEGABYTES: u64 = 1;

/// How [`CubeRule::effort`] adds to the convention for formulas.
pub const RULE_EFFORT: &str = "A rule's effort is that of both sides' counts, of the arithmetic \
    on them, and of the hardest of its three tests. An amount that is compared between the sides \
    is read twice and worked once. A rule with cases has the effort of its hardest; seeing which \
    case applies is not counted.";

/// A rule for the cube that a player can work at the board, for money and without gammons.
///
/// It parses from the TOML of a rule file, and displays as the same.
#[derive(Clone, Debug)]
pub struct CubeRule {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) about: String,
    /// Set if it is only for bearoffs, to the most men a side that it was made for.
    pub bearoff_men: Option<u8>,
    /// The first that applies decides.
    #[doc(hidden)]
    pub cases: Vec<Case>,
    /// The test for playing on for a gammon.
    #[doc(hidden)]
    pub too_good: Option<Look>,
    /// The file that it was read from, which no report may replace.
    pub file: Option<PathBuf>,
}

static SHIPPED: LazyLock<Vec<CubeRule>> = LazyLock::new(|| {
    let read = |text: &str| text.parse::<CubeRule>().expect("a shipped rule is valid");
    pipple_data::RULES.iter().copied().map(read).collect()
});

/// Refuses two rules of one name, since results are listed by name.
pub fn check_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<()> {
    match names.into_iter().duplicates_by(|name| name.to_lowercase()).next() {
        Some(name) => {
            Err(invalid!("there is already a rule called `{name}`: give yours another name"))
        }
        None => Ok(()),
    }
}

impl CubeRule {
    #[doc(hidden)]
    pub fn of_one_case(name: &str, title: &str, about: &str, case: Case) -> Self {
        let [name, title, about] = [name, title, about].map(String::from);
        Self {
            name,
            title,
            about,
            bearoff_men: None,
            cases: vec![case],
            too_good: None,
            file: None,
        }
    }

    /// The published rules and ours.
    pub fn shipped() -> &'static [Self] {
        &SHIPPED
    }

    /// The shipped rule with this name, such as `pocket` or `keith`.
    pub fn named(name: &str) -> Result<&'static Self> {
        SHIPPED.iter().find(|rule| same_name(&rule.name, name)).ok_or_else(|| {
            let hint = suggest(name, SHIPPED.iter().map(Self::name));
            invalid!("there is no cube rule called `{}`; {hint}", excerpt(name))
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
        let rule = read_file(path, LARGEST_MEGABYTES, Expected::Settings)?.parse();
        let rule: Self = rule.map_err(|error: Error| error.at(path.display()))?;
        Ok(Self { file: Some(path.into()), ..rule }.unlike_the_shipped())
    }

    pub(super) fn unlike_the_shipped(self) -> Self {
        if Self::named(&self.name).is_err() {
            return self;
        }
        Self { name: format!("my_{}", self.name), title: format!("My {}", self.title), ..self }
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
    pub fn works_as(&self, other: &Self) -> bool {
        let of_case = |Case { when, count, looks, method }: &Case| {
            let count = count.iter().map(|line| (line.add.to_string(), line.times, line.extra));
            let steps = method.steps.iter().chain(&method.chance).map(|step| &step.value);
            let looks = when.iter().chain(looks).map(|look| &look.at).join(";");
            (count.collect_vec(), looks, steps.chain(&method.tests).join(";"))
        };
        self.bearoff_men == other.bearoff_men
            && self.cases.iter().map(of_case).eq(other.cases.iter().map(of_case))
    }

    /// The small mental steps in one cube decision, both counts included, in its hardest case.
    pub fn effort(&self) -> u32 {
        self.cases.iter().map(Case::effort).max().unwrap_or(0)
    }

    /// What a player must remember for money: each test, line of a count, look and step. A table
    /// is written as cases, so each of its cells counts. Cases that share a count, a step or all
    /// three tests have them once.
    pub fn lines_to_remember(&self) -> usize {
        let line =
            |line: &super::Adjustment| (line.add.to_string(), line.times.to_bits(), line.extra);
        let cases = || self.cases.iter();
        let counts = cases().map(|case| case.count.iter().map(line).collect_vec());
        let tests = cases().map(|case| case.method.tests.each_ref().map(ToString::to_string));
        let steps = cases().flat_map(|case| &case.method.steps).map(|step| step.value.to_string());
        counts.unique().map(|count| count.len()).sum::<usize>()
            + tests.unique().map(|tests| tests.iter().unique().count()).sum::<usize>()
            + steps.unique().count()
            + cases().flat_map(|case| case.when.iter().chain(case.looks_for_money())).count()
            + self.too_good.iter().count()
    }

    #[doc(hidden)]
    pub fn undefined(&self, [roller, opponent]: &[Position; 2]) -> Error {
        invalid!(
            "the rule `{}` has no value for `{roller}` against `{opponent}`: it may divide by \
             zero there, or take the root of a negative number",
            self.name
        )
    }

    /// The place of the case that decides a race.
    #[doc(hidden)]
    pub fn choose(&self, sides: &[Position; 2]) -> Result<usize> {
        for (place, when) in self.cases.iter().map_while(|case| case.when.as_ref()).enumerate() {
            if when.holds(&sides[0], &sides[1]).ok_or_else(|| self.undefined(sides))? {
                return Ok(place);
            }
        }
        Ok(self.cases.len() - 1)
    }

    #[doc(hidden)]
    pub fn verdict(&self, sides: &[Position; 2]) -> Result<Verdict> {
        let case = &self.cases[self.choose(sides)?];
        case.judge(case.sums(sides), sides).ok_or_else(|| self.undefined(sides))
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
    fn pocket_is_no_harder_than_isight_and_fits_in_thirty_lines() {
        let (pocket, isight) = (CubeRule::pocket(), CubeRule::named("isight").unwrap());
        assert!(pocket.cases.iter().all(|case| case.effort() <= isight.effort()));
        assert_eq!(isight.lines_to_remember(), 9 + 1 + 3);
        assert!(pocket.lines_to_remember() <= 30);
    }

    #[test]
    fn a_mistyped_name_gets_a_suggestion() {
        assert!(CubeRule::named("kieth").unwrap_err().to_string().contains("`keith`"));
    }
}
