//! A plot's legend. It stands above the data, since plotters' usual place would cover some.

use pipple_page::figure::{Mark, Plot, Series};
use plotters::prelude::*;

use crate::axis::Scale;
use crate::canvas::Canvas;
use crate::font::{LABEL, rgb};
use crate::surface::sure;

const KEY_WIDTH: f64 = 38.0;
const GAP: f64 = 32.0;

/// The labelled series, in as few rows as fit, and each column's width.
fn columns(plot: &Plot, width: f64) -> Vec<(Vec<&Series>, f64)> {
    let labelled = plot.series.iter().filter(|s| !s.label.is_empty() && !s.points.is_empty());
    let labelled: Vec<&Series> = labelled.collect();
    let in_rows = |rows: usize| -> Vec<_> {
        let wide = |column: &[&Series]| KEY_WIDTH + LABEL.widest(column.iter().map(|s| &s.label));
        labelled.chunks(rows).map(|column| (column.to_vec(), wide(column) + GAP)).collect()
    };
    let fits =
        |all: &Vec<(_, f64)>| all.len() == 1 || all.iter().map(|c| c.1).sum::<f64>() <= width + GAP;
    (1..=labelled.len()).map(in_rows).find(fits).unwrap_or_default()
}

pub(crate) fn height(plot: &Plot, width: f64) -> f64 {
    columns(plot, width).first().map_or(0.0, |first| first.0.len() as f64 * LABEL.line() + 8.0)
}

pub(crate) fn draw(plot: &Plot, canvas: &Canvas) {
    let (tall, mut left) = (height(plot, canvas.width), 0.0);
    let [line, radius, key] = [2.0, 9.0, KEY_WIDTH].map(|length| canvas.pixels(length));
    for (column, wide) in columns(plot, canvas.width) {
        let area = canvas.part((left, 0.0), wide).area(4.0, tall + 4.0);
        let mut chart =
            sure(ChartBuilder::on(&area).build_cartesian_2d(Scale::bands(&[]), Scale::bands(&[])));
        for series in column {
            let (mark, fill) = (series.mark, rgb(series.colour).filled());
            let sign = move |(x, y): (i32, i32)| {
                let (x, r) = (x + key / 3, radius);
                match mark {
                    Mark::Line | Mark::Path => {
                        Rectangle::new([(x - key / 3, y - line), (x + key / 3, y + line)], fill)
                            .into_dyn()
                    }
                    Mark::Dots => Circle::new((x, y), r, fill).into_dyn(),
                    Mark::Diamonds => {
                        Polygon::new([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], fill)
                            .into_dyn()
                    }
                    _ => Rectangle::new([(x - r, y - r), (x + r, y + r)], fill).into_dyn(),
                }
            };
            sure(chart.draw_series([] as [Pixel<(f64, f64)>; 0])).label(&series.label).legend(sign);
        }
        let mut labels = chart.configure_series_labels();
        labels.position(SeriesLabelPosition::Coordinate(0, 0)).margin(0).legend_area_size(key);
        sure(labels.label_font(LABEL.style(canvas.zoom)).draw());
        left += wide;
    }
}
