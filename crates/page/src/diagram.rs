//! A whole board, and its text for a terminal. `picture::Board` draws the same thing.

use std::fmt;

use itertools::Itertools;
use pipple_engine::board::{BAR, HOME, Men, Position};

/// The signs of the roller's men and his opponent's.
pub const SIGNS: [char; 2] = ['X', 'O'];

/// What a terminal's 80 columns leave beside a whole board.
const ROOM_BESIDE: usize = 36;

/// The roller's men and his opponent's, seen from the roller's side.
#[derive(Clone, Copy)]
pub struct Diagram {
    pub men: [Men; 2],
    /// Men that are shown as just taken away.
    pub faded: [Men; 2],
    pub has_opponent: bool,
}

/// One man: his side, and whether he is faded.
pub type Man = (usize, bool);

impl Diagram {
    pub fn of(roller: Position, opponent: Option<Position>) -> Self {
        let men = [roller.with_men_off(), opponent.map_or([0; BAR + 1], |p| p.with_men_off())];
        Self { men, faded: [[0; BAR + 1]; 2], has_opponent: opponent.is_some() }
    }

    /// The men on one of the roller's points, from the edge of the board inwards.
    pub fn stack(&self, point: usize) -> Vec<Man> {
        let own = [point, BAR - point];
        let kinds = [(0, false), (1, false), (0, true), (1, true)];
        let men = |(side, faded): Man| if faded { self.faded } else { self.men }[side][own[side]];
        kinds.into_iter().flat_map(|man| vec![man; men(man).into()]).collect()
    }

    /// The tallest stack on some points.
    pub(crate) fn tallest(&self, points: impl IntoIterator<Item = usize>) -> usize {
        points.into_iter().map(|point| self.stack(point).len()).max().unwrap_or(0)
    }

    /// A side's men off and on the bar, in words, if there are any.
    pub fn beside(&self, side: usize) -> Option<String> {
        let places = [(0, "off"), (BAR, "on the bar")].into_iter().filter_map(|(point, place)| {
            match (self.men[side][point], self.faded[side][point]) {
                (0, 0) => None,
                (men, 0) => Some(format!("{men} {place}")),
                (men, faded) => Some(format!("{} {place}, {faded} cancelled", men + faded)),
            }
        });
        Some(places.into_iter().join("; ")).filter(|words| !words.is_empty())
    }

    /// The lines of one half, from its edge inwards. Each quarter is a list of points.
    fn half(&self, quarters: &[Vec<usize>], side: usize, numbers_both: bool) -> Vec<String> {
        let line = |edge: &str, cell: &dyn Fn(usize) -> String| {
            let quarters = quarters.iter().map(|points| points.iter().map(|&p| cell(p)).join(""));
            format!("{edge}{}{edge}", quarters.format(edge))
        };
        let sign = |point: usize, height: usize| match self.stack(point).get(height) {
            Some(&(_, true)) => '.',
            Some(&(side, false)) => SIGNS[side],
            None => ' ',
        };
        let words = self.beside(side).unwrap_or_default();
        let parts =
            if words.len() > ROOM_BESIDE { words.split("; ").collect() } else { vec![&*words] };
        let beside = |row: usize| match parts.get(row) {
            None | Some(&"") => String::new(),
            Some(part) => format!("  {}: {part}", SIGNS[side]),
        };
        let rows = (0..self.tallest(quarters.concat()).max(1)).map(|height| {
            line("|", &|point| format!(" {} ", sign(point, height))) + &beside(1 + height)
        });
        let his = numbers_both
            .then(|| line(" ", &|point| format!("{:2} ", BAR - point)) + "  (O's points)");
        his.into_iter()
            .chain([line("+", &|point| format!("{point:->2}-")) + &beside(0)])
            .chain(rows)
            .collect()
    }
}

/// Quarters that hold nobody are left out. `{:#}` keeps them, and numbers the opponent's points too.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_wide = f.alternate() || self.tallest(HOME + 1..BAR - HOME) > 0;
        let near: Vec<Vec<usize>> =
            [(7..=12).rev().collect(), (1..=6).rev().collect()][usize::from(!is_wide)..].into();
        let far = near
            .iter()
            .map(|points| points.iter().map(|point| BAR - point).collect())
            .collect_vec();
        let mut lines = Vec::new();
        if self.has_opponent || self.tallest(13..BAR) > 0 {
            lines.extend(self.half(&far, 1, f.alternate()));
            lines.push(format!("|{}", format!("{:18}|", "").repeat(near.len())));
        }
        lines.extend(self.half(&near, 0, f.alternate()).into_iter().rev());
        f.write_str(&lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opponent_is_drawn_on_the_rollers_points() {
        let diagram = Diagram::of("8:1 1:2".parse().unwrap(), Some("bar:1 6:1".parse().unwrap()));
        let expected = "\
+13-14-15-16-17-18-+19-20-21-22-23-24-+  O: 13 off; 1 on the bar
|                  | O                |
|                  |                  |
|                  |                X |
|             X    |                X |
+12-11-10--9--8--7-+-6--5--4--3--2--1-+  X: 12 off";
        assert_eq!(diagram.to_string(), expected);
    }
}
