//! Fetching provider plugins into the cache. The engine's own downloads are off, since it would ask for ours too.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::{Mutex, SetOnce};
use tokio_util::sync::CancellationToken;

use crate::{Cache, Deployment, Error, Host, Result, cache::Entry, error::Doing, files, log::Log, process::run_tool};

/// Served by the engine, by us, or by a script that comes with the CLI.
const BUILT_IN: [&str; 5] = ["pulumi", "coder", "compute", "pulumi-python", "pulumi-nodejs"];

/// Whether the runner serves this package's provider from its own process.
pub(crate) fn is_served(package: &str) -> bool {
    ["coder", "compute"].contains(&package)
}

/// A provider plugin.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Plugin {
    pub name: String,
    /// Empty when any will do.
    pub version: String,
    /// Where to download it. Empty for Pulumi's own releases.
    pub server: String,
}

impl Plugin {
    pub fn new(name: &str, version: &str, server: &str) -> Self {
        Self { name: name.to_owned(), version: version.trim_start_matches('v').to_owned(), server: server.to_owned() }
    }

    /// The plugin behind resources of the type `token`.
    pub fn for_token(token: &str, version: &str, server: &str) -> Self {
        let package = token.strip_prefix("pulumi:providers:").unwrap_or(token).split(':').next();
        Self::new(package.unwrap_or_default(), version, server)
    }

    /// The plugin that a generated SDK says it needs, with fallbacks for what it leaves out.
    pub fn named_by_library(about: &Value, name: &str, version: &str) -> Option<Self> {
        let text = |field: &str| about[field].as_str();
        let plugin =
            Self::new(text("name").unwrap_or(name), text("version").unwrap_or(version), text("server").unwrap_or(""));
        (about["resource"] == true && !plugin.version.is_empty()).then_some(plugin)
    }

    /// The plugins that manage what is in `deployment`.
    pub fn named_by_state(deployment: &Deployment) -> Vec<Self> {
        let plugins = deployment.resources().filter_map(|resource| {
            let inputs = &resource.0["inputs"];
            let text =
                |field: &str| inputs["__internal"][field].as_str().or(inputs[field].as_str()).unwrap_or_default();
            // A parameterized provider's own name and version are those of the package that it makes.
            let name = inputs["__internal"]["name"].as_str().unwrap_or(resource.provider_package()?);
            Some(Self::new(name, text("version"), text("pluginDownloadURL")))
        });
        plugins.collect()
    }

    /// The name of the folder that Pulumi installs this in, up to the version.
    fn stem(&self) -> String {
        format!("resource-{}-v", self.name.replace('/', "_"))
    }

    /// The name of its folder among `plugins`: the newest, if any version will do.
    fn installed_in(&self, plugins: &Path) -> Option<String> {
        let entries = fs::read_dir(plugins).ok()?.flatten().filter(|entry| entry.path().is_dir());
        let whole = entries.filter(|entry| !files::sibling(&entry.path(), ".partial").exists());
        let versions = whole
            .filter_map(|entry| semver::Version::parse(entry.file_name().to_str()?.strip_prefix(&self.stem())?).ok());
        let version =
            versions.filter(|version| self.version.is_empty() || version.to_string() == self.version).max()?;
        Some(format!("{}{version}", self.stem()))
    }
}

/// A plugin in the cache.
#[derive(Clone)]
pub(crate) struct Installed {
    pub name: String,
    pub version: String,
    pub entry: Arc<Entry>,
}

/// The plugins of one build, which stay in the cache until it ends.
#[derive(Clone)]
pub(crate) struct Plugins {
    host: Arc<Host>,
    cache: Cache,
    /// Those that the project takes from a path of its own.
    local: Vec<String>,
    held: Arc<Mutex<HashMap<Plugin, Option<Arc<Entry>>>>>,
    met_another: Arc<SetOnce<()>>,
    log: Log,
    cancel: CancellationToken,
}

impl Plugins {
    pub fn new(host: Arc<Host>, cache: Cache, local: Vec<String>, log: Log, cancel: CancellationToken) -> Self {
        Self { host, cache, local, held: Arc::default(), met_another: Arc::default(), log, cancel }
    }

    /// Makes sure that the engine will find `plugin`.
    pub async fn ensure(&self, plugin: &Plugin) -> Result<()> {
        if !is_served(&plugin.name) {
            let _ = self.met_another.set(());
        }
        if BUILT_IN.contains(&plugin.name.as_str()) || self.local.contains(&plugin.name) {
            return Ok(());
        }
        let mut held = self.held.lock().await;
        if !held.contains_key(plugin) {
            // The engine prefers a plugin on the PATH to every installed one.
            let ambient = self.host.which(&format!("pulumi-resource-{}", plugin.name));
            held.insert(
                plugin.clone(),
                if ambient.is_some() { None } else { Some(Arc::new(self.entry(plugin).await?)) },
            );
        }
        Ok(())
    }

    /// Whether this build has met a provider that the runner does not serve.
    pub fn any_of_others(&self) -> bool {
        self.met_another.initialized()
    }

    /// Those that this build took from the cache, each once.
    pub async fn installed(&self) -> Vec<Installed> {
        let held = self.held.lock().await;
        let by_folder: BTreeMap<_, _> =
            held.iter().filter_map(|(plugin, entry)| Some((&entry.as_ref()?.path, (plugin, entry.clone()?)))).collect();
        let installed = by_folder.into_values().filter_map(|(plugin, entry)| {
            let version = entry.path.file_name()?.to_str()?.strip_prefix(&plugin.stem())?.to_owned();
            Some(Installed { name: plugin.name.clone(), version, entry })
        });
        installed.collect()
    }

    async fn entry(&self, plugin: &Plugin) -> Result<Entry> {
        if let Some(name) = plugin.installed_in(&self.cache.folder("plugins")?)
            && let Some(entry) = self.cache.get("plugins", &name)?
        {
            return Ok(entry);
        }
        let users_home = self.host.setting("PULUMI_HOME").map(PathBuf::from);
        let users = users_home.or(self.host.setting("HOME").map(|home| Path::new(home).join(".pulumi")));
        let users = users.unwrap_or_default().join("plugins");
        if let Some(name) = plugin.installed_in(&users) {
            let source = users.join(&name);
            let copy = |folder: PathBuf| async move { files::copy_folder(&source, &folder) };
            return self.cache.get_or_build("plugins", &name, &self.cancel, copy).await;
        }

        let download = self.cache.scratch()?;
        // With no version, the entry's name is known only once the download is done.
        let early = if plugin.version.is_empty() { Some(self.download(plugin, &download.path).await?) } else { None };
        let name = early.as_ref().and_then(|folder| folder.file_name()?.to_str()).map(str::to_owned);
        let name = name.unwrap_or_else(|| plugin.stem() + &plugin.version);
        let home = &download.path;
        let adopt = |folder: PathBuf| async move {
            let source = match early {
                Some(source) => source,
                None => self.download(plugin, home).await?,
            };
            fs::rename(&source, &folder).on("create", &folder)
        };
        self.cache.get_or_build("plugins", &name, &self.cancel, adopt).await
    }

    /// Has the CLI install `plugin` in `home`, and gives its folder.
    async fn download(&self, plugin: &Plugin, home: &Path) -> Result<PathBuf> {
        let subject = format!("the plugin {} {}", plugin.name, plugin.version).trim_end().to_owned();
        self.log.info(&format!("Fetching {subject}, once for this host"));
        let mut command = self.host.command(self.host.pulumi()?);
        command.args(["plugin", "install", "--non-interactive", "resource"]).current_dir(home);
        command.args((!plugin.server.is_empty()).then(|| format!("--server={}", plugin.server)));
        command.arg("--").arg(&plugin.name).args((!plugin.version.is_empty()).then_some(&plugin.version));
        command.env("PULUMI_HOME", home).env("PULUMI_SKIP_UPDATE_CHECK", "true");
        run_tool(&format!("fetching {subject}"), command, &self.log, &self.cancel).await?;
        let name = plugin.installed_in(&home.join("plugins"));
        Ok(home.join("plugins").join(name.ok_or(Error::Preparation(format!("fetching {subject} installed nothing")))?))
    }
}
