//! The state server, on SQLite with every commit synced, against Pulumi's local file backend.

mod load;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Instant;

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, tools};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const TOKEN: &str = "bench";

/// Components need no provider, so the time is the engine's and the backend's. Each has about 1 KB of outputs.
const PROGRAM: &str = r#"
import hashlib, os, pulumi
for n in range(int(os.environ["RESOURCES"])):
    outputs = {f"key{k}": hashlib.sha256(f"{n} {k}".encode()).hexdigest() for k in range(12)}
    pulumi.ComponentResource("bench:index:Part", f"part-{n}").register_outputs(outputs)
"#;

struct Server {
    url: String,
    process: Child,
}

impl Server {
    fn start(sandbox: &Sandbox, data: &str) -> Result<Self> {
        let mut command = sandbox.command(binary("pulumi-state-server"));
        command.args(["--data", data, "--listen", "127.0.0.1:0"]).env("PULUMI_STATE_SERVER_ADMIN_TOKEN", TOKEN);
        let mut server = Self { url: String::new(), process: command.stdout(Stdio::piped()).spawn()? };
        let line = BufReader::new(server.process.stdout.take().ok_or("no output")?).lines().next();
        server.url = line.ok_or("the server did not start")??.replace("Listening on ", "");
        Ok(server)
    }

    /// Linux only.
    fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Bench {
    sandbox: Sandbox,
    rounds: usize,
}

impl Bench {
    fn pulumi(&self, cli: Cli, backend: &str, resources: usize, arguments: &str) -> Run {
        let path = format!("{0}/venv/bin:{0}/pulumi-oldest/bin:/usr/bin:/bin", tools().display());
        let mut command = self.sandbox.command(cli.path());
        command.current_dir(self.sandbox.path("app")).args(arguments.split(' ')).arg("--non-interactive");
        command.env("PATH", path).env("RESOURCES", resources.to_string()).env("PULUMI_BACKEND_URL", backend);
        command.env("PULUMI_ACCESS_TOKEN", TOKEN).env("PULUMI_CONFIG_PASSPHRASE", "bench").run().ok()
    }

    fn file_backend(&self, folder: &str) -> Result<String> {
        std::fs::create_dir(self.sandbox.path(folder))?;
        Ok(format!("file://{}", self.sandbox.path(folder).display()))
    }

    /// Takes turns on the server (side 0) and the file backend (side 1), and prints the medians of `seconds`.
    fn compare(&self, what: &str, target: &str, mut seconds: impl FnMut(usize, usize) -> f64) {
        let turns: Vec<_> = (0..self.rounds).map(|round| [seconds(0, round), seconds(1, round)]).collect();
        let [server, files] = [0, 1].map(|side| {
            let mut times: Vec<_> = turns.iter().map(|turn| turn[side]).collect();
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        println!(
            "{what}: server {server:.2} s, file backend {files:.2} s, ratio {:.3} (target {target})",
            server / files
        );
    }
}

fn timed(work: impl FnOnce() -> Run) -> (f64, Run) {
    let start = Instant::now();
    let run = work();
    (start.elapsed().as_secs_f64(), run)
}

fn main() -> Result<()> {
    let quick = std::env::args().any(|argument| argument == "--quick");
    let (rounds, resources, stacks, updates) = if quick { (1, 10, 20, 4) } else { (5, 200, 1000, 100) };
    let bench = Bench { sandbox: Sandbox::with_empty_cache(Cli::any()), rounds };
    let runtime = tokio::runtime::Runtime::new()?;
    bench.sandbox.python("app", PROGRAM);
    println!("State server: medians of {rounds} turns");

    let server = Server::start(&bench.sandbox, "up-data")?;
    let backends = [server.url.clone(), bench.file_backend("up-files")?];
    for cli in Cli::all() {
        bench.compare(&format!("{cli:?} CLI, first `up` of {resources} resources"), "1 at most", |side, round| {
            bench.pulumi(cli, &backends[side], 0, &format!("stack init {cli:?}-{side}-{round}"));
            let (seconds, run) = timed(|| bench.pulumi(cli, &backends[side], resources, "up --yes --skip-preview"));
            run.says(&format!("{} created", resources + 1));
            seconds
        });
    }
    let large = bench.pulumi(Cli::any(), &server.url, 0, &format!("stack export --stack {:?}-0-0", Cli::any())).json();

    // Both backends get copies of one stack that the CLI deployed.
    let (server, each) = (Server::start(&bench.sandbox, "ls-data")?, resources / 4);
    let backends = [server.url.clone(), bench.file_backend("ls-files")?];
    bench.pulumi(Cli::any(), &backends[1], 0, "stack init copy-0");
    bench.pulumi(Cli::any(), &backends[1], each, "up --yes --skip-preview");
    let export = bench.pulumi(Cli::any(), &backends[1], 0, "stack export").stdout;
    let file = bench.sandbox.read("ls-files/.pulumi/stacks/app/copy-0.json");
    let api = load::Api::new(&server.url)?;
    for name in (0..stacks).map(|n| format!("copy-{n}")) {
        bench.sandbox.write(format!("ls-files/.pulumi/stacks/app/{name}.json"), file.replace("copy-0", &name));
        runtime.block_on(api.create(&name, export.replace("copy-0", &name)))?;
    }
    for cli in Cli::all() {
        bench.compare(
            &format!("{cli:?} CLI, `stack ls` of {stacks} stacks of {each} resources"),
            "under 0.1",
            |side, _| {
                let (seconds, run) = timed(|| bench.pulumi(cli, &backends[side], 0, "stack ls --json"));
                assert_eq!(run.json().as_array().map(Vec::len), Some(stacks));
                seconds
            },
        );
    }

    let server = Server::start(&bench.sandbox, "load-data")?;
    let saves = runtime.block_on(load::run(&server.url, updates, &large))?;
    let peak = server.peak_megabytes().map_or("not measured on this system".into(), |peak| format!("{peak:.0} MB"));
    println!(
        "{updates} updates at once, {saves} checkpoints: the server's peak memory is {peak} (target under 200 MB)"
    );
    Ok(())
}
