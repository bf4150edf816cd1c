//! Running a program with no engine and no provider but our own: quick, repeatable, and in need of no credentials.
//!
//! Another provider's resource gives its inputs back as its outputs, and its functions return nothing.

use std::{collections::BTreeMap, sync::Arc};

use axum::Router;
use bytes::Bytes;
use pulumi_coder_bridge::StackResource;
use pulumi_coder_plugin::{Attached, Map, Value, from_struct, to_struct};
use pulumi_rpc_protos as rpc;
use tonic::Status;

use super::{
    PARALLEL, Refusal, Run, Seen,
    grpc::{Client, decode, encode},
    monitor::{Upstream, urn_of},
    stage::Stage,
};
use crate::{Error, Host, Result, prepared::Prepared};

/// Stands for every id and every value that only a real build would know.
const PLACEHOLDER: &str = "00000000-0000-4000-8000-000000000000";
const FEATURES: [&str; 6] = ["secrets", "deletedWith", "aliasSpecs", "replaceWith", "parameterization", "outputValues"];

/// Answers in the engine's place.
pub(super) struct Rehearsal {
    coder: Client,
    /// Where our components register their children.
    monitor: String,
}

/// Rehearses a template, and then weighs its changes.
pub(crate) struct Rehearser {
    stage: Stage,
}

impl Rehearser {
    pub async fn new(host: Arc<Host>, prepared: Arc<Prepared>) -> Result<Self> {
        Ok(Self { stage: Stage::new(host, prepared, Router::new()).await?.0 })
    }

    /// Runs the program. Only one run is possible.
    pub async fn run(&mut self, run: &Run) -> Result<Seen> {
        self.stage.assign(run);
        let coder = configured(&self.stage.coder).await.map_err(|status| Error::Build(status.message().to_owned()))?;
        let settings = self.stage.prepared.template.iter().flat_map(|template| &template.project.provider_config);
        let config =
            settings.map(|(key, value)| (key.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
        let config: BTreeMap<_, _> = config.collect();
        let upstream = Upstream::Rehearsal(Rehearsal { coder, monitor: self.stage.address.clone() });
        let performance = self.stage.perform(run, upstream, config).await;
        performance.result.map(|()| performance.seen).map_err(Refusal::into_error)
    }

    /// The inputs of a `compute` resource whose change would replace it, as its provider sees it.
    pub async fn compute_replacements(&self, old: &StackResource, new_inputs: &Map) -> Option<Vec<String>> {
        let compute = configured(&self.stage.compute).await.ok()?;
        let urn = old.urn.as_str();
        let (olds, news) =
            (check(&compute, urn, &old.inputs).await.ok()?, check(&compute, urn, new_inputs).await.ok()?);
        let mut outputs = preview_create(&compute, urn, olds.clone()).await.ok()?;
        outputs.retain(|_, value| !value.contains_unknown());
        let request = rpc::DiffRequest {
            id: PLACEHOLDER.into(),
            urn: urn.to_owned(),
            olds: Some(to_struct(&outputs)),
            old_inputs: olds,
            news,
            ignore_changes: Vec::new(),
        };
        Some(call::<rpc::DiffResponse>(&compute, "Diff", request).await.ok()?.replaces)
    }
}

impl Rehearsal {
    pub async fn answer(&self, path: &str, message: Bytes, urn_prefix: &str) -> Result<Bytes, Status> {
        Ok(match path.rsplit('/').next().unwrap_or_default() {
            "SupportsFeature" => {
                let feature = decode::<rpc::SupportsFeatureRequest>(&message)?.id;
                encode(rpc::SupportsFeatureResponse { has_support: FEATURES.contains(&feature.as_str()) })
            }
            "RegisterResource" => encode(self.register(decode(&message)?, urn_prefix).await?),
            "ReadResource" => {
                let request: rpc::ReadResourceRequest = decode(&message)?;
                let urn = urn_of(urn_prefix, &request.parent, &request.r#type, &request.name);
                encode(rpc::ReadResourceResponse { urn, properties: request.properties })
            }
            "RegisterPackage" => encode(rpc::RegisterPackageResponse { r#ref: PLACEHOLDER.into() }),
            "Invoke" => match decode::<rpc::ResourceInvokeRequest>(&message)? {
                rpc::ResourceInvokeRequest { tok, args, .. } if tok.starts_with("coder:") => {
                    encode(call::<rpc::InvokeResponse>(&self.coder, "Invoke", rpc::InvokeRequest { tok, args }).await?)
                }
                _ => Bytes::new(),
            },
            _ => Bytes::new(),
        })
    }

    async fn register(
        &self,
        request: rpc::RegisterResourceRequest,
        urn_prefix: &str,
    ) -> Result<rpc::RegisterResourceResponse, Status> {
        let urn = urn_of(urn_prefix, &request.parent, &request.r#type, &request.name);
        let mut outputs = from_struct(request.object.clone().unwrap_or_default());
        if request.r#type.starts_with("coder:") && request.remote {
            let dependencies = request.property_dependencies.into_iter();
            let construct = rpc::ConstructRequest {
                dry_run: true,
                parallel: PARALLEL as i32,
                monitor_endpoint: self.monitor.clone(),
                r#type: request.r#type,
                name: request.name,
                parent: request.parent,
                inputs: request.object,
                input_dependencies: dependencies
                    .map(|(name, on)| (name, rpc::construct_request::PropertyDependencies { urns: on.urns }))
                    .collect(),
                ..Default::default()
            };
            let built: rpc::ConstructResponse = call(&self.coder, "Construct", construct).await?;
            outputs = from_struct(built.state.unwrap_or_default());
        } else if request.r#type.starts_with("coder:") && request.custom {
            outputs = preview_create(&self.coder, &urn, check(&self.coder, &urn, &outputs).await?).await?;
            outputs.values_mut().for_each(settle);
        }
        // Ids differ, because the bridge finds an app's agent by its id.
        let id = uuid::Uuid::new_v5(&uuid::Uuid::NAMESPACE_URL, urn.as_bytes()).to_string();
        let id = if request.custom { id } else { String::new() };
        Ok(rpc::RegisterResourceResponse { urn, id, object: Some(to_struct(&outputs)), ..Default::default() })
    }
}

/// Makes every unknown known, so that two rehearsals can be compared.
fn settle(value: &mut Value) {
    match value {
        Value::Unknown => *value = Value::String(PLACEHOLDER.to_owned()),
        Value::Secret(inner) => settle(inner),
        _ => {}
    }
}

async fn call<R: prost::Message + Default>(
    provider: &Client,
    method: &str,
    request: impl prost::Message,
) -> Result<R, Status> {
    decode(&provider.call(&format!("/pulumirpc.ResourceProvider/{method}"), encode(request)).await?)
}

async fn configured(provider: &Attached) -> Result<Client, Status> {
    let client = Client::new(&format!("127.0.0.1:{}", provider.port()))?;
    let request = rpc::ConfigureRequest { accept_secrets: true, args: Some(Default::default()), ..Default::default() };
    call::<rpc::ConfigureResponse>(&client, "Configure", request).await.map(|_| client)
}

async fn check(provider: &Client, urn: &str, inputs: &Map) -> Result<Option<prost_types::Struct>, Status> {
    let request = rpc::CheckRequest { urn: urn.to_owned(), news: Some(to_struct(inputs)), ..Default::default() };
    let checked: rpc::CheckResponse = call(provider, "Check", request).await?;
    let reasons: Vec<_> = checked.failures.into_iter().map(|failure| failure.reason).collect();
    if reasons.is_empty() { Ok(checked.inputs) } else { Err(Status::invalid_argument(reasons.join("\n"))) }
}

async fn preview_create(provider: &Client, urn: &str, properties: Option<prost_types::Struct>) -> Result<Map, Status> {
    let request = rpc::CreateRequest { urn: urn.to_owned(), properties, preview: true, ..Default::default() };
    Ok(from_struct(call::<rpc::CreateResponse>(provider, "Create", request).await?.properties.unwrap_or_default()))
}
