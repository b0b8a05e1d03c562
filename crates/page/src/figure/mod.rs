//! Figures as plain data: titled rows of panels. `pipple-charts` draws them.

mod colour;
mod panels;
mod plot;

pub use colour::*;
pub use panels::*;
pub use plot::*;

macro_rules! panels {
    ($($kind:ident),*) => {
        /// One part of a picture.
        pub enum Panel {
            $($kind(Box<$kind>)),*
        }

        $(impl From<$kind> for Panel {
            fn from(panel: $kind) -> Self {
                Self::$kind(Box::new(panel))
            }
        })*
    };
}
panels!(Board, Grid, HeatMap, Key, Notes, Plot, Stacks, Tiles);

pub struct Picture {
    title: String,
    /// Each row with the number of columns that share its width.
    pub rows: Vec<(usize, Vec<Panel>)>,
}

impl Picture {
    pub fn new(title: impl ToString) -> Self {
        Self { title: title.to_string(), rows: Vec::new() }
    }

    /// Adds a panel of full width.
    pub fn with(self, panel: impl Into<Panel>) -> Self {
        self.with_grid(1, [panel])
    }

    /// Adds panels, `columns` to a row.
    pub fn with_grid<P: Into<Panel>>(
        mut self,
        columns: usize,
        panels: impl IntoIterator<Item = P>,
    ) -> Self {
        let mut panels = panels.into_iter().map(Into::into).peekable();
        while panels.peek().is_some() {
            self.rows.push((columns, panels.by_ref().take(columns).collect()));
        }
        self
    }

    /// Adds two panels side by side.
    pub fn with_pair(mut self, left: impl Into<Panel>, right: impl Into<Panel>) -> Self {
        self.rows.push((2, vec![left.into(), right.into()]));
        self
    }

    pub fn title(&self) -> &str {
        &self.title
    }
}
