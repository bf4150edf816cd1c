//! A provider's members, gathered into something that can be described and served.

use std::{collections::BTreeMap, marker::PhantomData, sync::Arc};

use crate::{
    Component, Decoded, Error, Function, Map, Resource, Result, Typed,
    component::{Constructible, Constructor},
    decode_config,
    function::{Invocable, Invoker},
    lifecycle::{AnyProvider, Driver, Lifecycle},
    schema,
    shape::Object,
};

/// The resources, functions and components of the provider `P`, whose config is the struct `C`.
pub struct Package<P, C> {
    members: Members,
    types: PhantomData<fn(C) -> P>,
}

/// A package with its Rust types erased. Members are keyed by token.
pub(crate) struct Members {
    pub name: &'static str,
    pub version: &'static str,
    pub description: &'static str,
    pub config: fn() -> Arc<Object>,
    pub resources: BTreeMap<String, Box<dyn Lifecycle>>,
    pub functions: BTreeMap<String, Box<dyn Invocable>>,
    pub components: BTreeMap<String, Box<dyn Constructible>>,
}

impl<P: Send + Sync + 'static, C: Typed> Package<P, C> {
    /// An empty package. Its tokens start with `name:index:`.
    pub fn new(name: &'static str, version: &'static str, description: &'static str) -> Self {
        let (resources, functions, components) = Default::default();
        let members = Members { name, version, description, config: Object::of::<C>, resources, functions, components };
        Self { members, types: PhantomData }
    }

    /// Adds a resource type.
    pub fn resource<R: Resource<Provider = P>>(mut self) -> Self {
        self.members.resources.insert(self.token(R::NAME), Box::new(Driver::<R>(PhantomData)));
        self
    }

    /// Adds a function.
    pub fn function<F: Function<Provider = P>>(mut self) -> Self {
        self.members.functions.insert(self.token(F::NAME), Box::new(Invoker::<F>(PhantomData)));
        self
    }

    /// Adds a component type.
    pub fn component<T: Component<Provider = P>>(mut self) -> Self {
        self.members.components.insert(self.token(T::NAME), Box::new(Constructor::<T>(PhantomData)));
        self
    }

    /// The package's Pulumi schema.
    pub fn schema(&self) -> serde_json::Value {
        schema::describe(&self.members)
    }

    /// What serves the package. `configure` makes one provider for each of the engine's provider resources.
    ///
    /// It must be quick, and should not fail over anything that a delete could do without. No change of config
    /// replaces a resource.
    pub fn factory(self, configure: impl Fn(C) -> Result<P> + Send + Sync + 'static) -> Factory {
        let configure = move |config: &Map| {
            let Decoded { value, .. } = decode_config::<C>(config)?;
            Ok::<_, Error>(Arc::new(configure(value)?) as Arc<AnyProvider>)
        };
        let check_config = |config: &Map| Ok(decode_config::<C>(config)?.faults);
        Factory { members: self.members, configure: Box::new(configure), check_config }
    }

    fn token(&self, name: &str) -> String {
        format!("{}:index:{name}", self.members.name)
    }
}

type Configure = dyn Fn(&Map) -> Result<Arc<AnyProvider>> + Send + Sync;

/// A package that is ready for [`serve_plugin`](crate::serve_plugin) or [`attach`](crate::attach).
pub struct Factory {
    pub(crate) members: Members,
    pub(crate) configure: Box<Configure>,
    pub(crate) check_config: fn(&Map) -> Result<Vec<String>>,
}
