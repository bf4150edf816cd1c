//! Doing the harm.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use crate::{
    fault::{Fault, Kind},
    processes::{Process, family},
    provider,
    rig::Rig,
    timeline::TICK,
};

/// What the provider had last begun when a fault struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Starting,
    Refreshing,
    Changing,
    Deleting,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Starting, Self::Refreshing, Self::Changing, Self::Deleting];

    pub fn name(self) -> &'static str {
        match self {
            Self::Starting => "Starting up",
            Self::Refreshing => "Refreshing",
            Self::Changing => "Creating, updating",
            Self::Deleting => "Deleting",
        }
    }

    fn after(ledger: &[(String, String)]) -> Self {
        let latest = ledger.iter().rev().find_map(|(word, _)| match word.as_str() {
            "reading" => Some(Self::Refreshing),
            "creating" | "updating" | "acknowledged" => Some(Self::Changing),
            "deleting" => Some(Self::Deleting),
            _ => None,
        });
        latest.unwrap_or(Self::Starting)
    }
}

/// A fault that found its victim.
pub struct Struck {
    pub phase: Phase,
    pub killed: Option<Process>,
}

fn is_victim(rig: &Rig, fault: &Fault, process: Process) -> bool {
    let arguments = process.arguments();
    let runs = |name: &str| arguments.first().is_some_and(|program| program.ends_with(name));
    let has = |end: &str| arguments.iter().any(|argument| argument.ends_with(end));
    // A server also holds waiting processes for the other template.
    let of_this_template = || process.works_beside(fault.language.files().1);
    match fault.kind {
        Kind::Engine => runs("/pulumi") && of_this_template(),
        Kind::Program => (has("launcher.py") || has("nodejs.cjs")) && of_this_template(),
        Kind::Provider => has(provider::ARGUMENT) && of_this_template(),
        // Until the caller runs, a full disk would meet only Coder's own part of the job.
        Kind::Disk if rig.socket().is_some() && Some(process) == rig.server_process() => false,
        Kind::Ourselves | Kind::Disk => runs("/pulumi-coder") || runs("/terraform") && (has("plan") || has(".tfplan")),
    }
}

/// Strikes as soon as there is a victim below `roots`. A disk is kept full until the build has `ended`.
pub fn strike(rig: &Rig, fault: &Fault, roots: &[Process], earlier: usize, ended: &AtomicBool) -> Option<Struck> {
    while !ended.load(Ordering::Relaxed) {
        let victims: Vec<_> = family(roots).into_iter().filter(|&process| is_victim(rig, fault, process)).collect();
        let phase = Phase::after(&rig.cloud.ledger()[earlier..]);
        match victims.get(fault.dice.below("victim", victims.len())) {
            Some(_) if fault.kind == Kind::Disk => {
                // The state's disk always fills, and that of the build's own folder half of the time.
                let disks = &rig.disks.as_ref()?[fault.dice.below("disks", 2)..];
                while !ended.load(Ordering::Relaxed) {
                    disks.iter().rev().for_each(|disk| disk.fill());
                    thread::sleep(TICK);
                }
                disks.iter().for_each(|disk| disk.make_room());
                return Some(Struck { phase, killed: None });
            }
            Some(&victim) if victim.kill() => return Some(Struck { phase, killed: Some(victim) }),
            _ => thread::sleep(5 * TICK),
        }
    }
    None
}
