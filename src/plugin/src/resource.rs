//! What a provider's author writes for one resource type.

use crate::{Call, Check, Diff, Error, Map, Result, Typed};

/// Which changed inputs replace a resource. Names are top-level, as programs write them.
#[derive(Clone, Copy, Debug)]
pub enum Replace {
    /// All do.
    Always,
    /// None does.
    Never,
    /// Only these do.
    On(&'static [&'static str]),
    /// All but these do.
    Except(&'static [&'static str]),
}

impl Replace {
    pub(crate) fn applies_to(self, name: &str) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::On(names) => names.contains(&name),
            Self::Except(names) => !names.contains(&name),
        }
    }
}

/// A resource that was just made.
pub struct Created<O> {
    /// Its id, which must not be empty or secret.
    pub id: String,
    /// Its computed outputs.
    pub outputs: O,
}

impl<O> Created<O> {
    /// The resource `id`, with `outputs`.
    pub fn new(id: impl Into<String>, outputs: O) -> Self {
        Self { id: id.into(), outputs }
    }
}

/// A resource that exists. State from another version still decodes: what it lacks reads as default or empty.
pub struct State<R: Resource> {
    /// Its id.
    pub id: String,
    /// The inputs it was last created or updated with.
    pub inputs: R::Inputs,
    /// Its computed outputs.
    pub outputs: R::Outputs,
}

/// A resource type. Implement the methods as `async fn`.
///
/// A resource's outputs are its inputs, with defaults applied, and then the fields of [`Self::Outputs`].
#[allow(unused_variables)]
pub trait Resource: Sized + Send + Sync + 'static {
    /// The configured provider.
    type Provider: Send + Sync + 'static;
    /// What programs write. The struct's doc comment describes the resource.
    type Inputs: Typed;
    /// What the provider computes. A field named as an input replaces it among the outputs.
    type Outputs: Typed;

    /// The last part of the type token: `Agent` for `coder:index:Agent`.
    const NAME: &'static str;
    /// What messages call it, if not its name in lower case.
    const NOUN: &'static str = "";
    /// Which changed inputs replace it. Anything but `Always` needs an [`Self::update`].
    const REPLACE: Replace = Replace::Always;
    /// The computed outputs that no update changes, and that a preview of one therefore knows.
    const STABLE: &'static [&'static str] = &[];

    /// Applies the resource's rules, and fills in computed inputs. Types and required properties are already checked.
    ///
    /// `old` is the inputs of the resource that exists, unless this one is to replace it.
    fn check(
        provider: &Self::Provider,
        call: &Call,
        inputs: &Self::Inputs,
        old: Option<&Self::Inputs>,
        check: &mut Check,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Adjusts `diff`, which already holds the changed inputs.
    fn diff(
        provider: &Self::Provider,
        call: &Call,
        old: &State<Self>,
        inputs: &Self::Inputs,
        diff: &mut Diff,
    ) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// The computed outputs that a preview can know. The rest are unknown. `old` is set for an update.
    fn preview(provider: &Self::Provider, call: &Call, inputs: &Self::Inputs, old: Option<&State<Self>>) -> Map {
        Map::new()
    }

    /// The computed outputs that are secret this time, such as those made from a secret input.
    fn secret_outputs(call: &Call, inputs: &Self::Inputs) -> &'static [&'static str] {
        &[]
    }

    /// Makes the resource. Never called in a preview.
    fn create(
        provider: &Self::Provider,
        call: &Call,
        inputs: &Self::Inputs,
    ) -> impl Future<Output = Result<Created<Self::Outputs>>> + Send;

    /// Changes the resource in place. Never called in a preview. `diff` is empty when a partial failure is retried.
    fn update(
        provider: &Self::Provider,
        call: &Call,
        old: State<Self>,
        inputs: &Self::Inputs,
        diff: &Diff,
    ) -> impl Future<Output = Result<Self::Outputs>> + Send {
        async { Ok(old.outputs) }
    }

    /// Refreshes the resource, giving `None` if it is gone. Drift that it writes into the inputs shows in the next diff.
    fn read(
        provider: &Self::Provider,
        call: &Call,
        old: State<Self>,
    ) -> impl Future<Output = Result<Option<State<Self>>>> + Send {
        async { Ok(Some(old)) }
    }

    /// Looks up a resource that the stack does not hold yet, giving `None` if there is no such thing.
    fn import(
        provider: &Self::Provider,
        call: &Call,
        id: &str,
    ) -> impl Future<Output = Result<Option<State<Self>>>> + Send {
        async { Err(Error::new("this type cannot be imported; declare it without the `import` option")) }
    }

    /// Deletes the resource. One that is already gone is no failure.
    fn delete(provider: &Self::Provider, call: &Call, old: State<Self>) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}
