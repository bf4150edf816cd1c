//! The pages on writing templates in Python and TypeScript.

use std::{fs, os::unix::fs::PermissionsExt};

use pulumi_coder_tests::{RunExt, checkout, tools};
use serde_json::Value;

use crate::{page::Page, terminal::Terminal};

/// What a fragment takes for granted.
pub const PRELUDE: &str = r#"import pulumi, pulumi_coder as coder, pulumi_compute as compute
cpus = coder.Parameter("cpus", type="number", default=2, mutable=True)
agent = coder.Agent("main", os="linux", arch="amd64")
compute.Command("host", create="true", env={"TOKEN": agent.token})
"#;

fn agent(messages: &Value) -> &Value {
    messages["resources"].as_array().unwrap().iter().find_map(|resource| resource["agents"].get(0)).unwrap()
}

/// Checks the template in `folder`, and takes a workspace through its life. Gives the import's messages.
pub fn live(terminal: &Terminal, folder: &str) -> Value {
    let messages = terminal.sh(&format!("pulumi-coder check {folder} --json")).never_says("would replace").json();
    terminal.sh(&format!("for build in start stop delete; do pulumi-coder $build {folder}; done"));
    messages
}

/// The same for the program that a page gives in both languages, which must agree.
fn live_as_twins(terminal: &Terminal, python: &str, typescript: &str, config: &str) -> Value {
    terminal.python("python", python);
    terminal.typescript("typescript", typescript);
    let [python, typescript] = ["python", "typescript"].map(|folder| {
        terminal.append(&format!("{folder}/Pulumi.yaml"), config);
        let mut messages = live(terminal, folder);
        messages["timings"].take();
        messages
    });
    assert_eq!(python, typescript);
    python
}

pub fn readme(page: &mut Page) -> Option<()> {
    let ([first_steps], [program]) = (page.take("sh"), page.take("python"));
    let mut terminal = Terminal::new();
    terminal.sh(&first_steps).says("agent main");

    let _docker = terminal.use_docker()?;
    terminal.python("template", &program);
    assert_eq!(live(&terminal, "template")["presets"][0]["prebuild"]["instances"], 2);
    Some(())
}

pub fn getting_started(page: &mut Page) -> Option<()> {
    let [doctor, new, start_and_stop, start_again, delete] = page.take("sh");
    let ([kept], [addition]) = (page.take("console"), page.take("python"));
    let terminal = Terminal::new();
    terminal.sh(&doctor).says("stand-in");
    terminal.sh(&new);
    for row in page.rows.iter().skip(1).take_while(|row| row.len() == 2) {
        row[0].split(", ").for_each(|file| assert!(terminal.path("hello").join(file).exists(), "{file}"));
    }
    terminal.sh(&start_and_stop);
    terminal.console(&kept);
    terminal.append("hello/__main__.py", &addition);
    terminal.sh(&start_again).says("pager");
    terminal.console(&kept);
    terminal.sh(&delete);
    assert_eq!(fs::read_dir(terminal.path("homes")).unwrap().count(), 0);
    Some(())
}

pub fn templates(page: &mut Page) -> Option<()> {
    let ([python, unit_test], [typescript], [config]) =
        (page.take("python"), page.take("typescript"), page.take("yaml"));
    let mut terminal = Terminal::new();
    let _docker = terminal.use_docker()?;
    assert_eq!(agent(&live_as_twins(&terminal, &python, &typescript, &config))["apps"][0]["slug"], "editor");
    assert!(terminal.read("python/coder.tf").contains(r#"variable "api_key""#));

    terminal.write("python/test_template.py", unit_test);
    terminal.use_python_sdk();
    terminal.sh("cd python && python -m pytest").says("1 passed");
    Some(())
}

pub fn porting(page: &mut Page) -> Option<()> {
    let [python, typescript, config] = ["python", "typescript", "yaml"].map(|kind| page.take_all(kind).concat());
    let mut terminal = Terminal::new();
    let _docker = terminal.use_docker()?;
    let messages = live_as_twins(&terminal, &python, &typescript, &config);
    assert_eq!(agent(&messages)["name"], "main");
    assert_eq!(messages["parameters"].as_array().unwrap().len(), 2);
    assert_eq!(messages["presets"][0]["prebuild"]["expiration_policy"]["ttl"], 43200);
    Some(())
}

pub fn compute(page: &mut Page) -> Option<()> {
    let [program] = page.take("python");
    let mut terminal = Terminal::new();
    let _docker = terminal.use_docker()?;
    terminal.python("template", &program);
    terminal.write("template/setup/install.sh", "#!/bin/sh\necho \"ran as $0\"\n");
    terminal.sh("cd template; chmod +x setup/install.sh; pulumi-coder start").says("ran as /opt/setup/install.sh");
    terminal.sh("pulumi-coder delete");
    Some(())
}

pub fn components(page: &mut Page) -> Option<()> {
    let [fragment] = page.take("python");
    let terminal = Terminal::new();
    terminal.python("template", &format!("{PRELUDE}{fragment}"));
    let messages = live(&terminal, "template").to_string();
    for declared in ["code-server", "jetbrains_ides", "shop.git", "dotfiles_uri", "CODER_SESSION_TOKEN"] {
        assert!(messages.contains(declared), "{declared}");
    }
    Some(())
}

pub fn mirror(page: &mut Page) -> Option<()> {
    let ([form], [complaint]) = (page.take("python"), page.take("text"));
    let terminal = Terminal::new();
    let write = |region: &str| {
        terminal.python("template", &format!("{PRELUDE}{form}coder.Parameter('region', default='{region}')\n"))
    };
    write("eu");
    terminal.sh("cd template; pulumi-coder check");
    let large = "pulumi-coder start -p gpu=true -p model=large";
    terminal.shell(large).run().failed().says("large");
    terminal.write("template/research.json", r#"{"owner": {"groups": ["research"]}}"#);
    terminal.sh(&format!("{large} --context research.json"));
    write("us");
    terminal.shell("pulumi-coder check --frozen").run().failed().says(complaint.trim());
    Some(())
}

pub fn prebuilds(page: &mut Page) -> Option<()> {
    let ([preset], [rehearsal]) = (page.take("python"), page.take("sh"));
    let terminal = Terminal::new();
    terminal.python("template", &format!("{PRELUDE}{preset}"));
    terminal.sh("cd template");
    terminal.sh(&rehearsal).says("ready").says("Claim");
    Some(())
}

pub fn dependencies(page: &mut Page) -> Option<()> {
    let [project] = page.take("yaml");
    let terminal = Terminal::with_python_host()?;
    let cloud = fs::read_to_string(checkout().join("tests/tests/builds/cloud.py")).unwrap();
    let plugin = format!("#!{}\n{cloud}", tools().join("venv/bin/python").display());
    fs::set_permissions(terminal.write("bin/pulumi-resource-gcp", plugin), fs::Permissions::from_mode(0o755)).unwrap();
    terminal.python("template", "import pulumi_gcp\npulumi_gcp.Disk('home', zone='a')");
    terminal.write("template/Pulumi.yaml", project);
    terminal.write("template/requirements.txt", "sdks/gcp\n");
    terminal.sh("cd template; pulumi-coder start; pulumi-coder state export").says("europe-west1-b");
    assert!(terminal.path("cloud/home").exists());
    Some(())
}

pub fn command_line(page: &mut Page) -> Option<()> {
    let [context] = page.take("json");
    let terminal = Terminal::new();
    let seen =
        "pulumi.export('seen', f'{coder.get_workspace().id} {coder.get_workspace_owner().groups} {cpus.get_int()}')";
    terminal.python("template", &format!("{PRELUDE}{seen}"));
    terminal.write("context.json", &context);
    let id = serde_json::from_str::<Value>(&context).unwrap()["workspace"]["id"].as_str().unwrap().to_owned();
    terminal.sh("pulumi-coder start template --context context.json --json").says(&format!("{id} ['admins'] 4"));
    Some(())
}
