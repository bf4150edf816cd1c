//! Text files, however they were saved, with this crate's errors.

use std::{io::Read, path::Path};

use crate::{Error, Result, error::Doing};

/// The most that is read from one text file. Exports of large stacks are the biggest.
const MAX_MIB: u64 = 256;

/// Reads a file of UTF-8 or UTF-16 text.
pub fn read(path: &Path) -> Result<String> {
    pulumi_coder_text::read(path, MAX_MIB).on("read", path)
}

/// Reads UTF-8 or UTF-16 text from `source`, which `name` names in errors.
pub fn read_from(source: impl Read, name: &str) -> Result<String> {
    pulumi_coder_text::read_from(source, MAX_MIB).doing(&format!("cannot read {name}"))
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Line endings stay as they are.
pub fn decode(bytes: &[u8]) -> Result<String> {
    pulumi_coder_text::decode(bytes).map_err(|error| Error::Template(error.to_string()))
}
