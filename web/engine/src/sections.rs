//! Parts of what the command line prints, for the page to lay out.

use pipple_page::Page;
use serde_json::{Value, json};

/// The sections whose headings pass a test. The opening one has the heading "".
pub fn sections(page: &Page, is_wanted: impl Fn(&str) -> bool) -> Vec<Value> {
    let outline = page.outline().into_iter();
    outline
        .filter(|(heading, _)| is_wanted(heading.unwrap_or_default()))
        .map(|(heading, blocks)| json!({ "heading": heading, "blocks": blocks }))
        .collect()
}

/// The ones that work a formula or a rule on a position.
pub fn methods(page: &Page) -> Vec<Value> {
    sections(page, |heading| {
        heading.starts_with("The formula") || heading.starts_with("The pocket")
    })
}
