//! A report's record of what made it and of which files are its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pipple_engine::error::{Error, Result};
use pipple_engine::text::{Expected, read_file};
use pipple_page::Files;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::MANIFEST;

const GENERATOR: &str = "pipple";

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Manifest {
    generator: String,
    version: String,
    study: Option<String>,
    /// The SHA-256 of every other file.
    files: BTreeMap<String, String>,
    /// While a report is being replaced: the names and hashes of the files that are arriving.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    arriving: BTreeSet<(String, String)>,
}

pub(super) fn hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Manifest {
    pub(crate) fn new(files: &Files, study: Option<String>) -> Self {
        Self {
            generator: GENERATOR.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            study,
            files: files.iter().map(|(name, bytes)| (name.clone(), hash(bytes))).collect(),
            arriving: BTreeSet::new(),
        }
    }

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(Error::internal)
    }

    /// The manifest in a folder, if there is one and it is ours.
    pub(crate) fn read(folder: &Path) -> Option<Self> {
        let path = folder.join(MANIFEST);
        let manifest: Self =
            serde_json::from_str(&read_file(&path, 2, Expected::Settings).ok()?).ok()?;
        (manifest.generator == GENERATOR).then_some(manifest)
    }

    fn entries(&self) -> impl Iterator<Item = (&String, &String)> {
        let all = self.files.iter().chain(self.arriving.iter().map(|(name, hash)| (name, hash)));
        // A name that leads out of the folder is never one that we wrote.
        all.filter(|(name, _)| Path::new(name).file_name() == Some(name.as_ref()))
    }

    pub(crate) fn names(&self) -> BTreeSet<&str> {
        self.entries().map(|(name, _)| &name[..]).collect()
    }

    /// Whether a report wrote these very bytes under this name.
    pub(crate) fn wrote(&self, name: &str, bytes: &[u8]) -> bool {
        let found = hash(bytes);
        self.entries().any(|(listed, hash)| listed == name && *hash == found)
    }

    /// A manifest that owns both its own files and those of the next report.
    pub(crate) fn expecting(mut self, next: Self) -> Self {
        self.arriving.extend(next.files);
        self
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        Ok((serde_json::to_string_pretty(self).map_err(Error::internal)? + "\n").into())
    }
}
