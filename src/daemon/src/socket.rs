//! The private Unix socket of `serve --listen`.

use std::{
    fs::{self, DirBuilder, Permissions},
    io,
    os::unix::fs::{DirBuilderExt, FileTypeExt, PermissionsExt},
    path::{Path, PathBuf},
    sync::Arc,
};

use axum::{Router, serve::Listener};
use pulumi_coder_protos::provisioner::provisioner_server::ProvisionerServer;
use tokio::net::{UnixListener, UnixStream, unix::SocketAddr};
use tonic::service::Routes;

use crate::{Daemon, Error, service::Service};

/// Everything that is served on the socket, over HTTP/1.1 or HTTP/2. Add routes here.
pub(crate) fn routes(daemon: &Arc<Daemon>) -> Router {
    Routes::new(ProvisionerServer::new(Service(daemon.clone()))).into_axum_router().merge(daemon.runner.routes())
}

/// A listener that only its own user can reach. Its file goes when it does.
pub(crate) struct Socket {
    listener: UnixListener,
    path: PathBuf,
}

impl Socket {
    /// Replaces a socket that a dead server left, and nothing else.
    pub(crate) async fn bind(path: &Path) -> Result<Self, Error> {
        Self::try_bind(path).await.map_err(Error::file("listen on", path))
    }

    async fn try_bind(path: &Path) -> io::Result<Self> {
        if let Ok(existing) = fs::symlink_metadata(path) {
            if !existing.file_type().is_socket() {
                return Err(io::Error::other("it exists and is not a socket; choose another path"));
            }
            match UnixStream::connect(path).await {
                Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => fs::remove_file(path)?,
                Err(error) => return Err(error),
                Ok(_) => return Err(io::Error::other("another server is listening there")),
            }
        }
        if let Some(parent) = path.parent() {
            DirBuilder::new().recursive(true).mode(0o700).create(parent)?;
        }
        let listener = UnixListener::bind(path).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => io::Error::other("a socket's path is limited to about 100 bytes"),
            _ => error,
        })?;
        let socket = Self { listener, path: path.into() };
        fs::set_permissions(path, Permissions::from_mode(0o600))?;
        Ok(socket)
    }
}

impl Listener for Socket {
    type Io = UnixStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (UnixStream, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            // The mode is set just after binding, and someone could connect in between.
            if stream.peer_cred().is_ok_and(|peer| [0, rustix::process::geteuid().as_raw()].contains(&peer.uid())) {
                return (stream, address);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
