//! Declaring resources to the engine.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, atomic::Ordering},
    time::Duration,
};

use crate::{
    Alias, Context, Encoded, Input, Object, Options, Resource, Result, Value,
    node::Dependencies,
    package::{Package, Route, package_of, provider_reference},
    properties::{Properties, Sources},
    resource::{Declared, Kind, State},
    rpc::{
        UNKNOWN,
        messages::{self, Urns},
        wire,
    },
    tasks::lock,
};

/// What a schema says about a resource type.
#[derive(Debug)]
pub struct ResourceType {
    /// Its plugin.
    pub package: &'static Package,
    /// Its token.
    pub token: &'static str,
    /// Who manages it.
    pub kind: Kind,
    /// Outputs that are always secret.
    pub secret_outputs: &'static [&'static str],
    /// Inputs whose changes always replace it.
    pub replace_on_changes: &'static [&'static str],
    /// Its former tokens.
    pub aliases: &'static [&'static str],
}

/// A resource about to be declared, with inputs by their names in the schema.
#[derive(Clone, Debug)]
#[must_use = "the resource is not declared until `register` is called"]
pub struct Registration {
    token: String,
    name: String,
    kind: Kind,
    schema: Option<&'static ResourceType>,
    inputs: Properties,
    options: Options,
    /// The id of an object that is only read.
    existing: Option<Encoded>,
}

impl Resource {
    /// Starts a resource of a provider that has no generated crate. `pulumi:providers:NAME` is the provider itself.
    pub fn custom(type_token: &str, name: impl Into<String>) -> Registration {
        Registration::new(type_token, name.into(), Kind::Custom)
    }

    /// Starts a component: a parent for other resources of this program. See [`Context::within`].
    pub fn component(type_token: &str, name: impl Into<String>) -> Registration {
        Registration::new(type_token, name.into(), Kind::Component)
    }

    /// Starts a component that a provider implements.
    pub fn remote_component(type_token: &str, name: impl Into<String>) -> Registration {
        Registration::new(type_token, name.into(), Kind::Remote)
    }

    /// Starts reading an object that something else manages.
    pub fn existing(type_token: &str, name: impl Into<String>, id: impl Input<String>) -> Lookup<Self> {
        Self::custom(type_token, name).lookup(id.encode(), |resource| resource)
    }
}

impl Registration {
    fn new(token: &str, name: String, kind: Kind) -> Self {
        let (inputs, options) = Default::default();
        Self { token: token.to_owned(), name, kind, schema: None, inputs, options, existing: None }
    }

    #[doc(hidden)]
    pub fn typed(schema: &'static ResourceType, name: String, inputs: Properties) -> Self {
        Self { schema: Some(schema), inputs, ..Self::new(schema.token, name, schema.kind) }
    }

    #[doc(hidden)]
    pub fn lookup<R>(self, id: Encoded, wrap: fn(Resource) -> R) -> Lookup<R> {
        Lookup { registration: Self { existing: Some(id), ..self }, wrap }
    }

    #[doc(hidden)]
    pub fn set(self, key: &str, value: &dyn crate::Encode) -> Self {
        Self { inputs: self.inputs.set(key, value), ..self }
    }

    #[doc(hidden)]
    pub fn set_secret(self, key: &str, value: &dyn crate::Encode) -> Self {
        Self { inputs: self.inputs.set_secret(key, value), ..self }
    }

    /// Sets an input.
    pub fn input(self, key: &str, value: impl Input<Value>) -> Self {
        self.set(key, &value)
    }

    /// Sets the options.
    pub fn with(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Declares the resource. It is sent to the engine as soon as its inputs are there.
    pub fn register(mut self, ctx: &Context) -> Resource {
        let options = &mut self.options;
        options.parent = options.parent.take().or_else(|| ctx.parent.clone());
        let parent = options.parent.clone();
        options.protect = options.protect.or_else(|| parent.as_ref()?.0.protect);
        options.depends_on = Resource::expand(&options.depends_on, parent.as_ref());
        if let Some(schema) = self.schema {
            extend_unique(&mut options.additional_secret_outputs, schema.secret_outputs);
            extend_unique(&mut options.replace_on_changes, schema.replace_on_changes);
            options.aliases.extend(schema.aliases.iter().map(|token| Alias::new().type_token(*token)));
        }
        let mut route = Route::new(&self.token, self.schema.map(|schema| schema.package), options);
        let mut providers = parent.as_ref().map(|parent| parent.0.providers.clone()).unwrap_or_default();
        for provider in options.providers.iter().chain(&options.provider) {
            providers.insert(package_of(provider.type_token()).to_owned(), provider.clone());
        }
        if self.kind == Kind::Component || self.token.starts_with("pulumi:providers:") {
            route.provider = None;
        }
        let ctx = ctx.top_level();
        let resource = Resource(Arc::new(Declared {
            ctx: ctx.clone(),
            token: self.token.clone(),
            name: self.name.clone(),
            kind: self.kind,
            inputs: self.inputs.clone(),
            parent: parent.clone(),
            protect: options.protect,
            route: route.clone(),
            providers: providers.clone(),
            children: Mutex::default(),
            identity: None,
            state: ctx.tasks().start(Box::pin(self.send(ctx.clone(), route, providers))),
        }));
        if let Some(parent) = parent {
            lock(&parent.0.children).push(resource.clone());
        }
        lock(&ctx.program.declared).push(resource.clone());
        resource
    }

    async fn send(self, ctx: Context, route: Route, providers: BTreeMap<String, Resource>) -> Result<Arc<State>> {
        let (inputs, sources) = self.inputs.resolve().await?;
        let request = self.request(&ctx, &route, &providers, &inputs, sources).await?;
        let reply = match &self.existing {
            None => ctx.program.engine.send(request).await,
            Some(id) => read(&ctx, id, request).await,
        };
        let reply = reply.map_err(|error| error.context(format_args!("{} {:?}", self.token, self.name)))?;
        ctx.program.failed.fetch_or(reply.result == messages::FAILED, Ordering::Relaxed);
        let skipped = reply.result != 0 || reply.unknown;
        let partial = skipped || ctx.is_preview();
        let mut outputs = if skipped { Object::new() } else { wire::decode(reply.outputs, Some(&ctx))? };
        if !partial {
            outputs = inputs.into_iter().chain(outputs).collect();
        }
        for key in &self.options.additional_secret_outputs {
            let value = outputs.remove(key).or(partial.then_some(Value::Unknown)).filter(|value| !value.is_null());
            outputs.extend(value.map(|value| (key.clone(), value.secret())));
        }
        let id = match self.kind {
            Kind::Custom if skipped || reply.id.is_empty() || reply.id == UNKNOWN => Value::Unknown,
            Kind::Custom => Value::String(reply.id),
            _ => Value::Null,
        };
        let dependencies = reply.property_dependencies.into_iter().map(|(key, list)| (key, list.urns)).collect();
        Ok(Arc::new(State { urn: reply.urn, id, outputs, dependencies, partial }))
    }

    async fn request(
        &self,
        ctx: &Context,
        route: &Route,
        providers: &BTreeMap<String, Resource>,
        inputs: &Object,
        sources: BTreeMap<String, Sources>,
    ) -> Result<messages::Register> {
        let options = &self.options;
        let mut dependencies = Resource::await_all(&options.depends_on).await?;
        let mut property_dependencies = BTreeMap::new();
        for (key, Sources { mut outputs, references }) in sources {
            // A remote component is given the resource itself, and decides what its children depend on.
            outputs.extend(references.into_iter().filter(|_| self.kind != Kind::Remote));
            dependencies.extend(outputs.clone());
            property_dependencies.insert(key, Urns { urns: outputs.into_keys().collect() });
        }
        let mut provider_references = BTreeMap::new();
        for (package, provider) in providers.iter().filter(|_| self.kind != Kind::Custom) {
            provider_references.insert(package.clone(), provider_reference(provider).await?);
        }
        let mut aliases = Vec::new();
        for alias in &options.aliases {
            aliases.push(alias_message(alias).await?);
        }
        let replacement_trigger = match &options.replacement_trigger {
            Some(trigger) => Some(wire::encode_value(&trigger.resolve(&mut Sources::default()).await?)),
            None => None,
        };
        Ok(messages::Register {
            token: self.token.clone(),
            name: self.name.clone(),
            parent: match &options.parent {
                Some(parent) => parent.reference().await?.urn,
                None => ctx.program.root.clone().await?,
            },
            custom: self.kind == Kind::Custom,
            remote: self.kind == Kind::Remote,
            inputs: Some(wire::encode(inputs)),
            dependencies: dependencies.into_keys().collect(),
            property_dependencies,
            provider: route.provider_reference().await?,
            providers: provider_references,
            version: route.version.clone(),
            plugin_download_url: route.download_url.clone(),
            package_reference: route.package_reference(ctx).await?,
            protect: options.protect,
            retain_on_delete: options.retain_on_delete,
            delete_before_replace: options.delete_before_replace == Some(true),
            delete_before_replace_defined: options.delete_before_replace.is_some(),
            deleted_with: urns(options.deleted_with.as_slice()).await?.pop().unwrap_or_default(),
            replace_with: urns(&options.replace_with).await?,
            replacement_trigger,
            ignore_changes: options.ignore_changes.clone(),
            replace_on_changes: options.replace_on_changes.clone(),
            hide_diffs: options.hide_diffs.clone(),
            additional_secret_outputs: options.additional_secret_outputs.clone(),
            aliases,
            import_id: options.import.clone().unwrap_or_default(),
            timeouts: timeouts(options),
            env_var_mappings: options.env_var_mappings.clone(),
            ..messages::Register::capable()
        })
    }
}

fn extend_unique(list: &mut Vec<String>, more: &[&str]) {
    for item in more {
        if !list.iter().any(|present| present == item) {
            list.push((*item).to_owned());
        }
    }
}

async fn urns(resources: &[Resource]) -> Result<Vec<String>> {
    Resource::await_all(resources).await.map(|all: Dependencies| all.into_keys().collect())
}

fn timeouts(options: &Options) -> Option<messages::Timeouts> {
    let text = |limit: Option<Duration>| limit.map(|limit| format!("{}s", limit.as_secs_f64())).unwrap_or_default();
    let timeouts = messages::Timeouts {
        create: text(options.create_timeout),
        update: text(options.update_timeout),
        delete: text(options.delete_timeout),
        read: text(options.read_timeout),
    };
    (timeouts != messages::Timeouts::default()).then_some(timeouts)
}

async fn alias_message(alias: &Alias) -> Result<messages::Alias> {
    let text = |part: &Option<String>| part.clone().unwrap_or_default();
    let spec = messages::AliasSpec {
        name: text(&alias.name),
        token: text(&alias.type_token),
        stack: text(&alias.stack),
        project: text(&alias.project),
        parent_urn: urns(alias.parent.as_slice()).await?.pop(),
        no_parent: alias.no_parent.then_some(true),
    };
    Ok(messages::Alias { urn: alias.urn.clone(), spec: alias.urn.is_none().then_some(spec) })
}

/// Reads an existing object, answering as a registration would.
async fn read(ctx: &Context, id: &Encoded, mut request: messages::Register) -> Result<messages::Registered> {
    let mut sources = Sources::default();
    let id = match id.resolve(&mut sources).await?.revealed() {
        Value::String(id) => id,
        Value::Unknown => UNKNOWN.to_owned(),
        other => return Err(crate::decode::mismatch("an id", &other)),
    };
    request.dependencies.extend(sources.outputs.into_keys());
    request.dependencies.sort();
    request.dependencies.dedup();
    let read = messages::Read {
        id: id.clone(),
        token: request.token,
        name: request.name,
        parent: request.parent,
        state: request.inputs,
        dependencies: request.dependencies,
        provider: request.provider,
        version: request.version,
        accept_secrets: true,
        additional_secret_outputs: request.additional_secret_outputs,
        accept_resources: true,
        plugin_download_url: request.plugin_download_url,
        package_reference: request.package_reference,
    };
    let reply = ctx.program.engine.send(read).await?;
    Ok(messages::Registered {
        urn: reply.urn,
        outputs: reply.outputs,
        result: reply.result,
        unknown: reply.unknown || id == UNKNOWN,
        id: if reply.id.is_empty() { id } else { reply.id },
        ..Default::default()
    })
}

/// An existing object about to be read. Pulumi never changes or deletes it.
#[derive(Clone, Debug)]
#[must_use = "nothing is read until `read` is called"]
pub struct Lookup<R> {
    registration: Registration,
    wrap: fn(Resource) -> R,
}

impl<R> Lookup<R> {
    /// Adds a property, by its name in the schema, that helps the provider find the object.
    pub fn state(self, key: &str, value: impl Input<Value>) -> Self {
        Self { registration: self.registration.input(key, value), ..self }
    }

    /// Sets the options.
    pub fn with(self, options: Options) -> Self {
        Self { registration: self.registration.with(options), ..self }
    }

    /// Reads the object.
    pub fn read(self, ctx: &Context) -> R {
        (self.wrap)(self.registration.register(ctx))
    }
}
