//! What the command line prints, for the page to lay out.

use pipple_charts::FigureOptions;
use pipple_engine::error::{Error, Result};
use pipple_page::{Block, Page};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Section {
    /// Empty if the page has no need to find it.
    key: &'static str,
    heading: Option<String>,
    parts: Vec<Part>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Part {
    Text {
        text: String,
    },
    Formula {
        text: String,
    },
    List {
        items: Vec<String>,
    },
    /// The narrow form is for a phone. The grid of rolls is too wide to have one.
    Figure {
        name: String,
        title: String,
        caption: String,
        svg: String,
        narrow: Option<String>,
    },
    Table {
        caption: String,
        columns: Vec<Column>,
        rows: Vec<Vec<String>>,
    },
}

#[derive(Serialize, TS)]
struct Column {
    heading: String,
    is_text: bool,
}

fn part(block: &Block, is_drawn: impl Fn(&str) -> bool) -> Result<Option<Part>> {
    Ok(Some(match block {
        Block::Text(text) => Part::Text { text: text.clone() },
        Block::Formula(text) => Part::Formula { text: text.clone() },
        Block::List(items) => Part::List { items: items.clone() },
        Block::Table(table) => {
            let columns =
                table.shown().map(|c| Column { heading: c.heading.clone(), is_text: c.is_text() });
            let (caption, rows) = (table.caption.clone(), table.shown_rows().collect());
            Part::Table { caption, columns: columns.collect(), rows }
        }
        Block::Figure { name, caption, picture } if is_drawn(name) => Part::Figure {
            name: name.clone(),
            title: picture.title().into(),
            caption: caption.clone(),
            svg: String::from_utf8(pipple_charts::svg(picture, &FigureOptions::default())?)
                .map_err(Error::internal)?,
            narrow: (name != "rolls").then(|| pipple_charts::narrow_svg(picture)),
        },
        // Code is a board or a chart drawn in characters, and the page draws its own.
        Block::Heading(..) | Block::Code(_) | Block::Links(_) | Block::Figure { .. } => {
            return Ok(None);
        }
    }))
}

/// Each starts at a heading, but for the first. A figure is drawn if its name passes.
pub fn illustrated(page: &Page, is_drawn: impl Fn(&str) -> bool) -> Result<Vec<Section>> {
    let section = |blocks: &[Block]| {
        let (key, heading) = match &blocks[0] {
            Block::Heading(heading, key) => (*key, Some(heading.clone())),
            _ => ("", None),
        };
        let parts = blocks.iter().filter_map(|block| part(block, &is_drawn).transpose());
        Ok(Section { key, heading, parts: parts.collect::<Result<_>>()? })
    };
    page.blocks().chunk_by(|_, next| !matches!(next, Block::Heading(..))).map(section).collect()
}

pub fn sections(page: &Page) -> Vec<Section> {
    illustrated(page, |_| false).expect("only a figure can fail")
}

pub fn keyed(page: &Page, key: &str) -> Vec<Section> {
    sections(page).into_iter().filter(|section| section.key == key).collect()
}
