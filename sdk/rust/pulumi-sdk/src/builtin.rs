//! The resources that the engine itself provides.

use std::ops::Deref;

use crate::{Context, Decode, Error, Input, Output, Resource, Value};

/// The outputs of another stack.
#[derive(Clone, Debug)]
pub struct StackReference(Resource);

impl StackReference {
    /// Reads the stack `organization/project/stack`.
    pub fn new(ctx: &Context, stack: &str) -> Self {
        Self(Resource::existing("pulumi:pulumi:StackReference", stack, stack).state("name", stack).read(ctx))
    }

    /// An output that the stack may lack. It is secret if it is there.
    pub fn get<T: Decode>(&self, name: &str) -> Output<Option<T>> {
        self.0.output::<Value>("outputs").field(name)
    }

    /// An output whose absence fails the program.
    pub fn require<T: Decode>(&self, name: &str) -> Output<T> {
        let missing = Error::new(format_args!("the stack {:?} has no output {name:?}", self.0.logical_name()));
        self.get(name).try_map(|value| value.ok_or(missing))
    }
}

/// A value that is kept in state from the first update on.
#[derive(Clone, Debug)]
pub struct Stash(Resource);

impl Stash {
    /// Keeps `input`, unless the stash already holds a value.
    pub fn new(ctx: &Context, name: &str, input: impl Input<Value>) -> Self {
        Self(Resource::custom("pulumi:index:Stash", name).input("input", input).register(ctx))
    }

    /// The value that was given this time.
    pub fn latest(&self) -> Output<Value> {
        self.0.output("input")
    }

    /// The value that was given first.
    pub fn kept(&self) -> Output<Value> {
        self.0.output("output")
    }
}

impl Deref for StackReference {
    type Target = Resource;

    fn deref(&self) -> &Resource {
        &self.0
    }
}

impl Deref for Stash {
    type Target = Resource;

    fn deref(&self) -> &Resource {
        &self.0
    }
}
