//! A count for the chance of a gammon in a race that is lost, which a player can do at the board.

use std::sync::LazyLock;

use itertools::Itertools;
use pipple_engine::board::{MEN, Position};
use pipple_engine::text::{counted, halves, percent};
use pipple_page::Table;
use serde::{Deserialize, Serialize};

use crate::features::{Expression, efforts};

/// This many points from an even chance, each further point counts only a [`TAIL`]th.
const KNEE: f64 = 30.0;
const TAIL: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Side {
    /// He has all 15 men.
    Loser,
    Winner,
}

/// One thing that a side counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Part {
    pub side: Side,
    #[serde(with = "as_text")]
    pub add: Expression,
    pub times: f64,
    /// What is counted, in the singular.
    pub each: String,
}

mod as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Expression;

    pub(crate) fn serialize<S: Serializer>(
        expression: &Expression,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_str(expression)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Expression, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

impl Part {
    /// How many of its things there are in a race.
    pub fn count(&self, loser: &Position, winner: &Position) -> f64 {
        let side = if self.side == Side::Loser { loser } else { winner };
        self.add.in_race(side).expect("a count has a value")
    }

    fn words(&self) -> String {
        format!("{} for each {}", halves(self.times), self.each)
    }
}

/// A count for each side, and a table that turns the loser's deficit into a chance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GammonCount {
    /// What the loser's count starts from.
    pub start: f64,
    /// What the loser adds if the winner is on roll.
    pub turn: f64,
    /// The points of chance for each pip of deficit, by the winner's rolls from 1. The last holds on.
    pub slopes: Vec<f64>,
    #[doc(hidden)]
    pub parts: Vec<Part>,
}

/// The gammon count on one position.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GammonWorking {
    /// Whether the roller is the one who may be gammoned.
    pub roller_at_risk: bool,
    /// Each step, the totals among them.
    pub lines: Vec<GammonLine>,
    /// The loser's count and the winner's.
    pub counts: [f64; 2],
    /// The count's chance that the side at risk is gammoned, as a fraction.
    pub chance: f64,
}

/// One step of the gammon count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GammonLine {
    /// What is counted.
    pub words: String,
    /// What it comes to.
    pub value: f64,
    /// Whether it sums up the lines above it.
    pub is_total: bool,
}

/// Half the winner's men, rounded up.
pub fn rolls(winner: &Position) -> usize {
    winner.men().div_ceil(2).into()
}

/// The chance, as a fraction, that is `points` above even before the tails are flattened.
pub fn chance_at(points: f64) -> f64 {
    let size = points.abs().min(KNEE + (points.abs() - KNEE) / TAIL).min(50.0);
    0.5 + size.copysign(points) / 100.0
}

impl GammonCount {
    /// The count that `pipple play-rules --fit` found.
    pub fn shipped() -> &'static Self {
        static COUNT: LazyLock<GammonCount> =
            LazyLock::new(|| toml::from_str(pipple_data::GAMMON_COUNT).expect("a valid count"));
        &COUNT
    }

    /// The count of the side at risk, or of the one further behind if both have all their men.
    /// `None` if each has a man off. For a play, the opponent is the roller.
    pub fn work(&self, roller: &Position, opponent: &Position) -> Option<GammonWorking> {
        let ways = [(roller, opponent, true), (opponent, roller, false)].into_iter();
        let at_risk = ways.filter(|(loser, winner, _)| loser.men() == MEN && winner.men() > 0);
        let deficit = |working: &GammonWorking| working.counts[0] - working.counts[1];
        let worked = at_risk.map(|(loser, winner, is_on_roll)| self.of(loser, winner, is_on_roll));
        worked.max_by(|a, b| deficit(a).total_cmp(&deficit(b)))
    }

    /// Works the count for the side that may be gammoned, who `is_on_roll` or not.
    pub fn of(&self, loser: &Position, winner: &Position, is_on_roll: bool) -> GammonWorking {
        let (mut lines, mut counts) = (Vec::new(), [0.0; 2]);
        let line = |words: String, value, is_total| GammonLine { words, value, is_total };
        for (side, title) in
            [(Side::Loser, "The loser's count"), (Side::Winner, "The winner's count")]
        {
            let first = lines.len();
            for part in self.parts.iter().filter(|part| part.side == side) {
                lines.push(line(part.words(), part.times * part.count(loser, winner) + 0.0, false));
            }
            if side == Side::Loser {
                let words = format!("{} if the winner is on roll", halves(self.turn));
                lines.push(line(words, if is_on_roll { 0.0 } else { self.turn }, false));
            }
            // A start below 0 is the winner's, so that nothing is taken away.
            if self.start != 0.0 && (self.start > 0.0) == (side == Side::Loser) {
                let start = self.start.abs();
                lines.push(line(format!("{} more", halves(start)), start, false));
            }
            counts[side as usize] = lines[first..].iter().map(|line| line.value).sum();
            lines.push(line(title.into(), counts[side as usize], true));
        }
        let (deficit, slope) = (counts[0] - counts[1], self.slope(winner));
        lines.extend([
            line("The deficit: loser's less winner's".into(), deficit, true),
            line("The table's figure for the winner's rolls".into(), slope, false),
            line("50 + deficit × figure".into(), 50.0 + deficit * slope, false),
        ]);
        let chance = chance_at(deficit * slope);
        GammonWorking { roller_at_risk: is_on_roll, lines, counts, chance }
    }

    /// The table's figure for the winner's rolls.
    #[doc(hidden)]
    pub fn slope(&self, winner: &Position) -> f64 {
        self.slopes[rolls(winner).clamp(1, self.slopes.len()) - 1]
    }

    /// What is done with a figure far from 50.
    #[doc(hidden)]
    pub fn tail_words() -> String {
        format!("Past {} or under {}, count only a third of the rest", 50.0 + KNEE, 50.0 - KNEE)
    }

    /// The table: the winner's rolls, and the points of chance for each pip.
    #[doc(hidden)]
    pub fn cells(&self) -> Vec<(String, f64)> {
        let label = |rolls| format!("{rolls}{}", if rolls == self.slopes.len() { "+" } else { "" });
        (1..).map(label).zip(self.slopes.iter().copied()).collect()
    }

    /// The whole method, a sentence for each step.
    pub fn instructions(&self) -> Vec<String> {
        let counts = |side, more: Vec<String>| {
            let parts = self.parts.iter().filter(|part| part.side == side).map(Part::words);
            let is_his = self.start != 0.0 && (self.start > 0.0) == (side == Side::Loser);
            let start = is_his.then(|| format!("{} more", halves(self.start.abs())));
            parts.chain(more).chain(start).join("; ")
        };
        let turn = format!("{} if the winner is on roll", halves(self.turn));
        let cell = |(rolls, slope): (usize, &f64)| {
            format!("{} with {}", halves(*slope), counted(rolls, "roll", "rolls"))
        };
        vec![
            format!("The loser counts {}.", counts(Side::Loser, vec![turn])),
            format!("The winner counts {}.", counts(Side::Winner, Vec::new())),
            format!(
                "The chance of a gammon is 50%, plus this for each pip by which the loser's count \
                 is higher, or less if it is lower: {} or more.",
                (1..).zip(&self.slopes).map(cell).join(", ")
            ),
            format!("{}.", Self::tail_words()),
        ]
    }

    /// The mental steps, by the convention of the cube rules.
    pub fn effort(&self) -> u32 {
        let scaling = |times: f64| u32::from(times != 1.0) + u32::from(times.fract() != 0.0);
        let of_side = |side| {
            let parts = self.parts.iter().filter(|part| part.side == side).collect_vec();
            let reading: u32 = efforts(parts.iter().map(|part| &part.add)).into_iter().sum();
            reading + parts.iter().map(|part| 1 + scaling(part.times)).sum::<u32>()
        };
        let constants =
            1 + scaling(self.turn) + scaling(self.start.abs()) * u32::from(self.start != 0.0);
        // The table, a product with halves, and 50; then a test, a difference, a third and a sum.
        of_side(Side::Loser) + of_side(Side::Winner) + constants + 4 + 4
    }
}

impl GammonWorking {
    /// Its steps as a table.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        let steps = self.lines.iter().map(|line| (line.words.clone(), nearest_half(line.value)));
        let last = (GammonCount::tail_words(), percent(self.chance, 0));
        Table::of("gammon-count", "The gammon count", steps.chain([last]))
            .column("step", "Step", |row| row.0.clone())
            .column("value", "Here", |row| row.1.clone())
            .into()
    }
}

/// A product of two halves is shown to the nearest half.
fn nearest_half(value: f64) -> String {
    halves((2.0 * value).round() / 2.0 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_worked_by_hand() {
        let count: GammonCount = toml::from_str(
            "start = -1\nturn = 8\nslopes = [10, 4]\nparts = [
              { side = 'loser', add = 'outside_pips', times = 1, each = 'pip' },
              { side = 'winner', add = 'men', times = 2.5, each = 'man' }]",
        )
        .unwrap();
        let [loser, winner] = ["13:2 6:13", "1:6"].map(|side| side.parse().unwrap());
        let on_roll = count.work(&loser, &winner).unwrap();
        assert_eq!((on_roll.roller_at_risk, on_roll.counts), (true, [14.0, 16.0]));
        assert!((on_roll.chance - 0.42).abs() < 1e-12);
        let waiting = count.work(&winner, &loser).unwrap();
        assert!(!waiting.roller_at_risk && (waiting.chance - 0.74).abs() < 1e-12);
        assert!(count.work(&winner, &winner).is_none());
        assert_eq!(
            [36.0, -36.0, 200.0].map(|p| (100.0 * chance_at(p)).round()),
            [82.0, 18.0, 100.0]
        );
    }
}
