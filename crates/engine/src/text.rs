//! Small helpers for the text that we read and write.

mod input;
mod settings;

pub use input::{Expected, decode, place, read_bytes, read_file};
pub use settings::read_settings;

/// Advice for a mistyped name: the nearest known one, or all of them if none is near.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let typed = typed.to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    match known.iter().min_by_key(|name| distance(name)) {
        Some(nearest) if distance(nearest) <= 1 + typed.len() / 3 => {
            format!("did you mean `{nearest}`?")
        }
        _ => format!("the choices are {}", known.join(", ")),
    }
}

/// The start of a user's text, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 64;
    let start = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    start.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// The same words, to start a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A count with commas between its thousands.
pub fn grouped<N: TryInto<u64>>(count: N) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        count @ ..1000 => count.to_string(),
        count => format!("{},{:03}", grouped::<u64>(count / 1000), count % 1000),
    }
}

/// A count with its noun: "1 man", "2 men".
pub fn counted(count: impl TryInto<u64> + Copy, one: &str, many: &str) -> String {
    let noun = if matches!(count.try_into(), Ok(1)) { one } else { many };
    format!("{} {noun}", grouped(count))
}

/// A count as prose has it: in words up to ten.
pub fn spelled(count: u32) -> String {
    let words =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    words.get(count as usize).map_or_else(|| grouped(count), |&word| word.into())
}

/// A point as a player names it: "the ace point", "the 5-point".
pub fn point_name(point: usize) -> String {
    if point == 1 { "the ace point".into() } else { format!("the {point}-point") }
}

/// Items as prose lists them: "a, b and c".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// From here on, a number's digits are too many to read, and mostly noise.
const TOO_LONG: f64 = 1e15;

/// A number to `places` decimals, never "-0".
pub fn fixed(value: f64, places: usize) -> String {
    if value.abs() >= TOO_LONG {
        return format!("{value:.2e}");
    }
    let text = format!("{value:.places$}");
    match text.strip_prefix('-') {
        Some(size) if size.chars().all(|c| c == '0' || c == '.') => size.into(),
        _ => text,
    }
}

/// A number to `places` decimals, or to three digits where those would show fewer or far more.
pub fn significant(value: f64, places: usize) -> String {
    match value.abs() {
        0.0 => fixed(value, places),
        size @ 1e-3..1e9 => fixed(value, places.max((2.0 - libm::log10(size).floor()) as usize)),
        _ => format!("{value:.2e}"),
    }
}

/// A number to at most `places` decimals, without trailing zeros.
pub fn trimmed(value: f64, places: usize) -> String {
    let text = fixed(value, places);
    if places == 0 || value.abs() >= TOO_LONG {
        text
    } else {
        text.trim_end_matches('0').trim_end_matches('.').into()
    }
}

/// A number such as 49/6, if that is just what it is and its decimals would never end.
pub fn as_fraction(value: f64) -> Option<String> {
    let is_it = |below: &f64| (value * below).round() / below == value;
    let below = (3..=600)
        .map(f64::from)
        .find(is_it)
        .filter(|_| value.abs() < 1e6 && value.to_string().len() > 14)?;
    Some(format!("{}/{below}", (value * below).round()))
}

/// A number as a player writes it, such as 2½ or −1.
pub fn halves(value: f64) -> String {
    let text = trimmed(value, 1).replace('-', "−");
    match text.strip_suffix(".5") {
        Some(whole @ ("0" | "−0")) => whole.replace('0', "½"),
        Some(whole) => format!("{whole}½"),
        None => text,
    }
}

/// A fraction as a percentage.
pub fn percent(fraction: f64, places: usize) -> String {
    format!("{}%", fixed(100.0 * fraction, places))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_naturally() {
        assert_eq!(fixed(-0.001, 2), "0.00");
        assert_eq!(fixed(-0.01, 2), "-0.01");
        let shown = [3.031e-5, -0.012_34, 0.5, 12.3456, 2.5e40, 0.0].map(|x| significant(x, 3));
        assert_eq!(shown, ["3.03e-5", "-0.0123", "0.500", "12.346", "2.50e40", "0.000"]);
        assert_eq!(
            [49.0 / 6.0, 0.125, 0.1 + 0.2].map(as_fraction),
            [Some("49/6".into()), None, None]
        );
        assert_eq!(trimmed(120.0, 3), "120");
        assert_eq!(trimmed(1.2000001, 3), "1.2");
        assert_eq!(counted(54_263, "man", "men"), "54,263 men");
        assert_eq!(counted(1, "man", "men"), "1 man");
    }

    #[test]
    fn a_far_name_gets_the_whole_list() {
        assert_eq!(suggest("PISP", ["men", "pips"]), "did you mean `pips`?");
        assert_eq!(suggest("height", ["men", "pips"]), "the choices are men, pips");
    }
}
