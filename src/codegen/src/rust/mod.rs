//! A Rust crate from any schema: a builder for each resource, function and input object, and a feature for each module.

mod builder;
mod docs;
mod manifest;
mod members;
mod names;
mod types;
mod unions;

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, engine::general_purpose::STANDARD};

pub use self::manifest::crate_name;
use self::{
    manifest::Features,
    names::{ModulePath, Names, Scope},
};
use crate::{Files, Package, SchemaError};

/// Writes one line of generated code.
macro_rules! emit {
    ($out:expr, $($argument:tt)*) => {{
        $out.push_str(&format!($($argument)*));
        $out.push('\n');
    }};
}
use emit;

/// The whole crate. `core_sdk` is where its manifest finds `pulumi-sdk`.
pub fn generate(package: &Package, core_sdk: &str) -> Result<Files, SchemaError> {
    let (modules, features) = render(package, "crate")?;
    let file = |path: &ModulePath| if path.is_empty() { "lib".to_owned() } else { path.join("/") };
    let mut files: Files = modules.into_iter().map(|(path, text)| (format!("src/{}.rs", file(&path)), text)).collect();
    files.insert("Cargo.toml".into(), manifest::render(package, core_sdk, &features));
    Ok(files)
}

/// `src/generated.rs` for one of our own crates, whose written layer answers the functions and holds the rest.
///
/// Its resources name no plugin version, so that upgrading never changes a stack's default provider.
pub fn generate_own(package: &Package) -> Result<String, SchemaError> {
    let package = Package { version: None, functions: BTreeMap::new(), ..package.clone() };
    Ok(render(&package, "crate::generated")?.0.into_values().collect())
}

/// One module's code, as it is being written.
struct Module<'a> {
    package: &'a Package,
    names: &'a Names,
    /// The path of the package's top module, as code.
    root: &'a str,
    path: ModulePath,
    /// The names of its types.
    scope: Scope,
    code: String,
    /// The names of its unions, by their members' types.
    unions: BTreeMap<Vec<String>, String>,
    /// The other modules that it refers to.
    uses: BTreeSet<ModulePath>,
    /// The setters of its required inputs.
    required: BTreeSet<String>,
}

fn render(package: &Package, root: &str) -> Result<(BTreeMap<ModulePath, String>, Features), SchemaError> {
    let names = Names::assign(package);
    let mut modules = BTreeMap::new();
    for (path, scope) in &names.scopes {
        let (code, unions, uses, required) = Default::default();
        let (path, scope) = (path.clone(), scope.clone());
        modules
            .insert(path.clone(), Module { package, names: &names, root, path, scope, code, unions, uses, required });
    }
    for (token, item) in &names.resources {
        let resource = package.resources.get(token).unwrap_or(&package.provider);
        modules.entry(item.module.clone()).and_modify(|module| module.resource(resource, item));
    }
    for (token, item) in &names.functions {
        modules.entry(item.module.clone()).and_modify(|module| module.function(&package.functions[token], item));
    }
    for (token, item) in &names.types {
        modules.entry(item.module.clone()).and_modify(|module| module.named_type(&package.types[token], item));
    }
    let filled = modules.values().filter(|module| !module.code.is_empty());
    let features = Features::of(filled.map(|module| (module.path.clone(), module.uses.clone())).collect());
    let required = modules.values().flat_map(|module| module.required.clone()).collect();
    let support = package_constant(package)? + &builder::required_traits(&required);
    let mut files = BTreeMap::new();
    for (path, module) in &modules {
        let mut text = header(package, path);
        for child in modules.keys().filter(|other| other.split_last().is_some_and(|(_, parent)| parent == path)) {
            emit!(text, "{}pub mod {};", features.gate(child), child[path.len()]);
        }
        if !module.code.is_empty() {
            text.push_str(IMPORTS);
            text.push_str(&module.code);
        }
        files.insert(path.clone(), text + if path.is_empty() { &support } else { "" });
    }
    Ok((files, features))
}

const IMPORTS: &str = "
#[allow(unused_imports)]
use {
    pulumi_sdk::{self as sdk, generated::{Given, Missing}},
    std::{collections::BTreeMap, marker::PhantomData},
};
";

fn header(package: &Package, path: &ModulePath) -> String {
    let mut text = format!("// Generated from the schema of the Pulumi package {:?}. Do not edit.\n\n", package.name);
    if path.is_empty() {
        let about = package.description.as_deref().map(docs::summary).filter(|lines| !lines.is_empty());
        for line in about.unwrap_or_else(|| vec![format!("The Pulumi package {:?}.", package.name)]) {
            emit!(text, "{}", format!("//! {line}").trim_end());
        }
        text.push_str("#![allow(deprecated, missing_docs, clippy::all, rustdoc::all)]\n");
    }
    text + "#![cfg_attr(rustfmt, rustfmt_skip)]\n\n"
}

fn package_constant(package: &Package) -> Result<String, SchemaError> {
    let version = package.version.as_deref().unwrap_or_default();
    let (plugin, plugin_version, parameterization) = match &package.parameterization {
        None => (&package.name, version, "None".to_owned()),
        Some(given) => {
            let value = STANDARD.decode(&given.parameter).map_err(|_| SchemaError::Malformed {
                token: "parameterization".into(),
                problem: "its parameter is not base64".into(),
            })?;
            let (name, value, extends) = (&package.name, value.escape_ascii(), given.extends);
            let fields = format!("name: {name:?}, version: {version:?}, value: b\"{value}\", extends: {extends}");
            let code = format!("Some(sdk::generated::Parameterization {{ {fields} }})");
            (&given.base_name, &*given.base_version, code)
        }
    };
    let url = package.plugin_download_url.as_deref().unwrap_or_default();
    Ok(format!(
        "
static PACKAGE: sdk::generated::Package = sdk::generated::Package {{
    plugin: {plugin:?},
    version: {plugin_version:?},
    download_url: {url:?},
    parameterization: {parameterization},
}};
"
    ))
}
