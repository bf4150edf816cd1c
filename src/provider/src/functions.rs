//! The build context as provider functions, for languages whose SDK has no immediate getters.

use std::env::consts::{ARCH, OS};

use pulumi_coder_model::{PrebuildStage, Transition};
use pulumi_coder_plugin::{Call, Function, Nothing, Result, Secret};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Coder;

/// The workspace that is being built.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetWorkspaceResult {
    /// The workspace's id, which never changes. Name what must survive after this.
    id: String,
    /// The workspace's name, which its owner can change.
    name: String,
    /// What the build does.
    transition: Transition,
    /// 1 on a start, and otherwise 0.
    start_count: i32,
    /// Whether this builds a prebuilt workspace that nobody has claimed.
    is_prebuild: bool,
    /// Whether this hands a prebuilt workspace to its owner.
    is_prebuild_claim: bool,
    /// 1 if `isPrebuild`, and otherwise 0.
    prebuild_count: i32,
    /// The template's id.
    template_id: String,
    /// The template's name.
    template_name: String,
    /// The name of the template's version.
    template_version: String,
    /// The deployment's URL.
    access_url: String,
    /// The port of that URL.
    access_port: i32,
}

impl Function for GetWorkspaceResult {
    type Provider = Coder;
    type Arguments = Nothing;
    type Output = Self;

    const NAME: &'static str = "getWorkspace";

    async fn invoke(coder: &Coder, _: &Call, _: Nothing) -> Result<Self> {
        let context = coder.context();
        let is_prebuild = context.prebuild == PrebuildStage::Create;
        Ok(Self {
            access_port: context.access_port().into(),
            access_url: context.url,
            id: context.workspace.id,
            name: context.workspace.name,
            transition: context.transition,
            start_count: (context.transition == Transition::Start).into(),
            is_prebuild,
            is_prebuild_claim: context.prebuild == PrebuildStage::Claim,
            prebuild_count: is_prebuild.into(),
            template_id: context.workspace.template_id,
            template_name: context.workspace.template_name,
            template_version: context.workspace.template_version,
        })
    }
}

/// The user who owns the workspace.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GetWorkspaceOwnerResult {
    /// The user's id.
    id: String,
    /// The username, which can change.
    name: String,
    /// The user's full name.
    full_name: String,
    /// The user's email address.
    email: String,
    /// The public half of the SSH key that Coder made for the user.
    ssh_public_key: String,
    /// The private half of that key.
    ssh_private_key: Secret,
    /// A token for Coder's API, which is renewed at each start.
    session_token: Secret,
    /// The user's OpenID Connect access token, if they signed in that way.
    oidc_access_token: Secret,
    /// How the user signs in.
    login_type: String,
    /// The names of the user's groups.
    groups: Vec<String>,
    /// The user's roles.
    rbac_roles: Vec<WorkspaceOwnerRole>,
}

/// One of a user's roles.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct WorkspaceOwnerRole {
    /// The role's name.
    name: String,
    /// The organization in which it applies, or empty for the whole deployment.
    org_id: String,
}

impl Function for GetWorkspaceOwnerResult {
    type Provider = Coder;
    type Arguments = Nothing;
    type Output = Self;

    const NAME: &'static str = "getWorkspaceOwner";

    async fn invoke(coder: &Coder, _: &Call, _: Nothing) -> Result<Self> {
        let owner = coder.context().owner;
        let roles =
            owner.rbac_roles.into_iter().map(|role| WorkspaceOwnerRole { name: role.name, org_id: role.org_id });
        Ok(Self {
            id: owner.id,
            name: owner.name,
            full_name: owner.full_name,
            email: owner.email,
            ssh_public_key: owner.ssh_public_key,
            ssh_private_key: owner.ssh_private_key,
            session_token: owner.session_token,
            oidc_access_token: owner.oidc_access_token,
            login_type: owner.login_type,
            groups: owner.groups,
            rbac_roles: roles.collect(),
        })
    }
}

/// The machine that runs the build, for an agent that will run on it too.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct GetProvisionerResult {
    /// Its operating system, as an agent's `os` spells it.
    os: String,
    /// Its processor architecture, as an agent's `arch` spells it.
    arch: String,
}

impl Function for GetProvisionerResult {
    type Provider = Coder;
    type Arguments = Nothing;
    type Output = Self;

    const NAME: &'static str = "getProvisioner";

    async fn invoke(_: &Coder, _: &Call, _: Nothing) -> Result<Self> {
        let arch = match ARCH {
            "x86_64" => "amd64",
            "aarch64" => "arm64",
            "arm" => "armv7",
            other => other,
        };
        Ok(Self { os: if OS == "macos" { "darwin" } else { OS }.to_owned(), arch: arch.to_owned() })
    }
}
