//! The rules on each resource's inputs.

use pulumi_coder_model::*;
use pulumi_coder_plugin::{UNKNOWN, Value};
use serde_json::json;

use crate::table;

#[test]
fn agent() {
    let item = |key: &str| json!({ "key": key, "script": "date", "interval": 5 });
    let volume = |path: &str| json!({ "path": path, "enabled": true, "threshold": 90 });
    let volumes = |paths: &[&str]| json!({ "volumes": paths.iter().map(|path| volume(path)).collect::<Vec<_>>() });
    table::<Agent>(
        json!({ "os": "linux", "arch": "amd64" }),
        [
            (json!({ "arch": "armv7", "connectionTimeout": 0, "dir": "~" }), ""),
            (json!({ "os": "plan9" }), r#"os is "plan9"; use one of linux, darwin, windows"#),
            (json!({ "os": "darwin", "arch": "armv7" }), r#"arch is "armv7"; Coder has no such agent for darwin"#),
            (json!({ "os": UNKNOWN, "arch": "armv7" }), ""),
            (json!({ "auth": "password" }), r#"auth is "password"; use one of token, google-instance-identity"#),
            (json!({ "connectionTimeout": -1 }), "connectionTimeout is -1; use 0 or more"),
            (json!({ "dir": "/work" }), "warning: dir is deprecated"),
            (json!({ "metadata": [item("a"), item("a")] }), r#"metadata[1].key is "a"; an earlier entry"#),
            (json!({ "metadata": [item(UNKNOWN), item(UNKNOWN)] }), ""),
            (json!({ "metadata": [item(&"é".repeat(127))] }), ""),
            (json!({ "metadata": [item(&"k".repeat(128))] }), "metadata[0].key is 128 characters long"),
            (json!({ "metadata": [{ "key": "a", "script": "date" }] }), "metadata[0].interval is missing"),
            (json!({ "resourcesMonitoring": {} }), "resourcesMonitoring has no monitor"),
            (json!({ "resourcesMonitoring": { "volumes": UNKNOWN } }), ""),
            (
                json!({ "resourcesMonitoring": { "memory": { "enabled": true, "threshold": 101 } } }),
                "resourcesMonitoring.memory.threshold is 101; use 0 to 100",
            ),
            (json!({ "resourcesMonitoring": volumes(&["/a", "/a"]) }), "resourcesMonitoring.volumes[1].path is"),
            (json!({ "resourcesMonitoring": volumes(&["C:\\"]) }), "resourcesMonitoring.volumes[0].path is"),
            (json!({ "resourcesMonitoring": volumes(&["C:\\"]), "os": "windows" }), ""),
        ],
    );
}

#[test]
fn app() {
    let health = json!({ "url": UNKNOWN, "interval": 5, "threshold": 6 });
    table::<App>(
        json!({ "agentId": UNKNOWN, "slug": "a-1" }),
        [
            (json!({}), ""),
            (json!({ "slug": "a--b" }), r#"slug is "a--b"; use lower-case"#),
            (json!({ "slug": "A" }), "slug is"),
            (json!({ "slug": "a-" }), "slug is"),
            (json!({ "slug": "" }), "slug is"),
            (json!({ "slug": "a".repeat(65) }), "slug is too long to be the label"),
            (json!({ "slug": "a".repeat(65), "displayName": "A" }), ""),
            (json!({ "displayName": "é".repeat(33) }), "displayName is 66 bytes long; use at most 64"),
            (json!({ "group": "g".repeat(65) }), "group is 65 bytes"),
            (json!({ "tooltip": "t".repeat(2049) }), "tooltip is 2049 bytes"),
            (json!({ "command": "top", "url": "" }), "command cannot be set together with url"),
            (json!({ "command": "top", "url": UNKNOWN }), ""),
            (json!({ "command": "top", "subdomain": false }), "command cannot be set together with subdomain"),
            (json!({ "command": "top", "healthcheck": health }), "command cannot be set together with healthcheck"),
            (json!({ "external": false, "share": "owner" }), "external cannot be set together with share"),
            (json!({ "external": true, "url": "https://example.com" }), ""),
            (json!({ "openIn": "window" }), r#"openIn is "window"; use one of slim-window, tab"#),
            (json!({ "hidden": true, "order": 1 }), "warning: order has no effect"),
        ],
    );
}

#[test]
fn icons_are_urls_as_go_parses_them() {
    let good = ["", "/icon/a b.svg", "a.svg", "data:image/png;base64,%", "http://[::1]:80/%41?%", "//u:p@h:/é"];
    let bad = ["/a%zz", "a\nb", ":a", "1a:b", "http://h:port/", "http://a b/", "http://[::1/", "/#%"];
    let cases = good.map(|icon| (icon, "")).into_iter().chain(bad.map(|icon| (icon, "icon is")));
    table::<Metadata>(json!({ "resourceId": "x" }), cases.map(|(icon, expected)| (json!({ "icon": icon }), expected)));
}

#[test]
fn script() {
    table::<Script>(
        json!({ "agentId": "a", "displayName": "S", "script": "true", "runOnStop": true }),
        [
            (json!({ "timeout": 1 }), ""),
            (json!({ "timeout": 0 }), "timeout is 0; use 1 second or more"),
            (json!({ "runOnStop": false }), "it would never run"),
            (json!({ "runOnStop": UNKNOWN }), ""),
            (json!({ "runOnStop": false, "cron": "@daily" }), ""),
            (json!({ "startBlocksLogin": true }), "startBlocksLogin needs runOnStart"),
            (json!({ "displayName": "d".repeat(128) }), "displayName is 128 characters long"),
        ],
    );
}

#[test]
fn the_smaller_resources() {
    let names = [("_a1", ""), ("1a", "name is"), ("a-b", "name is"), ("", "name is")];
    table::<Env>(json!({ "agentId": "a" }), names.map(|(name, expected)| (json!({ "name": name }), expected)));
    let items = json!({ "items": [{ "key": "k" }, { "key": "k", "value": "v" }] });
    table::<Metadata>(json!({ "resourceId": "x" }), [(items, r#"items[1].key is "k"; an earlier entry"#)]);
    table::<Devcontainer>(json!({ "agentId": "a" }), [(json!({ "workspaceFolder": "" }), "workspaceFolder is empty")]);
    table::<ExternalAuth>(json!({}), [(json!({ "providerId": "" }), "providerId is empty")]);
    let secret = Value::secret("hunter2").to_deployment();
    table::<WorkspaceTags>(json!({}), [(json!({ "tags": { "a": secret } }), "tags is a secret")]);
}

#[test]
fn preset() {
    let ttl = |ttl: i64| json!({ "prebuilds": { "instances": 1, "expirationPolicy": { "ttl": ttl } } });
    table::<WorkspacePreset>(
        json!({}),
        [
            (ttl(0), ""),
            (ttl(3600), ""),
            (ttl(31_536_000), ""),
            (ttl(600), "prebuilds.expirationPolicy.ttl is 600; use 0 (never expire) or 3600 to 31536000 seconds"),
            (ttl(31_536_001), "prebuilds.expirationPolicy.ttl is"),
            (ttl(1 << 32), "prebuilds.expirationPolicy.ttl is"),
            (json!({ "prebuilds": { "instances": -1 } }), "prebuilds.instances is -1; use 0 or more"),
            (json!({ "name": "" }), "name is empty"),
            (json!({ "description": "d".repeat(129) }), "description is 129 bytes"),
            (json!({ "icon": "i".repeat(257) }), "icon is 257 bytes"),
        ],
    );
}

#[test]
fn agent_names() {
    assert!(["main", "Dev-1", &"a".repeat(64)].iter().all(|name| is_agent_name(name)));
    assert!(!["", "a_b", "-a", "a--b", "é", &"a".repeat(65)].iter().any(|name| is_agent_name(name)));
}
