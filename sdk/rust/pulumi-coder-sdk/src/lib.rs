//! Coder's resources, and the workspace that is being built.
//!
//! ```
//! use pulumi_coder_sdk::{self as coder, testing::Build};
//! use pulumi_sdk::{Context, Result};
//!
//! fn program(ctx: &Context) -> Result<()> {
//!     let port = coder::Parameter::builder("port").type_("number").default(8080).register(ctx);
//!     let agent = coder::Agent::builder("main").os("linux").arch("amd64").register(ctx);
//!     let url = format!("http://localhost:{}", port.get_int()?);
//!     coder::App::builder("preview").agent_id(agent.id()).slug("preview").url(url).register(ctx);
//!     Ok(())
//! }
//!
//! let stack = Build::start().parameter("port", 3000).run(program)?;
//! assert_eq!(stack.all("coder:index:App")[0].inputs["url"], "http://localhost:3000");
//! # Ok::<(), pulumi_sdk::Error>(())
//! ```
//!
//! A builder that lacks a required input does not compile:
//!
//! ```compile_fail,E0277
//! fn program(ctx: &pulumi_sdk::Context) {
//!     pulumi_coder_sdk::Agent::builder("main").os("linux").register(ctx);
//! }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod generated;
mod localhost;
mod parameter;
pub mod testing;
mod workspace;

pub use generated::*;
pub use localhost::{rewrite_localhost, rewrite_localhost_to};
pub use workspace::{
    Provisioner, Transition, Workspace, WorkspaceOwner, get_provisioner, get_workspace, get_workspace_owner,
};
