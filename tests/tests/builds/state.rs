//! The state's envelope, and the `state` and `export` commands.

use std::{fs, os::unix::fs::PermissionsExt};

use pulumi_coder_tests::{Cli, RunExt};

use crate::{Desk, agent};

const PROGRAM: &str = r#"
agent = coder.Agent("main", os="linux", arch="amd64")
size = coder.Parameter("size", default="small", mutable=True)
home = disk("home")
if workspace.start_count: file("machine", pulumi.Output.concat(agent.token, size.value), depends_on=[home])"#;

#[test]
fn truncated_foreign_or_newer_state_is_refused_untouched() {
    let desk = Desk::python(PROGRAM);
    desk.build("start").ok();
    let good = desk.read("state");
    assert_eq!(fs::metadata(desk.path("state")).unwrap().permissions().mode() & 0o777, 0o600);
    let export = desk.run(&["state", "export", "state"]).ok().stdout;
    let flipped = good.replace(&good[good.len() - 200..good.len() - 190], "AAAAAAAAAA");
    for (state, cause) in [
        (&good[..good.len() / 2], "cut short"),
        (&flipped, "damaged"),
        (&good.replace("\"format_version\":1", "\"format_version\":2"), "upgrade pulumi-coder"),
        (r#"{"version": 4, "terraform_version": "1.9.0", "lineage": "x", "resources": []}"#, "Terraform's"),
        (&export, "state import"),
        ("{}", "not written by pulumi-coder"),
        ("hello", "not JSON"),
    ] {
        desk.write("state", state);
        for command in ["start", "stop", "delete"] {
            desk.build(command).failed().says(cause);
            assert_eq!(desk.read("state"), state);
        }
    }
    assert!(desk.has("files/machine"));
}

#[test]
fn a_state_of_format_1_still_opens_and_deletes() {
    for desk in Desk::python_on_each_cli("") {
        desk.write("state", include_str!("state-v1.json"));
        desk.write("cloud/home", "");
        assert_eq!(desk.names(), ["home", "main", "size"]);
        desk.build("delete").ok();
        assert!(!desk.has("cloud/home"));
    }
}

#[test]
fn a_state_moves_between_the_two_clis() {
    let desk = Desk::python(PROGRAM);
    for (cli, command) in Cli::all().into_iter().cycle().zip(["start", "stop", "start", "delete"]) {
        fs::remove_file(desk.path("bin/pulumi")).unwrap();
        std::os::unix::fs::symlink(cli.path(), desk.path("bin/pulumi")).unwrap();
        desk.build(command).ok();
        assert_eq!((desk.has("files/machine"), desk.has("cloud/home")), (command == "start", command != "delete"));
    }
}

#[test]
fn a_state_becomes_a_plain_export_and_back() {
    let desk = Desk::python(PROGRAM);
    let started = desk.build("start -p size=large --json").ok().json();
    let export = desk.run(&["state", "export", "state"]).ok().stdout;
    // As a PowerShell redirect would save it.
    desk.write("export", format!("\u{feff}{export}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(desk.run(&["export", "export"]).ok().json(), started);

    let before = desk.state();
    desk.write("state", desk.run(&["state", "import", "export"]).ok().stdout);
    assert_eq!(
        (&desk.state()["resources"], &desk.state()["workspace"]["id"]),
        (&before["resources"], &before["workspace"]["id"])
    );
    assert_eq!(agent(&desk.build("start --json").ok().json())["id"], agent(&started)["id"]);
    assert!(desk.read("files/machine").ends_with("large"));
}

#[test]
fn plain_pulumi_imports_an_exported_state() {
    for desk in Desk::python_on_each_cli(PROGRAM) {
        let token = agent(&desk.build("start --json").ok().json())["token"].as_str().unwrap().to_owned();
        desk.write("t/export.json", desk.run(&["state", "export", "state"]).ok().stdout);
        let pulumi = |arguments: &[&str]| {
            let mut command = desk.command("pulumi");
            command.args(arguments).current_dir(desk.path("t")).env("PULUMI_CONFIG_PASSPHRASE", "");
            command.env("PULUMI_BACKEND_URL", format!("file://{}", desk.path("tmp").display())).run().ok()
        };
        pulumi(&["stack", "init", desk.state()["workspace"]["id"].as_str().unwrap()]);
        pulumi(&["stack", "import", "--file", "export.json"]);
        pulumi(&["stack", "export", "--show-secrets"]).says(&token);
        desk.write("encrypted", pulumi(&["stack", "export"]).stdout);
        desk.run(&["export", "encrypted"]).failed().says("--show-secrets");
        desk.run(&["state", "import", "encrypted"]).failed().says("--show-secrets");
    }
}

#[test]
fn a_forgotten_resource_is_not_deleted_and_the_old_state_is_kept() {
    let desk = Desk::python(PROGRAM);
    desk.build("start").ok();
    let (before, serial) = (desk.read("state"), desk.state()["serial"].as_u64().unwrap());
    desk.run(&["state", "rm", "nothing", "state"]).failed().says("no resource \"nothing\"");
    desk.run(&["state", "rm", "home", "state"]).ok();
    assert_eq!((desk.read("state.backup"), desk.state()["serial"].as_u64()), (before, Some(serial + 1)));
    desk.build("delete").ok();
    assert!(desk.has("cloud/home") && !desk.has("files/machine"));
}

#[test]
fn a_state_file_inside_the_template_is_no_part_of_it() {
    let desk = Desk::python(r#"print("files:", sorted(os.listdir()))"#);
    desk.run(&["start", "t", "--state", "t/my.state"]).ok();
    desk.run(&["stop", "t", "--state", "t/my.state"]).ok().says("files: ['Pulumi.yaml', '__main__.py']");
}
