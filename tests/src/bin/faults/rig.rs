//! A host with one route and one CLI: its disks, its servers, its cloud and its workspace's state.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    os::unix::{
        fs::{PermissionsExt, symlink},
        net::UnixStream,
    },
    path::{Path, PathBuf},
};

use pulumi_coder_tests::{
    Cli, Sandbox, binary,
    coder_server::{CoderServer, Daemon},
    wait_until,
};
use serde_json::json;

use crate::{
    cloud::Cloud,
    disk::Disk,
    fault::{Language, Route},
    processes::{Process, family},
    provider,
};

pub const SECRET_VARIABLE: &str = "MARK-variable";
pub const SECRET_PARAMETER: &str = "MARK-parameter";
/// The one that the Terraform driver sends.
const OWNER_TOKEN: &str = "owner-session-token";
/// The file that hands the command line that token.
pub const CONTEXT: &str = "context.json";

/// A workspace's stored state, and its objects in the cloud.
#[derive(Clone, Default)]
pub struct Snapshot {
    state: Vec<u8>,
    objects: BTreeSet<String>,
}

pub struct Rig {
    pub route: Route,
    /// Our `serve`: the daemon, or the server behind the socket.
    pub server: Option<Daemon>,
    pub coder: Option<CoderServer>,
    /// That of the builds' own folders, and that of the state and all else. None where nothing may be mounted.
    pub disks: Option<[Disk; 2]>,
    pub cloud: Cloud,
    pub templates: PathBuf,
    pub secrets: BTreeSet<String>,
    /// What the builds since the last [`Rig::restore`] have printed.
    pub log: String,
    /// The workspace after a first start, which is made once.
    pub running: BTreeMap<Language, Snapshot>,
    pub sandbox: Sandbox,
}

impl Rig {
    pub fn new(route: Route, cli: Cli, templates: &Path, with_disks: bool) -> Self {
        let sandbox = Sandbox::with_cli(cli);
        let disks = with_disks.then(|| {
            let cache = fs::read_link(sandbox.path("home/cache")).expect("the cache is shared");
            let home = Disk::mount(sandbox.path("home"));
            symlink(cache, sandbox.path("home/cache")).expect("the disk is empty");
            [Disk::mount(sandbox.path("home/builds")), home]
        });
        // Coder's job folders, and with them the state on that route, go on the small disk too.
        fs::create_dir(sandbox.path("home/tmp")).expect("the sandbox is writable");
        fs::remove_dir(sandbox.path("tmp"))
            .and_then(|()| symlink("home/tmp", sandbox.path("tmp")))
            .expect("it is empty");

        // The plugin is copied into a cache that outlives the sandbox, so it names no path of its own.
        let script = format!("#!/bin/sh\nexec \"$SANDBOX/bin/faults\" {} \"$@\"\n", provider::ARGUMENT);
        let plugin = format!("pulumi-home/plugins/resource-gcp-v{}/pulumi-resource-gcp", provider::VERSION);
        fs::set_permissions(sandbox.write(plugin, script), fs::Permissions::from_mode(0o755)).expect("it is ours");
        symlink(binary("faults"), sandbox.path("bin/faults")).expect("the sandbox is writable");
        sandbox.write(CONTEXT, json!({ "owner": { "session_token": OWNER_TOKEN } }).to_string());
        if matches!(route, Route::Terraform | Route::WarmTerraform) {
            sandbox.run(&["install", "--terraform", "bin"]).ok();
        }

        let mut rig = Self {
            route,
            server: None,
            coder: (route == Route::Daemon).then(|| CoderServer::start(json!({})).expect("the stand-in is built")),
            disks,
            cloud: Cloud(sandbox.path("")),
            templates: templates.to_owned(),
            secrets: [SECRET_VARIABLE, SECRET_PARAMETER, OWNER_TOKEN].map(str::to_owned).into(),
            log: String::new(),
            running: BTreeMap::new(),
            sandbox,
        };
        rig.start_server();
        rig.restore(&Snapshot::default());
        rig
    }

    pub fn socket(&self) -> Option<PathBuf> {
        matches!(self.route, Route::WarmCommandLine | Route::WarmTerraform).then(|| self.sandbox.path("socket"))
    }

    pub fn server_process(&self) -> Option<Process> {
        self.server.as_ref().map(|server| Process(server.id()))
    }

    /// Starts the route's server, in place of one that was killed.
    pub fn start_server(&mut self) {
        if let Some(mut killed) = self.server.take() {
            killed.exit_code();
        }
        if let Some(coder) = &self.coder {
            self.server = Some(coder.daemon(&self.sandbox, &[]));
        } else if let Some(socket) = self.socket() {
            self.server = Some(Daemon::spawn(&self.sandbox, self.sandbox.cli(&["serve", "--listen"]).arg(&socket)));
            wait_until("the server listens", || UnixStream::connect(&socket).is_ok());
        }
    }

    /// Where the command line keeps the state, or else the copy of what Coder has.
    pub fn state_file(&self) -> PathBuf {
        let is_local = matches!(self.route, Route::CommandLine | Route::WarmCommandLine);
        self.sandbox.path(if is_local { "home/workspaces/dev.state" } else { "stored.state" })
    }

    /// The state that the next build will begin with.
    pub fn state(&self) -> Vec<u8> {
        let folders = fs::read_dir(self.sandbox.path("home/daemon/checkpoints/v1")).into_iter().flatten().flatten();
        let files = folders.flat_map(|folder| fs::read_dir(folder.path())).flatten().flatten().map(|file| file.path());
        let checkpoints = files.filter(|file| file.extension().is_some_and(|end| end == "state"));
        let undelivered = checkpoints.flat_map(fs::read).find(|state| !state.is_empty());
        self.tell_coder("pull_state");
        undelivered.unwrap_or_else(|| fs::read(self.state_file()).unwrap_or_default())
    }

    fn tell_coder(&self, op: &str) {
        if let Some(coder) = &self.coder {
            coder.ask(json!({ "op": op, "workspace": "dev", "path": self.state_file() }));
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state(), objects: self.cloud.objects() }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.log.clear();
        self.cloud.reset(&snapshot.objects).expect("the sandbox is writable");
        self.sandbox.write(self.state_file(), &snapshot.state);
        self.tell_coder("push_state");
        if snapshot.state.is_empty() {
            fs::remove_file(self.state_file()).expect("it was just written");
        }
    }

    /// The processes that builds in this sandbox started, and that no living server has as its own.
    pub fn orphans(&self) -> Vec<Process> {
        let all = self.sandbox.processes().into_iter().filter_map(|(id, _)| id.try_into().ok().map(Process));
        let owned = family(self.server_process().as_slice());
        all.filter(|process| !owned.contains(process) && process.is_alive()).collect()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.server = None;
        for orphan in self.orphans() {
            orphan.kill();
        }
    }
}

/// Copies the templates into `sandbox`, and writes their mirrors there.
pub fn prepare_templates(sandbox: &Sandbox) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/faults");
    for (folder, program) in Language::ALL.map(Language::files) {
        for file in ["Pulumi.yaml", program].map(|file| Path::new(folder).join(file)) {
            sandbox.write(&file, fs::read(source.join(&file)).expect("the template is in the checkout"));
        }
        sandbox.run(&["check", "--offline", folder]).ok();
    }
    sandbox.path("")
}
