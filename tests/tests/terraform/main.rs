//! Pulumi templates on an unmodified Coder server: the stand-in `terraform`, the mirror, and getting a template there.
//!
//! No Coder server can run in a test. `tests/terraform-driver` plays its built-in provisioner, and `api` its HTTP API.

#![allow(clippy::unwrap_used)]

mod api;
mod claims;
mod coder;
mod conformance;
mod failures;
mod forms;
mod hosts;
mod lifecycle;
mod packing;
mod push;
mod real_terraform;
mod secrets;
