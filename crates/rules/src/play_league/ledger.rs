//! What one order loses on some turns, and the kinds of play that it misses.

use std::collections::BTreeMap;

use itertools::Itertools;
use pipple_engine::board::{Dice, HOME, Position};
use pipple_lab::league::Row;

use super::chooser::Chooser;
use super::turns::{Choice, Turn};

/// A smaller loss is a tie, reached by two sums.
const TIE: f64 = 1e-9;

fn outside(side: &Position, cost: fn(usize) -> usize) -> usize {
    let men = side.stacks().take_while(|&(point, _)| point > HOME);
    men.map(|(point, men)| cost(point - HOME) * usize::from(men)).sum()
}

type Merit = (&'static str, fn(&Position) -> usize);

/// What the best play may do better: each is the less of something. The first that holds names it.
const MERITS: [Merit; 9] = [
    ("takes more men off", |side| side.men().into()),
    ("fills an empty point", |side| side.home().iter().filter(|&&men| men == 0).count()),
    ("makes more crossovers", |side| side.crossovers() as usize),
    ("wastes fewer pips coming home", |side| outside(side, |pips| pips)),
    ("brings more men home", |side| outside(side, |_| 1)),
    ("brings the rearmost man further", Position::highest),
    ("keeps men off the two lowest points", |side| (side.on(1) + side.on(2)).into()),
    ("leaves the home points more even", |side| {
        side.home().iter().map(|&n| usize::from(n * n)).sum()
    }),
    ("leaves fewer men on the rearmost point", |side| side.on(side.highest()).into()),
];

/// What the best play does, if it has none of those merits.
pub(crate) const FINER_POINTS: &str = "differs only in finer points";

/// One roll that an order plays wrongly.
#[derive(Clone, Copy)]
pub(crate) struct Miss {
    pub turn: Turn,
    pub dice: Dice,
    /// What the order's play leaves, and what the best play does.
    pub afters: [Position; 2],
    pub loss: f64,
}

/// One kind of exception.
#[derive(Clone)]
pub(crate) struct Exception {
    /// What the best play does, after "The best play".
    pub words: &'static str,
    /// The loss of all its misses, by their weights.
    pub loss: f64,
    pub costliest: Miss,
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// The mean loss of a choice, for each turn.
    pub rows: Vec<Row>,
    /// The weight of the choices that it plays wrongly.
    pub wrong: f64,
    /// By the place of their merit.
    exceptions: BTreeMap<usize, Exception>,
}

impl Ledger {
    fn note(&mut self, merit: usize, new: Exception) {
        let kind = self.exceptions.entry(merit).or_insert(Exception { loss: 0.0, ..new });
        kind.loss += new.loss;
        if new.costliest.loss > kind.costliest.loss {
            kind.costliest = new.costliest;
        }
    }

    /// Plays that the order leaves tied share their mean loss.
    pub(super) fn of(order: &Chooser, turn: &Turn, choices: &[Choice]) -> Self {
        let (mut ledger, mut lost, mut total) = (Self::default(), 0.0, 0.0);
        for Choice { dice, afters, losses } in choices {
            let (chosen, weight) = (order.choose(afters, &turn.opponent), dice.ways() / 36.0);
            let share = weight / chosen.len() as f64;
            total += weight;
            let wrong = chosen.into_iter().filter(|&play| losses[play] > TIE).collect_vec();
            let by_loss = |a: &&usize, b: &&usize| losses[**a].total_cmp(&losses[**b]);
            let Some(&worst) = wrong.iter().max_by(by_loss) else { continue };
            let loss = share * wrong.iter().map(|&play| losses[play]).sum::<f64>();
            (lost, ledger.wrong) = (lost + loss, ledger.wrong + share * wrong.len() as f64);

            let best = losses.iter().position(|&loss| loss == 0.0).expect("a best play");
            let afters = [afters[worst], afters[best]];
            let holds = |(_, of): &Merit| of(&afters[1]) < of(&afters[0]);
            let merit = MERITS.iter().position(holds).unwrap_or(MERITS.len());
            let words = MERITS.get(merit).map_or(FINER_POINTS, |merit| merit.0);
            let costliest = Miss { turn: *turn, dice: *dice, afters, loss: losses[worst] };
            ledger.note(merit, Exception { words, loss, costliest });
        }
        ledger.rows.extend((total > 0.0).then_some((turn.game, lost / total, total)));
        ledger
    }

    /// Adds the ledger of one turn, for a turn like it.
    pub(crate) fn add(&mut self, one: &Self, turn: &Turn) {
        let row = |&(_, loss, weight): &Row| (turn.game, loss, weight * turn.weight);
        self.rows.extend(one.rows.iter().map(row));
        self.wrong += one.wrong * turn.weight;
        for (&merit, kind) in one.exceptions.iter().filter(|_| turn.weight > 0.0) {
            self.note(merit, Exception { loss: kind.loss * turn.weight, ..*kind });
        }
    }

    /// The weight of its choices.
    pub(crate) fn weight(&self) -> f64 {
        self.rows.iter().map(|row| row.2).sum()
    }

    /// The costliest first. Each loss becomes its share of the whole.
    pub(crate) fn exceptions(&self) -> Vec<Exception> {
        let total: f64 = self.exceptions.values().map(|kind| kind.loss).sum();
        let kinds = self.exceptions.values().sorted_by(|a, b| b.loss.total_cmp(&a.loss));
        kinds.map(|kind| Exception { loss: kind.loss / total, ..*kind }).collect()
    }
}
