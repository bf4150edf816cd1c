//! A button in the dashboard.

use pulumi_coder_plugin::Check;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::{self, Rules, words};

words! {
    /// Who may open an app.
    #[derive(Default)]
    Share {
        #[default]
        Owner = "owner",
        Authenticated = "authenticated",
        Public = "public",
    }
}

words! {
    /// Where an app opens.
    #[derive(Default)]
    OpenIn {
        #[default]
        SlimWindow = "slim-window",
        Tab = "tab",
    }
}

/// A button in the dashboard that opens a web app in the workspace, a command in a terminal, or an outside link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct App {
    /// An agent's `id`, or a dev container's `subagentId`.
    pub agent_id: String,
    /// The app's name in URLs, unique in the template: lower-case letters and digits, with single hyphens between them.
    pub slug: String,
    /// The label, of at most 64 bytes. It is the slug if this is not set.
    #[serde(default)]
    pub display_name: String,
    /// What the app opens, as the agent reaches it: `http://localhost:8080`. It conflicts with `command`.
    #[serde(default)]
    pub url: String,
    /// A command to run in a terminal. It conflicts with `url`, `subdomain`, `healthcheck` and `external`.
    #[serde(default)]
    pub command: String,
    /// Opens `url` on the user's own machine, not through Coder. It conflicts with `subdomain`, `share` and `healthcheck`.
    #[serde(default)]
    pub external: bool,
    /// Serves the app on a subdomain of its own rather than under a path. Coder needs a wildcard domain for that.
    #[serde(default)]
    pub subdomain: bool,
    /// Who may open the app.
    #[serde(default)]
    pub share: Share,
    /// Where the app opens.
    #[serde(default)]
    pub open_in: OpenIn,
    /// An icon's URL, or the path of one of Coder's own: `/icon/code.svg`.
    #[serde(default)]
    pub icon: String,
    /// The name of a menu that holds the app, of at most 64 bytes.
    #[serde(default)]
    pub group: String,
    /// Markdown that shows on hovering, of at most 2048 bytes.
    #[serde(default)]
    pub tooltip: String,
    /// The app's place in the dashboard, lowest first.
    #[serde(default)]
    pub order: i64,
    /// Leaves the app out of the dashboard. Its URL still works.
    #[serde(default)]
    pub hidden: bool,
    /// How the agent tells that the app is ready.
    pub healthcheck: Option<Healthcheck>,
}

/// How the agent tells that an app is ready.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AppHealthcheck")]
pub struct Healthcheck {
    /// What the agent requests.
    pub url: String,
    /// Seconds between requests.
    pub interval: i32,
    /// How many failures in a row make the app unhealthy.
    pub threshold: i32,
}

impl Rules for App {
    const NAME: &'static str = "App";
    const NOUN: &'static str = "app";

    fn check(&self, check: &mut Check) {
        if !rules::is_slug(&self.slug) {
            check.reject("slug", &self.slug, "use lower-case letters and digits, with single hyphens between them");
        }
        if self.display_name.is_empty() && check.is_known("displayName") && self.slug.len() > 64 {
            check.fail("slug", "is too long to be the label as well; use at most 64 characters, or give displayName");
        }
        rules::max_bytes(check, "displayName", &self.display_name, 64);
        rules::max_bytes(check, "group", &self.group, 64);
        rules::max_bytes(check, "tooltip", &self.tooltip, 2048);
        rules::icon(check, &self.icon);
        rules::conflicts(check, "command", &["url", "subdomain", "healthcheck", "external"]);
        rules::conflicts(check, "external", &["healthcheck", "subdomain", "share"]);
        let shown = [("displayName", !self.display_name.is_empty()), ("icon", !self.icon.is_empty())];
        for (path, _) in shown.into_iter().chain([("order", self.order != 0)]).filter(|(_, set)| *set && self.hidden) {
            check.warn(path, "has no effect, since the app is hidden");
        }
    }
}
