//! Whole builds of Docker workspaces, through `pulumi-coder` and the real engine.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
};

use pulumi_coder_tests::{
    Cli, Run, RunExt, Sandbox,
    docker::{Docker, IMAGE},
    wait_until,
};
use serde_json::{Value as Json, json};

/// It reports its token as a real agent would present it.
const AGENT: &str = r#"#!/bin/sh
[ "$1" = --version ] && echo "Coder stand-in" && exit
wget -q -O /dev/null "${CODER_AGENT_URL}token/$CODER_AGENT_TOKEN"
exec sleep 600
"#;

/// Serves the stand-in agent. Gives its URL, and the paths that were asked for.
fn serve_agent() -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
    let url = format!("http://{}", listener.local_addr().expect("a bound port"));
    let paths = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&paths);
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let lines = BufReader::new(&client).lines().map_while(Result::ok);
            let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let path = head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
            let body = if path.starts_with("/bin/coder-linux-") { AGENT } else { "" };
            let _ =
                write!(client, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
            seen.lock().expect("nothing panics with it").push(path.to_owned());
        }
    });
    (url, paths)
}

pub struct Workspace {
    pub sandbox: Sandbox,
    pub docker: Docker,
}

impl Workspace {
    /// It has an engine to itself, so that whatever is there is the workspace's.
    pub fn new(cli: Cli) -> Option<Self> {
        Some(Self { docker: Docker::start()?, sandbox: Sandbox::with_cli(cli) })
    }

    pub fn build(&self, verb: &str, more: &[&str]) -> Run {
        let mut command = self.sandbox.cli(&[verb, "template", "--state", "state"]);
        self.docker.point(&mut command).args(more).run()
    }

    pub fn list(&self, arguments: &[&str]) -> Vec<String> {
        self.docker.run(arguments).ok().stdout.lines().map(Into::into).collect()
    }

    /// What a script prints in the one running container.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        let [container] = &self.list(&["ps", "-q"])[..] else { panic!("exactly one container must be running") };
        self.docker.run(&["exec", container, "sh", "-c", script]).ok().stdout
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) {
        let text = self.sandbox.read(file);
        assert!(text.contains(from), "{file} has no {from:?}");
        self.sandbox.write(file, text.replace(from, to));
    }

    #[track_caller]
    pub fn delete_leaves_nothing(&self, more: &[&str]) {
        self.build("delete", more).ok();
        assert_eq!([self.list(&["ps", "-aq"]), self.list(&["volume", "ls", "-q"])].concat(), Vec::<String>::new());
    }
}

/// The one agent's host type and token.
fn agent(graph: &Json) -> (String, String) {
    let hosts = graph["resources"].as_array().into_iter().flatten().filter(|host| host["agents"][0].is_object());
    let [host] = hosts.collect::<Vec<_>>()[..] else { panic!("one resource must host an agent: {graph}") };
    let text = |value: &Json| value.as_str().expect("text").to_owned();
    (text(&host["type"]), text(&host["agents"][0]["token"]))
}

#[test]
fn a_container_with_a_command_inside_starts_stops_and_starts_again() {
    for cli in Cli::all() {
        let Some(workspace) = Workspace::new(cli) else { return };
        workspace.sandbox.python("template", include_str!("showcase.py"));
        workspace.docker.point(&mut workspace.sandbox.cli(&["check", "template"])).run().ok();
        assert!(workspace.list(&["volume", "ls", "-q"]).is_empty());
        // The second start finds the container running, and must replace it for its new token.
        for parameter in ["cpus=1", "cpus=2"] {
            let (host, token) = agent(&workspace.build("start", &["--json", "-p", parameter]).ok().json());
            assert!(host.contains("ontainer"), "{host}");
            assert_eq!(workspace.sh("rm /home/coder/.ready && echo $CODER_AGENT_TOKEN").trim(), token);
        }
        // Nothing has drifted, so the engine's refresh is spared.
        workspace.build("stop", &["--verbose"]).ok().never_says("refreshed");
        assert_eq!((workspace.list(&["ps", "-aq"]).len(), workspace.list(&["volume", "ls", "-q"]).len()), (0, 1));
        workspace.delete_leaves_nothing(&[]);
    }
}

#[test]
fn the_docker_starter_runs_its_agent_and_never_loses_the_home() {
    let Some(workspace) = Workspace::new(Cli::any()) else { return };
    let (url, paths) = serve_agent();
    workspace.sandbox.run(&["new", "docker", "template", "--language", "python"]).ok();
    workspace.sandbox.write("context.json", json!({"url": url}).to_string());
    let image = format!("image={IMAGE}");
    let settings = ["--var", &image, "--var", "network=host", "--context", "context.json", "--json"];
    let start = || {
        let started = workspace.build("start", &[&settings[..], &["-p", "cpus=1"]].concat()).ok();
        let (_, token) = agent(&started.json());
        assert!(!started.stderr.contains(&token));
        workspace.sh("true");
        wait_until("the agent presents its token", || paths.lock().unwrap().contains(&format!("/token/{token}")));
        token
    };
    let first = start();
    workspace.sh("echo precious >/home/coder/notes");
    workspace.build("stop", &settings).ok();
    assert!(workspace.list(&["ps", "-aq"]).is_empty());

    let program = "template/__main__.py";
    workspace.edit("template/Pulumi.yaml", "name: ", "name: renamed-");
    workspace.edit(program, "Volume(\"home\"", "Volume(\"home\", labels={\"new\": \"label\"}");
    assert_ne!(start(), first);
    assert_eq!(workspace.sh("cat /home/coder/notes"), "precious\n");

    let good = workspace.sandbox.read(program);
    workspace.edit(program, "Volume(\"home\"", "Volume(\"home\", name=\"another\"");
    workspace.build("start", &settings).failed().says("protect");
    workspace.sandbox.write(program, good.replace("home = ", "raise Exception('broken')\nhome = "));
    workspace.build("start", &settings).failed().says("broken");
    workspace.sandbox.write(program, good);
    start();
    assert_eq!(workspace.sh("cat /home/coder/notes"), "precious\n");
    workspace.delete_leaves_nothing(&settings);
}

#[test]
fn a_failed_command_is_retried_alone_and_its_secret_stays_out_of_the_log() {
    let Some(workspace) = Workspace::new(Cli::any()) else { return };
    let program = r#"import pulumi
import pulumi_compute as compute

box = compute.Container("box", image="IMAGE", network="none")
inside = {"docker": {"container": box.id}}
files = compute.File("files", target=inside, path="/opt/files", source="files")
compute.Command("setup", target=inside, create="sh /opt/files/setup.sh", triggers=[files.sha256],
                env={"KEY": pulumi.Output.secret("open-" + "sesame")})
"#;
    workspace.sandbox.python("template", &program.replace("IMAGE", IMAGE));
    workspace.sandbox.write("template/files/setup.sh", "echo try >>/tries; echo \"the key is $KEY\"; exit 3\n");
    workspace.build("start", &["--verbose"]).failed().says("status 3").says("the key is [secret]").never_says("sesame");
    workspace.edit("template/files/setup.sh", "exit 3", "");
    workspace.build("start", &["--verbose"]).ok().says("the key is [secret]").never_says("sesame");
    workspace.build("start", &[]).ok();
    assert_eq!(workspace.sh("cat /tries"), "try\ntry\n");

    let mut cut_off = workspace.sandbox.cli(&["delete", "template", "--state", "state"]);
    cut_off.env("DOCKER_HOST", workspace.sandbox.path("nowhere")).run().failed().says("cannot reach");
    workspace.delete_leaves_nothing(&[]);
}
