//! Figures as PNG or SVG. Programs use it through `pipple`.

mod axis;
mod board;
mod bundle;
mod canvas;
mod grid;
mod heat_map;
mod notes;
mod options;
mod overlap;
mod picture;
mod plot;
mod png;
mod series;
mod stacks;
mod svg;

pub use bundle::{INDEX, MARKDOWN, report_files};
pub use options::FigureOptions;
pub use picture::{png, svg};

/// Every picture is laid out this wide, and then scaled.
const WIDTH: f64 = 1400.0;
