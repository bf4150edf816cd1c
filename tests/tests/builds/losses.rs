//! Ways to lose track of a resource that the fault campaign can hit, each without its randomness.

use pulumi_coder_tests::{RunExt, binary, skip};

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
fn a_create_that_ends_after_the_disk_has_filled_is_saved() {
    const ON_A_SMALL_DISK: &str =
        r#"mkdir small && mount -t tmpfs -o size=1m tmpfs small && { "$@"; cp small/state state; }"#;
    let program = r#"compute.Command("filler", create='head -c 2000000 /dev/zero > "$SANDBOX/small/filler"; true')"#;
    for desk in Desk::python_on_each_cli(program) {
        let unshare = || {
            let mut command = desk.command("unshare");
            command.args(["--mount", "--map-root-user"]);
            command
        };
        if !unshare().arg("true").output().is_ok_and(|probe| probe.status.success()) {
            return skip("mounting a disk is not allowed here");
        }
        let mut build = unshare();
        build.args(["sh", "-c", ON_A_SMALL_DISK, "sh"]).arg(binary("pulumi-coder"));
        build.args(["start", "t", "--state", "small/state"]).run().says("No space left").ok();
        assert_eq!(desk.names(), ["filler"]);
    }
}

#[test]
fn what_a_killed_first_save_left_is_removed() {
    let desk = Desk::python("");
    desk.write("state.part-AbC123", "half a state");
    desk.build("delete").ok();
    assert!(!desk.has("state.part-AbC123"));
}
