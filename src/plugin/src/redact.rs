//! Keeps secret values out of text that people will read.

use std::{
    collections::BTreeSet,
    fmt,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::{Map, Value, wire::SIGNATURE};

/// What is shown in place of a secret.
pub const REDACTED: &str = "[secret]";

/// Masking anything shorter would garble every line and hide nothing. Pulumi's own limit is the same.
const SHORTEST_SECRET: usize = 3;

/// Logs are cut into lines, so the lines of a longer secret are masked too, unless they are as common as `fi` or `done`.
const SHORTEST_LINE: usize = 8;

/// A growing set of secrets to mask. Clones share the set.
#[derive(Clone, Default)]
pub struct Redactor(Arc<Mutex<Secrets>>);

#[derive(Default)]
struct Secrets {
    texts: BTreeSet<Vec<u8>>,
    longest: usize,
    /// Built at first use after a change: most sets never mask anything.
    searcher: Option<AhoCorasick>,
}

impl Redactor {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Masks `secret` from now on, also where it appears trimmed, line by line or escaped as in JSON.
    ///
    /// Text under three bytes, `true` and `false` are not masked.
    pub fn add(&self, secret: &str) {
        let secret = secret.trim();
        if secret.len() < SHORTEST_SECRET || secret == "true" || secret == "false" {
            return;
        }
        let quoted = serde_json::Value::from(secret).to_string();
        let lines = secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE);
        let mut secrets = self.lock();
        for text in [secret, &quoted[1..quoted.len() - 1]].into_iter().chain(lines) {
            secrets.insert(text.into());
        }
    }

    /// Masks all that `other` masks now. Two sets in a row would not do: the first could mask part of a secret of the
    /// second, which then would not find the rest.
    pub fn add_all(&self, other: &Self) {
        let texts = other.lock().texts.clone();
        let mut secrets = self.lock();
        texts.into_iter().for_each(|text| secrets.insert(text));
    }

    /// Masks every string and number that is secret within `value`.
    pub fn add_secrets_of(&self, value: &Value) {
        self.add_within(value, false);
    }

    /// Masks every string and number that is secret within `properties`.
    pub fn add_secrets_of_map(&self, properties: &Map) {
        properties.values().for_each(|value| self.add_secrets_of(value));
    }

    fn add_within(&self, value: &Value, secret: bool) {
        match value {
            Value::Secret(inner) => self.add_within(inner, true),
            Value::Array(items) => items.iter().for_each(|item| self.add_within(item, secret)),
            Value::Object(map) => {
                map.iter().filter(|(key, _)| *key != SIGNATURE).for_each(|(_, item)| self.add_within(item, secret));
            }
            Value::String(text) if secret => self.add(text),
            Value::Number(number) if secret => self.add(&number.to_string()),
            _ => {}
        }
    }

    /// `text` with every secret replaced by `[secret]`.
    pub fn redact(&self, text: &str) -> String {
        String::from_utf8_lossy(&RedactingStream { held: text.into(), ..self.stream() }.finish()).into_owned()
    }

    /// A filter for output that arrives in chunks, where a secret may be split between two of them.
    pub fn stream(&self) -> RedactingStream {
        RedactingStream { redactor: self.clone(), held: Vec::new(), masked: 0 }
    }

    fn lock(&self) -> MutexGuard<'_, Secrets> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Redactor")
    }
}

impl Secrets {
    fn insert(&mut self, text: Vec<u8>) {
        self.longest = self.longest.max(text.len());
        if self.texts.insert(text) {
            self.searcher = None;
        }
    }

    /// Where secrets occur, in order. Overlapping ones are joined, so that no part of either is left showing.
    fn find(&mut self, text: &[u8]) -> Vec<Range<usize>> {
        if self.texts.is_empty() {
            return Vec::new();
        }
        if self.searcher.is_none() {
            // The default, a DFA, takes a kilobyte for each byte of a secret.
            self.searcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(&self.texts).ok();
        }
        let Some(searcher) = &self.searcher else {
            // The secrets are too large to search for, so nothing can be shown safely.
            return std::iter::once(0..text.len()).collect();
        };
        let mut found: Vec<Range<usize>> = Vec::new();
        for hit in searcher.find_overlapping_iter(text) {
            let mut range = hit.range();
            while let Some(earlier) = found.pop_if(|earlier| earlier.end > range.start) {
                range.start = range.start.min(earlier.start);
            }
            found.push(range);
        }
        found
    }

    /// Where the longest ending of `text` starts that more bytes could turn into a secret.
    fn undecided_from(&self, text: &[u8]) -> usize {
        let could_grow = |tail: &[u8]| {
            use std::ops::Bound::{Excluded, Unbounded};
            self.texts.range::<[u8], _>((Excluded(tail), Unbounded)).next().is_some_and(|next| next.starts_with(tail))
        };
        (text.len().saturating_sub(self.longest)..text.len()).find(|&at| could_grow(&text[at..])).unwrap_or(text.len())
    }
}

/// Masks a stream of bytes, holding back only what could be the start of a secret.
pub struct RedactingStream {
    redactor: Redactor,
    held: Vec<u8>,
    /// How many of the held bytes belong to a secret whose mask is already out.
    masked: usize,
}

impl RedactingStream {
    /// Takes the next chunk, and gives the bytes that are now safe to show.
    pub fn push(&mut self, chunk: &[u8]) -> Vec<u8> {
        self.held.extend_from_slice(chunk);
        let decided = self.redactor.lock().undecided_from(&self.held);
        self.release(decided)
    }

    /// Ends the stream, and gives what was held back.
    pub fn finish(&mut self) -> Vec<u8> {
        self.release(self.held.len())
    }

    /// Gives the first `count` held bytes, masked.
    fn release(&mut self, count: usize) -> Vec<u8> {
        let found = self.redactor.lock().find(&self.held);
        let (mut shown, mut from) = (Vec::with_capacity(count), self.masked);
        for secret in found.into_iter().take_while(|secret| secret.start < count) {
            if secret.start >= from {
                shown.extend_from_slice(&self.held[from..secret.start]);
                shown.extend_from_slice(REDACTED.as_bytes());
            }
            from = from.max(secret.end);
        }
        shown.extend_from_slice(&self.held[from.min(count)..count]);
        self.masked = from.saturating_sub(count);
        self.held.drain(..count);
        shown
    }
}
