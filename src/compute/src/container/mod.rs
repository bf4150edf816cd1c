//! `Container`: a running Docker or Podman container.

mod inputs;
mod wire;

use std::collections::BTreeMap;

use bollard::models::ContainerInspectResponse;
use bollard::query_parameters::{CreateContainerOptions, RemoveContainerOptions, StopContainerOptions};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Error, Map, Replace, Resource, Result, Severity, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::inputs::Container;
use crate::docker::{Engine, Owner};
use crate::provider::Compute;

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ContainerOutputs {
    /// The container's name.
    name: String,
    /// The id of the image that it was made from.
    image_id: String,
    /// Its address, which is empty if it has no network of its own.
    ip_address: String,
    /// The host's port for each published one, by keys such as `8080/tcp`.
    published_ports: BTreeMap<String, u16>,
    /// Whether it was running when last seen.
    running: bool,
}

impl From<ContainerInspectResponse> for ContainerOutputs {
    fn from(found: ContainerInspectResponse) -> Self {
        let network = found.network_settings.unwrap_or_default();
        let addresses = network.networks.into_iter().flatten().filter_map(|(_, endpoint)| endpoint.ip_address);
        let ports = network.ports.into_iter().flatten();
        Self {
            name: found.name.unwrap_or_default().trim_start_matches('/').into(),
            image_id: found.image.unwrap_or_default(),
            ip_address: addresses.filter(|address| !address.is_empty()).min().unwrap_or_default(),
            published_ports: ports
                .filter_map(|(key, bindings)| Some((key, bindings?.first()?.host_port.as_ref()?.parse().ok()?)))
                .collect(),
            running: found.state.is_some_and(|state| state.running == Some(true)),
        }
    }
}

async fn start(engine: &Engine, call: &Call, id: &str, name: &str) -> Result<ContainerOutputs> {
    engine
        .api
        .start_container(id, None)
        .await
        .map_err(|error| engine.error(format!("start container {name}"), error))?;
    let found = engine.container(id).await?;
    let found = found.ok_or_else(|| Error::new(format!("container {name} was removed as soon as it started")))?;
    let state = found.state.clone().unwrap_or_default();
    if state.running != Some(true) {
        let status = state.exit_code.unwrap_or_default();
        let warning = format!("container {name} exited at once with status {status}; see `docker logs {name}`");
        call.log(Severity::Warning, &warning).await;
    }
    Ok(found.into())
}

/// Removes a container with its anonymous volumes. Named volumes stay.
async fn remove(engine: &Engine, id: &str, name: &str, grace_seconds: u32) -> Result<()> {
    // Podman would give a forced removal ten seconds of grace. If this fails, the removal says why.
    let stop = StopContainerOptions { t: grace_seconds.try_into().ok(), signal: None };
    let _ = engine.api.stop_container(id, Some(stop)).await;
    let options = RemoveContainerOptions { force: true, v: true, link: false };
    let removed = engine.api.remove_container(id, Some(options)).await;
    // With `AutoRemove`, the stop has already begun it.
    if !removed.as_ref().is_err_and(|error| error.to_string().contains("is already in progress")) {
        engine.found(format!("remove container {name}"), removed)?;
        return Ok(());
    }
    for _ in 0..600 {
        if engine.container(id).await?.is_none() {
            return Ok(());
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    Err(Error::new(format!("the engine has been removing container {name} for a minute; build again")))
}

async fn ensure_image(provider: &Compute, call: &Call, inputs: &Container) -> Result<()> {
    let (engine, settings) = (provider.engine().await?, provider.settings());
    let (sender, mut lines) = tokio::sync::mpsc::unbounded_channel::<String>();
    let pull = async move {
        let log = |line: String| drop(sender.send(line));
        call.interruptible(engine.ensure_image(&inputs.image, inputs.pull, &settings, &log)).await
    };
    let show = async {
        while let Some(line) = lines.recv().await {
            call.log(Severity::Info, &line).await;
        }
    };
    Ok(tokio::join!(pull, show).0??)
}

impl Resource for Container {
    type Provider = Compute;
    type Inputs = Self;
    type Outputs = ContainerOutputs;
    const NAME: &'static str = "Container";
    const REPLACE: Replace = Replace::Except(&["pull", "destroyGraceSeconds"]);
    const STABLE: &'static [&'static str] = &["name", "imageId"];

    async fn check(_: &Compute, _: &Call, inputs: &Self, _: Option<&Self>, check: &mut Check) -> Result<()> {
        inputs.check(check);
        Ok(())
    }

    async fn diff(_: &Compute, _: &Call, old: &State<Self>, inputs: &Self, diff: &mut Diff) -> Result<()> {
        if inputs.name.as_ref().is_none_or(|name| *name == old.outputs.name) {
            diff.ignore("name");
        }
        if !old.outputs.running {
            diff.update("running");
        }
        // Two could share neither a name nor, safely, a home.
        diff.delete_before_replace();
        Ok(())
    }

    fn preview(_: &Compute, call: &Call, inputs: &Self, old: Option<&State<Self>>) -> Map {
        let name = (old.is_none() && call.is_known("name")).then(|| Owner::of(call).name(inputs.name.as_ref()));
        name.map(|name| ("name".into(), name.into())).into_iter().collect()
    }

    async fn create(provider: &Compute, call: &Call, inputs: &Self) -> Result<Created<ContainerOutputs>> {
        let (engine, owner) = (provider.engine().await?, Owner::of(call));
        let name = owner.name(inputs.name.as_ref());
        // The engine would make an empty volume that nothing tracks, and a user would take it for their home.
        for volume in inputs.mounts.iter().filter_map(|mount| mount.volume.as_ref()) {
            if engine.volume(volume).await?.is_none() {
                return Err(Error::new(format!(
                    "container {name} mounts the volume {volume}, which does not exist; declare it as a Volume"
                )));
            }
        }
        // The engine also answers to the beginning of an id.
        let is_named =
            |found: &ContainerInspectResponse| found.name.as_deref().map(|n| n.trim_start_matches('/')) == Some(&name);
        if let Some(found) = engine.container(&name).await?.filter(is_named) {
            owner.claim("container", &name, &found.config.and_then(|config| config.labels).unwrap_or_default())?;
            // It holds the token of the build that made it.
            remove(engine, &found.id.unwrap_or_default(), &name, inputs.destroy_grace_seconds).await?;
            call.log(Severity::Info, &format!("Removed the container {name}, which an earlier build left")).await;
        }
        ensure_image(provider, call, inputs).await?;

        let options = CreateContainerOptions { name: Some(name.clone()), ..Default::default() };
        let made = engine.api.create_container(Some(options), wire::request(inputs, &owner)?).await;
        let made = made.map_err(|error| engine.error(format!("create container {name}"), error))?;
        for warning in &made.warnings {
            call.log(Severity::Warning, warning).await;
        }
        match start(engine, call, &made.id, &name).await {
            Ok(outputs) => Ok(Created::new(made.id, outputs)),
            Err(error) => Err(match remove(engine, &made.id, &name, 0).await {
                Ok(()) => error,
                Err(_) => error.partial(made.id, &ContainerOutputs { name, ..Default::default() }),
            }),
        }
    }

    async fn update(provider: &Compute, call: &Call, old: State<Self>, _: &Self, _: &Diff) -> Result<ContainerOutputs> {
        if old.outputs.running {
            return Ok(old.outputs);
        }
        start(provider.engine().await?, call, &old.id, &old.outputs.name).await
    }

    async fn read(provider: &Compute, _: &Call, old: State<Self>) -> Result<Option<State<Self>>> {
        let Some(found) = provider.engine().await?.container(&old.id).await? else { return Ok(None) };
        Ok(Some(State { outputs: found.into(), ..old }))
    }

    async fn import(provider: &Compute, _: &Call, id: &str) -> Result<Option<State<Self>>> {
        let engine = provider.engine().await?;
        let Some(found) = engine.container(id).await? else { return Ok(None) };
        let image = engine.image(found.image.as_deref().unwrap_or_default()).await?;
        let inputs = wire::inputs(&found, image.and_then(|image| image.config).unwrap_or_default());
        Ok(Some(State { id: found.id.clone().unwrap_or_default(), inputs, outputs: found.into() }))
    }

    async fn delete(provider: &Compute, _: &Call, old: State<Self>) -> Result<()> {
        remove(provider.engine().await?, &old.id, &old.outputs.name, old.inputs.destroy_grace_seconds).await
    }
}
