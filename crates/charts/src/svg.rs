//! A picture as an SVG whose text stays editable.

use pipple_engine::error::Result;
use pipple_page::figure::Picture;
use plotters::prelude::SVGBackend;

use crate::FigureOptions;
use crate::picture::Layout;
use crate::surface::Surface;

/// plotters has only whole coordinates, so they are made this much finer.
const FINER: u32 = 4;

/// A picture as the bytes of an SVG file.
pub fn svg(picture: &Picture, options: &FigureOptions) -> Result<Vec<u8>> {
    Ok(written(picture, &Layout::new(picture, options), options.width).into())
}

/// The same picture as SVG text, laid out for a phone.
pub fn narrow_svg(picture: &Picture) -> String {
    let layout = Layout::narrow(picture);
    written(picture, &layout, layout.wide as u32)
}

fn written(picture: &Picture, layout: &Layout, width: u32) -> String {
    let ((width, height), view) = (layout.size(width), layout.size(FINER * layout.wide as u32));
    let mut drawn = String::new();
    layout.draw(Surface::Svg(SVGBackend::with_string(&mut drawn, view)));
    // plotters' opening tag cannot scale the picture, or name it for a screen reader.
    let (_, body) = drawn.split_once('>').unwrap_or_default();
    let title = picture.title().replace(crate::surface::is_unprintable, " ");
    let (title, (wide, tall)) = (html_escape::encode_text(&title), view);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {wide} {tall}" role="img" stroke-linejoin="round">
<title>{title}</title>
<rect width="{wide}" height="{tall}" fill="white"/>{body}"#
    )
}
