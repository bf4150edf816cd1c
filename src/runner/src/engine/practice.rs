//! A monitor that leads nowhere, for a waiting interpreter to practise on.
//!
//! An SDK's first registration costs several times what later ones do: it compiles, imports and starts threads. So a
//! launcher with time to spare first registers a few made-up resources. They go to a port of their own, and therefore
//! cannot reach the engine, even when the build arrives half way through.

use std::sync::Arc;

use bytes::Bytes;
use pulumi_rpc_protos as rpc;
use tonic::Status;

use super::{
    grpc::{self, Handler, Server, decode, encode},
    monitor::urn_of,
};
use crate::Result;

/// The variable that gives a launcher the address.
pub(super) const VARIABLE: &str = "PULUMI_CODER_PRACTICE";

pub(super) async fn serve() -> Result<Server> {
    Server::start(grpc::router(Arc::new(Echo))).await
}

struct Echo;

impl Handler for Echo {
    async fn handle(&self, path: &str, message: Bytes) -> Result<Bytes, Status> {
        match path.rsplit('/').next().unwrap_or_default() {
            "GetDeploymentInfo" => Err(Status::unimplemented(path)),
            "SupportsFeature" => Ok(encode(rpc::SupportsFeatureResponse { has_support: true })),
            "RegisterResource" => {
                let rpc::RegisterResourceRequest { r#type, name, object, .. } = decode(&message)?;
                let urn = urn_of("urn:pulumi:practice::practice", "", &r#type, &name);
                Ok(encode(rpc::RegisterResourceResponse { urn, id: name, object, ..Default::default() }))
            }
            _ => Ok(Bytes::new()),
        }
    }
}
