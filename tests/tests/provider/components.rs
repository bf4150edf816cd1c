//! The components in a real build, and their scripts, each run twice with awkward inputs.

use std::{fs, net::TcpListener};

use pulumi_coder_tests::{RunExt, Sandbox, tools};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::machine::{AWKWARD, Machine, Server};

/// Writes a template with `declarations`, in which `given` is a dictionary and `agent` is hosted on start.
fn template(sandbox: &Sandbox, given: Value, declarations: &str) {
    let start = r#"
import json, pulumi, pulumi_coder as coder, pulumi_compute as compute
agent = coder.Agent("main", os="linux", arch="amd64")
if coder.get_workspace().start_count:
    compute.Command("box", create="true", env={"CODER_AGENT_TOKEN": agent.token})
"#;
    sandbox.python("template", &format!("{start}given = json.loads({})\n{declarations}\n", json!(given.to_string())));
}

fn agent(graph: &Value) -> &Value {
    &graph["resources"][0]["agents"][0]
}

/// The scripts of a started workspace, by their components' names.
fn scripts(sandbox: &Sandbox, given: Value, declarations: &str, flags: &[&str]) -> Vec<String> {
    template(sandbox, given, declarations);
    let graph = sandbox.run(&[&["start", "template", "--json"], flags].concat()).ok().json();
    let scripts = agent(&graph)["scripts"].as_array().unwrap().iter();
    scripts.map(|script| script["script"].as_str().unwrap().to_owned()).collect()
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn all_five_reach_the_agent_at_import_and_in_a_build() {
    let sandbox = Sandbox::default();
    let declarations = r#"
editor = coder.CodeServer("editor", agent_id=agent.id, folder="/home/a b&c", order=1)
coder.JetBrains("ides", agent_id=agent.id, folder="/home/a b", builds={"GO": "253.1"})
clone = coder.GitClone("repo", agent_id=agent.id, url=pulumi.Output.secret("https://u:hunter2@example.com/r.git"), folder_name="r")
coder.Dotfiles("dotfiles", agent_id=agent.id)
coder.CoderLogin("login", agent_id=agent.id)
coder.WorkspacePreset("go", parameters={"jetbrains_ides": ["GO", "RR"]})
pulumi.export("repo", clone.repo_dir)
"#;
    template(&sandbox, json!({}), declarations);
    let plan = sandbox.run(&["check", "template", "--json"]).ok().never_says("hunter2").json();
    assert_eq!(column(&plan["parameters"], "name"), json!(["dotfiles_uri", "jetbrains_ides"]));
    assert_eq!(column(&agent(&plan)["scripts"], "display_name"), json!(["Dotfiles", "code-server", "Git Clone"]));
    assert_eq!(column(&agent(&plan)["apps"], "url"), json!(["http://localhost:13337/?folder=/home/a%20b%26c"]));

    sandbox.write("context.json", r#"{"url": "https://coder.example.com", "owner": {"session_token": "s3ssion"}}"#);
    let flags = ["--preset", "go", "--workspace", "dev", "--owner", "ada", "--context", "context.json"];
    let run = sandbox.run(&[&["start", "template", "--json"][..], &flags].concat()).ok();
    assert!(!run.stderr.contains("s3ssion") && !run.stderr.contains("hunter2"), "{}", run.stderr);
    let graph = run.json();
    assert_eq!(column(&agent(&graph)["apps"], "slug"), json!(["code-server", "jetbrains-go", "jetbrains-rr"]));
    let link = "jetbrains://gateway/coder?url=https://coder.example.com&owner=ada&workspace=dev&folder=/home/a%20b\
        &ide_product_code=GO&ide_build_number=253.1&token=$SESSION_TOKEN";
    assert_eq!(agent(&graph)["apps"][1]["url"], link);
    assert_eq!(column(&agent(&graph)["extra_envs"], "value"), json!(["s3ssion", "https://coder.example.com"]));
    assert_eq!(
        graph["resources"].as_array().unwrap().last().unwrap()["metadata"],
        json!([{ "key": "repo", "value": "~/r" }])
    );
    for command in ["stop", "delete"] {
        sandbox.run(&[command, "template", "--workspace", "dev"]).ok();
    }
}

#[test]
fn bad_inputs_fail_the_import_together() {
    let sandbox = Sandbox::default();
    template(
        &sandbox,
        json!({}),
        r#"coder.CodeServer("editor", agent_id=agent.id, folder="~/a", version="../x", port=0)"#,
    );
    let run = sandbox.run(&["check", "template"]).failed();
    run.says(r#"code-server "editor": port is 0; use a whole number from 1 to 65535"#)
        .says(r#"folder is "~/a"; use an absolute path"#)
        .says(r#"version is "../x"; use a release's number"#);
}

/// Records its calls, and serves `/healthz` until the sandbox is gone.
const CODE_SERVER: &str = r#"#!/bin/sh
printf '%s\n' "$*" >>"$SANDBOX/calls"
case $1 in
--list-extensions) cat "$SANDBOX/extensions" ;;
--install-extension=*) printf '%s\n' "${1#*=}" >>"$SANDBOX/extensions" ;;
*) echo $$ >"$SANDBOX/pid"; exec "$PYTHON" -m http.server -b "${4%:*}" -d "$SANDBOX/site" "${4#*:}" ;;
esac
"#;

/// Ends the stand-in server, whatever became of the test.
struct Stopper<'a>(&'a Sandbox);

impl Drop for Stopper<'_> {
    fn drop(&mut self) {
        let id = fs::read_to_string(self.0.path("pid")).ok().and_then(|text| Pid::from_raw(text.trim().parse().ok()?));
        id.map(|id| kill_process(id, Signal::KILL));
    }
}

#[test]
fn code_server_is_downloaded_configured_and_started_once() {
    for tool in ["curl", "wget"] {
        let Some(machine) = Machine::with(&[tool]) else { continue };
        let sandbox = &machine.sandbox;
        let _stopper = Stopper(sandbox);
        machine.install("release/bin/code-server", CODE_SERVER);
        sandbox.write("site/healthz", "");
        sandbox.write("extensions", "");
        sandbox.command("tar").args(["-czf", "release.tar.gz", "release"]).run().ok();
        let archive = fs::read(sandbox.path("release.tar.gz")).unwrap();
        let server = Server::start(vec![("404 Not Found", vec![]), ("200 OK", "<html>".into()), ("200 OK", archive)]);
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let given = json!({
            "download_url": format!("{}/it's/", server.url), "version": "4.1.0", "port": port,
            "install_dir": format!("~/{AWKWARD}"), "extensions": ["a.b", AWKWARD], "settings": { "title": AWKWARD, "size": 14 },
        });
        let script = &scripts(sandbox, given, r#"coder.CodeServer("editor", agent_id=agent.id, **given)"#, &[])[0];
        let run = || machine.sh(script).env("PYTHON", tools().join("venv/bin/python")).run();

        run().failed().says("cannot download code-server-4.1.0-");
        run().failed().says("is not a release");
        run().ok().says("code-server is running.");
        let settings = machine.home.join(".local/share/code-server/User/settings.json");
        let written: Value = serde_json::from_slice(&fs::read(&settings).unwrap()).unwrap();
        assert_eq!(written, json!({ "title": AWKWARD, "size": 14 }));
        fs::write(&settings, "the user's own").unwrap();
        run().ok().says("already running");

        assert_eq!(fs::read_to_string(settings).unwrap(), "the user's own");
        assert_eq!(sandbox.read("extensions"), format!("a.b\n{AWKWARD}\n"));
        assert_eq!(sandbox.read("calls").matches(&format!("--auth none --bind-addr 127.0.0.1:{port}")).count(), 1);
        assert!(server.paths().len() == 3 && server.paths()[2].starts_with("/it's/v4.1.0/code-server-4.1.0-"));
        assert_eq!(fs::read_dir(machine.home.join(AWKWARD)).unwrap().count(), 2, "the release and its log");
        assert!(!machine.home.join("oops").exists());
    }
}

#[test]
fn git_clones_once_and_never_touches_the_users_work() {
    let Some(machine) = Machine::with(&["git"]) else { return };
    let origin = machine.sandbox.path(format!("{AWKWARD}.git"));
    let make = r#"git init -q -b main "$0" && cd "$0" && git config user.name a && git config user.email a@example.com &&
        git commit -q --allow-empty -m one && git checkout -q -b "it's" && touch file && git add file &&
        git commit -q -m two && git checkout -q main"#;
    machine.sh(make).arg(&origin).run().ok();
    let declarations = r#"
coder.GitClone("a", agent_id=agent.id, url="file://" + given["origin"], base_dir="$HOME/my code/", branch="it's", depth=1)
coder.GitClone("b", agent_id=agent.id, url="--upload-pack=touch oops", folder_name="failed")
coder.GitClone("c", agent_id=agent.id, url="")
"#;
    let scripts = scripts(&machine.sandbox, json!({ "origin": origin }), declarations, &[]);
    let clone = machine.home.join("my code").join(AWKWARD);
    machine.sh(&scripts[0]).run().ok().says("Cloned into");
    assert_eq!(machine.sh("git log --format=%s").current_dir(&clone).run().ok().stdout, "two\n");
    fs::write(clone.join("file"), "work").unwrap();
    machine.sh(&scripts[0]).run().ok().says("left as it is");
    assert_eq!(fs::read_to_string(clone.join("file")).unwrap(), "work");

    assert_ne!(machine.sh(&scripts[1]).run().says("does not exist").status, Some(0));
    machine.sh(&scripts[2]).run().ok().says("No repository is set");
    assert_eq!(machine.sh("ls -A . 'my code'").run().stdout, format!(".:\nmy code\n\nmy code:\n{AWKWARD}\n"));
}

#[test]
fn dotfiles_hands_the_users_answer_to_the_coder_command_as_one_argument() {
    let Some(machine) = Machine::with(&["git"]) else { return };
    machine.install("tools/coder", "#!/bin/sh\nprintf '<%s>' \"$@\"");
    let declarations = r#"
coder.Dotfiles("a", agent_id=agent.id, branch="it's new")
coder.Dotfiles("b", agent_id=agent.id, parameter_name="unanswered")
coder.Dotfiles("c", agent_id=agent.id, url="--config=x")
"#;
    let scripts = scripts(&machine.sandbox, json!({}), declarations, &["-p", &format!("dotfiles_uri={AWKWARD}")]);
    for _ in 0..2 {
        assert_eq!(
            machine.sh(&scripts[0]).run().ok().stdout,
            format!("<dotfiles><--yes><--branch=it's new><--><{AWKWARD}>")
        );
    }
    machine.sh(&scripts[1]).run().ok().says("No dotfiles repository");
    machine.sh(&scripts[2]).run().failed().says("cannot start with a hyphen");
    assert!(!machine.home.join("oops").exists());
}
