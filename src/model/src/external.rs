//! What lies outside Coder: machines that it does not manage, and accounts that users link.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules};

/// Hosts an agent on a machine that the template does not manage. Coder needs a Premium licence for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExternalAgent {
    /// The agent's `id`.
    pub agent_id: String,
}

impl Rules for ExternalAgent {
    const NAME: &'static str = "ExternalAgent";
    const NOUN: &'static str = "external agent";

    fn check(&self, _: &mut Check) {}
}

/// Has users link an outside account, such as GitHub, before they create a workspace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExternalAuth {
    /// The id of an external auth provider that is set up in the Coder deployment.
    pub provider_id: String,
    /// Lets users skip it.
    #[serde(default)]
    pub optional: bool,
}

impl Rules for ExternalAuth {
    const NAME: &'static str = "ExternalAuth";
    const NOUN: &'static str = "external auth";

    fn check(&self, check: &mut Check) {
        rules::not_empty(check, "providerId", &self.provider_id);
        rules::public(check, &["providerId"]);
    }
}
