//! Reading resources from inside the process that serves them, with no engine.

use futures::{StreamExt, stream};
use pulumi_rpc_protos::{ReadRequest, ReadResponse, resource_provider_server::ResourceProvider};
use tonic::Request;

use crate::{Attached, Map, service::Connection};

const PARALLEL: usize = 32;

impl Attached {
    /// Whether a provider with `config` finds each of `resources` just as its request has it. A failure counts as a change.
    pub async fn finds_unchanged(&self, config: &Map, resources: Vec<ReadRequest>) -> bool {
        let Ok(connection) = Connection::apart(self.shared.clone(), config) else { return false };
        let connection = &connection;
        let reads = resources.into_iter().map(|request| async move {
            let ReadRequest { id, properties, inputs, .. } = request.clone();
            let found = connection.read(Request::new(request)).await;
            found.is_ok_and(|found| *found.get_ref() == ReadResponse { id, properties, inputs })
        });
        stream::iter(reads).buffer_unordered(PARALLEL).all(std::future::ready).await
    }
}
