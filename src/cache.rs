//! The cache folder, where the lab's solved values are kept between runs.
//!
//! A file ends with a checksum, which also covers the shipped values. They change whenever the
//! solver does, so a file that is damaged or comes from another solver is not read.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;
use pipple_engine::context::{Context, Shelf};
use sha2::{Digest, Sha256};

const LARGEST_BYTES: usize = 32_000_000;

struct Cache {
    folder: PathBuf,
    /// The most bytes in one file.
    room: usize,
}

/// The context with its cache folder, if it names one, ready for the lab to use.
pub(crate) fn opened(context: &Context) -> Context {
    let cache = context.cache().map(|folder| Cache { folder: folder.into(), room: LARGEST_BYTES });
    cache.into_iter().fold(context.clone(), |context, cache| context.with_shelf(Arc::new(cache)))
}

fn checksum(shipped: &str, text: &str) -> String {
    let parts = [env!("CARGO_PKG_VERSION"), shipped, text];
    format!(
        "{:02x}",
        parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().iter().format("")
    )
}

impl Cache {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("pipple-{name}.cache"))
    }
}

impl Shelf for Cache {
    fn read(&self, name: &str, shipped: &str) -> Option<String> {
        let mut text = fs::read_to_string(self.path(name)).ok()?;
        let last_line = text.split_off(text.rfind('\n')? + 1);
        (last_line == checksum(shipped, &text)).then_some(text)
    }

    fn write(&self, name: &str, shipped: &str, lines: &mut dyn Iterator<Item = String>) {
        let mut text = String::new();
        for line in lines {
            if text.len() + line.len() > self.room {
                break;
            }
            text += &line;
        }
        text += &checksum(shipped, &text);
        // A cache that cannot be written, or is only half written, costs nothing but time.
        let _ = fs::create_dir_all(&self.folder).and_then(|()| fs::write(self.path(name), text));
    }
}

#[cfg(test)]
mod tests {
    use pipple_lab::domain::Store;

    use super::*;

    const THIRDS: Store<1> = Store { name: "thirds", shipped: "# values\n3,1\n" };

    /// The keys that had to be solved. Every value must be right.
    fn solved(store: &Store<1>, keys: &[u32], context: &Context) -> Vec<u32> {
        let thirds = |keys: &[u32]| keys.iter().map(|&key| [f64::from(key) / 3.0]).collect_vec();
        let mut asked = Vec::new();
        let values = store.values(keys, u32::to_string, context, |missing| {
            asked = missing.to_vec();
            Ok(thirds(missing))
        });
        assert_eq!(values.unwrap(), thirds(keys));
        asked
    }

    #[test]
    fn nothing_is_solved_twice_unless_the_cache_is_unsound_or_full() {
        let folder = tempfile::tempdir().unwrap();
        let context = opened(&Context::default().with_cache(folder.path().join("new")));
        assert_eq!(solved(&THIRDS, &[1, 2, 3], &context), [1, 2]);
        assert_eq!(solved(&THIRDS, &[4, 2], &context), [4]);
        assert!(solved(&THIRDS, &[1, 2, 3, 4], &context).is_empty());
        assert_eq!(solved(&THIRDS, &[1, 3], &Context::default()), [1]);

        let path = folder.path().join("new/pipple-thirds.cache");
        let sound = fs::read_to_string(&path).unwrap();
        for damaged in [sound.replace("0.33", "0.34").as_bytes(), &sound.as_bytes()[..40], &[255]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(solved(&THIRDS, &[1], &context), [1]);
        }
        assert_eq!(solved(&Store { shipped: "", ..THIRDS }, &[1], &context), [1]);
        assert_eq!(solved(&THIRDS, &[1, 3], &context.solving_again()), [1, 3]);

        let small = Cache { folder: folder.path().into(), room: 34 };
        let context = Context::default().with_shelf(Arc::new(small));
        assert_eq!([[6, 9]; 2].map(|keys| solved(&THIRDS, &keys, &context).len()), [2, 1]);
    }
}
