//! The exact money equities of any list of races.

use itertools::Itertools;

use super::sharing::{Job, share};
use super::{Sweep, sure_winner};
use crate::board::Position;
use crate::context::Context;
use crate::enumerate::Envelope;

/// All pairs of a row and a column, with either on roll.
#[derive(Clone, Copy)]
struct Rectangle {
    rows: Envelope,
    columns: Envelope,
}

impl Rectangle {
    fn of((roller, opponent): &(Position, Position)) -> Self {
        let (a, b) = (Envelope::of(roller), Envelope::of(opponent));
        let (rows, columns) = if a.size() >= b.size() { (a, b) } else { (b, a) };
        Self { rows, columns }
    }

    fn holds(&self, row: &Envelope, column: &Envelope) -> bool {
        self.rows.covers(row) && self.columns.covers(column)
    }

    fn fits(&self, context: &Context) -> bool {
        // A pair takes 32 bytes if no row is ever overwritten. Planning tells more, but costs more.
        const PLAN_UP_TO: u64 = 50_000;
        let row_bytes = 32 * self.columns.size().next_multiple_of(8);
        let worst = (self.rows.size() + 400).saturating_mul(row_bytes);
        worst <= context.table_bytes() * 3 / 4
            || (self.rows.size() <= PLAN_UP_TO
                && worst <= context.table_bytes() * 5 / 4
                && Sweep::new(self.rows, self.columns).bytes() <= context.table_bytes())
    }
}

impl Job for Rectangle {
    fn cost(&self) -> u64 {
        self.rows.size().saturating_mul(self.columns.size())
    }

    fn covers(&self, other: &Self) -> bool {
        self.holds(&other.rows, &other.columns) || self.holds(&other.columns, &other.rows)
    }

    fn union(&self, other: &Self) -> Self {
        Self { rows: self.rows.union(&other.rows), columns: self.columns.union(&other.columns) }
    }
}

fn decided(&(roller, opponent): &(Position, Position)) -> Option<[f64; 4]> {
    sure_winner(&[roller, opponent]).map(|winner| [[1.0, -1.0][winner]; 4])
}

/// Whether this pair's table fits the memory budget, however long it may take.
pub fn fits_in_memory(pair: &(Position, Position), context: &Context) -> bool {
    decided(pair).is_some() || Rectangle::of(pair).fits(context)
}

/// The [money lanes](super::Lanes::money) of each (roller, opponent). The caller makes sure that
/// each fits in memory.
pub fn solve_pairs(pairs: &[(Position, Position)], context: &Context) -> Vec<[f64; 4]> {
    let mut solved: Vec<[f64; 4]> =
        pairs.iter().map(|pair| decided(pair).unwrap_or_default()).collect();
    let open = pairs.iter().enumerate().filter(|(_, pair)| decided(pair).is_none());
    let wanted: Vec<_> = open.map(|(index, pair)| (index, Rectangle::of(pair))).collect();
    let jobs = share(&wanted, |job| job.fits(context));
    context.stage("Solving both sides together", jobs.iter().map(|(job, _)| job.cost()).sum());

    for (job, members) in jobs {
        let sweep = Sweep::new(job.rows, job.columns);
        let by_row = members.into_iter().map(|index| {
            let (roller, opponent) = &pairs[index];
            let roller_is_row = job.holds(&Envelope::of(roller), &Envelope::of(opponent));
            let (row, column) = if roller_is_row { (roller, opponent) } else { (opponent, roller) };
            (sweep.rows.rank(row) as u32, (index, sweep.columns.rank(column), roller_is_row))
        });
        let by_row = by_row.into_group_map();
        sweep.run(context, |rows| {
            for (row, rank) in rows.ranks.iter().enumerate() {
                for &(index, column, roller_is_row) in by_row.get(rank).into_iter().flatten() {
                    let values = rows.values(row, column, roller_is_row);
                    solved[index] = values.collect_array().expect("four money lanes");
                }
            }
        });
    }
    solved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::any_position;
    use crate::solve::naive::Naive;

    fn assert_close(ours: [f64; 4], expected: [f64; 4], tolerance: f64) {
        let close = ours.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance);
        assert!(close, "{ours:?} is not {expected:?}");
    }

    #[test]
    fn known_equities() {
        for (roller, opponent, expected) in [
            ("1 0 5 0 0 1", "2 1 2 1 1 0", [0.33020, 0.55930, 0.50298, 0.25489]),
            ("0 2 2 2 0 0", "0 0 0 1 2 3", [-0.52747, -0.51090, -0.81980, -0.83519]),
            ("2 2 2 2 1 1", "1 2 2 2 2 1", [0.09671, 0.26777, 0.13881, -0.03985]),
        ] {
            let pair = (roller.parse().unwrap(), opponent.parse().unwrap());
            assert_close(solve_pairs(&[pair], &Context::default())[0], expected, 1e-5);
        }
    }

    #[test]
    fn small_pairs_match_a_naive_solver_alone_and_together() {
        let mut rng = fastrand::Rng::with_seed(4);
        let shapes = [(4, 6), (3, 9), (2, 20), (9, 2)];
        let mut side = || {
            let (men, top) = shapes[rng.usize(..shapes.len())];
            any_position(&mut rng, men, top)
        };
        let pairs: Vec<_> = (0..80).map(|_| (side(), side())).collect();
        assert!(pairs.iter().any(|pair| decided(pair).is_some()));
        let together = solve_pairs(&pairs, &Context::default());
        let mut naive = Naive::default();
        for (pair, shared) in pairs.iter().zip(together) {
            assert_close(shared, naive.equities(&pair.0, &pair.1), 1e-12);
            assert_eq!(solve_pairs(&[*pair], &Context::default()), [shared]);
        }
    }
}
