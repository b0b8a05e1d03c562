//! Shapes as an SVG whose text stays editable.
//!
//! plotters' own SVG has only whole coordinates, and cannot hold text to its measured width.

use itertools::Itertools;

use super::WIDTH;
use super::canvas::{Align, Colour, FAMILY, Point, SPECK, Shape};
use pipple_engine::text::trimmed;

/// DejaVu Sans's em, and the height of the middle of its digits, as shares of a font's size.
const EM: f64 = 0.859;
const MIDDLE: f64 = 0.3;

fn n(length: f64) -> String {
    trimmed(length, 1)
}

fn hex(colour: Colour) -> String {
    format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2)
}

fn list(points: &[Point]) -> String {
    points.iter().map(|&(x, y)| format!("{},{}", n(x), n(y))).join(" ")
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Rectangle(from, to, colour) => format!(
            r#"<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>"#,
            n(from.0.min(to.0)),
            n(from.1.min(to.1)),
            n((to.0 - from.0).abs()),
            n((to.1 - from.1).abs()),
            hex(colour)
        ),
        Shape::Specks(ref centres, colour) => {
            let radius = n(1.25 * SPECK.0);
            let speck =
                |&(x, y): &Point| format!(r#"<circle cx="{}" cy="{}" r="{radius}"/>"#, n(x), n(y));
            let specks = centres.iter().map(speck).join("\n");
            format!(r#"<g fill="{}" fill-opacity="{}">{specks}</g>"#, hex(colour), SPECK.1)
        }
        Shape::Disc((x, y), radius, colour) => format!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{}"/>"#,
            n(x),
            n(y),
            n(radius),
            hex(colour)
        ),
        Shape::Polygon(ref corners, colour) => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, list(corners), hex(colour))
        }
        Shape::Line(ref points, width, colour) => format!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}"/>"#,
            list(points),
            hex(colour)
        ),
        // The length keeps the layout where another font stands in for ours.
        Shape::Text(ref text, (x, y), font, align) => format!(
            r#"<text x="{}" y="{}" font-size="{}" textLength="{}" fill="{}"{}{}>{}</text>"#,
            n(x),
            n(y + MIDDLE * font.size),
            n(EM * font.size),
            n(font.width(text)),
            hex(font.colour),
            if font.bold { r#" font-weight="bold""# } else { "" },
            match align {
                Align::Left => "",
                Align::Centre => r#" text-anchor="middle""#,
                Align::Right => r#" text-anchor="end""#,
            },
            escape(text)
        ),
    }
}

fn escape(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_forbidden, " ")).into()
}

/// `tall` is the height at the standard width.
pub fn render(shapes: &[Shape], title: &str, tall: f64, (width, height): (u32, u32)) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {WIDTH} {tall}" role="img" xml:space="preserve" font-family="'{FAMILY}', Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="{WIDTH}" height="{tall}" fill="#ffffff"/>
{}
</svg>
"##,
        escape(title),
        shapes.iter().map(element).format("\n")
    )
}
