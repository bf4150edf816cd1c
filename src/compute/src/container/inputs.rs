//! What a template says about a container, and the rules for it.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::docker::{Pull, check_identity, check_name};

/// A running Docker or Podman container. A change replaces it, the old one going first, and one that has stopped is
/// started again. Import one by its id or name.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Container {
    /// The image, by tag, digest or id. A tag that moves replaces nothing.
    pub image: String,
    /// When to pull the image, with the credentials of `docker login` or `podman login`, as the container is made.
    #[serde(default)]
    pub pull: Pull,
    /// Defaults to `coder-WORKSPACE_ID-LOGICAL_NAME`.
    pub name: Option<String>,
    /// The program and its arguments, in place of the image's.
    pub command: Option<Vec<String>>,
    /// The entry point, in place of the image's.
    pub entrypoint: Option<Vec<String>>,
    /// Environment variables.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// `user` or `user:group`, by name or number, in place of the image's.
    pub user: Option<String>,
    /// The working directory, in place of the image's.
    pub working_dir: Option<String>,
    /// The host name inside.
    pub hostname: Option<String>,
    /// Labels.
    #[serde(default)]
    pub labels: BTreeMap<String, String>,
    /// How many CPUs it may use, such as `2` or `0.5`.
    pub cpus: Option<f64>,
    /// How much memory it may use, in MiB.
    pub memory: Option<u32>,
    /// Volumes and folders of the engine's host.
    #[serde(default)]
    pub mounts: Vec<Mount>,
    /// Ports to publish on the engine's host.
    #[serde(default)]
    pub ports: Vec<Port>,
    /// A network's name, `host`, `none` or `container:NAME`. Defaults to the engine's bridge.
    pub network: Option<String>,
    /// Entries for `/etc/hosts`, from name to address. The address `host-gateway` is the engine's host.
    #[serde(default)]
    pub extra_hosts: BTreeMap<String, String>,
    /// Whether the engine's init runs as the first process, to reap orphans and pass on signals.
    #[serde(default)]
    pub init: bool,
    /// Whether it gets every capability and device of the host.
    #[serde(default)]
    pub privileged: bool,
    /// The OCI runtime, such as `sysbox-runc`.
    pub runtime: Option<String>,
    /// When the engine restarts it.
    #[serde(default)]
    pub restart: Restart,
    /// Seconds between SIGTERM and SIGKILL when it is deleted, up to 600.
    #[serde(default)]
    pub destroy_grace_seconds: u32,
    /// Any other part of the engine's `HostConfig`, under the engine's own names, such as `{"CapAdd": ["SYS_PTRACE"]}`.
    /// Its lists add to those that the other inputs make, and its other values win.
    #[serde(default)]
    pub host_config: BTreeMap<String, serde_json::Value>,
}

/// Something mounted in a container. Give `volume` or `hostPath`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Mount {
    /// The name of a volume that exists.
    pub volume: Option<String>,
    /// An absolute path on the engine's host.
    pub host_path: Option<String>,
    /// The absolute path in the container.
    pub path: String,
    /// Whether the container may only read it.
    #[serde(default)]
    pub read_only: bool,
}

/// A port of a container that is published on the engine's host.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Port {
    /// The port in the container.
    pub internal: u16,
    /// The port on the host. Defaults to a free one.
    pub external: Option<u16>,
    /// The host's address to listen on. Give `0.0.0.0` to let other machines in.
    #[serde(default = "loopback")]
    pub ip: String,
    /// The protocol.
    #[serde(default)]
    pub protocol: Protocol,
}

fn loopback() -> String {
    "127.0.0.1".into()
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    #[default]
    Tcp,
    Udp,
    Sctp,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Restart {
    #[default]
    No,
    OnFailure,
    Always,
    UnlessStopped,
}

impl Container {
    pub(super) fn check(&self, check: &mut Check) {
        check_identity(self.name.as_ref(), &self.labels, check);
        let is_reference_char = |c: char| c.is_ascii_alphanumeric() || "._-/:@[]".contains(c);
        let is_part = |part: &str| part.starts_with(|c| c != '.') && part.chars().all(is_reference_char);
        if !self.image.split('/').all(is_part) {
            check.reject("image", &self.image, "give a reference such as ubuntu:24.04, with no spaces or https://");
        }
        if let Some(name) = self.env.keys().find(|name| name.is_empty() || name.contains(['=', '\0'])) {
            // What follows an equals sign may be a secret that was meant as the value.
            let shown = check.show("env", name.split('=').next());
            check.fail("env", format!("has a name that is empty or holds = (it starts {shown}); map names to values"));
        }
        if self.env.values().any(|value| value.contains('\0')) {
            check.fail("env", "has a value that holds a NUL character; encode it, or use a File");
        }
        if let Some(cpus) = self.cpus.filter(|cpus| *cpus < 0.01) {
            check.reject("cpus", cpus, "give 0.01 or more, or leave it out for no limit");
        }
        if let Some(memory) = self.memory.filter(|memory| !(6..=1 << 26).contains(memory)) {
            check.reject("memory", memory, "give MiB, 6 or more, or leave it out for no limit");
        }
        if self.destroy_grace_seconds > 600 {
            check.reject("destroyGraceSeconds", self.destroy_grace_seconds, "give 0 to 600");
        }
        for (index, mount) in self.mounts.iter().enumerate() {
            let at = format!("mounts[{index}]");
            if mount.volume.is_some() == mount.host_path.is_some() && check.is_known(&at) {
                check.fail(&at, "needs exactly one of volume and hostPath");
            }
            if let Some(Err(problem)) = mount.volume.as_deref().map(check_name) {
                check.reject(&format!("{at}.volume"), &mount.volume, format!("a volume's name {problem}"));
            }
            for (name, path) in [("path", Some(&mount.path)), ("hostPath", mount.host_path.as_ref())] {
                if path.is_some_and(|path| !path.starts_with('/')) {
                    check.reject(&format!("{at}.{name}"), path, "give an absolute path");
                }
            }
        }
        for (index, port) in self.ports.iter().enumerate() {
            if port.internal == 0 {
                check.reject(&format!("ports[{index}].internal"), 0, "give 1 to 65535");
            }
            if port.ip.parse::<std::net::IpAddr>().is_err() {
                check.reject(&format!("ports[{index}].ip"), &port.ip, "give an IP address, such as 0.0.0.0");
            }
        }
        for (name, value) in &self.host_config {
            let path = format!("hostConfig.{name}");
            if check.is_known(&path) && !super::wire::is_host_config(name, value) {
                let shown = check.show("hostConfig", name);
                check.fail(
                    "hostConfig",
                    format!("{shown} is not a setting, or not of its type; see HostConfig in Docker's Engine API"),
                );
            }
        }
    }
}
