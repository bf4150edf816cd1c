//! Setting up a provisioner host: `install`, `doctor`, and what is in `deploy/`.

use std::{fs, os::unix::fs::symlink, process::Stdio};

use pulumi_coder_tests::{Cli, RunExt, Sandbox, binary, checkout, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::coder::{Coder, field, script};

#[test]
fn installing_the_stand_in_can_be_repeated_and_never_replaces_terraform() {
    let sandbox = Sandbox::default();
    for _ in 0..2 {
        sandbox.run(&["install", "--terraform", "new folder/bin"]).ok().says("restart");
    }
    assert_eq!(
        fs::canonicalize(sandbox.path("new folder/bin/terraform")).unwrap(),
        binary("pulumi-coder").canonicalize().unwrap()
    );

    sandbox.write("bin/terraform", "the real one");
    sandbox.run(&["install", "--terraform", "bin"]).failed().says("another program");
    assert_eq!(sandbox.read("bin/terraform"), "the real one");
}

#[test]
fn installing_registers_the_plugins_with_pulumi() {
    for cli in Cli::all() {
        let sandbox = Sandbox::with_cli(cli);
        sandbox.run(&["install"]).ok();
        let plugins = sandbox.command(cli.path()).args(["plugin", "ls", "--json"]).run().ok().json();
        let mut names = field(&plugins, "name");
        names.sort_unstable();
        assert_eq!(names, ["coder", "compute", "rust"]);
    }
}

#[test]
fn the_doctor_passes_a_host_that_is_ready() {
    let Some(coder) = Coder::new() else { return };
    let doctor = coder.command(&binary("pulumi-coder")).args(["doctor", "--language", "python"]).run().ok();
    doctor.says("ok       stand-in").says("terraform/bin/terraform").never_says("MISSING");
}

#[test]
fn the_doctor_says_what_is_missing_and_how_to_get_it() {
    let sandbox = Sandbox::default();
    let doctor = |arguments: &[&str]| {
        let path = std::env::join_paths(["first", "second"].map(|folder| sandbox.path(folder))).unwrap();
        sandbox.cli(&["doctor"]).args(arguments).env("PATH", path).run()
    };
    doctor(&[]).failed().says("MISSING  pulumi").says("pulumi.com").says("install --terraform");

    script(&sandbox, "first/pulumi", "echo v3.100.0");
    doctor(&[]).failed().says("3.100.0").says("3.125");

    script(&sandbox, "first/pulumi", "echo v3.200.0");
    script(&sandbox, "first/node", "echo v22.1.0");
    doctor(&[]).failed().says("npm").says("no language");
    script(&sandbox, "first/npm", "echo 10.0.0");
    doctor(&[]).ok();
    doctor(&["--language", "rust"]).failed().says("MISSING  Rust").says("rustup");

    script(&sandbox, "first/terraform", "true");
    sandbox.run(&["install", "--terraform", "second"]).ok();
    doctor(&[]).failed().says("MISSING  stand-in").says("comes before it");
    fs::remove_file(sandbox.path("first/terraform")).unwrap();

    fs::remove_dir_all(sandbox.path("home")).unwrap();
    sandbox.write("home", "a file");
    doctor(&[]).failed().says("MISSING  cache").says("PULUMI_CODER_HOME");
}

#[test]
fn the_entry_point_keeps_a_server_beside_coder_for_as_long_as_coder_lives() {
    let sandbox = Sandbox::default();
    symlink(binary("pulumi-coder"), sandbox.path("bin/pulumi-coder")).unwrap();
    script(
        &sandbox,
        "bin/coder",
        r#"echo "$$ $* $CODER_PG_CONNECTION_URL $PULUMI_CODER_SOCKET" > new; mv new started; exec sleep 900"#,
    );
    let mut command = sandbox.command(checkout().join("deploy/entrypoint.sh"));
    let mut coder =
        command.arg("server").env("CODER_PG_CONNECTION_URL", "database").stderr(Stdio::null()).spawn().unwrap();
    let server =
        || sandbox.processes().into_iter().find(|(_, line)| line.starts_with("pulumi-coder serve")).map(|(id, _)| id);

    wait_until("Coder starts", || sandbox.path("started").exists());
    let started = sandbox.read("started");
    let (facts, socket) = started.trim_end().rsplit_once(' ').unwrap();
    let answers = || std::os::unix::net::UnixStream::connect(socket).is_ok();
    wait_until("the server listens", answers);
    let first = server().unwrap();
    let environment = String::from_utf8_lossy(&fs::read(format!("/proc/{first}/environ")).unwrap()).into_owned();
    kill_process(Pid::from_raw(first).unwrap(), Signal::KILL).unwrap();
    wait_until("another server listens", || server().is_some_and(|id| id != first) && answers());
    coder.kill().unwrap();
    coder.wait().unwrap();
    wait_until("nothing is left", || sandbox.processes().is_empty());

    assert_eq!(facts, format!("{} server database", coder.id()));
    assert!(!environment.contains("CODER_PG_CONNECTION_URL"));
}

#[test]
fn the_helm_values_agree_with_the_dockerfile() {
    let read = |name: &str| fs::read_to_string(checkout().join("deploy").join(name)).unwrap();
    let (dockerfile, values) = (read("Dockerfile"), serde_yaml_ng::from_str::<Value>(&read("values.yaml")).unwrap());
    let (mount, volume) = (&values["coder"]["volumeMounts"][0], &values["coder"]["volumes"][0]);

    assert!(dockerfile.contains(&format!("PULUMI_CODER_HOME={}\n", mount["mountPath"].as_str().unwrap())));
    assert_eq!(mount["name"], volume["name"]);
    assert_eq!(volume["persistentVolumeClaim"]["claimName"], values["extraTemplates"][0]["metadata"]["name"]);
    let (folder, program) = values["coder"]["command"][0].as_str().unwrap().rsplit_once('/').unwrap();
    assert!(dockerfile.contains(&format!(" {program} {folder}/\n")));
}
