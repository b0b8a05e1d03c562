//! Which positions a study has, how much each counts, and which games they come from.

use indexmap::IndexSet;
use itertools::Itertools;
use pipple_engine::board::{BAR, HOME, MEN, Position, Table};
use pipple_engine::context::Context;
use pipple_engine::enumerate::{Envelope, Ranking};
use pipple_engine::error::{Error, Remedy, Result, require};
use pipple_engine::judge::Plies;
use pipple_engine::text::{excerpt, grouped, suggest};
use pipple_formats::{PositionList, Row, Tally};
use pipple_formulas::features::{Expression, Link, POINTS, Target, same_name};
use rustc_hash::FxBuildHasher;

use super::folds::{deal, deal_rows};
use super::{Measure, Split};

/// What a position takes in a study: its columns before and after the filter, and the fits.
const BYTES_EACH: u64 = 1200;

/// A tally's reason for the rows that a study's filter drops.
pub(crate) const FILTERED: &str = "outside the filter";

/// One row of a file, or one position of a whole board. It is small, since files can be long.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub(super) index: u32,
    /// Its own place in the file, or on the board.
    pub(super) place: u32,
    game: u32,
    fold: u8,
    pub weight: f64,
}

impl Sighting {
    fn new(index: usize, place: usize, game: usize, fold: usize, weight: f64) -> Self {
        Self {
            index: index as u32,
            place: place as u32,
            game: game as u32,
            fold: fold as u8,
            weight,
        }
    }

    /// The place of its position.
    pub(crate) fn index(&self) -> usize {
        self.index as usize
    }

    pub(crate) fn game(&self) -> usize {
        self.game as usize
    }

    pub(crate) fn fold(&self) -> usize {
        self.fold.into()
    }
}

/// What a study asks of each row's opponent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponents {
    /// Rows with the same roller are one position.
    Ignored,
    Kept,
    Needed,
}

/// A roller, his opponent if he matters, and the bits of the user's value if that is the target.
type Key = (Position, Option<Position>, u64);

/// Where some positions come from.
pub struct Provenance {
    /// The highest point that a man may be on.
    pub points: usize,
    /// Whether they are every position on those points, and so have no sampling error.
    pub is_whole_board: bool,
    pub split: Split,
    /// Their file, and what became of its rows.
    pub file: Option<(PositionList, Tally)>,
}

impl Provenance {
    fn without_file(points: usize, is_whole_board: bool) -> Self {
        Self { points, is_whole_board, split: Split::Positions, file: None }
    }
}

pub struct Sample {
    /// Each once, in the order of their ranks. A roller comes again for another opponent or value.
    pub positions: Vec<Position>,
    /// Empty unless each position has one that matters.
    pub opponents: Vec<Position>,
    /// The user's values, if a column is the target.
    pub given: Vec<f64>,
    /// By position.
    pub sightings: Vec<Sighting>,
    pub provenance: Provenance,
    /// Set if GNU Backgammon is to value the positions with contact.
    pub plies: Option<Plies>,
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
    pub(crate) fn every(points: usize, context: &Context) -> Result<Self> {
        let envelope = Envelope::flat(points, MEN);
        if points > HOME {
            let positions = grouped(envelope.size() - 1);
            let job = format!("a study of all {positions} positions on {points} points");
            context.check_memory(&job, envelope.size().saturating_mul(BYTES_EACH))?;
        }
        // The empty board is dealt a fold too, and left out.
        let folds = deal(envelope.size() as usize).into_iter().skip(1);
        let sighting = |(index, fold)| Sighting::new(index, index, index, fold, 1.0);
        Ok(Self {
            positions: Ranking::new(envelope).positions().skip(1).collect(),
            opponents: Vec::new(),
            given: Vec::new(),
            sightings: folds.enumerate().map(sighting).collect(),
            provenance: Provenance::without_file(points, true),
            plies: None,
        })
    }

    /// The races of a list that have no man above `points`. Only the roller's men count for that,
    /// unless the target is about both sides.
    ///
    /// With `contact`, the study's filter, the rows with contact are kept too. They are slow to value,
    /// so those that are sure to fail the filter go at once.
    pub(crate) fn from_list(
        list: PositionList,
        points: usize,
        measure: &Measure,
        opponents: Opponents,
        contact: Option<&Expression>,
    ) -> Result<Self> {
        let (split, places) = deal_rows(&list, contact.is_some());
        let too_far = match points {
            HOME => "not all home".into(),
            _ => format!("with a man above the {points}-point"),
        };
        let mut tally = list.tally.clone();
        let mut given = column(&list, &measure.target, &mut tally)?.into_iter();
        let key = |row: &Row, value: f64| {
            let opponent = row.setup.opponent().filter(|_| opponents != Opponents::Ignored);
            require!(
                measure.target.allows_contact() || !row.setup.has_contact() => Remedy::ContactTarget,
                "`{}` has contact, and the target `{}` has no meaning there",
                excerpt(&row.text),
                measure.target
            );
            require!(
                opponent.is_some() || opponents != Opponents::Needed,
                "`{}` has one side only, and this study needs the opponent too",
                excerpt(&row.text)
            );
            require!(
                measure.link == Link::Identity || (0.0..=1.0).contains(&value),
                "the {} link needs chances from 0 to 1, or percentages with a % sign, not {value}",
                measure.link
            );
            require!(value.abs() <= 1e100, "{value:e} is too large to fit");
            Ok((row.setup.roller(), opponent, value.to_bits()))
        };
        let (mut keys, mut sightings) = (IndexSet::default(), Vec::with_capacity(places.len()));
        for (place, (row, (game, fold))) in list.rows().zip(places).enumerate() {
            let value = given.next().unwrap_or(Ok(0.0));
            let mut sides = row.setup.sides().take(1 + usize::from(measure.target.is_two_sided()));
            let in_contact = row.setup.table().filter(Table::has_contact);
            let reach = if in_contact.is_some() && points == POINTS { BAR } else { points };
            let fails = |(filter, it): (&Expression, Table)| {
                filter.between(&it.mover, &it.waiter) == Some(0.0)
            };
            match if contact.is_some() { row.why_unusable() } else { row.why_no_race() } {
                Some(reason) => tally.leave_out(reason, 1),
                None if sides.any(|side| side.highest() > reach) => tally.leave_out(&too_far, 1),
                None if contact.zip(in_contact).is_some_and(fails) => tally.leave_out(FILTERED, 1),
                None => {
                    let at_line = |error: Error| error.at(format!("line {}", row.line));
                    let key = value.and_then(|value| key(&row, value).map_err(at_line));
                    let index = keys.insert_full(key.map_err(|error| error.at(&tally.source))?).0;
                    sightings.push(Sighting::new(index, place, game, fold, row.weight));
                }
            }
        }
        tally.check_any().map_err(|error| {
            let has_contact = contact.is_none() && list.rows().any(|row| row.setup.has_contact());
            if has_contact && measure.target.allows_contact() {
                return Remedy::KeepContact.mends(error);
            }
            error
        })?;
        let provenance =
            Provenance { points, is_whole_board: false, split, file: Some((list, tally)) };
        Ok(Self { provenance, ..Self::ranked(keys, sightings) })
    }

    /// From `(roller, opponent, weight)` in any order.
    pub fn of(entries: impl IntoIterator<Item = (Position, Option<Position>, f64)>) -> Self {
        let mut keys = IndexSet::default();
        let sighting = |(place, (roller, opponent, weight))| {
            let index = keys.insert_full((roller, opponent, f64::NAN.to_bits())).0;
            Sighting::new(index, place, 0, 0, weight)
        };
        let sightings = entries.into_iter().enumerate().map(sighting).collect();
        Self::ranked(keys, sightings)
    }

    /// Puts the positions in order, so that no result depends on the order of a file's rows.
    fn ranked(keys: IndexSet<Key, FxBuildHasher>, mut sightings: Vec<Sighting>) -> Self {
        let order = (0..keys.len())
            .sorted_by_cached_key(|&at| (rank_order(&keys[at].0), keys[at]))
            .collect_vec();
        let mut ranks = vec![0; keys.len()];
        order.iter().zip(0..).for_each(|(&at, rank)| ranks[at] = rank);
        sightings.iter_mut().for_each(|seen| seen.index = ranks[seen.index()]);
        sightings.sort_unstable_by_key(|seen| (seen.index, seen.game, seen.weight.to_bits()));
        let keys = || order.iter().map(|&at| keys[at]);
        let points = keys().map(|key| key.0.highest()).fold(HOME, usize::max);
        Self {
            positions: keys().map(|key| key.0).collect(),
            opponents: keys().map(|key| key.1).collect::<Option<_>>().unwrap_or_default(),
            given: keys().map(|key| f64::from_bits(key.2)).collect(),
            sightings,
            provenance: Provenance::without_file(points, false),
            plies: None,
        }
    }
}

/// Each row's number in the target's column, or nothing for another target.
fn column(list: &PositionList, target: &Target, tally: &mut Tally) -> Result<Vec<Result<f64>>> {
    let Target::Column(name) = target else { return Ok(Vec::new()) };
    let found = list.columns.iter().positions(|column| same_name(column, name)).collect_vec();
    let (name, source) = (excerpt(name), &tally.source);
    require!(
        !list.columns.is_empty(),
        "{source} has no column `{name}`, nor any other of your own"
    );
    require!(
        !found.is_empty(),
        "{source} has no column `{name}`; {}",
        suggest(&name, list.columns.iter().map(String::as_str))
    );
    require!(found.len() == 1, "{source} has more than one column `{name}`");
    tally.ignored_columns.retain(|column| *column != list.columns[found[0]]);
    Ok(list.numbers(found[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rollers_within_the_points_in_a_race_count() {
        let text =
            "ag0AAPEJAAAAAA\n1 0 5 0 0 1\n4HPwATDgc/ABMA\n13:1\n0 0 0 0 0 0\nFgAAwG5rAwIAAA\n";
        let sample = |points| {
            let list = PositionList::parse(text, "test".into()).unwrap();
            Sample::from_list(list, points, &Measure::PIPPLES, Opponents::Ignored, None).unwrap()
        };
        let home = sample(HOME);
        assert_eq!(
            (home.positions, home.sightings.len()),
            (vec!["1 0 5 0 0 1".parse().unwrap()], 2)
        );
        assert_eq!(
            home.provenance.file.unwrap().1.to_string(),
            "Used 2 of 6 rows from test. Left out: 1 already finished, 2 not all home, 1 with contact."
        );
        assert_eq!(sample(24).sightings.len(), 4);
    }

    #[test]
    fn positions_in_any_order_come_out_by_rank() {
        let ranked = Ranking::new(Envelope::flat(8, 4)).positions().skip(1).collect_vec();
        let sample = Sample::of(ranked.iter().rev().map(|&position| (position, None, 1.0)));
        assert_eq!(sample.positions, ranked);
    }
}
