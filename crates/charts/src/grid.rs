//! A small table to look things up in, by row and column.

use pipple_page::figure::{BLUE, FAINT, Grid};

use crate::canvas::{Align, Canvas};
use crate::font::{Font, SUBTITLE};
use crate::picture::Draw;

const CELL: Font = Font::regular(22.0);
const EDGE: Font = Font::bold(22.0);
const ROW: f64 = 33.0;

impl Draw for Grid {
    fn height(&self, _: f64) -> f64 {
        SUBTITLE.line() + self.rows.len() as f64 * ROW
    }

    fn draw(&self, canvas: &Canvas) {
        let title = SUBTITLE.line();
        canvas.text(&self.title, (0.0, title / 2.0), SUBTITLE.coloured(BLUE), Align::Left);
        for (row, cells) in self.rows.iter().enumerate() {
            let (wide, bottom) =
                (canvas.width / cells.len() as f64, title + (row + 1) as f64 * ROW);
            canvas.line(&[(0.0, bottom), (canvas.width, bottom)], 1.0, FAINT);
            for (column, cell) in cells.iter().enumerate() {
                let font = if row == 0 || column == 0 { EDGE } else { CELL };
                let centre = ((column as f64 + 0.5) * wide, bottom - ROW / 2.0);
                canvas.text(cell, centre, font, Align::Center);
            }
        }
    }
}
