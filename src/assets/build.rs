//! Writes the table of embedded files.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

/// Folders of the checkout that the binary carries.
const ROOTS: [&str; 2] = ["sdk", "examples"];
/// What tools leave behind in those folders.
const LITTER: [&str; 10] = [
    "node_modules",
    "target",
    "build",
    "pulumi_coder.egg-info",
    "__pycache__",
    ".DS_Store",
    ".pulumi-coder",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
];

fn walk(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if LITTER.iter().any(|name| path.ends_with(name)) {
            continue;
        }
        if path.is_dir() { walk(&path, files)? } else { files.push(path) }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let checkout = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let mut files = Vec::new();
    for root in ROOTS {
        println!("cargo::rerun-if-changed=../../{root}");
        walk(&checkout.join(root), &mut files)?;
    }
    files.sort();
    let mut table = String::from("&[\n");
    for file in &files {
        table += &format!("({:?}, include_bytes!({file:?})),\n", file.strip_prefix(&checkout)?);
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), table + "]")?;
    Ok(())
}
