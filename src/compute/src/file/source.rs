//! What a `File` holds: a list of entries with their hashes, and their bytes as a stream.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use futures::stream::{self, BoxStream, StreamExt};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;

use crate::error::{Error, Result};

/// Every entry is named in the state, which Coder stores with each build.
pub(super) const MAX_ENTRIES: usize = 5000;
const CHUNK: usize = 64 * 1024;

#[derive(Clone)]
enum Data {
    Inline(Bytes),
    Local(PathBuf),
}

impl Data {
    fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(match self {
            Self::Inline(bytes) => Box::new(io::Cursor::new(bytes.clone())),
            Self::Local(path) => Box::new(fs::File::open(path)?),
        })
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    /// The path inside the folder, or a single file's name.
    pub name: String,
    pub sha256: String,
    pub executable: bool,
    size: u64,
    data: Data,
}

impl Entry {
    fn new(name: String, data: Data, executable: bool) -> io::Result<Self> {
        let (mut reader, mut hash, mut size) = (data.open()?, Sha256::new(), 0);
        let mut buffer = vec![0; CHUNK];
        loop {
            match reader.read(&mut buffer)? {
                0 => return Ok(Self { name, sha256: hex::encode(hash.finalize()), executable, size, data }),
                count => {
                    hash.update(&buffer[..count]);
                    size += count as u64;
                }
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Source {
    pub is_folder: bool,
    pub files: Vec<Entry>,
    /// The folders inside a folder, each after its parent.
    pub folders: Vec<String>,
}

impl Source {
    pub(super) fn inline(name: &str, bytes: Bytes) -> Result<Self> {
        let entry = Entry::new(name.into(), Data::Inline(bytes), false);
        Ok(Self { files: vec![entry.map_err(|error| Error::refused("hash `content`", &error))?], ..Default::default() })
    }

    /// Reads a file or a folder, following links. This blocks. `shown` is the path as the template gave it.
    pub(super) fn local(name: &str, path: &Path, shown: &str) -> Result<Self> {
        let mut source = Self { is_folder: path.is_dir(), ..Default::default() };
        source.add(if source.is_folder { "" } else { name }, path, shown)?;
        Ok(source)
    }

    fn add(&mut self, name: &str, path: &Path, shown: &str) -> Result<()> {
        let failed = |error: io::Error| Error::refused(format!("read `source` {shown}"), &error);
        if self.files.len() + self.folders.len() >= MAX_ENTRIES {
            return Err(Error::Invalid(format!(
                "`source` holds more than {MAX_ENTRIES} files and folders; send an archive, and unpack it with a Command"
            )));
        }
        let metadata = fs::metadata(path).map_err(failed)?;
        if metadata.is_file() {
            let executable = metadata.permissions().mode() & 0o100 != 0;
            self.files.push(Entry::new(name.into(), Data::Local(path.into()), executable).map_err(failed)?);
            return Ok(());
        }
        if !metadata.is_dir() {
            return Err(Error::Invalid(format!("`source` {shown} is neither a file nor a folder; leave it out")));
        }
        if !name.is_empty() {
            self.folders.push(name.into());
        }
        let children = fs::read_dir(path).map_err(failed)?.map(|child| Ok(child?.file_name()));
        let mut children = children.collect::<io::Result<Vec<_>>>().map_err(failed)?;
        children.sort();
        for child in children {
            let Some(text) = child.to_str().filter(|text| !text.contains(['\n', '\r'])) else {
                return Err(Error::Invalid(format!(
                    "`source` {shown} holds {child:?}, whose name has a line break or is not UTF-8; rename it"
                )));
            };
            let inner = if name.is_empty() { text.to_owned() } else { format!("{name}/{text}") };
            self.add(&inner, &path.join(text), &format!("{shown}/{text}"))?;
        }
        Ok(())
    }

    /// A single file's hash, or a hash of a folder's names and contents. Where the source lies plays no part.
    pub(super) fn sha256(&self) -> String {
        if let (false, [file]) = (self.is_folder, &self.files[..]) {
            return file.sha256.clone();
        }
        let mut hash = Sha256::new();
        self.folders.iter().for_each(|folder| hash.update(format!("{folder}/\n")));
        self.files.iter().for_each(|file| hash.update(format!("{} {}\n", file.sha256, file.name)));
        hex::encode(hash.finalize())
    }

    /// A single file's bytes, or a tar archive of a folder's files. A read that fails only cuts the stream short:
    /// the target checks the hashes before it puts anything in place.
    pub(super) fn stream(&self) -> BoxStream<'static, Bytes> {
        let (sender, mut receiver) = mpsc::channel(4);
        let source = self.clone();
        tokio::task::spawn_blocking(move || source.write(BufWriter::with_capacity(CHUNK, Chunks(sender))));
        stream::poll_fn(move |context| receiver.poll_recv(context)).boxed()
    }

    fn write(&self, mut writer: impl Write) -> io::Result<()> {
        if let (false, [file]) = (self.is_folder, &self.files[..]) {
            io::copy(&mut file.data.open()?, &mut writer)?;
            return writer.flush();
        }
        let mut archive = tar::Builder::new(writer);
        let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        for file in &self.files {
            let mut header = tar::Header::new_gnu();
            header.set_size(file.size);
            header.set_mode(0o600);
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(now);
            archive.append_data(&mut header, &file.name, file.data.open()?.take(file.size))?;
        }
        archive.into_inner()?.flush()
    }
}

struct Chunks(mpsc::Sender<Bytes>);

impl Write for Chunks {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        let data = &data[..data.len().min(CHUNK)];
        self.0.blocking_send(Bytes::copy_from_slice(data)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(data.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
