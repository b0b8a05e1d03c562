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

/// Reads a text file of at most `megabytes`. The path `-` is standard input.
pub fn read_file(path: &Path, megabytes: u64) -> Result<String> {
    decode(&read_bytes(path, megabytes)?).map_err(|error| error.at(place(path)))
}

/// The text in a file's bytes, in whichever encoding they are. A binary file is refused by name.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    require!(!text.contains('\0') && !infer::archive::is_pdf(bytes), "{}", not_text(bytes));
    // Names that differ only in the lost letters would merge.
    require!(
        !is_damaged,
        "some of its bytes are not {} text. Save it again as UTF-8",
        encoding.name()
    );
    Ok(text.into_owned())
}

fn not_text(bytes: &[u8]) -> String {
    match infer::get(bytes).map(|kind| (kind.extension(), kind.matcher_type())) {
        Some((ending @ ("xlsx" | "xls" | "ods"), _)) => {
            format!("this is a spreadsheet (.{ending}), not text. Save it as CSV, and give that")
        }
        Some((ending @ ("zip" | "gz" | "7z" | "rar" | "xz" | "bz2" | "zst" | "tar"), _)) => {
            format!(
                "this is a binary file (.{ending}), not text. Unpack it or, if it is a spreadsheet \
             such as .xlsx, save it as CSV"
            )
        }
        Some((ending, kind)) if kind != MatcherType::Text => {
            format!("this is a binary file (.{ending}), not text. Export it as plain text or CSV")
        }
        _ => "this is a binary file, not text. Export it as plain text or CSV, in UTF-8".into(),
    }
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
            ("game;id\nJosé – Иванов;x\n", UTF_8),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).unwrap(), text);
        }
        let wide: Vec<u8> = "\u{feff}José".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&wide).unwrap(), "José");
    }

    #[test]
    fn what_is_not_text_is_named_and_not_quoted() {
        let refusal = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("binary file (.png)"));
        assert!(refusal(b"PK\x03\x04\x14\0\0\0").contains("save it as CSV"));
        assert!(refusal(b"\xef\xbb\xbfJos\xe9").contains("not UTF-8"));
    }
}
