//! The article's two corrections, as rules that a player can apply.

use pipple_engine::error::{Error, Result};
use pipple_formulas::features::{Feature, Formula};

use crate::compare::{Scored, Scores};
use crate::domain::Domain;
use crate::fit::{Model, Regression, Study};

/// A correction's name, what a player does with the fitted amount `{}`, and the count that it multiplies.
const STEPS: [(&str, &str, &str); 4] = [
    (
        "parity",
        "With an odd number of men and at most 2.25 pips a man, add {}.",
        "men % 2 == 1 and pips <= 2.25 * men",
    ),
    (
        "parity",
        "With an even number of men, add {} for each point by which the highest man is below the 5-point.",
        "(men % 2 == 0) * max(5 - highest, 0)",
    ),
    ("gaps", "If the 2-point is empty and the 3-point is not, add {}.", "p2 == 0 and p3 > 0"),
    (
        "gaps",
        "If the 2-, 4- and 6-points are empty and the 5-point is not, as in position E1, add {} more.",
        "p2 + p4 + p6 == 0 and p5 > 0",
    ),
];

/// One rule, or all of them together, with the errors before and after.
pub(crate) struct Effect {
    pub name: &'static str,
    pub formula: Formula,
    /// Before and after, on the positions that the rule changes.
    pub affected: Option<[Scores; 2]>,
    /// Before and after, on the whole population.
    pub overall: [Scores; 2],
}

/// The rules, fitted in whole numbers to a formula's residuals on one population.
pub(crate) struct Correction {
    pub population: &'static str,
    pub instructions: Vec<String>,
    pub effects: Vec<Effect>,
}

impl Correction {
    pub(crate) fn fit(population: &'static str, domain: &Domain, before: &Scored) -> Result<Self> {
        let mut study = Study::empty("true".parse()?, None);
        for (.., count) in STEPS {
            study.push(Feature::unnamed(count.parse()?), 1.0)?;
        }
        let regression = Regression::fit(&study, domain, &before.residuals, domain.weights())?;
        let formula = Model::round(regression, domain)?.rounded.pieces.remove(0).formula;
        let effect = |name: &'static str, rule: Formula| {
            let change = domain.sums(&rule)?;
            let after = Scored::new(
                domain,
                before.estimates.iter().zip(&change).map(|(a, b)| a + b).collect(),
            );
            let touched: Vec<f64> = change.iter().map(|&change| f64::from(change != 0.0)).collect();
            let affected = before.weighted(&touched).zip(after.weighted(&touched)).map(Into::into);
            Ok::<_, Error>(Effect {
                name,
                formula: rule,
                affected,
                overall: [before.scores, after.scores],
            })
        };
        let steps = || STEPS.iter().zip(&formula.terms);
        let each = ["parity", "gaps"].into_iter().map(|name| {
            let terms = steps().filter(|(step, _)| step.0 == name).map(|(_, term)| term.clone());
            effect(name, Formula { terms: terms.collect() })
        });
        Ok(Self {
            population,
            instructions: steps()
                .map(|(step, term)| {
                    let verb = if term.coefficient < 0.0 { "subtract" } else { "add" };
                    step.1.replace("add {}", &format!("{verb} {}", term.coefficient.abs()))
                })
                .collect(),
            effects: each.chain([effect("both", formula.clone())]).collect::<Result<_>>()?,
        })
    }
}
