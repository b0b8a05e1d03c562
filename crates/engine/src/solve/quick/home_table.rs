//! Builds the exact table of the home board from the order of the bearoffs by their mean rolls.
//!
//! A bearoff's index in that order is its *key*, so the best play is the one with the least key, and
//! eight are compared at once. `build.rs` runs this file too, so it uses nothing else of the crate.

use std::hint::select_unpredictable;

use bytemuck::cast_slice;

const POINTS: usize = 6;
const MEN: usize = 15;
pub(crate) const BEAROFFS: usize = 54_264;

/// Four bits for the number of men, and then four for each point.
pub(crate) type HomeBoard = u32;
/// The empty board's key is 0.
pub(crate) type Key = u16;

/// `[k][die - 1]`: the best position `k + 1` such dice away. The position's own key is at [`OWN`].
pub(crate) type Ahead = [[Key; 8]; 3];
pub(crate) const OWN: usize = 6;
/// What the best play of each roll leaves, from 11, 21 and 22 up to 66.
pub(crate) type Plays = [Key; 21];
/// A board, and then the bits of four numbers: the mean of its rolls, their standard deviation, their
/// third moment about the mean, and the standard deviation of the mean over the next roll.
pub(crate) type Summary = [u32; 5];

/// `[point][total]`: what `total` men on a point and above it add to a bearoff's rank.
const RANKS: [[u16; 16]; POINTS + 1] = {
    let (mut ranks, mut point) = ([[0; 16]; POINTS + 1], POINTS);
    while point > 0 {
        let mut total = 1;
        while total <= MEN {
            let above = if point == POINTS { 1 } else { ranks[point + 1][total] };
            ranks[point][total] = ranks[point][total - 1] + above;
            total += 1;
        }
        point -= 1;
    }
    ranks
};

#[inline(always)]
fn on(board: HomeBoard, point: usize) -> usize {
    (board >> (4 * point)) as usize & 15
}

#[inline(always)]
pub(crate) fn rank(board: HomeBoard) -> usize {
    let (mut rank, mut total) = (0, 0);
    for point in (1..=POINTS).rev() {
        total += on(board, point);
        rank += usize::from(RANKS[point][total % 16]);
    }
    rank
}

/// The bearoff with the next rank, as an odometer finds it.
fn following(board: HomeBoard) -> HomeBoard {
    let Some(from) = (1..POINTS).rev().find(|&point| on(board, point) > 0) else {
        return (on(board, 0) as HomeBoard + 1) * 0x11;
    };
    let rear = on(board, POINTS) as HomeBoard;
    board - (rear << (4 * POINTS)) - (1 << (4 * from)) + ((rear + 1) << (4 * (from + 1)))
}

/// Keeps the lesser of each key. If it is inlined, the compiler no longer vectorises it.
#[inline(never)]
fn lower(best: &mut Ahead, row: &Ahead) {
    for (best, key) in best.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
        *best = (*best).min(*key);
    }
}

/// Finds the row and the best plays of `board`, from the `rows` of all the lower ranks.
fn look_ahead(rows: &[Ahead], board: HomeBoard) -> (Ahead, Plays) {
    // How far the rank falls when every total up to a point loses a man.
    let (mut drop, mut total, mut rear) = ([0; POINTS + 1], on(board, 0), 0);
    for point in 1..=POINTS {
        let step = RANKS[point][total % 16] - RANKS[point][total.saturating_sub(1) % 16];
        drop[point] = drop[point - 1] + usize::from(step);
        rear = if total > 0 { point } else { rear };
        total -= on(board, point);
    }
    let mut best = [[[Key::MAX; 8]; 3]; 6];
    for (best, die) in best.iter_mut().zip(1..=6) {
        // An empty point repeats the move of the rearmost man, which saves a branch.
        let fallback = rows.len() - drop[rear] + drop[rear.saturating_sub(die)];
        for point in die..POINTS + 1 {
            let moved = rows.len() + drop[point - die] - drop[point];
            lower(best, &rows[select_unpredictable(on(board, point) > 0, moved, fallback)]);
        }
    }
    let mut row = [[Key::MAX; 8]; 3];
    for die in 0..6 {
        [row[0][die], row[1][die], row[2][die]] =
            [best[die][0][OWN], best[die][0][die], best[die][1][die]];
    }
    let (mut plays, mut roll) = (Plays::default(), 0);
    for high in 0..6 {
        for low in 0..high {
            plays[roll + low] = best[high][0][low].min(best[low][0][high]);
        }
        plays[roll + high] = best[high][2][high];
        roll += high + 1;
    }
    (row, plays)
}

/// The mean of the rolls, of their square and of their cube, and then the square of the first.
type Moments = [f64; 4];

/// Works out a board's figures from the moments of what its best plays leave.
fn add_up(board: HomeBoard, plays: &Plays, moments: &[Moments]) -> (Moments, Summary) {
    let (mut sums, mut roll) = ([0.0; 4], 0);
    for high in 0..6 {
        for low in 0..high + 1 {
            let (ways, after) =
                (if low == high { 1.0 } else { 2.0 }, &moments[usize::from(plays[roll])]);
            sums.iter_mut().zip(after).for_each(|(sum, after)| *sum += ways * after);
            roll += 1;
        }
    }
    let [later, squares, cubes, squared] = sums.map(|sum| sum / 36.0);
    let deviation = |square: f64| ((square - later * later) as f32).max(0.0).sqrt().to_bits();
    let (mean, skew) = (1.0 + later, cubes - later * (3.0 * squares - 2.0 * later * later));
    (
        [mean, 1.0 + 2.0 * later + squares, 1.0 + 3.0 * (later + squares) + cubes, mean * mean],
        [
            board,
            (mean as f32).to_bits(),
            deviation(squares),
            (skew as f32).to_bits(),
            deviation(squared),
        ],
    )
}

/// The table, from the key of each rank: each rank's [`Ahead`], and then each key's [`Plays`], each
/// key's [`Summary`] and each key's mean rolls in full precision.
pub(crate) fn build(order: &[u8]) -> Vec<u64> {
    let (mut rows, mut board) = (Vec::with_capacity(BEAROFFS), 0);
    rows.push(Ahead::default());
    let (mut plays, mut figures) =
        (vec![Plays::default(); BEAROFFS], vec![Summary::default(); BEAROFFS]);
    let mut moments = vec![Moments::default(); BEAROFFS];
    for &key in &order.as_chunks().0[1..] {
        board = following(board);
        let ((mut row, best), key) = (look_ahead(&rows, board), Key::from_le_bytes(key));
        row[0][OWN] = key;
        rows.push(row);
        let key = usize::from(key);
        (moments[key], figures[key]) = add_up(board, &best, &moments);
        plays[key] = best;
    }
    let means: Vec<f64> = moments.iter().map(|moments| moments[0]).collect();
    let parts: [&[u8]; 4] =
        [cast_slice(&rows), cast_slice(&plays), cast_slice(&figures), cast_slice(&means)];
    let words = parts.into_iter().flat_map(|part| part.as_chunks().0);
    let mut table = Vec::with_capacity(parts.iter().map(|part| part.len() / 8).sum());
    table.extend(words.map(|&word| u64::from_ne_bytes(word)));
    table
}
