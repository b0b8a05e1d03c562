//! A page as JSON, for the web page to lay out.

use serde_json::{Value, json};

use super::{Block, Page};

fn block(block: &Block) -> Option<Value> {
    Some(match block {
        // Code is a board or a chart drawn in characters, and the web page draws its own.
        Block::Heading(..) | Block::Code(_) => return None,
        Block::Links(_) | Block::Figure { .. } => return None,
        Block::Text(text) => json!({ "kind": "text", "text": text }),
        Block::List(items) => json!({ "kind": "list", "items": items }),
        Block::Formula(text) => json!({ "kind": "formula", "text": text }),
        Block::Table(table) => {
            let columns =
                table.shown().map(|c| json!({ "heading": c.heading, "is_text": c.is_text() }));
            json!({
                "kind": "table",
                "caption": table.caption,
                "columns": columns.collect::<Vec<_>>(),
                "rows": table.shown_rows().collect::<Vec<_>>(),
            })
        }
    })
}

impl Page {
    /// The blocks, in sections that each start at a heading. The first may have none.
    pub fn outline(&self) -> Vec<(Option<&str>, Vec<Value>)> {
        let sections = self.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(..)));
        sections
            .map(|blocks| match blocks {
                [Block::Heading(heading, _), rest @ ..] => (Some(heading.as_str()), rest),
                _ => (None, blocks),
            })
            .map(|(heading, blocks)| (heading, blocks.iter().filter_map(block).collect()))
            .collect()
    }
}
