//! Building through `serve --listen`, with an engine and an interpreter that were started ahead.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    process::{Command, Stdio},
};

use pulumi_coder_tests::{Run, RunExt, coder_server::Daemon, wait_until};
use rustix::process::{Pid, Signal, kill_process};

use crate::Desk;

fn serve(desk: &Desk, settings: &[(&str, &str)]) -> Daemon {
    let mut command = desk.cli(&["serve", "--listen", "socket"]);
    let daemon = Daemon::spawn(desk, command.env("WHOSE", "server").envs(settings.iter().copied()));
    wait_until("the server listens", || std::os::unix::net::UnixStream::connect(desk.path("socket")).is_ok());
    daemon
}

fn through_socket(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.cli(&arguments.split(' ').collect::<Vec<_>>());
    command.env("PULUMI_CODER_SOCKET", desk.path("socket")).env("WHOSE", "client");
    command
}

/// The ids of the engine and the interpreter that wait.
fn parked(desk: &Desk) -> Vec<i32> {
    let is_ours = |command: &str| ["pulumi up", "launcher.py", "nodejs.cjs"].iter().any(|name| command.contains(name));
    desk.processes().into_iter().filter(|(_, command)| is_ours(command)).map(|(id, _)| id).collect()
}

#[test]
fn the_waiting_engine_refreshes_only_for_a_provider_that_the_runner_does_not_serve() {
    let desk = Desk::python(
        r#"file("notes", "kept", provider=compute.Provider("second"))
if mode == "disk": disk("home")
if mode == "built in": pulumi.StackReference("other")"#,
    );
    for (mode, flag) in [("", "--refresh=false"), ("disk", "--refresh=true"), ("built in", "--refresh=true")] {
        let mut server = serve(&desk, &[]);
        desk.mode(mode);
        // No other stack can be read here, so the last one fails, after it has met its provider.
        let run = through_socket(&desk, &format!("start t --workspace w{}", mode.len())).run();
        drop(if mode == "built in" { run.failed() } else { run.ok() });
        wait_until("an engine and an interpreter wait", || parked(&desk).len() == 2);
        assert!(desk.processes().iter().any(|(_, command)| command.contains(flag)), "{mode}");
        server.stop();
    }
}

#[test]
fn each_waiting_process_serves_one_build_and_nothing_passes_to_the_next() {
    let desks = Desk::twins(
        r#"
open(SANDBOX + "/runs", "a").write("x")
print("saw", os.environ["WHOSE"], os.environ.get("LEFT"), getattr(pulumi, "left", None), os.path.exists("left"),
      coder.Parameter("word", default="none").get_string(), f"pid {os.getpid()}.")
os.environ["LEFT"] = pulumi.left = "behind"; open("left", "w")"#,
        r#"
fs.appendFileSync(SANDBOX + "/runs", "x");
console.log("saw", process.env.WHOSE, process.env.LEFT ?? "None", (globalThis as any).left ?? "None", fs.existsSync("left") ? "True" : "False",
  new coder.Parameter("word", { default: "none" }).getString(), `pid ${process.pid}.`);
process.env.LEFT = (globalThis as any).left = "behind"; fs.writeFileSync("left", "");"#,
    );
    for desk in desks {
        let mut server = serve(&desk, &[]);
        through_socket(&desk, "start t --workspace first").run().ok();
        for (arguments, word) in [("start t --workspace a -p word=mine", "mine"), ("start t --workspace b", "none")] {
            desk.write("runs", "");
            wait_until("an engine and an interpreter wait", || parked(&desk).len() == 2);
            let waiting = parked(&desk);
            let run = through_socket(&desk, arguments).run().ok().says(&format!("saw server None None False {word}"));
            assert!(
                waiting.iter().any(|id| run.stderr.contains(&format!("pid {id}."))),
                "the waiting interpreter was not used"
            );
            wait_until("the used processes are gone", || parked(&desk).iter().all(|id| !waiting.contains(id)));
            assert_eq!(desk.read("runs"), "x");
        }
        server.stop();
        wait_until("no process is left", || desk.processes().is_empty());
    }
}

#[test]
fn an_interpreter_that_has_practised_runs_its_build_and_keeps_nothing_of_the_practice() {
    let desks = Desk::twins(
        r#"file("a"); print("sees", os.environ.get("PULUMI_CODER_PRACTICE"), pulumi.get_project(), f"pid {os.getpid()}.")"#,
        r#"file("a"); console.log("sees", process.env.PULUMI_CODER_PRACTICE ?? "None", pulumi.getProject(), `pid ${process.pid}.`);"#,
    );
    for desk in desks {
        let mut server = serve(&desk, &[]);
        through_socket(&desk, "start t --workspace first").run().ok();
        // A waiting interpreter has no other reason to open a TCP connection.
        let practises = |id: &i32| {
            let files = std::fs::read_dir(format!("/proc/{id}/fd")).into_iter().flatten().flatten();
            let tcp = ["tcp", "tcp6"].map(|table| std::fs::read_to_string(format!("/proc/net/{table}")));
            let inodes =
                tcp.iter().flatten().flat_map(|table| table.lines()).filter_map(|row| row.split_whitespace().nth(9));
            let sockets: Vec<PathBuf> = inodes.map(|inode| format!("socket:[{inode}]").into()).collect();
            files.filter_map(|file| file.path().read_link().ok()).any(|to| sockets.contains(&to))
        };
        let interpreter = || {
            let mut all = desk.processes().into_iter();
            all.find(|(_, command)| command.contains("launcher.py") || command.contains("nodejs.cjs")).map(|(id, _)| id)
        };
        wait_until("the interpreter practises", || interpreter().is_some_and(|id| practises(&id)));
        let expected = format!("sees None t pid {}.", interpreter().unwrap());
        through_socket(&desk, "start t --state state").run().ok().says(&expected);
        let export = desk.run(&["state", "export", "state"]).ok().stdout;
        assert!(export.contains("compute:index:File") && !export.contains("practice"));
        server.stop();
    }
}

#[test]
fn waiting_processes_that_die_are_passed_over_and_idle_ones_end() {
    let desk = Desk::python(r#"file("a")"#);
    let mut server = serve(&desk, &[]);
    through_socket(&desk, "start t").run().ok();
    for victim in 0..2 {
        wait_until("an engine and an interpreter wait", || parked(&desk).len() == 2);
        let victim = parked(&desk)[victim];
        kill_process(Pid::from_raw(victim).unwrap(), Signal::KILL).unwrap();
        let is_zombie = || std::fs::read_dir(format!("/proc/{victim}/task")).map_or(0, Iterator::count) <= 1;
        wait_until("it is dead", || !parked(&desk).contains(&victim) && is_zombie());
        through_socket(&desk, "stop t").run().ok();
    }
    server.stop();

    let _server = serve(&desk, &[("PULUMI_CODER_WARM_SECONDS", "2")]);
    through_socket(&desk, "start t").run().ok();
    wait_until("an engine waits", || !parked(&desk).is_empty());
    wait_until("it idles down", || parked(&desk).is_empty());
}

#[test]
fn with_no_server_or_one_of_another_version_the_build_runs_by_itself() {
    let desk = Desk::python(r#"print("built by the", os.environ["WHOSE"])"#);
    through_socket(&desk, "start t").run().ok().says("built by the client");
    let listener = std::os::unix::net::UnixListener::bind(desk.path("socket")).unwrap();
    std::thread::spawn(move || {
        for mut connection in listener.incoming().flatten() {
            let _ = std::io::Read::read(&mut connection, &mut [0; 1]);
            let _ = std::io::Write::write_all(&mut connection, b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
            let _ = std::io::copy(&mut connection, &mut std::io::sink());
        }
    });
    through_socket(&desk, "stop t --verbose").run().ok().says("another version").says("built by the client");
}

#[test]
fn the_state_is_saved_when_the_build_is_cancelled_or_the_server_dies() {
    let desk = Desk::python(
        r#"wait = 'touch "$SANDBOX/began"; while [ ! -e "$SANDBOX/go" ]; do sleep 0.05; done'
compute.Command("slow", create=wait, opts=pulumi.ResourceOptions(depends_on=[file("first")]))"#,
    );
    let mut server = serve(&desk, &[]);
    for message in ["cancelled", "ended in the middle"] {
        let build = through_socket(&desk, "start t --state state")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until("the slow create begins", || desk.has("began"));
        if message == "cancelled" {
            kill_process(Pid::from_child(&build), Signal::INT).unwrap();
        } else {
            server.signal(Signal::KILL);
        }
        Run::from(build.wait_with_output().unwrap()).failed().says(message);
        assert_eq!(desk.names()[0], "first");
        std::fs::remove_file(desk.path("began")).unwrap();
    }
    desk.write("go", "");
    through_socket(&desk, "delete t --state state").run().ok();
    assert!(!desk.has("files/first"));
    wait_until("the killed server's processes end", || desk.processes().is_empty());
}

#[test]
fn a_plugin_that_waits_serves_one_provider_of_one_build() {
    let program = r#"disk("home", version="4.5.6")
other = pulumi.ProviderResource("gcp", "other", {"token": "x"}, pulumi.ResourceOptions(version="4.5.6"))
disk("data", provider=other)
if mode: disk("later", version="4.5.7")"#;
    for desk in Desk::python_on_each_cli(program) {
        std::fs::remove_file(desk.path("bin/pulumi-resource-gcp")).unwrap();
        for version in ["4.5.6", "4.5.7"] {
            desk.cloud_provider(&format!("pulumi-home/plugins/resource-gcp-v{version}/pulumi-resource-gcp"));
        }
        let mut server = serve(&desk, &[]);
        through_socket(&desk, "start t").run().ok();
        for (mode, providers) in [("", 2), ("another version", 3)] {
            let builds = || std::fs::read_dir(desk.path("home/builds")).unwrap().flatten();
            wait_until("the plugin listens", || {
                builds().any(|build| build.path().join("standby/gcp-4.5.6/port").exists())
            });
            let (waiting, _) =
                desk.processes().into_iter().find(|(_, command)| command.contains("resource-gcp")).unwrap();
            desk.mode(mode).write("configured", "");
            through_socket(&desk, "start t").run().ok().never_says("incompatible");
            let configured: BTreeSet<i32> = desk.read("configured").lines().map(|id| id.parse().unwrap()).collect();
            assert!(configured.contains(&waiting) && configured.len() >= providers, "{waiting} among {configured:?}");
            wait_until("the used plugins are gone", || desk.processes().iter().all(|(id, _)| !configured.contains(id)));
        }
        server.stop();
        wait_until("no process is left", || desk.processes().is_empty());
    }
}
