//! The flags that say where and how a report is written.

use std::path::{Path, PathBuf};

use clap::Args;
use pipple::{FigureOptions, Output, Result};

#[derive(Args)]
#[command(mut_group("Figures", |group| group.requires("out")))]
pub(crate) struct Out {
    /// Also write a full report, with PNG and CSV files, in this folder. A name ending in .png or .svg gets just the main picture
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: Figures,
}

impl Out {
    /// Checks the place, which must come before the work.
    pub(crate) fn output(&self) -> Result<Option<Output>> {
        self.out.as_deref().map(|path| self.figures.output(path)).transpose()
    }
}

#[derive(Args)]
pub(crate) struct Figures {
    /// Write each of the folder's pictures as SVG too
    #[arg(long)]
    svg: bool,
    /// Scale the pictures to this width, from 200 to 5000 [default: 1400]
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,
    /// Leave out the pictures' titles, for use under a caption of your own
    #[arg(long)]
    no_titles: bool,
}

impl Figures {
    pub(crate) fn output(&self, path: &Path) -> Result<Output> {
        let mut options = FigureOptions::default();
        (options.svg, options.titles) = (self.svg, !self.no_titles);
        options.width = self.width.unwrap_or(options.width);
        Output::new(path)?.with_figures(options)
    }
}
