//! A file that holds one position.

use std::path::Path;

use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_engine::error::{Remedy, Result};
use pipple_engine::text::{Expected, place, read_bytes};

use super::matches::{LARGEST_MEGABYTES, Unpacked, unpack};
use super::{PositionList, XgAnalysis};

/// One position from a file: an `.xgp`, Snowie's line, an export or a drawn board.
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
        match unpack(bytes, Expected::Position)? {
            Unpacked::Position(setup, analysis) => Ok(Self { setup, analysis }),
            Unpacked::Text(text) => one_position(&text).map(Self::from),
            Unpacked::Games(_) => Err(Remedy::AsMatch.mends("this is a match, not one position")),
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
            Err(Remedy::AsList.mends("this is a list of positions"))
        }
        _ => Setup::from_words(&[text]),
    }
}
