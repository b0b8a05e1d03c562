//! A chart with two axes. Its margins are measured from its labels, so none is clipped.

use pipple_engine::text::fixed;
use pipple_page::figure::{FAINT, GREY, INK, Mark, PAPER, Plot, Point, Series};
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use crate::axis::{Chart, Scale};
use crate::canvas::{Align, Canvas};
use crate::font::{LABEL, SMALL, SUBTITLE, rgb};
use crate::picture::Draw;
use crate::surface::sure;
use crate::{curves, legend, names};

/// The most of the width that the names of categories may take.
const NAME_SHARE: f64 = 0.42;
const BAR: f64 = 26.0;
const BELOW: f64 = 72.0;
const RIGHT: f64 = 36.0;
const Y_TICKS: usize = 8;

/// Where a plot's parts lie.
struct Frame<'a> {
    plot: &'a Plot,
    x: Scale,
    y: Scale,
    /// Each category's name in lines, which plotters' labels cannot have.
    names: Vec<Vec<String>>,
    /// Bars of series that share no category need not make room for each other.
    bars_per_band: usize,
    /// The heights of the subtitle, the legend, the y label and the marks' labels.
    header: [f64; 4],
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

fn is_bars(series: &&Series) -> bool {
    matches!(series.mark, Mark::Bars(_))
}

/// The points that the axes must take in.
fn reach(series: &Series) -> impl Iterator<Item = Point> {
    series.points.iter().enumerate().flat_map(move |(index, &(x, y))| {
        let error = series.errors.get(index).copied().flatten();
        match (series.mark, error) {
            (Mark::Columns(wide), _) => [(x - wide / 2.0, 0.0), (x + wide / 2.0, y), (x, y)],
            (Mark::Bars(_), error) => {
                [0.0, error.map_or(x, |e| e[0]), error.map_or(x, |e| e[1])].map(|x| (x, y))
            }
            (_, error) => [y, error.map_or(y, |e| e[0]), error.map_or(y, |e| e[1])].map(|y| (x, y)),
        }
    })
}

impl<'a> Frame<'a> {
    fn new(plot: &'a Plot, width: f64) -> Self {
        let (bars, points) =
            (plot.series.iter().filter(is_bars), || plot.series.iter().flat_map(reach));
        // Bars need room beyond their ends for their values.
        let padding = if bars.clone().count() > 0 { 150.0 / width } else { 0.04 };
        let xs = points().map(|point| point.0).chain(plot.marks.iter().map(|mark| mark.0));
        let (x, y) = (
            Scale::new(&plot.x, xs, padding),
            Scale::new(&plot.y, points().map(|point| point.1), 0.06),
        );

        let names: Vec<_> =
            plot.y.categories.iter().map(|name| LABEL.wrap(name, NAME_SHARE * width)).collect();
        let is_shared = |band: usize| {
            bars.clone().filter(|s| s.points.iter().any(|p| p.1 == band as f64)).count() > 1
        };
        let bars_per_band = if (0..names.len()).any(is_shared) { bars.count() } else { 1 };
        let (widest, tall) = match names.iter().map(Vec::len).max() {
            Some(lines) => {
                let band = (lines as f64 * LABEL.line()).max(bars_per_band as f64 * BAR) + 10.0;
                (LABEL.widest(names.iter().flatten()), band * names.len() as f64)
            }
            None => {
                let ticks: Vec<_> = y.key_points(Y_TICKS).iter().map(|t| y.format_ext(t)).collect();
                (LABEL.widest(&ticks).max(60.0), plot.tall)
            }
        };
        let when = |text: &String, height: f64| if text.is_empty() { 0.0 } else { height };
        let header = [
            when(&plot.subtitle, SUBTITLE.line() + 4.0),
            legend::height(plot, width),
            when(&plot.y.label, LABEL.line()),
            plot.marks.iter().map(|mark| when(&mark.1, SMALL.line() + 4.0)).fold(14.0, f64::max),
        ];
        let (left, right, top) = (widest + 14.0, width - RIGHT, header.iter().sum());
        Self { plot, x, y, names, bars_per_band, header, left, right, top, bottom: top + tall }
    }

    fn place(&self, (x, y): Point) -> Point {
        let [x, y] = [self.x.share(x), self.y.share(y)].map(|share| share.clamp(0.0, 1.0));
        (self.left + x * (self.right - self.left), self.bottom - y * (self.bottom - self.top))
    }

    /// The points on the axes, each with its index.
    fn visible(&self, series: &Series) -> impl Iterator<Item = (usize, Point)> {
        let points = series.points.iter().copied().enumerate();
        points.filter(|&(_, (x, y))| self.x.holds(x) && self.y.holds(y))
    }

    fn draw_header(&self, canvas: &Canvas) {
        let (plot, [subtitle, legend, ..]) = (self.plot, self.header);
        canvas.text(&plot.subtitle, (0.0, SUBTITLE.line() / 2.0), SUBTITLE, Align::Left);
        legend::draw(plot, &canvas.part((0.0, subtitle), canvas.width));
        // Level, it is easier to read than plotters' upright one, and has room for its unit.
        let middle = subtitle + legend + LABEL.line() / 2.0;
        canvas.text(&plot.y.label, (0.0, middle), LABEL, Align::Left);
    }

    fn draw_axes(&self, canvas: &Canvas, chart: &mut Chart) {
        let wide = self.right - self.left;
        let mut mesh = chart.configure_mesh();
        mesh.x_labels((wide / if wide > 700.0 { 72.0 } else { 64.0 }) as usize + 2)
            .y_labels(if self.names.is_empty() { Y_TICKS } else { 0 })
            .max_light_lines(0)
            .bold_line_style(canvas.stroke(1.0, FAINT))
            .axis_style(canvas.stroke(1.0, GREY))
            .set_all_tick_mark_size(canvas.pixels(5.0))
            .label_style(LABEL.style(canvas.zoom));
        sure(mesh.draw());
        let half = LABEL.width(&self.plot.x.label) / 2.0;
        let centre = (self.left + wide / 2.0).min(canvas.width - half);
        canvas.text(&self.plot.x.label, (centre, self.bottom + 56.0), LABEL, Align::Center);
        for (band, lines) in self.names.iter().enumerate() {
            let top = self.place((1.0, band as f64)).1 - lines.len() as f64 * LABEL.line() / 2.0;
            canvas.lines(lines, (self.left - 12.0, top), LABEL, Align::Right);
        }
        let (x, y) = (self.x.range(), self.y.range());
        let zeros = [
            self.x.holds(0.0).then_some([(0.0, y.start), (0.0, y.end)]),
            (self.y.holds(0.0) && self.names.is_empty()).then_some([(x.start, 0.0), (x.end, 0.0)]),
        ];
        let zero = |ends| PathElement::new(ends, canvas.stroke(1.0, GREY));
        sure(chart.draw_series(zeros.into_iter().flatten().map(zero)));
    }

    fn draw_marks(&self, canvas: &Canvas, chart: &mut Chart) {
        let (y, mut free_from) = (self.y.range(), f64::NEG_INFINITY);
        for (value, label) in self.plot.marks.iter().filter(|mark| self.x.holds(mark.0)) {
            let (ends, dash) = ([(*value, y.end), (*value, y.start)], canvas.pixels(7.0));
            sure(chart.draw_series(DashedLineSeries::new(
                ends,
                dash,
                dash,
                canvas.stroke(1.5, INK),
            )));
            let (x, half) = (self.place(ends[0]).0, SMALL.width(label) / 2.0);
            if x - half > free_from {
                let centre = (x.min(canvas.width - half), self.top - 15.0);
                canvas.text(label, centre, SMALL, Align::Center);
                free_from = x + half + 4.0;
            }
        }
    }

    /// Histograms, clouds and upright error bars.
    fn draw_ground(&self, canvas: &Canvas, chart: &mut Chart, series: &Series) {
        let colour = rgb(series.colour);
        let points = self.visible(series).map(|(_, point)| point);
        match series.mark {
            Mark::Columns(wide) => {
                let corners = |(x, y): Point| [(x - 0.45 * wide, y), (x + 0.45 * wide, 0.0)];
                let columns = points.filter(|point| point.1 > 0.0).map(corners);
                sure(chart.draw_series(columns.map(|at| Rectangle::new(at, colour.filled()))));
            }
            Mark::Cloud => {
                let (half, faint) = (canvas.pixels(1.2), colour.mix(0.3).filled());
                let speck = |at| {
                    EmptyElement::at(at) + Rectangle::new([(-half, -half), (half, half)], faint)
                };
                sure(chart.draw_series(points.map(speck)));
            }
            Mark::Bars(_) => {}
            _ => {
                let (stroke, cap) = (canvas.stroke(2.0, series.colour), canvas.pixels(10.0) as u32);
                let error = |(index, (x, y)): (usize, Point)| {
                    let [low, high] = (*series.errors.get(index)?)?;
                    Some(ErrorBar::new_vertical(x, low, y, high, stroke, cap))
                };
                sure(chart.draw_series(self.visible(series).filter_map(error)));
            }
        }
    }

    /// Level bars, `shift` below the middle of their bands, each with its value and its error.
    fn draw_bars(&self, canvas: &Canvas, series: &Series, shift: f64) {
        let Mark::Bars(decimals) = series.mark else { return };
        for (index, (value, band)) in self.visible(series) {
            let x = |value: f64| self.place((value, band)).0;
            let y = self.place((value, band)).1 + shift;
            canvas.rectangle((x(0.0), y - 12.0), (x(value), y + 12.0), series.colour);
            let mut ends = [x(value); 2];
            if let Some(error) = series.errors.get(index).copied().flatten() {
                ends = [x(error[0].min(value)), x(error[1].max(value))];
                canvas.line(&ends.map(|end| (end, y)), 2.0, INK);
                ends.iter()
                    .for_each(|&end| canvas.line(&[(end, y - 6.0), (end, y + 6.0)], 2.0, INK));
            }
            let (near, align) = if value < 0.0 {
                (ends[0] - 6.0, Align::Right)
            } else {
                (ends[1] + 6.0, Align::Left)
            };
            let text =
                if value.abs() < 1e6 { fixed(value, decimals) } else { format!("{value:.0e}") };
            let far = near + SMALL.width(&text).copysign(value);
            canvas.rectangle((near, y - 11.0), (far, y + 11.0), PAPER);
            canvas.text(&text, (near, y), SMALL, align);
        }
    }

    fn draw_points(&self, canvas: &Canvas) {
        let (mut placed, mut named) = (Vec::new(), Vec::new());
        for series in self.plot.series.iter().filter(|series| series.mark != Mark::Cloud) {
            let places = || self.visible(series).map(|(index, point)| (index, self.place(point)));
            placed.push((series, places().map(|(_, place)| place).collect::<Vec<_>>()));
            named.extend(places().filter_map(|(i, place)| Some((place, series.names.get(i)?))));
        }
        curves::draw(canvas, &placed);
        let points: Vec<Point> = placed.into_iter().flat_map(|(_, places)| places).collect();
        names::draw(
            canvas,
            &named,
            &points,
            [self.left, self.top - 12.0, canvas.width, self.bottom],
        );
    }
}

impl Draw for Plot {
    fn height(&self, width: f64) -> f64 {
        Frame::new(self, width).bottom + BELOW
    }

    fn draw(&self, canvas: &Canvas) {
        let frame = Frame::new(self, canvas.width);
        frame.draw_header(canvas);
        let area = canvas.area(frame.top, frame.bottom + BELOW);
        let mut chart = sure(
            ChartBuilder::on(&area)
                .margin_right(canvas.pixels(RIGHT))
                .x_label_area_size(canvas.pixels(BELOW))
                .y_label_area_size(canvas.pixels(frame.left))
                .build_cartesian_2d(frame.x.clone(), frame.y.clone()),
        );
        frame.draw_axes(canvas, &mut chart);
        self.series.iter().for_each(|series| frame.draw_ground(canvas, &mut chart, series));
        // Dashes lie over a histogram's columns, but under the values beside bars.
        frame.draw_marks(canvas, &mut chart);
        let slots = frame.bars_per_band;
        for (series, slot) in self.series.iter().filter(is_bars).zip((0..slots).cycle()) {
            frame.draw_bars(canvas, series, BAR * (slot as f64 - (slots - 1) as f64 / 2.0));
        }
        frame.draw_points(canvas);
    }
}
