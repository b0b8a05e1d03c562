//! The one place that opens files to write. Each write is whole or does not happen.

mod destination;
mod folder;
mod kept;
mod manifest;
mod output;
mod signature;
mod staging;

pub(crate) use destination::Destination;
pub use kept::Kept;
pub(crate) use manifest::Manifest;
pub use output::Output;
pub use staging::abandon_writes;

pub(crate) const MANIFEST: &str = "manifest.json";

fn is_missing(path: &std::path::Path) -> bool {
    path.symlink_metadata().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}
