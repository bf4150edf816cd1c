//! The resources of a stack, from a deployment or from a preview.

use std::collections::BTreeMap;

use pulumi_coder_plugin::{Map, Urn, from_deployment};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::{Error, Result};

/// The newest deployment format whose resources are known to read as these do.
const NEWEST_VERSION: u64 = 4;

/// The resources that exist after a build, or that would.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    /// In any order. The outputs of the `pulumi:pulumi:Stack` resource are the stack's.
    pub resources: Vec<StackResource>,
    /// Whether this is a plan. Coder shows plans to all who can see the template, so they carry no secret or token.
    pub preview: bool,
}

/// One resource, component or provider.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StackResource {
    /// Its URN, which holds its logical name.
    pub urn: Urn,
    /// Its type token.
    pub r#type: String,
    /// Its id, which is empty while unknown.
    pub id: String,
    /// Whether a provider manages it, as opposed to its being a component.
    pub custom: bool,
    /// Whether the program only read it, with `get`.
    pub external: bool,
    /// The resource it was declared under.
    pub parent: Option<Urn>,
    /// What it depends on.
    pub dependencies: Vec<Urn>,
    /// What each input depends on.
    pub property_dependencies: BTreeMap<String, Vec<Urn>>,
    /// What the program wrote.
    pub inputs: Map,
    /// What the provider answered.
    pub outputs: Map,
}

/// A resource in a deployment. Go writes an empty list or map as null.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    urn: Urn,
    r#type: String,
    id: Option<String>,
    custom: Option<bool>,
    external: Option<bool>,
    delete: Option<bool>,
    pending_replacement: Option<bool>,
    parent: Option<Urn>,
    dependencies: Option<Vec<Urn>>,
    property_dependencies: Option<BTreeMap<String, Option<Vec<Urn>>>>,
}

impl Stack {
    /// Reads what `pulumi stack export --show-secrets` prints.
    pub fn from_export(text: &str) -> Result<Self> {
        const COMMAND: &str = "give the output of `pulumi stack export --show-secrets`";
        let unreadable = |cause: &str| Error::Unreadable(format!("{cause}; {COMMAND}"));
        let text = text.trim_start_matches('\u{feff}').trim();
        // The parser's own messages could quote a secret.
        let export: Json = serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true if text.is_empty() => unreadable("it is empty"),
            true => unreadable("it is cut short"),
            false => unreadable(&format!("it is not JSON (line {}, column {})", error.line(), error.column())),
        })?;
        match (export["version"].as_u64(), export.get("deployment")) {
            _ if export.get("terraform_version").is_some() => Err(unreadable("it is Terraform's state")),
            (Some(3..=NEWEST_VERSION), Some(deployment)) => Self::from_deployment(deployment),
            (Some(version @ ..3), Some(_)) => Err(unreadable(&format!("its format, version {version}, is too old"))),
            (Some(version), Some(_)) => {
                Err(Error::Unreadable(format!("its format, version {version}, is too new; upgrade pulumi-coder")))
            }
            _ => Err(unreadable("it has no version and deployment")),
        }
    }

    /// Reads an export's `deployment`, whose secrets must be plaintext. What is only awaiting deletion is left out.
    pub fn from_deployment(deployment: &Json) -> Result<Self> {
        let listed = match &deployment["resources"] {
            Json::Array(listed) => listed.as_slice(),
            Json::Null if deployment.is_object() || deployment.is_null() => &[],
            _ => return Err(Error::Unreadable("its resources are not a list".to_owned())),
        };
        let mut resources = Vec::with_capacity(listed.len());
        for (index, json) in listed.iter().enumerate() {
            let saved = Saved::deserialize(json).ok().filter(|saved| saved.urn.is_valid());
            let saved = saved.ok_or_else(|| Error::Unreadable(format!("resources[{index}] is malformed")))?;
            let (inputs, outputs) = (from_deployment(&json["inputs"])?, from_deployment(&json["outputs"])?);
            if saved.delete == Some(true) || saved.pending_replacement == Some(true) {
                continue;
            }
            let by_property = saved.property_dependencies.into_iter().flatten();
            resources.push(StackResource {
                urn: saved.urn,
                r#type: saved.r#type,
                id: saved.id.unwrap_or_default(),
                custom: saved.custom.unwrap_or_default(),
                external: saved.external.unwrap_or_default(),
                parent: saved.parent,
                dependencies: saved.dependencies.unwrap_or_default(),
                property_dependencies: by_property.map(|(name, urns)| (name, urns.unwrap_or_default())).collect(),
                inputs,
                outputs,
            });
        }
        Ok(Self { resources, preview: false })
    }
}
