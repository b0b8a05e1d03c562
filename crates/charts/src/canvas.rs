//! A part of a picture, measured in the pixels of a picture of the standard width.

use pipple_page::figure::{Colour, Point};
use plotters::coord::Shift;
use plotters::prelude::*;
pub(crate) use plotters::style::text_anchor::HPos as Align;
use plotters::style::text_anchor::{Pos, VPos};

use crate::font::{Font, rgb};
use crate::surface::{Surface, sure};

pub(crate) type Area<'a> = DrawingArea<Surface<'a>, Shift>;

/// Coordinates run from its top left corner.
#[derive(Clone)]
pub(crate) struct Canvas<'a> {
    pub picture: Area<'a>,
    /// The surface's pixels in one of ours.
    pub zoom: f64,
    pub corner: Point,
    pub width: f64,
}

impl<'a> Canvas<'a> {
    pub(crate) fn part(&self, (x, y): Point, width: f64) -> Self {
        Self { corner: (self.corner.0 + x, self.corner.1 + y), width, ..self.clone() }
    }

    pub(crate) fn pixels(&self, length: f64) -> i32 {
        (length * self.zoom).round() as i32
    }

    fn at(&self, (x, y): Point) -> (i32, i32) {
        (self.pixels(self.corner.0 + x), self.pixels(self.corner.1 + y))
    }

    /// Its whole width between two heights, for a chart.
    pub(crate) fn area(&self, top: f64, bottom: f64) -> Area<'a> {
        let size = (self.pixels(self.width), self.pixels(bottom - top));
        self.picture.clone().shrink(self.at((0.0, top)), size)
    }

    pub(crate) fn stroke(&self, width: f64, colour: Colour) -> ShapeStyle {
        rgb(colour).stroke_width(self.pixels(width).max(1) as u32)
    }

    pub(crate) fn rectangle(&self, from: Point, to: Point, colour: Colour) {
        let corners = [self.at(from), self.at(to)];
        sure(self.picture.draw(&Rectangle::new(corners, rgb(colour).filled())));
    }

    pub(crate) fn disc(&self, centre: Point, radius: f64, colour: Colour) {
        let disc = Circle::new(self.at(centre), self.pixels(radius), rgb(colour).filled());
        sure(self.picture.draw(&disc));
    }

    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Point>, colour: Colour) {
        let corners: Vec<_> = corners.into_iter().map(|corner| self.at(corner)).collect();
        sure(self.picture.draw(&Polygon::new(corners, rgb(colour).filled())));
    }

    /// Joined segments.
    pub(crate) fn line(&self, points: &[Point], width: f64, colour: Colour) {
        let points: Vec<_> = points.iter().map(|&point| self.at(point)).collect();
        sure(self.picture.draw(&PathElement::new(points, self.stroke(width, colour))));
    }

    /// One line of text, whose middle is level with the point.
    pub(crate) fn text(&self, text: &str, point: Point, font: Font, align: Align) {
        if !text.is_empty() {
            let style = font.style(self.zoom).pos(Pos::new(align, VPos::Center));
            sure(self.picture.draw_text(text, &style, self.at(point)));
        }
    }

    /// Lines of text, the top of the first at height `y`.
    pub(crate) fn lines(&self, lines: &[String], (x, y): Point, font: Font, align: Align) {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, (x, y + (index as f64 + 0.5) * font.line()), font, align);
        }
    }
}
