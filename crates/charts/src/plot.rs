//! A chart with two axes. Its margins are measured from its labels, so none is clipped.

use super::axis::Scale;
use super::canvas::{Align, Canvas, FAINT, GREY, LABEL, PAPER, Point, SMALL, SUBTITLE};
use super::overlap;
use crate::{axis::Scaled, picture::Draw, series::Marked};
use pipple_engine::text::fixed;
use pipple_page::figure::{INK, Mark, Plot, Series};

const KEY_WIDTH: f64 = 38.0;
/// The most of the width that the names of categories may take.
const NAME_SHARE: f64 = 0.42;

/// Where the data lies on the canvas.
struct Frame<'a> {
    x: Scale<'a>,
    y: Scale<'a>,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Frame<'_> {
    fn place(&self, (x, y): Point) -> Point {
        let [x, y] = [self.x.share(x), self.y.share(y)].map(|share| share.clamp(0.0, 1.0));
        (self.left + x * (self.right - self.left), self.bottom - y * (self.bottom - self.top))
    }

    fn places(&self, series: &Series) -> Vec<Point> {
        let visible = series.points.iter().filter(|point| self.holds(point));
        visible.map(|&point| self.place(point)).collect()
    }

    fn holds(&self, &(x, y): &Point) -> bool {
        self.x.holds(x) && self.y.holds(y)
    }
}

trait Parts {
    fn bars(&self) -> impl Iterator<Item = &Series>;
    fn bars_per_band(&self) -> usize;
    fn category_lines(&self, width: f64) -> Vec<Vec<String>>;
    fn data_height(&self, width: f64) -> f64;
    fn legend(&self, width: f64) -> Vec<(&Series, f64, f64)>;
    fn header(&self, width: f64) -> [f64; 4];
    fn frame(&self, width: f64) -> Frame<'_>;
    fn draw_header(&self, canvas: &Canvas);
    fn draw_axes(&self, canvas: &Canvas, frame: &Frame);
    fn draw_series(&self, canvas: &Canvas, frame: &Frame);
    fn draw_names(&self, canvas: &Canvas, frame: &Frame);
}

impl Parts for Plot {
    fn bars(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| matches!(series.mark, Mark::Bars(_)))
    }

    /// Bars of series that share no category need not make room for each other.
    fn bars_per_band(&self) -> usize {
        let sharing = |band: usize| {
            self.bars().filter(|s| s.points.iter().any(|p| p.1 == band as f64)).count()
        };
        let is_shared = (0..self.y.categories.len()).any(|band| sharing(band) > 1);
        if is_shared { self.bars().count() } else { 1 }
    }

    fn category_lines(&self, width: f64) -> Vec<Vec<String>> {
        self.y.categories.iter().map(|name| LABEL.wrap(name, NAME_SHARE * width)).collect()
    }

    fn data_height(&self, width: f64) -> f64 {
        match self.category_lines(width).iter().map(Vec::len).max() {
            Some(lines) => {
                let band =
                    (lines as f64 * LABEL.line()).max(self.bars_per_band() as f64 * 26.0) + 10.0;
                band * self.y.categories.len() as f64
            }
            None => self.tall,
        }
    }

    /// Each labelled series with its left edge and its line in the legend.
    fn legend(&self, width: f64) -> Vec<(&Series, f64, f64)> {
        let (mut x, mut line) = (0.0, 0.0);
        let labelled = self.series.iter().filter(|s| !s.label.is_empty() && !s.points.is_empty());
        let place = |series: &Series| {
            let needs = KEY_WIDTH + LABEL.width(&series.label);
            if x > 0.0 && x + needs > width {
                (x, line) = (0.0, line + 1.0);
            }
            x += needs + 32.0;
            (x - needs - 32.0, line)
        };
        labelled
            .clone()
            .zip(labelled.map(place))
            .map(|(series, (x, line))| (series, x, line))
            .collect()
    }

    /// The heights of the subtitle, the legend, the y label and the marks' labels.
    fn header(&self, width: f64) -> [f64; 4] {
        let legend =
            self.legend(width).last().map_or(0.0, |last| (last.2 + 1.0) * LABEL.line() + 8.0);
        let when = |needed: bool, height: f64| if needed { height } else { 0.0 };
        [
            when(!self.subtitle.is_empty(), SUBTITLE.line() + 4.0),
            legend,
            when(!self.y.label.is_empty(), LABEL.line()),
            if self.marks.iter().any(|mark| !mark.1.is_empty()) {
                SMALL.line() + 4.0
            } else {
                14.0
            },
        ]
    }

    fn frame(&self, width: f64) -> Frame<'_> {
        let points = || {
            self.series
                .iter()
                .flat_map(|series| series.points.iter().map(|&point| (series.mark, point)))
        };
        let xs = points().flat_map(|(mark, (x, _))| match mark {
            Mark::Columns(wide) => [x - wide / 2.0, x + wide / 2.0],
            Mark::Bars(_) => [x, 0.0],
            _ => [x, x],
        });
        let ys = points()
            .flat_map(|(mark, (_, y))| if let Mark::Columns(_) = mark { [y, 0.0] } else { [y, y] });
        // Bars need room beyond their ends for their values.
        let padding = if self.bars().next().is_some() { 150.0 / width } else { 0.04 };
        let x = self.x.scale(xs.chain(self.marks.iter().map(|mark| mark.0)), padding);
        let y = self.y.scale(ys, 0.06);
        let names = match self.y.categories.is_empty() {
            true => LABEL.widest(y.ticks(8).iter().map(|tick| &tick.1)).max(60.0),
            false => LABEL.widest(self.category_lines(width).iter().flatten()),
        };
        let top = self.header(width).iter().sum();
        Frame {
            x,
            y,
            left: names + 14.0,
            right: width - 36.0,
            top,
            bottom: top + self.data_height(width),
        }
    }

    fn draw_header(&self, canvas: &Canvas) {
        let [subtitle, legend, ..] = self.header(canvas.width);
        canvas.text(&self.subtitle, (0.0, SUBTITLE.line() / 2.0), SUBTITLE, Align::Left);
        for (series, x, line) in self.legend(canvas.width) {
            let y = subtitle + (line + 0.5) * LABEL.line();
            series.draw_key(canvas, (x + 15.0, y));
            canvas.text(&series.label, (x + KEY_WIDTH, y), LABEL, Align::Left);
        }
        canvas.text(
            &self.y.label,
            (0.0, subtitle + legend + LABEL.line() / 2.0),
            LABEL,
            Align::Left,
        );
    }

    fn draw_axes(&self, canvas: &Canvas, frame: &Frame) {
        let Frame { left, right, top, bottom, .. } = *frame;
        for (value, label) in frame
            .x
            .ticks(((right - left) / if right - left > 700.0 { 72.0 } else { 64.0 }) as usize + 2)
        {
            let x = left + frame.x.share(value) * (right - left);
            canvas.line(
                &[(x, top), (x, bottom + 6.0)],
                1.0,
                if value == 0.0 { GREY } else { FAINT },
            );
            canvas.text(&label, (x, bottom + 22.0), LABEL, Align::Centre);
        }
        let names = self.category_lines(canvas.width);
        for (index, (value, label)) in frame.y.ticks(8).into_iter().enumerate() {
            let y = bottom - frame.y.share(value) * (bottom - top);
            let lines = names.get(index).cloned().unwrap_or_else(|| vec![label]);
            canvas.lines(
                &lines,
                (left - 12.0, y - lines.len() as f64 * LABEL.line() / 2.0),
                LABEL,
                Align::Right,
            );
            if names.is_empty() {
                canvas.line(
                    &[(left - 6.0, y), (right, y)],
                    1.0,
                    if value == 0.0 { GREY } else { FAINT },
                );
            }
        }
        canvas.line(&[(left, bottom), (right, bottom)], 1.5, GREY);
        let half = LABEL.width(&self.x.label) / 2.0;
        let centre = ((left + right) / 2.0).min(canvas.width - half);
        canvas.text(&self.x.label, (centre, bottom + 56.0), LABEL, Align::Centre);
    }

    fn draw_series(&self, canvas: &Canvas, frame: &Frame) {
        let slots = self.bars_per_band();
        let mut slot = (0..slots).cycle();
        for series in &self.series {
            let visible = series.points.iter().filter(|point| frame.holds(point));
            match series.mark {
                Mark::Columns(wide) => visible.filter(|point| point.1 > 0.0).for_each(|&(x, y)| {
                    let (from, to) =
                        (frame.place((x - 0.45 * wide, y)), frame.place((x + 0.45 * wide, 0.0)));
                    canvas.rectangle(from, to, series.colour);
                }),
                Mark::Bars(decimals) => {
                    let shift = 26.0 * (slot.next().unwrap_or(0) as f64 - (slots - 1) as f64 / 2.0);
                    for &(value, band) in visible {
                        let ((end, y), (start, _)) =
                            (frame.place((value, band)), frame.place((0.0, band)));
                        canvas.rectangle(
                            (start, y + shift - 12.0),
                            (end, y + shift + 12.0),
                            series.colour,
                        );
                        let (x, align) = if value < 0.0 {
                            (end - 6.0, Align::Right)
                        } else {
                            (end + 6.0, Align::Left)
                        };
                        let text = if value.abs() < 1e6 {
                            fixed(value, decimals)
                        } else {
                            format!("{value:.0e}")
                        };
                        let far = x + SMALL.width(&text).copysign(value);
                        canvas.rectangle((x, y + shift - 11.0), (far, y + shift + 11.0), PAPER);
                        canvas.text(&text, (x, y + shift), SMALL, align);
                    }
                }
                Mark::Cloud => canvas.specks(&frame.places(series), series.colour),
                Mark::Line | Mark::Path | Mark::Dots | Mark::Diamonds => {}
            }
        }
        let placed: Vec<_> = (self.series.iter())
            .filter(|series| series.is_curve() || series.has_dots())
            .map(|series| (series, frame.places(series)))
            .collect();
        overlap::draw(canvas, &placed);
    }

    /// Puts each point's name in the first nearby place that covers no point and no other name.
    fn draw_names(&self, canvas: &Canvas, frame: &Frame) {
        let points =
            self.series.iter().flat_map(|series| &series.points).filter(|point| frame.holds(point));
        let mut taken: Vec<[f64; 4]> = points
            .map(|&p| frame.place(p))
            .map(|(x, y)| [x - 8.0, y - 8.0, x + 8.0, y + 8.0])
            .collect();
        for series in &self.series {
            for (point, name) in
                series.points.iter().zip(&series.names).filter(|(point, _)| frame.holds(point))
            {
                let ((x, y), wide) = (frame.place(*point), SMALL.width(name));
                let offsets = itertools::iproduct!(
                    [0.0, -20.0, 20.0, -42.0, 42.0],
                    [14.0, -14.0 - wide, -wide / 2.0]
                );
                let boxes =
                    offsets.map(|(dy, dx)| [x + dx, y + dy - 11.0, x + dx + wide, y + dy + 11.0]);
                let clashes = |a: &[f64; 4]| {
                    let outside = a[0] < frame.left
                        || a[2] > canvas.width
                        || a[1] < frame.top - 12.0
                        || a[3] > frame.bottom;
                    let covers =
                        |b: &&[f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
                    (outside, taken.iter().filter(covers).count())
                };
                if let Some(best) = boxes.min_by_key(clashes) {
                    canvas.text(name, (best[0], best[1] + 11.0), SMALL, Align::Left);
                    taken.push(best);
                }
            }
        }
    }
}

impl Draw for Plot {
    fn height(&self, width: f64) -> f64 {
        self.header(width).iter().sum::<f64>() + self.data_height(width) + 72.0
    }

    fn draw(&self, canvas: &Canvas) {
        let frame = self.frame(canvas.width);
        self.draw_header(canvas);
        self.draw_axes(canvas, &frame);
        let mut free_from = f64::NEG_INFINITY;
        let marks = self.marks.iter().filter(|mark| frame.x.holds(mark.0));
        let marks: Vec<(f64, &String)> = marks
            .map(|(value, label)| {
                (frame.left + frame.x.share(*value) * (frame.right - frame.left), label)
            })
            .collect();
        // Dashes lie over a histogram's columns, but under the values beside bars.
        let has_bars = self.bars().next().is_some();
        if !has_bars {
            self.draw_series(canvas, &frame);
        }
        for (x, label) in marks {
            canvas.dashed((x, frame.top), (x, frame.bottom), INK);
            let half = SMALL.width(label) / 2.0;
            if x - half > free_from {
                canvas.text(
                    label,
                    (x.min(canvas.width - half), frame.top - 15.0),
                    SMALL,
                    Align::Centre,
                );
                free_from = x + half + 4.0;
            }
        }
        if has_bars {
            self.draw_series(canvas, &frame);
        }
        self.draw_names(canvas, &frame);
    }
}
