//! A Pulumi schema as an SDK. No I/O: a generator takes a [`Package`] and returns [`Files`].

use std::collections::BTreeMap;

pub mod rust;
pub mod schema;

pub use schema::{Package, SchemaError};

/// Generated text by path. Paths are relative and use `/`.
pub type Files = BTreeMap<String, String>;
