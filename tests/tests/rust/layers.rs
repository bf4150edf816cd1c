//! Which of the workspace's crates may depend on which.

use std::{fs, path::Path};

use pulumi_coder_tests::checkout;
use toml::{Table, Value};

/// These do no I/O of their own, so that they are tested in milliseconds.
const PURE: [&str; 4] = ["src/model", "src/bridge", "src/mirror", "src/codegen"];

fn manifest(folder: impl AsRef<Path>) -> Table {
    fs::read_to_string(checkout().join(folder).join("Cargo.toml")).unwrap().parse().unwrap()
}

#[test]
fn each_crate_depends_only_on_those_listed_before_it() {
    let root = manifest(".");
    let folders: Vec<_> = root["workspace"]["members"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let manifests: Vec<_> = folders.iter().map(manifest).collect();
    let place = |name: &str| manifests.iter().position(|manifest| manifest["package"]["name"].as_str() == Some(name));
    let mut links = 0;
    for (own, folder) in folders.iter().enumerate().filter(|(_, folder)| !folder.starts_with("tests")) {
        let tables = ["dependencies", "build-dependencies"].map(|kind| manifests[own].get(kind)?.as_table());
        for name in tables.into_iter().flatten().flat_map(Table::keys) {
            assert!(!(PURE.contains(folder) && name == "tokio"), "{folder} must do no I/O");
            let Some(other) = place(name) else { continue };
            assert!(other < own, "{folder} depends on {name}, which Cargo.toml lists after it");
            // The SDK is unpacked into users' projects, without the rest.
            assert!(!folder.starts_with("sdk/") || folders[other].starts_with("sdk/"), "{folder} depends on {name}");
            links += 1;
        }
    }
    assert!(links > folders.len(), "only {links} dependencies were found");
}
