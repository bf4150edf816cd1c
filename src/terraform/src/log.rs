//! Terraform's machine-readable log lines, from which Coder takes a job's log and its timings.

use std::{
    io::{self, Write},
    sync::mpsc,
    thread::{self, JoinHandle},
};

use jiff::Timestamp;
use pulumi_coder_runner::{Action, Event, Level, Reporter, Status, Step};
use serde_json::{Value, json};

/// Coder stops reading at a line of 64 KiB, and JSON can spell one byte with six.
const LONGEST_MESSAGE: usize = 8 * 1024;
/// Coder keeps the first 1 MiB of a job's log. Each of a job's two noisy commands gets this much, which leaves room
/// for the error at the end.
const BUDGET: usize = 400 * 1024;

/// Sends lines to standard output without ever waiting for the reader.
#[derive(Clone)]
pub(crate) struct Log(mpsc::Sender<Option<Value>>);

/// The thread that writes a [`Log`].
pub(crate) struct Writer(Log, JoinHandle<()>);

impl Writer {
    /// Waits until all that was logged so far is written.
    pub fn finish(self) {
        let _ = self.0.0.send(None);
        let _ = self.1.join();
    }
}

impl Log {
    pub fn open() -> (Self, Writer) {
        let (sender, lines) = mpsc::channel();
        let thread = thread::spawn(move || write_all(lines.iter().map_while(|line| line), &mut io::stdout()));
        (Self(sender.clone()), Writer(Self(sender), thread))
    }

    pub fn warn(&self, text: &str) {
        self.text(Level::Warn, text);
    }

    pub fn error(&self, text: &str) {
        self.text(Level::Error, text);
    }

    pub fn reporter(&self, debug: bool) -> Reporter {
        let log = self.clone();
        Reporter::new(move |event| match event {
            Event::Log { level, text } => log.text(level, &text),
            Event::Step(step) => log.send(step_line(&step)),
            Event::Phase { name, took } if debug => log.text(Level::Debug, &format!("{name} took {took:.2?}")),
            Event::Phase { .. } => {}
        })
    }

    fn text(&self, level: Level, text: &str) {
        for piece in text.lines().flat_map(pieces) {
            self.send(line(level, piece, "log", Timestamp::now()));
        }
    }

    fn send(&self, line: Value) {
        let _ = self.0.send(Some(line));
    }
}

/// A closed pipe is no reason to abandon a build halfway, so failures to write are passed over.
fn write_all(lines: impl Iterator<Item = Value>, output: &mut impl Write) {
    let mut spent = 0;
    for next in lines {
        let is_chatter = next["type"] == "log" && next["@level"] != "error" && next["@level"] != "warn";
        if is_chatter && spent > BUDGET {
            continue;
        }
        let _ = output.write_all(format!("{next}\n").as_bytes());
        if is_chatter {
            spent += next["@message"].as_str().map_or(0, str::len);
            if spent > BUDGET {
                let notice = "Coder keeps only 1 MiB of a log: from here on, only steps, warnings and errors are shown";
                let _ = writeln!(output, "{}", line(Level::Warn, notice, "log", Timestamp::now()));
            }
        }
    }
}

fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(text.floor_char_boundary(LONGEST_MESSAGE));
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

fn line(level: Level, message: &str, kind: &str, at: Timestamp) -> Value {
    let level = match level {
        Level::Debug => "debug",
        Level::Info => "info",
        Level::Warn => "warn",
        Level::Error => "error",
    };
    // With any other number of decimals, Coder times the line by its arrival.
    json!({ "@level": level, "@message": message, "@timestamp": format!("{at:.6}"), "type": kind })
}

fn step_line(step: &Step) -> Value {
    let kind = match (&step.action, &step.status) {
        _ if step.planned => "planned_change",
        (Action::Refresh, Status::Started) => "refresh_start",
        (Action::Refresh, _) => "refresh_complete",
        (_, Status::Started) => "apply_start",
        (_, Status::Done) => "apply_complete",
        (_, Status::Failed) => "apply_errored",
    };
    let level = if matches!(step.status, Status::Failed) { Level::Error } else { Level::Info };
    let shortened = |text: &str| pieces(text).next().unwrap_or_default().to_owned();
    let mut line = line(level, &shortened(&step.to_string()), kind, step.at);
    line["hook"] = json!({
        "action": step.action.as_str(),
        "resource": { "addr": shortened(&format!("{}.{}", step.type_token, step.name)), "implied_provider": step.provider() },
    });
    line
}

/// What `init` prints. Coder's chart of an init is drawn between these codes.
pub(crate) fn print_init(json: bool) {
    let steps = [
        (
            Level::Info,
            "initializing_backend_message",
            concat!("Pulumi template; pulumi-coder ", env!("CARGO_PKG_VERSION")),
        ),
        (Level::Debug, "initializing_modules_message", "Dependencies are prepared by the plan"),
        (Level::Debug, "initializing_provider_plugin_message", "Plugins are prepared by the plan"),
        (Level::Debug, "output_init_success_message", "Initialized"),
    ];
    if !json {
        let _ = writeln!(io::stdout(), "{}", steps[0].2);
        return;
    }
    let lines = steps.into_iter().map(|(level, code, message)| {
        let mut line = line(level, message, "init_output", Timestamp::now());
        line["message_code"] = code.into();
        line
    });
    write_all(lines, &mut io::stdout());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_split_between_characters_into_lines_that_coder_reads() {
        let text = "é\u{1}\u{1}\u{1}".repeat(20_000);
        assert_eq!(pieces(&text).collect::<String>(), text);
        let longest = pieces(&text).map(|piece| line(Level::Info, piece, "log", Timestamp::now()).to_string().len());
        assert!(longest.max().unwrap() < 64 * 1024);
    }

    #[test]
    fn a_flood_leaves_room_for_the_error_at_the_end() {
        let at = Timestamp::UNIX_EPOCH;
        let flood = std::iter::repeat_n(line(Level::Info, &"x".repeat(1000), "log", at), 2000);
        let mut output = Vec::new();
        write_all(flood.chain([line(Level::Error, "the cause", "log", at)]), &mut output);
        let output = String::from_utf8(output).unwrap();
        assert!(output.len() < 512 * 1024);
        assert_eq!(output.matches("Coder keeps only").count(), 1);
        assert!(output.ends_with("\"the cause\",\"@timestamp\":\"1970-01-01T00:00:00.000000Z\",\"type\":\"log\"}\n"));
    }
}
