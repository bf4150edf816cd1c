//! Delta checkpoints: edits to the text of the checkpoint before.

use std::borrow::Cow;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::extract::parse;
use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Edit<'a> {
    span: Span,
    #[serde(borrow)]
    new_text: Cow<'a, str>,
}

#[derive(Deserialize)]
struct Span {
    start: Point,
    end: Point,
}

#[derive(Deserialize)]
struct Point {
    offset: usize,
}

/// Applies `delta`, the CLI's JSON list of byte ranges and their replacements, to `base`.
pub fn apply_delta(base: &[u8], delta: &[u8]) -> Result<Vec<u8>> {
    let edits: Vec<Edit> = parse::<Option<_>>(delta)?.unwrap_or_default();
    let mut text = Vec::with_capacity(base.len() + delta.len());
    let mut copied = 0;
    for Edit { span: Span { start, end }, new_text } in edits {
        if start.offset < copied || end.offset < start.offset || end.offset > base.len() {
            return Err(Error::refused("the delta's edits overlap or lie outside the last checkpoint"));
        }
        text.extend_from_slice(&base[copied..start.offset]);
        text.extend_from_slice(new_text.as_bytes());
        copied = end.offset;
    }
    text.extend_from_slice(&base[copied..]);
    Ok(text)
}

pub(crate) fn has_hash(text: &[u8], sha256: &str) -> bool {
    hex::encode(Sha256::digest(text)) == sha256
}
