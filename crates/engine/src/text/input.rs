//! The one place that opens a user's files, and turns their bytes into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use infer::MatcherType;

use crate::error::{Error, Result, require};

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name for a message.
pub fn place(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file of at most `megabytes`. The path `-` is standard input.
pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes * 1_000_000;
    let mut bytes = Vec::new();
    let read = if is_stdin(path) {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
    };
    read.map_err(|cause| Error::Unusable { action: "read", path: path.into(), cause })?;
    if bytes.len() as u64 > limit {
        let reason = format!("the file is larger than the limit of {megabytes} MB");
        return Err(Error::TooLarge(reason).at(place(path)));
    }
    Ok(bytes)
}

/// What a file should hold, which decides the advice if it is not text.
#[derive(Clone, Copy)]
pub enum Expected {
    /// One position.
    Position,
    /// A list or a table of positions.
    Positions,
    /// A match.
    Match,
    /// A study, a rule or a match equity table.
    Settings,
}

/// Reads a text file of at most `megabytes`. The path `-` is standard input.
pub fn read_file(path: &Path, megabytes: u64, expected: Expected) -> Result<String> {
    decode(&read_bytes(path, megabytes)?, expected).map_err(|error| error.at(place(path)))
}

/// The text in a file's bytes, in whichever encoding they are. A binary file is refused by name.
pub fn decode(bytes: &[u8], expected: Expected) -> Result<String> {
    /// Two or three names are little to go on, and most files that are not UTF-8 are West European.
    /// The detector takes that hint as a country's domain.
    const WESTERN: &[u8] = b"de";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(Some(WESTERN), Utf8Detection::Allow);
    let (text, encoding, is_damaged) = guess.decode(bytes);
    let is_text = !text.contains('\0') && !infer::archive::is_pdf(bytes);
    require!(is_text, "{}", not_text(bytes, expected));
    // Names that differ only in the lost letters would merge.
    require!(
        !is_damaged,
        "some of its bytes are not {} text. Save it again as UTF-8",
        encoding.name()
    );
    Ok(text.into_owned())
}

fn not_text(bytes: &[u8], expected: Expected) -> String {
    let kind = infer::get(bytes).filter(|kind| kind.matcher_type() != MatcherType::Text);
    let ending = kind.map_or("", |kind| kind.extension());
    let is_sheet = ["xlsx", "xls", "ods"].contains(&ending);
    let is_packed = ["zip", "gz", "7z", "rar", "xz", "bz2", "zst", "tar"].contains(&ending);
    let advice = match expected {
        Expected::Position => {
            "Copy the position's ID from your program, such as its XGID or GNUbg ID, and give that"
        }
        _ if is_sheet => "Save it as CSV, and give that",
        _ if is_packed => "Unpack it or, if it is a spreadsheet such as .xlsx, save it as CSV",
        Expected::Positions => "Give the positions' IDs as plain text or CSV, in UTF-8",
        Expected::Match => "Export the match as a .mat file",
        Expected::Settings => "Save it as plain text, in UTF-8",
    };
    let what = if is_sheet { "a spreadsheet" } else { "a binary file" };
    let ending = kind.map_or(String::new(), |_| format!(" (.{ending})"));
    format!("this is {what}{ending}, not text. {advice}")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn names_survive_their_encoding() {
        for (text, encoding) in [
            ("game;id\nJosé – Müller;x\nJosè – Möller;y\n", WINDOWS_1252),
            ("game;id\nИванов – Петров;x\nСидоров – Кузнецов;y\n", WINDOWS_1251),
            ("Jürgen_Mø : 0      north : 0", WINDOWS_1252),
            ("game;id\nJosé – Иванов;x\n", UTF_8),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, Expected::Match).unwrap(), text);
        }
        let wide: Vec<u8> = "\u{feff}José".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&wide, Expected::Match).unwrap(), "José");
    }

    #[test]
    fn what_is_not_text_is_named_and_not_quoted() {
        let refusal = |bytes: &[u8]| decode(bytes, Expected::Positions).unwrap_err().to_string();
        assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("binary file (.png)"));
        assert!(refusal(b"PK\x03\x04\x14\0\0\0").contains("save it as CSV"));
        assert!(refusal(b"\xef\xbb\xbfJos\xe9").contains("not UTF-8"));
        let position = decode(b"\x7c\0\x01\0", Expected::Position).unwrap_err().to_string();
        assert!(position.contains("GNUbg ID") && !position.contains("CSV"), "{position}");
    }
}
