//! The one way from a build to its reporter, on which secrets are masked.

use std::time::Instant;

use pulumi_coder_plugin::Redactor;
use tokio::io::{AsyncRead, AsyncReadExt};

use crate::{Event, Level, Reporter, Step};

/// Coder stops reading at a line of 64 KiB, and JSON's escapes can swell one.
const MAX_LINE: usize = 16 * 1024;

/// A build's log.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub reporter: Reporter,
    pub redactor: Redactor,
    pub debug: bool,
}

impl Log {
    /// `text` with no secret, and no NUL, which Coder cannot store. Those go first: a secret that a tool printed as
    /// UTF-16 can be found only without them.
    pub fn mask(&self, text: &str) -> String {
        self.redactor.redact(&text.replace('\0', ""))
    }

    pub fn write(&self, level: Level, text: &str) {
        if level == Level::Debug && !self.debug {
            return;
        }
        for mut line in self.mask(text).lines().map(str::trim_end) {
            while !line.is_empty() {
                let (head, tail) = line.split_at(line.floor_char_boundary(MAX_LINE));
                self.reporter.report(Event::Log { level, text: head.to_owned() });
                line = tail;
            }
        }
    }

    pub fn info(&self, text: &str) {
        self.write(Level::Info, text);
    }

    pub fn warn(&self, text: &str) {
        self.write(Level::Warn, text);
    }

    pub fn step(&self, step: Step) {
        let (urn, name) = (self.redactor.redact(&step.urn), self.redactor.redact(&step.name));
        self.reporter.report(Event::Step(Step { urn, name, ..step }));
    }

    /// Reports the time since `since` as the phase `name`, and starts the next phase.
    pub fn phase(&self, name: &str, since: &mut Instant) {
        self.reporter.report(Event::Phase { name: name.to_owned(), took: since.elapsed() });
        *since = Instant::now();
    }

    /// Hands `take` each masked line of a process's output, until that ends.
    pub async fn lines(&self, mut output: impl AsyncRead + Unpin, mut take: impl FnMut(&str)) {
        let mut masking = self.redactor.stream();
        let (mut chunk, mut pending) = (vec![0; 8192], Vec::new());
        loop {
            let read = output.read(&mut chunk).await.unwrap_or(0);
            pending.extend(if read == 0 { masking.finish() } else { masking.push(&chunk[..read]) });
            let whole = match pending.iter().rposition(|&byte| byte == b'\n') {
                _ if read == 0 || pending.len() > 4 * MAX_LINE => pending.len(),
                Some(last) => last + 1,
                None => 0,
            };
            String::from_utf8_lossy(&pending[..whole]).lines().for_each(&mut take);
            pending.drain(..whole);
            if read == 0 {
                return;
            }
        }
    }
}
