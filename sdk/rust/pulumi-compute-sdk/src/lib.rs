//! Commands, files, containers and volumes.

#![forbid(unsafe_code)]

mod generated;

pub use generated::*;
