//! The build context as Pulumi config: what the SDKs' getters read, and what users of plain `pulumi up` set.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Secret;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    BuildContext, Owner, PrebuildStage, Transition, Workspace,
    native::{self, Native},
};

/// The `coder:*` config of a program.
pub struct ProgramConfig {
    /// Each key's text, which for an object is JSON.
    pub values: BTreeMap<String, String>,
    /// The keys that hold a secret.
    pub secret_keys: Vec<String>,
}

/// The build that the provider serves. `pulumi-coder` supplies it; under plain `pulumi up` it is the stack's config.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ProviderConfig {
    /// The URL at which agents reach Coder. Set it on an explicit provider when that is not the access URL.
    pub url: Option<String>,
    /// What the build does. It is a start if this is not set.
    pub transition: Option<Transition>,
    /// Whether this is a template import, in which a required parameter reads as a placeholder.
    pub importing: Option<bool>,
    /// Parameter values, by name.
    #[serde(deserialize_with = "native::map")]
    #[schemars(with = "BTreeMap<String, Native>")]
    pub parameters: BTreeMap<String, String>,
    /// The preceding build's parameter values, for `validation.monotonic`.
    #[serde(deserialize_with = "native::map")]
    #[schemars(with = "BTreeMap<String, Native>")]
    pub previous_parameters: BTreeMap<String, String>,
    /// The workspace and its template.
    pub workspace: Option<ProviderWorkspace>,
    /// The workspace's owner.
    pub owner: Option<Owner>,
    /// The owner's access tokens, by the id of the external auth provider.
    pub external_auth_tokens: Option<Secret<BTreeMap<String, Secret>>>,
}

/// The workspace that is being built.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ProviderWorkspace {
    /// Its id. It is the nil UUID if this is not set.
    pub id: String,
    /// Its name. It is `default` if this is not set.
    pub name: String,
    /// The id of this build. A start with a new one gives agents new tokens.
    pub build_id: String,
    /// The template's id.
    pub template_id: String,
    /// The template's name.
    pub template_name: String,
    /// The name of the template's version.
    pub template_version: String,
    /// Whether this builds a prebuilt workspace that nobody has claimed.
    pub is_prebuild: bool,
    /// Whether this hands a prebuilt workspace to its owner.
    pub is_prebuild_claim: bool,
}

impl ProviderConfig {
    /// `context` with whatever this config sets.
    pub fn apply_to(&self, mut context: BuildContext) -> BuildContext {
        let config = self.clone();
        context.url = config.url.unwrap_or(context.url);
        context.transition = config.transition.unwrap_or(context.transition);
        context.importing = config.importing.unwrap_or(context.importing);
        context.parameters.extend(config.parameters);
        context.previous_parameters.extend(config.previous_parameters);
        context.owner = config.owner.unwrap_or(context.owner);
        context.external_auth_tokens.extend(config.external_auth_tokens.unwrap_or_default().expose().clone());
        if let Some(workspace) = config.workspace {
            context.prebuild = match (workspace.is_prebuild, workspace.is_prebuild_claim) {
                (_, true) => PrebuildStage::Claim,
                (true, false) => PrebuildStage::Create,
                (false, false) => PrebuildStage::None,
            };
            let ProviderWorkspace { id, name, build_id, template_id, template_name, template_version, .. } = workspace;
            context.workspace = Workspace { id, name, build_id, template_id, template_name, template_version };
        }
        context.with_defaults()
    }
}

impl BuildContext {
    /// The config that the SDKs' immediate getters read. External auth and agent tokens are not part of it.
    pub fn to_config(&self) -> ProgramConfig {
        let mut workspace = json!(self.workspace);
        workspace["is_prebuild"] = (self.prebuild == PrebuildStage::Create).into();
        workspace["is_prebuild_claim"] = (self.prebuild == PrebuildStage::Claim).into();
        let values = [
            ("url", self.url.clone()),
            ("transition", self.transition.to_string()),
            ("importing", self.importing.to_string()),
            ("parameters", json!(self.parameters).to_string()),
            ("previousParameters", json!(self.previous_parameters).to_string()),
            ("workspace", workspace.to_string()),
            ("owner", json!(self.owner).to_string()),
        ];
        let values = values.into_iter().map(|(key, text)| (format!("coder:{key}"), text)).collect();
        ProgramConfig { values, secret_keys: vec!["coder:owner".to_owned()] }
    }
}
