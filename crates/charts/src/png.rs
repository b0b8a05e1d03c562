//! A picture as a PNG.

use pipple_engine::error::{Error, Result};
use pipple_page::figure::Picture;
use plotters::prelude::BitMapBackend;

use crate::picture::Layout;
use crate::surface::Surface;
use crate::{FigureOptions, WIDTH};

/// A picture as the bytes of a PNG file.
pub fn png(picture: &Picture, options: &FigureOptions) -> Result<Vec<u8>> {
    let layout = Layout::new(picture, options);
    let (width, height) = layout.size(options.width);
    // plotters does not smooth thick lines or polygons, so we paint larger and shrink.
    let factor = (2 * WIDTH as u32).div_ceil(width).max(2);
    let size = (factor * width, factor * height);
    let mut large = vec![u8::MAX; 3 * size.0 as usize * size.1 as usize];
    layout.draw(Surface::Bitmap(BitMapBackend::with_buffer(&mut large, size)));
    let pixels = shrink(&large, width as usize, factor as usize);
    encode(&pixels, width, height).map_err(Error::internal)
}

/// The mean colour of each square of `factor` by `factor` pixels.
fn shrink(large: &[u8], width: usize, factor: usize) -> Vec<u8> {
    let (row_bytes, square) = (3 * factor * width, factor * factor);
    let mean: Vec<u8> = (0..256 * square).map(|sum| (sum / square) as u8).collect();
    let mut pixels = Vec::with_capacity(large.len() / square);
    let mut columns = vec![0_u16; row_bytes];
    for rows in large.chunks_exact(factor * row_bytes) {
        columns.fill(0);
        for row in rows.chunks_exact(row_bytes) {
            columns.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u16::from(value));
        }
        for run in columns.as_chunks::<3>().0.chunks_exact(factor) {
            let sums = run.iter().fold([0; 3], |[r, g, b], c| [r + c[0], g + c[1], b + c[2]]);
            pixels.extend(sums.map(|sum| mean[usize::from(sum)]));
        }
    }
    pixels
}

fn encode(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
