//! Which resources Coder is told about, and under what names.

use std::collections::BTreeMap;

use pulumi_coder_model::{Devcontainer, Env, ExternalAgent, Rules};
use pulumi_coder_plugin::{REDACTED, Value};
use pulumi_coder_protos::provisioner::{Resource, resource};

use crate::{
    Stack,
    graph::{Graph, Node, STACK_TYPE},
    machines,
};

/// The reported resources, by node.
pub(crate) type Resources = BTreeMap<usize, Resource>;

/// `text` as a column of `width` characters in Coder's database can hold it.
pub(crate) fn fit(text: &str, width: usize) -> String {
    let text = text.replace('\0', "");
    if text.chars().count() <= width { text } else { text.chars().take(width - 3).chain("...".chars()).collect() }
}

pub(crate) fn item(key: &str, value: Option<&str>, sensitive: bool) -> resource::Metadata {
    let (key, is_null) = (fit(key, 1024), value.is_none());
    resource::Metadata { key, value: fit(value.unwrap_or_default(), 65536), sensitive, is_null }
}

/// Coder's own types keep their Terraform names. Its licence check looks for `coder_external_agent`.
fn reported_type<'a>(node: &Node<'a>) -> Option<&'a str> {
    match node.coder_type() {
        _ if !node.is_managed() => None,
        None => Some(&node.resource.r#type),
        Some(Devcontainer::NAME) => Some("coder_devcontainer"),
        Some(Env::NAME) => Some("coder_env"),
        Some(ExternalAgent::NAME) => Some("coder_external_agent"),
        Some(_) => None,
    }
}

pub(crate) fn reported(graph: &Graph) -> Resources {
    let resource = |node: &Node| {
        let components = node.ancestors.iter().filter(|ancestor| !ancestor.custom);
        let modules: Vec<_> =
            components.map(|component| format!("module.{}", fit(component.urn.name(), 256))).collect();
        Some(Resource {
            r#type: fit(reported_type(node)?, 192),
            name: fit(node.name(), 64),
            instance_type: fit(machines::instance_type(node).unwrap_or_default(), 256),
            module_path: modules.join("."),
            ..Resource::default()
        })
    };
    graph.nodes.iter().filter_map(|node| Some((node.index, resource(node)?))).collect()
}

/// The stack's outputs as the metadata of one more resource, if it has any.
pub(crate) fn stack_outputs(stack: &Stack) -> Option<Resource> {
    let root = stack.resources.iter().find(|resource| resource.r#type == STACK_TYPE && !resource.outputs.is_empty())?;
    let metadata = root.outputs.iter().map(|(key, value)| match value {
        _ if value.contains_secret() => item(key, Some(REDACTED), true),
        _ if value.contains_unknown() => item(key, Some(""), false),
        Value::Null => item(key, None, false),
        Value::String(text) => item(key, Some(text), false),
        _ => item(key, Some(&value.to_exposed_json().to_string()), false),
    });
    let (name, r#type) = ("outputs".to_owned(), STACK_TYPE.to_owned());
    Some(Resource { name, r#type, metadata: metadata.collect(), ..Resource::default() })
}
