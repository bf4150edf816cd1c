//! The engine's stream of JSON events, as a build's log, steps and findings.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::Timestamp;
use pulumi_coder_plugin::Urn;
use pulumi_coder_protos::provisioner::ResourceReplacement;
use serde::{Deserialize, de::IgnoredAny};

use crate::{Action, Level, Status, Step, log::Log};

/// What the engine's gRPC library says of a call that was sent and never answered.
const CONNECTION_LOST: [&str; 2] = ["error reading from server", "transport is closing"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    diagnostic_event: Option<Diagnostic>,
    resource_pre_event: Option<Stepping>,
    res_outputs_event: Option<Stepping>,
    res_op_failed_event: Option<Stepping>,
    /// The last event of every run, however it went.
    cancel_event: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Diagnostic {
    #[serde(default)]
    urn: Urn,
    message: String,
    severity: String,
}

#[derive(Deserialize)]
struct Stepping {
    metadata: Metadata,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    op: String,
    urn: Urn,
    old: Option<Described>,
    new: Option<Described>,
    keys: Option<Vec<String>>,
    detailed_diff: Option<BTreeMap<String, PropertyDiff>>,
}

#[derive(Deserialize)]
struct Described {
    #[serde(default)]
    custom: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PropertyDiff {
    diff_kind: String,
}

/// Follows one run of the engine.
#[derive(Default)]
pub(super) struct Events {
    log: Log,
    planned: bool,
    /// The URNs of the disks and other protected resources that the run began with.
    protected: BTreeSet<String>,
    running: HashMap<(String, Action), Timestamp>,
    /// The engine's errors, in order.
    pub errors: Vec<String>,
    pub replacements: Vec<ResourceReplacement>,
    /// Whether the last event has come.
    pub ended: bool,
    /// The creates whose provider died before it answered. The engine records them as failed, though they may exist.
    pub unanswered: Vec<Urn>,
}

impl Events {
    pub fn new(log: Log, planned: bool, protected: BTreeSet<String>) -> Self {
        Self { log, planned, protected, ..Self::default() }
    }

    /// Takes one line of the engine's standard output.
    pub fn take(&mut self, line: &str) {
        let Ok(event) = serde_json::from_str::<Event>(line) else {
            // An event's text is never shown as it came: it holds whole inputs.
            if !line.starts_with('{') {
                self.log.write(Level::Debug, line);
            }
            return;
        };
        self.ended |= event.cancel_event.is_some();
        if let Some(diagnostic) = event.diagnostic_event {
            self.diagnostic(&diagnostic);
        }
        let steps = [
            (event.resource_pre_event, Status::Started),
            (event.res_outputs_event, Status::Done),
            (event.res_op_failed_event, Status::Failed),
        ];
        for (stepping, status) in steps {
            if let Some(Stepping { metadata }) = stepping {
                self.step(metadata, status);
            }
        }
    }

    /// Takes one line of the engine's standard error, which has what went wrong outside any step.
    pub fn take_error(&mut self, line: &str) {
        match line.strip_prefix("error: ") {
            Some(message) => self.error(message.to_owned()),
            None if line.starts_with("panic: ") => self.error(line.to_owned()),
            None => self.log.write(if self.errors.is_empty() { Level::Debug } else { Level::Error }, line),
        }
    }

    fn error(&mut self, message: String) {
        let is_echo =
            ["update failed", "preview failed", "update canceled", "preview canceled"].contains(&message.trim());
        if !is_echo && !self.errors.contains(&message) {
            self.log.write(Level::Error, &message);
            self.errors.push(message);
        }
    }

    fn diagnostic(&mut self, Diagnostic { urn, message, severity }: &Diagnostic) {
        let message = message.trim_end();
        let is_creating = self.running.contains_key(&(urn.as_str().to_owned(), Action::Create));
        if is_creating && severity == "error" && CONNECTION_LOST.iter().any(|words| message.contains(words)) {
            self.unanswered.push(urn.clone());
        }
        let is_about_a_resource = urn.is_valid() && urn.type_token() != "pulumi:pulumi:Stack";
        // Our own providers' messages already name the resource.
        let is_ours = ["coder:", "compute:"].iter().any(|package| urn.type_token().starts_with(package));
        let preamble = format!("{} resource '{}' has a problem: ", urn.type_token(), urn.name());
        let text = match message.strip_prefix(&preamble) {
            Some(problem) if is_ours => problem.to_owned(),
            _ if is_about_a_resource => format!("{}: {message}", urn.name()),
            _ => message.to_owned(),
        };
        match severity.as_str() {
            "error" => self.error(protection_error(message).unwrap_or(text)),
            "warning" if !message.starts_with("using pulumi-resource-") => self.log.warn(&text),
            "info" | "info#err" => self.log.info(&text),
            _ => self.log.write(Level::Debug, &text),
        }
    }

    fn step(&mut self, metadata: Metadata, status: Status) {
        let Metadata { op, urn, old, new, keys, detailed_diff } = metadata;
        let type_token = urn.type_token().to_owned();
        if !old.iter().chain(&new).any(|resource| resource.custom) || type_token.starts_with("pulumi:providers:") {
            return;
        }
        if op == "replace" && status == Status::Started && !type_token.starts_with("coder:") {
            let forcing = detailed_diff.into_iter().flatten().filter(|(_, diff)| diff.diff_kind.ends_with("replace"));
            let paths: Vec<_> = forcing.map(|(path, _)| path).collect();
            self.replacements.push(ResourceReplacement {
                resource: format!("{type_token}.{}", urn.name()),
                paths: if paths.is_empty() { keys.unwrap_or_default() } else { paths },
            });
        }

        let key = |action| (urn.as_str().to_owned(), action);
        // A refresh ends under the name of what it found: same, update or delete.
        let action = match op.as_str() {
            _ if self.running.contains_key(&key(Action::Refresh)) => Action::Refresh,
            "refresh" => Action::Refresh,
            "create" | "create-replacement" => Action::Create,
            "update" => Action::Update,
            "delete" | "delete-replaced" => Action::Delete,
            "import" | "import-replacement" => Action::Import,
            _ => return,
        };
        let at = Timestamp::now();
        let began = match status {
            Status::Started => Some(*self.running.entry(key(action)).or_insert(at)),
            Status::Done | Status::Failed => self.running.remove(&key(action)),
        };
        let Some(began) = began else { return };
        let (name, planned) = (urn.name().to_owned(), self.planned);
        let vanished = action == Action::Refresh && status == Status::Done && (op == "delete" || new.is_none());
        if vanished && self.protected.contains(urn.as_str()) {
            let text = format!(
                "DATA LOST: {name:?} ({type_token}) is gone, and no build deleted it. If the template still declares it, \
                 an empty one takes its place; restore its files from a backup."
            );
            self.log.write(Level::Error, &text);
        }
        self.log.step(Step { urn: urn.as_str().to_owned(), type_token, name, action, status, planned, at, began });
    }
}

/// The engine's refusal to delete or replace a protected resource, with the ways out that a template has.
fn protection_error(message: &str) -> Option<String> {
    let verb = match () {
        () if message.contains("because it is protected") => "delete",
        () if message.contains("marked for protection") => "replace",
        () => return None,
    };
    let urn = Urn::from(message.split('"').find(|quoted| quoted.starts_with("urn:pulumi:"))?);
    Some(format!(
        "this build would {verb} {:?} ({}), which is protected; it was left as it is. If it was renamed or moved, name the \
         old resource in its `aliases` option. If an input changed, change it back or list it in `ignore_changes`. To let \
         it go with its data, first run a build that declares it with `protect=False`",
        urn.name(),
        urn.type_token(),
    ))
}
