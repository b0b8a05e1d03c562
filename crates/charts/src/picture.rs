//! Lays a picture's panels out in rows.

use pipple_page::figure::{Panel, Picture, Point};
use plotters::prelude::{DrawingBackend, IntoDrawingArea};

use crate::canvas::{Align, Canvas};
use crate::font::Font;
use crate::surface::Surface;
use crate::{FigureOptions, WIDTH, notes};

const MARGIN: f64 = 24.0;
/// The least width that a picture is laid out in, for a phone.
const NARROWEST: f64 = 800.0;
const TITLE: Font = Font::bold(34.0);

pub(crate) trait Draw {
    /// The height that it needs at a width.
    fn height(&self, width: f64) -> f64;
    fn draw(&self, canvas: &Canvas);
}

fn drawn(panel: &Panel) -> &dyn Draw {
    match panel {
        Panel::Board(panel) => &**panel,
        Panel::Grid(panel) => &**panel,
        Panel::HeatMap(panel) => &**panel,
        Panel::Key(panel) => &**panel,
        Panel::Tiles(panel) => &**panel,
        Panel::Notes(panel) => &**panel,
        Panel::Plot(panel) => &**panel,
        Panel::Stacks(panel) => &**panel,
    }
}

pub(crate) struct Layout<'a> {
    title: Vec<String>,
    /// Each panel with its corner and its width.
    panels: Vec<(&'a dyn Draw, Point, f64)>,
    pub wide: f64,
    tall: f64,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(picture: &'a Picture, options: &FigureOptions) -> Self {
        let rows = picture.rows.iter().map(|(columns, row)| (*columns, &row[..]));
        Self::of_rows(Some(picture.title()).filter(|_| options.titles), rows, WIDTH)
    }

    /// One panel under another, and as narrow as their words allow.
    pub(crate) fn narrow(picture: &'a Picture) -> Self {
        let panels = || picture.rows.iter().flat_map(|(_, row)| row);
        let needed = panels().map(|panel| match panel {
            Panel::Notes(notes) => notes::least_width(notes) + 2.0 * MARGIN,
            _ => 0.0,
        });
        let rows = panels().map(|panel| (1, std::slice::from_ref(panel)));
        Self::of_rows(Some(picture.title()), rows, needed.fold(NARROWEST, f64::max))
    }

    /// Each row comes with the number of columns that share its width.
    fn of_rows(
        heading: Option<&str>,
        rows: impl Iterator<Item = (usize, &'a [Panel])>,
        wide: f64,
    ) -> Self {
        let (mut title, mut top) = (Vec::new(), MARGIN);
        if let Some(heading) = heading {
            title = TITLE.wrap(heading, wide - 2.0 * MARGIN);
            top += title.len() as f64 * TITLE.line() + MARGIN / 2.0;
        }
        let mut panels = Vec::new();
        for (columns, row) in rows {
            let (row, width) = (row.iter().map(drawn), (wide - MARGIN) / columns as f64 - MARGIN);
            let left = |column: usize| MARGIN + column as f64 * (width + MARGIN);
            panels.extend(row.clone().enumerate().map(|(i, panel)| (panel, (left(i), top), width)));
            top += row.map(|panel| panel.height(width)).fold(0.0, f64::max) + MARGIN;
        }
        Self { title, panels, wide, tall: top.ceil() }
    }

    /// The width and the height in pixels.
    pub(crate) fn size(&self, width: u32) -> (u32, u32) {
        (width, (self.tall * f64::from(width) / self.wide).ceil() as u32)
    }

    pub(crate) fn draw(&self, surface: Surface) {
        let zoom = f64::from(surface.get_size().0) / self.wide;
        let picture = surface.into_drawing_area();
        let canvas = Canvas { picture, zoom, corner: (0.0, 0.0), width: self.wide };
        canvas.lines(&self.title, (MARGIN, MARGIN), TITLE, Align::Left);
        for &(panel, corner, width) in &self.panels {
            panel.draw(&canvas.part(corner, width));
        }
    }
}
