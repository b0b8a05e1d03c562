//! What one rule loses over many races.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pipple_formulas::features::{Ground, Passed};
use pipple_formulas::rules::{Call, Verdict};

use super::{Band, Costs, Race};

/// Races are grouped by the roller's pips in groups this wide.
pub(crate) const GROUP_PIPS: u32 = 10;
/// The last group also has every longer race.
pub(crate) const GROUPS: usize = 12;
/// The winning chances between which cubes turn.
pub(crate) const CLOSE: RangeInclusive<f64> = 0.55..=0.90;
/// Estimated winning chances are grouped in this many bins.
const BINS: usize = 20;
const WORST: usize = 5;

/// A weighted sum and its weight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    sum: f64,
    pub weight: f64,
}

impl Mean {
    pub(crate) fn add(&mut self, value: f64, weight: f64) {
        self.merge(&Self { sum: value * weight, weight });
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.sum += other.sum;
        self.weight += other.weight;
    }

    /// `None` if nothing was added.
    pub(crate) fn get(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }
}

/// A race on which a rule goes wrong.
#[derive(Clone, Copy, Debug)]
pub struct Blunder {
    pub race: Race,
    pub verdict: Verdict,
    pub loss: f64,
}

impl Blunder {
    /// The costliest of the decisions that it gets wrong, with that one's loss. Their sum is what a
    /// league counts, but nobody can make a wrong double and a wrong redouble at once.
    pub(crate) fn worst_call(&self) -> (Call, f64) {
        let cost =
            |call| (call, self.race.costs()[call][usize::from(self.verdict.action.says(call))]);
        Call::ALL
            .map(cost)
            .into_iter()
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("there are three")
    }

    /// That decision in words, such as `not redoubling`.
    pub(crate) fn mistake(&self) -> &'static str {
        let (call, _) = self.worst_call();
        let words =
            [["not doubling", "doubling"], ["not redoubling", "redoubling"], ["passing", "taking"]];
        words[call][usize::from(self.verdict.action.says(call))]
    }
}

/// What every ledger needs to know of a race, worked out once.
pub(crate) struct Truth {
    costs: Costs,
    band: Band,
    group: usize,
    /// Whether it is on each [`Ground`].
    pub grounds: [bool; Ground::COUNT],
}

impl Truth {
    pub(crate) fn new(race: &Race, passed: [Passed; 2]) -> Self {
        let group = (((race.sides[0].pips() - 1) / GROUP_PIPS) as usize).min(GROUPS - 1);
        let (band, grounds) = (Band::of(&race.sides), Ground::holding(passed));
        Self { costs: race.costs(), band, group, grounds }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// Per race: on doubles, on redoubles and on takes.
    pub losses: [Mean; 3],
    /// The share of the decisions that lose anything.
    pub wrong: Mean,
    /// The whole loss per race, by the roller's pips: 1 to 10, 11 to 20 and so on.
    pub by_pips: [Mean; GROUPS],
    pub by_band: [Mean; 3],
    pub by_ground: [Mean; Ground::COUNT],
    /// The squared error of the winning chance, where the true one is [`CLOSE`], by band.
    pub close_squares: [Mean; 3],
    /// The same on [`Ground::SMOOTH`].
    smooth_squares: Mean,
    /// The estimated and the exact winning chance, by bin of the estimate.
    pub calibration: [[Mean; 2]; BINS],
    /// The squared error of the winning chance on every race, by band.
    win_squares: [Mean; 3],
    /// Worst first.
    pub worst: Vec<Blunder>,
}

impl Ledger {
    /// Enters a verdict, and returns what it loses.
    pub(crate) fn add(&mut self, race: &Race, truth: &Truth, verdict: Verdict) -> f64 {
        let cost = |call| truth.costs[call][usize::from(verdict.action.says(call))];
        let (losses, weight) = (Call::ALL.map(cost), race.weight);
        let loss: f64 = losses.iter().sum();
        self.losses.iter_mut().zip(losses).for_each(|(mean, loss)| mean.add(loss, weight));
        self.by_pips[truth.group].add(loss, weight);
        self.by_band[truth.band].add(loss, weight);
        let on_ground = truth.grounds.map(|holds| if holds { weight } else { 0.0 });
        self.by_ground.iter_mut().zip(on_ground).for_each(|(mean, weight)| mean.add(loss, weight));
        let decisions = 2.0 + f64::from(truth.costs[Call::Double][0] > 0.0);
        let wrong = losses.iter().filter(|&&loss| loss > 0.0).count() as f64;
        self.wrong.merge(&Mean { sum: weight * wrong, weight: weight * decisions });
        if let Some(estimate) = verdict.win {
            let [estimates, exacts] =
                &mut self.calibration[((estimate * BINS as f64) as usize).min(BINS - 1)];
            estimates.add(estimate, weight);
            exacts.add(race.win(), weight);
            let square = (estimate - race.win()).powi(2);
            self.win_squares[truth.band].add(square, weight);
            if CLOSE.contains(&race.win()) {
                self.close_squares[truth.band].add(square, weight);
                self.smooth_squares.add(square, on_ground[Ground::SMOOTH]);
            }
        }
        if loss > self.worst.get(WORST - 1).map_or(0.0, |least| least.worst_call().1) {
            self.remember(Blunder { race: *race, verdict, loss });
        }
        loss
    }

    fn remember(&mut self, blunder: Blunder) {
        if self.worst.iter().all(|known| known.race.sides != blunder.race.sides) {
            let is_worse = |known: &Blunder| known.worst_call().1 >= blunder.worst_call().1;
            self.worst.insert(self.worst.partition_point(is_worse), blunder);
            self.worst.truncate(WORST);
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        let ours = self
            .losses
            .iter_mut()
            .chain(&mut self.by_pips)
            .chain(&mut self.by_band)
            .chain(&mut self.by_ground)
            .chain(&mut self.close_squares)
            .chain(&mut self.win_squares)
            .chain(self.calibration.as_flattened_mut());
        let theirs = other
            .losses
            .iter()
            .chain(&other.by_pips)
            .chain(&other.by_band)
            .chain(&other.by_ground)
            .chain(&other.close_squares)
            .chain(&other.win_squares)
            .chain(other.calibration.as_flattened());
        ours.zip_eq(theirs).for_each(|(ours, theirs)| ours.merge(theirs));
        self.wrong.merge(&other.wrong);
        self.smooth_squares.merge(&other.smooth_squares);
        other.worst.iter().for_each(|&blunder| self.remember(blunder));
    }

    /// The mean equity given up on a race.
    pub(crate) fn loss(&self) -> f64 {
        self.losses.iter().filter_map(|mean| mean.get()).sum()
    }

    pub(crate) fn smooth_loss(&self) -> Option<f64> {
        self.by_ground[Ground::SMOOTH].get()
    }

    pub(crate) fn smooth_rmse(&self) -> Option<f64> {
        self.smooth_squares.get().map(f64::sqrt)
    }

    pub(crate) fn close_rmse(&self, band: Band) -> Option<f64> {
        self.close_squares[band].get().map(f64::sqrt)
    }

    /// `None` for a rule that gives no winning chance.
    pub(crate) fn win_rmse(&self) -> Option<f64> {
        let mut total = Mean::default();
        self.win_squares.iter().for_each(|band| total.merge(band));
        total.get().map(f64::sqrt)
    }

    pub(crate) fn band_rmse(&self, band: Band) -> Option<f64> {
        self.win_squares[band].get().map(f64::sqrt)
    }
}
