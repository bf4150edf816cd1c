//! One fault from beginning to end: the workspace, the build that is hit, the checks, and the delete.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use crate::{
    check,
    fault::{Build, Fault, Kind, Language},
    processes::Process,
    rig::{Rig, Snapshot},
    routes::Ended,
    strike::{Phase, strike},
    timeline::Timeline,
};

/// A trial that passed every check.
pub struct Passed {
    /// None for a miss: there was no victim, or the build went on as if nothing had happened.
    pub hit: Option<Phase>,
    /// The interrupted creates that stayed in the cloud.
    pub named: usize,
}

/// Runs `build` from its usual beginning, with `watch` beside it. That gets the build's processes, the count of
/// lines that the ledger had before, and a flag that is set at the build's end.
fn watched<T: Send>(
    rig: &mut Rig,
    build: Build,
    language: Language,
    watch: impl FnOnce(&Rig, &[Process], usize, &AtomicBool) -> T + Send,
) -> Result<(Ended, T), String> {
    if build != Build::FirstStart && !rig.running.contains_key(&language) {
        rig.restore(&Snapshot::default());
        rig.build(Build::FirstStart, language)?;
        let snapshot = rig.snapshot();
        rig.running.insert(language, snapshot);
    }
    let snapshot = rig.running.get(&language).filter(|_| build != Build::FirstStart).cloned();
    rig.restore(&snapshot.unwrap_or_default());

    let (earlier, ended) = (rig.cloud.ledger().len(), AtomicBool::new(false));
    let mut running = rig.begin(build, language);
    let roots = rig.roots(&running);
    let seen = thread::scope(|scope| {
        let watcher = scope.spawn(|| watch(rig, &roots, earlier, &ended));
        let waited = rig.wait(&mut running);
        ended.store(true, Ordering::Relaxed);
        waited.and(watcher.join().map_err(|_| "the watcher panicked".to_owned()))
    })?;
    Ok((rig.collect(running), seen))
}

/// The course of `build` when nothing goes wrong.
pub fn rehearse(rig: &mut Rig, build: Build) -> Result<Timeline, String> {
    let record = |rig: &Rig, _: &[Process], earlier, ended: &AtomicBool| Timeline::record(&rig.cloud, earlier, ended);
    let (ended, timeline) = watched(rig, build, Language::Python, record)?;
    if ended.went_well() { Ok(timeline) } else { Err(ended.log) }
}

pub fn run(rig: &mut Rig, fault: &Fault, timeline: &Timeline) -> Result<Passed, String> {
    let (ended, struck) = watched(rig, fault.build, fault.language, |rig, roots, earlier, ended| {
        timeline.moment(fault).wait(&rig.cloud, earlier, ended);
        strike(rig, fault, roots, earlier, ended)
    })?;
    let noticed = !ended.went_well();
    if noticed && struck.is_none() {
        return Err("the build failed before its fault".into());
    }
    let disk_was_full = ended.log.to_lowercase().contains("no space left");
    if noticed && fault.kind == Kind::Disk && !disk_was_full {
        return Err("the build does not say that the disk is full".into());
    }
    check::state_is_whole(rig)?;
    check::secrets_are_kept(rig)?;

    if struck.as_ref().is_some_and(|struck| struck.killed.is_some() && struck.killed == rig.server_process()) {
        rig.start_server();
    }
    if fault.starts_again {
        rig.build(Build::Restart, fault.language)?;
        check::state_is_whole(rig)?;
    }
    if fault.build != Build::Delete {
        check::home_is_kept(rig)?;
    }
    rig.build(Build::Delete, fault.language)?;
    let named = check::nothing_is_left(rig)?;
    check::secrets_are_kept(rig)?;
    if named > 0 && matches!(fault.kind, Kind::Program | Kind::Disk) {
        return Err("a create is missing from the state, though its answer reached us".into());
    }
    Ok(Passed { hit: struck.filter(|_| noticed).map(|struck| struck.phase), named })
}
