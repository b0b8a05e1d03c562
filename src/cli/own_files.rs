//! The files that users bring to a league: their names, and the cube rules in them.

use std::path::PathBuf;

use itertools::Itertools;
use pipple::{Context, CubeRule, League, Result, Study};

/// A name for each study: its file's stem, or its folder's name if the stem is `study`. Where that
/// would be another's too, it gets as many of its folders as it takes, as in `a/w` and `b/w`.
pub(crate) fn names_of(paths: &[PathBuf]) -> Vec<String> {
    let parts = paths.iter().map(|path| {
        let whole = path.canonicalize().unwrap_or_else(|_| path.clone()).with_extension("");
        let mut parts = whole.iter().map(|part| part.display().to_string()).collect_vec();
        parts.pop_if(|stem| stem.eq_ignore_ascii_case("study"));
        parts
    });
    let parts = parts.collect_vec();
    let last =
        |parts: &[String], count: usize| parts[parts.len().saturating_sub(count)..].join("/");
    let name = |own: &Vec<String>| {
        let is_free = |&count: &usize| {
            let name = last(own, count);
            let is_same =
                |other: &&Vec<String>| last(other, count).to_lowercase() == name.to_lowercase();
            !League::is_reserved(&name) && parts.iter().filter(is_same).count() == 1
        };
        last(own, (1..=own.len()).find(is_free).unwrap_or(1))
    };
    parts.iter().map(name).collect()
}

/// The rule in each file. A study of the winning chance is fitted to its own positions first.
pub(crate) fn rules_in(paths: &[PathBuf], context: &Context) -> Result<Vec<CubeRule>> {
    let rule = |(path, name): (&PathBuf, String)| match Study::is_in(path) {
        true => pipple::cube_rule(&name, &Study::read(path)?, context)
            .map_err(|it| it.at(path.display())),
        false => CubeRule::open(path),
    };
    paths.iter().zip(names_of(paths)).map(rule).collect()
}
