//! The generated crate's `Cargo.toml`, and its features.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::{emit, names, names::ModulePath};
use crate::Package;

/// With more resources and functions than this, no module is compiled until its feature is asked for.
const LARGE: usize = 100;

/// The name of the crate that is generated for a package.
pub fn crate_name(package: &str) -> String {
    format!("pulumi-{}-sdk", names::snake(package).trim_matches('_').replace('_', "-"))
}

/// Each module that has items, with the modules that it needs.
pub struct Features {
    needs: BTreeMap<ModulePath, BTreeSet<ModulePath>>,
    /// The top module and all that it needs.
    always: BTreeSet<ModulePath>,
}

fn feature(path: &[String]) -> String {
    let name = path.iter().map(|level| level.trim_matches('_')).collect::<Vec<_>>().join("-");
    if ["default", "full"].contains(&&*name) { name + "_" } else { name }
}

impl Features {
    pub fn of(mut needs: BTreeMap<ModulePath, BTreeSet<ModulePath>>) -> Self {
        // A module cannot be had without the modules above it, and so without their items.
        let filled: BTreeSet<_> = needs.keys().cloned().collect();
        for (path, needed) in &mut needs {
            needed.extend(filled.iter().filter(|other| path.starts_with(other) && *other != path).cloned());
        }
        let mut always = BTreeSet::new();
        let mut pending = vec![ModulePath::new()];
        while let Some(path) = pending.pop() {
            if always.insert(path.clone()) {
                pending.extend(needs.get(&path).into_iter().flatten().cloned());
            }
        }
        Self { needs, always }
    }

    /// The attribute that compiles a module only if it, or one below it, is asked for.
    pub fn gate(&self, module: &ModulePath) -> String {
        let within: Vec<_> = self.needs.keys().filter(|path| path.starts_with(module)).collect();
        let conditions: Vec<_> = within.iter().map(|path| format!("feature = {:?}", feature(path))).collect();
        match &conditions[..] {
            _ if within.iter().any(|path| self.always.contains(*path)) => String::new(),
            [condition] => format!("#[cfg({condition})]\n"),
            _ => format!("#[cfg(any({}))]\n", conditions.join(", ")),
        }
    }

    fn table(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut table = BTreeMap::<_, BTreeSet<_>>::new();
        for (path, needed) in self.needs.iter().filter(|(path, _)| !path.is_empty()) {
            let name = feature(path);
            let others = needed.iter().filter(|other| !other.is_empty()).map(|other| feature(other));
            table.entry(name.clone()).or_default().extend(others.filter(|other| *other != name));
        }
        table
    }
}

/// Strings and lists of them are written as JSON, which TOML reads alike.
pub fn render(package: &Package, core_sdk: &str, features: &Features) -> String {
    let version = package.version.as_deref().unwrap_or_default();
    let mut text = format!("# Generated from the schema of the Pulumi package {:?}. Do not edit.\n", package.name);
    emit!(text, "[package]\nname = {}", json!(crate_name(&package.name)));
    emit!(text, "version = {}", json!(if version.is_empty() { "0.0.0" } else { version.trim_start_matches('v') }));
    emit!(text, "edition = \"2024\"\n\n[package.metadata.pulumi]");
    let (plugin, plugin_version) = match &package.parameterization {
        Some(given) => (&given.base_name, &*given.base_version),
        None => (&package.name, version),
    };
    emit!(text, "plugin = {}\nversion = {}", json!(plugin), json!(plugin_version));
    if let Some(url) = &package.plugin_download_url {
        emit!(text, "server = {}", json!(url));
    }
    if let Some(given) = &package.parameterization {
        emit!(text, "\n[package.metadata.pulumi.parameterization]\nname = {}", json!(package.name));
        emit!(text, "version = {}\nvalue = {}", json!(version), json!(given.parameter));
    }
    emit!(text, "\n[dependencies]\npulumi-sdk = {{ path = {} }}", json!(core_sdk));
    let table = features.table();
    if !table.is_empty() {
        let small = package.resources.len() + package.functions.len() <= LARGE;
        emit!(text, "\n[features]\ndefault = {}", if small { "[\"full\"]" } else { "[]" });
        emit!(text, "full = {}", json!(table.keys().collect::<Vec<_>>()));
        for (name, needed) in &table {
            emit!(text, "{name} = {}", json!(needed));
        }
    }
    // The one character that JSON leaves bare and TOML refuses.
    text.replace('\u{7f}', "\\u007f")
}
