//! A container's inputs as the engine's request, and back from its answer.

use std::collections::BTreeMap;

use bollard::models::{ContainerCreateBody, ContainerInspectResponse, HostConfig, ImageConfig, MountPointType};
use pulumi_coder_plugin::{Error, Result};
use serde_json::{Value as Json, json};

use super::inputs::{Container, Mount, Port};
use crate::docker::{Owner, users_labels};

const MIB: i64 = 1 << 20;

/// Whether `value` reaches the engine whole under `name`. The client's types drop what they do not know.
pub(super) fn is_host_config(name: &str, value: &Json) -> bool {
    fn survives(given: &Json, sent: &Json) -> bool {
        match given {
            Json::Object(fields) => {
                fields.iter().all(|(key, given)| sent.get(key).is_some_and(|sent| survives(given, sent)))
            }
            Json::Array(items) => items.iter().enumerate().all(|(at, given)| survives(given, &sent[at])),
            _ => true,
        }
    }
    let given = json!({ name: value });
    serde_json::from_value::<HostConfig>(given.clone()).is_ok_and(|typed| survives(&given, &json!(typed)))
}

pub(super) fn request(inputs: &Container, owner: &Owner) -> Result<ContainerCreateBody> {
    let mounts = inputs.mounts.iter().map(|mount| {
        let kind = if mount.volume.is_some() { "volume" } else { "bind" };
        let source = mount.volume.as_ref().or(mount.host_path.as_ref());
        json!({"Type": kind, "Source": source, "Target": mount.path, "ReadOnly": mount.read_only})
    });
    let mut bindings: BTreeMap<String, Vec<Json>> = BTreeMap::new();
    for port in &inputs.ports {
        let key = format!("{}/{}", port.internal, json!(port.protocol).as_str().unwrap_or_default());
        let external = port.external.map(|port| port.to_string()).unwrap_or_default();
        bindings.entry(key).or_default().push(json!({"HostIp": port.ip, "HostPort": external}));
    }
    let mut host = json!({
        "NanoCpus": inputs.cpus.map(|cpus| (cpus * 1e9).round() as i64),
        "Memory": inputs.memory.map(|memory| i64::from(memory) * MIB),
        "Mounts": mounts.collect::<Vec<_>>(),
        "PortBindings": bindings,
        "NetworkMode": inputs.network,
        "ExtraHosts": inputs.extra_hosts.iter().map(|(name, address)| format!("{name}:{address}")).collect::<Vec<_>>(),
        "Init": inputs.init.then_some(true),
        "Privileged": inputs.privileged,
        "Runtime": inputs.runtime,
        "RestartPolicy": {"Name": inputs.restart},
    });
    for (name, value) in &inputs.host_config {
        match (&mut host[name], value) {
            (Json::Array(ours), Json::Array(more)) => ours.extend_from_slice(more),
            (ours, _) => *ours = value.clone(),
        }
    }
    let host: HostConfig = serde_json::from_value(host).map_err(|_| Error::new("`hostConfig` is not valid"))?;
    Ok(ContainerCreateBody {
        image: Some(inputs.image.clone()),
        cmd: inputs.command.clone(),
        entrypoint: inputs.entrypoint.clone(),
        env: Some(inputs.env.iter().map(|(name, value)| format!("{name}={value}")).collect()),
        user: inputs.user.clone(),
        working_dir: inputs.working_dir.clone(),
        hostname: inputs.hostname.clone(),
        labels: Some(owner.label(&inputs.labels)),
        exposed_ports: host.port_bindings.as_ref().map(|bindings| bindings.keys().cloned().collect()),
        host_config: Some(host),
        ..Default::default()
    })
}

/// The inputs that would make this container, without what its image and the engine add by themselves.
pub(super) fn inputs(found: &ContainerInspectResponse, image: ImageConfig) -> Container {
    fn own<T: PartialEq + Default>(value: Option<T>, inherited: Option<T>) -> Option<T> {
        value.filter(|value| *value != inherited.unwrap_or_default())
    }
    let pairs = |lines: Vec<String>, separator: char| -> BTreeMap<String, String> {
        lines.iter().filter_map(|line| line.split_once(separator)).map(|(k, v)| (k.into(), v.into())).collect()
    };
    let (config, host) = (found.config.clone().unwrap_or_default(), found.host_config.clone().unwrap_or_default());
    let (image_env, image_labels) = (image.env.unwrap_or_default(), image.labels.unwrap_or_default());
    let mut labels = users_labels(&config.labels.unwrap_or_default());
    labels.retain(|key, value| image_labels.get(key) != Some(value));

    let mut env = pairs(config.env.into_iter().flatten().filter(|line| !image_env.contains(line)).collect(), '=');
    if env.get("container").is_some_and(|engine| engine == "podman") {
        env.retain(|name, _| !["container", "HOME", "HOSTNAME", "TERM"].contains(&name.as_str()));
    }

    let image_volumes = image.volumes.unwrap_or_default();
    let mounts = found.mounts.iter().flatten().filter_map(|mount| {
        let path = mount.destination.clone()?;
        let (volume, host_path) = match mount.typ.as_ref().map(MountPointType::to_string)?.as_str() {
            "volume" if mount.name.as_ref()?.len() == 64 && image_volumes.contains(&path) => return None,
            "volume" => (mount.name.clone(), None),
            "bind" => (None, mount.source.clone()),
            _ => return None,
        };
        Some(Mount { volume, host_path, path, read_only: mount.rw == Some(false) })
    });
    let mut mounts: Vec<Mount> = mounts.collect();
    mounts.sort_by(|one, other| one.path.cmp(&other.path));
    let ports = host.port_bindings.into_iter().flatten().flat_map(|(key, bindings)| {
        bindings.into_iter().flatten().filter_map(move |binding| {
            let (internal, protocol) = key.split_once('/')?;
            Some(Port {
                internal: internal.parse().ok()?,
                external: binding.host_port.and_then(|port| port.parse().ok()),
                ip: own(binding.host_ip, None).unwrap_or("0.0.0.0".into()),
                protocol: serde_json::from_value(protocol.into()).ok()?,
            })
        })
    });
    let mut ports: Vec<Port> = ports.collect();
    ports.sort_by_key(|port| port.internal);

    let id = found.id.as_deref().unwrap_or_default();
    let on_host = host.network_mode.as_deref() == Some("host");
    Container {
        image: config.image.unwrap_or_default(),
        name: found.name.as_ref().map(|name| name.trim_start_matches('/').into()),
        command: own(config.cmd, image.cmd),
        entrypoint: own(config.entrypoint, image.entrypoint),
        env,
        user: own(config.user, image.user),
        working_dir: own(config.working_dir, own(image.working_dir, None).or(Some("/".into())))
            .filter(|path| !path.is_empty()),
        hostname: config.hostname.filter(|hostname| !id.starts_with(hostname) && !on_host),
        labels,
        cpus: own(host.nano_cpus, None).map(|nanos| nanos as f64 / 1e9),
        memory: own(host.memory, None).and_then(|bytes| (bytes / MIB).try_into().ok()),
        mounts,
        ports,
        network: host.network_mode.filter(|mode| !["", "default", "bridge"].contains(&mode.as_str())),
        extra_hosts: pairs(host.extra_hosts.unwrap_or_default(), ':'),
        init: host.init == Some(true),
        privileged: host.privileged == Some(true),
        runtime: host.runtime.filter(|runtime| !["", "runc", "oci"].contains(&runtime.as_str())),
        restart: serde_json::from_value(json!(host.restart_policy.and_then(|policy| policy.name))).unwrap_or_default(),
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_or_mistyped_host_setting_is_noticed_at_any_depth() {
        assert!(is_host_config("CapAdd", &json!(["SYS_PTRACE"])));
        assert!(is_host_config("Ulimits", &json!([{"Name": "nofile", "Soft": 1, "Hard": 2}])));
        assert!(!is_host_config("capAdd", &json!(["SYS_PTRACE"])));
        assert!(!is_host_config("ShmSize", &json!("1g")));
        assert!(!is_host_config("Ulimits", &json!([{"Name": "nofile", "soft": 1}])));
    }
}
