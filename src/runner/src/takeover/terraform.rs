//! The little of a Terraform state that a takeover reads.

use serde::Deserialize;
use serde_json::Value;

/// Types whose resources exist only in the state, so that nothing is orphaned when it is left behind.
const IMAGINARY: [&str; 5] = ["coder_", "null_resource", "terraform_data", "random_", "time_"];

#[derive(Deserialize)]
pub(super) struct TerraformState {
    version: u64,
    #[serde(default)]
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Resource {
    module: Option<String>,
    mode: String,
    r#type: String,
    name: String,
    instances: Vec<Object>,
}

#[derive(Deserialize)]
struct Object {
    index_key: Option<Value>,
    /// Set on an object that was replaced but not yet destroyed.
    deposed: Option<String>,
    #[serde(default)]
    attributes: Value,
}

/// One object that Terraform manages.
pub(super) struct Instance<'a> {
    /// As `terraform state list` prints it.
    pub address: String,
    /// The address without the last index.
    pub resource_address: String,
    pub is_real: bool,
    attributes: &'a Value,
}

impl Instance<'_> {
    pub(super) fn text(&self, attribute: &str) -> Option<String> {
        match &self.attributes[attribute] {
            Value::String(text) if !text.is_empty() => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

impl TerraformState {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        // serde's own message could quote a secret.
        let state: Self = serde_json::from_str(text)
            .map_err(|error| format!("its state cannot be read (line {}, column {})", error.line(), error.column()))?;
        match state.version {
            4 => Ok(state),
            other => Err(format!("its state has format {other}, and only format 4 (Terraform 0.12 on) can be read")),
        }
    }

    /// Whether the last build was a start.
    pub(super) fn is_started(&self) -> bool {
        let workspaces = self.resources.iter().filter(|it| it.mode == "data" && it.r#type == "coder_workspace");
        workspaces.flat_map(|it| &it.instances).any(|workspace| workspace.attributes["start_count"] == 1)
    }

    pub(super) fn instances(&self) -> impl Iterator<Item = Instance<'_>> {
        self.resources.iter().filter(|resource| resource.mode != "data").flat_map(|resource| {
            let Resource { module, r#type: kind, name, instances, .. } = resource;
            let module = module.as_ref().map(|module| format!("{module}.")).unwrap_or_default();
            instances.iter().map(move |object| {
                let index = object.index_key.as_ref().map(|key| format!("[{key}]")).unwrap_or_default();
                let deposed = object.deposed.as_ref().map(|key| format!(" (deposed {key})")).unwrap_or_default();
                Instance {
                    address: format!("{module}{kind}.{name}{index}{deposed}"),
                    resource_address: format!("{module}{kind}.{name}{deposed}"),
                    is_real: !IMAGINARY.iter().any(|start| kind.starts_with(start)),
                    attributes: &object.attributes,
                }
            })
        })
    }
}
