//! The rule file: versioned TOML, read and written.

use std::fmt;
use std::str::FromStr;

use pipple_engine::error::{Error, Result, require};
use pipple_engine::text::read_settings;
use serde::{Deserialize, Serialize};

use super::case::NamedValue;
use super::{Adjustment, Case, CubeRule, Look, Reckoning};
use crate::features::{Arithmetic, check_name};

const VERSION: i64 = 3;
/// A rule without `pass_sooner` is written as this version, which earlier releases open.
const PLAIN_VERSION: i64 = 2;
const MOST_LINES: usize = 40;
const MOST_CASES: usize = 40;

/// Declares the parts of a file that have a case's five keys, between keys of their own. With
/// serde's `flatten`, a mistake's message would lose its place and the list of right keys.
macro_rules! with_the_keys_of_a_case {
    ($(struct $name:ident { $($before:tt)* } then { $($after:tt)* })*) => {$(
        #[derive(Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($before)*
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            count: Vec<LineEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            look: Vec<LookEntry>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            then: Vec<StepEntry>,
            cube: TestsEntry,
            chance: Option<ChanceEntry>,
            $($after)*
        }
    )*};
}

with_the_keys_of_a_case! {
    // The rule's own five keys are its last case.
    struct RuleFile {
        version: i64,
        name: String,
        title: Option<String>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        about: String,
        bearoff_men: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        case: Vec<CaseEntry>,
    } then { too_good: Option<TooGoodEntry>, }

    struct CaseEntry { when: String, words: Option<String>, } then {}
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct TooGoodEntry {
    when: String,
    words: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LookEntry {
    name: String,
    at: String,
    words: Option<String>,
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
    sooner: Option<f64>,
    pass_sooner: Option<f64>,
    words: Option<String>,
}

impl CaseEntry {
    /// Without lines of its own, it has the count of the `last` case, which has no test.
    fn read(self, last: Option<&Case>) -> Result<Case> {
        let line = |(entry, number): (LineEntry, usize)| {
            let (times, extra) = (entry.times.unwrap_or(1.0), entry.extra.unwrap_or(false));
            let line =
                entry.add.parse().and_then(|e| Adjustment::new(e, times, extra, entry.words));
            line.map_err(|error| error.at(format!("in line {number} of the count")))
        };
        let count: Vec<Adjustment> = match last {
            Some(last) if self.count.is_empty() => last.count.clone(),
            _ => self.count.into_iter().zip(1..).map(line).collect::<Result<_>>()?,
        };
        // A rule may go by its looks alone.
        let fewest = usize::from(self.look.is_empty());
        require!(
            (fewest..=MOST_LINES).contains(&count.len()),
            "a count has 1 to {MOST_LINES} lines"
        );
        let looks = self.look.into_iter().map(|it| Look::new(it.name.trim(), &it.at, it.words));
        let looks = looks.collect::<Result<Vec<_>>>()?;
        let steps =
            self.then.iter().map(|s| [s.name.trim(), &s.is, s.words.as_deref().unwrap_or("")]);
        let method = Reckoning::new(
            &looks,
            &steps.collect::<Vec<_>>(),
            [&self.cube.double, &self.cube.redouble, &self.cube.take].map(String::as_str),
            self.chance.as_ref().map(|c| [&c.percent, c.words.as_deref().unwrap_or("")]),
        )?;
        let given = self.chance.map_or([None; 2], |chance| [chance.sooner, chance.pass_sooner]);
        let sooner = given.map(|points| points.unwrap_or(0.0));
        for (key, points) in ["sooner", "pass_sooner"].into_iter().zip(sooner) {
            require!((0.0..=100.0).contains(&points), "`{key}` is from 0 to 100, not {points}");
        }
        let when = last.map(|_| Look::new("when", &self.when, self.words)).transpose()?;
        Ok(Case { when, count, looks, method: Reckoning { sooner, ..method } })
    }

    fn of(Case { when, count, looks, method }: &Case) -> Self {
        let line = |line: &Adjustment| LineEntry {
            add: line.add.to_string(),
            times: (line.times != 1.0).then_some(line.times),
            extra: line.extra.then_some(true),
            words: Some(line.words.clone()),
        };
        let look = |look: &Look| LookEntry {
            name: look.name.clone(),
            at: look.at.to_string(),
            words: Some(look.words.clone()),
        };
        let step = |step: &NamedValue| StepEntry {
            name: step.name.clone(),
            is: step.value.to_string(),
            words: Some(step.words.clone()),
        };
        let [double, redouble, take] = method.tests.each_ref().map(Arithmetic::to_string);
        let [sooner, pass_sooner] = method.sooner.map(|points| (points > 0.0).then_some(points));
        let chance = method.chance.as_ref().map(step);
        let (when, words) = when.as_ref().map(look).map(|it| (it.at, it.words)).unwrap_or_default();
        Self {
            when,
            words,
            count: count.iter().map(line).collect(),
            look: looks.iter().map(look).collect(),
            then: method.steps.iter().map(step).collect(),
            cube: TestsEntry { double, redouble, take },
            chance: chance.map(|step| ChanceEntry {
                percent: step.is,
                sooner,
                pass_sooner,
                words: step.words,
            }),
        }
    }
}

impl FromStr for CubeRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let file: RuleFile = read_settings(text, "rule", VERSION)?;
        let RuleFile { about, bearoff_men, count, look, then, cube, chance, .. } = file;
        let name = file.name.trim().to_string();
        let title = file.title.unwrap_or_else(|| name.clone());
        [&name, &title].into_iter().try_for_each(|name| check_name(name))?;
        require!(file.case.len() <= MOST_CASES, "a rule has at most {MOST_CASES} cases");
        let last = CaseEntry { when: String::new(), words: None, count, look, then, cube, chance };
        let last = last.read(None)?;
        let case = |(entry, number): (CaseEntry, usize)| {
            entry.read(Some(&last)).map_err(|error| error.at(format!("in case {number}")))
        };
        let mut cases = file.case.into_iter().zip(1..).map(case).collect::<Result<Vec<_>>>()?;
        cases.push(last);
        let too_good = file.too_good.map(|it| Look::new("too_good", &it.when, it.words));
        Ok(Self {
            name,
            title,
            about,
            bearoff_men,
            cases,
            too_good: too_good.transpose()?,
            file: None,
        })
    }
}

impl fmt::Display for CubeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut case: Vec<CaseEntry> = self.cases.iter().map(CaseEntry::of).collect();
        let CaseEntry { count, look, then, cube, chance, .. } = case.pop().ok_or(fmt::Error)?;
        let too_good = self.too_good.as_ref();
        let is_plain = self.cases.iter().all(|case| case.method.sooner[1] == 0.0);
        let file = RuleFile {
            version: if is_plain { PLAIN_VERSION } else { VERSION },
            name: self.name.clone(),
            title: Some(self.title.clone()),
            about: self.about.clone(),
            bearoff_men: self.bearoff_men,
            case,
            count,
            look,
            then,
            cube,
            chance,
            too_good: too_good
                .map(|it| TooGoodEntry { when: it.at.to_string(), words: Some(it.words.clone()) }),
        };
        f.write_str(&toml::to_string(&file).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::any_position;

    use super::*;

    #[test]
    fn every_shipped_rule_reads_back_from_its_text() {
        let mut rng = fastrand::Rng::with_seed(15);
        for rule in CubeRule::shipped() {
            let again: CubeRule = rule.to_string().parse().unwrap();
            assert_eq!(again.effort(), rule.effort());
            for (men, points) in [(15, 9), (6, 6), (3, 6), (2, 6)].repeat(15) {
                let [a, b] = [(); 2].map(|()| any_position(&mut rng, men, points));
                assert_eq!(again.work(&a, &b).unwrap(), rule.work(&a, &b).unwrap());
            }
        }
    }

    #[test]
    fn mistakes_name_their_cause() {
        let keith = CubeRule::named("keith").unwrap().to_string();
        for (old, new, cause) in [
            ("version = 2", "version = 4", "not version 4"),
            ("version = 2", "", "version = 1"),
            ("\"pips\"", "\"opponent(pips)\"", "counted alone"),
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
        for (name, old, new, cause) in [
            ("lamford_table", "when = \"", "when = \"mem + ", "in case 1: in `when`"),
            ("lamford_table", "name = \"off\"\nat", "name = \"t\"\nat", "a name of its own"),
            ("lamford", "percent = ", "sooner = -1\npercent = ", "from 0 to 100"),
            ("pocket", "pass_sooner = 3", "pass_sooner = 300", "`pass_sooner` is from 0"),
        ] {
            let file = CubeRule::named(name).unwrap().to_string();
            let error = file.replacen(old, new, 1).parse::<CubeRule>().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
