//! Where the engines are: the provider's configuration, and the environment it falls back on.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use pulumi_coder_plugin::Redactor;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most that is read of a client's configuration, a credential helper's answer or a reply of LXD's.
pub(crate) const LARGEST_READ_MIB: u64 = 16;

/// Where the engines are. Each is contacted only when a resource needs it, and no setting replaces a resource.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Config {
    /// The Docker or Podman engine, as `unix://PATH` or `tcp://HOST:PORT`. Defaults to `DOCKER_HOST`,
    /// `CONTAINER_HOST`, the current Docker context, then the usual sockets.
    pub docker_host: Option<String>,
    /// A folder holding `ca.pem`, `cert.pem` and `key.pem`, to reach a `tcp://` engine with TLS. Defaults to
    /// `DOCKER_CERT_PATH` when `DOCKER_TLS_VERIFY` is set.
    pub docker_cert_path: Option<String>,
    /// The path of a kubeconfig file. Defaults to `KUBECONFIG`, `~/.kube/config`, then the pod's service account.
    pub kubeconfig: Option<String>,
    /// The kubeconfig's context. Defaults to its current one.
    pub kube_context: Option<String>,
    /// The path of LXD's or Incus's socket. Defaults to `INCUS_SOCKET`, `LXD_SOCKET`, `INCUS_DIR`, `LXD_DIR`, then
    /// the usual sockets.
    pub lxd_socket: Option<String>,
}

/// The surroundings of a build. Inside the runner they differ from the process's own, which hold its secrets.
#[derive(Clone, Default)]
pub struct Settings {
    /// The environment of local commands, and where `DOCKER_HOST`, `KUBECONFIG` and `HOME` are looked up.
    pub env: BTreeMap<OsString, OsString>,
    /// The template's folder: where local commands run, and what a relative `source` starts from.
    pub directory: PathBuf,
    /// The secrets to mask in output. The provider adds those among its inputs.
    pub redactor: Redactor,
}

impl Settings {
    /// This process's own surroundings, for the stand-alone plugin.
    pub fn from_process() -> Self {
        let directory = std::env::current_dir().unwrap_or_default();
        Self { env: std::env::vars_os().collect(), directory, redactor: Redactor::default() }
    }

    /// A variable that is set and not empty.
    pub(crate) fn var(&self, name: &str) -> Option<&str> {
        self.env.get(OsStr::new(name))?.to_str().filter(|value| !value.is_empty())
    }

    pub(crate) fn home(&self) -> Option<PathBuf> {
        self.var("HOME").map(PathBuf::from)
    }
}
