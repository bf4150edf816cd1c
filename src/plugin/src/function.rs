//! Typed provider functions.

use std::{marker::PhantomData, sync::Arc};

use async_trait::async_trait;

use crate::{
    Call, Error, Map, Result, Typed,
    decode::encode,
    lifecycle::{AnyProvider, downcast, take_inputs},
    shape::Object,
};

/// A function that programs can call, in previews too. Implement the method as `async fn`.
pub trait Function: Send + Sync + 'static {
    /// The configured provider.
    type Provider: Send + Sync + 'static;
    /// What programs pass.
    type Arguments: Typed;
    /// What they get. The struct's doc comment describes the function.
    type Output: Typed;

    /// The last part of the token: `getWorkspace` for `coder:index:getWorkspace`.
    const NAME: &'static str;

    /// Answers one call.
    fn invoke(
        provider: &Self::Provider,
        call: &Call,
        arguments: Self::Arguments,
    ) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// A function with its Rust types erased.
#[async_trait]
pub(crate) trait Invocable: Send + Sync {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>);
    async fn invoke(&self, provider: &AnyProvider, call: Call, arguments: Map) -> Result<Map>;
}

pub(crate) struct Invoker<F>(pub PhantomData<F>);

#[async_trait]
impl<F: Function> Invocable for Invoker<F> {
    fn shapes(&self) -> (Arc<Object>, Arc<Object>) {
        (Object::of::<F::Arguments>(), Object::of::<F::Output>())
    }

    async fn invoke(&self, provider: &AnyProvider, mut call: Call, arguments: Map) -> Result<Map> {
        let arguments = take_inputs::<F::Arguments>(&mut call, &arguments)?;
        if !arguments.faults.is_empty() {
            return Err(Error::new(arguments.faults.join("\n")).context(F::NAME));
        }
        encode(&F::invoke(downcast(provider), &call, arguments.value).await?)
    }
}
