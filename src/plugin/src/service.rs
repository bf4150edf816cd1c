//! The gRPC service of one connection, which is one of the engine's provider instances.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use prost_types::Struct;
use pulumi_rpc_protos::{resource_provider_server::ResourceProvider, *};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::{
    Request, Response, Status,
    transport::{Channel, Endpoint},
};

use crate::{
    Call, Diff, Error, Factory, Map, Redactor, Replace, Result,
    component::Registration,
    decode::own_config,
    from_struct,
    lifecycle::{AnyProvider, Lifecycle, Stored},
    schema, to_struct,
};

/// How long an operation gets to stop after its custom timeout has passed.
const GRACE: Duration = Duration::from_secs(30);

/// What all connections to one port share.
pub(crate) struct Shared {
    pub factory: Factory,
    pub cancel: CancellationToken,
    pub operations: TaskTracker,
    pub engine: Mutex<Option<Channel>>,
    pub monitor: Mutex<Option<String>>,
    /// Each distinct config so far, for connections that gRPC dials again after idling and never configures.
    pub configured: Mutex<Vec<Configured>>,
}

#[derive(Clone)]
pub(crate) struct Configured {
    config: Arc<Map>,
    provider: Arc<AnyProvider>,
}

pub(crate) struct Connection {
    shared: Arc<Shared>,
    /// The engine cancels every instance when it gives up, but only one when it merely closes that one.
    cancel: CancellationToken,
    configured: Mutex<Option<Configured>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A channel that connects at first use.
pub(crate) fn dial(address: &str) -> Result<Channel> {
    Ok(Endpoint::from_shared(format!("http://{address}"))?.tcp_nodelay(true).connect_lazy())
}

type Reply<T> = Result<Response<T>, Status>;

/// What an operation has to work with.
struct Operation {
    shared: Arc<Shared>,
    provider: Arc<AnyProvider>,
    call: Call,
}

impl Operation {
    fn resource(&self) -> Result<&dyn Lifecycle> {
        let token = self.call.urn.type_token();
        self.shared.factory.members.resources.get(token).map(Box::as_ref).ok_or_else(|| self.no_such(token))
    }

    fn no_such(&self, token: &str) -> Error {
        let members = &self.shared.factory.members;
        let (name, version) = (members.name, members.version);
        Error::new(format!("version {version} of the {name} provider has no {token}; use the version of the SDK"))
    }

    /// The properties of a request, whose secrets are masked from now on.
    fn take(&self, properties: Option<Struct>) -> Map {
        let properties = from_struct(properties.unwrap_or_default());
        self.call.redactor.add_secrets_of_map(&properties);
        properties
    }

    fn stored(&self, id: String, inputs: Option<Struct>, outputs: Option<Struct>) -> Stored {
        Stored { id, inputs: self.take(inputs), outputs: self.take(outputs) }
    }
}

impl Connection {
    pub fn new(shared: Arc<Shared>) -> Self {
        Self { cancel: shared.cancel.child_token(), shared, configured: Mutex::default() }
    }

    /// A configured instance that is none of the engine's.
    pub fn apart(shared: Arc<Shared>, config: &Map) -> Result<Self> {
        let config = own_config(config);
        let configured = Configured { provider: (shared.factory.configure)(&config)?, config: Arc::new(config) };
        Ok(Self { configured: Mutex::new(Some(configured)), ..Self::new(shared) })
    }

    fn configured(&self) -> Result<Configured, Status> {
        if let Some(configured) = &*lock(&self.configured) {
            return Ok(configured.clone());
        }
        match lock(&self.shared.configured).as_slice() {
            [only] => Ok(only.clone()),
            [] => Err(Status::failed_precondition("the provider was called before it was configured")),
            _ => Err(Status::failed_precondition(
                "the engine reconnected to the provider, and which of its configurations applies is lost; run again",
            )),
        }
    }

    fn set_engine(&self, address: &str) -> Result<(), Status> {
        *lock(&self.shared.engine) = Some(dial(address).map_err(|error| Status::invalid_argument(error.message))?);
        Ok(())
    }

    /// Runs `work` in a task of its own, so that an engine that hangs up cancels it rather than dropping it midway.
    async fn run<T, F>(&self, urn: String, timeout: f64, work: impl FnOnce(Operation) -> F) -> Reply<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let Configured { config, provider } = self.configured()?;
        let (cancel, redactor) = (self.cancel.child_token(), Redactor::new());
        redactor.add_secrets_of_map(&config);
        let timeout = Duration::try_from_secs_f64(timeout).ok().filter(|timeout| !timeout.is_zero());
        let engine = lock(&self.shared.engine).clone();
        let (urn, marks, seed) = (urn.into(), Default::default(), Vec::new());
        let call = Call { urn, marks, seed, timeout, engine, cancel: cancel.clone(), redactor: redactor.clone() };
        let work = work(Operation { shared: Arc::clone(&self.shared), provider, call });
        let hung_up = cancel.clone().drop_guard();
        let outcome = self.shared.operations.spawn(within(timeout, cancel, work)).await;
        hung_up.disarm();
        let outcome = outcome.unwrap_or_else(|panic| Err(Error::from(panic).context("a bug in the provider")));
        outcome.map(Response::new).map_err(|error| error.into_status(&redactor))
    }
}

async fn within<T>(
    timeout: Option<Duration>,
    cancel: CancellationToken,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let Some(timeout) = timeout else { return work.await };
    let mut work = std::pin::pin!(work);
    if let Ok(outcome) = tokio::time::timeout(timeout, &mut work).await {
        return outcome;
    }
    cancel.cancel();
    let outcome = tokio::time::timeout(GRACE, work).await.unwrap_or_else(|_| Err(Error::new("it did not stop")));
    outcome.map_err(|error| error.context(format!("timed out after {timeout:?}; raise the resource's customTimeouts")))
}

/// The engine prints the value of a failure's `property` even when it is secret, so the path goes in the reason.
fn failures(reasons: &[String], redactor: &Redactor) -> Vec<CheckFailure> {
    reasons.iter().map(|reason| CheckFailure { property: String::new(), reason: redactor.redact(reason) }).collect()
}

#[tonic::async_trait]
impl ResourceProvider for Connection {
    async fn handshake(&self, request: Request<ProviderHandshakeRequest>) -> Reply<ProviderHandshakeResponse> {
        self.set_engine(&request.get_ref().engine_address)?;
        Ok(Response::new(ProviderHandshakeResponse { accept_secrets: true, ..Default::default() }))
    }

    async fn attach(&self, request: Request<PluginAttach>) -> Reply<()> {
        self.set_engine(&request.get_ref().address).map(Response::new)
    }

    async fn get_plugin_info(&self, _: Request<()>) -> Reply<PluginInfo> {
        Ok(Response::new(PluginInfo { version: self.shared.factory.members.version.to_owned() }))
    }

    async fn get_schema(&self, _: Request<GetSchemaRequest>) -> Reply<GetSchemaResponse> {
        Ok(Response::new(GetSchemaResponse { schema: schema::describe(&self.shared.factory.members).to_string() }))
    }

    async fn check_config(&self, request: Request<CheckRequest>) -> Reply<CheckResponse> {
        let inputs = request.into_inner().news.unwrap_or_default();
        let (config, redactor) = (from_struct(inputs.clone()), Redactor::new());
        redactor.add_secrets_of_map(&config);
        let faults = (self.shared.factory.check_config)(&config).map_err(|error| error.into_status(&redactor))?;
        let name = self.shared.factory.members.name;
        let faults: Vec<_> = faults.iter().map(|fault| format!("config {name}:{fault}")).collect();
        Ok(Response::new(CheckResponse { inputs: Some(inputs), failures: failures(&faults, &redactor) }))
    }

    async fn diff_config(&self, request: Request<DiffRequest>) -> Reply<DiffResponse> {
        let request = request.into_inner();
        let old = from_struct(request.old_inputs.or(request.olds).unwrap_or_default());
        let new = from_struct(request.news.unwrap_or_default());
        Ok(Response::new(Diff::between(&old, &new, Replace::Never).into_response()))
    }

    async fn configure(&self, request: Request<ConfigureRequest>) -> Reply<ConfigureResponse> {
        let config = own_config(&from_struct(request.into_inner().args.unwrap_or_default()));
        let redactor = Redactor::new();
        redactor.add_secrets_of_map(&config);
        let provider = (self.shared.factory.configure)(&config).map_err(|error| error.into_status(&redactor))?;
        let configured = Configured { config: Arc::new(config), provider };
        let mut seen = lock(&self.shared.configured);
        if seen.iter().all(|other| other.config != configured.config) {
            seen.push(configured.clone());
        }
        *lock(&self.configured) = Some(configured);
        Ok(Response::new(ConfigureResponse { accept_secrets: true, supports_preview: true, ..Default::default() }))
    }

    async fn invoke(&self, request: Request<InvokeRequest>) -> Reply<InvokeResponse> {
        let InvokeRequest { tok, args, .. } = request.into_inner();
        self.run(String::new(), 0.0, |op| async move {
            let function = op.shared.factory.members.functions.get(&tok).ok_or_else(|| op.no_such(&tok))?;
            let output = function.invoke(&*op.provider, op.call.clone(), op.take(args)).await?;
            Ok(InvokeResponse { r#return: Some(to_struct(&output)), failures: Vec::new() })
        })
        .await
    }

    async fn check(&self, request: Request<CheckRequest>) -> Reply<CheckResponse> {
        let CheckRequest { urn, olds, news, random_seed, .. } = request.into_inner();
        self.run(urn, 0.0, |op| async move {
            let call = Call { seed: random_seed, ..op.call.clone() };
            let (inputs, reasons) = op.resource()?.check(&*op.provider, call, op.take(olds), op.take(news)).await?;
            Ok(CheckResponse { inputs: Some(to_struct(&inputs)), failures: failures(&reasons, &op.call.redactor) })
        })
        .await
    }

    async fn diff(&self, request: Request<DiffRequest>) -> Reply<DiffResponse> {
        let DiffRequest { id, urn, olds, news, old_inputs, .. } = request.into_inner();
        self.run(urn, 0.0, |op| async move {
            let old = op.stored(id, old_inputs, olds);
            Ok(op.resource()?.diff(&*op.provider, op.call.clone(), old, op.take(news)).await?.into_response())
        })
        .await
    }

    async fn create(&self, request: Request<CreateRequest>) -> Reply<CreateResponse> {
        let CreateRequest { urn, properties, timeout, preview, .. } = request.into_inner();
        self.run(urn, timeout, |op| async move {
            let (resource, call, new) = (op.resource()?, op.call.clone(), op.take(properties));
            let (id, outputs) = if preview {
                (String::new(), resource.preview(&*op.provider, call, None, new)?)
            } else {
                resource.create(&*op.provider, call, new).await?
            };
            Ok(CreateResponse { id, properties: Some(to_struct(&outputs)) })
        })
        .await
    }

    async fn read(&self, request: Request<ReadRequest>) -> Reply<ReadResponse> {
        let ReadRequest { id, urn, properties, inputs, .. } = request.into_inner();
        self.run(urn, 0.0, |op| async move {
            let found = op.resource()?.read(&*op.provider, op.call.clone(), op.stored(id, inputs, properties)).await?;
            Ok(found.map_or_else(ReadResponse::default, |Stored { id, inputs, outputs }| ReadResponse {
                id,
                properties: Some(to_struct(&outputs)),
                inputs: Some(to_struct(&inputs)),
            }))
        })
        .await
    }

    async fn update(&self, request: Request<UpdateRequest>) -> Reply<UpdateResponse> {
        let UpdateRequest { id, urn, olds, news, timeout, preview, old_inputs, .. } = request.into_inner();
        self.run(urn, timeout, |op| async move {
            let (resource, call) = (op.resource()?, op.call.clone());
            let (old, new) = (op.stored(id, old_inputs, olds), op.take(news));
            let outputs = if preview {
                resource.preview(&*op.provider, call, Some(old), new)?
            } else {
                resource.update(&*op.provider, call, old, new).await?
            };
            Ok(UpdateResponse { properties: Some(to_struct(&outputs)) })
        })
        .await
    }

    async fn delete(&self, request: Request<DeleteRequest>) -> Reply<()> {
        let DeleteRequest { id, urn, properties, timeout, old_inputs, .. } = request.into_inner();
        self.run(urn, timeout, |op| async move {
            op.resource()?.delete(&*op.provider, op.call.clone(), op.stored(id, old_inputs, properties)).await
        })
        .await
    }

    async fn construct(&self, request: Request<ConstructRequest>) -> Reply<ConstructResponse> {
        let mut request = request.into_inner();
        let urn = format!("urn:pulumi:{}::{}::{}::{}", request.stack, request.project, request.r#type, request.name);
        self.run(urn, 0.0, |op| async move {
            let members = &op.shared.factory.members;
            let component = members.components.get(&request.r#type).ok_or_else(|| op.no_such(&request.r#type))?;
            let mut call = op.call.clone();
            let parts = component.plan(&*op.provider, &mut call, op.take(request.inputs.take())).await?;
            let address = lock(&op.shared.monitor).clone().unwrap_or_else(|| request.monitor_endpoint.clone());
            let (package, monitor) = (members.name, dial(&address)?);
            let registration = Registration { package, monitor, request: &request, call: &call };
            call.interruptible(registration.register(parts)).await?
        })
        .await
    }

    async fn cancel(&self, _: Request<()>) -> Reply<()> {
        self.cancel.cancel();
        Ok(Response::new(()))
    }
}
