//! Jobs that fail or are cancelled, and what is left of the workspace afterwards.

use std::fs;

use pulumi_coder_tests::RunExt;
use serde_json::json;

use crate::coder::{Coder, items};

const HOME: &str = r#"
import pulumi, pulumi_coder as coder, pulumi_compute as compute
home = compute.Command("home", create='touch "$SANDBOX/disk"', delete='rm "$SANDBOX/disk"')
after_home = pulumi.ResourceOptions(depends_on=[home])
"#;

#[test]
fn a_failed_apply_stores_what_it_made() {
    let program = format!("{HOME}compute.Command('machine', create='echo out of capacity; exit 3', opts=after_home)");
    let Some(coder) = Coder::with_python(&program) else { return };

    let start = coder.job(&["build", "-watch-state"]).failed_in("apply").says("out of capacity");

    assert!(items(&start.0["timings"]).iter().any(|timing| timing["failed"] == true), "{}", start.0["timings"]);
    coder.job(&["build", "-transition", "destroy"]).ok();
    assert!(!coder.sandbox.path("disk").exists());
}

#[test]
fn a_cancelled_apply_stops_its_children_and_stores_what_it_made() {
    let program =
        format!("{HOME}compute.Command('machine', create='touch \"$SANDBOX/busy\"; sleep 900', opts=after_home)");
    let Some(coder) = Coder::with_python(&program) else { return };

    // A stop that was not prompt would end in the driver's SIGKILL, and not in this exit status.
    coder.job(&["build", "-cancel-when", "busy", "-watch-state"]).failed_in("apply").says("cancelled");

    assert_eq!(coder.sandbox.processes(), []);
    coder.job(&["build", "-transition", "destroy"]).ok();
    assert!(!coder.sandbox.path("disk").exists());
}

#[test]
fn a_cancelled_import_stops_its_children() {
    let program = "
import os, time
if os.path.exists(os.environ['SANDBOX'] + '/slow'):
    open(os.environ['SANDBOX'] + '/busy', 'w').close()
    time.sleep(900)
";
    let Some(coder) = Coder::with_python(program) else { return };
    coder.sandbox.write("slow", "");
    coder.job(&["import", "-cancel-when", "busy"]).failed_in("plan").says("cancelled");
    assert_eq!(coder.sandbox.processes(), []);
}

#[test]
fn a_workspace_is_deleted_though_its_template_is_broken() {
    let Some(coder) = Coder::with_python(HOME) else { return };
    coder.job(&["build"]).ok();
    coder.sandbox.write("box/__main__.py", "raise Exception('broken on purpose')");
    assert!(coder.job(&["build", "-transition", "stop"]).says("broken on purpose").0["error"].is_string());
    assert!(coder.sandbox.path("disk").exists());

    coder.sandbox.write("box/requirements.txt", "./no-such-folder\n");
    fs::remove_file(coder.sandbox.path("box/coder.tf")).unwrap();
    coder.job(&["build", "-transition", "destroy"]).ok();
    assert!(!coder.sandbox.path("disk").exists());
}

#[test]
fn damaged_state_is_refused_and_left_alone() {
    let Some(coder) = Coder::with_python(HOME) else { return };
    coder.job(&["build"]).ok();
    let half = coder.state()[..coder.state().len() / 2].to_owned();
    coder.sandbox.write("state", &half);
    for transition in ["start", "destroy"] {
        coder.job(&["build", "-transition", transition]).failed_in("plan").says("state");
    }
    assert_eq!(coder.state(), half);
}

#[test]
fn a_missing_or_stale_mirror_fails_the_import() {
    let Some(coder) = Coder::with_python("import pulumi_coder as coder\ncoder.Parameter('a', default='1')") else {
        return;
    };
    let mirror = coder.sandbox.read("box/coder.tf");
    coder.sandbox.write("box/coder.tf", format!("\u{feff}# Ours.\r\n{}", mirror.replace('\n', "\r\n")));
    coder.job(&["import"]).ok();
    coder.sandbox.write("box/coder.tf", mirror.replace("\"1\"", "\"2\""));
    coder.job(&["import"]).failed_in("plan").says("parameter \"a\" differs in default").says("pulumi-coder check");
    fs::remove_file(coder.sandbox.path("box/coder.tf")).unwrap();
    coder.job(&["import"]).failed_in("plan").says("coder.tf").says("pulumi-coder check");
}

#[test]
fn nearing_the_message_limit_draws_a_warning() {
    let Some(coder) = Coder::with_python(HOME) else { return };
    coder.job(&["build"]).ok().never_says("4 MiB");
    // Just short of the point of warning, so that only the state takes it over.
    let others: u64 = fs::read_dir(coder.sandbox.path("box"))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_file())
        .map(|entry| 512 + entry.metadata().unwrap().len().next_multiple_of(512))
        .sum();
    coder.sandbox.write("box/ballast", vec![b'x'; (3 << 20) - others as usize - 1024]);
    coder.job(&["import"]).ok().never_says("4 MiB");
    coder.job(&["build"]).ok().says("apply warn: The template's archive").says("even deleted");
}

#[test]
fn one_endless_line_neither_hangs_nor_fills_the_log() {
    let Some(coder) = Coder::with_python("print('\\x01y' * 1_000_000)") else { return };
    assert!(coder.job(&["build"]).ok().log().len() < 1 << 20);
}

#[test]
fn a_call_by_hand_is_sent_to_the_command_line() {
    let Some(coder) = Coder::new() else { return };
    let template = coder.sandbox.python("box", "");
    coder.sandbox.write("box/foreign", "PK\u{3}\u{4}");
    let terraform = |arguments: &[&str]| coder.command(&coder.terraform).args(arguments).current_dir(&template).run();
    terraform(&["plan"]).failed().says("pulumi-coder start");
    terraform(&["plan", "-out=plan"]).failed().says("pulumi-coder start");
    terraform(&["plan", "-out=plan", "-target=a.b"]).failed().says("-target");
    terraform(&["apply", "-auto-approve"]).failed().says("pulumi-coder start");
    terraform(&["apply", "foreign"]).failed().says("not a plan");
}

#[test]
fn a_plan_file_of_the_first_format_is_applied() {
    let Some(coder) = Coder::with_python(HOME) else { return };
    coder.sandbox.write("box/terraform.tfplan", include_str!("fixtures/format-1.tfplan"));
    let terraform = |arguments: &[&str]| {
        coder.command(&coder.terraform).args(arguments).current_dir(coder.sandbox.path("box")).run().ok()
    };
    assert_eq!(terraform(&["show", "-json", "terraform.tfplan"]).json()["resource_changes"], json!([]));
    terraform(&["apply", "terraform.tfplan"]);
    assert!(coder.sandbox.path("disk").exists());
}
