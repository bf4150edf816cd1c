//! The Python and TypeScript SDKs, their starters, and the provider under plain Pulumi.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod options;
mod plain;
mod protos;
mod starters;
mod units;

use std::{fs, os::unix::fs::symlink, path::Path};

use pulumi_coder_tests::{RunExt, Sandbox, binary, checkout, tools};
use serde_json::Value;

fn copy(sandbox: &Sandbox, from: impl AsRef<Path>, to: &str) {
    let to = sandbox.path(to);
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    sandbox.command("cp").arg("-R").arg(checkout().join(from)).arg(to).run().ok();
}

/// Gives everything in the sandbox our npm packages, merely copied, and the tools' Pulumi SDKs and TypeScript.
fn install_node_packages(sandbox: &Sandbox) {
    copy(sandbox, "sdk/nodejs", "node_modules/@pulumi-coder");
    for package in ["@pulumi", "typescript"] {
        symlink(tools().join("node/node_modules").join(package), sandbox.path("node_modules").join(package)).unwrap();
    }
}

/// Provisioner messages without what differs from one build to the next: ids, tokens and timings.
fn comparable(mut messages: Value) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(fields) => {
                fields.retain(|key, _| !["id", "token", "timings"].contains(&key.as_str()));
                fields.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    strip(&mut messages);
    messages
}

#[test]
fn the_committed_schemas_are_the_providers_own() {
    for name in ["coder", "compute"] {
        let plugin = binary(&format!("pulumi-resource-{name}"));
        let served = Sandbox::default().command(plugin).arg("--schema").run().ok().stdout;
        let committed = fs::read_to_string(checkout().join(format!("sdk/schema/{name}.json"))).unwrap();
        assert!(served == committed, "sdk/schema/{name}.json is stale: run `make generate`");
    }
}
