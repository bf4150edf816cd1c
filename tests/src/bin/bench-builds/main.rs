//! Times a ten-resource workspace on every route, beside real Terraform and plain Pulumi, in one run.
//!
//! Arguments: a number of rounds, and words that a row's name must hold, as in `bench-builds 3 warm python`.

mod growth;
mod routes;

use std::{env, fs, path::Path, time::Duration};

use pulumi_coder_tests::{Cli, Sandbox, checkout};

const LANGUAGES: [&str; 3] = ["rust", "python", "typescript"];
/// Long enough for the next engine and interpreter to have loaded.
const REFILL: Duration = Duration::from_millis(900);

/// One round's times in milliseconds: a first start, a stop, a restart, and on some routes a prebuild's claim.
type Round = Vec<f64>;
type Route<'a> = Box<dyn Fn(usize) -> Vec<Round> + 'a>;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let rounds = arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(7);
    let wanted = |name: &str| arguments.iter().all(|word| word.parse::<usize>().is_ok() || name.contains(word));

    println!("Milliseconds as median / 95th percentile of {rounds} rounds, and Terraform's time over that median.\n");
    println!("| Route | Pulumi | Start | Stop | Restart | Claim |\n|---|---|---|---|---|---|");
    // A shared machine's speed drifts by the minute, so each row is set against the Terraform rounds on either side of it.
    let mut terraform_round = routes::terraform();
    let mut terraform = vec![terraform_round()];
    for cli in Cli::all() {
        let mut rows: Vec<(String, Route)> = vec![
            ("plain Pulumi, python".into(), Box::new(move |rounds| routes::plain_pulumi(cli, rounds))),
            ("cold cache, command line, python".into(), Box::new(move |_| routes::cold(cli))),
        ];
        for language in LANGUAGES {
            rows.push((
                format!("one-shot, command line, {language}"),
                Box::new(move |rounds| routes::command_line(cli, language, rounds)),
            ));
        }
        rows.push(("one-shot, stand-in, python".into(), Box::new(move |rounds| routes::stand_in(cli, false, rounds))));
        rows.push(("warm, stand-in, python".into(), Box::new(move |rounds| routes::stand_in(cli, true, rounds))));
        for language in LANGUAGES {
            rows.push((
                format!("warm, daemon, {language}"),
                Box::new(move |rounds| routes::daemon(cli, language, REFILL, rounds)),
            ));
        }
        rows.push((
            "back to back, daemon, python".into(),
            Box::new(move |rounds| routes::daemon(cli, "python", Duration::ZERO, rounds)),
        ));
        for (name, measure) in rows.iter().filter(|(name, _)| wanted(&format!("{name} {cli:?}"))) {
            let ours = measure(rounds);
            terraform.push(terraform_round());
            print_row(name, version(cli), &ours, &terraform[terraform.len() - 2..]);
        }
    }
    print_row("Terraform, all its rounds", "", &terraform, &terraform);
    growth::print(Cli::all().into_iter().filter(|cli| wanted(&format!("growth {cli:?}"))).collect());
}

fn version(cli: Cli) -> &'static str {
    if cli == Cli::Oldest { "oldest" } else { "current" }
}

fn print_row(name: &str, pulumi: &str, rounds: &[Round], terraform: &[Round]) {
    let column =
        |rounds: &[Round], at: usize| rounds.iter().filter_map(|round| round.get(at).copied()).collect::<Vec<_>>();
    let cells = (0..4).map(|at| {
        let ours = column(rounds, at);
        if ours.is_empty() {
            return String::new();
        }
        // A claim is a start on existing state, which for Terraform is a restart. Of two rounds, the faster one counts.
        let (median, theirs) = (percentile(&ours, 50), percentile(&column(terraform, at.min(2)), 50));
        format!("{median:.0} / {:.0} ({:.1}x)", percentile(&ours, 95), theirs / median)
    });
    println!("| {name} | {pulumi} | {} |", cells.collect::<Vec<_>>().join(" | "));
}

/// By the nearest rank.
fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

/// Copies the workspace in `language` into the sandbox, as `template`.
fn copy_template(sandbox: &Sandbox, language: &str) {
    fn copy(sandbox: &Sandbox, from: &Path, to: &Path) {
        for entry in fs::read_dir(from).expect("the fixture exists").flatten() {
            if entry.path().is_dir() {
                copy(sandbox, &entry.path(), &to.join(entry.file_name()));
            } else {
                sandbox.write(to.join(entry.file_name()), fs::read(entry.path()).expect("the fixture is readable"));
            }
        }
    }
    copy(sandbox, &checkout().join("tests/fixtures/bench").join(language), Path::new("template"));
}

/// A sandbox whose `template` is prepared and has its mirror.
fn prepared(cli: Cli, language: &str) -> Sandbox {
    let sandbox = Sandbox::with_cli(cli);
    copy_template(&sandbox, language);
    sandbox.run(&["check", "template"]).ok();
    sandbox
}
