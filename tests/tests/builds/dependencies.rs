//! What a template brings along: libraries, other files, and providers.

use std::fs;

use pulumi_coder_tests::{Cli, Sandbox, checkout};

use crate::{Desk, Language};

#[test]
fn a_typescript_template_has_modules_data_files_and_a_library_beside_it() {
    let desk = Desk::new(
        Sandbox::default(),
        Language::TypeScript,
        r#"import { greet } from "./lib/greet"; import { agent } from "company";
file("out", greet(fs.readFileSync(__dirname + "/name.txt", "utf8"))); file("machine", agent().token);"#,
    );
    desk.write("t/lib/greet.ts", "export const greet = (name: string): string => `hello ${name}`;\r\n");
    desk.write("t/name.txt", "Zoë");
    desk.write("t/package.json", r#"{"dependencies": {"company": "file:../company", "@pulumi-coder/coder": "*"}}"#);
    desk.write(
        "company/package.json",
        r#"{"name": "company", "version": "1.0.0", "peerDependencies": {"@pulumi-coder/coder": "*"}}"#,
    );
    desk.write(
        "company/index.js",
        r#"exports.agent = () => new (require("@pulumi-coder/coder").Agent)("main", { os: "linux", arch: "amd64" });"#,
    );
    desk.build("start").ok().says("agent main");
    assert_eq!(desk.read("files/out"), "hello Zoë");
    assert!(!desk.has("t/node_modules"));

    desk.write("t/lib/greet.ts", "export const = 1;");
    desk.build("start").failed().says("lib/greet.ts:1");
}

#[test]
fn an_es_module_can_await_at_its_top_level_and_export_outputs() {
    let sandbox = Sandbox::default();
    sandbox.typescript("t", "import * as coder from '@pulumi-coder/coder';\nexport const name: string = await Promise.resolve(coder.getWorkspace().name);");
    sandbox.write("t/package.json", r#"{"type": "module"}"#);
    assert_eq!(sandbox.run(&["start", "t", "--json"]).ok().json()["resources"][0]["metadata"][0]["value"], "t");
}

#[test]
fn a_program_in_a_subfolder_runs_there() {
    let desk = Desk::python("");
    desk.project("main: infra/\n");
    desk.write("t/infra/__main__.py", "import helper\nprint('read', open('data').read(), helper.WORD)");
    desk.write("t/infra/helper.py", "WORD = 'imported'");
    desk.write("t/infra/data", "beside");
    desk.build("start").ok().says("read beside imported");
}

/// The stock Python host that generates the SDK comes with the oldest CLI.
#[test]
fn a_package_gets_its_sdk_generated_and_a_library_that_needs_our_sdk_installs() {
    let desk = Desk::new(
        Sandbox::with_cli(Cli::Oldest),
        Language::Python,
        r#"import pulumi_gcp, company; pulumi_gcp.Disk("home", zone=company.ZONE)"#,
    );
    std::os::unix::fs::symlink(
        Cli::Oldest.path().with_file_name("pulumi-language-python"),
        desk.path("bin/pulumi-language-python"),
    )
    .unwrap();
    desk.project("packages:\n  gcp: gcp@1.2.3\n");
    desk.write("t/requirements.txt", "\u{feff}pulumi-coder==9  # ours\r\nsdks/gcp\r\n-e ../company\r\n");
    desk.write(
        "company/pyproject.toml",
        "[project]\nname = 'company'\nversion = '1'\ndependencies = ['pulumi-compute']\n\
         [tool.setuptools]\npy-modules = ['company']\npackages = ['pulumi_company']\npackage-data = {'*' = ['*.json']}\n",
    );
    desk.write("company/pulumi_company/pulumi-plugin.json", r#"{"resource": true, "name": "gcp", "version": "1.2.3"}"#);
    desk.write("company/company.py", "ZONE = 'a'");
    desk.build("start").ok();
    assert!(desk.has("cloud/home"));
    assert_eq!(fs::read_dir(desk.path("company")).unwrap().count(), 3);

    // The mirror needs none of the plugins that the libraries name, and so no CLI to fetch them.
    fs::remove_file(desk.path("bin/pulumi-resource-gcp")).unwrap();
    fs::remove_file(desk.path("bin/pulumi")).unwrap();
    std::os::unix::fs::symlink(which::which("false").unwrap(), desk.path("bin/pulumi")).unwrap();
    desk.run(&["check", "t", "--offline"]).ok();
    desk.run(&["check", "t"]).failed().says("fetching the plugin gcp");
}

#[test]
fn a_dependency_that_cannot_be_installed_names_itself_and_blocks_no_delete() {
    let desk = Desk::python(r#"file("a")"#);
    desk.build("start").ok();
    desk.write("t/requirements.txt", "./missing-library\n");
    desk.build("stop").failed().says("missing-library");
    desk.build("delete").ok();
    assert!(!desk.has("files/a"));
}

#[test]
fn the_readmes_template_imports() {
    let readme = fs::read_to_string(checkout().join("README.md")).unwrap();
    let program = readme.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::default();
    sandbox.python("t", program);
    sandbox.run(&["check", "t"]).ok().says("agent main").never_says("would replace");
}

#[test]
fn a_package_json_from_a_powershell_redirect_still_decides_the_module_format() {
    let desk = Desk::new(Sandbox::default(), Language::TypeScript, "console.log('meta is', typeof import.meta.url);");
    let manifest = "\u{feff}{\"type\": \"module\"}\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    desk.write("t/package.json", manifest.collect::<Vec<_>>());
    desk.build("start").ok().says("meta is string");
}
