//! The value of each position of a sample: exact where that is affordable, and quick otherwise.

use itertools::Itertools;

use super::{Sample, Store};
use pipple_advice::{Precision, Solver};
use pipple_engine::board::{MEN, Position};
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::Result;
use pipple_engine::solve::{Bearoffs, Means, PIPPLES_PER_ROLL};

/// Every position on this many points is solved in half a second and 40 MB. The limit is fixed,
/// so that no value depends on the memory budget.
const EXACT_POINTS: usize = 8;

/// The pipples and the standard error of sides with a man outside.
const SIDES: Store<2> = Store { name: "sides", shipped: pipple_data::SELF_PLAY_SIDES };

#[derive(Clone, Copy)]
pub struct Value {
    pub pipples: f64,
    /// The method's measured RMS error in pipples, which is 0 for an exact value.
    pub standard_error: f64,
    /// NaN unless every man is home.
    pub persistence: f64,
}

/// Exact pipples, from the table of an envelope that holds all the positions.
fn from_table(envelope: Envelope, positions: &[Position], context: &Context) -> Vec<[f64; 2]> {
    context.stage("Solving each side", envelope.size());
    let means = Means::solve(envelope, context);
    positions.iter().map(|p| [PIPPLES_PER_ROLL * means.rolls(means.ranking.rank(p)), 0.0]).collect()
}

fn solve(positions: &[Position], context: &Context) -> Result<Vec<[f64; 2]>> {
    /// The solver answers with whole distributions, which are not kept.
    const AT_ONCE: usize = 20_000;
    let is_near = |position: &Position| position.highest() <= EXACT_POINTS;
    let (near, far): (Vec<_>, Vec<_>) = positions.iter().copied().partition(is_near);
    let envelope = near.iter().map(Envelope::of).reduce(|all, one| all.union(&one));
    let mut exact = envelope.into_iter().flat_map(|envelope| from_table(envelope, &near, context));
    let (solver, mut quick) = (Solver::new(context).with_precision(Precision::Quick), Vec::new());
    for some in far.chunks(AT_ONCE) {
        let sides = solver.sides(some)?;
        quick.extend(sides.iter().map(|side| [side.pipples, side.standard_error.unwrap_or(0.0)]));
    }
    let mut quick = quick.into_iter();
    Ok(positions
        .iter()
        .filter_map(|p| if is_near(p) { exact.next() } else { quick.next() })
        .collect())
}

/// The value of each of any sides, which must have men.
pub fn values(sides: &[Position], context: &Context) -> Result<Vec<Value>> {
    let sample = Sample::of(sides.iter().enumerate().map(|(row, &side)| (side, row, 0, 1.0)));
    let solved = sample.solve(&Bearoffs::solve(Bearoffs::enumerate(), context), context)?;
    let in_order = sample.sightings.iter().sorted_unstable_by_key(|seen| seen.game);
    Ok(in_order.map(|seen| solved[seen.index]).collect())
}

impl Sample {
    /// The value of each position. Those of a whole board are all exact.
    pub fn solve(&self, bearoffs: &Bearoffs, context: &Context) -> Result<Vec<Value>> {
        let outside = self.positions.iter().copied().filter(|p| !p.is_home()).collect_vec();
        let mut solved = match self.is_whole_board {
            _ if outside.is_empty() => Vec::new(),
            true => from_table(Envelope::flat(self.points, MEN), &outside, context),
            false => {
                SIDES.values(&outside, Position::to_string, context, |new| solve(new, context))?
            }
        }
        .into_iter();
        let value = |position: &Position| {
            if position.is_home() {
                let rank = bearoffs.rank(position);
                let persistence = bearoffs.persistence[rank];
                return Value { pipples: bearoffs.pipples(rank), standard_error: 0.0, persistence };
            }
            let [pipples, standard_error] = solved.next().expect("one for each side outside");
            Value { pipples, standard_error, persistence: f64::NAN }
        };
        Ok(self.positions.iter().map(value).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pipple_formats::{PositionList, Source};

    #[test]
    fn the_shipped_values_are_all_there_and_a_seeded_sample_recomputes() {
        const STALE: &str = "run scripts/ship_values.sh";
        let context = Context::default();
        let games = PositionList::read(&Source::SelfPlay, &context).unwrap();
        let sides = games.rows().flat_map(|row| row.setup.sides());
        let sides = sides.filter(|side| !side.is_home()).unique().collect_vec();
        let shipped = SIDES.values(&sides, Position::to_string, &context, |_| panic!("{STALE}"));
        let all = sides.into_iter().zip(shipped.unwrap());
        let (sides, shipped): (Vec<_>, Vec<_>) =
            fastrand::Rng::with_seed(14).choose_multiple(all, 100).into_iter().unzip();
        assert!(solve(&sides, &context).unwrap() == shipped, "{STALE}");
        assert!((5..95).contains(&shipped.iter().filter(|value| value[1] == 0.0).count()));
    }
}
