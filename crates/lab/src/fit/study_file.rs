//! A study as a TOML file.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use pipple_engine::error::{Error, Result, require};
use pipple_engine::text::{Expected, read_file, read_settings};
use pipple_formats::Source;
use pipple_formulas::features::{Feature, Link, Target, Unit};
use serde::{Deserialize, Serialize};

use super::{Study, StudyTerm};

/// Version 2 adds `races`, `points`, `unit` and `optional`, and 3 adds `target`, `link`, `example`
/// and `words`. A study is written as the lowest version that holds it.
const VERSION: i64 = 3;
const LARGEST_MEGABYTES: u64 = 1;
const LONGEST_WORDS: usize = 300;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StudyFile {
    version: i64,
    title: Option<String>,
    target: Option<String>,
    link: Option<String>,
    r#where: Option<String>,
    weights: Option<String>,
    races: Option<bool>,
    points: Option<usize>,
    unit: Option<String>,
    example: Option<String>,
    #[serde(default, alias = "features")]
    feature: Vec<FeatureEntry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct FeatureEntry {
    name: String,
    /// The name itself, if left out.
    expression: Option<String>,
    words: Option<String>,
    step: Option<f64>,
    optional: Option<bool>,
}

impl FromStr for Study {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let file: StudyFile = read_settings(text, "study", VERSION)?;
        let filter = file.r#where.as_deref().unwrap_or("true").parse();
        let filter = filter.map_err(|error: Error| error.at("in `where`"))?;
        let mut study = Study::empty(filter, file.weights.and_then(|source| source.parse().ok()));
        study.races = file.races.unwrap_or(false);
        study.unit = file.unit.map_or(Ok(Unit::default()), |unit| unit.parse())?;
        study = file.points.into_iter().try_fold(study, Study::with_points)?;
        study.target = file.target.map_or(Ok(Target::Rolls), |target| target.parse())?;
        study.link = file.link.map(|link| link.parse()).transpose()?;
        if let Some(example) = file.example {
            study = study.with_example(&example).map_err(|error| error.at("in `example`"))?;
        }
        for FeatureEntry { name, expression, words, step, optional } in file.feature {
            let feature = Feature::new(&name, expression.as_ref().unwrap_or(&name))?;
            let words = words.unwrap_or_default();
            require!(
                words.chars().count() <= LONGEST_WORDS,
                "the words of `{name}` are longer than the limit of {LONGEST_WORDS} characters"
            );
            let feature = feature.with_words(&words);
            study.push_term(StudyTerm {
                feature,
                step,
                is_optional: optional.unwrap_or(false),
                is_added: false,
            })?;
        }
        study.check()?;
        study.title = file.title;
        Ok(study)
    }
}

impl Study {
    /// Reads a study file. Its weights file is looked for beside it, then in the current folder.
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_file(path, LARGEST_MEGABYTES, Expected::Settings)?;
        let mut study: Self = text.parse().map_err(|error: Error| error.at(path.display()))?;
        if let Some(Source::File(weights)) = &mut study.weights {
            let beside = path.with_file_name("").join(&weights);
            if beside.exists() {
                *weights = beside;
            }
        }
        Ok(Self { file: Some(path.into()), ..study })
    }
}

impl fmt::Display for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let measure = self.measure();
        let entry = |StudyTerm { feature, step, is_optional, .. }: &StudyTerm| FeatureEntry {
            name: feature.name.clone(),
            expression: Some(feature.expression.to_string()),
            words: feature.words.clone(),
            step: step.or(measure.step()),
            optional: is_optional.then_some(true),
        };
        let unit = (self.unit != Unit::default()).then(|| self.unit.to_string());
        let is_first = !self.races
            && self.points.is_none()
            && unit.is_none()
            && !self.terms.iter().any(|term| term.is_optional);
        let target = (self.target != Target::Rolls).then(|| self.target.to_string());
        let is_third = target.is_some()
            || self.example.is_some()
            || self.features().any(|it| it.words.is_some());
        let has_link = self.target.is_chance() || measure.link != Link::Identity;
        let file = StudyFile {
            version: if is_third { VERSION } else { 2 - i64::from(is_first) },
            target,
            link: has_link.then(|| measure.link.to_string()),
            example: self.example.as_ref().map(|example| example.0.clone()),
            title: self.title.clone(),
            r#where: Some(self.filter.to_string()),
            weights: self.source().as_ref().map(Source::to_string),
            races: self.races.then_some(true),
            points: self.points,
            unit,
            feature: self.terms.iter().map(entry).collect(),
        };
        f.write_str(&toml::to_string(&file).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_study_reads_the_same_however_it_was_saved() {
        let clean = Study::article().to_string();
        assert_eq!(clean, pipple_data::ARTICLE_STUDY);
        for saved in [
            clean.replace('\n', "\r\n\r\n"),
            format!("My study, first try\n\n{clean}"),
            clean
                .replace("feature", "FEATURE")
                .replace("name = \"p", "Name = \"P")
                .replace("5.0", "5"),
        ] {
            assert_eq!(saved.parse::<Study>().unwrap().to_string(), clean);
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (text, cause) in [
            ("version = 4\nnew_key = 1", "not version 4"),
            ("version = 3\ntarget = \"wins\"", "did you mean `win`?"),
            ("version = 3\nlink = \"logit\"", "is for chances"),
            ("version = 3\ntarget = \"win\"\nunit = \"pips\"", "cannot be measured in pips"),
            ("version = 3\nexample = \"4HPwATDgc/ABMA\"", "contact"),
            ("version = 3\n[[feature]]\nname = \"target\"", "the answer itself"),
            ("version = 2\npoints = 25", "1 to 24 points"),
            ("version = 2\nunit = \"rolls\"", "pipples or pips"),
            ("where = \"men > 1\"", "version = 1"),
            ("version = 1\nwhre = \"men > 1\"", "whre"),
            ("where men > 1\nversion = 1", "line 1"),
            ("version = 1\n[[feature]]\nname = \"p1\"\nstep = 0", "rounding step"),
            ("version = 1\n[[feature]]\nname = \"p1\"\n[[feature]]\nname = \"P1\"", "already has"),
            ("version = 1\n[[feature]]\nname = \"p1\"\n[[Feature]]\nname = \"p2\"", "letter case"),
        ] {
            let message = text.parse::<Study>().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
