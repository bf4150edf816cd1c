//! Every attribute arrives in its field of Coder's messages.

use pulumi_coder_protos::to_json;
use serde_json::json;

use crate::Program;

#[test]
fn an_agent_with_everything() {
    let mut program = Program::default();
    let agent = json!({
        "os": "darwin", "arch": "arm64", "apiKeyScope": "no_user_data", "dir": "/d", "env": { "A": "b" }, "order": 3,
        "startupScript": "up", "startupScriptBehavior": "blocking", "shutdownScript": "down", "connectionTimeout": 9,
        "troubleshootingUrl": "/help", "motdFile": "/motd", "displayApps": { "vscode": false, "vscodeInsiders": true },
        "metadata": [{ "key": "k", "displayName": "K", "script": "date", "interval": 1, "timeout": 2, "order": 4 }],
        "resourcesMonitoring": {
            "memory": { "enabled": true, "threshold": 80 }, "volumes": [{ "path": "/v", "enabled": true, "threshold": 90 }],
        },
        "token": "t",
    });
    let web = json!({
        "agentId": "id-main", "slug": "web", "url": "/u", "subdomain": true, "share": "public", "openIn": "tab",
        "icon": "/i", "group": "G", "tooltip": "T", "order": 5, "hidden": true,
        "healthcheck": { "url": "/h", "interval": 6, "threshold": 7 },
    });
    let script = json!({
        "agentId": "id-main", "displayName": "S", "script": "s", "icon": "/s", "logPath": "s.log", "cron": "@daily",
        "runOnStart": true, "runOnStop": true, "startBlocksLogin": true, "timeout": 8,
    });
    program.add("Agent", "main", agent, &[]);
    program.machine("box", &["main"]);
    program.add(
        "App",
        "a",
        json!({ "agentId": "id-main", "slug": "top", "displayName": "Top", "command": "top" }),
        &[],
    );
    program.add("App", "b", web, &[]);
    program.add("App", "c", json!({ "agentId": "id-main", "slug": "out", "external": true }), &[]);
    program.add("Script", "s", script, &[]);
    program.add(
        "Env",
        "e",
        json!({ "agentId": "id-main", "name": "E", "value": "v", "mergeStrategy": "prepend" }),
        &[],
    );
    let devcontainer =
        json!({ "agentId": "id-main", "workspaceFolder": "/w", "configPath": "/c", "subagentId": "sub" });
    program.add("Devcontainer", "dev", devcontainer, &[]);
    let expected = json!({
        "id": "id-main", "name": "main", "token": "t", "operating_system": "darwin", "architecture": "arm64",
        "api_key_scope": "no_user_data", "directory": "/d", "env": { "A": "b" }, "order": "3",
        "connection_timeout_seconds": 9, "troubleshooting_url": "/help", "motd_file": "/motd",
        "display_apps": { "vscode_insiders": true, "web_terminal": true, "ssh_helper": true, "port_forwarding_helper": true },
        "metadata": [{ "key": "k", "display_name": "K", "script": "date", "interval": "1", "timeout": "2", "order": "4" }],
        "resources_monitoring": {
            "memory": { "enabled": true, "threshold": 80 }, "volumes": [{ "path": "/v", "enabled": true, "threshold": 90 }],
        },
        "apps": [
            { "id": "id-a", "slug": "top", "display_name": "Top", "command": "top", "open_in": "SLIM_WINDOW" },
            {
                "id": "id-b", "slug": "web", "display_name": "web", "url": "/u", "subdomain": true, "open_in": "TAB",
                "sharing_level": "PUBLIC", "icon": "/i", "group": "G", "tooltip": "T", "order": "5", "hidden": true,
                "healthcheck": { "url": "/h", "interval": 6, "threshold": 7 },
            },
            { "id": "id-c", "slug": "out", "display_name": "out", "external": true, "open_in": "SLIM_WINDOW" },
        ],
        "scripts": [
            {
                "display_name": "Startup Script", "icon": "/emojis/25b6-fe0f.png", "script": "up", "run_on_start": true,
                "log_path": "coder-startup-script.log", "start_blocks_login": true,
            },
            {
                "display_name": "Shutdown Script", "icon": "/emojis/25c0.png", "script": "down", "run_on_stop": true,
                "log_path": "coder-shutdown-script.log",
            },
            {
                "display_name": "S", "script": "s", "icon": "/s", "log_path": "s.log", "cron": "@daily",
                "run_on_start": true, "run_on_stop": true, "start_blocks_login": true, "timeout_seconds": 8,
            },
        ],
        "extra_envs": [{ "name": "E", "value": "v", "merge_strategy": "prepend" }],
        "devcontainers": [{ "id": "id-dev", "name": "dev", "workspace_folder": "/w", "config_path": "/c", "subagent_id": "sub" }],
    });
    assert_eq!(to_json(&program.start().graph)["resources"][0]["agents"], json!([expected]));
}

#[test]
fn declarations_with_everything() {
    let mut program = Program::default();
    let size = json!({
        "name": "size", "displayName": "Size", "description": "D", "type": "number", "formType": "dropdown", "default": 1,
        "mutable": true, "ephemeral": true, "icon": "/i", "order": 2,
        "options": [{ "name": "One", "value": "1", "description": "O", "icon": "/o" }],
        "validation": { "min": 0, "monotonic": "increasing", "error": "E" },
    });
    let scheduling = json!({ "timezone": "UTC", "schedules": [{ "cron": "* 8 * * *", "instances": 3 }] });
    let large = json!({
        "description": "L", "icon": "/l", "default": true, "parameters": { "size": 1 },
        "prebuilds": { "instances": 2, "expirationPolicy": { "ttl": 3600 }, "scheduling": scheduling },
    });
    program.add("Parameter", "a", size, &[]);
    program.add("Parameter", "b", json!({ "validation": { "regex": "x", "error": "X" } }), &[]);
    program.add("WorkspacePreset", "large", large, &[]);
    program.add("WorkspacePreset", "plain", json!({}), &[]);
    for (name, id, optional) in [("a", "lab", false), ("b", "hub", false), ("c", "lab", true)] {
        program.add("ExternalAuth", name, json!({ "providerId": id, "optional": optional }), &[]);
        program.add("WorkspaceTags", name, json!({ "tags": { id: "yes" } }), &[]);
    }
    let expected = json!({
        "parameters": [
            {
                "name": "size", "display_name": "Size", "description": "D", "type": "number", "form_type": "DROPDOWN",
                "default_value": "1", "mutable": true, "ephemeral": true, "icon": "/i", "order": 2,
                "options": [{ "name": "One", "value": "1", "description": "O", "icon": "/o" }],
                "validation_min": 0, "validation_monotonic": "increasing", "validation_error": "E",
            },
            { "name": "b", "type": "string", "form_type": "INPUT", "required": true, "validation_regex": "x", "validation_error": "X" },
        ],
        "presets": [
            {
                "name": "large", "description": "L", "icon": "/l", "default": true,
                "parameters": [{ "name": "size", "value": "1" }],
                "prebuild": {
                    "instances": 2, "expiration_policy": { "ttl": 3600 },
                    "scheduling": { "timezone": "UTC", "schedule": scheduling["schedules"] },
                },
            },
            { "name": "plain", "prebuild": {} },
        ],
        "external_auth_providers": [{ "id": "hub" }, { "id": "lab", "optional": true }],
    });
    let converted = program.start();
    assert_eq!(to_json(&converted.graph), expected);
    assert_eq!(converted.declarations.tags.keys().collect::<Vec<_>>(), ["hub", "lab"]);
    assert_eq!(pulumi_coder_bridge::declarations(&program.planned().0).unwrap(), converted.declarations);
}
