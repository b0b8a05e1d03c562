//! `pipple export`.

use std::path::PathBuf;

use pipple::{Export, TableOptions};

use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple export bearoffs.csv
  pipple export seven-points.bd --points 7
  pipple export pairs.bd --two-sided --men 6";

/// Write a whole table, as CSV or as a GNU Backgammon database
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file to write or replace, ending in .csv or .bd
    file: PathBuf,
    /// The men stand on this many of the lowest points (at most 13)
    #[arg(long, value_name = "N", default_value_t = TableOptions::default().points)]
    points: usize,
    /// The most men a side [default: 15, or 6 with --two-sided]
    #[arg(long, value_name = "N")]
    men: Option<u8>,
    /// Write the four money equities of every pair of positions
    #[arg(long)]
    two_sided: bool,
    /// Leave out the rolls needed to get the first man off
    #[arg(long, conflicts_with = "two_sided")]
    no_gammons: bool,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let mut options = TableOptions::default();
        (options.points, options.men) = (self.points, self.men);
        (options.two_sided, options.gammons) = (self.two_sided, !self.no_gammons);
        let export = Export::plan(&self.file, &options, &session.context)?;
        session.note(&format!("Solving {export}."));
        session.print(&export.write(&session.context)?)
    }
}
