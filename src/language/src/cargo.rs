//! What to ask Cargo, and how to read its answers. Running it is up to the caller.

use std::{
    collections::BTreeSet,
    path::{Component, Path, PathBuf},
};

use serde::Deserialize;
use serde_json::Value;

use crate::Error;

/// The runtime options of a Rust project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// A prebuilt program, relative to the project. With it, Cargo is not needed.
    pub binary: Option<String>,
    /// Which of the package's binaries is the program.
    pub bin: Option<String>,
    /// The Cargo profile. The default, `dev`, compiles fastest.
    pub profile: Option<String>,
}

impl Options {
    /// Reads options by name. `None` is a value that is not text.
    pub fn parse<'a>(given: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Result<Self, Error> {
        let mut options = Self::default();
        for (name, value) in given {
            let slot = match (name, value) {
                ("binary", Some(_)) => &mut options.binary,
                ("bin", Some(_)) => &mut options.bin,
                ("profile", Some(_)) => &mut options.profile,
                _ => return Err(Error::Option(name.to_owned())),
            };
            *slot = value.map(str::to_owned);
        }
        Ok(options)
    }

    /// The arguments that compile the program. The compiler's messages go to standard error as it wrote them.
    pub fn build_arguments(&self) -> Vec<&str> {
        let mut arguments = vec!["build", "--message-format=json-render-diagnostics"];
        arguments.extend(self.bin.iter().flat_map(|name| ["--bin", name]));
        arguments.extend(self.profile.iter().flat_map(|name| ["--profile", name]));
        arguments
    }
}

/// The program that a build made, from its standard output.
pub fn executable(messages: &str) -> Result<PathBuf, Error> {
    let program = |line: &str| {
        let message: Value = serde_json::from_str(line).ok()?;
        Some((message["target"]["name"].as_str()?.to_owned(), PathBuf::from(message["executable"].as_str()?)))
    };
    let mut programs: Vec<_> = messages.lines().filter_map(program).collect();
    programs.sort();
    match &programs[..] {
        [] => Err(Error::NoProgram),
        [(_, path)] => Ok(path.clone()),
        _ => Err(Error::SeveralPrograms(programs.into_iter().map(|(name, _)| name).collect())),
    }
}

/// The arguments that describe the packages, given the output of `cargo -vV`.
///
/// Without the platform, Cargo would download the dependencies of every other one.
pub fn metadata_arguments(version: &str) -> Vec<&str> {
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    ["metadata", "--format-version=1"]
        .into_iter()
        .chain(host.into_iter().flat_map(|host| ["--filter-platform", host]))
        .collect()
}

/// A crate that the program depends on.
#[derive(Debug)]
pub struct Dependency {
    /// Its name.
    pub name: String,
    /// Its version.
    pub version: String,
    /// Whether the program's own manifest names it.
    pub direct: bool,
    /// The plugin that it is the SDK of.
    pub plugin: Option<Plugin>,
}

/// The `package.metadata.pulumi` table of a generated crate.
#[derive(Debug, Deserialize)]
pub struct Plugin {
    /// The plugin's name.
    #[serde(rename = "plugin")]
    pub name: String,
    /// Its version, or nothing.
    #[serde(default)]
    pub version: String,
    /// Where it is downloaded from, or nothing.
    #[serde(default)]
    pub server: String,
    /// What turns it into the crate's package.
    pub parameterization: Option<Parameterization>,
}

/// A package that a general plugin serves.
#[derive(Debug, Deserialize)]
pub struct Parameterization {
    /// The package's name.
    pub name: String,
    /// The package's version.
    pub version: String,
    /// What the plugin is given, in base64.
    pub value: String,
}

/// What the program depends on, from the output of `cargo metadata`. Other members of its workspace do not count.
pub fn dependencies(metadata: &str) -> Result<Vec<Dependency>, Error> {
    let metadata: Value = serde_json::from_str(metadata)?;
    fn items(list: &Value) -> impl Iterator<Item = &Value> {
        list.as_array().into_iter().flatten()
    }
    let needs = |id: &str| {
        let node = items(&metadata["resolve"]["nodes"]).find(|node| node["id"] == id);
        node.into_iter().flat_map(|node| items(&node["dependencies"])).filter_map(Value::as_str).collect::<Vec<_>>()
    };
    let roots = items(&metadata["workspace_default_members"]).filter_map(Value::as_str);
    let roots: Vec<_> = roots.collect();
    let direct: Vec<_> = roots.iter().copied().flat_map(needs).collect();
    let (mut pending, mut reached) = (direct.clone(), BTreeSet::new());
    while let Some(id) = pending.pop() {
        if reached.insert(id) {
            pending.extend(needs(id));
        }
    }
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    // A program that declares untyped resources names their plugin in its own manifest.
    let names_plugin =
        |package: &Value| roots.contains(&&*text(&package["id"])) && package["metadata"]["pulumi"].is_object();
    let used = items(&metadata["packages"])
        .filter(|package| reached.contains(&*text(&package["id"])) || names_plugin(package));
    let dependency = |package: &Value| Dependency {
        name: text(&package["name"]),
        version: text(&package["version"]),
        direct: direct.contains(&&*text(&package["id"])),
        plugin: Plugin::deserialize(&package["metadata"]["pulumi"]).ok(),
    };
    Ok(used.map(dependency).collect())
}

/// The folders that a manifest in `base` depends on by path. One that does not parse has none: Cargo will say why.
pub fn path_dependencies(base: &Path, manifest: &str) -> Vec<PathBuf> {
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let tables =
        |key: &str| manifest.get(key).and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::values);
    let holders =
        tables("target").chain(manifest.get("workspace")).filter_map(toml::Value::as_table).chain([&manifest]);
    let kinds = ["dependencies", "build-dependencies", "dev-dependencies"];
    let lists = holders.flat_map(|holder| kinds.into_iter().filter_map(|kind| holder.get(kind))).chain(tables("patch"));
    let paths = lists.filter_map(toml::Value::as_table).flat_map(toml::Table::values);
    paths.filter_map(|dependency| Some(normalize(&base.join(dependency.get("path")?.as_str()?)))).collect()
}

/// Resolves `..` by the text alone, as Cargo does.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

/// Whether a manifest is the root of a workspace.
pub fn is_workspace(manifest: &str) -> bool {
    manifest.parse::<toml::Table>().is_ok_and(|manifest| manifest.contains_key("workspace"))
}
