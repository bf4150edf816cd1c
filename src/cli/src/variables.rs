//! `--var` and `--var-file`.

use std::{collections::BTreeMap, ffi::OsStr, path::PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::error::ErrorKind;
use pulumi_coder_runner::{Project, text};
use serde_json::Value;

use crate::workspaces::unknown;

/// Values for a template's variables.
#[derive(clap::Args, Default)]
pub struct Variables {
    /// A template variable's value
    #[arg(long = "var", visible_alias = "variable", value_name = "NAME=VALUE", value_parser = Assignment)]
    assignments: Vec<(String, String)>,
    /// A file of variables: YAML, JSON, or lines of NAME=VALUE. It keeps secrets off the command line
    #[arg(long = "var-file", visible_alias = "variables-file", value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Variables {
    /// The files' values in order, and then those of the command line.
    pub fn values(&self) -> Result<BTreeMap<String, String>> {
        let mut values = BTreeMap::new();
        for path in &self.files {
            values.extend(parse_file(&text::read(path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))?);
        }
        values.extend(self.assignments.iter().cloned());
        Ok(values)
    }

    /// As [`Variables::values`], but a `--var` that `project` does not declare is refused. A file may serve several.
    pub fn values_for(&self, project: &Project) -> Result<BTreeMap<String, String>> {
        let declared = || project.variables.iter().map(|variable| &variable.name);
        if let Some((name, _)) = self.assignments.iter().find(|(name, _)| !declared().any(|known| known == name)) {
            bail!(unknown("variable", name, declared()));
        }
        self.values()
    }
}

/// Errors give only a line number, because the text may be a secret.
fn parse_file(text: &str) -> Result<BTreeMap<String, String>, String> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .peekable();
    if lines.peek().is_none_or(|(_, line)| assignment(line).is_some()) {
        return lines
            .map(|(number, line)| assignment(line).ok_or(format!("line {number} is not NAME=VALUE")))
            .collect();
    }
    let values: BTreeMap<String, Value> = serde_yaml_ng::from_str(text).map_err(|error| {
        format!(
            "line {} does not belong in a mapping from names to values",
            error.location().map_or(1, |place| place.line())
        )
    })?;
    // Read as text, `1.10` stays as it was typed.
    let typed: BTreeMap<String, String> = serde_yaml_ng::from_str(text).unwrap_or_default();
    let text_of = |name: &String, value: &Value| typed.get(name).cloned().or(value.as_str().map(str::to_owned));
    let given = values.iter().filter(|(_, value)| !value.is_null());
    Ok(given.map(|(name, value)| (name.clone(), text_of(name, value).unwrap_or_else(|| value.to_string()))).collect())
}

/// A line of a `.env` or a simple `.tfvars` file.
fn assignment(line: &str) -> Option<(String, String)> {
    let (name, value) = line.strip_prefix("export ").unwrap_or(line).split_once('=')?;
    let (name, value) = (name.trim(), value.trim());
    let single_quoted = value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
    let value = serde_json::from_str::<String>(value).unwrap_or_else(|_| single_quoted.unwrap_or(value).to_owned());
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    is_name.then(|| (name.to_owned(), value))
}

/// Parses `NAME=VALUE`. Unlike clap's own parsers, it does not repeat what it refuses.
#[derive(Clone)]
pub struct Assignment;

impl clap::builder::TypedValueParser for Assignment {
    type Value = (String, String);

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let parts = text.to_str().and_then(|text| text.split_once('=')).filter(|(name, _)| !name.is_empty());
        parts.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or_else(|| {
            let flag = flag.and_then(clap::Arg::get_long).unwrap_or_default();
            command.clone().error(ErrorKind::InvalidValue, format!("--{flag} takes NAME=VALUE"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::parse_file;

    #[test]
    fn every_form_of_file_gives_the_same_values() {
        for text in [
            "token: a=b\r\nversion: 1.10\r\n",
            r#"{"token": "a=b", "version": "1.10"}"#,
            "# for staging\ntoken=a=b\nexport version='1.10'\n",
            "token   = \"a=b\"\r\nversion = 1.10\r\n",
        ] {
            let expected = [("token".to_owned(), "a=b".to_owned()), ("version".to_owned(), "1.10".to_owned())];
            assert_eq!(parse_file(text), Ok(expected.into()), "{text}");
        }
    }

    #[test]
    fn a_list_becomes_json_and_an_error_quotes_nothing() {
        assert_eq!(parse_file("zones: [a, b]").unwrap()["zones"], r#"["a","b"]"#);
        for text in ["hunter2", "a=1\nhunter2"] {
            assert!(!parse_file(text).unwrap_err().contains("hunter2"));
        }
    }
}
