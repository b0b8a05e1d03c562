//! One side's values, in pipples: exact where that is affordable, and quick otherwise.

use pipple_advice::{Precision, Side, Solver};
use pipple_engine::board::{HOME, MEN, Position, ROLLS};
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::Result;
use pipple_engine::solve::{Bearoffs, Means, PIPPLES_PER_ROLL, first_offs, is_first_off_exact};

use super::Store;

/// Every position on this many points is solved in half a second and 40 MB. The limit is fixed,
/// so that no value depends on the memory budget.
const EXACT_POINTS: usize = 8;

/// A value, and the RMS error of its method: 0 if it is exact, and NaN if that is not measured.
pub(crate) type Value = [f64; 2];

/// The means of sides with a man outside.
const SIDES: Store<2> = Store { name: "sides", shipped: pipple_data::SELF_PLAY_SIDES };
/// Their standard deviations.
const SPREADS: Store<2> = Store { name: "spreads", shipped: pipple_data::SELF_PLAY_SPREADS };
const FIRST_OFFS: Store<2> =
    Store { name: "first-offs", shipped: pipple_data::SELF_PLAY_FIRST_OFFS };

/// A figure of the rolls that a side needs to take every man off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Mean,
    Spread,
}

fn spread(distribution: &[f64]) -> f64 {
    let mean: f64 = (0..).zip(distribution).map(|(rolls, p)| f64::from(rolls) * p).sum();
    let squares = (0..).zip(distribution).map(|(rolls, p)| (f64::from(rolls) - mean).powi(2) * p);
    PIPPLES_PER_ROLL * squares.sum::<f64>().sqrt()
}

/// The variance of the rolls from each position of a table. A roll leads only to lower ranks.
fn variances(means: &Means) -> Vec<f64> {
    let mut variances = vec![0.0];
    for rank in 1..means.ranking.len() {
        let after = ROLLS.iter().zip(means.best_plays(rank)).map(|(dice, to)| {
            let luck = 1.0 + means.rolls(to as usize) - means.rolls(rank);
            dice.ways() * (variances[to as usize] + luck * luck)
        });
        variances.push(after.sum::<f64>() / 36.0);
    }
    variances
}

type Solving<'a> = &'a dyn Fn(&[Position]) -> Result<Vec<Value>>;

/// The values of some sides in their order, from one method for those that `is_first` picks and
/// from another for the rest. Neither is called with nothing.
fn by_either(
    sides: &[Position],
    is_first: fn(&Position) -> bool,
    methods: [Solving; 2],
) -> Result<Vec<Value>> {
    let (first, second): (Vec<_>, Vec<_>) = sides.iter().copied().partition(is_first);
    let run = |which: usize, sides: &[Position]| {
        if sides.is_empty() { Ok(Vec::new()) } else { methods[which](sides) }
    };
    let mut values = [run(0, &first)?.into_iter(), run(1, &second)?.into_iter()];
    Ok(sides.iter().filter_map(|side| values[usize::from(!is_first(side))].next()).collect())
}

/// A value with no more digits than its method deserves, since some are shipped as text.
fn shortened([pipples, error]: Value) -> Value {
    let scale = if error == 0.0 { 1e10 } else { 1e2 };
    [(pipples * scale).round() / scale, error]
}

fn quick_solver(context: &Context) -> Solver {
    Solver::new(context).with_precision(Precision::Quick)
}

impl Moment {
    /// Exact values, from the table of an envelope that holds all the sides.
    fn by_table(self, envelope: Envelope, sides: &[Position], context: &Context) -> Vec<Value> {
        context.stage("Solving each side", envelope.size());
        let means = Means::solve(envelope, context);
        let variances = (self == Self::Spread).then(|| variances(&means));
        let rolls =
            |rank: usize| variances.as_ref().map_or(means.rolls(rank), |all| all[rank].sqrt());
        sides.iter().map(|side| [PIPPLES_PER_ROLL * rolls(means.ranking.rank(side)), 0.0]).collect()
    }

    fn solve(self, sides: &[Position], context: &Context) -> Result<Vec<Value>> {
        /// The solver answers with whole distributions, which are not kept.
        const AT_ONCE: usize = 20_000;
        let near = |sides: &[Position]| {
            let envelope = sides.iter().map(Envelope::of).reduce(|all, one| all.union(&one));
            Ok(self.by_table(envelope.expect("there is a side"), sides, context))
        };
        let value = |side: &Side| match self {
            Self::Mean => [side.pipples, side.standard_error.unwrap_or(0.0)],
            Self::Spread => {
                [spread(&side.distribution), side.standard_error.map_or(0.0, |_| f64::NAN)]
            }
        };
        let far = |sides: &[Position]| {
            let (solver, mut values) = (quick_solver(context), Vec::new());
            for some in sides.chunks(AT_ONCE) {
                values.extend(solver.sides(some)?.iter().map(value));
            }
            Ok(values)
        };
        let values = by_either(sides, |side| side.highest() <= EXACT_POINTS, [&near, &far])?;
        Ok(if self == Self::Mean { values } else { values.into_iter().map(shortened).collect() })
    }

    /// The value of each side. With `whole_board`, they are every one on that many points, and
    /// all are exact.
    pub(crate) fn values(
        self,
        sides: &[Position],
        whole_board: Option<usize>,
        bearoffs: &Bearoffs,
        context: &Context,
    ) -> Result<Vec<Value>> {
        let home = |side: &Position| match self {
            Self::Mean => [bearoffs.pipples(bearoffs.rank(side)), 0.0],
            Self::Spread => [spread(bearoffs.table.of(bearoffs.rank(side))), 0.0],
        };
        let store = if self == Self::Mean { SIDES } else { SPREADS };
        let outside = |sides: &[Position]| match whole_board {
            Some(points) => Ok(self.by_table(Envelope::flat(points, MEN), sides, context)),
            None => {
                store.values(sides, Position::to_string, context, |new| self.solve(new, context))
            }
        };
        by_either(
            sides,
            Position::is_home,
            [&|sides| Ok(sides.iter().map(home).collect()), &outside],
        )
    }
}

/// The mean pipples of each of any sides, which must have men.
pub fn values(sides: &[Position], context: &Context) -> Result<Vec<f64>> {
    let bearoffs = Bearoffs::solve(Bearoffs::enumerate(), context);
    Ok(Moment::Mean
        .values(sides, None, &bearoffs, context)?
        .into_iter()
        .map(|value| value[0])
        .collect())
}

/// The quick method knows only sides with no man off. More men on the lowest home point that has
/// any hardly change when the next comes off.
fn with_every_man(side: &Position) -> Position {
    let mut counts = side.with_men_off();
    let lowest = (1..=HOME).find(|&point| side.on(point) > 0).unwrap_or(HOME);
    counts[lowest] += std::mem::take(&mut counts[0]);
    Position::from_counts(counts)
}

fn solve_first_offs(sides: &[Position], context: &Context) -> Result<Vec<Value>> {
    let valued = |rolls: Vec<f64>, error: f64| {
        rolls.iter().map(|rolls| shortened([PIPPLES_PER_ROLL * rolls, error])).collect()
    };
    let exact = |sides: &[Position]| Ok(valued(first_offs(sides, context), 0.0));
    let quick = |sides: &[Position]| {
        let whole: Vec<Position> = sides.iter().map(with_every_man).collect();
        Ok(valued(quick_solver(context).first_offs(&whole)?, f64::NAN))
    };
    by_either(sides, is_first_off_exact, [&exact, &quick])
}

/// The pipples that each side needs to take one man off.
pub(crate) fn first_off(sides: &[Position], context: &Context) -> Result<Vec<Value>> {
    let stored = |sides: &[Position]| {
        FIRST_OFFS.values(sides, Position::to_string, context, |new| solve_first_offs(new, context))
    };
    by_either(sides, Position::is_home, [&|sides| solve_first_offs(sides, context), &stored])
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use pipple_formats::{PositionList, Source};

    use super::*;

    #[test]
    fn the_shipped_values_are_all_there_and_a_seeded_sample_recomputes() {
        const STALE: &str = "run scripts/ship_values.sh";
        let context = Context::default();
        let games = PositionList::read(&Source::SelfPlay, &context).unwrap();
        let rollers = games.rows().map(|row| row.setup.roller()).filter(|side| !side.is_home());
        let rollers = rollers.unique().collect_vec();
        for (store, moment) in
            [(SIDES, Some(Moment::Mean)), (SPREADS, Some(Moment::Spread)), (FIRST_OFFS, None)]
        {
            let shipped =
                store.values(&rollers, Position::to_string, &context, |_| panic!("{STALE}"));
            let all = rollers.iter().copied().zip(shipped.unwrap());
            let (sides, shipped): (Vec<_>, Vec<_>) =
                fastrand::Rng::with_seed(14).choose_multiple(all, 30).into_iter().unzip();
            let fresh = moment.map_or_else(
                || solve_first_offs(&sides, &context),
                |it| it.solve(&sides, &context),
            );
            assert_eq!(format!("{:?}", fresh.unwrap()), format!("{shipped:?}"), "{STALE}");
            assert!((1..30).contains(&shipped.iter().filter(|value| value[1] == 0.0).count()));
        }
    }

    #[test]
    fn a_tables_spread_is_that_of_the_whole_distribution() {
        let sides = ["8:2 7:1 3:2", "7:1", "8:1 1:6"].map(|side| side.parse().unwrap());
        let context = Context::default();
        let wholes = Solver::new(&context).sides(&sides).unwrap();
        for (ours, whole) in Moment::Spread.solve(&sides, &context).unwrap().iter().zip(wholes) {
            assert!((ours[0] - spread(&whole.distribution)).abs() < 1e-9 && ours[1] == 0.0);
        }
    }
}
