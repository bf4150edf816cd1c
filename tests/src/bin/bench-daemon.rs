//! 500 builds through one daemon, 8 at a time: none may be lost, nothing may be left, and its memory must stay flat.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use pulumi_coder_tests::{Sandbox, coder_server::CoderServer};
use serde_json::json;

const LIFE: [&str; 5] = ["prebuild", "claim", "stop", "start", "delete"];
const MEMORY_LIMIT_MB: f64 = 100.0;
/// How much more memory the last quarter of the builds may take than the second.
const GROWTH_LIMIT: f64 = 1.1;

/// Each resource is a file, so one that a lost state orphaned is still there at the end.
const PROGRAM: &str = r#"
import pulumi_coder as coder
import pulumi_compute as compute

workspace = coder.get_workspace()
coder.Parameter("size", type="number", default="1", mutable=True)
agent = coder.Agent("main", os="linux", arch="amd64")
coder.App("editor", agent_id=agent.id, slug="editor", url="http://localhost:8080")
path = f'"$SANDBOX/made/{workspace.id}"'
compute.Command("home", create=f"set -C; echo > {path}.home", delete=f"rm {path}.home")
if workspace.start_count:
    compute.Command("box", create=f"set -C; echo > {path}.box", delete=f"rm {path}.box", env={"TOKEN": agent.token})
"#;

fn megabytes(process: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).expect("this benchmark needs Linux's /proc");
    let line = status.lines().find_map(|line| line.strip_prefix(field)?.trim().strip_suffix(" kB"));
    line.and_then(|size| size.parse::<f64>().ok()).expect("the kernel reports memory in kB") * 1024.0 / 1e6
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}

fn main() -> ExitCode {
    let quick = env::args().any(|argument| argument == "--quick");
    let (workspaces, at_once) = if quick { (4, 2) } else { (100, 8) };
    let Some(server) = CoderServer::start(json!({})) else { return ExitCode::FAILURE };
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.path("made")).expect("the sandbox is writable");
    let template = sandbox.python("load", PROGRAM);
    sandbox.run(&["check", "load"]).ok();
    let mut daemon = server.daemon(&sandbox, &["--concurrency", &at_once.to_string()]);
    server.run("import", &template, json!({})).ok();

    // The server hands out a workspace's builds one after another, so every slot has a workspace of its own.
    let began = Instant::now();
    let builds = (0..workspaces).flat_map(|number| LIFE.map(|kind| (kind, format!("w{number}"))));
    let jobs: Vec<_> = builds.map(|(kind, name)| server.submit(kind, &template, json!({"workspace": name}))).collect();
    let (mut lost, mut seconds, mut memory) = (0, Vec::new(), Vec::new());
    for job in &jobs {
        let report = server.wait(job);
        if report["status"] != "succeeded" {
            lost += 1;
            eprintln!("{} failed:\n{}", report["kind"], report.text());
        }
        seconds.push(report.took().as_secs_f64());
        memory.push(megabytes(daemon.id(), "VmRSS:"));
    }
    let (elapsed, peak) = (began.elapsed().as_secs_f64(), megabytes(daemon.id(), "VmHWM:"));
    daemon.stop();

    let processes = sandbox.processes();
    let home = fs::read_dir(sandbox.path("home")).into_iter().flatten().flatten().map(|entry| entry.path());
    // These two are the host's, and do not grow with its builds.
    let home = home.filter(|path| !path.ends_with("cache") && !path.ends_with("journaling"));
    let folders = home.chain([sandbox.path("tmp"), sandbox.path("made")]);
    let files: Vec<_> = folders.flat_map(|folder| files_in(&folder)).collect();
    let quarters: Vec<_> = memory.chunks(memory.len() / 4).map(median).collect();
    let growth = quarters[3] / quarters[1];

    println!("{} builds, {at_once} at a time, in {elapsed:.1} s (median build {:.2} s)", jobs.len(), median(&seconds));
    println!("Daemon's resident memory, median of each quarter: {quarters:.1?} MB");
    let results = [
        (format!("builds lost: {lost}"), lost == 0),
        (format!("processes left: {} {processes:?}", processes.len()), processes.is_empty()),
        (format!("files left: {} {files:?}", files.len()), files.is_empty()),
        (format!("peak memory: {peak:.1} MB (limit {MEMORY_LIMIT_MB})"), peak < MEMORY_LIMIT_MB),
        (format!("last quarter's memory over the second's: {growth:.3} (limit {GROWTH_LIMIT})"), growth < GROWTH_LIMIT),
    ];
    for (result, met) in &results {
        println!("{:6} {result}", if *met { "ok" } else { "MISSED" });
    }
    if results.iter().all(|(_, met)| *met) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
