//! Any expression in a player's words, for a card that shows no code.

use itertools::Itertools;

use super::expression::{Node, Operation};
use super::{Expression, Variable};

impl Expression {
    /// What it counts: "men on the 1-point beyond the first 2".
    pub(crate) fn words(&self) -> String {
        amount(&self.root)
    }

    /// What it asks of a position: "7 or more men; 30 to 70 pips". `None` if it asks nothing.
    pub fn condition_words(&self) -> Option<String> {
        (!matches!(self.root, Node::Number(_))).then(|| conditions(&self.root).join("; "))
    }
}

/// A variable as what is counted, or else as a thing that has a size.
enum Noun {
    Counted(String),
    Sized(String),
}

fn noun(variable: Variable) -> Noun {
    let whose = |roller: &str| {
        if variable.is_opponents() { "the opponent's".into() } else { roller.to_string() }
    };
    let counted = |words: &str| {
        Noun::Counted(if variable.is_opponents() {
            format!("opposing {words}")
        } else {
            words.into()
        })
    };
    match variable.name() {
        "men" | "pips" | "gaps" => counted(variable.name()),
        "singles" => counted("single men"),
        "outside" => counted("men outside home"),
        "outside_pips" => counted("pips to get home"),
        "crossovers" => counted("crossovers to get home"),
        "tallest" => Noun::Sized(whose("the") + " tallest stack"),
        "highest" => Noun::Sized(whose("the") + " rearmost man's point"),
        "s" => Noun::Sized(whose("Seret's") + " S"),
        "z" => Noun::Sized(whose("Seret's") + " Z"),
        "persistence" => Noun::Sized(whose("the") + " persistence"),
        "target" => Noun::Sized(variable.wording()),
        _ => counted(&variable.wording()),
    }
}

fn is_test(operation: Operation) -> bool {
    use Operation::*;
    matches!(operation, Equal | Unequal | Less | AtMost | Greater | AtLeast | And | Or | Not)
}

/// An amount, in brackets unless it is one word or count.
fn part(node: &Node) -> String {
    match node {
        Node::Apply(Operation::Negate, operands) if matches!(operands[0], Node::Number(_)) => {
            amount(node)
        }
        Node::Apply(..) => format!("({})", amount(node)),
        _ => amount(node),
    }
}

fn amount(node: &Node) -> String {
    use Node::{Apply, Number};
    use Operation::*;
    let (operation, operands) = match node {
        Number(number) => return number.to_string(),
        Node::Variable(variable) => {
            let (Noun::Counted(words) | Noun::Sized(words)) = noun(*variable);
            return words;
        }
        Apply(operation, operands) => (*operation, &operands[..]),
    };
    let joined = |word: &str| operands.iter().map(part).join(word);
    match (operation, operands) {
        (Max, [Apply(Subtract, both), Number(0.0)] | [Number(0.0), Apply(Subtract, both)]) => {
            match &both[..] {
                // "Over" would read as a division.
                [count @ Node::Variable(variable), Number(limit)]
                    if matches!(noun(*variable), Noun::Counted(_)) =>
                {
                    format!("{} beyond the first {limit}", part(count))
                }
                [count, Number(limit)] => {
                    format!("the amount, if any, by which {} exceeds {limit}", part(count))
                }
                _ => format!("{} short of {}", part(&both[1]), part(&both[0])),
            }
        }
        (Over(side) | Short(side), [count, range @ ..]) => {
            let each = match range {
                [lo, hi] if lo == hi => format!("the {}-point", part(lo)),
                [lo, hi] => format!("each of points {} to {}", part(lo), part(hi)),
                _ => "each home point".into(),
            };
            let how = if operation == Over(side) { "beyond" } else { "short of" };
            let whose = if side.is_opponents() { "opposing " } else { "" };
            format!("{whose}men {how} {} on {each}", part(count))
        }
        (Remainder, [count, Number(2.0)]) => format!("1 for an odd number of {}", part(count)),
        (Power, [base, Number(2.0)]) => format!("{} squared", part(base)),
        (Add | Subtract, [first, second]) => {
            let is_sum = matches!(first, Apply(Add | Subtract, _));
            let first = if is_sum { amount(first) } else { part(first) };
            format!("{first} {} {}", if operation == Add { "plus" } else { "minus" }, part(second))
        }
        (Multiply, _) => joined(" times "),
        (Divide, _) => joined(" divided by "),
        (Remainder, _) => format!("the remainder of {}", joined(" divided by ")),
        (Power, _) => joined(" to the power "),
        (Negate, _) => format!("minus {}", joined("")),
        (Max, _) => format!("the greatest of {}", joined(" and ")),
        (Min, _) => format!("the least of {}", joined(" and ")),
        (Abs, _) => format!("the size of {}", joined("")),
        (Floor, _) => format!("{} rounded down", joined("")),
        (Ceil, _) => format!("{} rounded up", joined("")),
        (Sqrt, _) => format!("the square root of {}", joined("")),
        (Logistic, _) => format!("the chance whose logit is {}", joined("")),
        (Normal, _) => format!("the chance whose probit is {}", joined("")),
        (If, [test, yes, no]) => {
            format!("{} with {}, otherwise {}", part(yes), condition(test), part(no))
        }
        _ => format!("1 with {}", condition(node)),
    }
}

/// The whole numbers that a test allows a variable, if that is all it says.
fn limits(node: &Node) -> Option<(Variable, Option<f64>, Option<f64>)> {
    let Node::Apply(operation, operands) = node else { return None };
    let [Node::Variable(variable), Node::Number(number)] = operands[..] else { return None };
    let is_whole =
        number.fract() == 0.0 && !matches!(variable.name(), "s" | "persistence" | "target");
    let (least, most) = match operation {
        Operation::AtLeast => (Some(number), None),
        Operation::AtMost => (None, Some(number)),
        Operation::Equal => (Some(number), Some(number)),
        Operation::Greater if is_whole => (Some(number + 1.0), None),
        Operation::Less if is_whole => (None, Some(number - 1.0)),
        _ => return None,
    };
    Some((variable, least, most))
}

fn range_words(variable: Variable, least: Option<f64>, most: Option<f64>) -> String {
    let range = match (least, most) {
        (Some(least), Some(most)) if least == most => format!("exactly {least}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("{least} or more"),
        (None, most) => format!("at most {}", most.unwrap_or_default()),
    };
    let name = if variable.is_opponents() { "" } else { variable.name() };
    match (name, noun(variable), least, most) {
        ("tallest", _, None, _) => format!("{range} men on a point"),
        ("highest", _, None, Some(top)) => format!("no man above the {top}-point"),
        ("highest", _, Some(point), None) => format!("a man on the {point}-point or further back"),
        (_, Noun::Counted(words), _, Some(0.0)) => format!("no {words}"),
        (_, Noun::Counted(words), _, Some(1.0)) if words.starts_with("men") => {
            format!("{range} {}", words.replacen("men", "man", 1))
        }
        (_, Noun::Counted(words), ..) => format!("{range} {words}"),
        (_, Noun::Sized(words), ..) => format!("{words} {range}"),
    }
}

fn each_of_and(node: &Node) -> Vec<&Node> {
    match node {
        Node::Apply(Operation::And, both) => both.iter().flat_map(each_of_and).collect(),
        _ => vec![node],
    }
}

/// The tests that must all hold. A lower limit and an upper one after it make one range.
fn conditions(node: &Node) -> Vec<String> {
    let tests = each_of_and(node).into_iter().map(|test| (test, limits(test)));
    let merged = tests.coalesce(|first, second| match (first.1, second.1) {
        (Some((a, least @ Some(_), None)), Some((b, None, most))) if a == b => {
            Ok((first.0, Some((a, least, most))))
        }
        _ => Err((first, second)),
    });
    let words = |(test, limits): (&Node, Option<_>)| match limits {
        Some((variable, least, most)) => range_words(variable, least, most),
        None => other_test(test),
    };
    merged.map(words).collect()
}

fn condition(node: &Node) -> String {
    conditions(node).join(" and ")
}

fn other_test(node: &Node) -> String {
    use Node::{Apply, Number};
    use Operation::*;
    let parity = |node: &Node, word: &str| match node {
        Apply(Remainder, both) if both[1] == Number(2.0) => {
            Some(format!("an {word} number of {}", part(&both[0])))
        }
        _ => None,
    };
    let (operation, operands) = match node {
        Apply(operation, operands) if is_test(*operation) => (*operation, &operands[..]),
        _ => return parity(node, "odd").unwrap_or_else(|| format!("{} other than 0", part(node))),
    };
    let compared = |words: &str| format!("{} {words} {}", part(&operands[0]), part(&operands[1]));
    match (operation, operands) {
        (Not, [test]) => format!("anything but ({})", condition(test)),
        (Or, _) => format!("either ({})", operands.iter().map(condition).join(") or (")),
        (Equal, [left, Number(1.0)]) => parity(left, "odd").unwrap_or_else(|| compared("equal to")),
        (Equal, [left, Number(0.0)]) => {
            parity(left, "even").unwrap_or_else(|| compared("equal to"))
        }
        (Equal, _) => compared("equal to"),
        (Unequal, _) => compared("other than"),
        (Less, _) => compared("below"),
        (AtMost, _) => compared("at most"),
        (Greater, _) => compared("above"),
        _ => compared("at least"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::race_vocabulary;

    #[test]
    fn filters_read_as_a_player_would_say_them() {
        for (filter, words) in [
            (
                "men >= 7 and tallest <= 7 and pips >= 30 and pips <= 70",
                "7 or more men; at most 7 men on a point; 30 to 70 pips",
            ),
            (
                "outside > 0 and highest < 14",
                "1 or more men outside home; no man above the 13-point",
            ),
            (
                "men % 2 == 0 and gaps == 0 and p1 == 1",
                "an even number of men; no gaps; exactly 1 man on the 1-point",
            ),
            (
                "s > 3 or not p1 > p2",
                "either (Seret's S above 3) or (anything but (men on the 1-point above men on the 2-point))",
            ),
        ] {
            assert_eq!(filter.parse::<Expression>().unwrap().condition_words().unwrap(), words);
        }
        assert_eq!("true".parse::<Expression>().unwrap().condition_words(), None);
    }

    #[test]
    fn no_feature_is_left_as_code() {
        let words = |text: &str| text.parse::<Expression>().unwrap().words();
        assert_eq!(words("max(4*men - pips, 0)"), "pips short of (4 times men)");
        assert_eq!(words("max(p1 - 2, 0)"), "men on the 1-point beyond the first 2");
        assert_eq!(
            words("max(opponent(pips + men) - 5, 0)"),
            "the amount, if any, by which (opposing pips plus opposing men) exceeds 5"
        );
        for feature in race_vocabulary() {
            let words = feature.expression.words();
            assert!(!words.contains(['=', '<', '>', '*', '%', '^', '/', '_']), "{words}");
        }
    }
}
