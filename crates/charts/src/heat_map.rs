//! A grid of values, shown by colour and, where they fit, as numbers.

use super::canvas::{
    Align, BLUE, Canvas, Colour, Font, INK, LABEL, PAPER, SMALL, VERMILION, blend,
};
use crate::picture::Draw;
use pipple_engine::text::fixed;
use pipple_page::figure::HeatMap;

const LEGEND_HEIGHT: f64 = 84.0;
const NEUTRAL: Colour = Colour(0xf0, 0xf0, 0xee);

fn colour(share: f64) -> Colour {
    blend(NEUTRAL, if share < 0.0 { BLUE } else { VERMILION }, share.abs())
}

pub trait Parts {
    fn row_height(&self) -> f64;
    fn draw_legend(&self, canvas: &Canvas, top: f64, reach: f64);
}

impl Parts for HeatMap {
    fn row_height(&self) -> f64 {
        (560.0 / self.rows.len() as f64).clamp(32.0, 72.0)
    }

    /// A scale from the lowest value to the highest, which always takes in the centre.
    fn draw_legend(&self, canvas: &Canvas, top: f64, reach: f64) {
        const STEPS: i32 = 120;
        const WIDTH: f64 = 520.0;
        let values = self.cells.iter().map(|cell| cell.1);
        let (low, high) =
            values.fold((self.centre, self.centre), |(low, high), x| (x.min(low), x.max(high)));
        let at = |share: f64| canvas.width / 2.0 + WIDTH * (share - 0.5);
        for step in 0..STEPS {
            let [from, to] = [step, step + 1].map(|step| f64::from(step) / f64::from(STEPS));
            let shade = colour((low + from * (high - low) - self.centre) / reach);
            canvas.rectangle((at(from), top + 34.0), (at(to), top + 54.0), shade);
        }
        canvas.text(&self.meaning, (at(0.5), top + 16.0), LABEL, Align::Centre);
        let centre = Some(((self.centre - low) / (high - low), self.centre));
        let centre = centre.filter(|(share, _)| (0.15..=0.85).contains(share));
        for (share, value) in [(0.0, low), (1.0, high)].into_iter().chain(centre) {
            canvas.text(
                &fixed(value, self.decimals),
                (at(share), top + 70.0),
                SMALL,
                Align::Centre,
            );
        }
    }
}

impl Draw for HeatMap {
    fn height(&self, _: f64) -> f64 {
        LABEL.line() + self.rows.len() as f64 * self.row_height() + 84.0 + LEGEND_HEIGHT
    }

    fn draw(&self, canvas: &Canvas) {
        let (left, top) = (LABEL.widest(&self.rows) + 14.0, LABEL.line() + 4.0);
        let (wide, tall) =
            ((canvas.width - left) / self.columns.len().max(1) as f64, self.row_height());
        let centre = |(x, y): (usize, usize)| {
            (left + (x as f64 + 0.5) * wide, top + (y as f64 + 0.5) * tall)
        };
        let fitting = |texts: &[String]| {
            Font::regular((22.0 * (wide - 6.0) / Font::regular(22.0).widest(texts)).min(22.0))
        };
        let bottom = top + self.rows.len() as f64 * tall;

        canvas.text(&self.y_label, (0.0, LABEL.line() / 2.0), LABEL, Align::Left);
        for (row, label) in self.rows.iter().enumerate() {
            canvas.text(label, (left - 10.0, centre((0, row)).1), LABEL, Align::Right);
        }
        let font = fitting(&self.columns);
        for (column, label) in self.columns.iter().enumerate() {
            canvas.text(label, (centre((column, 0)).0, bottom + 18.0), font, Align::Centre);
        }
        canvas.text(
            &self.x_label,
            ((left + canvas.width) / 2.0, bottom + 50.0),
            LABEL,
            Align::Centre,
        );

        let reach =
            self.cells.iter().map(|(_, value)| (value - self.centre).abs()).fold(1e-9, f64::max);
        let numbers: Vec<String> =
            self.cells.iter().map(|(_, value)| fixed(*value, self.decimals)).collect();
        let font = fitting(&numbers);
        for (&(place, value), number) in self.cells.iter().zip(&numbers) {
            let ((x, y), share) = (centre(place), (value - self.centre) / reach);
            let (dx, dy) = (wide / 2.0 - 1.0, tall / 2.0 - 1.0);
            canvas.rectangle((x - dx, y - dy), (x + dx, y + dy), colour(share));
            canvas.text(
                number,
                (x, y),
                font.coloured(if share < -0.7 { PAPER } else { INK }),
                Align::Centre,
            );
        }
        self.draw_legend(canvas, bottom + 80.0, reach);
    }
}
