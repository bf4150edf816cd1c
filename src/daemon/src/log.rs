//! A job's log lines, waiting to be sent. Writing never blocks, and Coder's limits bound the memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pulumi_coder_protos::{
    provisioner::LogLevel,
    provisionerd::{Log, LogSource},
};
use tokio::sync::Notify;

/// Coder cuts a longer line short.
const MAX_LINE: usize = 1024;
/// Coder keeps 1 MiB for a job. Ordinary output stops early, to leave room for what went wrong.
const OUTPUT_BUDGET: usize = 900 * 1024;
const TOTAL_BUDGET: usize = 1000 * 1024;
/// Charged for each line, so that a flood of short ones still fits one message.
const LINE_COST: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct JobLog(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    written: Notify,
}

#[derive(Default)]
struct Queue {
    stage: &'static str,
    lines: Vec<Log>,
    spent: usize,
    overflowed: bool,
}

impl Queue {
    fn push(&mut self, source: LogSource, level: LogLevel, output: String) {
        self.spent += output.len() + LINE_COST;
        let created_at = jiff::Timestamp::now().as_millisecond();
        self.lines.push(Log {
            source: source.into(),
            level: level.into(),
            created_at,
            stage: self.stage.into(),
            output,
        });
    }
}

impl JobLog {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Opens a stage, which the dashboard shows as a heading.
    pub(crate) fn stage(&self, stage: &'static str) {
        let mut queue = self.queue();
        queue.stage = stage;
        queue.push(LogSource::ProvisionerDaemon, LogLevel::Info, String::new());
        self.0.written.notify_one();
    }

    pub(crate) fn write(&self, level: LogLevel, text: &str) {
        let budget = if level >= LogLevel::Warn { TOTAL_BUDGET } else { OUTPUT_BUDGET };
        let mut queue = self.queue();
        for line in text.lines() {
            let mut characters = line.chars().filter(|&c| c != '\0').peekable();
            while characters.peek().is_some() && queue.spent < budget {
                queue.push(LogSource::Provisioner, level, characters.by_ref().take(MAX_LINE).collect());
            }
            if characters.peek().is_some() && !std::mem::replace(&mut queue.overflowed, true) {
                let notice = "This log is near Coder's limit of 1 MiB. From here on it shows only warnings and errors.";
                queue.push(LogSource::ProvisionerDaemon, LogLevel::Warn, notice.into());
            }
        }
        if !queue.lines.is_empty() {
            self.0.written.notify_one();
        }
    }

    /// Removes the lines written so far.
    pub(crate) fn take(&self) -> Vec<Log> {
        std::mem::take(&mut self.queue().lines)
    }

    /// Waits until there is a line to take.
    pub(crate) async fn written(&self) {
        while self.queue().lines.is_empty() {
            self.0.written.notified().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use prost::Message;
    use pulumi_coder_protos::MAX_MESSAGE_SIZE;

    use super::*;

    #[test]
    fn long_lines_are_split_between_characters_and_lose_only_nuls() {
        let log = JobLog::default();
        log.write(LogLevel::Info, &format!("{}\0!\r\nnext", "é".repeat(MAX_LINE)));
        let lines: Vec<_> = log.take().into_iter().map(|line| line.output).collect();
        assert_eq!(lines, [&"é".repeat(MAX_LINE), "!", "next"]);
    }

    #[test]
    fn a_flood_fits_one_message_and_leaves_room_for_errors() {
        let log = JobLog::default();
        log.stage("Detecting persistent resources");
        log.write(LogLevel::Info, &"x\n".repeat(100_000));
        log.write(LogLevel::Error, "the cause");
        let lines = log.take();
        assert!(lines.iter().map(|line| line.encoded_len() + 3).sum::<usize>() < MAX_MESSAGE_SIZE);
        let [.., notice, last] = &lines[..] else { panic!("too few lines") };
        assert!(notice.output.contains("limit of 1 MiB"));
        assert_eq!(last.output, "the cause");
    }
}
