//! The ways to run the workspace. Each leaves out a first round, which fills the system's caches.

use std::{
    os::unix::{fs::symlink, net::UnixStream},
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use pulumi_coder_tests::{
    Cli, RunExt, Sandbox, binary, checkout,
    coder_server::{CoderServer, Daemon},
    tools, wait_until,
};
use serde_json::json;

use crate::{REFILL, Round, copy_template, prepared};

const TRANSITIONS: [&str; 3] = ["start", "stop", "start"];

/// Runs `build` with each transition of each round.
fn each_build(rounds: usize, mut build: impl FnMut(usize, &str) -> f64) -> Vec<Round> {
    let all: Vec<Round> =
        (0..=rounds).map(|round| TRANSITIONS.map(|transition| build(round, transition)).into()).collect();
    all[1..].to_vec()
}

fn time(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

/// The seven commands of one build, as Coder's built-in provisioner runs them.
fn driver(sandbox: &Sandbox, terraform: &Path, round: usize, transition: &str) -> Command {
    let mut command = sandbox.command(tools().join("bin/terraform-driver"));
    command.args(["time", "-template", "template", "-transition", transition, "-terraform"]).arg(terraform);
    command.args([
        "-state",
        &format!("{round}.state"),
        "-workspace-id",
        &format!("00000000-0000-4000-8000-{round:012}"),
    ]);
    command
}

fn driven(command: &mut Command) -> f64 {
    command.run().ok().json()["seconds"].as_f64().expect("the driver reports its time") * 1e3
}

/// A function that runs one more round.
pub fn terraform() -> impl FnMut() -> Round {
    let sandbox = Sandbox::default();
    copy_template(&sandbox, "terraform");
    let mirror = tools().join("terraform/plugins");
    let settings = sandbox
        .write("terraformrc", format!("provider_installation {{\n filesystem_mirror {{ path = {mirror:?} }}\n}}\n"));
    let build = move |round: usize, transition: &str| {
        let mut command = driver(&sandbox, &tools().join("terraform/bin/terraform"), round, transition);
        command.args(["-var", &format!("folder={}", sandbox.path(round.to_string()).display())]);
        command.args(["-var", &format!("start_count={}", u8::from(transition == "start"))]);
        driven(command.env("TF_CLI_CONFIG_FILE", &settings).env("CHECKPOINT_DISABLE", "1"))
    };
    build(0, "start");
    let mut round = 0;
    move || {
        round += 1;
        TRANSITIONS.map(|transition| build(round, transition)).into()
    }
}

/// The obvious way: the stock Python host, the file backend and a passphrase, with a preview and an export.
pub fn plain_pulumi(cli: Cli, rounds: usize) -> Vec<Round> {
    let sandbox = Sandbox::with_cli(cli);
    copy_template(&sandbox, "python");
    let host =
        ["pulumi-language-python", "pulumi-language-python-exec"].map(|name| Cli::Oldest.path().with_file_name(name));
    for program in host.into_iter().chain(["pulumi-resource-coder", "pulumi-resource-compute"].map(binary)) {
        symlink(&program, sandbox.path("bin").join(program.file_name().unwrap_or_default()))
            .expect("the sandbox is writable");
    }
    let pulumi = |arguments: &[&str]| {
        let mut command = sandbox.command("pulumi");
        command.args(arguments).current_dir(sandbox.path("template")).env("PULUMI_CONFIG_PASSPHRASE", "bench");
        command.env("PULUMI_BACKEND_URL", format!("file://{}", sandbox.path("tmp").display()));
        command
            .env("PULUMI_PYTHON_CMD", tools().join("python-oldest/bin/python"))
            .env("PYTHONPATH", checkout().join("sdk/python"));
        command.run().ok();
    };
    each_build(rounds.min(3), |round, transition| {
        pulumi(&["stack", "select", "--create", &format!("s{round}")]);
        time(|| {
            let workspace = format!("coder:workspace={}", json!({ "id": format!("w{round}") }));
            pulumi(&[
                "up",
                "--yes",
                "--refresh",
                "--config",
                &format!("coder:transition={transition}"),
                "--config",
                &workspace,
            ]);
            pulumi(&["stack", "export", "--show-secrets"]);
        })
    })
}

/// A first start on a host that has prepared nothing. It is run once, and pip's own cache is left as it is.
pub fn cold(cli: Cli) -> Vec<Round> {
    let sandbox = Sandbox::with_empty_cache(cli);
    copy_template(&sandbox, "python");
    vec![vec![time(|| drop(sandbox.run(&["start", "template"]).ok()))]]
}

pub fn command_line(cli: Cli, language: &str, rounds: usize) -> Vec<Round> {
    let sandbox = prepared(cli, language);
    each_build(rounds, |round, transition| {
        time(|| drop(sandbox.run(&[transition, "template", "--json", "--workspace", &format!("w{round}")]).ok()))
    })
}

pub fn stand_in(cli: Cli, warm: bool, rounds: usize) -> Vec<Round> {
    let sandbox = prepared(cli, "python");
    sandbox.run(&["install", "--terraform", "stand-in"]).ok();
    let socket = sandbox.path("socket");
    let server = warm.then(|| Daemon::spawn(&sandbox, &mut sandbox.cli(&["serve", "--listen", "socket"])));
    wait_until("the server listens", || !warm || UnixStream::connect(&socket).is_ok());
    let rounds = each_build(rounds, |round, transition| {
        let mut command = driver(&sandbox, &sandbox.path("stand-in/terraform"), round, transition);
        if warm {
            thread::sleep(REFILL);
            command.env("PULUMI_CODER_SOCKET", &socket);
        }
        driven(&mut command)
    });
    server.into_iter().for_each(|mut server| server.stop());
    rounds
}

/// From handing a job out to its completion, with `pause` before each.
pub fn daemon(cli: Cli, language: &str, pause: Duration, rounds: usize) -> Vec<Round> {
    let (sandbox, server) =
        (prepared(cli, language), CoderServer::start(json!({})).expect("the stand-in server is built"));
    let (mut daemon, template) = (server.daemon(&sandbox, &[]), sandbox.path("template"));
    server.run("start", &template, json!({ "workspace": "first" })).ok();
    let round = |round| {
        let mut reports = server.sequence(&TRANSITIONS, &template, json!({ "workspace": format!("w{round}") }), pause);
        let prebuilt = json!({ "workspace": format!("p{round}") });
        server.run("prebuild", &template, prebuilt.clone()).ok();
        reports.extend(server.sequence(&["claim"], &template, prebuilt, pause));
        reports.iter().map(|report| report.took().as_secs_f64() * 1e3).collect()
    };
    let rounds = (0..rounds).map(round).collect();
    daemon.stop();
    rounds
}
