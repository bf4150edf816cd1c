//! The plan file: what `apply` needs and is not sent again, and what `show` will be asked.

use std::{collections::BTreeMap, fs, path::Path};

use pulumi_coder_model::BuildContext;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    error::{Error, Result, on},
    job_folder::write_private,
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct PlanFile {
    pulumi_coder_plan: u32,
    /// Absent for an import or a dry run, which therefore save no secret.
    pub build: Option<Build>,
    /// What `show -json` prints.
    pub document: Value,
    /// What `show` prints.
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Build {
    pub context: BuildContext,
    pub variables: BTreeMap<String, String>,
    /// Whether Coder's quota was shown the daily cost.
    pub previewed: bool,
}

impl PlanFile {
    pub fn new(build: Option<Build>, document: Value, text: String) -> Self {
        Self { pulumi_coder_plan: FORMAT, build, document, text }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(on("read", path))?;
        // The parser's own error could quote a secret.
        let plan = serde_json::from_slice::<Self>(&bytes).ok().filter(|plan| plan.pulumi_coder_plan == FORMAT);
        plan.ok_or_else(|| Error::ForeignPlan(path.to_owned()))
    }

    /// Writes the file with mode 0600.
    pub fn write(&self, path: &Path) -> Result<()> {
        let bytes = serde_json::to_vec(self).map_err(|error| on("write", path)(error.into()))?;
        write_private(path, &bytes)
    }
}
