//! A typical board for a pip count.

use itertools::Itertools;

use pipple_engine::board::{BAR, HOME, Position};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::require;
use pipple_formats::{PositionList, Source};

/// Two sides with no man beyond this point are never in contact.
const FARTHEST: usize = 12;
const MOST_PIPS: u32 = 167;
/// Fewer boards than this say little about what is typical.
const ENOUGH: usize = 20;

/// A typical board with a pip count: of the self-play games' sides with that count and no
/// straggler, the one nearest their average. Longer races are made by moving its men back.
///
/// # Errors
/// The count is not from 1 to 167.
pub fn typical_board(pips: u32) -> Result<Position> {
    require!((1..=MOST_PIPS).contains(&pips), "a pip count is from 1 to {MOST_PIPS}, not {pips}");
    let games = PositionList::read(&Source::SelfPlay, &Context::default())?;
    let sides = games.rows.iter().map(|row| row.setup.roller());
    let by_pips = sides.filter(|side| side.highest() <= FARTHEST).into_group_map_by(Position::pips);
    let mut known = (1..=pips).rev().filter_map(|pips| by_pips.get(&pips));
    let boards = known.find(|boards| boards.len() >= ENOUGH).expect("games end with a pip left");
    let total = |point: usize| boards.iter().map(|board| i64::from(board.on(point))).sum::<i64>();
    let totals: [i64; BAR] = std::array::from_fn(total);
    let distance = |board: &Position| {
        let excess =
            |point: usize| i64::from(board.on(point)) * boards.len() as i64 - totals[point];
        (1..=FARTHEST).map(|point| excess(point).pow(2)).sum::<i64>()
    };
    let nearest = boards.iter().min_by_key(|board| (distance(board), **board)).expect("some board");

    let mut counts = nearest.with_men_off();
    counts[0] = 0;
    for _ in nearest.pips()..pips {
        // Men come off the tallest stack, and the home board keeps its points for as long as it can.
        let spare =
            |&point: &usize| (2 * i32::from(counts[point]) + i32::from(point > HOME), point);
        let from = (1..FARTHEST).filter(|&point| counts[point] > 0).max_by_key(spare);
        let from = from.expect("fifteen men can hold that many pips");
        counts[from] -= 1;
        counts[from + 1] += 1;
    }
    Ok(Position::from_counts(counts))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typical_board_has_its_pips_and_no_straggler() {
        for pips in [1, 2, 17, 60, 90, 125, MOST_PIPS] {
            let board = typical_board(pips).unwrap();
            assert!(board.pips() == pips && board.highest() <= FARTHEST, "{board}");
        }
        assert!(typical_board(0).is_err() && typical_board(168).is_err());
    }
}
