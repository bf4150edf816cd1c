//! TypeScript and JavaScript templates: a `node_modules` for each set of dependencies, and sources compiled by esbuild.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use super::{LocalLibrary, Preparation, Program, read_json, read_plugin_list, subfolders, write_plugin_list};
use crate::{
    Error, Result,
    cache::{Entry, Key},
    error::Doing,
    files,
    plugins::Plugin,
};

const LAUNCHER: &str = include_str!("../../launchers/nodejs.cjs");
const OUR_PACKAGES: [&str; 2] = ["coder", "compute"];
/// For templates that do not choose: the newest SDK that runs on Node.js 20.
const PULUMI: &str = "3.248.0";
const ESBUILD: &str = "esbuild@0.28.2";
/// Each lock file, with the command that installs from it.
const INSTALLERS: [(&str, &[&str]); 4] = [
    ("package-lock.json", NPM),
    ("npm-shrinkwrap.json", NPM),
    ("pnpm-lock.yaml", &["pnpm", "install", "--prod", "--no-frozen-lockfile", "--config.node-linker=hoisted"]),
    ("yarn.lock", &["yarn", "install"]),
];
// Not `npm ci`: our SDKs are added to the manifest. All that the lock file names keeps its version.
const NPM: &[&str] = &["npm", "install", "--omit=dev", "--install-links", "--no-audit", "--no-fund"];
/// Each kind of source, with the extension that it compiles to.
const SOURCES: [(&str, &str); 3] = [("ts", "js"), ("cts", "cjs"), ("mts", "mjs")];

pub(super) async fn prepare(work: Preparation<'_>) -> Result<Program> {
    let executable = work.host.need("node", "a TypeScript or JavaScript template")?;
    let manifest = match work.template.snapshot.text("package.json")? {
        Some(text) => serde_json::from_str(&text).map_err(|error| Error::Template(format!("package.json: {error}")))?,
        None => json!({}),
    };
    if !manifest.is_object() {
        return Err(Error::Template("package.json: it must be a JSON object".into()));
    }
    let entry = entry_point(work, &manifest)?;
    let format = if manifest["type"] == "module" { "esm" } else { "cjs" };
    let modules = dependencies(work, &executable, &manifest).await?;
    let key = Key::default().with(ESBUILD).with(&work.template.snapshot.key);
    let compiled = work.entry("typescript", key, |folder| compile(work, format, folder)).await?;
    Ok(Program {
        executable,
        arguments: vec![modules.path.join("nodejs.cjs").into(), format.into(), entry.into()],
        waits: true,
        overlay: Some(compiled.path.join("files")),
        links: vec![("node_modules", modules.path.join("node_modules"))],
        plugins: read_plugin_list(&modules),
        entries: vec![modules, compiled],
        ..Program::default()
    })
}

/// The compiled file that the program starts in, relative to the program's folder.
fn entry_point(work: Preparation<'_>, manifest: &Value) -> Result<PathBuf> {
    let (main, snapshot) = (&work.template.project.main, &work.template.snapshot);
    let named = manifest["main"].as_str().map(|path| main.join(path.trim_start_matches("./")));
    let stems = [Some(main.clone()), named, Some(main.join("index"))].into_iter().flatten();
    let extensions = ["ts", "cts", "mts", "js", "cjs", "mjs"];
    let mut candidates = stems.flat_map(|stem| extensions.map(|extension| stem.with_extension(extension)));
    let source = candidates.find(|path| snapshot.has(path)).ok_or_else(|| {
        Error::Template(format!("the template has no {}, where its program starts", main.join("index.ts").display()))
    })?;
    let compiled = SOURCES.iter().find(|(from, _)| source.extension() == Some(from.as_ref()));
    let source = compiled.map_or(source.clone(), |(_, to)| source.with_extension(to));
    Ok(source.strip_prefix(work.template.program_folder()).unwrap_or(&source).to_owned())
}

async fn dependencies(work: Preparation<'_>, node: &Path, manifest: &Value) -> Result<Entry> {
    // Only what decides the install is kept, so that templates with the same dependencies share one.
    let mut wanted = json!({ "private": true, "dependencies": {} });
    for field in ["dependencies", "devDependencies", "optionalDependencies", "overrides", "resolutions", "pnpm"] {
        if let Some(value) = manifest.get(field).filter(|value| value.is_object()) {
            wanted[field] = value.clone();
        }
    }
    let chosen = [&manifest["dependencies"], &manifest["devDependencies"]].map(|list| &list["@pulumi/pulumi"]);
    wanted["dependencies"]["@pulumi/pulumi"] = chosen.into_iter().find_map(Value::as_str).unwrap_or(PULUMI).into();
    if let Some(development) = wanted.get_mut("devDependencies").and_then(Value::as_object_mut) {
        // They are not installed, but npm would still look for those that the lock file does not settle.
        development.retain(|name, version| !is_ours(name) && name != "@pulumi/pulumi" && local_path(version).is_none());
    }
    let mut local = Vec::new();
    for (name, version) in wanted["dependencies"].as_object().into_iter().flatten() {
        if let Some(path) = local_path(version).filter(|_| !is_ours(name)) {
            local.push((name.clone(), work.local_library(path)?));
        }
    }
    for name in OUR_PACKAGES {
        wanted["dependencies"][format!("@pulumi-coder/{name}")] = format!("file:.pulumi-coder/nodejs/{name}").into();
    }

    let snapshot = &work.template.snapshot;
    let (lock_file, installer) = INSTALLERS.into_iter().find(|(name, _)| snapshot.has(name)).unwrap_or(INSTALLERS[0]);
    let mut settings = Vec::new();
    for name in [lock_file, ".npmrc", ".yarnrc.yml"] {
        settings.extend(snapshot.text(name)?.map(|text| (name, text)));
    }
    let key = Key::default().with(LAUNCHER).with_assets("sdk/nodejs").with_tool(node).with(wanted.to_string());
    let key = settings.iter().fold(key, |key, (name, text)| key.with(name).with(text));
    let key = local.iter().fold(key, |key, (_, library)| library.add_to(key));
    work.entry("nodejs", key, |folder| install(work, wanted, local, settings, installer, folder)).await
}

fn is_ours(package: &str) -> bool {
    package.starts_with("@pulumi-coder/")
}

fn local_path(version: &Value) -> Option<&str> {
    let version = version.as_str()?;
    let is_path = ["./", "../", "/"].iter().any(|start| version.starts_with(start));
    version.strip_prefix("file:").or(version.strip_prefix("link:")).or(is_path.then_some(version))
}

async fn install(
    work: Preparation<'_>,
    mut manifest: Value,
    local: Vec<(String, LocalLibrary)>,
    settings: Vec<(&str, String)>,
    installer: &[&str],
    folder: PathBuf,
) -> Result<()> {
    work.log.info("Installing the Node.js dependencies, once for this host");
    pulumi_coder_assets::unpack("sdk/nodejs", &folder.join(".pulumi-coder/nodejs")).on("write", &folder)?;
    for (number, (name, library)) in local.iter().enumerate() {
        let path = library.write_to(&folder.join(format!("local{number}")))?;
        manifest["dependencies"][name] =
            format!("file:{}", path.strip_prefix(&folder).unwrap_or(&path).display()).into();
    }
    files::write(&folder.join("package.json"), manifest.to_string())?;
    settings.iter().try_for_each(|(name, text)| files::write(&folder.join(name), text))?;

    let mut command = work.host.command(work.host.need(installer[0], "this template's lock file")?);
    command.args(&installer[1..]).current_dir(&folder).env("YARN_NODE_LINKER", "node-modules");
    command.env("YARN_ENABLE_IMMUTABLE_INSTALLS", "false");
    work.run("installing the Node.js dependencies", command).await?;
    // They may hold a registry's token, and the cache can be exported.
    settings.iter().try_for_each(|(name, _)| fs::remove_file(folder.join(name))).on("clean", &folder)?;
    files::write(&folder.join("nodejs.cjs"), LAUNCHER)?;

    let packages = subfolders(&folder.join("node_modules")).flat_map(|top| subfolders(&top).chain([top]));
    let plugins = packages.filter_map(|package| {
        let about = read_json(&package.join("package.json"));
        Plugin::named_by_library(&about["pulumi"], package.file_name()?.to_str()?, about["version"].as_str()?)
    });
    write_plugin_list(&folder, plugins)
}

/// Compiles each source to a file beside it, so that paths relative to `__dirname` stay true. Types are not checked.
async fn compile(work: Preparation<'_>, format: &str, folder: PathBuf) -> Result<()> {
    let (snapshot, output) = (&work.template.snapshot, folder.join("files"));
    files::create_private_folder(&output)?;
    let copy = work.cache.scratch()?;
    // Node and esbuild read it only as UTF-8. With none, Node would take the module format from one above the build's folder.
    files::write(&output.join("package.json"), snapshot.text("package.json")?.unwrap_or_else(|| "{}".into()))?;
    snapshot.write_to(&copy.path)?;
    files::copy_folder(&output, &copy.path)?;
    for ((from, to), format) in SOURCES.into_iter().zip([format, "cjs", "esm"]) {
        let is_source = |path: &&Path| {
            path.extension() == Some(from.as_ref()) && path.with_extension("").extension() != Some("d".as_ref())
        };
        let sources: Vec<_> = snapshot.paths().filter(is_source).map(|path| Path::new(".").join(path)).collect();
        if !sources.is_empty() {
            let esbuild = esbuild(work).await?;
            let mut command = work.host.command(esbuild.path.join("node_modules/.bin/esbuild"));
            command.args(sources).args(["--platform=node", "--target=node18", "--sourcemap=external", "--outbase=."]);
            command.args([format!("--format={format}"), format!("--out-extension:.js=.{to}")]);
            command.args([
                format!("--outdir={}", output.display()),
                "--log-level=error".into(),
                "--color=false".into(),
            ]);
            command.current_dir(&copy.path);
            work.run("compiling the TypeScript", command).await?;
        }
    }
    Ok(())
}

async fn esbuild(work: Preparation<'_>) -> Result<Entry> {
    let install = |folder: PathBuf| async move {
        files::write(&folder.join("package.json"), "{}")?;
        let mut command = work.host.command(work.host.need("npm", "a TypeScript template")?);
        command.args(&NPM[1..]).arg(ESBUILD).current_dir(&folder);
        work.run("installing the TypeScript compiler", command).await
    };
    work.entry("tools", Key::default().with(ESBUILD), install).await
}
