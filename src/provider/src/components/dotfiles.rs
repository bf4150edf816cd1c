//! Applies each user's dotfiles.

use pulumi_coder_model::{Parameter, Script};
use pulumi_coder_plugin::{Call, Check, Component, Construction, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ask, on_agent, shell};
use crate::Coder;

const ICON: &str = "/icon/dotfiles.svg";

/// Applies a dotfiles repository at each start, with `coder dotfiles`. Unless `url` is set, each user names their own.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Dotfiles {
    /// An agent's `id`, or a dev container's `subagentId`.
    agent_id: String,
    /// The repository for all users. With this, they are not asked.
    url: Option<String>,
    /// The repository that the form suggests.
    default_url: Option<String>,
    /// The branch to use, if not the repository's default one.
    branch: Option<String>,
    /// The name of the parameter that asks for the repository.
    #[serde(default = "parameter_name")]
    parameter_name: String,
    /// The parameter's place in the form, lowest first.
    #[serde(default)]
    parameter_order: i32,
}

/// The name that Terraform's module uses, so that users keep their answers.
fn parameter_name() -> String {
    "dotfiles_uri".to_owned()
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct DotfilesOutputs {
    /// The repository in this build, which is empty if there is none.
    url: String,
}

impl Component for Dotfiles {
    type Provider = Coder;
    type Inputs = Self;
    type Outputs = DotfilesOutputs;

    const NAME: &'static str = "Dotfiles";

    fn check(_: &Self, check: &mut Check) {
        if check.is_given("url") && check.is_given("defaultUrl") {
            check.fail("defaultUrl", "has no effect with url, since users are then not asked; remove one of them");
        }
    }

    fn construct(coder: &Coder, call: &Call, inputs: &Self, parts: &mut Construction) -> Result<()> {
        let url = match &inputs.url {
            Some(url) => url.clone(),
            None => {
                let parameter = Parameter {
                    name: inputs.parameter_name.clone(),
                    display_name: "Dotfiles".to_owned(),
                    description: "The URL of a Git repository with your dotfiles, if you have one.".to_owned(),
                    default: Some(inputs.default_url.clone().unwrap_or_default()),
                    mutable: true,
                    icon: ICON.to_owned(),
                    order: inputs.parameter_order,
                    ..Parameter::default()
                };
                let (child, answer) = ask(coder, call, &parameter, &["parameterName", "defaultUrl", "parameterOrder"])?;
                parts.add(child);
                answer.trim().to_owned()
            }
        };
        let variables = [("url", url.as_str()), ("branch", inputs.branch.as_deref().unwrap_or_default())];
        let script = shell::script(&variables, &[], include_str!("dotfiles.sh"))?;
        parts.add(
            on_agent::<Script>(call.urn().name(), &inputs.agent_id)
                .derive("script", script, &["url", "defaultUrl", "parameterName", "branch"])
                .set("displayName", "Dotfiles")
                .set("icon", ICON)
                .set("runOnStart", true),
        );
        parts.output("url", url, &["url", "defaultUrl", "parameterName"]);
        Ok(())
    }
}
