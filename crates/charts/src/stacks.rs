//! A home board, with the hull whose area is S.

use pipple_engine::board::HOME;
use pipple_page::figure::{BLUE, FAINT, GREY, ORANGE, PAPER, Stacks, VERMILION, blend};

use crate::canvas::{Align, Canvas};
use crate::font::{SMALL, SUBTITLE};
use crate::picture::Draw;

/// The size of a man.
fn unit(stacks: &Stacks, width: f64) -> f64 {
    (width / 7.6).min(330.0 / f64::from(stacks.room)).min(50.0)
}

impl Draw for Stacks {
    fn height(&self, width: f64) -> f64 {
        let text = SUBTITLE.line() + (1 + self.notes.len()) as f64 * SMALL.line();
        text + unit(self, width) * f64::from(self.room) + 16.0
    }

    fn draw(&self, canvas: &Canvas) {
        let (unit, middle) = (unit(self, canvas.width), canvas.width / 2.0);
        let spacing = (canvas.width / 7.6).min(50.0);
        let floor = SUBTITLE.line() + 8.0 + unit * f64::from(self.room);
        // The 6-point is on the left, as positions are written.
        let at = |point: f64, men: f64| (middle + (3.5 - point) * spacing, floor - men * unit);
        canvas.text(&self.title, (middle, SUBTITLE.line() / 2.0), SUBTITLE, Align::Center);

        let outline: Vec<_> = self.hull.iter().map(|&(x, y)| at(x, y)).collect();
        if !outline.is_empty() {
            canvas.polygon(outline.clone(), blend(PAPER, ORANGE, 0.25));
        }
        for point in 1..=HOME {
            let x = point as f64;
            let shade = blend(FAINT, GREY, 0.25 * (point % 2) as f64);
            canvas.polygon(
                [at(x - 0.42, 0.0), at(x, 0.8 * f64::from(self.room)), at(x + 0.42, 0.0)],
                shade,
            );
            for man in 0..self.position.on(point) {
                canvas.disc(at(x, f64::from(man) + 0.5), unit / 2.0 - 1.0, BLUE);
            }
            canvas.text(
                &point.to_string(),
                (at(x, 0.0).0, floor + 16.0),
                SMALL.coloured(GREY),
                Align::Center,
            );
        }
        canvas.line(&[at(7.0, 0.0), at(0.0, 0.0)], 2.0, GREY);
        if !outline.is_empty() {
            canvas.line(&outline, 2.5, VERMILION);
        }
        canvas.lines(&self.notes, (middle, floor + SMALL.line() + 6.0), SMALL, Align::Center);
    }
}
