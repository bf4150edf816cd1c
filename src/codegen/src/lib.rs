//! A Pulumi schema as an SDK. No I/O: a generator takes a [`Package`] and returns [`Files`].

use std::collections::BTreeMap;

pub mod checkout;
mod mocks;
mod nodejs;
mod python;
mod reference;
pub mod rust;
pub mod schema;
mod surface;

pub use schema::{Package, SchemaError};

/// Generated text by path. Paths are relative and use `/`.
pub type Files = BTreeMap<String, String>;
