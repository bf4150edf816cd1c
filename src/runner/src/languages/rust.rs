//! Rust templates: one binary for each version of a template, compiled in a target folder that all of them share.

use std::{
    collections::BTreeMap,
    env::consts,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use pulumi_coder_language::{
    cargo::{self, Options},
    sdk,
};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::{Preparation, Program, read_json, read_plugin_list, write_plugin_list};
use crate::{
    Error, Lock, Result,
    cache::Key,
    error::Doing,
    files,
    plugins::Plugin,
    process::{Pipes, Process, without_passwords},
    template::{MAX_MANIFEST_MIB, Snapshot},
};

const MANIFEST: &str = "Cargo.toml";
const EXECUTABLE: &str = "program";
/// What the host may override. A build has no use for debug information, which is most of the time and the disk.
const CARGO_DEFAULTS: [(&str, &str); 3] =
    [("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0"), ("CARGO_TERM_COLOR", "never")];

/// The folders beside a template that it depends on by path, by where they are.
type Libraries = BTreeMap<PathBuf, Snapshot>;

fn unusable(error: pulumi_coder_language::Error) -> Error {
    Error::Template(error.to_string())
}

pub(super) async fn prepare(work: Preparation<'_>) -> Result<Program> {
    let given = work.template.project.runtime_options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let options = Options::parse(given).map_err(unusable)?;
    if let Some(binary) = &options.binary {
        let executable = work.template.folder.join(binary);
        if !executable.is_file() {
            return Err(Error::Template(format!("the runtime option `binary` names {binary:?}, which is not a file")));
        }
        return Ok(Program { executable, ..Program::default() });
    }
    let libraries = libraries(work)?;
    let sdk_key = sdk::files().into_iter().fold(Key::default(), |key, (name, bytes)| key.with(name).with(bytes));
    let key = sdk_key.clone().with(consts::OS).with(consts::ARCH).with(&work.template.snapshot.key);
    let key = libraries.values().fold(key, |key, library| key.with(&library.key));
    let generated = work.template.generated.iter().filter_map(|(_, entry)| entry.path.file_name());
    let key = generated.fold(key, |key, name| key.with(name.as_encoded_bytes()));
    let compiled = work.entry("rust", key, |folder| compile(work, &options, &libraries, sdk_key, folder)).await?;
    Ok(Program {
        executable: compiled.path.join(EXECUTABLE),
        plugins: read_plugin_list(&compiled),
        entries: vec![compiled],
        ..Program::default()
    })
}

pub(super) fn unpack_sdks(folder: &Path) -> Result<()> {
    sdk::unpack(&folder.join("rust")).on("write", folder)
}

fn libraries(work: Preparation<'_>) -> Result<Libraries> {
    let template = work.template;
    let mut found = Libraries::new();
    let mut pending = path_dependencies(&template.folder, &template.snapshot)?;
    while let Some(folder) = pending.pop() {
        if [&template.folder].into_iter().chain(found.keys()).any(|known| folder.starts_with(known)) {
            continue;
        }
        if !folder.is_dir() {
            return Err(Error::Template(format!(
                "the dependency {} does not exist; `pulumi-coder push` brings libraries beside a template into it",
                folder.display()
            )));
        }
        let snapshot = Snapshot::read(&folder)?;
        pending.extend(path_dependencies(&folder, &snapshot)?);
        found.insert(folder, snapshot);
    }
    Ok(found)
}

/// The folders that the manifests in `snapshot` depend on by path.
fn path_dependencies(folder: &Path, snapshot: &Snapshot) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for manifest in snapshot.paths().filter(|path| path.ends_with(MANIFEST)) {
        let base = folder.join(manifest).with_file_name("");
        paths.extend(cargo::path_dependencies(&base, &snapshot.text(manifest)?.unwrap_or_default()));
    }
    Ok(paths)
}

async fn compile(
    work: Preparation<'_>,
    options: &Options,
    libraries: &Libraries,
    sdk_key: Key,
    entry: PathBuf,
) -> Result<()> {
    let template = work.template;
    let package = template.program_folder().ancestors().find(|folder| template.snapshot.has(folder.join(MANIFEST)));
    let package = package.ok_or_else(|| unusable(pulumi_coder_language::Error::NoManifest("the template".into())))?;
    work.host.need("cargo", "a Rust template")?;
    work.log.info("Compiling the template, once for this host");
    let shared =
        work.entry("cargo", sdk_key, async |folder| sdk::unpack(&folder.join("sdk")).on("write", &folder)).await?;

    // Cargo takes templates with the same package name for one another, so one compiles at a time.
    let _turn = loop {
        match Lock::take(&shared.path.join("turn")) {
            Err(Error::Locked(_)) => {
                let pause = tokio::time::sleep(Duration::from_millis(50));
                work.cancel.run_until_cancelled(pause).await.ok_or(Error::Cancelled)?;
            }
            other => break other?,
        }
    };
    let sources = shared.path.join("sources");
    let root = stage(work, libraries, &sources)?;
    shield(&root, package)?;
    date_by_content(&sources, &root, &shared.path.join("dates.json"))?;
    files::create_private_folder(&root.join(".pulumi-coder"))?;
    symlink(shared.path.join("sdk"), root.join(sdk::FOLDER)).on("link", &root)?;

    let (package, target) = (root.join(package), shared.path.join("target"));
    let run = async |arguments: &[&str]| run_cargo(work, &package, &target, arguments).await;
    let mut arguments = options.build_arguments();
    arguments.push("--quiet");
    let result = async {
        let built = cargo::executable(&run(&arguments).await?).map_err(unusable)?;
        fs::copy(&built, entry.join(EXECUTABLE)).on("copy", &built)?;
        let metadata = run(&cargo::metadata_arguments(&run(&["-vV"]).await?)).await?;
        let plugins = cargo::dependencies(&metadata).map_err(unusable)?.into_iter().filter_map(|found| found.plugin);
        write_plugin_list(&entry, plugins.map(|plugin| Plugin::new(&plugin.name, &plugin.version, &plugin.server)))
    };
    let result = result.await;
    // They may hold a registry's token, and the cache can be exported.
    fs::remove_dir_all(&sources).on("remove", &sources)?;
    work.cache.remeasure(&shared)?;
    result
}

/// Copies the template and its libraries below `top`, placed as they are on this host. Gives the template's copy.
fn stage(work: Preparation<'_>, libraries: &Libraries, top: &Path) -> Result<PathBuf> {
    // A killed build leaves its copy.
    fs::remove_dir_all(top).ok();
    let place = |folder: &Path| top.join(folder.strip_prefix("/").unwrap_or(folder));
    for (folder, snapshot) in libraries.iter().chain([(&work.template.folder, &work.template.snapshot)]) {
        snapshot.write_to(&place(folder))?;
    }
    let root = place(&work.template.folder);
    for (path, _) in &work.template.generated {
        files::copy_folder(&work.template.locate(path), &root.join(path))?;
    }
    Ok(root)
}

/// Dates each file below `top` to when the content under its name last changed, in whichever template.
///
/// Cargo knows a template's crates by their paths within it, and their changes only by time. Dated so, one template is
/// never taken for another, and a provider's large crate that they have in common is still compiled only once.
fn date_by_content(top: &Path, root: &Path, record: &Path) -> Result<()> {
    let mut dates: BTreeMap<String, (String, SystemTime)> =
        serde_json::from_value(read_json(record)).unwrap_or_default();
    let mut pending = vec![top.to_owned()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(&path).on("read", &path)?.flatten().map(|entry| entry.path()));
            continue;
        }
        let bytes = fs::read(&path).on("read", &path)?;
        if path.is_symlink() {
            // A large file is a link to the author's own, whose date is not ours to change.
            fs::remove_file(&path).and_then(|()| fs::write(&path, &bytes)).on("copy", &path)?;
        }
        let (name, hash) =
            (path.strip_prefix(root).unwrap_or(&path).display().to_string(), Key::default().with(bytes).finish());
        let date = dates.get(&name).filter(|(known, _)| *known == hash).map_or_else(SystemTime::now, |(_, date)| *date);
        fs::File::open(&path).and_then(|file| file.set_modified(date)).on("date", &path)?;
        dates.insert(name, (hash, date));
    }
    files::write_atomically(record, serde_json::json!(dates).to_string().as_bytes())
}

/// Makes the package a workspace of its own unless the template has one, or Cargo would look above the cache for it.
fn shield(root: &Path, package: &Path) -> Result<()> {
    let read = |folder: &Path| {
        let manifest = folder.join(MANIFEST);
        pulumi_coder_text::read(&root.join(&manifest), MAX_MANIFEST_MIB).on("read", &manifest)
    };
    if package.ancestors().filter_map(|folder| read(folder).ok()).any(|text| cargo::is_workspace(&text)) {
        return Ok(());
    }
    files::write(&root.join(package).join(MANIFEST), read(package)? + "\n[workspace]\n")
}

/// Gives Cargo's standard output. A failure holds all that the compiler wrote, since its first error matters most.
async fn run_cargo(work: Preparation<'_>, package: &Path, target: &Path, arguments: &[&str]) -> Result<String> {
    let mut command = work.host.command(work.host.need("cargo", "a Rust template")?);
    command.args(arguments).current_dir(package).env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
    command.envs(CARGO_DEFAULTS.into_iter().filter(|(name, _)| work.host.setting(name).is_none()));
    let (mut process, Pipes { stdin, stdout, stderr }) = Process::spawn(command)?;
    drop(stdin);
    let (mut answer, mut output) = (String::new(), String::new());
    let read = async { (answer, output) = tokio::join!(read_all(stdout), read_all(stderr)) };
    let status = work.cancel.run_until_cancelled(process.wait_with(read)).await.ok_or(Error::Cancelled)?;
    let output = output.lines().map(without_passwords).collect::<Vec<_>>().join("\n");
    if !status?.success() {
        return Err(Error::Preparation(format!("compiling the template failed:\n{output}")));
    }
    output.lines().for_each(|line| work.log.info(line));
    Ok(answer)
}

async fn read_all(mut pipe: impl AsyncRead + Unpin) -> String {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes).await.ok();
    String::from_utf8_lossy(&bytes).into_owned()
}
