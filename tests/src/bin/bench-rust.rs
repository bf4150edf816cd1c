//! Times compiling the Rust `docker` starter: from nothing, and after a one-line edit, by Cargo and by the runner.
//!
//! The crates are downloaded beforehand. `--quick` does one round, and keeps what earlier runs compiled.

use std::time::Instant;

use pulumi_coder_tests::{Cli, RunExt, Sandbox, tools};

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let quick = std::env::args().any(|argument| argument == "--quick");
    let sandbox = if quick { Sandbox::default() } else { Sandbox::with_empty_cache(Cli::any()) };
    let target = if quick { tools().join("rust/bench") } else { sandbox.path("target") };
    sandbox.run(&["new", "docker", "template", "--language", "rust"]).ok();
    let cargo = |verb: &str| {
        sandbox
            .command("cargo")
            .arg(verb)
            .current_dir(sandbox.path("template"))
            .env("CARGO_TARGET_DIR", &target)
            .run()
            .ok();
    };
    let no_engine = format!("unix://{}", sandbox.path("docker.sock").display());
    let check = || drop(sandbox.cli(&["check", "template"]).env("DOCKER_HOST", &no_engine).run().ok());
    cargo("fetch");
    let cold = [seconds(|| cargo("build")), seconds(check)];

    let source = sandbox.read("template/src/main.rs");
    let line = r#"stat("cpu", "CPU","#;
    assert!(source.contains(line), "the starter no longer has the line that is edited");
    let (mut edited, mut unchanged) = ([vec![], vec![]], [vec![], vec![]]);
    for round in 0..if quick { 1 } else { 5 } {
        let label = format!(r#"stat("cpu", "CPU {} {round}","#, std::process::id());
        sandbox.write("template/src/main.rs", source.replace(line, &label));
        for times in [&mut edited, &mut unchanged] {
            times[0].push(seconds(|| cargo("build")));
            times[1].push(seconds(check));
        }
    }
    let (edited, unchanged) = (edited.map(median), unchanged.map(median));
    println!(
        "| Rust `docker` starter | First time | After a one-line edit | Unchanged | Edit / first |\n|---|---|---|---|---|"
    );
    for (row, name) in ["cargo build", "pulumi-coder check"].into_iter().enumerate() {
        let (cold, edited, unchanged) = (cold[row], edited[row], unchanged[row]);
        println!("| `{name}` | {cold:.1} s | {edited:.2} s | {unchanged:.2} s | {:.1}% |", 100.0 * edited / cold);
    }
}
