//! A hidden folder in which files are finished before they take their places.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

const PREFIX: &str = ".pipple-";
const RANDOM_LETTERS: usize = 6;
const LOCK: &str = "lock";
const NEW: &str = "new-";

/// Every live staging folder. Whoever holds the lock may create files in them or move files out.
static LIVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn live() -> MutexGuard<'static, Vec<PathBuf>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, for a program that is about to exit on a signal.
///
/// Files that are just taking their places finish first. Any later write blocks for ever.
pub fn abandon_writes() {
    let live = live();
    for folder in live.iter() {
        // Nothing more can be done about a failure on the way out.
        let _ = fs::remove_dir_all(folder);
    }
    std::mem::forget(live);
}

pub(crate) struct Staging {
    folder: PathBuf,
    /// Held while the folder is in use. The system lets go of it however the process ends.
    lock: Option<File>,
}

fn open_lock(folder: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))
}

fn remove(folder: &Path, lock: Option<File>) {
    // What cannot be removed now is tried again by the next run.
    let _ = fs::remove_dir_all(folder);
    // Some of Windows' file systems keep a folder until its last file is closed.
    drop(lock);
    let _ = fs::remove_dir(folder);
}

/// Removes the staging folders of runs that were killed.
fn sweep(parent: &Path) -> io::Result<()> {
    for entry in fs::read_dir(parent)?.flatten() {
        let (name, folder) = (entry.file_name(), entry.path());
        let is_staging =
            name.to_str().and_then(|name| name.strip_prefix(PREFIX)).is_some_and(|rest| {
                rest.len() == RANDOM_LETTERS && rest.chars().all(|c| c.is_ascii_alphanumeric())
            });
        if is_staging
            && entry.file_type()?.is_dir()
            && holds_only_staged(&folder)
            && let Ok(lock) = open_lock(&folder)
            && lock.try_lock().is_ok()
        {
            remove(&folder, Some(lock));
        }
    }
    Ok(())
}

/// A user's own folder may happen to have a name like ours.
fn holds_only_staged(folder: &Path) -> bool {
    let is_staged = |name: &str| name == LOCK || name.starts_with(NEW) || name.starts_with("old-");
    fs::read_dir(folder).is_ok_and(|entries| {
        entries.flatten().all(|entry| entry.file_name().to_str().is_some_and(is_staged))
    })
}

impl Staging {
    /// `parent` must be on the file system where the files will go.
    pub(crate) fn new(parent: &Path) -> io::Result<Self> {
        let mut live = live();
        // Tidying is no reason to fail, as in a folder that may be written but not listed.
        let _ = sweep(parent);
        loop {
            let mut builder = tempfile::Builder::new();
            let folder = builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(parent)?;
            let lock = open_lock(folder.path());
            // Where files cannot be locked, nobody sweeps either.
            let _ = lock.as_ref().map(File::lock);
            // Another run may have swept the folder before we had its lock.
            if folder.path().exists() {
                let (lock, folder) = (Some(lock?), folder.keep());
                live.push(folder.clone());
                return Ok(Self { folder, lock });
            }
        }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{NEW}{name}"))
    }

    pub(crate) fn create(&self, name: &str) -> io::Result<File> {
        let _live = live();
        File::create(self.path(name))
    }

    /// Renames each file in turn. After a failure, those before it are moved back.
    pub(crate) fn move_all(&self, moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
        let _live = live();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
                return Err(error);
            }
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let mut live = live();
        // Removed under the lock, so that a signal cannot fall between the two steps.
        remove(&self.folder, self.lock.take());
        live.retain(|folder| *folder != self.folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_halfway_restores_the_old_files() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("target");
        fs::write(&target, "old").unwrap();
        let staging = Staging::new(folder.path()).unwrap();
        staging.create("a").unwrap();
        let moves = [
            (target.clone(), staging.path("old")),
            (staging.path("a"), target.clone()),
            (staging.path("missing"), folder.path().join("other")),
        ];
        assert!(staging.move_all(&moves).is_err());
        drop(staging);
        assert_eq!(fs::read_to_string(target).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_abandoned_folders_are_swept() {
        let parent = tempfile::tempdir().unwrap();
        let busy = Staging::new(parent.path()).unwrap();
        let [abandoned, users] = [(".pipple-a1B2c3", "new-0"), (".pipple-config", "notes.txt")]
            .map(|(folder, file)| {
                let folder = parent.path().join(folder);
                fs::create_dir(&folder).unwrap();
                fs::write(folder.join(file), "").unwrap();
                folder
            });
        Staging::new(parent.path()).unwrap();
        assert!(busy.folder.exists() && users.exists() && !abandoned.exists());
    }
}
