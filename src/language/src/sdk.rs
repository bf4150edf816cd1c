//! The SDK's crates, which are on no registry: projects depend on them by path.

use std::{fs, io, path::Path};

/// Where in a project the crates are unpacked.
pub const FOLDER: &str = ".pulumi-coder/rust";

const CRATES: [&str; 3] = ["pulumi-sdk", "pulumi-coder-sdk", "pulumi-compute-sdk"];

/// The files of the crates, by their paths within [`FOLDER`].
pub fn files() -> Vec<(&'static str, &'static [u8])> {
    let wanted = |path: &str| {
        let (name, rest) = path.split_once('/').unwrap_or_default();
        CRATES.contains(&name) && !rest.starts_with("tests/")
    };
    pulumi_coder_assets::files("sdk/rust").into_iter().filter(|(path, _)| wanted(path)).collect()
}

/// Writes the crates into `folder`. A file that is up to date is not touched, so that Cargo compiles nothing again.
pub fn unpack(folder: &Path) -> io::Result<()> {
    for (name, bytes) in files() {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|present| present == bytes) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
