//! The SDKs and starters that the binary carries.
//!
//! They are read from the checkout at compile time, so the product is installed from git or from an archive.
//! `cargo package` would leave them out, which is why only the SDK's crates are publishable.

use std::{fs, io, path::Path};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The files below `folder` of the checkout (such as `sdk/python`), by their path within it, in order.
pub fn files(folder: &str) -> Vec<(&'static str, &'static [u8])> {
    FILES.iter().filter_map(|&(path, bytes)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, bytes))).collect()
}

/// Writes the files below `folder` into `target`. One that is already up to date keeps its modification time.
pub fn unpack(folder: &str, target: &Path) -> io::Result<()> {
    for (name, bytes) in files(folder) {
        let path = target.join(name);
        if !fs::read(&path).is_ok_and(|present| present == bytes) {
            fs::create_dir_all(path.parent().unwrap_or(target))?;
            fs::write(path, bytes)?;
        }
    }
    Ok(())
}
