//! A whole board with both sides' men.

use pipple_engine::board::BAR;
use pipple_page::figure::{BLUE, Board, Colour, FAINT, GREEN, GREY, PAPER, VERMILION, blend};

use crate::canvas::{Align, Canvas};
use crate::font::{Font, SMALL};
use crate::picture::Draw;

const COLOURS: [Colour; 2] = [BLUE, VERMILION];
const NUMBERS: Font = Font::regular(19.0);
/// Twelve points and the bar.
const COLUMNS: f64 = 12.5;
/// The men that fit on a point before they overlap.
const ROOM: f64 = 5.0;
const MAN: f64 = 31.0;
const MIDDLE: f64 = 16.0;

/// The column of one of the roller's points, from the left, and whether it is on his side.
fn column(point: usize) -> (f64, bool) {
    let is_near = point <= 12;
    let from_left = if is_near { 12 - point } else { point - 13 } as f64;
    (from_left + if from_left > 5.0 { 1.0 } else { 0.5 }, is_near)
}

impl Draw for Board {
    fn height(&self, _: f64) -> f64 {
        2.0 * (ROOM * MAN + 2.0 * NUMBERS.line()) + MIDDLE + SMALL.line() + 8.0
    }

    fn draw(&self, canvas: &Canvas) {
        let (wide, top) = (canvas.width / COLUMNS, 2.0 * NUMBERS.line());
        let bottom = top + 2.0 * ROOM * MAN + MIDDLE;
        // A place `across` from the middle of a point, and `inwards` from the edge of the board.
        let at = |point: usize, across: f64, inwards: f64| {
            let (column, is_near) = column(point);
            ((column + across) * wide, if is_near { bottom - inwards } else { top + inwards })
        };
        canvas.rectangle((6.0 * wide + 4.0, top), (6.5 * wide - 4.0, bottom), FAINT);
        for own in self
            .reference
            .into_iter()
            .flat_map(|own| [own.floor(), own.ceil()].map(|p| (p as usize, own - p)))
        {
            // A half point is the two halves that face each other.
            for (point, towards) in
                [own, (BAR - own.0, -own.1)].into_iter().filter(|(p, _)| (1..BAR).contains(p))
            {
                let shift = if point <= 12 { -towards } else { towards };
                let [from, to] = [-0.5, 0.5].map(|edge: f64| (edge + shift).clamp(-0.5, 0.5));
                canvas.rectangle(
                    at(point, from, 0.0),
                    at(point, to, ROOM * MAN),
                    blend(PAPER, GREEN, 0.3),
                );
            }
        }
        for point in 1..BAR {
            let shade = blend(FAINT, GREY, 0.25 * (point % 2) as f64);
            canvas.polygon(
                [at(point, -0.42, 0.0), at(point, 0.0, 0.9 * ROOM * MAN), at(point, 0.42, 0.0)],
                shade,
            );
            for (side, own) in [point, BAR - point].into_iter().enumerate() {
                let is_inner = (side == 0) == (point <= 12);
                let outwards = if is_inner { 0.55 } else { 1.5 } * NUMBERS.line();
                canvas.text(
                    &own.to_string(),
                    at(point, 0.0, -outwards),
                    NUMBERS.coloured(COLOURS[side]),
                    Align::Center,
                );
            }
            let stack = self.diagram.stack(point);
            let spacing = MAN * ((ROOM - 1.0) / (stack.len() as f64 - 1.0).max(ROOM - 1.0));
            for (height, (side, is_faded)) in stack.into_iter().enumerate() {
                let centre = at(point, 0.0, MAN / 2.0 + height as f64 * spacing);
                canvas.disc(centre, MAN / 2.0, PAPER);
                canvas.disc(centre, MAN / 2.0 - 1.0, COLOURS[side]);
                if is_faded {
                    canvas.disc(centre, MAN / 2.0 - 3.5, PAPER);
                }
            }
        }
        let (left, right) = (0.0, canvas.width);
        canvas.line(
            &[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
            2.0,
            GREY,
        );
        for (side, x, align) in [(0, left, Align::Left), (1, right, Align::Right)] {
            for man in 0..self.diagram.men[side][BAR].min(ROOM as u8) {
                let from_middle = (f64::from(man) + 1.0) * 0.85 * MAN * [-1.0, 1.0][side];
                canvas.disc(
                    (6.25 * wide, (top + bottom) / 2.0 + from_middle),
                    0.4 * MAN,
                    COLOURS[side],
                );
            }
            let words = self.diagram.beside(side).unwrap_or_default();
            canvas.text(
                &words,
                (x, bottom + top + SMALL.line() / 2.0 + 4.0),
                NUMBERS.coloured(COLOURS[side]),
                align,
            );
        }
    }
}
