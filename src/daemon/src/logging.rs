//! The daemon's own log, as text or JSON. What a build prints goes to Coder instead.

use std::{
    fmt,
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use clap::builder::FalseyValueParser;
use regex::Regex;
use serde_json::{Map, Value, json};
use tracing::{Event, Level, Subscriber, field::Field};
use tracing_subscriber::{Layer, filter::Targets, layer::Context, prelude::*};

use crate::Error;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Logging")]
pub(crate) struct Logging {
    /// Also log debugging lines
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_VERBOSE", value_parser = FalseyValueParser::new())]
    verbose: bool,

    /// Where to write the log as text; empty for nowhere
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_LOGGING_HUMAN", value_name = "FILE", default_value = "/dev/stderr")]
    log_human: String,

    /// Where to write the log as JSON lines
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_LOGGING_JSON", value_name = "FILE")]
    log_json: Option<String>,

    /// Where to write the log as JSON lines for Google Cloud Logging
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_LOGGING_STACKDRIVER", value_name = "FILE")]
    log_stackdriver: Option<String>,

    /// Log the debugging lines that match (repeatable)
    #[arg(long, env = "CODER_PROVISIONER_DAEMON_LOG_FILTER", value_name = "REGEX")]
    log_filter: Vec<Regex>,
}

#[derive(Clone, Copy)]
enum Format {
    Human,
    Json,
    Stackdriver,
}

struct Sinks {
    files: Vec<(Format, Mutex<Box<dyn Write + Send>>)>,
    filters: Vec<Regex>,
}

fn open(path: &Path) -> io::Result<Box<dyn Write + Send>> {
    // Under systemd these two are sockets, which cannot be opened by name.
    Ok(match path.to_str() {
        Some("/dev/stderr") => Box::new(io::stderr()),
        Some("/dev/stdout") => Box::new(io::stdout()),
        _ => Box::new(File::options().create(true).append(true).open(path)?),
    })
}

impl Logging {
    pub(crate) fn start(&self) -> Result<(), Error> {
        let mut sinks = Sinks { files: Vec::new(), filters: self.log_filter.clone() };
        for (format, path) in [
            (Format::Human, Some(&self.log_human)),
            (Format::Json, self.log_json.as_ref()),
            (Format::Stackdriver, self.log_stackdriver.as_ref()),
        ] {
            if let Some(path) = path.filter(|path| !path.is_empty()).map(PathBuf::from) {
                sinks.files.push((format, Mutex::new(open(&path).map_err(Error::file("write", &path))?)));
            }
        }
        let level = if self.verbose || !self.log_filter.is_empty() { Level::DEBUG } else { Level::INFO };
        // Only our own crates: a library's debugging lines can hold headers and messages.
        let ours = Targets::new().with_target("pulumi_coder", level);
        let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(ours).with(sinks));
        Ok(())
    }
}

impl<S: Subscriber> Layer<S> for Sinks {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (mut message, mut pairs, mut fields) = (String::new(), String::new(), Map::new());
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            let text = format!("{value:?}");
            if field.name() == "message" {
                message = text;
            } else {
                pairs += &format!(" {field}={text}");
                fields.insert(field.name().into(), serde_json::from_str(&text).unwrap_or(Value::String(text)));
            }
        });
        let (level, time) = (*event.metadata().level(), format!("{:.3}", jiff::Timestamp::now()));
        let human = format!("{time} {level:5} {message}{pairs}");
        if level == Level::DEBUG && !self.filters.is_empty() && !self.filters.iter().any(|f| f.is_match(&human)) {
            return;
        }
        for (format, file) in &self.files {
            let line = match format {
                Format::Human => human.clone(),
                Format::Json => {
                    json!({"ts": time, "level": level.as_str(), "msg": message, "fields": fields}).to_string()
                }
                Format::Stackdriver => {
                    let severity = if level == Level::WARN { "WARNING" } else { level.as_str() };
                    json!({"time": time, "severity": severity, "message": message, "fields": fields}).to_string()
                }
            };
            if let Ok(mut file) = file.lock() {
                let _ = file.write_all((line + "\n").as_bytes());
            }
        }
    }
}
