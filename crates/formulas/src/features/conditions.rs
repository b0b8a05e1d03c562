//! A test in a player's words: as what a position has, or as the "if" of a sentence.

use itertools::Itertools;

use super::Expression;
use super::expression::Node::{self, Apply, Number};
use super::expression::Operation::{self, *};
use super::words::{Noun, amount, noun, part};

impl Expression {
    /// What it asks of a position: "7 or more men; 30 to 70 pips". `None` if it asks nothing.
    pub fn condition_words(&self) -> Option<String> {
        (!matches!(self.root, Number(_))).then(|| all(&self.root).iter().map(Said::had).join("; "))
    }

    /// The same, to follow "if": "you have 7 or more men, and 30 to 70 pips".
    #[doc(hidden)]
    pub fn clause(&self) -> String {
        clause(&self.root)
    }
}

pub(super) fn clause(test: &Node) -> String {
    joined(&all(test), ", and ")
}

enum Said {
    /// What one side has, and whether that side is the opponent.
    Has(String, bool),
    /// A thing, and its size.
    Is(String, String),
    Either(Vec<Vec<Said>>),
}

impl Said {
    /// To follow "a position with".
    fn had(&self) -> String {
        match self {
            Self::Has(what, false) => what.clone(),
            Self::Has(what, true) => format!("an opponent who has {what}"),
            Self::Is(thing, size) => format!("{thing} {size}"),
            Self::Either(ways) => {
                let way = |way: &Vec<Self>| way.iter().map(Self::had).join(" and ");
                format!("either {}", ways.iter().map(way).join(", or "))
            }
        }
    }
}

/// Clauses with a word between them. A subject is not said twice running.
fn joined(tests: &[Said], word: &str) -> String {
    let say = |(place, test): (usize, &Said)| match (test, tests[..place].last()) {
        (Said::Has(what, his), Some(Said::Has(_, before))) if his == before => what.clone(),
        (Said::Has(what, false), _) => format!("you have {what}"),
        (Said::Has(what, true), _) => format!("the opponent has {what}"),
        (Said::Is(thing, size), _) => format!("{thing} is {size}"),
        (Said::Either(ways), _) => {
            let either = if tests.len() > 1 { "either " } else { "" };
            either.to_string() + &ways.iter().map(|way| joined(way, " and ")).join(", or ")
        }
    };
    tests.iter().enumerate().map(say).join(word)
}

/// The test that holds exactly where this one fails.
fn opposite(test: &Node) -> Node {
    let turned = |operation: Operation| match operation {
        Equal => Unequal,
        Unequal => Equal,
        Less => AtLeast,
        AtLeast => Less,
        Greater => AtMost,
        AtMost => Greater,
        And => Or,
        _ => And,
    };
    match test {
        Apply(Not, operands) => operands[0].clone(),
        Apply(both @ (And | Or), tests) => {
            Apply(turned(*both), tests.iter().map(opposite).collect())
        }
        Apply(operation, sides) if test.is_test() => Apply(turned(*operation), sides.clone()),
        _ => Apply(Equal, vec![test.clone(), Number(0.0)]),
    }
}

/// The operands of a run of one operation, with each `not` moved inside.
fn run_of(operation: Operation, node: &Node) -> Vec<Node> {
    match node {
        Apply(Not, operands) => run_of(operation, &opposite(&operands[0])),
        Apply(own, both) if *own == operation => {
            both.iter().flat_map(|node| run_of(operation, node)).collect()
        }
        _ => vec![node.clone()],
    }
}

/// The tests that must all hold. A lower limit and an upper one after it make one range.
fn all(node: &Node) -> Vec<Said> {
    let mut tests = run_of(And, node).into_iter().peekable();
    let said = || {
        let test = tests.next()?;
        let Some(mut limits) = Limits::of(&test) else { return Some(other(&test)) };
        let is_upper =
            |it: &Limits| it.count == limits.count && limits.most.is_none() && it.least.is_none();
        if let Some(upper) = tests.peek().and_then(Limits::of).filter(is_upper) {
            limits.most = upper.most;
            tests.next();
        }
        Some(limits.said())
    };
    std::iter::from_fn(said).collect()
}

/// A number as a player writes it, such as 2¼.
fn number(value: f64) -> String {
    match [(0.25, "¼"), (0.5, "½"), (0.75, "¾")].iter().find(|it| it.0 == value.fract()) {
        Some((_, fraction)) if value < 1.0 => fraction.to_string(),
        Some((_, fraction)) => format!("{}{fraction}", value.trunc()),
        None => value.to_string(),
    }
}

/// What a side has so many of, if a few words say it, and whether that side is the opponent.
fn counted(count: &Node) -> Option<(String, bool)> {
    match count {
        Node::Variable(variable) => match noun(variable.own()) {
            Noun::Counted(words) => Some((words, variable.is_opponents())),
            Noun::Sized(_) => None,
        },
        Apply(Over(side), operands) if operands[0] == Number(0.0) && operands.len() == 3 => {
            let [low, high] = [1, 2].map(|end| part(&operands[end]));
            Some((format!("men on points {low} to {high}"), side.is_opponents()))
        }
        Apply(Divide, both) => match (counted(&both[0])?, counted(&both[1])?) {
            ((what, his), (men, too)) if men == "men" && his == too => Some((what + " a man", his)),
            _ => None,
        },
        Apply(Add, _) => {
            let point = |node: Node| match node {
                Node::Variable(it) => Some((it.as_point()?, it.is_opponents())),
                _ => None,
            };
            let points: Vec<_> =
                run_of(Add, count).into_iter().map(point).collect::<Option<_>>()?;
            let ((last, his), others) = points.split_last()?;
            let listed = others.iter().map(|point| point.0).join(", ");
            (points.iter().all_unique() && others.iter().all(|point| point.1 == *his))
                .then(|| (format!("men on points {listed} and {last}"), *his))
        }
        _ => None,
    }
}

/// A count, a comparison and a number, however the test has them. `pips <= 2 * men` is 2 a man.
fn against_number(test: &Node) -> Option<(Node, Operation, f64)> {
    let Apply(operation @ (Equal | Unequal | Less | AtMost | Greater | AtLeast), sides) = test
    else {
        return (!test.is_test()).then(|| (test.clone(), Unequal, 0.0));
    };
    match &sides[..] {
        [count, Number(limit)] => Some((count.clone(), *operation, *limit)),
        [Number(limit), count] => {
            let mirrored = [(Less, Greater), (Greater, Less), (AtMost, AtLeast), (AtLeast, AtMost)];
            let mirrored = mirrored.iter().find(|pair| pair.0 == *operation);
            Some((count.clone(), mirrored.map_or(*operation, |pair| pair.1), *limit))
        }
        [count, Apply(Multiply, both)] => {
            let ([Number(limit), men] | [men, Number(limit)]) = &both[..] else { return None };
            let each = Apply(Divide, vec![count.clone(), men.clone()]);
            counted(&each).map(|_| (each, *operation, *limit))
        }
        _ => None,
    }
}

/// The range that a test allows a count, if that is all it says.
struct Limits {
    count: Node,
    least: Option<f64>,
    most: Option<f64>,
}

impl Limits {
    fn of(test: &Node) -> Option<Self> {
        let (count, operation, limit) = against_number(test)?;
        let is_whole = limit.fract() == 0.0 && count.is_whole();
        let (least, most) = match operation {
            _ if count.parity_of().is_some() => return None,
            AtLeast => (Some(limit), None),
            AtMost => (None, Some(limit)),
            Equal => (Some(limit), Some(limit)),
            Greater if is_whole => (Some(limit + 1.0), None),
            Less if is_whole => (None, Some(limit - 1.0)),
            Unequal if is_whole && limit == 0.0 && counted(&count).is_some() => (Some(1.0), None),
            _ => return None,
        };
        Some(Self { count, least, most })
    }

    fn said(&self) -> Said {
        let range = match (self.least.map(number), self.most.map(number)) {
            (Some(least), Some(most)) if least == most => format!("exactly {least}"),
            (Some(least), Some(most)) => format!("{least} to {most}"),
            (Some(least), None) => format!("{least} or more"),
            (None, most) => format!("at most {}", most.unwrap_or_default()),
        };
        let (name, his) = match self.count {
            Node::Variable(variable) => (variable.name(), variable.is_opponents()),
            _ => ("", false),
        };
        match (name, counted(&self.count), self.least, self.most) {
            ("tallest", _, None, _) => Said::Has(format!("{range} men on a point"), his),
            ("tallest", ..) => Said::Has(format!("{range} men in the tallest stack"), his),
            ("highest", _, None, Some(top)) => {
                Said::Has(format!("no man above the {top}-point"), his)
            }
            ("highest", _, Some(point), None) => {
                Said::Has(format!("a man on the {point}-point or further back"), his)
            }
            ("highest", _, Some(point), most) if most == Some(point) => {
                Said::Has(format!("the rearmost man on the {point}-point"), his)
            }
            (_, Some((words, his)), _, Some(0.0)) => Said::Has(format!("no {words}"), his),
            (_, Some((words, his)), _, Some(1.0)) => {
                Said::Has(format!("{range} {}", singular(&words)), his)
            }
            (_, Some((words, his)), ..) => Said::Has(format!("{range} {words}"), his),
            _ => Said::Is(amount(&self.count), range),
        }
    }
}

fn singular(words: &str) -> String {
    let plurals = [("men", "man"), ("pips", "pip"), ("gaps", "gap"), ("points", "point")];
    let plurals = plurals.into_iter().chain([("crossovers", "crossover"), ("rolls", "roll")]);
    let first = plurals.filter_map(|both| Some((words.find(both.0)?, both))).min();
    first.map_or(words.into(), |(_, (many, one))| words.replacen(many, one, 1))
}

/// A test that is no simple range.
fn other(test: &Node) -> Said {
    if let Apply(Or, _) = test {
        return Said::Either(run_of(Or, test).iter().map(all).collect());
    }
    let (left, operation, right) = match (against_number(test), test) {
        (Some((count, operation, limit)), _) => (count, operation, Number(limit)),
        (None, Apply(operation, sides)) => (sides[0].clone(), *operation, sides[1].clone()),
        _ => unreachable!("anything but a test is compared with 0"),
    };
    if let (Some(count), Equal | Unequal, Number(rest @ (0.0 | 1.0))) =
        (left.parity_of(), operation, &right)
    {
        let parity = if (*rest == 1.0) == (operation == Equal) { "odd" } else { "even" };
        return match counted(count) {
            Some((words, his)) => Said::Has(format!("an {parity} number of {words}"), his),
            None => Said::Is(amount(count), parity.into()),
        };
    }
    let [size, before, between] = match operation {
        Equal => ["equal to", "as many", "as"],
        Unequal => ["other than", "more or fewer", "than"],
        Less => ["below", "fewer", "than"],
        AtMost => ["at most", "no more", "than"],
        Greater => ["above", "more", "than"],
        _ => ["at least", "at least as many", "as"],
    };
    match (counted(&left), counted(&right), &right) {
        (Some((words, his)), _, Number(limit)) => {
            let words = if *limit == 1.0 { singular(&words) } else { words };
            Said::Has(format!("{before} {between} {} {words}", number(*limit)), his)
        }
        (Some((words, his)), Some((others, too)), _) if his == too => {
            let others = others
                .strip_prefix("men ")
                .filter(|_| words.starts_with("men "))
                .unwrap_or(&others);
            Said::Has(format!("{before} {words} {between} {others}"), his)
        }
        (Some((words, his)), Some((others, _)), _) if words == others => {
            let other_side = if his { "you" } else { "the opponent" };
            Said::Has(format!("{before} {words} {between} {other_side}"), his)
        }
        _ => Said::Is(amount(&left), format!("{size} {}", part(&right))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
                "either Seret's S above 3, or no more men on the 1-point than on the 2-point",
            ),
        ] {
            assert_eq!(filter.parse::<Expression>().unwrap().condition_words().unwrap(), words);
        }
        assert_eq!("true".parse::<Expression>().unwrap().condition_words(), None);
    }

    #[test]
    fn tests_read_as_the_if_of_a_sentence() {
        for (test, words) in [
            ("men % 2", "you have an odd number of men"),
            (
                "men % 2 == 1 and pips / men <= 2.5",
                "you have an odd number of men, and at most 2½ pips a man",
            ),
            ("pips < 2.25 * men", "you have fewer than 2¼ pips a man"),
            (
                "not (men % 2 or p2 + p4 + p6)",
                "you have an even number of men, and no men on points 2, 4 and 6",
            ),
            (
                "not (gaps == 1 and 3 < opponent_men)",
                "you have more or fewer than 1 gap, or the opponent has at most 3 men",
            ),
            (
                "pips > opponent_pips and z >= 4",
                "you have more pips than the opponent, and Seret's Z is 4 or more",
            ),
        ] {
            assert_eq!(test.parse::<Expression>().unwrap().clause(), words);
        }
    }
}
