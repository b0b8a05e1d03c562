//! Working a rule on one race.

use pipple_engine::board::{Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::solve::is_gammon_possible;
use serde::Serialize;

use super::case::excess;
use super::{CubeAction, CubeRule, Verdict};
use crate::features::variables;

/// A rule worked on one race, as a player would do it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorkedRule {
    /// The rule's name.
    pub name: String,
    /// The rule's title.
    pub title: String,
    /// The kind of race that it took this one for, if it has several cases.
    pub case: Option<String>,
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
    /// The verdict for money, without gammons.
    pub action: CubeAction,
    /// The roller's winning chance from 0 to 1, if the rule gives one.
    pub win: Option<f64>,
    /// How that is found, in percent.
    pub win_words: Option<String>,
    /// At a score, the roller doubles with so much less than the card's table asks.
    pub sooner: f64,
    /// And his opponent takes only up to so much less than it allows.
    pub pass_sooner: f64,
    /// Its line for playing on for a gammon, if it has one, and whether that holds here.
    pub too_good: Option<(String, bool)>,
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

impl CubeRule {
    /// Works the rule for the side on roll against his opponent.
    ///
    /// # Errors
    /// Its arithmetic has no value on this race. That never happens to a shipped rule.
    pub fn work(&self, roller: &Position, opponent: &Position) -> Result<WorkedRule> {
        let sides = [*roller, *opponent];
        let case = &self.cases[self.choose(&sides)?];
        let (sums, mut values) = (case.sums(&sides), case.looked(&sides).collect::<Vec<_>>());
        let known = sums.into_iter().chain(values.clone());
        let verdict = case.method.follow(known, |value| values.push(value));
        let Verdict { counts, action, win, sooner: [sooner, pass_sooner] } =
            verdict.ok_or_else(|| self.undefined(&sides))?;
        let is_too_good = match self.too_good.as_ref().filter(|_| is_gammon_possible(&sides)) {
            Some(line) => line.holds(roller, opponent).ok_or_else(|| self.undefined(&sides))?,
            None => false,
        };
        let lines = case.count.iter().map(|line| {
            let [mine, his] = [roller, opponent].map(|side| line.add.value(&variables(side)));
            let amounts =
                if line.extra { [excess(mine, his), excess(his, mine)] } else { [mine, his] };
            // Adding zero turns -0 into 0.
            CountLine { words: line.words.clone(), adds: amounts.map(|n| line.times * n + 0.0) }
        });
        let looks = case.looks.iter().map(|look| (&look.name, &look.words));
        let steps = looks.chain(case.method.steps.iter().map(|step| (&step.name, &step.words)));
        let steps = steps.zip(values).map(|((name, words), value)| WorkedStep {
            name: name.clone(),
            words: words.clone(),
            value,
        });
        Ok(WorkedRule {
            name: self.name.clone(),
            title: self.title.clone(),
            case: self.kind(case),
            lines: lines.collect(),
            sums,
            steps: steps.collect(),
            tests: case.method.sentences(),
            counts,
            action,
            win,
            win_words: case.method.chance.as_ref().map(|chance| chance.words.clone()),
            sooner,
            pass_sooner,
            too_good: self.too_good_sentence().map(|line| (line, is_too_good)),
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
    use crate::rules::Call;

    /// The three answers on bare counts, as letters: Double, Redouble, Take.
    fn letters(name: &str, l: u32, t: u32) -> String {
        let action = CubeRule::named(name).unwrap().cases[0]
            .method
            .judge([l, t].map(f64::from))
            .unwrap()
            .action;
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
    fn nack_rounds_the_root() {
        // The root of 2 × (100 − 33) is 11.6, and that of 2 × (57 − 33) is 6.9.
        check("nack", 100, [109, 110, 112]);
        check("nack", 57, [61, 62, 64]);
    }

    fn worked(name: &str, race: [&str; 2]) -> WorkedRule {
        let [roller, opponent] = race.map(|side| side.parse().unwrap());
        CubeRule::named(name).unwrap().work(&roller, &opponent).unwrap()
    }

    #[test]
    fn trice_adjusts_the_pips_and_bower_changes_formula_at_home() {
        // Two spare aces and one deuce, five more men and two outside; the other has a point more.
        let race = ["8:2 6:3 2:3 1:4", "6:2 5:2 4:2 3:1"];
        assert_eq!(worked("trice", race).sums, [44.0 + 4.0 + 1.0 + 10.0 + 1.0, 33.0 - 1.0]);
        assert_eq!(worked("bower", ["8:5 5:2", "11:5"]).win, Some(0.74));
        // Thorp's counts are 42.9 and 39.
        let home = worked("bower", ["1 0 5 0 0 1", "2 1 2 1 1 0"]).win.unwrap();
        assert!((home - (0.74 - 0.02 * 3.9)).abs() < 1e-9);
    }

    #[test]
    fn each_row_of_lamfords_table() {
        for (race, verdict) in [
            (["5:1", "1:1"], "Double, redouble, pass"),
            // Nine rolls miss, which is just enough.
            (["6:1", "1:1"], "Double, redouble, take"),
            (["5:1 2:1", "6:1"], "Double, redouble, take"),
            (["4:1 3:1", "6:1"], "No double, take"),
            (["5:1 4:1", "4:1 3:1"], "Double, redouble, take"),
            (["4:2", "4:2"], "Double, redouble, pass"),
            (["6:2", "6:2"], "Double, redouble, take"),
            (["6:2", "2:3"], "Double, redouble, pass"),
            (["5:1 4:1 1:1", "5:1 3:1"], "Double, redouble, take"),
            (["4:3", "4:3"], "Double, redouble, take"),
            (["5:3", "5:2 4:1"], "No double, take"),
        ] {
            assert_eq!(worked("lamford_table", race).action.to_string(), verdict, "{race:?}");
        }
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
        // Trice takes 2 from the opponent's 30, for the two more points that he holds.
        assert_eq!(counts[..4], [[42.9, 39.0], [32.0, 30.0], [28.0, 30.0], [27.0, 28.0]]);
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
