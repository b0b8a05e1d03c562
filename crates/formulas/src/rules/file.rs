//! The rule file: versioned TOML, read and written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::rule::{Adjustment, Reckoning, Step};
use super::{Call, CubeRule};
use crate::features::{Arithmetic, Expression, Feature, check_name, same_name, wording};
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::text::{excerpt, read_settings, trimmed};

const VERSION: i64 = 1;
const MOST_LINES: usize = 40;
/// L, T and the steps' names.
pub const MOST_NAMES: usize = 10;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct RuleFile {
    version: i64,
    name: String,
    title: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    about: String,
    bearoff_men: Option<u8>,
    count: Vec<LineEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    then: Vec<StepEntry>,
    cube: TestsEntry,
    chance: Option<ChanceEntry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LineEntry {
    add: String,
    times: Option<f64>,
    extra: Option<bool>,
    words: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StepEntry {
    name: String,
    is: String,
    words: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct TestsEntry {
    double: String,
    redouble: String,
    take: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ChanceEntry {
    percent: String,
    words: Option<String>,
}

impl Adjustment {
    /// Without `words`, it takes those of the vocabulary.
    pub fn new(add: Expression, times: f64, extra: bool, words: Option<String>) -> Result<Self> {
        require!(times.is_finite(), "`times` is a number, not {times}");
        require!(add.is_for_players(), "`persistence` needs the solver, so no rule can count it");
        let words = words.unwrap_or_else(|| {
            let what = wording(&Feature::unnamed(add.clone()));
            let what = if extra { format!("{what}, beyond the other side's") } else { what };
            match times {
                _ if add.is_one() => format!("a constant of {}", trimmed(times, 6)),
                1.0 => what,
                _ => format!("{} × {what}", trimmed(times, 6)),
            }
        });
        Ok(Self { add, times, extra, words })
    }
}

impl Reckoning {
    /// Each step is a name, its arithmetic and its words. The chance is the last two of those.
    pub fn new(steps: &[[&str; 3]], tests: [&str; 3], chance: Option<[&str; 2]>) -> Result<Self> {
        let mut names = vec!["L", "T"];
        let step = |name: &str, slot, value: Arithmetic, words: &str| {
            let words = if words.is_empty() { value.pretty() } else { words.into() };
            Step { name: name.into(), slot, value, words }
        };
        let mut read = Vec::new();
        for &[name, text, words] in steps {
            let value = Arithmetic::new(text, &names).map_err(|e| e.at(format!("in `{name}`")))?;
            require!(
                name.chars().all(char::is_alphanumeric) && name.starts_with(char::is_alphabetic),
                "a step's name is one word, unlike `{}`",
                excerpt(name)
            );
            let slot = names.iter().position(|known| same_name(known, name));
            let slot = slot.unwrap_or(names.len());
            names.extend((slot == names.len()).then_some(name));
            read.push(step(name, slot, value, words));
        }
        require!(steps.len() + 2 <= MOST_NAMES, "a rule has at most {} steps", MOST_NAMES - 2);
        let [double, redouble, take] = Call::ALL.map(|call| {
            let test = Arithmetic::new(tests[call], &names);
            let test = test.map_err(|error| error.at(format!("in `{call}`")))?;
            require!(test.is_test(), "`{call}` is a test, such as `T - L >= 4`, unlike `{test}`");
            Ok(test)
        });
        let chance = chance.map(|[text, words]| {
            let value = Arithmetic::new(text, &names).map_err(|error| error.at("in the chance"));
            value.map(|value| step("chance", 0, value, words))
        });
        Ok(Self { steps: read, tests: [double?, redouble?, take?], chance: chance.transpose()? })
    }
}

impl FromStr for CubeRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let file: RuleFile = read_settings(text, "rule", VERSION)?;
        let name = file.name.trim().to_string();
        let title = file.title.unwrap_or_else(|| name.clone());
        [&name, &title].into_iter().try_for_each(|name| check_name(name))?;
        require!(
            (1..=MOST_LINES).contains(&file.count.len()),
            "a count has 1 to {MOST_LINES} lines"
        );
        let line = |(entry, number): (LineEntry, usize)| {
            let (times, extra) = (entry.times.unwrap_or(1.0), entry.extra.unwrap_or(false));
            let line =
                entry.add.parse().and_then(|e| Adjustment::new(e, times, extra, entry.words));
            line.map_err(|error| error.at(format!("in line {number} of the count")))
        };
        let count = file.count.into_iter().zip(1..).map(line).collect::<Result<_>>()?;
        let steps =
            file.then.iter().map(|s| [s.name.trim(), &s.is, s.words.as_deref().unwrap_or("")]);
        let method = Reckoning::new(
            &steps.collect::<Vec<_>>(),
            [&file.cube.double, &file.cube.redouble, &file.cube.take].map(String::as_str),
            file.chance.as_ref().map(|c| [&c.percent, c.words.as_deref().unwrap_or("")]),
        )?;
        Ok(Self { name, title, about: file.about, bearoff_men: file.bearoff_men, count, method })
    }
}

impl fmt::Display for CubeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |line: &Adjustment| LineEntry {
            add: line.add.to_string(),
            times: (line.times != 1.0).then_some(line.times),
            extra: line.extra.then_some(true),
            words: Some(line.words.clone()),
        };
        let step = |step: &Step| StepEntry {
            name: step.name.clone(),
            is: step.value.to_string(),
            words: Some(step.words.clone()),
        };
        let [double, redouble, take] = self.method.tests.each_ref().map(Arithmetic::to_string);
        let chance = self.method.chance.as_ref().map(step);
        let file = RuleFile {
            version: VERSION,
            name: self.name.clone(),
            title: Some(self.title.clone()),
            about: self.about.clone(),
            bearoff_men: self.bearoff_men,
            count: self.count.iter().map(line).collect(),
            then: self.method.steps.iter().map(step).collect(),
            cube: TestsEntry { double, redouble, take },
            chance: chance.map(|step| ChanceEntry { percent: step.is, words: step.words }),
        };
        f.write_str(&toml::to_string(&file).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pipple_engine::board::any_position;

    #[test]
    fn every_shipped_rule_reads_back_from_its_text() {
        let mut rng = fastrand::Rng::with_seed(15);
        for rule in CubeRule::shipped() {
            let again: CubeRule = rule.to_string().parse().unwrap();
            assert_eq!(again.effort(), rule.effort());
            for _ in 0..50 {
                let [a, b] = [(); 2].map(|()| any_position(&mut rng, 15, 9));
                assert_eq!(again.work(&a, &b).unwrap(), rule.work(&a, &b).unwrap());
            }
        }
    }

    #[test]
    fn mistakes_name_their_cause() {
        let keith = CubeRule::named("keith").unwrap().to_string();
        for (old, new, cause) in [
            ("version = 1", "version = 2", "not version 2"),
            ("version = 1", "", "version = 1"),
            ("\"pips\"", "\"pip\"", "line 1 of the count"),
            ("\"pips\"", "\"persistence\"", "needs the solver"),
            ("times", "tims", "tims"),
            ("times = 2.0", "times = nan", "not NaN"),
            ("floor(L / 7)", "floor(pips / 7)", "unknown name `pips`"),
            ("L - T <= 4", "4", "`double` is a test"),
            ("name = \"L\"", "name = \"my L\"", "one word"),
        ] {
            let error = keith.replacen(old, new, 1).parse::<CubeRule>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
