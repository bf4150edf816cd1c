//! A stack's state, kept as the text that the CLI sent.

use bytes::Bytes;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::extract::parse;
use crate::{Error, Result};

/// A stack's state and the schema that it follows.
#[derive(Clone, PartialEq, Eq)]
pub struct Deployment {
    /// The schema version: 3, or 4 when there are `features`.
    pub version: u32,
    /// What a CLI must understand to read this state.
    pub features: Vec<String>,
    /// The JSON object with `manifest`, `resources` and the rest, or `null` for a stack that was never deployed.
    pub json: Bytes,
}

impl Deployment {
    /// The state of a stack that was never deployed.
    pub fn empty() -> Self {
        Self { version: 3, features: Vec::new(), json: Bytes::from_static(b"null") }
    }

    /// Reads `{version, features, deployment}`, the form of `pulumi stack export`. The result shares `export`'s memory.
    pub fn from_export(export: &Bytes) -> Result<Self> {
        #[derive(Deserialize)]
        struct Export<'a> {
            version: u32,
            features: Option<Vec<String>>,
            #[serde(borrow)]
            deployment: &'a RawValue,
        }
        let Export { version, features, deployment } = parse(export)?;
        let text = deployment.get();
        if !text.starts_with('{') && text != "null" {
            return Err(Error::refused("the state's `deployment` must be a JSON object"));
        }
        Ok(Self { version, features: features.unwrap_or_default(), json: export.slice_ref(text.as_bytes()) })
    }

    /// Writes the form of `pulumi stack export`.
    pub fn to_export(&self) -> Vec<u8> {
        let mut head = format!("{{\"version\":{}", self.version);
        if !self.features.is_empty() {
            head += &format!(",\"features\":{}", serde_json::json!(self.features));
        }
        [head.as_bytes(), b",\"deployment\":", &self.json, b"}"].concat()
    }
}

impl std::fmt::Debug for Deployment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Deployment(version {}, {} bytes)", self.version, self.json.len())
    }
}

/// One save of a running update. It always holds the whole state, however it travelled.
pub struct Checkpoint {
    /// The state.
    pub deployment: Deployment,
    /// With deltas on: the text that the next delta edits. Keep it for [`Store::last_verbatim`](crate::Store).
    pub verbatim: Option<Verbatim>,
    /// The edits that made `verbatim` from the one before, for a store that keeps those. See [`crate::apply_delta`].
    pub delta: Option<Bytes>,
}

/// A checkpoint's exact text, which is in the form of an export.
#[derive(Clone)]
pub struct Verbatim {
    /// Counts an update's saves from 1. A retry repeats it.
    pub sequence: u64,
    /// The text.
    pub text: Bytes,
}
