//! One file on the local machine, handled with no shell. The [`scripts`] start a dozen processes for it, which is most
//! of what a small workspace's build waits for.
//!
//! Only the plain case is covered. Anything unusual is an error, upon which the script runs and has the last word. The
//! reports are the scripts' own, letter for letter, since fingerprints in states are hashes of them.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use super::scripts;
use super::source::Source;

/// As [`scripts::write`]. The folders that were made go to `printed` even if it then fails.
pub(super) fn write(root: &str, name: &str, bytes: &[u8], mode: &str, printed: &mut String) -> io::Result<()> {
    let path = Path::new(root).join(name);
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    for folder in scripts::folders_down_to(root).filter(|folder| !Path::new(folder).is_dir()) {
        match fs::create_dir(folder) {
            // Another resource was quicker.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            made => made?,
        }
        printed.extend([scripts::MADE, folder, "\n"]);
        fs::set_permissions(folder, Permissions::from_mode(fs::metadata(folder)?.mode() & 0o7000 | 0o755))?;
    }
    let mut file = tempfile::Builder::new().prefix(".pulumi-coder-").tempfile_in(root)?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(Permissions::from_mode(u32::from_str_radix(mode, 8).map_err(io::Error::other)?))?;
    file.persist(path)?;
    printed.push_str(&observe(root, name)?);
    Ok(())
}

/// As [`scripts::observe`].
pub(super) fn observe(root: &str, name: &str) -> io::Result<String> {
    let path = Path::new(root).join(name);
    let metadata = fs::symlink_metadata(&path)?;
    // The tools differ in how they print a backslash, and the bits above the ninth.
    if !metadata.is_file() || name.contains('\\') || metadata.mode() & 0o7000 != 0 {
        return Err(ErrorKind::Unsupported.into());
    }
    let sha256 = Source::local(name, &path, name).map_err(io::Error::other)?.sha256();
    let (mode, user, group) = (metadata.mode() & 0o777, metadata.uid(), metadata.gid());
    Ok(format!("{sha256}  ./{name}\n{mode:o} {user} {group} ./{name}\n"))
}

/// As [`scripts::remove`].
pub(super) fn remove(root: &str, name: &str, folders: &[String]) -> io::Result<()> {
    let path = Path::new(root).join(name);
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    fs::remove_file(path)?;
    for folder in folders.iter().rev() {
        // One that is not empty stays.
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn the_report_is_the_scripts_own() {
        let folder = tempfile::tempdir().unwrap();
        let root = format!("{}/new/folders", folder.path().display());
        for (name, mode, folders) in [("plain", "0644", 2), ("-it's \"é\" $x *", "600", 0), ("closed", "0400", 0)] {
            let mut printed = String::new();
            write(&root, name, b"text\r\n", mode, &mut printed).unwrap();
            let script = Command::new("sh").args(["-c", &scripts::observe(&root, &[name])]).output().unwrap();
            let report: Vec<_> = printed.lines().skip(folders).collect();
            assert_eq!(report, String::from_utf8_lossy(&script.stdout).lines().collect::<Vec<_>>());
            assert!(report[1].starts_with(mode.trim_start_matches('0')));
        }
    }
}
