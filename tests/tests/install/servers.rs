//! The systemd units and Kubernetes manifests, judged by the programs that read them.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use pulumi_coder_tests::{RunExt, Sandbox, binary, checkout, kubernetes::Cluster, skip};
use serde::Deserialize;
use serde_json::Value;

const UNITS: [&str; 2] = ["daemon/pulumi-coder.service", "state-server/pulumi-state-server.service"];
const MANIFESTS: [&str; 2] = ["daemon/kubernetes.yaml", "state-server/kubernetes.yaml"];

fn read(name: &str) -> String {
    fs::read_to_string(checkout().join("deploy").join(name)).unwrap()
}

/// Gives the command's help, which comes only if it knows every option before `--help`.
fn help_of(command: &[&str]) -> String {
    let program = binary(command[0].trim_start_matches("/usr/local/bin/"));
    Sandbox::default().command(program).args(&command[1..]).arg("--help").run().ok().stdout
}

#[test]
fn systemd_finds_no_fault_in_the_units() {
    if which::which("systemd-analyze").is_err() {
        return skip("systemd-analyze is not installed");
    }
    let (sandbox, folder) = (Sandbox::default(), binary("pulumi-coder").with_file_name(""));
    for unit in UNITS {
        let unit = sandbox.write(unit, read(unit).replace("/usr/local/bin/", folder.to_str().unwrap()));
        // A misspelt setting is only a warning.
        let name = unit.file_name().unwrap().to_str().unwrap();
        sandbox.command("systemd-analyze").arg("verify").arg(&unit).run().ok().never_says(name);
    }
}

#[test]
fn kubernetes_accepts_the_manifests() {
    let Some(cluster) = Cluster::shared() else { return };
    for manifest in MANIFESTS {
        let mut apply = cluster.kubectl();
        apply.args(["apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename"]);
        apply.arg(checkout().join("deploy").join(manifest)).run().ok().says("created (server dry run)");
    }
}

#[test]
fn the_servers_know_the_options_and_variables_that_they_are_given() {
    for unit in UNITS.map(read) {
        let command = unit.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
        help_of(&command.split(' ').collect::<Vec<_>>());
    }
    for manifest in MANIFESTS.map(read) {
        let objects = serde_yaml_ng::Deserializer::from_str(&manifest).map(|text| Value::deserialize(text).unwrap());
        let mut containers = objects.filter_map(|object| object.pointer("/spec/template/spec/containers/0").cloned());
        let container = containers.next().unwrap();
        let words = container["command"].as_array().unwrap().iter();
        let help = help_of(&words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>());
        for variable in container["env"].as_array().unwrap() {
            assert!(help.contains(variable["name"].as_str().unwrap()), "{variable}");
        }
    }
}

#[test]
fn the_examples_in_the_state_servers_help_work() {
    let (sandbox, help) = (Sandbox::default(), help_of(&["pulumi-state-server"]));
    let examples: Vec<_> = help.split_once("Examples:\n").unwrap().1.trim().lines().collect();
    let command = |example: &str| {
        let mut command = sandbox.command(binary("pulumi-state-server"));
        command.args(example.split_whitespace().skip(1));
        command
    };
    let mut server = command(examples[0]);
    let mut server = server.arg("--listen=127.0.0.1:0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut output = BufReader::new(server.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    let runs: Vec<_> = examples[1..].iter().map(|example| command(example).run()).collect();
    server.kill().unwrap();
    server.wait().unwrap();
    runs.into_iter().for_each(|run| drop(run.ok()));
    sandbox
        .command(binary("pulumi-state-server"))
        .args(["--data=restored", "--key-file=state/key", "token", "list"])
        .run()
        .ok()
        .says("ci");
}
