//! A formula for each case of a split.

use std::fmt;

use super::{Expression, Formula};

/// One formula, and the positions that it is for.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Piece {
    /// `None` if it is for all of them.
    pub when: Option<Expression>,
    pub formula: Formula,
}

/// One formula, or several whose tests share out the positions. It displays as an expression.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Piecewise {
    pub pieces: Vec<Piece>,
}

impl From<Formula> for Piecewise {
    fn from(formula: Formula) -> Self {
        Self { pieces: vec![Piece { when: None, formula }] }
    }
}

impl Piecewise {
    /// Its formula, if it has no cases.
    pub fn only(&self) -> Option<&Formula> {
        (self.pieces.len() == 1).then(|| &self.pieces[0].formula)
    }

    /// Whether a player could work it out, without the solver.
    pub fn is_for_players(&self) -> bool {
        let is_for_players = |it: &Piece| {
            it.formula.is_for_players() && it.when.iter().all(Expression::is_for_players)
        };
        self.pieces.iter().all(is_for_players)
    }

    /// The effort of its hardest case, with that of seeing that the case applies.
    pub fn effort(&self) -> Option<u32> {
        let efforts = self.pieces.iter().map(|it| it.formula.effort_after(it.when.as_ref()));
        efforts.collect::<Option<Vec<_>>>()?.into_iter().max()
    }

    /// What a player must remember: each term, each entry of a table, and each threshold between cases.
    pub fn to_remember(&self) -> usize {
        self.pieces.iter().flat_map(|piece| piece.formula.shown()).count() + self.pieces.len() - 1
    }
}

impl fmt::Display for Piecewise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (last, others) = self.pieces.split_last().ok_or(fmt::Error)?;
        for Piece { when, formula } in others {
            write!(f, "if({}, {formula}, ", when.as_ref().ok_or(fmt::Error)?)?;
        }
        write!(f, "{}{}", last.formula, ")".repeat(others.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::{Feature, Levels};

    #[test]
    fn effort_and_memory_worked_by_hand() {
        let [pips, aces]: [Feature; 2] = ["pips=pips", "aces=p1"].map(|it| it.parse().unwrap());
        let values = [0.0, 1.0, 2.0];
        let mut terms = Levels::of_values(&aces.expression, &values).entries(&aces, &values);
        terms.iter_mut().zip([0.0, 8.5, 10.0]).for_each(|(term, it)| term.coefficient = it);
        terms.extend(Formula::new([pips.clone()], &[1.0]).terms);
        // Read the point, look it up, and add a half to the pips.
        let table = Formula { terms };
        assert_eq!(table.effort(), Some(1 + 1 + 1 + 1 + 12));

        let [short, long] = ["pips <= 20", "pips >= 21"].map(|it| it.parse().ok());
        let pieces = vec![
            Piece { when: short, formula: table },
            Piece { when: long, formula: Formula::new([pips], &[2.0]) },
        ];
        let split = Piecewise { pieces };
        assert_eq!((split.effort(), split.to_remember()), (Some(16 + 1), 4 + 1 + 1));
        let whole: Expression = split.to_string().parse().unwrap();
        let values = ["1:1 4:2", "1:9", "6:4"].map(|it| whole.of(&it.parse().unwrap()).unwrap());
        assert_eq!(values, [9.0 + 8.5, 9.0 + 10.0, 48.0]);
    }
}
