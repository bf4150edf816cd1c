//! The GitLab CI template's scripts, run as a runner would, and the merge request report.

use pulumi_coder_tests::{Cli, RunExt, checkout};
use serde_json::{Value, json};

use crate::gitlab::GitLab;
use crate::site::{ADMIN, Site};

fn script(job: &str) -> String {
    let template = std::fs::read_to_string(checkout().join("deploy/state-server/pulumi.gitlab-ci.yml")).unwrap();
    let jobs: Value = serde_yaml_ng::from_str(&template).unwrap();
    let lines = [&jobs[".pulumi"]["before_script"], &jobs[job]["script"]]
        .into_iter()
        .flat_map(|lines| lines.as_array().unwrap());
    lines.map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_template_deploys_previews_and_references_with_id_tokens() {
    let (site, gitlab) = (Site::sqlite(), GitLab::start());
    let server = gitlab.serve(&site, &[]);
    let job = |cli, name: &str, user: &str, project: &str, folder: &str| {
        let token = gitlab.id_token(&server, user, json!({}));
        let mut shell = site.with_pulumi(site.sandbox.command("/bin/sh"), cli, &server.url, &token);
        shell.env("CI_PROJECT_DIR", site.sandbox.path("")).envs([
            ("CI_PROJECT_ID", project),
            ("STACK_DIR", folder),
            ("STACK", "eu-1"),
        ]);
        shell.args(["-ec", &script(name)]).run()
    };
    let program = |names: &str| {
        format!(
            "import pulumi\nfor n in '{names}':\n    pulumi.ComponentResource('t:i:C', n)\npulumi.export('key', pulumi.Output.secret('abc'))"
        )
    };
    let clis = Cli::all();
    let (old, new) = (clis[0], clis[clis.len() - 1]);
    site.sandbox.python("network", &program("ab"));
    job(old, ".pulumi-up", "maintainer", "1", "network").ok().says("3 created");
    let network = server.client(ADMIN).stack("gl-1/network/eu-1");
    let job_url = format!("{}/acme/infra/-/jobs/9001", gitlab.url);
    assert_eq!(network.get("/updates").ok()["updates"][0]["environment"]["verified.job"], job_url);

    site.sandbox.python("network", &program("bcd"));
    job(new, ".pulumi-preview", "developer", "1", "network").ok();
    assert_eq!(site.sandbox.read("pulumi-report.json"), "{\"create\":2,\"update\":0,\"delete\":1}\n");
    job(new, ".pulumi-up", "developer", "1", "network").says("it takes the Maintainer role").never_says("created");

    let reference = "import pulumi\npulumi.StackReference('gl-1/network/eu-1').get_output('key').apply(lambda key: print('length', len(key)))";
    site.sandbox.python("site", reference);
    job(new, ".pulumi-up", "outsider", "2", "site").says("reaches only its own project").never_says("length 3");
    network.call("PUT", "/protection", json!({"readers": ["gl-2"]})).ok();
    for cli in clis {
        job(cli, ".pulumi-up", "outsider", "2", "site").ok().says("length 3");
    }
}

#[test]
fn the_report_adds_previews_up_and_refuses_failed_ones() {
    let site = Site::sqlite();
    let preview = json!({"changeSummary": {"create": 1, "replace": 2, "update": 2_000_000, "same": 9}}).to_string();
    site.sandbox.write("utf8.json", format!("\u{feff}{preview}\r\n"));
    site.sandbox.write(
        "utf16.json",
        format!("\u{feff}{preview}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(
        site.run(&["report", "utf8.json", "utf16.json"]).ok().json(),
        json!({"create": 6, "update": 999_999, "delete": 4})
    );
    site.sandbox.write("failed.json", json!({"changeSummary": {}, "diagnostics": [{"severity": "error"}]}).to_string());
    site.run(&["report", "failed.json"]).failed().says("the preview failed");
    site.sandbox.write("export.json", r#"{"version": 3}"#);
    site.run(&["report", "export.json"]).failed().says("export.json: this is not the output");
    site.run(&["report"]).failed().says("standard input");
}
