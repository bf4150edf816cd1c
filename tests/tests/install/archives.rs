//! What `make dist` packs, made from the binaries under test.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    thread,
};

use pulumi_coder_tests::{Cli, Run, RunExt, Sandbox, binary, checkout, tools};
use sha2::{Digest, Sha256};

use crate::VERSION;

const PLUGINS: [[&str; 2]; 3] = [["resource", "coder"], ["resource", "compute"], ["language", "rust"]];

fn pack(sandbox: &Sandbox, binaries: &Path) -> Run {
    let mut command = sandbox.command("python3");
    command.arg(checkout().join("tools/release/pack.py")).arg(binaries).args(["--out=dist", "--level=0"]).run()
}

/// The one file in `dist` whose name starts and ends so.
fn file(dist: &Path, start: &str, end: &str) -> PathBuf {
    let names = fs::read_dir(dist).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = names.filter(|name| name.starts_with(start) && name.ends_with(end)).collect();
    assert_eq!(names.len(), 1, "{start}*{end} is {names:?}");
    dist.join(&names[0])
}

/// The URL of a server of the files in `folder`.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/release", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let name = head.first().and_then(|line| line.strip_prefix("GET /release/")?.split(' ').next());
            let body = name.and_then(|name| fs::read(folder.join(name)).ok());
            let (status, body) = body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            // Pulumi 3.125 refuses a download whose length is not stated.
            let head = format!("HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
            let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(&body));
        }
    });
    url
}

fn checksums_cover_every_file(dist: &Path) {
    let sums = fs::read_to_string(dist.join("SHA256SUMS")).unwrap();
    for (sum, name) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
        assert_eq!(hex::encode(Sha256::digest(fs::read(dist.join(name)).unwrap())), sum, "{name}");
    }
    assert_eq!(sums.lines().count() + 1, fs::read_dir(dist).unwrap().count());
}

fn nothing_of_this_machine_or_day_is_in(archive: &Path) {
    let zipped = flate2::read::GzDecoder::new(fs::File::open(archive).unwrap());
    assert_eq!(zipped.header().unwrap().mtime(), 0);
    let mut names = Vec::new();
    for entry in tar::Archive::new(zipped).entries().unwrap() {
        let header = entry.unwrap().header().clone();
        assert_eq!(
            (header.mtime().unwrap(), header.uid().unwrap(), header.username_bytes()),
            (315_532_800, 0, Some(&[][..]))
        );
        names.push(header.path().unwrap().display().to_string());
    }
    assert!(names.is_sorted() && names.iter().any(|name| name.ends_with("/THIRD-PARTY-LICENSES")), "{names:?}");
}

fn pulumi_installs_the_plugins_by_file_and_by_server(dist: &Path) {
    let server = serve(dist.to_owned());
    for (cli, [kind, name]) in Cli::all().into_iter().flat_map(|cli| PLUGINS.map(|plugin| (cli, plugin))) {
        let archive = file(dist, &format!("pulumi-{kind}-{name}-v{VERSION}-"), ".tar.gz");
        for source in [["--file", archive.to_str().unwrap()], ["--server", &server]] {
            let sandbox = Sandbox::with_cli(cli);
            let mut install = sandbox.command("pulumi");
            install
                .args(["plugin", "install", kind, name, VERSION])
                .args(source)
                .env("no_proxy", "127.0.0.1")
                .run()
                .ok();
            let plugin = sandbox.path(format!("pulumi-home/plugins/{kind}-{name}-v{VERSION}/pulumi-{kind}-{name}"));
            sandbox.command(plugin).arg("--version").run().ok().says(VERSION);
        }
    }
}

fn the_wheel_imports(dist: &Path) {
    let sandbox = Sandbox::default();
    let mut pip = sandbox.command("python3");
    pip.args(["-m", "pip", "install", "--no-index", "--no-deps", "--target=site"]);
    pip.arg(file(dist, &format!("pulumi_coder-{VERSION}-"), ".whl")).run().ok();
    let program = "import pulumi_coder.testing, pulumi_compute; print(pulumi_coder.Agent, pulumi_compute.Volume)";
    sandbox.command("python3").args(["-c", program]).env("PYTHONPATH", "site").run().ok().says("Agent");
    for data in ["pulumi_coder/mocks.json", "pulumi_coder/py.typed", "pulumi_compute/pulumi-plugin.json"] {
        assert!(sandbox.path("site").join(data).exists(), "the wheel lacks {data}");
    }
}

fn the_npm_packages_load(dist: &Path) {
    let sandbox = Sandbox::default();
    sandbox.write("package.json", "{}");
    let packages = ["coder", "compute"].map(|name| dist.join(format!("pulumi-coder-{name}-{VERSION}.tgz")));
    sandbox.command("npm").args(["install", "--offline", "--no-audit", "--legacy-peer-deps"]).args(packages).run().ok();
    symlink(tools().join("node/node_modules/@pulumi"), sandbox.path("node_modules/@pulumi")).unwrap();
    let program = r#"[require("@pulumi-coder/coder").Agent, require("@pulumi-coder/coder/testing").run,
        require("@pulumi-coder/compute").Volume].map((item) => typeof item).join()"#;
    sandbox.command("node").args(["--print", program]).run().ok().says("function,function,function");
}

/// The starter compiles against them, named as docs/installing.md says.
fn the_crates_compile(dist: &Path) {
    let sandbox = Sandbox::default();
    let mut manifest = "[package]\nname = \"from-crates\"\nedition = \"2024\"\n[dependencies]\n".to_owned();
    for name in ["pulumi-sdk", "pulumi-coder-sdk", "pulumi-compute-sdk"] {
        sandbox.command("tar").arg("-xmzf").arg(dist.join(format!("{name}-{VERSION}.crate"))).run().ok();
        manifest += &format!("{name}.path = \"{name}-{VERSION}\"\n");
    }
    sandbox.write("Cargo.toml", format!("{manifest}[patch.crates-io]\npulumi-sdk.path = \"pulumi-sdk-{VERSION}\"\n"));
    sandbox.write("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap());
    sandbox.write("src/main.rs", fs::read(checkout().join("examples/rust/local/src/main.rs")).unwrap());
    // The folder and settings of the Rust language's tests, so that the dependencies are compiled once for both.
    let mut cargo = sandbox.command("cargo");
    cargo.args(["build", "--offline"]).env("CARGO_TARGET_DIR", tools().join("rust/target"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0").run().ok();
}

fn a_newcomer_builds_workspaces_with(archive: &Path) {
    let sandbox = Sandbox::default();
    let mut trial = sandbox.command("bash");
    trial.arg(checkout().join("tools/try-install.sh")).arg(archive).env("WARM_CACHE", tools().join("test-cache"));
    trial.run().ok().says("It works in Python, TypeScript and Rust");
}

/// One test, because packing takes longer than most of the checks.
#[test]
fn everything_in_a_release_installs_and_runs() {
    let sandbox = Sandbox::default();
    sandbox.write("dist/pulumi-coder", "from `make static`");
    sandbox.write("dist/old.tar.gz", "");
    sandbox.write("dist/SHA256SUMS", "0123  old.tar.gz\n");
    pack(&sandbox, binary("pulumi-coder").parent().unwrap()).ok();
    assert!(!sandbox.path("dist/old.tar.gz").exists());
    fs::remove_file(sandbox.path("dist/pulumi-coder")).expect("the static build is left alone");

    let dist = &sandbox.path("dist");
    let archive = &file(dist, &format!("pulumi-coder-v{VERSION}-"), ".tar.gz");
    thread::scope(|scope| {
        scope.spawn(|| a_newcomer_builds_workspaces_with(archive));
        scope.spawn(|| the_crates_compile(dist));
        checksums_cover_every_file(dist);
        nothing_of_this_machine_or_day_is_in(archive);
        pulumi_installs_the_plugins_by_file_and_by_server(dist);
        the_wheel_imports(dist);
        the_npm_packages_load(dist);
    });
}

#[test]
fn missing_or_stale_binaries_are_refused_and_the_last_release_is_kept() {
    let sandbox = Sandbox::default();
    sandbox.write("dist/old.tar.gz", "");
    sandbox.write("dist/SHA256SUMS", "0123  old.tar.gz\n");
    pack(&sandbox, Path::new("built")).failed().says("built/pulumi-coder: No such file");

    let stale = sandbox.write("built/pulumi-coder", "#!/bin/sh\necho pulumi-coder 0.0.1");
    fs::set_permissions(stale, fs::Permissions::from_mode(0o755)).unwrap();
    pack(&sandbox, Path::new("built")).failed().says("0.0.1").says("build it again");
    assert!(sandbox.path("dist/old.tar.gz").exists());
}
