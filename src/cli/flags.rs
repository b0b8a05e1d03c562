//! Flags that several commands have, so that each means the same everywhere.

use std::ffi::OsStr;
use std::path::Path;

use clap::{Args, value_parser};
use pipple::{Error, Result, SavedPosition, Setup, Source};

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Global {
    /// Print one JSON document, in full precision
    #[arg(long, global = true)]
    pub json: bool,
    /// Show no progress and no notes, only the result
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Use this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// The memory that exact tables may take, in GB
    #[arg(long, global = true, value_name = "GB", default_value_t = 2.0)]
    pub memory: f64,
}

/// One position, or a file of them.
#[derive(Args)]
pub(crate) struct Board {
    /// An ID with any text around it, a file such as an .xgp, `-` to paste one on standard input, or the roller's men and then perhaps his opponent's. A side is six counts with the 6-point first, or point:count pairs in quotes
    #[arg(required_unless_present = "batch")]
    pub position: Vec<String>,
    /// Print a CSV row for each position in this list, match file or folder of matches. `play` and `play-contact` are the built-in self-play games
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub batch: Option<Source>,
}

impl Board {
    pub(crate) fn setup(&self) -> Result<Setup> {
        self.saved().map(|saved| saved.setup)
    }

    /// The position, with any analysis that its file holds.
    pub(crate) fn saved(&self) -> Result<SavedPosition> {
        let words: Vec<&str> = self.position.iter().map(String::as_str).collect();
        match (&words[..], Setup::from_words(&words)) {
            (["-"], _) => SavedPosition::read("-"),
            ([one], Err(_)) if Path::new(one).is_dir() => Err(Error::Invalid(format!(
                "`{one}` is a folder; to read the files in it, add --batch"
            ))),
            ([one], Err(_)) if names_a_file(one) => SavedPosition::read(one),
            (_, read) => read.map(SavedPosition::from),
        }
    }
}

fn names_a_file(word: &str) -> bool {
    let endings = ["csv", "tsv", "txt", "mat", "sgf", "xg", "xgp", "bgf", "gam", "xlsx"];
    let is_known = |ending: &OsStr| endings.iter().any(|known| ending.eq_ignore_ascii_case(known));
    let path = Path::new(word);
    path.exists() || !word.contains('\n') && path.extension().is_some_and(is_known)
}

/// A position from an argument, or with `-` from whatever is pasted on standard input.
pub(crate) fn read_position(argument: &str) -> Result<Setup> {
    if argument == "-" { Setup::read("-") } else { argument.parse() }
}
