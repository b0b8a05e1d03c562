//! A grid of coloured cells with a word in each, and its key.

use pipple_page::figure::{Colour, INK, Key, Point, Tile, Tiles};

use crate::canvas::{Align, Canvas};
use crate::font::{Font, LABEL, SUBTITLE};
use crate::picture::Draw;

const ROW: f64 = 64.0;
/// The side of a key's square, and the gap after an entry.
const SWATCH: f64 = 26.0;
const GAP: f64 = 36.0;

/// The largest font, up to `size`, in which each of the texts fits a cell so wide.
pub(crate) fn fitting(size: f64, wide: f64, texts: &[String]) -> Font {
    Font::regular((size * (wide - 6.0) / Font::regular(size).widest(texts)).min(size))
}

/// The size of the cells of a grid, and the fonts that fit them.
pub(crate) struct Cells {
    pub size: Point,
    pub fonts: [Font; 2],
}

impl Cells {
    /// Draws the tile of a column and a row, in a grid whose top left corner is the canvas's.
    pub(crate) fn draw(&self, canvas: &Canvas, place: (usize, usize), tile: &Tile, ink: Colour) {
        let (wide, tall) = self.size;
        let (x, y) = ((place.0 as f64 + 0.5) * wide, (place.1 as f64 + 0.5) * tall);
        let (dx, dy) = (wide / 2.0 - 1.0, tall / 2.0 - 1.0);
        canvas.rectangle((x - dx, y - dy), (x + dx, y + dy), tile.colour);
        let above = if tile.note.is_empty() { 0.0 } else { 10.0 };
        canvas.text(&tile.text, (x, y - above), self.fonts[0].coloured(ink), Align::Center);
        canvas.text(&tile.note, (x, y + 13.0), self.fonts[1].coloured(ink), Align::Center);
    }
}

fn top() -> f64 {
    SUBTITLE.line() + 2.0 * LABEL.line() + 8.0
}

/// The columns are labelled along the top, as in a table of match equities.
impl Draw for Tiles {
    fn height(&self, _: f64) -> f64 {
        top() + self.rows.len() as f64 * ROW
    }

    fn draw(&self, canvas: &Canvas) {
        let labels = self.y_label.split(' ').map(String::from).collect::<Vec<_>>();
        let left = LABEL.widest(self.rows.iter().chain(&labels)) + 14.0;
        let wide = (canvas.width - left) / self.columns.len() as f64;
        canvas.text(&self.title, (0.0, SUBTITLE.line() / 2.0), SUBTITLE, Align::Left);
        let [upper, lower] = [1.5, 0.5].map(|lines| top() - 4.0 - lines * LABEL.line());
        canvas.text(&self.x_label, ((left + canvas.width) / 2.0, upper), LABEL, Align::Center);
        for (label, y) in labels.iter().zip([upper, lower]) {
            canvas.text(label, (left - 14.0, y), LABEL, Align::Right);
        }
        for (column, label) in self.columns.iter().enumerate() {
            canvas.text(label, (left + (column as f64 + 0.5) * wide, lower), LABEL, Align::Center);
        }
        for (row, label) in self.rows.iter().enumerate() {
            canvas.text(
                label,
                (left - 14.0, top() + (row as f64 + 0.5) * ROW),
                LABEL,
                Align::Right,
            );
        }
        let (texts, notes): (Vec<_>, Vec<_>) =
            self.cells.iter().map(|(_, tile)| (tile.text.clone(), tile.note.clone())).unzip();
        let fonts = [fitting(24.0, wide, &texts), fitting(18.0, wide, &notes)];
        let (cells, inside) =
            (Cells { size: (wide, ROW), fonts }, canvas.part((left, top()), wide));
        self.cells.iter().for_each(|(place, tile)| cells.draw(&inside, *place, tile, INK));
    }
}

/// Where each entry of a key starts: its left edge, and its line.
fn places(key: &Key, width: f64) -> Vec<(f64, usize)> {
    let (mut left, mut line) = (0.0, 0);
    let place = |(_, words): &(Colour, String)| {
        let wide = SWATCH + 10.0 + LABEL.widest([words]);
        if left > 0.0 && left + wide > width {
            (left, line) = (0.0, line + 1);
        }
        left += wide + GAP;
        (left - wide - GAP, line)
    };
    key.entries.iter().map(place).collect()
}

impl Draw for Key {
    fn height(&self, width: f64) -> f64 {
        places(self, width).last().map_or(0.0, |(_, line)| (line + 1) as f64 * (SWATCH + 10.0))
    }

    fn draw(&self, canvas: &Canvas) {
        for ((colour, words), (x, line)) in self.entries.iter().zip(places(self, canvas.width)) {
            let y = line as f64 * (SWATCH + 10.0);
            canvas.rectangle((x, y), (x + SWATCH, y + SWATCH), *colour);
            canvas.text(words, (x + SWATCH + 10.0, y + SWATCH / 2.0), LABEL, Align::Left);
        }
    }
}
