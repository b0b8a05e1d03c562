//! plotters' bitmap or SVG as one type, so that everything is compiled once.

use std::convert::Infallible;
use std::fmt::Debug;

use plotters::prelude::{BitMapBackend, SVGBackend};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord as Pixel, BackendStyle as Style, BackendTextStyle, DrawingBackend,
    DrawingErrorKind, FontStyle,
};

use crate::font::Lettering;

/// The height above the baseline, as a share of the font's size.
const TEXT_HEIGHT: f64 = 0.8;

pub(crate) enum Surface<'a> {
    Bitmap(BitMapBackend<'a>),
    Svg(SVGBackend<'a>),
}

pub(crate) fn sure<T>(drawn: Result<T, impl Debug>) -> T {
    drawn.expect("drawing in memory with an embedded font cannot fail")
}

/// XML cannot hold some of these at all.
pub(crate) fn is_unprintable(c: char) -> bool {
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

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        Ok((lettering(text, style).width as u32, (TEXT_HEIGHT * style.size()) as u32))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): Pixel) -> Drawn {
        let text = text.replace(is_unprintable, " ");
        let Self::Bitmap(bitmap) = self else {
            return on_either!(self, draw_text(&text, style, (x, y)));
        };
        let (lettering, anchor) = (lettering(&text, style), style.anchor());
        let left = -match anchor.h_pos {
            HPos::Left => 0.0,
            HPos::Center => lettering.width / 2.0,
            HPos::Right => lettering.width,
        };
        let baseline = style.size()
            * TEXT_HEIGHT
            * match anchor.v_pos {
                VPos::Top => 1.0,
                VPos::Center => 0.5,
                VPos::Bottom => 0.0,
            };
        let (turn, colour) = (style.transform(), style.color());
        lettering.ink(|across, down, share| {
            let (across, down) = turn.transform(across + left as i32, down + baseline as i32);
            sure(bitmap.draw_pixel((x + across, y + down), colour.mix(share.into())));
        });
        Ok(())
    }
}

fn lettering(text: &str, style: &impl BackendTextStyle) -> Lettering {
    Lettering::new(text, style.size(), matches!(style.style(), FontStyle::Bold))
}
