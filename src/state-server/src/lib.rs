//! A Pulumi state server with GitLab's permissions.
//!
//! `storage` keeps everything, encrypted, in SQLite or PostgreSQL, and knows nothing of permissions. `access` says who
//! a token is and what they may do. `api` and `web` put the two together, and `commands` is the command line.

mod access;
mod api;
mod cache;
mod commands;
mod crypto;
mod error;
mod files;
mod keyring;
mod names;
mod portable;
mod rewrite;
mod server;
mod storage;
mod time;
mod web;
mod work;

pub use commands::main;
