//! Arithmetic on numbers that are already known, such as a cube rule's two counts.

use std::fmt;

use pipple_engine::error::Result;
use pipple_engine::text::halves;

use super::effort::Work;
use super::expression::Node;
use super::parser::{Names, read};
use super::{Expression, Variable};

/// An expression in some named numbers, which stand where the points would.
#[derive(Clone, Debug)]
pub struct Arithmetic {
    expression: Expression,
    names: usize,
}

impl Arithmetic {
    pub(crate) fn new(text: &str, names: &[&str]) -> Result<Self> {
        Ok(Self { expression: read(text, Names::Given(names))?, names: names.len() })
    }

    /// Its value, given those of the names in their order.
    pub(crate) fn at(&self, values: &[f64]) -> f64 {
        self.expression.value(&|variable: Variable| values[variable.index()])
    }

    pub(crate) fn is_test(&self) -> bool {
        self.expression.root.is_test()
    }

    /// Whether it uses the name in this place.
    pub(crate) fn uses(&self, slot: usize) -> bool {
        self.expression.root.mentions(&|variable| variable.index() == slot)
    }

    /// The numbers that are written in it, from left to right.
    pub fn numbers(&self) -> Vec<f64> {
        fn within(node: &Node) -> Vec<f64> {
            match node {
                Node::Number(number) => vec![*number],
                Node::Variable(_) => Vec::new(),
                Node::Apply(_, parts) => parts.iter().flat_map(within).collect(),
            }
        }
        within(&self.expression.root)
    }

    /// The named numbers are already worked out, and so free.
    pub(crate) fn effort(&self) -> u32 {
        let mut work = Work::default();
        for variable in Variable::all().take(self.names) {
            work.add(&Node::Variable(variable));
        }
        work.add(&self.expression.root)
    }

    /// Its text with the signs of print.
    pub(crate) fn pretty(&self) -> String {
        let signs = [(">=", "≥"), ("<=", "≤"), ("-", "−"), ("*", "×")];
        let text =
            signs.iter().fold(self.to_string(), |text, (plain, sign)| text.replace(plain, sign));
        let half = |word: &str| word.parse().ok().filter(|n: &f64| n.fract() == 0.5).map(halves);
        text.split(' ').map(|word| half(word).unwrap_or(word.into())).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.expression.fmt(f)
    }
}

/// The effort of each expression, once those before it are worked out.
pub fn efforts<'a>(expressions: impl IntoIterator<Item = &'a Expression>) -> Vec<u32> {
    let mut work = Work::default();
    expressions.into_iter().map(|expression| work.add(&expression.root)).collect()
}
