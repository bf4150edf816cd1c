//! A workspace's ordinary life.

use std::fs;

use pulumi_coder_tests::{Cli, RunExt, Sandbox, binary, checkout, wait_until};

use crate::{Desk, agent};

#[test]
fn the_local_starter_keeps_its_home_through_a_stop_and_its_process_does_not() {
    for (cli, language) in Cli::all().into_iter().flat_map(|cli| [(cli, "python"), (cli, "typescript")]) {
        let sandbox = Sandbox::with_cli(cli);
        let (template, root) = ("mes modèles/dev box", format!("home_root={}", sandbox.path("homes").display()));
        // A port that nothing listens on, so the agent's script keeps trying to download.
        sandbox.write("context.json", r#"{"url": "http://127.0.0.1:1"}"#);
        let build =
            |command| sandbox.run(&[command, template, "--var", &root, "--context", "context.json", "--json"]).ok();
        let agent_runs = || sandbox.processes().iter().any(|(_, command)| command.contains("agent.sh"));
        sandbox.run(&["new", "local", template, "--language", language]).ok();

        let first = build("start").json();
        wait_until("the agent's script runs", agent_runs);
        let home = fs::read_dir(sandbox.path("homes")).unwrap().next().unwrap().unwrap().path().join("home");
        fs::write(home.join("notes"), "mine").unwrap();
        assert!(!build("stop").stdout.contains("agents"));
        wait_until("the agent's script ends", || !agent_runs());

        let second = build("start").json();
        assert_eq!(fs::read_to_string(home.join("notes")).unwrap(), "mine");
        assert_eq!(agent(&first)["id"], agent(&second)["id"]);
        assert_ne!(agent(&first)["token"], agent(&second)["token"]);
        build("delete");
        assert!(!home.exists());
        wait_until("no process is left", || sandbox.processes().is_empty());
        assert_eq!(fs::read_dir(sandbox.path("home/builds")).unwrap().count(), 0);
    }
}

#[test]
fn the_demo_runs() {
    let sandbox = Sandbox::default();
    let mut demo = sandbox.command("bash");
    demo.arg(checkout().join("tools/demo.sh")).arg(binary("pulumi-coder")).env("DEMO_FOLDER", sandbox.path("demo"));
    demo.run().ok().says("The template is ready for Coder").says("holds \"my work\"").says("hello deleted");
}

#[test]
fn renaming_the_workspace_owner_or_project_replaces_nothing() {
    let program = r#"disk("home", zone=f"{pulumi.get_project()}-{pulumi.get_stack()}-{workspace.id}")
file("greeting", pulumi.Config().require("word") + pulumi.Config("renamed" if mode else "t").require("word"))"#;
    for desk in Desk::python_on_each_cli(program) {
        desk.project("config: {word: hi}\n");
        desk.build("start --workspace one --owner ann").ok();
        desk.write("cloud/home", "mine");
        desk.mode("renamed").write("t/Pulumi.yaml", "name: renamed\nruntime: python\nconfig: {word: ho}\n");
        desk.build("start --workspace two --owner bea").ok().never_says("home (gcp");
        assert_eq!((desk.read("cloud/home").as_str(), desk.read("files/greeting").as_str()), ("mine", "hoho"));
    }
}

#[test]
fn each_workspace_has_a_stack_of_its_own() {
    let desk = Desk::python(r#"pulumi.export("stack", pulumi.get_stack()); pulumi.export("id", workspace.id)"#);
    let outputs =
        |name| desk.run(&["start", "t", "--workspace", name, "--json"]).ok().json()["resources"][0]["metadata"].clone();
    let (one, two) = (outputs("one"), outputs("two"));
    assert_eq!(one[0]["value"], one[1]["value"]);
    assert_ne!(one, two);
    assert_eq!(one, outputs("one"));
}

#[test]
fn a_prepared_template_runs_its_program_once_for_a_build_and_never_for_a_delete() {
    let desk = Desk::python(r#"open(SANDBOX + "/runs", "a").write("x"); file("a")"#);
    desk.run(&["check", "t"]).ok();
    for (command, runs) in [("start", "x"), ("stop", "x"), ("delete", "")] {
        desk.write("runs", "");
        desk.build(command).ok();
        assert_eq!(desk.read("runs"), runs, "{command}");
    }
}

#[test]
fn a_dry_run_and_a_check_change_nothing() {
    let desk = Desk::python(r#"file("a")"#);
    desk.run(&["check", "t"]).ok().says("would create");
    desk.build("start --dry-run").ok().says("would create");
    assert!(!desk.has("files") && !desk.has("state"));
    desk.build("start").ok();
    let state = desk.read("state");
    desk.build("delete --dry-run").ok().says("would delete");
    assert!(desk.has("files/a") && desk.read("state") == state);
}

#[test]
fn a_cost_that_turns_up_unannounced_fails_once_and_is_then_previewed() {
    let desk = Desk::python(
        r#"open(SANDBOX + "/runs", "a").write("x")
box = file("box")
if coder.Parameter("big", type="bool", default=False).get_bool():
    coder.Metadata("cost", resource_id=box.id, daily_cost=7)"#,
    );
    desk.build("start -p big=true").failed().says("quota was not checked");
    desk.write("runs", "");
    assert_eq!(desk.build("start --json").ok().json()["resources"][0]["daily_cost"], 7);
    assert_eq!(desk.read("runs"), "xx");
}

#[test]
fn misuse_exits_with_2_and_a_failure_with_1() {
    let desk = Desk::python("");
    desk.run(&["start", "t", "-p", "no-equals-sign"]).exits(2).says("NAME=VALUE");
    desk.run(&["start", "t", "--workspace", "../up"]).exits(2).says("no workspace name");
    desk.run(&["new", "mainframe"]).exits(2).says("docker, kubernetes, local");
    desk.run(&["new", "local", "t"]).failed().says("not empty");
    desk.run(&["start", "nowhere"]).failed().says("is not a folder");
    desk.run(&["stop", "t"]).failed().says("no workspace \"t\" to stop");
    desk.run(&["delete", "t"]).ok();
}

#[test]
fn another_folder_of_the_same_name_does_not_take_a_workspace_over() {
    let desk = Desk::python(r#"file("a")"#);
    desk.run(&["start", "t"]).ok();
    desk.write("other/t/Pulumi.yaml", "name: t\nruntime: python\n");
    desk.write("other/t/__main__.py", "");
    desk.run(&["start", "other/t"]).failed().says("--workspace");
    assert!(desk.has("files/a"));
}

#[test]
fn a_delete_hook_runs_on_a_stop_and_does_not_block_a_delete() {
    let desk = Desk::python(
        r#"hook = pulumi.ResourceHook("note", lambda _: pathlib.Path(SANDBOX, "hooked").touch())
if workspace.start_count: file("machine", hooks=pulumi.ResourceHookBinding(before_delete=[hook]))"#,
    );
    desk.build("start").ok();
    desk.build("stop").ok();
    assert!(desk.has("hooked") && !desk.has("files/machine"));
    desk.build("start").ok();
    desk.build("delete").ok();
    assert!(!desk.has("files/machine"));
}
