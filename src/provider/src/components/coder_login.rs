//! Signs the `coder` command in.

use pulumi_coder_model::Env;
use pulumi_coder_plugin::{Call, Component, Construction, Nothing, Result, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::on_agent;
use crate::Coder;

/// Signs the `coder` command in as the workspace's owner, by setting `CODER_URL` and `CODER_SESSION_TOKEN`.
///
/// Everything that runs in the workspace can then act as its owner.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CoderLogin {
    /// An agent's `id`, or a dev container's `subagentId`.
    agent_id: String,
}

impl Component for CoderLogin {
    type Provider = Coder;
    type Inputs = Self;
    type Outputs = Nothing;

    const NAME: &'static str = "CoderLogin";
    const NOUN: &'static str = "Coder login";

    fn construct(coder: &Coder, call: &Call, inputs: &Self, parts: &mut Construction) -> Result<()> {
        let context = coder.context();
        let token = Value::secret(context.owner.session_token.expose().as_str());
        for (suffix, name, value) in [("url", "CODER_URL", context.url.into()), ("token", "CODER_SESSION_TOKEN", token)]
        {
            let env = on_agent::<Env>(format!("{}-{suffix}", call.urn().name()), &inputs.agent_id);
            parts.add(env.set("name", name).set("value", value));
        }
        Ok(())
    }
}
