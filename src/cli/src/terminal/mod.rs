//! Everything that people read. Results go to standard output; progress, logs and errors to standard error.

mod progress;
mod summary;

use std::io::{self, Write};

use anyhow::{Context, Result};
use console::{Alignment, measure_text_width, pad_str, style};
use pulumi_coder_protos::provisioner::GraphComplete;
use pulumi_coder_runner::Error;

pub use self::{progress::Reporting, summary::Summary};

/// Writes a command's result. A reader that has seen enough, such as `head`, is no failure.
pub fn output(result: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(result.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn output_json(graph: &GraphComplete) -> Result<()> {
    output(format!("{:#}\n", pulumi_coder_protos::to_json(graph)))
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic in the middle of a build if the terminal is gone.
pub fn note(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn warn(text: &str) {
    note(&format!("{} {text}", style("warning:").yellow().for_stderr()));
}

pub fn report_failure(error: &anyhow::Error) {
    // Some errors repeat their cause in their own text.
    let causes = error.chain().skip(1).map(ToString::to_string);
    let text = causes
        .fold(error.to_string(), |text, cause| if text.ends_with(&cause) { text } else { format!("{text}: {cause}") });
    let advice = match error.downcast_ref() {
        Some(Error::MissingVariables(_)) => "; give each with `--var NAME=VALUE`, or in a `--var-file`",
        _ => "",
    };
    note(&format!("{} {text}{advice}", style("error:").red().bold().for_stderr()));
}

/// Lines up `rows` in columns.
pub fn table<const N: usize>(rows: Vec<[String; N]>) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| measure_text_width(&row[at])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None)).collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
