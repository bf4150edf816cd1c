//! The handle of a declared resource.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex},
};

use futures_util::FutureExt;

use crate::{
    Context, Decode, Map, Object, Output, Reference, Result, Value,
    node::{Dependencies, Node, Settled},
    package::Route,
    properties::Properties,
    rpc::{messages, wire},
    tasks::{Promise, lock},
};

/// Who manages a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A provider creates and deletes it. Providers themselves are such resources.
    Custom,
    /// It groups other resources of this program.
    Component,
    /// It groups resources that a provider declares.
    Remote,
}

/// A resource of any type. Generated resource types dereference to it. Cloning is cheap.
#[derive(Clone)]
pub struct Resource(pub(crate) Arc<Declared>);

pub(crate) struct Declared {
    pub ctx: Context,
    pub token: String,
    pub name: String,
    pub kind: Kind,
    pub inputs: Properties,
    pub parent: Option<Resource>,
    pub protect: Option<bool>,
    pub route: Route,
    /// What children inherit, by package.
    pub providers: BTreeMap<String, Resource>,
    pub children: Mutex<Vec<Resource>>,
    /// The URN and id, if they are known without the state.
    pub identity: Option<(String, Value)>,
    pub state: Promise<Arc<State>>,
}

/// What the engine says of a resource.
#[derive(Default)]
pub(crate) struct State {
    pub urn: String,
    pub id: Value,
    pub outputs: Object,
    /// What a remote component's outputs depend on.
    pub dependencies: BTreeMap<String, Vec<String>>,
    /// Whether an absent output may still come, as in a preview.
    pub partial: bool,
}

impl Resource {
    /// The name that the program gave it.
    pub fn logical_name(&self) -> &str {
        &self.0.name
    }

    /// Its type, such as `random:index/randomPet:RandomPet`.
    pub fn type_token(&self) -> &str {
        &self.0.token
    }

    /// The program that it belongs to.
    pub fn context(&self) -> &Context {
        &self.0.ctx
    }

    /// Its name in Pulumi's state.
    pub fn urn(&self) -> Output<String> {
        self.identity_part(|reference| Value::String(reference.urn))
    }

    /// The provider's name for it. A component has none.
    pub fn id(&self) -> Output<String> {
        self.identity_part(|reference| reference.id)
    }

    /// An output by its name in the schema.
    pub fn output<T: Decode>(&self, key: &str) -> Output<T> {
        Output::raw(self.output_node(key.to_owned()))
    }

    /// An input as it was given. Parts that are outputs read as unknown.
    pub fn given_input(&self, key: &str) -> Value {
        self.0.inputs.0.get(key).map(|input| input.plain()).unwrap_or_default()
    }

    /// Says that a component is complete, and what its outputs are.
    pub fn register_outputs(&self, outputs: Map<Value>) {
        let this = self.clone();
        self.0.ctx.spawn(async move {
            let urn = this.reference().await?.urn;
            this.0.ctx.send_outputs(urn, Properties(outputs.into_entries())).await
        });
    }

    fn output_node(&self, key: String) -> Node {
        let promise = self.0.state.clone();
        let work = async move {
            let state = promise.await?;
            let absent = if state.partial { Value::Unknown } else { Value::Null };
            let value = state.outputs.get(&key).unwrap_or(&absent);
            let inner = state.dependencies.get(&key).into_iter().flatten();
            let mut dependencies: Dependencies = inner.map(|urn| (urn.clone(), false)).collect();
            dependencies.insert(state.urn.clone(), state.id == Value::Unknown);
            Ok(Settled::raw(value.clone(), dependencies))
        };
        Node::lazy(Some(self.0.ctx.tasks().clone()), Box::pin(work))
    }

    fn identity_part(&self, part: fn(Reference) -> Value) -> Output<String> {
        let this = self.clone();
        let work = async move {
            let reference = this.reference().await?;
            let dependencies = [(reference.urn.clone(), reference.id == Value::Unknown)].into();
            Ok(Settled::raw(part(reference), dependencies))
        };
        Output::raw(Node::lazy(Some(self.0.ctx.tasks().clone()), Box::pin(work)))
    }

    /// Waits until the resource is registered.
    pub(crate) async fn reference(&self) -> Result<Reference> {
        let (urn, id) = match &self.0.identity {
            Some(identity) => identity.clone(),
            None => self.0.state.clone().await.map(|state| (state.urn.clone(), state.id.clone()))?,
        };
        Ok(Reference { urn, id, handle: Some(self.clone()) })
    }

    /// A resource that came as a value. Its outputs are fetched when the first one is needed.
    pub(crate) fn referenced(ctx: &Context, urn: &str, id: &Value) -> Self {
        let mut parts = urn.splitn(4, "::").skip(2);
        let token = parts.next().and_then(|types| types.rsplit('$').next()).unwrap_or_default();
        let identity = (urn.to_owned(), id.clone());
        let state = fetch_state(ctx.clone(), identity.clone()).boxed().shared();
        Self(Arc::new(Declared {
            ctx: ctx.clone(),
            token: token.to_owned(),
            name: parts.next().unwrap_or_default().to_owned(),
            kind: if id.is_null() { Kind::Remote } else { Kind::Custom },
            inputs: Properties::default(),
            parent: None,
            protect: None,
            route: Route::default(),
            providers: BTreeMap::new(),
            children: Mutex::default(),
            identity: Some(identity),
            state,
        }))
    }

    /// What depending on `resources` means now, for something declared under `parent`.
    ///
    /// A component stands for its children, unless the dependant is inside it: then they could wait for each other.
    pub(crate) fn expand(resources: &[Self], parent: Option<&Self>) -> Vec<Self> {
        let mut expanded = Vec::new();
        for resource in resources {
            let mut ancestors = std::iter::successors(parent, |ancestor| ancestor.0.parent.as_ref());
            if resource.0.kind == Kind::Component && !ancestors.any(|other| Arc::ptr_eq(&other.0, &resource.0)) {
                let children = lock(&resource.0.children).clone();
                expanded.extend(Self::expand(&children, parent));
            }
            expanded.push(resource.clone());
        }
        expanded
    }

    /// Waits for all of `resources`.
    pub(crate) async fn await_all(resources: &[Self]) -> Result<Dependencies> {
        let mut dependencies = Dependencies::new();
        for resource in resources {
            let reference = resource.reference().await?;
            dependencies.insert(reference.urn, reference.id == Value::Unknown);
        }
        Ok(dependencies)
    }
}

async fn fetch_state(ctx: Context, (urn, id): (String, Value)) -> Result<Arc<State>> {
    let request = messages::Invoke {
        token: "pulumi:pulumi:getResource".into(),
        arguments: Some(wire::encode(&[("urn".into(), urn.as_str().into())].into())),
        accept_resources: true,
        ..Default::default()
    };
    let reply = ctx.program.engine.send(request).await.map_err(|error| error.context(&urn))?;
    let outputs = match wire::decode(reply.result, Some(&ctx))?.remove("state") {
        Some(Value::Object(outputs)) => outputs,
        _ => Object::new(),
    };
    Ok(Arc::new(State { urn, id, outputs, partial: ctx.is_preview(), ..State::default() }))
}

impl From<&Resource> for Resource {
    fn from(resource: &Resource) -> Self {
        resource.clone()
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.0.token, self.0.name)
    }
}
