//! Brings the names inside a state up to date, after a stack was renamed or the server moved.

use pulumi_coder_backend::{Deployment, Error, Result, StackName};
use serde_json::Value;

/// The key that marks a special value in a state.
pub const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const RESOURCE_REFERENCE: &str = "5cf8f73096256a8f31e491e813e4eb8e";
const URN_FIELDS: [&str; 9] = [
    "urn",
    "parent",
    "dependencies",
    "propertyDependencies",
    "provider",
    "aliases",
    "deletedWith",
    "replaceWith",
    "viewOf",
];

/// Edits a state as a tree.
pub fn edit(state: Deployment, change: impl FnOnce(&mut Value) -> Result<()>) -> Result<Deployment> {
    let mut tree: Value = serde_json::from_slice(&state.json)
        .map_err(|error| Error::refused(format!("the state cannot be rewritten: {error}")))?;
    change(&mut tree)?;
    Ok(Deployment { json: tree.to_string().into(), ..state })
}

/// What the CLI uses to find the server and stack that decrypt the state's secrets.
fn secrets_service(tree: &mut Value) -> Option<&mut Value> {
    let provider = tree.get_mut("secrets_providers").filter(|provider| provider["type"] == "service")?;
    provider.get_mut("state").filter(|state| state.is_object())
}

pub fn move_server(tree: &mut Value, former_urls: &[String], url: &str) {
    if let Some(service) = secrets_service(tree)
        && former_urls.iter().any(|former| service["url"].as_str().map(|url| url.trim_end_matches('/')) == Some(former))
    {
        service["url"] = url.into();
    }
}

/// A change of a stack's name.
pub struct Rename {
    pub from: StackName,
    pub to: StackName,
    /// The organization's other names.
    pub aliases: Vec<String>,
}

impl Rename {
    pub fn apply(&self, tree: &mut Value) {
        // An imported state may rely on another stack to decrypt it.
        if let Some(service) = secrets_service(tree)
            && service["project"] == self.from.project
            && service["stack"] == self.from.stack
            && let Some(owner) = service["owner"].as_str()
            && (owner == self.from.org || self.aliases.contains(&owner.to_ascii_lowercase()))
        {
            service["project"] = self.to.project.as_str().into();
            service["stack"] = self.to.stack.as_str().into();
        }
        for resource in items(tree, "resources") {
            self.resource(resource);
        }
        for resource in items(tree, "pending_operations").filter_map(|operation| operation.get_mut("resource")) {
            self.resource(resource);
        }
    }

    fn resource(&self, resource: &mut Value) {
        for (field, value) in resource.as_object_mut().into_iter().flatten() {
            self.walk(value, URN_FIELDS.contains(&field.as_str()));
        }
    }

    /// Outside the fields that hold URNs, a text that looks like one is the user's own, and stays.
    fn walk(&self, value: &mut Value, holds_urns: bool) {
        match value {
            Value::String(text) if holds_urns => self.urn(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.walk(item, holds_urns)),
            Value::Object(fields) => {
                let reference = fields.get(SIGNATURE).is_some_and(|kind| kind == RESOURCE_REFERENCE);
                fields
                    .iter_mut()
                    .for_each(|(name, field)| self.walk(field, holds_urns || (reference && name == "urn")));
            }
            _ => {}
        }
    }

    fn urn(&self, urn: &mut String) {
        let prefix = |name: &StackName| format!("urn:pulumi:{}::{}::", name.stack, name.project);
        let root = |name: &StackName| format!("pulumi:pulumi:Stack::{}-{}", name.project, name.stack);
        if let Some(rest) = urn.strip_prefix(&prefix(&self.from)) {
            *urn = prefix(&self.to) + &if rest == root(&self.from) { root(&self.to) } else { rest.to_owned() };
        }
    }
}

fn items<'a>(tree: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    tree.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};
    use serde_json::json;

    use super::*;

    fn state(project: &str, stack: &str) -> Value {
        let urn = |rest: &str| format!("urn:pulumi:{stack}::{project}::{rest}");
        let resource = json!({
            "urn": urn("a:b:C::app-dev"), "parent": urn(&format!("pulumi:pulumi:Stack::{project}-{stack}")),
            "provider": urn("pulumi:providers:a::default::1"), "dependencies": [urn("a:b:C::x")],
            "propertyDependencies": {"p": [urn("a:b:C::x")]}, "deletedWith": urn("a:b:C::x"),
            "aliases": ["urn:pulumi:other::app::a:b:C::x"],
            "inputs": {"key": SECRET, "urn": "urn:pulumi:dev::app::a:b:C::x", "refs": [{SIGNATURE: RESOURCE_REFERENCE, "urn": urn("a:b:C::x")}]},
        });
        let service = json!({"type": "service", "state": {"owner": "A--b", "project": project, "stack": stack}});
        json!({"secrets_providers": service, "resources": [resource], "pending_operations": [{"resource": resource}]})
    }

    fn rename() -> Rename {
        let name =
            |project: &str, stack: &str| StackName { org: "gl-1".into(), project: project.into(), stack: stack.into() };
        Rename { from: name("app", "dev"), to: name("web", "prod"), aliases: vec!["a--b".into()] }
    }

    #[test]
    fn a_rename_changes_every_urn_and_none_of_the_users_text() {
        let mut tree = state("app", "dev");
        rename().apply(&mut tree);
        assert_eq!(tree, state("web", "prod"));
    }

    proptest! {
        #[test]
        fn fuzz_renames_are_done_in_one_pass(text in mutate::json_text([state("app", "dev")])) {
            let rewrite = |state| edit(state, |tree| {
                rename().apply(tree);
                move_server(tree, &["http://old".into()], "http://new");
                Ok(())
            });
            match rewrite(Deployment { json: text.into(), ..Deployment::empty() }) {
                Ok(once) => prop_assert_eq!(rewrite(once.clone()).unwrap(), once),
                Err(error) => prop_assert!(!error.message.contains(SECRET), "{error}"),
            }
        }
    }
}
