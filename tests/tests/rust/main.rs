//! Rust as a Pulumi language: the host, the SDK and the generator, against real engines.

#![allow(clippy::unwrap_used)]

mod conformance;
mod fuzz;
mod getters;
mod host;
mod layers;
mod packages;
mod project;
mod templates;

use std::path::PathBuf;

/// Where these tests compile. It outlives them, so that dependencies are compiled once.
fn target_folder() -> PathBuf {
    pulumi_coder_tests::tools().join("rust/target")
}

/// Cargo's settings for the least compiling.
fn cargo_settings() -> [(&'static str, std::ffi::OsString); 3] {
    [
        ("CARGO_TARGET_DIR", target_folder().into()),
        ("CARGO_PROFILE_DEV_DEBUG", "false".into()),
        ("CARGO_INCREMENTAL", "0".into()),
    ]
}
