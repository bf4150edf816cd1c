//! Starting `pulumi`: its project file, its home, its arguments and its environment.

use std::{fs, sync::Arc};

use serde_json::{Map, Value, json};

use super::{Engine, ORGANIZATION, PARALLEL, backend::Backend, journaling::Journaling, stage::Stage, standby::Standby};
use crate::{Cache, Host, Result, cache::Key, files, plugins::Installed, prepared::Prepared, process::Process};

/// The host's settings that would change what the engine does. Some, such as continuing on error, can lose a disk.
const ENGINE_SETTINGS: [&str; 13] = [
    "PULUMI_OPTION_",
    "PULUMI_CONTINUE_ON_ERROR",
    "PULUMI_SKIP_CHECKPOINTS",
    "PULUMI_RUN_PROGRAM",
    "PULUMI_DEBUG_",
    "PULUMI_EXPERIMENTAL",
    "PULUMI_STACK",
    "PULUMI_API",
    "PULUMI_DISABLE_PROVIDER_PREVIEW",
    "PULUMI_DISABLE_JOURNALING",
    "PULUMI_IGNORE_AMBIENT_PLUGINS",
    "PULUMI_NEO",
    "PULUMI_COPILOT",
];

const ENVIRONMENT: [(&str, &str); 7] = [
    ("PULUMI_SKIP_UPDATE_CHECK", "true"),
    ("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true"),
    ("PULUMI_DISABLE_REGISTRY_RESOLVE", "true"),
    ("PULUMI_ENABLE_STREAMING_JSON_PREVIEW", "true"),
    ("PULUMI_PARALLEL_DIFF", "true"),
    // Every step waits for its journal entry to be sent, which by default happens each 50 ms.
    ("PULUMI_JOURNALING_BATCH_PERIOD", "1"),
    // Providers inherit this, so collection is made rarer and not turned off: the clouds' have heaps of their own.
    ("GOGC", "300"),
];

/// All that is fixed when an engine starts.
#[derive(Clone)]
pub(crate) struct Launch {
    pub host: Arc<Host>,
    pub cache: Cache,
    pub prepared: Arc<Prepared>,
    pub project: String,
    pub preview: bool,
    pub refresh: bool,
    pub debug: bool,
    /// What the interpreter loads while it waits. None starts no interpreter ahead.
    pub libraries: Option<Vec<String>>,
    /// The plugins to start ahead.
    pub plugins: Vec<Installed>,
    /// Whether no build waits for it yet.
    pub parked: bool,
}

impl Launch {
    /// Equal for launches whose engines can stand in for one another.
    pub(super) fn key(&self) -> String {
        let flags = [self.preview, self.refresh, self.debug].map(u8::from);
        Key::default().with(&self.prepared.key).with(&self.project).with(flags).finish()
    }

    pub async fn start(&self) -> Result<Engine> {
        let pulumi = self.host.pulumi()?;
        let journaling = Journaling::of(&pulumi, &self.host);
        let skip_checkpoints = (self.preview || journaling.expected).then_some(("PULUMI_SKIP_CHECKPOINTS", "true"));
        let backend = Arc::new(Backend::new(journaling));
        let routes = pulumi_coder_backend::router(backend.clone());
        let (mut stage, run_calls) = Stage::new(self.host.clone(), self.prepared.clone(), routes).await?;
        let (copy, home) = (stage.template_folder(), stage.folder.path.join("pulumi"));
        for other in ["Pulumi.yml", "Pulumi.json"] {
            let _ = fs::remove_file(copy.join(other));
        }

        // The token is in a file, because providers and the commands that they run inherit the engine's environment.
        let url = format!("http://{}", stage.address);
        let account = json!({ "accessToken": backend.token(), "username": ORGANIZATION, "lastValidatedAt": jiff::Timestamp::now() });
        let credentials =
            json!({ "current": url, "accessTokens": { &url: backend.token() }, "accounts": { &url: account } });
        files::write(&home.join("credentials.json"), credentials.to_string())?;
        // A file in this folder's place stops current CLIs from writing a log of every property.
        files::write(&home.join("logs"), "")?;
        self.cache.link_plugins_into(&home)?;

        let standbys = self.plugins.iter().filter_map(|plugin| Standby::start(plugin, self, &stage, &home).transpose());
        let standbys = standbys.collect::<Result<Vec<_>>>()?;
        files::write(&copy.join("Pulumi.yaml"), self.project_file(&stage.address, &standbys).to_string())?;

        let mut command = self.host.command(pulumi);
        for name in self.host.env.keys().filter(|name| ENGINE_SETTINGS.iter().any(|ours| name.starts_with(ours))) {
            command.env_remove(name);
        }
        command
            .args(if self.preview { &["preview"][..] } else { &["up", "--yes", "--skip-preview"] })
            .args(["--json", "--non-interactive", "--color=never", &format!("--parallel={PARALLEL}")])
            .args([format!("--refresh={}", self.refresh), format!("--stack={ORGANIZATION}/{}/waiting", self.project)])
            .args(self.debug.then_some("--debug"))
            .current_dir(copy)
            .envs(ENVIRONMENT)
            .envs(skip_checkpoints)
            .envs(self.prepared.program.iter().flat_map(|program| program.engine_env.clone()))
            .env("PULUMI_HOME", home)
            .env("PULUMI_BACKEND_URL", url)
            .env("PULUMI_DEBUG_PROVIDERS", format!("coder:{},compute:{}", stage.coder.port(), stage.compute.port()));
        let (process, pipes) = Process::spawn(command)?;
        process.note_in(&stage.folder.path)?;
        if let Some(libraries) = &self.libraries {
            stage.start_ahead(libraries, self.parked).await?;
        }
        Ok(Engine { refreshes: self.refresh, process, pipes, backend, run_calls, standbys, stage })
    }

    /// What the engine is told of the project. Variables go straight to the program, and `backend` is never obeyed.
    fn project_file(&self, address: &str, standbys: &[Standby]) -> Value {
        let mut file =
            json!({ "name": self.project, "runtime": { "name": "client", "options": { "address": address } } });
        if let Some(template) = &self.prepared.template {
            let settings = template.project.provider_config.iter();
            let settings: Map<_, _> = settings.map(|(key, value)| (key.clone(), json!({ "value": value }))).collect();
            file["config"] = settings.into();
            let providers = template.local_providers();
            let providers: Vec<_> = providers
                .map(|(name, path)| json!({ "name": name, "path": path }))
                .chain(standbys.iter().map(Standby::project_entry))
                .collect();
            file["plugins"] = json!({ "providers": providers });
            if template.program_folder().components().next().is_some() {
                file["main"] = json!(template.program_folder());
            }
        }
        file
    }
}
