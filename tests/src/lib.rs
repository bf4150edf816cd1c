//! What the end-to-end tests and the benchmarks share: the binaries, the tools, and a place to run them.

pub mod coder_server;
pub mod converter;
pub mod docker;
pub mod kubernetes;
pub mod marked;
mod sandbox;
mod says;

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

pub use sandbox::{Run, RunExt, Sandbox};

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the checkout")
}

/// Where `make` installs tools.
pub fn tools() -> PathBuf {
    checkout().join(".tools")
}

/// One of the product's binaries, from the same profile as the running test or benchmark.
pub fn binary(name: &str) -> PathBuf {
    let own = env::current_exe().expect("the running program has a path");
    let folder = own.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).expect("it lies in a folder");
    let path = folder.join(name);
    assert!(path.exists(), "{} is missing: run `cargo build --workspace` first", path.display());
    path
}

/// A file or folder of the outside conformance data, or `None` (with a reported skip) where that is absent.
pub fn conformance(path: &str) -> Option<PathBuf> {
    let path = checkout().join("../shared/conformance").join(path);
    if !path.exists() {
        report_skip("the outside conformance data is absent");
    }
    path.exists().then_some(path)
}

/// Reports that a test cannot run for want of a service or tool. In CI that is a failure.
pub fn skip(reason: &str) {
    assert!(env::var("CI").as_deref() != Ok("true"), "{reason}");
    report_skip(reason);
}

fn report_skip(reason: &str) {
    // Written directly, because the test runner swallows what a passing test prints.
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {reason}", thread::current().name().unwrap_or_default());
}

/// A real Pulumi CLI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cli {
    /// 3.125, the oldest that is supported. Its folder also holds the stock Python host.
    Oldest,
    /// A current release.
    Current,
}

impl Cli {
    /// The CLIs that are installed. Each missing one is a [`skip`].
    pub fn all() -> Vec<Cli> {
        let (present, missing): (Vec<_>, Vec<_>) =
            [Cli::Oldest, Cli::Current].into_iter().partition(|cli| cli.exists());
        missing.iter().for_each(|cli| skip(&format!("{} is not installed", cli.path().display())));
        present
    }

    /// The CLI for tests that do not depend on its version.
    pub fn any() -> Cli {
        if Cli::Current.exists() { Cli::Current } else { Cli::Oldest }
    }

    /// The `pulumi` binary.
    pub fn path(self) -> PathBuf {
        tools().join(if self == Cli::Oldest { "pulumi-oldest" } else { "pulumi-current" }).join("bin/pulumi")
    }

    fn exists(self) -> bool {
        self.path().exists()
    }
}

/// Waits until `condition` holds, and panics after five minutes.
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
