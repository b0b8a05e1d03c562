//! A grid of values, shown by colour and as numbers.

use pipple_engine::text::fixed;
use pipple_page::figure::{Axis, BLUE, Colour, HeatMap, INK, PAPER, Tile, VERMILION, blend};
use plotters::prelude::*;

use crate::axis::Scale;
use crate::canvas::{Align, Canvas};
use crate::font::{LABEL, SMALL};
use crate::picture::Draw;
use crate::surface::sure;
use crate::tiles::{Cells, fitting};

const BELOW: f64 = 72.0;
const LEGEND_HEIGHT: f64 = 112.0;
const NEUTRAL: Colour = Colour(0xf0, 0xf0, 0xee);

fn colour(share: f64) -> Colour {
    blend(NEUTRAL, if share < 0.0 { BLUE } else { VERMILION }, share.abs())
}

fn row_height(map: &HeatMap) -> f64 {
    (560.0 / map.rows.len() as f64).clamp(if map.notes.is_empty() { 32.0 } else { 52.0 }, 72.0)
}

/// A scale from the lowest value to the highest, which always takes in the centre.
fn draw_legend(map: &HeatMap, canvas: &Canvas, top: f64, reach: f64) {
    const STEPS: i32 = 120;
    const WIDTH: f64 = 520.0;
    let values = map.cells.iter().map(|cell| cell.1);
    let (low, high) = values.fold((map.centre, map.centre), |(a, b), x| (x.min(a), x.max(b)));
    let at = |share: f64| canvas.width / 2.0 + WIDTH * (share - 0.5);
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|step| f64::from(step) / f64::from(STEPS));
        let shade = colour((low + from * (high - low) - map.centre) / reach);
        canvas.rectangle((at(from), top + 34.0), (at(to), top + 54.0), shade);
    }
    canvas.text(&map.meaning, (at(0.5), top + 16.0), LABEL, Align::Center);
    let centre = Some(((map.centre - low) / (high - low), map.centre));
    let centre = centre.filter(|(share, _)| (0.15..=0.85).contains(share));
    for (share, value) in [(0.0, low), (1.0, high)].into_iter().chain(centre) {
        canvas.text(&fixed(value, map.decimals), (at(share), top + 70.0), SMALL, Align::Center);
    }
}

impl Draw for HeatMap {
    fn height(&self, _: f64) -> f64 {
        LABEL.line() + self.rows.len() as f64 * row_height(self) + BELOW + LEGEND_HEIGHT
    }

    fn draw(&self, canvas: &Canvas) {
        let (left, top) = (LABEL.widest(&self.rows) + 14.0, LABEL.line() + 4.0);
        let (wide, tall) =
            ((canvas.width - left) / self.columns.len().max(1) as f64, row_height(self));
        let bottom = top + self.rows.len() as f64 * tall;

        canvas.text(&self.y_label, (0.0, LABEL.line() / 2.0), LABEL, Align::Left);
        let rows = Scale::new(&Axis::categories("", self.rows.clone()), [].into_iter(), 0.0);
        let area = canvas.area(top, bottom + BELOW);
        let mut chart = sure(
            ChartBuilder::on(&area)
                .x_label_area_size(canvas.pixels(BELOW))
                .y_label_area_size(canvas.pixels(left))
                .build_cartesian_2d(Scale::bands(&self.columns), rows),
        );
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size(canvas.pixels(4.0))
            .x_desc(&self.x_label)
            .label_style(LABEL.style(canvas.zoom))
            .axis_desc_style(LABEL.style(canvas.zoom))
            .x_label_style(fitting(22.0, wide, &self.columns).style(canvas.zoom));
        sure(mesh.draw());

        let reach = self.cells.iter().map(|(_, x)| (x - self.centre).abs()).fold(1e-9, f64::max);
        let numbers: Vec<_> = self.cells.iter().map(|(_, x)| fixed(*x, self.decimals)).collect();
        let fonts = [fitting(22.0, wide, &numbers), fitting(18.0, wide, &self.notes)];
        let (cells, inside) = (Cells { size: (wide, tall), fonts }, canvas.part((left, top), wide));
        for (index, (&(place, value), text)) in self.cells.iter().zip(numbers).enumerate() {
            let share = (value - self.centre) / reach;
            let note = self.notes.get(index).cloned().unwrap_or_default();
            let ink = if share < -0.7 { PAPER } else { INK };
            cells.draw(&inside, place, &Tile { colour: colour(share), text, note }, ink);
        }
        draw_legend(self, canvas, bottom + BELOW + 24.0, reach);
    }
}
