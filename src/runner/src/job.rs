//! What a door asks of the runner, and what it gets back.

use std::{collections::BTreeMap, path::PathBuf};

use pulumi_coder_model::{BuildContext, Declarations};
use pulumi_coder_protos::provisioner::{GraphComplete, ResourceReplacement};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::Reporter;

/// One import, dry run or build.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The template's folder.
    pub template: PathBuf,
    /// The workspace, its owner and its parameter values.
    pub context: BuildContext,
    /// Values for the template's variables. Those that it does not declare are dropped.
    pub variables: BTreeMap<String, String>,
    /// Whether to report debug lines, the engine's among them.
    pub debug: bool,
    /// Takes the events.
    #[serde(skip)]
    pub reporter: Reporter,
    /// Stops the job. Keep awaiting it afterwards, so that its state is saved and its processes end.
    #[serde(skip)]
    pub cancel: CancellationToken,
}

impl Job {
    /// A job with no variables, whose events are dropped.
    pub fn new(template: impl Into<PathBuf>, context: BuildContext) -> Self {
        let (variables, reporter, cancel) = Default::default();
        Self { template: template.into(), context, variables, debug: false, reporter, cancel }
    }
}

/// What an import does about the mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mirror {
    /// Fails if it is missing or stale, as on a server.
    Verify,
    /// Rewrites it if it is missing or stale.
    Write,
}

/// What a build would do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Preview {
    /// The resources that would exist. They hold no secret and no token.
    #[serde(with = "protobuf")]
    pub graph: GraphComplete,
    /// What the program declared.
    pub declarations: Declarations,
    /// The sum of the declared daily costs.
    pub daily_cost: i32,
    /// The resources that would be replaced, and for which properties.
    #[serde(with = "protobuf::list")]
    pub replacements: Vec<ResourceReplacement>,
}

/// A template's import.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    /// The plan of a start with no state and no values.
    pub start: Preview,
    /// The plan of such a stop.
    pub stop: Preview,
}

/// A build whose state and values were accepted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// Present only if its answer was needed.
    pub preview: Option<Preview>,
}

impl Plan {
    /// The cost to commit against the owner's quota.
    pub fn daily_cost(&self) -> i32 {
        self.preview.as_ref().map_or(0, |preview| preview.daily_cost)
    }
}

/// A build that succeeded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Applied {
    /// The resources that now exist, with their agents' tokens.
    #[serde(with = "protobuf")]
    pub graph: GraphComplete,
    /// What the program declared.
    pub declarations: Declarations,
    /// The resources that were replaced, and for which properties.
    #[serde(with = "protobuf::list")]
    pub replacements: Vec<ResourceReplacement>,
}

/// Protobuf messages inside JSON, as base64.
mod protobuf {
    use base64::{Engine, prelude::BASE64_STANDARD};
    use prost::Message;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    fn parse<M: Message + Default, E: Error>(text: String) -> Result<M, E> {
        M::decode(BASE64_STANDARD.decode(text).map_err(E::custom)?.as_slice()).map_err(E::custom)
    }

    pub fn serialize<S: Serializer>(message: &impl Message, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(message.encode_to_vec()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, M: Message + Default>(from: D) -> Result<M, D::Error> {
        parse(String::deserialize(from)?)
    }

    pub mod list {
        use super::*;

        pub fn serialize<S: Serializer>(messages: &[impl Message], to: S) -> Result<S::Ok, S::Error> {
            to.collect_seq(messages.iter().map(|message| BASE64_STANDARD.encode(message.encode_to_vec())))
        }

        pub fn deserialize<'de, D: Deserializer<'de>, M: Message + Default>(from: D) -> Result<Vec<M>, D::Error> {
            Vec::deserialize(from)?.into_iter().map(parse).collect()
        }
    }
}
