//! The compute provider on real targets: through its gRPC interface, and through whole builds.

mod containers;
mod driver;
mod local;
mod registry;
mod sites;
mod takeover;
mod targets;
mod workspaces;
