//! Each of Coder's resources as its provisioner message, field by field.

use pulumi_coder_model::{
    Agent, App, Devcontainer, DisplayApps, Env, ExternalAuth, FormType, OpenIn, Parameter, Script, Share,
    StartupScriptBehavior, WorkspacePreset,
};
use pulumi_coder_plugin::Decoded;
use pulumi_coder_protos::provisioner as wire;

use crate::{attachments::Attached, graph::Node};

/// An agent, without its `auth` and dev containers.
pub(crate) fn agent(node: &Node, inputs: Decoded<Agent>, attached: Attached) -> wire::Agent {
    let Decoded { value: agent, marks, .. } = inputs;
    let startup = wire::Script {
        display_name: "Startup Script".to_owned(),
        icon: "/emojis/25b6-fe0f.png".to_owned(),
        log_path: "coder-startup-script.log".to_owned(),
        script: agent.startup_script,
        run_on_start: true,
        start_blocks_login: agent.startup_script_behavior == StartupScriptBehavior::Blocking,
        ..wire::Script::default()
    };
    let shutdown = wire::Script {
        display_name: "Shutdown Script".to_owned(),
        icon: "/emojis/25c0.png".to_owned(),
        log_path: "coder-shutdown-script.log".to_owned(),
        script: agent.shutdown_script,
        run_on_stop: true,
        ..wire::Script::default()
    };
    let own_scripts = [("startupScript", startup), ("shutdownScript", shutdown)].into_iter();
    let own_scripts = own_scripts.filter(|(path, script)| !script.script.is_empty() || !marks.is_known(path));
    // Entries whose keys a plan does not know would all have the same one, which Coder refuses.
    let metadata = agent.metadata.into_iter().filter(|item| !item.key.is_empty()).map(|item| wire::agent::Metadata {
        key: item.key,
        display_name: item.display_name,
        script: item.script,
        interval: item.interval,
        timeout: item.timeout,
        order: item.order,
    });
    let monitoring = agent.resources_monitoring.unwrap_or_default();
    let memory =
        monitoring.memory.map(|one| wire::MemoryResourceMonitor { enabled: one.enabled, threshold: one.threshold });
    let volumes = monitoring
        .volumes
        .into_iter()
        .filter(|one| !one.path.is_empty())
        .map(|one| wire::VolumeResourceMonitor { path: one.path, enabled: one.enabled, threshold: one.threshold });
    let DisplayApps { vscode, vscode_insiders, web_terminal, ssh_helper, port_forwarding_helper } = agent.display_apps;
    wire::Agent {
        id: node.id().unwrap_or_default().to_owned(),
        name: node.name().to_owned(),
        env: agent.env,
        operating_system: agent.os.to_string(),
        architecture: agent.arch.to_string(),
        directory: agent.dir,
        connection_timeout_seconds: agent.connection_timeout,
        troubleshooting_url: agent.troubleshooting_url,
        motd_file: agent.motd_file,
        order: agent.order,
        api_key_scope: agent.api_key_scope.to_string(),
        metadata: metadata.collect(),
        display_apps: Some(wire::DisplayApps {
            vscode,
            vscode_insiders,
            web_terminal,
            ssh_helper,
            port_forwarding_helper,
        }),
        resources_monitoring: Some(wire::ResourcesMonitoring { memory, volumes: volumes.collect() }),
        scripts: own_scripts.map(|(_, script)| script).chain(attached.scripts).collect(),
        apps: attached.apps,
        extra_envs: attached.envs,
        ..wire::Agent::default()
    }
}

pub(crate) fn devcontainer(node: &Node, devcontainer: Devcontainer, attached: Attached) -> wire::Devcontainer {
    wire::Devcontainer {
        id: node.id().unwrap_or_default().to_owned(),
        name: node.name().to_owned(),
        subagent_id: node.shown("subagentId").unwrap_or_default().to_owned(),
        workspace_folder: devcontainer.workspace_folder,
        config_path: devcontainer.config_path,
        apps: attached.apps,
        scripts: attached.scripts,
        envs: attached.envs,
    }
}

pub(crate) fn app(id: &str, app: App) -> wire::App {
    let sharing_level = match app.share {
        Share::Owner => wire::AppSharingLevel::Owner,
        Share::Authenticated => wire::AppSharingLevel::Authenticated,
        Share::Public => wire::AppSharingLevel::Public,
    };
    let open_in = match app.open_in {
        OpenIn::SlimWindow => wire::AppOpenIn::SlimWindow,
        OpenIn::Tab => wire::AppOpenIn::Tab,
    };
    wire::App {
        id: id.to_owned(),
        display_name: if app.display_name.is_empty() { crate::resources::fit(&app.slug, 64) } else { app.display_name },
        slug: app.slug,
        command: app.command,
        url: app.url,
        icon: app.icon,
        subdomain: app.subdomain,
        healthcheck: app.healthcheck.map(|check| wire::Healthcheck {
            url: check.url,
            interval: check.interval,
            threshold: check.threshold,
        }),
        sharing_level: sharing_level.into(),
        external: app.external,
        order: app.order,
        hidden: app.hidden,
        open_in: open_in.into(),
        group: app.group,
        tooltip: app.tooltip,
    }
}

pub(crate) fn script(script: Script) -> wire::Script {
    wire::Script {
        display_name: script.display_name,
        icon: script.icon,
        script: script.script,
        cron: script.cron,
        start_blocks_login: script.start_blocks_login,
        run_on_start: script.run_on_start,
        run_on_stop: script.run_on_stop,
        timeout_seconds: script.timeout.unwrap_or_default(),
        log_path: script.log_path,
        ..wire::Script::default()
    }
}

pub(crate) fn env(env: Env) -> wire::Env {
    wire::Env { name: env.name, value: env.value, merge_strategy: env.merge_strategy.to_string() }
}

pub(crate) fn parameter(parameter: &Parameter) -> wire::RichParameter {
    let form_type = match parameter.resolved_form_type() {
        FormType::Radio => wire::ParameterFormType::Radio,
        FormType::Dropdown => wire::ParameterFormType::Dropdown,
        FormType::Input => wire::ParameterFormType::Input,
        FormType::Textarea => wire::ParameterFormType::Textarea,
        FormType::Slider => wire::ParameterFormType::Slider,
        FormType::Checkbox => wire::ParameterFormType::Checkbox,
        FormType::Switch => wire::ParameterFormType::Switch,
        FormType::TagSelect => wire::ParameterFormType::Tagselect,
        FormType::MultiSelect => wire::ParameterFormType::Multiselect,
    };
    let parameter = parameter.clone();
    let validation = parameter.validation.unwrap_or_default();
    let options = parameter.options.into_iter().map(|option| wire::RichParameterOption {
        name: option.name,
        description: option.description,
        value: option.value,
        icon: option.icon,
    });
    wire::RichParameter {
        name: parameter.name,
        display_name: parameter.display_name,
        description: parameter.description,
        r#type: parameter.r#type.to_string(),
        form_type: form_type.into(),
        mutable: parameter.mutable,
        ephemeral: parameter.ephemeral,
        required: parameter.default.is_none(),
        default_value: parameter.default.unwrap_or_default(),
        icon: parameter.icon,
        order: parameter.order,
        options: options.collect(),
        validation_regex: validation.regex,
        validation_error: validation.error,
        validation_min: validation.min,
        validation_max: validation.max,
        validation_monotonic: validation.monotonic.map(|direction| direction.to_string()).unwrap_or_default(),
    }
}

pub(crate) fn preset(preset: &WorkspacePreset) -> wire::Preset {
    let preset = preset.clone();
    let prebuilds = preset.prebuilds.unwrap_or_default();
    let scheduling = prebuilds.scheduling.map(|scheduling| {
        let schedules = scheduling.schedules.into_iter();
        let schedule = schedules.map(|one| wire::Schedule { cron: one.cron, instances: one.instances }).collect();
        wire::Scheduling { timezone: scheduling.timezone, schedule }
    });
    wire::Preset {
        name: preset.name,
        description: preset.description,
        icon: preset.icon,
        default: preset.default,
        parameters: preset.parameters.into_iter().map(|(name, value)| wire::PresetParameter { name, value }).collect(),
        prebuild: Some(wire::Prebuild {
            instances: prebuilds.instances,
            expiration_policy: prebuilds.expiration_policy.map(|policy| wire::ExpirationPolicy { ttl: policy.ttl }),
            scheduling,
        }),
    }
}

pub(crate) fn external_auth(auth: &ExternalAuth) -> wire::ExternalAuthProviderResource {
    wire::ExternalAuthProviderResource { id: auth.provider_id.clone(), optional: auth.optional }
}
