//! The folder of a report.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pipple_charts::{INDEX, MARKDOWN};
use pipple_engine::error::{Error, Result, require};
use pipple_page::Files;

use super::staging::Staging;
use super::{Kept, MANIFEST, Manifest, is_missing};

/// A folder that was found fit to hold a report.
///
/// A report replaces only the files that an earlier report's manifest lists, as they were written.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    path: PathBuf,
}

/// Whether a file is one of these, under any of its names.
fn is_among(path: &Path, files: &[PathBuf]) -> bool {
    let mut files = files.iter().filter_map(|file| file.canonicalize().ok());
    path.canonicalize().is_ok_and(|path| files.any(|file| file == path))
}

impl Folder {
    /// Checks that a report can be written at `path`, and changes nothing.
    pub(crate) fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let folder = Self { path: path.into() };
        let probe = std::path::absolute(&folder.path).and_then(|absolute| {
            let nearest = absolute.ancestors().find(|path| !is_missing(path));
            tempfile::tempfile_in(nearest.unwrap_or(&absolute))
        });
        probe.map_err(|cause| Error::Unusable {
            action: "write a report in",
            path: folder.path.clone(),
            cause,
        })?;
        folder.check_ours(
            [INDEX, MARKDOWN, MANIFEST],
            Manifest::read(&folder.path).as_ref(),
            &[],
        )?;
        Ok(folder)
    }

    /// The page to open in a browser.
    pub(crate) fn index(&self) -> PathBuf {
        self.path.join(INDEX)
    }

    fn check_ours<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
        earlier: Option<&Manifest>,
        inputs: &[PathBuf],
    ) -> Result<()> {
        for name in names {
            let path = self.path.join(name);
            let listed =
                earlier.is_some_and(|earlier| name == MANIFEST || earlier.names().contains(name));
            require!(
                is_missing(&path)
                    || ((listed || (name != MANIFEST && is_among(&path, inputs)))
                        && !path.is_dir()),
                "`{}` is not from a pipple report, and this one would replace it. \
                 Move it, or choose another folder",
                path.display()
            );
        }
        Ok(())
    }

    pub(crate) fn write(&self, files: &Files, inputs: &[PathBuf]) -> Result<Vec<Kept>> {
        let found = Manifest::read(&self.path);
        self.check_ours(files.keys().map(String::as_str), found.as_ref(), inputs)?;
        let earlier = found.unwrap_or_else(|| Manifest::new(&Files::new(), None));
        let (mut kept, mut obsolete) = (Vec::new(), Vec::new());
        let mut names = earlier.names();
        names.extend(files.keys().map(String::as_str));
        names.remove(MANIFEST);
        for name in names {
            let (path, new) = (self.path.join(name), files.get(name));
            let (old, was_input) = (fs::read(&path).ok(), is_among(&path, inputs));
            let is_ours = !was_input && old.as_ref().is_some_and(|old| earlier.wrote(name, old));
            if is_ours || (new.is_some() && old.as_ref() == new) {
                obsolete.push(path);
            } else if new.is_some() && !is_missing(&path) {
                kept.push(Kept::new(&path, was_input));
            }
        }
        let interim = earlier.expecting(Manifest::parse(&files[MANIFEST])?).bytes()?;
        let failed = |cause| Error::Write { path: self.path.clone(), cause };
        self.replace(files, &interim, &kept, &obsolete).map_err(failed)?;
        Ok(kept)
    }

    /// The interim manifest comes first and the final one last. So wherever a kill falls, each of
    /// our files is listed with its hash, and the next run knows it.
    fn replace(
        &self,
        files: &Files,
        interim: &[u8],
        kept: &[Kept],
        obsolete: &[PathBuf],
    ) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let staging = Staging::new(&self.path)?;
        let stage = |name: &str, bytes: &[u8]| {
            staging.create(name)?.write_all(bytes).map(|()| staging.path(name))
        };
        let manifest = self.path.join(MANIFEST);
        let earlier = fs::read(&manifest).ok().map(|old| stage("earlier", &old)).transpose()?;
        let mut moves = vec![(stage("interim", interim)?, manifest.clone())];
        moves.extend(kept.iter().map(|kept| (kept.from.clone(), kept.to.clone())));
        for (index, path) in obsolete.iter().enumerate() {
            moves.push((path.clone(), staging.path(&format!("old-{index}"))));
        }
        let (last, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.0 == MANIFEST);
        for (name, bytes) in others.into_iter().chain(last) {
            moves.push((stage(name, bytes)?, self.path.join(name)));
        }
        staging.move_all(&moves).inspect_err(|_| {
            // The first error is the one to report.
            let _ = earlier.map(|earlier| fs::rename(earlier, &manifest));
        })
    }
}
