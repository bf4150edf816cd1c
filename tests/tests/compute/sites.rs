//! The real targets, each with its own client, by which a test sees what the provider did.

use std::{process::Command, sync::Arc};

use pulumi_coder_tests::{
    Run, RunExt,
    docker::{Docker, IMAGE, Isolated, Scratch},
    kubernetes::Cluster,
};
use serde_json::{Value as Json, json};

const PODMAN: &str = r#"cat >containers.conf <<END
[containers]
default_ulimits = []
netns = "none"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "none"
[network]
network_config_dir = "$DIR/cni"
END
export CONTAINERS_CONF=$DIR/containers.conf
podman="podman --root $DIR/data --runroot /run/podman-test --storage-driver vfs"
$podman import -c 'ENV PATH=/bin' -c 'CMD ["sleep","86400"]' rootfs.tar localhost/busybox:1
$podman system service --time=0 "unix://$DIR/podman.sock" &
until [ -S podman.sock ]; do kill -0 $!; sleep .05; done"#;

const LXD: &str = r#"export LXD_DIR=$DIR/lxd LXD_CONF=$DIR/lxc
lxd >lxd.log 2>&1 &
lxd waitready --timeout 280
printf 'architecture: %s\ncreation_date: 1\n' "$(uname -m)" >metadata.yaml
tar -cf image.tar metadata.yaml rootfs
lxc storage create files dir
lxc profile device add default root disk path=/ pool=files
lxc image import image.tar --alias busybox"#;

/// An engine that speaks Docker's API.
pub enum Engine {
    Docker(Arc<Docker>),
    Podman(Isolated),
}

impl Engine {
    pub fn docker() -> Option<Self> {
        Docker::shared().map(Self::Docker)
    }

    pub fn podman() -> Option<Self> {
        Some(Self::Podman(Isolated::start(Scratch::new(&["podman", "docker", "ip"])?, PODMAN)))
    }

    pub fn scratch(&self) -> &Scratch {
        match self {
            Self::Docker(docker) => &docker.scratch,
            Self::Podman(podman) => &podman.scratch,
        }
    }

    pub fn host(&self) -> String {
        match self {
            Self::Docker(docker) => docker.host(),
            Self::Podman(podman) => format!("unix://{}", podman.scratch.path("podman.sock").display()),
        }
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let mut command = Command::new("docker");
        command
            .env("DOCKER_CONFIG", self.scratch().path("cli"))
            .env_remove("DOCKER_CONTEXT")
            .env_remove("DOCKER_TLS_VERIFY");
        command.args(["--host", &self.host()]).args(arguments).run()
    }
}

/// One target. All but the local machine are called `site`.
pub enum Site {
    Local,
    Container(Engine),
    Pod(Arc<Cluster>),
    Lxd(Isolated),
}

impl Site {
    pub fn lxd() -> Option<Self> {
        Some(Self::Lxd(Isolated::start(Scratch::new(&["lxd", "lxc", "ip"])?, LXD)))
    }

    pub fn config(&self) -> Json {
        match self {
            Self::Local => json!({}),
            Self::Container(engine) => json!({"dockerHost": engine.host()}),
            Self::Pod(cluster) => json!({"kubeconfig": cluster.kubeconfig()}),
            Self::Lxd(lxd) => json!({"lxdSocket": lxd.scratch.path("lxd/unix.socket")}),
        }
    }

    /// `inputs`, aimed at this target.
    pub fn aim(&self, mut inputs: Json) -> Json {
        inputs["target"] = match self {
            Self::Local => Json::Null,
            Self::Container(_) => json!({"docker": {"container": "site"}}),
            Self::Pod(_) => json!({"kubernetes": {"pod": "site"}}),
            Self::Lxd(_) => json!({"lxd": {"instance": "site"}}),
        };
        inputs
    }

    fn client(&self, arguments: &[&str]) -> Run {
        match self {
            Self::Local => Command::new(arguments[0]).args(&arguments[1..]).run(),
            Self::Container(engine) => engine.run(arguments),
            Self::Pod(cluster) => cluster.run(arguments),
            Self::Lxd(lxd) => {
                let folders = [("LXD_DIR", lxd.scratch.path("lxd")), ("LXD_CONF", lxd.scratch.path("lxc"))];
                Command::new("lxc").envs(folders).env_remove("LXD_SOCKET").args(arguments).run()
            }
        }
    }

    /// Makes the instance. A pod is left to come up by itself, since the provider must wait for it.
    pub fn create(&self) {
        match self {
            Self::Local => {}
            Self::Container(_) => drop(self.client(&["run", "--detach", "--name=site", "--network=none", IMAGE]).ok()),
            Self::Pod(cluster) => cluster.create_pod("site"),
            Self::Lxd(_) => drop(self.client(&["launch", "busybox", "site"]).ok()),
        }
    }

    pub fn remove(&self) {
        match self {
            Self::Local => {}
            Self::Container(_) => {
                self.client(&["kill", "site"]).ok();
                self.client(&["rm", "--force", "site"]).ok();
            }
            Self::Pod(_) => drop(self.client(&["delete", "pod", "site"]).ok()),
            Self::Lxd(_) => drop(self.client(&["delete", "--force", "site"]).ok()),
        }
    }

    /// What a script prints on the target, run without the provider.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let exec: &[&str] = match self {
            Self::Local => &[],
            Self::Container(_) => &["exec", "site"],
            Self::Pod(_) | Self::Lxd(_) => &["exec", "site", "--"],
        };
        self.client(&[exec, &["sh", "-c", script]].concat()).ok().stdout.trim_end().to_owned()
    }
}
