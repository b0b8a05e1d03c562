//! Reads the numbers in a table, whose decimal mark depends on where it was saved.

use pipple_engine::error::{Result, invalid};
use pipple_engine::text::excerpt;

const HEAVIEST: f64 = 1e15;

/// Whether `mark` stands where it could part thousands as well as decimals.
fn could_be_thousands(text: &str, mark: char) -> bool {
    text.trim_start_matches(['-', '−', '+']).split_once(mark).is_some_and(|(whole, decimals)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && decimals.len() == 3
    })
}

/// The marks that some number of a column shows to be decimal, and its first percentage with its line.
#[derive(Default)]
pub(crate) struct Marks {
    comma: bool,
    point: bool,
    percentage: Option<(usize, String)>,
}

impl Marks {
    pub(crate) fn learn(&mut self, line: usize, text: &str) {
        if self.percentage.is_none() && text.ends_with('%') {
            self.percentage = Some((line, excerpt(text)));
        }
        let is_decimal = |mark: char| text.contains(mark) && !could_be_thousands(text, mark);
        (self.comma, self.point) = (self.comma || is_decimal(','), self.point || is_decimal('.'));
    }

    /// Refuses a number such as `1,200` or `1.200` unless its column shows which is meant, and a
    /// plain one among percentages.
    pub(crate) fn check(&self, name: &str, text: &str, separator: u8) -> Result<()> {
        let Self { comma, point, ref percentage } = *self;
        let is_plain = !text.ends_with('%') && number(text).is_some_and(|number| number != 0.0);
        if let Some((line, other)) = percentage.as_ref().filter(|_| is_plain) {
            return Err(invalid!(
                "the {name} `{}` has no % sign, and `{other}` on line {line} has one, so they could be \
                 read 100 times apart. Give the sign to every row, or to none",
                excerpt(text)
            ));
        }
        // Semicolons come from places where a point may part thousands.
        let doubtful = [(',', point || !comma), ('.', comma || (separator == b';' && !point))];
        match doubtful.iter().find(|&&(mark, doubt)| doubt && could_be_thousands(text, mark)) {
            None => Ok(()),
            Some(&(mark, _)) => Err(invalid!(
                "the {name} `{text}` could mean {} or {}0; write it as one of those",
                text.replace(mark, ""),
                text.replace(',', ".")
            )),
        }
    }
}

/// A finite number, or a percentage as a fraction.
pub(crate) fn number(text: &str) -> Option<f64> {
    let (digits, whole) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest.trim(), 100.0));
    let number: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    number.is_finite().then_some(number / whole)
}

/// 1 or 0 for true or false, as spreadsheets write them in some languages.
pub(crate) fn truth(text: &str) -> Option<f64> {
    match &*text.to_lowercase() {
        "true" | "yes" | "wahr" | "vrai" | "verdadero" | "vero" | "waar" => Some(1.0),
        "false" | "no" | "falsch" | "faux" | "falso" | "onwaar" => Some(0.0),
        _ => None,
    }
}

pub(crate) fn weight(text: &str) -> Result<f64> {
    let in_range = |weight: &f64| *weight == 0.0 || (1.0 / HEAVIEST..=HEAVIEST).contains(weight);
    number(text).filter(in_range).ok_or_else(|| {
        invalid!("a weight is 0 or a number from 1e-15 to 1e15, not `{}`", excerpt(text))
    })
}
