//! Rust templates in the runner, and the starters beside their twins.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::{PermissionsExt, symlink},
    thread,
};

use pulumi_coder_tests::{Cli, RunExt, Sandbox, binary, checkout};
use serde_json::{Value, json};

use crate::project::Project;

/// The messages without what differs from one workspace to the next.
fn comparable(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = comparable(item.take())),
        Value::Object(fields) => {
            fields.retain(|key, _| !["id", "token", "timings"].contains(&key.as_str()));
            fields.values_mut().for_each(|field| *field = comparable(field.take()));
        }
        _ => {}
    }
    value
}

#[test]
fn the_local_starter_gives_its_twins_messages_in_the_runner_and_under_plain_pulumi() {
    let sandbox = Sandbox::default();
    // The agents wait here for their download, until they are stopped.
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", server.local_addr().unwrap());
    sandbox.write("context.json", json!({"url": url}).to_string());
    let homes = format!("home_root={}", sandbox.path("homes").display());
    let [rust, python, typescript] = ["rust", "python", "typescript"].map(|language| {
        sandbox.run(&["new", "local", language, "--language", language]).ok();
        let flags = ["--json", "--workspace", language, "--context", "context.json", "--var", &homes];
        let build = |verb: &str, more: &[&str]| {
            sandbox.cli(&[verb, language]).env("no_proxy", "127.0.0.1").args(flags).args(more).run().ok()
        };
        let messages = [build("start", &["-p", "port=3000"]), build("stop", &[])].map(|run| comparable(run.json()));
        build("delete", &[]);
        messages
    });
    assert!(rust[0].to_string().contains("http://localhost:3000"));
    assert_eq!(rust, python);
    assert_eq!(rust, typescript);

    for cli in Cli::all() {
        let project = Project::new(cli);
        project.sandbox.run(&["new", "local", "project", "--language", "rust"]).ok();
        project.write("Cargo.toml", project.read("Cargo.toml").replace("name = \"workspace\"", "name = \"plain\""));
        ["pulumi-resource-coder", "pulumi-resource-compute"].into_iter().for_each(|plugin| project.provide(plugin));
        project.pulumi(&["stack", "init", "dev"]).ok();
        let url = format!("coder:url={url}");
        let settings = [&*homes, &url, r#"coder:parameters={"port": 3000}"#].map(|setting| ["--config", setting]);
        project.pulumi(&[&["up", "--yes"], settings.as_flattened()].concat()).ok();
        let export =
            project.sandbox.write("export.json", project.pulumi(&["stack", "export", "--show-secrets"]).ok().stdout);
        project.pulumi(&["destroy", "--yes", "--skip-preview", "--exclude-protected"]).ok();
        assert_eq!(comparable(project.sandbox.run(&["export", export.to_str().unwrap()]).ok().json()), rust[0]);
    }
}

#[test]
fn the_docker_starter_imports_as_its_twin_does() {
    let sandbox = Sandbox::default();
    let [rust, python] = ["rust", "python"].map(|language| {
        sandbox.run(&["new", "docker", language, "--language", language]).ok();
        let no_engine = format!("unix://{}", sandbox.path("docker.sock").display());
        let messages =
            comparable(sandbox.cli(&["check", language, "--json"]).env("DOCKER_HOST", no_engine).run().ok().json());
        (messages, sandbox.read(format!("{language}/coder.tf")))
    });
    assert!(rust.0.to_string().contains("code-server"));
    assert_eq!(rust, python);
}

const DUMP_RUST: &str = r#"
#[test]
fn dump() -> Result<()> {
    let build = Build::start().variable("image", "codercom/enterprise-base:ubuntu").variable("namespace", "coder");
    let stack = build.variable("home_root", "/srv").run(super::program)?;
    for each in stack.resources {
        let json = pulumi_sdk::Output::known(each.inputs.revealed()).to_json();
        json.map(move |inputs| println!("\nDECLARED [{:?}, {:?}, {}, {inputs}]", each.type_token, each.name, each.protect == Some(true)));
    }
    Ok(())
}
"#;
const DUMP_PYTHON: &str = r#"
import json, sys
from pulumi_coder.testing import run
stack = run(sys.argv[1], variables={"home_root": "/srv"})
print(json.dumps([[each.type, each.name, each.protect, each.inputs] for each in stack.resources]))
"#;

#[test]
fn each_starter_passes_its_own_tests_and_declares_what_its_twin_does() {
    let sandbox = Sandbox::default();
    for starter in ["local", "docker", "kubernetes"] {
        sandbox.run(&["new", starter, starter, "--language", "rust"]).ok();
        let tests = format!("{starter}/src/tests.rs");
        sandbox.write(&tests, sandbox.read(&tests) + DUMP_RUST);
        let mut cargo = sandbox.command("cargo");
        cargo.args(["test", "--locked", "--", "--nocapture", "--test-threads=1"]).envs(crate::cargo_settings());
        let run = cargo.current_dir(sandbox.path(starter)).run().ok().never_says("warning").says("stop_keeps");
        let lines = run.stdout.lines().filter_map(|line| line.strip_prefix("DECLARED "));
        let declared: Value = lines.map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();

        let mut python = sandbox.command("python");
        python.args(["-B", "-c", DUMP_PYTHON]).arg(checkout().join("examples/python").join(starter));
        assert_eq!(declared, python.env("PYTHONPATH", checkout().join("sdk/python")).run().ok().json(), "{starter}");
    }
}

/// A template that exports `text`, an expression. All have one package name, as templates from one starter do.
fn template(sandbox: &Sandbox, folder: &str, text: &str) {
    let manifest = "[package]\nname = \"same\"\nedition = \"2024\"\n[dependencies]\n\
                    pulumi-sdk.path = \".pulumi-coder/rust/pulumi-sdk\"\nwords.path = \"../words\"\n";
    sandbox.write(format!("{folder}/Cargo.toml"), manifest);
    sandbox.write(format!("{folder}/Cargo.lock"), fs::read(checkout().join("examples/rust/local/Cargo.lock")).unwrap());
    sandbox.write(format!("{folder}/Pulumi.yaml"), "name: same\nruntime: rust\n");
    let body = format!("pulumi_sdk::run(|ctx| Ok(ctx.export(\"text\", {text})))");
    sandbox.write(format!("{folder}/src/main.rs"), format!("fn main() -> std::process::ExitCode {{\n{body}\n}}\n"));
}

/// The library beside those templates. Its word is new for each sandbox, so that the shared cache has never seen it.
fn library(sandbox: &Sandbox, word: &str) -> String {
    let word = format!("{word}-{}", sandbox.path("").file_name().unwrap().display());
    sandbox.write("words/Cargo.toml", "[package]\nname = \"words\"\nedition = \"2024\"\n");
    sandbox.write("words/src/lib.rs", format!("pub const WORD: &str = {word:?};\n"));
    word
}

#[test]
fn each_version_of_a_template_is_compiled_once_and_never_taken_for_another() {
    let sandbox = &Sandbox::default();
    let word = library(sandbox, "first");
    let start = |folder: &str| sandbox.run(&["start", folder, "--json", "--workspace", folder]);
    thread::scope(|scope| {
        for folder in ["a", "b"] {
            template(sandbox, folder, &format!("format!(\"{folder}:{{}}\", words::WORD)"));
            let word = &word;
            scope.spawn(move || start(folder).ok().says("Compiling the template").says(&format!("{folder}:{word}")));
        }
    });
    let mut without_cargo = sandbox.cli(&["start", "a", "--json", "--workspace", "a"]);
    without_cargo.env("PATH", sandbox.path("bin")).run().ok().never_says("Compiling").says(&format!("a:{word}"));

    let word = library(sandbox, "second");
    without_cargo.run().failed().says("needs `cargo`");
    start("a").ok().says(&format!("a:{word}"));

    template(sandbox, "a", "words::WROD");
    start("a").failed().says("error[E0425]: cannot find value `WROD`").says("--> src/main.rs:2:");
    template(sandbox, "a", "{ if true { panic!(\"the sky fell\") } 1 }");
    start("a").failed().says("the sky fell");
    template(sandbox, "a", "{ if true { std::process::exit(0) } 1 }");
    start("a").failed();
    sandbox.run(&["delete", "a", "--workspace", "a"]).ok();
}

#[test]
fn a_crate_of_the_packages_block_is_generated_and_not_compiled_again_for_an_edit() {
    // A current CLI would look for the package in Pulumi's registry, though its plugin is on the PATH.
    if !Cli::all().contains(&Cli::Oldest) {
        return;
    }
    let sandbox = Sandbox::with_cli(Cli::Oldest);
    library(&sandbox, "unused");
    symlink(binary("pulumi-resource-compute"), sandbox.path("bin/pulumi-resource-compute")).unwrap();
    // Notes each crate that is compiled.
    let wrapper = sandbox.write("wrapper", "#!/bin/sh\necho \"$3\" >>\"$SANDBOX/compiled\"\nexec \"$@\"\n");
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let compiled_for = |name: &str| {
        template(&sandbox, "a", &format!("[words::WORD, std::any::type_name::<generated::{name}>()].concat()"));
        let dependency = "generated = { package = \"pulumi-compute-sdk\", path = \"sdks/compute\" }\n";
        sandbox.write("a/Cargo.toml", sandbox.read("a/Cargo.toml") + dependency);
        sandbox.write("a/Pulumi.yaml", "name: same\nruntime: rust\npackages: {compute: compute}\n");
        sandbox.write("compiled", "");
        sandbox
            .cli(&["start", "a", "--json"])
            .env("RUSTC_WRAPPER", &wrapper)
            .env("PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION", "true")
            .run()
            .ok()
            .says(&format!("pulumi_compute_sdk::{name}"));
        sandbox.read("compiled")
    };
    compiled_for("Volume");
    let second = compiled_for("File");
    assert!(second.contains("same") && !second.contains("pulumi_"), "{second}");
}

#[test]
fn a_prebuilt_binary_needs_no_toolchain() {
    let project = Project::from_template(Cli::any(), "prebuilt");
    project.command("cargo").arg("build").run().ok();
    let sandbox = &project.sandbox;
    let start = |options: Value| {
        sandbox.write(
            "bare/Pulumi.yaml",
            json!({"name": "bare", "runtime": {"name": "rust", "options": options}}).to_string(),
        );
        sandbox.cli(&["start", "bare", "--json"]).env("PATH", sandbox.path("bin")).run()
    };
    start(json!({"binary": crate::target_folder().join("debug/prebuilt")})).ok().says("Hello, world");
    start(json!({"binary": "absent"})).failed().says("\"absent\", which is not a file");
    start(json!({"binray": "absent"})).failed().says("`binray`");
}
