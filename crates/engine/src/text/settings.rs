//! Versioned TOML files, read as people really save them.

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::error::{Error, Result, invalid, require};

/// Reads a file of some `kind`, such as a study, whose keys may be in any letter case.
/// Its version is from 1 to `version`.
pub fn read_settings<T: DeserializeOwned>(text: &str, kind: &str, version: i64) -> Result<T> {
    let invalid = |error: toml::de::Error| Error::Invalid(error.to_string().trim().into());
    let table: Table = without_title(text).parse().map_err(invalid)?;
    let settings = lower_keys(Value::Table(table))?;
    let Some(found) = settings.get("version").and_then(Value::as_integer) else {
        return Err(invalid!("a {kind} starts with `version = 1`"));
    };
    let known = if version == 1 { "version 1".into() } else { format!("versions 1 to {version}") };
    require!(
        (1..=version).contains(&found),
        "this pipple reads {kind} {known}, not version {found}"
    );
    settings.try_into().map_err(invalid)
}

fn lower_keys(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Array(items) => {
            Value::Array(items.into_iter().map(lower_keys).collect::<Result<_>>()?)
        }
        Value::Table(table) => {
            let mut lowered = Table::new();
            for (key, value) in table {
                let earlier = lowered.insert(key.to_lowercase(), lower_keys(value)?);
                require!(earlier.is_none(), "`{key}` is written in more than one letter case");
            }
            Value::Table(lowered)
        }
        other => other,
    })
}

/// The text with a title above its first setting blanked, so that line numbers still hold.
fn without_title(text: &str) -> String {
    let is_setting = |line: &str| {
        let line = line.trim().to_lowercase();
        line.contains('=')
            || ["[", "version", "where", "weights"].iter().any(|start| line.starts_with(start))
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let title =
        text.lines().take_while(|line| line.trim().starts_with('#') || !is_setting(line)).count();
    let lines = text.lines().enumerate().map(|(index, line)| if index < title { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}
