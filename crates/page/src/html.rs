//! A page as one self-contained HTML file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_double_quoted_attribute as escape;
use itertools::Itertools;

use super::{Block, Files, Page, Table};

/// Text up to this long, such as a position, is kept on one line.
const SHORT: usize = 16;

fn grid(table: &Table) -> String {
    let row = |tag: &str, cells: Vec<String>| {
        let cells = table.shown().zip(cells).map(|(column, text)| {
            let class = match column.is_text() {
                false => " class=\"number\"",
                true if text.chars().count() <= SHORT => " class=\"short\"",
                true => "",
            };
            format!("<{tag}{class}>{}</{tag}>", escape(&text))
        });
        format!("<tr>{}</tr>", cells.format(""))
    };
    let link = table.file_name().map(|name| format!(" (<a href=\"{name}\">CSV</a>)"));
    format!(
        "<figure><figcaption>{}{}</figcaption>\n\
         <table><thead>{}</thead><tbody>\n{}\n</tbody></table></figure>",
        escape(&table.caption),
        link.unwrap_or_default(),
        row("th", table.shown().map(|column| column.heading.clone()).collect()),
        table.shown_rows().map(|cells| row("td", cells)).format("\n"),
    )
}

/// `files` holds the page's pictures.
pub fn render(page: &Page, files: &Files) -> String {
    if let Some(html) = &page.html {
        return html.clone();
    }
    let contents = page.blocks.iter().enumerate().filter_map(|(index, block)| match block {
        Block::Heading(text, _) => Some(format!("<a href=\"#part{index}\">{}</a>", escape(text))),
        _ => None,
    });
    let blocks = page.blocks.iter().enumerate().map(|(index, block)| match block {
        Block::Heading(text, _) => format!("<h2 id=\"part{index}\">{}</h2>", escape(text)),
        Block::Text(text) => format!("<p>{}</p>", escape(text)),
        Block::List(items) => {
            format!(
                "<ul>\n{}</ul>",
                items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).join("")
            )
        }
        Block::Links(links) => {
            let item = |(to, words): &(&str, String)| {
                format!("<li><a href=\"{to}\">{to}</a>: {}</li>\n", escape(words))
            };
            format!("<ul>\n{}</ul>", links.iter().map(item).join(""))
        }
        Block::Code(text) | Block::Formula(text) => format!("<pre>{}</pre>", escape(text)),
        Block::Table(table) => grid(table),
        Block::Figure { name, caption, picture } => format!(
            "<figure><img alt=\"{}\" src=\"data:image/png;base64,{}\">\n\
             <figcaption>{} (<a href=\"{name}.png\">PNG</a>{})</figcaption></figure>",
            escape(picture.title()),
            STANDARD.encode(&files[&format!("{name}.png")]),
            escape(caption),
            match files.contains_key(&format!("{name}.svg")) {
                true => format!(", <a href=\"{name}.svg\">SVG</a>"),
                false => String::new(),
            },
        ),
    });
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n<nav>{}</nav>\n{}\n</body>\n</html>\n",
        contents.format(" "),
        blocks.format("\n"),
        title = escape(&page.title),
        style = include_str!("style.css"),
    )
}
