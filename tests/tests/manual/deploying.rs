//! The pages on the ways of deploying a template.

use pulumi_coder_tests::{RunExt, coder_server, coder_server::CoderServer, docker::TerraformWorkspace};
use serde_json::json;

use crate::{
    api::{Api, TOKEN, unpack},
    page::Page,
    terminal::Terminal,
    writing::PRELUDE,
};

pub fn coder_server(page: &mut Page) -> Option<()> {
    let [push] = page.take("sh");
    let (mut terminal, api) = (Terminal::new(), Api::start());
    terminal.set("CODER_CONFIG_DIR", terminal.path("login"));
    terminal.write("login/url", &api.url);
    terminal.write("login/session", TOKEN);
    terminal.sh(&push);
    let deployment = api.deployment();
    assert_eq!(deployment.templates[0].name, "my-template");
    assert!(unpack(&deployment.files[0]).unwrap().contains_key("coder.tf"));
    Some(())
}

pub fn daemon(page: &mut Page) -> Option<()> {
    let ([serve], [tag]) = (page.take("sh"), page.take("python"));
    let tags = json!({"provisioner": "pulumi"});
    let (mut terminal, server) = (Terminal::new(), CoderServer::start(json!({"key_tags": tags}))?);
    let template = terminal.python("template", &format!("{PRELUDE}{tag}"));
    terminal.sh("pulumi-coder check template; grep provisioner template/coder.tf").says("pulumi");

    terminal.set("CODER_URL", server.url());
    terminal.set("CODER_PROVISIONER_DAEMON_KEY", coder_server::KEY);
    let mut daemon = server.connect(&terminal, &mut terminal.shell(&format!("exec {serve}")));
    for kind in ["import", "start", "delete"] {
        server.run(kind, &template, json!({"tags": tags})).ok();
    }
    daemon.stop();
    Some(())
}

pub fn migrating(page: &mut Page) -> Option<()> {
    let ([takeover], [go_back]) = (page.take("yaml"), page.take("sh"));
    let mut terminal = Terminal::new();
    let docker = terminal.use_docker()?;
    let terraform = TerraformWorkspace::new(&terminal, &docker, "manual")?;
    terraform.command(false, &["init"]).run().ok();
    terraform.command(false, &["apply", "-auto-approve"]).run().ok();
    let state = terminal.read("terraform/terraform.tfstate");
    terminal.write("current.json", &state);

    terminal.python("template", &format!("{PRELUDE}compute.Volume('home')"));
    terminal.append("template/Pulumi.yaml", &takeover);
    terminal.sh("pulumi-coder start template --state current.json");
    terminal.sh("pulumi-coder state show current.json --json").says("terraform-manual-home");
    terminal.sh(&go_back);
    assert_eq!(terminal.read("terraform.tfstate").trim_end(), state.trim_end());
    Some(())
}

pub fn plain_pulumi(page: &mut Page) -> Option<()> {
    let [up] = page.take("sh");
    let mut terminal = Terminal::with_python_host()?;
    terminal.python("template", &format!("{PRELUDE}pulumi.export('seen', f'{{cpus.get_int()}} CPUs')"));
    terminal.set("TOKEN", "the-owners-token");
    terminal.sh("pulumi-coder install; cd template; pulumi stack init dev");
    terminal.sh(&up).says(r#""value": "4 CPUs""#).never_says("the-owners-token");
    Some(())
}
