//! Reads an expression, or shows where it goes wrong.

use std::cell::OnceCell;
use std::str::FromStr;

use pipple_engine::error::{Error, Result};
use pipple_engine::text::{excerpt, suggest};

use super::expression::{Node, Operation, point_range};
use super::{Expression, FUNCTIONS, Variable};

const LONGEST: usize = 4_000;
const DEEPEST: i32 = 32;
const OPPONENTS: &str = "opponent_";

/// A byte offset, and what is wrong there.
type Mistake = (usize, String);

/// What the names in an expression stand for.
#[derive(Clone, Copy)]
pub(super) enum Names<'a> {
    /// The counts of the men.
    Board,
    /// These numbers, each as the variable with its index.
    Given(&'a [&'a str]),
}

fn chain(first: Node, rest: Vec<(Operation, Node)>) -> Node {
    rest.into_iter()
        .fold(first, |left, (operation, right)| Node::Apply(operation, vec![left, right]))
}

fn prefixed(operations: Vec<Operation>, node: Node) -> Node {
    operations.into_iter().fold(node, |node, operation| Node::Apply(operation, vec![node]))
}

// Only brackets recurse, so their limit bounds the parser's stack.
peg::parser! {
    grammar language(names: Names<'_>, mistake: &OnceCell<Mistake>) for str {
        pub rule whole() -> Node = node:or() _ { node }

        rule _ = [c if c.is_whitespace()]*
        rule word() -> &'input str = $([c if c.is_alphabetic() || c == '_'] [c if c.is_alphanumeric() || c == '_']*)
        rule keyword(wanted: &str) = _ found:word() {? found.eq_ignore_ascii_case(wanted).then_some(()).ok_or("") }

        rule or() -> Node = first:and() rest:(keyword("or") node:and() { (Operation::Or, node) })* { chain(first, rest) }
        rule and() -> Node = first:not() rest:(keyword("and") node:not() { (Operation::And, node) })* { chain(first, rest) }
        rule not() -> Node = nots:(keyword("not") { Operation::Not })* node:test() { prefixed(nots, node) }

        rule test() -> Node = left:sum() right:(_ test:comparison() node:sum() { (test, node) })? {
            chain(left, Vec::from_iter(right))
        }
        rule comparison() -> Operation
            = "==" { Operation::Equal } / "!=" { Operation::Unequal }
            / ("<=" / "≤") { Operation::AtMost } / (">=" / "≥") { Operation::AtLeast }
            / "<" { Operation::Less } / ">" { Operation::Greater }

        rule minus() = "-" / "−"
        rule sum() -> Node = first:product() rest:(_ o:("+" { Operation::Add } / minus() { Operation::Subtract }) node:product() { (o, node) })* {
            chain(first, rest)
        }
        rule product() -> Node = first:power() rest:(_ o:scaling() node:power() { (o, node) })* { chain(first, rest) }
        rule scaling() -> Operation = ("*" / "×") { Operation::Multiply } / "/" { Operation::Divide } / "%" { Operation::Remainder }

        rule signs() -> Vec<Operation> = signs:(_ o:("+" { None } / minus() { Some(Operation::Negate) }) { o })* {
            // Two minus signs cancel, so a run of them makes no tree deeper.
            vec![Operation::Negate; signs.into_iter().flatten().count() % 2]
        }
        rule power() -> Node = first:(s:signs() node:atom() { (s, node) }) rest:(_ "^" s:signs() node:atom() { (s, node) })* {
            let mut tower = std::iter::once(first).chain(rest).rev();
            let top = tower.next().map(|(signs, node)| prefixed(signs, node)).expect("a first atom");
            tower.fold(top, |exponent, (signs, base)| prefixed(signs, Node::Apply(Operation::Power, vec![base, exponent])))
        }

        rule digits() = ['0'..='9']+
        rule atom() -> Node
            = _ text:$((digits() ("." digits()?)? / "." digits()) quiet!{(['e' | 'E'] ['+' | '-']? digits())?}) {?
                text.parse().map(Node::Number).or(Err("a number"))
            }
            / _ "(" node:or() _ ")" { node }
            / _ at:position!() name:word() operands:(_ "(" list:(or() ** (_ ",")) _ ")" { list })? {
                names.resolve(&name.to_lowercase(), operands).unwrap_or_else(|reason| {
                    mistake.get_or_init(|| (at, reason));
                    Node::Number(f64::NAN)
                })
            }
    }
}

impl Names<'_> {
    fn resolve(self, name: &str, operands: Option<Vec<Node>>) -> Result<Node, String> {
        let Self::Given(given) = self else { return resolve(name, operands) };
        let place = given.iter().position(|known| known.to_lowercase() == name);
        let is_function = FUNCTIONS.iter().any(|function| function.name == name);
        match (place.and_then(|place| Variable::all().nth(place)), operands) {
            (Some(variable), None) => Ok(Node::Variable(variable)),
            (Some(_), _) => Err(format!("`{name}` is not a function; to multiply, write `*`")),
            (_, None) if name == "true" || name == "false" => resolve(name, None),
            (_, Some(one)) if name == "erf" && one.len() == 1 => {
                Ok(Node::Apply(Operation::Erf, one))
            }
            (_, operands) if is_function && !["over", "short", "opponent"].contains(&name) => {
                resolve(name, operands)
            }
            _ => Err(format!(
                "unknown name `{}`; here there are only {}",
                excerpt(name),
                given.join(", ")
            )),
        }
    }
}

/// The variable or the call that a name stands for.
fn resolve(name: &str, operands: Option<Vec<Node>>) -> Result<Node, String> {
    let variable = match name.strip_prefix(OPPONENTS) {
        Some(own) => Variable::named(own).map(Variable::other),
        None => Variable::named(name).or((name == "target").then_some(Variable::TARGET)),
    };
    let function = FUNCTIONS.iter().find(|function| function.name == name);
    match (variable, function, operands) {
        (Some(variable), _, None) => Ok(Node::Variable(variable)),
        (Some(_), _, Some(_)) => Err(format!("`{name}` is not a function; to multiply, write `*`")),
        (_, Some(function), Some(mut operands)) if (function.takes)(operands.len()) => {
            if function.operation == Operation::Opponent {
                operands[0].turn_round();
                return Ok(operands.remove(0));
            }
            if let (
                Operation::Over(_) | Operation::Short(_),
                [_, Node::Number(lo), Node::Number(hi)],
            ) = (function.operation, &operands[..])
                && point_range(*lo, *hi).is_none()
            {
                return Err(format!("the points of `{name}` run from 1 to 24, the lower first"));
            }
            Ok(Node::Apply(function.operation, operands))
        }
        (_, Some(function), _) => Err(format!("`{name}` is written {}", function.usage)),
        (.., None) if name == "true" || name == "false" => {
            Ok(Node::Number(f64::from(name == "true")))
        }
        _ => {
            // A list of every point would bury the other names.
            let listed = Variable::all().filter(|v| v.as_point().is_none_or(|p| p <= 7 || p == 24));
            let side = if name.starts_with("opp") { OPPONENTS } else { "" };
            let names: Vec<String> =
                listed.map(|known| format!("{side}{}", known.name())).collect();
            let known = names.iter().map(String::as_str).chain(FUNCTIONS.iter().map(|f| f.name));
            Err(format!("unknown name `{}`; {}", excerpt(name), suggest(name, known)))
        }
    }
}

/// Words for a syntax error, given the text before and after the place where parsing stopped.
fn explain(before: &str, after: &str) -> &'static str {
    let wants_value =
        before.trim_end().ends_with(|c| "+-*/%^<>=(,".contains(c)) || before.is_empty();
    match after.chars().next() {
        None if !wants_value && depths(before).last() > Some(0) => "a `)` is missing",
        _ if wants_value => "expected a number, a name or `(` here",
        None => "the expression stops too soon",
        Some('<' | '>') => "tests cannot be chained: join them with `and`",
        Some('=') => "write `==` to test for equality, and join tests with `and`",
        Some('&' | '|' | '!') => "write `and`, `or` and `not` as words",
        Some(')') => "this `)` closes nothing",
        Some(',') => "a comma belongs between a function's values; decimals take a point",
        Some(_) => "expected an operator here, such as `*` or `and`",
    }
}

/// The depth of brackets after each byte.
fn depths(text: &str) -> impl Iterator<Item = i32> {
    text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    })
}

fn parse(text: &str, names: Names) -> Result<Node, Mistake> {
    if let Some(at) = depths(text).position(|depth| depth > DEEPEST) {
        return Err((at, format!("brackets nest deeper than the limit of {DEEPEST}")));
    }
    let mistake = OnceCell::new();
    let parsed = language::whole(text, names, &mistake);
    if let Some(mistake) = mistake.into_inner() {
        return Err(mistake);
    }
    parsed.map_err(|error| {
        // A stray word fails only at its end, where it turns out to be no keyword.
        let mut at = error.location.offset;
        if error.expected.tokens().any(str::is_empty)
            && !error.expected.tokens().any(|t| t == "\"*\"")
        {
            at = text[..at].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
            // A number may run into the word, as in `2p1`.
            at += text[at..].chars().take_while(char::is_ascii_digit).count();
        }
        (at, explain(&text[..at], &text[at..]).into())
    })
}

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text, Names::Board)
    }
}

pub(super) fn read(text: &str, names: Names) -> Result<Expression> {
    if text.chars().count() > LONGEST {
        return Err(Error::TooLarge(format!(
            "the expression `{}` is longer than the limit of {LONGEST} characters",
            excerpt(text)
        )));
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match parse(&text, names) {
        Ok(root) => Ok(Expression { text, root }),
        Err((at, reason)) => Err(Error::pointing(&text, at, reason)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_are_explained_at_their_place() {
        for (text, column, advice) in [
            ("p1 + tallets", 5, "did you mean `tallest`?"),
            ("opponent_pip", 0, "did you mean `opponent_pips`?"),
            ("mx(p1, 0)", 0, "did you mean `max`?"),
            ("1 + if(p1, 0)", 4, "if(test, a, b)"),
            ("over(2, 4, 1)", 0, "the lower first"),
            ("(p1 + 2", 7, "`)` is missing"),
            ("p1 + * 2", 5, "expected a number"),
            ("p1 +", 4, "expected a number"),
            ("2 p1", 2, "expected an operator"),
            ("2p1", 1, "expected an operator"),
            ("p1 + 3.5men", 8, "expected an operator"),
            ("men = 7", 4, "`==`"),
            ("30 <= pips <= 70", 11, "chained"),
            ("p1 && p2", 3, "as words"),
            ("1,5 * p1", 1, "decimals"),
            ("", 0, "expected a number"),
        ] {
            let message = text.parse::<Expression>().unwrap_err().to_string();
            assert!(message.contains(advice), "{message}");
            assert_eq!(message.lines().last().unwrap().len(), 2 + column + 1, "{message}");
        }
    }

    #[test]
    fn limits_are_refused_and_all_within_them_works() {
        let nested = |depth| format!("{}1{}", "abs(".repeat(depth), ")".repeat(depth));
        assert!(nested(33).parse::<Expression>().unwrap_err().to_string().contains("limit of 32"));
        assert!("1".repeat(4001).parse::<Expression>().unwrap_err().to_string().contains("4000"));
        assert!(nested(32).replace(')', "").parse::<Expression>().is_err());
        for text in
            [nested(32), "-".repeat(3998) + "1", "1^".repeat(1999) + "1", "1*".repeat(1999) + "1"]
        {
            let expression: Expression = text.parse().unwrap();
            assert_eq!(expression.of(&"1:1".parse().unwrap()), Some(1.0));
        }
    }
}
