//! Unit tests of programs, with no engine and no providers. Tests can run side by side.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use bytes::Bytes;
use futures_util::future::{self, BoxFuture};
use prost::Message;

use crate::{
    Context, Error, Map, Object, Result, Value,
    context::Settings,
    rpc::{Engine, Request, Transport, messages, wire},
    run::{execute, runtime},
    tasks::lock,
};

type ResourceMock = Box<dyn Fn(&MockResource) -> Result<Map<Value>> + Send + Sync>;
type FunctionMock = Box<dyn Fn(&Value) -> Result<Map<Value>> + Send + Sync>;

/// A pretend engine for the project `project` and the stack `stack`.
///
/// A resource gets the id `NAME-id` and has its inputs as outputs, plus whatever its mock adds.
#[must_use]
pub struct Mocks {
    settings: Settings,
    resources: BTreeMap<String, ResourceMock>,
    functions: BTreeMap<String, FunctionMock>,
}

/// A resource as the program declared it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MockResource {
    /// Its type.
    pub type_token: String,
    /// Its logical name.
    pub name: String,
    /// Its URN.
    pub urn: String,
    /// Its parent's URN.
    pub parent: String,
    /// An object of its inputs, by their names in the schema. Secrets are marked: see [`Value::revealed`].
    pub inputs: Value,
    /// The URNs of what it depends on.
    pub dependencies: Vec<String>,
    /// Its explicit provider as `URN::ID`, or nothing.
    pub provider: String,
    /// The `protect` option, if the program set it.
    pub protect: Option<bool>,
    /// The `ignore_changes` option.
    pub ignore_changes: Vec<String>,
    /// The `delete_before_replace` option.
    pub delete_before_replace: bool,
}

/// What a program did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MockStack {
    /// Its resources, without the stack's own, in the order of their URNs.
    pub resources: Vec<MockResource>,
    /// An object of its exports.
    pub outputs: Value,
    /// Its log messages.
    pub logs: Vec<String>,
}

impl MockStack {
    /// The resources of one type.
    pub fn all(&self, type_token: &str) -> Vec<&MockResource> {
        self.resources.iter().filter(|resource| resource.type_token == type_token).collect()
    }

    /// The only resource with this logical name.
    pub fn resource(&self, name: &str) -> Result<&MockResource> {
        match self.resources.iter().filter(|resource| resource.name == name).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => {
                let names: Vec<_> = self.resources.iter().map(|resource| &resource.name).collect();
                Err(Error::new(format_args!("expected one resource called {name:?} among {names:?}")))
            }
        }
    }
}

impl Default for Mocks {
    fn default() -> Self {
        let settings = Settings {
            organization: "organization".into(),
            project: "project".into(),
            stack: "stack".into(),
            root_directory: ".".into(),
            ..Settings::default()
        };
        Self { settings, resources: BTreeMap::new(), functions: BTreeMap::new() }
    }
}

impl Mocks {
    /// Mocks with no settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a setting. A key with no namespace is the project's.
    pub fn config(mut self, key: &str, value: impl Into<String>) -> Self {
        self.settings.config.insert(qualified(key), value.into());
        self
    }

    /// Sets a secret setting.
    pub fn secret_config(mut self, key: &str, value: impl Into<String>) -> Self {
        self.settings.secret_keys.insert(qualified(key));
        self.config(key, value)
    }

    /// Runs as the first preview does: ids, and outputs that no mock gives, are unknown.
    pub fn preview(mut self) -> Self {
        self.settings.preview = true;
        self
    }

    /// Gives resources of this type more outputs, or fails them.
    pub fn resource(
        mut self,
        type_token: &str,
        outputs: impl Fn(&MockResource) -> Result<Map<Value>> + Send + Sync + 'static,
    ) -> Self {
        self.resources.insert(type_token.to_owned(), Box::new(outputs));
        self
    }

    /// Answers a function or method, given its arguments. Calling one with no mock is an error.
    pub fn function(
        mut self,
        token: &str,
        result: impl Fn(&Value) -> Result<Map<Value>> + Send + Sync + 'static,
    ) -> Self {
        self.functions.insert(token.to_owned(), Box::new(result));
        self
    }

    /// Runs a program to its end.
    pub fn run(self, program: impl FnOnce(&Context) -> Result<()>) -> Result<MockStack> {
        self.run_async(async |ctx| program(ctx))
    }

    /// Runs an asynchronous program to its end.
    pub fn run_async(self, program: impl AsyncFnOnce(&Context) -> Result<()>) -> Result<MockStack> {
        let settings = self.settings.clone();
        let monitor = Arc::new(Monitor { mocks: self, stack: Mutex::default(), states: Mutex::default() });
        let engine = Engine(monitor.clone());
        execute(&runtime()?, settings, engine, Box::new(|ctx| Box::pin(async move { program(&ctx).await })))?;
        let mut stack = std::mem::take(&mut *lock(&monitor.stack));
        stack.resources.sort_by(|left, right| left.urn.cmp(&right.urn));
        Ok(stack)
    }
}

fn qualified(key: &str) -> String {
    if key.contains(':') { key.to_owned() } else { format!("project:{key}") }
}

const STACK_URN: &str = "urn:pulumi:stack::project::pulumi:pulumi:Stack::project-stack";

struct Monitor {
    mocks: Mocks,
    stack: Mutex<MockStack>,
    /// Outputs by URN.
    states: Mutex<BTreeMap<String, Object>>,
}

impl Transport for Monitor {
    fn call(&self, method: &'static str, request: Bytes) -> BoxFuture<'_, Result<Bytes>> {
        Box::pin(future::ready(self.answer(method, request).map(Bytes::from)))
    }
}

impl Monitor {
    fn answer(&self, method: &str, bytes: Bytes) -> Result<Vec<u8>> {
        use messages::*;
        Ok(match method {
            Register::METHOD => self.register(Register::decode(bytes)?)?.encode_to_vec(),
            Read::METHOD => {
                let Read { token, name, parent, state: inputs, dependencies, provider, .. } = Read::decode(bytes)?;
                let request = Register { token, name, parent, inputs, dependencies, provider, ..Register::default() };
                let Registered { urn, outputs, .. } = self.register(request)?;
                WasRead { urn, outputs, ..WasRead::default() }.encode_to_vec()
            }
            // The two requests start alike, and so do their replies.
            Invoke::METHOD | Call::METHOD => {
                let Function { token, arguments } = Function::decode(bytes)?;
                let result = self.function(&token, &Value::Object(wire::decode(arguments, None)?))?;
                Invoked { result: Some(wire::encode(&result)), ..Invoked::default() }.encode_to_vec()
            }
            RegisterOutputs::METHOD => {
                let request = RegisterOutputs::decode(bytes)?;
                if request.urn == STACK_URN {
                    lock(&self.stack).outputs = Value::Object(wire::decode(request.outputs, None)?);
                }
                Vec::new()
            }
            Log::METHOD => {
                lock(&self.stack).logs.push(Log::decode(bytes)?.message);
                Vec::new()
            }
            _ => Vec::new(),
        })
    }

    fn register(&self, request: messages::Register) -> Result<messages::Registered> {
        let parent_types = request.parent.split("::").nth(2).filter(|_| request.parent != STACK_URN);
        let types = parent_types.into_iter().chain([request.token.as_str()]).collect::<Vec<_>>().join("$");
        let urn = format!("urn:pulumi:stack::project::{types}::{}", request.name);
        if urn == STACK_URN {
            return Ok(messages::Registered { urn, ..Default::default() });
        }
        let mut outputs = wire::decode(request.inputs, None)?;
        let resource = MockResource {
            type_token: request.token,
            name: request.name,
            urn: urn.clone(),
            parent: request.parent,
            inputs: Value::Object(outputs.clone()),
            dependencies: request.dependencies,
            provider: request.provider,
            protect: request.protect,
            ignore_changes: request.ignore_changes,
            delete_before_replace: request.delete_before_replace,
        };
        if let Some(mock) = self.mocks.resources.get(&resource.type_token) {
            outputs.extend(plain(mock(&resource)?));
        }
        let id = if self.mocks.settings.preview { String::new() } else { format!("{}-id", resource.name) };
        let encoded = Some(wire::encode(&outputs));
        if lock(&self.states).insert(urn.clone(), outputs).is_some() {
            return Err(Error::new("another resource has the same type, parent type and name: rename one"));
        }
        lock(&self.stack).resources.push(resource);
        Ok(messages::Registered { urn, id, outputs: encoded, ..Default::default() })
    }

    fn function(&self, token: &str, arguments: &Value) -> Result<Object> {
        if token == "pulumi:pulumi:getResource" {
            let state = arguments["urn"].as_str().and_then(|urn| lock(&self.states).get(urn).cloned());
            return Ok([("state".to_owned(), Value::Object(state.ok_or("no such resource")?))].into());
        }
        let mock = self.mocks.functions.get(token).ok_or("it has no mock: add one with `Mocks::function`")?;
        mock(arguments).map(plain)
    }
}

#[derive(Message)]
struct Function {
    #[prost(string, tag = "1")]
    token: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    arguments: Option<Bytes>,
}

fn plain(map: Map<Value>) -> Object {
    map.into_entries().into_iter().map(|(key, value)| (key, value.plain())).collect()
}
