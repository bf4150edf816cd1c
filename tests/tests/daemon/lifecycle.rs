//! A template's whole life in each language, and prebuilds.

use serde_json::json;

use crate::{Rig, each, python, template};

fn whole_life(language: &str) {
    let Some(rig) = Rig::start(json!({"key_tags": {"provisioner": "pulumi"}}), &[]) else { return };
    let (server, sandbox) = (&rig.server, &rig.sandbox);
    let template = template(sandbox, language);
    sandbox.write(template.join("README.md"), "\u{feff}# Deux machines à louer\n");
    sandbox.run(&["check", language, "--var", "api_token=cloud-secret"]).ok().never_says("Claiming");

    // Only the tag in the mirror brings these jobs to a daemon that has one.
    let import = server.run("import", &template, json!({"variables": {"api_token": "cloud-secret"}}));
    let import = import.ok().says("size 1 in north");
    let detecting = ["Detecting persistent resources", "Detecting ephemeral resources"];
    assert_eq!(
        import["stages"],
        json!(["Setting up", "Parsing template parameters", detecting[0], detecting[1], "Cleaning Up"])
    );
    assert_eq!(import["readme"], "# Deux machines à louer\n");
    assert_eq!(import["workspace_tags"], json!({"provisioner": "\"pulumi\""}));
    assert_eq!(each(&import["variables"], "name"), ["api_token", "region"]);
    let imported = &import["result"]["template_import"];
    assert_eq!(each(&imported["start_resources"], "name"), ["gpu-machine", "home", "main-machine"]);
    assert_eq!(each(&imported["stop_resources"], "name"), ["home"]);
    assert_eq!(each(&imported["rich_parameters"], "name"), ["size"]);
    assert_eq!(imported["presets"][0]["prebuild"], json!({"instances": 2, "expiration_policy": {"ttl": 3600}}));
    assert_ne!(imported["plan"], "", "without a plan, Coder would not draw the form from the mirror");

    let values = json!({"parameters": {"size": "8"}, "variables": {"api_token": "cloud-secret", "region": "south"}});
    let dry_run = server.run("dry_run", &template, values.clone()).ok().says("size 8 in south");
    assert_eq!(dry_run["stages"], json!(["Setting up", detecting[0], "Cleaning Up"]));
    assert_eq!(each(&dry_run["result"]["template_dry_run"]["resources"], "name").len(), 3);
    assert!(!sandbox.path("home.log").exists(), "a rehearsal made something");

    let build = |kind: &str, stage: &str| {
        let report = server.run(kind, &template, values.clone()).ok();
        assert_eq!(report["stages"], json!(["Setting up", "Planning Infrastructure", stage, "Cleaning Up"]));
        let tokens = report["tokens"].as_object().unwrap().values();
        for secret in tokens.chain(report["secrets"].as_array().unwrap()).chain([&json!("cloud-secret")]) {
            let secret = secret.as_str().unwrap();
            assert!(!report.text().contains(secret) && !rig.daemon.log().contains(secret), "{}", report.text());
        }
        report
    };
    let on_machines = || json!({"gpu": sandbox.read("gpu.token"), "main": sandbox.read("main.token")});

    let prebuild = build("prebuild", "Starting workspace");
    assert_eq!(prebuild["tokens"], on_machines());
    let timings = &prebuild["result"]["workspace_build"]["timings"];
    assert!(each(timings, "resource").iter().any(|resource| resource.contains("main-machine")), "{timings}");

    let claim = build("claim", "Starting workspace");
    assert_eq!(claim["tokens"], prebuild["tokens"]);
    assert_eq!(claim["result"]["workspace_build"]["resource_replacements"], json!([]));
    assert_eq!([sandbox.read("main.log"), sandbox.read("gpu.log")], ["made\n", "made\n"]);

    build("stop", "Stopping workspace");
    assert!(!sandbox.path("main.token").exists());
    let restart = build("start", "Starting workspace");
    assert_eq!(restart["tokens"], on_machines());
    assert_ne!(restart["tokens"]["main"], prebuild["tokens"]["main"]);

    build("delete", "Destroying workspace");
    assert_eq!(sandbox.read("home.log"), "made\ngone\n");
    assert!(!sandbox.path("main.token").exists());
    rig.ends_clean();
}

#[test]
fn a_python_template_goes_from_import_to_delete() {
    whole_life("python");
}

#[test]
fn a_typescript_template_goes_from_import_to_delete() {
    whole_life("typescript");
}

#[test]
fn a_rust_template_goes_from_import_to_delete() {
    whole_life("rust");
}

const NAMED_AFTER_ITS_OWNER: &str = r#"
coder.WorkspacePreset("warm", prebuilds={"instances": 1})
agent = coder.Agent("main", os="linux", arch="amd64")
owner = coder.get_workspace_owner().name
compute.Command("box", create=f'printf %s "$TOKEN" > "$SANDBOX/token" # {owner}', env={"TOKEN": agent.token})
"#;

#[test]
fn a_claim_that_replaces_is_foreseen_by_check_and_reported_with_its_property() {
    let Some(rig) = Rig::plain() else { return };
    let template = python(&rig.sandbox, "owned", NAMED_AFTER_ITS_OWNER);
    rig.sandbox.run(&["check", "owned"]).ok().says("would replace \"box\"").says("because create changes");

    rig.server.run("prebuild", &template, json!({})).ok();
    let claim = rig.server.run("claim", &template, json!({})).ok();
    let replacements = &claim["result"]["workspace_build"]["resource_replacements"];
    assert!(matches!(each(replacements, "resource")[..], [only] if only.contains("box")), "{replacements}");
    assert_eq!(replacements[0]["paths"], json!(["create"]));

    // A start straight after the claim, as an update is, must leave the machine with the token that Coder is told.
    let update = rig.server.run("start", &template, json!({})).ok();
    assert_eq!(update["tokens"]["main"], rig.sandbox.read("token"));
}
