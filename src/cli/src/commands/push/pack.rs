//! A template's folder, and whatever it depends on by path, as one tar.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    os::unix::fs::PermissionsExt,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use ignore::WalkBuilder;
use pulumi_coder_text::decode_lossy;

use super::{
    exclusions,
    manifests::{self, Kind, Reference},
};

/// What Coder's own command allows. The rest of the 4 MiB that a job may take is for the workspace's state.
const LIMIT: u64 = 1024 * 1024;
const TAR_BLOCK: u64 = 512;
/// Where the archive keeps what lay outside the template's folder.
const OUTSIDE: &str = "path-dependencies";
/// Packed even when ignored: nothing works without them.
const ESSENTIAL: [&str; 3] = ["Pulumi.yaml", "Pulumi.yml", pulumi_coder_mirror::FILE_NAME];

pub struct Archive {
    pub tar: Vec<u8>,
    pub files: usize,
    /// Files that were left out for safety's sake, each with its reason.
    pub withheld: BTreeMap<PathBuf, &'static str>,
    /// How to lock the dependencies that are not locked.
    pub unlocked: Vec<String>,
}

struct File {
    size: u64,
    executable: bool,
    /// Absent when the file alone is past the limit.
    content: Option<Vec<u8>>,
}

struct Packer {
    template: PathBuf,
    /// The real paths of the command's own files.
    never: Vec<PathBuf>,
    /// By place in the archive.
    files: BTreeMap<PathBuf, File>,
    size: u64,
    withheld: BTreeMap<PathBuf, &'static str>,
    /// Manifests that are still to be searched for paths.
    unread: Vec<(PathBuf, Kind)>,
    visited: BTreeSet<PathBuf>,
}

/// Packs `template`, without the files in `never`.
pub fn pack(template: &Path, never: &[&Path]) -> Result<Archive> {
    let mut packer = Packer {
        template: fs::canonicalize(template).with_context(|| format!("cannot open {}", template.display()))?,
        never: never.iter().filter_map(|path| fs::canonicalize(path).ok()).collect(),
        files: BTreeMap::new(),
        size: 0,
        withheld: BTreeMap::new(),
        unread: Vec::new(),
        visited: BTreeSet::new(),
    };
    let root = packer.template.clone();
    packer.add_tree(&root)?;
    for essential in ESSENTIAL.map(|name| root.join(name)).iter().filter(|path| path.exists()) {
        packer.add_file(essential)?;
    }
    while let Some((manifest, kind)) = packer.unread.pop() {
        packer.follow(&manifest, kind).with_context(|| format!("cannot pack {}", manifest.display()))?;
    }
    packer.finish()
}

impl Packer {
    /// Where `path` goes in the archive.
    fn place(&self, path: &Path) -> PathBuf {
        let relative = relative(&self.template, path);
        let below: PathBuf = relative.components().skip_while(|part| *part == Component::ParentDir).collect();
        match relative.components().count() - below.components().count() {
            0 => relative,
            levels => [OUTSIDE.as_ref(), format!("up-{levels}").as_ref(), below.as_path()].iter().collect(),
        }
    }

    fn add_tree(&mut self, root: &Path) -> Result<()> {
        // Outside a repository, a `.gitignore` in some folder above is not this template's.
        let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
        let mut walk = WalkBuilder::new(root);
        walk.standard_filters(false).git_ignore(true).git_exclude(true).follow_links(true);
        walk.require_git(in_repository).parents(in_repository);
        walk.filter_entry(|entry| !exclusions::is_clutter(entry.path()));
        for entry in walk.build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => self.add_file(entry.path())?,
                Ok(_) => {}
                Err(error) if is_excluded_anyway(&error) => {}
                Err(error) => bail!("{error}; mend or remove it (a link must lead to a file or folder outside itself)"),
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let place = self.place(path);
        let real = fs::canonicalize(path).with_context(|| format!("cannot read {}", path.display()))?;
        if self.files.contains_key(&place) || self.never.contains(&real) {
            return Ok(());
        }
        // A link's own name may be harmless and its target's not.
        let real_place = self.place(&real);
        if let Some(reason) = place.ancestors().chain(real_place.ancestors()).find_map(exclusions::by_name) {
            self.withheld.insert(place, reason);
            return Ok(());
        }
        let facts = fs::metadata(&real)?;
        let mut file = File { size: facts.len(), executable: facts.permissions().mode() & 0o100 != 0, content: None };
        // Past the limit, only sizes are still needed.
        if file.size <= LIMIT && self.size <= LIMIT {
            let bytes = fs::read(&real).with_context(|| format!("cannot read {}", path.display()))?;
            let text = decode_lossy(&bytes);
            if let Some(reason) = [path, &real].iter().find_map(|name| exclusions::by_content(name, &bytes, &text)) {
                self.withheld.insert(place, reason);
                return Ok(());
            }
            self.unread.extend(Kind::of(path).map(|kind| (path.to_owned(), kind)));
            file.content = Some(bytes);
        }
        self.size += TAR_BLOCK + file.size.next_multiple_of(TAR_BLOCK);
        self.files.insert(place, file);
        Ok(())
    }

    /// Brings in what the manifest at `path` names, and makes it name the new places.
    fn follow(&mut self, path: &Path, kind: Kind) -> Result<()> {
        let (place, template) = (self.place(path), self.template.clone());
        let Some(bytes) = self.files.get(&place).and_then(|file| file.content.as_ref()) else { return Ok(()) };
        let text = decode_lossy(bytes);
        if !self.visited.insert(path.to_owned()) {
            return Ok(());
        }
        ensure!(
            !exclusions::has_password_in_url(&text),
            "it has a password or token in a URL; take that out, and give the provisioner its own registry settings"
        );
        let folder = path.parent().unwrap_or(path);
        let rewritten = kind.rewrite(&text, folder, &template, &mut |reference| self.bring_in(&reference))?;
        if let (Some(text), Some(file)) = (rewritten, self.files.get_mut(&place)) {
            (file.size, file.content) = (text.len() as u64, Some(text.into_bytes()));
        }
        Ok(())
    }

    fn bring_in(&mut self, reference: &Reference) -> Result<Option<String>> {
        let (base, target) = (tidy(&reference.base), tidy(&reference.base.join(reference.path)));
        let place = self.place(&target);
        // The provisioner unpacks its own copy of the SDKs.
        let is_sdk = target.components().any(|part| part.as_os_str() == ".pulumi-coder");
        if !is_sdk && !self.files.keys().any(|packed| packed.starts_with(&place) && target.starts_with(&self.template))
        {
            ensure!(target.exists(), "it depends on {}, which does not exist", target.display());
            if target.is_file() {
                self.add_file(&target)?;
            } else if self.visited.insert(target.clone()) {
                self.add_tree(&target)?;
            }
        }
        self.unread.extend(reference.kind.map(|kind| (target, kind)));
        let new = relative(&self.place(&base), &place);
        let is_unchanged = tidy(Path::new(reference.path)) == new;
        let dot = if new.starts_with("..") { "" } else { "./" };
        Ok((!is_unchanged).then(|| format!("{dot}{}", new.display())))
    }

    fn finish(self) -> Result<Archive> {
        let tar = if self.size <= LIMIT { self.tar()? } else { Vec::new() };
        let size = self.size.max(tar.len() as u64);
        if size > LIMIT {
            let mut biggest: Vec<_> = self.files.iter().map(|(place, file)| (file.size, place)).collect();
            biggest.sort_by(|a, b| b.cmp(a));
            let line =
                |(size, place): &(u64, &PathBuf)| format!("\n  {:>7} KiB  {}", size.div_ceil(1024), place.display());
            bail!(
                "the archive would be {} KiB in {} files, and the limit is 1 MiB; add what the template does not need \
                 to .gitignore. The biggest files:{}",
                size.div_ceil(1024),
                self.files.len(),
                biggest.iter().take(5).map(line).collect::<String>(),
            );
        }
        let unlocked =
            manifests::unlocked(|name| Some(decode_lossy(self.files.get(Path::new(name))?.content.as_ref()?)));
        Ok(Archive { tar, files: self.files.len(), withheld: self.withheld, unlocked })
    }

    /// The same files always give the same bytes, so that Coder stores them once.
    fn tar(&self) -> Result<Vec<u8>> {
        let mut tar = tar::Builder::new(Vec::new());
        let mut append = |place: &Path, kind, mode, content: &[u8]| {
            let mut header = tar::Header::new_gnu();
            header.set_entry_type(kind);
            header.set_mode(mode);
            header.set_size(content.len() as u64);
            header.set_uid(0);
            header.set_gid(0);
            // 2000-01-01. Python cannot put a file from before 1980 in a wheel.
            header.set_mtime(946_684_800);
            tar.append_data(&mut header, place, content)
        };
        // Coder creates only the folders that have entries of their own.
        let folders: BTreeSet<_> = self.files.keys().flat_map(|place| place.ancestors().skip(1)).collect();
        for folder in folders.into_iter().filter(|folder| !folder.as_os_str().is_empty()) {
            append(folder, tar::EntryType::Directory, 0o755, &[])?;
        }
        for (place, file) in &self.files {
            let mode = if file.executable { 0o755 } else { 0o644 };
            append(place, tar::EntryType::Regular, mode, file.content.as_deref().unwrap_or_default())?;
        }
        Ok(tar.into_inner()?)
    }
}

/// A broken link is reported before the filters have seen its name.
fn is_excluded_anyway(error: &ignore::Error) -> bool {
    match error {
        ignore::Error::WithDepth { err, .. } => is_excluded_anyway(err),
        ignore::Error::WithPath { path, .. } => exclusions::is_clutter(path) || exclusions::by_name(path).is_some(),
        _ => false,
    }
}

/// `path` with no `.`, and `..` only at its start. Package managers resolve paths this way, without asking the disk.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match (part, tidied.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The way from the folder `from` to `to`. Both are tidy.
fn relative(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared)).collect()
}
