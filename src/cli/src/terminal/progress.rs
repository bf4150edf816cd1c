//! A job's events, live: a spinner for each running step on a terminal, and plain lines elsewhere.

use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;
use console::style;
use indicatif::{MultiProgress, ProgressBar};
use pulumi_coder_model::BuildContext;
use pulumi_coder_runner::{Action, Event, Job, Level, Reporter, Status, Step};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

use super::{note, table};

/// How much to say while a job runs.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Reporting {
    /// Show every step, the installers' output and the engine's debug log
    #[arg(short, long)]
    verbose: bool,
    /// Show where the time went
    #[arg(long)]
    timings: bool,
}

/// Shows the events of the jobs that it makes, and cancels them on Ctrl-C.
pub struct Progress {
    display: Arc<Mutex<Display>>,
    cancel: CancellationToken,
    began: Instant,
}

#[derive(Default)]
struct Display {
    options: Reporting,
    spinners: MultiProgress,
    running: HashMap<(String, Action), ProgressBar>,
    phases: Vec<(String, Duration)>,
    steps: Vec<(String, Duration)>,
}

impl Reporting {
    pub fn start(self) -> Result<Progress> {
        let cancel = CancellationToken::new();
        for kind in [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()] {
            let (mut signals, cancel) = (signal(kind)?, cancel.clone());
            tokio::spawn(async move {
                while signals.recv().await.is_some() {
                    note("Cancelling. Waiting for the steps under way, so that the state records them.");
                    cancel.cancel();
                }
            });
        }
        let display = Arc::new(Mutex::new(Display { options: self, ..Display::default() }));
        Ok(Progress { display, cancel, began: Instant::now() })
    }
}

impl Progress {
    pub fn job(&self, template: &Path, context: BuildContext) -> Job {
        let display = self.display.clone();
        let debug = display.lock().unwrap_or_else(PoisonError::into_inner).options.verbose;
        Job {
            debug,
            reporter: Reporter::new(move |event| display.lock().unwrap_or_else(PoisonError::into_inner).show(event)),
            cancel: self.cancel.clone(),
            ..Job::new(template, context)
        }
    }

    /// Ends the display, and gives the time since it began.
    pub fn finish(self) -> Duration {
        self.began.elapsed()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut display = self.display.lock().unwrap_or_else(PoisonError::into_inner);
        display.running.drain().for_each(|(_, spinner)| spinner.finish_and_clear());
        if display.options.timings {
            display.steps.sort_by_key(|(_, took)| std::cmp::Reverse(*took));
            let row = |(name, took): &(String, Duration)| {
                [format!("  {name}"), format!("{:>8.1} ms", took.as_secs_f64() * 1e3)]
            };
            let total = [("total".to_owned(), self.began.elapsed())];
            note(&format!("Timings\n{}", table(display.phases.iter().chain(&total).map(row).collect())));
            note(&format!("Slowest steps\n{}", table(display.steps.iter().take(5).map(row).collect())));
        }
    }
}

impl Display {
    fn show(&mut self, event: Event) {
        match event {
            Event::Log { level, text } => self.line(match level {
                Level::Debug => style(text).dim(),
                Level::Info => style(text),
                Level::Warn => style(text).yellow(),
                Level::Error => style(text).red(),
            }),
            Event::Step(step) => self.step(&step),
            Event::Phase { name, took } => match self.phases.iter_mut().find(|(known, _)| *known == name) {
                Some((_, total)) => *total += took,
                None => self.phases.push((name, took)),
            },
        }
    }

    fn line(&self, text: console::StyledObject<String>) {
        self.spinners.suspend(|| note(&text.for_stderr().to_string()));
    }

    fn step(&mut self, step: &Step) {
        if step.status != Status::Started && !step.planned {
            let took = step.at.duration_since(step.began).unsigned_abs();
            self.steps.push((format!("{} {}", step.action.as_str(), step.name), took));
        }
        // Coder's own resources change nothing outside the state, and the summary shows them better.
        let is_routine = step.provider() == "coder" || step.action == Action::Refresh;
        if is_routine && !self.options.verbose && step.status != Status::Failed {
            return;
        }
        let key = (step.urn.clone(), step.action);
        if let Some(spinner) = self.running.remove(&key) {
            spinner.finish_and_clear();
        }
        match step.status {
            Status::Started if step.planned => {}
            Status::Started if self.spinners.is_hidden() => self.line(style(step.to_string())),
            Status::Started => {
                let spinner = self.spinners.add(ProgressBar::new_spinner().with_message(step.to_string()));
                spinner.enable_steady_tick(Duration::from_millis(100));
                self.running.insert(key, spinner);
            }
            Status::Done => self.line(style(step.to_string())),
            Status::Failed => self.line(style(step.to_string()).red()),
        }
    }
}
