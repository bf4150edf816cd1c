//! `Pulumi.yaml`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use pulumi_coder_model::Variable;
use pulumi_coder_text as text;
use serde_json::{Map, Value};

use super::variables;
use crate::{Error, Result, error::Doing, yaml};

const FILE_NAMES: [&str; 3] = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];
const MAX_MIB: u64 = 1;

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
        let text = text::read(&path, MAX_MIB).on("read", &path)?;
        Self::parse(&text).map_err(|cause| Error::Template(format!("{}: {cause}", path.display())))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut parsed: serde_yaml_ng::Value = yaml::parse(text).map_err(|error| {
            let has_tabs = text.lines().any(|line| line.trim_start_matches(' ').starts_with('\t'));
            format!("{error}{}", if has_tabs { "; indent with spaces, not tabs" } else { "" })
        })?;
        parsed.apply_merge().map_err(|error| error.to_string())?;
        let document = serde_json::to_value(parsed).map_err(|error| error.to_string())?;
        let spellings = yaml::spellings(text, &document);
        let Value::Object(document) = document else {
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
            Value::String(word) if word.eq_ignore_ascii_case("always") => true,
            Value::String(word) if word.eq_ignore_ascii_case("never") => false,
            other => variables::boolean(other).ok_or(format!("`options.refresh` is {other}; use always or never"))?,
        };
        let (variables, provider_config) = variables::declared(&name, field("config"), &spellings["config"])?;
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
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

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
            ("name: a\nruntime: python\nconfig:\n\tx: 1", "not tabs"),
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

    const SAMPLE: &str = "name: a
runtime: {name: python, options: {toolchain: pip}}
main: ./src
options: {refresh: Never}
takeover: {import: {disk.home: {name: home}}, abandon: [image.base]}
config:
  aws:region: eu-west-1
  python: &text
    type: string
    default: 3.10
  plain: 1.50
  count: {<<: *text, type: integer, default: 0x10}
  on: True
  zones:
    description: |
      Où 🚀
      and when
    default: [a, b]
";

    #[test]
    fn the_file_means_the_same_however_it_was_saved_and_named() {
        let described = |variable: &Variable| format!("{}={}", variable.name, variable.default.clone().unwrap());
        for ((form, bytes), name) in mutate::saved_forms(SAMPLE).into_iter().zip(FILE_NAMES[..2].iter().cycle()) {
            let folder = tempfile::Builder::new().prefix("mon modèle").tempdir().unwrap();
            std::fs::write(folder.path().join(name), bytes).unwrap();
            let project = Project::read(folder.path()).unwrap();
            let variables: Vec<_> = project.variables.iter().map(described).collect();
            assert_eq!(variables, ["count=16", "on=true", "plain=1.50", "python=3.10", r#"zones=["a","b"]"#], "{form}");
            assert_eq!((project.variables[4].description.as_str(), project.refresh), ("Où 🚀\nand when\n", false));
        }
    }

    proptest! {
        #[test]
        fn fuzz_project(text in prop_oneof![mutate::text([SAMPLE]), mutate::json_text([yaml::parse(SAMPLE).unwrap()])]) {
            let Ok(project) = Project::parse(&text) else { return Ok(()) };
            prop_assert!(project.main.is_relative() && project.main.iter().all(|part| part != ".."));
            let _ = crate::takeover::validate(&project);
            let given = project.variables.iter().map(|variable| (variable.name.clone(), SECRET.to_owned())).collect();
            if let Err(error) = variables::Values::resolve(&project.variables, &given) {
                prop_assert!(!error.to_string().contains(SECRET), "{error}");
            }
        }
    }
}
