//! Whole tables as files: CSV, or GNU Backgammon's `.bd`.

mod one_sided;
mod two_sided;

use std::fmt;
use std::path::Path;

use indicatif::DecimalBytes;
use pipple_engine::board::{HOME, MEN};
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::text::counted;
use pipple_page::{Answer, Page};
use serde_json::{Value, json};

use super::files::Destination;

/// GNU Backgammon reads no larger tables.
const MOST_POINTS: usize = 13;
const TWO_SIDED_MEN: u8 = 6;

/// Which table to export. The default is one-sided, with gammons, for 15 men on 6 points.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TableOptions {
    /// The men stand on this many of the lowest points, from 1 to 13.
    pub points: usize,
    /// The most men a side. `None` is 15 for one side and 6 for two.
    pub men: Option<u8>,
    /// Whether to write the four equities of every pair, and not each position's rolls.
    pub two_sided: bool,
    /// Whether a one-sided table also has the rolls needed to get the first man off.
    pub gammons: bool,
}

impl Default for TableOptions {
    fn default() -> Self {
        Self { points: HOME, men: None, two_sided: false, gammons: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Csv,
    Gnubg,
}

/// A checked choice of table and format.
#[derive(Clone, Copy, Debug)]
struct Contents {
    points: usize,
    men: u8,
    two_sided: bool,
    gammons: bool,
    format: Format,
}

impl Contents {
    fn envelope(&self) -> Envelope {
        Envelope::flat(self.points, self.men)
    }

    /// The positions of one side, without the empty board.
    fn positions(&self) -> u64 {
        self.envelope().size() - 1
    }

    fn pairs(&self) -> Option<u64> {
        self.two_sided.then(|| self.positions().pow(2))
    }

    /// Why GNU Backgammon would play wrongly with this table, if it would.
    fn caution(&self) -> Option<&'static str> {
        match self {
            Self { format: Format::Csv, .. } | Self { two_sided: true, .. } => None,
            Self { men: ..MEN, .. } => Some(
                "Do not install this table in GNU Backgammon, which reads wrong chances from a \
                 one-sided table of fewer than 15 men.",
            ),
            Self { gammons: false, .. } => Some(
                "Do not install this table in GNU Backgammon, which gives wrong gammon chances or \
                 aborts with a one-sided table that has no gammon data.",
            ),
            _ => None,
        }
    }

    /// The name under which GNU Backgammon looks for this table, if it can use it.
    fn install_as(&self) -> Option<&'static str> {
        let name = if self.two_sided { "gnubg_ts.bd" } else { "gnubg_os.bd" };
        (self.format == Format::Gnubg && self.caution().is_none()).then_some(name)
    }

    /// The 40 bytes that start a `.bd` file.
    fn header(&self, kind: &str, flags: &str) -> String {
        format!("{:x<39}\n", format!("gnubg-{kind}-{:02}-{:02}-{flags}", self.points, self.men))
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (men, points) =
            (counted(self.men, "man", "men"), counted(self.points, "point", "points"));
        match self.pairs() {
            Some(pairs) => {
                write!(f, "{} with up to {men} a side on {points}", counted(pairs, "pair", "pairs"))
            }
            None => {
                write!(
                    f,
                    "{} with up to {men} on {points}",
                    counted(self.positions(), "position", "positions")
                )
            }
        }
    }
}

/// An export that is checked and sized, but not yet begun. It displays as its size.
///
/// ```
/// use pipple::{Context, Export, TableOptions};
///
/// let folder = tempfile::tempdir()?;
/// let (mut options, context) = (TableOptions::default(), Context::default());
/// options.men = Some(3);
/// let export = Export::plan(&folder.path().join("small.csv"), &options, &context)?;
/// assert_eq!(export.write(&context)?.positions(), 83);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    contents: Contents,
    destination: Destination,
    memory: u64,
    most_bytes: u64,
}

impl Export {
    /// Checks an export to a file ending in `.csv` or `.bd`, and changes nothing.
    ///
    /// # Errors
    /// The options are out of range, the table would not fit the memory budget or the disk, or
    /// the file cannot be written.
    pub fn plan(path: &Path, options: &TableOptions, context: &Context) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match ending.to_str() {
            Some("csv") => Format::Csv,
            Some("bd") => Format::Gnubg,
            _ => {
                return Err(invalid!("`{}` must end in .csv or .bd", path.display()));
            }
        };
        let TableOptions { points, men, two_sided, gammons } = *options;
        let men = men.unwrap_or(if two_sided { TWO_SIDED_MEN } else { MEN });
        require!(
            (1..=MOST_POINTS).contains(&points),
            "a table has 1 to {MOST_POINTS} points, not {points}"
        );
        require!((1..=MEN).contains(&men), "a table has 1 to {MEN} men a side, not {men}");
        require!(
            !two_sided || 2 * points < 25,
            "on {points} points the two sides could be in contact"
        );
        let contents = Contents { points, men, two_sided, gammons: gammons && !two_sided, format };
        let (memory, most_bytes) = match two_sided {
            true => two_sided::size(&contents),
            false => one_sided::size(&contents),
        };
        context.check_memory(&format!("a table of {contents}"), memory)?;
        Ok(Self { contents, destination: Destination::new(path, most_bytes)?, memory, most_bytes })
    }

    /// Solves the table and replaces the file with it, whole or not at all.
    pub fn write(self, context: &Context) -> Result<Exported> {
        let bytes = self.destination.write(|out| match self.contents.two_sided {
            true => two_sided::write(out, &self.contents, context),
            false => one_sided::write(out, &self.contents, context),
        })?;
        Ok(Exported { export: self, bytes })
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [memory, file] = [self.memory, self.most_bytes].map(DecimalBytes);
        write!(f, "{}: about {memory} of memory, and a file of at most {file}", self.contents)
    }
}

/// What an [`Export`] wrote.
#[derive(Clone, Debug)]
pub struct Exported {
    export: Export,
    bytes: u64,
}

impl Exported {
    /// The positions of one side, without the empty board.
    pub fn positions(&self) -> u64 {
        self.export.contents.positions()
    }
}

impl Answer for Exported {
    fn json(&self) -> Value {
        let contents = self.export.contents;
        json!({
            "file": self.export.destination.path().display().to_string(),
            "format": if contents.format == Format::Csv { "csv" } else { "bd" },
            "points": contents.points,
            "men": contents.men,
            "two_sided": contents.two_sided,
            "gammons": contents.gammons,
            "positions": contents.positions(),
            "pairs": contents.pairs(),
            "bytes": self.bytes,
            "install_as": contents.install_as(),
            "caution": contents.caution(),
        })
    }

    fn summary(&self) -> Page {
        let (mut page, path) = (Page::default(), self.export.destination.path().display());
        page.text(format!(
            "Wrote {path} ({}): {}.",
            DecimalBytes(self.bytes),
            self.export.contents
        ));
        if let Some(name) = self.export.contents.install_as() {
            page.text(format!(
                "To use it in GNU Backgammon, copy it as {name} into the folder that holds \
                 gnubg_os0.bd (on Debian, into /var/lib/gnubg), and restart the program."
            ));
        }
        if let Some(caution) = self.export.contents.caution() {
            page.text(caution);
        }
        page
    }
}
