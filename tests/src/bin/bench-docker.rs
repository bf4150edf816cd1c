//! Times the start of a real Docker workspace: ours, Terraform's as Coder runs it, and a bare `docker run`.
//!
//! All three make one container with one volume, on the same engine, taking turns. `--quick` does one round.

use std::{fs, process::ExitCode, time::Instant};

use pulumi_coder_tests::{
    RunExt, Sandbox,
    docker::{Docker, IMAGE, TerraformWorkspace},
};

const PROGRAM: &str = r#"import pulumi_coder as coder
import pulumi_compute as compute

agent = coder.Agent("main", os="linux", arch="amd64")
home = compute.Volume("home")
if coder.get_workspace().start_count:
    compute.Container(
        "workspace",
        image="IMAGE",
        command=["sleep", "600"],
        env={"CODER_AGENT_TOKEN": agent.token},
        network="none",
        mounts=[{"volume": home.name, "path": "/home/coder"}],
    )
"#;

/// What Coder's provisioner runs for one build.
const TERRAFORM_BUILD: [&[&str]; 7] = [
    &["version", "-json"],
    &["init", "-no-color", "-input=false"],
    &["plan", "-no-color", "-input=false", "-json", "-refresh=true", "-out=plan"],
    &["show", "-json", "-no-color", "plan"],
    &["apply", "-no-color", "-auto-approve", "-input=false", "-json", "plan"],
    &["show", "-json", "-no-color"],
    &["graph", "-type=plan"],
];

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn main() -> ExitCode {
    let rounds = if std::env::args().any(|argument| argument == "--quick") { 1 } else { 7 };
    let sandbox = Sandbox::default();
    let Some(docker) = Docker::start() else { return ExitCode::FAILURE };
    let Some(terraform) = TerraformWorkspace::new(&sandbox, &docker, "bench") else { return ExitCode::FAILURE };
    sandbox.python("template", &PROGRAM.replace("IMAGE", IMAGE));

    let ours = |verb: &str| drop(docker.point(&mut sandbox.cli(&[verb, "template"])).run().ok());
    let theirs = |started: bool| {
        // Each of Coder's builds has a new folder. The lock file stays, as in a template that commits it.
        let _ = fs::remove_dir_all(sandbox.path("terraform/.terraform"));
        TERRAFORM_BUILD.iter().for_each(|arguments| drop(terraform.command(started, arguments).run().ok()));
    };
    let client = |arguments: &[&str]| drop(docker.run(arguments).ok());
    let bare = || client(&["run", "-d", "--name=bare", "--network=none", "-vbare:/home/coder", IMAGE, "sleep", "600"]);
    let count = |arguments: &[&str]| docker.run(arguments).ok().stdout.lines().count();
    let start_all = || {
        let starts: [&dyn Fn(); 3] = [&|| ours("start"), &|| theirs(true), &bare];
        let seconds = starts.map(|start| {
            let began = Instant::now();
            start();
            began.elapsed().as_secs_f64()
        });
        assert_eq!(
            (count(&["ps", "-q"]), count(&["volume", "ls", "-q"])),
            (3, 3),
            "each must have a workspace running"
        );
        seconds
    };

    ours("check");
    terraform.command(true, TERRAFORM_BUILD[1]).run().ok();
    let (mut first, mut again) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        first.push(start_all());
        ours("stop");
        terraform.command(false, &["apply", "-auto-approve"]).run().ok();
        client(&["rm", "--force", "bare"]);
        again.push(start_all());
        ours("delete");
        terraform.command(false, &["destroy", "-auto-approve"]).run().ok();
        client(&["rm", "--force", "bare"]);
        client(&["volume", "rm", "bare"]);
    }

    println!("A Docker workspace in Python, prepared, nothing started ahead. Median of {rounds}, in seconds.");
    println!("Targets: under 0.5 of Terraform's time, and under 1 s over docker run.");
    println!("{:<18} pulumi-coder  Terraform  docker run  of Terraform  over docker run", "");
    for (name, samples) in [("First start", first), ("Start after stop", again)] {
        let [ours, theirs, bare] = [0, 1, 2].map(|at| median(samples.iter().map(|sample| sample[at]).collect()));
        println!("{name:<18} {ours:>12.2} {theirs:>10.2} {bare:>11.2} {:>13.2} {:>16.2}", ours / theirs, ours - bare);
    }
    ExitCode::SUCCESS
}
