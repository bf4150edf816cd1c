//! A running program. Everything that other SDKs keep in globals is here.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, atomic::AtomicBool},
};

use futures_util::future::BoxFuture;

use crate::{
    Config, Input, Output, Resource, Result, Value,
    node::{Node, Settled},
    properties::Properties,
    rpc::{Engine, messages, wire},
    tasks::{Promise, Tasks, lock},
};

/// What the engine tells a program about the stack.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub organization: String,
    pub project: String,
    pub stack: String,
    pub preview: bool,
    pub config: BTreeMap<String, String>,
    pub secret_keys: BTreeSet<String>,
    pub root_directory: PathBuf,
}

pub(crate) struct Program {
    pub settings: Settings,
    pub engine: Engine,
    pub tasks: Tasks,
    /// The URN of the stack's own resource.
    pub root: Promise<String>,
    pub packages: Mutex<BTreeMap<(&'static str, &'static str), Promise<String>>>,
    pub declared: Mutex<Vec<Resource>>,
    pub exports: Mutex<Properties>,
    /// Whether the engine went on after a resource had failed.
    pub failed: AtomicBool,
}

impl Program {
    /// Breaks the cycles between an ended program and its resources, which would keep its runtime's files open.
    pub fn release(&self) {
        drop(std::mem::take(&mut *lock(&self.exports)));
        let declared = std::mem::take(&mut *lock(&self.declared));
        for parent in declared.iter().filter_map(|resource| resource.0.parent.as_ref()) {
            lock(&parent.0.children).clear();
        }
        // From the last, so that a long chain of dependencies is not dropped by recursion.
        declared.into_iter().rev().for_each(drop);
    }
}

/// A program's link to its stack. Cloning is cheap, and a clone can move into a callback.
#[derive(Clone)]
pub struct Context {
    pub(crate) program: Arc<Program>,
    pub(crate) parent: Option<Resource>,
}

/// How much a log message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Shown only with `--debug`.
    Debug = 0,
    /// Ordinary.
    Info = 1,
    /// Worth a look.
    Warning = 2,
    /// Shown as an error. To fail the update, return one.
    Error = 3,
}

impl Context {
    pub(crate) fn new(settings: Settings, engine: Engine, tasks: Tasks) -> Self {
        let request = messages::Register {
            token: "pulumi:pulumi:Stack".into(),
            name: format!("{}-{}", settings.project, settings.stack),
            ..messages::Register::capable()
        };
        let monitor = engine.clone();
        let root = tasks.start(Box::pin(async move { Ok(monitor.send(request).await?.urn) }));
        let (packages, declared, exports, failed) = Default::default();
        let program = Program { settings, engine, tasks, root, packages, declared, exports, failed };
        Self { program: Arc::new(program), parent: None }
    }

    /// The organization's name.
    pub fn organization(&self) -> &str {
        &self.program.settings.organization
    }

    /// The project's name.
    pub fn project(&self) -> &str {
        &self.program.settings.project
    }

    /// The stack's name.
    pub fn stack(&self) -> &str {
        &self.program.settings.stack
    }

    /// The folder that holds `Pulumi.yaml`.
    pub fn root_directory(&self) -> &Path {
        &self.program.settings.root_directory
    }

    /// Whether this run changes nothing.
    pub fn is_preview(&self) -> bool {
        self.program.settings.preview
    }

    /// The project's own settings.
    pub fn config(&self) -> Config {
        self.config_of(self.project())
    }

    /// The settings of another namespace, such as a provider's.
    pub fn config_of(&self, namespace: &str) -> Config {
        Config { ctx: self.clone(), namespace: namespace.to_owned() }
    }

    /// A context whose resources are children of `parent`, unless their options say otherwise.
    #[must_use]
    pub fn within(&self, parent: &Resource) -> Self {
        Self { program: self.program.clone(), parent: Some(parent.clone()) }
    }

    /// The resources that the program has declared so far, in that order.
    pub fn resources(&self) -> Vec<Resource> {
        lock(&self.program.declared).clone()
    }

    /// Sets an output of the stack.
    pub fn export(&self, name: &str, value: impl Input<Value>) {
        let value = value.encode();
        lock(&self.program.exports).0.insert(name.to_owned(), value);
    }

    /// Makes a plain value a secret output.
    pub fn secret<T: Clone + Send + Sync + 'static>(&self, value: T) -> Output<T> {
        let mut output = Output::known(value).secret();
        output.node.tasks = Some(self.tasks().clone());
        output
    }

    /// Runs asynchronous work on the program's Tokio runtime. The program waits for it, and fails if it does.
    pub fn spawn<T: Clone + Send + Sync + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Output<T> {
        let settle = async { Ok(Settled { payload: Some(Arc::new(work.await?)), ..Settled::default() }) };
        Output::native(Node::start(self.tasks(), Box::pin(settle)))
    }

    /// Logs a message, next to the parent if the context has one.
    pub fn log(&self, severity: Severity, message: impl fmt::Display) {
        self.spawn(self.send_log(severity, message.to_string()));
    }

    /// Logs an ordinary message.
    pub fn info(&self, message: impl fmt::Display) {
        self.log(Severity::Info, message);
    }

    /// Logs a warning.
    pub fn warn(&self, message: impl fmt::Display) {
        self.log(Severity::Warning, message);
    }

    /// Fails the program unless the CLI's version is in `range`, such as `>=3.200.0`.
    pub fn require_pulumi_version(&self, range: &str) {
        let (engine, range) = (self.program.engine.clone(), range.to_owned());
        self.spawn(async move { engine.send(messages::RequireVersion { range }).await });
    }

    pub(crate) fn tasks(&self) -> &Tasks {
        &self.program.tasks
    }

    pub(crate) fn top_level(&self) -> Self {
        Self { program: self.program.clone(), parent: None }
    }

    fn send_log(&self, severity: Severity, message: String) -> BoxFuture<'static, Result<()>> {
        let ctx = self.clone();
        Box::pin(async move {
            let urn = match &ctx.parent {
                Some(parent) => parent.reference().await?.urn,
                None => String::new(),
            };
            ctx.program.engine.send(messages::Log { severity: severity as i32, message, urn }).await
        })
    }

    pub(crate) async fn send_outputs(&self, urn: String, outputs: Properties) -> Result<()> {
        let (values, _) = outputs.resolve().await?;
        self.program.engine.send(messages::RegisterOutputs { urn, outputs: Some(wire::encode(&values)) }).await
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("project", &self.project())
            .field("stack", &self.stack())
            .finish_non_exhaustive()
    }
}
