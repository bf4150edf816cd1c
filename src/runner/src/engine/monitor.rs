//! What stands between a program and the engine: it sees every resource, and applies the runner's rules to each.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Mutex,
    time::Duration,
};

use bytes::Bytes;
use pulumi_coder_bridge::{Stack, StackResource};
use pulumi_coder_model::Declarations;
use pulumi_coder_plugin::{Map, Urn, from_struct};
use pulumi_rpc_protos as rpc;
use tokio::sync::{SetOnce, watch};
use tonic::Status;

use super::{
    grpc::{Client, decode, encode},
    rehearsal::Rehearsal,
};
use crate::{
    Error, Level, Result, drift, lock,
    log::Log,
    plugins::{Plugin, Plugins},
    state::is_disk,
    takeover::Imports,
};

/// How long a new disk waits for the program to declare the old ones. Running out costs only a needless preview.
const PATIENCE: Duration = Duration::from_millis(250);

/// What the Python and Node.js SDKs ask about before they start, one call each. A launcher is given the answers.
const FEATURES: [&str; 11] = [
    "secrets",
    "resourceReferences",
    "outputValues",
    "deletedWith",
    "replaceWith",
    "aliasSpecs",
    "transforms",
    "invokeTransforms",
    "parameterization",
    "resourceHooks",
    "errorHooks",
];

/// What one run asks of the program's resources.
#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// Whether a daily cost is refused, because Coder's quota was told of none.
    pub refuse_cost: bool,
    /// What the program must declare, because it is what Coder's form holds.
    pub declarations: Option<Declarations>,
    /// The URNs of protected resources, if no preview has shown that the program still declares them all.
    pub unconfirmed: BTreeSet<String>,
    /// What is still to be taken over from Terraform.
    pub imports: Imports,
}

/// Why the monitor ended a run.
pub(crate) enum Refusal {
    /// A daily cost turned up that the quota had not seen.
    Cost,
    /// A protected resource would be made while another may have been dropped, as when one is renamed with no alias. Once
    /// both existed no alias could mend it, so a preview must decide first.
    NeedsPreview,
    Other(Error),
}

/// What a program declared.
#[derive(Default)]
pub(crate) struct Seen {
    pub stack: Stack,
    /// Each resource's `ignoreChanges`, by URN.
    pub ignored: BTreeMap<String, Vec<String>>,
    logged_error: bool,
    has_hooks: bool,
}

/// Who answers the calls that the monitor lets through.
pub(super) enum Upstream {
    Engine { monitor: Client, engine: Client },
    Rehearsal(Rehearsal),
}

pub(super) struct Monitor {
    pub upstream: Upstream,
    pub rules: Rules,
    pub log: Log,
    pub plugins: Plugins,
    /// The start of every URN: `urn:pulumi:STACK::PROJECT`.
    pub urn_prefix: String,
    pub finished_file: PathBuf,
    pub seen: Mutex<Seen>,
    pub not_yet_declared: watch::Sender<BTreeSet<String>>,
    pub refused: SetOnce<()>,
    pub refusal: Mutex<Option<Refusal>>,
}

impl Monitor {
    pub async fn handle(&self, path: &str, message: Bytes) -> Result<Bytes, Status> {
        match path.rsplit('/').next().unwrap_or_default() {
            "RegisterResource" => return self.register(path, message).await,
            "Log" => return self.write_log(&decode(&message)?),
            // This would give the program the engine's config, which lacks the variables and the build context.
            "GetDeploymentInfo" => return Err(Status::unimplemented(path)),
            // The engine starts deleting when it gets this. Unless hooks need the program alive, its exit decides instead.
            "SignalAndWaitForShutdown" if !lock(&self.seen).has_hooks || self.check_end().is_err() => {
                return Ok(Bytes::new());
            }
            "RegisterResourceHook" | "RegisterErrorHook" => lock(&self.seen).has_hooks = true,
            "RegisterResourceOutputs" => self.note_outputs(decode(&message)?),
            "RegisterPackage" => {
                let package: rpc::RegisterPackageRequest = decode(&message)?;
                self.fetch(Plugin::new(&package.name, &package.version, &package.download_url), "").await?;
            }
            "ReadResource" => return self.read(path, message).await,
            "Invoke" => {
                let call: rpc::ResourceInvokeRequest = decode(&message)?;
                self.properties(call.args);
                if call.provider.is_empty() {
                    self.fetch(
                        Plugin::for_token(&call.tok, &call.version, &call.plugin_download_url),
                        &call.package_ref,
                    )
                    .await?;
                }
                let reply = self.forward(path, message).await?;
                self.properties(decode::<rpc::InvokeResponse>(&reply)?.r#return);
                return Ok(reply);
            }
            _ => {}
        }
        self.forward(path, message).await
    }

    /// Whether each feature is supported. One that got no answer is left for the program to ask about.
    pub async fn features(&self) -> BTreeMap<&'static str, bool> {
        let answers = FEATURES.map(|id| async move {
            let request = encode(rpc::SupportsFeatureRequest { id: id.into() });
            let reply = self.forward("/pulumirpc.ResourceMonitor/SupportsFeature", request).await.ok()?;
            Some((id, decode::<rpc::SupportsFeatureResponse>(&reply).ok()?.has_support))
        });
        futures::future::join_all(answers).await.into_iter().flatten().collect()
    }

    async fn forward(&self, path: &str, message: Bytes) -> Result<Bytes, Status> {
        match &self.upstream {
            Upstream::Engine { engine, .. } if path.starts_with("/pulumirpc.Engine/") => {
                engine.call(path, message).await
            }
            Upstream::Engine { monitor, .. } => monitor.call(path, message).await,
            Upstream::Rehearsal(rehearsal) => rehearsal.answer(path, message, &self.urn_prefix).await,
        }
    }

    async fn register(&self, path: &str, mut message: Bytes) -> Result<Bytes, Status> {
        let request: rpc::RegisterResourceRequest = decode(&message)?;
        let inputs = self.properties(request.object);
        let urn = urn_of(&self.urn_prefix, &request.parent, &request.r#type, &request.name);
        self.not_yet_declared.send_if_modified(|waiting| waiting.remove(&urn));

        let cost = inputs.get("dailyCost").filter(|_| request.r#type == "coder:index:Metadata");
        if self.rules.refuse_cost && cost.is_some_and(|cost| !cost.is_null() && cost.as_f64() != Some(0.0)) {
            return Err(self.refuse(Refusal::Cost));
        }
        let protect = request.protect.or((request.custom && is_disk(&request.r#type)).then_some(true));
        if request.custom && protect == Some(true) && !self.rules.unconfirmed.contains(&urn) {
            let mut waiting = self.not_yet_declared.subscribe();
            if tokio::time::timeout(PATIENCE, waiting.wait_for(BTreeSet::is_empty)).await.is_err() {
                return Err(self.refuse(Refusal::NeedsPreview));
            }
        }
        if (request.custom || request.remote) && request.provider.is_empty() {
            let plugin = Plugin::for_token(&request.r#type, &request.version, &request.plugin_download_url);
            self.fetch(plugin, &request.package_ref).await?;
        }
        // Protobuf merges a message with one that follows it, so the program's own bytes stay as they are.
        let import_id = self.rules.imports.id_for(&request.r#type, &request.name).filter(|_| request.custom);
        let import_id = import_id.unwrap_or_default().to_owned();
        message = [message, encode(rpc::RegisterResourceRequest { protect, import_id, ..Default::default() })]
            .concat()
            .into();

        let reply = self.forward(path, message).await?;
        let response: rpc::RegisterResourceResponse = decode(&reply)?;
        let urns = |urns: Vec<String>| urns.into_iter().map(Urn::from).collect();
        let resource = StackResource {
            urn: Urn::from(response.urn),
            r#type: request.r#type,
            id: response.id,
            custom: request.custom,
            external: false,
            parent: Some(request.parent).filter(|parent| !parent.is_empty()).map(Urn::from),
            dependencies: urns(request.dependencies),
            property_dependencies: request
                .property_dependencies
                .into_iter()
                .map(|(key, on)| (key, urns(on.urns)))
                .collect(),
            inputs,
            outputs: self.properties(response.object),
        };
        let mut seen = lock(&self.seen);
        // A component that its provider builds registers itself here too, before this reply.
        if !request.remote || !seen.stack.resources.iter().any(|known| known.urn == resource.urn) {
            seen.ignored.insert(urn, request.ignore_changes);
            seen.stack.resources.push(resource);
        }
        Ok(reply)
    }

    async fn read(&self, path: &str, message: Bytes) -> Result<Bytes, Status> {
        let request: rpc::ReadResourceRequest = decode(&message)?;
        if request.provider.is_empty() {
            let plugin = Plugin::for_token(&request.r#type, &request.version, &request.plugin_download_url);
            self.fetch(plugin, &request.package_ref).await?;
        }
        let reply = self.forward(path, message).await?;
        self.properties(decode::<rpc::ReadResourceResponse>(&reply)?.properties);
        Ok(reply)
    }

    /// Decodes properties, and masks their secrets from now on: before the program can print what it is handed.
    fn properties(&self, properties: Option<prost_types::Struct>) -> Map {
        let properties = from_struct(properties.unwrap_or_default());
        self.log.redactor.add_secrets_of_map(&properties);
        properties
    }

    fn note_outputs(&self, request: rpc::RegisterResourceOutputsRequest) {
        let outputs = self.properties(request.outputs);
        let mut seen = lock(&self.seen);
        if let Some(resource) = seen.stack.resources.iter_mut().find(|resource| resource.urn.as_str() == request.urn) {
            resource.outputs = outputs;
        }
    }

    /// With a package reference, the plugin was fetched when the package was registered.
    async fn fetch(&self, plugin: Plugin, package_ref: &str) -> Result<(), Status> {
        if !package_ref.is_empty() || matches!(self.upstream, Upstream::Rehearsal(_)) {
            return Ok(());
        }
        self.plugins.ensure(&plugin).await.map_err(|error| self.refuse(Refusal::Other(error)))
    }

    fn write_log(&self, request: &rpc::LogRequest) -> Result<Bytes, Status> {
        let level = level_of(request);
        lock(&self.seen).logged_error |= level == Level::Error;
        self.log.write(level, &request.message);
        Ok(Bytes::new())
    }

    fn refuse(&self, refusal: Refusal) -> Status {
        lock(&self.refusal).get_or_insert(refusal);
        let _ = self.refused.set(());
        Status::aborted("the build was stopped")
    }

    /// Whether the program, which says that it is done, may be believed. The engine then deletes all that it left out.
    pub fn check_end(&self) -> Result<()> {
        let seen = lock(&self.seen);
        if self.refused.initialized() {
            return Err(Error::Build("the build was stopped".into()));
        } else if !self.finished_file.exists() {
            return Err(Error::Build("the program exited before its end, so nothing was deleted".into()));
        } else if seen.logged_error {
            return Err(Error::Build("the program logged an error, so nothing was deleted".into()));
        }
        let Some(recorded) = &self.rules.declarations else { return Ok(()) };
        let declared =
            pulumi_coder_bridge::declarations(&seen.stack).map_err(|error| Error::Template(error.to_string()))?;
        drift::refuse(recorded, &declared, "in this build")
    }
}

/// The URN that the engine gives a resource.
pub(super) fn urn_of(prefix: &str, parent: &str, type_token: &str, name: &str) -> String {
    let parent = Urn::from(parent);
    if parent.is_valid() && parent.type_token() != "pulumi:pulumi:Stack" {
        format!("{prefix}::{}${type_token}::{name}", parent.qualified_type())
    } else {
        format!("{prefix}::{type_token}::{name}")
    }
}

pub(super) fn level_of(request: &rpc::LogRequest) -> Level {
    match request.severity() {
        rpc::LogSeverity::Debug => Level::Debug,
        rpc::LogSeverity::Info => Level::Info,
        rpc::LogSeverity::Warning => Level::Warn,
        rpc::LogSeverity::Error => Level::Error,
    }
}
