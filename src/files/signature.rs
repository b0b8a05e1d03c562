//! Signs a picture that is written by itself, since no manifest says that it is ours.
//!
//! The signature holds a checksum of the rest. So a picture that has been edited no longer passes,
//! even if the editor kept it.

use flate2::Crc;

use super::manifest::hash;

/// A PNG ends in a chunk of this many bytes, which must stay last.
const PNG_END: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Svg,
}

impl Format {
    /// A text chunk for a PNG, and a comment for an SVG. Each is always of the same length.
    fn signature(self, picture: &[u8]) -> Vec<u8> {
        let words = format!("pipple {}", hash(picture));
        if self == Self::Svg {
            return format!("<!-- {words} -->\n").into();
        }
        let (text, mut crc) = (format!("Software\0{words}"), Crc::new());
        let chunk = [b"tEXt", text.as_bytes()].concat();
        crc.update(&chunk);
        [&(text.len() as u32).to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes()].concat()
    }

    /// How many bytes follow the signature.
    fn tail(self) -> usize {
        if self == Self::Png { PNG_END } else { 0 }
    }

    pub(super) fn signed(self, picture: &[u8]) -> Vec<u8> {
        let (body, tail) = picture.split_at(picture.len() - self.tail());
        [body, &self.signature(picture), tail].concat()
    }

    /// Whether a file is just as [`Self::signed`] left it.
    pub(super) fn is_ours(self, file: &[u8]) -> bool {
        let body = file.len().checked_sub(self.signature(&[]).len() + self.tail());
        let picture = |body: usize| [&file[..body], &file[file.len() - self.tail()..]].concat();
        body.is_some_and(|body| self.signed(&picture(body)) == file)
    }
}
