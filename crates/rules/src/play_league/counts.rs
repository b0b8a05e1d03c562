//! The gammon count against the published tests, on the races whose gammon is in doubt.

use itertools::Itertools;
use pipple_engine::board::{HOME, Position};
use pipple_formulas::gammon_count::GammonCount;
use pipple_lab::league::{Origin, Score, Scorer};

/// A race in which a side is gammoned 2 to 98% of the time.
#[derive(Clone, Copy)]
pub(crate) struct Doubt {
    pub loser: Position,
    pub winner: Position,
    /// Whether the loser is on roll.
    pub is_on_roll: bool,
    pub chance: f64,
    pub weight: f64,
    pub game: usize,
}

impl Doubt {
    fn crossovers(&self) -> i64 {
        i64::from(self.loser.crossovers()) - i64::from(self.loser.men())
    }

    fn outside_pips(&self) -> i64 {
        let pips = |(point, men): (usize, u8)| point.saturating_sub(HOME) as i64 * i64::from(men);
        self.loser.stacks().map(pips).sum()
    }

    /// The loser's turns, if the winner rolls no doubles and never misses.
    fn turns(&self) -> i64 {
        i64::from(self.winner.crossovers().div_ceil(2)) - i64::from(!self.is_on_roll)
    }
}

/// A name, a title, and whether the test says that the gammon is saved.
type Test = (&'static str, &'static str, fn(&Doubt) -> bool);

const TESTS: [Test; 3] = [
    ("floyd", "Floyd's test, as we generalise it", |it| {
        it.crossovers() < 2 * it.turns() && it.outside_pips() <= 8 * it.turns() - 4
    }),
    ("crossovers", "The crossover count", |it| it.crossovers() < 2 * it.turns()),
    ("hoyle", "Hoyle's test", |it| it.outside_pips() < it.winner.pips().into()),
];

/// How one count or test does.
pub(crate) struct CountScore {
    pub name: String,
    pub title: String,
    pub origin: Origin,
    /// The share of races in which it names the likelier outcome. An even chance is half right.
    pub right: Score,
    /// `None` for a test, which says only yes or no.
    pub count: Option<(GammonCount, Score)>,
}

/// Ours, then those that are fitted, then the published tests. It is empty without races.
pub(crate) fn score(doubts: &[Doubt], fitted: Vec<GammonCount>) -> Vec<CountScore> {
    let scorer = Scorer::new(doubts.iter().map(|it| it.game));
    let rows = |chances: &[f64], value: fn(f64, f64) -> f64| {
        let row = |(it, &said): (&Doubt, &f64)| (it.game, value(said, it.chance), it.weight);
        doubts.iter().zip(chances).map(row).collect_vec()
    };
    let entry = |name: &str, title: &str, origin, chances: Vec<f64>, count: Option<GammonCount>| {
        let right = |said: f64, real: f64| match said == 0.5 {
            true => 0.5,
            false => f64::from((said > 0.5) == (real > 0.5)),
        };
        let error = || scorer.rms(rows(&chances, |said, real| said - real));
        Some(CountScore {
            name: name.into(),
            title: title.into(),
            origin,
            right: scorer.mean(rows(&chances, right))?,
            count: count.and_then(|count| Some((count, error()?))),
        })
    };
    let of_count = |name: &str, title: &str, origin, count: GammonCount| {
        let chances = doubts.iter().map(|it| count.of(&it.loser, &it.winner, it.is_on_roll).chance);
        entry(name, title, origin, chances.collect(), Some(count))
    };
    let mut entries =
        vec![of_count("pipple", "Pipple", Origin::Ours, GammonCount::shipped().clone())];
    let found = fitted.len();
    for (place, count) in fitted.into_iter().enumerate().rev() {
        let title = format!("Fitted, {} parts", count.parts.len());
        let name = if place + 1 == found {
            "fitted".into()
        } else {
            format!("fitted_{}", count.parts.len())
        };
        entries.push(of_count(&name, &title, Origin::Fitted, count));
    }
    entries.extend(TESTS.map(|(name, title, is_saved)| {
        let chances = doubts.iter().map(|it| f64::from(!is_saved(it))).collect();
        entry(name, title, Origin::Published, chances, None)
    }));
    entries.into_iter().flatten().collect()
}
