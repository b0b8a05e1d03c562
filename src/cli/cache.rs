//! The flags that say where solved values are kept.

use std::path::PathBuf;

use clap::Args;
use pipple::Context;

use super::session::Session;

#[derive(Args)]
pub(crate) struct Cache {
    /// Keep solved values in this folder [default: pipple in the system's cache folder]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Neither read nor write the cache
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
    /// Solve every position again, even those of the built-in games
    #[arg(long)]
    solve_again: bool,
}

impl Cache {
    pub(crate) fn context(&self, session: &Session) -> Context {
        let folder = self.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("pipple")));
        let folder = folder.filter(|_| !self.no_cache);
        let context = folder.into_iter().fold(session.context.clone(), Context::with_cache);
        if self.solve_again { context.solving_again() } else { context }
    }
}
