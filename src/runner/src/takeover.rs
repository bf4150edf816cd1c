//! Taking over a stopped Terraform workspace, by the `takeover` block of `Pulumi.yaml`.
//!
//! The danger is a build that makes a new, empty home and forgets the old one. So every real resource must be
//! accounted for, and an import stays pending in the state until the deployment holds the resource.

mod terraform;

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::Compression;
use pulumi_coder_bridge::Stack;
use pulumi_coder_model::Transition;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::terraform::{Instance, TerraformState};
use crate::{
    Error, Result,
    state::{self, State},
    template::Project,
};

const BLOCK: &str = "takeover";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Block {
    /// From Terraform addresses to a logical name, or to a [`Destination`].
    #[serde(default)]
    import: BTreeMap<String, Value>,
    /// The addresses of real resources that nothing is to manage any more.
    #[serde(default)]
    abandon: Vec<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Destination {
    name: String,
    /// The Pulumi type, for a name that several resources have.
    r#type: Option<String>,
    /// The Terraform attribute that holds the id to import by, if not `id`.
    attribute: Option<String>,
}

struct Rules {
    import: BTreeMap<String, Destination>,
    abandon: Vec<String>,
}

impl Rules {
    fn read(block: &Value) -> Result<Option<Self>> {
        let fault = |cause: String| Error::Template(format!("Pulumi.yaml: `{BLOCK}`: {cause} (see docs/migrating.md)"));
        if block.is_null() {
            return Ok(None);
        }
        let Block { import: entries, abandon } = Block::deserialize(block).map_err(|error| fault(error.to_string()))?;
        let mut import = BTreeMap::new();
        for (address, entry) in entries {
            let destination = match entry {
                Value::String(name) => Destination { name, ..Destination::default() },
                entry @ Value::Object(_) => {
                    Destination::deserialize(entry).map_err(|error| fault(format!("{address}: {error}")))?
                }
                _ => Destination::default(),
            };
            if destination.name.is_empty() {
                return Err(fault(format!("{address} needs the logical name of the resource that takes it over")));
            }
            if abandon.contains(&address) {
                return Err(fault(format!("{address} is under both `import` and `abandon`; keep one")));
            }
            import.insert(address, destination);
        }
        Ok(Some(Self { import, abandon }))
    }

    /// The imports for a state, or every reason why there can be none.
    fn apply(&self, terraform: &TerraformState) -> Result<Imports, Vec<String>> {
        if terraform.is_started() {
            return Err(vec!["it is running; stop it with its Terraform version first".into()]);
        }
        let (mut imports, mut faults) = (Vec::<Import>::new(), Vec::new());
        for instance in terraform.instances() {
            let Instance { address, resource_address, .. } = &instance;
            let destination = self.import.get(address).or(self.import.get(resource_address));
            let Some(Destination { name, r#type, attribute }) = destination.cloned() else {
                if instance.is_real && !self.abandon.contains(address) && !self.abandon.contains(resource_address) {
                    faults.push(format!("{address} is under neither `{BLOCK}.import` nor `{BLOCK}.abandon`"));
                }
                continue;
            };
            let attribute = attribute.as_deref().unwrap_or("id");
            match (instance.text(attribute), imports.iter().find(|other| other.name == name && other.r#type == r#type))
            {
                (None, _) => faults.push(format!("{address} has no attribute `{attribute}` to import it by")),
                (_, Some(other)) => {
                    faults
                        .push(format!("{} and {address} both map to {name:?}; give each its own name", other.address));
                }
                (Some(id), None) => imports.push(Import { address: address.clone(), name, r#type, id }),
            }
        }
        if faults.is_empty() { Ok(Imports(imports)) } else { Err(faults) }
    }
}

/// The resources of Terraform's that the deployment does not hold yet. This is part of the stored envelope.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Imports(Vec<Import>);

#[derive(Clone, Serialize, Deserialize)]
struct Import {
    address: String,
    name: String,
    r#type: Option<String>,
    id: String,
}

impl Import {
    fn is_for(&self, type_token: &str, name: &str) -> bool {
        // These stand for nothing that could be imported, and often share a name with what does.
        let importable = !["coder:", "pulumi:", "compute:index:Command", "compute:index:File"]
            .iter()
            .any(|start| type_token.starts_with(start));
        self.name == name && self.r#type.as_ref().map_or(importable, |wanted| wanted == type_token)
    }
}

impl Imports {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The id under which a custom resource that the program registers is to be imported.
    pub(crate) fn id_for(&self, type_token: &str, name: &str) -> Option<&str> {
        let matching = self.0.iter().filter(|import| import.is_for(type_token, name));
        matching.max_by_key(|import| import.r#type.is_some()).map(|import| import.id.as_str())
    }

    /// Fails unless the program, as previewed, declares exactly one resource for each import.
    pub(crate) fn check(&self, previewed: &Stack) -> Result<()> {
        let fault = |import: &Import| {
            let Import { address, name, .. } = import;
            let takers = previewed.resources.iter().filter(|it| it.custom && import.is_for(&it.r#type, it.urn.name()));
            match takers.map(|it| it.r#type.as_str()).collect::<Vec<_>>()[..] {
                [_] => None,
                [] => {
                    Some(format!("{address} maps to {name:?}, but the program declares no such resource in this build"))
                }
                ref types => {
                    Some(format!("{address} maps to {name:?}, which names {}; give a `type`", types.join(" and ")))
                }
            }
        };
        let faults: Vec<String> = self.0.iter().filter_map(fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(refusal(&faults)) }
    }

    /// Each import as `ADDRESS (ID)`.
    pub(crate) fn describe(&self) -> String {
        self.0.iter().map(|import| format!("{} ({})", import.address, import.id)).collect::<Vec<_>>().join(", ")
    }
}

fn refusal(faults: &[String]) -> Error {
    Error::State(format!(
        "this Terraform workspace cannot be taken over, and nothing was changed (see docs/migrating.md):\n  {}",
        faults.join("\n  ")
    ))
}

/// Checks the form of the `takeover` block, so that a fault shows at import and not in a user's build.
pub(crate) fn validate(project: &Project) -> Result<()> {
    Rules::read(project.block(BLOCK)).map(drop)
}

/// The state that a build starts from: ours, with the imports that are still to be made.
pub(crate) fn begin(mut state: State, project: Option<&Project>, transition: Transition) -> Result<State> {
    let Some(text) = &state.terraform else {
        settle(&mut state);
        return Ok(state);
    };
    let Some(rules) = project.map_or(Ok(None), |project| Rules::read(project.block(BLOCK)))? else {
        return state.ours();
    };
    if transition == Transition::Destroy {
        return Err(refusal(&[
            "a delete imports nothing; start the workspace once, or delete it with Terraform".into()
        ]));
    }
    let terraform = TerraformState::parse(text).map_err(|cause| refusal(&[cause]))?;
    state.header.pending_imports = rules.apply(&terraform).map_err(|faults| refusal(&faults))?;
    state.header.terraform_backup = Some(BASE64_STANDARD.encode(state::gzip(text.as_bytes(), Compression::default())));
    state.terraform = None;
    Ok(state)
}

/// Forgets the imports that have been made.
pub(crate) fn settle(State { header, deployment, .. }: &mut State) {
    let is_held =
        |import: &Import| deployment.resources().any(|it| it.is_real() && import.is_for(it.type_token(), it.name()));
    header.pending_imports.0.retain(|import| !is_held(import));
}

impl State {
    /// The Terraform state that this workspace was taken over from.
    pub fn terraform_backup(&self) -> Result<Vec<u8>> {
        let packed = self.header.terraform_backup.as_ref();
        let packed = packed.ok_or_else(|| Error::State("this workspace was not taken over from Terraform".into()))?;
        state::unpack(packed).map_err(|error| Error::State(format!("the saved Terraform state is damaged: {error}")))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn resource(kind: &str, name: &str, instances: Value) -> Value {
        json!({"mode": "managed", "type": kind, "name": name, "instances": instances})
    }

    fn apply(block: Value, resources: Value) -> Result<Imports, String> {
        let state = TerraformState::parse(&json!({"version": 4, "resources": resources}).to_string())?;
        let rules = Rules::read(&block).map_err(|error| error.to_string())?.unwrap();
        rules.apply(&state).map_err(|faults| faults.join("\n"))
    }

    #[test]
    fn addresses_match_with_or_without_their_index() {
        let mut nested = resource("disk", "extra", json!([{"index_key": "a", "attributes": {"id": "x", "link": "l"}}]));
        nested["module"] = "module.disks[0]".into();
        let resources = json!([
            resource("docker_volume", "home", json!([{"index_key": 0, "attributes": {"id": "v1"}}])),
            resource("docker_image", "main", json!([{"attributes": {"id": "i"}}])),
            resource("docker_container", "box", json!([])),
            resource("coder_agent", "main", json!([{"attributes": {"id": "a"}}])),
            {"mode": "data", "type": "docker_network", "name": "n", "instances": [{"attributes": {"id": "n"}}]},
            nested,
        ]);
        let extra = json!({"name": "home", "type": "cloud:index:Disk", "attribute": "link"});
        let import =
            json!({"module.disks[0].disk.extra[\"a\"]": extra, "docker_volume.home": "home", "not.there": "x"});
        let imports = apply(json!({"import": import, "abandon": ["docker_image.main"]}), resources).unwrap();
        assert_eq!(imports.id_for("compute:index:Volume", "home"), Some("v1"));
        assert_eq!(imports.id_for("cloud:index:Disk", "home"), Some("l"));
        assert_eq!(imports.id_for("coder:index:Metadata", "home"), None);
    }

    #[test]
    fn imports_stored_by_the_first_release_still_open() {
        let stored = r#"[{"address":"docker_volume.home","name":"home","type":null,"id":"v1"}]"#;
        let imports: Imports = serde_json::from_str(stored).unwrap();
        assert_eq!(imports.id_for("compute:index:Volume", "home"), Some("v1"));
    }

    #[test]
    fn whatever_could_orphan_a_resource_is_refused() {
        let one = json!([resource("disk", "home", json!([{"attributes": {"id": "1"}}]))]);
        let two = json!([{"index_key": 0, "attributes": {"id": "1"}}, {"index_key": 1, "attributes": {"id": "2"}}]);
        let deposed = json!([{"attributes": {"id": "1"}}, {"deposed": "00ff", "attributes": {"id": "2"}}]);
        let started = json!([{"mode": "data", "type": "coder_workspace", "name": "me", "instances": [{"attributes": {"start_count": 1}}]}]);
        let home = json!({"import": {"disk.home": "home"}});
        for (block, resources, expected) in [
            (json!({"import": {"disk.hmoe": "home"}}), one.clone(), "disk.home is under neither"),
            (home.clone(), json!([resource("disk", "home", two)]), "disk.home[0] and disk.home[1] both map"),
            (home.clone(), json!([resource("disk", "home", deposed)]), "disk.home (deposed 00ff) is under neither"),
            (home.clone(), started, "stop it with its Terraform version"),
            (home, json!([{"type": "disk"}]), "cannot be read"),
            (json!({"import": {"disk.home": {"name": "home", "attribute": "arn"}}}), one.clone(), "no attribute `arn`"),
            (json!({"import": {"disk.home": null}}), one.clone(), "needs the logical name"),
            (json!({"import": {"disk.home": "home"}, "abandon": ["disk.home"]}), one.clone(), "under both"),
            (json!({"disk.home": "home"}), one, "expected `import` or `abandon`"),
        ] {
            let error = apply(block, resources).err().unwrap_or_default();
            assert!(error.contains(expected), "{expected}: {error}");
        }
    }
}
