//! The board that stands for a pip count.

use super::{BAR, HOME, Position};
use crate::error::{Result, require};

/// Two sides with no man beyond this point are never in contact.
const FARTHEST: usize = 12;
/// The count of the opening position, and the highest that has a typical board.
pub const MOST_PIPS: u32 = 167;

/// The bearoff that wastes least for each count from 1 to 79, with the 6-point first.
const LEAST_WASTAGE: &str = "\
    000001 000010 000100 001000 010000 100000 010010 010100 100100 101000 110000 200000 101100 \
    110100 111000 120000 210000 111100 112000 210100 211000 220000 310000 211100 212000 221000 \
    311000 320000 221100 222000 231000 321000 411000 420000 321100 322000 331000 421000 430000 \
    331100 332000 422000 431000 521000 422100 431100 432000 441000 531000 432100 441100 442000 \
    532000 541000 631000 532100 541100 542000 632000 641000 542100 543000 552000 642000 651000 \
    741000 642100 643000 652000 742000 643100 652100 653000 743000 752000 842000 743100 752100 \
    753000";

/// A board with a pip count and little wastage, in a family where a pip more never helps.
///
/// Up to 79 pips it is the bearoff that wastes least. Longer races move the men of the last of
/// those back, a pip at a time.
///
/// # Errors
/// The count is not from 1 to 167.
pub fn typical_board(pips: u32) -> Result<Position> {
    require!((1..=MOST_PIPS).contains(&pips), "a pip count is from 1 to {MOST_PIPS}, not {pips}");
    let home = LEAST_WASTAGE.split(' ').take(pips as usize).last().expect("there is a pip");
    let mut counts = [0; BAR + 1];
    (1..=HOME).rev().zip(home.bytes()).for_each(|(point, digit)| counts[point] = digit - b'0');
    for _ in Position::from_counts(counts).pips()..pips {
        // Men come off the tallest stack, and the home board keeps its points for as long as it can.
        let spare = |&point: &usize| (counts[point] + 2 * u8::from(point > HOME), point);
        let from = (1..FARTHEST).filter(|&point| counts[point] > 0).max_by_key(spare);
        let from = from.expect("fifteen men can hold that many pips");
        counts[from] -= 1;
        counts[from + 1] += 1;
    }
    Ok(Position::from_counts(counts))
}
