//! What Coder is told about a template from its files alone.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use pulumi_coder_model::{Variable, VariableType};
use pulumi_coder_protos::provisioner::{ParseComplete, TemplateVariable};
use pulumi_coder_runner::{Project, text};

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
    let readme = text::read(&folder.join("README.md")).unwrap_or_default().replace('\0', "");
    Ok(ParseComplete {
        template_variables: Project::read(folder)?.variables.into_iter().map(variable).collect(),
        readme: readme.into_bytes(),
        workspace_tags: hcl_files(folder).flat_map(|file| tags_in(&text::read(&file).unwrap_or_default())).collect(),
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

/// Each tag's HCL expression, which Coder evaluates for each build.
fn tags_in(source: &str) -> BTreeMap<String, String> {
    let body = hcl::parse(source).unwrap_or_default();
    let blocks = body.blocks().filter(|block| {
        block.identifier() == "data"
            && block.labels().first().is_some_and(|kind| kind.as_str() == "coder_workspace_tags")
    });
    let mut tags = BTreeMap::new();
    for attribute in blocks.flat_map(|block| block.body().attributes()) {
        if let ("tags", hcl::Expression::Object(entries)) = (attribute.key(), attribute.expr()) {
            let formatted =
                |(name, value): (&hcl::ObjectKey, _)| Some((name.clone().into(), hcl::format::to_string(value).ok()?));
            tags.extend(entries.iter().filter_map(formatted));
        }
    }
    tags
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_stay_expressions() {
        let source = r#"data "coder_workspace_tags" "all" {
          tags = { provisioner = "pulumi", "the zone" = data.coder_parameter.zone.value }
        }"#;
        let expected = [("provisioner", r#""pulumi""#), ("the zone", "data.coder_parameter.zone.value")];
        assert_eq!(tags_in(source), expected.map(|(name, value)| (name.into(), value.into())).into());
    }
}
