//! Figures as PNG or SVG. Programs use it through `pipple`.

mod axis;
mod board;
mod bundle;
mod canvas;
mod curves;
mod font;
mod grid;
mod heat_map;
mod legend;
mod names;
mod notes;
mod options;
mod picture;
mod plot;
mod png;
mod stacks;
mod surface;
mod svg;
mod tiles;

pub use bundle::{INDEX, MARKDOWN, report_files};
pub use options::FigureOptions;
pub use png::png;
pub use svg::{narrow_svg, svg};

/// Every picture is laid out this wide, and then scaled.
const WIDTH: f64 = 1400.0;
