//! Text files, however they were saved.

use std::{fs::File, io::Read, path::Path};

use crate::{Error, Result, error::Doing};

/// The most that is read from one text file. Exports of large stacks are the biggest.
const MAX_SIZE: u64 = 256 << 20;

/// Reads a file of UTF-8 or UTF-16 text.
pub fn read(path: &Path) -> Result<String> {
    read_from(File::open(path).on("read", path)?, &path.display().to_string())
}

/// Reads UTF-8 or UTF-16 text from `source`, which `name` names in errors.
pub fn read_from(source: impl Read, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_SIZE + 1).read_to_end(&mut bytes).doing(&format!("cannot read {name}"))?;
    if bytes.len() as u64 > MAX_SIZE {
        return Err(Error::Template(format!("{name} is larger than the limit of {} MiB", MAX_SIZE >> 20)));
    }
    decode(&bytes).map_err(|error| Error::Template(format!("{name}: {error}")))
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Line endings stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(|unit| unit.ok()).collect();
        text.filter(|_| odd.is_empty()).ok_or_else(|| "it starts as UTF-16 but is cut short or damaged".to_owned())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => wide(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => wide(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8; save the file as UTF-8")
        }),
    };
    Ok(text.map_err(Error::Template)?.trim_start_matches('\u{feff}').to_owned())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_unicode_form_gives_the_same_text() {
        let text = "name: café 🚀\r\n";
        for text_with_mark in [text.to_owned(), format!("\u{feff}{text}")] {
            let little: Vec<u8> = text_with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text_with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text_with_mark.into_bytes(), little, big] {
                assert_eq!(decode(&bytes).unwrap(), text);
            }
        }
    }

    #[test]
    fn a_legacy_code_page_is_refused_with_its_line() {
        let error = decode(b"name: x\ndescription: caf\xe9\n").unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not UTF-8; save the file as UTF-8");
    }
}
