//! Reads the weights in a table, whose decimal mark depends on where it was saved.

use pipple_engine::error::{Error, Result};
use pipple_engine::text::excerpt;

const HEAVIEST: f64 = 1e15;

/// Whether `mark` stands where it could part thousands as well as decimals.
fn could_be_thousands(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(whole, decimals)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && decimals.len() == 3
    })
}

/// Refuses a weight such as `1,200` or `1.200` unless the file shows which is meant. Each weight
/// comes with its line.
pub fn check_marks(weights: &[(usize, String)], separator: u8) -> Result<()> {
    let is_decimal =
        |mark: char| weights.iter().any(|(_, w)| w.contains(mark) && !could_be_thousands(w, mark));
    let (comma, point) = (is_decimal(','), is_decimal('.'));
    // Semicolons come from places where a point may part thousands.
    let doubtful = [(',', point || !comma), ('.', comma || (separator == b';' && !point))];
    for (line, text) in weights {
        if let Some((mark, _)) =
            doubtful.iter().find(|&&(mark, doubt)| doubt && could_be_thousands(text, mark))
        {
            let [whole, decimal] = [text.replace(*mark, ""), text.replace(',', ".") + "0"];
            let reason = format!(
                "the weight `{text}` could mean {whole} or {decimal}; write it as one of those"
            );
            return Err(Error::Invalid(reason).at(format!("line {line}")));
        }
    }
    Ok(())
}

pub fn weight(text: &str) -> Result<f64> {
    let number = text.replace(',', ".").parse().ok();
    let in_range = |weight: &f64| *weight == 0.0 || (1.0 / HEAVIEST..=HEAVIEST).contains(weight);
    number.filter(in_range).ok_or_else(|| {
        Error::Invalid(format!(
            "a weight is 0 or a number from 1e-15 to 1e15, not `{}`",
            excerpt(text)
        ))
    })
}
