//! `runtime: rust` under each real CLI.

use std::{fs, process::Stdio};

use pulumi_coder_tests::{Cli, RunExt, wait_until};
use rustix::process::{Pid, Signal, kill_process};

use crate::project::Project;

#[test]
fn a_project_goes_from_new_to_destroy() {
    for cli in Cli::all() {
        let project = Project::from_template(cli, "lifecycle");
        fs::remove_dir_all(project.sandbox.path("project/.pulumi-coder")).unwrap();
        project.pulumi(&["install"]).ok();
        assert!(project.read(".pulumi-coder/rust/pulumi-sdk/Cargo.toml").contains("pulumi-sdk"));
        project.pulumi(&["preview"]).ok().says("1 to create");
        project.pulumi(&["up", "--yes", "--skip-preview", "--config", "name=Zoë"]).ok().says("Hello, Zoë");
        let about = project.pulumi(&["about", "--json"]).ok().json();
        assert_eq!(about["runtime"]["executable"], "cargo");
        assert_eq!(about["dependencies"][0]["name"], "pulumi-sdk");

        let working = project.read("src/main.rs");
        project.write("src/main.rs", working.replace("Ok(())", "Ok(7)"));
        project.up().says("error[E0308]: mismatched types").says("--> src/main.rs:12:8").says("^ expected `()`");
        assert_eq!(project.resources(), ["demo-dev"]);

        // A prebuilt program needs neither sources nor Cargo.
        fs::copy(crate::target_folder().join("debug/lifecycle"), project.sandbox.path("project/prebuilt")).unwrap();
        let without_cargo = || {
            let mut command = project.command("pulumi");
            command
                .env("PATH", project.sandbox.path("bin"))
                .args(["up", "--yes", "--skip-preview", "--config", "name=you"])
                .run()
        };
        without_cargo().says("cargo is not on the PATH");
        project.write("Pulumi.yaml", "name: demo\nruntime: {name: rust, options: {binary: prebuilt}}\n");
        fs::remove_file(project.sandbox.path("project/Cargo.toml")).unwrap();
        without_cargo().ok().says("Hello, you");
        project
            .sandbox
            .command(project.sandbox.path("project/prebuilt"))
            .run()
            .failed()
            .says("run it with `pulumi up`");

        project.pulumi(&["destroy", "--yes", "--skip-preview"]).ok();
        assert!(project.resources().is_empty());
        assert_eq!(project.sandbox.processes(), []);
    }
}

const FAILING_COMMAND: &str = r#"
    let command = |name, script| pulumi_sdk::Resource::custom("compute:index:Command", name).input("create", script);
    let failing = command("failing", std::env::var("SCRIPT")?).register(ctx);
    command("waiting", "true".into()).input("stdin", failing.id()).register(ctx);
    Ok(())"#;

#[test]
fn a_failed_or_interrupted_resource_ends_the_program_that_waits_for_it() {
    for cli in Cli::all() {
        let project = Project::from_template(cli, "waiting");
        project.provide("pulumi-resource-compute");
        project.write("src/main.rs", project.read("src/main.rs").replace("Ok(())", FAILING_COMMAND));
        let up = |script: &str| {
            let mut command = project.command("pulumi");
            command.args(["up", "--yes", "--skip-preview"]).env("SCRIPT", script);
            command
        };
        assert_ne!(up("echo out of luck >&2; exit 3").run().says("out of luck").never_says("monitor").status, Some(0));

        let mut slow = up(r#"touch "$SANDBOX/started"; sleep 600"#);
        let mut engine = slow.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("the command runs", || project.sandbox.path("started").exists());
        kill_process(Pid::from_child(&engine), Signal::INT).unwrap();
        wait_until("the engine has ended", || engine.try_wait().unwrap().is_some());
        wait_until("nothing of the update runs", || project.sandbox.processes().is_empty());
        assert!(!project.resources().contains(&"waiting".to_owned()));
    }
}

#[test]
fn however_a_program_fails_its_message_shows_and_nothing_is_deleted() {
    let project = Project::from_template(Cli::any(), "endings");
    project.write("src/main.rs", include_str!("fixtures/endings.rs"));
    project.up().says("pulumi config set --secret demo:password VALUE");
    project.pulumi(&["config", "set", "--secret", "password", "hunter2"]).ok();
    project.up().ok().says("mind the gap").says("Output<").says("[secret]").never_says("hunter2");
    let output = project.pulumi(&["stack", "output", "login", "--show-secrets"]).ok();
    assert_eq!(output.stdout.trim(), "admin:hunter2");
    let state = project.pulumi(&["stack", "export"]).ok().never_says("hunter2").json();
    let files = &state["deployment"]["resources"][0]["outputs"]["files"]["assets"];
    // The engine has read the files, since it knows their hashes.
    assert_eq!(["source", "manifest"].map(|name| files[name]["hash"].as_str().map(str::len)), [Some(64); 2], "{files}");

    for (ending, message) in [
        ("error", "no room in the inn"),
        ("panic", "the program panicked: the sky fell"),
        ("late-error", "too late for that"),
        ("late-panic", "the program panicked: the roof fell"),
        ("exit", "exited before it had declared everything"),
        ("abort", "the program failed (signal: 6"),
    ] {
        let run = project.command("pulumi").args(["up", "--yes", "--skip-preview"]).env("ENDING", ending).run();
        assert_ne!(run.says(message).status, Some(0), "{ending}");
    }
    assert_eq!(project.resources(), ["demo-dev", "first", "second"]);
}
