//! The embedded font, and the room that text takes in it.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, Glyph, ScaleFont};
use pipple_page::figure::{Colour, INK};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBColor, TextStyle};

/// An SVG names these. Verdana's letters are about as wide as DejaVu's.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is valid"))
});

pub(crate) fn rgb(colour: Colour) -> RGBColor {
    RGBColor(colour.0, colour.1, colour.2)
}

/// A line of text, with each letter in its place along the baseline.
pub(crate) struct Lettering {
    face: &'static FontRef<'static>,
    letters: Vec<Glyph>,
    pub width: f32,
}

impl Lettering {
    pub(crate) fn new(text: &str, size: f64, is_bold: bool) -> Self {
        let face = &FACES[usize::from(is_bold)];
        let (scaled, mut letters, mut width) = (face.as_scaled(size as f32), Vec::new(), 0.0);
        for mut letter in text.chars().map(|c| scaled.scaled_glyph(c)) {
            width += letters.last().map_or(0.0, |last: &Glyph| scaled.kern(last.id, letter.id));
            letter.position.x = width;
            width += scaled.h_advance(letter.id);
            letters.push(letter);
        }
        Self { face, letters, width }
    }

    /// Gives each pixel, from the start of the baseline, with the share of it that is inked.
    pub(crate) fn ink(self, mut pixel: impl FnMut(i32, i32, f32)) {
        for outline in self.letters.into_iter().filter_map(|it| self.face.outline_glyph(it)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                pixel(corner.x as i32 + x as i32, corner.y as i32 + y as i32, share)
            });
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    /// The height from the top of the ascenders to the bottom of the descenders.
    size: f64,
    bold: bool,
    colour: Colour,
}

pub(crate) const LABEL: Font = Font::regular(24.0);
pub(crate) const SMALL: Font = Font::regular(21.0);
pub(crate) const SUBTITLE: Font = Font::bold(26.0);

impl Font {
    pub(crate) const fn regular(size: f64) -> Self {
        Self { size, bold: false, colour: INK }
    }

    pub(crate) const fn bold(size: f64) -> Self {
        Self { size, bold: true, colour: INK }
    }

    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn style(self, zoom: f64) -> TextStyle<'static> {
        let style = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size * zoom, style).color(&rgb(self.colour))
    }

    /// The distance between lines.
    pub(crate) fn line(self) -> f64 {
        1.25 * self.size
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        Lettering::new(text, self.size, self.bold).width.into()
    }

    /// The width of the widest of some texts.
    pub(crate) fn widest<'a>(self, texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts.into_iter().map(|text| self.width(text)).fold(0.0, f64::max)
    }

    /// The text in lines no wider than `width`.
    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let lines =
            |columns: usize| textwrap::wrap(text, columns).into_iter().map(String::from).collect();
        let whole = self.width(text);
        let guess =
            (text.chars().count() as f64 * (1.05 * width / whole.max(1.0)).min(2.0)) as usize;
        let fits = |lines: &Vec<String>| self.widest(lines) <= width;
        (1..=guess).rev().map(lines).find(fits).unwrap_or_else(|| vec![text.into()])
    }
}
