//! Pulumi's own language conformance suite, run against the host.
//!
//! The suite's programs are PCL, which the host does not convert, so ours stand in through `program_overrides`. The
//! suite still has the host generate, pack, install and run everything, and judges the result itself.

mod projects;
mod suite;

use std::{collections::BTreeMap, env, fs};

use pulumi_coder_tests::{checkout, skip, tools};

use self::{projects::Program, suite::Suite};

/// A spread of features at the least compiling, for every run of the tests.
const QUICK: [&str; 8] = [
    "l1-config-secret",
    "l1-stack-reference",
    "l2-component-call-simple",
    "l2-component-program-resource-ref",
    "l2-enum",
    "l2-invoke-secrets",
    "l2-resource-parent-inheritance",
    "l2-resource-secret",
];

#[test]
fn a_quick_part_of_the_suite_passes() {
    run(|name| QUICK.contains(&name), "quick");
}

/// `make conformance`. `ONLY` narrows it to the tests whose names hold one of its words.
#[test]
#[ignore = "takes minutes"]
fn the_whole_suite_scores_what_the_docs_say() {
    let only = env::var("ONLY").unwrap_or_default();
    let chosen = |name: &str| only.is_empty() || only.split_whitespace().any(|word| name.contains(word));
    let Some(Results { offered, passed }) = run(chosen, "whole") else { return };
    if !only.is_empty() {
        return;
    }
    let docs = fs::read_to_string(checkout().join("docs/rust-conformance.md")).unwrap();
    let mut levels = BTreeMap::<&str, (usize, usize)>::new();
    let mut unexplained = Vec::new();
    for name in &offered {
        let level = name.split('-').next().unwrap();
        let (score, total) = levels.entry(level).or_default();
        (*score, *total) = (*score + usize::from(passed.contains(name)), *total + 1);
        if passed.contains(name) == (docs.contains(&format!("`{name}`")) || docs.contains(&format!("`{level}-*`"))) {
            unexplained.push(name);
        }
    }
    let rows: Vec<_> =
        levels.iter().map(|(level, (score, total))| format!("| {level} | {score} | {total} |")).collect();
    println!("{}", rows.join("\n"));
    assert!(unexplained.is_empty(), "the docs must name exactly the tests that are left out: {unexplained:?}");
    assert!(rows.iter().all(|row| docs.contains(row)), "the docs give another score");
}

struct Results {
    offered: Vec<String>,
    passed: Vec<String>,
}

/// Runs the chosen tests that have a program, all of which must pass.
fn run(chosen: impl Fn(&str) -> bool, label: &str) -> Option<Results> {
    let tester = tools().join("pulumi-current/bin/pulumi-test-language");
    if !tester.exists() {
        skip("pulumi-test-language is not installed");
        return None;
    }
    // Cargo knows a crate by its path, so a folder that stays the same saves compiling the core SDK again.
    let folder = tools().join("rust/conformance");
    fs::create_dir_all(&folder).unwrap();
    let lock = fs::File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    let programs: Vec<_> = Program::all().into_iter().filter(|program| chosen(&program.test)).collect();
    assert!(!programs.is_empty(), "no program is chosen");
    let overrides = programs.iter().map(|program| (program.test.clone(), program.write(&folder.join("programs"))));
    let mut suite = Suite::start(&tester, &folder, overrides.collect());
    let (mut passed, mut failed) = (Vec::new(), Vec::new());
    for Program { test, .. } in programs {
        match suite.run(&test) {
            Ok(()) => {
                println!("pass {test}");
                passed.push(test);
            }
            Err(report) => {
                println!("FAIL {test}\n{report}");
                failed.push(test);
            }
        }
    }
    assert!(failed.is_empty(), "failed in the {label} suite: {failed:?}");
    Some(Results { offered: suite.tests(), passed })
}
