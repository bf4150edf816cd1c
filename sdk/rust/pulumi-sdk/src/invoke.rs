//! Calling providers' functions and resources' methods.

use std::collections::BTreeMap;

use crate::{
    Context, Decode, Encode, Error, Input, Object, Options, Output, Resource, Result, Value,
    node::{Dependencies, Node, Settled},
    package::{Package, Route},
    properties::Properties,
    rpc::{
        messages::{self, Failure, Urns},
        wire,
    },
};

/// A function or method about to be called, with arguments by their names in the schema.
#[derive(Clone, Debug)]
#[must_use = "nothing is called until `invoke` is"]
pub struct Invocation {
    token: String,
    package: Option<&'static Package>,
    arguments: Properties,
    options: Options,
    receiver: Option<Resource>,
    /// Whether the result is the only field of the object that the provider returns.
    scalar: bool,
}

impl Invocation {
    /// Starts a call of a function that has no generated crate.
    pub fn new(token: &str) -> Self {
        Self::typed(None, token, Properties::default(), false)
    }

    #[doc(hidden)]
    pub fn typed(package: Option<&'static Package>, token: &str, arguments: Properties, scalar: bool) -> Self {
        Self { token: token.to_owned(), package, arguments, options: Options::new(), receiver: None, scalar }
    }

    #[doc(hidden)]
    pub fn set(self, key: &str, value: &dyn Encode) -> Self {
        Self { arguments: self.arguments.set(key, value), ..self }
    }

    #[doc(hidden)]
    pub fn set_secret(self, key: &str, value: &dyn Encode) -> Self {
        Self { arguments: self.arguments.set_secret(key, value), ..self }
    }

    /// Makes it a call of a method of `resource`.
    pub fn on(self, resource: &Resource) -> Self {
        Self { receiver: Some(resource.clone()), ..self.set("__self__", resource) }
    }

    /// Sets an argument.
    pub fn input(self, key: &str, value: impl Input<Value>) -> Self {
        self.set(key, &value)
    }

    /// Sets the options.
    pub fn with(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Calls it once its arguments are there. The result is secret if any part of it, or of them, is.
    pub fn invoke<T: Decode>(self, ctx: &Context) -> Output<T> {
        Output::raw(self.start(ctx))
    }

    fn start(mut self, ctx: &Context) -> Node {
        self.options.parent = self.options.parent.take().or_else(|| ctx.parent.clone());
        self.options.depends_on = Resource::expand(&self.options.depends_on, None);
        Node::start(ctx.tasks(), Box::pin(self.send(ctx.top_level())))
    }

    async fn send(self, ctx: Context) -> Result<Settled> {
        let (arguments, sources) = self.arguments.resolve().await?;
        let mut dependencies = Resource::await_all(&self.options.depends_on).await?;
        dependencies.extend(sources.values().flat_map(|sources| sources.outputs.clone()));
        let result = match &self.receiver {
            None => self.function(&ctx, &arguments, &dependencies).await,
            Some(receiver) => {
                let by_argument = sources.into_iter().map(|(key, sources)| (key, sources.outputs));
                self.method(&ctx, receiver, &arguments, by_argument.collect(), &mut dependencies).await
            }
        };
        let value = match result.map_err(|error| error.context(&self.token))? {
            None => Value::Unknown,
            Some(mut fields) if self.scalar => fields.pop_first().map(|(_, value)| value).unwrap_or_default(),
            Some(fields) => Value::Object(fields),
        };
        let secret = value.has_secret() || arguments.values().any(Value::has_secret);
        Ok(Settled::raw(if secret { value.revealed().secret() } else { value }, dependencies))
    }

    /// Gives nothing if the answer cannot be known yet.
    async fn function(&self, ctx: &Context, arguments: &Object, dependencies: &Dependencies) -> Result<Option<Object>> {
        if arguments.values().any(Value::has_unknown) || dependencies.values().any(|&still_to_come| still_to_come) {
            return Ok(None);
        }
        let route = Route::new(&self.token, self.package, &self.options);
        let request = messages::Invoke {
            token: self.token.clone(),
            arguments: Some(wire::encode(arguments)),
            provider: route.provider_reference().await?,
            package_reference: route.package_reference(ctx).await?,
            version: route.version,
            plugin_download_url: route.download_url,
            accept_resources: true,
            depends_on: dependencies.keys().cloned().collect(),
        };
        let reply = ctx.program.engine.send(request).await?;
        check(&reply.failures)?;
        if reply.unknown { Ok(None) } else { wire::decode(reply.result, Some(ctx)).map(Some) }
    }

    async fn method(
        &self,
        ctx: &Context,
        receiver: &Resource,
        arguments: &Object,
        by_argument: BTreeMap<String, Dependencies>,
        dependencies: &mut Dependencies,
    ) -> Result<Option<Object>> {
        let provider = receiver.0.route.provider.clone();
        let version = Some(receiver.0.route.version.clone()).filter(|version| !version.is_empty());
        let route = Route::new(&self.token, self.package, &Options { provider, version, ..Options::new() });
        let list = |urns: Dependencies| Urns { urns: urns.into_keys().collect() };
        let request = messages::Call {
            token: self.token.clone(),
            arguments: Some(wire::encode(arguments)),
            argument_dependencies: by_argument.into_iter().map(|(key, urns)| (key, list(urns))).collect(),
            provider: route.provider_reference().await?,
            package_reference: route.package_reference(ctx).await?,
            version: route.version,
            plugin_download_url: route.download_url,
        };
        let reply = ctx.program.engine.send(request).await?;
        check(&reply.failures)?;
        dependencies.extend(Resource::await_all(std::slice::from_ref(receiver)).await?);
        for urn in reply.dependencies.into_values().flat_map(|list| list.urns) {
            dependencies.entry(urn).or_default();
        }
        let result = wire::decode(reply.result, Some(ctx))?;
        // A provider whose own settings are still unknown is not asked, and the engine answers with nothing.
        Ok(Some(result).filter(|result| !(result.is_empty() && ctx.is_preview())))
    }
}

fn check(failures: &[Failure]) -> Result<()> {
    let lines: Vec<_> = failures.iter().map(|failure| format!("{}: {}", failure.property, failure.reason)).collect();
    if lines.is_empty() { Ok(()) } else { Err(Error::new(lines.join("; "))) }
}
