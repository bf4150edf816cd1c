//! Ctrl-C, kills, and two builds at once.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Child, Stdio},
};

use pulumi_coder_tests::{Cli, Run, Sandbox, wait_until};
use rustix::process::{Pid, Signal, kill_process};

use crate::{Desk, Language};

const SLOW: &str = r#"
first = file("first")
wait = 'touch "$SANDBOX/began"; while [ ! -e "$SANDBOX/go" ]; do sleep 0.05; done'
compute.Command("slow", create=wait, opts=pulumi.ResourceOptions(depends_on=[first, disk("home")]))"#;

/// Starts a build, and waits until it is inside the slow create.
fn stuck(desk: &Desk) -> Child {
    let child =
        desk.cli(&["start", "t", "--state", "state"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the slow create begins", || desk.has("began"));
    child
}

fn signal(id: i32, signal: Signal) {
    kill_process(Pid::from_raw(id).unwrap(), signal).unwrap();
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

#[test]
fn ctrl_c_leaves_saved_state_and_no_process() {
    for desk in Desk::python_on_each_cli(SLOW) {
        let build = stuck(&desk);
        signal(build.id() as i32, Signal::INT);
        finish(build).failed().says("cancelled");
        wait_until("no process is left", || desk.processes().is_empty());
        assert!(desk.names().starts_with(&["first".to_owned(), "home".to_owned()]));
        desk.build("delete").ok();
        assert!(!desk.has("files/first") && !desk.has("cloud/home"));
    }
}

#[test]
fn a_killed_engine_fails_the_build_names_the_interrupted_create_and_leaves_no_process() {
    for desk in Desk::python_on_each_cli(SLOW) {
        let build = stuck(&desk);
        let (engine, _) = desk.processes().into_iter().find(|(_, command)| command.contains("pulumi up")).unwrap();
        signal(engine, Signal::KILL);
        finish(build).failed().says("interrupted while creating \"slow\"");
        wait_until("no process is left", || desk.processes().is_empty());
        assert_eq!(desk.names(), ["first", "home"]);
    }
}

#[test]
fn after_our_own_kill_the_state_holds_every_finished_create_and_the_next_build_goes_on() {
    for desk in Desk::python_on_each_cli(SLOW) {
        let mut build = stuck(&desk);
        build.kill().unwrap();
        build.wait().unwrap();
        assert_eq!(desk.names(), ["first", "home"]);
        desk.write("go", "");
        desk.build("start").ok().says("interrupted while creating \"slow\"").never_says("first (compute");
        desk.build("stop").ok().never_says("interrupted");
        wait_until("the killed build's processes end", || desk.processes().is_empty());
    }
}

#[test]
fn a_cli_that_was_seen_to_journal_runs_with_checkpoints_off_and_still_survives_a_kill() {
    for cli in Cli::all() {
        let desk = Desk::new(Sandbox::with_cli(cli), Language::Python, SLOW);
        desk.write("go", "");
        desk.run(&["start", "t", "--workspace", "earlier"]).ok();
        ["go", "began"].iter().for_each(|name| fs::remove_file(desk.path(name)).unwrap());

        let mut build = stuck(&desk);
        let (engine, _) = desk.processes().into_iter().find(|(_, command)| command.contains("pulumi up")).unwrap();
        let environment = fs::read_to_string(format!("/proc/{engine}/environ")).unwrap();
        assert_eq!(environment.contains("PULUMI_SKIP_CHECKPOINTS=true"), cli == Cli::Current);
        build.kill().unwrap();
        build.wait().unwrap();
        assert_eq!(desk.names(), ["first", "home"]);
        desk.write("go", "");
        desk.build("delete").ok().says("interrupted while creating \"slow\"");
    }
}

#[test]
fn a_wrapper_that_now_runs_an_older_cli_is_stopped_before_it_changes_anything() {
    let [old, new] = Cli::all()[..] else { return };
    let desk = Desk::python(r#"file(mode)"#);
    fs::remove_file(desk.path("bin/pulumi")).unwrap();
    let wrapper = desk.write("bin/pulumi", "#!/bin/sh\nexec \"$(cat \"$SANDBOX/chosen\")\" \"$@\"\n");
    fs::set_permissions(wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    let build = |cli: Cli, file: &str| {
        desk.write("chosen", cli.path().display().to_string());
        desk.mode(file).build("start")
    };
    build(new, "one").ok();
    build(old, "two").failed().says("is now an older version");
    assert!(desk.has("files/one") && !desk.has("files/two"));
    build(old, "two").ok();
    assert_eq!(desk.names(), ["two"]);
}

#[test]
fn two_builds_on_one_state_file_cannot_run_at_once() {
    let desk = Desk::python(SLOW);
    let build = stuck(&desk);
    desk.build("delete").failed().says("another build is using");
    desk.run(&["state", "rm", "first", "state"]).failed().says("another build is using");
    desk.write("go", "");
    finish(build).ok();
    assert_eq!(desk.names(), ["first", "home", "slow"]);
}
