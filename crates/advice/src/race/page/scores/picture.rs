//! The grids of scores, drawn: coloured by action or by play, and paler where it is close.

use itertools::{Itertools, iproduct};
use pipple_engine::text::{counted, fixed};
use pipple_page::figure::{
    BLUE, Board, Colour, FAINT, GREEN, Key, Notes, ORANGE, PAPER, PURPLE, Picture, SKY, Tile,
    Tiles, VERMILION, blend,
};

use super::{ACTIONS, CUBES, Shown, action, play_gain};
use crate::ScoreCell;

/// In the order of [`ACTIONS`].
const COLOURS: [Colour; 5] = [BLUE, GREEN, ORANGE, PURPLE, FAINT];
/// A cube has its full colour from this cost of a mistake on.
const CLEAR_CUBE: f64 = 0.2;
/// The first two are not those of the men.
const PLAY_COLOURS: [Colour; 6] = [GREEN, PURPLE, ORANGE, SKY, VERMILION, BLUE];
/// The share of its colour that the closest cell has, and the clearest. Black text reads on both.
const SHADES: [f64; 2] = [0.12, 0.72];
/// Longer matches need the whole width for each grid.
const MOST_SIDE_BY_SIDE: u32 = 9;

fn shade(colour: Colour, clearness: f64) -> Colour {
    blend(PAPER, colour, SHADES[0] + (SHADES[1] - SHADES[0]) * clearness.min(1.0).sqrt())
}

fn play_colour(place: usize) -> Colour {
    PLAY_COLOURS[place % PLAY_COLOURS.len()]
}

impl Shown<'_> {
    fn cube_tile(&self, cell: &ScoreCell) -> Tile {
        let gap = cell.decision.gap(self.race.has_gammons());
        Tile {
            colour: shade(COLOURS[action(cell)], gap.map_or(1.0, |gap| gap / CLEAR_CUBE)),
            text: self.cube_letters(cell),
            note: gap.map(|gap| fixed(gap, 3)).unwrap_or_default(),
        }
    }

    /// `most` is the greatest gain in the grid, which gets the full colour.
    fn play_tile(&self, cell: &ScoreCell, most: f64) -> Tile {
        let (place, gain) = (self.play(cell), play_gain(cell));
        Tile {
            colour: shade(play_colour(place), gain.map_or(0.1, |gain| (gain / most).powi(2))),
            text: Self::letter(place).into(),
            note: gain.map(|gain| fixed(gain, 3)).unwrap_or_default(),
        }
    }

    /// Money is a last row of its own.
    fn tiles(&self, is_owned: bool, tile: &dyn Fn(&ScoreCell) -> Tile) -> Tiles {
        let points = (2..=self.grid.farthest).collect_vec();
        let scores = iproduct!(0..points.len(), 0..points.len()).filter_map(|(column, row)| {
            let cell = self.grid.get(Some([points[row], points[column]]), is_owned)?;
            Some(((column, row), tile(cell)))
        });
        let labels = points.iter().map(u32::to_string).collect_vec();
        Tiles {
            title: CUBES[usize::from(is_owned)].into(),
            x_label: "O needs".into(),
            y_label: "X needs".into(),
            cells: scores.chain([((0, points.len()), tile(self.money(is_owned)))]).collect(),
            rows: labels.iter().cloned().chain(["Money".into()]).collect(),
            columns: labels,
        }
    }

    fn picture(
        &self,
        title: &str,
        tile: &dyn Fn(&ScoreCell) -> Tile,
        key: Key,
        reading: &str,
    ) -> Picture {
        let setup = self.race.setup();
        let sides = setup.sides().zip(["X (blue) is on roll, and has", "O (orange) has"]);
        let notes = sides.fold(Notes::default(), |notes, (side, who)| {
            notes.text(format!("{who} {}.", counted(side.pips(), "pip", "pips")))
        });
        let notes = notes.text("").text(reading).text("").text(self.trust());
        let columns = if self.grid.farthest <= MOST_SIDE_BY_SIDE { 2 } else { 1 };
        Picture::new(title)
            .with_pair(Board::of(setup.roller(), setup.opponent()), notes)
            .with_grid(columns, [false, true].map(|is_owned| self.tiles(is_owned, tile)))
            .with(key)
    }

    pub(in crate::race::page) fn cube_picture(&self) -> Picture {
        let used = self.grid.cells.iter().map(action).unique().sorted();
        let entry = |at: usize| {
            (
                shade(COLOURS[at], 1.0),
                format!("{}: {}", ACTIONS[at].0.iter().dedup().join(", "), ACTIONS[at].1),
            )
        };
        let is_close = self.grid.cells.iter().any(|cell| self.is_too_close(cell));
        let reading = format!(
            "{} R is for a redouble. Each number is the equity that the nearest wrong action costs. \
             In a pass, that action is the take. A pale cell is a close one.{}",
            self.wins(),
            if is_close { " A question mark means too close to call." } else { "" }
        );
        let key = Key { entries: used.map(entry).collect() };
        self.picture(
            "The cube, for money and by score",
            &|cell| self.cube_tile(cell),
            key,
            &reading,
        )
    }

    /// There is none unless the play changes.
    pub(in crate::race::page) fn play_picture(&self) -> Option<Picture> {
        let dice = self.race.setup().dice().filter(|_| self.has_changes())?;
        let entry = |(place, play): (usize, &&str)| {
            (shade(play_colour(place), 1.0), format!("{}  {play}", Self::letter(place)))
        };
        let key = Key { entries: self.plays.iter().enumerate().map(entry).collect() };
        let title = format!("The best play of {}, for money and by score", dice.dashed());
        let most = self.grid.cells.iter().filter_map(play_gain).fold(0.0, f64::max);
        Some(self.picture(&title, &|cell| self.play_tile(cell, most), key, &self.play_key()))
    }
}
