//! The agent, and its binding to a cloud instance.

use std::collections::BTreeMap;

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules, words, yes};

words! {
    /// An operating system that Coder's agent runs on.
    Os {
        Linux = "linux",
        Darwin = "darwin",
        Windows = "windows",
    }
}

words! {
    /// A processor architecture that Coder's agent runs on.
    Arch {
        Amd64 = "amd64",
        Armv7 = "armv7",
        Arm64 = "arm64",
    }
}

words! {
    /// How an agent proves who it is.
    #[derive(Default)]
    Auth {
        #[default]
        Token = "token",
        Google = "google-instance-identity",
        Aws = "aws-instance-identity",
        Azure = "azure-instance-identity",
    }
}

words! {
    /// What an agent's token may do.
    #[derive(Default)]
    ApiKeyScope {
        #[default]
        All = "all",
        NoUserData = "no_user_data",
    }
}

words! {
    /// Whether users wait for the startup script.
    #[derive(Default)]
    StartupScriptBehavior {
        Blocking = "blocking",
        #[default]
        NonBlocking = "non-blocking",
    }
}

/// The process that connects a machine or container to Coder. Its name in Coder is its logical name.
///
/// Run `initScript` on the machine, with `token` in the variable `CODER_AGENT_TOKEN`. Coder shows the agent under the
/// nearest resource that depends on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Agent {
    /// The operating system of the machine.
    pub os: Os,
    /// The processor architecture of the machine.
    pub arch: Arch,
    /// How the agent proves who it is: by its token, or by the identity that a cloud gives the machine.
    #[serde(default)]
    pub auth: Auth,
    /// What the agent's token may do. `no_user_data` denies it the owner's external auth tokens and Git key.
    #[serde(default)]
    pub api_key_scope: ApiKeyScope,
    /// The folder in which shells start. It is the user's home if this is not set.
    #[serde(default)]
    #[schemars(extend("deprecationMessage" = "Any folder but the home breaks Coder Desktop's file sync."))]
    pub dir: String,
    /// Environment variables for everything that the agent runs. They outrank those of `Env` resources.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// A script that runs when the agent starts.
    #[serde(default)]
    pub startup_script: String,
    /// Whether users wait for the startup script to end before they can connect.
    #[serde(default)]
    pub startup_script_behavior: StartupScriptBehavior,
    /// A script that runs before the agent stops.
    #[serde(default)]
    pub shutdown_script: String,
    /// Seconds until an agent that has not connected counts as timed out, or 0 for never.
    #[serde(default = "two_minutes")]
    pub connection_timeout: i32,
    /// A page that users are sent to when the agent does not connect.
    #[serde(default)]
    pub troubleshooting_url: String,
    /// A file in the workspace whose text greets users at login, such as `/etc/motd`.
    #[serde(default)]
    pub motd_file: String,
    /// The agent's place in the dashboard, lowest first.
    #[serde(default)]
    pub order: i64,
    /// Live figures that the dashboard shows beside the agent.
    #[serde(default)]
    pub metadata: Vec<AgentMetadata>,
    /// Which of Coder's own apps the dashboard offers.
    #[serde(default)]
    pub display_apps: DisplayApps,
    /// When to warn the owner that memory or disk space is running out.
    pub resources_monitoring: Option<ResourcesMonitoring>,
}

fn two_minutes() -> i32 {
    120
}

/// A figure that the agent measures by running a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentMetadata {
    /// Identifies the figure within the agent.
    pub key: String,
    /// The script, whose output is shown.
    pub script: String,
    /// Seconds between runs.
    pub interval: i64,
    /// The label in the dashboard.
    #[serde(default)]
    pub display_name: String,
    /// Seconds that one run may take.
    #[serde(default)]
    pub timeout: i64,
    /// The figure's place in the dashboard, lowest first.
    #[serde(default)]
    pub order: i64,
}

/// Which of Coder's own apps the dashboard offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AgentDisplayApps")]
pub struct DisplayApps {
    /// VS Code Desktop.
    #[serde(default = "yes")]
    pub vscode: bool,
    /// VS Code Insiders.
    #[serde(default)]
    pub vscode_insiders: bool,
    /// The terminal in the browser.
    #[serde(default = "yes")]
    pub web_terminal: bool,
    /// The instructions for SSH.
    #[serde(default = "yes")]
    pub ssh_helper: bool,
    /// The list of open ports.
    #[serde(default = "yes")]
    pub port_forwarding_helper: bool,
}

impl Default for DisplayApps {
    fn default() -> Self {
        Self {
            vscode: true,
            vscode_insiders: false,
            web_terminal: true,
            ssh_helper: true,
            port_forwarding_helper: true,
        }
    }
}

/// When to warn the owner that memory or disk space is running out. Give at least one monitor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AgentResourcesMonitoring")]
pub struct ResourcesMonitoring {
    /// Watches memory.
    pub memory: Option<MemoryMonitor>,
    /// Each watches one file system.
    #[serde(default)]
    pub volumes: Vec<VolumeMonitor>,
}

/// Watches the workspace's memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AgentMemoryMonitor")]
pub struct MemoryMonitor {
    /// Whether it is on.
    pub enabled: bool,
    /// The percentage in use, from 0 to 100, at which it warns.
    pub threshold: i32,
}

/// Watches one file system in the workspace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AgentVolumeMonitor")]
pub struct VolumeMonitor {
    /// An absolute path on that file system.
    pub path: String,
    /// Whether it is on.
    pub enabled: bool,
    /// The percentage in use, from 0 to 100, at which it warns.
    pub threshold: i32,
}

impl Rules for Agent {
    const NAME: &'static str = "Agent";
    const NOUN: &'static str = "agent";

    fn check(&self, check: &mut Check) {
        if self.arch == Arch::Armv7 && self.os != Os::Linux {
            check.reject("arch", self.arch, format!("Coder has no such agent for {}, so use amd64 or arm64", self.os));
        }
        if !["", "$HOME", "~"].contains(&self.dir.as_str()) {
            check.warn("dir", "is deprecated, and any folder but the home breaks Coder Desktop's file sync");
        }
        rules::max_chars(check, "dir", &self.dir, 4096);
        rules::within(check, "connectionTimeout", self.connection_timeout, 0..=i32::MAX);
        rules::unique(check, "metadata", "key", self.metadata.iter().map(|item| &item.key));
        for (index, item) in self.metadata.iter().enumerate() {
            rules::max_chars(check, &format!("metadata[{index}].key"), &item.key, 127);
            rules::max_chars(check, &format!("metadata[{index}].displayName"), &item.display_name, 127);
        }
        if let Some(monitoring) = &self.resources_monitoring {
            monitoring.check(self.os == Os::Windows || !check.is_known("os"), check);
        }
    }
}

impl ResourcesMonitoring {
    fn check(&self, maybe_windows: bool, check: &mut Check) {
        if self.memory.is_none() && self.volumes.is_empty() && check.is_known("resourcesMonitoring") {
            check.fail("resourcesMonitoring", "has no monitor; give memory or volumes, or remove it");
        }
        if let Some(memory) = &self.memory {
            rules::within(check, "resourcesMonitoring.memory.threshold", memory.threshold, 0..=100);
        }
        rules::unique(check, "resourcesMonitoring.volumes", "path", self.volumes.iter().map(|volume| &volume.path));
        for (index, VolumeMonitor { path, threshold, .. }) in self.volumes.iter().enumerate() {
            let place = format!("resourcesMonitoring.volumes[{index}]");
            let on_windows = matches!(path.as_bytes(), [_, b':', b'\\' | b'/', ..] | [b'\\', b'\\', ..]);
            if !(path.starts_with('/') || maybe_windows && on_windows) {
                check.reject(&format!("{place}.path"), path, "use an absolute path");
            }
            rules::within(check, &format!("{place}.threshold"), *threshold, 0..=100);
        }
    }
}

/// Tells Coder which cloud instance an agent runs on, for an agent whose `auth` is an instance identity.
///
/// It is not needed when the agent's host is an AWS, Google Cloud or Azure machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentInstance {
    /// The agent's `id`.
    pub agent_id: String,
    /// The cloud's id for the machine.
    pub instance_id: String,
}

impl Rules for AgentInstance {
    const NAME: &'static str = "AgentInstance";
    const NOUN: &'static str = "agent instance";

    fn check(&self, _: &mut Check) {}
}
