//! What changed outside a build is found, by the runner for our own providers and otherwise by the engine.

use std::fs;

use crate::Desk;

#[test]
fn the_engine_refreshes_only_after_drift_or_for_another_provider() {
    let program = r#"agent = coder.Agent("main", os="linux", arch="amd64")
coder.CodeServer("editor", agent_id=agent.id)
file("secret", pulumi.Output.secret("hidden"))
file("notes", "kept", provider=compute.Provider("second"))
compute.Command("once", create="true")
if mode: disk("home")"#;
    for desk in Desk::python_on_each_cli(program) {
        let start = || desk.build("start --verbose").ok();
        start();
        start().never_says("refreshed");

        desk.write("files/notes", "edited");
        start().says("refreshed");
        assert_eq!(desk.read("files/notes"), "kept");
        start().never_says("refreshed");

        desk.mode("with a disk");
        start();
        start().says("refreshed");
    }
}

#[test]
fn a_template_can_opt_out_of_the_refresh() {
    let desk = Desk::python(r#"disk("home")"#);
    desk.project("options: {refresh: never}\n");
    desk.build("start").ok();
    fs::remove_file(desk.path("cloud/home")).unwrap();
    desk.build("start").ok();
    assert!(!desk.has("cloud/home"));
}
