//! A dev container that an agent starts.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules};

/// A dev container that an agent builds and starts. Its name in Coder is its logical name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Devcontainer {
    /// The agent's `id`.
    pub agent_id: String,
    /// The project's folder in the workspace.
    pub workspace_folder: String,
    /// The path of `devcontainer.json`, if it is not in a usual place.
    #[serde(default)]
    pub config_path: String,
}

impl Rules for Devcontainer {
    const NAME: &'static str = "Devcontainer";
    const NOUN: &'static str = "dev container";

    fn check(&self, check: &mut Check) {
        rules::not_empty(check, "workspaceFolder", &self.workspace_folder);
    }
}
