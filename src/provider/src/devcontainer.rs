//! A dev container's own agent id.

use pulumi_coder_model::{Devcontainer, Rules};
use pulumi_coder_plugin::{Call, Check, Created, Replace, Resource, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Coder, plain::random_uuid};

pub(crate) struct DevcontainerResource;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct DevcontainerOutputs {
    /// The `agentId` for apps, scripts and variables that belong inside the dev container.
    subagent_id: String,
}

impl Resource for DevcontainerResource {
    type Provider = Coder;
    type Inputs = Devcontainer;
    type Outputs = DevcontainerOutputs;

    const NAME: &'static str = Devcontainer::NAME;
    const NOUN: &'static str = Devcontainer::NOUN;
    const REPLACE: Replace = Replace::Never;
    const STABLE: &'static [&'static str] = &["subagentId"];

    async fn check(
        _: &Coder,
        _: &Call,
        inputs: &Devcontainer,
        _: Option<&Devcontainer>,
        check: &mut Check,
    ) -> Result<()> {
        inputs.check(check);
        Ok(())
    }

    async fn create(_: &Coder, _: &Call, _: &Devcontainer) -> Result<Created<DevcontainerOutputs>> {
        Ok(Created::new(random_uuid(), DevcontainerOutputs { subagent_id: random_uuid() }))
    }
}
