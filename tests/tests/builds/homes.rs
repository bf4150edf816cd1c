//! Never lose a home.

use std::fs;

use pulumi_coder_tests::RunExt;

use crate::Desk;

fn disks() -> [Desk; 2] {
    let desks = Desk::twins(
        r#"
if mode == "broken": raise RuntimeError("broken on purpose")
if workspace.start_count: file("machine")
if mode != "no file": file("precious", protect=True)
if mode == "renamed": disk("house")
elif mode == "aliased": disk("house", aliases=[pulumi.Alias(name="home")])
elif mode == "moved": disk("home", zone="b")
elif mode == "unprotected": disk("home", protect=False)
elif mode != "no disk": disk("home")
if mode == "second disk": disk("data")"#,
        r#"
if (mode === "broken") throw new Error("broken on purpose");
if (workspace.startCount) file("machine");
if (mode !== "no file") file("precious", "", { protect: true });
if (mode === "renamed") disk("house");
else if (mode === "aliased") disk("house", "a", { aliases: [{ name: "home" }] });
else if (mode === "moved") disk("home", "b");
else if (mode === "unprotected") disk("home", "a", { protect: false });
else if (mode !== "no disk") disk("home");
if (mode === "second disk") disk("data");"#,
    );
    for desk in &desks {
        desk.build("start").ok();
        desk.write("cloud/home", "mine");
    }
    desks
}

#[test]
fn a_build_that_would_delete_or_replace_something_protected_fails_and_suggests_aliases() {
    for desk in disks() {
        for (mode, command, verb) in [
            ("no disk", "start", "delete \"home\""),
            ("no disk", "stop", "delete \"home\""),
            ("moved", "start", "replace \"home\""),
            ("no file", "stop", "delete \"precious\""),
        ] {
            desk.mode(mode).build(command).failed().says(verb).says("`aliases`");
            assert!(desk.read("cloud/home") == "mine" && desk.has("files/precious"), "{mode}");
        }
    }
}

#[test]
fn a_renamed_disk_is_not_made_anew_so_the_suggested_alias_mends_the_build() {
    for desk in disks() {
        desk.mode("renamed").build("start").failed().says("`aliases`");
        assert!(!desk.has("cloud/house"));
        desk.mode("aliased").build("start").ok();
        assert_eq!(desk.names(), ["house", "machine", "precious"]);
        assert_eq!(desk.read("cloud/home"), "mine");
    }
}

#[test]
fn a_disk_can_be_added_and_one_that_opts_out_can_be_dropped() {
    for desk in disks() {
        desk.mode("unprotected").build("start").ok();
        desk.mode("no disk").build("start").ok();
        assert!(!desk.has("cloud/home"));
        desk.mode("second disk").build("start").ok();
        assert!(desk.has("cloud/home") && desk.has("cloud/data"));
    }
}

#[test]
fn a_disk_that_vanished_is_reported_loudly() {
    for desk in disks() {
        desk.build("stop").ok().never_says("DATA LOST");
        fs::remove_file(desk.path("cloud/home")).unwrap();
        desk.build("start").ok().says("DATA LOST: \"home\"");
        assert!(desk.has("cloud/home"));
    }
}

#[test]
fn a_stop_whose_program_fails_destroys_nothing_and_a_delete_still_works() {
    for desk in disks() {
        desk.mode("broken").build("stop").failed().says("broken on purpose");
        assert_eq!(desk.names(), ["home", "machine", "precious"]);
        assert!(desk.has("files/machine"));
        desk.write("t/Pulumi.yaml", "not: [even yaml");
        desk.build("delete").ok();
        assert!(desk.names().is_empty() && !desk.has("cloud/home") && !desk.has("files/precious"));
    }
}

#[test]
fn a_delete_that_fails_leaves_the_disk_protected() {
    let desk = Desk::python(
        r#"compute.Command("stuck", create="true", delete="false", opts=pulumi.ResourceOptions(depends_on=[disk("home")]))"#,
    );
    desk.build("start").ok();
    desk.build("delete").failed();
    assert_eq!(desk.state()["resources"][0]["protected"], true);
}

#[test]
fn a_rotated_credential_blocks_neither_a_stop_nor_a_delete() {
    let desks = Desk::twins(
        r#"
if mode == "broken": raise RuntimeError("broken on purpose")
token = pulumi.Config().require_secret("token").apply(lambda text: text.upper() if mode == "derived" else text)
disk("home", provider=pulumi.ProviderResource("gcp", "cloud", {"token": token}))"#,
        r#"
if (mode === "broken") throw new Error("broken on purpose");
const token = new pulumi.Config().requireSecret("token").apply((text) => (mode === "derived" ? text.toUpperCase() : text));
disk("home", "a", { provider: new pulumi.ProviderResource("gcp", "cloud", { token }) });"#,
    );
    for desk in desks {
        desk.project("config: {token: {type: string, secret: true}}\n");
        let rotate = |token: &str, command: &str| {
            desk.write("token", token);
            desk.build(&format!("{command} --var token={}", token.to_lowercase())).never_says(token)
        };
        rotate("first-key", "start").ok();
        rotate("second-key", "stop").ok();
        desk.mode("broken");
        rotate("third-key", "delete").ok();
        assert!(!desk.has("cloud/home"));

        desk.mode("derived");
        rotate("FOURTH-KEY", "start").ok();
        rotate("FIFTH-KEY", "delete").ok();
        assert!(!desk.has("cloud/home"));
    }
}

#[test]
fn the_hosts_pulumi_settings_cannot_make_a_failed_build_go_on_to_delete() {
    let desk = Desk::python(
        r#"step = compute.Command("step", create="false" if mode else "true")
step.id.apply(lambda _: file("inner"))"#,
    );
    desk.build("start").ok();
    let mut start = desk.mode("failing").cli(&["start", "t", "--state", "state"]);
    start.env("PULUMI_CONTINUE_ON_ERROR", "true").env("PULUMI_OPTION_CONTINUE_ON_ERROR", "true").run().failed();
    assert!(desk.has("files/inner"));
}
