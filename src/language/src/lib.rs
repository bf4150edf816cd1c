//! The Rust language host.
