//! The plan file: what `apply` needs and is not sent again, and what `show` will be asked.

use std::{collections::BTreeMap, fs, path::Path};

use pulumi_coder_model::BuildContext;
use pulumi_coder_runner::files;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result, on};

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
        Ok(files::replace(path, &bytes, false)?)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    fn plan() -> Value {
        let mut context = BuildContext::default();
        context.owner.session_token = SECRET.into();
        let build = Build { context, variables: [("key".into(), SECRET.into())].into(), previewed: true };
        serde_json::json!(PlanFile::new(Some(build), serde_json::json!({ "format_version": "1.2" }), "text".into()))
    }

    proptest! {
        #[test]
        fn fuzz_plan_files(text in mutate::json_text([plan()])) {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, text).unwrap();
            match PlanFile::read(file.path()) {
                Ok(plan) => {
                    plan.write(file.path()).unwrap();
                    prop_assert_eq!(PlanFile::read(file.path()).unwrap().text, plan.text);
                }
                Err(error) => prop_assert!(!error.to_string().contains(SECRET), "{error}"),
            }
        }
    }
}
