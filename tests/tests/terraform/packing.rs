//! What `pulumi-coder push` puts in an archive.

use std::{collections::BTreeMap, fs, os::unix::fs::symlink};

use pulumi_coder_tests::{Run, RunExt, Sandbox};

use crate::{
    api::unpack,
    coder::{Coder, script},
};

fn template(sandbox: &Sandbox) {
    sandbox.python("box", "");
    sandbox.write("box/coder.tf", "");
}

fn pack(sandbox: &Sandbox) -> Run {
    sandbox.run(&["push", "box", "--no-check", "--output", "box/out.tar"])
}

fn packed(sandbox: &Sandbox) -> BTreeMap<String, (u32, Vec<u8>)> {
    unpack(&fs::read(sandbox.path("box/out.tar")).unwrap()).unwrap()
}

/// Unpacks the archive as `server`, and takes away the folders that it was made from.
fn move_to_server(sandbox: &Sandbox) {
    for (path, (_, content)) in packed(sandbox) {
        sandbox.write(format!("server/{path}"), content);
    }
    for folder in ["box", "shared libs"] {
        fs::remove_dir_all(sandbox.path(folder)).unwrap();
    }
}

#[test]
fn secrets_state_and_local_builds_stay_behind() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    sandbox.write("box/.gitignore", "*.log\r\n*.tf\r\n");
    let clutter =
        [".git/HEAD", "node_modules/a/b.js", "venv/x", "env/pyvenv.cfg", "target/x", ".pulumi-coder/x", "a.log"];
    for path in clutter.into_iter().chain([".env", "sub/.env.local", "terraform.tfstate.backup", "a.auto.tfvars"]) {
        sandbox.write(format!("box/{path}"), "hunter2");
    }
    sandbox.write("box/.npmrc", "//npm.example.com/:_authToken=hunter2");
    sandbox.write("box/stack.json", r#"{"version": 3, "deployment": {"manifest": {}, "x": "hunter2"}}"#);
    sandbox.write("box/sub/.npmrc", "save-exact=true");
    sandbox.write("box/.python-version", "3.11");
    sandbox.write("elsewhere/données/café.txt", "linked");
    script(&sandbox, "box/run.sh", "true");
    symlink("../elsewhere", sandbox.path("box/linked")).unwrap();
    symlink(".env", sandbox.path("box/settings")).unwrap();

    pack(&sandbox).ok().says(".npmrc: it holds a registry token");
    let first = fs::read(sandbox.path("box/out.tar")).unwrap();
    pack(&sandbox).ok();

    assert_eq!(first, fs::read(sandbox.path("box/out.tar")).unwrap());
    assert!(!String::from_utf8_lossy(&first).contains("hunter2"));
    let files = packed(&sandbox);
    let expected = [
        ".python-version",
        "Pulumi.yaml",
        "__main__.py",
        "coder.tf",
        "linked/données/café.txt",
        "run.sh",
        "sub/.npmrc",
    ];
    assert_eq!(files.keys().collect::<Vec<_>>(), expected);
    assert_eq!((files["run.sh"].0, files["coder.tf"].0), (0o755, 0o644));
}

#[test]
fn a_workspaces_state_stays_behind_under_any_name() {
    let sandbox = Sandbox::default();
    sandbox.python("box", "");
    sandbox.run(&["check", "box"]).ok();
    sandbox.run(&["start", "box", "--state", "box/mine"]).ok();
    pack(&sandbox).ok().says("mine: it is state");
    assert!(!packed(&sandbox).contains_key("mine"));
}

#[test]
fn an_archive_over_the_limit_names_its_biggest_files() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    sandbox.write("box/data/medium.bin", vec![0; 400 << 10]);
    fs::File::create(sandbox.path("box/huge.iso")).unwrap().set_len(8 << 30).unwrap();
    let run = pack(&sandbox).failed().says("1 MiB");
    assert!(run.stderr.find("huge.iso").unwrap() < run.stderr.find("data/medium.bin").unwrap());
    assert!(!sandbox.path("box/out.tar").exists());
}

#[test]
fn what_cannot_be_packed_is_named() {
    let sandbox = Sandbox::default();
    sandbox.python("box", "");
    pack(&sandbox).failed().says("coder.tf").says("pulumi-coder check");
    template(&sandbox);
    sandbox.write("box/requirements.txt", "--index-url https://ci:hunter2@pypi.example.com/simple\n");
    pack(&sandbox).failed().says("requirements.txt").says("password").never_says("hunter2");
    sandbox.write("box/requirements.txt", "../gone\n");
    pack(&sandbox).failed().says("gone, which does not exist");
    symlink("nowhere", sandbox.path("box/broken")).unwrap();
    pack(&sandbox).failed().says("broken");
}

#[test]
fn unlocked_dependencies_draw_a_warning() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    sandbox.write("box/requirements.txt", "six==1.16.0\n# a comment\n");
    pack(&sandbox).ok().never_says("not locked");
    sandbox.write("box/requirements.txt", "six==1.16.0\nrequests>=2\n");
    sandbox.write("box/package.json", r#"{"dependencies": {"is-number": "^7"}}"#);
    pack(&sandbox).ok().says("not locked").says("requests>=2").says("npm install");
    sandbox.run(&["push", "box", "--no-check", "--ignore-lockfile", "-o", "out.tar"]).ok().never_says("not locked");
}

#[test]
fn npm_installs_the_path_dependencies_from_the_archive_alone() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    sandbox.write("box/package.json", r#"{"dependencies": {"a": "file:../shared libs/a"}}"#);
    sandbox.write(
        "shared libs/a/package.json",
        r#"{"name": "a", "version": "1.0.0", "dependencies": {"b": "file:../b"}}"#,
    );
    sandbox.write("shared libs/a/index.js", "module.exports = 'a and ' + require('../b')");
    sandbox.write("shared libs/b/package.json", r#"{"name": "b", "version": "1.0.0"}"#);
    sandbox.write("shared libs/b/index.js", "module.exports = 'b'");
    let npm = |folder| {
        sandbox.command("npm").args(["install", "--offline", "--no-audit"]).current_dir(sandbox.path(folder)).run().ok()
    };
    npm("box");

    pack(&sandbox).ok().never_says("not locked");
    move_to_server(&sandbox);

    let lock: serde_json::Value = serde_json::from_str(&sandbox.read("server/package-lock.json")).unwrap();
    let place = "path-dependencies/up-1/shared libs/a";
    assert_eq!(lock["packages"]["node_modules/a"]["resolved"], place);
    assert_eq!(lock["packages"][place]["dependencies"]["b"], "file:../b");
    npm("server");
    sandbox.command("node").args(["-p", "require('a')"]).current_dir(sandbox.path("server")).run().ok().says("a and b");
}

#[test]
fn cargo_finds_the_path_dependencies_in_the_archive_alone() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    for (folder, name, dependency) in [
        ("box", "top", "a = { path = \"../shared libs/a\" }"),
        ("shared libs/a", "a", "b = { path = \"../b\" }"),
        ("shared libs/b", "b", ""),
    ] {
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2021\"\n[dependencies]\n{dependency}\n");
        sandbox.write(format!("{folder}/Cargo.toml"), package);
        sandbox.write(format!("{folder}/src/lib.rs"), "");
    }
    pack(&sandbox).ok().says("cargo generate-lockfile");
    move_to_server(&sandbox);
    let mut tree = sandbox.command("cargo");
    tree.args(["tree", "--offline"]).current_dir(sandbox.path("server")).run().ok().says("up-1/shared libs/b");
}

#[test]
fn pips_paths_and_included_files_come_along() {
    let sandbox = Sandbox::default();
    template(&sandbox);
    sandbox.write("box/.gitignore", "wheels/");
    sandbox.write("box/wheels/a.whl", "");
    sandbox.write("box/requirements.txt", "-r ../common/base.txt\r\n./wheels/a.whl\r\n");
    sandbox.write("common/base.txt", "-e ../lib\n");
    sandbox.write("lib/pyproject.toml", "[project]\nname = \"lib\"\n");
    sandbox.write("lib/.env", "");
    pack(&sandbox).ok();

    let files = packed(&sandbox);
    assert_eq!(files["requirements.txt"].1, b"-r ./path-dependencies/up-1/common/base.txt\n./wheels/a.whl\n");
    assert_eq!(files["path-dependencies/up-1/common/base.txt"].1, b"-e ./path-dependencies/up-1/lib\n");
    assert!(files.contains_key("path-dependencies/up-1/lib/pyproject.toml") && files.contains_key("wheels/a.whl"));
    assert!(!files.contains_key("path-dependencies/up-1/lib/.env"));
}

#[test]
fn coder_builds_a_template_whose_library_lay_outside_it() {
    let Some(coder) = Coder::new() else { return };
    let sandbox = &coder.sandbox;
    sandbox.typescript("box", "console.log(require('greeting'));");
    sandbox.write("box/package.json", r#"{"dependencies": {"greeting": "file:../shared libs/greeting"}}"#);
    sandbox.write("shared libs/greeting/package.json", r#"{"name": "greeting", "version": "1.0.0"}"#);
    sandbox.write("shared libs/greeting/index.js", "module.exports = 'from the library'");

    sandbox.run(&["push", "box", "--output", "box/out.tar"]).ok();
    move_to_server(sandbox);
    fs::rename(sandbox.path("server"), sandbox.path("box")).unwrap();

    coder.job(&["import"]).ok().says("from the library");
}
