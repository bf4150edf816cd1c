//! A template that gives away every secret that it gets, and the search for what is left of them.

use std::{fs, path::Path};

use crate::Sandbox;

/// What every planted secret starts with.
pub const MARK: &str = "MARK-";
/// The value of the secret variable `key`, an object that the program takes apart.
pub const KEY: &str = r#"{"password": "MARK-inner"}"#;
/// What the file `mode` may hold: the ways in which a build fails.
pub const FAILURES: [&str; 3] = ["throw", "command", "declare"];

/// Writes the template into `folder`. It takes the variable `key`, the parameter `password` and the account `git`.
pub fn write(sandbox: &Sandbox, folder: &str) {
    sandbox.write("mode", "");
    sandbox.python(folder, include_str!("marked.py"));
    let project = format!("{folder}/Pulumi.yaml");
    sandbox.write(&project, sandbox.read(&project) + "config: {key: {type: object, secret: true}}\n");
}

/// The sandbox's files that hold any of `secrets`, and so are leaks unless a test wrote them. Of the cache, which tests
/// share, only the records of imports are searched: all else in it is made before a build has its values.
pub fn files_holding(sandbox: &Sandbox, secrets: &[&str]) -> Vec<String> {
    let (mut pending, mut found) = (vec![sandbox.path(""), sandbox.path("home/cache/v1/records")], Vec::new());
    let holds = |path: &Path| {
        let bytes = fs::read(path).unwrap_or_default();
        secrets.iter().any(|secret| String::from_utf8_lossy(&bytes).contains(secret))
    };
    while let Some(folder) = pending.pop() {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.is_dir() && !path.is_symlink() {
                pending.push(path);
            } else if !path.is_symlink() && holds(&path) {
                found.push(path.strip_prefix(sandbox.path("")).unwrap_or(&path).display().to_string());
            }
        }
    }
    found.sort();
    found
}
