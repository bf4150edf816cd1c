//! The rules for names and tags, and how an organization names a GitLab project.

use pulumi_coder_backend::{Error, Result, StackName, Tags};

const MAX_TAGS: usize = 200;

fn made_of(text: &str, longest: usize, others: &str) -> bool {
    (1..=longest).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}

pub fn check_org(org: &str) -> Result<()> {
    // `api` would hide the stack's page behind the API.
    if made_of(org, 40, "_-") && org != "api" {
        return Ok(());
    }
    Err(Error::refused("an organization's name is 1 to 40 letters, digits, `_` and `-`, and is not `api`"))
}

pub fn check_part(what: &str, name: &str) -> Result<()> {
    if made_of(name, 100, "_.-") && name != "." && name != ".." {
        return Ok(());
    }
    Err(Error::refused(format!("a {what}'s name is 1 to 100 letters, digits, `_`, `.` and `-`")))
}

pub fn check_stack(name: &StackName) -> Result<()> {
    check_org(&name.org)?;
    check_part("project", &name.project)?;
    check_part("stack", &name.stack)
}

pub fn check_tags(tags: &Tags) -> Result<()> {
    if tags.len() <= MAX_TAGS && tags.iter().all(|(name, value)| made_of(name, 40, "_.:-") && value.len() <= 256) {
        return Ok(());
    }
    Err(Error::refused(format!(
        "a stack has at most {MAX_TAGS} tags; a name is 1 to 40 letters, digits and `_.:-`, and a value at most 256 bytes"
    )))
}

pub fn is_id(text: &str) -> bool {
    made_of(text, 64, "")
}

/// The organization of the GitLab project with this id.
pub fn org_of(project_id: u64) -> String {
    format!("gl-{project_id}")
}

pub fn project_id(org: &str) -> Option<u64> {
    org.strip_prefix("gl-")?.parse().ok().filter(|id| org_of(*id) == org)
}

/// The GitLab path that an organization such as `acme--infra` spells.
pub fn aliased_path(org: &str) -> Option<String> {
    org.contains("--").then(|| org.to_ascii_lowercase().replace("--", "/"))
}

/// A short line of printable text, from text that a client chose.
pub fn one_line(text: &str) -> String {
    text.trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(300).collect()
}
