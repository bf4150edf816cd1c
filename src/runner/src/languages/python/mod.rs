//! Python templates: a virtual environment for each set of dependencies, with our SDKs beside it.

mod requirements;

use std::path::{Path, PathBuf};

use self::requirements::Requirements;
use super::{Preparation, Program, read_json, read_plugin_list, subfolders, write_plugin_list};
use crate::{Error, Result, cache::Key, error::Doing, files, plugins::Plugin};

const LAUNCHER: &str = include_str!("../../../launchers/python.py");
const OUR_PACKAGES: [&str; 2] = ["pulumi_coder", "pulumi_compute"];
/// For templates that do not choose: the newest SDK that was tested, or an older one for an older Python.
const PULUMI: &str = "pulumi>=3.125,<=3.272";

pub(super) async fn prepare(work: Preparation<'_>) -> Result<Program> {
    let main = &work.template.project.main;
    if !work.template.snapshot.has(main) && !work.template.snapshot.has(main.join("__main__.py")) {
        let expected = if main.extension().is_some() { main.clone() } else { main.join("__main__.py") };
        return Err(Error::Template(format!("the template has no {}, where its program starts", expected.display())));
    }
    let python = work.host.need("python3", "a Python template")?;
    let requirements = Requirements::read(work)?;
    let key = requirements.add_to(Key::default().with(PULUMI).with(crate::VERSION).with_tool(&python));
    let environment = work.entry("python", key, |folder| install(work, &python, &requirements, folder)).await?;

    let executable = environment.path.join("bin/python");
    let key = Key::default().with(LAUNCHER).with_assets("sdk/python").with_tool(&python);
    let mut compile = work.host.command(&executable);
    let unpack = |folder: PathBuf| async move {
        pulumi_coder_assets::unpack("sdk/python", &folder).on("write", &folder)?;
        files::write(&folder.join("pulumi_coder_launcher.py"), LAUNCHER)?;
        compile.args(["-m", "compileall", "-q"]).arg(folder);
        work.run("compiling our Python SDKs", compile).await
    };
    let sdk = work.entry("sdk", key, unpack).await?;

    let entry = if work.template.snapshot.has(main) { main.file_name().unwrap_or_default() } else { ".".as_ref() };
    let launcher = sdk.path.join("pulumi_coder_launcher.py");
    let arguments = ["-u".as_ref(), launcher.as_os_str(), sdk.path.as_os_str(), entry];
    Ok(Program {
        arguments: arguments.into_iter().chain(OUR_PACKAGES.map(AsRef::as_ref)).map(ToOwned::to_owned).collect(),
        waits: true,
        engine_env: vec![("PULUMI_PYTHON_CMD", executable.clone().into())],
        executable,
        plugins: read_plugin_list(&environment),
        entries: vec![environment, sdk],
        ..Program::default()
    })
}

async fn install(work: Preparation<'_>, python: &Path, requirements: &Requirements, folder: PathBuf) -> Result<()> {
    work.log.info("Installing the Python dependencies, once for this host");
    let mut venv = work.host.command(python);
    venv.args(["-m", "venv"]).arg(&folder);
    work.run("making a Python environment", venv).await?;
    let site = subfolders(&folder.join("lib")).next().unwrap_or_default().join("site-packages");

    // The SDKs are on no registry. Since pip finds them installed, a library that depends on them makes it ask none.
    for package in OUR_PACKAGES {
        let about = format!("Metadata-Version: 2.1\nName: {package}\nVersion: {}\n", crate::VERSION);
        files::write(&site.join(format!("{package}-{}.dist-info/METADATA", crate::VERSION)), about)?;
    }
    let scratch = work.cache.scratch()?;
    let pip = |arguments: &[&str]| {
        let mut pip = work.host.command(folder.join("bin/python"));
        pip.args(["-m", "pip", "install", "--disable-pip-version-check", "--no-input"]).args(arguments);
        pip.current_dir(&scratch.path);
        work.run("installing the Python dependencies", pip)
    };
    if requirements.write_to(&scratch.path)? {
        pip(&["-r", "requirements.txt", "-c", "constraints.txt"]).await?;
    }
    if !site.join("pulumi").is_dir() {
        pip(&[PULUMI]).await?;
    }

    let plugins = subfolders(&site).filter_map(|package| {
        let name = package.file_name()?.to_str()?;
        let fallback = name.strip_prefix("pulumi_")?.replace('_', "-");
        Plugin::named_by_library(&read_json(&package.join("pulumi-plugin.json")), &fallback, "")
    });
    write_plugin_list(&folder, plugins)
}
