//! The processes below those that the campaign started. No other is ever a victim.

use std::{fs, path::Path};

use rustix::process::{Pid, Signal, kill_process};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process(pub u32);

impl Process {
    /// None once it has ended.
    fn parent(self) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0)).ok()?;
        let mut fields = stat.rsplit(") ").next()?.split(' ');
        fields.next().filter(|state| !["Z", "X"].contains(state))?;
        fields.next()?.parse().ok().map(Self)
    }

    pub fn is_alive(self) -> bool {
        self.parent().is_some()
    }

    pub fn arguments(self) -> Vec<String> {
        let line = fs::read(format!("/proc/{}/cmdline", self.0)).unwrap_or_default();
        String::from_utf8_lossy(&line).split_terminator('\0').map(str::to_owned).collect()
    }

    /// Whether its working folder holds `file`.
    pub fn works_beside(self, file: &str) -> bool {
        Path::new(&format!("/proc/{}/cwd/{file}", self.0)).exists()
    }

    /// Whether it was there to be killed.
    pub fn kill(self) -> bool {
        let id = i32::try_from(self.0).ok().and_then(Pid::from_raw);
        self.is_alive() && id.is_some_and(|id| kill_process(id, Signal::KILL).is_ok())
    }
}

/// Those of `roots` that are our living children, and all their living descendants.
pub fn family(roots: &[Process]) -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Process));
    let parents: Vec<_> = all.filter_map(|process| Some((process, process.parent()?))).collect();
    let children = |of| parents.iter().filter(move |(_, parent)| *parent == of).map(|(child, _)| *child);
    let mut family: Vec<_> = children(Process(std::process::id())).filter(|child| roots.contains(child)).collect();
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        family.extend(children(member));
        next += 1;
    }
    family
}
