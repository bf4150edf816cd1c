//! How time and memory grow with the number of resources. Memory is read from /proc, so this part needs Linux.

use std::{fs, process::Stdio, thread, time::Duration};

use pulumi_coder_tests::{Cli, Sandbox, coder_server::CoderServer};
use serde_json::json;

use crate::{REFILL, percentile, prepared, version};

/// A line of a file in a process's folder, in megabytes.
fn megabytes(process: impl std::fmt::Display, file: &str, field: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{process}/{file}")).unwrap_or_default();
    let kibibytes =
        text.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse::<f64>().ok());
    kibibytes.unwrap_or_default() * 1024.0 / 1e6
}

/// The resident memory of the daemon and all its children. Pages that they share count once for each.
fn resident(sandbox: &Sandbox) -> f64 {
    sandbox.processes().iter().map(|(id, _)| megabytes(id, "status", "VmRSS:")).sum()
}

pub fn print(clis: Vec<Cli>) {
    if clis.is_empty() || !cfg!(target_os = "linux") {
        return;
    }
    println!(
        "\nA first start in Python through the warm daemon, in milliseconds: the median of 3, and one run of 1,000.\n"
    );
    println!(
        "| Pulumi | 10 | 100 | 1,000 | 100 / 10 | 1,000 / 100 | Peak at 1,000 | Idle and warm | One-shot, our process |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for cli in clis {
        let (sandbox, server) =
            (prepared(cli, "python"), CoderServer::start(json!({})).expect("the stand-in server is built"));
        let own = one_shot_peak(&sandbox);
        let (mut daemon, template) = (server.daemon(&sandbox, &[]), sandbox.path("template"));
        server.run("import", &template, json!({})).ok();
        thread::sleep(2 * REFILL);
        let (idle, mut peak) = (resident(&sandbox), 0.0_f64);
        let [ten, hundred, thousand] = [(10, 3), (100, 3), (1000, 1)].map(|(count, runs)| {
            let variables = json!({ "resources": count.to_string() });
            server.run("import", &template, json!({ "variables": variables })).ok();
            let start = |run| {
                thread::sleep(REFILL);
                let id = server.submit(
                    "start",
                    &template,
                    json!({ "workspace": format!("w{count}-{run}"), "variables": variables }),
                );
                while count == 1000
                    && ["pending", "running"].contains(&server.job(&id)["status"].as_str().unwrap_or_default())
                {
                    peak = peak.max(resident(&sandbox));
                    thread::sleep(Duration::from_millis(250));
                }
                server.wait(&id).ok().took().as_secs_f64() * 1e3
            };
            percentile(&(0..runs).map(start).collect::<Vec<_>>(), 50)
        });
        daemon.stop();
        println!(
            "| {} | {ten:.0} | {hundred:.0} | {thousand:.0} | {:.1} | {:.1} | {peak:.0} MB | {idle:.0} MB | {own:.0} MB |",
            version(cli),
            hundred / ten,
            thousand / hundred,
        );
    }
}

/// The most that `pulumi-coder start` itself held.
fn one_shot_peak(sandbox: &Sandbox) -> f64 {
    let mut child =
        sandbox.cli(&["start", "template"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("it starts");
    let mut peak = 0.0_f64;
    while child.try_wait().expect("it can be waited for").is_none() {
        peak = peak.max(megabytes(child.id(), "status", "VmHWM:"));
        thread::sleep(Duration::from_millis(1));
    }
    assert!(child.wait().expect("it has ended").success());
    peak
}
