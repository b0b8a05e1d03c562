//! Reads a family's text, or shows where it goes wrong.

use std::fmt;
use std::ops::RangeInclusive;

use pipple_engine::board::{BAR, MEN};
use pipple_engine::error::{Error, Result, require};

/// Each item multiplies the work of counting a side.
const MOST_ITEMS: usize = 25;
const EXAMPLE: &str = "A family is written like \"1:2-14 7-24:1\": 2 to 14 men on the 1-point, and \
    one man on points 7 to 24";

/// Some men, placed on some points in every way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub points: RangeInclusive<usize>,
    pub men: RangeInclusive<usize>,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.men.clone().into_inner() {
            (1, 1) => write!(f, "1 man"),
            (fewest, most) if fewest == most => write!(f, "{most} men"),
            (fewest, most) => write!(f, "{fewest} to {most} men"),
        }?;
        match self.points.clone().into_inner() {
            (BAR, _) => write!(f, " on the bar"),
            (low, high) if low == high => write!(f, " on the {low}-point"),
            (low, high) => write!(f, " anywhere on points {low} to {high}"),
        }
    }
}

/// `7`, or `7-24`.
fn range(text: &str, number: fn(&str) -> Option<usize>) -> Option<RangeInclusive<usize>> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(number(low)?..=number(high)?)
}

fn point(text: &str) -> Option<usize> {
    if text.eq_ignore_ascii_case("bar") { Some(BAR) } else { text.parse().ok() }
}

/// The items of each side.
pub(super) fn read(text: &str) -> Result<Vec<Vec<Item>>> {
    let mistake = |part: &str, reason: &str| {
        let at = part.as_ptr().addr() - text.as_ptr().addr();
        Error::pointing(text, at, format!("{reason}. {EXAMPLE}"))
    };
    let item = |word: &str| {
        let (points_text, men_text) =
            word.split_once(':').ok_or_else(|| mistake(word, "expected POINTS:MEN here"))?;
        let points = range(points_text, point)
            .filter(|it| 1 <= *it.start() && !it.is_empty() && *it.end() <= BAR)
            .ok_or_else(|| mistake(word, "points run from 1 to 24 and `bar`, the lower first"))?;
        let men = range(men_text, |it| it.parse().ok())
            .filter(|it| !it.is_empty() && *it.end() <= MEN.into())
            .ok_or_else(|| mistake(men_text, "men run from 0 to 15, the fewer first"))?;
        Ok(Item { points, men })
    };
    let side = |(place, side): (usize, &str)| {
        let words = side.split([' ', ',', ';']).filter(|word| !word.is_empty());
        let items = words.map(item).collect::<Result<Vec<_>>>()?;
        let [fewest, most] = [RangeInclusive::start, RangeInclusive::end]
            .map(|end| items.iter().map(|item| end(&item.men)).sum::<usize>());
        require!(items.len() <= MOST_ITEMS, "a side of a family has at most {MOST_ITEMS} items");
        match (place, fewest, most) {
            (2.., ..) => Err(mistake(side, "a family has one side or two")),
            (.., 0) => Err(mistake(side, "this side has no men")),
            (_, 16.., _) => {
                Err(mistake(side, &format!("this side has {fewest} men or more, of a player's 15")))
            }
            _ => Ok(items),
        }
    };
    text.split('/').enumerate().map(side).collect()
}
