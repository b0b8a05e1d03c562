//! Reads the men from a board that is drawn in text, as GNU Backgammon and eXtreme Gammon draw it.

use itertools::Itertools;

use super::{BAR, HOME, Position, Table};
use crate::error::{Result, invalid, require};

/// The characters across a quarter of the board.
const QUARTER: usize = 3 * HOME;
/// The players, wherever two things are listed for them.
pub(crate) const SIGNS: [char; 2] = ['X', 'O'];

/// A part of the drawing. Each player's home, name and score are in one half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Half {
    Top,
    Middle,
    Bottom,
}

impl Half {
    pub(crate) fn opposite(self) -> Self {
        [Self::Bottom, Self::Middle, Self::Top][self as usize]
    }
}

/// A player's index in [`SIGNS`], and the number of his men.
type Stack = Option<(usize, usize)>;

pub(crate) struct Drawing<'a> {
    /// From left to right, the top half and then the bottom.
    points: [[Stack; 2 * HOME]; 2],
    bar: [usize; 2],
    /// The half that has the point numbered 1, and whether that is on the right.
    pub numbers: Option<(Half, bool)>,
    /// What stands beside the board, line by line.
    pub margins: Vec<(Half, &'a str)>,
    /// The lines above and below it.
    pub captions: Vec<&'a str>,
}

/// The twelve numbers along an edge, and what follows them.
pub(crate) fn edge(line: &str) -> Option<(Vec<usize>, &str)> {
    let (before, rest) = line.split_at(line.find(|c: char| c.is_ascii_digit())?);
    let end = rest.find(|c: char| !c.is_ascii_digit() && !"-+ |".contains(c)).unwrap_or(rest.len());
    let numbers = rest[..end].split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = numbers.map(|word| word.parse().unwrap_or(0)).collect();
    let ends = [[1, 12], [12, 1], [13, 24], [24, 13]];
    let is_edge = numbers.len() == 2 * HOME
        && !before.contains(char::is_alphabetic)
        && ends.contains(&[numbers[0], numbers[2 * HOME - 1]])
        && numbers.iter().tuple_windows().all(|(a, b)| a.abs_diff(*b) == 1);
    is_edge.then_some((numbers, &rest[end..]))
}

/// A row's left margin, its two quarters around the bar, and its right margin.
fn row(line: &str) -> Option<[&str; 5]> {
    let parts: [&str; 5] = line.splitn(5, '|').collect_array()?;
    let is_quarter =
        |part: &str| part.chars().all(|c| c.is_whitespace() || c.is_ascii_alphanumeric());
    (is_quarter(parts[1]) && is_quarter(parts[3]) && parts[2].chars().count() <= 3).then_some(parts)
}

pub(crate) fn recognises(text: &str) -> bool {
    text.lines().filter(|line| row(line).is_some()).count() >= 2
        && (text.contains("|BAR|") || text.lines().any(|line| edge(line).is_some()))
}

/// The men in the cells of one column. A tall stack ends in its count, which may be hexadecimal.
fn stack(cells: impl Iterator<Item = String>) -> Result<Stack> {
    let (mut signs, mut count) = (Vec::new(), None);
    for cell in cells.map(|cell| cell.trim().to_uppercase()).filter(|cell| !cell.is_empty()) {
        let number = usize::from_str_radix(&cell, if cell.len() == 1 { 16 } else { 10 });
        match (SIGNS.iter().position(|sign| cell == sign.to_string()), number) {
            (Some(player), _) => signs.push(player),
            (None, Ok(men @ 2..)) if count.is_none() => count = Some(men),
            _ => return Err(invalid!("`{cell}` on the board is neither X nor O")),
        }
    }
    require!(signs.iter().all_equal(), "a point of the board has men of both sides");
    require!(
        count.is_none_or(|men| !signs.is_empty() && men > signs.len()),
        "a number on the board does not end a stack of X or O"
    );
    Ok(signs.first().map(|&player| (player, count.unwrap_or(signs.len()))))
}

impl<'a> Drawing<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self> {
        let (mut rows, mut edges, mut captions) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_row = None;
        for (at, line) in text.lines().filter(|line| !line.trim().is_empty()).enumerate() {
            if let Some((numbers, margin)) = edge(line) {
                edges.push((
                    if rows.is_empty() { Half::Top } else { Half::Bottom },
                    numbers,
                    margin,
                ));
            } else if let Some(parts) = row(line) {
                require!(
                    last_row.replace(at).is_none_or(|last| last + 1 == at),
                    "it holds more than one board, or a row of its board is broken"
                );
                rows.push(parts);
            } else {
                require!(
                    !line.contains("| X ") && !line.contains("| O "),
                    "a row of the board is broken"
                );
                captions.push(line);
            }
        }
        require!(
            rows.iter().all(|row| [row[1], row[3]].iter().all(|q| q.chars().count() == QUARTER)),
            "the board has lost its spacing, so its points cannot be told apart. Copy it from \
             where it is shown in a fixed-width font"
        );
        let is_empty = |row: &[&str; 5]| row[1].trim().is_empty() && row[3].trim().is_empty();
        let middle = rows.iter().position(|row| row[2].eq_ignore_ascii_case("BAR"));
        let middle =
            middle.or_else(|| rows.iter().positions(is_empty).find(|&at| 2 * at + 1 == rows.len()));
        let middle = middle.ok_or_else(|| {
            invalid!("the board's halves cannot be told apart; put back its `|BAR|` row")
        })?;
        let halves = [(Half::Top, &rows[..middle]), (Half::Bottom, &rows[middle + 1..])];
        let (mut points, mut bar) = ([[None; 2 * HOME]; 2], [0; 2]);
        for ((half, rows), points) in halves.into_iter().zip(&mut points) {
            require!(
                !rows.is_empty() || edges.iter().any(|edge| edge.0 == half),
                "half of the board is missing"
            );
            for (column, point) in points.iter_mut().enumerate() {
                let cell = |row: &[&str; 5]| {
                    row[1 + column / HOME * 2].chars().skip(column % HOME * 3).take(3).collect()
                };
                *point = stack(rows.iter().map(cell))?;
                // Men stand on the edge, so a stack that does not reach it has lost a row.
                let outer: Option<String> =
                    if half == Half::Top { rows.first() } else { rows.last() }.map(cell);
                require!(
                    point.is_none() || outer.is_some_and(|cell| !cell.trim().is_empty()),
                    "a stack on the board does not stand on its edge"
                );
            }
            if let Some((player, men)) = stack(rows.iter().map(|row| row[2].to_string()))? {
                bar[player] += men;
            }
        }
        let numbered = edges.iter().map(|(half, numbers, _)| match numbers[0] {
            1 | 12 => (*half, numbers[0] == 12),
            _ => (half.opposite(), numbers[0] == 13),
        });
        let numbers = numbered.dedup().at_most_one();
        let numbers = numbers.map_err(|_| invalid!("the board's numbers disagree"))?;
        let beside = rows.iter().enumerate().flat_map(|(at, row)| {
            let half =
                [Half::Top, Half::Middle, Half::Bottom][(at.cmp(&middle) as isize + 1) as usize];
            [(half, row[0]), (half, row[4])]
        });
        let margins = beside.chain(edges.iter().map(|edge| (edge.0, edge.2))).collect();
        Ok(Self { points, bar, numbers, margins, captions })
    }

    /// X's men and O's, if X bears off from this corner.
    pub(crate) fn table(&self, home: Half, is_right: bool) -> Result<Table> {
        let mut sides = self.bar.map(|men| vec![(BAR, men)]);
        for (half, points) in [Half::Top, Half::Bottom].into_iter().zip(&self.points) {
            for (column, stack) in points.iter().enumerate() {
                let from_corner = if is_right { 2 * HOME - column } else { column + 1 };
                let point = if half == home { from_corner } else { BAR - from_corner };
                if let &Some((player, men)) = stack {
                    sides[player].push(([point, BAR - point][player], men));
                }
            }
        }
        let [mover, waiter] = sides.map(Position::new);
        Ok(Table { mover: mover?, waiter: waiter? })
    }
}
