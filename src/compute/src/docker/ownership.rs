//! Whose a container or volume is, by its labels, and what it is called by default.

use std::collections::{BTreeMap, HashMap};

use pulumi_coder_plugin::{Call, Check, Urn};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

const PREFIX: &str = "pulumi-coder.";
const WORKSPACE: &str = "pulumi-coder.workspace";
const RESOURCE: &str = "pulumi-coder.resource";

/// One resource of one workspace.
pub(crate) struct Owner {
    workspace: String,
    resource: String,
    default_name: String,
}

impl Owner {
    pub(crate) fn of(call: &Call) -> Self {
        Self::from_urn(call.urn())
    }

    fn from_urn(urn: &Urn) -> Self {
        // The runner names a stack after its workspace's id, and there the project's name may change. Elsewhere it is
        // all that tells one `dev` stack from another.
        let is_workspace = uuid::Uuid::try_parse(urn.stack()).is_ok();
        let workspace = if is_workspace { urn.stack().into() } else { format!("{}/{}", urn.project(), urn.stack()) };
        let resource = format!("{}::{}", urn.qualified_type(), urn.name());
        let plain = format!("coder-{workspace}-{}", urn.name());
        let mut default_name: String = plain.chars().take(100).map(|c| if is_name_char(c) { c } else { '-' }).collect();
        if default_name != plain || urn.qualified_type().contains('$') {
            let hash = hex::encode(&Sha256::digest(format!("{workspace}\n{resource}"))[..4]);
            default_name = format!("{default_name}-{hash}");
        }
        Self { workspace, resource, default_name }
    }

    /// The name given, or else one that is the same at every try, so that an interrupted create can be found again.
    pub(crate) fn name(&self, given: Option<&String>) -> String {
        given.unwrap_or(&self.default_name).clone()
    }

    /// The user's labels with ours.
    pub(crate) fn label(&self, labels: &BTreeMap<String, String>) -> HashMap<String, String> {
        let ours = [(WORKSPACE.into(), self.workspace.clone()), (RESOURCE.into(), self.resource.clone())];
        labels.clone().into_iter().chain(ours).collect()
    }

    /// Succeeds only if this very resource made the `kind` called `name`, which has `labels`.
    pub(crate) fn claim(&self, kind: &str, name: &str, labels: &HashMap<String, String>) -> Result<()> {
        let whose = match (labels.get(WORKSPACE), labels.get(RESOURCE)) {
            (Some(workspace), Some(resource)) if *workspace == self.workspace => {
                if *resource == self.resource {
                    return Ok(());
                }
                format!("this workspace made it as {resource}; if that was renamed, give it `aliases`")
            }
            (Some(workspace), _) => format!("it belongs to the workspace {workspace}; choose another `name`"),
            (None, _) => "this workspace did not make it; choose another `name`, or adopt it with `import`".into(),
        };
        Err(Error::Invalid(format!("a {kind} named {name} already exists, and {whose}")))
    }

    /// The workspace that `labels` name, or nothing for an object that we did not make.
    pub(crate) fn workspace_in(labels: &HashMap<String, String>) -> String {
        labels.get(WORKSPACE).cloned().unwrap_or_default()
    }
}

fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.-".contains(c)
}

/// The engine's rule for names. It also keeps a name from leaving its place in a request's path.
pub(crate) fn check_name(name: &str) -> Result<(), &'static str> {
    let valid = name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_name_char);
    if valid && (2..=255).contains(&name.len()) {
        return Ok(());
    }
    Err("must be 2 to 255 of a-z, A-Z, 0-9, _, . and -, and start with a letter or digit")
}

/// The rules for a container's or volume's `name` and `labels`.
pub(crate) fn check_identity(name: Option<&String>, labels: &BTreeMap<String, String>, check: &mut Check) {
    if let Some(Err(problem)) = name.map(|name| check_name(name)) {
        check.reject("name", name, format!("it {problem}"));
    }
    if labels.keys().any(|key| key.starts_with(PREFIX)) {
        check.fail("labels", format!("has a name that starts with {PREFIX}, which marks ownership; choose another"));
    }
}

/// An object's labels without ours.
pub(crate) fn users_labels(labels: &HashMap<String, String>) -> BTreeMap<String, String> {
    labels.clone().into_iter().filter(|(key, _)| !key.starts_with(PREFIX)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ID: &str = "0b7c1f0e-8a54-4c58-9d0a-3f1f4d2b6a11";

    fn owner(stack: &str, project: &str, name: &str) -> Owner {
        Owner::from_urn(&format!("urn:pulumi:{stack}::{project}::compute:index:Volume::{name}").into())
    }

    #[test]
    fn a_project_is_identity_only_outside_the_runner() {
        let claims = |one: Owner, other: Owner| one.claim("volume", "v", &other.label(&BTreeMap::new())).is_ok();
        assert!(claims(owner(ID, "old", "home"), owner(ID, "new", "home")));
        assert!(!claims(owner("dev", "one", "home"), owner("dev", "other", "home")));
        assert!(!claims(owner(ID, "one", "home"), owner(ID, "one", "cache")));
    }

    #[test]
    fn default_names_are_valid_and_distinct() {
        assert_eq!(owner(ID, "any", "home").name(None), format!("coder-{ID}-home"));
        let (one, other) = (owner(ID, "any", "café 1").name(None), owner(ID, "any", "cafè 1").name(None));
        assert!(check_name(&one).is_ok() && one != other);
    }
}
