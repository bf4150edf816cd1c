//! A real API server and kubelet, in private namespaces, reached through a relay on loopback.
//!
//! There is no scheduler, controller manager or pod network: a Deployment makes no pods, and a pod needs
//! [`POD_OVERRIDES`].

use std::{
    fs,
    net::{SocketAddr, TcpListener, TcpStream},
    os::fd::OwnedFd,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{
        Arc, Mutex, Weak,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use crate::{
    Run, RunExt,
    docker::{Docker, IMAGE, Isolated, Scratch, shared},
    tools,
};

/// What a pod needs in order to run here.
pub const POD_OVERRIDES: &str =
    r#"{"spec":{"nodeName":"n1","hostNetwork":true,"dnsPolicy":"Default","terminationGracePeriodSeconds":0}}"#;

/// A running one-node cluster that holds [`IMAGE`].
pub struct Cluster {
    node: Isolated,
    relay: SocketAddr,
    closed: Arc<AtomicBool>,
}

impl Cluster {
    /// The cluster that this test binary's running tests share, or `None` with a reported skip.
    pub fn shared() -> Option<Arc<Self>> {
        static CLUSTER: Mutex<Weak<Cluster>> = Mutex::new(Weak::new());
        shared(&CLUSTER, Self::start)
    }

    fn start() -> Option<Self> {
        let bin = tools().join("kubernetes/bin").display().to_string();
        let scratch = Scratch::new(&[&format!("{bin}/kubelet"), "containerd", "ip", "openssl"])?;
        Docker::shared()?.run(&["save", IMAGE, "-o", &scratch.path("image.tar").to_string_lossy()]).ok();
        let script = format!("PATH='{}':$PATH\n{}", bin.replace('\'', r"'\''"), include_str!("kubernetes/up.sh"));
        let node = Isolated::start(scratch, &script);

        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let relay = listener.local_addr().expect("a bound port");
        let config = node.scratch.read("inner.kubeconfig").replace("127.0.0.1:6443", &relay.to_string());
        let cluster = Self { node, relay, closed: Arc::default() };
        fs::copy(cluster.node.scratch.path("inner.kubeconfig"), cluster.kubeconfig()).expect("its mode is copied");
        fs::write(cluster.kubeconfig(), config).expect("the folder is writable");

        let (network, closed) = (format!("--net={}", cluster.node.network()), cluster.closed.clone());
        let busybox = cluster.node.scratch.path("rootfs/bin/busybox");
        thread::spawn(move || {
            for client in listener.incoming().flatten().take_while(|_| !closed.load(Ordering::SeqCst)) {
                let socket = OwnedFd::from(client);
                let mut relay = Command::new("nsenter");
                relay.arg(&network).arg(&busybox).args(["nc", "127.0.0.1", "6443"]).stderr(Stdio::null());
                relay.stdin(socket.try_clone().expect("a socket can be shared")).stdout(socket);
                thread::spawn(move || relay.status());
            }
        });
        Some(cluster)
    }

    /// The value for `KUBECONFIG`.
    pub fn kubeconfig(&self) -> PathBuf {
        self.node.scratch.path("kubeconfig")
    }

    /// `kubectl` on this cluster, not yet started.
    pub fn kubectl(&self) -> Command {
        let mut command = Command::new(tools().join("kubernetes/bin/kubectl"));
        command.arg("--kubeconfig").arg(self.kubeconfig()).arg("--cache-dir").arg(self.node.scratch.path("cache"));
        command
    }

    /// Runs `kubectl` to its end.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.kubectl().args(arguments).run()
    }

    /// Creates a sleeping pod with the label `run=NAME`, without waiting for it.
    pub fn create_pod(&self, name: &str) {
        self.run(&["run", name, "--image", IMAGE, "--image-pull-policy=Never", "--overrides", POD_OVERRIDES]).ok();
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.closed.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.relay);
    }
}
