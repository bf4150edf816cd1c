//! Talking to the engine.
//!
//! A program only ever makes unary gRPC calls to loopback. Doing so straight over `h2` leaves out most of what a gRPC
//! framework would have every project compile.

pub mod messages;
pub mod wire;

use std::sync::Arc;

use bytes::{BufMut, Bytes, BytesMut};
use futures_util::future::BoxFuture;
use h2::client::SendRequest;
use http::HeaderMap;
use prost::Message;
use tokio::{net::TcpStream, sync::OnceCell};

use crate::{Error, Result};

/// How the engine writes an unknown text or id.
pub const UNKNOWN: &str = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
/// Large enough that no reply waits for a window update.
const WINDOW: u32 = 1 << 30;
/// A gRPC message starts with a compression flag and a length.
const FRAME_HEADER: usize = 5;

/// A request, with its method and its answer.
pub trait Request: Message {
    const METHOD: &'static str;
    type Reply: Message + Default;
}

/// What answers requests: the engine, or mocks.
pub trait Transport: Send + Sync {
    fn call(&self, method: &'static str, request: Bytes) -> BoxFuture<'_, Result<Bytes>>;
}

#[derive(Clone)]
pub struct Engine(pub Arc<dyn Transport>);

impl Engine {
    pub fn remote(monitor: String, engine: String) -> Self {
        let server = |address| Server { address, connection: OnceCell::new() };
        Self(Arc::new(Remote { monitor: server(monitor), engine: server(engine) }))
    }

    pub async fn send<R: Request>(&self, request: R) -> Result<R::Reply> {
        Ok(R::Reply::decode(self.0.call(R::METHOD, request.encode_to_vec().into()).await?)?)
    }
}

struct Remote {
    monitor: Server,
    engine: Server,
}

impl Transport for Remote {
    fn call(&self, method: &'static str, request: Bytes) -> BoxFuture<'_, Result<Bytes>> {
        let server = if method.starts_with("Engine/") { &self.engine } else { &self.monitor };
        Box::pin(server.call(method, request))
    }
}

struct Server {
    address: String,
    connection: OnceCell<SendRequest<Bytes>>,
}

impl Server {
    async fn connect(&self) -> Result<SendRequest<Bytes>> {
        let socket = TcpStream::connect(&self.address).await?;
        socket.set_nodelay(true)?;
        let mut builder = h2::client::Builder::new();
        builder.initial_window_size(WINDOW).initial_connection_window_size(WINDOW);
        let (sender, connection) = builder.handshake(socket).await?;
        // A broken connection fails each call on it, which is where it is reported.
        tokio::spawn(connection);
        Ok(sender)
    }

    async fn call(&self, method: &str, message: Bytes) -> Result<Bytes> {
        let exchanged = self.exchange(method, message).await;
        let (mut body, status) = exchanged.map_err(|error| error.context("cannot reach Pulumi's engine"))?;
        let header = |name| status.get(name).map(|value| value.as_bytes()).unwrap_or_default();
        match header("grpc-status") {
            b"0" if body.len() >= FRAME_HEADER => Ok(body.split_off(FRAME_HEADER).freeze()),
            b"12" => Err(Error::new(format_args!("this Pulumi CLI is too old for {method}: upgrade it"))),
            _ => Err(Error::new(percent_encoding::percent_decode(header("grpc-message")).decode_utf8_lossy())),
        }
    }

    /// Gives the reply's body and the headers that hold its status.
    async fn exchange(&self, method: &str, message: Bytes) -> Result<(BytesMut, HeaderMap)> {
        let mut sender = self.connection.get_or_try_init(|| self.connect()).await?.clone().ready().await?;
        let head = http::Request::post(format!("http://{}/pulumirpc.{method}", self.address))
            .header("content-type", "application/grpc")
            .header("te", "trailers")
            .body(())?;
        let mut frame = BytesMut::with_capacity(FRAME_HEADER + message.len());
        frame.put_u8(0);
        frame.put_u32(message.len().try_into()?);
        frame.put(message);
        let (response, mut stream) = sender.send_request(head, false)?;
        stream.send_data(frame.freeze(), true)?;
        let (head, mut chunks) = response.await?.into_parts();
        let mut body = BytesMut::new();
        if head.headers.contains_key("grpc-status") {
            return Ok((body, head.headers));
        }
        while let Some(chunk) = chunks.data().await.transpose()? {
            chunks.flow_control().release_capacity(chunk.len())?;
            body.put(chunk);
        }
        Ok((body, chunks.trailers().await?.ok_or("the reply has no status")?))
    }
}
