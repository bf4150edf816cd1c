//! The `coder` provider under real engines, and its scripts under real shells.

#![allow(clippy::unwrap_used)]

mod bootstrap;
mod components;
mod engine;
mod machine;
mod templates;
