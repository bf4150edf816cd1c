//! Drives `pulumi-resource-compute` with the calls that the engine would make, at a fraction of a build's cost.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
};

use pulumi_coder_plugin::{from_deployment, from_struct, to_deployment, to_struct};
use pulumi_coder_tests::{Sandbox, binary};
use pulumi_rpc_protos::{
    CheckRequest, ConfigureRequest, CreateRequest, DeleteRequest, DiffRequest, LogRequest, ReadRequest, UpdateRequest,
    diff_response::DiffChanges,
    engine_server::{Engine, EngineServer},
    resource_provider_client::ResourceProviderClient,
};
use serde_json::{Value as Json, json};
use tokio::runtime::Runtime;
use tonic::transport::{Channel, Server, server::TcpIncoming};

pub const WORKSPACE: &str = "0b7c1f0e-8a54-4c58-9d0a-3f1f4d2b6a11";

pub fn secret(value: &str) -> Json {
    json!({"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "plaintext": json!(value).to_string()})
}

fn wire(properties: &Json) -> Option<prost_types::Struct> {
    Some(to_struct(&from_deployment(properties).expect("valid properties")))
}

fn plain(properties: Option<prost_types::Struct>) -> Json {
    to_deployment(&from_struct(properties.unwrap_or_default()))
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

#[tonic::async_trait]
impl Engine for Log {
    async fn log(&self, request: tonic::Request<LogRequest>) -> Result<tonic::Response<()>, tonic::Status> {
        self.0.lock().expect("no test panics while logging").push_str(&(request.into_inner().message + "\n"));
        Ok(().into())
    }
}

pub struct Provider {
    /// Its working directory and home.
    pub sandbox: Sandbox,
    process: Child,
    client: ResourceProviderClient<Channel>,
    log: Log,
    runtime: Runtime,
}

impl Provider {
    /// `config` says where the engines are. The environment names none, so a test never reaches a default one.
    pub fn start(config: Json) -> Self {
        let (sandbox, log) = (Sandbox::default(), Log::default());
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().expect("threads");
        let incoming = runtime.block_on(async { TcpIncoming::bind(([127, 0, 0, 1], 0).into()) }).expect("a free port");
        let engine = incoming.local_addr().expect("a bound port").to_string();
        runtime.spawn(Server::builder().serve_with_incoming(EngineServer::new(log.clone()), incoming));

        let mut command: Command = sandbox.command(binary("pulumi-resource-compute"));
        command.env_remove("REGISTRY_AUTH_FILE").env_remove("XDG_RUNTIME_DIR").env("HOME", sandbox.path(""));
        let mut process = command.arg(engine).stdout(Stdio::piped()).spawn().expect("the provider starts");
        let port =
            BufReader::new(process.stdout.take().expect("a pipe")).lines().next().expect("a port").expect("text");
        let client = runtime.block_on(ResourceProviderClient::connect(format!("http://127.0.0.1:{port}")));
        let provider = Self { sandbox, process, client: client.expect("the provider listens"), log, runtime };

        let nowhere = provider.sandbox.path("nowhere");
        let mut all = json!({"dockerHost": nowhere, "kubeconfig": nowhere, "lxdSocket": nowhere});
        config.as_object().into_iter().flatten().for_each(|(key, value)| all[key] = value.clone());
        let request = ConfigureRequest { args: wire(&all), ..Default::default() };
        provider.call(provider.client().configure(request)).expect("the config is valid");
        provider
    }

    fn client(&self) -> ResourceProviderClient<Channel> {
        self.client.clone()
    }

    fn call<T>(&self, call: impl Future<Output = Result<tonic::Response<T>, tonic::Status>>) -> Result<T, String> {
        self.runtime.block_on(call).map(tonic::Response::into_inner).map_err(|status| status.message().to_owned())
    }

    pub fn log(&self) -> String {
        self.log.0.lock().expect("no test panics while logging").clone()
    }

    pub fn cancel(&self) {
        self.call(self.client().cancel(())).expect("cancel never fails");
    }

    /// The most memory that the process has held, in MB, apart from its own unoptimised code. Linux only.
    pub fn peak_megabytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let field = |name: &str| status.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok();
        Some((field("VmHWM:")? - field("RssFile:")?) / 1000)
    }

    pub fn resource(&self, kind: &str, name: &str) -> Resource<'_> {
        self.resource_of(WORKSPACE, kind, name)
    }

    pub fn resource_of(&self, workspace: &str, kind: &str, name: &str) -> Resource<'_> {
        let urn = format!("urn:pulumi:{workspace}::test::compute:index:{kind}::{name}");
        Resource { provider: self, urn, id: String::new(), inputs: json!({}), outputs: json!({}) }
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Debug, PartialEq)]
pub enum Step {
    Create,
    Same,
    Update,
    Replace,
}

/// One resource's state. The id is empty while it does not exist.
#[derive(Clone)]
pub struct Resource<'a> {
    provider: &'a Provider,
    urn: String,
    pub id: String,
    inputs: Json,
    pub outputs: Json,
}

impl Resource<'_> {
    /// Check, diff, and whatever step follows from that.
    pub fn try_up(&mut self, inputs: Json) -> Result<Step, String> {
        let (provider, urn) = (self.provider, self.urn.clone());
        let request =
            CheckRequest { urn: urn.clone(), olds: wire(&self.inputs), news: wire(&inputs), ..Default::default() };
        let checked = provider.call(provider.client().check(request))?;
        if !checked.failures.is_empty() {
            return Err(checked.failures.into_iter().map(|failure| failure.reason + "\n").collect());
        }
        let (id, news) = (self.id.clone(), checked.inputs);
        let (olds, old_inputs) = (wire(&self.outputs), wire(&self.inputs));
        let mut step = Step::Create;
        if !id.is_empty() {
            let (id, urn, olds, news) = (id.clone(), urn.clone(), olds.clone(), news.clone());
            let request = DiffRequest { id, urn, olds, news, old_inputs: old_inputs.clone(), ..Default::default() };
            let diff = provider.call(provider.client().diff(request))?;
            step = if diff.changes() == DiffChanges::DiffNone { Step::Same } else { Step::Update };
            if !diff.replaces.is_empty() {
                assert!(diff.delete_before_replace, "no resource of ours can exist twice");
                self.try_delete()?;
                step = Step::Replace;
            }
        }
        match step {
            Step::Same => {}
            Step::Update => {
                let request = UpdateRequest { id, urn, olds, news: news.clone(), old_inputs, ..Default::default() };
                self.outputs = plain(provider.call(provider.client().update(request))?.properties);
            }
            Step::Create | Step::Replace => {
                let request = CreateRequest { urn, properties: news.clone(), ..Default::default() };
                let created = provider.call(provider.client().create(request))?;
                (self.id, self.outputs) = (created.id, plain(created.properties));
            }
        }
        self.inputs = plain(news);
        Ok(step)
    }

    /// Whether the resource still exists.
    pub fn try_refresh(&mut self) -> Result<bool, String> {
        let (id, urn) = (self.id.clone(), self.urn.clone());
        let request = ReadRequest { id, urn, properties: wire(&self.outputs), inputs: wire(&self.inputs) };
        let read = self.provider.call(self.provider.client().read(request))?;
        (self.id, self.inputs, self.outputs) = (read.id, plain(read.inputs), plain(read.properties));
        Ok(!self.id.is_empty())
    }

    pub fn try_delete(&mut self) -> Result<(), String> {
        let (id, urn, properties) = (self.id.clone(), self.urn.clone(), wire(&self.outputs));
        let request = DeleteRequest { id, urn, properties, old_inputs: wire(&self.inputs), ..Default::default() };
        self.provider.call(self.provider.client().delete(request))?;
        (self.id, self.inputs, self.outputs) = (String::new(), json!({}), json!({}));
        Ok(())
    }

    #[track_caller]
    pub fn up(&mut self, inputs: Json) -> Step {
        self.try_up(inputs).expect("the step succeeds")
    }

    #[track_caller]
    pub fn refresh(&mut self) -> bool {
        self.try_refresh().expect("the refresh succeeds")
    }

    #[track_caller]
    pub fn delete(&mut self) {
        self.try_delete().expect("the delete succeeds");
    }

    #[track_caller]
    pub fn import(&mut self, id: &str) -> bool {
        self.id = id.into();
        self.refresh()
    }

    /// Asserts that `inputs` are refused with a message that holds `words`, and gives the message.
    #[track_caller]
    pub fn refuses(&mut self, inputs: Json, words: &str) -> String {
        let message = self.try_up(inputs).expect_err("the step fails");
        assert!(message.contains(words), "expected {words:?} in: {message}");
        message
    }

    /// The same state, in the hands of another provider.
    pub fn with<'a>(&self, provider: &'a Provider) -> Resource<'a> {
        let Self { urn, id, inputs, outputs, .. } = self.clone();
        Resource { provider, urn, id, inputs, outputs }
    }
}
