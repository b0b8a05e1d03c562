//! Match files from disk, singly or by the folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::read_bytes;
use walkdir::{DirEntry, WalkDir};

use super::{LARGEST_MEGABYTES, Matches};
use crate::source::file_name;

const MOST_FILES: usize = 20_000;

/// A file, and what to call it.
type Named = (PathBuf, String);

/// Every file in a folder and below it, in order of name. Hidden ones are passed over.
fn files_in(folder: &Path, matches: &mut Matches) -> Result<Vec<Named>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let name = |path: &Path| {
        path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.display()).join("/")
    };
    let mut files = Vec::new();
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    for (count, entry) in entries.enumerate() {
        if count > MOST_FILES {
            let reason = format!("the folder holds more than the limit of {MOST_FILES} files");
            return Err(Error::TooLarge(reason).at(folder.display()));
        }
        match entry {
            Ok(entry) if entry.path().is_file() => {
                files.push((entry.path().into(), name(entry.path())))
            }
            Ok(_) => {}
            Err(error) => matches.leave_out(&name(error.path().unwrap_or(folder)), &error),
        }
    }
    Ok(files)
}

impl Matches {
    /// Reads match files, and every file in and below any folder. The path `-` is standard input.
    ///
    /// # Errors
    /// A path does not exist, or no game can be followed.
    pub fn read(paths: &[impl AsRef<Path>], context: &Context) -> Result<Self> {
        Self::gather(paths, context).and_then(|matches| matches.check_any().map(|()| matches))
    }

    /// The same, even if the files hold only positions.
    pub(crate) fn gather(paths: &[impl AsRef<Path>], context: &Context) -> Result<Self> {
        let (mut matches, mut files) = (Self::default(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            if path.is_dir() {
                files.extend(files_in(path, &mut matches)?);
                continue;
            }
            if path != "-" {
                let cannot = |cause| Error::Unusable { action: "read", path: path.into(), cause };
                path.metadata().map_err(cannot)?;
            }
            files.push((path.into(), file_name(path)));
        }
        let mut seen = HashSet::new();
        files.retain(|(path, _)| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
        let times = files.iter().map(|(_, name)| name.clone()).counts();
        context.stage("Reading the matches", files.len() as u64);
        for (path, name) in files {
            // Two files of one name are told apart by their paths.
            let name = if times[&name] > 1 { path.display().to_string() } else { name };
            match read_bytes(&path, LARGEST_MEGABYTES) {
                Ok(bytes) => matches.add(&name, &bytes),
                Err(Error::At { cause, .. }) => matches.leave_out(&name, cause),
                Err(error) => matches.leave_out(&name, error),
            }
            matches.paths.push(path);
            context.advance(1);
        }
        Ok(matches)
    }
}
