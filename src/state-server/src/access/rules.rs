//! Who may do what. No I/O.

use serde::{Deserialize, Serialize};

/// GitLab's roles, from the lowest that gives any access to state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Developer,
    Maintainer,
    Owner,
}

impl Role {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Developer => "developer",
            Self::Maintainer => "maintainer",
            Self::Owner => "owner",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Developer, Self::Maintainer, Self::Owner].into_iter().find(|role| role.as_str() == name)
    }

    /// The highest role that an access level includes. GitLab adds levels between the known ones.
    pub fn at_level(level: u64) -> Option<Self> {
        let levels = [(50, Self::Owner), (40, Self::Maintainer), (30, Self::Developer)];
        levels.into_iter().find(|(least, _)| level >= *least).map(|(_, role)| role)
    }
}

/// Where changes to a stack may come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Anywhere,
    CiOnly,
    CiOnProtectedBranchOnly,
}

/// A stack's own rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Protection {
    /// The lowest role that may change the stack.
    pub minimum_role: Role,
    pub source: Source,
    /// Organizations whose CI jobs may read the stack, for stack references.
    pub readers: Vec<String>,
}

impl Default for Protection {
    fn default() -> Self {
        Self { minimum_role: Role::Maintainer, source: Source::Anywhere, readers: Vec::new() }
    }
}

/// What a request does to a stack.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// What a stack reference does: describe it, export its current state, decrypt.
    Reference,
    /// List, read its history, encrypt, preview.
    Read,
    /// Read its audit events.
    Audit,
    /// Lock, unlock, cancel.
    Lock,
    /// Create, update, import, restore, rename, tag, delete.
    Write,
    /// Change its protection.
    Protect,
}

/// What a caller is, towards one organization.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    pub role: Option<Role>,
    /// The token's scope is `read_api`.
    pub read_only: bool,
    pub ci: Option<Pipeline>,
}

/// Where a CI job runs.
#[derive(Debug, Clone)]
pub struct Pipeline {
    /// The organization of the job's own project.
    pub org: String,
    /// The role there of whoever started the job.
    pub role: Option<Role>,
    pub protected_branch: bool,
}

impl Standing {
    /// Gives the reason for a refusal. A caller with no role gets the same one whether or not the stack exists.
    pub fn check(&self, action: Action, protection: &Protection) -> Result<(), String> {
        let Some(role) = self.role else {
            return match &self.ci {
                Some(Pipeline { role: None, .. }) | None => {
                    Err("it takes the Developer role in its GitLab project".into())
                }
                Some(job) if action == Action::Reference && protection.readers.contains(&job.org) => Ok(()),
                Some(job) => Err(format!(
                    "a CI job reaches only its own project, {}, and can reference stacks that list it as a reader",
                    job.org
                )),
            };
        };
        let needed = match action {
            Action::Reference | Action::Read => return Ok(()),
            Action::Audit => Role::Maintainer,
            Action::Lock | Action::Write | Action::Protect => protection.minimum_role.max(Role::Maintainer),
        };
        let on_protected_branch = self.ci.as_ref().is_some_and(|job| job.protected_branch);
        Err(match (action, protection.source) {
            _ if role < needed => format!("it takes the {needed:?} role, and this token has {role:?}"),
            (Action::Audit | Action::Protect, _) if self.ci.is_some() => "a CI job cannot do that".into(),
            (Action::Audit, _) => return Ok(()),
            _ if self.read_only => "it takes a token with the `api` scope".into(),
            (Action::Write, Source::CiOnly) if self.ci.is_none() => {
                "the stack is protected: only CI jobs change it".into()
            }
            (Action::Write, Source::CiOnProtectedBranchOnly) if !on_protected_branch => {
                "the stack is protected: only CI jobs on a protected branch change it, with an ID token".into()
            }
            _ => return Ok(()),
        })
    }
}
