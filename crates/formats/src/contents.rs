//! Tells the kinds of file apart by their bytes, and gives the games or positions that they hold.

use std::path::Path;

use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::{decode, place, read_bytes};

use super::matches::{self, LARGEST_MEGABYTES, Matches, Record};
use super::{PositionList, XgAnalysis};

/// What a file holds, before its games are followed or its text is read.
pub(crate) enum Unpacked {
    Games(Vec<Record>),
    Position(Box<SavedPosition>),
    Text(String),
}

pub(crate) fn unpack(bytes: &[u8]) -> Result<Unpacked> {
    if matches::xg::recognises(bytes) {
        return matches::xg::parse(bytes);
    }
    if matches::bgf::recognises(bytes) {
        return matches::bgf::parse(bytes).map(Unpacked::Games);
    }
    let text = decode(bytes)?;
    matches::parse_text(&text).map_or(Ok(Unpacked::Text(text)), |games| games.map(Unpacked::Games))
}

/// One position from a file: an `.xgp`, Snowie's line, an export or a drawn board.
///
/// ```
/// # mod pipple { pub use pipple_engine::error::Error; pub use pipple_formats::SavedPosition; }
/// let saved = pipple::SavedPosition::from_bytes(b"Position ID: ag0AAPEJAAAAAA")?;
/// assert_eq!((saved.setup.roller().pips(), saved.analysis), (27, None));
/// # Ok::<(), pipple::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedPosition {
    /// The men, with the score, the cube and the dice if the file has them.
    pub setup: Setup,
    /// What eXtreme Gammon made of the cube, if the file says.
    pub analysis: Option<XgAnalysis>,
}

impl From<Setup> for SavedPosition {
    fn from(setup: Setup) -> Self {
        Self { setup, analysis: None }
    }
}

impl SavedPosition {
    /// Reads a file. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&read_bytes(path, LARGEST_MEGABYTES)?).map_err(|e| e.at(place(path)))
    }

    /// Reads a file's contents.
    ///
    /// # Errors
    /// The file is damaged, or holds a match or no position.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match unpack(bytes)? {
            Unpacked::Position(saved) => Ok(*saved),
            Unpacked::Text(text) => one_position(&text).map(Self::from),
            Unpacked::Games(_) => Err(Error::Invalid(
                "this is a match, not one position; give it to `review`, or to `--batch`".into(),
            )),
        }
    }
}

fn one_position(text: &str) -> Result<Setup> {
    let list = PositionList::parse(text, String::new()).ok();
    match list
        .as_ref()
        .map(|list| list.rows().take(2).map(|row| row.setup).collect_vec())
        .as_deref()
    {
        Some(&[only]) => Ok(only),
        // Two lines may be two sides, or two IDs of one position.
        Some(_) if Setup::from_words(&[text]).is_err() => {
            Err(Error::Invalid("this is a list of positions; to read them all, add --batch".into()))
        }
        _ => Setup::from_words(&[text]),
    }
}

/// Whatever a file holds, for a caller who does not know which to expect.
pub enum Contents {
    Games(Box<Matches>),
    Position(Box<SavedPosition>),
    List(Box<PositionList>),
}

impl Contents {
    /// Reads a file in any format. Its name is only for messages.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        match unpack(bytes).map_err(|error| error.at(name))? {
            Unpacked::Position(saved) => Ok(Self::Position(saved)),
            Unpacked::Games(records) => {
                let mut matches = Matches::default();
                matches.add_records(name, records);
                matches.check_any().map(|()| Self::Games(Box::new(matches)))
            }
            Unpacked::Text(text) => {
                let saved = one_position(&text).map(|setup| Self::Position(Box::new(setup.into())));
                let list =
                    |_| PositionList::parse(&text, name.into()).map(Box::new).map(Self::List);
                saved.or_else(list).map_err(|error| error.at(name))
            }
        }
    }
}
