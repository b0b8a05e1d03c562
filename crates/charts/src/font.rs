//! The embedded font, and the room that text takes in it.

use std::sync::Once;

use pipple_page::figure::{Colour, INK};
use plotters::style::{FontDesc, FontFamily, FontStyle, TextStyle, register_font};

use crate::canvas::rgb;

/// Text is measured this much larger, since plotters gives only whole pixels.
const MEASURING_ZOOM: f64 = 2.0;
/// An SVG names these. Verdana's letters are about as wide as DejaVu's.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

#[derive(Clone, Copy)]
pub struct Font {
    /// The height from the top of the ascenders to the bottom of the descenders.
    size: f64,
    bold: bool,
    colour: Colour,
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

    fn description(self, zoom: f64) -> FontDesc<'static> {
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

    pub fn style(self, zoom: f64) -> TextStyle<'static> {
        self.description(zoom).color(&rgb(self.colour))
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
