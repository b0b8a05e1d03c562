//! One set of data in a plot, and how it is marked.

use super::canvas::{Canvas, PAPER, Point};
use pipple_page::figure::{Mark, Series};

pub trait Marked {
    fn is_curve(&self) -> bool;
    fn has_dots(&self) -> bool;
    fn draw_curve(&self, canvas: &Canvas, places: &[Point]);
    fn draw_dot(&self, canvas: &Canvas, at: Point, covering: usize);
    fn draw_key(&self, canvas: &Canvas, at: Point);
}

impl Marked for Series {
    fn is_curve(&self) -> bool {
        matches!(self.mark, Mark::Line | Mark::Path)
    }

    fn has_dots(&self) -> bool {
        matches!(self.mark, Mark::Path | Mark::Dots | Mark::Diamonds)
    }

    fn draw_curve(&self, canvas: &Canvas, places: &[Point]) {
        canvas.line(places, 3.5, self.colour);
    }

    /// Draws one dot, large enough to show around the `covering` dots that will lie on it.
    fn draw_dot(&self, canvas: &Canvas, (x, y): Point, covering: usize) {
        let extra = 4.0 * covering as f64;
        match self.mark {
            Mark::Dots => {
                canvas.disc((x, y), 9.5 + extra, PAPER);
                canvas.disc((x, y), 8.0 + 1.4 * extra, self.colour);
            }
            Mark::Diamonds => {
                let r = 11.0 + 1.4 * extra;
                canvas.polygon([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], self.colour);
            }
            _ => canvas.disc((x, y), 6.0 + extra, self.colour),
        }
    }

    /// Draws its sign in a legend.
    fn draw_key(&self, canvas: &Canvas, (x, y): Point) {
        match self.mark {
            Mark::Line | Mark::Path => self.draw_curve(canvas, &[(x - 13.0, y), (x + 13.0, y)]),
            Mark::Dots | Mark::Diamonds => self.draw_dot(canvas, (x, y), 0),
            _ => canvas.rectangle((x - 11.0, y - 9.0), (x + 11.0, y + 9.0), self.colour),
        }
    }
}
