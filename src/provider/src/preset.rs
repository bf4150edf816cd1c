//! A preset, whose id is its name.

use std::collections::BTreeMap;

use pulumi_coder_model::{Rules, WorkspacePreset};
use pulumi_coder_plugin::{Call, Check, Created, Diff, Map, Replace, Resource, Result, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Coder;

pub(crate) struct PresetResource;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct PresetOutputs {
    /// Values by parameter name, as text.
    parameters: BTreeMap<String, String>,
}

impl Resource for PresetResource {
    type Provider = Coder;
    type Inputs = WorkspacePreset;
    type Outputs = PresetOutputs;

    const NAME: &'static str = WorkspacePreset::NAME;
    const NOUN: &'static str = WorkspacePreset::NOUN;
    const REPLACE: Replace = Replace::On(&["name"]);

    async fn check(
        _: &Coder,
        call: &Call,
        preset: &WorkspacePreset,
        _: Option<&WorkspacePreset>,
        check: &mut Check,
    ) -> Result<()> {
        if check.is_known("name") && !check.is_given("name") {
            check.set("name", call.urn().name());
        }
        preset.check(check);
        Ok(())
    }

    fn preview(_: &Coder, call: &Call, preset: &WorkspacePreset, _: Option<&State<Self>>) -> Map {
        let parameters = || ("parameters".to_owned(), serde_json::json!(preset.parameters).into());
        call.is_known("parameters").then(parameters).into_iter().collect()
    }

    async fn create(_: &Coder, _: &Call, preset: &WorkspacePreset) -> Result<Created<PresetOutputs>> {
        Ok(Created::new(&preset.name, PresetOutputs { parameters: preset.parameters.clone() }))
    }

    async fn update(_: &Coder, _: &Call, _: State<Self>, preset: &WorkspacePreset, _: &Diff) -> Result<PresetOutputs> {
        Ok(PresetOutputs { parameters: preset.parameters.clone() })
    }
}
