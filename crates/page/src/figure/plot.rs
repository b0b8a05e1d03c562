//! A chart with two axes.

use super::Colour;

pub type Point = (f64, f64);

pub struct Plot {
    pub subtitle: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// Dashed upright lines with their labels.
    pub marks: Vec<(f64, String)>,
    /// The height of the data's own area.
    pub tall: f64,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { subtitle: String::new(), x, y, series: Vec::new(), marks: Vec::new(), tall: 520.0 }
    }

    /// For level bars or intervals, with a named row for each.
    pub fn of_rows(x: impl ToString, names: impl IntoIterator<Item = String>) -> Self {
        Self::new(Axis::new(x), Axis::categories("", names.into_iter().collect()))
    }

    pub fn subtitled(self, subtitle: impl ToString) -> Self {
        Self { subtitle: subtitle.to_string(), ..self }
    }

    /// Fixes the x axis, so that plots side by side share it.
    pub fn spanning(self, low: f64, high: f64) -> Self {
        Self { x: self.x.spanning(low, high), ..self }
    }

    pub fn tall(self, tall: f64) -> Self {
        Self { tall, ..self }
    }

    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    pub fn marked(mut self, marks: impl IntoIterator<Item = (f64, String)>) -> Self {
        self.marks.extend(marks);
        self
    }
}

#[derive(Clone, Default)]
pub struct Axis {
    pub label: String,
    pub span: Option<(f64, f64)>,
    pub is_log: bool,
    pub is_whole: bool,
    /// Named bands at 0, 1, 2 and so on, in place of numbers.
    pub categories: Vec<String>,
}

impl Axis {
    /// An axis that spans its data. The label says what is measured, and in what unit.
    pub fn new(label: impl ToString) -> Self {
        Self { label: label.to_string(), ..Self::default() }
    }

    pub fn spanning(self, low: f64, high: f64) -> Self {
        Self { span: Some((low, high)), ..self }
    }

    pub fn log(self) -> Self {
        Self { is_log: true, ..self }
    }

    /// Ticks only at whole numbers.
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// Named bands, the first at the top.
    pub fn categories(label: impl ToString, categories: Vec<String>) -> Self {
        Self { span: Some((categories.len() as f64 - 0.5, -0.5)), categories, ..Self::new(label) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// Upright bars of this width, as in a histogram.
    Columns(f64),
    /// A level bar for each category, with its value to this many decimals.
    Bars(usize),
    Line,
    /// A line with a dot at each point.
    Path,
    Dots,
    Diamonds,
    /// Very many faint points.
    Cloud,
}

pub struct Series {
    /// Its name in the legend, or nothing.
    pub label: String,
    pub colour: Colour,
    pub mark: Mark,
    pub points: Vec<Point>,
    /// Words to put beside each point, if any.
    pub names: Vec<String>,
    /// An interval for each point, if any: along a level bar, and otherwise upright.
    pub errors: Vec<Option<[f64; 2]>>,
}

impl Series {
    pub fn new(
        label: impl ToString,
        colour: Colour,
        mark: Mark,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self {
            label: label.to_string(),
            colour,
            mark,
            points: points.into_iter().collect(),
            names: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// A bar for each category that has a value.
    pub fn bars(
        label: impl ToString,
        colour: Colour,
        decimals: usize,
        values: impl IntoIterator<Item = Option<f64>>,
    ) -> Self {
        let points =
            values.into_iter().zip(0..).filter_map(|(value, band)| Some((value?, f64::from(band))));
        Self::new(label, colour, Mark::Bars(decimals), points)
    }

    /// Adds error bars, one for each point.
    pub fn with_errors(self, errors: impl IntoIterator<Item = Option<[f64; 2]>>) -> Self {
        Self { errors: errors.into_iter().collect(), ..self }
    }

    pub fn named(self, names: impl IntoIterator<Item = String>) -> Self {
        Self { names: names.into_iter().collect(), ..self }
    }
}
