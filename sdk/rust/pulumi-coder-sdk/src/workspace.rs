//! The build that the program is running in, read at once from the `coder:*` config.

use std::env::consts;

use pulumi_sdk::{Context, Error, Output, Result};
use serde_json::Value as Json;

use crate::WorkspaceOwnerRole;

const NIL_UUID: &str = "00000000-0000-0000-0000-000000000000";

/// What a build does to its workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transition {
    /// Creates or starts it.
    Start,
    /// Stops it, keeping what the program still declares.
    Stop,
    /// Deletes it.
    Destroy,
}

/// The workspace that is being built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Workspace {
    /// Its id, which never changes.
    pub id: String,
    /// Its name, which users can edit.
    pub name: String,
    /// What this build does.
    pub transition: Transition,
    /// 1 on start, else 0.
    pub start_count: i64,
    /// Whether it is a prebuild that nobody has claimed.
    pub is_prebuild: bool,
    /// Whether this build hands a prebuild to its owner.
    pub is_prebuild_claim: bool,
    /// 1 for an unclaimed prebuild, else 0.
    pub prebuild_count: i64,
    /// Its template's id.
    pub template_id: String,
    /// Its template's name.
    pub template_name: String,
    /// The name of its template's version.
    pub template_version: String,
    /// The Coder server's URL.
    pub access_url: String,
    /// The port of that URL.
    pub access_port: u16,
}

impl Workspace {
    /// Whether the workspace runs after this build.
    pub fn is_starting(&self) -> bool {
        self.transition == Transition::Start
    }
}

/// The owner of the workspace that is being built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkspaceOwner {
    /// The user's id.
    pub id: String,
    /// The username.
    pub name: String,
    /// The user's full name.
    pub full_name: String,
    /// The user's email address.
    pub email: String,
    /// The names of the user's groups.
    pub groups: Vec<String>,
    /// How the user signs in.
    pub login_type: String,
    /// The user's roles.
    pub rbac_roles: Vec<WorkspaceOwnerRole>,
    /// The public half of the user's Git SSH key.
    pub ssh_public_key: String,
    /// Its private half, as a secret.
    pub ssh_private_key: Output<String>,
    /// A token for Coder's API, as a secret.
    pub session_token: Output<String>,
    /// The user's OpenID Connect access token, as a secret.
    pub oidc_access_token: Output<String>,
}

/// The machine that runs the build, as an agent spells it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Provisioner {
    /// `linux`, `darwin` or `windows`.
    pub os: &'static str,
    /// `amd64`, `arm64` or `armv7`.
    pub arch: &'static str,
}

pub(crate) fn setting(ctx: &Context, key: &str) -> Option<String> {
    ctx.config_of("coder").reveal(key).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// A setting that holds a JSON object.
pub(crate) fn object(ctx: &Context, key: &str) -> Result<Json> {
    let parsed = serde_json::from_str(setting(ctx, key).as_deref().unwrap_or("{}")).ok().filter(Json::is_object);
    // The value is left out because it may be a secret.
    parsed.ok_or_else(|| {
        format!("config coder:{key} is not an object; use `pulumi config set --path coder:{key}.KEY VALUE`").into()
    })
}

pub(crate) fn transition(ctx: &Context) -> Result<Transition> {
    match setting(ctx, "transition").as_deref() {
        None | Some("start") => Ok(Transition::Start),
        Some("stop") => Ok(Transition::Stop),
        Some("destroy") => Ok(Transition::Destroy),
        // Read as "not start", a typing mistake would take a running workspace down.
        Some(other) => Err(format!("config coder:transition is {other:?}; use start, stop or destroy").into()),
    }
}

fn text(value: &Json, default: &str) -> String {
    match value {
        Json::String(text) if !text.is_empty() => text.clone(),
        Json::String(_) | Json::Null => default.to_owned(),
        other => other.to_string(),
    }
}

pub(crate) fn groups(owner: &Json) -> Vec<String> {
    owner["groups"].as_array().into_iter().flatten().map(|group| text(group, "")).collect()
}

fn port(url: &str) -> Option<u16> {
    let (scheme, rest) = url.split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?.rsplit(['@', ']']).next()?;
    match host.split_once(':') {
        Some((_, port)) if !port.is_empty() => port.parse().ok(),
        _ => Some(if scheme.eq_ignore_ascii_case("https") { 443 } else { 80 }),
    }
}

/// The workspace that is being built. Its fields are plain values, so `if workspace.is_starting()` works.
pub fn get_workspace(ctx: &Context) -> Result<Workspace> {
    let (given, transition) = (object(ctx, "workspace")?, transition(ctx)?);
    let access_url = setting(ctx, "url").unwrap_or_else(|| "https://coder.invalid".into());
    let is_prebuild_claim = text(&given["is_prebuild_claim"], "") == "true";
    let is_prebuild = text(&given["is_prebuild"], "") == "true" && !is_prebuild_claim;
    Ok(Workspace {
        id: text(&given["id"], NIL_UUID),
        name: text(&given["name"], "default"),
        transition,
        start_count: (transition == Transition::Start).into(),
        is_prebuild,
        is_prebuild_claim,
        prebuild_count: is_prebuild.into(),
        template_id: text(&given["template_id"], ""),
        template_name: text(&given["template_name"], ""),
        template_version: text(&given["template_version"], ""),
        access_port: port(&access_url)
            .ok_or_else(|| Error::new("config coder:url is not a URL; use one like https://coder.example.com"))?,
        access_url,
    })
}

/// The workspace's owner. The private key and the tokens are secret outputs, and the rest are plain values.
pub fn get_workspace_owner(ctx: &Context) -> Result<WorkspaceOwner> {
    let given = object(ctx, "owner")?;
    let secret = |key: &str| ctx.secret(text(&given[key], ""));
    let role = |role: &Json| WorkspaceOwnerRole { name: text(&role["name"], ""), org_id: text(&role["org_id"], "") };
    Ok(WorkspaceOwner {
        id: text(&given["id"], NIL_UUID),
        name: text(&given["name"], "default"),
        full_name: text(&given["full_name"], "default"),
        email: text(&given["email"], "default@example.com"),
        groups: groups(&given),
        login_type: text(&given["login_type"], ""),
        rbac_roles: given["rbac_roles"].as_array().into_iter().flatten().map(role).collect(),
        ssh_public_key: text(&given["ssh_public_key"], ""),
        ssh_private_key: secret("ssh_private_key"),
        session_token: secret("session_token"),
        oidc_access_token: secret("oidc_access_token"),
    })
}

/// The operating system and architecture of the machine that runs the build.
pub fn get_provisioner() -> Provisioner {
    let arch = match consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "arm" => "armv7",
        other => other,
    };
    Provisioner { os: if consts::OS == "macos" { "darwin" } else { consts::OS }, arch }
}
