//! The paths that dependency manifests and lock files name, and whether dependencies are locked.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Result, bail};
use regex::Regex;
use serde_json::Value as Json;
use toml::Value as Toml;

use super::exclusions::name_of;

/// One path in a manifest.
pub struct Reference<'a> {
    /// The folder that `path` is relative to.
    pub base: PathBuf,
    pub path: &'a str,
    /// Set when the path is another requirements file.
    pub kind: Option<Kind>,
}

/// Is told of each path, and answers with a new one if the archive has its target elsewhere.
pub type Relocate<'a> = dyn FnMut(Reference) -> Result<Option<String>> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Requirements,
    /// `package.json` and npm's lock files.
    Npm,
    /// Those of Cargo, uv and Poetry.
    Toml,
    /// A lock file whose paths cannot be rewritten.
    OtherLock,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match name_of(path).as_str() {
            "requirements.txt" => Some(Self::Requirements),
            "package.json" | "package-lock.json" | "npm-shrinkwrap.json" => Some(Self::Npm),
            "Cargo.toml" | "pyproject.toml" | "uv.lock" | "poetry.lock" => Some(Self::Toml),
            "yarn.lock" | "pnpm-lock.yaml" | "Cargo.lock" => Some(Self::OtherLock),
            _ => None,
        }
    }

    /// The manifest `text`, which lies in `folder`, with its paths relocated; `None` if none moved.
    pub fn rewrite(
        self,
        text: &str,
        folder: &Path,
        template: &Path,
        relocate: &mut Relocate,
    ) -> Result<Option<String>> {
        let mut moved = false;
        let mut relocate = |reference: Reference| relocate(reference).inspect(|new| moved |= new.is_some());
        let rewritten = match self {
            Self::Requirements => requirements(text, folder, template, &mut relocate)?,
            Self::Npm => npm(text, folder, &mut relocate)?,
            Self::Toml => {
                // The parser's own error quotes the line, which may hold a secret.
                let Ok(table) = toml::from_str(text) else { bail!("it is not valid TOML") };
                let mut document = Toml::Table(table);
                toml_paths(&mut document, false, folder, &mut relocate)?;
                toml::to_string(&document)?
            }
            Self::OtherLock if text.contains("file:../") || text.contains("link:../") => {
                bail!("it names a path outside its folder, which can be brought in only with npm's package-lock.json")
            }
            Self::OtherLock => return Ok(None),
        };
        Ok(moved.then_some(rewritten))
    }
}

/// pip takes other requirements files relative to this one, and everything else relative to where it runs.
fn requirements(text: &str, folder: &Path, template: &Path, relocate: &mut Relocate) -> Result<String> {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        let include = r"(?<include>-r|-c|--requirement|--constraint)[ =]*";
        let flag = r"(?:(?:-e|--editable|-f|--find-links)[ =]*)?";
        let url = r"(?:[\w.\[\],-]+\s*@\s*)?file:(?://)?";
        let path = r"(?<path>[^\[;#]*?)\s*(?:[\[;#].*| --.*| \\)?$";
        Regex::new(&format!(r"^\s*(?:{include}|{flag}(?<url>{url})?){path}")).expect("the pattern is valid")
    });
    let mut rewritten = String::new();
    for line in text.lines() {
        let mut line = line.to_owned();
        if let Some(found) = PATH.captures(&line)
            && let Some(path) = found.name("path")
        {
            let (included, range) = (found.name("include").is_some(), path.range());
            let path = path.as_str().trim_matches(['"', '\'']);
            if (included || found.name("url").is_some() || path.starts_with(['.', '/'])) && !path.contains("://") {
                let base = if included { folder } else { template }.to_owned();
                if let Some(new) = relocate(Reference { base, path, kind: included.then_some(Kind::Requirements) })? {
                    let new = line[range.clone()].replace(path, &new);
                    line.replace_range(range, &new);
                }
            }
        }
        rewritten += &line;
        rewritten.push('\n');
    }
    Ok(rewritten)
}

fn npm(text: &str, folder: &Path, relocate: &mut Relocate) -> Result<String> {
    let mut document: Json = serde_json::from_str(text)?;
    npm_dependencies(&mut document, folder, relocate)?;
    if let Some(Json::Object(packages)) = document.get_mut("packages") {
        // A lock file's keys are folders. Those under node_modules are installed, not packed.
        for (key, mut package) in std::mem::take(packages) {
            let (owner, installed) = key.split_at(key.find("node_modules/").unwrap_or(key.len()));
            if installed.is_empty() {
                npm_dependencies(&mut package, &folder.join(owner), relocate)?;
            }
            let is_link = package["link"] == true;
            if let Some(Json::String(resolved)) = package.get_mut("resolved") {
                let prefixes: &[_] = if is_link { &[""] } else { &["file:"] };
                relocate_after(prefixes, resolved, folder, relocate)?;
            }
            let mut key = owner.trim_end_matches('/').to_owned();
            if !key.is_empty() {
                relocate_after(&[""], &mut key, folder, relocate)?;
                key += if installed.is_empty() { "" } else { "/" };
            }
            packages.insert(key + installed, package);
        }
    }
    Ok(format!("{document:#}\n"))
}

fn npm_dependencies(package: &mut Json, folder: &Path, relocate: &mut Relocate) -> Result<()> {
    for list in ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"] {
        for version in package.get_mut(list).and_then(Json::as_object_mut).into_iter().flat_map(|all| all.values_mut())
        {
            if let Json::String(version) = version {
                if version.starts_with(['.', '/']) {
                    version.insert_str(0, "file:");
                }
                relocate_after(&["file:", "link:"], version, folder, relocate)?;
            }
        }
    }
    Ok(())
}

/// Relocates the path that follows one of `prefixes` in `text`.
fn relocate_after(prefixes: &[&str], text: &mut String, folder: &Path, relocate: &mut Relocate) -> Result<()> {
    if let Some((prefix, path)) = prefixes.iter().find_map(|prefix| Some((prefix, text.strip_prefix(prefix)?)))
        && let Some(new) = relocate(Reference { base: folder.to_owned(), path, kind: None })?
    {
        *text = format!("{prefix}{}", new.strip_prefix("./").unwrap_or(&new));
    }
    Ok(())
}

fn toml_paths(value: &mut Toml, in_dependency: bool, folder: &Path, relocate: &mut Relocate) -> Result<()> {
    match value {
        Toml::Array(items) => items.iter_mut().try_for_each(|item| toml_paths(item, in_dependency, folder, relocate)),
        Toml::Table(table) => {
            let is_poetry_path =
                table.get("type").is_some_and(|kind| matches!(kind.as_str(), Some("directory" | "file")));
            for (key, value) in table {
                let is_path = ["path", "editable", "directory", "virtual"].contains(&key.as_str());
                match value {
                    Toml::String(path) if in_dependency && (is_path || (is_poetry_path && key == "url")) => {
                        relocate_after(&[""], path, folder, relocate)?;
                    }
                    _ => {
                        let lists = ["dependencies", "source", "sources", "patch", "requires-dist", "requires-dev"];
                        let inside = in_dependency || lists.iter().any(|list| key.ends_with(list));
                        toml_paths(value, inside, folder, relocate)?;
                    }
                }
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// How to lock whatever is not. `read` gives the text of a file at the top of the archive.
pub fn unlocked(read: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let has_any = |names: &[&str]| names.iter().any(|name| read(name).is_some());
    let mut advice = Vec::new();
    if let Some(requirements) = read("requirements.txt") {
        let lines = requirements.lines().map(|line| line.split(['#', ';']).next().unwrap_or_default().trim());
        let is_loose =
            |line: &&str| line.starts_with(char::is_alphanumeric) && !line.contains("==") && !line.contains([':', '/']);
        let loose: Vec<_> = lines.filter(is_loose).collect();
        if !loose.is_empty() {
            advice
                .push(format!("requirements.txt does not pin {}; use `pip freeze` or `pip-compile`", loose.join(", ")));
        }
    } else if read("pyproject.toml").is_some_and(|text| text.contains("dependencies"))
        && !has_any(&["uv.lock", "poetry.lock"])
    {
        advice.push("pyproject.toml has no lock file beside it; run `uv lock`".into());
    }
    if read("package.json").is_some_and(|text| text.to_lowercase().contains("dependencies\""))
        && !has_any(&["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml"])
    {
        advice.push("package.json has no lock file beside it; run `npm install`".into());
    }
    if has_any(&["Cargo.toml"]) && !has_any(&["Cargo.lock"]) {
        advice.push("Cargo.toml has no lock file beside it; run `cargo generate-lockfile`".into());
    }
    advice
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    #[test]
    fn every_way_that_pip_names_a_path_is_found() {
        for (line, expected) in [
            ("../lib", "./in/lib"),
            ("-e ../my lib[extra]  # ours", "-e ./in/my lib[extra]  # ours"),
            ("lib @ file:../lib ; os_name == 'posix'", "lib @ file:./in/lib ; os_name == 'posix'"),
            ("../a.whl --hash=sha256:00", "./in/a.whl --hash=sha256:00"),
            ("--requirement=../base.txt", "--requirement=./in/base.txt"),
            ("requests==2.0  # ../not-a-path", "requests==2.0  # ../not-a-path"),
            ("-r https://example.com/../a.txt", "-r https://example.com/../a.txt"),
        ] {
            let mut relocate = |reference: Reference| Ok(Some(reference.path.replace("../", "./in/")));
            let rewritten = requirements(line, Path::new("/t"), Path::new("/t"), &mut relocate).unwrap();
            assert_eq!(rewritten.trim_end(), expected);
        }
    }

    fn manifests() -> impl Strategy<Value = (usize, String)> {
        let lock = serde_json::json!({ "dependencies": { "a": "../a", "b": SECRET }, "packages": {
            "": { "dependencies": { "a": "file:../a" } }, "../a/node_modules/b": { "resolved": "../b", "link": true },
        }});
        prop_oneof![
            (Just(0), mutate::text([format!("-r ../a.txt\n-e ../b[c] ; d\ne @ file:../e --hash=f # {SECRET}\n")])),
            (Just(1), mutate::json_text([lock])),
            (
                Just(2),
                mutate::text([format!("token = '{SECRET}'\n[dependencies]\na = {{ path = '../a' }}\nb = [1]\n")])
            ),
        ]
    }

    proptest! {
        #[test]
        fn fuzz_manifests((kind, text) in manifests()) {
            let (kind, folder) = ([Kind::Requirements, Kind::Npm, Kind::Toml][kind], Path::new("/t"));
            match kind.rewrite(&text, folder, folder, &mut |_| Ok(None)) {
                Ok(rewritten) => prop_assert!(rewritten.is_none(), "nothing moved, so the bytes must stay"),
                Err(error) => prop_assert!(!format!("{error:#}").contains(SECRET), "{error:#}"),
            }
            let _ = kind.rewrite(&text, folder, folder, &mut |reference| Ok(Some(format!("./é/{}", reference.path))));
            unlocked(|_| Some(text.clone()));
        }
    }
}
