//! Files and folders as inputs. The engine reads and hashes them; paths are relative to the program's folder.

use std::collections::BTreeMap;

/// One file's worth of data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Asset {
    /// A file on this machine.
    File(String),
    /// The contents themselves.
    Text(String),
    /// A URL to download.
    Remote(String),
}

/// A collection of files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Archive {
    /// A folder, or a `.tar`, `.tgz` or `.zip` file, on this machine.
    File(String),
    /// The URL of such a file.
    Remote(String),
    /// Assets and archives by name.
    Entries(BTreeMap<String, Entry>),
}

/// An asset or an archive. A schema's `Asset` type allows both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A file.
    Asset(Asset),
    /// A folder.
    Archive(Archive),
}

impl Asset {
    /// A file on this machine.
    pub fn file(path: impl Into<String>) -> Self {
        Self::File(path.into())
    }

    /// A file with these contents.
    pub fn text(contents: impl Into<String>) -> Self {
        Self::Text(contents.into())
    }

    /// A file to download.
    pub fn remote(url: impl Into<String>) -> Self {
        Self::Remote(url.into())
    }
}

impl Archive {
    /// A folder or an archive file on this machine.
    pub fn file(path: impl Into<String>) -> Self {
        Self::File(path.into())
    }

    /// An archive file to download.
    pub fn remote(url: impl Into<String>) -> Self {
        Self::Remote(url.into())
    }

    /// An archive of these entries.
    pub fn of<K: Into<String>>(entries: impl IntoIterator<Item = (K, Entry)>) -> Self {
        Self::Entries(entries.into_iter().map(|(name, entry)| (name.into(), entry)).collect())
    }
}

impl From<Asset> for Entry {
    fn from(asset: Asset) -> Self {
        Self::Asset(asset)
    }
}

impl From<Archive> for Entry {
    fn from(archive: Archive) -> Self {
        Self::Archive(archive)
    }
}
