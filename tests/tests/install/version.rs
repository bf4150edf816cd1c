//! One version number.

use std::fs;

use pulumi_coder_tests::{Run, RunExt, Sandbox, binary, checkout};

use crate::VERSION;

/// A sandbox that holds the sources, and so can be bumped.
fn copy_of_the_checkout() -> Sandbox {
    let sandbox = Sandbox::default();
    let parts = ["Cargo.toml", "Cargo.lock", "deploy", "examples", "proto", "sdk", "src", "tests", "tools"];
    sandbox.command("cp").arg("-R").args(parts.map(|part| checkout().join(part))).arg(".").run().ok();
    sandbox
}

fn script(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    sandbox.command("python3").arg("tools/release/version.py").args(arguments).run()
}

#[test]
fn every_file_and_binary_has_the_same_version() {
    let sandbox = copy_of_the_checkout();
    assert_eq!(script(&sandbox, &["--tag", &format!("v{VERSION}")]).ok().stdout.trim(), VERSION);
    script(&sandbox, &["--tag", "v77.66.55"]).failed().says("the tag is v77.66.55");
    for name in ["coder", "state-server", "resource-coder", "resource-compute", "language-rust"] {
        let said = sandbox.command(binary(&format!("pulumi-{name}"))).arg("--version").run().ok().stdout;
        assert_eq!(said.split_whitespace().last(), Some(VERSION), "pulumi-{name}");
    }
}

#[test]
fn a_bump_reaches_every_file_and_one_that_is_left_behind_is_named() {
    let sandbox = copy_of_the_checkout();
    let holding =
        |version: &str, places: &[&str]| sandbox.command("grep").args(["-rlwFI", version]).args(places).run().stdout;
    for wrong in ["", "v1.2.3", "1.2", "1.2.3-rc.1", "01.2.3"] {
        script(&sandbox, &["--set", wrong]).failed().says("three numbers");
    }
    script(&sandbox, &["--set", "77.66.55"]).ok();

    // Lock files and mirrors also hold other people's versions.
    assert_eq!(
        holding(VERSION, &["--exclude=*lock*", "--exclude=*.tf", "Cargo.toml", "deploy", "examples", "sdk"]),
        ""
    );
    let crates = sandbox.command("cargo").args(["tree", "--locked", "--offline", "--workspace", "--depth=0"]).run();
    crates.ok().says("pulumi-sdk v77.66.55").never_says(&format!(" v{VERSION} "));

    let bumped = holding("77.66.55", &["--exclude=*.rs", "Cargo.lock", "deploy", "examples", "sdk", "tests"]);
    assert!(bumped.contains("examples/rust/local/Cargo.lock"), "{bumped}");
    for file in bumped.lines() {
        let fresh = sandbox.read(file);
        sandbox.write(file, fs::read(checkout().join(file)).unwrap());
        script(&sandbox, &[]).failed().says(&format!("{file} has {VERSION}"));
        sandbox.write(file, fresh);
    }
}
