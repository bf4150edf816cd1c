//! `--var` and `--var-file`.

use std::{collections::BTreeMap, ffi::OsStr, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ErrorKind;
use pulumi_coder_runner::{Project, yaml};
use serde_json::Value;

use crate::workspaces::unknown;

/// All that Coder can send for one job.
const MAX_FILE_MIB: u64 = 4;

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
            let text = pulumi_coder_text::read(path, MAX_FILE_MIB)
                .with_context(|| format!("cannot read {}", path.display()))?;
            values.extend(parse_file(&text).map_err(|cause| anyhow!("{}: {cause}", path.display()))?);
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
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !is_comment(line)).peekable();
    if lines.peek().is_none_or(|(_, line)| assignment(line).is_some()) {
        return lines
            .map(|(number, line)| assignment(line).ok_or(format!("line {number} is not NAME=VALUE")))
            .collect();
    }
    let values: Value =
        yaml::parse::<BTreeMap<String, Value>>(text).map(Value::from_iter).map_err(|error| match error {
            yaml::Error::Invalid(error) => {
                let line = error.location().map_or(1, |place| place.line());
                format!("line {line} does not belong in a mapping from names to values")
            }
            limit => limit.to_string(),
        })?;
    let spellings = yaml::spellings(text, &values);
    let text_of = |name: &String, value: &Value| {
        spellings[name].as_str().or(value.as_str()).map_or_else(|| value.to_string(), str::to_owned)
    };
    let given = values.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    Ok(given.map(|(name, value)| (name.clone(), text_of(name, value))).collect())
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// A line of a `.env` or a simple `.tfvars` file.
fn assignment(line: &str) -> Option<(String, String)> {
    let (name, value) = line.strip_prefix("export ").unwrap_or(line).split_once('=')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    is_name.then(|| (name.to_owned(), delimited(value.trim()).unwrap_or_else(|| bare(value).to_owned())))
}

/// The value in quotes or brackets that `text` starts with, if no more than a comment follows it.
fn delimited(text: &str) -> Option<String> {
    let is_end = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\t']) && is_comment(rest.trim_start());
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    match (values.next(), text.split_at(values.byte_offset())) {
        (Some(Ok(Value::String(value))), (_, rest)) if is_end(rest) => return Some(value),
        (Some(Ok(Value::Array(_) | Value::Object(_))), (value, rest)) if is_end(rest) => return Some(value.to_owned()),
        _ => {}
    }
    // Single quotes have no escapes, and neither have double ones around the likes of `C:\Users`.
    let quote = text.chars().next().filter(|first| ['\'', '"'].contains(first))?;
    let (end, _) = text.match_indices(quote).skip(1).find(|(at, _)| is_end(&text[at + 1..]))?;
    Some(text[1..end].to_owned())
}

/// As in a shell, `#` starts a comment only after a space.
fn bare(text: &str) -> &str {
    let comment = text.match_indices('#').find(|(at, _)| text[..*at].ends_with([' ', '\t']));
    text[..comment.map_or(text.len(), |(at, _)| at)].trim()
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
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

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

    #[test]
    fn a_value_holds_no_comment_or_quote_and_is_otherwise_as_typed() {
        for (text, expected) in [
            ("// for staging\na = \"x # y\" // why", "x # y"),
            ("a='it's' # why", "it's"),
            ("a=x#y\t# why", "x#y"),
            ("a=#fff", "#fff"),
            ("a=1\rb=2\r", "1"),
            ("a=//host/share", "//host/share"),
            (r#"a="C:\Users\é""#, r"C:\Users\é"),
            (r#"a="one\ntwo""#, "one\ntwo"),
            (r#"a = ["x #y"] # why"#, r#"["x #y"]"#),
            ("a: 1.10\nzones: [x]", "1.10"),
            ("a: 1\na: True", "True"),
            (r#"{"a": "\ud83d\ude80"}"#, "🚀"),
        ] {
            assert_eq!(parse_file(text).unwrap()["a"], expected, "{text}");
        }
    }

    fn files() -> impl Strategy<Value = String> {
        mutate::text([
            format!("a: &x [1.10, {{b: c}}]\nd: *x\ntoken: {SECRET}\n"),
            format!("{{\"a\": [1], \"token\": \"{SECRET}\"}}"),
            format!("# é\nexport a='b' # c\nd = [\"e\"]\ntoken=\"{SECRET}\"\n"),
        ])
    }

    proptest! {
        #[test]
        fn fuzz_variable_files(text in files()) {
            if let Err(error) = parse_file(&text) {
                prop_assert!(!error.contains(SECRET), "{error}");
            }
        }
    }
}
