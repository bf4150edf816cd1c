//! A Python template's dependencies, from `requirements.txt` or `pyproject.toml`, as pip is to be given them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use super::OUR_PACKAGES;
use crate::{
    Error, Result,
    cache::Key,
    error::Doing,
    files,
    languages::{LocalLibrary, Preparation, refuse_mistyped_url},
    template::MAX_MANIFEST_MIB,
};

const MAX_NESTING: usize = 8;

/// What to install.
#[derive(Default)]
pub(super) struct Requirements {
    lines: Vec<String>,
    constraints: Vec<String>,
    /// Each with what follows its path: extras, such as `[test]`, and a marker.
    local: Vec<(LocalLibrary, String)>,
    /// Folders of wheels.
    links: Vec<LocalLibrary>,
    /// The files that were read, and whether as constraints. Each counts once, however many others include it.
    included: BTreeSet<(PathBuf, bool)>,
}

impl Requirements {
    pub fn read(work: Preparation<'_>) -> Result<Self> {
        let (mut requirements, snapshot) = (Self::default(), &work.template.snapshot);
        let beside_program = work.template.project.main.ancestors().map(|folder| folder.join("requirements.txt"));
        if let Some(file) = beside_program.into_iter().find(|file| snapshot.has(file)) {
            requirements.add_file(work, &file, false, 0)?;
        } else if let Some(project) = toml_file(work, "pyproject.toml")? {
            requirements.add_project(work, &project)?;
        }
        Ok(requirements)
    }

    fn add_file(&mut self, work: Preparation<'_>, file: &Path, as_constraints: bool, depth: usize) -> Result<()> {
        if depth > MAX_NESTING {
            return Err(Error::Template(format!("{} includes itself, or is nested too deeply", file.display())));
        }
        let folder = file.parent().unwrap_or(Path::new(""));
        let path = fs::canonicalize(work.template.folder.join(file));
        if path.is_err() {
            refuse_mistyped_url(&file.to_string_lossy())?;
        }
        let path = path.on("read", file)?;
        if self.included.contains(&(path.clone(), as_constraints)) {
            return Ok(());
        }
        let content = pulumi_coder_text::read(&path, MAX_MANIFEST_MIB).on("read", file)?;
        for line in content.replace("\r\n", "\n").replace("\\\n", " ").lines().map(without_comment) {
            let option = |names: [&str; 2]| {
                let value = names.iter().find_map(|name| line.strip_prefix(name))?;
                let value = value.trim_start_matches([' ', '=']);
                // A marker ends in a quote too.
                Some(value.strip_prefix(['"', '\'']).map_or(value, |quoted| quoted.trim_end_matches(['"', '\''])))
            };
            let (requirements, constraints) = (option(["--requirement", "-r"]), option(["--constraint", "-c"]));
            if requirements.or(constraints).is_some_and(|place| place.contains("://")) {
                // pip fetches it.
                if as_constraints { &mut self.constraints } else { &mut self.lines }.push(line.to_owned());
            } else if let Some(other) = requirements {
                self.add_file(work, &folder.join(other), as_constraints, depth + 1)?;
            } else if let Some(other) = constraints {
                self.add_file(work, &folder.join(other), true, depth + 1)?;
            } else if let Some(wheels) = option(["--find-links", "-f"]).filter(|place| !place.contains("://")) {
                self.links.push(work.local_library(&folder.join(wheels).to_string_lossy())?);
            } else if as_constraints {
                self.constraints.push(line.to_owned());
            } else if !line.is_empty() && !line.starts_with('#') {
                // A build must not depend on the template's folder staying, so nothing is installed as editable.
                self.add(work, option(["--editable", "-e"]).unwrap_or(line))?;
            }
        }
        self.included.insert((path, as_constraints));
        Ok(())
    }

    fn add(&mut self, work: Preparation<'_>, line: &str) -> Result<()> {
        let place = line.split_once("file:").filter(|(before, _)| !before.contains("://"));
        let place = place.map(|(_, path)| path.trim_start_matches("//"));
        let is_path = !line.starts_with('-') && !line.contains("://") && (line.starts_with('.') || line.contains('/'));
        if line.contains(".pulumi-coder") || OUR_PACKAGES.contains(&package_name(line).as_str()) {
            // These are always there.
        } else if let Some(path) = place.or(is_path.then_some(line)) {
            let (path, rest) = path.split_at(path.find(['[', ';']).unwrap_or(path.len()));
            self.local.push((work.local_library(path.trim().trim_matches(['"', '\'']))?, rest.to_owned()));
        } else {
            self.lines.push(line.to_owned());
        }
        Ok(())
    }

    /// Takes the dependencies of a project, at the versions in its uv or Poetry lock file. Neither tool is needed.
    fn add_project(&mut self, work: Preparation<'_>, project: &serde_json::Value) -> Result<()> {
        let (sources, poetry) = (&project["tool"]["uv"]["sources"], &project["tool"]["poetry"]["dependencies"]);
        for line in project["project"]["dependencies"].as_array().into_iter().flatten().filter_map(|line| line.as_str())
        {
            let mut named =
                sources.as_object().into_iter().flatten().filter(|(name, _)| package_name(name) == package_name(line));
            let path = named.find_map(|(_, source)| source["path"].as_str());
            self.add(work, &path.map_or(line.to_owned(), |path| format!("file:{path}")))?;
        }
        for (name, wanted) in poetry.as_object().into_iter().flatten().filter(|(name, _)| *name != "python") {
            self.add(work, &wanted["path"].as_str().map_or(name.clone(), |path| format!("file:{path}")))?;
        }

        let lock = toml_file(work, "uv.lock")?.or(toml_file(work, "poetry.lock")?).unwrap_or_default();
        if poetry.is_object() && lock.is_null() {
            return Err(Error::Template("pyproject.toml is Poetry's and has no lock file; run `poetry lock`".into()));
        }
        let mut versions: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for package in lock["package"].as_array().into_iter().flatten() {
            let source = &package["source"];
            if source.is_null() || source["registry"].is_string() || source["type"] == "legacy" {
                let name = package_name(package["name"].as_str().unwrap_or_default());
                versions.entry(name).or_default().extend(package["version"].as_str());
            }
        }
        // Several versions are for several platforms, and pip then picks by the packages' own rules.
        versions.retain(|name, versions| versions.len() == 1 && !OUR_PACKAGES.contains(&name.as_str()));
        self.constraints.extend(versions.iter().map(|(name, versions)| format!("{name}=={}", versions[0])));
        Ok(())
    }

    pub fn add_to(&self, key: Key) -> Key {
        let key = key.with(self.lines.join("\n")).with(self.constraints.join("\n"));
        let key = self.local.iter().fold(key, |key, (library, extras)| library.add_to(key).with(extras));
        self.links.iter().fold(key, |key, wheels| wheels.add_to(key))
    }

    /// Writes `requirements.txt`, `constraints.txt` and what they name into `folder`. Returns whether there is any.
    pub fn write_to(&self, folder: &Path) -> Result<bool> {
        let mut lines = self.lines.clone();
        let mut places = (0..).map(|number| PathBuf::from(format!("./local{number}")));
        let mut write = |library: &LocalLibrary| {
            let path = library.write_to(&folder.join(places.next().unwrap_or_default()))?;
            Ok::<_, Error>(format!("./{}", path.strip_prefix(folder).unwrap_or(&path).display()))
        };
        for (library, extras) in &self.local {
            lines.push(write(library)? + extras);
        }
        for wheels in &self.links {
            lines.push(format!("--find-links {}", write(wheels)?));
        }
        files::write(&folder.join("requirements.txt"), lines.join("\n"))?;
        files::write(&folder.join("constraints.txt"), self.constraints.join("\n"))?;
        Ok(!lines.is_empty())
    }
}

fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|(at, _)| line[..*at].ends_with([' ', '\t']));
    line[..comment.map_or(line.len(), |(at, _)| at)].trim()
}

/// The name at the start of a requirement, in the spelling of a Python module.
fn package_name(requirement: &str) -> String {
    let name = requirement.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next();
    name.unwrap_or_default().to_lowercase().replace(['-', '.'], "_")
}

fn toml_file(work: Preparation<'_>, name: &str) -> Result<Option<serde_json::Value>> {
    let parse = |text: String| {
        // The parser's own error quotes the line, which may hold a registry's password.
        toml::from_str(&text).map_err(|error| {
            let line =
                1 + text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
            Error::Template(format!("{name}: line {line}: {}", error.message()))
        })
    };
    work.template.snapshot.text(name)?.map(parse).transpose()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;
    use crate::{Cache, Host, template::Template};

    /// What pip is given for a template with these files, and a library in `my lib`.
    fn for_pip(files: &[(&str, &[u8])]) -> Result<String> {
        let home = tempfile::tempdir().unwrap();
        let (folder, output) = (home.path().join("t"), home.path().join("pip"));
        let always: [(&str, &[u8]); 2] = [("Pulumi.yaml", b"{name: t, runtime: python}"), ("my lib/setup.py", b"")];
        always.iter().chain(files).try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))?;
        let (template, host) = (&Template::read(&folder)?, &Host { home: home.path().into(), env: BTreeMap::new() });
        let (cache, log, cancel) = (&Cache::new(host)?, &Default::default(), &Default::default());
        Requirements::read(Preparation { template, host, cache, log, cancel })?.write_to(&output)?;
        Ok(fs::read_to_string(output.join("requirements.txt")).unwrap())
    }

    #[test]
    fn requirements_mean_the_same_however_they_were_saved() {
        let text = "# café\nsix==1 \\\n --hash=sha256:00\t# see docs/pins\n-r https://example.com/base.txt\n\
                    -e ./my lib ; os_name == 'posix'\n";
        let expected = "six==1   --hash=sha256:00\n-r https://example.com/base.txt\n./local0; os_name == 'posix'";
        for (form, bytes) in mutate::saved_forms(text) {
            assert_eq!(for_pip(&[("requirements.txt", &bytes)]).unwrap(), expected, "{form}");
        }
    }

    #[test]
    fn a_file_counts_once_however_often_it_is_included() {
        let [a, b, c] = ["-r a\n", "-r b\n", "-r ./c\n"].map(|line| line.repeat(1000).into_bytes());
        assert_eq!(for_pip(&[("requirements.txt", &a), ("a", &b), ("b", &c), ("c", b"six")]).unwrap(), "six");
        assert!(for_pip(&[("requirements.txt", &a), ("a", &a)]).unwrap_err().to_string().contains("includes itself"));
    }

    #[test]
    fn a_password_in_a_mistyped_url_is_not_quoted() {
        for start in ["https//ci:", "https:/", "-r https//ci:", "-f https:/ci:"] {
            let line = format!("{start}{SECRET}@example.com/a");
            let error = for_pip(&[("requirements.txt", line.as_bytes())]).unwrap_err().to_string();
            assert_eq!(error, "the dependency that starts with \"https\" is no file, folder or valid URL");
        }
        let line = format!("https://profile:{SECRET}@example.com/a.whl");
        assert_eq!(for_pip(&[("requirements.txt", line.as_bytes())]).unwrap(), line);
    }

    proptest! {
        #[test]
        fn fuzz_pyproject(text in mutate::bytes([format!(
            "[project]\ndependencies = ['six>=1', 'pulumi-coder']\n[[tool.uv.index]]\nurl = 'https://ci:{SECRET}@example.com'\n"
        )]), lock in mutate::bytes(["[[package]]\nname = 'six'\nversion = '1.0'\nsource = { registry = 'x' }\n"])) {
            // A dependency with a path would have the test copy whatever folder the damage names.
            if text.windows(2).any(|pair| matches!(pair, [b'\'' | b'"', b'/' | b'.'])) {
                return Ok(());
            }
            if let Err(error) = for_pip(&[("pyproject.toml", &text), ("uv.lock", &lock)]) {
                prop_assert!(!error.to_string().contains(SECRET), "{error}");
            }
        }
    }
}
