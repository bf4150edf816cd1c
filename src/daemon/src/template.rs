//! What Coder is told about a template from its files alone.

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulumi_coder_model::{Variable, VariableType};
use pulumi_coder_protos::provisioner::{ParseComplete, TemplateVariable};
use pulumi_coder_runner::Project;

use crate::Error;

/// Coder draws the form from the mirror only if the import gave a plan. Ours has nothing to add to the mirror.
pub(crate) const EMPTY_PLAN: &str = concat!(
    r#"{"format_version":"1.2","planned_values":{"root_module":{}},"#,
    r#""prior_state":{"format_version":"1.0","values":{"root_module":{}}}}"#,
);

/// The variables, README and workspace tags.
pub(crate) fn describe(folder: &Path) -> Result<ParseComplete, Error> {
    if !Project::is_in(folder) {
        return Err(Error::NotPulumi);
    }
    // One accent in a legacy code page must not cost the README, or the tags that route the template's jobs.
    let read = |file: PathBuf| pulumi_coder_text::read_lossy(&file, 4).unwrap_or_default();
    let mirrors = hcl_files(folder).filter_map(|file| pulumi_coder_mirror::parse(&read(file)).ok());
    Ok(ParseComplete {
        template_variables: Project::read(folder)?.variables.into_iter().map(variable).collect(),
        readme: read(folder.join("README.md")).replace('\0', "").into_bytes(),
        workspace_tags: mirrors.flat_map(|mirror| mirror.tags().collect::<Vec<_>>()).collect(),
        error: String::new(),
    })
}

fn variable(variable: Variable) -> TemplateVariable {
    // Coder parses values by these names, which are the mirror's.
    let kind = match variable.r#type {
        VariableType::String => "string",
        VariableType::Integer => "number",
        VariableType::Boolean => "bool",
        VariableType::Array | VariableType::Object => "any",
    };
    TemplateVariable {
        name: variable.name,
        description: variable.description,
        r#type: kind.into(),
        required: variable.default.is_none(),
        default_value: variable.default.unwrap_or_default(),
        sensitive: variable.secret,
    }
}

fn hcl_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "tf"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate as mutate;

    use super::*;

    const TAGS: &str = r#"data "coder_workspace_tags" "all" {
      tags = { provisioner = "pulumi", "the zone" = data.coder_parameter.zone.value }
    }
    "#;

    fn described(hcl: &[u8], readme: &[u8]) -> ParseComplete {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in [("Pulumi.yaml", &b"{name: t, runtime: python}"[..]), ("a.tf", hcl), ("README.md", readme)]
        {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        describe(folder.path()).unwrap()
    }

    #[test]
    fn tags_stay_expressions_and_a_legacy_code_page_loses_one_letter() {
        let parsed = described(&[TAGS.as_bytes(), b"# caf\xe9\n"].concat(), b"Caf\xe9");
        let expected = [("provisioner", r#""pulumi""#), ("the zone", "data.coder_parameter.zone.value")];
        assert_eq!(parsed.workspace_tags, expected.map(|(name, value)| (name.into(), value.into())).into());
        assert_eq!(parsed.readme, "Caf\u{fffd}".as_bytes());
    }

    proptest! {
        /// An overflow of the stack here would end every job of the daemon.
        #[test]
        fn fuzz_tags_and_readme(bytes in mutate::bytes([TAGS])) {
            let readme = String::from_utf8(described(&bytes, &bytes).readme);
            prop_assert!(readme.is_ok_and(|readme| !readme.contains('\0')), "Coder's database would refuse it");
        }
    }
}
