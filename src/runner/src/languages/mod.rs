//! Getting a template's program ready to run, in each language.
//!
//! A prepared program is started as a process, reads one line of JSON from its standard input, runs, and writes the
//! file that the line names if it ran to its end.

mod nodejs;
mod python;
mod rust;

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use tokio::process::Command;
use tokio_util::sync::CancellationToken;

use crate::{
    Cache, Error, Host, Language, Result,
    cache::{Entry, Key},
    error::Doing,
    files,
    log::Log,
    plugins::Plugin,
    process::run_tool,
    template::{Snapshot, Template},
};

/// Where an entry lists the plugins that its libraries need.
const PLUGIN_LIST: &str = "plugins.json";

/// How to start a template's program.
#[derive(Default)]
pub(crate) struct Program {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    /// Whether the process runs none of the template's code until it gets its line. Such a one is started ahead, with
    /// the libraries to load as further arguments.
    pub waits: bool,
    /// A folder whose content is laid over the build's copy of the template.
    pub overlay: Option<PathBuf>,
    /// Links to make at the top of that copy.
    pub links: Vec<(&'static str, PathBuf)>,
    /// What the engine needs in its environment to run this language's dynamic providers.
    pub engine_env: Vec<(&'static str, OsString)>,
    /// The plugins that the program's libraries name.
    pub plugins: Vec<Plugin>,
    /// The cache entries that all this lies in.
    pub entries: Vec<Entry>,
}

/// What preparing works with.
#[derive(Clone, Copy)]
pub(crate) struct Preparation<'a> {
    pub template: &'a Template,
    pub host: &'a Host,
    pub cache: &'a Cache,
    pub log: &'a Log,
    pub cancel: &'a CancellationToken,
}

impl Preparation<'_> {
    /// Installs and compiles whatever the cache lacks.
    pub async fn program(self) -> Result<Program> {
        match self.template.project.language {
            Language::Python => python::prepare(self).await,
            Language::Nodejs => nodejs::prepare(self).await,
            Language::Rust => rust::prepare(self).await,
        }
    }

    /// Runs an installer or a compiler. `what` reads as "installing the Python dependencies".
    pub async fn run(self, what: &str, command: Command) -> Result<()> {
        run_tool(what, command, self.log, self.cancel).await
    }

    /// The entry `name` of `kind`, which `build` fills if the cache lacks it.
    pub async fn entry<F>(self, kind: &str, key: Key, build: impl FnOnce(PathBuf) -> F) -> Result<Entry>
    where
        F: Future<Output = Result<()>>,
    {
        self.cache.get_or_build(kind, &key.finish(), self.cancel, build).await
    }

    /// A library that the template names by a path: a folder, or an archive.
    fn local_library(self, path: &str) -> Result<LocalLibrary> {
        let source = self.template.locate(Path::new(path));
        if source.is_dir() {
            Snapshot::read(&source).map(LocalLibrary::Folder)
        } else if source.is_file() {
            let name = source.file_name().unwrap_or_default().to_owned();
            Ok(LocalLibrary::Archive(name, fs::read(&source).on("read", &source)?))
        } else {
            refuse_mistyped_url(path)?;
            Err(Error::Template(format!(
                "the dependency {path:?} does not exist; `pulumi-coder push` brings libraries beside a template into it"
            )))
        }
    }
}

/// Fails for a missing path that looks like a URL. Only its start is quoted, since a password may follow.
fn refuse_mistyped_url(path: &str) -> Result<()> {
    let Some(end) = [":", "//"].iter().filter_map(|mark| path.find(mark)).min() else { return Ok(()) };
    Err(Error::Template(format!("the dependency that starts with {:?} is no file, folder or valid URL", &path[..end])))
}

/// A library that is installed from a copy, since installers leave their litter where they build.
enum LocalLibrary {
    Folder(Snapshot),
    Archive(OsString, Vec<u8>),
}

impl LocalLibrary {
    fn add_to(&self, key: Key) -> Key {
        match self {
            Self::Folder(snapshot) => key.with(&snapshot.key),
            Self::Archive(_, bytes) => key.with(bytes),
        }
    }

    /// Writes it below `folder`, and gives the path to install from.
    fn write_to(&self, folder: &Path) -> Result<PathBuf> {
        match self {
            Self::Folder(snapshot) => snapshot.write_to(folder).map(|()| folder.to_owned()),
            Self::Archive(name, bytes) => files::write(&folder.join(name), bytes).map(|()| folder.join(name)),
        }
    }
}

/// The folders inside `folder`.
fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
}

fn read_json(path: &Path) -> serde_json::Value {
    fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

fn write_plugin_list(entry: &Path, plugins: impl Iterator<Item = Plugin>) -> Result<()> {
    files::write(&entry.join(PLUGIN_LIST), serde_json::json!(plugins.collect::<Vec<_>>()).to_string())
}

fn read_plugin_list(entry: &Entry) -> Vec<Plugin> {
    serde_json::from_value(read_json(&entry.path.join(PLUGIN_LIST))).unwrap_or_default()
}

/// Unpacks a language's SDKs into the template's `.pulumi-coder/`, for editors, tests and the author's own libraries.
pub fn unpack_sdks(template: &Path, language: Language) -> Result<()> {
    let folder = template.join(".pulumi-coder");
    files::write(&folder.join(".gitignore"), "*\n")?;
    match language {
        Language::Rust => rust::unpack_sdks(&folder),
        other => {
            let target = folder.join(other.runtime());
            pulumi_coder_assets::unpack(&format!("sdk/{}", other.runtime()), &target).on("write", &target)
        }
    }
}
