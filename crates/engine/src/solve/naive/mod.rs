//! Slow solvers for the tests, written from the rules and sharing no logic with the fast ones.

mod game;

use std::collections::{BTreeSet, HashMap};

pub use game::NaiveGame;

use crate::board::Position;

/// The point of each man, in rising order.
type Points = Vec<u8>;

#[derive(Default)]
pub struct Naive {
    plays: HashMap<(Points, u8, u8), BTreeSet<Points>>,
    rolls: HashMap<(Points, usize), f64>,
    equities: HashMap<(Points, Points), [f64; 4]>,
}

fn men(position: &Position) -> Points {
    (1..=25).flat_map(|point| vec![point; position.on(point.into()).into()]).collect()
}

fn play(men: &Points, dice: &[u8]) -> BTreeSet<Points> {
    let (Some(&die), Some(&last)) = (dice.first(), men.last()) else {
        return BTreeSet::from([men.clone()]);
    };
    let mut results = BTreeSet::new();
    for (index, &point) in men.iter().enumerate() {
        let mut after = men.clone();
        if point > die {
            after[index] -= die;
        } else if last <= 6 && (point == die || point == last) {
            after.remove(index);
        } else {
            continue;
        }
        after.sort();
        results.extend(play(&after, &dice[1..]));
    }
    results
}

impl Naive {
    /// The results of each of the 36 throws.
    fn throws(&mut self, men: &Points) -> Vec<BTreeSet<Points>> {
        let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| (a, b)));
        let results = |(a, b)| {
            let list = || match a == b {
                true => play(men, &[a; 4]),
                false => &play(men, &[a, b]) | &play(men, &[b, a]),
            };
            self.plays.entry((men.clone(), a, b)).or_insert_with(list).clone()
        };
        throws.map(results).collect()
    }

    pub fn rolls(&mut self, position: &Position) -> f64 {
        self.mean(&men(position), 0)
    }

    pub fn first_off(&mut self, position: &Position) -> f64 {
        self.mean(&men(position), usize::from(position.men()) - 1)
    }

    /// The mean rolls until at most `left` men are left.
    fn mean(&mut self, men: &Points, left: usize) -> f64 {
        if men.len() <= left {
            return 0.0;
        }
        if let Some(&known) = self.rolls.get(&(men.clone(), left)) {
            return known;
        }
        let mut mean = 1.0;
        for results in self.throws(men) {
            mean += results.iter().map(|it| self.mean(it, left)).fold(f64::MAX, f64::min) / 36.0;
        }
        self.rolls.insert((men.clone(), left), mean);
        mean
    }

    /// No-double equities: cubeless, owned, centred, unavailable.
    pub fn equities(&mut self, roller: &Position, opponent: &Position) -> [f64; 4] {
        self.no_double(men(roller), men(opponent))
    }

    fn no_double(&mut self, roller: Points, opponent: Points) -> [f64; 4] {
        if opponent.is_empty() {
            return [-1.0; 4];
        }
        let key = (roller, opponent);
        if let Some(&known) = self.equities.get(&key) {
            return known;
        }
        let mut total = [0.0; 4];
        for results in self.throws(&key.0) {
            let mut best = [f64::MIN; 4];
            for after in results {
                let [cubeless, he_owns, centred, i_own] = self.no_double(key.1.clone(), after);
                let he_doubles = f64::min(1.0, 2.0 * i_own);
                let his = [cubeless, i_own, centred.max(he_doubles), he_owns.max(he_doubles)];
                best = [0, 1, 2, 3].map(|cube| best[cube].max(-his[cube]));
            }
            total = [0, 1, 2, 3].map(|cube| total[cube] + best[cube] / 36.0);
        }
        self.equities.insert(key, total);
        total
    }
}
