//! The best plain "if" sentences about parity and gaps to add to Seret's formula.

use itertools::{Itertools, iproduct, izip};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Expression, Feature, Formula, Term, seret};
use rayon::prelude::*;

use crate::compare::{Scored, Scores};
use crate::domain::Domain;
use crate::fit::{Bounds, Model, Study, StudyTerm};
use crate::search::suggestions;

/// How many sentences of each kind a player is asked to learn.
const EACH: usize = 2;

/// A test of parity or of gaps, and another that must hold with it.
type Test = [String; 2];

fn parity_tests() -> Vec<Test> {
    let mut others = vec!["gaps == 0".to_string()];
    others.extend((2..=5).map(|top| format!("highest <= {top}")));
    others.extend([2.25, 2.5, 2.75, 3.0, 3.5].map(|pips| format!("pips <= {pips} * men")));
    others.extend((1..=6).map(|men| format!("p1 >= {men}")));
    others.extend((4..=10).map(|men| format!("p1 + p2 >= {men}")));
    others.extend((1..=3).map(|men| format!("p5 + p6 <= {men}")));
    iproduct!([1, 0], others).map(|(rest, other)| [format!("men % 2 == {rest}"), other]).collect()
}

/// Each has some empty points, with men behind them.
fn gap_tests() -> Vec<Test> {
    let of_gaps = |empty: Vec<usize>| {
        let (top, points) =
            (empty[empty.len() - 1], empty.iter().map(|it| format!("p{it}")).join(" + "));
        let stacks = iproduct!(top + 1..=6, 1..=5).filter(|&(_, men)| empty.len() == 1 || men == 1);
        let behind = stacks.map(|(point, men)| format!("p{point} >= {men}"));
        let behind = behind.chain((top < 5).then(|| format!("highest > {top}")));
        behind.map(|men| [format!("{points} == 0"), men]).collect_vec()
    };
    (1..=3).flat_map(|size| (1..=5).combinations(size)).flat_map(of_gaps).collect()
}

/// The whole test, if its first part is what makes the difference. A stack on the ace point costs
/// with any number of men, and a test that also asks for an odd number would pass that off as parity.
fn if_telling([first, second]: &Test, errors: &Scored, domain: &Domain) -> Option<Feature> {
    let mean = |test: &Expression| Some(errors.weighted(&domain.weights_where(test).ok()?)?.mean);
    let [test, contrary] = [format!("{first} and {second}"), format!("not ({first}) and {second}")];
    let (test, contrary) = (test.parse().ok()?, contrary.parse().ok()?);
    (mean(&contrary)? / mean(&test)? < 1.0 / 3.0).then(|| Feature::unnamed(test))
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
            tried += tests.len();
            for _ in 0..EACH {
                let model = Model::fit(&study, domain)?;
                let errors = domain.scored(&model.fitted)?;
                let telling =
                    tests.par_iter().filter_map(|test| if_telling(test, &errors, domain)).collect();
                for best in
                    suggestions((&study, &model, None), domain, telling, 1, &Context::default())?
                {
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
