//! The one way to build a report: a page of plain text, tables and figures.
//!
//! No block of a page is markup. Each renderer escapes all of it, so users' text stays text.

use crate::Table;
use crate::figure::Picture;

#[allow(missing_docs)]
pub enum Block {
    /// Its words, and the key by which a program finds its section, if it has one.
    Heading(String, &'static str),
    Text(String),
    List(Vec<String>),
    /// Lines that keep their spacing.
    Code(String),
    /// A formula: monospaced, but free to wrap.
    Formula(String),
    Table(Table),
    /// The names of files or the addresses of pages, each with what it holds.
    Links(Vec<(&'static str, String)>),
    Figure {
        name: String,
        caption: String,
        picture: Picture,
    },
}

/// A titled sequence of text, tables and figures. It displays as text within 80 columns.
#[derive(Default)]
pub struct Page {
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
    /// Tables and figures that a report has only as files.
    aside: Vec<Block>,
    /// The study that made the results, as TOML.
    study: Option<String>,
    /// A whole document that stands for the blocks in a report's `index.html`.
    pub(crate) html: Option<String>,
}

impl Page {
    /// An empty page with a title.
    pub fn new(title: impl ToString) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: impl ToString) -> &mut Self {
        self.section("", text)
    }

    /// Adds a heading whose section the web page finds by its key, however it is worded.
    pub fn section(&mut self, key: &'static str, heading: impl ToString) -> &mut Self {
        self.push(Block::Heading(heading.to_string(), key))
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl ToString) -> &mut Self {
        self.push(Block::Text(text.to_string()))
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, items: impl IntoIterator<Item = String>) -> &mut Self {
        let items: Vec<String> = items.into_iter().collect();
        if items.is_empty() { self } else { self.push(Block::List(items)) }
    }

    /// Adds lines that keep their spacing.
    pub fn code(&mut self, text: impl ToString) -> &mut Self {
        self.push(Block::Code(text.to_string().trim_end().into()))
    }

    /// Adds a formula, which may be wrapped.
    pub fn formula(&mut self, text: impl ToString) -> &mut Self {
        self.push(Block::Formula(text.to_string()))
    }

    /// Adds a table, which a report also writes as CSV.
    pub fn table(&mut self, table: impl Into<Table>) -> &mut Self {
        self.push(Block::Table(table.into()))
    }

    /// Adds a figure, whose file is `name` with `.png`.
    pub fn figure(&mut self, name: &str, caption: impl ToString, picture: Picture) -> &mut Self {
        self.push(Block::Figure { name: name.into(), caption: caption.to_string(), picture })
    }

    /// Adds a table that is written as CSV and not shown.
    pub fn data(&mut self, table: impl Into<Table>) -> &mut Self {
        self.aside.push(Block::Table(table.into()));
        self
    }

    /// Leaves the tables and figures with these names to their files.
    pub fn set_aside(&mut self, tables: &[&str], figures: &[&str]) -> &mut Self {
        self.aside.extend(self.blocks.extract_if(.., |block| match block {
            Block::Table(table) => tables.contains(&&*table.name),
            Block::Figure { name, .. } => figures.contains(&&**name),
            _ => false,
        }));
        self
    }

    /// Adds a list of links, each with what it leads to. The addresses must be our own text.
    pub fn links(&mut self, links: &[(&'static str, &str)]) -> &mut Self {
        self.push(Block::Links(links.iter().map(|&(to, words)| (to, words.into())).collect()))
    }

    /// Records a study's TOML, for the manifest and as `study.toml`.
    pub fn made_by(&mut self, study: String) -> &mut Self {
        self.study = Some(study);
        self
    }

    /// Gives it HTML of its own, in which the caller has escaped all that is not ours.
    #[doc(hidden)]
    pub fn typeset(&mut self, html: String) -> &mut Self {
        self.html = Some(html);
        self
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    #[doc(hidden)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The TOML given to [`Self::made_by`].
    pub fn study(&self) -> Option<&str> {
        self.study.as_deref()
    }

    /// Every figure with its name, the main one first.
    pub fn figures(&self) -> impl Iterator<Item = (&String, &Picture)> {
        self.blocks.iter().chain(&self.aside).filter_map(|block| match block {
            Block::Figure { name, picture, .. } => Some((name, picture)),
            _ => None,
        })
    }

    /// Every table, those set aside too.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().chain(&self.aside).filter_map(|block| match block {
            Block::Table(table) => Some(table),
            _ => None,
        })
    }
}
