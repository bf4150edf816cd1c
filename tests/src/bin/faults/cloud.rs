//! The pretend cloud: a file for each object, and a ledger of what the provider did and the program was told.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

/// The cloud in a sandbox. It is on no disk that gets filled.
#[derive(Clone)]
pub struct Cloud(pub PathBuf);

/// The logical name of the resource behind an object.
pub fn name_of(object: &str) -> &str {
    object.split('.').next().unwrap_or(object)
}

impl Cloud {
    pub fn objects(&self) -> BTreeSet<String> {
        let entries = fs::read_dir(self.0.join("cloud")).expect("the cloud exists").flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    pub fn make(&self, object: &str) -> io::Result<()> {
        fs::write(self.0.join("cloud").join(object), "")
    }

    pub fn remove(&self, object: &str) -> io::Result<()> {
        match fs::remove_file(self.0.join("cloud").join(object)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    /// Adds a line to the ledger, in one write.
    pub fn note(&self, word: &str, object: &str) -> io::Result<()> {
        let mut ledger = File::options().create(true).append(true).open(self.0.join("ledger"))?;
        ledger.write_all(format!("{word} {object}\n").as_bytes())
    }

    /// The ledger's lines, each a word and an object.
    pub fn ledger(&self) -> Vec<(String, String)> {
        let text = fs::read_to_string(self.0.join("ledger")).unwrap_or_default();
        let lines = text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')?.split_once(' '));
        lines.map(|(word, object)| (word.to_owned(), object.to_owned())).collect()
    }

    /// The objects that the ledger has under `word`.
    pub fn noted(&self, word: &str) -> BTreeSet<String> {
        self.ledger().into_iter().filter(|(noted, _)| noted == word).map(|(_, object)| object).collect()
    }

    /// Leaves just these objects, all of them acknowledged.
    pub fn reset(&self, objects: &BTreeSet<String>) -> io::Result<()> {
        fs::create_dir_all(self.0.join("cloud"))?;
        fs::write(self.0.join("ledger"), "")?;
        self.objects().iter().try_for_each(|object| self.remove(object))?;
        objects.iter().try_for_each(|object| self.make(object).and_then(|()| self.note("acknowledged", object)))
    }
}
