//! No secret in Coder's log, in an import's plan, or in a file on the host.

use pulumi_coder_tests::marked::{self, MARK};

use crate::coder::Coder;

#[test]
fn no_job_shows_or_leaves_a_secret() {
    let Some(coder) = Coder::new() else { return };
    marked::write(&coder.sandbox, "box");
    let key = format!("key={}", marked::KEY);
    coder.sandbox.run(&["check", "box", "--verbose", "--var", &key]).ok().never_says(MARK);
    let imported = coder.job(&["import", "-debug", "-var", &key]).ok();
    assert!(!imported.0.to_string().contains(MARK), "{}", imported.0);

    let build = |transition: &str, mode: &str| {
        coder.sandbox.write("mode", mode);
        let values = ["-var", &key, "-p", "password=MARK-parameter", "-external-auth", "git=MARK-git"];
        let job = coder.job(&[&["build", "-debug", "-transition", transition], &values[..]].concat());
        let secrets = [MARK, "owner-session-token", "owner-oidc-token", "server-secret"];
        assert_eq!(marked::files_holding(&coder.sandbox, &secrets), ["state"]);
        secrets.iter().fold(job, |job, secret| job.never_says(secret))
    };
    build("start", "").ok().says("printed [secret]").says("echoed [secret]");
    for mode in marked::FAILURES {
        build("start", mode).failed_in("apply");
    }
    build("destroy", "").ok();
}
