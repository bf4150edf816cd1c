//! Clones a repository into the workspace.

use pulumi_coder_model::Script;
use pulumi_coder_plugin::{Call, Check, Component, Construction, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{on_agent, shell};
use crate::Coder;

/// Clones a Git repository at the first start. A folder that has anything in it is never touched.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GitClone {
    /// An agent's `id`, or a dev container's `subagentId`.
    agent_id: String,
    /// The repository, as `git clone` takes it. If this is empty, nothing is cloned.
    url: String,
    /// The folder to clone under.
    #[serde(default = "home")]
    base_dir: String,
    /// The name of the clone's folder. It is the repository's name if this is not set.
    folder_name: Option<String>,
    /// The branch or tag to check out, if not the repository's default one.
    branch: Option<String>,
    /// How many commits to fetch, if not all.
    #[schemars(range(min = 1))]
    depth: Option<u32>,
}

fn home() -> String {
    "~".to_owned()
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GitCloneOutputs {
    /// The name of the clone's folder.
    folder_name: String,
    /// The clone's path: `baseDir` and then `folderName`.
    repo_dir: String,
}

impl GitClone {
    fn folder(&self) -> &str {
        self.folder_name.as_deref().unwrap_or_else(|| {
            let path = self.url.trim().trim_end_matches('/');
            let path = path.strip_suffix(".git").unwrap_or(path).trim_end_matches('/');
            path.rsplit(['/', ':']).next().unwrap_or_default()
        })
    }
}

impl Component for GitClone {
    type Provider = Coder;
    type Inputs = Self;
    type Outputs = GitCloneOutputs;

    const NAME: &'static str = "GitClone";
    const NOUN: &'static str = "Git clone";

    fn check(inputs: &Self, check: &mut Check) {
        if ["", ".", ".."].contains(&inputs.folder()) || inputs.folder().contains('/') {
            if inputs.folder_name.is_some() {
                check.reject("folderName", inputs.folder(), "use one folder's name, and put the rest in baseDir");
            } else if !inputs.url.trim().is_empty() {
                check.fail("url", "does not end in a repository's name; give folderName");
            }
        }
    }

    fn construct(_: &Coder, call: &Call, inputs: &Self, parts: &mut Construction) -> Result<()> {
        let base = if inputs.base_dir.is_empty() { "~" } else { inputs.base_dir.trim_end_matches('/') };
        let repo_dir = format!("{base}/{}", inputs.folder());
        let depth = inputs.depth.map(|depth| depth.to_string()).unwrap_or_default();
        let branch = inputs.branch.as_deref().unwrap_or_default();
        let variables = [("url", inputs.url.trim()), ("repo_dir", &repo_dir), ("branch", branch), ("depth", &depth)];
        let script = shell::script(&variables, &[], include_str!("git_clone.sh"))?;
        parts.add(
            on_agent::<Script>(call.urn().name(), &inputs.agent_id)
                .derive("script", script, &["url", "baseDir", "folderName", "branch", "depth"])
                .set("displayName", "Git Clone")
                .set("icon", "/icon/git.svg")
                .set("runOnStart", true)
                .set("startBlocksLogin", true),
        );
        let named = inputs.folder_name.is_some();
        parts.output("folderName", inputs.folder(), if named { &["folderName"] } else { &["url"] });
        parts.output("repoDir", repo_dir, if named { &["baseDir", "folderName"] } else { &["baseDir", "url"] });
        Ok(())
    }
}
