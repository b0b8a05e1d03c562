//! Where a report goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use pipple_charts::{FigureOptions, png, report_files, svg};
use pipple_engine::context::Context;
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::text::read_bytes;
use pipple_page::Report;

use super::folder::Folder;
use super::signature::Format;
use super::{Destination, Kept, MANIFEST, Manifest, is_missing};

/// A place that was found fit for a report: a folder for all of it, or a `.png` or `.svg` file
/// for its main picture.
///
/// It replaces only the files that an earlier report wrote.
#[derive(Clone, Debug)]
pub struct Output {
    place: Place,
    figures: FigureOptions,
}

#[derive(Clone, Debug)]
enum Place {
    Folder(Folder),
    Picture(Destination, Format),
}

/// Refuses to replace a file, unless it is a picture as we wrote it, alone or in a report's folder.
fn check_ours(path: &Path, format: Format) -> Result<()> {
    /// Far more than any picture of ours.
    const LARGEST_MEGABYTES: u64 = 200;
    let is_listed = |bytes: &[u8]| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Manifest::read(&path.with_file_name("")).is_some_and(|report| report.wrote(&name, bytes))
    };
    let is_ours = |bytes: Vec<u8>| format.is_ours(&bytes) || is_listed(&bytes);
    require!(
        is_missing(path) || read_bytes(path, LARGEST_MEGABYTES).is_ok_and(is_ours),
        "`{}` is not a picture as pipple wrote it, and this one would replace it. \
         Move it, or choose another name",
        path.display()
    );
    Ok(())
}

impl Output {
    /// Checks that a report can be written at `path`, and changes nothing.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let others = ["csv", "eps", "html", "jpeg", "jpg", "json", "md", "pdf", "tif", "tiff"];
        require!(
            path.is_dir() || !others.contains(&&*ending),
            "a report goes in a folder, or its main picture in a .png or .svg file, not in `{}`",
            path.display()
        );
        let place = match &*ending {
            "png" => Place::Picture(Destination::new(path, 0)?, Format::Png),
            "svg" if !path.is_dir() => Place::Picture(Destination::new(path, 0)?, Format::Svg),
            _ => Place::Folder(Folder::new(path)?),
        };
        if let Place::Picture(_, format) = place {
            check_ours(path, format)?;
        }
        Ok(Self { place, figures: FigureOptions::default() })
    }

    /// Sets how the figures are drawn.
    ///
    /// # Errors
    /// The width is out of range, or SVG is asked of a `.png` file.
    pub fn with_figures(self, figures: FigureOptions) -> Result<Self> {
        figures.check()?;
        require!(
            !(figures.svg && matches!(self.place, Place::Picture(_, Format::Png))),
            "`{}` would be a PNG. For one picture as SVG, end its name in .svg",
            self.main_file().display()
        );
        Ok(Self { figures, ..self })
    }

    /// The file to open once the report is written.
    pub fn main_file(&self) -> PathBuf {
        match &self.place {
            Place::Folder(folder) => folder.index(),
            Place::Picture(file, _) => file.path().into(),
        }
    }

    /// Does what `publish` does, and returns the user's files that made way.
    pub fn write(&self, result: &impl Report, context: &Context) -> Result<Vec<Kept>> {
        let page = result.report();
        let main = || match page.figures().next() {
            Some((_, picture)) => Ok(picture),
            None => Err(invalid!("this result has no picture")),
        };
        let (file, format) = match &self.place {
            Place::Folder(folder) => {
                let mut files = report_files(&page, &self.figures, context)?;
                let manifest = Manifest::new(&files, page.study().map(Into::into));
                files.insert(MANIFEST.into(), manifest.bytes()?);
                return folder.write(&files, &result.inputs());
            }
            Place::Picture(file, format) => (file, *format),
        };
        let draw = if format == Format::Png { png } else { svg };
        let bytes = format.signed(&draw(main()?, &self.figures)?);
        check_ours(file.path(), format)?;
        file.write(|out| out.write_all(&bytes)).map(|_| Vec::new())
    }
}
