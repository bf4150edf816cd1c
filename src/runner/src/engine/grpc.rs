//! Unary gRPC calls as plain bytes. What passes through the runner keeps every field, even those of newer engines.

use std::{convert::Infallible, sync::Arc};

use axum::{Router, body::Body, extract::Request, serve::ListenerExt};
use bytes::{Buf, BufMut, Bytes};
use prost::Message;
use pulumi_rpc_protos::MAX_MESSAGE_SIZE;
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;
use tonic::{
    Status,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
    transport::{Channel, Endpoint},
};

use crate::error::Doing;

#[derive(Clone, Copy)]
struct Raw;

impl Codec for Raw {
    type Encode = Bytes;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Raw {
    type Item = Bytes;
    type Error = Status;

    fn encode(&mut self, message: Bytes, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put(message);
        Ok(())
    }
}

impl Decoder for Raw {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }
}

/// Answers calls by their path, such as `/pulumirpc.Engine/Log`.
pub(super) trait Handler: Send + Sync + 'static {
    fn handle(&self, path: &str, message: Bytes) -> impl Future<Output = Result<Bytes, Status>> + Send;
}

/// Serves every path with `handler`.
pub(super) fn router(handler: Arc<impl Handler>) -> Router {
    let serve = move |request: Request| {
        let (handler, path) = (handler.clone(), request.uri().path().to_owned());
        let answer = tower::service_fn(move |call: tonic::Request<Bytes>| {
            let (handler, path) = (handler.clone(), path.clone());
            async move { handler.handle(&path, call.into_inner()).await.map(tonic::Response::new) }
        });
        async move {
            let mut server = tonic::server::Grpc::new(Raw).max_decoding_message_size(MAX_MESSAGE_SIZE);
            Ok::<_, Infallible>(server.unary(answer, request).await.map(Body::new))
        }
    };
    Router::new().route_service("/{service}/{method}", tower::service_fn(serve))
}

/// Serves on loopback until it is dropped.
pub(super) struct Server {
    pub address: String,
    _task: AbortOnDropHandle<()>,
}

impl Server {
    pub async fn start(routes: Router) -> crate::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.doing("cannot listen on loopback")?;
        let address = listener.local_addr().doing("cannot listen on loopback")?.to_string();
        let serve = axum::serve(listener.tap_io(|connection| drop(connection.set_nodelay(true))), routes);
        Ok(Self { address, _task: AbortOnDropHandle::new(tokio::spawn(async { drop(serve.await) })) })
    }
}

/// A connection that is made on first use.
#[derive(Clone)]
pub(super) struct Client(Channel);

impl Client {
    pub fn new(address: &str) -> Result<Self, Status> {
        let endpoint = Endpoint::from_shared(format!("http://{address}"));
        Ok(Self(endpoint.map_err(|_| Status::invalid_argument(format!("{address} is no address")))?.connect_lazy()))
    }

    pub async fn call(&self, path: &str, message: impl Into<Bytes>) -> Result<Bytes, Status> {
        let mut client = tonic::client::Grpc::new(self.0.clone()).max_decoding_message_size(MAX_MESSAGE_SIZE);
        client.ready().await.map_err(|error| Status::unavailable(error.to_string()))?;
        let path = path.parse().map_err(|_| Status::unimplemented(path))?;
        Ok(client.unary(tonic::Request::new(message.into()), path, Raw).await?.into_inner())
    }
}

pub(super) fn decode<M: Message + Default>(message: &Bytes) -> Result<M, Status> {
    M::decode(message.clone()).map_err(|error| Status::invalid_argument(error.to_string()))
}

pub(super) fn encode(message: impl Message) -> Bytes {
    message.encode_to_vec().into()
}
