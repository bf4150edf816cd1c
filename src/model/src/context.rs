//! All that Coder says about one build.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Secret;
use pulumi_coder_protos::provisioner::{Metadata, PrebuiltWorkspaceBuildStage, WorkspaceTransition};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use uuid::Uuid;

use crate::{native, rules::words};

/// The access URL when none is given. The name is reserved, so an agent's script never downloads from a stranger.
pub const DEFAULT_URL: &str = "https://coder.invalid";

words! {
    /// What a build does to its workspace.
    #[derive(Default, Hash)]
    Transition {
        #[default]
        Start = "start",
        Stop = "stop",
        Destroy = "destroy",
    }
}

impl From<WorkspaceTransition> for Transition {
    fn from(transition: WorkspaceTransition) -> Self {
        match transition {
            WorkspaceTransition::Start => Self::Start,
            WorkspaceTransition::Stop => Self::Stop,
            WorkspaceTransition::Destroy => Self::Destroy,
        }
    }
}

words! {
    /// A build's part in the life of a prebuilt workspace.
    #[derive(Default)]
    PrebuildStage {
        #[default]
        None = "none",
        Create = "create",
        Claim = "claim",
    }
}

/// One build's circumstances. As JSON it is the format of `--context FILE`, in which every key is optional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildContext {
    /// The deployment's access URL.
    pub url: String,
    /// What the build does.
    pub transition: Transition,
    /// Whether this is a template import or a dry run, in which required parameters may lack a value.
    pub importing: bool,
    /// The workspace and its template.
    pub workspace: Workspace,
    /// Whose it is.
    pub owner: Owner,
    /// This build's parameter values, by name.
    #[serde(deserialize_with = "native::map")]
    pub parameters: BTreeMap<String, String>,
    /// The preceding build's.
    #[serde(deserialize_with = "native::map")]
    pub previous_parameters: BTreeMap<String, String>,
    /// The owner's access tokens, by the id of the external auth provider.
    #[serde(deserialize_with = "tokens")]
    pub external_auth_tokens: BTreeMap<String, Secret>,
    /// Whether the build makes or claims a prebuilt workspace.
    pub prebuild: PrebuildStage,
    /// On a claim, the tokens of the running agents, by the server's own ids for them.
    #[serde(deserialize_with = "tokens")]
    pub running_agent_tokens: BTreeMap<String, Secret>,
}

/// Reads the map as one secret, since a bare token in its place would otherwise be quoted.
fn tokens<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Secret>, D::Error> {
    Secret::deserialize(deserializer).map(|tokens: Secret<BTreeMap<_, _>>| tokens.expose().clone())
}

/// The workspace that is being built.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Workspace {
    /// Its id, which never changes.
    pub id: String,
    /// Its name, which its owner can change.
    pub name: String,
    /// The id of this build.
    pub build_id: String,
    /// The template's id.
    pub template_id: String,
    /// The template's name.
    pub template_name: String,
    /// The name of the template's version.
    pub template_version: String,
}

/// The user who owns the workspace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "ProviderOwner")]
pub struct Owner {
    /// The user's id.
    pub id: String,
    /// The username.
    pub name: String,
    /// The user's full name.
    pub full_name: String,
    /// The user's email address.
    pub email: String,
    /// The public half of the SSH key that Coder made for the user.
    pub ssh_public_key: String,
    /// The private half of that key.
    pub ssh_private_key: Secret,
    /// A token for Coder's API, which is renewed at each start.
    pub session_token: Secret,
    /// The user's OpenID Connect access token, if they signed in that way.
    pub oidc_access_token: Secret,
    /// How the user signs in.
    pub login_type: String,
    /// The names of the user's groups.
    pub groups: Vec<String>,
    /// The user's roles.
    pub rbac_roles: Vec<Role>,
}

/// One of a user's roles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "ProviderOwnerRole")]
pub struct Role {
    /// The role's name.
    pub name: String,
    /// The organization in which it applies, or empty for the whole deployment.
    pub org_id: String,
}

impl Default for BuildContext {
    fn default() -> Self {
        Self {
            url: DEFAULT_URL.to_owned(),
            transition: Transition::Start,
            importing: false,
            workspace: Workspace::default(),
            owner: Owner::default(),
            parameters: BTreeMap::new(),
            previous_parameters: BTreeMap::new(),
            external_auth_tokens: BTreeMap::new(),
            prebuild: PrebuildStage::None,
            running_agent_tokens: BTreeMap::new(),
        }
    }
}

impl Default for Workspace {
    fn default() -> Self {
        let (build_id, template_id, template_name, template_version) = Default::default();
        let (id, name) = (Uuid::nil().to_string(), "default".to_owned());
        Self { id, name, build_id, template_id, template_name, template_version }
    }
}

impl Default for Owner {
    fn default() -> Self {
        Self {
            id: Uuid::nil().to_string(),
            name: "default".to_owned(),
            full_name: "default".to_owned(),
            email: "default@example.com".to_owned(),
            ssh_public_key: String::new(),
            ssh_private_key: Secret::default(),
            session_token: Secret::default(),
            oidc_access_token: Secret::default(),
            login_type: String::new(),
            groups: Vec::new(),
            rbac_roles: Vec::new(),
        }
    }
}

impl BuildContext {
    /// The context of a provisioner job, less what travels beside its metadata: parameters and external auth tokens.
    pub fn from_metadata(metadata: &Metadata) -> Self {
        let roles = metadata.workspace_owner_rbac_roles.iter();
        let running = metadata.running_agent_auth_tokens.iter();
        let context = Self {
            url: metadata.coder_url.clone(),
            transition: metadata.workspace_transition().into(),
            workspace: Workspace {
                id: metadata.workspace_id.clone(),
                name: metadata.workspace_name.clone(),
                build_id: metadata.workspace_build_id.clone(),
                template_id: metadata.template_id.clone(),
                template_name: metadata.template_name.clone(),
                template_version: metadata.template_version.clone(),
            },
            owner: Owner {
                id: metadata.workspace_owner_id.clone(),
                name: metadata.workspace_owner.clone(),
                full_name: metadata.workspace_owner_name.clone(),
                email: metadata.workspace_owner_email.clone(),
                ssh_public_key: metadata.workspace_owner_ssh_public_key.clone(),
                ssh_private_key: metadata.workspace_owner_ssh_private_key.as_str().into(),
                session_token: metadata.workspace_owner_session_token.as_str().into(),
                oidc_access_token: metadata.workspace_owner_oidc_access_token.as_str().into(),
                login_type: metadata.workspace_owner_login_type.clone(),
                groups: metadata.workspace_owner_groups.clone(),
                rbac_roles: roles.map(|role| Role { name: role.name.clone(), org_id: role.org_id.clone() }).collect(),
            },
            prebuild: match metadata.prebuilt_workspace_build_stage() {
                PrebuiltWorkspaceBuildStage::None => PrebuildStage::None,
                PrebuiltWorkspaceBuildStage::Create => PrebuildStage::Create,
                PrebuiltWorkspaceBuildStage::Claim => PrebuildStage::Claim,
            },
            running_agent_tokens: running.map(|agent| (agent.agent_id.clone(), agent.token.as_str().into())).collect(),
            ..Self::default()
        };
        context.with_defaults()
    }

    /// Gives an empty URL, id, name or email its default, as Terraform's provider does.
    pub fn with_defaults(mut self) -> Self {
        let default = Self::default();
        for (text, default) in [
            (&mut self.url, default.url),
            (&mut self.workspace.id, default.workspace.id),
            (&mut self.workspace.name, default.workspace.name),
            (&mut self.owner.id, default.owner.id),
            (&mut self.owner.name, default.owner.name),
            (&mut self.owner.full_name, default.owner.full_name),
            (&mut self.owner.email, default.owner.email),
        ] {
            if text.is_empty() {
                *text = default;
            }
        }
        self
    }

    /// Every secret here, for a redactor. For secret parameters, see [`Declarations::secrets`](crate::Declarations).
    pub fn secrets(&self) -> Vec<&str> {
        let owner = [&self.owner.ssh_private_key, &self.owner.session_token, &self.owner.oidc_access_token];
        let all = owner.into_iter().chain(self.external_auth_tokens.values()).chain(self.running_agent_tokens.values());
        all.map(|secret| secret.expose().as_str()).filter(|secret| !secret.is_empty()).collect()
    }

    /// The port of the access URL, or that of its scheme.
    pub fn access_port(&self) -> u16 {
        url::Url::parse(&self.url).ok().and_then(|url| url.port_or_known_default()).unwrap_or(80)
    }
}
