//! A single file that is replaced atomically.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use pipple_engine::error::{Error, Result, require};

use super::staging::Staging;

/// A file that was found fit to be written.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    folder: PathBuf,
}

impl Destination {
    /// Checks that about `bytes` can be written at `path`, and changes nothing.
    pub(crate) fn new(path: &Path, bytes: u64) -> Result<Self> {
        let unusable = |cause| Error::Unusable { action: "write", path: path.into(), cause };
        let is_special = path.metadata().is_ok_and(|found| !found.is_file());
        require!(
            !is_special,
            "cannot write `{}`: it is a folder or a device, not a file",
            path.display()
        );
        let folder = std::path::absolute(path).map_err(unusable)?.with_file_name("");
        let free = tempfile::tempfile_in(&folder)
            .and_then(|_| fs4::available_space(&folder))
            .map_err(unusable)?;
        if free < bytes {
            let [bytes, free] = [bytes, free].map(indicatif::DecimalBytes);
            return Err(Error::TooLarge(format!(
                "the file may need {bytes}, and the disk has {free} free"
            )));
        }
        Ok(Self { path: path.into(), folder })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with what `fill` writes, and returns its size.
    pub(crate) fn write(
        &self,
        fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<u64> {
        let write = || {
            let staging = Staging::new(&self.folder)?;
            let mut out = BufWriter::with_capacity(1 << 18, staging.create("file")?);
            fill(&mut out)?;
            let size = out.into_inner()?.metadata()?.len();
            staging.move_all(&[(staging.path("file"), self.path.clone())]).map(|()| size)
        };
        write().map_err(|cause| Error::Write { path: self.path.clone(), cause })
    }
}
