//! Shapes as a PNG, painted by plotters.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::WIDTH;
use super::canvas::{Align, Colour, Point, SPECK, Shape, rgb};
use pipple_engine::error::{Error, Result};

/// How far above the middle of a digit plotters anchors text, as a share of the font size.
const ABOVE_MIDDLE: f64 = 0.2;

struct Painter<'a> {
    area: DrawingArea<BitMapBackend<'a>, Shift>,
    zoom: f64,
}

impl Painter<'_> {
    fn length(&self, length: f64) -> i32 {
        (length * self.zoom).round() as i32
    }

    fn at(&self, (x, y): Point) -> (i32, i32) {
        (self.length(x), self.length(y))
    }

    /// Fills the box between two corners, with a border of `margin`.
    fn fill(&self, from: Point, to: Point, margin: f64, style: ShapeStyle) -> Result<()> {
        let low = (from.0.min(to.0) - margin, from.1.min(to.1) - margin);
        let high = (from.0.max(to.0) + margin, from.1.max(to.1) + margin);
        let corners = [self.at(low), self.at(high)];
        self.area.draw(&Rectangle::new(corners, style)).map_err(Error::internal)
    }

    /// Each segment is drawn alone, since plotters' mitres spike at sharp turns.
    fn segment(&self, [from, to]: [Point; 2], width: f64, colour: Colour) -> Result<()> {
        if from.0 == to.0 || from.1 == to.1 {
            return self.fill(from, to, width / 2.0, rgb(colour).filled());
        }
        let stroke = rgb(colour).stroke_width(self.length(width) as u32);
        let segment = PathElement::new([self.at(from), self.at(to)], stroke);
        self.area.draw(&segment).map_err(Error::internal)?;
        self.paint(&Shape::Disc(to, width / 2.0 - 0.3, colour))
    }

    fn paint(&self, shape: &Shape) -> Result<()> {
        match *shape {
            Shape::Rectangle(from, to, colour) => self.fill(from, to, 0.0, rgb(colour).filled()),
            Shape::Specks(ref centres, colour) => centres
                .iter()
                .try_for_each(|&at| self.fill(at, at, SPECK.0, rgb(colour).mix(SPECK.1).filled())),
            Shape::Disc(centre, radius, colour) => {
                let disc = Circle::new(self.at(centre), self.length(radius), rgb(colour).filled());
                self.area.draw(&disc).map_err(Error::internal)
            }
            Shape::Polygon(ref corners, colour) => {
                let corners: Vec<_> = corners.iter().map(|&corner| self.at(corner)).collect();
                self.area
                    .draw(&Polygon::new(corners, rgb(colour).filled()))
                    .map_err(Error::internal)
            }
            Shape::Line(ref points, width, colour) => {
                points.array_windows().try_for_each(|&ends| self.segment(ends, width, colour))
            }
            Shape::Text(ref text, (x, y), font, align) => {
                let left = match align {
                    Align::Left => x,
                    Align::Centre => x - font.width(text) / 2.0,
                    Align::Right => x - font.width(text),
                };
                let style = font.description(self.zoom).color(&rgb(font.colour));
                let corner = self.at((left, y - ABOVE_MIDDLE * font.size));
                self.area.draw_text(text, &style, corner).map_err(Error::internal)
            }
        }
    }
}

pub fn render(shapes: &[Shape], (width, height): (u32, u32)) -> Result<Vec<u8>> {
    // plotters does not smooth thick lines or polygons, so we paint larger and shrink.
    let factor = (2 * WIDTH as u32).div_ceil(width).max(2);
    let size = (factor * width, factor * height);
    let mut large = vec![u8::MAX; 3 * size.0 as usize * size.1 as usize];
    let area = BitMapBackend::with_buffer(&mut large, size).into_drawing_area();
    let painter = Painter { area, zoom: f64::from(size.0) / WIDTH };
    shapes.iter().try_for_each(|shape| painter.paint(shape))?;
    drop(painter);
    let pixels = shrink(&large, width as usize, factor as usize);
    encode(&pixels, width, height).map_err(Error::internal)
}

/// The mean colour of each square of `factor` by `factor` pixels.
fn shrink(large: &[u8], width: usize, factor: usize) -> Vec<u8> {
    let (row_bytes, square) = (3 * factor * width, factor * factor);
    let mean: Vec<u8> = (0..256 * square).map(|sum| (sum / square) as u8).collect();
    let mut pixels = Vec::with_capacity(large.len() / square);
    let mut columns = vec![0_u16; row_bytes];
    for rows in large.chunks_exact(factor * row_bytes) {
        columns.fill(0);
        for row in rows.chunks_exact(row_bytes) {
            columns.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u16::from(value));
        }
        for run in columns.as_chunks::<3>().0.chunks_exact(factor) {
            let sums = run.iter().fold([0; 3], |[r, g, b], c| [r + c[0], g + c[1], b + c[2]]);
            pixels.extend(sums.map(|sum| mean[usize::from(sum)]));
        }
    }
    pixels
}

fn encode(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
