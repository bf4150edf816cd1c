//! `Volume`: a Docker or Podman volume.

use std::collections::BTreeMap;

use bollard::models::{Volume as Found, VolumeCreateRequest};
use bollard::query_parameters::RemoveVolumeOptions;
use pulumi_coder_plugin::{Call, Check, Created, Diff, Error, Map, Replace, Resource, Result, Severity, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::docker::{Owner, check_identity, users_labels};
use crate::provider::Compute;

/// A Docker or Podman volume, such as a workspace's home. Import one by its name.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Volume {
    /// Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`. Never build it from a name that a user can change.
    name: Option<String>,
    /// The volume driver. Defaults to the engine's own, `local`.
    driver: Option<String>,
    /// The driver's options.
    driver_opts: Option<BTreeMap<String, String>>,
    /// Labels, set when the volume is made. An engine cannot change them later, and a change never replaces the volume.
    #[serde(default)]
    labels: BTreeMap<String, String>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct VolumeOutputs {
    /// The volume's name, for a container's `mounts`.
    name: String,
    /// Its driver.
    driver: String,
    /// Where its files are on the engine's host.
    mountpoint: String,
    /// The workspace that made it. It is empty for a volume that was made by other means and imported.
    workspace: String,
}

impl From<Found> for VolumeOutputs {
    fn from(found: Found) -> Self {
        let workspace = Owner::workspace_in(&found.labels);
        Self { name: found.name, driver: found.driver, mountpoint: found.mountpoint, workspace }
    }
}

/// The volume that the state means. One that another workspace has since made under the same name is not it. One
/// with no labels is, since that is what restoring a backup by hand leaves.
async fn find(provider: &Compute, old: &State<Volume>) -> Result<Option<Found>> {
    let found = provider.engine().await?.volume(&old.id).await?;
    Ok(found.filter(|found| ["", &old.outputs.workspace].contains(&Owner::workspace_in(&found.labels).as_str())))
}

impl Resource for Volume {
    type Provider = Compute;
    type Inputs = Self;
    type Outputs = VolumeOutputs;
    const NAME: &'static str = "Volume";
    const REPLACE: Replace = Replace::Except(&["labels"]);
    const STABLE: &'static [&'static str] = &["name", "driver", "mountpoint", "workspace"];

    async fn check(_: &Compute, _: &Call, inputs: &Self, _: Option<&Self>, check: &mut Check) -> Result<()> {
        check_identity(inputs.name.as_ref(), &inputs.labels, check);
        if check.is_secret("name") {
            check.fail("name", "is secret, but becomes the volume's id, which cannot be; use a plain value");
        }
        Ok(())
    }

    /// Only asking for something that the volume is not replaces it: an input that is left out asks for nothing.
    async fn diff(provider: &Compute, call: &Call, old: &State<Self>, inputs: &Self, diff: &mut Diff) -> Result<()> {
        diff.ignore("labels");
        if inputs.name.as_ref().is_none_or(|name| *name == old.id) {
            diff.ignore("name");
        }
        if inputs.driver.as_ref().is_none_or(|driver| *driver == old.outputs.driver) {
            diff.ignore("driver");
        }
        if diff.changed("driverOpts") && call.is_known("driverOpts") {
            let actual = find(provider, old).await?.map(|found| BTreeMap::from_iter(found.options));
            if inputs.driver_opts.is_none() || inputs.driver_opts == actual {
                diff.ignore("driverOpts");
            }
        }
        diff.delete_before_replace();
        Ok(())
    }

    fn preview(_: &Compute, call: &Call, inputs: &Self, old: Option<&State<Self>>) -> Map {
        let name = (old.is_none() && call.is_known("name")).then(|| Owner::of(call).name(inputs.name.as_ref()));
        name.map(|name| ("name".into(), name.into())).into_iter().collect()
    }

    async fn create(provider: &Compute, call: &Call, inputs: &Self) -> Result<Created<VolumeOutputs>> {
        let (engine, owner) = (provider.engine().await?, Owner::of(call));
        let name = owner.name(inputs.name.as_ref());
        if let Some(found) = engine.volume(&name).await? {
            owner.claim("volume", &name, &found.labels)?;
            let same_options = |wanted: &BTreeMap<_, _>| *wanted == BTreeMap::from_iter(found.options.clone());
            if inputs.driver.as_ref().is_some_and(|driver| *driver != found.driver)
                || !inputs.driver_opts.as_ref().is_none_or(same_options)
            {
                return Err(Error::new(format!(
                    "an earlier build left the volume {name} with another driver or other options; choose another \
                     `name`, or remove it if it holds nothing of value"
                )));
            }
            call.log(Severity::Info, &format!("Took back the volume {name}, which an earlier build left")).await;
            return Ok(Created::new(name, found.into()));
        }
        let request = VolumeCreateRequest {
            name: Some(name.clone()),
            driver: inputs.driver.clone(),
            driver_opts: inputs.driver_opts.clone().map(|options| options.into_iter().collect()),
            labels: Some(owner.label(&inputs.labels)),
            ..Default::default()
        };
        let made = engine.api.create_volume(request).await;
        let made = made.map_err(|error| engine.error(format!("create volume {name}"), error))?;
        // If someone else got there first, Docker answers with their volume.
        owner.claim("volume", &name, &made.labels)?;
        Ok(Created::new(name, made.into()))
    }

    async fn read(provider: &Compute, _: &Call, old: State<Self>) -> Result<Option<State<Self>>> {
        let Some(found) = find(provider, &old).await? else { return Ok(None) };
        Ok(Some(State { outputs: VolumeOutputs { mountpoint: found.mountpoint, ..old.outputs }, ..old }))
    }

    async fn import(provider: &Compute, _: &Call, id: &str) -> Result<Option<State<Self>>> {
        let Some(found) = provider.engine().await?.volume(id).await? else { return Ok(None) };
        let inputs = Self {
            name: Some(found.name.clone()),
            driver: Some(found.driver.clone()),
            driver_opts: (!found.options.is_empty()).then(|| found.options.clone().into_iter().collect()),
            labels: users_labels(&found.labels),
        };
        Ok(Some(State { id: found.name.clone(), inputs, outputs: found.into() }))
    }

    async fn delete(provider: &Compute, _: &Call, old: State<Self>) -> Result<()> {
        if find(provider, &old).await?.is_some() {
            let engine = provider.engine().await?;
            let removed = engine.api.remove_volume(&old.id, None::<RemoveVolumeOptions>).await;
            engine.found(format!("remove volume {}", old.id), removed)?;
        }
        Ok(())
    }
}
