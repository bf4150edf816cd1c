//! The master keys, which encrypt the stacks' keys and are never in the database.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::crypto::{self, Key};
use crate::error::{Error, Result};
use crate::files::{decode_text, write_private};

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
            Self::OwnFile(path) | Self::File(path) => {
                let bytes = fs::read(path).map_err(|error| {
                    Error::file(path, format!("{error}. The database cannot be read without its key; put it back"))
                })?;
                decode_text(&bytes)
            }
            Self::Variable(text) => text.clone(),
        };
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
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

/// The key must be on disk before anything is encrypted with it.
fn append_key(path: &Path) -> std::io::Result<()> {
    let old = if path.exists() { decode_text(&fs::read(path)?) } else { String::new() };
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
