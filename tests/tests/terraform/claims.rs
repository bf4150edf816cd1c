//! Prebuilt workspaces, and their claims.

use serde_json::Value;

use crate::coder::{Coder, Job, field};

/// One machine for each agent. Each start of a machine adds its token to the file of its name.
fn program(agents: &str, greeting: &str) -> String {
    format!(
        r#"
import pulumi_coder as coder, pulumi_compute as compute
for name in {agents}:
    agent = coder.Agent(name, os="linux", arch="amd64")
    compute.Command(
        f"machine-{{name}}",
        create=f'echo "$TOKEN" >> "$SANDBOX/{{name}}"',
        env={{"TOKEN": agent.token, "GREETING": {greeting}}},
    )
"#
    )
}

fn tokens(job: &Job) -> Vec<String> {
    job.agents().iter().map(|agent| agent["token"].as_str().unwrap().to_owned()).collect()
}

fn prebuild_and_claim(coder: &Coder) -> (Job, Job) {
    let prebuild = coder.job(&["build", "-prebuild", "create", "-owner", "prebuilds"]).ok();
    // The server knows agents by ids of its own.
    let running = tokens(&prebuild).into_iter().enumerate().map(|(id, token)| format!("-running-token={id}={token}"));
    let running: Vec<_> = running.collect();
    let mut arguments = vec!["build", "-prebuild", "claim", "-owner", "claimant", "-workspace", "mine"];
    arguments.extend(running.iter().map(String::as_str));
    let claim = coder.job(&arguments).ok().never_says(&tokens(&prebuild)[0]);
    assert_eq!(tokens(&claim), tokens(&prebuild));
    (prebuild, claim)
}

#[test]
fn a_claim_keeps_every_agents_token_and_machine_until_a_restart() {
    for agents in [&["only"][..], &["first", "second"]] {
        let Some(coder) = Coder::with_python(&program(&format!("{agents:?}"), "''")) else { return };

        let (prebuild, claim) = prebuild_and_claim(&coder);
        let restart = coder.job(&["build", "-owner", "claimant", "-workspace", "mine"]).ok();

        assert_eq!(claim.0["replacements"], Value::Array(Vec::new()));
        assert!(!claim.commands().contains(&"show-text"));
        for ((name, old), new) in agents.iter().zip(tokens(&prebuild)).zip(tokens(&restart)) {
            assert_eq!(coder.sandbox.read(name), format!("{old}\n{new}\n"));
        }
    }
}

#[test]
fn a_claim_that_replaces_a_machine_reports_the_property() {
    let Some(coder) = Coder::with_python(&program("['only']", "coder.get_workspace_owner().name")) else { return };

    let (_, claim) = prebuild_and_claim(&coder);

    let replacements = &claim.0["replacements"];
    assert!(matches!(field(replacements, "resource")[..], [one] if one.contains("machine-only")), "{replacements}");
    let path = replacements[0]["paths"][0].as_str().unwrap().to_owned();
    assert!(path.starts_with("env"), "{path}");
    claim.says(&format!("show-text warn:   ~ {path} # forces replacement"));
}
