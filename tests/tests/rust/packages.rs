//! Generated crates, through `pulumi package`, compiled and run.

use std::{env, fs, path::Path};

use pulumi_coder_tests::{Cli, RunExt};
use serde_json::{Value, json};

use crate::project::Project;

#[test]
fn an_awkward_schema_is_added_compiles_without_warnings_and_sends_the_schemas_names() {
    let project = Project::from_template(Cli::any(), "awkward");
    project.write("awkward.json", include_str!("fixtures/awkward.json"));
    project.pulumi(&["package", "add", "./awkward.json"]).ok().says("use pulumi_awkward_sdk as awkward;");
    // One feature must bring in the module that it refers to, and no other.
    let only_lib = "path = \"sdks/awkward\", default-features = false, features = [\"lib\"]";
    project.write("Cargo.toml", project.read("Cargo.toml").replace("path = \"sdks/awkward\"", only_lib));
    let program = include_str!("fixtures/awkward.rs");
    project.write("src/main.rs", program);
    project
        .command("cargo")
        .args(["run", "--quiet"])
        .env("AWKWARD_RETRIES", "5")
        .run()
        .ok()
        .never_says("warning")
        .never_says("hunter2")
        .says(r#"pulumi:providers:awkward {"retries": 5}"#)
        .says(r#"{"fooBar": "a", "foo_bar": "b", "level": "a_b", "register": true, "size": ["small"], "tree": {"self": {"9lives": 9, "password": [secret]}}, "type": "t"}"#)
        .says(r#"awkward:lib:User {"thing": {"name": "x"}}"#)
        .says(r#"{"echo": "hello", "lives": 9}"#);

    let broken = program.replace(".type_(\"t\")", "").replace(".name(\"x\")", "") + "use awkward::unused::Extra;";
    project.write("src/main.rs", broken.replace("use awkward::unused::Extra;", ""));
    let build = || project.command("cargo").arg("build").run().exits(101);
    build().says("the required input `type_` is missing").says("the required input `name` is missing");
    project.write("src/main.rs", broken);
    build().says("gated behind the `unused` feature");
}

#[test]
fn a_providers_crate_is_added_and_comes_back_in_a_fresh_checkout() {
    let project = Project::from_template(Cli::any(), "added");
    project.provide("pulumi-resource-compute");
    project.pulumi(&["package", "add", "../bin/pulumi-resource-compute"]).ok();
    // The CLI records the plugin's name alone, which it would look for in Pulumi's registry.
    let version = env!("CARGO_PKG_VERSION");
    let compute = json!({"source": "compute", "version": version, "pluginDownloadURL": "unpublished://pulumi-coder"});
    project
        .write("Pulumi.yaml", json!({"name": "demo", "runtime": "rust", "packages": {"compute": compute}}).to_string());
    project
        .pulumi(&["plugin", "install", "resource", "compute", version, "--file", "../bin/pulumi-resource-compute"])
        .ok();
    for folder in ["project/sdks", "project/.pulumi-coder"] {
        fs::remove_dir_all(project.sandbox.path(folder)).unwrap();
    }
    project.pulumi(&["install"]).ok();
    let command = r#"pulumi_compute_sdk::Command::builder("greet").create("echo from a provider").register(ctx)"#;
    let export = format!("ctx.export(\"said\", {command}.stdout());\n    Ok(())");
    project.write("src/main.rs", project.read("src/main.rs").replace("Ok(())", &export));
    project.up().ok();
    project.pulumi(&["stack", "output", "said"]).ok().says("from a provider");
}

#[test]
fn a_malformed_schema_is_refused_by_its_token() {
    for cli in Cli::all() {
        let project = Project::new(cli);
        let mut schema: Value = serde_json::from_str(include_str!("fixtures/awkward.json")).unwrap();
        project.write("schema.json", schema.to_string());
        let generate = || project.pulumi(&["package", "gen-sdk", "./schema.json", "--language", "rust"]);
        generate().ok();
        assert!(project.read("sdk/rust/src/lib_.rs").contains("pub struct User("));
        schema["resources"]["awkward:lib:User"]["inputProperties"]["thing"] = json!({"type": "array"});
        project.write("schema.json", schema.to_string());
        assert_ne!(generate().says("awkward:lib:User").status, Some(0));
    }
}

/// `make outside-schemas SCHEMAS=FOLDER`, a folder of providers' `schema.json` files under any names.
#[test]
#[ignore = "needs schemas that are not ours"]
fn outside_schemas_compile_without_warnings() {
    let folder = env::var_os("SCHEMAS").expect("SCHEMAS names a folder of schemas");
    let schemas: Vec<_> = fs::read_dir(Path::new(&folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!schemas.is_empty());
    let project = Project::from_template(Cli::any(), "outside");
    for schema in schemas {
        let name = schema.file_stem().unwrap().to_str().unwrap();
        project.pulumi(&["package", "gen-sdk", schema.to_str().unwrap(), "--language", "rust", "--out", name]).ok();
        let manifest = format!("{name}/rust/Cargo.toml");
        let text = project.read(&manifest);
        project.write(&manifest, text.clone() + "\n[workspace]\n");
        let features: Vec<_> =
            text.lines().skip_while(|line| *line != "[features]").filter_map(|line| line.split_once(" = ")).collect();
        // The whole crate, and then its last module with only what that needs.
        let last = features.last().map(|(feature, _)| vec!["--no-default-features", "--features", feature]);
        for flags in [vec!["--all-features"]].into_iter().chain(last) {
            project
                .command("cargo")
                .args(["check", "--manifest-path", &manifest])
                .args(&flags)
                .run()
                .ok()
                .never_says("warning");
            println!("{name} {flags:?}: no warning");
        }
    }
}
