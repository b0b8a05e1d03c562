//! How a report's figures are drawn.

use std::ops::RangeInclusive;

use pipple_engine::error::{Result, require};

const WIDTHS: RangeInclusive<u32> = 200..=5000;

/// How to draw figures. The default is PNG, 1,400 pixels wide, with titles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FigureOptions {
    /// Whether a folder gets each figure as SVG too.
    pub svg: bool,
    /// The width in pixels, from 200 to 5,000. The whole figure is scaled to it.
    pub width: u32,
    /// Whether each figure has its title above it.
    pub titles: bool,
}

impl Default for FigureOptions {
    fn default() -> Self {
        Self { svg: false, width: super::WIDTH as u32, titles: true }
    }
}

impl FigureOptions {
    /// Refuses a width that is out of range.
    pub fn check(&self) -> Result<()> {
        let (least, most, width) = (WIDTHS.start(), WIDTHS.end(), self.width);
        require!(
            WIDTHS.contains(&width),
            "a picture is {least} to {most} pixels wide, not {width}"
        );
        Ok(())
    }

    /// Whether figures take so much memory that they are better drawn one at a time.
    pub(crate) fn is_large(&self) -> bool {
        f64::from(self.width) > 1.5 * super::WIDTH
    }
}
