//! The names of blocks, and each `when` as an expression over them.

use std::collections::{BTreeMap, BTreeSet};

use pulumi_coder_model::{Declarations, When};

use crate::{
    render::Error,
    syntax::{literal, quoted},
};

/// The block that conditions on groups read. Early releases of Coder's form fill it in only under this name.
pub(crate) const OWNER: &str = "me";

/// An identifier for each name, which may be any text. It does not depend on the order of `names`.
pub(crate) fn labels<'a>(names: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, String> {
    let mut taken = BTreeSet::new();
    let names: BTreeSet<_> = names.map(String::as_str).collect();
    let label = |name: &'a str| {
        let mut stem = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
            stem.insert(0, '_');
        }
        let (mut label, mut count) = (stem.clone(), 1);
        while !taken.insert(label.clone()) {
            count += 1;
            label = format!("{stem}_{count}");
        }
        (name, label)
    };
    names.into_iter().map(label).collect()
}

pub(crate) struct Conditions<'a> {
    declarations: &'a Declarations,
    labels: BTreeMap<&'a str, String>,
}

impl<'a> Conditions<'a> {
    pub fn new(declarations: &'a Declarations) -> Self {
        Self { declarations, labels: labels(declarations.parameters.iter().map(|parameter| &parameter.name)) }
    }

    pub fn label(&self, parameter: &str) -> &str {
        &self.labels[parameter]
    }

    pub fn reads_the_owner(&self) -> bool {
        let parameters = self.declarations.parameters.iter();
        let mut all = parameters.flat_map(|one| one.when.iter().chain(one.options.iter().flat_map(|one| &one.when)));
        all.any(|when| when.group.is_some())
    }

    /// An expression that is true when `when` holds.
    pub fn expression(&self, when: &When) -> Result<String, Error> {
        let mut parts = Vec::new();
        if let Some(name) = &when.parameter {
            let value = self.value_of(name)?;
            parts.extend(when.equals.iter().map(|wanted| format!("{value} == {}", quoted(wanted))));
            parts.extend(when.one_of.iter().map(|any| format!("contains({}, {value})", literal(&any.clone().into()))));
        }
        let groups = format!("data.coder_workspace_owner.{OWNER}.groups");
        parts.extend(when.group.iter().map(|group| format!("contains({groups}, {})", quoted(group))));
        Ok(if parts.is_empty() { "true".to_owned() } else { parts.join(" && ") })
    }

    /// What the parameter reads as, which is its default or placeholder while it is hidden or unanswered.
    fn value_of(&self, name: &str) -> Result<String, Error> {
        let parameter = self.declarations.parameter(name).ok_or_else(|| Error::UnknownParameter(name.to_owned()))?;
        let block = format!("data.coder_parameter.{}", self.label(name));
        let fallback = quoted(&parameter.default.clone().unwrap_or_else(|| parameter.placeholder()));
        Ok(match (&parameter.when, &parameter.default) {
            (None, Some(_)) => format!("{block}.value"),
            (None, None) => format!("try({block}.value, {fallback})"),
            // Coder's form may weigh this before it has expanded the other block's `count` into a list.
            (Some(_), _) => format!("try({block}[0].value, {block}.value, {fallback})"),
        })
    }
}
