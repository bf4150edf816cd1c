//! The fault campaign's short form.

use std::process::Command;

use pulumi_coder_tests::RunExt;

#[test]
fn each_kind_of_fault_on_each_route_loses_no_state() {
    let run = Command::new(env!("CARGO_BIN_EXE_faults")).args(["--count", "25"]).run().ok();
    match run.stderr.lines().find(|line| line.starts_with("SKIPPED")) {
        Some(reason) => pulumi_coder_tests::skip(reason),
        None => assert_eq!(run.stdout.matches("| 1 | 1 | 1 | 1 | 1 |").count(), 5, "{}", run.text()),
    }
}
