//! Text files, however they were saved. An error gives the cause, and leaves naming the file to the caller.

use std::{
    fs::File,
    io::{Error, ErrorKind, Read, Result},
    path::Path,
};

/// Reads a file of UTF-8 or UTF-16 text, of at most `limit_mib` MiB.
pub fn read(path: &Path, limit_mib: u64) -> Result<String> {
    read_from(File::open(path)?, limit_mib)
}

/// Reads UTF-8 or UTF-16 text of at most `limit_mib` MiB.
pub fn read_from(source: impl Read, limit_mib: u64) -> Result<String> {
    decode(&bytes_of(source, limit_mib)?)
}

/// As [`read`], for a file that one letter of a legacy code page must not spoil.
pub fn read_lossy(path: &Path, limit_mib: u64) -> Result<String> {
    Ok(decode_lossy(&bytes_of(File::open(path)?, limit_mib)?))
}

fn bytes_of(source: impl Read, limit_mib: u64) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), limit_mib << 20);
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {limit_mib} MiB")));
    }
    Ok(bytes)
}

/// As [`decode`], but what is not text becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> String {
    decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned())
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Line endings stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(|unit| unit.ok()).collect();
        text.filter(|_| odd.is_empty()).ok_or_else(|| "it starts as UTF-16 but is cut short or damaged".to_owned())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => wide(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => wide(u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8; save the file as UTF-8")
        }),
    };
    Ok(text.map_err(|cause| Error::new(ErrorKind::InvalidData, cause))?.trim_start_matches('\u{feff}').to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    #[test]
    fn every_unicode_form_gives_the_same_text() {
        let text = "name: café 🚀\n";
        for (form, bytes) in mutate::saved_forms(text) {
            assert_eq!(decode(&bytes).unwrap().replace("\r\n", "\n"), text, "{form}");
        }
    }

    #[test]
    fn what_is_not_such_text_is_refused_with_the_cause() {
        for (error, expected) in [
            (decode(b"name: x\ndescription: caf\xe9\n"), "line 2 is not UTF-8; save the file as UTF-8"),
            (decode(b"\xff\xfea\0b"), "it starts as UTF-16 but is cut short or damaged"),
            (read_from(std::io::repeat(b'a'), 1), "it is larger than the limit of 1 MiB"),
        ] {
            assert_eq!(error.unwrap_err().to_string(), expected);
        }
        assert_eq!(read_from(std::io::repeat(b'a').take(1 << 20), 1).unwrap().len(), 1 << 20);
    }

    #[test]
    fn a_letter_of_a_legacy_code_page_can_be_let_through() {
        assert_eq!(decode_lossy(b"caf\xe9!"), "caf\u{fffd}!");
    }

    proptest! {
        #[test]
        fn fuzz_text(bytes in mutate::bytes(mutate::saved_forms(&format!("é🚀 {SECRET}")).map(|(_, bytes)| bytes))) {
            match decode(&bytes) {
                Ok(text) => prop_assert!(!text.starts_with('\u{feff}'), "the mark was kept"),
                Err(error) => prop_assert!(!error.to_string().contains(SECRET)),
            }
        }
    }
}
