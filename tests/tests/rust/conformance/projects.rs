//! Makes a project of each file in `programs/`.
//!
//! A file is named after its test, with `.0`, `.1` and so on where each run has its own. It defines `program`, and
//! may start with comments that set `sdks` (generated crates), `crates`, `runs` and `main` (its folder).

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use pulumi_coder_tests::checkout;

pub struct Program {
    pub test: String,
    sources: Vec<String>,
}

fn setting<'a>(source: &'a str, key: &str) -> &'a str {
    source.lines().find_map(|line| line.strip_prefix(&format!("// {key}: "))).unwrap_or_default()
}

impl Program {
    pub fn all() -> Vec<Self> {
        let folder = fs::read_dir(checkout().join("tests/tests/rust/conformance/programs")).unwrap();
        let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let mut tests = BTreeMap::<String, Vec<String>>::new();
        for file in files {
            let test = file.file_prefix().unwrap().to_str().unwrap().to_owned();
            let source = fs::read_to_string(&file).unwrap();
            let runs = setting(&source, "runs").parse().unwrap_or(1);
            tests.entry(test).or_default().extend(vec![source; runs]);
        }
        tests.into_iter().map(|(test, sources)| Self { test, sources }).collect()
    }

    /// Gives the project of each run.
    pub fn write(&self, folder: &Path) -> Vec<PathBuf> {
        let artifacts = folder.with_file_name("work").join("artifacts");
        let project = |(run, source): (usize, &String)| {
            let root = folder.join(format!("{}.{run}", self.test));
            let main = setting(source, "main");
            fs::remove_dir_all(&root).ok();
            fs::create_dir_all(root.join(main).join("src")).unwrap();
            let write = |path: &str, text: &str| fs::write(root.join(main).join(path), text).unwrap();
            let main_line = if main.is_empty() { String::new() } else { format!("main: {main}\n") };
            fs::write(root.join("Pulumi.yaml"), format!("name: {}\nruntime: rust\n{main_line}", self.test)).unwrap();
            write("Cargo.toml", &manifest(source, &artifacts));
            write("Cargo.lock", &fs::read_to_string(checkout().join("Cargo.lock")).unwrap());
            write("src/main.rs", &format!("{PRELUDE}\n{source}"));
            root
        };
        self.sources.iter().enumerate().map(project).collect()
    }
}

const PRELUDE: &str = "#[allow(unused_imports)]
use {pulumi_sdk::{self as pulumi, *}, std::{collections::BTreeMap, format}};

fn main() -> std::process::ExitCode {
    pulumi::run(program)
}
";

fn manifest(source: &str, artifacts: &Path) -> String {
    let mut text =
        "[package]\nname = \"conformance\"\nedition = \"2024\"\n\n[workspace]\n\n[dependencies]\n".to_owned();
    text += &format!("pulumi-sdk.path = {:?}\n", artifacts.join(concat!("pulumi-sdk-", env!("CARGO_PKG_VERSION"))));
    for (name, version) in setting(source, "sdks").split_whitespace().filter_map(|sdk| sdk.split_once('@')) {
        let (package, path) = (format!("pulumi-{name}-sdk"), artifacts.join(format!("pulumi-{name}-sdk-{version}")));
        text += &format!("{name}-sdk = {{ package = {package:?}, path = {path:?} }}\n");
    }
    for (name, version) in setting(source, "crates").split_whitespace().filter_map(|name| name.split_once('@')) {
        text += &format!("{name} = {version:?}\n");
    }
    text
}
