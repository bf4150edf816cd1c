//! The fault campaign: kills and full disks at seeded moments of real builds. `docs/faults.md` has the method.

mod check;
mod cloud;
mod disk;
mod fault;
mod processes;
mod provider;
mod rig;
mod routes;
mod strike;
mod tally;
mod timeline;
mod trial;

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    process::{Command, ExitCode},
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Instant,
};

use clap::Parser;
use pulumi_coder_tests::{Cli, Sandbox, checkout, skip, tools};

use crate::{
    fault::{Build, Fault, Kind, Route},
    rig::Rig,
    tally::Tally,
    timeline::Timeline,
};

/// So many misses in a row mean that the victim is not being found.
const ATTEMPTS: usize = 30;

/// Injects faults into builds, and checks that no state is lost.
#[derive(Parser)]
struct Options {
    /// How many faults must hit
    #[arg(long, default_value_t = 1000)]
    count: usize,
    /// Decides every fault
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Repeat the fault with this index, and no other
    #[arg(long, value_name = "INDEX")]
    only: Option<usize>,
    /// Begin with this attempt at each fault
    #[arg(long, default_value_t = 0)]
    attempt: usize,
    /// How many run at once
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: u8,
}

struct Campaign {
    options: Options,
    templates: PathBuf,
    with_disks: bool,
    /// One for each of [`Build::ALL`].
    timelines: Vec<Timeline>,
    rigs: [Mutex<Option<Rig>>; Fault::RIGS],
    tally: Mutex<Tally>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("a trial's panic is caught")
}

impl Campaign {
    /// Tries the fault `index` until it hits or fails.
    fn inject(&self, index: usize) {
        let mut slot = lock(&self.rigs[index % Fault::RIGS]);
        for attempt in (self.options.attempt..).take(ATTEMPTS) {
            let fault = Fault::draw(self.options.seed, index, attempt);
            if fault.kind == Kind::Disk && !self.with_disks {
                return;
            }
            let rig = slot.get_or_insert_with(|| Rig::new(fault.route, fault.cli, &self.templates, self.with_disks));
            let trial = AssertUnwindSafe(|| trial::run(rig, &fault, &self.timelines[fault.build as usize]));
            let problem = match catch_unwind(trial).unwrap_or_else(|_| Err("the trial panicked".into())) {
                Ok(passed) => {
                    lock(&self.tally).add(&fault, &passed);
                    match passed.hit {
                        Some(_) => return,
                        None if attempt + 1 < self.options.attempt + ATTEMPTS => continue,
                        None => "every attempt missed".into(),
                    }
                }
                Err(problem) => problem,
            };
            self.report(rig, &fault, index, attempt, &problem);
            *slot = None;
            return;
        }
    }

    /// Keeps the rig's folder, and says how to repeat the fault.
    fn report(&self, rig: &Rig, fault: &Fault, index: usize, attempt: usize, problem: &str) {
        let mut tally = lock(&self.tally);
        tally.failures += 1;
        let seed = self.options.seed;
        let kept = checkout().join(format!("target/faults/{seed}-{index}-{}", tally.failures));
        rig.sandbox.write("builds.log", &rig.log);
        let _ = fs::remove_dir_all(&kept);
        let _ = fs::create_dir_all(&kept);
        let _ = Command::new("cp").arg("-a").arg(rig.sandbox.path(".")).arg(&kept).output();
        let Fault { route, cli, kind, build, language, .. } = fault;
        eprintln!(
            "FAILED {index} ({kind:?} in {build:?}, {route:?}, {cli:?}, {language:?}): {problem}\n  \
             Its folder is {}\n  Repeat it: make faults SEED={seed} ONLY={index} ATTEMPT={attempt} COUNT=20",
            kept.display()
        );
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).as_deref() == Some(provider::ARGUMENT) {
        return provider::serve();
    }
    let options = Options::parse();
    let needed = [routes::driver(), tools().join("bin/coder-server"), Cli::Oldest.path(), Cli::Current.path()];
    if !cfg!(target_os = "linux") || !needed.iter().all(|tool| tool.exists()) {
        skip("the campaign needs Linux, and the tools of `make test-tools`");
        return ExitCode::SUCCESS;
    }
    let with_disks = disk::enter_namespace();
    if !with_disks {
        skip("no disk is filled, because mounting one is not allowed here");
    }

    let (began, shared) = (Instant::now(), Sandbox::default());
    let templates = rig::prepare_templates(&shared);
    let mut rig = Rig::new(Route::CommandLine, Cli::Current, &templates, with_disks);
    // The first build may have to fill the cache, so its course is not the usual one.
    let rehearse = |build| trial::rehearse(&mut rig, build).unwrap_or_else(|log| panic!("{build:?} failed:\n{log}"));
    let timelines = [Build::FirstStart].into_iter().chain(Build::ALL).map(rehearse).collect::<Vec<_>>().split_off(1);
    drop(rig);

    let campaign =
        Campaign { options, templates, with_disks, timelines, rigs: Default::default(), tally: Mutex::default() };
    let Options { count, seed, only, jobs, .. } = campaign.options;
    let next = AtomicUsize::new(0);
    let work = || {
        for turn in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&turn| turn < count) {
            if turn > 0 && turn % 25 == 0 {
                eprintln!("{turn} of {count} after {:.0?}", began.elapsed());
            }
            campaign.inject(only.unwrap_or(turn));
        }
    };
    thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(work))));
    let tally = lock(&campaign.tally);
    println!("{tally}\nSeed {seed}, {:.0?}.", began.elapsed());
    if tally.failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
