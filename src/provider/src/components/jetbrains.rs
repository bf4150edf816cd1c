//! Links that open the workspace in JetBrains IDEs.

use std::collections::{BTreeMap, BTreeSet};

use pulumi_coder_model::{App, FormType, Parameter, ParameterOption, ParameterType};
use pulumi_coder_plugin::{Call, Check, Component, Construction, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ask, on_agent, query_value};
use crate::Coder;

/// JetBrains' product code, the IDE's name, and the name of Coder's icon for it.
const IDES: [(&str, &str, &str); 9] = [
    ("CL", "CLion", "clion"),
    ("GO", "GoLand", "goland"),
    ("IU", "IntelliJ IDEA", "intellij"),
    ("PS", "PhpStorm", "phpstorm"),
    ("PY", "PyCharm", "pycharm"),
    ("RD", "Rider", "rider"),
    ("RM", "RubyMine", "rubymine"),
    ("RR", "RustRover", "rustrover"),
    ("WS", "WebStorm", "webstorm"),
];

/// Apps that open the workspace in JetBrains IDEs, through Toolbox on the user's machine. Unless `ides` is set, each
/// user picks their own.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct JetBrains {
    /// An agent's `id`, or a dev container's `subagentId`.
    agent_id: String,
    /// The absolute path of the project to open.
    folder: String,
    /// The IDEs for all users, by product code: `CL`, `GO`, `IU`, `PS`, `PY`, `RD`, `RM`, `RR` or `WS`.
    ides: Option<Vec<String>>,
    /// Build numbers by product code, such as `253.28294.334`. For any other IDE, Toolbox takes the latest release.
    #[serde(default)]
    builds: BTreeMap<String, String>,
    /// The agent's logical name, which Toolbox needs if the workspace has several agents.
    agent_name: Option<String>,
    /// The name of the parameter that asks for the IDEs.
    #[serde(default = "parameter_name")]
    parameter_name: String,
    /// The parameter's place in the form, lowest first.
    #[serde(default)]
    parameter_order: i32,
    /// The name of a menu that holds the apps.
    group: Option<String>,
    /// The apps' place in the dashboard, lowest first.
    order: Option<i32>,
}

/// The name that Terraform's module uses, so that users keep their answers.
fn parameter_name() -> String {
    "jetbrains_ides".to_owned()
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct JetBrainsOutputs {
    /// The product codes of the IDEs in this build.
    ides: Vec<String>,
}

impl JetBrains {
    fn parameter(&self) -> Parameter {
        let options = IDES.map(|(code, name, icon)| ParameterOption {
            name: name.to_owned(),
            value: code.to_owned(),
            icon: format!("/icon/{icon}.svg"),
            ..ParameterOption::default()
        });
        Parameter {
            name: self.parameter_name.clone(),
            display_name: "JetBrains IDEs".to_owned(),
            description: "The IDEs to offer for this workspace. They open through JetBrains Toolbox.".to_owned(),
            r#type: ParameterType::List,
            form_type: Some(FormType::MultiSelect),
            default: Some("[]".to_owned()),
            options: options.into(),
            mutable: true,
            icon: "/icon/jetbrains-toolbox.svg".to_owned(),
            order: self.parameter_order,
            ..Parameter::default()
        }
    }
}

impl Component for JetBrains {
    type Provider = Coder;
    type Inputs = Self;
    type Outputs = JetBrainsOutputs;

    const NAME: &'static str = "JetBrains";
    const NOUN: &'static str = "JetBrains";

    fn check(inputs: &Self, check: &mut Check) {
        if !inputs.folder.starts_with('/') {
            check.reject("folder", &inputs.folder, "use an absolute path");
        }
        let codes = IDES.map(|(code, ..)| code);
        let chosen = inputs.ides.iter().flatten().enumerate().map(|(index, code)| (format!("ides[{index}]"), code));
        for (path, code) in chosen.filter(|(_, code)| !codes.contains(&code.as_str())) {
            check.reject(&path, code, format!("use one of {}", codes.join(", ")));
        }
        for code in inputs.builds.keys().filter(|code| !codes.contains(&code.as_str())) {
            check
                .fail("builds", format!("has the key {}; use one of {}", check.show("builds", code), codes.join(", ")));
        }
    }

    fn construct(coder: &Coder, call: &Call, inputs: &Self, parts: &mut Construction) -> Result<()> {
        let chosen: BTreeSet<String> = match &inputs.ides {
            Some(ides) => ides.iter().cloned().collect(),
            None => {
                let (child, answer) = ask(coder, call, &inputs.parameter(), &["parameterName", "parameterOrder"])?;
                parts.add(child);
                serde_json::from_str(&answer).unwrap_or_default()
            }
        };
        let context = coder.context();
        for (code, name, icon) in IDES.into_iter().filter(|(code, ..)| chosen.contains(*code)) {
            let query = [
                ("url", context.url.as_str()),
                ("owner", &context.owner.name),
                ("workspace", &context.workspace.name),
                ("folder", &inputs.folder),
                ("ide_product_code", code),
                ("ide_build_number", inputs.builds.get(code).map_or("latest_release", String::as_str)),
            ];
            let query = query.into_iter().chain(inputs.agent_name.as_deref().map(|name| ("agent_name", name)));
            let query: Vec<_> = query.map(|(key, value)| format!("{key}={}", query_value(value))).collect();
            // The dashboard puts a token of its own in place of that word.
            let url = format!("jetbrains://gateway/coder?{}&token=$SESSION_TOKEN", query.join("&"));
            let code = code.to_lowercase();
            let agent = inputs.agent_name.as_ref().map(|name| format!("-{}", name.to_lowercase())).unwrap_or_default();
            parts.add(
                on_agent::<App>(format!("{}-{code}", call.urn().name()), &inputs.agent_id)
                    .derive("url", url, &["folder", "builds", "agentName"])
                    .derive("slug", format!("jetbrains-{code}{agent}"), &["agentName"])
                    .derive("group", inputs.group.clone(), &["group"])
                    .derive("order", inputs.order, &["order"])
                    .set("displayName", name)
                    .set("icon", format!("/icon/{icon}.svg"))
                    .set("external", true),
            );
        }
        parts.output("ides", Vec::from_iter(chosen), &["ides", "parameterName"]);
        Ok(())
    }
}
