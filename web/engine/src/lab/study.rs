//! A study as the Lab's fields hold it, which need not be valid.

use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::excerpt;
use pipple_formulas::features::{Feature, same_name};
use pipple_lab::fit::{Constraint, Study};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use ts_rs::TS;

/// The newest, so that any key may be set. The library writes the lowest that holds a study.
const VERSION: i64 = 4;
const CONSTRAINT: &str = "write a number such as 1 or 49/6, or bounds such as 0..5, 0.. or ..5";
const ENTRIES: &str = "write each entry with its number or its bounds, such as 0 = 0; 2 = 5..";

static ARTICLE: LazyLock<StudyDraft> =
    LazyLock::new(|| StudyDraft::of(&Study::article()).expect("it is valid"));

/// The keys of a study file, as they were typed. Empty text leaves a key out.
#[derive(Clone, Default, Deserialize, Serialize, TS)]
pub struct StudyDraft {
    pub title: String,
    pub target: String,
    pub link: String,
    pub unit: String,
    pub r#where: String,
    pub words: String,
    pub weights: String,
    /// Whether the positions are the family's. The other choice is kept for when it is chosen again.
    pub is_family: bool,
    pub family: String,
    pub sample: String,
    pub races: bool,
    pub contact: bool,
    pub gnubg: Option<u32>,
    pub points: String,
    pub loss: String,
    pub split: String,
    /// Whether the split is at the best threshold, and not by every value.
    pub has_threshold: bool,
    pub example: String,
    pub feature: Vec<Term>,
    /// The study's file as it was loaded, which a changed one is set against.
    pub loaded: Option<String>,
}

#[derive(Clone, Default, Deserialize, Serialize, TS)]
pub struct Term {
    pub name: String,
    pub expression: String,
    pub words: String,
    pub step: String,
    /// A number that fixes it, or bounds.
    pub constraint: String,
    pub is_table: bool,
    /// The constraints on a table's entries, such as `0 = 0; 2 = 5..`.
    pub entries: String,
    pub is_optional: bool,
    /// Whether it is to get a verdict.
    pub is_new: bool,
}

/// A key of a file, as a field shows it.
fn text(keys: &Table, key: &str) -> String {
    match keys.get(key) {
        Some(Value::String(text)) => text.clone(),
        Some(Value::Float(number)) => number.to_string(),
        other => other.map(Value::to_string).unwrap_or_default(),
    }
}

fn tables<'a>(keys: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> + use<'a> {
    keys.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table)
}

/// The keys that have a value.
fn table<'a>(keys: impl IntoIterator<Item = (&'a str, Option<Value>)>) -> Table {
    keys.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

fn typed(text: &str) -> Option<Value> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(Value::from)
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then_some(true.into())
}

fn number<T: FromStr + Into<Value>>(text: &str, kind: &str) -> Result<Option<Value>> {
    let read = |text: &str| {
        text.parse::<T>().map(T::into).map_err(|_| invalid!("`{}` is not {kind}", excerpt(text)))
    };
    Some(text.trim()).filter(|text| !text.is_empty()).map(read).transpose()
}

fn constraint(name: &str, text: &str) -> Result<Constraint> {
    let read = if text.contains("..") { Constraint::bounded } else { Constraint::fixed };
    read(&format!("{name}={text}"))
}

impl Term {
    fn of(keys: &Table) -> Self {
        let constraint = |keys: &Table| text(keys, "fix") + &text(keys, "bound");
        let entry = |keys: &Table| format!("{} = {}", text(keys, "value"), constraint(keys));
        Self {
            name: text(keys, "name"),
            expression: text(keys, "expression"),
            words: text(keys, "words"),
            step: text(keys, "step"),
            constraint: constraint(keys),
            is_table: keys.contains_key("table"),
            entries: tables(keys, "entry").map(entry).join("; "),
            is_optional: keys.contains_key("optional"),
            is_new: false,
        }
    }

    /// Its name without the spaces that nobody can see.
    pub fn name(&self) -> String {
        self.name.split_whitespace().join(" ")
    }

    fn keys(&self, may_be_spare: bool) -> Result<Table> {
        Ok(table([
            ("name", Some(self.name().into())),
            ("expression", typed(&self.expression)),
            ("words", typed(&self.words)),
            ("step", number::<f64>(&self.step, "a number, such as 5 or 0.5")?),
            ("table", flag(self.is_table)),
            ("optional", flag(self.is_optional || may_be_spare && !self.is_new)),
        ]))
    }

    fn constraints(&self) -> Result<Vec<Constraint>> {
        let is_typed = |text: &&str| !text.trim().is_empty();
        let whole = Some(&*self.constraint).filter(is_typed);
        let whole =
            whole.map(|text| constraint(&self.name(), text).map_err(|_| invalid!("{CONSTRAINT}")));
        let entry = |text: &str| {
            let (value, text) = text.split_once('=')?;
            constraint(&format!("{}[{}]", self.name(), value.trim().parse::<f64>().ok()?), text)
                .ok()
        };
        let entries = self.entries.split(';').filter(is_typed).filter(|_| self.is_table);
        let entries = entries.map(|text| entry(text).ok_or_else(|| invalid!("{ENTRIES}")));
        whole.into_iter().chain(entries).collect()
    }
}

impl StudyDraft {
    pub fn of(study: &Study) -> Result<Self> {
        let file = study.to_string();
        let keys: Table = file.parse().map_err(Error::internal)?;
        let text = |key: &str| text(&keys, key);
        // Seret's title belongs to his study as it stands, so it is not offered for editing.
        let is_article = file == Study::article().to_string();
        Ok(Self {
            title: if is_article { String::new() } else { text("title") },
            target: Some(text("target")).filter(|it| !it.is_empty()).unwrap_or("rolls".into()),
            link: text("link"),
            unit: text("unit"),
            r#where: text("where"),
            words: text("words"),
            weights: text("weights"),
            is_family: keys.contains_key("family"),
            family: text("family"),
            sample: text("sample"),
            races: keys.contains_key("races"),
            contact: keys.contains_key("contact"),
            gnubg: text("gnubg").parse().ok(),
            points: text("points"),
            loss: text("loss"),
            split: text("split") + &text("split_at"),
            has_threshold: keys.contains_key("split_at"),
            example: text("example"),
            feature: tables(&keys, "feature").map(Term::of).collect(),
            loaded: Some(file),
        })
    }

    /// `judged` names the terms that are to get a verdict. One text may name several, with spaces between.
    pub fn open(path: &Path, judged: &[String], loaded: Option<String>) -> Result<Self> {
        let study = Study::read(path)?;
        let mut draft = Self::of(&study)?;
        let is_term = |name: &str| draft.feature.iter().any(|term| same_name(&term.name, name));
        let names = |text: &'_ String| match is_term(text) {
            true => vec![text.clone()],
            false => text.split(' ').map(String::from).collect(),
        };
        let judged = judged.iter().flat_map(names).collect_vec();
        let before = judged.iter().try_fold(study, |study, name| study.without_feature(name));
        draft.loaded = loaded.or(before.ok().map(|study| study.to_string()));
        for term in &mut draft.feature {
            term.is_new = judged.contains(&term.name);
        }
        Ok(draft)
    }

    /// Its terms with their places. One with no expression yet is not a term so far.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (usize, &Term)> {
        self.feature.iter().enumerate().filter(|(_, term)| !term.expression.trim().is_empty())
    }

    /// The user's own terms, as candidates for a search. Every formula has a constant anyway.
    pub fn candidates(&self) -> Result<Vec<Feature>> {
        let candidate = |(_, term): (usize, &Term)| {
            let feature = Feature::new(&term.name(), &term.expression)?.with_words(&term.words);
            Ok(match same_name(&feature.name, &Feature::constant().name) {
                true => Feature::unnamed(feature.expression),
                false => feature,
            })
        };
        let new = self.terms().filter(|(_, term)| term.is_new && !term.is_table).map(candidate);
        new.filter_ok(|feature: &Feature| !feature.expression.is_one()).collect()
    }

    /// Whether it began as the `article`, and is now on other positions. Seret's terms may say
    /// nothing new there, and are then left out as `fit` leaves them out.
    fn has_moved_from(&self, article: &Self) -> bool {
        let positions =
            |it: &Self| (it.r#where.clone(), it.weights.clone(), it.is_family, it.races);
        self.loaded == article.loaded && positions(self) != positions(article)
    }

    fn keys(&self, has_moved: bool) -> Result<Table> {
        let terms = self.terms().map(|(_, term)| term.keys(has_moved).map(Value::Table));
        let sample = if self.is_family { &self.sample } else { "" };
        Ok(table([
            ("version", Some(VERSION.into())),
            ("title", typed(&self.title)),
            ("target", typed(&self.target)),
            ("link", typed(&self.link)),
            ("unit", typed(&self.unit)),
            ("where", typed(&self.r#where)),
            ("words", typed(&self.words)),
            ("weights", typed(&self.weights).filter(|_| !self.is_family)),
            ("family", self.is_family.then(|| self.family.trim().into())),
            ("sample", number::<u32>(sample, "a whole number, such as 5000")?),
            ("races", flag(self.races)),
            ("contact", flag(self.contact)),
            ("gnubg", self.gnubg.filter(|_| self.contact).map(Value::from)),
            ("points", number::<u32>(&self.points, "a whole number, such as 7")?),
            ("loss", typed(&self.loss)),
            (if self.has_threshold { "split_at" } else { "split" }, typed(&self.split)),
            ("example", typed(&self.example)),
            ("feature", Some(Value::Array(terms.try_collect()?))),
        ]))
    }

    pub fn study(&self) -> Result<Study> {
        let keys = self.keys(self.has_moved_from(&ARTICLE))?;
        let study = match keys == ARTICLE.keys(false)? {
            true => Study::article(),
            false => keys.to_string().parse()?,
        };
        let new = self.terms().filter(|(_, term)| term.is_new).map(|(_, term)| term.name());
        let new = new.collect_vec();
        let constraints: Vec<Constraint> =
            self.terms().map(|(_, term)| term.constraints()).flatten_ok().try_collect()?;
        let study = study.judging(&new.iter().map(String::as_str).collect_vec());
        let loaded: Option<Study> = self.loaded.as_deref().map(str::parse).transpose()?;
        Ok(loaded.iter().fold(study.with_constraints(&constraints)?, Study::revising))
    }
}
