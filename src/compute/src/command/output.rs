//! A command's output: captured for the state, and masked for the log.

use pulumi_coder_plugin::{RedactingStream, Redactor};
use tokio::sync::mpsc::UnboundedSender;

use crate::target::Channel;

/// How much of the end of each stream is kept. It must fit in an environment variable, which Linux caps at 128 KiB.
const CAPTURED: usize = 64 * 1024;
/// How much is logged. Coder stops a build's log at 1 MiB.
const LOGGED: usize = 256 * 1024;
/// How much of the end an error quotes.
const QUOTED: usize = 1024;
/// A line is logged when it gets this long, even without its end.
const LONGEST_LINE: usize = 8 * 1024;

struct Stream {
    captured: Vec<u8>,
    mask: RedactingStream,
    line: Vec<u8>,
}

pub(super) struct Transcript {
    streams: [Stream; 2],
    log: UnboundedSender<String>,
    logged: usize,
    ending: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Captured {
    pub stdout: String,
    pub stderr: String,
    /// The last of both streams, with secrets masked.
    pub ending: String,
}

impl Transcript {
    pub(super) fn new(redactor: &Redactor, log: UnboundedSender<String>) -> Self {
        let stream = || Stream { captured: Vec::new(), mask: redactor.stream(), line: Vec::new() };
        Self { streams: [stream(), stream()], log, logged: 0, ending: Vec::new() }
    }

    pub(super) fn push(&mut self, channel: Channel, data: &[u8]) {
        let stream = &mut self.streams[channel as usize];
        append(&mut stream.captured, data, CAPTURED);
        stream.line.extend(stream.mask.push(data));
        let whole = match stream.line.iter().rposition(|byte| *byte == b'\n') {
            Some(end) => end + 1,
            // Cut before the last character, which may be incomplete.
            None if stream.line.len() >= LONGEST_LINE => {
                stream.line.iter().rposition(|byte| byte & 0xc0 != 0x80).filter(|at| *at > 0).unwrap_or(LONGEST_LINE)
            }
            None => return,
        };
        let lines: Vec<u8> = stream.line.drain(..whole).collect();
        self.emit(&lines);
    }

    fn emit(&mut self, masked: &[u8]) {
        append(&mut self.ending, masked, QUOTED);
        if self.logged > LOGGED || masked.is_empty() {
            return;
        }
        self.logged += masked.len();
        let _ = self.log.send(String::from_utf8_lossy(masked).trim_end_matches(['\r', '\n']).into());
        if self.logged > LOGGED {
            let _ = self.log.send(format!("The output passed {} KiB; the rest is not logged.", LOGGED / 1024));
        }
    }

    pub(super) fn finish(mut self) -> Captured {
        for index in 0..self.streams.len() {
            let Stream { mask, line, .. } = &mut self.streams[index];
            let rest = [std::mem::take(line), mask.finish()].concat();
            self.emit(&rest);
        }
        let [stdout, stderr] = self.streams.map(|stream| text(&stream.captured, CAPTURED));
        // Dropping the NULs, as of UTF-16, could put a secret together that the mask did not know.
        let ending: Vec<u8> = self.ending.iter().map(|&byte| if byte == 0 { b' ' } else { byte }).collect();
        Captured { stdout, stderr, ending: text(&ending, QUOTED) }
    }
}

/// Adds to a buffer of which only the last `limit` bytes are wanted.
fn append(buffer: &mut Vec<u8>, data: &[u8], limit: usize) {
    buffer.extend_from_slice(data);
    if buffer.len() > 4 * limit {
        buffer.drain(..buffer.len() - 2 * limit);
    }
}

/// The last `limit` bytes, as a shell's `$(...)` would give them: without NULs or final line breaks.
fn text(bytes: &[u8], limit: usize) -> String {
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    let text = text.trim_end_matches('\n');
    text[text.ceil_char_boundary(text.len().saturating_sub(limit))..].to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulumi_coder_mutate::{self as mutate, SECRET};

    use super::*;

    fn transcribe(chunks: &[(Channel, &[u8])]) -> (Captured, Vec<String>) {
        let redactor = Redactor::new();
        ["hunter2", "swordfish", SECRET].into_iter().for_each(|secret| redactor.add(secret));
        let (log, mut lines) = tokio::sync::mpsc::unbounded_channel();
        let mut transcript = Transcript::new(&redactor, log);
        chunks.iter().for_each(|(channel, data)| transcript.push(*channel, data));
        (transcript.finish(), std::iter::from_fn(|| lines.try_recv().ok()).collect())
    }

    #[test]
    fn secrets_and_characters_split_across_frames_are_put_together_first() {
        let (captured, lines) = transcribe(&[
            (Channel::Stdout, b"caf\xc3"),
            (Channel::Stdout, b"\xa9 hun"),
            (Channel::Stderr, b"sword"),
            (Channel::Stdout, b"ter2\n"),
            (Channel::Stderr, b"fish"),
        ]);
        assert_eq!(lines, ["café [secret]", "[secret]"]);
        assert_eq!(captured.ending, "café [secret]\n[secret]");
        assert_eq!(captured.stdout, "café hunter2");
    }

    #[test]
    fn a_flood_keeps_its_end_and_stops_being_logged() {
        let mut chunks = vec![(Channel::Stdout, &[0xff_u8; 4096][..]); 1000];
        chunks.push((Channel::Stdout, b"\0the end\n"));
        let (captured, lines) = transcribe(&chunks);
        assert!(captured.stdout.len() <= CAPTURED && captured.stdout.ends_with("\u{fffd}the end"));
        assert!(lines.len() < 100 && lines.last().unwrap().contains("256 KiB"));
    }

    proptest! {
        #[test]
        fn fuzz_output(
            output in mutate::bytes([format!("café 🚀 {SECRET}\r\n{SECRET}{SECRET}\0\nlast {SECRET}")]),
            frame in prop_oneof![1..40_usize, 1..20_000_usize],
        ) {
            let (captured, lines) = transcribe(&output.chunks(frame).map(|data| (Channel::Stdout, data)).collect::<Vec<_>>());
            prop_assert!(!lines.iter().any(|line| line.contains(SECRET)) && !captured.ending.contains(SECRET));
            prop_assert!(captured.stdout.len() <= CAPTURED && captured.ending.len() <= QUOTED);
            if output.len() <= CAPTURED {
                prop_assert_eq!(captured.stdout, text(&output, CAPTURED));
            }
        }
    }
}
