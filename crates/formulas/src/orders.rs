//! Rules of thumb for plays: orders of preference among the positions that a roll can leave.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;

use itertools::Itertools;
use pipple_engine::board::Position;
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::text::{excerpt, suggest};
use serde::{Deserialize, Serialize};

use crate::features::{Expression, check_name, efforts};

/// The chances of a gammon at which it is in doubt.
pub const IN_DOUBT: RangeInclusive<f64> = 0.02..=0.98;
const MOST_STEPS: usize = 12;
/// Values this close are one value, reached by two sums.
const TIE: f64 = 1e-9;

/// What the roller is playing for. It parses from its key, such as `bear_off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// All his men are home.
    BearOff,
    /// He has a man outside, and his gammon is not in doubt.
    BearIn,
    /// He loses a gammon 2 to 98% of the time.
    SaveGammon,
}

impl Phase {
    /// In the order of a league.
    pub const ALL: [Self; 3] = [Self::BearOff, Self::BearIn, Self::SaveGammon];

    /// The phase whose order the roller should follow, given his chance of losing a gammon.
    pub fn of(roller: &Position, lose_gammon: f64) -> Self {
        match roller.is_home() {
            _ if IN_DOUBT.contains(&lose_gammon) => Self::SaveGammon,
            true => Self::BearOff,
            false => Self::BearIn,
        }
    }

    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        ["bear_off", "bear_in", "save_gammon"][self as usize]
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        ["Bearing off", "Bearing in", "Saving the gammon"][self as usize]
    }
}

impl FromStr for Phase {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, keys) = (text.to_lowercase().replace('-', "_"), Self::ALL.map(Self::key));
        Self::ALL
            .into_iter()
            .find(|phase| phase.key() == key)
            .ok_or_else(|| invalid!("`{}` is no phase: {}", excerpt(text), suggest(text, keys)))
    }
}

/// One preference: the least value of an expression, on the position that a play leaves.
#[derive(Clone, Debug)]
pub struct Step {
    /// The play that leaves its least value is preferred.
    pub expression: Expression,
    /// The same as a sentence.
    pub words: String,
}

impl Step {
    /// It has the words of a sentence that the search knows, if it means the same.
    pub(crate) fn new(expression: Expression) -> Self {
        let known = CATALOGUE.sentences.iter().find(|(_, it)| it.expression.is_same(&expression));
        let unknown = || format!("Leave the least value of {expression}.");
        Self { words: known.map_or_else(unknown, |(_, step)| step.words.clone()), expression }
    }

    /// The sentences that a search may use in a phase.
    pub fn known(phase: Phase) -> impl Iterator<Item = &'static Self> {
        CATALOGUE.sentences.iter().filter(move |it| it.0.contains(&phase)).map(|it| &it.1)
    }

    /// Its value after each play. One that has none is infinite, and so comes last.
    pub fn values(&self, afters: &[Position], opponent: &Position) -> Vec<f64> {
        let value = |after| self.expression.between(after, opponent).unwrap_or(f64::INFINITY);
        afters.iter().map(value).collect()
    }
}

/// Keeps the plays with the least value.
pub fn keep_least(plays: &mut Vec<usize>, values: &[f64]) {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let mut values = values.iter();
    plays.retain(|_| values.next().is_some_and(|&value| value <= least + TIE));
}

/// A rule of thumb for plays. It prefers the least value of its first expression, then of the next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Order {
    /// Its key in JSON and CSV.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// Whose it is, and how we read it.
    pub about: String,
    #[doc(hidden)]
    pub steps: Vec<Step>,
}

impl Order {
    #[doc(hidden)]
    pub fn new(name: &str, title: &str, about: &str, steps: Vec<Step>) -> Self {
        Self { name: name.into(), title: title.into(), about: about.into(), steps }
    }

    /// The order that `pipple play-rules --fit` found for a phase.
    pub fn ours(phase: Phase) -> &'static Self {
        Self::shipped(phase).find(|order| order.is_ours()).expect("each phase has our order")
    }

    /// The published orders of a phase, and ours.
    pub fn shipped(phase: Phase) -> impl Iterator<Item = &'static Self> {
        CATALOGUE.orders.iter().filter(move |it| it.0 == phase).map(|it| &it.1)
    }

    /// Whether it is pipple's own, and no published one.
    pub fn is_ours(&self) -> bool {
        self.name == "pipple"
    }

    /// The mental steps to judge one play by every sentence.
    pub fn effort(&self) -> u32 {
        efforts(self.steps.iter().map(|step| &step.expression)).into_iter().sum()
    }

    /// Its expressions, as `--order` takes them.
    pub fn expressions(&self) -> String {
        self.steps.iter().map(|step| &step.expression).join("; ")
    }

    /// The places in `afters` of the plays that are left after each step.
    pub fn work(&self, afters: &[Position], opponent: &Position) -> Vec<Vec<usize>> {
        let mut left = (0..afters.len()).collect_vec();
        let narrow = |step: &Step| {
            if left.len() > 1 {
                let tied = left.iter().map(|&play| afters[play]).collect_vec();
                keep_least(&mut left, &step.values(&tied, opponent));
            }
            left.clone()
        };
        self.steps.iter().map(narrow).collect()
    }

    /// The places in `afters` of the plays that it prefers. They are several if it leaves a tie.
    pub fn choose(&self, afters: &[Position], opponent: &Position) -> Vec<usize> {
        self.work(afters, opponent).pop().unwrap_or_else(|| (0..afters.len()).collect())
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('=');
        let is_test = |(name, rest): &(&str, &str)| {
            name.ends_with(['<', '>', '!']) || name.contains(';') || rest.starts_with('=')
        };
        let Some((name, steps)) = parts.filter(|parts| !is_test(parts)) else {
            return Err(invalid!(
                "`{}` has no name: write an order as NAME=\"EXPR; EXPR\", such as mine=\"men; empties\"",
                excerpt(text)
            ));
        };
        let (name, steps) = (name.trim(), steps.trim().trim_matches(['"', '\'']));
        check_name(name)?;
        let steps = steps.split(';').map(str::trim).filter(|step| !step.is_empty()).collect_vec();
        require!(
            (1..=MOST_STEPS).contains(&steps.len()),
            "an order has 1 to {MOST_STEPS} expressions, and `{name}` has {}",
            steps.len()
        );
        let step = |text: &str| {
            let expression: Expression = text.parse()?;
            require!(
                expression.is_for_players(),
                "`{text}` needs the solver, so no order can use it"
            );
            Ok(Step::new(expression))
        };
        let steps: Result<_> = steps.into_iter().map(step).collect();
        Ok(Self::new(name, name, "Your order.", steps.map_err(|e| e.at(format!("in `{name}`")))?))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredOrder {
    phase: Phase,
    name: String,
    title: String,
    about: String,
    steps: Vec<String>,
}

/// `sentences` has each one's expression, its words and its phases.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    sentences: Vec<(String, String, Vec<Phase>)>,
    order: Vec<StoredOrder>,
}

struct Catalogue {
    sentences: Vec<(Vec<Phase>, Step)>,
    orders: Vec<(Phase, Order)>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let stored: Stored = toml::from_str(pipple_data::PLAY_ORDERS).expect("the orders are TOML");
    let step = |text: &str| {
        let (_, words, _) = stored.sentences.iter().find(|it| it.0 == text).expect("it has words");
        Step { expression: text.parse().expect("a shipped expression"), words: words.clone() }
    };
    let order = |it: &StoredOrder| {
        let steps = it.steps.iter().map(|text| step(text)).collect();
        (it.phase, Order::new(&it.name, &it.title, &it.about, steps))
    };
    Catalogue {
        sentences: stored.sentences.iter().map(|it| (it.2.clone(), step(&it.0))).collect(),
        orders: stored.order.iter().map(order).collect(),
    }
});

#[cfg(test)]
mod tests {
    use pipple_engine::board::legal_plays;

    use super::*;

    fn chosen(order: &Order, side: &str, dice: &str) -> Vec<String> {
        let plays = legal_plays(side.parse().unwrap(), dice.parse().unwrap());
        let afters = plays.iter().map(|play| play.after()).collect_vec();
        let left = order.choose(&afters, &"1:6".parse().unwrap());
        left.into_iter().map(|play| plays[play].to_string()).sorted().collect()
    }

    #[test]
    fn the_published_orders_worked_by_hand() {
        let named = |phase, name| Order::shipped(phase).find(|it| it.name == name).unwrap();
        let off = |name| chosen(named(Phase::BearOff, name), "6:2 5:2 3:1 1:1", "21");
        assert_eq!(off("greedy"), ["3/off", "5/3 1/off", "6/4 1/off"]);
        assert_eq!(off("greedy_fill"), ["6/4 1/off"]);
        let save = |name| chosen(named(Phase::SaveGammon, name), "16:1 8:1 6:13", "31");
        assert_eq!(save("crossovers"), ["16/12"]);
        assert_eq!(save("magriel"), ["16/12"]);
        let save = |name| chosen(named(Phase::SaveGammon, name), "18:1 8:1 6:13", "31");
        assert_eq!(save("crossovers"), ["18/17 8/5"]);
        assert_eq!(save("magriel"), ["18/14", "18/15 8/7"]);
    }

    #[test]
    fn a_play_without_a_value_comes_last() {
        assert_eq!(chosen(&"a=1 / p1".parse().unwrap(), "6:1 3:1", "21"), ["6/5 3/1"]);
    }

    #[test]
    fn a_bad_order_says_why() {
        for (text, why) in [
            ("men; empties", "has no name"),
            ("p1 >= 2", "has no name"),
            ("mine= ; ", "1 to 12 expressions"),
            ("mine=men; emptys", "`empties`"),
            ("mine=persistence", "needs the solver"),
        ] {
            let error = text.parse::<Order>().unwrap_err().to_string();
            assert!(error.contains(why), "{error}");
        }
    }
}
