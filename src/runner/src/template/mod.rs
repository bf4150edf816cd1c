//! A template's folder, read once so that a build does not depend on it staying as it is.

mod project;
mod variables;

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
};

use pulumi_coder_text as text;

pub use self::project::{Language, Project};
pub(crate) use self::variables::Values;
use crate::{
    Error, Result,
    cache::{Entry, Key},
    error::Doing,
    files::{self, write},
};

/// The mirror's name. It is derived from the program, so it is no part of a template's identity.
pub const MIRROR: &str = pulumi_coder_mirror::FILE_NAME;

const MAX_FILES: usize = 10_000;
/// No larger file fits in an archive for Coder. Such a file is linked to instead of read.
const MAX_READ_FILE: u64 = 4 << 20;
const MAX_READ_TOTAL: u64 = 32 << 20;
/// The most that is read of a manifest or a lock file.
pub(crate) const MAX_MANIFEST_MIB: u64 = 64;

/// The files that a build sees, relative to `folder` and in order.
///
/// Left out: what `.gitignore` files inside the folder name, and what tools and Coder put there.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_litter = |entry: &ignore::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let at_top = entry.depth() == 1;
        [".git", ".pulumi-coder", ".terraform", "node_modules", "__pycache__", ".DS_Store"].contains(&&*name)
            || at_top && (["venv", "target"].contains(&&*name) || name.starts_with("terraform.tf"))
            || entry.file_type().is_some_and(|kind| kind.is_dir())
                && ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| entry.path().join(mark).exists())
    };
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .git_ignore(true)
        .require_git(false)
        .follow_links(true)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| !is_litter(entry))
        .build();
    let mut files = Vec::new();
    for entry in walk {
        let entry = entry.map_err(|error| Error::Template(format!("cannot read the template: {error}")))?;
        if entry.file_type().is_some_and(|kind| kind.is_file()) {
            files.push(entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned());
        }
        if files.len() > MAX_FILES {
            let folder = folder.display();
            return Err(Error::Template(format!("{folder} holds over {MAX_FILES} files; name the rest in .gitignore")));
        }
    }
    Ok(files)
}

/// A hash of what a build sees of `folder`, which changes with every edit.
pub fn version(folder: &Path) -> Result<String> {
    Ok(Snapshot::read(folder)?.key)
}

/// The content of a folder at one moment.
#[derive(Default)]
pub(crate) struct Snapshot {
    files: Vec<SourceFile>,
    /// A hash of the files' names and content.
    pub key: String,
}

struct SourceFile {
    path: PathBuf,
    executable: bool,
    content: Content,
}

enum Content {
    Bytes(Vec<u8>),
    Link(PathBuf),
}

impl Snapshot {
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut snapshot, mut key, mut total) = (Self::default(), Key::default(), 0);
        for path in files(folder)?.into_iter().filter(|path| path != Path::new(MIRROR)) {
            let source = folder.join(&path);
            // A state file that is kept inside the template comes and goes with its lock and partial copies.
            if crate::state::is_state_file(&source) {
                continue;
            }
            let about = fs::metadata(&source).on("read", &source)?;
            let executable = about.permissions().mode() & 0o100 != 0;
            key = key.with(path.as_os_str().as_encoded_bytes()).with([u8::from(executable)]);
            let content = if about.len() > MAX_READ_FILE || total + about.len() > MAX_READ_TOTAL {
                key = key.with(format!("{} {} {:?}", source.display(), about.len(), about.modified().ok()));
                Content::Link(source)
            } else {
                let bytes = fs::read(&source).on("read", &source)?;
                total += about.len();
                key = key.with(&bytes);
                Content::Bytes(bytes)
            };
            snapshot.files.push(SourceFile { path, executable, content });
        }
        snapshot.key = key.finish();
        Ok(snapshot)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.paths().any(|present| present == path.as_ref())
    }

    /// A text file of the folder, if it is there.
    pub fn text(&self, path: impl AsRef<Path>) -> Result<Option<String>> {
        let path = path.as_ref();
        let file = self.files.iter().find(|file| file.path == path);
        let text = file.map(|file| match &file.content {
            Content::Bytes(bytes) => text::decode(bytes),
            Content::Link(source) => text::read(source, MAX_MANIFEST_MIB),
        });
        text.transpose().on("read", path)
    }

    /// Writes the files into `folder`.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        files::create_private_folder(folder)?;
        for file in &self.files {
            let target = folder.join(&file.path);
            match &file.content {
                Content::Bytes(bytes) => write(&target, bytes)?,
                Content::Link(source) => {
                    files::create_private_folder(target.parent().unwrap_or(folder))?;
                    symlink(source, &target).on("link", &target)?;
                    continue;
                }
            }
            if file.executable {
                fs::set_permissions(&target, fs::Permissions::from_mode(0o755)).on("write", &target)?;
            }
        }
        Ok(())
    }
}

/// A template as a build found it.
pub(crate) struct Template {
    /// Where it was read from. Relative dependencies start here.
    pub folder: PathBuf,
    pub project: Project,
    pub snapshot: Snapshot,
    /// The SDKs made for its `packages:`, each with the place in the template that it stands for.
    pub generated: Vec<(PathBuf, Entry)>,
}

impl Template {
    pub fn read(folder: &Path) -> Result<Self> {
        let project = Project::read(folder)?;
        crate::takeover::validate(&project)?;
        let folder = fs::canonicalize(folder).on("read", folder)?;
        Ok(Self { snapshot: Snapshot::read(&folder)?, folder, project, generated: Vec::new() })
    }

    /// Where a path that the template names really is.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let path = path.strip_prefix(".").unwrap_or(path);
        let generated = self.generated.iter().find(|(place, _)| place == path);
        generated.map_or_else(|| self.folder.join(path), |(_, sdk)| sdk.path.join(self.project.language.runtime()))
    }

    /// The providers that `plugins.providers` takes from folders, by name.
    pub fn local_providers(&self) -> impl Iterator<Item = (&str, PathBuf)> {
        let providers = self.project.block("plugins")["providers"].as_array().into_iter().flatten();
        providers
            .filter_map(|provider| Some((provider["name"].as_str()?, self.folder.join(provider["path"].as_str()?))))
    }

    /// Where the program runs, relative to the template.
    pub fn program_folder(&self) -> &Path {
        let main = &self.project.main;
        if self.snapshot.has(main) { main.parent().unwrap_or(main) } else { main }
    }
}
