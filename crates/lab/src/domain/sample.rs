//! Which positions a study has, how much each counts, and which games they come from.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Split;
use super::folds::deal;
use pipple_engine::board::{HOME, MEN, Position};
use pipple_engine::context::Context;
use pipple_engine::enumerate::{Envelope, Ranking};
use pipple_engine::error::Result;
use pipple_engine::text::grouped;
use pipple_formats::{PositionList, Tally};

/// What a position takes in a study: its columns before and after the filter, and the fits.
const BYTES_EACH: u64 = 1200;

/// One row of a file, or one position of a whole board.
#[derive(Clone, Copy)]
pub struct Sighting {
    /// The place of its position.
    pub index: usize,
    /// Its own place in the file, or on the board.
    pub place: usize,
    pub game: usize,
    pub fold: usize,
    pub weight: f64,
}

pub struct Sample {
    /// Each once, in the order of their ranks.
    pub positions: Vec<Position>,
    pub sightings: Vec<Sighting>,
    /// The highest point that a man may be on.
    pub points: usize,
    /// Whether it has every position on those points, and so no sampling error.
    pub is_whole_board: bool,
    pub split: Split,
    /// `None` when the positions come from no file.
    pub tally: Option<Tally>,
    pub list: Option<PositionList>,
}

/// Orders positions as any envelope ranks them: by the men on each point and above.
fn rank_order(position: &Position) -> [u8; 24] {
    let mut left = position.men();
    std::array::from_fn(|below| {
        left -= position.on(below);
        left
    })
}

impl Sample {
    /// Every position on the lowest `points` points, weighted alike.
    pub fn every(points: usize, context: &Context) -> Result<Self> {
        let envelope = Envelope::flat(points, MEN);
        if points > HOME {
            let job = format!(
                "a study of all {} positions on {points} points",
                grouped(envelope.size() - 1)
            );
            context.check_memory(&job, envelope.size().saturating_mul(BYTES_EACH))?;
        }
        // The empty board is dealt a fold too, and left out.
        let folds = deal(envelope.size() as usize).into_iter().skip(1);
        let sighting =
            |(index, fold)| Sighting { index, place: index, game: index, fold, weight: 1.0 };
        Ok(Self {
            positions: Ranking::new(envelope).positions().skip(1).collect(),
            sightings: folds.enumerate().map(sighting).collect(),
            points,
            is_whole_board: true,
            split: Split::Positions,
            tally: None,
            list: None,
        })
    }

    /// Each row of a race gives its weight to its roller, if he has no man above `points`.
    pub fn from_list(list: PositionList, points: usize) -> Result<Self> {
        let (split, games) = crate::domain::games(&list);
        let folds = deal(games.iter().max().map_or(0, |last| last + 1));
        let too_far = match points {
            HOME => "not all home".into(),
            _ => format!("with a man above the {points}-point"),
        };
        let mut tally = list.tally.clone();
        let mut usable = Vec::new();
        for (place, (row, game)) in list.rows().zip(games).enumerate() {
            match row.why_no_race() {
                Some(reason) => tally.leave_out(reason, 1),
                None if row.setup.roller().highest() > points => tally.leave_out(&too_far, 1),
                None => {
                    let (fold, weight) = (folds[game], row.weight);
                    usable.push((
                        row.setup.roller(),
                        Sighting { index: 0, place, game, fold, weight },
                    ));
                }
            }
        }
        tally.check_any()?;
        Ok(Self {
            points,
            split,
            tally: Some(tally),
            list: Some(list),
            ..Self::of_sightings(usable)
        })
    }

    /// From `(position, game, fold, weight)` in any order.
    pub fn of(entries: impl IntoIterator<Item = (Position, usize, usize, f64)>) -> Self {
        let entry = |(place, (position, game, fold, weight))| {
            (position, Sighting { index: 0, place, game, fold, weight })
        };
        Self::of_sightings(entries.into_iter().enumerate().map(entry).collect())
    }

    fn of_sightings(entries: Vec<(Position, Sighting)>) -> Self {
        let distinct = entries.iter().map(|entry| entry.0).collect::<FxHashSet<_>>();
        let positions = distinct.into_iter().sorted_by_cached_key(rank_order).collect_vec();
        let places: FxHashMap<&Position, usize> = positions.iter().zip(0..).collect();
        let sighting = |(position, seen)| Sighting { index: places[&position], ..seen };
        let mut sightings = entries.into_iter().map(sighting).collect_vec();
        sightings.sort_unstable_by_key(|seen| (seen.index, seen.game, seen.weight.to_bits()));
        let points = positions.iter().map(Position::highest).fold(HOME, usize::max);
        Self {
            positions,
            sightings,
            points,
            is_whole_board: false,
            split: Split::Positions,
            tally: None,
            list: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rollers_within_the_points_in_a_race_count() {
        let text =
            "ag0AAPEJAAAAAA\n1 0 5 0 0 1\n4HPwATDgc/ABMA\n13:1\n0 0 0 0 0 0\nFgAAwG5rAwIAAA\n";
        let list = || PositionList::parse(text, "test".into()).unwrap();
        let home = Sample::from_list(list(), HOME).unwrap();
        assert_eq!(
            (home.positions, home.sightings.len()),
            (vec!["1 0 5 0 0 1".parse().unwrap()], 2)
        );
        assert_eq!(
            home.tally.unwrap().to_string(),
            "Used 2 of 6 rows from test. Left out: 1 already finished, 2 not all home, 1 with contact."
        );
        assert_eq!(Sample::from_list(list(), 24).unwrap().tally.unwrap().used, 4);
    }

    #[test]
    fn positions_in_any_order_come_out_by_rank() {
        let ranked = Ranking::new(Envelope::flat(8, 4)).positions().skip(1).collect_vec();
        let sample = Sample::of(ranked.iter().rev().map(|&position| (position, 0, 0, 1.0)));
        assert_eq!(sample.positions, ranked);
    }
}
