//! Workspaces that are run from the command line: where each keeps its state, and how it keeps its values.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    os::unix::ffi::OsStringExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use pulumi_coder_model::{BuildContext, Declarations, Parameter};
use pulumi_coder_runner::{Error, Host, Lock, files};

use crate::Misuse;

const MAX_NAME: usize = 32;

/// A workspace, which no other command can build until this is dropped.
pub struct Workspace {
    pub name: String,
    pub state_file: PathBuf,
    /// The template's folder, and the file that notes it. None when the user names the state file.
    template: Option<(PathBuf, PathBuf)>,
    _lock: Lock,
}

impl Workspace {
    /// With no `name`, the workspace is named after the template's folder.
    pub fn open(host: &Host, template: &Path, name: Option<&str>, state_file: Option<&Path>) -> Result<Self> {
        let template = fs::canonicalize(template).or_else(|_| std::path::absolute(template))?;
        let chosen = name.map_or_else(|| name_after(&template), str::to_owned);
        let stored = stored_state(host, &chosen)?;
        let (state_file, note) = state_file
            .map_or((stored.clone(), Some(stored.with_extension("template"))), |file| (file.to_owned(), None));
        if let Some(folder) = state_file.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.exists()) {
            files::create_private_folder(folder)?;
        }
        let earlier = note
            .iter()
            .filter_map(|note| fs::read(note).ok())
            .map(|path| PathBuf::from(OsString::from_vec(path)))
            .next();
        if let Some(earlier) = earlier.filter(|earlier| name.is_none() && *earlier != template && earlier.exists()) {
            bail!(
                "the workspace {chosen:?} was built from {}; pass --workspace with another name for a new workspace, or with \
                 this one to move it to this template",
                earlier.display()
            );
        }
        Ok(Self { _lock: lock(&state_file)?, template: note.map(|note| (template, note)), name: chosen, state_file })
    }

    /// Notes which folder the workspace is built from, so that another of the same name does not take it by accident.
    pub fn note_template(&self) -> Result<()> {
        let Some((template, note)) = &self.template else { return Ok(()) };
        fs::write(note, template.as_os_str().as_encoded_bytes())
            .with_context(|| format!("cannot write {}", note.display()))
    }

    /// Forgets a deleted workspace. A state file that the user named stays, with nothing in it.
    pub fn remove(&self) -> Result<()> {
        let files = self.template.iter().flat_map(|(_, note)| [&self.state_file, note]).filter(|file| file.exists());
        files
            .into_iter()
            .try_for_each(|file| fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display())))
    }
}

/// Keeps other commands off a state file from the time it is read. The runner's own lock covers only the build.
fn lock(state_file: &Path) -> Result<Lock> {
    match Lock::take(&state_file.with_added_extension("command")) {
        Err(Error::Locked(_)) => Err(Error::Locked(state_file.display().to_string()).into()),
        lock => Ok(lock?),
    }
}

/// Where the workspace `name` keeps its state.
pub fn stored_state(host: &Host, name: &str) -> Result<PathBuf> {
    if !is_name(name) {
        bail!(Misuse(format!(
            "{name:?} is no workspace name; use up to {MAX_NAME} letters and digits, with single hyphens between"
        )));
    }
    Ok(host.home.join("workspaces").join(format!("{}.state", name.to_lowercase())))
}

/// Whether Coder lets a workspace or a template have this name.
pub fn is_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric());
    name.len() <= MAX_NAME && name.split('-').all(is_word)
}

/// A name that Coder and Pulumi both accept, made from a folder's.
pub fn name_after(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME).collect();
    if name.is_empty() { "workspace".to_owned() } else { name.trim_end_matches('-').to_owned() }
}

/// A start's values, by the rules of Coder's server: those asked for, then the preset's, then the workspace's own
/// (`stored`, if it exists) except for ephemeral parameters, then the defaults.
pub fn parameter_values(
    declarations: &Declarations,
    stored: Option<&BTreeMap<String, String>>,
    preset: Option<&str>,
    asked: BTreeMap<String, String>,
) -> Result<BTreeMap<String, String>> {
    let preset = match preset.map(|name| (name, declarations.preset(name))) {
        None => declarations.presets.iter().find(|preset| preset.default && stored.is_none()),
        Some(("none", None)) => None,
        Some((name, None)) => bail!(unknown("preset", name, declarations.presets.iter().map(|preset| &preset.name))),
        Some((_, preset)) => preset,
    };
    if let Some(name) = asked.keys().find(|name| declarations.parameter(name).is_none()) {
        bail!(unknown("parameter", name, declarations.parameters.iter().map(|parameter| &parameter.name)));
    }
    let mut values = BTreeMap::new();
    for parameter in &declarations.parameters {
        let name = &parameter.name;
        let new = asked.get(name).or(preset.and_then(|preset| preset.parameters.get(name)));
        let old = stored.and_then(|stored| stored.get(name)).filter(|_| !parameter.ephemeral);
        if !parameter.mutable && new.zip(old).is_some_and(|(new, old)| new != old && is_allowed(parameter, old)) {
            bail!("parameter {name:?}: it is not mutable, so this workspace keeps the value that it was made with");
        }
        values.extend(new.or(old).or(parameter.default.as_ref()).map(|value| (name.clone(), value.clone())));
    }
    Ok(values)
}

/// A value that the template has since ruled out may always be changed. Otherwise the workspace could never start.
fn is_allowed(parameter: &Parameter, value: &str) -> bool {
    let parameters = [(parameter.name.clone(), value.to_owned())].into();
    parameter.resolve(&BuildContext { parameters, ..BuildContext::default() }).is_ok()
}

/// Says that the template has no `kind` of this name, and which it has.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let known: Vec<_> = known.map(|name| format!("{name:?}")).collect();
    let advice =
        if known.is_empty() { "it declares none".to_owned() } else { format!("use one of {}", known.join(", ")) };
    format!("the template has no {kind} {name:?}; {advice}")
}
