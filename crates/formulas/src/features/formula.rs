//! Named features, and the linear formulas made of them.

use std::fmt;
use std::str::FromStr;

use indexmap::IndexMap;
use pipple_engine::board::Position;
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::text::{as_fraction, excerpt, trimmed};

use super::{Expression, Variable, efforts};

/// The name of the feature that is always 1.
pub const CONSTANT: &str = "constant";
const LONGEST_NAME: usize = 60;

/// Names ignore letter case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Refuses a name that is empty, too long or cannot be shown.
pub fn check_name(name: &str) -> Result<()> {
    require!(
        (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control),
        "a name has 1 to {LONGEST_NAME} printable characters, unlike `{}`",
        excerpt(name)
    );
    Ok(())
}

/// An expression with a name. It parses from `NAME=EXPRESSION`.
#[derive(Clone, Debug)]
pub struct Feature {
    /// Its key in JSON and CSV.
    pub name: String,
    /// What it counts.
    pub expression: Expression,
    /// What a card calls it, in place of the words that pipple would find.
    pub words: Option<String>,
}

impl Feature {
    /// Names an expression. The name is any printable text of up to 60 characters.
    pub fn new(name: &str, expression: &str) -> Result<Self> {
        let name = name.trim();
        check_name(name)?;
        let ours =
            Variable::all().map(Variable::name).chain([CONSTANT]).find(|n| same_name(n, name));
        let expression =
            expression.parse().map_err(|error: Error| error.at(format!("in `{name}`")))?;
        Ok(Self { name: ours.unwrap_or(name).into(), expression, words: None })
    }

    /// Says what a card is to call it.
    pub fn with_words(self, words: &str) -> Self {
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { words: Some(words).filter(|words| !words.is_empty()), ..self }
    }

    /// A feature named by its own text.
    pub fn unnamed(expression: Expression) -> Self {
        let name = if expression.is_one() { CONSTANT.into() } else { expression.to_string() };
        Self { name, expression, words: None }
    }

    /// A formula's constant, which is 1 on every position.
    pub fn constant() -> Self {
        Self::unnamed("1".parse().expect("1 is an expression"))
    }
}

impl FromStr for Feature {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The name ends at the first `=` that neither starts it nor belongs to a test.
        let split = text.match_indices('=').map(|(at, _)| (&text[..at], &text[at + 1..])).find(
            |(name, rest)| {
                let in_test = name.ends_with(['=', '<', '!']) || rest.starts_with('=');
                let at_least = name.strip_suffix('>').is_some_and(|start| !start.contains('<'));
                !name.is_empty() && !in_test && !at_least
            },
        );
        let (name, expression) = split.ok_or_else(|| {
            invalid!(
                "`{}` has no name: write NAME=EXPRESSION, such as \"stack=max(p1 - 2, 0)\"",
                excerpt(text)
            )
        })?;
        Self::new(name, expression)
    }
}

/// One coefficient times one feature.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Term {
    pub feature: Feature,
    pub coefficient: f64,
    /// Set if the feature is the test for one entry of a table.
    pub entry: Option<TableEntry>,
}

/// The place of a coefficient in a table.
#[derive(Clone, Debug)]
pub struct TableEntry {
    /// The table's name, and the count by which it is looked up.
    pub table: Feature,
    /// That count's value here.
    pub value: f64,
}

impl Term {
    /// The feature that a study lists for it: its table, or else its own.
    pub fn listed(&self) -> &Feature {
        self.entry.as_ref().map_or(&self.feature, |entry| &entry.table)
    }

    /// Whether both are entries of one table.
    pub fn shares_table(&self, other: &Self) -> bool {
        self.entry.is_some() && self.listed().name == other.listed().name
    }

    /// The feature's value on one side.
    pub(crate) fn count(&self, position: &Position) -> f64 {
        self.feature.expression.value(&super::variables(position))
    }
}

/// A sum of terms. It displays as an expression.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Formula {
    pub terms: Vec<Term>,
}

#[allow(missing_docs)]
impl Formula {
    pub fn new(features: impl IntoIterator<Item = Feature>, coefficients: &[f64]) -> Self {
        let terms = features.into_iter().zip(coefficients);
        Self {
            terms: terms
                .map(|(feature, &coefficient)| Term { feature, coefficient, entry: None })
                .collect(),
        }
    }

    /// A formula from data: each key is an expression, or `constant`.
    pub(crate) fn from_map(terms: &IndexMap<String, f64>) -> Result<Self> {
        let feature = |text: &String| {
            if text == CONSTANT {
                Ok(Feature::constant())
            } else {
                text.parse().map(Feature::unnamed)
            }
        };
        let features = terms.keys().map(feature).collect::<Result<Vec<_>>>()?;
        Ok(Self::new(features, &terms.values().copied().collect::<Vec<_>>()))
    }

    pub fn coefficients(&self) -> IndexMap<String, f64> {
        self.terms.iter().map(|term| (term.feature.name.clone(), term.coefficient)).collect()
    }

    /// The terms that a player works through: none that is zero, and the constant last.
    pub fn steps(&self) -> Vec<&Term> {
        let mut steps: Vec<&Term> = self.terms.iter().filter(|t| t.coefficient != 0.0).collect();
        steps.sort_by_key(|term| term.feature.expression.is_one());
        steps
    }

    /// The terms that a card has. A table keeps its zeros, unless it has nothing else.
    pub fn shown(&self) -> impl Iterator<Item = &Term> {
        let each = self.terms.chunk_by(Term::shares_table);
        each.filter(|terms| terms.iter().any(|term| term.coefficient != 0.0)).flatten()
    }

    pub fn value(&self, position: &Position) -> f64 {
        self.terms.iter().map(|term| term.coefficient * term.count(position)).sum()
    }

    pub fn is_for_players(&self) -> bool {
        self.steps().iter().all(|term| term.feature.expression.is_for_players())
    }

    /// The terms that share a divisor, each without it; that divisor; and the other terms.
    fn factored(&self) -> Option<(Self, Expression, Self)> {
        let quotients: Vec<_> = self
            .steps()
            .into_iter()
            .map(|term| (term, term.feature.expression.quotient()))
            .collect();
        let [_, divisor] = quotients.iter().find_map(|quotient| quotient.1.clone())?;
        let (mut shared, mut others) = (Vec::new(), Vec::new());
        for (term, quotient) in quotients {
            match quotient.filter(|[_, below]| below.is_same(&divisor)) {
                Some([above, _]) => {
                    shared.push(Term { feature: Feature::unnamed(above), ..term.clone() })
                }
                None => others.push(term.clone()),
            }
        }
        (shared.len() > 1).then_some((Self { terms: shared }, divisor, Self { terms: others }))
    }

    /// The effort of working it out, or `None` if it is past the limits of an expression.
    pub fn effort(&self) -> Option<u32> {
        self.effort_after(None)
    }

    /// The same, with that of a test that is worked first.
    pub(super) fn effort_after(&self, test: Option<&Expression>) -> Option<u32> {
        // Looking a count up is one step, as multiplying it is, and one more for a fraction.
        let looked_up = |terms: &[&Term]| {
            let Some(entry) = &terms[0].entry else { return terms[0].clone() };
            let has_fraction = terms.iter().any(|term| term.coefficient.fract() != 0.0);
            let coefficient = if has_fraction { 2.5 } else { 2.0 };
            Term { feature: entry.table.clone(), coefficient, entry: None }
        };
        let steps = self.steps();
        let whole =
            Self { terms: steps.chunk_by(|a, b| a.shares_table(b)).map(looked_up).collect() }
                .to_string();
        Some(efforts(test.into_iter().chain([&whole.parse().ok()?])).iter().sum())
    }
}

/// A precision limits the decimals. A divisor that terms share is written once.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((shared, divisor, others)) = self.factored() else { return self.write(true, f) };
        f.write_str("(")?;
        shared.write(true, f)?;
        write!(f, ") / {}", divisor.as_factor())?;
        others.write(false, f)
    }
}

impl Formula {
    fn write(&self, is_start: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps();
        for (index, Term { feature, coefficient, .. }) in steps.iter().enumerate() {
            f.write_str(match (index + usize::from(!is_start), *coefficient < 0.0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            let size = coefficient.abs();
            let number = match (f.precision(), size) {
                (Some(places), _) => trimmed(size, places),
                (None, 1e-6..1e15) => as_fraction(size).unwrap_or_else(|| size.to_string()),
                (None, _) => format!("{size:e}"),
            };
            match feature.expression.as_factor() {
                _ if feature.expression.is_one() => f.write_str(&number)?,
                factor if size == 1.0 => f.write_str(&factor)?,
                factor => write!(f, "{number}*{factor}")?,
            }
        }
        if steps.is_empty() && is_start { f.write_str("0") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::any_position;

    use super::*;
    use crate::features::vocabulary;

    #[test]
    fn the_name_ends_at_the_right_sign() {
        let name = |text: &str| text.parse::<Feature>().map(|feature| feature.name).ok();
        assert_eq!(name("Open = p1 == 0").as_deref(), Some("Open"));
        assert_eq!(name("=SUM(A1)=p1").as_deref(), Some("=SUM(A1)"));
        assert_eq!(name("<script>=p1>=2").as_deref(), Some("<script>"));
        assert_eq!([name("p1==0"), name("p1>=2"), name("p1"), name("=p1")], [const { None }; 4]);
    }

    #[test]
    fn a_shared_divisor_is_written_once() {
        let texts = ["(p1 - p2) / sqrt(pips)", "men / 2", "1 / sqrt(pips)", "(p1) + (p2)"];
        let formula = Formula::new(
            texts.map(|text| Feature::unnamed(text.parse().unwrap())),
            &[2.0, -1.0, 5.0, 3.0],
        );
        assert_eq!(
            formula.to_string(),
            "(2*(p1 - p2) + 5) / sqrt(pips) - (men / 2) + 3*((p1) + (p2))"
        );
    }

    #[test]
    fn a_printed_formula_parses_back_to_the_same_values() {
        let (mut rng, vocabulary) = (fastrand::Rng::with_seed(5), vocabulary());
        for _ in 0..300 {
            let features = rng.choose_multiple(vocabulary.iter().cloned(), 5);
            let numbers = [-1.0, rng.f64() * 1e-7, 0.0, -rng.f64() * 90.0, 1.0, rng.f64() - 0.5];
            let formula = Formula::new(features.into_iter().chain([Feature::constant()]), &numbers);
            let position = any_position(&mut rng, 15, 6);
            let parsed: Expression = formula.to_string().parse().unwrap();
            assert_eq!(parsed.of(&position), Some(formula.value(&position)), "{formula}");
        }
    }
}
