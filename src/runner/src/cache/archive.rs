//! Carrying the cache to a host on a closed network.
//!
//! The archive is a gzipped tar of `v1/KIND/ENTRY/...`, so its first folder is the version of its format.

use std::{
    fs::{self, File},
    io::{self, BufReader},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::Cache;
use crate::{Error, Result, error::Doing, files::create_private_folder};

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
        let refuse = |cause: String| Error::Host(format!("{} cannot be imported: {cause}", file.display()));
        let scratch = self.scratch()?;
        let mut archive = tar::Archive::new(GzDecoder::new(BufReader::new(File::open(file).on("read", file)?)));
        let mut unpack = || {
            let mut size = 0;
            for entry in archive.entries()? {
                let mut entry = entry?;
                size += entry.size().max(512);
                if size > self.limit {
                    return Err(io::Error::other("it is larger than the cache; raise PULUMI_CODER_CACHE_MIB"));
                }
                if !entry.path()?.starts_with("v1") || !entry.unpack_in(&scratch.path)? {
                    return Err(io::Error::other("it was not written by `pulumi-coder cache export` of this version"));
                }
            }
            Ok(())
        };
        unpack().map_err(|cause| refuse(cause.to_string()))?;
        // The checksum is at the very end, after the last entry.
        io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(|cause| refuse(cause.to_string()))?;

        let mut count = 0;
        for listed in (Cache { root: scratch.path.join("v1"), limit: self.limit }).list() {
            let target = self.root.join(&listed.kind).join(listed.path.file_name().unwrap_or_default());
            let is_ours = fs::canonicalize(&listed.path).is_ok_and(|path| path == listed.path);
            if is_ours && !target.exists() {
                create_private_folder(&self.root.join(&listed.kind))?;
                fs::rename(&listed.path, &target).on("create", &target)?;
                count += 1;
            }
        }
        Ok(count)
    }
}
