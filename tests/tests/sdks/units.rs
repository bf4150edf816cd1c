//! Runs the unit tests of the SDKs and of the starters, which are written in their own languages.

use std::{fs, os::unix::fs::symlink};

use pulumi_coder_tests::{RunExt, Sandbox, checkout, skip, tools};

use crate::{copy, install_node_packages};

fn pytest(environment: &str, folders: &[&str]) {
    let python = tools().join(environment).join("bin/python");
    if !python.exists() {
        return skip(&format!("{} is not installed", python.display()));
    }
    let sandbox = Sandbox::default();
    sandbox
        .command(python)
        .args(["-m", "pytest", "-q", "-p", "no:cacheprovider", "--import-mode=importlib"])
        .args(folders.iter().map(|folder| checkout().join(folder)))
        .env("PYTHONPATH", checkout().join("sdk/python"))
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .run()
        .ok();
}

#[test]
fn python_tests_pass() {
    pytest("venv", &["tests/tests/sdks/python", "examples/python"]);
}

#[test]
fn python_tests_pass_on_the_oldest_python_and_pulumi_sdk() {
    pytest("python-oldest", &["tests/tests/sdks/python", "examples/python/local", "examples/python/docker"]);
}

#[test]
fn node_tests_pass() {
    let sandbox = Sandbox::default();
    install_node_packages(&sandbox);
    copy(&sandbox, "tests/tests/sdks", "sdks");
    copy(&sandbox, "examples/typescript", "starters");
    let starters = ["local", "docker", "kubernetes"].map(|name| format!("starters/{name}/template.test.mjs"));
    sandbox.command("node").args(["--test", "sdks/nodejs/sdk.test.mjs"]).args(starters).run().ok();
}

#[test]
fn node_tests_pass_on_the_oldest_pulumi_sdk() {
    let sandbox = Sandbox::default();
    install_node_packages(&sandbox);
    fs::remove_file(sandbox.path("node_modules/@pulumi")).unwrap();
    fs::create_dir(sandbox.path("node_modules/@pulumi")).unwrap();
    symlink(tools().join("node/node_modules/pulumi-oldest"), sandbox.path("node_modules/@pulumi/pulumi")).unwrap();
    copy(&sandbox, "tests/tests/sdks", "sdks");
    sandbox.command("node").args(["--test", "sdks/nodejs/sdk.test.mjs"]).run().ok();
}
