//! Carrying the cache to a host on a closed network.
//!
//! The archive is a gzipped tar of `v1/KIND/ENTRY/...`, so its first folder is the version of its format.

use std::{
    cell::Cell,
    fs::{self, File},
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{
    Cache,
    prune::{folders_and_files, record_size},
};
use crate::{Error, Result, error::Doing, files::create_private_folder};

/// The most that may lie between two files of an archive, or after its last. The library reads names whole.
const MAX_HEADERS: u64 = 1 << 20;

impl Cache {
    /// Writes every entry to the archive `file`, and returns how many there were.
    pub fn export(&self, file: &Path) -> Result<usize> {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let output = tempfile::NamedTempFile::new_in(folder).on("write", file)?;
        let mut archive = tar::Builder::new(GzEncoder::new(output, Compression::fast()));
        archive.follow_symlinks(false);
        let mut count = 0;
        for listed in self.list() {
            let name = listed.path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(entry) = self.get(&listed.kind, &name)? {
                archive.append_dir_all(format!("v1/{}/{name}", listed.kind), &entry.path).on("write", file)?;
                count += 1;
            }
        }
        let output = archive.into_inner().and_then(GzEncoder::finish).on("write", file)?;
        output.persist(file).map_err(io::Error::from).on("write", file)?;
        Ok(count)
    }

    /// Adds the entries of the archive `file` that the cache lacks, and returns how many those were.
    pub fn import(&self, file: &Path) -> Result<usize> {
        let scratch = self.scratch()?;
        unpack(File::open(file).on("read", file)?, &scratch.path, self.limit)
            .map_err(|cause| Error::Host(format!("{} cannot be imported: {cause}", file.display())))?;

        let is_real = |path: &PathBuf| path.is_dir() && fs::canonicalize(path).is_ok_and(|real| real == *path);
        let root = scratch.path.join("v1");
        let kinds = folders_and_files(&root).filter(is_real).filter(|kind| !kind.ends_with("scratch"));
        let entries: Vec<_> = kinds.flat_map(|kind| folders_and_files(&kind)).filter(is_real).collect();
        // Pruning trusts the recorded sizes.
        entries.iter().try_for_each(|entry| record_size(entry))?;
        let mut count = 0;
        for entry in entries {
            let target = self.root.join(entry.strip_prefix(&root).unwrap_or(&entry));
            if !target.exists() {
                create_private_folder(target.parent().unwrap_or(&self.root))?;
                fs::rename(&entry, &target).on("create", &target)?;
                count += 1;
            }
        }
        Ok(count)
    }
}

/// Unpacks at most `limit` bytes into `folder`.
fn unpack(file: File, folder: &Path, limit: u64) -> Result<(), String> {
    const FOREIGN: &str = "it is damaged, or was not written by `pulumi-coder cache export` of this version";
    let (left, mut size) = (Cell::new(MAX_HEADERS), 0_u64);
    let mut archive = tar::Archive::new(Rationed { source: GzDecoder::new(BufReader::new(file)), left: &left });
    // The library's messages quote the bytes that it could not read, which may be some other file's.
    for entry in archive.entries().map_err(|_| FOREIGN)? {
        let mut entry = entry.map_err(|_| FOREIGN)?;
        size = size.saturating_add(entry.size().max(512));
        if size > limit {
            return Err("it is larger than the cache; raise PULUMI_CODER_CACHE_MIB".into());
        }
        left.set(entry.size().saturating_add(MAX_HEADERS));
        let is_ours = entry.path().is_ok_and(|path| path.starts_with("v1"));
        if !is_ours
            || !entry.unpack_in(folder).map_err(|error| format!("{error}; it is damaged, or the disk is full"))?
        {
            return Err(FOREIGN.into());
        }
        left.set(MAX_HEADERS);
    }
    // The checksum is at the very end, after the last entry.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(|_| FOREIGN.into())
}

/// A reader that fails past an allowance, which its owner renews.
struct Rationed<'a, R> {
    source: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.left.set(self.left.get().checked_sub(count as u64).ok_or(io::ErrorKind::FileTooLarge)?);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};
    use tar::EntryType;

    use super::*;
    use crate::state::gzip;

    /// Names and sizes go into the header unchecked, since the library would not write the bad ones.
    fn entry(name: &str, kind: EntryType, content: &str, size: Option<u64>) -> Vec<u8> {
        let (mut header, mut content) = (tar::Header::new_gnu(), content.as_bytes());
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_mode(0o755);
        if matches!(kind, EntryType::Symlink | EntryType::Link) {
            header.set_link_name_literal(std::mem::take(&mut content)).unwrap();
        }
        header.set_size(size.unwrap_or(content.len() as u64));
        header.set_cksum();
        [header.as_bytes(), content, &vec![0; content.len().next_multiple_of(512) - content.len()]].concat()
    }

    /// Imports `tar`, and asserts that the cache still works and that nothing beside it changed.
    fn import(tar: &[u8]) -> Result<usize> {
        let home = tempfile::tempdir().unwrap();
        let (file, outside) = (home.path().join("cache.tgz"), home.path().join("outside"));
        fs::write(&file, gzip(tar, Compression::fast())).unwrap();
        fs::write(&outside, "kept").unwrap();
        let cache = Cache { root: home.path().join("cache"), limit: 64 << 20 };
        let imported = cache.import(&file);
        assert!(cache.prune(cache.limit).unwrap().is_empty());
        assert_eq!(cache.list().len(), *imported.as_ref().unwrap_or(&0));
        assert_eq!((fs::read_to_string(outside).unwrap(), fs::read_dir(&home).unwrap().count()), ("kept".into(), 3));
        imported
    }

    #[test]
    fn what_expands_without_end_or_is_another_file_is_refused() {
        let (file, huge) = (entry("v1/a/b/c", EntryType::Regular, "c", None), "a".repeat(2 << 20));
        assert_eq!(import(&file).unwrap(), 1);
        for (tar, cause) in [
            ([entry("name", EntryType::GNULongName, &huge, None), file.clone()].concat(), "damaged"),
            ([file.clone(), vec![0; 2 << 20]].concat(), "damaged"),
            ([file, entry("v1/a/b/d", EntryType::Regular, "", Some(1 << 60))].concat(), "larger than the cache"),
            (SECRET.repeat(100).into_bytes(), "damaged"),
        ] {
            let error = import(&tar).unwrap_err().to_string();
            assert!(error.contains(cause) && !error.contains(SECRET), "{error}");
        }
    }

    fn entries() -> impl Strategy<Value = Vec<u8>> {
        use EntryType::*;
        use prop::sample::select;
        // From an entry's folder in the scratch space, six steps up is the home.
        let contents = ["", "18446744073709551615", "../../../../../../outside", "../../../../..", "../../../..", "b"];
        let kinds = [Regular, Regular, Directory, Symlink, Symlink, Link, Fifo, GNULongName, GNUSparse, XHeader];
        let size = prop::option::weighted(0.05, select(vec![0, 513, u64::MAX - 1024, u64::MAX]));
        let parts = (r"v1(/(a|b|\.size|outside|\.\.)){1,3}", select(kinds.to_vec()), select(contents.to_vec()), size);
        let one = parts.prop_map(|(name, kind, content, size)| entry(&name, kind, content, size));
        prop::collection::vec(one, 1..5).prop_map(|entries| entries.concat())
    }

    proptest! {
        #[test]
        fn fuzz_cache_archives(tar in prop_oneof![3 => entries(), 1 => entries().prop_flat_map(|tar| mutate::bytes([tar]))]) {
            let _ = import(&tar);
        }
    }
}
