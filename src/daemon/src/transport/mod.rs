//! The way to a Coder server: dRPC calls on yamux streams inside one WebSocket.

mod dial;
mod drpc;
mod link;
mod mux;

pub(crate) use dial::Dialer;
pub(crate) use link::{CallError, Link};
