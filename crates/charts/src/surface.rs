//! plotters' bitmap or SVG as one type, so that everything is compiled once.

use std::convert::Infallible;
use std::fmt::Debug;

use plotters::prelude::{BitMapBackend, SVGBackend};
use plotters_backend::{
    BackendColor, BackendCoord as Pixel, BackendStyle as Style, BackendTextStyle, DrawingBackend,
    DrawingErrorKind,
};

/// How far plotters' bitmaps put text above its anchor, as a share of the font's size.
const TOO_HIGH: f64 = 0.3;

pub enum Surface<'a> {
    Bitmap(BitMapBackend<'a>),
    Svg(SVGBackend<'a>),
}

pub fn sure<T>(drawn: Result<T, impl Debug>) -> T {
    drawn.expect("drawing in memory with an embedded font cannot fail")
}

/// XML cannot hold some of these at all.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

macro_rules! on_either {
    ($surface:expr, $($call:tt)+) => {
        Ok(match $surface {
            Surface::Bitmap(bitmap) => sure(bitmap.$($call)+),
            Surface::Svg(svg) => sure(svg.$($call)+),
        })
    };
}

impl DrawingBackend for Surface<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        match self {
            Self::Bitmap(bitmap) => bitmap.get_size(),
            Self::Svg(svg) => svg.get_size(),
        }
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        on_either!(self, present())
    }

    fn draw_pixel(&mut self, at: Pixel, colour: BackendColor) -> Drawn {
        on_either!(self, draw_pixel(at, colour))
    }

    fn draw_line<S: Style>(&mut self, from: Pixel, to: Pixel, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: Style>(&mut self, from: Pixel, to: Pixel, style: &S, fill: bool) -> Drawn {
        on_either!(self, draw_rect(from, to, style, fill))
    }

    fn draw_circle<S: Style>(&mut self, at: Pixel, radius: u32, style: &S, fill: bool) -> Drawn {
        on_either!(self, draw_circle(at, radius, style, fill))
    }

    fn fill_polygon<S: Style, I: IntoIterator<Item = Pixel>>(&mut self, at: I, style: &S) -> Drawn {
        on_either!(self, fill_polygon(at, style))
    }

    /// A bitmap gets each segment alone, since plotters' mitres spike at sharp turns.
    fn draw_path<S: Style, I: IntoIterator<Item = Pixel>>(&mut self, path: I, style: &S) -> Drawn {
        let Self::Bitmap(bitmap) = self else { return on_either!(self, draw_path(path, style)) };
        let half = style.stroke_width() as i32 / 2;
        for &[from, to] in Vec::from_iter(path).array_windows() {
            if from.0 == to.0 || from.1 == to.1 {
                let (low, high) = (from.min(to), from.max(to));
                let (low, high) = ((low.0 - half, low.1 - half), (high.0 + half, high.1 + half));
                sure(bitmap.draw_rect(low, high, style, true));
            } else {
                sure(bitmap.draw_path([from, to], style));
                sure(bitmap.draw_circle(to, (half - 1).max(0) as u32, style, true));
            }
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): Pixel) -> Drawn {
        let text = text.replace(is_unprintable, " ");
        let lower = if let Self::Bitmap(_) = self { TOO_HIGH * style.size() } else { 0.0 };
        on_either!(self, draw_text(&text, style, (x, y + lower.round() as i32)))
    }
}
