//! Unpacking a template's tar archive, within limits and within its folder.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    os::unix::fs::OpenOptionsExt,
    path::{Component, Path, PathBuf},
};

use tar::EntryType;

/// Files and folders together. Size needs no limit of its own: an archive is one message, and nothing in it expands.
const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 32;

fn refuse<T>(problem: String) -> io::Result<T> {
    Err(io::Error::other(problem))
}

/// Unpacks files and folders, and returns the names of the links and devices that it left out, as Coder does.
pub(crate) fn unpack(archive: &[u8], folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut made, mut skipped) = (BTreeSet::new(), Vec::new());
    let mut archive = tar::Archive::new(archive);
    for entry in archive.entries()? {
        // The library's message would quote the bytes that it could not read.
        let Ok(mut entry) = entry else { return refuse("it is not a whole, uncompressed tar file".into()) };
        let name = entry.path()?.into_owned();
        let mut relative = PathBuf::new();
        for (depth, component) in name.components().enumerate() {
            match component {
                _ if depth >= MAX_DEPTH => return refuse(format!("it nests folders more than {MAX_DEPTH} deep")),
                Component::Normal(part) => relative.push(part),
                Component::CurDir => continue,
                _ => return refuse(format!("{name:?} lies outside the template's folder")),
            }
            made.insert(relative.clone());
        }
        if made.len() > MAX_ENTRIES {
            return refuse(format!("it has more than {MAX_ENTRIES} files and folders; leave dependencies out of it"));
        }

        let path = folder.join(&relative);
        let named = |error: io::Error| io::Error::other(format!("{name:?}: {error}"));
        match entry.header().entry_type() {
            EntryType::Directory => fs::create_dir_all(&path).map_err(named)?,
            EntryType::Regular | EntryType::Continuous => {
                fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(named)?;
                let mode = entry.header().mode().unwrap_or(0o644) & 0o755 | 0o600;
                let mut file =
                    File::options().write(true).create(true).truncate(true).mode(mode).open(&path).map_err(named)?;
                if io::copy(&mut entry, &mut file).map_err(named)? != entry.size() {
                    return refuse(format!("it ends in the middle of {name:?}"));
                }
            }
            EntryType::GNUSparse => return refuse(format!("{name:?} is a sparse file; pack it without --sparse")),
            EntryType::XGlobalHeader => {}
            _ => skipped.push(relative),
        }
    }
    Ok(skipped)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use proptest::prelude::*;
    use pulumi_coder_mutate as mutate;

    use super::*;

    /// Names go into the header unchecked, since the library would not write the bad ones.
    fn archive<'a>(entries: impl IntoIterator<Item = (&'a str, EntryType, &'a str)>) -> Vec<u8> {
        let mut builder = tar::Builder::new(Vec::new());
        for (name, kind, mut content) in entries {
            let mut header = tar::Header::new_gnu();
            header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
            header.set_entry_type(kind);
            header.set_mode(0o4755);
            if matches!(kind, EntryType::Symlink | EntryType::Link) {
                header.set_link_name(std::mem::take(&mut content)).unwrap();
            }
            header.set_size(content.len() as u64);
            header.as_gnu_mut().unwrap().set_real_size(0);
            header.set_cksum();
            builder.append(&header, content.as_bytes()).unwrap();
        }
        builder.into_inner().unwrap()
    }

    #[test]
    fn files_keep_their_modes_and_links_lead_nowhere() {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("template");
        let packed = archive([
            ("./", EntryType::Directory, ""),
            ("./bin/été run.sh", EntryType::Regular, "true"),
            ("up", EntryType::Symlink, ".."),
            ("up/file", EntryType::Regular, "inside"),
            ("hard", EntryType::Link, "../other"),
        ]);
        assert_eq!(unpack(&packed, &folder).unwrap(), [Path::new("up"), Path::new("hard")]);
        assert_eq!(folder.join("bin/été run.sh").metadata().unwrap().permissions().mode() & 0o7700, 0o700);
        assert_eq!(fs::read_to_string(folder.join("up/file")).unwrap(), "inside");
        assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1);
    }

    #[test]
    fn bad_archives_are_refused() {
        let outer = tempfile::tempdir().unwrap();
        let file = |name: &str| archive([(name, EntryType::Regular, "content")]);
        let many: Vec<_> = (0..=MAX_ENTRIES).map(|number| number.to_string()).collect();
        for (packed, problem) in [
            (file("../escaped"), "outside"),
            (file("a/../../escaped"), "outside"),
            (file(outer.path().join("escaped").to_str().unwrap()), "outside"),
            (file(&"a/".repeat(40)), "deep"),
            (file("cut")[..515].to_vec(), "ends in the middle"),
            (vec![b'x'; 2048], "not a whole, uncompressed tar"),
            (archive([("holes", EntryType::GNUSparse, "")]), "sparse"),
            (archive(many.iter().map(|name| (name.as_str(), EntryType::Fifo, ""))), "more than 5000"),
        ] {
            let error = unpack(&packed, &outer.path().join("template")).unwrap_err().to_string();
            assert!(error.contains(problem), "{error}");
            assert!(!outer.path().join("escaped").exists());
        }
    }

    /// Damaged archives whose checksums were mended, so that the damage is read.
    fn archives() -> impl Strategy<Value = Vec<u8>> {
        let long = archive([("long", EntryType::GNULongName, "a/../b/c"), ("x", EntryType::Regular, "text")]);
        let pax = archive([("pax", EntryType::XHeader, "12 path=a/b\n9 size=4\n"), ("x", EntryType::Regular, "text")]);
        let link = archive([("up", EntryType::Symlink, ".."), ("up/file", EntryType::Regular, "text")]);
        let edits = prop::collection::vec(
            (0..3_usize, 0..260_usize, prop::sample::select(&b"./\0 01257KLSx\x80\xff"[..])),
            1..6,
        );
        let overwritten = (prop::sample::select(vec![long.clone(), pax.clone(), link.clone()]), edits).prop_map(
            |(mut tar, edits)| {
                edits.into_iter().for_each(|(block, at, byte)| tar[block * 512 + at] = byte);
                tar
            },
        );
        prop_oneof![overwritten, mutate::bytes([long, pax, link])].prop_map(|mut tar| {
            for block in tar.chunks_exact_mut(512).filter(|block| block[257..].starts_with(b"ustar")) {
                let mut header = tar::Header::from_byte_slice(block).clone();
                header.set_cksum();
                block.copy_from_slice(header.as_bytes());
            }
            tar
        })
    }

    /// The bytes below `path`, which must all be in plain files.
    fn size_of(path: &Path) -> u64 {
        let about = path.symlink_metadata().unwrap();
        assert!(about.is_dir() || about.is_file(), "{path:?}");
        if about.is_file() {
            about.len()
        } else {
            fs::read_dir(path).unwrap().map(|it| size_of(&it.unwrap().path())).sum()
        }
    }

    proptest! {
        #[test]
        fn fuzz_template_archives(tar in archives()) {
            let outer = tempfile::tempdir().unwrap();
            let folder = outer.path().join("template");
            fs::create_dir(&folder).unwrap();
            let _ = unpack(&tar, &folder);
            prop_assert_eq!(fs::read_dir(&outer).unwrap().count(), 1);
            prop_assert!(size_of(&folder) <= tar.len() as u64);
        }
    }
}
