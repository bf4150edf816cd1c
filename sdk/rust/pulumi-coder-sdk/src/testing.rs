//! Unit tests of a template, with no engine, provider or infrastructure. `pulumi-coder check` applies the providers' rules.

use std::sync::{Arc, OnceLock};

use pulumi_sdk::{
    Context, Map, Result, Value,
    testing::{MockResource, MockStack, Mocks},
};
use serde_json::{Value as Json, json};

use crate::parameter::{self, Declaration};

/// By type token, the outputs that a provider always computes. `{name}` stands for the logical name.
const COMPUTED: &str = include_str!("mocks.json");

type Adjustment = Box<dyn FnOnce(Mocks) -> Mocks>;

/// One pretend build. An agent called `main` gets the token `main-token`, and other outputs are made up alike.
#[must_use]
pub struct Build {
    /// The `coder:*` config.
    context: Json,
    adjustments: Vec<Adjustment>,
}

impl Build {
    fn new(transition: &str) -> Self {
        Self { context: json!({"transition": transition, "url": "https://coder.example.com"}), adjustments: Vec::new() }
    }

    /// A build that starts the workspace.
    pub fn start() -> Self {
        Self::new("start")
    }

    /// A build that stops it.
    pub fn stop() -> Self {
        Self::new("stop")
    }

    /// A build that deletes it.
    pub fn destroy() -> Self {
        Self::new("destroy")
    }

    /// Makes it a template import, where required parameters read as placeholders.
    pub fn importing(mut self) -> Self {
        self.context["importing"] = true.into();
        self
    }

    /// Gives a parameter a value.
    pub fn parameter(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.context["parameters"][name] = value.into();
        self
    }

    /// Sets `id`, `name`, `is_prebuild` or another key of the config `coder:workspace`.
    pub fn workspace(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.context["workspace"][key] = value.into();
        self
    }

    /// Sets `name`, `email`, `groups` or another key of the config `coder:owner`.
    pub fn owner(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.context["owner"][key] = value.into();
        self
    }

    /// Sets a template variable. `Pulumi.yaml` is not read, so its defaults do not apply.
    pub fn variable(self, name: &str, value: impl ToString) -> Self {
        let (name, value) = (name.to_owned(), value.to_string());
        self.mocks(move |mocks| mocks.config(&name, value))
    }

    /// Adds mocks for other providers, or replaces those of ours.
    pub fn mocks(mut self, adjust: impl FnOnce(Mocks) -> Mocks + 'static) -> Self {
        self.adjustments.push(Box::new(adjust));
        self
    }

    /// Runs the program to its end.
    pub fn run(self, program: impl FnOnce(&Context) -> Result<()>) -> Result<MockStack> {
        let mut mocks = Mocks::new();
        for (key, value) in self.context.as_object().into_iter().flatten() {
            mocks =
                mocks.config(&format!("coder:{key}"), value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        }
        let running = Arc::new(OnceLock::new());
        for (token, table) in serde_json::from_str::<serde_json::Map<_, _>>(COMPUTED)? {
            let running = running.clone();
            mocks = mocks.resource(&token, move |resource| computed(resource, &table, running.get()));
        }
        let mocks = self.adjustments.into_iter().fold(mocks, |mocks, adjust| adjust(mocks));
        mocks.run(|ctx| program(running.get_or_init(|| ctx.clone())))
    }
}

fn computed(resource: &MockResource, table: &Json, ctx: Option<&Context>) -> Result<Map<Value>> {
    let mut outputs = Map::default();
    let secret_if = |is_secret: bool, value: Value| if is_secret { value.secret() } else { value };
    for (key, output) in
        table.as_object().into_iter().flatten().filter(|(key, _)| resource.inputs[key.as_str()].is_null())
    {
        let text = output["value"].as_str().map(|text| text.replace("{name}", &resource.name).into());
        outputs
            .insert(key, secret_if(output["secret"] == true, text.unwrap_or_else(|| output["value"].clone().into())));
    }
    let Some(ctx) = ctx else { return Ok(outputs) };
    if resource.type_token == "coder:index:Agent" {
        outputs
            .insert("initScript", format!("echo agent {} of {}", resource.name, crate::get_workspace(ctx)?.access_url));
    }
    let is_this =
        |other: &&pulumi_sdk::Resource| other.type_token() == parameter::TOKEN && other.logical_name() == resource.name;
    if let Some(declared) = ctx.resources().iter().find(is_this).filter(|_| resource.type_token == parameter::TOKEN) {
        outputs.insert("value", secret_if(resource.inputs["secret"] == true, Declaration(declared).text(&[])?.into()));
        outputs.insert("optional", !resource.inputs["default"].is_null());
    }
    Ok(outputs)
}
