//! Write Pulumi programs in Rust.
//!
//! A program is a function of a [`Context`]. Declaring a resource returns at once; registrations run concurrently, each
//! waiting only for the [`Output`]s that it was given.
//!
//! ```
//! use pulumi_sdk::{Context, Resource, Result, testing::Mocks};
//!
//! fn program(ctx: &Context) -> Result<()> {
//!     let pet = Resource::custom("random:index/randomPet:RandomPet", "pet").input("length", 3).register(ctx);
//!     ctx.export("greeting", pulumi_sdk::format!("hello, {}", pet.id()));
//!     Ok(())
//! }
//!
//! // The program's `main` is `pulumi_sdk::run(program)`. A unit test needs no engine:
//! let stack = Mocks::new().run(program)?;
//! assert_eq!(stack.outputs["greeting"], "hello, pet-id");
//! # Ok::<(), pulumi_sdk::Error>(())
//! ```
//!
//! `pulumi package add` generates a crate of typed builders for any provider.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod asset;
mod builtin;
mod config;
mod context;
mod decode;
mod error;
#[doc(hidden)]
pub mod generated;
mod input;
mod invoke;
mod macros;
mod node;
mod options;
mod output;
mod package;
mod properties;
mod register;
mod resource;
mod rpc;
mod run;
mod tasks;
pub mod testing;
mod value;

pub use asset::{Archive, Asset, Entry};
pub use builtin::{StackReference, Stash};
pub use config::Config;
pub use context::{Context, Severity};
pub use decode::Decode;
pub use error::{Error, Result};
pub use input::{Encode, Input, List, Map};
pub use invoke::Invocation;
pub use options::{Alias, Options};
pub use output::Output;
pub use properties::Encoded;
pub use register::{Lookup, Registration};
pub use resource::Resource;
pub use run::{run, run_async};
pub use value::{Object, Reference, Value};
