//! Lays a picture's panels out in rows.

use pipple_engine::error::Result;
use pipple_page::figure::{Panel, Picture};

use crate::canvas::{self, Align, Canvas, Font, Shape};
use crate::{FigureOptions, WIDTH};

const MARGIN: f64 = 24.0;
const TITLE: Font = Font::bold(34.0);

pub trait Draw {
    /// The height that it needs at a width.
    fn height(&self, width: f64) -> f64;
    fn draw(&self, canvas: &Canvas);
}

fn drawn(panel: &Panel) -> &dyn Draw {
    match panel {
        Panel::Board(panel) => &**panel,
        Panel::Grid(panel) => &**panel,
        Panel::HeatMap(panel) => &**panel,
        Panel::Notes(panel) => &**panel,
        Panel::Plot(panel) => &**panel,
        Panel::Stacks(panel) => &**panel,
    }
}

pub fn png(picture: &Picture, options: &FigureOptions) -> Result<Vec<u8>> {
    let (shapes, tall) = lay_out(picture, options);
    crate::png::render(&shapes, size(tall, options))
}

pub fn svg(picture: &Picture, options: &FigureOptions) -> Result<Vec<u8>> {
    let (shapes, tall) = lay_out(picture, options);
    Ok(crate::svg::render(&shapes, picture.title(), tall, size(tall, options)).into())
}

/// Everything to draw, and the height that it takes.
fn lay_out(picture: &Picture, options: &FigureOptions) -> (Vec<Shape>, f64) {
    let (mut title, mut top) = (Vec::new(), MARGIN);
    if options.titles {
        title = TITLE.wrap(picture.title(), WIDTH - 2.0 * MARGIN);
        top += title.len() as f64 * TITLE.line() + MARGIN / 2.0;
    }
    let mut places = Vec::new();
    for (columns, panels) in &picture.rows {
        let width = (WIDTH - MARGIN) / *columns as f64 - MARGIN;
        let height = panels.iter().map(|panel| drawn(panel).height(width)).fold(0.0, f64::max);
        let left = |column: usize| MARGIN + column as f64 * (width + MARGIN);
        places.extend(panels.iter().enumerate().map(|(i, panel)| (panel, (left(i), top), width)));
        top += height + MARGIN;
    }
    let shapes = canvas::record(WIDTH, |canvas| {
        canvas.lines(&title, (MARGIN, MARGIN), TITLE, Align::Left);
        for (panel, corner, width) in places {
            drawn(panel).draw(&canvas.part(corner, width));
        }
    });
    (shapes, top.ceil())
}

/// The width and height in pixels of a picture that is `tall` as laid out.
fn size(tall: f64, options: &FigureOptions) -> (u32, u32) {
    (options.width, (tall * f64::from(options.width) / WIDTH).ceil() as u32)
}
