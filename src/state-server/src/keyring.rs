//! The master keys, which encrypt the stacks' keys and are never in the database.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::crypto::{self, Key};
use crate::error::{Error, Result};
use crate::files::write_private;

pub const KEY_VARIABLE: &str = "PULUMI_STATE_SERVER_KEY";

/// Where the master keys are, oldest first. A file is read at each use, so a running server follows a rotation.
pub enum Keyring {
    /// The file beside a SQLite database, which the first start makes.
    OwnFile(PathBuf),
    /// A file that the operator supplies.
    File(PathBuf),
    /// The value of [`KEY_VARIABLE`].
    Variable(String),
}

pub struct MasterKey {
    /// Names the key in the database, and tells nothing about it.
    pub id: String,
    pub key: Key,
}

impl Keyring {
    fn keys(&self) -> Result<Vec<MasterKey>> {
        let text = match self {
            Self::OwnFile(path) | Self::File(path) => read(path).map_err(|error| {
                Error::file(path, format!("{error}. The database cannot be read without its key; put it back"))
            })?,
            Self::Variable(text) => text.clone(),
        };
        let lines = text.lines().filter_map(|line| line.split('#').next());
        let words = lines.flat_map(|line| line.split([' ', '\t', ','])).filter(|word| !word.is_empty());
        let parse = |word: &str| {
            let bytes = hex::decode(word).ok().filter(|bytes| bytes.len() == 32).ok_or_else(|| {
                Error::Operator(format!(
                    "{self}: a key is 64 hexadecimal digits; `pulumi-state-server key new` makes one"
                ))
            })?;
            Ok(MasterKey { id: crypto::hash(&bytes)[..16].to_owned(), key: Key::derive(&bytes, "stack keys") })
        };
        words.map(parse).collect()
    }

    pub fn newest(&self) -> Result<MasterKey> {
        self.keys()?.pop().ok_or_else(|| Error::Operator(format!("{self} holds no key")))
    }

    pub fn find(&self, id: &str) -> Result<MasterKey> {
        self.keys()?.into_iter().find(|key| key.id == id).ok_or_else(|| {
            Error::Operator(format!("wrong key: the data is encrypted with the key {id}, which is not in {self}"))
        })
    }

    /// The key for a new database.
    pub fn first(&self) -> Result<MasterKey> {
        match self {
            Self::OwnFile(path) if !path.exists() => self.add(),
            _ => self.newest(),
        }
    }

    /// Adds a key to the server's own file. The old ones stay, since old backups need them.
    pub fn add(&self) -> Result<MasterKey> {
        let Self::OwnFile(path) = self else {
            return Err(Error::Operator(format!(
                "the last key in {self} is already in use; add one from `pulumi-state-server key new` after it, on \
                 every replica, and run this again"
            )));
        };
        append_key(path).map_err(|error| Error::file(path, error))?;
        self.newest()
    }
}

/// A comment in a legacy code page must not keep the server from starting.
fn read(path: &Path) -> std::io::Result<String> {
    pulumi_coder_text::read_lossy(path, 1)
}

/// The key must be on disk before anything is encrypted with it.
fn append_key(path: &Path) -> std::io::Result<()> {
    let old = if path.exists() { read(path)? } else { String::new() };
    let text = format!("{}\n{}\n", old.trim_end(), crypto::new_token());
    write_private(path, |file| file.write_all(text.trim_start().as_bytes()))
}

impl std::fmt::Display for Keyring {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::OwnFile(path) | Self::File(path) => path.display().fmt(f),
            Self::Variable(_) => f.write_str(KEY_VARIABLE),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate as mutate;

    use super::*;

    fn sample() -> String {
        format!("# clé\n{} # retired\n\n{}\n", "1".repeat(64), "aB".repeat(32))
    }

    fn ids(bytes: &[u8]) -> Result<Vec<String>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Ok(Keyring::File(file.path().into()).keys()?.into_iter().map(|key| key.id).collect())
    }

    #[test]
    fn a_file_gives_the_same_keys_however_it_was_saved() {
        let expected = [[0x11; 32], [0xab; 32]].map(|key| crypto::hash(key)[..16].to_owned());
        let latin = ("Latin-1", sample().chars().map(|c| c as u8).collect());
        for (form, bytes) in mutate::saved_forms(&sample()).into_iter().chain([latin]) {
            assert_eq!(ids(&bytes).unwrap(), expected, "{form}");
        }
    }

    proptest! {
        #[test]
        fn fuzz_key_files(bytes in mutate::bytes([sample()])) {
            if let Err(error) = ids(&bytes).map_err(|error| error.to_string()) {
                prop_assert!(!error.contains("11111111") && !error.contains("aBaBaBaB"), "{error}");
            }
        }
    }
}
