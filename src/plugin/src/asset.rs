//! Pulumi's assets and archives as a field type.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Value, wire::SIGNATURE};

pub(crate) const ASSET: &str = "c44067f5952c0a294b673a41bacd8c17";
const ARCHIVE: &str = "0def7320c3a5731c473e5ecbe6d01bc7";

/// An asset or an archive. At most one source is set, and in a resource's old inputs the engine keeps only the hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "4dabf18193072939515e22adb298388d")]
pub enum Asset {
    /// One file.
    #[serde(rename = "c44067f5952c0a294b673a41bacd8c17")]
    File {
        /// The engine's SHA-256 of the content.
        hash: Option<String>,
        /// The content itself.
        text: Option<String>,
        /// A local file, relative to the program's folder.
        path: Option<String>,
        /// Where to fetch the content.
        uri: Option<String>,
    },
    /// A set of files.
    #[serde(rename = "0def7320c3a5731c473e5ecbe6d01bc7")]
    Archive {
        /// The engine's SHA-256 of the content.
        hash: Option<String>,
        /// The members, by name.
        assets: Option<BTreeMap<String, Asset>>,
        /// A local folder or archive file, relative to the program's folder.
        path: Option<String>,
        /// Where to fetch an archive file.
        uri: Option<String>,
    },
}

/// Whether `value` is an asset or an archive.
pub(crate) fn is_asset(value: &Value) -> bool {
    matches!(value.get(SIGNATURE).and_then(Value::as_str), Some(ASSET | ARCHIVE))
}

impl JsonSchema for Asset {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Asset".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "asset": true })
    }
}
