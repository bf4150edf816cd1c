//! Each message as the attributes of its Terraform resource. Coder applies no default, so all are written out.

use pulumi_coder_protos::provisioner::{
    Agent, App, AppOpenIn, AppSharingLevel, Devcontainer, Env, ParameterFormType, Preset, Resource, RichParameter,
    Script, agent::Auth,
};
use serde_json::{Map, Value, json};

/// Nested blocks are arrays, even those that occur at most once.
fn blocks<T>(items: impl IntoIterator<Item = T>, block: impl Fn(T) -> Value) -> Value {
    items.into_iter().map(block).collect()
}

pub(crate) fn agent(agent: &Agent, id: &str) -> Value {
    let (auth, token) = match &agent.auth {
        Some(Auth::Token(token)) => ("token", token.as_str()),
        // Coder only asks whether this is "token".
        Some(Auth::InstanceId(_)) => ("instance-identity", ""),
        None => ("token", ""),
    };
    json!({
        "id": id,
        "auth": auth,
        "token": token,
        "os": agent.operating_system,
        "arch": agent.architecture,
        "dir": agent.directory,
        "env": agent.env,
        "api_key_scope": agent.api_key_scope,
        "connection_timeout": agent.connection_timeout_seconds,
        "troubleshooting_url": agent.troubleshooting_url,
        "motd_file": agent.motd_file,
        "order": agent.order,
        "metadata": blocks(&agent.metadata, |item| json!({
            "key": item.key,
            "display_name": item.display_name,
            "script": item.script,
            "interval": item.interval,
            "timeout": item.timeout,
            "order": item.order,
        })),
        "display_apps": blocks(&agent.display_apps, |apps| json!({
            "vscode": apps.vscode,
            "vscode_insiders": apps.vscode_insiders,
            "web_terminal": apps.web_terminal,
            "ssh_helper": apps.ssh_helper,
            "port_forwarding_helper": apps.port_forwarding_helper,
        })),
        "resources_monitoring": blocks(&agent.resources_monitoring, |monitors| json!({
            "memory": blocks(&monitors.memory, |one| json!({ "enabled": one.enabled, "threshold": one.threshold })),
            "volume": blocks(&monitors.volumes, |one| {
                json!({ "path": one.path, "enabled": one.enabled, "threshold": one.threshold })
            }),
        })),
    })
}

pub(crate) fn app(app: &App, agent_id: &str) -> Value {
    json!({
        "id": app.id,
        "agent_id": agent_id,
        "slug": app.slug,
        "display_name": app.display_name,
        "icon": app.icon,
        "url": app.url,
        "command": app.command,
        "external": app.external,
        "share": match app.sharing_level() {
            AppSharingLevel::Owner => "owner",
            AppSharingLevel::Authenticated => "authenticated",
            AppSharingLevel::Public => "public",
        },
        "subdomain": app.subdomain,
        "healthcheck": blocks(&app.healthcheck, |check| {
            json!({ "url": check.url, "interval": check.interval, "threshold": check.threshold })
        }),
        "order": app.order,
        "group": app.group,
        "hidden": app.hidden,
        "open_in": if app.open_in() == AppOpenIn::Tab { "tab" } else { "slim-window" },
        "tooltip": app.tooltip,
    })
}

/// Also for an agent's startup and shutdown scripts, which are ordinary scripts by now.
pub(crate) fn script(script: &Script, agent_id: &str) -> Value {
    json!({
        "agent_id": agent_id,
        "display_name": script.display_name,
        "icon": script.icon,
        "script": script.script,
        "cron": script.cron,
        "log_path": script.log_path,
        "start_blocks_login": script.start_blocks_login,
        "run_on_start": script.run_on_start,
        "run_on_stop": script.run_on_stop,
        "timeout": script.timeout_seconds,
    })
}

pub(crate) fn variable(variable: &Env, agent_id: &str) -> Value {
    json!({
        "agent_id": agent_id,
        "name": variable.name,
        "value": variable.value,
        "merge_strategy": variable.merge_strategy,
    })
}

pub(crate) fn devcontainer(container: &Devcontainer, agent_id: &str, subagent_id: &str) -> Value {
    json!({
        "id": container.id,
        "agent_id": agent_id,
        "workspace_folder": container.workspace_folder,
        "config_path": container.config_path,
        "subagent_id": subagent_id,
    })
}

pub(crate) fn metadata(resource: &Resource) -> Value {
    json!({
        "hide": resource.hide,
        "icon": resource.icon,
        "daily_cost": resource.daily_cost,
        "item": blocks(&resource.metadata, |item| {
            json!({ "key": item.key, "value": item.value, "sensitive": item.sensitive, "is_null": item.is_null })
        }),
    })
}

pub(crate) fn parameter(parameter: &RichParameter) -> Value {
    json!({
        "name": parameter.name,
        "display_name": parameter.display_name,
        "description": parameter.description,
        "type": parameter.r#type,
        "form_type": form_type(parameter.form_type()),
        "mutable": parameter.mutable,
        "default": parameter.default_value,
        "optional": !parameter.required,
        "icon": parameter.icon,
        "order": parameter.order,
        "ephemeral": parameter.ephemeral,
        "option": blocks(&parameter.options, |option| {
            json!({ "name": option.name, "description": option.description, "value": option.value, "icon": option.icon })
        }),
        "validation": [{
            "min": parameter.validation_min.unwrap_or(0),
            "min_disabled": parameter.validation_min.is_none(),
            "max": parameter.validation_max.unwrap_or(0),
            "max_disabled": parameter.validation_max.is_none(),
            "regex": parameter.validation_regex,
            "error": parameter.validation_error,
            "monotonic": parameter.validation_monotonic,
        }],
    })
}

fn form_type(form_type: ParameterFormType) -> &'static str {
    match form_type {
        ParameterFormType::Default => "",
        ParameterFormType::FormError => "error",
        ParameterFormType::Radio => "radio",
        ParameterFormType::Dropdown => "dropdown",
        ParameterFormType::Input => "input",
        ParameterFormType::Textarea => "textarea",
        ParameterFormType::Slider => "slider",
        ParameterFormType::Checkbox => "checkbox",
        ParameterFormType::Switch => "switch",
        ParameterFormType::Tagselect => "tag-select",
        ParameterFormType::Multiselect => "multi-select",
    }
}

pub(crate) fn preset(preset: &Preset) -> Value {
    let parameters: Map<_, _> = preset.parameters.iter().map(|one| (one.name.clone(), json!(one.value))).collect();
    json!({
        "name": preset.name,
        "description": preset.description,
        "icon": preset.icon,
        "default": preset.default,
        "parameters": parameters,
        "prebuilds": blocks(&preset.prebuild, |prebuild| json!({
            "instances": prebuild.instances,
            "expiration_policy": blocks(&prebuild.expiration_policy, |policy| json!({ "ttl": policy.ttl })),
            "scheduling": blocks(&prebuild.scheduling, |scheduling| json!({
                "timezone": scheduling.timezone,
                "schedule": blocks(&scheduling.schedule, |one| json!({ "cron": one.cron, "instances": one.instances })),
            })),
        })),
    })
}
