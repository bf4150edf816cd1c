//! Pulumi's gRPC messages and services.
//!
//! The `.proto` files hold only the calls and fields that are in use. A test compares them with the descriptors in
//! Pulumi's own Python package. A service method that is not implemented answers `Unimplemented`.

#![allow(missing_docs, clippy::all)]

include!(concat!(env!("OUT_DIR"), "/pulumirpc.rs"));

pub mod codegen {
    include!(concat!(env!("OUT_DIR"), "/pulumirpc.codegen.rs"));
}

/// The encoded `FileDescriptorSet` of every message in this crate.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// The largest message that Pulumi sends or accepts. tonic's own limit is a hundredth of it.
pub const MAX_MESSAGE_SIZE: usize = 400 * 1024 * 1024;
