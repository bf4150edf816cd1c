//! Terraform templates beside Pulumi ones. These runs of real Terraform are also the proof of the driver.

use std::fs;

use pulumi_coder_tests::{RunExt, binary};
use serde_json::json;

use crate::coder::{Coder, field, real_terraform, script};

const TEMPLATE: &str = include_str!("fixtures/hcl/main.tf");

fn with_terraform_template() -> Option<Coder> {
    let coder = Coder::new()?;
    coder.sandbox.write("box/main.tf", TEMPLATE);
    Some(coder)
}

#[test]
fn a_terraform_template_gives_the_same_through_the_stand_in_as_without_it() {
    let lifecycle = |directly: bool| {
        let mut coder = with_terraform_template()?;
        if directly {
            coder.terraform = real_terraform()?;
        }
        let jobs = [
            &["import"][..],
            &["build", "-transition", "destroy"],
            &["time"],
            &["build", "-var", "image=new", "-prebuild", "claim", "-sequence", "newer"],
            &["build", "-transition", "destroy", "-sequence", "older"],
        ];
        Some(jobs.map(|arguments| {
            let mut job = coder.job(arguments).ok().0;
            job["timings"].as_array_mut().unwrap().sort_by_key(ToString::to_string);
            ["version", "graph", "replacements", "variables", "timings"].map(|key| job[key].take())
        }))
    };
    let (Some(direct), Some(through)) = (lifecycle(true), lifecycle(false)) else { return };

    assert_eq!(through, direct);
    let [_, graph, _, variables, timings] = &direct[2];
    assert_eq!(field(&graph["resources"], "name"), ["box", "home"]);
    assert_eq!(field(variables, "default"), ["base"]);
    assert!(field(timings, "resource").contains(&"terraform_data.home"));
    assert_eq!(direct[3][2], json!([{ "resource": "terraform_data.box", "paths": ["triggers_replace"] }]));
}

#[test]
fn real_terraform_refuses_a_pulumi_template_and_its_state() {
    let Some(mut coder) = Coder::with_python("import pulumi_compute\npulumi_compute.Command('a', create='true')")
    else {
        return;
    };
    coder.job(&["build"]).ok();
    let state = coder.state();

    coder.terraform = real_terraform().unwrap();
    coder.job(&["build"]).failed_in("init").says("Unsupported Terraform Core version");
    coder.job(&["build", "-transition", "destroy", "-sequence", "newer-without-init"]).failed_in("plan");

    // The workspace is moved to a Terraform version of its template.
    fs::remove_dir_all(coder.sandbox.path("box")).unwrap();
    coder.sandbox.write("box/main.tf", TEMPLATE);
    coder.terraform = coder.sandbox.path("bin/terraform");
    coder.job(&["build"]).failed_in("plan").says("state");
    coder.job(&["build", "-transition", "destroy"]).failed_in("plan");
    assert_eq!(coder.state(), state);
}

#[test]
fn a_pulumi_template_refuses_terraforms_state_unless_it_takes_over() {
    let Some(coder) = with_terraform_template() else { return };
    coder.job(&["time"]).ok();
    let state = coder.state();

    fs::remove_file(coder.sandbox.path("box/main.tf")).unwrap();
    coder.sandbox.python("box", "");
    coder.check();
    for transition in ["start", "stop", "destroy"] {
        coder.job(&["build", "-transition", transition]).failed_in("plan").says("Terraform");
    }
    assert_eq!(coder.state(), state);

    coder.sandbox.write("box/Pulumi.yaml", "name: box\nruntime: python\ntakeover:\n  abandon: [terraform_data.box]\n");
    coder.job(&["build"]).ok();
    assert_eq!(coder.sandbox.run(&["state", "export", "--terraform", "state"]).ok().stdout.trim(), state.trim());
}

#[test]
fn passing_through_keeps_the_process_and_skips_other_stand_ins() {
    let Some(coder) = Coder::new() else { return };
    let sandbox = &coder.sandbox;
    // A copy, unlike a link, cannot be told from the real thing before it runs.
    fs::create_dir(sandbox.path("copy")).unwrap();
    // Made by another process, so that no child of this one inherits it open for writing.
    sandbox.command("cp").arg(binary("pulumi-coder")).arg("copy/terraform").run().ok();
    script(sandbox, "real/terraform", "echo \"$PPID $*\"; exit 7");
    let path = std::env::join_paths(["bin", "copy", "real"].map(|folder| sandbox.path(folder))).unwrap();

    let run = coder.command(&coder.terraform).args(["plan", "a b"]).env("PATH", path).run().exits(7);

    assert_eq!(run.stdout, format!("{} plan a b\n", std::process::id()));
}

#[test]
fn a_wrapper_that_leads_back_is_an_error_and_not_a_loop() {
    let Some(coder) = Coder::new() else { return };
    let wrapper = script(&coder.sandbox, "wrapper", "exec terraform \"$@\"");
    coder
        .command(&coder.terraform)
        .arg("init")
        .env("PULUMI_CODER_TERRAFORM", wrapper)
        .run()
        .failed()
        .says("leads back");
}

#[test]
fn the_version_is_always_one_that_coder_accepts() {
    let Some(coder) = Coder::new() else { return };
    let sandbox = &coder.sandbox;
    for (real, expected) in [
        (sandbox.path("absent"), "1.9.0"),
        (script(sandbox, "failing", "exit 1"), "1.9.0"),
        (script(sandbox, "ancient", r#"echo '{"terraform_version": "0.14.0"}'"#), "1.9.0"),
        (script(sandbox, "old", r#"echo '{"terraform_version": "1.5.7"}'"#), "1.5.7"),
    ] {
        let run = coder.command(&coder.terraform).args(["version", "-json"]).env("PULUMI_CODER_TERRAFORM", real).run();
        assert_eq!(run.ok().json()["terraform_version"], expected);
    }
}

#[test]
fn the_remembered_version_follows_the_real_binary() {
    let Some(coder) = Coder::new() else { return };
    let version = || coder.command(&coder.terraform).args(["version", "-json"]).run().ok().json();
    let real = coder.command(&real_terraform().unwrap()).args(["version", "-json"]).run().ok().json();
    assert_eq!(version(), real);

    let remembered = fs::read_dir(coder.sandbox.path("home/terraform-versions")).unwrap().next().unwrap().unwrap();
    fs::write(remembered.path(), r#"{"terraform_version": "1.99.0"}"#).unwrap();
    assert_eq!(version()["terraform_version"], "1.99.0");
    fs::write(remembered.path(), "{").unwrap();
    assert_eq!(version(), real);
}

#[test]
fn with_no_real_terraform_a_terraform_template_is_told_so() {
    let Some(mut coder) = with_terraform_template() else { return };
    coder.env.push(("PATH", coder.sandbox.path("bin")));
    coder.job(&["import"]).failed_in("init").says("PULUMI_CODER_TERRAFORM");
}
