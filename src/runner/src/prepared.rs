//! A template that is ready to run, and what its import recorded about it.

use std::{fs, path::PathBuf};

use pulumi_coder_model::Declarations;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::{
    Cache, Result,
    cache::Key,
    files,
    languages::Program,
    template::{Template, Values},
};

const RECORD_FILE: &str = "record.json";

/// A template and its program. A delete may lack either, since it works from the state.
#[derive(Default)]
pub(crate) struct Prepared {
    pub template: Option<Template>,
    pub program: Option<Program>,
    /// A hash of the template, its dependencies and our SDKs.
    pub key: String,
}

impl Prepared {
    pub fn new(template: Template, program: Option<Program>) -> Self {
        let entries = program.iter().flat_map(|program| &program.entries).filter_map(|entry| entry.path.file_name());
        let key =
            entries.fold(Key::default().with(&template.snapshot.key), |key, name| key.with(name.as_encoded_bytes()));
        let key = template.local_providers().fold(key, |key, (_, path)| key.with(path.as_os_str().as_encoded_bytes()));
        Self { key: key.finish(), template: Some(template), program }
    }
}

/// What a start declares at import, with no parameter values.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub declarations: Declarations,
    pub has_cost: bool,
    /// The provider libraries that the program loaded.
    pub libraries: Vec<String>,
}

impl Record {
    fn name(prepared: &Prepared, values: &Values) -> String {
        let key = Key::default().with(crate::VERSION).with(&prepared.key);
        values.all.iter().fold(key, |key, (name, value)| key.with(name).with(value)).finish()
    }

    /// The record of this template with these variables, if the host has one.
    pub fn load(cache: &Cache, prepared: &Prepared, values: &Values) -> Result<Option<Self>> {
        let entry = cache.get("records", &Self::name(prepared, values))?;
        Ok(entry.and_then(|entry| serde_json::from_slice(&fs::read(entry.path.join(RECORD_FILE)).ok()?).ok()))
    }

    /// Stores this, in place of any earlier record: a later import may learn more from a cloud.
    pub async fn store(&self, cache: &Cache, prepared: &Prepared, values: &Values) -> Result<()> {
        let empty = |_: PathBuf| async { Ok(()) };
        let entry =
            cache.get_or_build("records", &Self::name(prepared, values), &CancellationToken::new(), empty).await?;
        files::replace(&entry.path.join(RECORD_FILE), serde_json::json!(self).to_string().as_bytes(), false)
    }
}
