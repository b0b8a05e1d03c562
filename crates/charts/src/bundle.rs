//! A page as the files of a report.

use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_page::{Files, Page, Table, html, markdown};
use rayon::prelude::*;

use crate::{FigureOptions, png, svg};

/// The page to open in a browser.
pub const INDEX: &str = "index.html";
/// The same as Markdown.
pub const MARKDOWN: &str = "report.md";

fn table_files(page: &Page) -> Result<Files> {
    let tables: Vec<(String, &Table)> =
        page.tables().filter_map(|table| Some((table.file_name()?, table))).collect();
    tables.into_par_iter().map(|(name, table)| Ok((name, table.csv()?.into()))).collect()
}

fn figure_files(page: &Page, options: &FigureOptions, context: &Context) -> Result<Files> {
    let figures: Vec<_> = page.figures().collect();
    context.stage("Drawing the report", figures.len() as u64);
    let together = if options.is_large() { figures.len().max(1) } else { 1 };
    let each = figures.par_iter().with_min_len(together).with_max_len(together);
    each.flat_map_iter(|(name, picture)| {
        let png = png(picture, options).map(|png| (format!("{name}.png"), png));
        let svg = options.svg.then(|| Ok((format!("{name}.svg"), svg(picture, options)?)));
        context.advance(1);
        [png].into_iter().chain(svg)
    })
    .collect()
}

/// Nothing here depends on the time, the place or the thread count.
pub fn report_files(page: &Page, options: &FigureOptions, context: &Context) -> Result<Files> {
    let (tables, figures) =
        rayon::join(|| table_files(page), || figure_files(page, options, context));
    let mut files: Files = tables?.into_iter().chain(figures?).collect();
    files.insert(INDEX.into(), html::render(page, &files).into());
    files.insert(MARKDOWN.into(), markdown::render(page).into());
    files.extend(page.study().map(|study| ("study.toml".into(), study.into())));
    Ok(files)
}
