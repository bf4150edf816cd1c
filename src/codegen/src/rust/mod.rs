//! A Rust SDK from a schema.
