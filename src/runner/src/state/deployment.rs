//! A Pulumi deployment, kept as JSON so that fields of newer engines pass through unharmed.

use std::collections::{HashMap, HashSet};

use base64::{Engine, prelude::BASE64_STANDARD};
use pulumi_coder_bridge::Stack;
use pulumi_coder_plugin::{Redactor, Urn};
use serde_json::{Map, Value, json};

use crate::{Error, Result};

/// The key and value by which Pulumi marks an object as a secret.
const SECRET_MARK: (&str, &str) = ("4dabf18193072939515e22adb298388d", "1b47061264138c4ac30d75fd1eb44270");
/// What Pulumi checks a passphrase against, made for the empty one.
const EMPTY_PASSPHRASE: &str = "v1:GNe26Vtpdak=:v1:2+eOvn30Lx0LplFp:ixoLk1XZExWVagHUSHZ7WwoUGld8gQ==";
/// A secret within a secret is escaped once more, which doubles its backslashes.
const MAX_NESTED_SECRETS: u8 = 16;
/// A value takes some 70 bytes of memory, however short its text. A resource has about a hundred.
const MAX_VALUES: usize = 20_000_000;
const STACK_TYPE: &str = "pulumi:pulumi:Stack";

/// Whether resources of this type hold users' files, and are therefore protected unless the program says otherwise.
pub(crate) fn is_disk(type_token: &str) -> bool {
    const DISKS: [(&str, &[&str]); 17] = [
        ("compute", &["Volume"]),
        ("docker", &["Volume"]),
        ("kubernetes", &["PersistentVolumeClaim", "PersistentVolume"]),
        ("aws", &["Volume", "FileSystem", "Disk"]),
        ("aws-native", &["Volume", "FileSystem", "Disk"]),
        ("gcp", &["Disk", "RegionDisk"]),
        ("google-native", &["Disk", "RegionDisk"]),
        ("azure", &["ManagedDisk", "Share", "Volume"]),
        ("azure-native", &["Disk", "FileShare", "Volume"]),
        ("digitalocean", &["Volume"]),
        ("hcloud", &["Volume"]),
        ("linode", &["Volume"]),
        ("openstack", &["Volume"]),
        ("oci", &["Volume", "BootVolume"]),
        ("vsphere", &["VirtualDisk"]),
        ("libvirt", &["Volume"]),
        ("incus", &["StorageVolume"]),
    ];
    let (package, name) = (type_token.split(':').next(), type_token.rsplit(':').next().unwrap_or_default());
    DISKS.iter().any(|(known, names)| package == Some(known) && names.contains(&name))
}

/// A Pulumi deployment whose secrets are plaintext.
#[derive(Clone, Default)]
pub struct Deployment {
    pub(super) resources: Vec<Value>,
    /// The other top-level fields.
    pub(super) rest: Map<String, Value>,
}

/// One resource of a [`Deployment`].
#[derive(Clone, Copy)]
pub struct Resource<'a>(pub(crate) &'a Value);

impl<'a> Resource<'a> {
    fn text(self, field: &str) -> &'a str {
        self.0[field].as_str().unwrap_or_default()
    }

    /// The URN.
    pub fn urn(self) -> &'a str {
        self.text("urn")
    }

    pub(super) fn has_valid_urn(self) -> bool {
        Urn::from(self.urn()).is_valid()
    }

    /// The type token.
    pub fn type_token(self) -> &'a str {
        self.text("type")
    }

    /// The provider's id for it.
    pub fn id(self) -> &'a str {
        self.text("id")
    }

    /// The logical name.
    pub fn name(self) -> &'a str {
        self.urn().splitn(4, "::").nth(3).unwrap_or_default()
    }

    /// Whether builds may not delete it.
    pub fn is_protected(self) -> bool {
        self.0["protect"] == true
    }

    /// Whether it stands for something outside the state: not a provider, a component or the stack.
    pub fn is_real(self) -> bool {
        self.0["custom"] == true && self.provider_package().is_none()
    }

    /// The package, if this is a provider.
    pub(crate) fn provider_package(self) -> Option<&'a str> {
        self.type_token().strip_prefix("pulumi:providers:")
    }
}

impl Deployment {
    /// Reads what our backend was sent. Its "encryption" is base64, which is undone here.
    pub(super) fn from_checkpoint(json: &[u8]) -> Result<Self, String> {
        if json.len() > MAX_VALUES && json.iter().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
            return Err(format!("it holds more than {MAX_VALUES} values"));
        }
        let mut deployment = serde_json::from_slice(json).map_err(|_| "the deployment is not JSON")?;
        reveal(&mut deployment).ok_or("a secret cannot be read")?;
        let mut deployment = Self::from_value(deployment)?;
        deployment.mend_references();
        Ok(deployment)
    }

    pub(super) fn from_value(deployment: Value) -> Result<Self, String> {
        let mut rest = match deployment {
            Value::Object(fields) => fields,
            Value::Null => Map::new(),
            _ => return Err("the deployment is not an object".into()),
        };
        let resources = match rest.shift_remove("resources") {
            Some(Value::Array(resources)) => resources,
            None | Some(Value::Null) => Vec::new(),
            Some(_) => return Err("`resources` is not a list".into()),
        };
        if !resources.iter().all(|resource| Resource(resource).has_valid_urn()) {
            return Err("a resource has no valid URN".into());
        }
        Ok(Self { resources, rest })
    }

    /// Reads `pulumi stack export --show-secrets`. Its disks become protected, as a build would have left them.
    pub fn from_export(text: &str) -> Result<Self> {
        // The bridge knows every way in which an export can be wrong, encrypted secrets included.
        Stack::from_export(text).map_err(|error| Error::State(error.to_string()))?;
        let mut export: Value = serde_json::from_str(text).map_err(|error| Error::State(error.to_string()))?;
        let deployment = export.get_mut("deployment").map(Value::take).unwrap_or_default();
        let mut deployment = Self::from_value(deployment).map_err(Error::State)?;
        deployment.protect(|resource| is_disk(resource.type_token()) && resource.0.get("protect").is_none());
        Ok(deployment)
    }

    /// The form of `pulumi stack export --show-secrets`.
    pub fn to_export(&self) -> Value {
        let mut deployment = self.rest.clone();
        // Ours names the backend of a build that is long gone, and with none at all `pulumi stack import` panics.
        let provider = json!({ "type": "passphrase", "state": { "salt": EMPTY_PASSPHRASE } });
        deployment.insert("secrets_providers".into(), provider);
        deployment.insert("resources".into(), self.resources.clone().into());
        json!({ "version": 3, "deployment": deployment })
    }

    pub(crate) fn to_json(&self) -> Vec<u8> {
        #[derive(serde::Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            rest: &'a Map<String, Value>,
            resources: &'a [Value],
        }
        serde_json::to_vec(&Whole { rest: &self.rest, resources: &self.resources }).expect("every key is text")
    }

    pub(crate) fn stack(&self) -> Result<Stack> {
        Stack::from_deployment(&json!({ "resources": self.resources })).map_err(|error| Error::State(error.to_string()))
    }

    /// Every resource, with those that others depend on first.
    pub fn resources(&self) -> impl Iterator<Item = Resource<'_>> {
        self.resources.iter().map(Resource)
    }

    /// The operations that began and never ended: what was being done (`creating`, say), and to what.
    pub fn interrupted(&self) -> impl Iterator<Item = (&str, Resource<'_>)> {
        let operations = self.rest.get("pending_operations").and_then(Value::as_array).into_iter().flatten();
        operations.map(|operation| (operation["type"].as_str().unwrap_or_default(), Resource(&operation["resource"])))
    }

    /// The project and the stack that the URNs name. A workspace keeps both for life, so that a rename replaces nothing.
    pub fn identity(&self) -> Option<(String, String)> {
        let urn = Urn::from(self.resources().next()?.urn());
        Some((urn.project().to_owned(), urn.stack().to_owned()))
    }

    /// Forgets one resource, named by its URN or its logical name, without deleting it. Returns its URN.
    pub fn forget(&mut self, name: &str) -> Result<String> {
        let refuse = |message: String| Err(Error::State(message));
        let mut urns: Vec<_> =
            self.resources().filter(|it| it.urn() == name || it.name() == name).map(Resource::urn).collect();
        urns.dedup();
        let urn = match urns[..] {
            [urn] => urn.to_owned(),
            [] => return refuse(format!("the state has no resource {name:?}; `pulumi-coder state show` lists them")),
            _ => {
                return refuse(format!("several resources are named {name:?}; give one URN:\n  {}", urns.join("\n  ")));
            }
        };
        let provider = format!("{urn}::");
        let needs_it = |it: &Resource| it.text("parent") == urn || it.text("provider").starts_with(&provider);
        if let Some(other) = self.resources().find(needs_it) {
            return refuse(format!("{name:?} is the parent or the provider of {:?}; remove that first", other.name()));
        }
        self.resources.retain(|resource| resource["urn"] != urn);
        self.mend_references();
        Ok(urn)
    }

    pub(crate) fn note_interrupted_create(&mut self, urn: &Urn) {
        let resource = json!({ "urn": urn.as_str(), "type": urn.type_token(), "custom": true });
        let mut operations = self.rest.get("pending_operations").and_then(Value::as_array).cloned().unwrap_or_default();
        operations.push(json!({ "type": "creating", "resource": resource }));
        self.rest.insert("pending_operations".into(), operations.into());
    }

    pub(crate) fn forget_interrupted(&mut self) {
        self.rest.shift_remove("pending_operations");
    }

    /// Drops the dependencies on resources that were deleted ahead of a replacement that never came. Pulumi 3.125
    /// forgets such a resource before it makes the new one, and then fails its own check of the state.
    pub(crate) fn detach_half_replaced(&mut self) {
        let gone = self.resources.iter().filter(|resource| resource["pendingReplacement"] == true);
        let gone: Vec<Value> = gone.map(|resource| resource["urn"].clone()).collect();
        let detach = |urns: &mut Value| {
            if let Value::Array(urns) = urns {
                urns.retain(|urn| !gone.contains(urn));
            }
        };
        for resource in &mut self.resources {
            if let Some(urns) = resource.get_mut("dependencies") {
                detach(urns);
            }
            if let Some(Value::Object(properties)) = resource.get_mut("propertyDependencies") {
                properties.values_mut().for_each(detach);
            }
        }
    }

    /// Lets a delete work from the state alone: nothing is protected, and no hook waits for the program.
    pub(crate) fn release(&mut self) {
        for resource in self.resources.iter_mut().filter_map(Value::as_object_mut) {
            resource.shift_remove("protect");
            resource.shift_remove("resourceHooks");
        }
    }

    pub(crate) fn protect(&mut self, wanted: impl Fn(Resource) -> bool) {
        for resource in self.resources.iter_mut().filter(|resource| wanted(Resource(resource))) {
            resource["protect"] = true.into();
        }
    }

    /// Points the secrets at this build's backend. With a stale address, or none, the engine cannot load the state.
    pub(crate) fn set_secrets_provider(&mut self, state: Value) {
        self.rest.insert("secrets_providers".into(), json!({ "type": "service", "state": state }));
    }

    pub(crate) fn add_secrets_to(&self, redactor: &Redactor) {
        for properties in self.resources.iter().flat_map(|resource| [&resource["inputs"], &resource["outputs"]]) {
            redactor.add_secrets_of_map(&pulumi_coder_plugin::from_deployment(properties).unwrap_or_default());
        }
    }

    /// Follows renames, and drops references to resources that are gone. A journal leaves both to its reader.
    pub(super) fn mend_references(&mut self) {
        let mut renamed = HashMap::new();
        for resource in self.resources.iter_mut().filter_map(Value::as_object_mut) {
            let urn = Urn::from(resource["urn"].as_str().unwrap_or_default());
            for alias in resource.shift_remove("aliases").iter().filter_map(Value::as_array).flatten() {
                renamed.insert(alias.as_str().unwrap_or_default().to_owned(), urn.as_str().to_owned());
            }
            // A URN holds the types of the resource's ancestors, so it follows its parent's.
            let parent = resource.get("parent").and_then(|parent| renamed.get(parent.as_str()?));
            if let Some(parent) =
                parent.map(|parent| Urn::from(parent.as_str())).filter(|it| it.type_token() != STACK_TYPE)
            {
                let types = format!("{}${}", parent.qualified_type(), urn.type_token());
                let moved = format!("urn:pulumi:{}::{}::{types}::{}", urn.stack(), urn.project(), urn.name());
                renamed.insert(urn.as_str().to_owned(), moved);
            }
        }

        let mut earlier = HashSet::new();
        for resource in self.resources.iter_mut().filter_map(Value::as_object_mut) {
            let follow = |urn: &mut Value| {
                if let Some(new) = urn.as_str().and_then(|old| renamed.get(old)) {
                    *urn = new.as_str().into();
                }
                earlier.contains(urn.as_str().unwrap_or_default())
            };
            resource.retain(|field, value| match (field.as_str(), value) {
                ("urn", urn) => {
                    follow(urn);
                    true
                }
                ("parent" | "deletedWith" | "viewOf", urn) => follow(urn),
                ("dependencies" | "replaceWith", Value::Array(urns)) => {
                    urns.retain_mut(follow);
                    true
                }
                ("propertyDependencies", Value::Object(properties)) => {
                    properties.values_mut().filter_map(Value::as_array_mut).for_each(|urns| urns.retain_mut(follow));
                    true
                }
                ("provider", Value::String(reference)) => {
                    if let Some((new, id)) =
                        reference.rsplit_once("::").and_then(|(urn, id)| Some((renamed.get(urn)?, id)))
                    {
                        *reference = format!("{new}::{id}");
                    }
                    true
                }
                _ => true,
            });
            earlier.insert(resource["urn"].as_str().unwrap_or_default().to_owned());
        }
    }
}

/// Turns each secret's `ciphertext` into `plaintext`.
pub(super) fn reveal(value: &mut Value) -> Option<()> {
    reveal_within(value, MAX_NESTED_SECRETS)
}

fn reveal_within(value: &mut Value, levels: u8) -> Option<()> {
    match value {
        Value::Object(fields) if fields.get(SECRET_MARK.0).is_some_and(|mark| mark == SECRET_MARK.1) => {
            if let Some(ciphertext) = fields.shift_remove("ciphertext") {
                let mut inner = serde_json::from_slice(&BASE64_STANDARD.decode(ciphertext.as_str()?).ok()?).ok()?;
                reveal_within(&mut inner, levels.checked_sub(1)?)?;
                fields.insert("plaintext".into(), inner.to_string().into());
            }
            Some(())
        }
        Value::Object(fields) => fields.values_mut().try_for_each(|field| reveal_within(field, levels)),
        Value::Array(items) => items.iter_mut().try_for_each(|item| reveal_within(item, levels)),
        _ => Some(()),
    }
}
