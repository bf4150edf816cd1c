//! Typed components: resources that the provider builds out of others, once for every language.

use std::{
    collections::{BTreeMap, BTreeSet},
    marker::PhantomData,
    sync::Arc,
};

use async_trait::async_trait;
use futures::future::try_join_all;
use pulumi_rpc_protos::{
    ConstructRequest, ConstructResponse, MAX_MESSAGE_SIZE, RegisterResourceOutputsRequest, RegisterResourceRequest,
    construct_response, register_resource_request::PropertyDependencies,
    resource_monitor_client::ResourceMonitorClient,
};
use tonic::transport::Channel;

use crate::{
    Call, Check, Error, Map, Result, Severity, Typed, Urn, Value,
    lifecycle::{AnyProvider, downcast, subject, take_inputs},
    schema::DOWNLOAD_URL,
    shape::Object,
    to_struct,
};

/// A component type. Its children belong to the same package.
#[allow(unused_variables)]
pub trait Component: Send + Sync + 'static {
    /// The configured provider.
    type Provider: Send + Sync + 'static;
    /// What programs write. The struct's doc comment describes the component.
    type Inputs: Typed;
    /// Describes what [`Construction::output`] sets.
    type Outputs: Typed;

    /// The last part of the type token.
    const NAME: &'static str;
    /// What messages call it, if not its name in lower case.
    const NOUN: &'static str = "";

    /// Applies the component's rules. Types and required properties are already checked.
    fn check(inputs: &Self::Inputs, check: &mut Check) {}

    /// Declares the children and outputs, in previews too.
    fn construct(provider: &Self::Provider, call: &Call, inputs: &Self::Inputs, parts: &mut Construction)
    -> Result<()>;
}

/// A value, and the component's inputs that it was made from.
type Derived = (Value, &'static [&'static str]);

/// The children and outputs of one component.
#[derive(Default)]
pub struct Construction {
    children: Vec<Child>,
    outputs: BTreeMap<String, Derived>,
}

impl Construction {
    /// Declares `child`.
    pub fn add(&mut self, child: Child) {
        self.children.push(child);
    }

    /// Sets an output that was made from the inputs `sources`, as [`Child::derive`] does an input.
    pub fn output(&mut self, name: &str, value: impl Into<Value>, sources: &'static [&'static str]) {
        self.outputs.insert(name.to_owned(), (value.into(), sources));
    }
}

/// One resource inside a component.
pub struct Child {
    type_name: &'static str,
    name: String,
    inputs: BTreeMap<String, Derived>,
}

impl Child {
    /// A resource of the type `type_name`, such as `App`. Its `name` must start with the component's, to be unique.
    pub fn new(type_name: &'static str, name: impl Into<String>) -> Self {
        Self { type_name, name: name.into(), inputs: BTreeMap::new() }
    }

    /// Sets an input to a constant.
    pub fn set(self, name: &str, value: impl Into<Value>) -> Self {
        self.derive(name, value, &[])
    }

    /// Sets an input that was made from the component's inputs `sources`.
    ///
    /// It depends on what they depend on, is unknown if any of them is, and is secret if any of them is.
    pub fn derive(mut self, name: &str, value: impl Into<Value>, sources: &'static [&'static str]) -> Self {
        self.inputs.insert(name.to_owned(), (value.into(), sources));
        self
    }
}

/// A component with its Rust types erased.
#[async_trait]
pub(crate) trait Constructible: Send + Sync {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>);
    async fn plan(&self, provider: &AnyProvider, call: &mut Call, inputs: Map) -> Result<Construction>;
}

pub(crate) struct Constructor<C>(pub PhantomData<C>);

#[async_trait]
impl<C: Component> Constructible for Constructor<C> {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>) {
        (Object::of::<C::Inputs>(), Object::of::<C::Outputs>())
    }

    async fn plan(&self, provider: &AnyProvider, call: &mut Call, inputs: Map) -> Result<Construction> {
        let inputs = take_inputs::<C::Inputs>(call, &inputs)?;
        let mut check = Check::new(inputs.marks, inputs.faults);
        C::check(&inputs.value, &mut check);
        let subject = subject(C::NAME, C::NOUN, call);
        for warning in &check.warnings {
            call.log(Severity::Warning, &format!("{subject}: {warning}")).await;
        }
        if !check.failures.is_empty() {
            let failures: Vec<_> = check.failures.iter().map(|failure| format!("{subject}: {failure}")).collect();
            return Err(Error::new(failures.join("\n")));
        }
        let mut parts = Construction::default();
        C::construct(downcast(provider), call, &inputs.value, &mut parts)?;
        Ok(parts)
    }
}

/// Registers a component and its children with the resource monitor.
pub(crate) struct Registration<'a> {
    pub package: &'a str,
    pub monitor: Channel,
    pub request: &'a ConstructRequest,
    pub call: &'a Call,
}

impl Registration<'_> {
    pub async fn register(&self, parts: Construction) -> Result<ConstructResponse> {
        let request = self.request;
        let urn = self
            .send(RegisterResourceRequest {
                r#type: request.r#type.clone(),
                name: request.name.clone(),
                parent: request.parent.clone(),
                dependencies: request.dependencies.clone(),
                providers: request.providers.clone(),
                aliases: request.aliases.clone(),
                ..self.blank()
            })
            .await?;
        try_join_all(parts.children.into_iter().map(|child| self.send(self.child(child, &urn)))).await?;
        let (outputs, dependencies) = self.resolve(parts.outputs);
        let state = Some(to_struct(&outputs));
        let outputs = RegisterResourceOutputsRequest { urn: urn.to_string(), outputs: state.clone() };
        self.client().register_resource_outputs(outputs).await.map_err(|status| Error::new(status.message()))?;
        let state_dependencies =
            dependencies.into_iter().map(|(name, urns)| (name, construct_response::PropertyDependencies { urns }));
        Ok(ConstructResponse { urn: urn.to_string(), state, state_dependencies: state_dependencies.collect() })
    }

    fn child(&self, child: Child, parent: &Urn) -> RegisterResourceRequest {
        let (inputs, by_property) = self.resolve(child.inputs);
        let all: BTreeSet<_> = by_property.values().flatten().chain(&self.request.dependencies).cloned().collect();
        let by_property = by_property.into_iter().map(|(name, urns)| (name, PropertyDependencies { urns }));
        RegisterResourceRequest {
            r#type: format!("{}:index:{}", self.package, child.type_name),
            name: child.name,
            parent: parent.to_string(),
            custom: true,
            object: Some(to_struct(&inputs)),
            dependencies: all.into_iter().collect(),
            property_dependencies: by_property.collect(),
            provider: self.request.providers.get(self.package).cloned().unwrap_or_default(),
            // As the SDKs do, with no version, so that the children share their default provider.
            plugin_download_url: DOWNLOAD_URL.to_owned(),
            ..self.blank()
        }
    }

    fn blank(&self) -> RegisterResourceRequest {
        RegisterResourceRequest {
            object: Some(Default::default()),
            protect: self.request.protect,
            accept_secrets: true,
            supports_partial_values: true,
            alias_specs: true,
            ..Default::default()
        }
    }

    /// The values as their sources make them, and the URNs that each depends on.
    fn resolve(&self, derived: BTreeMap<String, Derived>) -> (Map, BTreeMap<String, Vec<String>>) {
        let (mut values, mut dependencies) = (Map::new(), BTreeMap::new());
        for (name, (value, sources)) in derived {
            let value = if sources.iter().all(|source| self.call.is_known(source)) { value } else { Value::Unknown };
            if value.is_null() {
                continue;
            }
            let inputs = sources.iter().filter_map(|source| self.request.input_dependencies.get(*source));
            let urns: BTreeSet<_> = inputs.flat_map(|input| input.urns.iter().cloned()).collect();
            dependencies.insert(name.clone(), urns.into_iter().collect());
            values.insert(name, value.secret_if(sources.iter().any(|source| self.call.is_secret(source))));
        }
        (values, dependencies)
    }

    async fn send(&self, request: RegisterResourceRequest) -> Result<Urn> {
        let reply = self.client().register_resource(request).await.map_err(|status| Error::new(status.message()))?;
        Ok(reply.into_inner().urn.into())
    }

    fn client(&self) -> ResourceMonitorClient<Channel> {
        ResourceMonitorClient::new(self.monitor.clone()).max_decoding_message_size(MAX_MESSAGE_SIZE)
    }
}
