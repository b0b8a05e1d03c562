//! Working a rule on one race.

use serde::Serialize;

use super::file::MOST_NAMES;
use super::rule::Reckoning;
use super::{Call, CubeAction, CubeRule};
use crate::features::variables;
use pipple_engine::board::{Position, Setup};
use pipple_engine::error::{Error, Result};

/// A rule worked on one race, as a player would do it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorkedRule {
    /// The rule's name.
    pub name: String,
    /// The rule's title.
    pub title: String,
    /// What each line of the count adds.
    pub lines: Vec<CountLine>,
    /// The sums of the lines: L for the roller, and T for his opponent.
    pub sums: [f64; 2],
    /// What is worked out from the two sums.
    pub steps: Vec<WorkedStep>,
    /// The tests for the double, the redouble and the take, in words.
    pub tests: [String; 3],
    /// The two counts, after any step that changes one.
    pub counts: [f64; 2],
    /// The verdict for money.
    pub action: CubeAction,
    /// The roller's winning chance from 0 to 1, if the rule gives one.
    pub win: Option<f64>,
    /// How that is found, in percent.
    pub win_words: Option<String>,
    /// False if the rule was fitted on other races than this kind.
    pub is_made_for: bool,
}

/// One line of a count.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CountLine {
    /// What to count.
    pub words: String,
    /// What it adds for the roller, and for his opponent.
    pub adds: [f64; 2],
}

/// One number worked out from the counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorkedStep {
    /// What later steps and the tests call it.
    pub name: String,
    /// How to find it.
    pub words: String,
    /// What it comes to.
    pub value: f64,
}

/// What a rule concludes, without the words.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub counts: [f64; 2],
    pub action: CubeAction,
    pub win: Option<f64>,
}

/// A side as one rule sees it, before it looks at the other side.
#[derive(Clone, Debug, PartialEq)]
pub struct Counted {
    own: f64,
    /// The amounts that are compared with the other side's, each with its multiplier.
    compared: Vec<(f64, f64)>,
}

impl Counted {
    pub fn against(&self, other: &Self) -> f64 {
        let pairs = self.compared.iter().zip(&other.compared);
        self.own + pairs.map(|(mine, his)| mine.1 * excess(mine.0, his.0)).sum::<f64>()
    }

    /// Equal for sides that the rule cannot tell apart.
    pub fn key(&self) -> Vec<u64> {
        self.compared.iter().map(|pair| pair.0).chain([self.own]).map(f64::to_bits).collect()
    }
}

/// Keeps an undefined amount undefined.
fn excess(mine: f64, his: f64) -> f64 {
    if mine <= his { 0.0 } else { mine - his }
}

impl Reckoning {
    /// `None` if some number is undefined. `note` hears each step's value.
    fn follow(&self, sums: [f64; 2], mut note: impl FnMut(f64)) -> Option<Verdict> {
        let finite = |value: f64| value.is_finite().then_some(value);
        let mut values = [0.0; MOST_NAMES];
        (values[0], values[1]) = (finite(sums[0])?, finite(sums[1])?);
        for step in &self.steps {
            // So that 1.1 × 50 is 55, as it is for a player.
            values[step.slot] = finite((step.value.at(&values) * 1e9).round() / 1e9)?;
            note(values[step.slot]);
        }
        let [double, redouble, take] =
            Call::ALL.map(|call| finite(self.tests[call].at(&values)).map(|holds| holds != 0.0));
        let win = match &self.chance {
            Some(chance) => Some((finite(chance.value.at(&values))? / 100.0).clamp(0.0, 1.0)),
            None => None,
        };
        let action = CubeAction { double: double?, redouble: redouble?, take: take? };
        Some(Verdict { counts: [values[0], values[1]], action, win })
    }

    pub fn judge(&self, sums: [f64; 2]) -> Option<Verdict> {
        self.follow(sums, |_| {})
    }

    /// The three tests as sentences.
    pub fn sentences(&self) -> [String; 3] {
        Call::ALL.map(|call| format!("{} if {}", call.title(), self.tests[call].pretty()))
    }
}

impl CubeRule {
    #[doc(hidden)]
    pub fn counted(&self, side: &Position) -> Counted {
        let lines = |extra: bool| {
            let chosen = self.count.iter().filter(move |line| line.extra == extra);
            chosen.map(|line| (line.add.value(&variables(side)), line.times))
        };
        let own = lines(false).map(|(amount, times)| times * amount).sum();
        Counted { own, compared: lines(true).collect() }
    }

    /// L and T.
    #[doc(hidden)]
    pub fn sums(&self, roller: &Position, opponent: &Position) -> [f64; 2] {
        let (mine, his) = (self.counted(roller), self.counted(opponent));
        [mine.against(&his), his.against(&mine)]
    }

    #[doc(hidden)]
    pub fn undefined(&self, roller: &Position, opponent: &Position) -> Error {
        Error::Invalid(format!(
            "the rule `{}` has no value for `{roller}` against `{opponent}`: it may divide by \
             zero there, or take the root of a negative number",
            self.name
        ))
    }

    #[doc(hidden)]
    pub fn verdict(&self, roller: &Position, opponent: &Position) -> Result<Verdict> {
        let verdict = self.method.judge(self.sums(roller, opponent));
        verdict.ok_or_else(|| self.undefined(roller, opponent))
    }

    /// Works the rule for the side on roll against his opponent.
    ///
    /// # Errors
    /// Its arithmetic has no value on this race. That never happens to a shipped rule.
    pub fn work(&self, roller: &Position, opponent: &Position) -> Result<WorkedRule> {
        let (sums, mut values) = (self.sums(roller, opponent), Vec::new());
        let verdict = self.method.follow(sums, |value| values.push(value));
        let Verdict { counts, action, win } =
            verdict.ok_or_else(|| self.undefined(roller, opponent))?;
        let lines = self.count.iter().map(|line| {
            let [mine, his] = [roller, opponent].map(|side| line.add.value(&variables(side)));
            let amounts =
                if line.extra { [excess(mine, his), excess(his, mine)] } else { [mine, his] };
            // Adding zero turns -0 into 0.
            CountLine { words: line.words.clone(), adds: amounts.map(|n| line.times * n + 0.0) }
        });
        let steps = self.method.steps.iter().zip(values).map(|(step, value)| WorkedStep {
            name: step.name.clone(),
            words: step.words.clone(),
            value,
        });
        Ok(WorkedRule {
            name: self.name.clone(),
            title: self.title.clone(),
            lines: lines.collect(),
            sums,
            steps: steps.collect(),
            tests: self.method.sentences(),
            counts,
            action,
            win,
            win_words: self.method.chance.as_ref().map(|chance| chance.words.clone()),
            is_made_for: self.is_made_for(roller, opponent),
        })
    }
}

/// Works each rule that applies to a race. There is nothing to work with only one side.
pub fn work_rules(rules: &[CubeRule], setup: &Setup) -> Result<Vec<WorkedRule>> {
    let (roller, Some(opponent)) = (setup.roller(), setup.opponent()) else {
        return Ok(Vec::new());
    };
    let applying = rules.iter().filter(|rule| rule.applies_to(&roller, &opponent));
    applying.map(|rule| rule.work(&roller, &opponent)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The three answers on bare counts, as letters: Double, Redouble, Take.
    fn letters(name: &str, l: u32, t: u32) -> String {
        let action =
            CubeRule::named(name).unwrap().method.judge([l, t].map(f64::from)).unwrap().action;
        let said = Call::ALL.into_iter().filter(|&call| action.says(call));
        said.map(|call| &call.title()[..1]).collect()
    }

    /// Checks both sides of each threshold, given the first count that doubles, the first that
    /// redoubles and the last that takes.
    fn check(rule: &str, l: u32, [double, redouble, take]: [u32; 3]) {
        for (t, letter, expected) in [
            (double - 1, 'D', false),
            (double, 'D', true),
            (redouble - 1, 'R', false),
            (redouble, 'R', true),
            (take, 'T', true),
            (take + 1, 'T', false),
        ] {
            assert_eq!(
                letters(rule, l, t).contains(letter),
                expected,
                "{rule} {letter} at {l}/{t}"
            );
        }
    }

    #[test]
    fn thorp_adds_a_tenth_only_over_30() {
        check("thorp", 30, [28, 29, 32]);
        check("thorp", 31, [33, 34, 36]);
        check("thorp", 50, [53, 54, 57]);
    }

    #[test]
    fn keith_rounds_the_seventh_down() {
        check("keith", 28, [28, 29, 30]);
        check("keith", 34, [34, 35, 36]);
        check("keith", 35, [36, 37, 38]);
    }

    #[test]
    fn isight_doubles_from_68_and_takes_up_to_76() {
        check("isight", 60, [64, 65, 68]);
        check("isight", 28, [27, 28, 30]);
    }

    #[test]
    fn trice_changes_formula_at_62() {
        check("trice", 60, [64, 65, 67]);
        check("trice", 61, [66, 67, 69]);
        check("trice", 62, [67, 68, 70]);
        check("trice", 70, [75, 76, 78]);
        check("trice", 71, [77, 78, 80]);
        assert_eq!([3, 4].map(|t| letters("trice", 4, t)), ["DRT", "DR"]);
    }

    #[test]
    fn eight_nine_twelve_includes_its_limits() {
        check("eight_nine_twelve", 100, [108, 109, 112]);
        check("eight_nine_twelve", 50, [54, 55, 56]);
    }

    #[test]
    fn kleinman_has_thresholds_and_a_value_in_the_shortest_race() {
        // At 100 pips, leads of 6, 7, 8, 11 and 12 give 69.1, 70.7, 72.4, 76.9 and 78.4%.
        check("kleinman", 100, [106, 108, 111]);
        assert_eq!(letters("kleinman", 1, 1), "DR");
    }

    #[test]
    fn ward_takes_two_three_and_four_behind_as_the_race_grows() {
        check("ward", 50, [53, 54, 57]);
        check("ward", 70, [75, 76, 80]);
        check("ward", 100, [108, 109, 114]);
    }

    #[test]
    fn the_counts_of_one_position_worked_by_hand() {
        let found = work_rules(CubeRule::shipped(), &"ag0AAPEJAAAAAA".parse().unwrap()).unwrap();
        let counts: Vec<[f64; 2]> = found.iter().map(|worked| worked.counts).collect();
        assert_eq!(counts[..4], [[42.9, 39.0], [32.0, 30.0], [28.0, 30.0], [27.0, 30.0]]);
        assert!((found[2].win.unwrap() - 0.74667).abs() < 1e-5);
        assert!((found[5].win.unwrap() - 0.7517).abs() < 5e-5);
    }

    #[test]
    fn compared_lines_worked_by_hand() {
        let [roller, opponent] =
            ["8:2 6:3 1:4", "6:2 5:2 4:2 3:1"].map(|text| text.parse().unwrap());
        let adds = |name: &str| {
            let worked = CubeRule::named(name).unwrap().work(&roller, &opponent).unwrap();
            (worked.lines.iter().map(|line| line.adds).collect::<Vec<_>>(), worked.sums)
        };
        let ward = vec![[38.0, 33.0], [4.0, 0.0], [4.0, 0.0], [1.0, 0.0], [0.0, -2.0]];
        assert_eq!(adds("ward"), (ward, [47.0, 31.0]));
        // Two spare aces, two gaps, two more men and two more crossovers.
        assert_eq!(adds("isight").1, [38.0 + 4.0 + 2.0 + 2.0 + 2.0, 33.0]);
    }
}
