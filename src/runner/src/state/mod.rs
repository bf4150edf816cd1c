//! A workspace's state: an envelope around a compressed Pulumi deployment.
//!
//! The envelope is one JSON object. It has no `version` key, because real Terraform takes any JSON with one for its own,
//! and would overwrite it.

mod credentials;
mod deployment;
mod journal;
mod writer;

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use pulumi_coder_model::Transition;
use pulumi_coder_protos::provisioner::GraphComplete;
use pulumi_coder_text as text;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use self::deployment::{Deployment, Resource};
pub(crate) use self::{deployment::is_disk, writer::Writer};
use crate::{Error, Result, error::Doing, takeover::Imports};

const FORMAT: &str = "pulumi-coder-state";
const FORMAT_VERSION: u64 = 1;
/// The most that a state file, or its deployment once unpacked, may hold.
const MAX_SIZE: u64 = 256 << 20;

/// A workspace's state.
#[derive(Clone)]
pub struct State {
    /// What the envelope says.
    pub header: Header,
    /// The resources.
    pub deployment: Deployment,
    /// The text of a Terraform state that was given in place of ours. The rest is then empty.
    pub(crate) terraform: Option<String>,
}

/// The envelope, less the deployment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    /// Random, and the same for all of one workspace's states.
    pub lineage: String,
    /// Counts the builds and edits that changed the state.
    pub serial: u64,
    /// [`State::hash`] of the bytes that this state's build began with.
    pub grew_from: String,
    /// The workspace as of the latest build.
    #[serde(default)]
    pub workspace: Remembered,
    /// Whether the program has declared a daily cost, so that the next build must preview it.
    #[serde(default)]
    pub has_cost: bool,
    /// The variables whose values stand in a provider's settings, with those values.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) provider_variables: BTreeMap<String, String>,
    /// The Terraform state that this workspace was taken over from, gzipped and in base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) terraform_backup: Option<String>,
    /// Its resources that are still to be imported.
    #[serde(default, skip_serializing_if = "Imports::is_empty")]
    pub(crate) pending_imports: Imports,
}

/// What a server would know of the workspace, kept so that builds work without one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct Remembered {
    pub id: String,
    pub name: String,
    pub owner: String,
    pub owner_id: String,
    pub transition: Transition,
    pub parameters: BTreeMap<String, String>,
    /// The variables that are neither secret nor at their defaults.
    pub variables: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<H> {
    format: String,
    format_version: u64,
    #[serde(flatten)]
    header: H,
    deployment: String,
}

impl State {
    /// The state of a workspace that holds `deployment` and was never built.
    pub fn new(deployment: Deployment) -> Self {
        let header =
            Header { lineage: uuid::Uuid::new_v4().to_string(), grew_from: Self::hash(b""), ..Header::default() };
        Self { header, deployment, terraform: None }
    }

    /// The state of a deployment from elsewhere. The workspace's id and values are read back from it, where it has them.
    pub fn adopt(deployment: Deployment) -> Self {
        let mut state = Self::new(deployment);
        let stack = state.deployment.identity().map(|(_, stack)| stack);
        state.header.workspace.id = stack.filter(|stack| uuid::Uuid::parse_str(stack).is_ok()).unwrap_or_default();
        let resources = state.deployment.stack().map(|stack| stack.resources).unwrap_or_default();
        for parameter in resources.iter().filter(|resource| resource.r#type == "coder:index:Parameter") {
            let text = |field: &str| Some(parameter.outputs.get(field)?.exposed().as_str()?.to_owned());
            state.header.workspace.parameters.extend(text("name").zip(text("value")));
        }
        state
    }

    /// Opens stored bytes. No bytes are no state; anything that is not a whole state of a known version is refused.
    pub fn open(bytes: &[u8]) -> Result<Option<Self>> {
        if bytes.is_empty() {
            return Ok(None);
        }
        Self::decode(bytes).map(Some).map_err(|cause| Error::State(format!("the state {cause}. It was left as it is")))
    }

    /// Reads a state file. An absent or empty one is no state.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        Self::open(&read_bytes(path)?).map_err(|error| Error::State(format!("{}: {error}", path.display())))
    }

    fn decode(bytes: &[u8]) -> Result<Self, String> {
        let text = text::decode(bytes).map_err(|_| "is not text, so it is not ours")?;
        let document: Value = serde_json::from_str(&text).map_err(|error| match error.classify() {
            serde_json::error::Category::Eof => "is cut short; restore the state of an earlier build".to_owned(),
            _ => {
                format!("is not JSON (line {}, column {}), so it is damaged or not ours", error.line(), error.column())
            }
        })?;
        if document["terraform_version"].is_string() || document["version"].is_u64() && document["lineage"].is_string()
        {
            return Ok(Self { terraform: Some(text), ..Self::new(Deployment::default()) });
        }
        if document["format"] != FORMAT {
            let is_export = document["version"].is_u64() && document.get("deployment").is_some();
            return Err(if is_export {
                "is a Pulumi export; `pulumi-coder state import` turns it into a state".into()
            } else {
                "was not written by pulumi-coder".into()
            });
        }
        if document["format_version"] != FORMAT_VERSION {
            let version =
                document["format_version"].as_u64().map_or("an unknown format".into(), |v| format!("format {v}"));
            return Err(format!("has {version}, and this release reads format {FORMAT_VERSION}; upgrade pulumi-coder"));
        }
        let damaged = |cause: &str| format!("is damaged ({cause}); restore the state of an earlier build");
        let envelope: Envelope<Header> =
            serde_json::from_value(document).map_err(|_| damaged("a field is missing or of the wrong type"))?;
        let unpacked = unpack(&envelope.deployment).map_err(|error| damaged(&error.to_string()))?;
        let deployment = Deployment::from_checkpoint(&unpacked).map_err(|cause| damaged(&cause))?;
        Ok(Self { header: envelope.header, deployment, terraform: None })
    }

    /// The bytes to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(&self.header, &gzip(&self.deployment.to_json(), Compression::default()))
    }

    /// This state as the successor of the stored `bytes`.
    #[must_use]
    pub fn succeeding(mut self, bytes: &[u8]) -> Self {
        self.header.serial = self.header.serial.saturating_add(1);
        self.header.grew_from = Self::hash(bytes);
        self
    }

    /// The SHA-256 of stored bytes, in hexadecimal.
    pub fn hash(bytes: &[u8]) -> String {
        hex::encode(Sha256::digest(bytes))
    }

    /// Whether there is nothing to delete.
    pub fn is_empty(&self) -> bool {
        self.terraform.is_none() && self.deployment.resources().next().is_none()
    }

    /// This state, unless it is Terraform's.
    pub fn ours(self) -> Result<Self> {
        match self.terraform {
            None => Ok(self),
            Some(_) => Err(Error::State(
                "the state is Terraform's, and this is a Pulumi template. It was left as it is. Go back to the Terraform \
                 version of the template, or opt in to taking the workspace over (docs/migrating.md)"
                    .into(),
            )),
        }
    }

    /// The resources as Coder's messages.
    pub fn graph(&self) -> Result<GraphComplete> {
        let converted = pulumi_coder_bridge::convert(&self.deployment.stack()?, self.header.workspace.transition);
        Ok(converted.map_err(|error| Error::Template(error.to_string()))?.graph)
    }
}

/// The bytes of a state file, or none if it is absent.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        file => file.and_then(read_limited).on("read", path),
    }
}

/// Whether `path` is one of our state files, or a lock or partial copy of one.
pub(crate) fn is_state_file(path: &Path) -> bool {
    let expected = format!("{{\"format\":\"{FORMAT}\"");
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(expected.len() as u64).read_to_end(&mut start));
    let is_transient =
        path.extension().is_some_and(|end| end == "lock" || end.as_encoded_bytes().starts_with(b"part-"));
    start == expected.as_bytes() || is_transient && start.iter().all(|&byte| byte == 0)
}

fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_SIZE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_SIZE {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_SIZE >> 20)));
    }
    Ok(bytes)
}

/// Undoes base64 and gzip. The gzip stream may be of several members.
pub(crate) fn unpack(packed: &str) -> io::Result<Vec<u8>> {
    read_limited(MultiGzDecoder::new(BASE64_STANDARD.decode(packed).map_err(io::Error::other)?.as_slice()))
}

pub(crate) fn gzip(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

/// The stored form of a header and a gzipped deployment.
fn seal(header: &Header, gzipped: &[u8]) -> Vec<u8> {
    let deployment = BASE64_STANDARD.encode(gzipped);
    let envelope = Envelope { format: FORMAT.to_owned(), format_version: FORMAT_VERSION, header, deployment };
    serde_json::to_vec(&envelope).expect("every key is text")
}
