//! What a build reports while it runs.

use std::{fmt, sync::Arc, time::Duration};

use jiff::Timestamp;
use pulumi_coder_protos::provisioner::{Timing, TimingState};
use serde::{Deserialize, Serialize};

/// One report. Its text has had every known secret masked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    /// One line of the log.
    Log {
        /// How much it matters.
        level: Level,
        /// At most 16 KiB, with no line break.
        text: String,
    },
    /// Work on a resource began or ended.
    Step(Step),
    /// A part of the build ended.
    Phase {
        /// What the time went to.
        name: String,
        /// How long it took.
        took: Duration,
    },
}

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// Only sent for a debug build.
    Debug,
    /// Ordinary output.
    Info,
    /// Worth a look, though the build goes on.
    Warn,
    /// A fault.
    Error,
}

/// Work on one resource.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// The resource's URN.
    pub urn: String,
    /// Its type, such as `compute:index:Volume`.
    pub type_token: String,
    /// Its logical name.
    pub name: String,
    /// What is done to it. A replacement is a create and a delete.
    pub action: Action,
    /// How far that is.
    pub status: Status,
    /// Whether this is a preview, which changes nothing.
    pub planned: bool,
    /// When this was reported.
    pub at: Timestamp,
    /// When the work began.
    pub began: Timestamp,
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Action {
    Create,
    Update,
    Delete,
    Refresh,
    Import,
}

/// How far a step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Status {
    Started,
    Done,
    Failed,
}

impl Action {
    /// The verb, as in `create`.
    pub fn as_str(self) -> &'static str {
        self.words()[0]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Create => ["create", "creating", "created"],
            Self::Update => ["update", "updating", "updated"],
            Self::Delete => ["delete", "deleting", "deleted"],
            Self::Refresh => ["refresh", "refreshing", "refreshed"],
            Self::Import => ["import", "importing", "imported"],
        }
    }
}

impl Step {
    /// The package of the resource's type, such as `compute`.
    pub fn provider(&self) -> &str {
        self.type_token.split(':').next().unwrap_or_default()
    }

    /// The step as a row of Coder's build timeline, once it has ended.
    pub fn timing(&self) -> Option<Timing> {
        let state = match self.status {
            Status::Started => return None,
            Status::Done => TimingState::Completed,
            Status::Failed => TimingState::Failed,
        };
        let time =
            |at: Timestamp| Some(prost_types::Timestamp { seconds: at.as_second(), nanos: at.subsec_nanosecond() });
        Some(Timing {
            start: time(self.began),
            end: time(self.at),
            action: self.action.as_str().to_owned(),
            source: self.provider().to_owned(),
            resource: format!("{}.{}", self.type_token, self.name),
            stage: if self.planned { "plan" } else { "apply" }.to_owned(),
            state: state.into(),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [verb, doing, done] = self.action.words();
        write!(f, "{} ({}): ", self.name, self.type_token)?;
        match self.status {
            Status::Failed => write!(f, "failed to {verb}"),
            _ if self.planned && self.action != Action::Refresh => write!(f, "would {verb}"),
            Status::Started => write!(f, "{doing}"),
            Status::Done => write!(f, "{done} in {:.2}s", self.at.duration_since(self.began).as_secs_f64()),
        }
    }
}

/// Takes a build's events. The function must not block.
#[derive(Clone)]
pub struct Reporter(Arc<dyn Fn(Event) + Send + Sync>);

impl Reporter {
    /// Hands every event to `report`.
    pub fn new(report: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Arc::new(report))
    }

    /// Reports one event.
    pub fn report(&self, event: Event) {
        (self.0)(event);
    }
}

impl Default for Reporter {
    /// Drops every event.
    fn default() -> Self {
        Self::new(drop)
    }
}
