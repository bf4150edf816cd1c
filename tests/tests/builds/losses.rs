//! Ways to lose track of a resource that the fault campaign can hit, each without its randomness.

use pulumi_coder_tests::{Run, binary, skip};

use crate::Desk;

#[test]
fn a_create_whose_provider_died_is_named_as_interrupted() {
    for desk in Desk::python_on_each_cli(r#"disk("fatal", depends_on=[disk("home")])"#) {
        desk.build("start").failed().says("interrupted while creating \"fatal\"").never_says("creating \"home\"");
        assert!(desk.has("cloud/fatal"));
        desk.build("delete").ok().says("interrupted while creating \"fatal\"");
    }
}

#[test]
fn a_start_finishes_a_replacement_that_was_cut_off_after_its_deletes() {
    let program = r#"
options = pulumi.ResourceOptions(delete_before_replace=True, replace_on_changes=["*"])
first = compute.Command("first", create=f'test ! -e "$SANDBOX/broken" # {mode}', opts=options)
compute.Command("second", create=first.id.apply(lambda _: f"true # {mode}"), opts=options)"#;
    for desk in Desk::python_on_each_cli(program) {
        desk.mode("old").build("start").ok();
        let broken = desk.write("broken", "");
        desk.mode("new").build("start").failed().says("second (compute:index:Command): deleted");
        std::fs::remove_file(broken).unwrap();
        desk.build("start").ok().says("second (compute:index:Command): created");
        assert_eq!(desk.names(), ["first", "second"]);
    }
}

/// Runs a shell script that has a disk of 1 MiB in `small`, and `pulumi-coder` as `$0`. `None` is a reported skip.
fn with_a_small_disk(desk: &Desk, script: &str) -> Option<Run> {
    let run = |script: &str| {
        let script = format!("mkdir -p small && mount -t tmpfs -o size=1m tmpfs small || exit; {script}");
        let mut command = desk.command("unshare");
        command.args(["--mount", "--map-root-user", "sh", "-c", &script]).arg(binary("pulumi-coder"));
        command.output().ok().map(Run::from)
    };
    if run("true").is_none_or(|probe| probe.status != Some(0)) {
        skip("mounting a disk is not allowed here");
        return None;
    }
    run(script)
}

#[test]
fn a_create_that_ends_after_the_disk_has_filled_is_saved() {
    let program = r#"compute.Command("filler", create='head -c 2000000 /dev/zero > "$SANDBOX/small/filler"; true')"#;
    for desk in Desk::python_on_each_cli(program) {
        let script = r#""$0" start t --state small/state; cp small/state state"#;
        let Some(run) = with_a_small_disk(&desk, script) else { return };
        run.ok().says("No space left");
        assert_eq!(desk.names(), ["filler"]);
    }
}

#[test]
fn a_build_that_cannot_save_at_all_fails_with_the_cause() {
    for desk in Desk::python_on_each_cli(r#"file("a")"#) {
        desk.build("start").ok();
        let script = r#"cp state small; head -c 2000000 /dev/zero > small/filler 2> /dev/null
            "$0" delete t --state small/state"#;
        let Some(run) = with_a_small_disk(&desk, script) else { return };
        run.failed().says("No space left").never_says("ended unexpectedly");
        assert!(desk.has("files/a"));
    }
}

#[test]
fn what_a_killed_first_save_left_is_removed() {
    let desk = Desk::python("");
    desk.write("state.part-AbC123", "half a state");
    desk.build("delete").ok();
    assert!(!desk.has("state.part-AbC123"));
}
