//! Solved values that need not be solved again: those that ship, and those in the cache folder.
//!
//! Both are text, a row for each key. A cache file ends with a checksum, which also covers the
//! shipped values. They change whenever the solver does, so a file that is damaged or comes from
//! another solver is not read.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use pipple_engine::context::Context;
use pipple_engine::error::Result;

const HEADER: &str = "# pipple values, version 1\n";
const LARGEST_BYTES: usize = 32_000_000;

/// Values of one kind, `N` numbers for each key.
pub struct Store<const N: usize> {
    /// Part of its cache file's name.
    pub name: &'static str,
    /// The values of the built-in games, made by `scripts/ship_values.sh`.
    pub shipped: &'static str,
}

fn rows(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().skip(1).filter_map(|line| line.split_once(','))
}

fn numbers<const N: usize>(row: &str) -> Option<[f64; N]> {
    row.split(',').filter_map(|number| number.parse().ok()).collect_array()
}

impl<const N: usize> Store<N> {
    /// The values of `keys`. `solve` gets those that are not known, and its answer for each must
    /// depend on nothing but the key. A key's `text` has no comma.
    pub fn values<K: Clone>(
        &self,
        keys: &[K],
        text: impl Fn(&K) -> String,
        context: &Context,
        solve: impl FnOnce(&[K]) -> Result<Vec<[f64; N]>>,
    ) -> Result<Vec<[f64; N]>> {
        let texts = keys.iter().map(text).collect_vec();
        let mut values = vec![None; keys.len()];
        let look_up = |values: &mut [Option<[f64; N]>], stored: &str| {
            let known: FxHashMap<&str, &str> = rows(stored).collect();
            for (value, text) in values.iter_mut().zip(&texts) {
                *value = value.or_else(|| numbers(known.get(&**text)?));
            }
        };
        let trusts = !context.solves_again();
        look_up(&mut values, if trusts { self.shipped } else { "" });
        let cached =
            values.contains(&None).then(|| self.read(context)).flatten().unwrap_or_default();
        look_up(&mut values, if trusts { &cached } else { "" });
        let missing = values.iter().positions(Option::is_none).collect_vec();
        if !missing.is_empty() {
            let solved = solve(&missing.iter().map(|&index| keys[index].clone()).collect_vec())?;
            let mut fresh = Vec::new();
            for (index, numbers) in missing.into_iter().zip_eq(solved) {
                values[index] = Some(numbers);
                fresh.push((&*texts[index], numbers.iter().join(",")));
            }
            let fresh = fresh.iter().map(|(key, row)| (*key, &**row));
            let newest = fresh.chain(rows(&cached)).unique_by(|(key, _)| *key);
            self.write(newest.map(|(key, row)| format!("{key},{row}\n")), LARGEST_BYTES, context);
        }
        Ok(values.into_iter().flatten().collect())
    }

    fn path(&self, context: &Context) -> Option<PathBuf> {
        Some(context.cache()?.join(format!("pipple-{}.cache", self.name)))
    }

    fn checksum(&self, text: &str) -> String {
        let parts = [env!("CARGO_PKG_VERSION"), self.shipped, text];
        let digest = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
        format!("{:02x}", digest.iter().format(""))
    }

    fn read(&self, context: &Context) -> Option<String> {
        let mut text = fs::read_to_string(self.path(context)?).ok()?;
        let checksum = text.split_off(text.rfind('\n')? + 1);
        (checksum == self.checksum(&text)).then_some(text)
    }

    /// Keeps the first rows that fit in `room` bytes.
    fn write(&self, rows: impl Iterator<Item = String>, room: usize, context: &Context) {
        let Some((folder, path)) = context.cache().zip(self.path(context)) else { return };
        let mut text = String::from(HEADER);
        for row in rows {
            if text.len() + row.len() > room {
                break;
            }
            text += &row;
        }
        text += &self.checksum(&text);
        // A cache that cannot be written, or is only half written, costs nothing but time.
        let _ = fs::create_dir_all(folder).and_then(|()| fs::write(path, text));
    }
}

#[cfg(test)]
mod tests {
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
    fn nothing_is_solved_twice_unless_the_cache_is_unsound() {
        let folder = tempfile::tempdir().unwrap();
        let context = Context::default().with_cache(folder.path().join("new"));
        assert_eq!(solved(&THIRDS, &[1, 2, 3], &context), [1, 2]);
        assert_eq!(solved(&THIRDS, &[4, 2], &context), [4]);
        assert!(solved(&THIRDS, &[1, 2, 3, 4], &context).is_empty());
        assert_eq!(solved(&THIRDS, &[1, 3], &Context::default()), [1]);

        let path = THIRDS.path(&context).unwrap();
        let sound = fs::read_to_string(&path).unwrap();
        for damaged in [sound.replace("0.33", "0.34").as_bytes(), &sound.as_bytes()[..40], &[255]] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(solved(&THIRDS, &[1], &context), [1]);
        }
        assert_eq!(solved(&Store { shipped: "", ..THIRDS }, &[1], &context), [1]);
        assert_eq!(solved(&THIRDS, &[1, 3], &context.solving_again()), [1, 3]);
    }

    #[test]
    fn a_full_cache_forgets_its_oldest_rows() {
        let folder = tempfile::tempdir().unwrap();
        let context = Context::default().with_cache(folder.path());
        THIRDS.write(["6,2\n", "9,3\n"].map(String::from).into_iter(), HEADER.len() + 7, &context);
        assert_eq!(solved(&THIRDS, &[6, 9], &context), [9]);
    }
}
