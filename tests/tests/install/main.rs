//! What a release is made of: its version, its archives and packages, and the files in `deploy/`.

#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod archives;
mod completions;
mod get_pulumi;
mod servers;
mod version;

const VERSION: &str = env!("CARGO_PKG_VERSION");
