//! yamux streams over a WebSocket, whose message boundaries mean nothing.

use std::{
    future::{poll_fn, ready},
    io,
    task::Poll,
    time::Duration,
};

use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::{WebSocketStream, tungstenite::Message};
use tokio_util::{
    compat::TokioAsyncReadCompatExt,
    io::{CopyToBytes, SinkWriter, StreamReader},
};

/// The server pings every 30 seconds, so a longer silence means that the path is dead.
const SILENCE: Duration = Duration::from_secs(75);
/// Well under the 256 KiB that Coder accepts in one WebSocket message.
const WRITE_SIZE: usize = 32 * 1024;

/// Opens streams on one connection.
#[derive(Clone)]
pub(super) struct Mux(mpsc::Sender<oneshot::Sender<yamux::Stream>>);

impl Mux {
    /// The future moves the connection's data, and gives the reason when it ends.
    pub(super) fn over(socket: WebSocketStream<reqwest::Upgraded>) -> (Self, impl Future<Output = String>) {
        let (sink, stream) = socket.split();
        let incoming = tokio_stream::StreamExt::timeout(stream, SILENCE).map(|message| match message {
            Ok(Ok(Message::Binary(data))) => Ok(data),
            Ok(Ok(Message::Text(_))) => Err(io::Error::other("the server sent text")),
            Ok(Ok(_)) => Ok(Bytes::new()),
            Ok(Err(error)) => Err(io::Error::other(error)),
            Err(_) => Err(io::Error::other("the server went silent")),
        });
        let outgoing = sink.sink_map_err(io::Error::other).with(|data| ready(io::Result::Ok(Message::Binary(data))));
        let bytes = tokio::io::join(StreamReader::new(Box::pin(incoming)), SinkWriter::new(CopyToBytes::new(outgoing)));

        let mut config = yamux::Config::default();
        config.set_split_send_size(WRITE_SIZE);
        let mut connection = yamux::Connection::new(bytes.compat(), config, yamux::Mode::Client);
        let (sender, mut requests) = mpsc::channel::<oneshot::Sender<yamux::Stream>>(16);
        let mut waiting = None;
        let driver = poll_fn(move |context| {
            loop {
                if waiting.is_none()
                    && let Poll::Ready(request) = requests.poll_recv(context)
                {
                    waiting = request;
                }
                let Some(request) = waiting.take() else { break };
                match connection.poll_new_outbound(context) {
                    Poll::Ready(Ok(stream)) => drop(request.send(stream)),
                    Poll::Ready(Err(error)) => return Poll::Ready(error.to_string()),
                    Poll::Pending => {
                        waiting = Some(request);
                        break;
                    }
                }
            }
            connection.poll_next_inbound(context).map(|inbound| match inbound {
                Some(Ok(_)) => "the server opened a stream, which only the daemon may do".into(),
                Some(Err(error)) => error.to_string(),
                None => "the server closed it".into(),
            })
        });
        (Self(sender), driver)
    }

    /// A new stream, or `None` once the connection has ended.
    pub(super) async fn open(&self) -> Option<yamux::Stream> {
        let (sender, receiver) = oneshot::channel();
        self.0.send(sender).await.ok()?;
        receiver.await.ok()
    }
}
