//! The API's names and records.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

/// A stack's tags, by name.
pub type Tags = BTreeMap<String, String>;

/// Go writes an empty map or list as `null`.
pub(crate) fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// A stack's full name, as the caller wrote it. Nothing has checked it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackName {
    /// The organization.
    #[serde(rename(serialize = "orgName"))]
    pub org: String,
    /// The Pulumi project.
    #[serde(rename(serialize = "projectName"))]
    pub project: String,
    /// The stack.
    #[serde(rename(serialize = "stackName"))]
    pub stack: String,
}

impl std::fmt::Display for StackName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}/{}", self.org, self.project, self.stack)
    }
}

/// The caller, as `pulumi whoami` shows it.
#[derive(Debug, Clone, Default)]
pub struct User {
    /// Must not be empty. CLIs take it as the organization when there is no default one.
    pub login: String,
    /// The organizations to list.
    pub organizations: Vec<String>,
}

/// A stack, without its state.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stack {
    /// The CLI adopts this stack name, even if it asked for another.
    #[serde(flatten)]
    pub name: StackName,
    /// The tags.
    pub tags: Tags,
    /// The number of the latest update, or 0.
    pub version: i64,
    /// The id that `pulumi cancel` cancels, or empty.
    pub active_update: String,
    /// The update that holds the lock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_operation: Option<Operation>,
}

/// An update in progress.
#[derive(Debug, Clone, Serialize)]
pub struct Operation {
    /// `update`, `refresh` or `destroy`.
    pub kind: String,
    /// Who started it.
    pub author: String,
    /// When, in Unix seconds.
    pub started: i64,
}

/// What `pulumi stack ls` asks for.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackFilter {
    /// Only this organization's stacks.
    pub organization: Option<String>,
    /// Only this project's stacks.
    pub project: Option<String>,
    /// Only stacks with this tag.
    pub tag_name: Option<String>,
    /// Only stacks whose tag has this value.
    pub tag_value: Option<String>,
    /// The token of the page before.
    pub continuation_token: Option<String>,
}

/// One page of `pulumi stack ls`.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StackPage {
    /// The stacks.
    pub stacks: Vec<StackSummary>,
    /// Absent on the last page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continuation_token: Option<String>,
}

/// One row of `pulumi stack ls`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StackSummary {
    /// The name.
    #[serde(flatten)]
    pub name: StackName,
    /// When the last update ended, in Unix seconds. The CLI shows 0 as "in progress".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_update: Option<i64>,
    /// How many resources the state holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_count: Option<i64>,
}

/// The command behind an update.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UpdateKind {
    /// `pulumi up` or `pulumi import`.
    Update,
    /// `pulumi preview`.
    Preview,
    /// `pulumi refresh`.
    Refresh,
    /// `pulumi destroy`.
    Destroy,
}

impl UpdateKind {
    /// The word in paths and in history.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Update => "update",
            Self::Preview => "preview",
            Self::Refresh => "refresh",
            Self::Destroy => "destroy",
        }
    }
}

/// An update that the CLI is about to start.
#[derive(Debug, Clone)]
pub struct NewUpdate {
    /// The command.
    pub kind: UpdateKind,
    /// Whether it only previews. The preview phase of `up`, `refresh` and `destroy` has their kind, and this set.
    pub dry_run: bool,
    /// What the client says about it.
    pub details: UpdateDetails,
}

/// What the client says about an update. None of it is verified.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct UpdateDetails {
    /// `--message`, or the subject of the commit.
    pub message: String,
    /// Facts about Git, CI and the CLI, such as `git.head` and `ci.build.url`.
    pub environment: BTreeMap<String, String>,
    /// The stack's configuration, with secrets as ciphertext.
    pub config: serde_json::Map<String, serde_json::Value>,
}

/// The request to start an update.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StartUpdate {
    /// The stack's tags from now on.
    pub tags: Option<Tags>,
    /// The newest journal format that the CLI writes, or 0 if it writes none.
    pub journal_version: u32,
}

/// The reply to starting an update.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Started {
    /// The update's number.
    pub version: i64,
    /// The lease's token. It must not be empty, even for a preview.
    pub token: String,
    /// The journal format to use in place of checkpoints, or 0 for checkpoints.
    pub journal_version: u32,
}

/// How an update ended, by the CLI's account.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Every step succeeded.
    Succeeded,
    /// It failed or was interrupted.
    #[serde(other)]
    Failed,
}

/// One entry of `pulumi stack history`.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct UpdateRecord {
    /// The command.
    pub kind: String,
    /// The update's number.
    pub version: i64,
    /// Unix seconds.
    pub start_time: i64,
    /// Unix seconds, or 0 while it runs.
    pub end_time: i64,
    /// `in-progress`, `succeeded` or `failed`.
    pub result: &'static str,
    /// How many steps of each kind it made.
    pub resource_changes: BTreeMap<String, i64>,
    /// What the client said about it.
    #[serde(flatten)]
    pub details: UpdateDetails,
}

/// A slice of a stack's history, newest first.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Entries on a page. Absent or 0 asks for all.
    pub page_size: Option<u32>,
    /// Counts from 1.
    pub page: Option<u32>,
}
