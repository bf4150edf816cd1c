//! Choosing a fault's moment from the course of a build that had none.
//!
//! A moment is a count of lines in the ledger and a delay after the last of them, so it falls in the same part of a
//! build on a fast machine and on a slow one.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use crate::{
    cloud::Cloud,
    fault::{Fault, Kind},
};

pub const TICK: Duration = Duration::from_millis(1);
/// A build that is this many lines past its moment has outrun the delay.
const OVERTAKEN: usize = 4;

/// When each of a build's lines reached the ledger.
pub struct Timeline {
    /// The build's beginning, each line, and its end.
    times: Vec<Duration>,
    /// The count of lines when the program last received an id.
    program_ends: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    lines: usize,
    delay: Duration,
}

impl Timeline {
    /// Follows the ledger from its first `earlier` lines on, until the build has `ended`.
    pub fn record(cloud: &Cloud, earlier: usize, ended: &AtomicBool) -> Self {
        let (began, mut times) = (Instant::now(), vec![Duration::ZERO]);
        while !ended.load(Ordering::Relaxed) {
            times.resize(1 + cloud.ledger().len() - earlier, began.elapsed());
            thread::sleep(TICK);
        }
        let ledger = &cloud.ledger()[earlier..];
        times.resize(2 + ledger.len(), began.elapsed());
        Self { times, program_ends: ledger.iter().rposition(|(word, _)| word == "acknowledged").unwrap_or(0) }
    }

    /// A third of the moments are spread evenly over the time, most of which is starting up, and the rest over the lines.
    pub fn moment(&self, fault: &Fault) -> Moment {
        let last = self.times.len() - 1;
        // Outside these the victim is not running, or has nothing left to do.
        let (first, end) = match fault.kind {
            Kind::Program => (1, self.program_ends),
            Kind::Provider => (0, last - 1),
            Kind::Engine | Kind::Ourselves | Kind::Disk => (0, last),
        };
        let Fault { dice, .. } = fault;
        let lines = if dice.below("by time", 3) == 0 {
            let time = self.times[first] + (self.times[end] - self.times[first]).mul_f64(dice.fraction("when"));
            self.times.partition_point(|&line| line <= time).min(end) - 1
        } else {
            first + dice.below("when", end - first)
        };
        let gap = (self.times[lines + 1] - self.times[lines]).max(3 * TICK);
        Moment { lines, delay: gap.mul_f64(dice.fraction("delay")) }
    }
}

impl Moment {
    /// Returns at this moment, or when the build has `ended`.
    pub fn wait(self, cloud: &Cloud, earlier: usize, ended: &AtomicBool) {
        let mut reached = None;
        while !ended.load(Ordering::Relaxed) {
            let lines = cloud.ledger().len() - earlier;
            if lines >= self.lines + OVERTAKEN
                || lines >= self.lines && reached.get_or_insert_with(Instant::now).elapsed() >= self.delay
            {
                return;
            }
            thread::sleep(TICK);
        }
    }
}
