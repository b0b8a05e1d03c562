//! What each player lost, in all and in each kind of decision.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Category, Graded, Review};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub decisions: usize,
    /// The decisions that are mistakes for certain.
    pub errors: usize,
    /// Over every decision, so with the losses too small to call mistakes.
    pub loss: f64,
}

impl Totals {
    fn add(&mut self, decision: &Graded) {
        self.decisions += 1;
        self.errors += usize::from(decision.is_mistake());
        self.loss += decision.loss;
    }
}

#[derive(Clone, Debug, Default)]
pub struct PlayerTotals<'a> {
    pub name: &'a str,
    pub all: Totals,
    by_category: [Totals; Category::ALL.len()],
}

impl PlayerTotals<'_> {
    pub fn of(&self, category: Category) -> Totals {
        self.by_category[category as usize]
    }
}

impl Review {
    /// Each player's totals, those with most decisions first.
    #[doc(hidden)]
    pub fn players(&self) -> Vec<PlayerTotals<'_>> {
        let empty = |name| (name, PlayerTotals { name, ..PlayerTotals::default() });
        let mut players: IndexMap<&str, PlayerTotals> =
            self.names().into_iter().map(empty).collect();
        for decision in &self.decisions {
            let player = &mut players[&*self.matches.games[decision.game].names[decision.seat]];
            player.all.add(decision);
            player.by_category[decision.category as usize].add(decision);
        }
        players.sort_by(|_, a, _, b| b.all.decisions.cmp(&a.all.decisions));
        players.into_values().collect()
    }
}
