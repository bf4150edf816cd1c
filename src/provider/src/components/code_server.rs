//! VS Code in the browser.

use std::collections::BTreeMap;

use pulumi_coder_model::{App, OpenIn, Script, Share};
use pulumi_coder_plugin::{Call, Check, Component, Construction, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{on_agent, query_value, shell};
use crate::Coder;

/// A fixed release, so that a start looks nothing up.
const VERSION: &str = "4.108.2";

/// VS Code in the browser: a script that installs and starts code-server, and the app that opens it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CodeServer {
    /// An agent's `id`, or a dev container's `subagentId`.
    agent_id: String,
    /// The absolute path of the folder to open.
    folder: Option<String>,
    /// The port that it listens on inside the workspace.
    #[serde(default = "port")]
    #[schemars(range(min = 1))]
    port: u16,
    /// The release to install. Without this, a `code-server` in the image is used, or else 4.108.2 is installed.
    version: Option<String>,
    /// Where releases are: the script fetches `vVERSION/code-server-VERSION-OS-ARCH.tar.gz` under this URL.
    #[serde(default = "download_url")]
    download_url: String,
    /// The folder that keeps releases and the log. On a home that survives, each release is downloaded once.
    #[serde(default = "install_dir")]
    install_dir: String,
    /// The ids of extensions to install, such as `ms-python.python`.
    #[serde(default)]
    extensions: Vec<String>,
    /// The user's first `settings.json`. One that exists is never touched.
    #[serde(default)]
    settings: BTreeMap<String, serde_json::Value>,
    /// The app's name in URLs.
    #[serde(default = "name")]
    slug: String,
    /// The app's label.
    #[serde(default = "name")]
    display_name: String,
    /// Who may open the app.
    #[serde(default)]
    share: Share,
    /// Serves the app on a subdomain of its own rather than under a path.
    #[serde(default)]
    subdomain: bool,
    /// Where the app opens.
    #[serde(default)]
    open_in: OpenIn,
    /// The name of a menu that holds the app.
    group: Option<String>,
    /// The app's place in the dashboard, lowest first.
    order: Option<i32>,
}

fn port() -> u16 {
    13337
}

fn download_url() -> String {
    "https://github.com/coder/code-server/releases/download".to_owned()
}

fn install_dir() -> String {
    "~/.cache/code-server-releases".to_owned()
}

fn name() -> String {
    "code-server".to_owned()
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct CodeServerOutputs {
    /// Where code-server is inside the workspace.
    url: String,
}

impl Component for CodeServer {
    type Provider = Coder;
    type Inputs = Self;
    type Outputs = CodeServerOutputs;

    const NAME: &'static str = "CodeServer";
    const NOUN: &'static str = "code-server";

    fn check(inputs: &Self, check: &mut Check) {
        if let Some(folder) = inputs.folder.as_ref().filter(|folder| !folder.starts_with('/')) {
            check.reject("folder", folder, "use an absolute path, since a browser cannot expand ~");
        }
        // It names a folder that the script replaces.
        let is_release = |version: &str| {
            version.starts_with(|c: char| c.is_ascii_digit())
                && version.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c))
        };
        if let Some(version) = inputs.version.as_ref().filter(|version| !is_release(version)) {
            check.reject("version", version, format!("use a release's number, such as {VERSION}"));
        }
    }

    fn construct(_: &Coder, call: &Call, inputs: &Self, parts: &mut Construction) -> Result<()> {
        let settings = if inputs.settings.is_empty() { String::new() } else { format!("{:#}", json!(inputs.settings)) };
        let port = inputs.port.to_string();
        let variables = [
            ("port", port.as_str()),
            ("version", inputs.version.as_deref().unwrap_or(VERSION)),
            ("any_version", if inputs.version.is_none() { "true" } else { "false" }),
            ("download_url", &inputs.download_url),
            ("install_dir", &inputs.install_dir),
            ("settings", &settings),
        ];
        let script = shell::script(&variables, &inputs.extensions, include_str!("code_server.sh"))?;
        parts.add(
            on_agent::<Script>(call.urn().name(), &inputs.agent_id)
                .derive("script", script, &["port", "version", "downloadUrl", "installDir", "settings", "extensions"])
                .set("displayName", "code-server")
                .set("icon", "/icon/code.svg")
                .set("runOnStart", true),
        );
        let query = inputs.folder.as_ref().map(|folder| format!("?folder={}", query_value(folder)));
        let url = format!("http://localhost:{port}/{}", query.unwrap_or_default());
        let healthcheck = json!({ "url": format!("http://localhost:{port}/healthz"), "interval": 5, "threshold": 6 });
        parts.add(
            on_agent::<App>(call.urn().name(), &inputs.agent_id)
                .derive("url", url.as_str(), &["port", "folder"])
                .derive("healthcheck", healthcheck, &["port"])
                .derive("slug", inputs.slug.as_str(), &["slug"])
                .derive("displayName", inputs.display_name.as_str(), &["displayName"])
                .derive("share", inputs.share.as_str(), &["share"])
                .derive("subdomain", inputs.subdomain, &["subdomain"])
                .derive("openIn", inputs.open_in.as_str(), &["openIn"])
                .derive("group", inputs.group.clone(), &["group"])
                .derive("order", inputs.order, &["order"])
                .set("icon", "/icon/code.svg"),
        );
        parts.output("url", url, &["port", "folder"]);
        Ok(())
    }
}
