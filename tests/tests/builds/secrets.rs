//! No secret in a log, an error, a template's environment or a file that is left behind.

use std::net::TcpListener;

use pulumi_coder_tests::{
    RunExt,
    marked::{self, MARK},
};

use crate::{Desk, agent};

#[test]
fn a_program_that_prints_and_throws_every_secret_shows_none() {
    let desks = Desk::twins(
        r#"
password = coder.Parameter("password", default="", secret=True, mutable=True)
agent, owner = coder.Agent("main", os="linux", arch="amd64"), coder.get_workspace_owner()
secrets = pulumi.Output.all(agent.token, owner.session_token, owner.ssh_private_key, pulumi.Config().require_secret("key"),
    password.value, coder.ExternalAuth("git", provider_id="git").access_token).apply(" ".join)
def leak(text):
    print("printed", text); print(text, file=sys.stderr); pulumi.log.warn(text)
    if mode == "throw": raise ValueError(text)
    return text
pulumi.export("all", secrets)
compute.Command("machine", create='echo "echoed $ALL"; echo "$ALL" >&2; [ -z "$FAIL" ]', env={"ALL": secrets.apply(leak), "FAIL": mode})"#,
        r#"
const password = new coder.Parameter("password", { default: "", secret: true, mutable: true });
const agent = new coder.Agent("main", { os: "linux", arch: "amd64" }), owner = coder.getWorkspaceOwner();
export const all = pulumi.all([agent.token, owner.sessionToken, owner.sshPrivateKey, new pulumi.Config().requireSecret("key"),
  password.value, new coder.ExternalAuth("git", { providerId: "git" }).accessToken]).apply((all) => all.join(" "));
const leak = (text: string) => {
  console.log("printed", text); console.error(text); pulumi.log.warn(text);
  if (mode === "throw") throw new Error(text);
  return text;
};
new compute.Command("machine", { create: 'echo "echoed $ALL"; echo "$ALL" >&2; [ -z "$FAIL" ]', env: { ALL: all.apply(leak), FAIL: mode } });"#,
    );
    for desk in desks {
        desk.project("config: {key: {type: string, secret: true}}\n");
        desk.write(
            "context",
            r#"{"owner": {"session_token": "MARK-session", "ssh_private_key": "MARK-line-1\nMARK-line-2\n"},
                "external_auth_tokens": {"git": "MARK-git"}}"#,
        );
        let start = "start --verbose --context context --var key=MARK-variable -p password=MARK-parameter";
        let run = desk
            .build(&format!("{start} --json"))
            .ok()
            .says("printed [secret]")
            .says("echoed [secret]")
            .never_says("MARK");
        assert!(!run.stderr.contains(agent(&run.json())["token"].as_str().unwrap()));
        desk.build(start).ok().never_says("MARK");
        desk.run(&["state", "show", "state"]).ok().never_says("MARK");
        for mode in ["throw", "fail"] {
            desk.mode(mode).build(start).failed().never_says("MARK");
        }
    }
}

#[test]
fn neither_a_template_nor_a_provider_sees_our_secrets_but_cloud_credentials_arrive() {
    let desk = Desk::python(
        r#"disk("home")
pathlib.Path(SANDBOX, "program-environment").write_text(repr(dict(os.environ)) + repr(sys.argv))
compute.Command("env", create='env > "$SANDBOX/command-environment"')"#,
    );
    desk.project("config: {key: {type: string, secret: true}}\n");
    desk.write("context", r#"{"owner": {"session_token": "MARK-session"}}"#);
    let mut start = desk.cli(&["start", "t", "--var", "key=MARK-variable", "--context", "context"]);
    for name in
        ["CODER_PG_CONNECTION_URL", "CODER_PROVISIONER_DAEMON_KEY", "PULUMI_ACCESS_TOKEN", "PULUMI_CONFIG_PASSPHRASE"]
    {
        start.env(name, "MARK-host");
    }
    start.env("AWS_SECRET_ACCESS_KEY", "for-the-cloud").run().ok();
    for seen in ["program", "provider", "command"].map(|whose| desk.read(format!("{whose}-environment"))) {
        assert!(!seen.contains("MARK") && seen.contains("for-the-cloud"), "{seen}");
    }
    assert!(!desk.read("program-environment").contains("PULUMI_BACKEND_URL"));
}

#[test]
fn no_build_leaves_a_secret_in_any_file_but_its_state() {
    let desk = Desk::python("");
    marked::write(&desk, "t");
    desk.write("values", format!("key='{}'", marked::KEY));
    desk.write(
        "context",
        r#"{"owner": {"oidc_access_token": "MARK-oidc"}, "external_auth_tokens": {"git": "MARK-git"}}"#,
    );
    let build = |command: &str| {
        let flags = "--verbose --timings --var-file values --context context -p password=MARK-parameter";
        let run = desk.build(&format!("{command} {flags}")).never_says(MARK);
        assert_eq!(marked::files_holding(&desk, &[MARK]), ["context", "state", "values"], "{command}");
        run
    };
    build("start").ok().says("printed [secret]").says("echoed [secret]");
    for mode in marked::FAILURES {
        desk.mode(mode);
        build("start").failed();
    }
    desk.write("t/Pulumi.yaml", "broken");
    build("delete").ok();
}

#[test]
fn a_malformed_file_is_refused_without_its_secret() {
    let desk = Desk::python("");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    for (name, text, command) in [
        ("file", "key: [MARK-value", "start t --var-file file"),
        ("file", "a=b\nMARK-value", "start t --var-file file"),
        ("file", r#"{"owner": "MARK-value"}"#, "start t --context file"),
        ("file", r#"{"version": "MARK-value", "deployment": 1}"#, "export file"),
        ("file", r#"{"format": "pulumi-coder-state", "format_version": "MARK-value"}"#, "start t --state file"),
        ("file", "MARK-value\nMARK-value", &format!("serve --url http://{address} --key-file file")),
        ("t/pyproject.toml", "url = https://ci:MARK-value@example.com", "check t"),
        ("t/requirements.txt", &format!("--index-url http://ci:MARK-value@{address} --no-such-flag"), "check t"),
    ] {
        desk.write(name, text);
        let run = desk.run(&command.split(' ').collect::<Vec<_>>()).never_says(MARK).says("error: ");
        assert!(matches!(run.status, Some(1 | 2)), "{command}: {}", run.text());
    }
}
