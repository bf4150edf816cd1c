//! A template or a workspace at a glance. It shows no token, no environment and no sensitive value.

use std::{collections::BTreeMap, fmt, time::Duration};

use console::style;
use pulumi_coder_model::{BuildContext, Declarations, Transition};
use pulumi_coder_protos::provisioner::{Agent, App, GraphComplete, Preset, Resource, RichParameter};

use super::table;

/// What a check or a build came to.
pub struct Summary<'a> {
    graph: &'a GraphComplete,
    declarations: &'a Declarations,
    /// A workspace's parameter values. A template has none.
    values: Option<&'a BTreeMap<String, String>>,
    verdict: String,
}

impl<'a> Summary<'a> {
    pub fn of_template(graph: &'a GraphComplete, declarations: &'a Declarations) -> Self {
        Self { graph, declarations, values: None, verdict: "The template is ready for Coder.".to_owned() }
    }

    /// `took` is absent for a dry run.
    pub fn of_build(
        graph: &'a GraphComplete,
        declarations: &'a Declarations,
        context: &'a BuildContext,
        took: Option<Duration>,
    ) -> Self {
        let done = match context.transition {
            Transition::Start => "started",
            Transition::Stop => "stopped",
            Transition::Destroy => "deleted",
        };
        let name = &context.workspace.name;
        let verdict = took.map_or_else(
            || format!("Workspace {name} would be {done}. Nothing was changed."),
            |took| format!("Workspace {name} {done} in {:.2}s.", took.as_secs_f64()),
        );
        Self { graph, declarations, values: Some(&context.parameters), verdict }
    }

    fn hide_if_secret(&self, parameter: &str, value: &str) -> String {
        let is_secret = self.declarations.parameter(parameter).is_none_or(|parameter| parameter.secret);
        if is_secret { "[secret]".to_owned() } else { one_line(value) }
    }

    fn parameter(&self, parameter: &RichParameter) -> [String; 2] {
        let value = self.values.and_then(|values| values.get(&parameter.name));
        let value = value.or((!parameter.required).then_some(&parameter.default_value));
        let value = value.map_or("(required)".to_owned(), |value| self.hide_if_secret(&parameter.name, value));
        let options: Vec<_> =
            parameter.options.iter().map(|option| self.hide_if_secret(&parameter.name, &option.value)).collect();
        let notes = [
            Some(parameter.r#type.clone()),
            (!options.is_empty()).then(|| format!("one of {}", one_line(&options.join(" | ")))),
            parameter.validation_min.map(|min| format!("at least {min}")),
            parameter.validation_max.map(|max| format!("at most {max}")),
            (!parameter.mutable).then(|| "immutable".to_owned()),
            parameter.ephemeral.then(|| "ephemeral".to_owned()),
        ];
        [format!("  {} = {value}", parameter.name), dim(&notes.into_iter().flatten().collect::<Vec<_>>().join(", "))]
    }

    fn preset(&self, preset: &Preset) -> [String; 3] {
        let values =
            preset.parameters.iter().map(|one| format!("{}={}", one.name, self.hide_if_secret(&one.name, &one.value)));
        let prebuild = preset.prebuild.clone().unwrap_or_default();
        let ttl = prebuild.expiration_policy.map(|policy| policy.ttl).filter(|&ttl| ttl > 0);
        let notes = [
            preset.default.then(|| "default".to_owned()),
            (prebuild.instances > 0).then(|| format!("{} prebuilt", prebuild.instances)),
            ttl.map(|ttl| format!("expiring after {:#}", jiff::SignedDuration::from_secs(ttl.into()))),
            prebuild
                .scheduling
                .map(|scheduling| format!("{} schedules in {}", scheduling.schedule.len(), scheduling.timezone)),
        ];
        [
            format!("  {}", preset.name),
            values.collect::<Vec<_>>().join(" "),
            dim(&notes.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        ]
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let accounts = self.graph.external_auth_providers.iter();
        let accounts =
            accounts.map(|one| [format!("  {}", one.id), dim(if one.optional { "optional" } else { "required" })]);
        let sections = [
            ("Resources", table(self.graph.resources.iter().flat_map(resource_rows).collect())),
            ("Parameters", table(self.graph.parameters.iter().map(|parameter| self.parameter(parameter)).collect())),
            ("Presets", table(self.graph.presets.iter().map(|preset| self.preset(preset)).collect())),
            ("External auth", table(accounts.collect())),
        ];
        for (heading, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
            write!(f, "\n{}\n{rows}", style(heading).bold())?;
        }
        writeln!(f, "\n{}", style(&self.verdict).green())
    }
}

fn resource_rows(resource: &Resource) -> Vec<[String; 2]> {
    let cost = if resource.daily_cost == 0 { String::new() } else { format!(", {} a day", resource.daily_cost) };
    let mut rows = vec![[format!("  {}", resource.name), dim(&format!("{}{cost}", resource.r#type))]];
    for item in &resource.metadata {
        rows.push([
            format!("    {}", item.key),
            if item.sensitive { "[secret]".to_owned() } else { one_line(&item.value) },
        ]);
    }
    rows.extend(resource.agents.iter().flat_map(agent_rows));
    rows
}

fn agent_rows(agent: &Agent) -> Vec<[String; 2]> {
    let mut rows = vec![[
        format!("    agent {}", style(&agent.name).cyan()),
        format!("{}/{}", agent.operating_system, agent.architecture),
    ]];
    rows.extend(agent.apps.iter().map(|app| [format!("      app {}", app.slug), address(app)]));
    rows.extend(agent.scripts.iter().map(|script| [format!("      script {}", script.display_name), String::new()]));
    rows.extend(
        agent
            .devcontainers
            .iter()
            .map(|one| [format!("      devcontainer {}", one.name), one.workspace_folder.clone()]),
    );
    rows
}

/// Only the scheme and the host: the rest of a URL, like a command, often carries a token.
fn address(app: &App) -> String {
    let Some((scheme, rest)) = app.url.split_once("://") else { return String::new() };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    format!("{scheme}://{}", authority.rsplit('@').next().unwrap_or_default())
}

fn one_line(text: &str) -> String {
    console::truncate_str(&text.replace(char::is_control, " "), 60, "…").into_owned()
}

fn dim(text: &str) -> String {
    style(text).dim().to_string()
}
