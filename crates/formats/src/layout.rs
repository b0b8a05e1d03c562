//! Finds the header of a position file, its separator and the meaning of its columns.

use pipple_engine::board::Setup;
use pipple_engine::error::Result;
use pipple_engine::require;
use pipple_engine::text::excerpt;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The most lines of title and blank space looked through for a header.
const LONGEST_PREAMBLE: usize = 50;

/// The names of each column, without case, spaces or punctuation. Earlier names win.
const POSITION: &[&str] =
    &["position", "positionid", "gnubgid", "gnuid", "xgid", "roller", "positions", "board", "id"];
const OPPONENT: &[&str] = &["opponent"];
const MATCH_ID: &[&str] = &["matchid"];
const WEIGHT: &[&str] = &["weight", "weights", "frequency", "count"];
const GAME: &[&str] = &["game", "gameid", "gamenumber", "gameno"];

/// Where things are in a file with a header.
pub struct Layout {
    /// The lines above the header.
    pub preamble: usize,
    pub separator: u8,
    pub names: Vec<String>,
    pub position: usize,
    pub opponent: Option<usize>,
    pub match_id: Option<usize>,
    pub weight: Option<usize>,
    pub game: Option<usize>,
}

pub fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// A cell without the spaces and quotes that people and spreadsheets put around it.
pub fn bare(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || "\"'“”\u{feff}\u{200b}".contains(c))
}

fn cells(line: &str, separator: u8) -> Vec<String> {
    let record = reader(line, separator).into_records().next().and_then(|record| record.ok());
    record.iter().flatten().map(|cell| bare(cell).to_string()).collect()
}

fn key(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn column(names: &[String], known: &[&str]) -> Option<usize> {
    known.iter().find_map(|known| names.iter().position(|name| key(name) == *known))
}

impl Layout {
    /// The last header above the first position, or `None` for a plain list.
    pub fn find(text: &str) -> Result<Option<Self>> {
        let mut found = None;
        for (preamble, line) in text.lines().enumerate().take(LONGEST_PREAMBLE) {
            let splits = SEPARATORS.map(|separator| (separator, cells(line, separator)));
            let mut all = splits.iter().flat_map(|(_, cells)| cells);
            if all.any(|cell| Setup::parse_alone(cell).is_ok()) {
                break;
            }
            let headers = splits.into_iter().rev().filter_map(|(separator, names)| {
                column(&names, POSITION).map(|position| (separator, names, position))
            });
            if let Some((separator, names, position)) = headers.max_by_key(|header| header.1.len())
            {
                let [opponent, match_id, weight, game] =
                    [OPPONENT, MATCH_ID, WEIGHT, GAME].map(|known| column(&names, known));
                found = Some(Self {
                    preamble,
                    separator,
                    names,
                    position,
                    opponent,
                    match_id,
                    weight,
                    game,
                });
            }
        }
        for name in found.iter().flat_map(|layout| layout.used().map(|index| &layout.names[index]))
        {
            let times =
                found.iter().flat_map(|layout| &layout.names).filter(|n| key(n) == key(name));
            require!(times.count() == 1, "the header has more than one `{name}` column");
        }
        Ok(found)
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        [Some(self.position), self.opponent, self.match_id, self.weight, self.game]
            .into_iter()
            .flatten()
    }

    /// The names of the columns that mean nothing to us.
    pub fn ignored(&self) -> Vec<String> {
        let others =
            self.names.iter().enumerate().filter(|(index, _)| !self.used().any(|i| i == *index));
        others.map(|(_, name)| excerpt(name)).filter(|name| !name.is_empty()).collect()
    }
}
