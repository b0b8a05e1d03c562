//! A family of positions, such as every stack on the ace point with one straggler.

mod side;
mod spec;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use pipple_engine::board::{Position, Setup};
use pipple_engine::error::{Error, Remedy, Result, require};
use pipple_engine::text::{excerpt, grouped};

use side::Side;
use spec::Item;

/// The most positions that are listed. It is enough for every position on eight points.
const LARGEST: usize = 500_000;
/// A sample gives up after drawing this many positions, if nearly all are impossible.
const MOST_DRAWS: usize = 2 * LARGEST;
const SEED: u64 = 1982;

/// Every position of one pattern: a side, or two sides around a `/`.
///
/// It parses from text such as `1:2-14 7-24:1`. Each item `POINTS:MEN` places that many men on
/// those points in every way, and either part may be a range. It displays as that text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    text: String,
    sides: Vec<Vec<Item>>,
    sample: Option<usize>,
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.split_whitespace().join(" ");
        Ok(Self { sides: spec::read(&text)?, text, sample: None })
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Family {
    /// Takes a seeded sample of this many positions, each as likely as any other.
    pub fn with_sample(self, positions: usize) -> Result<Self> {
        require!(
            (1..=LARGEST).contains(&positions),
            "a sample has 1 to {} positions, not {positions}",
            grouped(LARGEST)
        );
        Ok(Self { sample: Some(positions), ..self })
    }

    /// The size of its sample, if it takes one.
    pub fn sample(&self) -> Option<usize> {
        self.sample
    }

    /// The highest point that a man of either side may be on.
    pub fn highest(&self) -> usize {
        self.sides.iter().flatten().map(|item| *item.points.end()).max().unwrap_or(0)
    }

    /// Refuses a family of one side, for a use that needs races.
    #[doc(hidden)]
    pub fn check_two_sides(&self) -> Result<()> {
        require!(
            self.sides.len() == 2,
            "the family `{}` has one side only, and this needs the opponent too. Give his men after a \
             slash, as in \"1-6:3 / 1-6:3\"",
            excerpt(&self.text)
        );
        Ok(())
    }

    /// A test of whether a roller, and his opponent if he has one, fit the pattern.
    #[doc(hidden)]
    pub fn test(&self) -> Result<impl Fn(&Position, Option<&Position>) -> bool> {
        let sides = self.counted()?;
        Ok(move |roller: &Position, opponent: Option<&Position>| {
            sides
                .iter()
                .zip([roller].into_iter().chain(opponent))
                .all(|(side, men)| side.holds(men))
        })
    }

    fn counted(&self) -> Result<Vec<Side>> {
        self.sides.iter().map(|items| Side::new(items)).collect()
    }

    /// What each side has: "2 to 14 men on the 1-point, and 1 man anywhere on points 7 to 24".
    pub fn words(&self) -> Vec<String> {
        let side = |items: &Vec<Item>| {
            let mut words = items.iter().map(Item::to_string).collect_vec();
            let last = words.pop().unwrap_or_default();
            if words.is_empty() { last } else { format!("{}, and {last}", words.join(", ")) }
        };
        self.sides.iter().map(side).collect()
    }

    /// Its positions in order, and whether they are all of them.
    pub(crate) fn list(&self) -> Result<(Vec<Setup>, bool)> {
        let sides = self.counted()?;
        let size: u128 = sides.iter().map(|side| u128::from(side.len())).product();
        // Two sides cannot share a point.
        let setup = |number: u128| match &sides[..] {
            [roller, opponent] => {
                let others = u128::from(opponent.len());
                let roller = Setup::from(roller.nth((number / others) as u64));
                roller.against(opponent.nth((number % others) as u64)).ok()
            }
            one => Some(Setup::from(one[0].nth(number as u64))),
        };
        let (setups, is_whole) = match self.sample.filter(|&wanted| (wanted as u128) < size) {
            Some(wanted) => {
                let mut rng = fastrand::Rng::with_seed(SEED);
                let numbers = std::iter::repeat_with(|| rng.u128(..size)).unique();
                let numbers = numbers.take(size.min(MOST_DRAWS as u128) as usize);
                let drawn = numbers.filter_map(|number| Some((number, setup(number)?)));
                let in_order = drawn.take(wanted).sorted_by_key(|drawn| drawn.0);
                (in_order.map(|drawn| drawn.1).collect_vec(), false)
            }
            None => {
                require!(
                    size <= LARGEST as u128 => Remedy::Sample,
                    "the family `{}` has {}{} positions, and the limit is {}",
                    excerpt(&self.text),
                    if sides.len() > 1 { "up to " } else { "" },
                    u64::try_from(size).map_or_else(|_| format!("{size:.1e}"), grouped),
                    grouped(LARGEST)
                );
                ((0..size).filter_map(setup).collect(), true)
            }
        };
        require!(
            !setups.is_empty(),
            "the family `{}` has no position, since its two sides share a point. Each side's points \
             are its own: your 24-point is the opponent's 1-point",
            excerpt(&self.text)
        );
        Ok((setups, is_whole))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Result<Vec<Setup>, String> {
        let listed = text.parse().and_then(|family: Family| family.list());
        listed.map(|listed| listed.0).map_err(|error| error.to_string())
    }

    #[test]
    fn well_known_families_have_their_sizes() {
        for (text, size) in [
            ("1:1-15", 15),
            ("1:2-14, 7–24:1", 13 * 18),
            ("1:2 2:2 3:2 4:2 5:2 6:2 1-6:3", 56),
            ("1-6:0-15", 54_263),
            ("1-6:2 1-6:1", 56),
            ("1:10-15 2:4", 2),
            ("1-2:1 / BAR:1 23-24:1", 2),
        ] {
            assert_eq!(list(text).unwrap().len(), size, "{text}");
        }
    }

    #[test]
    fn mistakes_are_shown_at_their_place() {
        for (text, column, cause) in [
            ("1:2 7", 4, "POINTS:MEN"),
            ("1:2 26:1", 4, "1 to 24"),
            ("6-1:2", 0, "the lower first"),
            ("1:2-16", 2, "0 to 15"),
            ("1:x", 2, "0 to 15"),
            ("1:8 2:8", 0, "16 men"),
            ("1:2/", 4, "no men"),
            ("", 0, "no men"),
            ("1:1/1:1/1:1", 8, "one side or two"),
        ] {
            let message = list(text).unwrap_err();
            assert!(message.contains(cause) && message.contains("1:2-14 7-24:1"), "{message}");
            assert_eq!(message.lines().last().unwrap().len(), 2 + column + 1, "{message}");
        }
        assert!(list("1:2 / 24:1").unwrap_err().contains("share a point"));
        assert!(list("1-24:15").unwrap_err().contains("15,471,286,560 positions"));
    }

    /// A man is as likely on any of the twelve points, so the mean is 15 × 6.5 pips.
    #[test]
    fn a_sample_is_even_seeded_and_has_no_repeat() {
        let family = "1-12:15 / 1-12:15".parse::<Family>().unwrap().with_sample(2000).unwrap();
        let (sample, is_whole) = family.list().unwrap();
        assert!(!is_whole && sample.len() == 2000 && sample.iter().all_unique());
        assert_eq!(sample, family.list().unwrap().0);
        let pips: u32 = sample.iter().flat_map(Setup::sides).map(|side| side.pips()).sum();
        assert!((f64::from(pips) / 4000.0 - 97.5).abs() < 1.0);
    }
}
