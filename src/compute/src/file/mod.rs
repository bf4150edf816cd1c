//! `File`: a file, or a folder of them, kept as declared on a target.

mod direct;
mod scripts;
mod source;

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use futures::stream::BoxStream;
use pulumi_coder_plugin::{Call, Check, Created, Diff, Replace, Resource, Result, Severity, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::scripts::Placement;
use self::source::Source;
use crate::error::Error;
use crate::provider::Compute;
use crate::shell::{Script, Session};
use crate::target::{Channel, Place, Presence, Target};

const CONTENTS: [&str; 3] = ["content", "contentBase64", "source"];
/// Inline content is kept in the state.
const LARGEST_CONTENT: usize = 4 << 20;
/// 0o644, 0o640, 0o664, 0o660, 0o555, 0o500 and 0o400 as they arrive when given as numbers. Nobody means them as octal.
const DECIMAL_MODES: [&str; 7] = ["420", "416", "436", "432", "365", "320", "256"];
/// Far more than the scripts print for the largest folder.
const LARGEST_REPORT: usize = 16 << 20;

/// A file, or a folder of files, on the local machine or inside a container, pod or instance. It is written over what
/// is at its path, restored when a refresh finds it changed, and removed on deletion. Give exactly one of `content`,
/// `contentBase64` and `source`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct File {
    /// The absolute path on the target. Missing folders are made.
    path: String,
    /// The text, up to 4 MiB.
    content: Option<String>,
    /// The bytes in base64, up to 4 MiB.
    content_base64: Option<String>,
    /// A local file or folder of any size, relative to the template. A folder's files are merged into `path`, and
    /// other files there are never touched.
    source: Option<String>,
    /// The permissions of each file, as octal text such as `0644`. Defaults to `0600` for secret content, `0755` for an
    /// executable source, and otherwise `0644`.
    mode: Option<String>,
    /// `user` or `user:group`, by name or number, for the files and any folders made. Defaults to the target's own user.
    owner: Option<String>,
    /// Where the file lives. Defaults to the local machine.
    target: Option<Target>,
}

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FileOutputs {
    /// The SHA-256 of the content, or of a folder's names and contents. It suits a Command's `triggers`.
    sha256: String,
    /// The folder that `files` are relative to.
    folder: String,
    /// The files that were written.
    files: Vec<String>,
    /// Those of them whose source is executable.
    executables: Vec<String>,
    /// The folders that had to be made. Deletion removes those that are then empty.
    created_folders: Vec<String>,
    /// A hash of the contents, modes and owners as they were written.
    fingerprint: String,
    /// Whether the last refresh found them changed.
    drifted: bool,
    /// The identity of the container, pod or instance that holds them.
    instance: String,
}

fn is_secret(call: &Call) -> bool {
    CONTENTS.iter().any(|name| call.is_secret(name))
}

fn decode(text: &str) -> Option<Vec<u8>> {
    // `base64` and MIME libraries wrap their lines.
    STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).ok()
}

fn strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

fn executables(source: &Source) -> Vec<String> {
    source.files.iter().filter(|file| file.executable).map(|file| file.name.clone()).collect()
}

fn fingerprint<'a>(report: impl Iterator<Item = &'a str>) -> String {
    hex::encode(Sha256::digest(report.collect::<Vec<_>>().join("\n")))
}

impl File {
    /// The parent folder and the name.
    fn split(&self) -> (&str, &str) {
        let (parent, name) = self.path.trim_end_matches('/').rsplit_once('/').unwrap_or_default();
        (if parent.is_empty() { "/" } else { parent }, name)
    }

    fn root(&self, source: &Source) -> String {
        let (parent, name) = self.split();
        if source.is_folder { scripts::join(parent, name) } else { parent.into() }
    }

    async fn load(&self, provider: &Compute) -> Result<Source> {
        let name = self.split().1.to_owned();
        if let Some(shown) = self.source.clone() {
            let path = provider.settings().directory.join(&shown);
            return Ok(tokio::task::spawn_blocking(move || Source::local(&name, &path, &shown)).await??);
        }
        Ok(Source::inline(&name, self.bytes().into())?)
    }

    fn bytes(&self) -> Vec<u8> {
        let bytes = self.content.clone().map(String::into_bytes).or_else(|| decode(self.content_base64.as_ref()?));
        bytes.unwrap_or_default()
    }

    /// Runs one of the [`direct`] functions with the folder and the name, if this is a file for them.
    async fn directly<T: Send + 'static>(&self, work: impl FnOnce(&str, &str) -> T + Send + 'static) -> Option<T> {
        if self.target.is_some() || self.source.is_some() || self.owner.is_some() {
            return None;
        }
        let (root, name) = (self.split().0.to_owned(), self.split().1.to_owned());
        tokio::task::spawn_blocking(move || work(&root, &name)).await.ok()
    }

    /// Runs one of the [`scripts`], and gives what it printed.
    async fn run(
        &self,
        call: &Call,
        session: &Session<'_>,
        (verb, text): (&str, &str),
        stdin: Option<BoxStream<'static, Bytes>>,
    ) -> Result<String, Error> {
        let machine = session.machine;
        let user = self.owner.as_ref().and(machine.superuser());
        let mut printed = [Vec::new(), Vec::new()];
        let mut sink = |channel: Channel, data: &[u8]| {
            let buffer = &mut printed[channel as usize];
            buffer.extend(data.iter().take(LARGEST_REPORT - buffer.len()));
        };
        let script = Script { text, stdin, user, ..Default::default() };
        let status = session.run(script, call.cancellation(), &mut sink).await?;
        let what = format!("cannot {verb} {} on {machine}", self.path);
        let [stdout, stderr] = printed.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        match stderr.lines().take(5).collect::<Vec<_>>().join("; ") {
            _ if status == 0 => Ok(stdout),
            cause if cause.is_empty() => Err(Error::Script(format!("{what}: its shell exited with status {status}"))),
            cause => Err(Error::Script(format!("{what}: {cause}"))),
        }
    }

    async fn write(&self, provider: &Compute, call: &Call, old: &FileOutputs) -> Result<FileOutputs> {
        let source = self.load(provider).await?;
        let root = self.root(&source);
        if !source.is_folder && self.path.ends_with('/') {
            return Err(
                Error::Invalid(format!("`path` is {}, which names a folder; add the file's name", self.path)).into()
            );
        }
        let files: BTreeSet<&str> = source.files.iter().map(|file| file.name.as_str()).collect();
        let folders: BTreeSet<String> = source.folders.iter().map(|name| scripts::join(&root, name)).collect();
        let inside = scripts::join(&root, "");
        let is_stale = |folder: &&str| folder.starts_with(&inside) && !folders.contains(*folder);
        let (stale_folders, kept): (Vec<_>, Vec<_>) = strs(&old.created_folders).into_iter().partition(is_stale);
        let defaults = if is_secret(call) { ["0600", "0700"] } else { ["0644", "0755"] };
        let placement = Placement {
            root: &root,
            owner: self.owner.as_deref(),
            modes: self.mode.as_deref().map_or(defaults, |mode| [mode; 2]),
            stale_files: strs(&old.files).into_iter().filter(|name| !files.contains(name)).collect(),
            stale_folders,
        };

        let place = Place::open(provider, self.target.as_ref()).await?;
        let session = place.ready(call).await?;
        let (bytes, mode) = (self.bytes(), placement.modes[0].to_owned());
        let is_plain = placement.stale_files.is_empty() && placement.stale_folders.is_empty();
        let tried = self.directly(move |root, name| {
            let mut printed = String::new();
            (is_plain && direct::write(root, name, &bytes, &mode, &mut printed).is_ok(), printed)
        });
        let (done, mut printed) = tried.await.unwrap_or_default();
        if !done {
            let script = scripts::write(&source, &placement);
            printed += &self.run(call, &session, ("write", &script), Some(source.stream())).await?;
        }
        let made = printed.lines().filter_map(|line| line.strip_prefix(scripts::MADE));
        Ok(FileOutputs {
            sha256: source.sha256(),
            files: source.files.iter().map(|file| file.name.clone()).collect(),
            executables: executables(&source),
            created_folders: made.chain(kept).collect::<BTreeSet<_>>().into_iter().map(Into::into).collect(),
            fingerprint: fingerprint(printed.lines().filter(|line| !line.starts_with(scripts::MADE))),
            drifted: false,
            folder: root,
            instance: session.instance.id,
        })
    }
}

impl Resource for File {
    type Provider = Compute;
    type Inputs = Self;
    type Outputs = FileOutputs;
    const NAME: &'static str = "File";
    const REPLACE: Replace = Replace::On(&["path", "target"]);
    const STABLE: &'static [&'static str] = &["instance"];

    async fn check(_: &Compute, _: &Call, inputs: &Self, _: Option<&Self>, check: &mut Check) -> Result<()> {
        let path = &inputs.path;
        if !path.starts_with('/') || ["", ".", ".."].contains(&inputs.split().1) || path.contains(['\0', '\n', '\r']) {
            check.reject("path", path, "give an absolute path on one line, such as /home/coder/.gitconfig");
        }
        let given = CONTENTS.iter().filter(|name| check.is_given(name)).count();
        if given > 1 || given == 0 && CONTENTS.iter().all(|name| check.is_known(name)) {
            check.fail("", "needs exactly one of content, contentBase64 and source");
        }
        if inputs.source.as_deref() == Some("") {
            check.fail("source", "is empty; give the path of a file or folder");
        }
        let bytes = inputs.content_base64.as_deref().map(decode);
        if matches!(bytes, Some(None)) {
            check.fail("contentBase64", "is not base64; encode the bytes, or give text as content");
        }
        let sizes = [inputs.content.as_ref().map(String::len), bytes.flatten().map(|bytes| bytes.len())];
        for (name, _) in CONTENTS.iter().zip(sizes).filter(|(_, size)| *size > Some(LARGEST_CONTENT)) {
            check.fail(name, "is over 4 MiB; give a local file as source, which is streamed");
        }
        // Three digits must do, so a number such as 0o644, which arrives as "420", cannot be told from text.
        let is_mode = |mode: &String| (3..=4).contains(&mode.len()) && mode.chars().all(|c| c.is_digit(8));
        if let Some(mode) = inputs.mode.as_ref().filter(|mode| !is_mode(mode)) {
            check.reject("mode", mode, "give octal text, such as \"0644\"");
        } else if let Some(mode) = inputs.mode.as_ref().filter(|mode| DECIMAL_MODES.contains(&mode.as_str())) {
            check.reject("mode", mode, "that is an octal number in decimal: give text, such as \"0644\"");
        }
        let is_name = |name: &str| !name.is_empty() && !name.starts_with('-') && !name.contains([':', '\0', '\n']);
        if let Some(owner) = inputs.owner.as_ref().filter(|owner| !owner.splitn(2, ':').all(is_name)) {
            check.reject("owner", owner, "give user or user:group, by name or number");
        }
        inputs.target.iter().for_each(|target| target.check(check));
        Ok(())
    }

    async fn diff(provider: &Compute, call: &Call, old: &State<Self>, inputs: &Self, diff: &mut Diff) -> Result<()> {
        // Each build has its own copy of the template, so only a source's content says whether it changed.
        if inputs.source.is_some() && call.is_known("source") && !diff.replaces() {
            match inputs.load(provider).await {
                Ok(source) if inputs.root(&source) != old.outputs.folder => diff.replace("source"),
                Ok(source)
                    if source.sha256() == old.outputs.sha256 && executables(&source) == old.outputs.executables =>
                {
                    diff.ignore("source");
                }
                // In a preview, another resource may have yet to make the source. If not, the update reports it.
                _ => diff.update("source"),
            }
        }
        if old.outputs.drifted {
            diff.update("fingerprint");
        }
        Ok(Place::diff(provider, inputs.target.as_ref(), &old.outputs.instance, diff).await?)
    }

    fn secret_outputs(call: &Call, _: &Self) -> &'static [&'static str] {
        match (is_secret(call), call.is_secret("path")) {
            (_, true) => &["sha256", "fingerprint", "folder", "files", "executables", "createdFolders"],
            (true, false) => &["sha256", "fingerprint"],
            (false, false) => &[],
        }
    }

    async fn create(provider: &Compute, call: &Call, inputs: &Self) -> Result<Created<FileOutputs>> {
        Ok(Created::new(uuid::Uuid::new_v4(), inputs.write(provider, call, &FileOutputs::default()).await?))
    }

    async fn update(provider: &Compute, call: &Call, old: State<Self>, inputs: &Self, _: &Diff) -> Result<FileOutputs> {
        inputs.write(provider, call, &old.outputs).await
    }

    async fn read(provider: &Compute, call: &Call, mut old: State<Self>) -> Result<Option<State<Self>>> {
        let place = Place::open(provider, old.inputs.target.as_ref()).await?;
        let instance = match place.find(&old.outputs.instance).await? {
            Presence::Gone => return Ok(None),
            Presence::Stopped(_) => return Ok(Some(old)),
            Presence::Running(instance) => instance,
        };
        let script = scripts::observe(&old.outputs.folder, &strs(&old.outputs.files));
        let printed = match old.inputs.directly(direct::observe).await {
            Some(Ok(printed)) => Ok(printed),
            _ => old.inputs.run(call, &place.session(instance), ("read", &script), None).await,
        };
        // Even a missing file is drift rather than gone, so that the record of the folders it made survives.
        old.outputs.drifted = match printed {
            Ok(printed) => fingerprint(printed.lines()) != old.outputs.fingerprint,
            // A stop refreshes first, and must get past a target that its user has broken.
            Err(error @ (Error::NoShell { .. } | Error::Script(_))) => {
                call.log(Severity::Warning, &error.to_string()).await;
                true
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Some(old))
    }

    async fn delete(provider: &Compute, call: &Call, old: State<Self>) -> Result<()> {
        let made = old.outputs.created_folders.clone();
        if let Some(Ok(())) = old.inputs.directly(move |root, name| direct::remove(root, name, &made)).await {
            return Ok(());
        }
        let place = Place::open(provider, old.inputs.target.as_ref()).await?;
        let skipped = format!("{} was left in it", old.inputs.path);
        let FileOutputs { folder, files, created_folders, instance, .. } = &old.outputs;
        let (inputs, script) = (&old.inputs, &scripts::remove(folder, &strs(files), &strs(created_folders)));
        let run = |session| async move { inputs.run(call, &session, ("remove", script), None).await.map(drop) };
        Ok(place.clean_up(call, instance, &skipped, run).await?)
    }
}
