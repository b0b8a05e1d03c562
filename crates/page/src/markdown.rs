//! A page as Markdown.

use itertools::Itertools;

use super::{Block, Page, Table};

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in html_escape::encode_text(text).chars() {
        if "\\`*_[]|#~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

fn grid(table: &Table) -> String {
    let line =
        |cells: Vec<String>| format!("| {} |", cells.iter().map(|cell| escape(cell)).join(" | "));
    let headings = table.shown().map(|column| column.heading.clone()).collect();
    let alignments =
        table.shown().map(|c| if c.is_text() { "---" } else { "---:" }.into()).collect();
    let lines = [headings, alignments].into_iter().chain(table.shown_rows()).map(line).join("\n");
    let link = table.file_name().map(|name| format!(" ([CSV]({name}))"));
    format!("{}{}\n\n{lines}", escape(&table.caption), link.unwrap_or_default())
}

/// Its pictures and tables are linked as the files beside it.
pub fn render(page: &Page) -> String {
    let blocks = page.blocks.iter().map(|block| match block {
        Block::Heading(text, _) => format!("## {}", escape(text)),
        Block::Text(text) => escape(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", escape(item))).join("\n"),
        Block::Links(links) => {
            links.iter().map(|(to, words)| format!("- [{to}]({to}): {}", escape(words))).join("\n")
        }
        Block::Code(text) => fenced(text),
        Block::Formula(text) => fenced(&textwrap::fill(text, 90)),
        Block::Table(table) => grid(table),
        Block::Figure { name, caption, picture } => {
            format!("![{}]({name}.png)\n\n{}", escape(picture.title()), escape(caption))
        }
    });
    format!("# {}\n\n{}\n", escape(&page.title), blocks.format("\n\n"))
}
