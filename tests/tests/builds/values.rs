//! Parameters, presets and variables.

use crate::{Desk, Language};

const FORM: &str = r#"
size = coder.Parameter("size", type="number", default=2, mutable=True, validation={"min": 1, "max": 8, "error": "pick {min} to {max}"})
region = coder.Parameter("region", validation={"regex": "^[a-z]+$", "error": "letters only"})
reset = coder.Parameter("reset", type="bool", default=False, mutable=True, ephemeral=True)
coder.WorkspacePreset("large", parameters={"size": "8", "region": "north"})
file("values", f"{size.get_int()} {region.get_string()} {reset.get_bool()}")"#;

#[test]
fn a_bad_value_fails_with_the_authors_message_before_anything_changes() {
    let desk = Desk::python(FORM);
    desk.run(&["check", "t"]).ok();
    for (command, message) in [
        ("start -p region=north -p size=9", "pick 1 to 8"),
        ("start -p region=North", "letters only"),
        ("start", "\"region\": it is required"),
        ("start -p sise=1", "no parameter \"sise\""),
        ("start --preset huge", "use one of \"large\""),
        ("start --preset large --var x=1", "no variable \"x\""),
    ] {
        desk.build(command).failed().says(message);
        assert!(!desk.has("state") && !desk.has("files"), "{command}");
    }
}

#[test]
fn a_workspace_keeps_its_values_as_in_coder() {
    let desk = Desk::python(FORM);
    for (command, expected) in [
        ("start --preset large -p reset=true", "8 north True"),
        ("start", "8 north False"),
        ("start -p size=3", "3 north False"),
        ("stop", "3 north False"),
    ] {
        desk.build(command).ok();
        assert_eq!(desk.read("files/values"), expected, "{command}");
    }
    desk.build("start -p region=south").failed().says("not mutable");
}

#[test]
fn a_stop_never_fails_over_a_stored_value() {
    let desks = Desk::twins(
        r#"size = coder.Parameter("size", type="number" if mode else "string", default="1", validation={"max": 2} if mode else None)
file("size", str(size.get_int() if mode else size.get_string()))"#,
        r#"const size = new coder.Parameter("size", mode ? { type: "number", default: 1, validation: { max: 2 } } : { default: "1" });
file("size", String(mode ? size.getInt() : size.getString()));"#,
    );
    for desk in desks {
        desk.build("start -p size=large").ok();
        desk.mode("stricter").write("t/VERSION", "2");
        desk.build("start").failed().says("\"size\"");
        desk.build("stop").ok();
        desk.build("start -p size=2").ok();
    }
}

#[test]
fn a_preset_with_an_unknown_parameter_or_a_value_that_is_not_allowed_fails_the_import() {
    let desk = Desk::python("");
    for (values, message) in [(r#"{"sise": "1"}"#, "unknown parameter \"sise\""), (r#"{"size": "9"}"#, "\"size\"")] {
        desk.program(Language::Python, &format!("{FORM}\ncoder.WorkspacePreset('odd', parameters={values})"));
        desk.run(&["check", "t"]).failed().says("preset \"odd\"").says(message);
        assert!(!desk.has("t/coder.tf"));
    }
}

#[test]
fn a_declaration_that_changes_with_a_value_is_refused_by_check_and_by_the_build() {
    let desk = Desk::python(
        r#"if coder.Parameter("more", type="bool", default=False).get_bool(): coder.Parameter("extra", default="x")"#,
    );
    desk.run(&["check", "t"]).failed().says("parameter \"extra\" is new").says("`when`");
    desk.build("start -p more=true").failed().says("parameter \"extra\" is new");
}

#[test]
fn the_mirror_is_written_without_the_cloud_where_the_program_allows() {
    let desk = Desk::python(r#"coder.Parameter("zone", default="a"); disk("home")"#);
    desk.write("bin/pulumi-resource-gcp", "#!/bin/sh\necho no credentials >&2; exit 1");
    desk.run(&["check", "t", "--offline"]).ok();
    assert!(desk.read("t/coder.tf").contains("zone"));
    desk.write("t/coder.tf", "");
    desk.write("t/main.tf", "");
    desk.run(&["check", "t"])
        .failed()
        .says("up to date all the same")
        .says("main.tf is not run")
        .never_says("coder.tf is not");
    assert!(desk.read("t/coder.tf").contains("zone"));
}

#[test]
fn variables_are_typed_and_come_from_files_however_those_were_saved() {
    let desk = Desk::python(
        r#"config = pulumi.Config(); file("out", f"{config.require('city')} {config.require_int('n')} {config.get_bool('on')}")"#,
    );
    let project = "\u{feff}name: t\r\nruntime: python\r\nconfig:\r\n  city: {type: string}\r\n  n: 1\r\n  on: {type: boolean, default: False}\r\n";
    std::fs::remove_file(desk.path("t/Pulumi.yaml")).unwrap();
    desk.write("t/Pulumi.yml", project);
    desk.build("start").failed().says("required template variables need values: city; give each with `--var");
    desk.build("start --var city=x --var n=many").failed().says("\"n\": its value is not a whole number");
    desk.write(
        "vars",
        "\u{feff}city: Zürich\r\non: True\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.build("start --var-file vars --var n=3").ok();
    desk.build("stop").ok();
    assert_eq!(desk.read("files/out"), "Zürich 3 True");
}
