//! The colours of every figure.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u8, pub u8, pub u8);

// Okabe and Ito's palette, whose colours stay apart under colour blindness.
pub const BLUE: Colour = Colour(0x00, 0x72, 0xb2);
pub const VERMILION: Colour = Colour(0xd5, 0x5e, 0x00);
pub const GREEN: Colour = Colour(0x00, 0x9e, 0x73);
pub const ORANGE: Colour = Colour(0xe6, 0x9f, 0x00);
pub const SKY: Colour = Colour(0x56, 0xb4, 0xe9);
pub const PURPLE: Colour = Colour(0xcc, 0x79, 0xa7);
pub const INK: Colour = Colour(0x1b, 0x1b, 0x1b);
pub const GREY: Colour = Colour(0x80, 0x86, 0x8c);
pub const FAINT: Colour = Colour(0xe2, 0xe5, 0xe8);
pub const PAPER: Colour = Colour(0xff, 0xff, 0xff);
pub const PALETTE: [Colour; 7] = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK];

/// A colour `share` of the way from one to another.
pub fn blend(from: Colour, to: Colour, share: f64) -> Colour {
    let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
