//! The real Terraform: finding it, passing calls to it, and relaying its version.

use std::{
    env,
    ffi::OsString,
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use pulumi_coder_runner::{Host, files};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    NAME,
    error::{Error, Result, on},
    show,
};

/// Names the real binary when it is not on `PATH`.
const CHOSEN: &str = "PULUMI_CODER_TERRAFORM";
/// The stand-ins that this call has already been through, so that two copies never pass it back and forth.
const PASSED: &str = "PULUMI_CODER_TERRAFORM_PASSED";
const MOST_PASSES: usize = 16;
/// The first release for which Coder asks for every kind of JSON that the stand-in writes.
const OWN_VERSION: &str = "1.9.0";

/// Whether `path` is, or links to, a `pulumi-coder` binary.
pub fn is_stand_in(path: &Path) -> bool {
    let identity = |path: &Path| fs::metadata(path).map(|file| (file.dev(), file.ino())).ok();
    fs::canonicalize(path).is_ok_and(|target| target.ends_with("pulumi-coder"))
        || env::current_exe().is_ok_and(|own| identity(&own).is_some_and(|own| identity(path) == Some(own)))
}

/// The Terraform that gets every call that is not for a Pulumi template.
pub fn find() -> Option<PathBuf> {
    let passed = passed();
    let is_other =
        |path: &PathBuf| !is_stand_in(path) && !fs::canonicalize(path).is_ok_and(|path| passed.contains(&path));
    match env::var_os(CHOSEN).filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => which::which_all(chosen).ok()?.find(is_other),
        // Relative entries of PATH would be looked up in the template's folder.
        None => which::which_all_global(NAME).ok()?.filter(|path| path.is_absolute()).find(is_other),
    }
}

fn passed() -> Vec<PathBuf> {
    env::var_os(PASSED).map(|list| env::split_paths(&list).collect()).unwrap_or_default()
}

fn command(real: &Path) -> Result<Command> {
    let mut passed = passed();
    if passed.len() >= MOST_PASSES {
        return Err(Error::Loop(real.to_owned()));
    }
    passed.push(env::current_exe().and_then(fs::canonicalize).map_err(Error::System)?);
    let mut command = Command::new(real);
    command.env(PASSED, env::join_paths(passed).unwrap_or_default());
    Ok(command)
}

/// Becomes the real Terraform, so that Coder's signals reach it. Returns only on failure.
pub(crate) fn exec(arguments: &[OsString]) -> Error {
    let Some(real) = find() else { return Error::NoTerraform };
    match command(&real) {
        Ok(mut command) => on("run", &real)(command.args(arguments).exec()),
        Err(error) => error,
    }
}

/// Answers `version -json`, with the real Terraform's version where there is one, because Coder picks the flags for
/// Terraform templates by it. It always answers: after one failure Coder downloads Terraform and stops using `PATH`.
pub(crate) fn print_version() -> Result<()> {
    let own = || json!({ "terraform_version": OWN_VERSION, "provider_selections": {}, "terraform_outdated": false });
    let answer = find().and_then(|real| version_of(&real)).unwrap_or_else(own);
    show::print(format!("{answer:#}\n").as_bytes())
}

fn version_of(real: &Path) -> Option<Value> {
    let cache = cache_file(real);
    if let Some(answer) = cache.as_ref().and_then(|cache| usable(&fs::read(cache).ok()?)) {
        return Some(answer);
    }
    let mut command = command(real).ok()?;
    command.args(["version", "-json"]).env("CHECKPOINT_DISABLE", "1").current_dir("/").stderr(Stdio::null());
    let output = command.output().ok().filter(|output| output.status.success())?;
    let answer = usable(&output.stdout)?;
    if let Some(cache) = cache {
        // A host with a read-only home only asks again next time.
        let _ = cache.parent().map(fs::create_dir_all);
        let _ = files::write_atomically(&cache, &output.stdout);
    }
    Some(answer)
}

/// `None` for a script, such as a version manager's: its answer can change while the file does not.
fn cache_file(real: &Path) -> Option<PathBuf> {
    let (path, mut start) = (fs::canonicalize(real).ok()?, [0; 2]);
    let mut file = fs::File::open(&path).ok()?;
    std::io::Read::read_exact(&mut file, &mut start).ok().filter(|()| &start != b"#!")?;
    let facts = file.metadata().ok()?;
    let key = Sha256::digest(format!("{path:?} {} {} {}", facts.len(), facts.mtime(), facts.mtime_nsec()));
    Some(Host::from_env().ok()?.home.join("terraform-versions").join(hex::encode(&key[..16])))
}

/// The answer, if Coder would accept it. Its floor is 1.1.
fn usable(output: &[u8]) -> Option<Value> {
    let answer: Value = serde_json::from_slice(output).ok()?;
    let mut parts = answer["terraform_version"].as_str()?.split('.').map(str::parse::<u32>);
    let version = (parts.next()?.ok()?, parts.next()?.ok()?);
    (version >= (1, 1)).then_some(answer)
}
