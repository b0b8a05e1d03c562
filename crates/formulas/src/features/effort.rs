//! How much mental work an expression is.

use pipple_engine::board::HOME;

use super::Expression;
use super::expression::{Node, Operation, point_range};

/// The measure, in the words that reports use.
pub const EFFORT_RULES: &str = "Effort counts small mental steps, by one convention for every \
    formula. Reading a point is 1; tallest, highest, empties, singles, gaps and the men outside \
    are 2 each; crossovers are 3; men, Z and the pips to get home are 6; pips is 12; S is 24; over \
    and short are 1 for each point they look at. Each operation is 1, dividing by a count or \
    taking a root is 3, and each number that is not whole is 1 more. Whatever is already worked \
    out is free the second time.";

impl Expression {
    /// The mental steps that it takes. The pip count is 12.
    pub fn effort(&self) -> u32 {
        effort(&self.root, &mut Vec::new())
    }

    /// How many parts are added or subtracted at the top level.
    pub fn terms(&self) -> usize {
        let mut node = &self.root;
        let mut terms = 1;
        while let Node::Apply(Operation::Add | Operation::Subtract, operands) = node {
            (node, terms) = (&operands[0], terms + 1);
        }
        terms
    }
}

/// The effort of each of some expressions, split into steps that they can share.
/// A step is its number and its own effort.
pub fn shared_steps<'a>(
    expressions: impl IntoIterator<Item = &'a Expression>,
) -> Vec<Vec<(usize, u32)>> {
    let mut numbers: Vec<&Node> = Vec::new();
    let steps = |expression: &'a Expression| {
        let mut nodes = Vec::new();
        effort(&expression.root, &mut nodes);
        let step = |&node: &&'a Node| {
            let number = numbers.iter().position(|known| *known == node).unwrap_or(numbers.len());
            numbers.extend((number == numbers.len()).then_some(node));
            let mut others = nodes.iter().copied().filter(|other| *other != node).collect();
            (number, effort(node, &mut others))
        };
        nodes.iter().map(step).collect()
    };
    expressions.into_iter().map(steps).collect()
}

pub(super) fn effort<'a>(node: &'a Node, known: &mut Vec<&'a Node>) -> u32 {
    if let Node::Number(number) = node {
        return u32::from(number.fract() != 0.0);
    }
    if known.contains(&node) {
        return 0;
    }
    known.push(node);
    match node {
        Node::Number(_) => 0,
        Node::Variable(variable) => variable.effort(),
        Node::Apply(operation, operands) => {
            let own = match (operation, &operands[..]) {
                (Operation::Negate, _) => 0,
                (Operation::Divide, [_, Node::Number(_)]) => 1,
                (Operation::Divide | Operation::Sqrt | Operation::Erf, _) => 3,
                (Operation::Logistic | Operation::Normal, _) => 3,
                (
                    Operation::Over(_) | Operation::Short(_),
                    [_, Node::Number(lo), Node::Number(hi)],
                ) => point_range(*lo, *hi).map_or(HOME, Iterator::count) as u32,
                (Operation::Over(_) | Operation::Short(_), _) => HOME as u32,
                _ => 1,
            };
            own + operands.iter().map(|operand| effort(operand, known)).sum::<u32>()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effort_and_terms_worked_by_hand() {
        let measure =
            |text: &str| text.parse::<Expression>().map(|e| (e.effort(), e.terms())).unwrap();
        assert_eq!(measure("pips + 7"), (12 + 1, 2));
        assert_eq!(measure("1.2 * s - 6 * over(2, 1, 3)"), ((1 + 1 + 24) + 1 + (1 + 3), 2));
        assert_eq!(measure("men + pips / men"), (6 + 1 + (12 + 3), 2));
    }
}
