//! The best thresholds for a count, among all that a player could work.
//!
//! The last take is a lead of `L / over`, less a little, and the two doubles come a little earlier.
//! Races of different lengths may have different numbers.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::stakes::{Cuts, Stakes};

const DIVISORS: [i32; 8] = [10, 8, 7, 6, 5, 9, 4, 12];
const LESS: Range<i32> = -30..50;
/// The counts at which one piece may end and the next begin. The last ends them all.
const ENDS: [i32; 11] = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 160];
/// A double comes fewer than this many half pips before the last take.
const EARLIEST: usize = 12;
const LEADS: Range<i32> = -40..64;
const ROWS: usize = 2 * ENDS[ENDS.len() - 1] as usize;
const COLUMNS: usize = (LEADS.end - LEADS.start) as usize;

/// How much a player is asked to remember.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Up to this many fractions of L itself, rounded down, less so many half pips. The two
    /// doubles are the same throughout.
    Plain(usize),
    /// Up to three fractions of L less so many pips, unrounded, each with its own doubles.
    Fine,
}

/// The thresholds for counts under `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub end: i32,
    pub less: i32,
    pub over: i32,
    /// The half pips by which the double and the redouble come before the last take.
    pub before: [i32; 2],
}

impl Form {
    /// In half pips, as is the count.
    fn last_take(self, count: i32, less: i32, over: i32) -> i32 {
        match self {
            Self::Plain(_) => 2 * (count / (2 * over)) - less,
            Self::Fine => (count - 2 * less).div_euclid(over),
        }
    }

    /// The limit that the written rule has, in pips.
    pub(crate) fn limit(self, pieces: &[Piece], count: f64) -> f64 {
        let piece = pieces
            .iter()
            .find(|piece| count < piece.end.into())
            .unwrap_or(&pieces[pieces.len() - 1]);
        let (less, over) = (f64::from(piece.less), f64::from(piece.over));
        if self == Self::Fine { (count - less) / over } else { (count / over).floor() - less / 2.0 }
    }

    pub(crate) fn cuts(self, pieces: &[Piece], counts: &[i16]) -> Cuts {
        let mut cuts = Cuts::default();
        for count in counts.iter().map(|&count| row(count) as i32) {
            let piece = pieces.iter().find(|piece| count < 2 * piece.end).expect("one has no end");
            let last = self.last_take(count, piece.less, piece.over);
            for (cuts, before) in cuts.iter_mut().zip([piece.before[0], piece.before[1], -1]) {
                cuts.push((last - before) as i16);
            }
        }
        cuts
    }
}

fn row(count: i16) -> usize {
    count.clamp(0, ROWS as i16 - 1) as usize
}

fn column(lead: i32) -> usize {
    (lead.clamp(LEADS.start, LEADS.end - 1) - LEADS.start) as usize
}

/// What a line gains up to some count: by passing, and by each of the two doubles at each distance.
#[derive(Clone, Copy, Default)]
struct Gains {
    pass: i32,
    /// The earliest double first.
    doubles: [[i32; EARLIEST]; 2],
}

struct Line {
    less: i32,
    over: i32,
    /// Its column in each row.
    columns: Vec<u8>,
}

/// Every line of one form.
pub(crate) struct Lines {
    pub form: Form,
    lines: Vec<Line>,
}

/// By decision and count: what is gained by saying yes from each lead up.
fn tabulate(stakes: &Stakes, counts: &[i16], leads: &[i16]) -> Vec<[[i32; COLUMNS]; 3]> {
    let mut table = vec![[[0; COLUMNS]; 3]; ROWS];
    for (race, (&count, &lead)) in counts.iter().zip(leads).enumerate() {
        for (more, gains) in stakes.neighbours(race) {
            let (row, column) = (&mut table[row(count)], column(i32::from(lead) + more));
            (0..3).for_each(|call| row[call][column] += gains[call]);
        }
    }
    for row in table.as_flattened_mut() {
        (1..COLUMNS).rev().for_each(|column| row[column - 1] += row[column]);
    }
    table
}

/// The first of the items with the greatest gain.
fn greatest<T>(items: impl Iterator<Item = (i32, T)>) -> (i32, T) {
    items.min_by_key(|item| std::cmp::Reverse(item.0)).expect("there is a choice")
}

impl Lines {
    pub(crate) fn new(form: Form) -> Self {
        let line = |(less, over)| {
            let last = |count| column(form.last_take(count as i32, less, over));
            let columns = (0..ROWS).map(|count| last(count).clamp(EARLIEST - 1, COLUMNS - 2) as u8);
            Line { less, over, columns: columns.collect() }
        };
        // Ties go to the roundest numbers.
        let less = LESS
            .sorted_by_key(|less| (less % if form == Form::Fine { 5 } else { 2 } != 0, less.abs()));
        let is_easy = |&(less, _): &(i32, i32)| form == Form::Fine || less.abs() <= 10;
        Self { form, lines: iproduct!(less, DIVISORS).filter(is_easy).map(line).collect() }
    }

    /// Each line's gains on the counts below each end, after a first row of nothing.
    fn gains(&self, table: &[[[i32; COLUMNS]; 3]]) -> Vec<Vec<Gains>> {
        let mut sums = vec![vec![Gains::default(); self.lines.len()]];
        for (start, end) in [0].into_iter().chain(ENDS).map(|end| 2 * end as usize).tuple_windows()
        {
            let extend = |(line, mut sum): (&Line, Gains)| {
                for (row, &column) in table[start..end].iter().zip(&line.columns[start..end]) {
                    let above = usize::from(column) + 1;
                    sum.pass = sum.pass.wrapping_add(row[2][above]);
                    for (sums, row) in sum.doubles.iter_mut().zip(row) {
                        let gains = sums.iter_mut().zip(&row[above - EARLIEST..above]);
                        gains.for_each(|(sum, gain)| *sum = sum.wrapping_add(*gain));
                    }
                }
                sum
            };
            sums.push(
                self.lines.iter().zip(sums[sums.len() - 1].iter().copied()).map(extend).collect(),
            );
        }
        sums
    }

    /// The best piece between two of the ends, with the doubles given or else its own.
    fn piece(
        &self,
        sums: &[Vec<Gains>],
        (from, to): (usize, usize),
        before: Option<[i32; 2]>,
    ) -> (i32, Piece) {
        let of_line = |(line, (low, high)): (&Line, (&Gains, &Gains))| {
            let gain = |call: usize, before: i32| {
                let place = EARLIEST - 1 - before as usize;
                high.doubles[call][place].wrapping_sub(low.doubles[call][place])
            };
            let best =
                |call, most: i32| greatest((0..=most).map(|before| (gain(call, before), before))).1;
            let before = before.unwrap_or_else(|| {
                let double = best(0, EARLIEST as i32 - 1);
                [double, best(1, double)]
            });
            let total = high.pass - low.pass + gain(0, before[0]) + gain(1, before[1]);
            (total, Piece { end: ENDS[to - 1], less: line.less, over: line.over, before })
        };
        greatest(self.lines.iter().zip(sums[from].iter().zip(&sums[to])).map(of_line))
    }

    /// The least loss that a count can have, and its thresholds.
    pub(crate) fn fit(&self, stakes: &Stakes, counts: &[i16], leads: &[i16]) -> (i32, Vec<Piece>) {
        let sums = self.gains(&tabulate(stakes, counts, leads));
        let (most, befores) = match self.form {
            Form::Plain(most) => {
                let pairs =
                    iproduct!(3..=8, 0..=2).map(|(double, later)| Some([double, double - later]));
                (most, pairs.collect())
            }
            Form::Fine => (3, vec![None]),
        };
        let divisions = iproduct!(0..most, befores).flat_map(|(cuts, before)| {
            (1..ENDS.len()).combinations(cuts).map(move |inner| (inner, before))
        });
        let mut known = std::collections::HashMap::new();
        let (gain, pieces) = greatest(divisions.map(|(inner, before)| {
            let spans = [0].into_iter().chain(inner).chain([ENDS.len()]).tuple_windows();
            let piece = |span| {
                *known.entry((span, before)).or_insert_with(|| self.piece(&sums, span, before))
            };
            let (gains, pieces): (Vec<i32>, Vec<Piece>) = spans.map(piece).unzip();
            (gains.into_iter().sum(), pieces)
        }));
        (stakes.short_by(gain), pieces)
    }
}

#[cfg(test)]
mod tests {
    use super::super::stakes::Stake;
    use super::*;

    #[test]
    fn a_planted_rule_is_found_and_loses_nothing() {
        let planted = [
            Piece { end: 60, less: 3, over: 7, before: [6, 4] },
            Piece { end: 160, less: -4, over: 10, before: [6, 4] },
        ];
        let (form, races) = (Form::Plain(2), iproduct!(2..240, -20..40));
        let (counts, leads): (Vec<i16>, Vec<i16>) = races.unzip();
        let cuts = form.cuts(&planted, &counts);
        let stake = |(race, &lead): (usize, &i16)| Stake {
            gains: [0, 1, 2].map(|call| f64::from(lead - cuts[call][race]) + 0.5),
            slopes: [2.0; 3],
            reach: race as i32 % 3,
        };
        let stakes = Stakes::new(&leads.iter().enumerate().map(stake).collect_vec());
        assert_eq!(Lines::new(form).fit(&stakes, &counts, &leads), (0, planted.to_vec()));

        let (loss, pieces) = Lines::new(Form::Plain(1)).fit(&stakes, &counts, &leads);
        assert!(loss > 0);
        assert_eq!(stakes.loss(&leads, &form.cuts(&pieces, &counts)), loss);
    }
}
