//! The best plain "if" sentences about parity and gaps to add to Seret's formula.

use itertools::{Itertools, iproduct, izip};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Formula, Term, seret};

use crate::compare::Scores;
use crate::domain::Domain;
use crate::fit::{Bounds, Model, Study, StudyTerm};
use crate::search::suggestions;

/// How many sentences of each kind a player is asked to learn.
const EACH: usize = 2;

fn parity_tests() -> Vec<String> {
    let mut others = vec!["gaps == 0".to_string()];
    others.extend((2..=5).map(|top| format!("highest <= {top}")));
    others.extend([2.25, 2.5, 2.75, 3.0, 3.5].map(|pips| format!("pips <= {pips} * men")));
    others.extend((1..=6).map(|men| format!("p1 >= {men}")));
    others.extend((4..=10).map(|men| format!("p1 + p2 >= {men}")));
    others.extend((1..=3).map(|men| format!("p5 + p6 <= {men}")));
    iproduct!([1, 0], others)
        .map(|(rest, other)| format!("men % 2 == {rest} and {other}"))
        .collect()
}

/// Each has some empty points, with men behind them.
fn gap_tests() -> Vec<String> {
    let mut tests = (1..=3).map(|gaps| format!("gaps >= {gaps}")).collect_vec();
    for empty in (1..=3).flat_map(|size| (1..=5).combinations(size)) {
        let (top, none) =
            (empty[empty.len() - 1], empty.iter().map(|it| format!("p{it}")).join(" + "));
        tests.extend((top < 5).then(|| format!("{none} == 0 and highest > {top}")));
        let stacks = iproduct!(top + 1..=6, 1..=5).filter(|&(_, men)| empty.len() == 1 || men == 1);
        tests.extend(stacks.map(|(point, men)| format!("{none} == 0 and p{point} >= {men}")));
    }
    tests
}

/// One sentence, added after those before it.
pub(crate) struct Sentence {
    pub kind: &'static str,
    pub term: Term,
    /// Before and after, on the positions that pass its test.
    pub affected: [Scores; 2],
    /// The same on all the positions.
    pub overall: [Scores; 2],
}

/// Seret's formula with his own numbers, and sentences in whole pipples.
pub(crate) struct Corrected {
    pub formula: Formula,
    pub sentences: Vec<Sentence>,
    /// How many tests were tried.
    pub tried: usize,
}

impl Corrected {
    /// Takes the best suggestion again and again, and then rounds them all together.
    pub(crate) fn find(domain: &Domain) -> Result<Self> {
        let his = &seret().formula.terms;
        let fixed = |it: &Term| StudyTerm {
            bounds: Bounds::at(it.coefficient),
            ..StudyTerm::new(it.feature.clone(), None)
        };
        let mut study = Study::article().with_terms(his.iter().map(fixed).collect());
        let (mut kinds, mut tried) = (Vec::new(), 0);
        for (kind, tests) in [("gaps", gap_tests()), ("parity", parity_tests())] {
            let tests: Vec<Feature> =
                tests.iter().map(|it| it.parse().map(Feature::unnamed)).try_collect()?;
            tried += tests.len();
            for _ in 0..EACH {
                let model = Model::fit(&study, domain)?;
                for best in suggestions(
                    (&study, &model, None),
                    domain,
                    tests.clone(),
                    1,
                    &Context::default(),
                )? {
                    study.push(best.feature, 1.0)?;
                    kinds.push(kind);
                }
            }
        }
        let formula = Model::fit(&study, domain)?.rounded.pieces.remove(0).formula;
        let up_to =
            |terms: usize| domain.scored(&Formula { terms: formula.terms[..terms].into() }.into());
        let sentence = |(kind, place): (_, usize)| {
            let (term, both) = (formula.terms[place].clone(), [up_to(place)?, up_to(place + 1)?]);
            let weights = domain.weights_where(&term.feature.expression)?;
            let affected =
                both.each_ref().map(|it| it.weighted(&weights).expect("it was suggested"));
            Ok(Sentence { kind, term, affected, overall: both.map(|it| it.scores) })
        };
        let sentences = izip!(kinds, his.len()..).map(sentence).collect::<Result<_>>()?;
        Ok(Self { formula, sentences, tried })
    }
}
