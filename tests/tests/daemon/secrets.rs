//! No secret in Coder's log, the daemon's own logs, or any file that a job leaves.

use pulumi_coder_tests::{
    coder_server::KEY,
    marked::{self, MARK},
};
use serde_json::json;

use crate::Rig;

#[test]
fn no_job_shows_or_leaves_a_secret() {
    let arguments = ["--verbose", "--log-json", "json.log", "--header", "Gateway=MARK-header"];
    let Some(rig) = Rig::start(json!({}), &arguments) else { return };
    marked::write(&rig.sandbox, "t");
    let values = json!({
        "debug": true, "variables": {"key": marked::KEY}, "parameters": {"password": "MARK-parameter"},
        "external_auth": {"git": "MARK-git"},
    });
    let run = |kind: &str, mode: &str| {
        rig.sandbox.write("mode", mode);
        let job = rig.server.run(kind, &rig.sandbox.path("t"), values.clone());
        let tokens = job["tokens"].as_object().into_iter().flat_map(|tokens| tokens.values());
        let given = job["secrets"].as_array().unwrap().iter().chain(tokens).map(|secret| secret.as_str().unwrap());
        let secrets: Vec<_> = given.filter(|secret| !secret.is_empty()).chain([MARK, KEY]).collect();
        assert!(secrets.iter().all(|secret| !job.text().contains(secret)), "{}", job.text());
        // The checkpoint goes a moment after Coder has the result.
        let mut files = marked::files_holding(&rig.sandbox, &secrets);
        files.retain(|file| !file.starts_with("home/daemon/checkpoints"));
        assert_eq!(files, [] as [&str; 0]);
        job
    };
    run("start", "").ok().says("printed [secret]").says("echoed [secret]");
    for mode in marked::FAILURES {
        run("start", mode).failed();
    }
    run("delete", "").ok();
    rig.ends_clean();
}
