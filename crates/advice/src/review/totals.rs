//! What each player lost, in all and in each kind of decision.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_formats::matches::Seat;
use serde::Serialize;

use super::rate::{GameTotal, Rate, Trend};
use super::{Category, Graded, Review};

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Totals {
    pub decisions: usize,
    /// The decisions that are mistakes for certain.
    pub errors: usize,
    /// Over every decision, so with the losses too small to call mistakes.
    pub loss: f64,
}

impl Totals {
    fn of<'a>(decisions: impl Iterator<Item = &'a Graded>) -> Self {
        decisions.fold(Self::default(), |sum, decision| Self {
            decisions: sum.decisions + 1,
            errors: sum.errors + usize::from(decision.is_mistake()),
            loss: sum.loss + decision.loss,
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayerTotals {
    #[serde(skip)]
    pub name: String,
    #[serde(flatten)]
    pub all: Totals,
    #[serde(flatten)]
    pub rate: Rate,
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub trend: Option<Trend>,
    /// How many of his resignations were checked.
    pub resignations: usize,
    pub by_kind: IndexMap<Category, Totals>,
}

impl Review {
    /// The totals of each player who had a decision, those with most decisions first.
    #[doc(hidden)]
    pub fn players(&self) -> Vec<PlayerTotals> {
        let totals = |(name, own): (&str, Vec<&Graded>)| {
            let game = |decisions: &[&Graded]| GameTotal {
                date: self.matches.games[decisions[0].game].date.map(|date| date.to_string()),
                counted: decisions.iter().filter(|decision| decision.counts).count(),
                loss: decisions.iter().filter(|it| it.counts).map(|it| it.loss).sum(),
            };
            let games = own.chunk_by(|a, b| a.game == b.game).map(game).collect_vec();
            let (games, own) = (games.iter().collect_vec(), own.iter().copied());
            let of_kind = |kind| (kind, Totals::of(own.clone().filter(|it| it.category == kind)));
            let is_his =
                |&&(game, seat): &&(usize, Seat)| *self.matches.games[game].names[seat] == *name;
            PlayerTotals {
                name: name.into(),
                all: Totals::of(own.clone()),
                rate: Rate::of(&games),
                trend: Trend::of(&games),
                resignations: self.resignations.iter().filter(is_his).count(),
                by_kind: Category::ALL.map(of_kind).into(),
            }
        };
        let players =
            self.decisions.iter().into_group_map_by(|decision| self.names_in(decision)[0]);
        let order =
            |player: &PlayerTotals| (usize::MAX - player.all.decisions, player.name.clone());
        players.into_iter().map(totals).sorted_by_cached_key(order).collect()
    }
}
