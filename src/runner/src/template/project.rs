//! `Pulumi.yaml`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use pulumi_coder_model::Variable;
use serde_json::{Map, Value};

use super::variables;
use crate::{Error, Result, text};

const FILE_NAMES: [&str; 3] = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];
const MAX_SIZE: usize = 1 << 20;

/// The language of a template's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Python.
    Python,
    /// TypeScript or JavaScript.
    Nodejs,
    /// Rust.
    Rust,
}

impl Language {
    /// The name of Pulumi's runtime for it.
    pub fn runtime(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Nodejs => "nodejs",
            Self::Rust => "rust",
        }
    }
}

/// What a template's `Pulumi.yaml` says.
#[derive(Clone)]
pub struct Project {
    /// The Pulumi project's name.
    pub name: String,
    /// The program's language.
    pub language: Language,
    /// The template variables: the keys of `config:` that belong to no provider.
    pub variables: Vec<Variable>,
    /// `runtime.options`.
    pub(crate) runtime_options: Map<String, Value>,
    /// The program's file or folder, relative to the template.
    pub(crate) main: PathBuf,
    /// False when `options.refresh` is `never`.
    pub(crate) refresh: bool,
    /// The keys of `config:` that belong to providers, such as `aws:region`.
    pub(crate) provider_config: BTreeMap<String, Value>,
    /// The whole file, for the blocks that other modules read.
    pub(crate) document: Map<String, Value>,
}

impl Project {
    /// Whether `folder` holds a Pulumi project, valid or not.
    pub fn is_in(folder: &Path) -> bool {
        FILE_NAMES.iter().any(|name| folder.join(name).is_file())
    }

    /// Reads the project file in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        let Some(path) = FILE_NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file()) else {
            let cause = if folder.is_dir() { "has no Pulumi.yaml" } else { "is not a folder" };
            return Err(Error::Template(format!("{} {cause}; `pulumi-coder new` writes a template", folder.display())));
        };
        Self::parse(&text::read(&path)?).map_err(|cause| Error::Template(format!("{}: {cause}", path.display())))
    }

    fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_SIZE {
            return Err(format!("it is larger than the limit of {} KiB", MAX_SIZE >> 10));
        }
        let mut yaml: serde_yaml_ng::Value = serde_yaml_ng::from_str(text).map_err(|error| error.to_string())?;
        yaml.apply_merge().map_err(|error| error.to_string())?;
        let Value::Object(document) = serde_json::to_value(yaml).map_err(|error| error.to_string())? else {
            return Err("it must be a mapping with at least `name` and `runtime`".into());
        };
        let field = |name: &str| document.get(name).unwrap_or(&Value::Null);

        let name =
            field("name").as_str().map(str::to_owned).or_else(|| field("name").as_u64().map(|name| name.to_string()));
        let is_name = |name: &String| {
            (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
        };
        let name = name.filter(is_name).ok_or("`name` must be 1 to 100 letters, digits, `-`, `_` or `.`")?;

        let runtime = field("runtime").as_str().or(field("runtime")["name"].as_str()).unwrap_or_default();
        let languages = [Language::Python, Language::Nodejs, Language::Rust];
        let language = languages.into_iter().find(|language| language.runtime().eq_ignore_ascii_case(runtime));
        let language =
            language.ok_or(format!("`runtime` is {runtime:?}; use python, nodejs (for TypeScript) or rust"))?;

        let main: PathBuf = Path::new(field("main").as_str().unwrap_or_default()).components().collect();
        if main.is_absolute() || main.iter().any(|part| part == "..") {
            return Err("`main` must be a path inside the template".into());
        }
        let refresh = match &field("options")["refresh"] {
            Value::Null => true,
            Value::String(word) if ["always", "never"].contains(&word.as_str()) => word == "always",
            other => variables::boolean(other).ok_or(format!("`options.refresh` is {other}; use always or never"))?,
        };
        let (variables, provider_config) = variables::declared(&name, field("config"))?;
        Ok(Self {
            runtime_options: field("runtime")["options"].as_object().cloned().unwrap_or_default(),
            main: main.strip_prefix(".").unwrap_or(&main).to_owned(),
            name,
            language,
            variables,
            refresh,
            provider_config,
            document,
        })
    }

    /// A block of the file, or null.
    pub(crate) fn block(&self, name: &str) -> &Value {
        self.document.get(name).unwrap_or(&Value::Null)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faults_name_their_cause() {
        for (text, expected) in [
            ("", "must be a mapping"),
            ("name: a b\nruntime: python", "`name` must be"),
            ("name: a\nruntime: go", "`runtime` is \"go\""),
            ("name: a\nruntime: python\nmain: ../x", "inside the template"),
            ("name: a\nruntime: python\noptions: {refresh: sometimes}", "always or never"),
            ("name: a\nname: b\nruntime: python", "duplicate"),
            ("name: a\nruntime: python\nconfig:\n\tx: 1", "line 4"),
            ("name: a\nruntime: python\nconfig: {n: {type: integer, default: many}}", "variable \"n\""),
            ("name: a\nruntime: python\nconfig: {n: {type: text}}", "type is \"text\""),
            ("name: a\nruntime: python\nconfig: {n: {type: string, defualt: x}}", "`defualt`"),
            ("name: a\nruntime: python\nconfig: {n: {secure: abc}}", "encrypted"),
        ] {
            let error = Project::parse(text).err().unwrap_or_else(|| panic!("{text} was accepted"));
            assert!(error.contains(expected), "{text}: {error}");
        }
    }

    #[test]
    fn config_splits_into_variables_and_provider_settings() {
        let text = "name: a\r\nruntime: {name: nodejs}\r\noptions: {refresh: never}\r\nconfig:\r\n  aws:region: eu-west-1\r\n  \
                    a:size: 3\r\n  key: {type: string, secret: True}\r\n  pulumi:tags: {value: {a: b}}\r\n";
        let project = Project::parse(text).unwrap();
        assert!(!project.refresh);
        assert_eq!(project.provider_config.keys().collect::<Vec<_>>(), ["aws:region", "pulumi:tags"]);
        let variables: Vec<_> =
            project.variables.iter().map(|variable| (variable.name.as_str(), variable.secret)).collect();
        assert_eq!(variables, [("key", true), ("size", false)]);
    }
}
