//! Which Pulumi `make build` fetches. Each source is a script here, so nothing is downloaded.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

use pulumi_coder_tests::{Run, RunExt, Sandbox, checkout};

/// Each leaves a `pulumi` that has the version it was asked for, and says where it came from.
const SOURCES: [(&str, &str); 3] = [
    ("curl", r#"fake release/pulumi "$(echo "$*" | sed 's/.*pulumi-v//; s/-.*//')" && tar -cz release/pulumi"#),
    ("go", r#"fake .tools/pulumi-current/bin/pulumi "$(echo "$*" | sed 's/.*Version=v//; s/ .*//')""#),
    ("micromamba", "fake .tools/pulumi-oldest/bin/pulumi 3.125.0"),
];
const FAKE: &str = r#"#!/bin/sh
fake() {
  mkdir -p "${1%/*}"
  printf '#!/bin/sh\n[ "$1" = version ] && echo v%s || echo %s\n' "$2" "${0##*/}" >"$1"
  chmod +x "$1"
}
"#;

/// A checkout on a machine with no Pulumi, where only the `working` sources answer.
fn machine(working: &[&str]) -> Sandbox {
    let sandbox = Sandbox::default();
    fs::remove_file(sandbox.path("bin/pulumi")).unwrap();
    symlink(checkout().join("tools"), sandbox.path("tools")).unwrap();
    for program in "bash cat chmod gzip ln mkdir readlink rm sed tar tr uname".split(' ') {
        symlink(which::which(program).unwrap(), sandbox.path("bin").join(program)).unwrap();
    }
    for (name, script) in SOURCES {
        let script = if working.contains(&name) { script } else { "exit 1" };
        let file = sandbox.write(format!("bin/{name}"), format!("{FAKE}{script}\n"));
        fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox
}

fn get(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    sandbox.command("bash").arg("tools/get-pulumi.sh").args(arguments).env("PATH", sandbox.path("bin")).run()
}

fn source_of_the_chosen(sandbox: &Sandbox) -> String {
    sandbox.command(sandbox.path(".tools/bin/pulumi")).run().ok().stdout.trim().to_owned()
}

#[test]
fn a_current_pulumi_is_preferred_and_the_oldest_comes_with_a_warning() {
    let sources = SOURCES.map(|(name, _)| name);
    for first in 0..sources.len() {
        let sandbox = machine(&sources[first..]);
        let run = get(&sandbox, &[]).ok();
        assert_eq!(source_of_the_chosen(&sandbox), sources[first]);
        assert_eq!(run.stderr.contains("slow on large stacks"), sources[first] == "micromamba");
    }
    get(&machine(&[]), &[]).failed().says("No Pulumi CLI could be had");
}

#[test]
fn the_oldest_gives_way_once_the_tests_have_brought_a_current_one() {
    let sandbox = machine(&["micromamba"]);
    get(&sandbox, &[]).ok();
    sandbox.write("bin/go", format!("{FAKE}{}\n", SOURCES[1].1));
    get(&sandbox, &["--for-tests"]).ok();
    assert_eq!(source_of_the_chosen(&sandbox), "go");
}
