//! Shapes and text, recorded in the pixels of a picture of the standard width.

use std::cell::RefCell;
use std::sync::Once;

pub use pipple_page::figure::{
    BLUE, Colour, FAINT, GREEN, GREY, INK, ORANGE, PAPER, Point, VERMILION, blend,
};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor, register_font};

/// Text is measured this much larger, since plotters gives only whole pixels.
const MEASURING_ZOOM: f64 = 2.0;
pub const FAMILY: &str = "DejaVu Sans";

pub fn rgb(colour: Colour) -> RGBColor {
    RGBColor(colour.0, colour.1, colour.2)
}

#[derive(Clone, Copy)]
pub struct Font {
    /// The height from the top of the ascenders to the bottom of the descenders.
    pub(super) size: f64,
    pub(super) bold: bool,
    pub(super) colour: Colour,
}

pub const LABEL: Font = Font::regular(24.0);
pub const SMALL: Font = Font::regular(21.0);
pub const SUBTITLE: Font = Font::bold(26.0);

impl Font {
    pub const fn regular(size: f64) -> Self {
        Self { size, bold: false, colour: INK }
    }

    pub const fn bold(size: f64) -> Self {
        Self { size, bold: true, colour: INK }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn description(self, zoom: f64) -> FontDesc<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            let faces = [
                (FontStyle::Normal, dejavu::sans::regular()),
                (FontStyle::Bold, dejavu::sans::bold()),
            ];
            for (style, bytes) in faces {
                assert!(register_font(FAMILY, style, bytes).is_ok(), "the embedded font is valid");
            }
        });
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size * zoom, style)
    }

    /// The distance between lines.
    pub fn line(self) -> f64 {
        1.25 * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        let size = self.description(MEASURING_ZOOM).box_size(text);
        size.map_or(0.0, |(width, _)| f64::from(width) / MEASURING_ZOOM)
    }

    /// The width of the widest of some texts.
    pub fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// The text in lines no wider than `width`.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let lines =
            |columns: usize| textwrap::wrap(text, columns).into_iter().map(String::from).collect();
        let whole = self.width(text);
        let guess =
            (text.chars().count() as f64 * (1.05 * width / whole.max(1.0)).min(2.0)) as usize;
        let fits = |lines: &Vec<String>| self.widest(lines) <= width;
        (1..=guess).rev().map(lines).find(fits).unwrap_or_else(|| vec![text.into()])
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Half the side of a speck, and how much it hides of what lies under it.
pub const SPECK: (f64, f64) = (1.2, 0.3);

pub enum Shape {
    Rectangle(Point, Point, Colour),
    Specks(Vec<Point>, Colour),
    Disc(Point, f64, Colour),
    Polygon(Vec<Point>, Colour),
    Line(Vec<Point>, f64, Colour),
    /// The point is level with the middle of a digit.
    Text(String, Point, Font, Align),
}

/// A part of the picture. Coordinates run from its top left corner.
pub struct Canvas<'a> {
    shapes: &'a RefCell<Vec<Shape>>,
    corner: Point,
    pub width: f64,
}

/// What `draw` draws, from the back to the front.
pub fn record(width: f64, draw: impl FnOnce(&Canvas)) -> Vec<Shape> {
    let shapes = RefCell::default();
    draw(&Canvas { shapes: &shapes, corner: (0.0, 0.0), width });
    shapes.into_inner()
}

impl Canvas<'_> {
    pub fn part(&self, corner: Point, width: f64) -> Self {
        Self { corner: self.at(corner), width, ..*self }
    }

    fn at(&self, (x, y): Point) -> Point {
        (self.corner.0 + x, self.corner.1 + y)
    }

    fn all_at(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    fn add(&self, shape: Shape) {
        self.shapes.borrow_mut().push(shape);
    }

    pub fn rectangle(&self, from: Point, to: Point, colour: Colour) {
        self.add(Shape::Rectangle(self.at(from), self.at(to), colour));
    }

    /// Specks of faint colour, which add up to a cloud.
    pub fn specks(&self, centres: &[Point], colour: Colour) {
        self.add(Shape::Specks(self.all_at(centres.iter().copied()), colour));
    }

    pub fn disc(&self, centre: Point, radius: f64, colour: Colour) {
        self.add(Shape::Disc(self.at(centre), radius, colour));
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Point>, colour: Colour) {
        self.add(Shape::Polygon(self.all_at(corners), colour));
    }

    /// Joined segments.
    pub fn line(&self, points: &[Point], width: f64, colour: Colour) {
        self.add(Shape::Line(self.all_at(points.iter().copied()), width, colour));
    }

    pub fn dashed(&self, from: Point, to: Point, colour: Colour) {
        let length = ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt();
        let dashes = (length / 14.0).ceil() as u32;
        let along =
            |share: f64| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
        for dash in 0..dashes {
            self.line(
                &[0.0, 0.45].map(|end| along((f64::from(dash) + end) / f64::from(dashes))),
                1.5,
                colour,
            );
        }
    }

    /// One line of text, whose middle is at height `y`.
    pub fn text(&self, text: &str, point: Point, font: Font, align: Align) {
        if !text.is_empty() {
            let printable = text.replace(char::is_control, " ");
            self.add(Shape::Text(printable, self.at(point), font, align));
        }
    }

    /// Lines of text, the top of the first at height `y`.
    pub fn lines(&self, lines: &[String], (x, y): Point, font: Font, align: Align) {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, (x, y + (index as f64 + 0.5) * font.line()), font, align);
        }
    }
}
