//! Words in a picture, such as the steps on a formula card.

use pipple_page::figure::{BLUE, Emphasis, FAINT, Line, Notes};

use crate::canvas::{Align, Canvas};
use crate::font::{Font, SUBTITLE};
use crate::picture::Draw;

const BODY: Font = Font::regular(26.0);
const NUMBER_WIDTH: f64 = 152.0;
const GAP: f64 = 10.0;

fn font(line: &Line) -> Font {
    match line.emphasis {
        Emphasis::Heading => SUBTITLE.coloured(BLUE),
        Emphasis::Bold => SUBTITLE,
        Emphasis::Plain => BODY,
    }
}

fn wrap(line: &Line, width: f64) -> Vec<String> {
    font(line).wrap(&line.text, width - line.numbers.len() as f64 * NUMBER_WIDTH)
}

/// The width that leaves room for a few words beside each line's numbers.
pub(crate) fn least_width(notes: &Notes) -> f64 {
    let numbers = notes.lines.iter().map(|line| line.numbers.len()).max().unwrap_or(0);
    (numbers + 2) as f64 * NUMBER_WIDTH
}

impl Draw for Notes {
    fn height(&self, width: f64) -> f64 {
        self.lines.iter().map(|line| wrap(line, width).len() as f64 * font(line).line() + GAP).sum()
    }

    fn draw(&self, canvas: &Canvas) {
        let mut top = 0.0;
        for line in &self.lines {
            let wrapped = wrap(line, canvas.width);
            canvas.lines(&wrapped, (0.0, top), font(line), Align::Left);
            for (from_right, number) in line.numbers.iter().rev().enumerate() {
                let x = canvas.width - from_right as f64 * NUMBER_WIDTH;
                canvas.text(number, (x, top + font(line).line() / 2.0), font(line), Align::Right);
            }
            top += wrapped.len() as f64 * font(line).line() + GAP;
            if !line.numbers.is_empty() {
                canvas.line(&[(0.0, top - GAP / 2.0), (canvas.width, top - GAP / 2.0)], 1.0, FAINT);
            }
        }
    }
}
